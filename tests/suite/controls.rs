//! What each control does, and how it looks in each state.

use rimlight::testing::{Harness, id};
use rimlight::{Checkbox, Color, Slider, Theme, Ui};

use crate::common::{NOTHING, listen, millis, scene};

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
