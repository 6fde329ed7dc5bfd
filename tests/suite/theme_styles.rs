//! What a theme gives beyond its tokens: colours by name, styles for kinds, and a file of its own.

use proptest::prelude::*;
use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::json;

use crate::common::{listen, millis, node, pixels, scene, seeded};

#[test]
fn a_themes_colour_draws_as_the_colour_itself_wherever_it_stands() {
    let nodes = "children = [{ kind = 'label', text = 'Ag', font-size = 40, padding = 9, color = 'radial-gradient(X, gold)',
        background = 'linear-gradient(90deg, white, X 60%, Y)', border = { width = 2, color = 'X' }, box-shadow = { blur = 4, color = 'X' },
        outline = { width = 2, color = 'linear-gradient(Y, X)' }, shadow = { offset = [3, 3], color = 'Y' } }]";
    let with =
        |x: &str, y: &str, theme: &str| scene(&format!("{theme}\n{}", nodes.replace('X', x).replace('Y', y)), 90, 80);
    let mut app = with("var(--brandBlue)", "var(--accent)", "theme = { colors.brandBlue = '#036', accent = 'red' }");
    assert!(app.bitmap() == with("#036", "red", "theme.accent = 'red'").bitmap());
    app.step(r#"{"set": "root", "theme": {"colors": {"brandBlue": "teal"}, "accent": "var(--brandBlue)"}}"#);
    assert!(app.bitmap() == with("teal", "teal", "").bitmap());
    assert!(with("var(--none, var(--nor, #036))", "red", "").bitmap() == with("#036", "red", "").bitmap());
}

#[test]
fn rust_has_the_themes_colours_in_gradients_and_shadows_too() {
    let brand = || NamedColor::new("brand");
    let gradient = Gradient::linear_themed(90.0, [(0.0, brand().into()), (1.0, ThemeColor::Danger.into())]);
    let written = "linear-gradient(90deg, var(--brand) 0%, var(--danger) 100%)";
    assert_eq!(
        (Brush::from(gradient.clone()).to_string(), written.parse::<Brush>().unwrap()),
        (written.to_owned(), gradient.into())
    );
    let mut ui = Ui::new();
    ui.add(
        ui.root(),
        Panel::new().with_size(9.0, 9.0).with_box_shadow(Shadow::new().with_spread(9.0).with_color_ref(brand())),
    );
    assert_eq!(ui.snapshot().unwrap().pixel(12, 12), ui.theme().color(ThemeColor::Accent));
    ui.set_theme(Theme::light().with_named_color("brand", Color::GREEN));
    assert_eq!(ui.snapshot().unwrap().pixel(12, 12), Color::GREEN);
}

