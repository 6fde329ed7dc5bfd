//! Every key can be read back by name, in the form that sets it, and animated if it blends.

use std::cell::RefCell;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::json;

use crate::command::{folder, run};
use crate::common::{millis, node, seeded};

fn loader() -> Loader {
    let picture = Bitmap::from_rgba(2, 2, &[200, 80, 0, 255, 0, 80, 200, 128, 9, 9, 9, 255, 0, 200, 0, 255]).unwrap();
    Loader::new().with_assets(Bundle::new().with_file("picture.png", picture.to_png()))
}

/// The keys of a kind's node that have values of their own, as opposed to other nodes or an animation.
fn keys_of(loader: &Loader, kind: &KindInfo) -> Vec<KeyInfo> {
    let is_of_nodes = |key: &KeyInfo| matches!(key.scope(), KeyScope::Node | KeyScope::Placement | KeyScope::Inherited);
    let is_value = |key: &KeyInfo| !["id", "children", "style", "animation", "bind", "on"].contains(&key.name());
    let is_value = |key: &KeyInfo| is_value(key) && kind.keys().all(|own| own.name() != key.name());
    kind.keys().cloned().chain(loader.shared_keys().into_iter().filter(is_of_nodes).filter(is_value)).collect()
}

/// A node of this kind, with enough in it for its keys to show.
fn specimen(loader: &Loader, kind: &KindInfo) -> (Ui, NodeId) {
    let mut own = json!({ "kind": kind.name(), "id": "it", "visible": true, "position": [9, 9], "size": [70, 50] });
    let fillings =
        json!({ "text": "Ag", "options": ["a", "b", "c"], "items": [1, 2, 3], "source": "picture.png", "max": 50 });
    for key in kind.keys().filter(|key| fillings.get(key.name()).is_some()) {
        own[key.name()] = fillings[key.name()].clone();
    }
    match kind.name() {
        "date-picker" => own["max"] = json!("2030-01-01"),
        "table" => own["columns"] = json!([{ "key": "a" }, { "key": "b" }]),
        "tree" => own["items"] = json!([{ "text": "7", "children": ["a"] }, ""]),
        _ => {}
    }
    if kind.keys().all(|key| key.name() != "items") {
        own["children"] = json!([{ "kind": "box", "size": [20, 90], "background": "red" }, { "kind": "spinner" }]);
    }
    let mut ui = loader.from_json(&json!({ "children": [own] }).to_string()).unwrap();
    ui.set_system_fonts(false);
    ui.set_screen_size(96, 64);
    let it = node(&ui, "it");
    (ui, it)
}

fn as_text(value: &Data) -> Data {
    serde_json::to_string(value).unwrap().parse().unwrap()
}

/// Sets all of a table's keys in one step.
fn set_all(ui: &mut Ui, id: &str, keys: &Data) {
    let step =
        Data::table(keys.as_table().unwrap().map(|(key, value)| (key, value.clone())).chain([("set", id.into())]));
    ui.apply(&serde_json::to_string(&step).unwrap().parse().unwrap()).unwrap();
}

/// Starts to note the answers to `get`. The function that it returns takes them.
fn answers(ui: &mut Ui) -> impl Fn() -> Vec<serde_json::Value> + use<> {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let notes = heard.clone();
    ui.on_signal(move |ui, event| {
        notes.borrow_mut().extend((event.name() == "got").then(|| json!(ui.signal_value(event))))
    });
    move || heard.take()
}

