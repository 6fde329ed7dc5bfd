//! Files as word processors, other systems and hasty hands leave them.

use rimlight::{Step, Ui};

use crate::command::{folder, run};

/// The warnings that drawing a scene of this one node gives.
fn warnings(node: &str) -> String {
    let folder = folder(&[("one.toml", &format!("children = [{{ size = [300, 200], {node} }}]"))]);
    let (status, _, complaints) = run(&folder, "inspect one.toml --no-system-fonts");
    assert_eq!(status, 0, "{complaints}");
    complaints
}

/// Each node gives just one warning, which has these words, or with no words none.
#[track_caller]
fn assert_warnings(shared: &str, cases: &[(&str, &str)]) {
    for (keys, words) in cases {
        let given = warnings(&format!("{shared}, {keys}"));
        assert!(
            given.lines().count() == usize::from(!words.is_empty()) && given.contains(words),
            "{keys} gave {given}"
        );
    }
}

#[test]
fn a_slip_in_a_scene_is_named() {
    let slips = [
        ("toml", "color =\u{a0}\"red\"", "the invisible U+00A0 stands here"),
        ("toml", "\u{a0}color = \"red\"", "the invisible U+00A0 stands here"),
        ("toml", "co\u{200b}lor = \"red\"", "the invisible U+200B stands here"),
        ("json", "{\"co\u{200b}lor\": \"red\"}", r"unknown key `co\u{200b}lor`; did you mean `color`?"),
        ("toml", "color = “red”", "`“` is a typographic quote"),
        ("json", "{“color”: “red”}", "`“` is a typographic quote"),
        ("json", "{\"opacity\": NaN}", "at `NaN`; JSON has only finite numbers, so write `null` for a gap"),
        ("json", "{\"opacity\": [-Infinity]}", "at `-Infinity`; JSON has only finite numbers"),
        ("json", "{\"opacity\": None}", "at `None`; write `null`"),
        ("json", "{\"visible\": True}", "at `True`; write `true` or `false`"),
        ("toml", "version = '1'", "in `version`"),
        ("toml", r#"fonts = ["fonts\plain.ttf"]"#, "write `/` in a path"),
        ("json", r#"{"fonts": ["fonts\plain.ttf"]}"#, "write `/` in a path"),
        #[cfg(unix)]
        ("toml", r#"fonts = ["fonts\thin.ttf"]"#, "write `/` between folders"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (extension, text, cause) in slips {
        let path = folder.path().join("scene").with_extension(extension);
        std::fs::write(&path, text).unwrap();
        let message = Ui::load(path).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?} gave {message}");
    }
}

#[test]
fn a_slip_in_steps_is_named() {
    let slips = [
        ("// note\r{\"wait\": 1}\r", "ends in CR alone"),
        ("{\n  \"wait\": 1\n}", "each step stands on one line"),
        ("{\"wait\": 1},\r\n", "with no comma after it"),
        ("# note", "at `#`"),
    ];
    for (text, cause) in slips {
        let message = Step::read("steps", text.as_bytes()).next().unwrap().unwrap_err().to_string();
        assert!(message.starts_with("steps:1:") && message.contains(cause), "{text:?} gave {message}");
    }
}

#[test]
fn no_far_fetched_name_is_suggested() {
    let in_label = |keys: &str| Ui::from_toml(&format!("children = [{{ kind = 'label', {keys} }}]")).unwrap_err();
    for (error, name) in [
        (Ui::new().apply(&r#"{"screenshot": "a.png"}"#.parse().unwrap()).unwrap_err(), "`screenshot`"),
        (in_label("outline = { width = 2, cap = 'square' }"), "`cap`"),
        (in_label("q = 1"), "`q`"),
    ] {
        let message = error.to_string();
        assert!(message.contains(name) && !message.contains("did you mean"), "{message}");
    }
    assert!(in_label("x = 1").to_string().ends_with("unknown key `x`; did you mean `position`?"));
}

#[test]
fn the_command_warns_of_numbers_that_a_tables_language_cannot_be_sure_of() {
    assert_warnings(
        "kind = 'table', columns = [{ key = 'p' }], sort.column = 'p'",
        &[
            ("items = ['900,00', '1.250,50']", "`1.250,50` is no number in its language"),
            ("items = ['2,5', '1,250']", "a decimal sign in `2,5`, and as that of thousands in `1,250`"),
            ("items = ['900,00', '1.250,50', '2,5', '1,250'], language = 'de'", ""),
            ("items = ['900.00', '1,250', '1.10.0', '2024-12-31']", ""),
        ],
    );
}

#[test]
fn the_command_warns_of_a_column_or_a_sort_that_names_no_field() {
    assert_warnings(
        "kind = 'table', items = [{ price = 1, sku = 'a' }], item-key = 'sku'",
        &[
            ("columns = [{ key = 'Price' }]", "has a field for its column `Price`; did you mean `price`?"),
            (
                "columns = [{ key = 'price' }], sort.column = 'prise'",
                "sorted by `prise`, which is neither the `key` of a column nor a field",
            ),
            ("columns = [{ key = 'price' }, { key = 'note' }], sort.column = 'note'", ""),
            ("columns = [{ key = 'stop' }], template = [{ kind = 'button', id = 'stop' }], sort.column = 'price'", ""),
        ],
    );
}

#[test]
fn the_command_warns_of_a_charts_times_in_milliseconds() {
    assert_warnings(
        "kind = 'chart', x.time = true",
        &[
            ("series = [{ values = [[1735666200000, 1], [1735666260000, 2]] }]", "divide milliseconds by 1000"),
            ("series = [{ values = [[1735666200, 1], [1735666260, 2]] }]", ""),
        ],
    );
}

#[test]
fn the_command_warns_once_of_a_whole_number_that_loses_digits() {
    let words = "is too large to be kept exactly, and becomes 1234567890123456800";
    assert_warnings(
        "kind = 'table', columns = [{ key = 'id' }]",
        &[
            ("items = [{ id = 1234567890123456789 }, { id = 1234567890123456799 }]", words),
            ("items = [1_234_567_890_123_456_789]", words),
            ("items = [9007199254740992, -1234567890123456800, 1.234567890123456789e18, '1234567890123456789']", ""),
        ],
    );
    let folder = folder(&[("steps.jsonl", r#"{"data": {"ids": [1234567890123456789]}}"#)]);
    let (status, _, complaints) = run(&folder, "inspect a.toml --steps steps.jsonl");
    assert!(status == 0 && complaints.contains(&format!("`1234567890123456789` {words}")), "{complaints}");
}