#[test]
fn a_colour_that_the_theme_lacks_is_refused_but_rows_outlive_it() {
    let theme = "theme.colors.brand = 'red'\n";
    for keys in [
        "background = 'var(--brnad)'",
        "background = 'linear-gradient(red, var(--brnad))'",
        "box-shadow.color = 'var(--brnad)'",
        "styles.unused.color = 'var(--brnad)'",
        "animation = { to.color = 'var(--brnad)', duration = 1 }",
        "children = [{ kind = 'list', template = { kind = 'label', id = 'a', color = 'var(--brnad)' } }]",
    ] {
        let message = Ui::from_toml(&format!("{theme}{keys}")).unwrap_err().to_string();
        assert!(
            message.contains(":2:") && message.contains("no colour `--brnad`; did you mean `--brand`?"),
            "{message}"
        );
    }
    let template = "template = { kind = 'label', id = 'a', color = 'var(--brand)' }";
    let mut app = scene(
        &format!(
            "{theme}children = [{{ kind = 'list', id = 'l', size = [50, 50], items = [1, 2, 3, 4, 5, 6], {template} }}]"
        ),
        50,
        50,
    );
    app.step(r#"[{"set": "root", "theme": "dark"}, {"set": "l", "scroll": 999}]"#);
    app.frame();
    assert!(app.find_node("l.5.a").is_some());
}

#[test]
fn a_kinds_style_lies_under_named_styles_and_own_keys_and_comes_back_with_null() {
    let toml =
        "theme.kinds.button = { radius = 1, z = 1, opacity = 0.5, variant = 'danger', variants.danger.font-size = 9 }
        styles.big = { z = 2 }
        children = [{ kind = 'button', id = 'it', style = 'big', opacity = 1 }]";
    let mut app = scene(toml, 9, 9);
    let it = app.find::<Button>("it").unwrap();
    let keys = |ui: &Ui| (ui[it].radius(), ui[it].z(), ui[it].opacity(), ui[it].variant(), ui[it].font_size());
    assert_eq!(keys(&app), (Some(1.0.into()), 2, 1.0, Variant::Danger, Some(9.0)));
    app.step(r#"{"set": "it", "opacity": null, "style": null, "variant": "primary"}"#);
    assert_eq!(keys(&app), (Some(1.0.into()), 1, 0.5, Variant::Primary, None));
    app.step(r#"[{"set": "it", "z": 1}, {"set": "root", "theme": "light"}]"#);
    assert_eq!(keys(&app), (None, 1, 1.0, Variant::Primary, None));
}

#[test]
fn rusts_own_keys_outlast_styles_and_go_back_to_them_when_unset() {
    let mut ui = Ui::new();
    let theme = |color: Color| {
        let hovered = Look::new().with_background(Color::YELLOW);
        let style = Style::new()
            .with_background(color)
            .with_padding(3.0)
            .with_state_look(States::DISABLED, hovered.with_opacity(1.0));
        Theme::light().with_kind_style("button", style.with_variant_style("plain", Style::new().with_font_size(9.0)))
    };
    ui.set_theme(theme(Color::RED));
    let [own, later, styled] = [Button::new("").with_background(Color::BLACK), Button::new(""), Button::new("")]
        .map(|button| ui.add(ui.root(), button.with_size(20.0, 20.0).with_visible(false).with_enabled(false)));
    ui[later].set_background(Color::GREEN);
    ui.set_theme(theme(Color::BLUE));
    let backgrounds = |ui: &Ui| [own, later, styled].map(|button| ui[button].background().cloned());
    assert_eq!(backgrounds(&ui), [Color::BLACK, Color::GREEN, Color::BLUE].map(Into::into));
    let mut is_yellow = |button: Handle<Button>| {
        ui[button].set_visible(true);
        let color = ui.snapshot().unwrap().pixel(10, 10);
        ui[button].set_visible(false);
        color == Color::YELLOW
    };
    assert_eq!([own, later, styled].map(&mut is_yellow), [false, false, true]);

    ui[later].set_background(None);
    ui[styled].set_variant(Variant::Plain);
    ui.update();
    assert_eq!((ui[later].background(), ui[styled].font_size()), (Some(&Color::BLUE.into()), Some(9.0)));
    ui.set_theme(Theme::light());
    assert_eq!((backgrounds(&ui), ui[styled].padding()), ([Color::BLACK.into(), None, None], None));
}

#[test]
fn named_styles_are_shared_by_rust_scenes_and_themes() {
    let mut app = scene("styles.card = { radius = 3, z = 3 }\nchildren = [{ kind = 'box', id = 'a' }]", 9, 9);
    let (root, a) = (app.root(), node(&app, "a"));
    let b = app.add(root, Panel::new().with_style_names(["card", "late"]).with_z(5));
    app.define_style("late", Style::new().with_opacity(0.5));
    app.step(r#"{"set": "a", "style": "late"}"#);
    assert_eq!((app[a].opacity(), app[b].opacity(), app[b].radius(), app[b].z()), (0.5, 0.5, Some(3.0.into()), 5));
    app.step(r#"{"set": "root", "theme": {"styles": {"card": {"radius": 0}}}}"#);
    app.define_style("late", None);
    assert_eq!((app[a].opacity(), app[b].radius()), (1.0, Some(0.0.into())));
    app[b].set_style_names([""; 0]);
    app.frame();
    assert_eq!((app[b].radius(), app[b].z()), (None, 5));
}

#[test]
fn a_kinds_style_reaches_the_nodes_that_widgets_make_and_their_default_shadows() {
    let flat =
        Style::new().with_box_shadows([]).with_background(Color::RED).with_border(0.0, Color::RED).with_radius(0.0);
    let mut app = scene("children = [{ kind = 'dropdown', id = 'it', options = ['', ''], opacity = 1 }]", 200, 200);
    app.set_theme(Theme::light().with_kind_style("menu", flat));
    app.click(id("it"));
    let below = Vec::from_iter(pixels(&app.bitmap()).filter(|&(_, y, _)| y > 50).map(|(.., pixel)| pixel));
    assert!(below.contains(&[255, 0, 0, 255]) && below.iter().all(|pixel| pixel[0] == 255));
}

#[test]
fn a_kind_that_makes_a_built_in_widget_has_both_styles() {
    let loader = Loader::new().with_kind(Kind::new("price", "A price.", || Label::new("0").with_font_weight(700)));
    let toml = "theme.kinds = { label = { z = 1, font-size = 9 }, price = { z = 2, font-weight = 300 } }\nchildren = [{ kind = 'price', id = 'it' }]";
    let mut ui = loader.from_toml(toml).unwrap();
    let it = node(&ui, "it");
    assert_eq!((ui[it].z(), ui[it].font_size(), ui[it].font_weight()), (2, Some(9.0), Some(300)));
    ui.set_theme(Theme::light());
    assert_eq!((ui[it].z(), ui[it].font_size(), ui[it].font_weight()), (0, None, Some(700)));
}

fn files() -> Bundle {
    let picture = |pixel: [u8; 4]| Bitmap::from_rgba(1, 1, &pixel).unwrap().to_png();
    let base = "accent = 'var(--brand)'\ncolors.brand = 'teal'
        [kinds]
        root.font = 'fonts/serif.ttf'
        button = { background-image = 'art/b.png', z = 3, states.pressed = { scale = 2, rotation = 5 } }";
    Bundle::new()
        .with_file("looks/base/theme.toml", base.as_bytes())
        .with_file("looks/base/art/b.png", picture([0, 0, 255, 255]))
        .with_file("looks/base/fonts/serif.ttf", dejavu::serif::regular())
        .with_file(
            "looks/night.json",
            br#"{"base": "base/theme.toml", "kinds": {"button": {"states": {"pressed": {"scale": 3}}}}}"#,
        )
        .with_file("looks/loop.toml", b"base = 'loop.toml'")
        .with_file("looks/empty.toml", b"")
        .with_file("looks/newer.toml", b"version = 9\nsparkle = 1")
        .with_file("looks/bad.toml", "\u{feff}base = 'night.json'\r\n[kinds.slider]\r\nparts.thum = {}".as_bytes())
        .with_file("picture.png", picture([200, 80, 0, 255]))
        .with_file(
            "app/scene.toml",
            b"theme = '../looks/night.json'\nchildren = [{ kind = 'button', id = 'it', text = 'a' }]",
        )
}

#[test]
fn a_theme_comes_from_files_whose_paths_start_from_themselves() {
    let loader = Loader::new().with_assets(files());
    let mut app = Harness::new(loader.load("app/scene.toml").unwrap(), 60, 60);
    let it = node(&app, "it");
    assert_eq!((app.bitmap().pixel(1, 1), app[it].z()), (Color::BLUE, 3));
    assert_eq!(app.text_lines(it)[0].glyphs[0].font, "DejaVu Serif");
    assert_eq!(app.theme().color(ThemeColor::Accent), "teal".parse().unwrap());
    let pressed = app.theme().kind_style("button").unwrap().state_look(States::PRESSED).unwrap();
    assert_eq!((pressed.scale(), pressed.rotation()), (Some([3.0; 2]), Some(5.0)));
    assert_eq!(app.property(app.root(), "theme").unwrap(), "../looks/night.json".into());

    let mut ui = Ui::new();
    ui.add(ui.root(), Button::new("a"));
    ui.set_theme(loader.load_theme("looks/night.json").unwrap().with_kind_style("root", Style::new()));
    assert_eq!(ui.snapshot().unwrap().pixel(1, 1), Color::BLUE);
}

#[test]
fn a_bad_theme_is_reported_in_its_own_file_and_changes_nothing() {
    let mut app = Harness::new(Loader::new().with_assets(files()).load("app/scene.toml").unwrap(), 60, 60);
    let before = app.bitmap();
    for (name, expected) in [
        ("bad.toml", "looks/bad.toml:3:7: in `theme`: in `kinds`: in `slider`: in `parts`: unknown part `thum`"),
        ("loop.toml", "looks/loop.toml:1:8: in `theme`: themes may be based on each other at most 8 deep"),
        ("empty.toml", "looks/empty.toml:1:1: in `theme`: the theme's file is empty"),
        ("newer.toml", "this theme has version 9"),
        ("gone.toml", "looks/gone.toml: cannot read the theme"),
        ("theme.css", "must end in .toml or .json"),
    ] {
        let step = format!(r#"{{"set": "root", "opacity": 0.5, "theme": "../looks/{name}"}}"#);
        let message = app.apply(&step.parse().unwrap()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert!(app.bitmap() == before);
}

#[test]
fn a_reload_reads_the_theme_again_and_its_files_are_watched() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    std::fs::create_dir(folder.path().join("look")).unwrap();
    write("scene.toml", b"theme = 'look/a.toml'\nchildren = [{ kind = 'box', id = 'it', size = [9, 9] }]");
    write("look/a.toml", b"kinds.box.background-image = 'b.png'");
    write("look/b.png", &Bitmap::from_rgba(1, 1, &[0, 0, 255, 255]).unwrap().to_png());
    let (sender, watched) = std::sync::mpsc::channel();
    let mut ui =
        Ui::load_reloadable(folder.path().join("scene.toml"), move |files| sender.send(files.to_vec()).unwrap())
            .unwrap();
    let files = watched.try_iter().last().unwrap();
    assert!(["look/a.toml", "look/b.png"].iter().all(|name| files.contains(&folder.path().join(name))));
    write("look/a.toml", b"kinds.box.background = 'nocolor'");
    assert!(ui.reload().is_err() && ui.snapshot().unwrap().pixel(4, 4) == Color::BLUE);
    write("look/a.toml", b"kinds.box.background = 'red'");
    ui.reload().unwrap();
    assert_eq!(ui.snapshot().unwrap().pixel(4, 4), Color::RED);
}

#[test]
fn a_bad_save_of_a_theme_that_a_step_chose_keeps_the_screen_and_the_choice() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("scene.toml", "children = [{ kind = 'box', size = [9, 9] }]");
    write("night.toml", "kinds.box.background = 'blue'");
    let mut ui = Ui::load_reloadable(folder.path().join("scene.toml"), |_| ()).unwrap();
    ui.apply(&r#"{"set": "root", "theme": "night.toml"}"#.parse().unwrap()).unwrap();
    write("night.toml", "\nkinds.box.background = 'nocolor'");
    let message = ui.reload().unwrap_err().to_string();
    assert!(message.contains("night.toml:2:24: in `theme`"), "{message}");
    std::fs::remove_file(folder.path().join("night.toml")).unwrap();
    assert!(ui.reload().unwrap_err().to_string().contains("night.toml: cannot read the theme"));
    assert_eq!(ui.snapshot().unwrap().pixel(4, 4), Color::BLUE);
    write("night.toml", "kinds.box.background = 'red'");
    ui.reload().unwrap();
    assert_eq!(ui.snapshot().unwrap().pixel(4, 4), Color::RED);
}

fn set_button_style(app: &mut Harness, style: serde_json::Value) {
    app.step(&json!({ "set": "root", "theme": { "kinds": { "button": style } } }).to_string());
}

#[test]
fn an_animation_that_comes_back_ends_at_the_value_of_a_theme_that_is_set_meanwhile() {
    for key in ["background", "color"] {
        let mut app = scene("children = [{ kind = 'button', id = 'it' }]", 9, 9);
        let (it, heard) = (node(&app, "it"), listen(&mut app));
        let flash = json!({ "animate": "it", "from": { key: "white" }, "duration": 1, "name": "flash" });
        for color in [json!("var(--danger)"), json!("#0000ff"), json!(null), json!("#008000")] {
            app.step(&json!([flash, { "wait": 0.5 }]).to_string());
            set_button_style(
                &mut app,
                if color.is_null() {
                    json!({})
                } else {
                    json!({ key: color, "states": { "hovered": { "radius": 1 } } })
                },
            );
            assert!(app.is_animating(it));
            app.wait(millis(500));
            assert_eq!((json!(app.property(it, key).unwrap()), heard().len()), (color, 1), "{key}");
        }
    }
}

#[test]
fn a_themes_animation_is_undone_when_it_goes_and_leaves_the_others_running() {
    let fade = json!({ "from": { "opacity": 0 }, "to": { "rotation": 90 }, "duration": 1 });
    for (next, opacity, rotation) in [(json!({}), 1.0, 0.0), (json!({ "opacity": 0.5, "animation": fade }), 0.5, 90.0)]
    {
        let mut app = scene("children = [{ kind = 'button', id = 'it' }]", 9, 9);
        let it = node(&app, "it");
        set_button_style(&mut app, json!({ "opacity": 0.9, "animation": fade }));
        app.step(r#"[{"animate": "it", "to": {"scale": 2}, "duration": 1}, {"wait": 0.5}]"#);
        set_button_style(&mut app, next);
        app.wait(millis(1000));
        assert_eq!((app[it].opacity(), app[it].rotation(), app[it].scale()), (opacity, rotation, [2.0; 2]));
    }
}

#[test]
fn a_style_that_fades_in_is_whole_after_a_switch_and_then_has_its_states() {
    let fade = "animation = { from.opacity = 0, duration = 1 }";
    let toml = format!(
        "styles = {{ a = {{ {fade} }}, b = {{ {fade}, opacity = 1, background = 'black', states.disabled.opacity = 1 }} }}
        children = [{{ kind = 'box', id = 'it', style = 'a', size = [9, 9], enabled = false }}]"
    );
    for (keys, opacity) in
        [(r#""style": "b""#, 1.0), (r#""style": null"#, 1.0), (r#""style": null, "opacity": 0.25"#, 0.25)]
    {
        let mut app = scene(&toml, 9, 9);
        app.step(&format!(r#"[{{"wait": 0.5}}, {{"set": "it", {keys}}}, {{"wait": 1}}]"#));
        assert_eq!(app[node(&app, "it")].opacity(), opacity, "{keys}");
        assert_eq!(app.bitmap().pixel(4, 4), if keys.contains('b') { Color::BLACK } else { Color::WHITE });
    }
}

#[test]
fn null_goes_straight_to_the_styles_value_or_to_the_default_if_that_goes_too() {
    let toml =
        "styles.a = { text = 'hello', z = 3 }\nchildren = [{ kind = 'text-field', id = 'it', style = 'a', z = 5 }]";
    let mut app = scene(toml, 200, 50);
    let it = app.find::<TextField>("it").unwrap();
    app.step(
        r#"[{"focus": "it"}, {"key": "Home"}, {"key": "ArrowRight"}, {"set": "it", "text": null}, {"type": "X"}]"#,
    );
    assert_eq!(app[it].text(), "hXello");
    app.step(r#"{"set": "it", "style": null, "z": null}"#);
    assert_eq!(app[it].z(), 0);
}

#[test]
fn a_themes_colours_refer_to_each_other_in_any_order_and_through_its_files() {
    let color = |theme: &str, name: &str| {
        let ui = Loader::new().with_assets(files()).from_toml(&format!("theme = {{ {theme} }}"));
        ui.map(|ui| ui.theme().named_color(name).unwrap()).map_err(|error| error.to_string())
    };
    for (theme, name, expected) in [
        ("base = 'looks/night.json', colors.brand = 'red'", "accent", Color::RED),
        ("base = 'looks/night.json', accent = 'blue'", "accent", Color::BLUE),
        (
            "colors = { a = 'var(--B)', b = 'var(--none, var(--c))', c = 'var(--danger)' }, danger = 'red'",
            "a",
            Color::RED,
        ),
        ("colors = { a = 'var(--on-accent)', z = 'yellow' }, accent = 'var(--z)'", "a", Color::BLACK),
        ("colors = { a = 'var(--b, var(--a))', b = 'blue' }", "a", Color::BLUE),
    ] {
        assert_eq!(color(theme, name), Ok(expected), "{theme}");
    }
    for (theme, expected) in [
        (
            "colors = { a = 'var(--b)', b = 'var(--a)' }",
            ":1:42: in `theme`: in `colors`: in `b`: the colour `--b` depends on itself",
        ),
        ("accent = 'var(--on-accent)'", ":1:20: in `theme`: in `accent`: the colour `--accent` depends on itself"),
        ("base = 'looks/night.json', colors.brand = 'var(--accent)'", "the colour `--brand` depends on itself"),
        ("colors.a = 'var(--gone)'", ":1:22: in `theme`: in `colors`: in `a`: the theme has no colour `--gone`"),
    ] {
        let message = color(theme, "accent").unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
    let chain =
        serde_json::Value::from_iter((0..1000).map(|at| (format!("c{at}"), format!("var(--c{}, red)", at + 1))));
    let ui = Ui::from_json(&json!({ "theme": { "colors": chain } }).to_string()).unwrap();
    assert_eq!(ui.theme().named_color("c0"), Some(Color::RED));
}

#[test]
fn a_key_that_no_style_can_give_is_called_that() {
    for (toml, key) in [
        ("theme.kinds.list.items = []", "items"),
        ("theme.kinds.root.theme = 'dark'", "theme"),
        ("theme.styles.a.template = {}", "template"),
        ("styles.a.design.size = [9, 9]", "design"),
    ] {
        let message = Ui::from_toml(toml).unwrap_err().to_string();
        assert!(message.ends_with(&format!("a style cannot give `{key}`")), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn switching_through_themes_gives_what_starting_with_the_last_does(kind: prop::sample::Index, choices in prop::collection::vec(any::<u16>(), 500)) {
        let (loader, mut choices) = (Loader::new().with_assets(files()), choices.into_iter().cycle());
        let mut pick = |count: usize| usize::from(choices.next().unwrap()) % count;
        let kind = *kind.get(&Vec::from_iter(loader.kinds()));
        let shared = loader.shared_keys().into_iter().filter(|key| matches!(key.scope(), KeyScope::Node | KeyScope::Placement | KeyScope::Inherited));
        // What depends on another key may be cut to fit, and then no longer reads as what the style gave.
        let skipped = ["id", "children", "style", "animation", "bind", "on", "items", "template", "item-key", "spans", "min", "max", "transition"];
        let mut keys = Vec::from_iter(kind.keys().cloned().chain(shared).filter(|key| !skipped.contains(&key.name())));
        keys.retain(|key| !key.is_editable() && key.name() != "visible");
        let keys = Vec::from_iter((0..6).map(|_| &keys[pick(keys.len())]));
        let [first, second, last, own] = [(); 4].map(|()| {
            let mut style = json!({});
            for key in &keys {
                if pick(3) == 0 {
                    style[key.name()] = json!(key.sample(&mut pick));
                }
            }
            style
        });
        let theme = |style: &serde_json::Value| json!({ "kinds": { kind.name(): style } });
        let start = |style| {
            let mut it = own.clone();
            (it["kind"], it["id"]) = (json!(kind.name()), json!("it"));
            let mut ui = loader.from_json(&json!({ "theme": theme(style), "children": [it] }).to_string()).unwrap();
            ui.set_system_fonts(false);
            ui.set_screen_size(80, 60);
            ui
        };
        let (mut switched, mut fresh) = (start(&first), start(&last));
        for style in [&second, &last] {
            switched.update();
            switched.apply(&json!({ "set": "root", "theme": theme(style) }).to_string().parse().unwrap()).unwrap();
        }
        prop_assert!(switched.snapshot().unwrap() == fresh.snapshot().unwrap());
        prop_assert_eq!(switched.properties(node(&switched, "it")), fresh.properties(node(&fresh, "it")));
    }
}
