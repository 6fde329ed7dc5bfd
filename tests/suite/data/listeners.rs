//! `on` and `emit`.

use std::time::Duration;

use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::{Value, json};

use super::{assert_has, column, data, get, load_error, texts};
use crate::command::{folder, run};
use crate::common::listen;

fn emitted(app: &mut Harness) -> State<Vec<Value>> {
    let heard = app.store(Vec::new());
    app.on_signal(move |ui, event| {
        let value = (event.name() == "emitted").then(|| json!(ui.signal_value(event))["value"].clone());
        ui[heard].extend(value);
    });
    heard
}

#[test]
fn steps_see_the_item_and_the_value_and_the_event_is_still_reported() {
    let mut app = column(
        "data.lines = [{ n = 1 }, { n = 5 }]\nidle-timeout = 9\non.idle = { data = { lines = [] } }",
        "{ kind = 'switch', id = 's', for = 'l in lines', on.changed = [
            { assign = { 'l.n' = 'l.n + 1', last = '[loop.index0, value]' } }, { assign.total = \"lines | map(attribute='n') | sum\" },
            { set = 's', opacity = 0.5 }] }",
    );
    let heard = listen(&mut app);
    app.click(id("s.1"));
    assert_eq!(heard(), ["changed s.1 true"]);
    assert_eq!(data(&app), json!({ "lines": [{ "n": 1 }, { "n": 6 }], "last": [1, true], "total": 7 }));
    assert_eq!(json!(["s.0", "s.1"].map(|id| get(&app, id, "opacity"))), json!([1, 0.5]));
    app.wait(Duration::from_secs(10));
    assert_eq!(app.find_node("s.0"), None);
}

