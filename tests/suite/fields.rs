//! Editing text.

use proptest::prelude::*;
use rimlight::testing::{Harness, id};
use rimlight::{
    Action, Button, Caret, Event, Handle, Input, Modifiers, PixelPoint, Pointer, Role, TextField, Theme, Ui, Value,
};
use unicode_segmentation::UnicodeSegmentation;

use crate::common::{NOTHING, assert_near, lines, listen, millis, scene, seeded};

const WORD: &str = if cfg!(target_vendor = "apple") { "Alt" } else { "Control" };
const LONG: &str = r#"text = "one two three four five six seven eight nine ten eleven twelve""#;
const TALL: &str = r#"multiline = true, text = "a\nb\nc\nd\ne\nf\ng\nh\ni""#;

fn unfocused(keys: &str) -> (Harness, Handle<TextField>) {
    let app = scene(&format!(r#"children = [{{ id = "it", kind = "text-field", {keys} }}]"#), 300, 120);
    let it = app.find("it").unwrap();
    (app, it)
}

pub fn field(keys: &str) -> (Harness, Handle<TextField>) {
    let (mut app, it) = unfocused(keys);
    app.set_focus(it);
    app.update();
    (app, it)
}

/// The text with `|` for the caret, and `^` for the other end of a selection.
pub fn marked(field: &TextField) -> String {
    let (mut text, selection) = (field.text().to_owned(), field.selection());
    let mark = |index| if index == field.caret() { '|' } else { '^' };
    text.insert(selection.end, mark(selection.end));
    if !selection.is_empty() {
        text.insert(selection.start, mark(selection.start));
    }
    text
}

/// Strikes each key, and checks what it leaves.
#[track_caller]
pub fn keys(app: &mut Harness, it: Handle<TextField>, script: &[(&str, &str)]) {
    for (key, expected) in script {
        assert!(app.key(&key.replace("Word", WORD)), "{key} went unused");
        assert_eq!(marked(&app[it]), *expected, "after {key}");
    }
}

/// Where a byte of the shown text is on screen.
fn spot(app: &mut Harness, it: Handle<TextField>, index: usize) -> PixelPoint {
    let middle = app.text_layout(it).unwrap().caret_rect(Caret::before(index)).center();
    app.node_to_screen(it, middle)
}

pub fn paste(app: &mut Harness, text: &str) {
    app.clipboard().set_text(text);
    app.key("Primary+V");
}

#[test]
fn only_what_the_user_changes_is_told() {
    let (mut app, _) = field(r#"text = "a""#);
    let heard = listen(&mut app);
    app.step(r#"[{"type": "b"}, {"key": "Delete"}, {"key": "Enter"}, {"set": "it", "text": "c"}, {"key": "Home"}]"#);
    assert_eq!(heard(), ["changed it ab", "submitted it ab"]);
    app.step(r#"[{"set": "it", "multiline": true}, {"key": "Enter"}, {"key": "Primary+Enter"}]"#);
    assert_eq!(heard(), ["changed it \nc", "submitted it \nc"]);
}

#[test]
fn the_caret_moves_and_deletes_by_grapheme() {
    let (mut app, it) = field(r#"text = "e\u0301👩‍🚀🇳🇱x""#);
    let script = [
        ("ArrowLeft", "e\u{301}👩‍🚀🇳🇱|x"),
        ("Backspace", "e\u{301}👩‍🚀|x"),
        ("Shift+ArrowLeft", "e\u{301}|👩‍🚀^x"),
        ("ArrowRight", "e\u{301}👩‍🚀|x"),
        ("Home", "|e\u{301}👩‍🚀x"),
        ("Delete", "|👩‍🚀x"),
    ];
    keys(&mut app, it, &script);
    app[it].set_selection(3..99);
    assert_eq!(marked(&app[it]), "^👩‍🚀x|");
}

#[test]
fn the_caret_moves_and_deletes_by_word() {
    let (mut app, it) = field(r#"text = "it's 4.20, ok""#);
    let script = [
        ("Word+ArrowLeft", "it's 4.20, |ok"),
        ("Word+ArrowLeft", "it's |4.20, ok"),
        ("Word+Shift+ArrowRight", "it's ^4.20|, ok"),
        ("ArrowLeft", "it's |4.20, ok"),
        ("Word+Backspace", "|4.20, ok"),
        ("Word+Delete", "|, ok"),
        ("Word+ArrowRight", ", ok|"),
    ];
    keys(&mut app, it, &script);
}

#[test]
fn backspace_takes_marks_one_by_one_and_emoji_and_latin_letters_whole() {
    for (text, left) in [
        ("ข้าวนี้", "ข้าวนี"),
        ("น้ำ", "น้"),
        ("क्षि", "क्ष"),
        ("क्ष", "क्"),
        ("क्\u{200d}", "क्"),
        ("கொ", "க"),
        ("မြ", "မ"),
        ("ខ្មែ", "ខ្ម"),
        ("སྐུ", "སྐ"),
        ("بَّ", "بَ"),
        ("می\u{200c}", "می"),
        ("ש\u{5b8}", "ש"),
        ("xe\u{302}\u{301}", "x"),
        ("x\u{1112}\u{1161}\u{11ab}", "x"),
        ("xか\u{3099}", "x"),
        ("x葛\u{e0100}", "x"),
        ("x👍🏽", "x"),
        ("x👨‍👩‍👧", "x"),
        ("x🇳🇱🇧🇷", "x🇳🇱"),
        ("x1\u{fe0f}\u{20e3}", "x"),
        ("x❤\u{fe0f}", "x"),
        ("x🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}", "x"),
    ] {
        let (mut app, it) = field(&format!(r#"text = "{text}""#));
        keys(&mut app, it, &[("Backspace", &format!("{left}|")), ("Primary+Z", &format!("{text}|"))]);
    }
    let (mut app, it) = field(r#"text = "นี้ก""#);
    keys(&mut app, it, &[("Home", "|นี้ก"), ("Delete", "|ก")]);
}

#[test]
fn words_are_found_by_dictionary_where_a_script_has_no_spaces() {
    for words in [
        &["ภาษา", "ไทย", "ง่าย"][..],
        &["我们", "今天", "学习", "中文"],
        &["今日", "は", "コーヒー", "を", "飲む"],
        &["ພາສາ", "ລາວ"],
        &["ខ្ញុំ", "ស្រលាញ់", "អ្នក"],
        &["ကျွန်တော်", "ကျောင်း", "သွား"],
        &["USB", "电缆", "2", "公斤"],
    ] {
        let (mut app, it) = field(&format!(r#"size = [280, 40], text = "{}""#, words.concat()));
        let edges = Vec::from_iter((0..=words.len()).map(|count| words[..count].concat().len()));
        for (key, stops) in [("Left", edges.iter().rev().collect()), ("Right", Vec::from_iter(&edges))] {
            for &stop in &stops[1..] {
                app.key(&format!("{WORD}+Arrow{key}"));
                assert_eq!(app[it].caret(), *stop, "{words:?}: {}", marked(&app[it]));
            }
        }
        let at = spot(&mut app, it, edges[1]);
        (0..2).for_each(|_| _ = app.click(PixelPoint::new(at.x + 2.0, at.y)));
        assert_eq!(app[it].selection(), edges[1]..edges[2]);
        app.key("End");
        app.key(&format!("{WORD}+Backspace"));
        app.key("Home");
        app.key(&format!("{WORD}+Delete"));
        assert_eq!(app[it].text(), words[1..words.len() - 1].concat());
    }
    let (mut app, it) = field(r#"text = "“你好！”中文。""#);
    keys(&mut app, it, &[("Word+ArrowLeft", "“你好！”|中文。"), ("Word+ArrowLeft", "“|你好！”中文。")]);
}

#[test]
fn spaces_that_do_not_fit_never_take_the_caret_back() {
    for (keys, sign) in [("", 1), (", direction = 'rtl'", -1), (", letter-spacing = 3", 1)] {
        for (text, space) in
            [("", " "), ("abc", " "), ("abc", "\u{3000}"), ("abc", "\t"), ("abc\nd", " "), ("abc d", " ")]
        {
            let text = if sign < 0 { text.replace("abc", "אבג") } else { text.to_owned() };
            let (mut app, it) = field(&format!("multiline = true, size = [150, 80], text = {text:?}{keys}"));
            let start = text.find([' ', '\n']).unwrap_or(text.len());
            app[it].set_selection(start..start);
            let mut places = Vec::new();
            for _ in 0..40 {
                app.input(Input::Text(space.into()));
                places.push(app.text_cursor().unwrap().x());
            }
            assert!(places.is_sorted_by_key(|x| x * sign), "{text:?} {space:?}{keys}: {places:?}");
            assert_near(places[39] as f32, if sign < 0 { 12.0 } else { 138.0 }, 1.0);
        }
    }
}

#[test]
fn arrows_and_clicks_reach_spaces_that_do_not_fit() {
    let (mut app, it) = field(&format!(r#"multiline = true, size = [150, 80], text = "ab{}""#, " ".repeat(40)));
    for (key, caret) in [("ArrowLeft", 41), ("ArrowLeft", 40), ("ArrowRight", 41), ("Home", 0)] {
        app.key(key);
        assert_eq!(app[it].caret(), caret);
    }
    app.click([145, 20]);
    assert_eq!(app[it].caret(), 42);
    let at = spot(&mut app, it, 9);
    app.click(at);
    assert_eq!(app[it].caret(), 9);
}

#[test]
fn a_taller_font_moves_no_baseline() {
    for keys in ["", ", multiline = true", ", size = [200, 70]"] {
        let (mut app, it) =
            unfocused(&format!(r#"font = ["mono", "Inter Variable"], font-size = 30, text = "H\nx"{keys}"#));
        app.load_font_bytes("mono", dejavu::sans_mono::regular()).unwrap();
        app.set_focus(it);
        let heights = |app: &mut Harness| {
            let baselines = Vec::from_iter(app.text_lines(it).iter().map(|line| line.glyphs[0].origin.y));
            (baselines, app.text_cursor().unwrap().height())
        };
        let before = heights(&mut app);
        for (at, text) in [(3, "ẞ"), (1, "ẞ")] {
            app[it].set_selection(at..at);
            app.type_text(text);
            assert_eq!(heights(&mut app), before, "{keys}");
        }
        let [plain, mixed] = ["H", "Hẞ"].map(|text| {
            let label = app.add(it, rimlight::Label::new(text));
            app.rect(label).height
        });
        assert!(mixed > plain + 0.5, "these fonts would make a line grow");
    }
}

#[test]
fn a_taller_font_lowers_a_line_only_if_its_ink_would_run_into_the_one_before() {
    let baselines = |text: &str| {
        let (mut app, it) = unfocused(&format!(
            r#"font = ["mono", "Inter Variable"], font-size = 30, multiline = true, text = "{text}""#
        ));
        app.load_font_bytes("mono", dejavu::sans_mono::regular()).unwrap();
        Vec::from_iter(app.text_lines(it).iter().map(|line| line.glyphs[0].origin.y))
    };
    let (plain, marks) = (baselines(r"Hg\nH"), "\u{302}\u{303}\u{301}");
    assert_eq!(baselines(r"Hgẞ\nHẞ"), plain);
    assert_eq!(baselines(&format!(r"Hg\nHA{marks}")), plain, "the first font keeps the spacing that it asks for");
    assert_eq!(baselines(&format!(r"Hg\nH    ẞ{marks}")), plain, "nothing is over the marks");
    let tall = baselines(&format!(r"Hgg\nHẞ{marks}"));
    assert!(tall[0] == plain[0] && tall[1] > plain[1] + 1.0, "{tall:?} {plain:?}");
}

#[test]
fn a_number_runs_from_left_to_right_and_keeps_to_the_side_of_its_page() {
    for (key, mode, text) in
        [("text", "number", "-0.5"), ("text", "pin", "+41 79 1"), ("placeholder", "number", "+41 79")]
    {
        let (mut app, it) = field(&format!(r#"direction = "rtl", input-mode = "{mode}", {key} = "{text}""#));
        let glyphs = app.text_lines(it).remove(0).glyphs;
        assert!(glyphs.is_sorted_by_key(|glyph| glyph.index) && glyphs[0].origin.x > 120.0, "{text}");
        assert_near(app.text_cursor().unwrap().x() as f32, app.rect(it).right() - 12.0, 1.0);
        app.step(r#"{"set": "it", "input-mode": "text"}"#);
        assert!(!app.text_lines(it)[0].glyphs.is_sorted_by_key(|glyph| glyph.index), "{text}");
    }
}

#[test]
fn arrows_go_the_way_they_point_in_mixed_directions() {
    for (text, direction) in [("ab אבג 12 דה cd", "ltr"), ("אב cd גד", "rtl"), ("abc", "rtl")] {
        let (mut app, _) = field(&format!(r#"text = "{text}", direction = "{direction}", font = "DejaVu Sans""#));
        (0..20).for_each(|_| _ = app.key("ArrowLeft"));
        for (key, sign) in [("ArrowRight", 1), ("ArrowLeft", -1)] {
            let mut places = vec![app.text_cursor().unwrap().x()];
            for _ in 0..=text.chars().count() {
                app.key(key);
                places.push(app.text_cursor().unwrap().x());
            }
            assert_eq!(places.pop(), places.last().copied(), "{text}: the edge stops it");
            assert!(places.is_sorted_by(|a, b| a * sign < b * sign), "{text}: {key} gave {places:?}");
        }
    }
    let (mut app, it) = field(r#"text = "אב גד""#);
    keys(&mut app, it, &[("Word+ArrowRight", "אב |גד"), ("Shift+ArrowRight", "אב| ^גד"), ("ArrowLeft", "אב |גד")]);
}

#[test]
fn up_and_down_keep_the_column_and_arrows_cross_lines() {
    let (mut app, it) = field(r#"multiline = true, font = "DejaVu Sans", text = "00000\n0\n\n0000""#);
    let script = [
        ("ArrowUp", "00000\n0\n|\n0000"),
        ("ArrowUp", "00000\n0|\n\n0000"),
        ("ArrowUp", "0000|0\n0\n\n0000"),
        ("ArrowUp", "|00000\n0\n\n0000"),
        ("Shift+End", "^00000|\n0\n\n0000"),
        ("ArrowRight", "00000|\n0\n\n0000"),
        ("ArrowRight", "00000\n|0\n\n0000"),
        ("PageDown", "00000\n0\n\n0000|"),
        ("PageUp", "|00000\n0\n\n0000"),
    ];
    keys(&mut app, it, &script);
}

#[test]
fn home_and_end_keep_to_a_wrapped_line() {
    let (mut app, it) = field(r#"multiline = true, size = [120, "auto"], text = "alpha beta gamma""#);
    assert_eq!(lines(&mut app, it), ["alpha beta", "gamma"]);
    let script = [
        ("Home", "alpha beta |gamma"),
        ("ArrowUp", "|alpha beta gamma"),
        ("End", "alpha beta| gamma"),
        ("Word+ArrowRight", "alpha beta gamma|"),
    ];
    keys(&mut app, it, &script);
}

#[test]
fn undo_takes_back_a_run_at_a_time_and_restores_the_selection() {
    let (mut app, it) = field(r#"text = "old""#);
    app.key("Primary+A");
    app.type_text("new text");
    let script = [
        ("Backspace", "new tex|"),
        ("Backspace", "new te|"),
        ("Primary+Z", "new text|"),
        ("Primary+Z", "^old|"),
        ("Primary+Z", "^old|"),
        ("Primary+Shift+Z", "new text|"),
        ("!", "new text!|"),
        ("Primary+Shift+Z", "new text!|"),
    ];
    keys(&mut app, it, &script);
}

#[test]
fn the_history_is_bounded() {
    let mut ui = Ui::new();
    let it = ui.add(ui.root(), TextField::new());
    (1..=250).for_each(|n| _ = ui.perform(it, Action::SetValue(Value::Text(n.to_string()))));
    ui.set_focus(it);
    (0..250).for_each(|_| ui.apply(&r#"{"key": "Undo"}"#.parse().unwrap()).unwrap());
    assert_eq!(ui[it].text(), "50");
}

#[test]
fn the_clipboard_takes_the_selection_and_gives_clean_text() {
    let (mut app, it) = field(r#"text = "ab""#);
    let script = [
        ("Shift+ArrowLeft", "a|b^"),
        ("Primary+X", "a|"),
        ("Primary+C", "a|"),
        ("Shift+Insert", "ab|"),
        ("Primary+A", "^ab|"),
        ("Control+Insert", "^ab|"),
    ];
    keys(&mut app, it, &script);
    assert_eq!(app.clipboard().text().unwrap(), "ab");
    paste(&mut app, "\0");
    assert_eq!(marked(&app[it]), "^ab|");
    for (multiline, expected) in [(false, "a b c d"), (true, "a\nb\nc\td")] {
        app[it].set_multiline(multiline);
        app[it].select_all();
        paste(&mut app, "a\r\nb\rc\td\x07");
        assert_eq!(app[it].text(), expected);
    }
}

#[test]
fn the_maximum_length_counts_graphemes_and_binds_only_the_user() {
    let (mut app, it) = field("max-length = 3");
    paste(&mut app, "🇳🇱👩‍🚀ef");
    let heard = listen(&mut app);
    app.type_text("x");
    assert_eq!(heard(), NOTHING);
    app.input(Input::Text("\u{301}".into()));
    assert_eq!(app[it].text(), "🇳🇱👩‍🚀e\u{301}");
    app[it].set_text("12345");
    keys(&mut app, it, &[("6", "12345|"), ("Backspace", "1234|")]);
}

#[test]
fn a_password_gives_nothing_away() {
    let (mut app, it) = field(r#"password = true, text = "sé cret""#);
    app.clipboard().set_text("before");
    let script = [
        ("Word+ArrowLeft", "|sé cret"),
        ("Word+Shift+ArrowRight", "^sé cret|"),
        ("Primary+C", "^sé cret|"),
        ("Primary+X", "^sé cret|"),
    ];
    keys(&mut app, it, &script);
    assert_eq!(app.clipboard().text().unwrap(), "before");
    assert_eq!(lines(&mut app, it), ["•••••••"]);
    let semantics = app.semantics(it);
    assert_eq!((semantics.value, semantics.selection), (Some(Value::Text("•••••••".into())), Some([0, 21])));
    assert!(!format!("{:?} {:?}", app[it], *app[it]).contains("cret"));
    let at = spot(&mut app, it, 6);
    app.click(at);
    assert_eq!(marked(&app[it]), "sé| cret");
    app.click(at);
    assert_eq!(marked(&app[it]), "^sé cret|");
    keys(&mut app, it, &[("End", "sé cret|"), ("Word+Backspace", "|")]);
}

#[test]
fn a_composition_shows_but_is_no_part_of_the_value() {
    let (mut app, it) = field(r#"text = "abc""#);
    let heard = listen(&mut app);
    app[it].set_selection(1..2);
    app.step(r#"[{"compose": "ni"}, {"key": "Enter"}]"#);
    assert_eq!(lines(&mut app, it), ["anic"]);
    assert_eq!((app[it].text(), heard().len()), ("abc", 0));
    app.step(r#"[{"compose": ""}, {"type": "ñ"}, {"compose": "x"}, {"set": "it", "enabled": false}]"#);
    assert_eq!(lines(&mut app, it), ["añc"]);
    assert_eq!(heard(), ["changed it añc"]);
}

#[test]
fn a_composition_is_kept_once_when_the_user_turns_away() {
    let toml = r#"children = [{ kind = "column", children = [{ kind = "text-field", id = "city" },
        { kind = "text-field", id = "street" }, { kind = "button", id = "go" }] }]"#;
    let turns = [r#"{"click": "go"}"#, r#"{"click": "street"}"#, r#"{"click": "city"}"#, r#"{"focus": "street"}"#, ""];
    for (turn, echoes) in turns.into_iter().flat_map(|turn| [(turn, false), (turn, true)]) {
        let mut app = crate::common::scene(toml, 400, 300);
        app.step(r#"[{"focus": "city"}, {"type": "서"}, {"compose": "울"}]"#);
        let heard = listen(&mut app);
        match turn {
            "" => _ = app.input(rimlight::Input::FocusLost),
            step => _ = app.step(step),
        }
        if echoes {
            app.input(rimlight::Input::Compose(String::new(), None));
            app.input(rimlight::Input::Text("울".into()));
        }
        let expected = ["changed city 서울"].into_iter().chain(turn.contains("go").then_some("clicked go"));
        assert_eq!(heard(), Vec::from_iter(expected), "{turn}");
        if !echoes {
            app.type_text("울");
        }
        app.step(r#"[{"focus": "street"}, {"type": "울"}]"#);
        assert_eq!(heard(), ["changed street 울"]);
    }
}

#[test]
fn a_composition_ends_a_drag() {
    let (mut app, it) = field(r#"text = "ab""#);
    app.step(r#"[{"press": [4, 20]}, {"compose": "nihao"}, {"move": [290, 20]}, {"wait": 1}, {"type": "x"}]"#);
    assert_eq!(marked(&app[it]), "x|ab");
}

#[test]
fn a_read_only_field_can_be_copied_and_not_changed() {
    let (mut app, it) = field(r#"read-only = true, text = "ab""#);
    keys(&mut app, it, &[("Primary+A", "^ab|"), ("Primary+C", "^ab|")]);
    ["x", "Backspace", "Primary+X", "Primary+V"].into_iter().for_each(|key| assert!(!app.key(key), "{key}"));
    app.step(r#"{"compose": "x"}"#);
    assert!(!app.perform(it, Action::SetValue(Value::Text("x".into()))));
    assert_eq!(lines(&mut app, it), ["ab"]);
    assert_eq!((app.clipboard().text().unwrap().as_str(), app.text_cursor()), ("ab", None));
}

#[test]
fn keys_that_it_has_no_use_for_go_unused() {
    let (mut app, it) = field(r#"text = "a""#);
    let alt = (!cfg!(target_vendor = "apple")).then_some("Alt+F");
    for key in ["Escape", "Primary+S", "F5", "ArrowDown", "PageUp", "Insert"].into_iter().chain(alt) {
        assert!(!app.key(key), "{key}");
    }
    let root = app.root();
    let next = app.add(root, Button::new("Next"));
    app.type_text("b\t");
    assert_eq!((app[it].text(), app.focus()), ("ab", Some(next.into())));
}

#[test]
fn setting_keys_keeps_the_caret_and_the_same_text_keeps_the_undo() {
    let (mut app, it) = field(r#"text = "ac""#);
    keys(&mut app, it, &[("ArrowLeft", "a|c"), ("b", "ab|c")]);
    app.step(r#"{"set": "it", "text": "abc", "invalid": true, "multiline": false, "color": "red"}"#);
    keys(&mut app, it, &[("Primary+Z", "a|c"), ("b", "ab|c")]);
    app.step(r#"{"set": "it", "text": "ABCD"}"#);
    keys(&mut app, it, &[("Primary+Z", "AB|CD")]);
    assert_eq!(TextField::new().with_text("a\nb").text(), "a b");
    assert_eq!(TextField::new().with_text("a\nb").with_multiline(true).text(), "a\nb");
}

#[test]
fn clicks_select_a_place_a_word_and_a_paragraph() {
    let (mut app, it) = unfocused(r#"multiline = true, text = "one two three\nfour""#);
    let [one, two, three] = [1, 5, 10].map(|index| spot(&mut app, it, index));
    for expected in ["one t|wo three\nfour", "one ^two| three\nfour", "^one two three|\nfour"] {
        app.click(two);
        assert_eq!(marked(&app[it]), expected);
    }
    app.click(three);
    app.press(three);
    app.release(one);
    assert_eq!(marked(&app[it]), "|one two three^\nfour");
    app.click([4, 20]);
    app.input(Input::Modifiers(Modifiers::SHIFT));
    app.click(two);
    assert_eq!(marked(&app[it]), "^one t|wo three\nfour");
}

#[test]
fn a_drag_past_the_edge_scrolls_to_the_end_and_then_rests() {
    let (mut app, it) = unfocused(LONG);
    let start = spot(&mut app, it, 4);
    app.press(start);
    app.move_to([250, 20]);
    assert!(app[it].selection().start == 4 && app[it].caret() < 40);
    app.wait(millis(2000));
    assert_eq!((app[it].selection(), app.deadline()), (4..app[it].text().len(), None));
}

#[test]
fn the_text_scrolls_to_keep_the_caret_in_view() {
    for keys in [LONG, TALL, r#"text = "אבג דהו זחט יכל מנס עפצ קרש אבג דהו זחט יכל""#]
    {
        let (mut app, it) = field(keys);
        for key in ["Shift", "x", "Primary+Home", "ArrowRight", "Primary+End", "Word+Backspace", "Primary+Z"] {
            app.key(&key.replace("Word", WORD));
            let (caret, inside) = (app.text_cursor().unwrap(), app.view(it).content_rect().inset(-1.5));
            let corners = [caret.y(), caret.y() + caret.height() as i32].map(|y| (caret.x() as f32, y as f32));
            assert!(corners.iter().all(|&(x, y)| inside.contains(rimlight::Point::new(x, y))), "{keys}: {key}");
        }
    }
}

#[test]
fn scrolling_that_it_cannot_use_goes_to_its_ancestors() {
    let finger = Pointer::Touch(0);
    for (keys, scrolls) in [(LONG, false), (TALL, true)] {
        let (mut app, it) = unfocused(keys);
        let (root, passed) = (app.root(), app.store(0));
        app.on_event(root, move |ui, event| {
            ui[passed] += u32::from(matches!(event, Event::DragStart(_) | Event::Wheel(..)));
            false
        });
        let (before, top) = (app[it].selection(), spot(&mut app, it, 0));
        assert!(!app.wheel(id("it"), 0.0, -10.0));
        assert_eq!(app.wheel(id("it"), 0.0, 10.0), scrolls);
        app.point([40, 35], |at| Input::Press(finger, at));
        app.point([42, 5], |at| Input::Release(finger, at));
        assert_eq!((app[passed], app[it].selection()), (if scrolls { 1 } else { 3 }, before));
        assert_near(top.y - spot(&mut app, it, 0).y, if scrolls { 40.0 } else { 0.0 }, 0.01);
    }
}

#[test]
fn a_finger_places_the_caret_by_a_tap_and_selects_by_a_long_press() {
    let (mut app, it) = unfocused(r#"text = "one two""#);
    for (index, held, expected) in [(1, 100, "o|ne two"), (5, 600, "one ^two|")] {
        let at = spot(&mut app, it, index);
        app.input(Input::Press(Pointer::Touch(0), at));
        app.wait(millis(held));
        app.input(Input::Release(Pointer::Touch(0), at));
        assert_eq!(marked(&app[it]), expected);
    }
}

#[test]
fn an_edit_reveals_the_caret_to_what_scrolls() {
    struct Scroller(Option<rimlight::Rect>);
    impl rimlight::Widget for Scroller {
        fn paint(&self, painter: &mut rimlight::Painter<'_>) {
            painter.scroll_children(0.0, 0.0);
        }

        fn event(&mut self, event: &Event, _: &mut rimlight::Context<'_>) -> bool {
            if let Event::Reveal(part) = event {
                self.0 = Some(*part);
            }
            false
        }
    }
    let mut ui = Ui::new();
    let scroller = ui.add(ui.root(), rimlight::Node::new(Scroller(None)));
    let it = ui.add(scroller, TextField::new().with_multiline(true).with_lines(9).with_text("\n\n\n\n"));
    ui.set_focus(it);
    ui.input(Input::Text("a".into()));
    let (part, caret) = (ui[scroller].0.unwrap(), ui.text_cursor().unwrap());
    assert!(part.height < 50.0 && part.contains(rimlight::Point::new(caret.x() as f32, caret.y() as f32)));
}

#[test]
fn the_caret_blinks_for_ten_seconds_and_then_costs_nothing() {
    let (mut app, _) = field("");
    let on = app.bitmap();
    assert_eq!(app.deadline(), Some(millis(500)));
    app.wait(millis(500));
    assert!(app.bitmap() != on);
    app.wait(millis(9500));
    assert!(app.bitmap() == on && app.deadline().is_none());
    app.key("Home");
    assert_eq!(app.deadline(), Some(millis(500)));
}

#[test]
fn frames_between_steps_change_nothing() {
    let steps = [
        r#"{"focus": "it"}"#,
        r#"{"wait": 0.3}"#,
        r#"{"set": "it", "size": [60, "auto"]}"#,
        r#"{"set": "it", "size": null}"#,
        r#"{"key": "ArrowLeft"}"#,
        r#"{"set": "it", "font-size": 40}"#,
        r#"{"set": "it", "font-size": null}"#,
        r#"{"click": [90, 20]}"#,
        r#"{"wait": 0.3}"#,
    ];
    for count in [2, steps.len()] {
        let [(mut drawn, _), (mut undrawn, _)] = [unfocused(LONG), unfocused(LONG)];
        for step in &steps[..count] {
            drawn.step(step);
            undrawn.apply(&step.parse().unwrap()).unwrap();
        }
        assert!(drawn.bitmap() == undrawn.bitmap());
    }
}

#[test]
fn it_is_as_high_as_a_button_or_as_its_lines() {
    let mut ui = Ui::new();
    let root = ui.root();
    ui[root].set_font_size(20.0);
    let (button, one) = (ui.add(root, Button::new("Go")), ui.add(root, TextField::new()));
    let four = ui.add(root, TextField::new().with_multiline(true).with_lines(4));
    assert_eq!(ui.rect(one).height, ui.rect(button).height);
    assert_near(ui.rect(four).height - 25.0, 4.0 * (ui.rect(one).height - 25.0), 0.01);
}

#[test]
fn an_empty_field_from_right_to_left_has_its_caret_at_the_right() {
    let (mut app, it) = field(r#"direction = "rtl", placeholder = "Name""#);
    let right = app.rect(it).right() - 12.0;
    assert_near(app.text_cursor().unwrap().x() as f32, right, 1.0);
    assert!(app.text_lines(it)[0].glyphs[0].origin.x > right - 60.0);
}

#[test]
fn assistive_technology_reads_sets_and_selects() {
    let (mut app, it) = unfocused(r#"placeholder = "Code", invalid = true, max-length = 4"#);
    let heard = listen(&mut app);
    assert!(app.perform(it, Action::SetValue(Value::Text("123456".into()))));
    assert!(app.perform(it, Action::SetSelection(99, 1)));
    let told = app.semantics(it);
    assert_eq!((told.role, told.selection, told.invalid), (Role::TextField, Some([4, 1]), true));
    assert_eq!((told.value, told.placeholder.as_str()), (Some(Value::Text("1234".into())), "Code"));
    assert_eq!(heard(), ["changed it 1234"]);
}

/// Each sort of field at rest, hovered, focused, selected and disabled, one state to a row.
#[test]
fn every_field_has_five_looks() {
    let kinds = [
        r#"text = "Ada Lovelace""#,
        r#"text = "ada@", invalid = true"#,
        r#"text = "secret", password = true"#,
        r#"text = "No. 1815", read-only = true"#,
    ];
    let states = [
        "[]",
        r#"{"move": "it"}"#,
        r#"{"click": [140, 28]}"#,
        r#"[{"key": "Tab"}, {"key": "Primary+A"}]"#,
        r#"{"set": "it", "enabled": false}"#,
    ];
    for (name, theme) in [("light", Theme::light()), ("dark", Theme::dark())] {
        let mut sheet = Ui::new();
        for (column, keys) in kinds.iter().enumerate() {
            let looks = states.map(|step| {
                let place = r#"id = "it", kind = "text-field", position = [8, 8], size = [144, "auto"]"#;
                let mut app = scene(&format!("children = [{{ {place}, {keys} }}]"), 160, 56);
                app.set_theme(theme.clone());
                app.step(step);
                app.bitmap()
            });
            for (row, look) in looks.iter().enumerate() {
                assert!(!looks[..row].contains(look), "{keys}: {}", states[row]);
                let picture = rimlight::Image::new(look.clone());
                sheet.add(sheet.root(), picture.with_position(160.0 * column as f32, 56.0 * row as f32));
            }
        }
        Harness::new(sheet, 640, 280).assert_golden(format!("golden/harness/field-looks-{name}.png"));
    }
}

#[test]
fn a_mixed_selection_and_a_composition_draw_their_goldens() {
    let text = r#"text = "Top\nSay שלום עולם to all\n\nand then\nsome more""#;
    let (mut app, it) =
        field(&format!(r#"multiline = true, lines = 4, position = [8, 8], font = "DejaVu Sans", {text}"#));
    app[it].set_selection(17..36);
    app.assert_golden("golden/harness/field-selection.png");
    app.step(r#"{"compose": "nihao"}"#);
    app.assert_golden("golden/harness/field-composition.png");
}

#[derive(Clone, Debug)]
enum Op {
    Type(String),
    Paste(String),
    Select(usize, usize),
    Key(&'static str),
}

/// A plain string and a selection, with a whole copy of both on either side of each edit.
#[derive(Default)]
struct Model {
    now: (String, [usize; 2]),
    done: Vec<[(String, [usize; 2]); 2]>,
    undone: Vec<[(String, [usize; 2]); 2]>,
    /// The sort of the last edit and where it stopped, while the next may join it.
    run: Option<(&'static str, usize)>,
}

fn edges(text: &str) -> Vec<usize> {
    text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]).collect()
}

fn edge_up_to(text: &str, index: usize) -> usize {
    edges(text).into_iter().rfind(|&at| at <= index).unwrap()
}

fn edge_from(text: &str, index: usize) -> usize {
    edges(text).into_iter().find(|&at| at >= index).unwrap_or(text.len())
}

impl Model {
    fn apply(&mut self, op: &Op, multiline: bool, most: usize) {
        let (text, [anchor, caret]) = self.now.clone();
        let (start, end) = (anchor.min(caret), anchor.max(caret));
        let (from, to, new, run) = match op {
            Op::Type(new) => (start, end, new.as_str(), Some("type")),
            Op::Paste(new) => (start, end, new.as_str(), None),
            Op::Key("Backspace" | "Delete") if start < end => (start, end, "", None),
            Op::Key("Backspace") => (edge_up_to(&text, start.saturating_sub(1)), end, "", Some("back")),
            Op::Key("Delete") => (start, edge_from(&text, end + 1), "", Some("delete")),
            &Op::Select(a, b) => return (self.now.1, self.run) = ([a, b].map(|at| edge_up_to(&text, at)), None),
            &Op::Key(key) => {
                let side = usize::from(key == "Redo");
                let (from, to) =
                    if key == "Redo" { (&mut self.undone, &mut self.done) } else { (&mut self.done, &mut self.undone) };
                to.extend(from.pop().inspect(|edit| self.now = edit[side].clone()));
                return self.run = None;
            }
        };
        let new = if multiline { new.to_owned() } else { new.replace('\n', " ") };
        let with = |length: usize| [&text[..from], &new[..length], &text[to..]].concat();
        let most = most.max(with(0).graphemes(true).count());
        let length = edges(&new).into_iter().rfind(|&length| with(length).graphemes(true).count() <= most).unwrap();
        let (result, stop) = (with(length), from + length);
        let caret = if length == 0 { edge_up_to(&result, stop) } else { edge_from(&result, stop) };
        let before = std::mem::replace(&mut self.now, (result, [caret; 2]));
        if self.now.0 != text {
            match run.is_some_and(|run| self.run == Some((run, if run == "back" { to } else { from }))) {
                true => self.done.last_mut().unwrap()[1] = self.now.clone(),
                false => self.done.push([before, self.now.clone()]),
            }
            (self.run, self.undone) = (run.map(|run| (run, stop)), Vec::new());
        }
    }
}

fn op(keys: &'static [&'static str]) -> impl Strategy<Value = Op> {
    const PIECES: &[&str] =
        &["a", "fi", " ", "\n", "\u{301}", "אב", "ل", "1", "👩", "\u{200d}", "🇳", "🇱", ".", "\u{ad}"];
    let text = |most| prop::collection::vec(prop::sample::select(PIECES), 1..most).prop_map(|pieces| pieces.concat());
    prop_oneof![
        3 => text(3).prop_map(Op::Type),
        1 => text(9).prop_map(Op::Paste),
        1 => (0..40usize, 0..40usize).prop_map(|(a, b)| Op::Select(a, b)),
        5 => prop::sample::select(keys).prop_map(Op::Key),
    ]
}

fn perform(ui: &mut Ui, it: Handle<TextField>, op: &Op) {
    let strike = |ui: &mut Ui, key: &str| {
        ui.input(key.replace("Word", WORD).parse::<rimlight::Shortcut>().unwrap().event(rimlight::KeyState::Pressed));
    };
    match op {
        Op::Type(text) => _ = ui.input(Input::Text(text.clone())),
        Op::Paste(text) => {
            ui.clipboard().set_text(text);
            strike(ui, "Paste");
        }
        &Op::Select(anchor, caret) => ui[it].set_selection(anchor..caret),
        Op::Key(step) if step.starts_with('{') => ui.apply(&step.parse().unwrap()).unwrap(),
        Op::Key(key) => strike(ui, key),
    }
}

#[rustfmt::skip]
const ANYTHING: &[&str] = &[
    "ArrowLeft", "ArrowRight", "Shift+ArrowLeft", "Word+ArrowLeft", "Word+Shift+ArrowRight", "ArrowUp", "Shift+ArrowDown",
    "PageDown", "Home", "Shift+End", "Backspace", "Word+Backspace", "Word+Delete", "Enter", "Cut", "Undo", "Redo",
    r#"{"compose": "ל\u0301x"}"#, r#"{"compose": ""}"#, r#"{"press": [30, 20]}"#, r#"{"move": [290, 110]}"#,
    r#"{"release": [14, 30]}"#, r#"{"wait": 0.1}"#, r#"{"set": "it", "password": true}"#,
    r#"{"set": "it", "password": false}"#,
];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn editing_and_undo_agree_with_a_plain_string(
        ops in prop::collection::vec(op(&["Backspace", "Delete", "Undo", "Redo"]), 1..50),
        multiline: bool,
        most in prop::option::of(0..12usize),
    ) {
        let ((mut app, it), mut model) = (field(&format!("multiline = {multiline}")), Model::default());
        app[it].set_max_length(most);
        let heard = listen(&mut app);
        for op in &ops {
            let before = model.now.0.clone();
            model.apply(op, multiline, most.unwrap_or(usize::MAX));
            perform(&mut app, it, op);
            prop_assert_eq!(&(app[it].text().to_owned(), app.semantics(it).selection.unwrap()), &model.now);
            let told = (model.now.0 != before).then(|| format!("changed it {}", model.now.0));
            prop_assert_eq!(heard(), Vec::from_iter(told));
        }
    }

    #[test]
    fn any_input_keeps_to_graphemes_and_can_all_be_undone(
        ops in prop::collection::vec(op(ANYTHING), 1..50),
        multiline: bool,
    ) {
        let (mut app, it) = field(&format!(r#"multiline = {multiline}, size = [70, 50], text = "ab אב""#));
        for op in &ops {
            perform(&mut app, it, op);
            let (edges, selection) = (edges(app[it].text()), app[it].selection());
            prop_assert!(edges.contains(&selection.start) && edges.contains(&selection.end));
        }
        app.step(r#"{"compose": ""}"#);
        ops.iter().for_each(|_| perform(&mut app, it, &Op::Key("Undo")));
        prop_assert_eq!(app[it].text(), "ab אב");
    }
}
