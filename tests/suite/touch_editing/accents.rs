//! The variants that a key of the on-screen keyboard offers by a long press.

use rimlight::testing::{Harness, Locator, id, role, text};
use rimlight::{Handle, Input, KeyboardAccents, PixelPoint, Point, Pointer, Role, TextField, Theme, Ui};

use super::{FINGER, down, items, page, placed, slide, up};
use crate::common::{NOTHING, listen, millis};

fn typing(field: &str, keyboard: &str) -> (Harness, Handle<TextField>) {
    let (mut app, it) =
        page(&format!(r#"{}, {{ kind = "keyboard", id = "keys", docked = true, {keyboard} }}"#, placed(field)));
    app.set_focus(it);
    (app, it)
}

fn key(name: &str) -> Locator {
    text(name).and(role(Role::Button)).within(id("keys"))
}

fn variant(name: &str) -> Locator {
    text(name).and(role(Role::MenuItem))
}

fn hold(app: &mut Harness, name: &str) {
    down(app, key(name));
    app.wait(millis(600));
}

fn pick(app: &mut Harness, name: &str, wanted: &str) {
    hold(app, name);
    slide(app, variant(wanted));
    up(app, variant(wanted));
}

#[test]
fn a_variant_takes_the_place_of_the_letter_and_follows_shift() {
    let (mut app, it) = typing(r#"text = "caf""#, "");
    app.frame();
    let (nodes, heard) = (app.node_count(), listen(&mut app));
    pick(&mut app, "e", "é");
    assert_eq!(heard(), ["changed it cafe", "changed it café"]);
    app.tap(key("Shift"));
    pick(&mut app, "O", "Ø");
    pick(&mut app, "s", "ß");
    app.tap(key("Shift"));
    pick(&mut app, "I", "İ");
    assert_eq!((app[it].text(), app.node_count()), ("caféØßİ", nodes));
    assert!(!app.view(it).shows_focus());
}

#[test]
fn a_finger_may_slide_along_the_row_and_the_letter_stays_if_it_lifts_on_the_key_or_far_off() {
    let (mut app, it) = typing("", "");
    for end in [key("e"), [400, 20].into(), key("Space"), key("q")] {
        hold(&mut app, "e");
        slide(&mut app, variant("ê"));
        up(&mut app, end);
        assert_eq!(items(&mut app), NOTHING);
    }
    assert_eq!(app[it].text(), "eeeè");
}

#[test]
fn a_variant_replaces_only_what_its_key_typed() {
    for (keys, selection, expected) in [
        (r#"text = "abc", max-length = 3"#, 3..3, "abc"),
        (r#"text = "ab", max-length = 3"#, 1..1, "aéb"),
        (r#"text = "abc""#, 0..2, "éc"),
        (r#"text = "aec""#, 1..2, "aéc"),
        (r#"text = "añc", password = true"#, 3..3, "añéc"),
    ] {
        let (mut app, it) = typing(keys, "");
        app[it].set_selection(selection);
        pick(&mut app, "e", "é");
        assert_eq!(app[it].text(), expected, "{keys}");
    }
}

#[test]
fn the_picker_closes_and_types_nothing_whatever_ends_the_press() {
    let endings: [fn(&mut Harness); 7] = [
        |app| _ = app.input(Input::Cancel(FINGER)),
        |app| _ = app.step(r#"{"remove": "keys"}"#),
        |app| _ = app.step(r#"{"set": "keys", "enabled": false}"#),
        |app| _ = app.step(r#"{"set": "keys", "layout": "pin"}"#),
        |app| _ = app.step(r#"{"focus": null}"#),
        |app| _ = app.step(r#"{"remove": "it"}"#),
        |app| {
            _ = app.point(key("Shift"), |at| Input::Press(Pointer::Touch(1), at))
                | app.point(key("Right"), |at| Input::Press(Pointer::Touch(2), at))
        },
    ];
    for (index, ending) in endings.into_iter().enumerate() {
        let (mut app, _) = typing("", r#"layout = ["e", "{shift} {right}"], accents = "latin""#);
        let heard = listen(&mut app);
        hold(&mut app, "e");
        let lit = app.locate(variant("é"));
        let at = app.click_point(lit).unwrap();
        slide(&mut app, at);
        ending(&mut app);
        app.wait(millis(20));
        assert!(app.get(lit).is_none(), "ending {index}");
        up(&mut app, at);
        assert_eq!(heard(), ["changed it e"], "ending {index}");
    }
}

#[test]
fn a_layout_of_one_s_own_has_only_the_accents_that_it_is_given() {
    let (mut app, it) = typing(r#"text = "ש""#, r#"layout = ["e .com \u05b8"]"#);
    hold(&mut app, "e");
    assert_eq!(items(&mut app), NOTHING);
    up(&mut app, key("e"));
    app.step(r#"[{"key": "Backspace"}, {"set": "keys", "accents": [".com .org .net", "\u05b8 \u05b7"]}]"#);
    pick(&mut app, "\u{5b8}", "\u{5b7}");
    pick(&mut app, ".com", ".net");
    assert_eq!(app[it].text(), "ש\u{5b7}.net");
    app.step(r#"{"set": "keys", "layout": "letters", "accents": "none"}"#);
    hold(&mut app, "e");
    assert_eq!(items(&mut app), NOTHING);
}

#[test]
fn bad_accents_are_refused_at_their_entry() {
    for (accents, column, cause) in [
        (r#"["e é", "a"]"#, 19, "give a key and then its variants"),
        (r#"["e é", "a \u0007"]"#, 19, "has a control character"),
        (r#""latn""#, 11, "did you mean `latin`?"),
    ] {
        let error = Ui::from_toml(&format!("[[children]]\nkind = 'keyboard'\naccents = {accents}")).unwrap_err();
        assert!(error.to_string().contains(&format!(":3:{column}: ")) && error.to_string().contains(cause), "{error}");
    }
    assert!(KeyboardAccents::new(["e ".repeat(26)]).unwrap_err().to_string().starts_with("entry 1: "));
}

#[test]
fn every_variant_is_on_screen_and_can_be_picked_at_any_edge() {
    let in_flow = r#"{ kind = "column", size = ["100%", "auto"], children = [{ kind = "keyboard", id = "keys" }, { kind = "text-field", id = "it" }] }"#;
    let scaled = in_flow.replace(r#"["100%", "auto"]"#, r#"["50%", "auto"], scale = 2"#);
    for (mut app, it) in [typing("", ""), page(in_flow), page(&scaled)] {
        app.resize(300, 400);
        for name in ["a", "o"] {
            hold(&mut app, name);
            let variants = items(&mut app);
            for item in app.locate_all(role(Role::MenuItem)) {
                let width = app.rect(item).width;
                let [left, right] = [0.0, width].map(|x| app.node_to_screen(item, Point::new(x, 0.0)));
                assert!(left.x >= 0.0 && left.y >= 0.0 && right.x <= 300.0, "{left:?} {right:?}");
            }
            up(&mut app, key(name));
            app[it].set_text("");
            variants.iter().for_each(|wanted| pick(&mut app, name, wanted));
            assert!(variants.len() > 8 && app[it].text() == variants.concat());
        }
    }
}

#[test]
fn a_slow_tap_that_slips_off_its_key_types_the_plain_letter() {
    let (mut app, it) = typing("", "");
    let cap = app.locate(key("e"));
    let cap = app.rect(cap);
    let (middle, [left, top, right, bottom]) = (cap.center(), [cap.x, cap.y, cap.right(), cap.bottom()]);
    for (x, y, [dx, dy]) in [
        (right - 1.0, middle.y, [2.0, 0.0]),
        (left + 1.0, middle.y, [-9.0, 0.0]),
        (middle.x, bottom - 1.0, [0.0, 6.0]),
        (middle.x, top + 1.0, [0.0, -9.0]),
    ] {
        down(&mut app, PixelPoint::new(x, y));
        app.wait(millis(600));
        up(&mut app, PixelPoint::new(x + dx, y + dy));
    }
    assert_eq!(app[it].text(), "eeee");
}

#[test]
fn a_variant_changes_nothing_once_the_app_has_changed_the_text() {
    for (keys, changed) in [("", "e-"), ("", "x"), ("", ""), ("password = true", "x")] {
        let (mut app, it) = typing(keys, "");
        app.on(it, TextField::CHANGED, move |ui, text| {
            assert_eq!(text, "e");
            ui[it].set_text(changed);
        });
        pick(&mut app, "e", "é");
        assert_eq!(app[it].text(), changed);
    }
}

#[test]
fn variants_of_several_letters_have_one_size_and_keep_apart_on_screen() {
    let many = String::from_iter((0..24).map(|index| format!(" .name{index}")));
    for variants in [" .de .com .co.uk .museum", &many, " .a-name-that-is-far-wider-than-the-screen-could-ever-be .de"]
    {
        let (mut app, _) = typing("", &format!(r#"font-size = 28, layout = ["a .ru c"], accents = [".ru{variants}"]"#));
        hold(&mut app, ".ru");
        let cells = app.locate_all(role(Role::MenuItem));
        let heights = Vec::from_iter(
            cells.iter().map(|&cell| app.text_layout(cell).unwrap().caret_rect(Default::default()).height),
        );
        assert!(heights.len() > 1 && heights.iter().all(|&height| height == heights[0]), "{heights:?}");
        for cell in cells {
            let (own, ink) = (app.rect(cell), app.ink_bounds(cell).unwrap());
            assert!(own.x >= 0.0 && own.y >= 0.0 && own.right() <= 480.0 && own.bottom() <= 400.0, "{own:?}");
            assert!(ink.width + 8.0 <= own.width, "{ink:?} {own:?}");
        }
    }
}

#[test]
fn the_picker_draws_its_goldens() {
    let mut app = Harness::new(Ui::load("examples/scenes/sign-in.toml").unwrap(), 800, 480);
    app.tap(id("name"));
    app.type_text("Zo");
    hold(&mut app, "e");
    slide(&mut app, variant("ë"));
    app.assert_golden("golden/harness/keyboard-accents.png");
    up(&mut app, variant("ë"));
    app.set_theme(Theme::dark());
    app.tap(key("Shift"));
    hold(&mut app, "A");
    slide(&mut app, variant("Å"));
    app.assert_golden("golden/harness/keyboard-accents-dark.png");
}
