//! The step `append`.

use proptest::prelude::*;
use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::{Value, json};

use crate::command::folder;
use crate::common::{listen, node, rect, seeded};
use crate::row_selection::get;

fn show(mut it: Value) -> Harness {
    (it["id"], it["size"]) = (json!("l"), json!([200, 300]));
    Harness::new(Ui::from_json(&json!({ "children": [it] }).to_string()).unwrap(), 200, 300)
}

fn refusal(app: &mut Harness, line: Value) -> String {
    let before = app.bitmap();
    let error = app.apply(&line.to_string().parse().unwrap()).unwrap_err().to_string();
    assert!(app.bitmap() == before, "{line}");
    error
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn appending_looks_like_setting_what_is_left(
        shape in 0..16_usize, lines in prop::collection::vec(prop::collection::vec((0..40_usize, prop::option::of(0..90_usize)), 1..3), 1..6),
    ) {
        let mut it = json!({ "kind": "list", "scroll": "end", "template": [{ "kind": "label", "id": "n" }] });
        if shape & 1 > 0 {
            (it["kind"], it["columns"]) = (json!("table"), json!([{ "key": "n" }]));
            it["sort"] = json!((shape & 2 > 0).then(|| json!({ "column": "n" })));
        }
        (it["item-key"], it["row-height"]) = (json!((shape & 4 > 0).then_some("k")), json!((shape & 8 > 0).then_some("auto")));
        if shape & 5 == 0 {
            it["template"] = json!([{ "kind": "label", "id": "n" }, { "kind": "label", "id": "k" }]);
        }
        let (mut app, mut all, mut serial) = (show(it.clone()), Vec::new(), 0..);
        for line in lines {
            let step = |(count, keep): (usize, Option<usize>)| {
                let items = Vec::from_iter(serial.by_ref().take(count).map(|key| json!({ "k": key, "n": key * 7 % 23 })));
                all.extend(items.clone());
                all.drain(..all.len().saturating_sub(keep.unwrap_or(usize::MAX)));
                json!({ "append": "l", "items": items, "keep": keep })
            };
            app.step(&Value::from_iter(line.into_iter().map(step)).to_string());
        }
        it["items"] = json!(all);
        prop_assert_eq!(&get(&mut app, "l", "items"), &it["items"]);
        prop_assert!(app.bitmap() == show(it).bitmap());
    }
}

#[test]
fn rows_on_show_their_selection_and_a_press_stay_as_old_ones_are_dropped() {
    for (kind, height) in [("list", json!(30)), ("list", json!("auto")), ("table", json!(30))] {
        let mut it = json!({ "kind": kind, "items": Vec::from_iter(0..100), "row-height": height, "scroll": 900, "multiple": true, "selection": [3, 31] });
        if kind == "table" {
            it["columns"] = json!([{ "key": "text" }]);
        }
        let mut app = show(it);
        app.step(r#"{"reveal": "l", "row": 33}"#);
        let (before, heard) = (rect(&mut app, "l.33"), listen(&mut app));
        app.step(&json!({ "append": "l", "items": Vec::from_iter(100..110), "keep": 100 }).to_string());
        assert_eq!((rect(&mut app, "l.23"), get(&mut app, "l", "selection")), (before, json!([21])), "{kind} {height}");
        app.press(id("l.23"));
        app.step(r#"{"append": "l", "items": [110], "keep": 100}"#);
        app.release(id("l.22"));
        assert!(heard().contains(&"clicked l 22".into()) && get(&mut app, "l.22.text", "text") == "33");
    }
}

#[test]
fn a_bad_append_names_its_cause_and_changes_nothing() {
    let mut app = show(json!({ "kind": "list", "item-key": "k", "items": ["a", "b"] }));
    let append = |items: Value| json!({ "append": "l", "items": items });
    for (line, cause) in [
        (append(json!(["c", "b"])), "an item with this key is there already"),
        (json!([append(json!(["c"])), append(json!(["c"]))]), "an item with this key is there already"),
        (append(json!(["c", "c"])), "have the same key"),
        (append(json!([{ "k": 1, "txet": "x" }])), "did you mean `text`"),
        (append(json!("c")), "expected a list"),
        (json!({ "append": "l" }), "`items`"),
        (json!({ "append": "l", "items": [], "keep": -1 }), "`keep`"),
        (json!({ "append": "l", "items": [], "values": [] }), "unknown key `values`"),
        (json!({ "append": "root", "items": [] }), "nothing to append to"),
    ] {
        let error = refusal(&mut app, line);
        assert!(error.contains(cause), "{error}");
    }
    app.step(
        r#"[{"append": "l", "items": ["a"], "keep": 2}, {"set": "l", "template": {"kind": "button", "id": "b"}}]"#,
    );
    assert_eq!((get(&mut app, "l", "items"), get(&mut app, "l.1.b", "text")), (json!(["b", "a"]), json!("a")));
    let error = refusal(&mut show(json!({ "kind": "list", "bind": { "items": "[1]" } })), append(json!([2])));
    assert!(error.contains("bound"), "{error}");
}

#[test]
fn a_reload_keeps_what_was_appended() {
    let scene = "children = [{ kind = 'list', id = 'l', items = ['a'] }, { kind = 'tree', id = 't', items = [{ text = 'x', lazy = true }] }]";
    let folder = folder(&[("scene.toml", scene)]);
    let mut app = Harness::new(Ui::load_reloadable(folder.path().join("scene.toml"), |_| {}).unwrap(), 200, 200);
    app.step(r#"[{"append": "l", "items": ["b"]}, {"append": "t", "parent": "x", "items": ["y"]}]"#);
    for _ in 0..2 {
        let old = node(&app, "l");
        app.reload().unwrap();
        assert_eq!(get(&mut app, "t", "items"), json!([{ "text": "x", "children": [{ "text": "y" }] }]));
        assert!(get(&mut app, "l", "items") == json!(["a", "b"]) && node(&app, "l") != old);
    }
}

#[test]
fn a_chart_takes_values_and_keeps_the_newest() {
    let chart = |values: Value| json!({ "kind": "chart", "series": [{ "values": [9] }, { "values": values }] });
    let mut app = show(chart(json!([1, 2])));
    app.step(r#"[{"append": "l", "series": 1, "values": [3, null]}, {"append": "l", "series": 1, "values": [5], "keep": 4}]"#);
    assert!(
        get(&mut app, "l", "series")[1]["values"] == json!([2, 3, null, 5])
            && app.bitmap() == show(chart(json!([2, 3, null, 5]))).bitmap()
    );
    for (keys, cause) in [
        (json!({ "series": 2, "values": [1] }), "there is no series 2"),
        (json!({ "values": ["x"] }), "expected a number"),
        (json!({ "items": [1] }), "unknown key `items`"),
    ] {
        let mut step = keys;
        step["append"] = json!("l");
        let error = refusal(&mut app, step);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_gap_among_counted_values_takes_its_step_and_a_small_one_keeps_its_digits() {
    let mut app = show(json!({ "kind": "chart", "selected": 40, "series": [{ "step": 10, "values": [[0, 20000]] }] }));
    app.step(r#"{"append": "l", "values": [2, null, null, 0.425]}"#);
    assert_eq!(get(&mut app, "l", "series")[0]["values"][4], json!([40, 0.425]));
    assert_eq!(app.semantics(node(&app, "l")).value, Some(rimlight::Value::Text("40: 0.425".into())));
}
