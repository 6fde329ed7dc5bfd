//! Filters on what the user enters in a field.

use proptest::prelude::*;
use rimlight::testing::{Harness, text};
use rimlight::{Action, Handle, Input, Pointer, TextField, TextFilter, Ui, Value};

use crate::common::{NOTHING, listen, millis, scene, seeded};
use crate::fields::{field, keys, marked, paste};

/// Digits in fours, as on a card.
fn in_fours(text: &str) -> Option<String> {
    let digits = Vec::from_iter(text.chars().filter(char::is_ascii_digit));
    Some(Vec::from_iter(digits.chunks(4).map(String::from_iter)).join(" "))
}

fn card(keys: &str) -> (Harness, Handle<TextField>) {
    let (mut app, it) = field(keys);
    app[it].set_filter_fn(in_fours);
    (app, it)
}

#[test]
fn each_filter_keeps_what_it_says() {
    for (filter, given, left) in [
        ("'digits'", "a1 -2.٣４²", "1234"),
        ("'letters'", "Zoe\u{308} 2 नमस्ते!👍🏽", "Zoe\u{308}नमस्ते"),
        ("'upper-case'", "Straße é 1", "STRASSE É 1"),
        ("'lower-case'", "ÀB I", "àb i"),
        ("'upper-case', language = 'tr'", "iı", "İI"),
        ("'lower-case', language = 'tr-TR'", "İI", "iı"),
        ("{ allow = '0-9a-f' }", "0x1f-G9", "01f9"),
        ("{ allow = '+-.' }", "+,-.", "+-."),
        ("{ allow = 'z-a' }", "abz-", "az-"),
        ("{ allow = 'a-zc' }", "dz{", "dz"),
        ("{ allow = '' }", "a", ""),
        ("['upper-case', { allow = 'A-C' }]", "abcd", "ABC"),
        ("[{ allow = 'A-C' }, 'lower-case']", "aB", "b"),
        ("'digits', multiline = true", "1a\n2", "1\n2"),
        ("'digits', max-length = 4", "12-34-56", "1234"),
    ] {
        let (mut app, it) = field(&format!("filter = {filter}"));
        paste(&mut app, given);
        assert_eq!(app[it].text(), left, "{filter}");
    }
}

#[test]
fn a_mark_that_is_typed_by_itself_is_part_of_a_letter() {
    let (mut app, it) = field("filter = 'letters'");
    for sign in ["क", "्", "1", "ष"] {
        app.input(Input::Text(sign.into()));
    }
    assert_eq!(app[it].text(), "क्ष");
}

#[test]
fn the_caret_stays_in_place_and_what_is_dropped_changes_nothing() {
    let (mut app, it) = field("text = 'AD', filter = ['letters', 'upper-case']");
    let heard = listen(&mut app);
    keys(&mut app, it, &[("ArrowLeft", "A|D"), ("b", "AB|D"), ("1", "AB|D"), ("ß", "ABSS|D")]);
    assert_eq!(heard(), ["changed it ABD", "changed it ABSSD"]);
    keys(&mut app, it, &[("Shift+Home", "|ABSS^D"), ("1", "|ABSS^D")]);
    assert_eq!(heard(), NOTHING);
}

