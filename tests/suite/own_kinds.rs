//! A kind that a program declares works wherever a built-in one does, and its files can come from the program's bytes.

use std::cell::RefCell;
use std::rc::Rc;

use rimlight::testing::{Harness, Suite, id};
use rimlight::*;
use serde_json::json;

use crate::command::folder;
use crate::common::{millis, node};
use crate::schema::Schema;

#[derive(Clone, Debug, Default, PartialEq)]
struct Mark {
    at: f32,
    color: Color,
}

/// Each click fills it by a quarter.
#[derive(Default)]
struct Tank {
    level: f32,
    marks: Vec<Mark>,
    badge: Option<ImageSource>,
    /// It has the name of a step, and `color` that of a key that every node has.
    wait: i32,
    color: i32,
    name: Text,
}

impl Tank {
    const FILLED: Signal<Self, f32> = Signal::new("filled");

    fn declare() -> Kind<Self> {
        let (part, small) = (Form::number(0.0..=1.0), Form::whole(0..=9));
        let mark = Keys::new()
            .with_key(Key::new("at", "Its level.", part.clone(), |own: &Mark| own.at, |own, at| own.at = at).required())
            .with_key(Key::new(
                "color",
                "Its colour.",
                Form::color(),
                |own: &Mark| own.color,
                |own, to| own.color = to,
            ));
        let (marks, badge) = (Form::table(Mark::default, mark).list(4, "marks"), Form::picture().optional());
        Kind::new("tank", "A tank.", || Node::new(Self { level: 0.25, ..Self::default() }).with_size(80.0, 20.0))
            .with_key(Key::new("level", "How full.", part, |own: &Self| own.level, |own, to| own.level = to).editable())
            .with_key(Key::new("marks", "Lines.", marks, |own: &Self| own.marks.clone(), |own, to| own.marks = to))
            .with_key(Key::new("badge", "A sign.", badge, |own: &Self| own.badge.clone(), |own, to| own.badge = to))
            .with_key(Key::new("wait", "A delay.", small.clone(), |own: &Self| own.wait, |own, to| own.wait = to))
            .with_key(Key::new("color", "A code.", small, |own: &Self| own.color, |own, to| own.color = to))
            .with_signal(Self::FILLED, "The user filled it.")
    }
}

impl Widget for Tank {
    fn paint(&self, painter: &mut Painter<'_>) {
        let all = painter.content_rect();
        painter.fill_box(Rect { width: all.width * self.level, ..all }, 0.0, Color::BLUE);
        if let Some(badge) = &self.badge {
            painter.image(badge, Rect::new(70.0, 0.0, 10.0, 10.0), ImageFit::Fill, None);
        }
    }

    fn interaction(&self) -> Interaction {
        Interaction::Button
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if let Event::Click(_) = event {
            self.level += 0.25;
            context.emit(Self::FILLED, self.level);
        }
        matches!(event, Event::Press(_) | Event::Click(_))
    }

    fn caption(&self) -> Option<&Text> {
        Some(&self.name)
    }

    fn caption_mut(&mut self) -> Option<&mut Text> {
        Some(&mut self.name)
    }
}

fn loader() -> Loader {
    Loader::new().with_kind(Tank::declare())
}

fn tank<'a>(ui: &'a Ui, id: &str) -> &'a Tank {
    &ui[ui.find::<Tank>(id).unwrap()]
}

fn png(color: Color, side: u32) -> Vec<u8> {
    Bitmap::from_rgba(side, side, &color.to_rgba().repeat((side * side) as usize)).unwrap().to_png()
}

