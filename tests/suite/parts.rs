//! The parts of widgets: that styles reach all that is painted, and that sizes and pictures work.

use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::{Value as Json, json};

use crate::common::{extent, listen, millis, node, pixels, rect, scene};

/// Nodes, and the steps that bring their parts into view. Between them they show every part of every kind.
fn specimens() -> Vec<(Json, &'static str)> {
    let many = Vec::from_iter((0..30).map(|index| format!("Option {index}")));
    let tall = json!([{ "kind": "box", "size": [50, 900] }]);
    let (hover, tab) = (r#"{"move": "it"}"#, r#"[{"key": "Tab"}, {"move": "it"}]"#);
    vec![
        (json!({ "kind": "button", "text": "Go" }), tab),
        (json!({ "kind": "checkbox", "checked": true }), tab),
        (json!({ "kind": "switch" }), tab),
        (json!({ "kind": "radio-group", "options": ["a", "b"], "selected": 0 }), tab),
        (json!({ "kind": "slider", "value": 0.5 }), tab),
        (json!({ "kind": "progress-bar", "value": 0.5 }), hover),
        (json!({ "kind": "spinner" }), hover),
        (
            json!({ "kind": "gauge", "size": [301, 280], "adjustable": true, "value": 30, "unit": "V", "bands": [{ "from": 80 }] }),
            tab,
        ),
        (json!({ "kind": "roller", "options": many, "selected": 1 }), tab),
        (json!({ "kind": "date-picker", "value": "2000-01-14" }), tab),
        (json!({ "kind": "qr-code", "text": "a" }), hover),
        (
            json!({
                "kind": "chart", "y": { "title": "Flow" }, "limits": [{ "y": 4, "label": "High" }],
                "series": [{ "name": "In", "type": "area", "values": [1, 3, 2] }, { "type": "bar", "values": [2, 1, 1] }],
            }),
            tab,
        ),
        (json!({ "kind": "scroll-view", "size": [99, 99], "children": tall }), hover),
        (json!({ "kind": "list", "size": [99, 99], "items": many, "selected": 1 }), tab),
        (
            json!({ "kind": "table", "size": [200, 150], "items": many, "selected": 1, "sort": { "column": "a" }, "columns": [{ "key": "a" }, { "key": "b" }] }),
            tab,
        ),
        (
            json!({ "kind": "tree", "size": [200, 99], "items": [{ "text": "All", "children": many }], "expanded": ["All"], "selected": "All" }),
            tab,
        ),
        (json!({ "kind": "tabs", "size": [200, 99], "options": many }), tab),
        (json!({ "kind": "dialog", "children": tall }), "[]"),
        (json!({ "kind": "menu", "visible": true, "children": tall }), "[]"),
        (json!({ "kind": "menu-item", "checked": true, "shortcut": "F5" }), tab),
        (json!({ "kind": "menu-item", "children": [{ "kind": "menu" }] }), "[]"),
        (json!({ "kind": "menu-bar", "size": [99, 30] }), hover),
        (json!({ "kind": "separator", "size": [99, 30] }), hover),
        (json!({ "kind": "split", "size": [99, 99], "children": [{ "kind": "box" }, { "kind": "box" }] }), tab),
        (json!({ "kind": "split", "size": [99, 99], "children": [{ "kind": "box" }, { "kind": "box" }] }), "[]"),
        (json!({ "kind": "toast", "text": "Saved" }), hover),
        (json!({ "kind": "toast" }), "[]"),
        (json!({ "kind": "dropdown", "options": many, "placeholder": "Pick" }), tab),
        (json!({ "kind": "dropdown", "options": many, "selected": 0 }), r#"{"click": "it"}"#),
        (json!({ "kind": "text-field", "placeholder": "Name" }), tab),
        (json!({ "kind": "text-field", "multiline": true, "text": many.join("\n") }), hover),
        (
            json!({ "kind": "text-field", "text": "Something" }),
            r#"[{"press": [70, 100], "touch": 0}, {"wait": 1}, {"release": [70, 100], "touch": 0}]"#,
        ),
        (json!({ "kind": "label", "text": "Something", "selectable": true }), tab),
        (
            json!({ "kind": "label", "text": "Something", "selectable": true }),
            r#"[{"press": [70, 90], "touch": 0}, {"wait": 1}, {"release": [70, 90], "touch": 0}]"#,
        ),
        (json!({ "kind": "number-field", "placeholder": "Flow" }), tab),
        (
            json!({ "kind": "number-field", "max": 5, "unit": "bar" }),
            r#"[{"key": "Tab"}, {"type": "9"}, {"key": "Enter"}, {"move": [50, 100]}]"#,
        ),
        (
            json!({ "kind": "number-field", "value": 123456 }),
            r#"[{"press": [115, 100], "touch": 0}, {"wait": 1}, {"release": [115, 100], "touch": 0}]"#,
        ),
        (json!({ "kind": "keyboard", "docked": true }), r#"[{"click": "field"}, {"wait": 1}]"#),
        (
            json!({ "kind": "keyboard", "docked": true }),
            r#"[{"click": "field"}, {"wait": 1}, {"press": [125, 190], "touch": 0}, {"wait": 1}, {"move": [125, 140], "touch": 0}]"#,
        ),
    ]
}

fn show(mut it: Json, steps: &str, keys: &Json, theme: &Json) -> Bitmap {
    (it["id"], it["position"]) = (json!("it"), json!([30, 80]));
    it.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let field = json!({ "kind": "text-field", "id": "field", "opacity": 0.004, "visible": it["kind"] == "keyboard" });
    // Only in a menu does an item have a submenu.
    if it["kind"] == "menu-item" && it["children"].is_array() {
        let bare = json!({ "background": "transparent", "border": { "width": 0 }, "box-shadow": [] });
        let item = std::mem::replace(&mut it, bare);
        (it["kind"], it["visible"], it["size"]) = (json!("menu"), json!(true), json!([200, 200]));
        it["children"] = json!([item]);
    }
    let mut app =
        Harness::new(Ui::from_json(&json!({ "theme": theme, "children": [it, field] }).to_string()).unwrap(), 480, 360);
    app.step(steps);
    app.bitmap()
}

#[test]
fn every_part_of_every_kind_takes_a_background_and_a_border() {
    let (loader, magenta, specimens) = (Loader::new(), [255, 0, 255, 255], specimens());
    for (kind, part) in loader.kinds().flat_map(|kind| kind.parts().iter().map(move |part| (kind.name(), part.name())))
    {
        for style in [json!({ "background": "#f0f" }), json!({ "border": { "width": 3, "color": "#f0f" } })] {
            let keys = json!({ "parts": { part: style } });
            let shows = |(it, steps): &(Json, &str)| {
                pixels(&show(it.clone(), steps, &keys, &json!("light"))).any(|pixel| pixel.2 == magenta)
            };
            assert!(specimens.iter().filter(|(it, _)| it["kind"] == kind).any(shows), "{keys} on a {kind}");
        }
    }
}

#[test]
fn no_widget_paints_anything_that_its_box_and_its_parts_cannot_take_away() {
    let (loader, clear) = (Loader::new(), json!({ "background": "transparent" }));
    let states = json!({ "hovered": clear, "pressed": clear, "selected": clear });
    let bare = json!({ "background": "transparent", "border": { "width": 0 }, "box-shadow": [], "color": "transparent", "states": states });
    for (it, steps) in specimens() {
        let kind = loader.kinds().find(|kind| it["kind"] == kind.name()).unwrap();
        let names = kind.parts().iter().map(|part| part.name()).chain(["focus-ring"]);
        let mut keys = bare.clone();
        keys["parts"] = Json::from_iter(names.map(|name| (name, bare.clone())));
        let picture = show(it.clone(), steps, &keys, &json!("light"));
        assert!(pixels(&picture).all(|(.., pixel)| pixel.iter().all(|&channel| channel > 253)), "a {}", kind.name());
    }
}

#[test]
fn a_theme_reaches_parts_by_kind_and_by_name_alone() {
    let style = json!({ "thumb": { "background": "red", "size": [20, 36] } });
    let slider = || json!({ "kind": "slider" });
    let own = show(slider(), "[]", &json!({ "parts": style }), &json!("light"));
    assert!(show(slider(), "[]", &json!({}), &json!({ "kinds": { "slider": { "parts": style } } })) == own);
    assert!(show(slider(), "[]", &json!({}), &json!({ "parts": style })) == own);
    assert!(show(slider(), "[]", &json!({}), &json!("light")) != own);
}

fn is_red([red, green, blue, _]: [u8; 4]) -> bool {
    (red, green, blue) == (255, 0, 0)
}

#[test]
fn a_thumb_of_another_size_makes_room_and_keeps_the_whole_range_in_reach() {
    let parts = "parts.thumb = { size = [20, 36], radius = 0, background = 'red', border.width = 0, states.pressed.background = 'red' }";
    let mut app = scene(&format!("children = [{{ kind = 'slider', id = 'it', padding = 0, {parts} }}]"), 200, 200);
    assert_eq!(rect(&mut app, "it").size(), Size::new(160.0, 36.0));
    assert_eq!(extent(&app.bitmap(), is_red), [0, 0, 20, 36]);
    app.step(r#"[{"press": [10, 2]}, {"move": [80, 2]}]"#);
    assert_eq!(
        (extent(&app.bitmap(), is_red), app.property(node(&app, "it"), "value").unwrap()),
        ([70, 0, 90, 36], 0.5.into())
    );
    app.step(r#"[{"release": [150, 2]}, {"set": "it", "orientation": "vertical"}]"#);
    assert_eq!(extent(&app.bitmap(), is_red), [0, 0, 36, 20]);
}

#[test]
fn the_sizes_of_parts_reach_layout() {
    for (keys, size) in [
        ("kind = 'checkbox', padding = 0, parts.mark.size = 40", [40.0, 40.0]),
        ("kind = 'switch', padding = 0, parts = { track.size = [60, 10], thumb.size = 30 }", [60.0, 30.0]),
        (
            "kind = 'radio-group', options = ['', ''], padding = 0, parts.option = { size = [90, 40], padding = 4 }",
            [90.0, 90.0],
        ),
        ("kind = 'progress-bar', parts.track.size = [70, 30]", [70.0, 30.0]),
        ("kind = 'spinner', parts.track.size = [50, 2]", [50.0, 50.0]),
        ("kind = 'tabs', options = ['a', 'b'], parts.tab.size = [80, 25]", [160.0, 25.0]),
        ("kind = 'list', size = [50, 'auto'], items = [1, 2], parts.row.size = ['auto', 25]", [50.0, 50.0]),
    ] {
        let mut app = scene(&format!("children = [{{ id = 'it', {keys} }}]"), 300, 300);
        assert_eq!(rect(&mut app, "it").size(), Size::new(size[0], size[1]), "{keys}");
        app.step(r#"{"set": "it", "parts": null}"#);
        assert_ne!(rect(&mut app, "it").size(), Size::new(size[0], size[1]), "{keys}");
    }
}

#[test]
fn a_thicker_scroll_bar_is_dragged_where_it_is_drawn() {
    let view = "kind = 'scroll-view', id = 'it', size = [100, 100], children = [{ kind = 'box', size = [9, 400] }]";
    let mut app = scene(
        &format!("children = [{{ {view}, parts.scroll-bar = {{ size = 30, radius = 0, background = 'red' }} }}]"),
        100,
        100,
    );
    let [left, top, right, _] = extent(&app.bitmap(), is_red);
    assert_eq!(right - left, 30);
    app.step(&format!(r#"[{{"press": [{0}, {1}]}}, {{"move": [{0}, 99]}}]"#, left + 1, top + 5));
    assert_eq!(app[app.find::<ScrollView>("it").unwrap()].scroll()[1], 300.0);
}

/// Red at its corners, green along its edges and blue in the middle, but for a clear top left corner.
fn frame() -> Bitmap {
    let (r, g, b) = ([255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]);
    Bitmap::from_rgba(3, 3, [[0; 4], g, r, g, b, g, r, g, r].as_flattened()).unwrap()
}

#[test]
fn a_nine_slice_replaces_a_controls_box_and_only_what_it_covers_is_tinted() {
    let mut app = scene("", 100, 60);
    let (root, image) = (app.root(), BackgroundImage::new(frame()).with_slice(1.0));
    let it = app.add(root, Button::new("").with_size(80.0, 40.0).with_background_image(image));
    let seen = |app: &mut Harness| [(0, 0), (79, 39), (40, 0), (40, 20)].map(|(x, y)| app.bitmap().pixel(x, y));
    assert_eq!(seen(&mut app), [Color::WHITE, Color::RED, Color::rgb(0, 255, 0), Color::BLUE]);
    app[it].set_color(Color::BLACK);
    app.move_to(it);
    assert_eq!(seen(&mut app)[..2], [Color::WHITE, Color::rgb(227, 0, 0)]);
}

#[test]
fn a_picture_is_cut_to_round_corners_lies_under_the_border_and_fades_with_its_part() {
    let loader = Loader::new()
        .with_assets(Bundle::new().with_file("a.png", Bitmap::from_rgba(1, 1, &[0, 0, 0, 255]).unwrap().to_png()));
    let shown = |keys: &str| {
        let toml = format!(
            "children = [{{ kind = 'checkbox', padding = 0, parts.mark = {{ size = 40, background-image = 'a.png', {keys} }} }}]"
        );
        let picture = Harness::new(loader.from_toml(&toml).unwrap(), 40, 40).bitmap();
        [(0, 0), (20, 0), (20, 20)].map(|(x, y)| picture.pixel(x, y))
    };
    assert_eq!(shown("radius = 10, border = { width = 2, color = 'red' }"), [Color::WHITE, Color::RED, Color::BLACK]);
    assert_eq!(shown("opacity = 0.5"), [Color::rgb(127, 127, 127); 3]);
}

#[test]
fn the_focus_ring_survives_all_that_does_not_name_it() {
    let is_accent = |pixel: [u8; 4]| pixel == Theme::light().color(ThemeColor::Accent).to_rgba();
    let count = |keys: &str, test: &dyn Fn([u8; 4]) -> bool| {
        let mut app = scene(&format!("children = [{{ position = [20, 20], {keys} }}]"), 200, 100);
        let before = app.bitmap();
        app.key("Tab");
        pixels(&app.bitmap()).zip(pixels(&before)).filter(|(new, old)| new != old && test(new.2)).count()
    };
    for keys in [
        "kind = 'button', states.focused = { background = 'red', border.width = 0, box-shadow = [] }",
        "kind = 'button', clip = true, parts.focus-ring = { radius = 0, background = 'transparent' }",
        "kind = 'tabs', options = ['One'], parts.tab.background = 'yellow'",
        "kind = 'menu-item', text = 'One', states.hovered.color = 'red', children = [{ kind = 'box', position = [-99, -99], size = [400, 400], background = 'yellow' }]",
    ] {
        assert!(count(keys, &is_accent) > 100, "{keys}");
    }
    assert!(count("kind = 'tabs', options = ['One'], parts.tab.background = 'var(--accent)'", &|_| true) > 50);
    let on_accent = "kind = 'box', padding = 9, background = 'var(--accent)', children = [{ kind = 'button', states.pressed.radius = 0 }]";
    assert!(count(on_accent, &|_| true) > 50);
    for keys in [
        "kind = 'tabs', options = ['One'], parts.tab.background = 'linear-gradient(var(--accent), #2458d4)'",
        "kind = 'button', size = [80, 40], parts.focus-ring.padding = 0",
        "kind = 'box', padding = 9, background = 'linear-gradient(var(--accent), navy)', children = [{ kind = 'button', size = [80, 40], states.pressed.radius = 0 }]",
    ] {
        assert!(count(keys, &|pixel| pixel == [255; 4]) > 50, "{keys}");
    }
    assert!(count("kind = 'button', parts.focus-ring.color = 'red'", &is_red) > 100);
    assert_eq!(count("kind = 'button', parts.focus-ring.border.width = 0", &|_| true), 0);
}

#[test]
fn selected_text_takes_the_colour_of_the_selection() {
    let keys = "text = 'IIII', font-size = 60, parts.selection = { background = 'black', color = 'red' }";
    let mut app = scene(&format!("children = [{{ kind = 'text-field', id = 'it', {keys} }}]"), 300, 200);
    app.click(id("it"));
    assert!(!pixels(&app.bitmap()).any(|pixel| is_red(pixel.2)));
    app.key("Shift+ArrowLeft");
    let [left, _, right, _] = extent(&app.bitmap(), is_red);
    assert!((3..12).contains(&(right - left)));
}

#[test]
fn a_rows_text_takes_the_colour_of_the_selected_row() {
    let row = "parts.row.states.selected = { background = 'black', color = 'red' }";
    let mut app = scene(
        &format!(
            "children = [{{ kind = 'list', id = 'l', items = ['I', 'I'], font-size = 40, size = [99, 220], {row} }}]"
        ),
        100,
        220,
    );
    app.step(r#"{"set": "l", "selected": 1}"#);
    let picture = app.bitmap();
    assert!(extent(&picture, is_red)[1] > 110 && picture.pixel(5, 115) == Color::BLACK);
}

fn styled(it: Json, steps: &str, parts: Json) -> Bitmap {
    show(it, steps, &json!({ "parts": parts }), &json!("light"))
}

#[test]
fn the_corners_of_a_switchs_halo_are_half_its_tracks_height_and_its_reach() {
    let switch = || json!({ "kind": "switch", "font-size": 16 });
    let halo = json!({ "halo": { "radius": 11.0_f32 + 0.3 * 16.0 } });
    assert!(styled(switch(), r#"{"move": "it"}"#, json!({})) == styled(switch(), r#"{"move": "it"}"#, halo));
}

#[test]
fn what_lies_on_an_opaque_part_is_black_or_white_unless_that_gives_a_colour() {
    let dropdown = json!({ "kind": "dropdown", "options": ["One", "Two"], "selected": 0 });
    let tabs = json!({ "kind": "tabs", "size": [120, 99], "options": ["One", "Two", "Three", "Four"] });
    for (it, steps, part) in [
        (json!({ "kind": "list", "size": [99, 99], "items": ["One"] }), "[]", "row"),
        (dropdown.clone(), r#"{"click": "it"}"#, "item"),
        (dropdown, r#"{"click": "it"}"#, "menu"),
        (tabs, "[]", "strip"),
    ] {
        let with = |style: Json| styled(it.clone(), steps, json!({ part: style }));
        let suited = with(json!({ "background": "navy" }));
        assert!(suited == with(json!({ "background": "navy", "color": "white" })), "{part}");
        assert!(suited != with(json!({ "background": "navy", "color": "black" })), "{part}");
    }
    // A progress bar's colour is that of its fill.
    let bar =
        styled(json!({ "kind": "progress-bar", "value": 0.5 }), "[]", json!({ "track": { "background": "navy" } }));
    assert!(pixels(&bar).any(|pixel| pixel.2 == Theme::light().color(ThemeColor::Accent).to_rgba()));
}

#[test]
fn a_node_that_is_a_part_takes_its_layers_in_order() {
    let [red, blue] = [("red", 4, 30), ("blue", 9, 12)]
        .map(|(color, padding, size)| json!({ "background": color, "padding": padding, "font-size": size }));
    let menu = |theme: Json, keys: Json| {
        show(json!({ "kind": "dropdown", "options": ["One"] }), r#"{"click": "it"}"#, &keys, &theme)
    };
    let blue_menu = menu(json!({ "kinds": { "menu": blue } }), json!({}));
    assert!(blue_menu != menu(json!({ "kinds": { "menu": red } }), json!({})));
    assert!(menu(json!({ "parts": { "menu": red }, "kinds": { "menu": blue } }), json!({})) == blue_menu);
    assert!(menu(json!({ "kinds": { "menu": red } }), json!({ "parts": { "menu": blue } })) == blue_menu);

    let track = |names: &str| {
        let styles = "styles = { part.parts.track.background = 'red', plain.background = 'blue' }";
        let bar = format!("{{ kind = 'progress-bar', size = [99, 20], style = {names} }}");
        scene(&format!("{styles}\nchildren = [{bar}]"), 100, 20).bitmap().pixel(50, 10)
    };
    assert_eq!([track("['part', 'plain']"), track("['plain', 'part']")], [Color::BLUE, Color::RED]);
}

#[test]
fn a_part_makes_one_layer_with_the_part_that_it_is_based_on() {
    let keyboard = json!({ "kind": "keyboard", "docked": false, "layout": ["{enter}"], "size": [99, 60] });
    let parts =
        json!({ "key": { "states": { "pressed": { "background": "red" } } }, "enter-key": { "background": "blue" } });
    let seen = ["[]", r#"{"press": "it"}"#].map(|step| styled(keyboard.clone(), step, parts.clone()).pixel(50, 110));
    assert_eq!(seen, [Color::BLUE, Color::RED]);
}

#[test]
fn a_chosen_radio_mark_has_a_dot_if_a_style_gives_it_only_a_border() {
    let middle = |selected: usize, mark: &str| {
        let keys = format!("options = ['', ''], padding = 0, selected = {selected}, parts.mark = {{ {mark} }}");
        scene(&format!("children = [{{ kind = 'radio-group', {keys} }}]"), 60, 60).bitmap().pixel(10, 10)
    };
    let border = "border = { width = 2, color = 'red' }";
    assert_eq!([middle(0, border), middle(1, border)], [Theme::light().color(ThemeColor::Accent), Color::WHITE]);
    assert_eq!(
        [middle(0, "radius = 2"), middle(0, &format!("{border}, background = 'blue'"))],
        [Color::WHITE, Color::BLUE]
    );
}

#[test]
fn a_shortcut_stays_on_the_baseline_in_another_font_size_and_with_padding() {
    let foot = |mut shortcut: Json| {
        shortcut["color"] = json!("red");
        let item = json!({ "kind": "menu-item", "text": "H", "shortcut": "Alt+H", "font-size": 40 });
        extent(&styled(item, "[]", json!({ "shortcut": shortcut })), |[red, green, ..]| red == 255 && green < 128)[3]
    };
    for style in [json!({ "font-size": 20 }), json!({ "font-size": 50 }), json!({ "font-size": 20, "padding": 5 })] {
        assert_eq!(foot(style.clone()), foot(json!({})), "{style}");
    }
}

#[test]
fn a_fields_menu_shrinks_its_text_only_as_far_as_its_real_padding_needs() {
    let open = |parts: &str, height: u32| {
        let field = format!("{{ kind = 'text-field', id = 'it', text = 'One', parts = {{ {parts} }} }}");
        let mut app = scene(&format!("children = [{field}]"), 400, height);
        app.step(r#"[{"focus": "it"}, {"key": "Primary+A"}, {"key": "ContextMenu"}]"#);
        app.frame();
        let menu = app.children(node(&app, "it")).find(|&child| app[child].kind() == "edit-menu").unwrap();
        let last = app.children(menu).next_back().unwrap();
        (app.view(menu).font_size(), app.rect(menu).bottom() - app.rect(last).bottom())
    };
    for parts in ["item.padding = 1", "menu.padding = 0", "item.size = ['auto', 22]"] {
        assert_eq!(open(parts, 400).0, 16.0, "{parts}");
    }
    let (size, below) = open("item.padding = 20, menu.padding = 0", 170);
    assert!(size < 16.0 && below.abs() < 1.0, "{size} {below}");
}

struct Lamp(bool);

impl Lamp {
    const BULB: Part = Part::new("bulb", "The light.");
    const TOGGLED: Signal<Self, ()> = Signal::new("toggled");
}

impl Widget for Lamp {
    fn paint(&self, painter: &mut Painter<'_>) {
        let bulb = painter.part(Self::BULB, Look::new().with_background(Color::GREEN));
        painter.draw_part(&bulb, painter.part_rect(Self::BULB, painter.rect()));
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let size = measurer.part_size(Self::BULB, Size::new(10.0, 10.0));
        Measurement::new(size.width, size.height)
    }

    fn states(&self) -> States {
        States::NONE.with(States::CHECKED, self.0)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Button
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if let Event::Click(_) = event {
            self.0 = !self.0;
            context.emit(Self::TOGGLED, ());
        }
        true
    }

    fn kind(&self) -> &'static str {
        "lamp"
    }
}

#[test]
fn a_users_widget_has_parts_states_and_a_kinds_style_in_scenes_and_in_rust() {
    let loader = Loader::new().with_kind(Kind::new("lamp", "A lamp.", || Node::new(Lamp(false))).with_part(Lamp::BULB));
    let toml = "theme.kinds.lamp.parts.bulb = { size = 30, state-duration = 0.2, states.checked.background = 'red' }
        children = [{ kind = 'lamp', id = 'it' }]";
    let lit = Look::new().with_background(Color::RED);
    let bulb =
        PartStyle::new().with_size(30.0, 30.0).with_state_duration(millis(200)).with_state_look(States::CHECKED, lit);
    let mut typed = Ui::new();
    typed.add(typed.root(), Node::new(Lamp(false)).with_id("it"));
    typed.set_theme(Theme::light().with_kind_style("lamp", Style::new().with_part_style(Lamp::BULB, bulb)));
    for ui in [loader.from_toml(toml).unwrap(), typed] {
        let mut app = Harness::new(ui, 40, 40);
        let heard = listen(&mut app);
        app.click([25, 25]);
        assert_eq!((app.bitmap().pixel(25, 25), heard()), (Color::GREEN, vec!["toggled it".to_owned()]));
        app.wait(millis(200));
        assert_eq!(extent(&app.bitmap(), is_red), [0, 0, 30, 30]);
    }
    assert!(loader.scene_schema().contains("The light."));
}
