//! The keyboard on the screen: what it types, and how the page makes room for it.

use rimlight::testing::{Harness, Locator, id, text};
use rimlight::{Input, Keyboard, KeyboardLayout, Pointer, ScrollView, TextField, Theme, Ui};

use crate::common::{NOTHING, listen, millis, node, rect, scene};

const DOCKED: &str = r#"{ kind = "keyboard", id = "keys", docked = true }"#;
const FIELD: &str = r#"{ kind = "text-field", id = "it", position = [20, 20], size = [300, 40] }"#;

fn with_docked(children: &str) -> Harness {
    scene(&format!("children = [{children}, {DOCKED}]"), 640, 480)
}

fn typing() -> Harness {
    let mut app = with_docked(FIELD);
    app.tap(id("it"));
    app
}

fn key(name: &str) -> Locator {
    text(name).within(id("keys"))
}

/// Far enough apart that no two make a double tap.
#[track_caller]
fn tap(app: &mut Harness, names: &str) {
    for name in names.split(' ') {
        app.tap(key(name));
        app.wait(millis(600));
    }
}

fn value(app: &Harness, id: &str) -> String {
    app[app.find::<TextField>(id).unwrap()].text().to_owned()
}

fn is_up(app: &mut Harness) -> bool {
    app.frame();
    app[node(app, "keys")].visible()
}

#[track_caller]
fn assert_in_view(app: &mut Harness, id: &str) {
    assert!(is_up(app));
    let (field, keys) = (rect(app, id), rect(app, "keys"));
    assert!(field.y >= 0.0 && field.bottom() <= keys.y, "{field:?} is not above {keys:?}");
}

