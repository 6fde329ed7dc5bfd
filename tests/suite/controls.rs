//! What each control does, and how it looks in each state.

use rimlight::testing::{Harness, id};
use rimlight::{Checkbox, Color, Slider, Theme, Ui};

use crate::common::{NOTHING, extent, listen, millis, pixels, scene};

fn control(keys: &str) -> (Harness, impl Fn() -> Vec<String> + use<>) {
    let mut app = scene(&format!(r#"children = [{{ id = "it", {keys} }}]"#), 300, 200);
    let heard = listen(&mut app);
    (app, heard)
}

#[test]
fn a_checkbox_and_a_switch_flip_for_the_user_and_tell_of_that_alone() {
    for kind in ["checkbox", "switch"] {
        let (mut app, heard) = control(&format!(r#"kind = "{kind}", text = "A long caption""#));
        app.click([110, 12]);
        app.key("Space");
        app.step(r#"{"set": "it", "checked": true}"#);
        app.step(r#"{"set": "it", "text": "Other"}"#);
        app.click(id("it"));
        assert_eq!(heard(), ["changed it true", "changed it false", "changed it false"]);
        app.wait(millis(200));
        assert_eq!(app.deadline(), None);
    }
}

#[test]
fn a_radio_group_picks_by_pointer_and_by_arrow() {
    let (mut app, heard) = control(r#"kind = "radio-group", options = ["One", "Two", "Three"]"#);
    app.click([40, 44]);
    app.click([10, 44]);
    app.press([10, 14]);
    app.release([10, 74]);
    assert_eq!(heard(), ["changed it 1"]);
    ["ArrowDown", "ArrowRight", "ArrowUp"].into_iter().for_each(|key| assert!(app.key(key)));
    assert_eq!(heard(), ["changed it 2", "changed it 0", "changed it 2"]);
    app.step(r#"{"set": "it", "direction": "rtl", "orientation": "horizontal", "size": [300, "auto"]}"#);
    app.click([290, 14]);
    app.key("ArrowLeft");
    assert_eq!(heard(), ["changed it 0", "changed it 1"]);
}

#[test]
fn a_drag_that_ends_in_the_bars_still_releases_the_slider() {
    let toml = r#"design = { size = [120, 100] }
        children = [{ kind = "slider", id = "it", size = [120, 30], max = 10 }]"#;
    let mut app = scene(toml, 320, 100);
    let (slider, heard) = (app.find::<Slider>("it").unwrap(), listen(&mut app));
    app.on(slider, Slider::COMMITTED, |_, _| {});
    assert!(app.press([150, 15]) && app.move_to([300, 90]) && app.release([310, 90]));
    app.move_to([150, 15]);
    assert_eq!(heard(), ["changed it 4", "changed it 10", "committed it 10"]);
}

#[test]
fn a_slider_steps_by_key_to_values_that_read_well() {
    let (mut app, heard) = control(r#"kind = "slider", step = 0.1, value = 0.2"#);
    ["Tab", "ArrowRight", "ArrowUp", "End", "ArrowRight", "PageDown", "Home"]
        .into_iter()
        .for_each(|key| _ = app.key(key));
    assert_eq!(heard(), ["0.3", "0.4", "1", "0.9", "0"].map(|value| format!("changed it {value}")));
    app.step(r#"{"set": "it", "value": 35, "max": 50, "min": 20, "step": null}"#);
    assert_eq!(app[app.find::<Slider>("it").unwrap()].value(), 35.0);
    assert_eq!(heard(), NOTHING);
}

#[test]
fn a_slider_runs_upwards_or_from_the_right_when_asked() {
    for (keys, point) in [
        (r#"orientation = "vertical", size = [30, 120]"#, [15, 35]),
        (r#"direction = "rtl", size = [120, 30]"#, [35, 15]),
    ] {
        let (mut app, heard) = control(&format!(r#"kind = "slider", {keys}"#));
        app.click(point);
        assert_eq!(heard(), ["changed it 0.75"]);
    }
}

#[test]
fn numbers_that_make_no_range_leave_a_slider_at_its_least() {
    let mut ui = Ui::new();
    for (min, max, value) in [(5.0, 5.0, 9.0), (5.0, 1.0, 3.0), (5.0, f64::NAN, f64::INFINITY)] {
        let slider = ui.add(ui.root(), Slider::new(min, max).with_step(f64::NAN).with_value(value));
        assert_eq!(ui[slider].value(), 5.0);
    }
    let mut app = Harness::new(ui, 200, 40);
    let heard = listen(&mut app);
    app.click([90, 12]);
    app.key("End");
    assert_eq!(heard(), NOTHING);
}

#[test]
fn a_change_by_the_program_fires_nothing() {
    let (mut app, heard) = control(r#"kind = "checkbox""#);
    let it = app.find::<Checkbox>("it").unwrap();
    app[it].set_checked(true);
    app.frame();
    assert_eq!(heard(), NOTHING);
}

#[test]
fn a_button_with_its_own_background_keeps_its_caption_readable() {
    for (background, ink) in [("yellow", Color::BLACK), ("navy", Color::WHITE)] {
        let keys = format!(r#"kind = "button", text = "|", font-size = 90, padding = 0, background = "{background}""#);
        let (mut app, _) = control(&keys);
        assert_eq!(app.bitmap().pixel(15, 55), ink);
    }
}

const KINDS: [&str; 8] = [
    r#"kind = "button", text = "Save""#,
    r#"kind = "button", text = "Cancel", variant = "secondary""#,
    r#"kind = "button", text = "More", variant = "plain""#,
    r#"kind = "button", text = "Delete", variant = "danger""#,
    r#"kind = "checkbox", text = "Milk", checked = true"#,
    r#"kind = "switch", text = "Fan""#,
    r#"kind = "radio-group", options = ["Hot", "Iced"], selected = 1"#,
    r#"kind = "slider", value = 0.5, size = [90, "auto"]"#,
];

/// Each control at rest, hovered, pressed, focused and disabled, one state to a row.
#[test]
fn every_control_has_five_looks() {
    let states =
        ["[]", r#"{"move": "it"}"#, r#"{"press": "it"}"#, r#"{"key": "Tab"}"#, r#"{"set": "it", "enabled": false}"#];
    let (width, height) = (104, 72);
    for (name, theme) in [("light", Theme::light()), ("dark", Theme::dark())] {
        let mut sheet = Ui::new();
        for (column, keys) in (0..).zip(KINDS) {
            let looks = states.map(|step| {
                let toml =
                    format!(r#"children = [{{ id = "it", position = ["50%", "50%"], anchor = [0.5, 0.5], {keys} }}]"#);
                let mut app = scene(&toml, width, height);
                app.set_theme(theme.clone());
                app.step(step);
                app.bitmap()
            });
            for (row, look) in looks.iter().enumerate() {
                assert!(!looks[..row].contains(look), "{keys}: {}", states[row]);
                let (x, y) = (column * width, row as u32 * height);
                sheet.add(sheet.root(), rimlight::Image::new(look.clone()).with_position(x as f32, y as f32));
            }
        }
        Harness::new(sheet, 8 * width, 5 * height).assert_golden(format!("golden/harness/looks-{name}.png"));
    }
}

#[test]
fn a_spinner_on_a_button_takes_the_colour_of_its_caption() {
    let (mut app, _) = control(r#"kind = "button", children = [{ kind = "spinner" }]"#);
    assert_eq!(app.bitmap().pixel(47, 26), Color::WHITE);
}

#[test]
fn a_row_of_options_wraps_and_each_can_be_picked() {
    let keys = r#"kind = "radio-group", orientation = "horizontal", size = [240, "auto"], options = ["Small", "Medium", "Large", "Huge"]"#;
    let (mut app, heard) = control(keys);
    app.click([110, 44]);
    assert_eq!(heard(), ["changed it 3"]);
}

#[test]
fn a_slider_steps_down_from_an_end_between_steps_and_leaves_shortcuts_alone() {
    let (mut app, heard) = control(r#"kind = "slider", max = 10, step = 3, value = 10"#);
    assert_eq!(["Tab", "Alt+ArrowLeft", "ArrowLeft"].map(|key| app.key(key)), [true, false, true]);
    assert_eq!(heard(), ["changed it 9"]);
}

/// Sliders whose thumbs travel 100 units, each with the point at which its value is a given part of the range.
type Track = (&'static str, fn(f32) -> [f32; 2]);
const TRACKS: [Track; 3] = [
    ("size = [120, 30]", |part| [10.0 + 100.0 * part, 15.0]),
    (r#"size = [120, 30], direction = "rtl""#, |part| [110.0 - 100.0 * part, 15.0]),
    (r#"size = [30, 120], orientation = "vertical""#, |part| [15.0, 110.0 - 100.0 * part]),
];

#[test]
fn a_press_on_the_thumb_changes_nothing_and_a_drag_from_there_keeps_its_distance() {
    for (keys, point) in TRACKS {
        for device in ["", r#", "touch": 0"#] {
            let step = |verb: &str, part| format!(r#"{{"{verb}": {:?}{device}}}"#, point(part));
            let (mut app, heard) = control(&format!(r#"kind = "slider", value = 0.500001, {keys}"#));
            let it = app.find::<Slider>("it").unwrap();
            app.on(it, Slider::COMMITTED, |_, _| {});
            app.step(&step("click", 0.55));
            app.step(&step("click", 0.41));
            assert_eq!((heard(), app[it].value()), (vec![], 0.500001), "{keys}{device}");
            for (verb, part) in [("press", 0.55), ("move", 0.75), ("release", 0.85), ("click", 0.25)] {
                app.step(&step(verb, part));
            }
            let expected =
                ["changed it 0.7", "changed it 0.8", "committed it 0.8", "changed it 0.25", "committed it 0.25"];
            assert_eq!(heard(), expected, "{keys}{device}");
        }
    }
}

#[test]
fn a_finger_that_shakes_on_the_thumb_changes_nothing() {
    let (mut app, heard) = control(r#"kind = "slider", value = 0.5, size = [120, 30]"#);
    app.step(r#"[{"press": [65, 15], "touch": 0}, {"move": [68, 17], "touch": 0}, {"release": [69, 17], "touch": 0}]"#);
    assert_eq!(heard(), NOTHING);
}

#[test]
fn a_second_finger_neither_takes_a_slider_nor_scrolls_it_away() {
    let toml = r#"children = [{ kind = "scroll-view", axes = "both", size = [200, 100], children = [
        { kind = "slider", id = "it", size = [120, 30] }, { kind = "box", min-size = [900, 900] }] }]"#;
    let mut app = scene(toml, 200, 100);
    let heard = listen(&mut app);
    app.step(r#"[{"press": [10, 15], "touch": 0}, {"move": [40, 15], "touch": 0}]"#);
    app.step(r#"[{"click": [100, 15], "touch": 1}, {"click": [90, 15]}]"#);
    app.step(r#"[{"press": [100, 15], "touch": 1}, {"move": [70, 15], "touch": 1}, {"move": [60, 15], "touch": 0}]"#);
    app.step(r#"[{"release": [60, 15], "touch": 0}, {"release": [20, 15], "touch": 1}]"#);
    assert_eq!(heard(), ["changed it 0.3", "changed it 0.5"]);
    app.step(r#"{"click": [100, 15], "touch": 1}"#);
    assert_eq!(heard(), ["changed it 0.9"]);
}

#[test]
fn a_control_stays_with_the_first_finger_whichever_lifts_first() {
    for (keys, second, events) in [
        (r#"kind = "switch", text = "A long caption""#, [90, 14], ["true", "false"]),
        (r#"kind = "checkbox", text = "A long caption""#, [90, 14], ["true", "false"]),
        (r#"kind = "radio-group", options = ["One", "Two"]"#, [10, 44], ["0", "1"]),
        (r#"kind = "tabs", options = ["One", "Two", "Three"], selected = 2"#, [90, 14], ["0", "1"]),
    ] {
        for order in [[0, 1], [1, 0]] {
            let (mut app, heard) = control(keys);
            let step = |verb: &str, finger: usize| {
                format!(r#"{{"{verb}": {:?}, "touch": {finger}}}"#, [[10, 14], second][finger])
            };
            for step in [step("press", 0), step("press", 1), step("release", order[0]), step("release", order[1])] {
                app.step(&step);
            }
            assert_eq!(heard(), [format!("changed it {}", events[0])], "{keys}");
            app.step(&step("click", 1));
            assert_eq!(heard(), [format!("changed it {}", events[1])], "{keys}");
        }
    }
}

fn count(app: &mut Harness, color: Color) -> usize {
    pixels(&app.bitmap()).filter(|&(.., pixel)| pixel == color.to_rgba()).count()
}

#[test]
fn every_control_shows_its_own_colour_background_and_border() {
    let marks = [
        r#"kind = "slider", value = 0.5"#,
        r#"kind = "progress-bar", value = 0.5"#,
        r#"kind = "spinner""#,
        r#"kind = "checkbox", checked = true"#,
        r#"kind = "switch", checked = true"#,
    ];
    let accent = Theme::light().color(rimlight::ThemeColor::Accent);
    for keys in marks.into_iter().chain(KINDS).chain([r#"kind = "dropdown", options = ["Hot"], selected = 0"#]) {
        for key in [r#""color": "red""#, r#""background": "red""#, r#""border": {"width": 2, "color": "red"}"#] {
            let (mut app, _) = control(&format!("{keys}, font-size = 32"));
            let before = app.bitmap();
            app.step(&format!(r#"{{"set": "it", {key}}}"#));
            assert!(count(&mut app, Color::RED) > 40, "{keys}: {key}");
            assert!(!(marks.contains(&keys) && key.starts_with(r#""color"#)) || count(&mut app, accent) == 0, "{keys}");
            app.step(&format!(r#"{{"set": "it", {}: null}}"#, key.split(':').next().unwrap()));
            assert!(app.bitmap() == before);
        }
    }
}

#[test]
fn a_slider_takes_only_its_own_colour_and_animates_it_from_the_accent() {
    let (mut app, _) = control(r#"kind = "slider", value = 0.5"#);
    let before = app.bitmap();
    app.step(r#"{"set": "root", "color": "red"}"#);
    assert!(app.bitmap() == before);
    app.step(r#"{"animate": "it", "to": {"color": "red"}, "duration": 1}"#);
    assert!(app.bitmap() == before);
    app.step(r#"[{"wait": 1}, {"set": "it", "color": null}]"#);
    assert!(app.bitmap() == before);
    app.step(r#"{"set": "it", "color": "red"}"#);
    assert!(count(&mut app, Color::RED) > 400);
}

/// On white, green tells how much of a pixel a black track or a red bar leaves uncovered.
#[test]
fn the_bar_of_a_progress_bar_stays_inside_its_track() {
    for shape in [
        "size = [200, 40], radius = 20",
        "size = [200, 40], radius = [30, 4, 0, 12]",
        "size = [25, 60], radius = 99",
        r#"size = [199.5, 41], radius = 99, direction = "rtl""#,
        "size = [200, 40], radius = 20, padding = [0, 0, 25, 0]",
        "size = [200, 40], radius = 20, rotation = 10, scale = [1.1, 0.8]",
    ] {
        let keys = format!(r#"kind = "progress-bar", position = [20, 20], color = "red", {shape}"#);
        let track = control(&format!(r#"{keys}, background = "black""#)).0.bitmap();
        let (mut app, _) = control(&format!(r#"{keys}, background = "transparent""#));
        let values =
            [0.0001, 0.01, 0.03, 0.1, 0.19, 0.5, 1.0].map(|value| format!(r#"{{"set": "it", "value": {value}}}"#));
        let waits = std::iter::repeat_n(r#"[{"set": "it", "indeterminate": true}, {"wait": 0.07}]"#, 24);
        for step in values.iter().map(String::as_str).chain(waits) {
            app.step(step);
            let sticks_out =
                |((.., bar), (.., track)): &((_, _, [u8; 4]), (_, _, [u8; 4]))| bar[1].saturating_add(2) < track[1];
            assert_eq!(pixels(&app.bitmap()).zip(pixels(&track)).find(sticks_out), None, "{shape}: {step}");
        }
    }
    let (mut app, _) = control(r#"kind = "progress-bar", size = [200, 40], radius = 20, value = 0.03, color = "red""#);
    assert_eq!([20, 2].map(|y| app.bitmap().pixel(3, y)), [Color::RED, Color::WHITE]);
}

#[test]
fn the_filled_part_of_a_slider_stays_inside_its_track() {
    for (keys, _) in TRACKS {
        for value in [0.0, 0.01, 0.99, 1.0] {
            let (mut app, _) = control(&format!(r#"kind = "slider", color = "red", value = {value}, {keys}"#));
            let [left, top, right, bottom] = extent(&app.bitmap(), |pixel| pixel != [255; 4]);
            let mut sides = [right - left, bottom - top];
            sides.sort_unstable();
            assert_eq!(sides, [20, 120], "{keys}: {value}");
        }
    }
}