#[test]
fn every_key_of_every_kind_makes_a_round_trip() {
    let (loader, mut runner) = (loader(), TestRunner::new(seeded(0)));
    for kind in loader.kinds() {
        let mut blank =
            loader.from_json(&json!({ "children": [{ "kind": kind.name(), "id": "it" }] }).to_string()).unwrap();
        let new = node(&blank, "it");
        blank.set_system_fonts(false);
        for key in keys_of(&loader, kind) {
            let (name, what) = (key.name(), format!("`{}` of a {}", key.name(), kind.name()));
            let ((mut first, a), (mut second, b)) = (specimen(&loader, kind), specimen(&loader, kind));
            let (default, mut has_changed) = (blank.property(new, name).unwrap(), false);
            // The shared keys get their many values over all the kinds.
            for round in 0.. {
                if has_changed && round >= if key.scope() == KeyScope::Kind { 12 } else { 2 } {
                    break;
                }
                assert!(round < 60, "no value changes {what}");
                let value = key.sample(|count| runner.rng().next_u32() as usize % count);
                first.set_property(a, name, value.clone()).unwrap_or_else(|error| panic!("{what}: {error}"));
                let got = first.property(a, name).unwrap();
                second
                    .set_property(b, name, as_text(&got))
                    .unwrap_or_else(|error| panic!("{what} gave {got:?}: {error}"));
                assert_eq!(second.property(b, name).unwrap(), got, "{what} from {value:?}");
                has_changed |= got != default;
                // What is out of range or empty may leave other keys differing, which the test of whole nodes covers.
                if first.properties(a) == second.properties(b) {
                    assert!(first.snapshot().unwrap() == second.snapshot().unwrap(), "{what} from {value:?}");
                }
                blank.set_property(new, name, value).unwrap();
            }
            blank.set_property(new, name, ()).unwrap();
            if !["items", "text"].contains(&name) || !default.is_null() {
                assert_eq!(blank.property(new, name).unwrap(), default, "null for {what}");
            }
        }
    }
}