fn form(count: usize) -> String {
    Vec::from_iter((0..count).map(|index| format!(r#"{{ kind = "text-field", id = "f{index}" }}"#))).join(", ")
}

#[test]
fn keys_type_into_the_focused_field_and_leave_the_focus_there() {
    let mut app = typing();
    let heard = listen(&mut app);
    tap(&mut app, "Shift H i Space ?123 4 #+= £ ABC x Backspace Enter");
    assert_eq!(app.focus(), Some(node(&app, "it")));
    assert_eq!(heard()[5..], ["changed it Hi 4£x", "changed it Hi 4£", "submitted it Hi 4£"]);
}

#[test]
fn a_double_tap_or_a_long_press_locks_shift_and_a_held_one_chords() {
    let mut app = typing();
    (0..2).for_each(|_| _ = app.tap(key("Shift")));
    tap(&mut app, "A B Shift c");
    app.press(key("Shift"));
    app.wait(millis(900));
    app.release(key("Shift"));
    tap(&mut app, "D E Shift");

    let thumb = Pointer::Touch(5);
    app.point(key("Shift"), |at| Input::Press(thumb, at));
    (0..2).for_each(|_| _ = app.tap(key("F")));
    app.point(key("Shift"), |at| Input::Release(thumb, at));
    tap(&mut app, "g");
    assert_eq!(value(&app, "it"), "ABcDEFFg");
}

#[test]
fn backspace_repeats_while_held_and_then_the_screen_sleeps() {
    let mut app = typing();
    app.type_text("abcdefghijklmnop");
    app.press(key("Backspace"));
    app.wait(millis(400));
    assert_eq!(value(&app, "it").len(), 15);
    app.wait(millis(200));
    assert_eq!(value(&app, "it").len(), 12);
    app.release(key("Backspace"));
    app.run_until_idle();
    assert_eq!(value(&app, "it").len(), 12);
}

#[test]
fn a_keyboard_that_is_removed_under_a_held_key_stops_repeating() {
    let mut app = typing();
    app.type_text("abcdef");
    app.press(key("Backspace"));
    app.step(r#"{"remove": "keys"}"#);
    app.run_until_idle();
    assert_eq!(value(&app, "it"), "abcde");
}

#[test]
fn a_docked_keyboard_comes_and_goes_with_the_focus_in_the_layout_of_the_field() {
    let fields = ["input-mode = 'text'", "input-mode = 'number'", "input-mode = 'pin'"]
        .into_iter()
        .chain(["input-mode = 'none'", "read-only = true"]);
    let fields = fields.enumerate().map(|(index, keys)| format!("{{ kind = 'text-field', id = 'f{index}', {keys} }}"));
    let mut app = with_docked(&format!("{{ kind = 'column', children = [{}] }}", Vec::from_iter(fields).join(",")));
    assert!(!is_up(&mut app));
    let shown = [0, 1, 2, 3, 4].map(|index| {
        app.tap(id(format!("f{index}")));
        ["q", "+", "7"].map(|name| app.locate_all(key(name)).len())
    });
    assert_eq!(shown, [[1, 0, 0], [0, 1, 1], [0, 0, 1], [0; 3], [0; 3]]);

    app.tap(id("f2"));
    app.tap(key("Hide keyboard"));
    assert!(!is_up(&mut app) && app.focus().is_none());
}

#[test]
fn a_keyboard_that_is_undocked_shows_unless_it_is_hidden_with_that() {
    for (also, shows) in [("", true), (r#", "visible": false"#, false)] {
        let mut app = with_docked(FIELD);
        app.step(&format!(r#"{{"set": "keys", "docked": false{also}}}"#));
        assert_eq!(is_up(&mut app), shows);
    }
}

#[test]
fn a_fixed_page_moves_up_for_a_low_field_and_comes_back_exactly() {
    let mut app = with_docked(r#"{ kind = "text-field", id = "low", position = [20, 430] }"#);
    let before = app.bitmap();
    app.tap(id("low"));
    assert_in_view(&mut app, "low");
    tap(&mut app, "a Backspace");
    app.tap(id("low"));
    assert_in_view(&mut app, "low");
    app.tap(key("Hide keyboard"));
    assert!(app.bitmap() == before);
}

#[test]
fn a_form_scrolls_to_each_field_even_the_last() {
    let view =
        format!(r#"{{ kind = "scroll-view", id = "form", size = ["100%", "100%"], children = [{}] }}"#, form(16));
    let mut app = with_docked(&view);
    for index in 0..16 {
        app.key("Tab");
        app.wait(millis(1000));
        assert_in_view(&mut app, &format!("f{index}"));
        assert_eq!(rect(&mut app, "form").y, 0.0);
    }
    app.clear_focus();
    app.run_until_idle();
    assert_eq!(rect(&mut app, "f15").bottom(), 480.0);
}

#[test]
fn scrolling_a_form_by_a_field_does_not_bring_the_keyboard_up() {
    let view =
        format!(r#"{{ kind = "scroll-view", id = "form", size = ["100%", "100%"], children = [{}] }}"#, form(30));
    let mut app = with_docked(&view);
    let (finger, form) = (Pointer::Touch(0), app.find::<ScrollView>("form").unwrap());
    app.point([50, 400], |at| Input::Press(finger, at));
    for y in [380, 300, 200] {
        app.point([50, y], |at| Input::Move(finger, at));
    }
    app.point([50, 200], |at| Input::Release(finger, at));
    assert!(!is_up(&mut app) && app[form].scroll()[1] > 100.0);
}

#[test]
fn it_types_into_a_dialog_which_keeps_above_it() {
    let mut app =
        with_docked(&format!(r#"{{ kind = "dialog", id = "ask", visible = true, children = [{}] }}"#, form(3)));
    app.tap(id("f2"));
    tap(&mut app, "o k");
    assert_eq!(value(&app, "f2"), "ok");
    assert_in_view(&mut app, "ask");
}

#[test]
fn a_field_stays_in_view_when_the_screen_is_turned() {
    let mut app = with_docked(r#"{ kind = "text-field", id = "low", position = [0, "100%"], anchor = [0, 1] }"#);
    app.tap(id("low"));
    for (width, height) in [(480, 640), (800, 240), (640, 480)] {
        app.resize(width, height);
        assert_in_view(&mut app, "low");
    }
}

#[test]
fn a_pad_in_the_flow_finds_its_field_after_a_stray_touch() {
    let pad =
        r#"{ kind = "text-field", id = "pin", password = true }, { kind = "keyboard", id = "keys", layout = "pin" }"#;
    let mut app = scene(&format!(r#"children = [{{ kind = "column", children = [{pad}] }}]"#), 640, 480);
    tap(&mut app, "1 2");
    app.tap([600, 400]);
    assert_eq!(app.focus(), None);
    tap(&mut app, "3");
    assert_eq!(value(&app, "pin"), "123");
}

#[test]
fn a_layout_is_data() {
    let pages = r#"[{ name = "de", rows = ["ü ß 1|! .com", "{shift} {page:ru} {left}"] }, { name = "ru", rows = ["я {page:de}"] }]"#;
    let mut app = scene(
        &format!(r#"children = [{FIELD}, {{ kind = "keyboard", id = "keys", docked = true, layout = {pages} }}]"#),
        640,
        480,
    );
    app.tap(id("it"));
    tap(&mut app, "Shift Ü Shift ß Shift ! .com Left ru я");
    assert_eq!(value(&app, "it"), "Üß!.coяm");

    let keys = app.find::<Keyboard>("keys").unwrap();
    app[keys].set_layout(KeyboardLayout::new(["{enter:Go}"]).unwrap());
    let heard = listen(&mut app);
    app.frame();
    assert_eq!(heard(), NOTHING);
    tap(&mut app, "Go");
    assert_eq!(heard(), ["submitted it Üß!.coяm"]);
}

#[test]
fn shift_gives_the_capital_of_the_language() {
    let layout = r#"layout = ["i ı ij e\u0301 i\u0307\u0300 ß x|I {shift}"]"#;
    for (root, field, keyboard, capitals) in [
        ("en", "", "", "ij E\u{301} I\u{307}\u{300} ß"),
        ("tr", "", "", "İ"),
        ("AZ_latn", "", "", "İ"),
        ("en", "language = 'tr-CY'", "", "İ"),
        ("en", "language = 'de'", ", language = 'tr'", "İ"),
        ("lt", "", "", "I\u{300}"),
        ("nl-BE", "", "", "IJ"),
    ] {
        let keyboard = format!("{{ kind = 'keyboard', id = 'keys', docked = true, {layout}{keyboard} }}");
        let children = format!("{{ kind = 'text-field', id = 'it', {field} }}, {keyboard}");
        let mut app = scene(&format!("language = '{root}'\nchildren = [{children}]"), 640, 480);
        app.tap(id("it"));
        capitals.split(' ').for_each(|capital| tap(&mut app, &format!("Shift {capital}")));
        assert_eq!(value(&app, "it"), capitals.replace(' ', ""));
    }
}

#[test]
fn a_field_in_another_language_and_a_layout_s_own_capital_overrule_turkish() {
    for (field, layout) in [("language = 'en'", "i {shift}"), ("", "i|I {shift}")] {
        let keyboard = format!("{{ kind = 'keyboard', id = 'keys', docked = true, layout = ['{layout}'] }}");
        let children = format!("{{ kind = 'text-field', id = 'it', {field} }}, {keyboard}");
        let mut app = scene(&format!("language = 'tr'\nchildren = [{children}]"), 640, 480);
        app.tap(id("it"));
        tap(&mut app, "Shift I");
        assert_eq!(value(&app, "it"), "I");
    }
}

#[test]
fn a_bad_layout_is_refused_at_its_row() {
    for (layout, column, cause) in [
        (r#"["a", "{entre}"]"#, 16, "unknown key `{entre}`"),
        (r#"["a*0"]"#, 11, "must be a number from 0.25 to 20"),
        (r#"["a", " "]"#, 16, "a row needs at least one key"),
        (r#"["{page:x}"]"#, 11, "there is no page `x`"),
        (r#"["{shift"]"#, 11, "lacks its closing"),
        ("[]", 10, "at least one row"),
        (r#""leters""#, 10, "did you mean `letters`?"),
    ] {
        let error = Ui::from_toml(&format!("[[children]]\nkind = 'keyboard'\nlayout = {layout}")).unwrap_err();
        assert!(error.to_string().contains(&format!(":3:{column}: ")) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_keyboards_draw_their_goldens() {
    let mut app = Harness::new(Ui::load("examples/scenes/sign-in.toml").unwrap(), 800, 480);
    app.tap(id("name"));
    tap(&mut app, "Shift A d a Space Shift");
    app.assert_golden("golden/harness/keyboard-letters.png");
    app.set_theme(Theme::dark());
    tap(&mut app, "?123");
    app.assert_golden("golden/harness/keyboard-symbols-dark.png");
    app.set_theme(Theme::light());
    app.step(r#"{"focus": "pin"}"#);
    tap(&mut app, "4 7 1");
    app.assert_golden("golden/harness/keyboard-pin.png");
}