#[test]
fn it_holds_for_input_methods_and_screen_readers() {
    let (mut app, it) = field("filter = 'digits'");
    app.step(r#"[{"compose": "あ１"}, {"type": "あ１"}, {"compose": "２x"}, {"focus": null}]"#);
    assert_eq!(app[it].text(), "12");
    for (given, left) in [("4 5a", "45"), ("none", "45"), ("", "")] {
        app.perform(it, Action::SetValue(Value::Text(given.into())));
        assert_eq!(app[it].text(), left);
    }
}

#[test]
fn it_holds_for_the_keyboard_on_the_screen_and_its_accents() {
    let children =
        "{ kind = 'text-field', id = 'it', filter = ['letters', 'upper-case'] }, { kind = 'keyboard', docked = true }";
    let mut app = scene(&format!("children = [{children}]"), 480, 400);
    let it = app.find::<TextField>("it").unwrap();
    app.tap(it);
    app.tap(text("a"));
    app.tap(text("@"));
    app.point(text("e"), |at| Input::Press(Pointer::Touch(0), at));
    app.wait(millis(600));
    app.point(text("é"), |at| Input::Move(Pointer::Touch(0), at));
    app.point(text("é"), |at| Input::Release(Pointer::Touch(0), at));
    assert_eq!(app[it].text(), "AÉ");
}

#[test]
fn undo_brings_back_nothing_from_before_a_filter() {
    let (mut app, it) = field("");
    keys(&mut app, it, &[("a", "a|"), ("Backspace", "|")]);
    app.step(r#"{"set": "it", "filter": "digits"}"#);
    keys(&mut app, it, &[("Primary+Z", "|"), ("1", "1|"), ("x", "1|"), ("2", "12|")]);
    app.step(r#"{"set": "it", "filter": ["digits"]}"#);
    keys(&mut app, it, &[("Primary+Z", "|"), ("Primary+Shift+Z", "12|")]);
}

#[test]
fn text_that_the_program_sets_is_not_filtered() {
    let (mut app, it) = field("filter = 'digits', text = 'n/a'");
    keys(&mut app, it, &[("7", "n/a7|")]);
    assert_eq!(app[it].filters(), [TextFilter::Digits]);
}

#[test]
fn a_function_can_refuse_an_edit() {
    let (mut app, it) = field("text = '25'");
    app[it].set_filter_fn(|text| text.parse::<u8>().is_ok().then(|| text.to_owned()));
    let heard = listen(&mut app);
    let script =
        [("6", "25|"), ("ArrowLeft", "2|5"), ("9", "2|5"), ("0", "20|5"), ("Primary+A", "^205|"), ("Delete", "^205|")];
    keys(&mut app, it, &script);
    assert_eq!(heard(), ["changed it 205"]);
    app[it].clear_filter_fn();
    keys(&mut app, it, &[("x", "x|")]);
}

#[test]
fn a_function_can_rewrite_the_text_around_the_caret() {
    let (mut app, it) = card("");
    app.type_text("12345678");
    app[it].set_selection(2..2);
    let script = [
        ("0", "120|3 4567 8"),
        ("0", "1200| 3456 78"),
        ("9", "1200 9|345 678"),
        ("Backspace", "1200 |3456 78"),
        ("Backspace", "1200| 3456 78"),
        ("Delete", "1200 |3456 78"),
        ("Shift+End", "1200 ^3456 78|"),
        ("x", "1200 ^3456 78|"),
    ];
    keys(&mut app, it, &script);
}

#[test]
fn what_a_function_makes_keeps_to_the_greatest_length() {
    let (mut app, it) = card("max-length = 9");
    paste(&mut app, "1-2-3-4-5-6-7-8");
    assert_eq!(marked(&app[it]), "1234 5678|");
    keys(&mut app, it, &[("9", "1234 5678|"), ("Primary+A", "^1234 5678|")]);
    paste(&mut app, "876543210000");
    assert_eq!(marked(&app[it]), "8765 4321|");
}

#[test]
fn a_wrong_filter_is_named() {
    let error = Ui::from_toml("children = [{ kind = 'text-field', filter = 'digit' }]").unwrap_err();
    assert!(error.to_string().contains("digits"), "{error}");
}

const STROKES: &[&str] =
    &["1", "2", "3", "é", "Backspace", "Delete", "ArrowLeft", "Shift+ArrowLeft", "Home", "Primary+V", "Primary+X"];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn undo_and_redo_pass_only_through_filtered_texts(strokes in prop::collection::vec(prop::sample::select(STROKES), 1..40)) {
        let (mut app, it) = card("");
        app.clipboard().set_text("98 x765");
        let mut seen = vec![String::new()];
        for stroke in &strokes {
            app.key(stroke);
            seen.push(app[it].text().to_owned());
            prop_assert_eq!(in_fours(app[it].text()).unwrap(), app[it].text());
        }
        for (key, end) in [("Primary+Z", seen.first()), ("Primary+Shift+Z", seen.last())] {
            for _ in &strokes {
                app.key(key);
                prop_assert!(seen.iter().any(|own| own == app[it].text()), "{:?}", app[it].text());
            }
            prop_assert_eq!(app[it].text(), end.unwrap());
        }
    }
}