#[test]
fn every_key_of_the_root_makes_a_round_trip() {
    let mut runner = TestRunner::new(seeded(0));
    for key in loader().shared_keys().iter().filter(|key| key.scope() == KeyScope::Root) {
        let [mut first, mut second] = [(); 2].map(|()| loader().from_json("{}").unwrap());
        let (root, default, mut has_changed) = (first.root(), first.property(first.root(), key.name()).unwrap(), false);
        for _ in 0..20 {
            first.set_property(root, key.name(), key.sample(|count| runner.rng().next_u32() as usize % count)).unwrap();
            let got = first.property(root, key.name()).unwrap();
            second.set_property(second.root(), key.name(), as_text(&got)).unwrap();
            assert_eq!(
                (first.theme(), first.design(), first.bar_color()),
                (second.theme(), second.design(), second.bar_color())
            );
            assert_eq!(second.property(second.root(), key.name()).unwrap(), got);
            has_changed |= got != default;
        }
        first.set_property(root, key.name(), ()).unwrap();
        assert!(has_changed && first.property(root, key.name()).unwrap() == default, "{}", key.name());
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_get_gives_changes_no_pixel_and_makes_a_copy(kind: prop::sample::Index, choices in prop::collection::vec(any::<u16>(), 600)) {
        let (loader, mut choices) = (loader(), choices.into_iter().cycle());
        let mut pick = |count: usize| usize::from(choices.next().unwrap()) % count;
        let kind = *kind.get(&Vec::from_iter(loader.kinds()));
        let ((mut ui, it), (mut copy, _), keys) = (specimen(&loader, kind), specimen(&loader, kind), keys_of(&loader, kind));
        for _ in 0..12 {
            let among = if pick(2) == 0 { kind.keys().count().max(1) } else { keys.len() };
            let key = &keys[pick(among)];
            // A password is left out by design, and one page fading into another is no key.
            if !["password", "transition"].contains(&key.name()) {
                ui.set_property(it, key.name(), key.sample(&mut pick)).unwrap();
            }
        }
        let (before, got) = (ui.snapshot().unwrap(), ui.properties(it));
        set_all(&mut ui, "it", &got);
        prop_assert!(ui.snapshot().unwrap() == before, "{got:?}");
        prop_assert_eq!(&ui.properties(it), &got);

        // One at a time, since separate steps may have left `max` below `min`.
        let mut one_by_one = Vec::from_iter(got.as_table().unwrap());
        one_by_one.sort_by_key(|(key, _)| rank(key));
        for (key, value) in one_by_one {
            copy.set_property(node(&copy, "it"), key, as_text(value)).unwrap();
        }
        prop_assert!(copy.snapshot().unwrap() == before, "{got:?}");
    }
}

fn without_durations(value: &Data) -> Data {
    let Some(entries) = value.as_table() else { return value.clone() };
    Data::table(entries.filter(|(key, _)| *key != "state-duration").map(|(key, own)| (key, without_durations(own))))
}

/// What there is to choose from is set before the choice, and a dialog is made ready before it opens.
fn rank(key: &str) -> usize {
    ["template", "item-key", "items", "", "selected", "visible"].into_iter().position(|own| own == key).unwrap_or(3)
}

#[test]
fn keys_that_are_set_together_in_any_order_equal_those_set_one_by_one() {
    let (loader, mut runner) = (loader(), TestRunner::new(seeded(0)));
    let mut pick = |count: usize| runner.rng().next_u32() as usize % count;
    let mut faults = Vec::new();
    for kind in loader.kinds() {
        let (keys, own_count) = (keys_of(&loader, kind), kind.keys().count());
        let switches =
            ["visible", "visible", "enabled"].map(|name| keys.iter().position(|key| key.name() == name).unwrap());
        let ((mut together, a), (mut apart, b), mut compared) = (specimen(&loader, kind), specimen(&loader, kind), 0);
        for _ in 0..60 {
            let mut chosen = Vec::from_iter((0..4).filter(|_| own_count > 0).map(|_| pick(own_count)));
            chosen.extend([switches[pick(3)], pick(keys.len())]);
            chosen.sort_by_key(|&index| (rank(keys[index].name()), index));
            chosen.dedup();
            let mut given =
                Vec::from_iter(chosen.into_iter().map(|index| (keys[index].name(), keys[index].sample(&mut pick))));
            // A marquee starts afresh whenever it has once fitted.
            given.retain(|(_, value)| value.as_str() != Some("marquee"));
            // A blend starts only if the look is there before the state.
            given.retain(|(key, _)| *key != "state-duration");
            given.iter_mut().for_each(|(_, value)| *value = without_durations(value));
            let in_order = given.clone();
            (1..given.len()).for_each(|index| given.swap(index, pick(index + 1)));
            let step = serde_json::to_string(&Data::table(given.into_iter().chain([("set", "it".into())]))).unwrap();
            // Some keys cannot be given at once.
            if together.apply(&step.parse().unwrap()).is_err() {
                continue;
            }
            for (key, value) in in_order {
                apart.set_property(b, key, value).unwrap();
                apart.update();
            }
            together.update();
            [&mut together, &mut apart].into_iter().for_each(|ui| ui.advance(millis(300)));
            compared += 1;
            let (ours, theirs) = (together.properties(a), apart.properties(b));
            if ours != theirs || together.snapshot().unwrap() != apart.snapshot().unwrap() {
                let differing = Vec::from_iter(
                    ours.as_table()
                        .unwrap()
                        .filter(|(key, own)| theirs.get(key) != Some(own))
                        .map(|(key, own)| (key, own, theirs.get(key))),
                );
                faults.push(format!("{}: {differing:?} after {step}", kind.name()));
                ((together, _), (apart, _)) = (specimen(&loader, kind), specimen(&loader, kind));
            }
        }
        assert!(compared >= 20, "{}", kind.name());
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_kinds_name_and_defaults_are_those_of_its_widget() {
    let loader = loader();
    assert_eq!(loader.kinds().count(), 38);
    for kind in loader.kinds() {
        let ui = loader.from_json(&json!({ "children": [{ "kind": kind.name(), "id": "it" }] }).to_string()).unwrap();
        assert_eq!(ui[node(&ui, "it")].kind(), kind.name());
        for key in kind.keys() {
            assert_eq!(&ui.property(node(&ui, "it"), key.name()).unwrap(), key.default_value(), "{}", key.name());
        }
    }
}

#[test]
fn get_gives_what_the_user_did_and_null_for_what_is_inherited_or_secret() {
    let scene = r#"
        font-size = 20
        styles = { loud = { font-weight = 800 } }
        children = [{ kind = "column", children = [
            { kind = "text-field", id = "name", style = "loud", padding = [2, 3] },
            { kind = "text-field", id = "pin", password = true, text = "1234" },
            { kind = "checkbox", id = "gift", text = "Gift" },
        ] }]"#;
    let mut app = Harness::new(Ui::from_toml(scene).unwrap(), 300, 200);
    let got = answers(&mut app);
    app.click(id("gift"));
    app.click(id("name"));
    app.type_text("Ada");
    app.step(r#"[{"get": "name"}, {"get": "pin", "keys": ["text", "password", "text"]}, {"get": "gift", "keys": ["checked"]}]"#);
    let [name, pin, gift] = got().try_into().unwrap();
    assert_eq!((pin, gift), (json!({ "text": null, "password": true }), json!({ "checked": true })));
    for (key, value) in
        json!({ "text": "Ada", "style": "loud", "font-weight": 800, "padding": [2, 3] }).as_object().unwrap()
    {
        assert_eq!(&name[key], value);
    }
    assert!(
        ["font-size", "color", "background", "border", "radius"].iter().all(|key| name.get(key) == Some(&json!(null)))
    );
    assert!(["kind", "id", "children"].iter().all(|key| name.get(key).is_none()));
    assert!(!format!("{:?}", app.properties(node(&app, "pin"))).contains("1234"));
}

#[test]
fn get_sees_the_steps_before_it_on_its_line_and_a_bad_line_gives_no_answer() {
    let mut ui = Ui::from_toml("styles = { a = { gap = 3 } }").unwrap();
    let got = answers(&mut ui);
    let add = r#"{"add": "root", "node": {"kind": "row", "id": "r", "style": "a"}}"#;
    let get = r#"{"get": "r", "keys": ["gap", "style"]}"#;
    ui.apply(&format!(r#"[{add}, {get}, {{"set": "r", "style": null}}, {get}]"#).parse().unwrap()).unwrap();
    assert_eq!(got(), [json!({ "gap": 3, "style": "a" }), json!({ "gap": 0, "style": null })]);
    for (keys, message) in [
        (r#"["gapp"]"#, "<step>:1:64: in `keys`: unknown key `gapp`; did you mean `gap`?"),
        (r#"["id"]"#, "<step>:1:64: in `keys`: `id` cannot be read as a key"),
        (r#""gap""#, "<step>:1:63: in `keys`: expected a list of the names of keys, found the string `gap`"),
    ] {
        let line = format!(r#"[{get}, {{"get": "r", "keys": {keys}}}]"#);
        assert_eq!(ui.apply(&line.parse().unwrap()).unwrap_err().to_string(), message);
    }
    assert!(got().is_empty());
}

#[test]
fn get_gives_how_far_a_view_can_really_be_scrolled() {
    let list =
        json!({ "kind": "list", "id": "a", "size": [90, 50], "row-height": 20, "items": [1, 2, 3, 4], "scroll": 999 });
    let mut ui = Ui::from_json(&json!({ "children": [list] }).to_string()).unwrap();
    let got = answers(&mut ui);
    ui.apply(&r#"{"get": "a", "keys": ["scroll", "items", "template"]}"#.parse().unwrap()).unwrap();
    assert_eq!(got(), [json!({ "scroll": 30, "items": [1, 2, 3, 4], "template": null })]);
    ui.apply(&r#"[{"set": "a", "scroll": "end"}, {"get": "a", "keys": ["scroll"]}]"#.parse().unwrap()).unwrap();
    assert_eq!(got(), [json!({ "scroll": "end" })]);
}

#[test]
fn the_command_reports_got_among_the_events() {
    let folder = folder(&[("s.jsonl", r#"{"get": "title", "keys": ["text", "font-size", "color"]}"#)]);
    let (status, report, _) = run(&folder, "inspect a.toml --steps s.jsonl");
    assert_eq!(status, 0);
    assert!(
        report.contains(r#"{"event":"got","id":"title","keys":{"text":"A b","font-size":10,"color":null}}"#),
        "{report}"
    );
}

#[test]
fn what_rust_built_is_read_back_in_a_scenes_words_or_else_left_out() {
    let mut ui = Ui::new();
    ui.set_screen_size(90, 90);
    let stops = [(0.1, Color::RED), (1.0 / 3.0, Color::BLUE.faded(0.5))];
    let dot = Shape::new(Path::circle(Point::new(12.3, 12.0), 8.0)).with_fill(Gradient::radial(0.2, 0.7, stops));
    let nodes: [NodeId; 4] = [
        ui.add(ui.root(), Canvas::new([dot]).with_background(Gradient::linear(33.0, stops))).into(),
        ui.add(ui.root(), Panel::new().with_size(9.0, 9.0).with_background(Gradient::linear(0.0, [stops[1]]))).into(),
        ui.add(ui.root(), Image::new(Bitmap::from_rgba(1, 1, &[9; 4]).unwrap()).with_size(9.0, 9.0)).into(),
        ui.add(ui.root(), List::new(3, |ui, row, _| _ = ui.add(row, Label::new("a"))).with_position(30.0, 30.0)).into(),
    ];
    let before = ui.snapshot().unwrap();
    for (index, node) in nodes.into_iter().enumerate() {
        ui[node].set_id(index.to_string());
        let keys = ui.properties(node);
        assert!(keys.get("source").or(keys.get("items")).is_none());
        set_all(&mut ui, &index.to_string(), &keys);
    }
    assert!(ui.snapshot().unwrap() == before);
    assert!(ui.property(nodes[2], "source").unwrap().is_null());
}

#[test]
fn a_key_that_rust_gets_wrong_is_named_and_changes_nothing() {
    let mut ui = Ui::new();
    let label = ui.add(ui.root(), Label::new("a"));
    let before = ui.properties(label);
    for (key, value, message) in [
        ("opacity", Data::from(2), "in `opacity`: expected a number from 0 to 1, found the number 2"),
        ("opacity", f64::NAN.into(), "in `opacity`: expected a number from 0 to 1, found the number NaN"),
        ("width", 2.into(), "unknown key `width`; did you mean `size`?"),
        ("id", "b".into(), "the `id` of a label cannot be changed"),
    ] {
        let error = ui.set_property(label, key, value).unwrap_err();
        assert_eq!((error.to_string().as_str(), error.location()), (message, None));
    }
    assert_eq!(ui.properties(label), before);
    assert_eq!(ui.property(label, "txt").unwrap_err().to_string(), "unknown key `txt`; did you mean `text`?");
}

#[test]
fn every_key_that_blends_is_animated_to_its_value_and_no_other_is_taken() {
    let (loader, mut runner) = (loader(), TestRunner::new(seeded(0)));
    for kind in loader.kinds() {
        for key in keys_of(&loader, kind) {
            let ((mut ui, it), (mut direct, other)) = (specimen(&loader, kind), specimen(&loader, kind));
            let mut values = std::iter::repeat_with(|| key.sample(|count| runner.rng().next_u32() as usize % count));
            let is_measured = |own: &Data| key.name() == "row-height" && own.as_str() == Some("auto");
            let to = values.find(|own| !own.is_null() && !is_measured(own) && !format!("{own:?}").contains(r#""end""#));
            let to = to.unwrap();
            let step = json!({ "animate": "it", "to": { key.name(): to }, "duration": 1 }).to_string();
            let outcome = ui.apply(&step.parse().unwrap());
            assert_eq!(outcome.is_ok(), key.blends(), "{step} on a {}: {outcome:?}", kind.name());
            let first = ui.property(it, key.name()).unwrap();
            if key.blends() {
                direct.set_property(other, key.name(), to).unwrap();
                [&mut ui, &mut direct].into_iter().for_each(|own| own.advance(millis(1000)));
                // One that ends where it began leaves its key unset.
                let (got, wanted) = (ui.property(it, key.name()).unwrap(), direct.property(other, key.name()).unwrap());
                let is_alike = ui.snapshot().unwrap() == direct.snapshot().unwrap();
                assert!(got == wanted || is_alike, "{step} on a {} went from {first:?} to {got:?}", kind.name());
            }
        }
    }
}

/// The value of `key` half way through an animation, and at its end.
fn course(node: serde_json::Value, key: &str, animation: serde_json::Value) -> serde_json::Value {
    let mut ui = Ui::from_json(&json!({ "font-size": 20, "children": [node] }).to_string()).unwrap();
    let (it, mut step) = (ui.children(ui.root()).next().unwrap(), animation);
    ui[it].set_id("it");
    (step["animate"], step["duration"]) = ("it".into(), 1.into());
    ui.apply(&step.to_string().parse().unwrap()).unwrap();
    json!([(); 2].map(|()| {
        ui.advance(millis(500));
        ui.property(it, key).unwrap()
    }))
}

#[test]
fn a_key_passes_through_the_values_in_between() {
    let (slider, label) = (json!({ "kind": "slider", "max": 10, "value": 2 }), json!({ "kind": "label", "text": "a" }));
    let card = json!({ "kind": "box", "size": [100, 40], "border": { "width": 2, "color": "red" } });
    let shadow = json!({ "blur": 8, "color": "red" });
    for (node, key, animation, expected) in [
        (&slider, "value", json!({ "to": { "value": 8 } }), json!([5, 8])),
        (&slider, "value", json!({ "by": { "value": -2 } }), json!([1, 0])),
        // It starts from what it inherits, and inherits again if it comes back to that.
        (&label, "font-size", json!({ "to": { "font-size": 40 } }), json!([30, 40])),
        (&label, "font-size", json!({ "from": { "font-size": 40 } }), json!([30, null])),
        (&label, "font-weight", json!({ "to": { "font-weight": 700 } }), json!([550, 700])),
        (&json!({ "kind": "button" }), "radius", json!({ "to": { "radius": 0 } }), json!([5, 0])),
        (&card, "size", json!({ "to": { "size": ["50%", "auto"] } }), json!([[250, "auto"], ["50%", "auto"]])),
        (
            &json!({ "kind": "box", "padding": 10 }),
            "size",
            json!({ "from": { "size": [0, 0] } }),
            json!([[10, 10], ["auto", "auto"]]),
        ),
        (&card, "margin", json!({ "by": { "margin": [-4, 8] } }), json!([[-2, 4], [-4, 8]])),
        (
            &card,
            "border",
            json!({ "to": { "border": { "width": 4, "color": "blue" } } }),
            json!([{ "width": 3, "color": "#800080" }, { "width": 4, "color": "#0000ff" }]),
        ),
        (
            &card,
            "box-shadow",
            json!({ "to": { "box-shadow": shadow } }),
            json!([{ "blur": 4, "color": "#ff000080", "opacity": 0.5 }, { "blur": 8, "color": "#ff0000" }]),
        ),
        (
            &json!({ "kind": "label", "outline": [{ "width": 2 }, { "width": 4 }] }),
            "outline",
            json!({ "to": { "outline": [{ "width": 4 }] } }),
            json!([[{ "width": 3 }, { "width": 2, "color": "#00000080" }], { "width": 4 }]),
        ),
        // With nothing to start from, it is there at once.
        (&card, "aspect-ratio", json!({ "to": { "aspect-ratio": 2 } }), json!([2, 2])),
    ] {
        assert_eq!(course(node.clone(), key, animation.clone()), expected, "{animation}");
    }
}

#[test]
fn a_key_that_cannot_be_animated_is_refused_with_the_reason() {
    let mut ui = Ui::from_toml(r#"children = [{ kind = "label", id = "a" }, { kind = "list", id = "b" }]"#).unwrap();
    for (step, message) in [
        (r#""a", "to": {"text": "b"}"#, "in `to`: `text` cannot be animated, since it has nothing in between"),
        (r#""a", "to": {"step": 1}"#, "The kind `slider` has that key, but this is a label."),
        (r#""a", "by": {"border": {"width": 1}}"#, "in `by`: in `border`: only numbers can be added; put this in `to`"),
        (r#""a", "font-size": 9"#, "`font-size` goes inside `to`, `from` or `by`"),
        (
            r#""b", "to": {"scroll": "end"}"#,
            "in `scroll`: expected a value that can be blended, found the string `end`",
        ),
    ] {
        let error = ui.apply(&format!(r#"{{"animate": {step}, "duration": 1}}"#).parse().unwrap()).unwrap_err();
        assert!(error.to_string().ends_with(message), "{error}");
    }
}

#[test]
fn a_later_animation_takes_a_key_over_and_a_pose_leaves_other_kinds_alone() {
    let mut ui = Ui::new();
    let (slider, label) = (ui.add(ui.root(), Slider::new(0.0, 100.0)), ui.add(ui.root(), Label::new("a")));
    let to = |ui: &Ui, value: i32| {
        Animation::to(millis(1000), Pose::new().with_property(ui, slider, "value", value).unwrap())
    };
    let first = ui.animate(slider, to(&ui, 100));
    ui.advance(millis(500));
    ui.animate(slider, to(&ui, 0));
    ui.animate(label, to(&ui, 0));
    let before = ui.properties(label);
    ui.advance(millis(500));
    assert_eq!((ui[slider].value(), ui.stop_animation(first), ui.properties(label)), (25.0, false, before));
}

fn list_of_fields(animation: serde_json::Value) -> Harness {
    let field = json!({ "kind": "text-field", "id": "f", "animation": animation });
    let list = json!({ "kind": "list", "id": "l", "size": [200, 90], "template": field, "items": ["a", "b"] });
    Harness::new(Ui::from_json(&json!({ "font-size": 10, "children": [list] }).to_string()).unwrap(), 200, 90)
}

#[test]
fn setting_a_lists_keys_again_keeps_what_was_typed_in_its_rows() {
    let mut app = list_of_fields(json!(null));
    app.click(id("l.1.f"));
    app.type_text("ook");
    let (before, keys) = (app.bitmap(), app.properties(node(&app, "l")));
    set_all(&mut app, "l", &keys);
    assert!(app.bitmap() == before);
}

#[test]
fn a_row_can_be_animated_as_it_is_built_or_as_it_goes() {
    let mut app = list_of_fields(json!({ "to": { "font-size": 20 }, "duration": 1 }));
    app.wait(millis(500));
    assert_eq!(app[node(&app, "l.1.f")].font_size(), Some(15.0));
    for pose in [r#"{"font-size": 9}"#, r#"{"position": [9, 9]}"#] {
        app.step(r#"{"set": "l", "items": ["a", "b"]}"#);
        app.step(&format!(r#"[{{"set": "l", "items": ["a"]}}, {{"animate": "l.1.f", "to": {pose}, "duration": 1}}]"#));
        assert_eq!(app.find_node("l.1.f"), None);
    }
}

fn play(ui: &mut Ui, steps: &[&str]) {
    steps.iter().for_each(|step| ui.apply(&step.parse().unwrap()).unwrap());
}

#[test]
fn setting_what_get_gave_leaves_an_animation_playing() {
    let mut ui = Ui::from_toml(r#"children = [{ kind = "label", id = "a", text = "a", position = [0, 0] }]"#).unwrap();
    let a = node(&ui, "a");
    assert_eq!(ui.properties(a).get("animation"), Some(&Data::NULL));
    play(&mut ui, &[r#"{"animate": "a", "to": {"position": [10.6, 0]}, "duration": 1}"#, r#"{"wait": 0.3}"#]);
    let (before, keys) = (ui.snapshot().unwrap(), ui.properties(a));
    set_all(&mut ui, "a", &keys);
    assert!(ui.is_animating(a) && ui.snapshot().unwrap() == before);
}

#[test]
fn a_take_over_holds_for_auto_and_between_the_forms_of_an_outline() {
    let mut ui = Ui::from_toml(r#"children = [{ kind = "label", id = "a", max-size = [50, "auto"] }]"#).unwrap();
    let (a, pulse) = (node(&ui, "a"), r#"{"animate": "a", "from": {"max-size": [100, "auto"]}, "duration": 1}"#);
    play(&mut ui, &[pulse, r#"{"wait": 0.5}"#, pulse, r#"{"wait": 2}"#]);
    assert_eq!(json!(ui.property(a, "max-size").unwrap()), json!([50, "auto"]));

    for (first, second) in [(r#"[{"width": 8}]"#, r#"{"width": 2}"#), (r#"{"width": 8}"#, r#"[{"width": 2}]"#)] {
        let to = |rings, time| format!(r#"{{"animate": "a", "to": {{"outline": {rings}}}, "duration": {time}}}"#);
        play(&mut ui, &[&to(first, 1.0), r#"{"wait": 0.1}"#, &to(second, 0.2), r#"{"wait": 2}"#]);
        assert_eq!(ui.property(a, "outline").unwrap().get("width"), Some(&2.into()));
    }
    let both = r#"{"animate": "a", "from": {"outline": []}, "to": {"outline": {"width": 1}}, "duration": 1}"#;
    assert!(ui.apply(&both.parse().unwrap()).unwrap_err().to_string().contains("as a list in every pose"));
}

#[test]
fn one_pose_holds_keys_of_one_name_for_several_kinds() {
    let mut ui = Ui::new();
    let (slider, bar) = (ui.add(ui.root(), Slider::new(0.0, 10.0)), ui.add(ui.root(), ProgressBar::new()));
    let pose =
        Pose::new().with_property(&ui, slider, "value", 8).unwrap().with_property(&ui, bar, "value", 0.5).unwrap();
    ui.animate(slider, Animation::to(millis(1), pose.clone()));
    ui.animate(bar, Animation::to(millis(1), pose));
    ui.advance(millis(10));
    assert_eq!((ui[slider].value(), ui[bar].value()), (8.0, 0.5));
}