#[test]
fn steps_keep_their_item_when_it_moves_or_goes_even_under_a_finger() {
    let button = "{ kind = 'button', id = 'b', for = 'it in items', key = 'it.sku', bind.text = 'it.sku', press-events = true,
        on.released = { emit = 'stop', value = 'it.sku' },
        on.clicked = [{ assign.items = \"items | rejectattr('sku', 'eq', it.sku)\" }, { emit = 'removed', value = 'it' }] }";
    for children in [button.to_owned(), format!("{{ kind = 'list', children = [{button}] }}")] {
        let mut app = column("data.items = [{ sku = 'a' }, { sku = 'b' }, { sku = 'c' }]", &children);
        let heard = emitted(&mut app);
        app.click(id("b.a"));
        app.press(id("b.b"));
        app.step(r#"{"data": [{"op": "remove", "path": "/items/0"}]}"#);
        app.release([1, 399]);
        let mut heard = Vec::from_iter(app[heard].iter().map(Value::to_string));
        heard.sort();
        assert_eq!(heard, [r#""a""#, r#""b""#, r#"{"sku":"a"}"#]);
        assert_eq!(texts(&mut app, "all"), ["c"]);
    }
}

#[test]
fn steps_that_cannot_all_be_played_play_none() {
    let mut app =
        column("data.n = 1", "{ kind = 'button', id = 'b', on.clicked = [{ assign.n = '2' }, { remove = 'later' }] }");
    app.click(id("b"));
    assert_eq!(data(&app)["n"], 1);
    app.step(r#"[{"add": "all", "node": {"kind": "box", "id": "later"}}, {"click": "b"}]"#);
    assert_eq!(data(&app)["n"], 2);
    app.step(r#"[{"set": "b", "on": {"clicked": {"assign": {"n": "9"}}}}, {"click": "b"}]"#);
    assert_eq!(
        (data(&app), get(&app, "b", "on")),
        (json!({ "n": 9 }), json!({ "clicked": { "assign": { "n": "9" } } }))
    );
    for (keys, cause) in [
        ("kind = 'button', on.click = []", "did you mean `clicked`"),
        ("kind = 'label', on.clicked = []", "unknown signal `clicked`; the choice is `finished`"),
        ("kind = 'button', on.clicked = [{ click = 'b' }]", "cannot give input or wait"),
        ("kind = 'button', on.clicked = [{ asign.n = '1' }]", "did you mean `assign`"),
        ("kind = 'button', on.clicked = [{ assign.n = '1 +' }]", "in `on`: in `clicked`: in `assign`: in `n`: "),
    ] {
        assert_has(&load_error(&format!("children = [{{ {keys} }}]")), cause);
    }
}

#[test]
fn the_command_prints_what_is_emitted() {
    let scene = "data.n = [1]\nchildren = [{ kind = 'button', id = 'b', for = 'x in n', on.clicked = { emit = 'order', value = '{\"n\": x}' } }]";
    let folder = folder(&[("s.toml", scene), ("s.jsonl", r#"[{"click": "b.0"}, {"get": "root", "keys": ["data"]}]"#)]);
    let events = r#"{"event":"clicked","id":"b.0","key":0}
{"event":"emitted","name":"order","value":{"n":1}}
{"event":"got","id":"root","keys":{"data":{"n":[1]}}}
"#;
    assert_eq!(run(&folder, "render s.toml --steps s.jsonl -o out.png"), (0, events.to_owned(), String::new()));
}

#[test]
fn later_steps_see_the_item_as_it_last_was_with_a_key_or_without() {
    let steps = "on.clicked = [{ assign.'l.n' = 'l.n - 1' }, { assign.b = \"b | rejectattr('s', 'eq', l.s)\" }, { emit = 'gone', value = 'l' }]";
    let top = format!(
        "data.b = [{{ s = 'a', n = 1 }}, {{ s = 'b', n = 5 }}]\ncomponents.line = {{ props.l = 0, kind = 'button', text = 'x', {steps} }}"
    );
    for key in ["", "key = 'loop.index0 if not l.s else l.s',"] {
        for keys in [format!("kind = 'button', text = 'x', {steps}"), "kind = 'line', bind.l = 'l'".to_owned()] {
            for holder in ["column", "list"] {
                let mut app = column(
                    &top,
                    &format!("{{ kind = '{holder}', children = [{{ id = 'x', for = 'l in b', {key} {keys} }}] }}"),
                );
                let heard = emitted(&mut app);
                app.click(id(if key.is_empty() { "x.0" } else { "x.a" }));
                assert_eq!(app[heard], [json!({ "s": "a", "n": 0 })], "{holder} {key} {keys}");
            }
        }
    }
}

#[test]
fn a_signal_with_no_value_hides_no_name() {
    let mut app =
        column("data.value = 3", "{ kind = 'button', id = 'b', on.clicked = { assign.value = 'value + 1' } }");
    app.click(id("b"));
    assert_eq!(data(&app)["value"], 4);
}

#[test]
fn the_tree_follows_a_run_of_changes_as_one_and_an_item_with_a_key_is_found_again() {
    let mut app = column(
        "data = { c = 'red', items = [{ sku = 'a' }, { sku = 'b' }] }",
        "{ kind = 'button', id = 'x', for = 'it in items', key = 'it.sku', bind.color = 'c', on.clicked = [
            { assign.items = 'items | reverse' }, { assign.c = \"'rde'\" }, { assign.c = \"'blue'\" }, { assign.'it.n' = '1' }, { focus = 'x.b' }] }",
    );
    app.click(id("x.a"));
    assert_eq!(data(&app), json!({ "c": "blue", "items": [{ "sku": "b" }, { "sku": "a", "n": 1 }] }));
    assert_eq!(app.focus(), app.find_node("x.b"));
}

#[test]
fn steps_for_a_signal_count_as_listening_for_as_long_as_they_are_there() {
    let mut app = column(
        "data.heard = []",
        r#"{ kind = 'slider', id = 's', size = [200, 30], on.committed.assign.heard = "heard + ['committed']" },
        { kind = 'button', id = 'b', text = 'Hold', on.pressed.assign.heard = "heard + ['pressed']", on.long-pressed.assign.heard = "heard + ['long']" },
        { kind = 'list', id = 'l', size = [200, 60], row-height = 30, items = ['a', 'b', 'c', 'd', 'e', 'f'], on.scrolled.assign.last = 'value.last' }"#,
    );
    let hold = r#"[{"press": "b"}, {"wait": 1}, {"release": "b"}]"#;
    app.drag([20, 15], [150, 15]);
    app.step(hold);
    app.wheel(id("l"), 0.0, 500.0);
    assert_eq!(data(&app), json!({ "heard": ["committed", "pressed", "long"], "last": 5 }));
    app.step(r#"{"set": "b", "on": null}"#);
    let heard = listen(&mut app);
    app.step(hold);
    assert_eq!(heard(), ["clicked b"]);
}

#[test]
fn the_end_of_a_named_animation_plays_its_node_s_steps() {
    let mut app = column(
        "",
        "{ kind = 'label', animation = { to.opacity = 0, duration = 1, name = 'fade' }, on.finished.assign.ended = 'value' }",
    );
    assert_eq!(data(&app), json!({}));
    app.wait(Duration::from_secs(2));
    assert_eq!(data(&app), json!({ "ended": "fade" }));
}
