//! Typing and stepping numbers.

use proptest::prelude::*;
use rimlight::testing::{Harness, Locator, id, role, text};
use rimlight::{Action, Handle, Image, Input, NumberField, Pointer, Role, ScrollView, States, Theme, Ui, Value};

use crate::common::{lines, listen, millis, node, scene, seeded};
use crate::fields::paste;

const FINGER: Pointer = Pointer::Touch(0);
const PRESSURE: &str = "value = 2.5, min = 0, max = 10, decimals = 1, step = 0.1, unit = 'bar'";

fn page(top: &str, keys: &str, others: &str) -> (Harness, Handle<NumberField>) {
    let field = format!("{{ kind = 'number-field', id = 'it', position = [8, 8], {keys} }}");
    let app = scene(&format!("{top}\nchildren = [{field}, {others}]"), 320, 300);
    let it = app.find("it").unwrap();
    (app, it)
}

fn field(keys: &str) -> (Harness, Handle<NumberField>) {
    let (mut app, it) = page("", keys, "{ kind = 'button', id = 'go', text = 'Go', position = [8, 100] }");
    app.step(r#"{"focus": "it"}"#);
    (app, it)
}

fn enter(app: &mut Harness, text: &str) {
    app.key("Primary+A");
    paste(app, text);
    app.key("Enter");
}

fn message(app: &mut Harness) -> Option<String> {
    app.locate_all(role(Role::Status)).first().map(|&own| app.semantics(own).name)
}

fn is_wrong(app: &mut Harness, it: Handle<NumberField>) -> bool {
    app.update();
    app.view(it).states().contains(States::INVALID)
}

fn down(app: &mut Harness, at: impl Into<Locator>) {
    app.point(at, |at| Input::Press(FINGER, at));
}

fn up(app: &mut Harness, at: impl Into<Locator>) {
    app.point(at, |at| Input::Release(FINGER, at));
}

#[test]
fn a_number_is_told_once_on_enter_or_on_leaving() {
    let (mut app, it) = field(PRESSURE);
    let heard = listen(&mut app);
    app.type_text("7.26");
    assert_eq!((heard().len(), app[it].value(), app[it].text()), (0, Some(2.5), "7.26"));
    app.key("Enter");
    app.key("Enter");
    assert_eq!((heard(), app[it].text()), (vec!["changed it 7.3".to_owned()], "7.3"));
    app.type_text("4");
    app.click(id("go"));
    assert_eq!(heard(), ["changed it 4", "clicked go"]);
    app.click(it);
    app.type_text("5");
    app.key("Tab");
    app.key("Shift+Tab");
    app.type_text("5.0");
    app.step(r#"{"focus": null}"#);
    assert_eq!(heard(), ["changed it 5"]);
}

#[test]
fn passing_through_it_changes_no_value() {
    let (mut app, it) = field("value = 1.234, decimals = 1");
    let heard = listen(&mut app);
    for key in ["Home", "Backspace", "Enter", "9", "Primary+Z", "Tab"] {
        app.key(key);
    }
    assert_eq!((heard().len(), app[it].value(), app[it].text()), (0, Some(1.234), "1.2"));
}

#[test]
fn it_is_written_as_its_language_does() {
    for (keys, shown) in [
        ("value = 1234.5, decimals = 2", "1,234.50"),
        ("value = 1234.5, language = 'de'", "1.234,5"),
        ("value = -1234.5, language = 'sv'", "−1\u{a0}234,5"),
        ("value = 1234567, language = 'hi'", "12,34,567"),
        ("value = -1234.5, language = 'ar-EG'", "-١٬٢٣٤٫٥"),
        ("value = 2026, grouping = false", "2026"),
        ("value = 2.675, decimals = 2", "2.68"),
        ("value = -0.01, decimals = 1", "0.0"),
        ("value = 0.30000000000000004", "0.3"),
        ("value = 2, step = 0.25", "2.00"),
        ("decimals = 2", ""),
    ] {
        let (app, it) = field(keys);
        assert_eq!(app[it].text(), shown, "{keys}");
    }
}

#[test]
fn what_is_typed_is_read_rightly_or_refused() {
    for (language, decimals, typed, read) in [
        ("de", 2, "1,5", Some(1.5)),
        ("de", 2, "1.5", Some(1.5)),
        ("de", 2, "1.500", Some(1500.0)),
        ("de", 2, "1.234,5", Some(1234.5)),
        ("de", 2, "1,234.5", None),
        ("de", 3, "1.500", None),
        ("de", 3, "0.125", Some(0.125)),
        ("de", 0, "1.5", None),
        ("en", 0, "1,500", Some(1500.0)),
        ("en", 2, "1,500", Some(1500.0)),
        ("en", 3, "1,500", None),
        ("en", 3, "1,500.0", Some(1500.0)),
        ("en", 3, "1.500", Some(1.5)),
        ("en", 1, "1,5", Some(1.5)),
        ("en", 0, "1,50", None),
        ("en", 4, "1,5000", None),
        ("en", 0, "1,50,0", None),
        ("en", 0, "1 500", Some(1500.0)),
        ("en", 0, "1 5", None),
        ("en", 1, " -.5 kg ", Some(-0.5)),
        ("en", 1, "+5.", Some(5.0)),
        ("en", 1, "５．５", Some(5.5)),
        ("en", 1, "5 g", None),
        ("en", 1, "1e3", None),
        ("en", 1, "1O0", None),
        ("en", 1, "1.2.3", None),
        ("en", 1, "5-", None),
        ("en", 1, "--5", None),
        ("en", 1, ".", None),
        ("en", 1, "NaN", None),
        ("en", 1, "99999999999999999999999999999999999999999999", None),
        ("fr", 2, "1 234,5", Some(1234.5)),
        ("fr", 2, "1.500", None),
        ("de-CH", 2, "1'234.5", Some(1234.5)),
        ("hi", 0, "12,34,567", Some(1_234_567.0)),
        ("ar-EG", 3, "١٢٫٥", Some(12.5)),
        ("ar-EG", 3, "1.125", Some(1.125)),
    ] {
        let mut ui = Ui::new();
        let field = NumberField::new().with_value(7.0).with_decimals(decimals).with_unit("kg");
        let it = ui.add(ui.root(), field.with_language(language));
        let heard = listen(&mut ui);
        ui.perform(it, Action::SetValue(Value::Text(typed.into())));
        let told = read.map_or(format!("refused {typed}"), |number| format!("changed {number}"));
        assert_eq!((ui[it].value(), heard()), (read.or(Some(7.0)), vec![told]), "{typed} in {language}");
    }
}

#[test]
fn what_is_refused_on_enter_stays_to_be_corrected_and_is_explained() {
    for (keys, typed, explained) in [
        (PRESSURE, "10.1", "0.0 … 10.0 bar"),
        (PRESSURE, "-1", "0.0 … 10.0 bar"),
        (PRESSURE, " ", "0.0 … 10.0 bar"),
        ("value = 2.5, min = 1", "0", "≥ 1"),
        ("value = 2.5, max = 3, unit = '%'", "x", "≤ 3 %"),
        ("value = 2.5, language = 'de', decimals = 1", "x", "###,#"),
        ("value = 2.5", "1,500", "1500 / 1.5 ?"),
    ] {
        let (mut app, it) = field(keys);
        let heard = listen(&mut app);
        enter(&mut app, typed);
        assert_eq!((app[it].value(), app[it].text(), heard()), (Some(2.5), typed, vec![format!("refused it {typed}")]));
        assert_eq!((message(&mut app).as_deref(), is_wrong(&mut app, it)), (Some(explained), true));
        app.type_text("3");
        assert_eq!((message(&mut app), is_wrong(&mut app, it), app[it].text()), (None, false, "3"));
    }
}

#[test]
fn a_range_can_leave_only_one_reading() {
    let (mut app, it) = field("min = 100");
    enter(&mut app, "1,500");
    assert_eq!(app[it].value(), Some(1500.0));
}

#[test]
fn what_is_refused_on_leaving_gives_way_to_the_value_and_is_told_for_a_while() {
    let (mut app, it) = field(PRESSURE);
    let heard = listen(&mut app);
    app.type_text("25");
    app.key("Tab");
    assert_eq!((app[it].text(), heard()), ("2.5", vec!["refused it 25".to_owned()]));
    assert_eq!((message(&mut app).unwrap().as_str(), is_wrong(&mut app, it)), ("25\u{2003}0.0 … 10.0 bar", true));
    app.wait(millis(5100));
    assert_eq!((message(&mut app), is_wrong(&mut app, it), app.deadline()), (None, false, None));
}

#[test]
fn escape_restores_and_otherwise_goes_on() {
    let (mut app, it) = field(PRESSURE);
    enter(&mut app, "99");
    let heard = listen(&mut app);
    assert!(app.key("Escape"));
    assert_eq!((app[it].text(), heard().len()), ("2.5", 0));
    assert_eq!((message(&mut app), app.key("Escape")), (None, false));
}

#[test]
fn the_group_signs_go_with_the_first_edit() {
    let (mut app, it) = field("value = 1500");
    for (key, shown) in [
        ("End", "1,500"),
        ("Backspace", "150"),
        ("Primary+Z", "1,500"),
        ("ArrowLeft", "1,500"),
        ("7", "15070"),
        ("8", "150780"),
    ] {
        app.key(key);
        assert_eq!(app[it].text(), shown, "{key}");
    }
    app.key("Enter");
    assert_eq!((app[it].value(), app[it].text()), (Some(150_780.0), "150,780"));
}

#[test]
fn the_press_that_brings_the_focus_selects_all_and_the_next_places_the_caret() {
    for press in [Harness::click, Harness::tap] {
        let (mut app, it) = page("", "value = 1111", "");
        press(&mut app, it);
        assert_eq!(app.semantics(it).selection, Some([0, 5]));
        app.wait(millis(500));
        press(&mut app, it);
        assert_eq!(app.semantics(it).selection, Some([3, 3]));
    }
}

#[test]
fn live_data_leaves_the_typing_alone_and_gets_a_number_back() {
    let (mut app, it) =
        page("data = { flow = 5 }", "bind.value = 'flow'", "{ kind = 'label', id = 'next', bind.text = 'flow + 1' }");
    let set = |app: &mut Harness, flow: u32| app.step(&format!(r#"{{"data": {{"flow": {flow}}}}}"#));
    app.click(it);
    set(&mut app, 6);
    app.type_text("6");
    set(&mut app, 30);
    app.type_text("5");
    assert_eq!((app[it].text(), app[it].value()), ("65", Some(30.0)));
    app.key("Enter");
    let next = node(&app, "next");
    assert_eq!(lines(&mut app, next), ["66"]);
    app.type_text("1");
    set(&mut app, 40);
    app.key("Escape");
    assert_eq!((lines(&mut app, next), app[it].text()), (vec!["41".to_owned()], "40"));
}

#[test]
fn half_a_number_is_not_entered_when_the_field_is_taken_away() {
    for step in [
        r#""it", "enabled": false"#,
        r#""it", "visible": false"#,
        r#""it", "read-only": true"#,
        r#""alarm", "visible": true"#,
    ] {
        let (mut app, it) =
            page("", PRESSURE, "{ kind = 'dialog', id = 'alarm', visible = false, children = [{ kind = 'button' }] }");
        app.tap(it);
        app.type_text("9");
        let heard = listen(&mut app);
        app.step(&format!(r#"{{"set": {step}}}"#));
        app.step(r#"{"focus": null}"#);
        assert_eq!((heard().len(), app[it].value(), app[it].text()), (0, Some(2.5), "2.5"), "{step}");
    }
}

#[test]
fn a_new_language_waits_for_the_typing_to_end() {
    let (mut app, it) = field("value = 1, decimals = 1");
    app.type_text("1,500");
    app.step(r#"{"set": "root", "language": "de"}"#);
    app.key("Enter");
    assert_eq!(app[it].text(), "1.500,0");
}

#[test]
fn keys_step_without_drift_and_stop_at_the_ends() {
    let (mut app, it) = field("value = 0, min = -0.25, max = 3.05, step = 0.1, decimals = 1");
    for tenths in 1..=30 {
        app.key("ArrowUp");
        assert_eq!(app[it].value(), Some(f64::from(tenths) / 10.0));
    }
    let heard = listen(&mut app);
    for key in ["ArrowUp", "PageDown", "ArrowDown", "PageDown", "PageDown", "PageDown", "PageUp"] {
        assert!(app.key(key));
    }
    assert_eq!(heard(), ["2", "1.9", "0.9", "-0.1", "-0.2", "0.8"].map(|number| format!("changed it {number}")));
}

#[test]
fn a_step_starts_from_what_is_typed_if_that_is_a_number() {
    let (mut app, it) = field(PRESSURE);
    let heard = listen(&mut app);
    app.type_text("7");
    app.click(text("Increase"));
    app.type_text("70");
    app.click(text("Decrease"));
    assert_eq!(heard(), ["changed it 7.1", "refused it 70"]);
    assert_eq!(app[it].text(), "70");
}

#[test]
fn odd_values_and_bounds_are_shown_truly_and_step_sensibly() {
    for (field, shown, wrong, down, up) in [
        (NumberField::new().with_value(f64::NAN).with_min(5.0), "", false, Some(5.0), Some(5.0)),
        (NumberField::new().with_value(f64::INFINITY).with_max(f64::NAN), "", false, Some(0.0), Some(0.0)),
        (NumberField::new().with_value(150.0).with_max(100.0), "150", true, Some(100.0), Some(150.0)),
        (NumberField::new().with_value(3.0).with_min(3.0).with_max(3.0), "3", false, Some(3.0), Some(3.0)),
        (NumberField::new().with_value(3.0).with_min(5.0).with_max(1.0), "3", true, Some(3.0), Some(5.0)),
        (NumberField::new().with_min(0.2).with_max(0.4).with_decimals(0), "", false, Some(0.2), Some(0.2)),
        (NumberField::new().with_value(1.0).with_step(0.01).with_decimals(0), "1", false, Some(0.0), Some(2.0)),
        (NumberField::new().with_value(1.0).with_step(f64::NAN).with_size(0.0, 0.0), "1", false, Some(0.0), Some(2.0)),
        (NumberField::new().with_value(1e300).with_step(1e300), "1,000,000,000,000,000", false, Some(0.0), Some(1e15)),
    ] {
        for (action, value) in [(Action::Decrement, down), (Action::Increment, up)] {
            let mut app = scene("", 200, 50);
            let root = app.root();
            let it = app.add(root, field.clone());
            app.frame();
            assert_eq!((is_wrong(&mut app, it), app[it].text()), (wrong, shown));
            app.perform(it, action);
            assert_eq!(app[it].value(), value, "{shown}");
        }
    }
}

#[test]
fn a_button_fits_a_finger_and_repeats_while_it_is_held() {
    for (pointer, at_once) in [(Pointer::Mouse, 1.0), (FINGER, 0.0)] {
        let (mut app, it) = page("", "value = 0, max = 30", "");
        let plus = app.locate(text("Increase"));
        assert!(app.rect(plus).width >= 44.0 && app.rect(plus).height >= 39.0);
        let at = app.click_point(plus).unwrap();
        app.input(Input::Press(pointer, at));
        app.wait(millis(400));
        assert_eq!(app[it].value(), Some(at_once));
        app.input(Input::Release(pointer, at));
        assert_eq!((app[it].value(), app.focus().is_some()), (Some(1.0), !pointer.is_touch()));

        app.input(Input::Press(pointer, at));
        app.wait(millis(900));
        app.input(Input::Release(pointer, at));
        app.wait(millis(900));
        assert_eq!(app[it].value(), Some(7.0 + at_once));

        app.input(Input::Press(pointer, at));
        app.wait(millis(4000));
        assert_eq!((app[it].value(), app[plus].enabled()), (Some(30.0), false));
    }
}

#[test]
fn a_held_button_pauses_off_its_edge_and_stops_when_it_is_cancelled() {
    let (mut app, it) = page("", "value = 0", "");
    down(&mut app, text("Decrease"));
    app.wait(millis(500));
    app.point([150, 200], |at| Input::Move(FINGER, at));
    app.wait(millis(400));
    assert_eq!(app[it].value(), Some(-1.0));
    app.point(text("Decrease"), |at| Input::Move(FINGER, at));
    app.wait(millis(80));
    app.input(Input::Cancel(FINGER));
    down(&mut app, text("Decrease"));
    app.input(Input::Cancel(FINGER));
    app.wait(millis(1000));
    assert_eq!(app[it].value(), Some(-2.0));
}

#[test]
fn data_that_lags_does_not_set_a_held_button_back() {
    let (mut app, it) = page("", "value = 0", "");
    down(&mut app, text("Increase"));
    app.wait(millis(660));
    app[it].set_value(1.0);
    app.wait(millis(80));
    assert_eq!(app[it].text(), "4");
    app[it].set_value(2.0);
    up(&mut app, text("Increase"));
    assert_eq!(app[it].text(), "2");
}

#[test]
fn a_finger_that_scrolls_from_a_button_steps_nothing() {
    let inside = "{ kind = 'number-field', id = 'it', value = 1, margin = [100, 0, 400, 0] }";
    let mut app = scene(
        &format!("children = [{{ kind = 'scroll-view', id = 'view', size = [300, 200], children = [{inside}] }}]"),
        300,
        200,
    );
    let (heard, plus) = (listen(&mut app), app.locate(text("Increase")));
    let x = app.click_point(plus).unwrap().x as i32;
    down(&mut app, plus);
    app.point([x, 60], |at| Input::Move(FINGER, at));
    app.wait(millis(1000));
    up(&mut app, [x, 60]);
    assert!(app[app.find::<ScrollView>("view").unwrap()].scroll()[1] > 40.0);
    assert!(heard().iter().all(|signal| !signal.contains(" it ")));
}

#[test]
fn a_read_only_field_has_no_buttons_and_takes_nothing() {
    let (mut app, it) = field("value = 1, read-only = true");
    let heard = listen(&mut app);
    app.key("ArrowUp");
    app.type_text("5");
    app.key("Enter");
    assert!(!app.perform(it, Action::Increment) && !app.perform(it, Action::SetValue(Value::Number(3.0))));
    assert_eq!((heard().len(), app.children(it).count()), (0, 0));
}

#[test]
fn a_screen_reader_hears_its_number_range_and_unit_and_can_set_it() {
    let (mut app, it) = field(PRESSURE);
    let own = app.semantics(it);
    assert_eq!((own.role, own.value, own.range), (Role::NumberField, Some(Value::Number(2.5)), Some([0.0, 10.0])));
    assert_eq!(own.description, "bar");
    let (heard, minus) = (listen(&mut app), app.locate(text("Decrease")));
    for number in [4.26, 11.0, f64::NAN] {
        app.perform(it, Action::SetValue(Value::Number(number)));
    }
    app.perform(minus, Action::Click);
    assert_eq!(heard(), ["changed it 4.3", "refused it 11", "refused it NaN", "changed it 4.2"]);
}

#[test]
fn the_docked_keyboard_has_its_digits_and_signs() {
    for (keys, struck, absent, value) in [
        ("language = 'de'", ["-", "1", ",", "5"], ".", -1.5),
        ("language = 'ar-EG', min = 0", ["١", "٢", "٫", "٥"], "-", 12.5),
        ("decimals = 0", ["1", "2", "3", "0"], ".", 1230.0),
    ] {
        let (mut app, it) =
            page("", &format!("value = 0, {keys}"), "{ kind = 'keyboard', id = 'keys', docked = true }");
        app.tap(text("Increase"));
        assert!(!app[node(&app, "keys")].visible());
        app.tap(it);
        assert!(app.locate_all(text(absent).within(id("keys"))).is_empty());
        for key in struck.into_iter().chain(["Enter"]) {
            app.tap(text(key).within(id("keys")));
        }
        assert_eq!(app[it].value(), Some(value));
    }
}

#[test]
fn a_layout_of_the_programs_own_stays() {
    let (mut app, it) = page("", "", "{ kind = 'keyboard', docked = true, number-layout = ['00 {enter}'] }");
    app.tap(it);
    app.tap(text("00"));
    assert_eq!(app[it].text(), "00");
}

#[test]
fn its_menu_and_its_handles_are_a_fields() {
    let (mut app, it) = field("value = 125");
    app.key("ContextMenu");
    app.key("ArrowDown");
    app.key("Enter");
    assert_eq!((app.clipboard().text().as_deref(), app[it].value()), (Some("125"), Some(125.0)));
    down(&mut app, it);
    app.wait(millis(600));
    up(&mut app, it);
    app.locate(text("Selection end"));
    app.tap(text("Cut"));
    assert_eq!((app[it].text(), app[it].value()), ("", Some(125.0)));
}

#[test]
fn its_looks() {
    let looks = [
        (PRESSURE, "[]"),
        (PRESSURE, r#"[{"key": "Tab"}, {"move": [178, 28]}]"#),
        ("value = 10, max = 10, unit = '%'", r#"{"press": [20, 28]}"#),
        (PRESSURE, r#"[{"click": "it"}, {"type": "25"}, {"key": "Enter"}]"#),
        (PRESSURE, r#"[{"click": "it"}, {"type": "25"}, {"focus": null}]"#),
        ("placeholder = 'Speed', unit = 'rpm'", "[]"),
        ("value = 1234.5, decimals = 2, unit = 'l/h', language = 'de', buttons = false, align = 'end'", "[]"),
        ("value = 123456789012, unit = 'Wh'", "[]"),
        ("value = 72, unit = '°C', read-only = true", "[]"),
        ("value = 5, enabled = false", "[]"),
        ("value = -12.5, unit = 'لتر', language = 'ar-EG', direction = 'rtl'", "[]"),
        (
            "value = 3, min = -5, max = 5, unit = 'bar', direction = 'rtl'",
            r#"[{"click": "it"}, {"type": "-8"}, {"key": "Enter"}]"#,
        ),
    ];
    for (name, theme) in [("light", Theme::light()), ("dark", Theme::dark())] {
        let mut sheet = Ui::new();
        for (index, (keys, step)) in (0_u8..).zip(looks) {
            let field = format!("kind = 'number-field', id = 'it', position = [8, 8], size = [192, 'auto'], {keys}");
            let mut app = scene(&format!("children = [{{ {field} }}]"), 208, 92);
            app.set_theme(theme.clone());
            app.step(step);
            let (x, y) = (208.0 * f32::from(index % 3), 92.0 * f32::from(index / 3));
            sheet.add(sheet.root(), Image::new(app.bitmap()).with_position(x, y));
        }
        Harness::new(sheet, 624, 368).assert_golden(format!("golden/harness/number-field-{name}.png"));
    }
}

const LANGUAGES: &[&str] =
    &["en", "de", "de-CH", "fr", "es", "sv", "hi", "bn", "mr", "ar", "ar-EG", "fa", "he", "my", "zh-u-nu-hanidec", "?"];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn it_reads_whatever_it_writes(language in prop::sample::select(LANGUAGES), count in -99_999_999..99_999_999, decimals in 0..5_u8) {
        let (mut ui, number) = (Ui::new(), f64::from(count) / f64::from(10_u32.pow(decimals.into())));
        let it = ui.add(ui.root(), NumberField::new().with_decimals(decimals).with_value(number).with_language(language));
        ui.update();
        let written = ui[it].text().to_owned();
        ui[it].set_value(None);
        ui.perform(it, Action::SetValue(Value::Text(written.clone())));
        prop_assert_eq!(ui[it].value(), Some(number), "{}", written);
    }
}

#[test]
fn opening_a_menu_enters_what_was_typed() {
    let menu = "kind = 'menu', children = [{ kind = 'menu-item', id = 'save', text = 'Save' }]";
    let title = format!("{{ kind = 'menu-item', id = 'file', text = 'File', children = [{{ {menu} }}] }}");
    for opening in [r#"{"click": "file"}"#, r#"{"click": "it", "button": "right"}"#] {
        let (mut app, it) = page(
            "",
            &format!("value = 1, children = [{{ {}, context = true }}]", menu.replace("'save'", "'own'")),
            &format!("{{ kind = 'menu-bar', position = [0, 100], children = [{title}] }}"),
        );
        app.click(it);
        app.type_text("42");
        let heard = listen(&mut app);
        app.step(opening);
        app.click(text("Save"));
        let heard = heard();
        let [changed, clicked] =
            ["changed it 42", "clicked"].map(|own| heard.iter().position(|it| it.starts_with(own)));
        assert!(changed.is_some() && changed < clicked, "{heard:?}");
        assert_eq!(app[it].value(), Some(42.0));
    }
}

#[test]
fn a_range_between_two_of_its_numbers_gives_it_more_decimals() {
    for (keys, note, typed) in [
        ("min = 0.21, max = 0.24, decimals = 1", "0.21 … 0.24", "0.22"),
        ("min = 0.25, max = 0.25, decimals = 1", "0.25 … 0.25", "0.25"),
        ("min = -0.7, max = -0.2, decimals = 0", "-0.7 … -0.2", "-0.5"),
    ] {
        let (mut app, it) = field(keys);
        enter(&mut app, "5");
        assert_eq!(message(&mut app).as_deref(), Some(note));
        enter(&mut app, typed);
        assert!(!is_wrong(&mut app, it), "{keys}");
        assert_eq!((app[it].value(), app[it].text()), (typed.parse().ok(), typed));
    }
}