#[test]
fn it_takes_keys_from_scenes_styles_steps_and_rust_and_gives_them_back() {
    let scene = r#"
        styles = { full = { level = 1, opacity = 0.5 } }
        children = [{ kind = "tank", id = "a", style = "full", text = "East", color = 3, marks = [{ at = 0.5, color = "red" }] }]"#;
    let mut app = Harness::new(loader().from_toml(scene).unwrap(), 100, 60);
    let (a, mark) = (node(&app, "a"), Mark { at: 0.5, color: Color::RED });
    let own = tank(&app, "a");
    assert_eq!((own.level, own.name.text(), own.color, &own.marks[..]), (1.0, "East", 3, &[mark][..]));
    app.step(r#"{"set": "a", "level": 0.5, "wait": 7, "size": [9, 9]}"#);
    assert_eq!(
        json!(["level", "wait", "marks"].map(|key| app.property(a, key).unwrap())),
        json!([0.5, 7, [{ "at": 0.5, "color": "#ff0000" }]])
    );
    app.set_property(a, "level", ()).unwrap();
    assert_eq!(tank(&app, "a").level, 1.0);
    // The defaults are those of a new node, for the keys of every node too.
    app.step(r#"{"set": "a", "style": null, "size": null}"#);
    assert_eq!((tank(&app, "a").level, app.rect(a).width), (0.25, 80.0));

    let root = app.root();
    app.add_toml(
        root,
        r#"kind = "list"
        id = "l"
        template = { kind = "tank", id = "t" }
        items = [{ t = { level = 0.75 } }]"#,
    )
    .unwrap();
    let by_rust = app.add(root, Tank::default());
    app.set_property(by_rust, "level", 0.1).unwrap();
    app.frame();
    assert_eq!((tank(&app, "l.0.t").level, app[by_rust].level), (0.75, 0.1));
}

#[test]
fn its_errors_have_a_place_and_a_suggestion() {
    for (node, message) in [
        (r#"kind = "tnak""#, "<scene>:2:8: unknown kind `tnak`; did you mean `tank`?"),
        ("kind = \"tank\"\nlevl = 1", "<scene>:3:1: unknown key `levl`; did you mean `level`?"),
        ("kind = \"tank\"\nlevel = 2", "<scene>:3:9: in `level`: expected a number from 0 to 1, found the number 2"),
        ("kind = \"tank\"\nmarks = [{ color = \"red\" }]", "<scene>:3:10: in `marks`: the key `at` is missing"),
        (
            "kind = \"tank\"\nmarks = [{ at = 1, colour = 1 }]",
            "<scene>:3:20: in `marks`: unknown key `colour`; did you mean `color`?",
        ),
    ] {
        assert_eq!(loader().from_toml(&format!("[[children]]\n{node}")).unwrap_err().to_string(), message);
    }
    let error = loader().from_toml(r#"children = [{ kind = "label", level = 1 }]"#).unwrap_err();
    assert!(error.to_string().ends_with("The kind `tank` has that key, but this is a label."), "{error}");
    assert!(Ui::from_toml(r#"children = [{ kind = "tank" }]"#).is_err());
}

#[test]
fn its_signals_have_values_and_its_keys_blend_within_their_range() {
    let mut app = Harness::new(loader().from_toml(r#"children = [{ kind = "tank", id = "a" }]"#).unwrap(), 100, 60);
    let heard = app.store(Vec::new());
    app.on_signal(move |ui, event| ui.lend(heard, |ui, heard| heard.push((event.name(), ui.signal_value(event)))));
    app.click(id("a"));
    assert_eq!(app[heard], [("filled", 0.5.into())]);

    app.step(r#"{"animate": "a", "to": {"level": 1, "marks": [{"at": 0.5}]}, "duration": 1}"#);
    app.wait(millis(500));
    assert_eq!((tank(&app, "a").level, tank(&app, "a").marks[0].at), (0.75, 0.25));
    app.step(r#"{"animate": "a", "to": {"level": 1}, "duration": 1, "easing": "back-out"}"#);
    app.wait(millis(600));
    assert_eq!(tank(&app, "a").level, 1.0);
}

#[test]
fn a_key_with_the_name_of_a_step_holds_back_no_live_step() {
    let mut ui = loader().from_toml(r#"children = [{ kind = "tank", id = "a" }]"#).unwrap();
    let feed = ui.step_feed(|_, error| panic!("{error}"));
    feed.send(r#"[{"set": "a", "wait": 5}, {"set": "a", "level": 1}]"#.parse().unwrap()).unwrap();
    ui.update();
    assert_eq!((tank(&ui, "a").wait, tank(&ui, "a").level), (5, 1.0));
}

#[test]
fn a_reload_keeps_it_with_what_steps_and_the_user_did_and_watches_its_files() {
    let scene = |more| {
        format!(r#"children = [{{ kind = "column", id = "c", children = [{{ kind = "tank", id = "a", {more} }}] }}]"#)
    };
    let (folder, watched) = (folder(&[("s.toml", &scene("wait = 1"))]), Rc::new(RefCell::new(Vec::new())));
    let (path, badge, own) = (folder.path().join("s.toml"), folder.path().join("b.png"), watched.clone());
    std::fs::write(&badge, png(Color::RED, 1)).unwrap();
    let mut app =
        Harness::new(loader().load_reloadable(&path, move |files| _ = own.replace(files.to_vec())).unwrap(), 100, 60);
    app.click(id("a"));
    app.step(r#"[{"set": "a", "badge": "b.png"}, {"add": "c", "node": {"kind": "tank", "id": "b", "color": 4}}]"#);
    app.step(r#"[{"animate": "b", "to": {"level": 1}, "duration": 1}, {"wait": 0.5}]"#);
    assert!(watched.borrow().contains(&badge));

    std::fs::write(&path, scene("wait = 2")).unwrap();
    std::fs::remove_file(&badge).unwrap();
    app.reload().unwrap();
    let (a, b) = (tank(&app, "a"), tank(&app, "b"));
    assert_eq!((a.level, a.wait, b.color, b.level), (0.5, 2, 4, 1.0));
    assert_eq!(app.bitmap().pixel(75, 5), Color::RED);
}

#[test]
fn the_schemas_describe_it_as_the_reader_takes_it() {
    let (scenes, steps) = (Schema::new(&loader().scene_schema()), Schema::new(&loader().step_schema()));
    let animated = |pose| json!({ "sequence": [{ "to": pose, "duration": 1 }] });
    for (node, is_valid) in [
        (json!({ "kind": "tank", "level": 1, "color": 3, "text": "a", "marks": [{ "at": 0 }] }), true),
        (json!({ "kind": "tank", "animation": animated(json!({ "level": 1 })) }), true),
        (json!({ "kind": "label", "color": "red" }), true),
        (json!({ "kind": "tank", "level": 2 }), false),
        (json!({ "kind": "tank", "color": "red" }), false),
        (json!({ "kind": "tank", "marks": [{}] }), false),
        (json!({ "kind": "tank", "text": "a", "spans": [] }), false),
        (json!({ "kind": "label", "color": 3 }), false),
        (json!({ "kind": "label", "animation": animated(json!({ "level": 1 })) }), false),
    ] {
        let scene = json!({ "children": [node] });
        assert_eq!([scenes.allows(&scene), loader().from_json(&scene.to_string()).is_ok()], [is_valid; 2], "{node}");
    }
    assert!(steps.allows(&json!([{ "set": "a", "wait": 7, "level": 0.5 }, { "wait": 0.5 }])));
    assert!(!steps.allows(&json!({ "set": "a", "wait": 0.5 })) && !steps.allows(&json!({ "wait": "a" })));
}

#[test]
fn a_kind_wins_over_a_built_in_one_of_its_name_and_two_may_share_a_widget() {
    let heading = Kind::new("heading", "Large text.", || Label::new("").with_font_size(30.0));
    let loader =
        Loader::new().with_kind(heading).with_kind(Kind::new("slider", "Ours.", || Node::new(Tank::default())));
    let scene =
        r#"children = [{ kind = "heading", id = "h" }, { kind = "label", id = "l" }, { kind = "slider", id = "s" }]"#;
    let mut ui = loader.from_toml(scene).unwrap();
    ui.apply(&r#"[{"set": "h", "font-size": null}, {"set": "l", "font-size": null}]"#.parse().unwrap()).unwrap();
    assert_eq!(["h", "l"].map(|id| ui[node(&ui, id)].font_size()), [Some(30.0), None]);
    assert!(ui.find::<Tank>("s").is_ok());
    let by_rust = ui.add(ui.root(), Slider::new(0.0, 9.0));
    assert_eq!(ui.property(by_rust, "max").unwrap(), 9.into());
}

#[test]
#[should_panic = "the kind `tank` cannot have a key `children`"]
fn a_key_cannot_take_a_name_that_scenes_read_themselves() {
    let _ = Tank::declare().with_key(Key::new("children", "No.", Form::flag(), |_: &Tank| true, |_, _| {}));
}

#[test]
fn a_suite_of_goldens_can_use_it() {
    let folder = folder(&[("g/t.scene.toml", "design = { size = [90, 30] }\nchildren = [{ kind = \"tank\" }]")]);
    let expected = Harness::new(loader().load(folder.path().join("g/t.scene.toml")).unwrap(), 90, 30).bitmap();
    std::fs::write(folder.path().join("g/t.golden.png"), expected.to_png()).unwrap();
    Suite::new(folder.path().join("g")).with_loader(loader()).assert();
}

#[test]
fn a_bundle_gives_the_same_picture_as_the_same_files_on_disk() {
    let scene = r#"
        fonts = ["../fonts/Sans.ttf"]
        children = [{ kind = "column", children = [
            { kind = "image", id = "i", source = "./logo.png" },
            { kind = "label", text = "אב", font = "Sans" },
            { kind = "label", spans = [{ text = "Mono", font = "../fonts/Mono.ttf" }] },
        ] }]"#;
    let files = [
        ("ui/a.toml", scene.as_bytes().to_vec()),
        ("ui/logo.png", png(Color::RED, 8)),
        ("ui/logo@2x.png", png(Color::GREEN, 16)),
        ("ui/other.png", png(Color::BLUE, 8)),
        ("fonts/Sans.ttf", dejavu::sans::regular().to_vec()),
        ("fonts/Mono.ttf", dejavu::sans_mono::regular().to_vec()),
    ];
    let (disk, mut bundle) = (folder(&[("ui/.keep", ""), ("fonts/.keep", "")]), Bundle::new());
    for (path, bytes) in files {
        std::fs::write(disk.path().join(path), &bytes).unwrap();
        bundle = bundle.with_file(path, bytes);
    }
    let loader = Loader::new().with_assets(bundle);
    let [mut bundled, mut read] = [loader.load("ui/a.toml"), Ui::load(disk.path().join("ui/a.toml"))].map(|ui| {
        let mut app = Harness::new(ui.unwrap(), 120, 120);
        app.set_scale_factor(2.0);
        app
    });
    assert!(bundled.bitmap() == read.bitmap());
    assert_eq!(bundled.bitmap().pixel(60, 8), Color::GREEN);
    bundled.step(r#"{"set": "i", "source": "other.png"}"#);
    assert_eq!(bundled.bitmap().pixel(60, 8), Color::BLUE);

    // The disk is not a fallback.
    let on_disk = disk.path().join("ui/logo.png");
    let error = bundled.apply(&json!({ "set": "i", "source": on_disk }).to_string().parse().unwrap()).unwrap_err();
    assert_eq!((error.kind(), error.location().map(|at| at.line)), (ErrorKind::Io, Some(1)));
    assert!(error.to_string().ends_with("logo.png: cannot read the picture: the bundle has no such file"), "{error}");
}

/// A widget that only holds a value.
#[derive(Default)]
struct Holder<T>(T, Option<Text>);

impl<T: 'static> Widget for Holder<T> {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn caption(&self) -> Option<&Text> {
        self.1.as_ref()
    }

    fn caption_mut(&mut self) -> Option<&mut Text> {
        self.1.as_mut()
    }
}

/// What a key of this form holds after some steps on a new node, whose caption goes when the key is set.
fn after<T: Clone + Default + 'static>(form: Form<T>, steps: serde_json::Value) -> T {
    let key = Key::new("k", "A value.", form, |own: &Holder<T>| own.0.clone(), |own, value| *own = Holder(value, None));
    let kind = Kind::new("holder", "A holder.", || Node::new(Holder(T::default(), Some(Text::new("a"))))).with_key(key);
    let mut ui = Loader::new().with_kind(kind).from_toml(r#"children = [{ kind = "holder", id = "a" }]"#).unwrap();
    ui.apply(&steps.to_string().parse().unwrap()).unwrap();
    ui.apply(&r#"[{"set": "a", "text": "b"}, {"get": "a"}, {"wait": 9}]"#.parse().unwrap()).unwrap();
    ui[ui.find::<Holder<T>>("a").unwrap()].0.clone()
}

#[test]
fn a_mapped_form_is_given_only_values_in_its_range_when_an_animation_subtracts() {
    let time = Form::number(0.0..=10.0).map(std::time::Duration::from_secs_f32, std::time::Duration::as_secs_f32);
    let lower = |from, by| json!([{ "set": "a", "k": from }, { "animate": "a", "by": { "k": by }, "duration": 1 }]);
    assert_eq!(after(time.clone(), lower(json!(3), json!(-1))), millis(2000));
    assert_eq!(after(time.pair("[a, b]"), lower(json!([3, 3]), json!([-1, -5]))), [millis(2000), millis(0)]);
}

#[test]
fn forms_combine_as_their_docs_say() {
    let named = Form::choice("name", &[("none", String::new())]).or(Form::text());
    assert_eq!(["none", "Bern"].map(|k| after(named.clone(), json!({ "set": "a", "k": k }))), ["", "Bern"]);

    type Band = (f32, Option<f32>);
    let fields = Keys::new()
        .with_key(Key::new("to", "Its end.", Form::distance(), |own: &Band| own.0, |own, to| own.0 = to))
        .with_key(Key::new(
            "width",
            "Its width.",
            Form::distance().optional(),
            |own: &Band| own.1,
            |own, to| own.1 = to,
        ));
    let step = json!({ "animate": "a", "to": { "k": [{ "to": 8 }] }, "duration": 1 });
    assert_eq!(after(Form::table(Band::default, fields).list(4, "bands"), step), [(8.0, None)]);
}

#[test]
fn a_kind_of_a_built_in_widget_has_its_keys_with_other_defaults() {
    let price = Kind::new("price", "Money.", || Label::new("0.00"));
    let loader = Loader::new().with_kind(Kind::new("knob", "To 100.", || Slider::new(0.0, 100.0))).with_kind(price);
    let scene =
        r#"children = [{ kind = "knob", id = "k", value = 70, max = 80 }, { kind = "price", id = "p", text = "1" }]"#;
    let mut ui = loader.from_toml(scene).unwrap();
    ui.apply(&r#"[{"set": "k", "max": null}, {"set": "p", "text": null}]"#.parse().unwrap()).unwrap();
    let values =
        [("k", "value"), ("k", "max"), ("p", "text")].map(|(id, key)| ui.property(node(&ui, id), key).unwrap());
    assert_eq!(json!(values), json!([70, 100, "0.00"]));
}

#[test]
#[should_panic = "the kind `tank` has no key `visble`"]
fn a_kind_cannot_refer_to_a_key_that_it_lacks() {
    let _ = Loader::new().with_kind(Tank::declare().with_editable("visble"));
}
