//! `bind`, in both directions, and the steps and the Rust that change the data.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::json;

use super::{assert_has, column, data, get, load_error, refusal, texts};
use crate::common::{listen, node};

#[test]
fn a_key_follows_the_data_and_has_its_own_value_while_that_is_missing() {
    let mut app = column(
        "styles.loud = { font-size = 30 }\ndata = { n = 2.5 }",
        "{ kind = 'label', id = 'a', text = 'none', style = 'loud', bind = { text = 'user.name', font-size = 'size' } },
         { kind = 'label', bind.text = 'n * 2' }",
    );
    for (patch, shown, size) in [
        ("{}", ["none", "5"], 30),
        (r#"{"user": {"name": "Tea"}, "size": 12, "n": 0.25}"#, ["Tea", "0.5"], 12),
        (r#"[{"op": "replace", "path": "/user/name", "value": null}]"#, ["none", "0.5"], 12),
        (r#"{"user": {"name": 7}, "size": null, "n": -0.0}"#, ["7", "0"], 30),
    ] {
        app.step(&format!(r#"{{"data": {patch}}}"#));
        assert_eq!(
            (texts(&mut app, "all"), get(&app, "a", "font-size")),
            (shown.map(String::from).into(), json!(size))
        );
    }
}

#[test]
fn data_is_never_evaluated() {
    let mut app = column(
        "data = { secret = 1 }",
        "{ kind = 'label', bind.text = 'a' }, { kind = 'list', id = 'l', bind.items = 'rows' }",
    );
    for text in ["{{ secret }}", "secret + 1", "<b>&amp;"] {
        app.set_data("a", text).unwrap();
        assert_eq!(texts(&mut app, "all"), [text]);
    }
    let error = refusal(&mut app, r#"{"data": {"rows": [{"text": {"bind": {"text": "secret"}}}]}}"#);
    assert_has(&error, "items from data cannot give `bind`");
    app.step(r#"{"data": {"rows": ["one", {"text": {"text": "two", "color": "red"}}]}}"#);
    assert_eq!(texts(&mut app, "l"), ["one", "two"]);
}

#[test]
fn only_the_keys_whose_values_differ_are_set_and_a_kind_of_one_s_own_binds() {
    let sets = Arc::new(AtomicUsize::new(0));
    let count = sets.clone();
    let set = move |own: &mut Label, text: String| {
        count.fetch_add(1, Ordering::Relaxed);
        own.set_text(text);
    };
    let key = Key::new("reading", "What it shows.", Form::text(), |own: &Label| own.text().to_owned(), set);
    let loader = Loader::new().with_kind(Kind::new("meter", "A meter.", || Label::new("")).with_key(key));
    let scene =
        "children = [{ kind = 'meter', id = 'm', for = 'v in values', bind.reading = 'v' }]\ndata.values = [1, 2, 3]";
    let mut ui = loader.from_toml(scene).unwrap();
    assert_eq!(sets.swap(0, Ordering::Relaxed), 3);
    ui.set_data("values", [1, 5, 3]).unwrap();
    assert_eq!((sets.load(Ordering::Relaxed), get(&ui, "m.1", "reading")), (1, json!("5")));
}

#[test]
fn a_step_that_a_binding_cannot_take_changes_nothing_and_is_blamed_at_the_expression() {
    let mut app = column("data = { c = 'red', n = 1 }", "{ kind = 'label', bind = { text = 'n', color = 'c' } }");
    let error = refusal(&mut app, r#"{"data": {"n": 2, "c": "rde"}}"#);
    assert!(
        error.starts_with("<scene>:2:48: in `bind`: in `color`: ") && error.ends_with("changed at <step>:1:10"),
        "{error}"
    );
    for (step, cause) in [
        (r#"[{"data": {"n": 2}}, {"set": "nobody"}]"#, "unknown id `nobody`"),
        (r#"{"data": [{"op": "add", "path": "/x", "value": 1}, {"op": "remove", "path": "/y"}]}"#, "no place `/y`"),
        (r#"{"data": [{"op": "test", "path": "/n", "value": 3}]}"#, "another value at `/n`"),
        (r#"{"data": [{"op": "replace", "path": "", "value": 3}]}"#, "must be a table"),
        (r#"{"data": [{"op": "put", "path": "/n"}]}"#, "no operation of a JSON Patch"),
        (r#"{"data": 3}"#, "expected a table to merge"),
        (r#"{"assign": {"n + 1": "2"}}"#, "not a plain path"),
        (r#"{"assign": {"n.x": "2"}}"#, "`n` is not a table"),
        (r#"{"assign": {"n": 2}}"#, "expected an expression"),
    ] {
        assert_has(&refusal(&mut app, step), cause);
    }
    // The tree follows only the last of a run of changes.
    app.step(r#"[{"data": {"c": "rde"}}, {"assign": {"c": "'blue'"}}]"#);
}

#[test]
fn assign_evaluates_all_before_it_sets_any_and_makes_tables() {
    let mut app = column("data = { a = 1, b = 2, list = [5], k = 'tea' }", "");
    app.step(r#"{"assign": {"a": "b", "b": "a", "list[1]": "a + b", "basket[k].count": "1", "x": {"y": "list", "z": {}}, "list[-1]": "6"}}"#);
    assert_eq!(
        data(&app),
        json!({ "a": 2, "b": 1, "list": [6, 3], "k": "tea", "basket": { "tea": { "count": 1 } }, "x": { "y": [5], "z": {} } })
    );
}

#[test]
fn set_on_a_bound_key_names_the_binding_unless_it_binds_anew() {
    let mut app =
        column("data = { a = 'A', b = 'B' }", "{ kind = 'label', id = 'x', text = 'own', bind.text = 'a | lower' }");
    assert_has(&refusal(&mut app, r#"{"set": "x", "text": "new"}"#), "`text` is bound to `a | lower`");
    assert_eq!(get(&app, "x", "bind"), json!({ "text": "a | lower" }));
    for (step, shown) in [
        (r#"{"set": "x", "color": "red"}"#, "a"),
        (r#"{"set": "x", "bind": {"text": "b"}}"#, "B"),
        (r#"{"data": {"a": "Z", "b": null}}"#, "own"),
        (r#"{"set": "x", "bind": {"text": "a"}}"#, "Z"),
        (r#"[{"set": "x", "bind": null}, {"data": {"a": "Y"}}]"#, "own"),
        (r#"{"set": "x", "text": "free"}"#, "free"),
    ] {
        app.step(step);
        assert_eq!(texts(&mut app, "all"), [shown], "{step}");
    }
    for (keys, cause) in [
        ("bind.txet = 'a'", "did you mean `text`"),
        ("bind.children = 'a'", "cannot be bound"),
        ("bind = 'a'", "a table of keys"),
    ] {
        assert_has(&load_error(&format!("children = [{{ kind = 'label', {keys} }}]")), cause);
    }
}

#[test]
fn input_writes_back_and_the_binding_lives_on() {
    let mut app = column(
        "data = { form = { name = 'Tea' }, level = 5, ask = false }",
        "{ kind = 'text-field', id = 'name', bind.text = 'form.name' }, { kind = 'checkbox', id = 'gift', bind.checked = 'form.gift' },
         { kind = 'slider', id = 'level', bind = { value = 'level', max = 'most' } }, { kind = 'label', id = 'echo', bind.text = 'form.name' },
         { kind = 'scroll-view', id = 'view', size = [50, 50], bind.scroll = 'at', children = [{ kind = 'box', size = [9, 200] }] },
         { kind = 'dialog', id = 'ask', bind.visible = 'ask', children = [{ kind = 'label', text = '?' }] }",
    );
    let heard = listen(&mut app);
    app.step(r#"[{"click": "gift"}, {"focus": "name"}, {"key": "Home"}, {"type": "ab"}, {"wheel": "view", "by": [0, 30]}, {"wait": 1}]"#);
    assert_eq!(heard(), ["changed gift true", "changed name aTea", "changed name abTea"]);
    // The slider shows 1, and that is no change of the user's.
    app.step(r#"[{"data": {"most": 3, "ask": true}}, {"key": "Escape"}]"#);
    assert_eq!(
        data(&app),
        json!({ "form": { "name": "abTea", "gift": true }, "level": 5, "most": 3, "ask": false, "at": [0, 30] })
    );
    assert_eq!(texts(&mut app, "echo"), ["abTea"]);
    app.step(r#"{"data": {"form": {"name": "Tea", "gift": false}, "ask": true, "at": [0, 0]}}"#);
    let shown = [("name", "text"), ("gift", "checked"), ("ask", "visible"), ("view", "scroll")]
        .map(|(id, key)| get(&app, id, key));
    assert_eq!(json!(shown), json!(["Tea", false, true, [0, 0]]));
}

#[test]
fn a_key_that_is_worked_out_goes_back_unless_the_signal_s_steps_change_its_data() {
    let mut app = column(
        "data = { mute = true }",
        "{ kind = 'switch', id = 'shown', bind.checked = 'not mute' },
         { kind = 'switch', id = 'sound', bind.checked = 'not mute', on.changed = { assign.mute = 'not value' } }",
    );
    let checked = |app: &Harness| ["shown", "sound"].map(|id| get(app, id, "checked") == true);
    app.click(id("shown"));
    assert_eq!(checked(&app), [false, false]);
    app.click(id("sound"));
    assert_eq!(checked(&app), [true, true]);
}

#[test]
fn what_the_user_types_is_never_refused_and_blocks_no_later_step() {
    let mut app = column(
        "data = { ink = 'red', n = 1 }",
        "{ kind = 'text-field', id = 'ink', bind.text = 'ink' }, { kind = 'label', id = 'x', bind = { color = 'ink if n', text = 'n' } }",
    );
    app.step(r#"[{"focus": "ink"}, {"key": "End"}, {"type": "x"}, {"data": {"n": 2}}]"#);
    assert_eq!((data(&app), get(&app, "x", "color")), (json!({ "ink": "redx", "n": 2 }), json!(null)));
    app.key("Backspace");
    assert_eq!(get(&app, "x", "color"), "#ff0000");
    assert_has(&refusal(&mut app, r#"{"data": {"ink": "redx"}}"#), "in `color`");
}

#[test]
fn each_step_of_a_line_sees_the_data_of_its_turn() {
    let mut app = column("data = { n = 1 }", "{ kind = 'button', id = 'twice', on.clicked = { assign.n = 'n * 2' } }");
    let got = app.store(Vec::new());
    app.on_signal(move |ui, event| {
        let n = ui.signal_value(event).get("data").map(|data| json!(data)["n"].clone());
        ui[got].extend(n);
    });
    let get = r#"{"get": "root", "keys": ["data"]}"#;
    let add = r#"{"add": "all", "node": {"kind": "label", "bind": {"text": "n"}}}"#;
    app.step(&format!(
        r#"[{get}, {{"click": "twice"}}, {add}, {{"assign": {{"n": "n + 1"}}}}, {get}, {{"click": "twice"}}, {get}]"#
    ));
    assert_eq!((json!(app[got]), texts(&mut app, "all")), (json!([1, 3, 6]), vec!["6".to_owned()]));
    app.step(&format!(r#"[{{"click": "twice"}}, {add}]"#));
    app.step(&format!(r#"[{add}, {{"data": {{"n": 0}}}}]"#));
    assert_eq!(texts(&mut app, "all"), ["0"; 3]);
}

#[test]
fn rust_sets_reads_and_hears_through_serde() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Pump {
        runs: bool,
        flow: Vec<f32>,
    }

    let mut ui = Ui::new();
    let (label, heard) = (ui.add(ui.root(), Label::new("")), ui.store(Vec::new()));
    ui.set_property(label, "bind", Data::table([("text", "pump.flow | last")])).unwrap();
    let callback = ui.on_data("pump.flow", move |ui| {
        let text = ui[label].text().to_owned();
        ui[heard].push(text);
    });
    ui.set_data("pump", Pump { runs: true, flow: vec![1.5] }).unwrap();
    ui.patch_data(json!({ "pump": { "runs": false, "flow": [1.5] } })).unwrap();
    ui.patch_data(json!([{ "op": "add", "path": "/pump/flow/-", "value": 2 }])).unwrap();
    assert!(ui.remove_callback(callback.unwrap()));
    ui.set_data("pump.flow[0]", 3).unwrap();
    assert_eq!(ui[heard], ["1.5", "2"]);
    assert_eq!(ui.data::<Pump>("pump").unwrap(), Pump { runs: false, flow: vec![3.0, 2.0] });
    assert_eq!(ui.data::<Option<u8>>("tank.level").unwrap(), None);
    assert_has(&ui.data::<String>("pump.runs").unwrap_err().to_string(), "in the data at `pump.runs`: invalid type");
    assert_has(&ui.set_data("pump.flow[5]", 1).unwrap_err().to_string(), "has 2 items");
    assert_has(&ui.set_data("a b", 1).unwrap_err().to_string(), "not a plain path");
}

#[test]
fn a_clock_wakes_as_often_as_what_it_shows_changes() {
    let mut app = column(
        "language = 'de'",
        "{ kind = 'label', id = 'clock', bind.text = \"now | time('medium' if fine else 'short')\" }",
    );
    app.set_now("2024-03-01T09:59:40+01:00".parse().unwrap());
    let mut course = Vec::new();
    for fine in [false, false, true] {
        app.set_data("fine", fine).unwrap();
        let rest = app.deadline().unwrap();
        app.advance(rest);
        course.push(format!("{rest:?} {}", texts(&mut app, "all")[0]));
    }
    assert_eq!(course, ["20s 10:00", "60s 10:01", "1s 10:01:01"]);
    app.advance(Duration::from_secs(3600));
    assert_eq!(texts(&mut app, "all"), ["11:01:01"]);
    let clock = node(&app, "clock");
    app.remove(clock);
    assert_eq!(app.deadline(), None);
}

#[test]
fn what_a_widget_cuts_to_fit_is_no_input_and_comes_back_with_room() {
    let mut app = column(
        "data = { n = 1, page = 2, at = [0, 40] }",
        "{ kind = 'pages', id = 'p', bind.selected = 'page', children = [{ kind = 'box', for = 'x in range(n)' }] },
         { kind = 'scroll-view', id = 'v', size = [50, 50], bind.scroll = 'at', children = [
            { kind = 'column', children = [{ kind = 'box', size = [9, 30], for = 'x in range(n)' }] }] }",
    );
    for (n, shown) in [(1, json!([0, [0, 0]])), (2, json!([1, [0, 10]])), (4, json!([2, [0, 40]]))] {
        app.step(&format!(r#"[{{"data": {{"n": {n}}}}}, {{"wait": 1}}]"#));
        assert_eq!(data(&app), json!({ "n": n, "page": 2, "at": [0, 40] }));
        assert_eq!(json!([get(&app, "p", "selected"), get(&app, "v", "scroll")]), shown);
    }
}

#[test]
fn a_menu_that_the_user_closes_tells_the_data() {
    let mut app = column(
        "data.open = true",
        "{ kind = 'menu', bind.visible = 'open', children = [{ kind = 'menu-item', text = 'a' }] }",
    );
    app.key("Escape");
    assert_eq!(data(&app)["open"], false);
}

#[test]
fn no_animation_and_no_other_form_of_a_key_gets_round_its_binding() {
    let mut app = column(
        "data.spans = ['rich']",
        "{ kind = 'label', id = 'x', text = 'own', bind = { spans = 'spans', opacity = '1' } }",
    );
    assert_has(&refusal(&mut app, r#"{"animate": "x", "to": {"opacity": 0}, "duration": 1}"#), "`opacity` is bound");
    assert_has(&refusal(&mut app, r#"{"set": "x", "text": "new"}"#), "`spans` is bound");
    assert_has(&refusal(&mut app, r#"{"set": "x", "bind": {"text": "a", "spans": "b"}}"#), "cannot both be bound");
    app.step(r#"{"data": {"spans": null}}"#);
    assert_eq!(texts(&mut app, "all"), ["own"]);
}

#[test]
fn a_patch_pays_for_each_table_that_it_copies_and_each_item_that_it_moves() {
    let mut app = column("data.a = []", "");
    let patch = |count, operation: fn(usize) -> serde_json::Value| {
        json!({ "data": Vec::from_iter((0..count).map(operation)) }).to_string()
    };
    let copies = patch(20, |at| json!({ "op": "copy", "from": "", "path": format!("/k{at}") }));
    assert_has(&refusal(&mut app, &copies), "more than 256 MiB");
    app.set_data("a", vec![0; 100_000]).unwrap();
    let additions = patch(6000, |_| json!({ "op": "add", "path": "/a/0", "value": 1 }));
    assert_has(&refusal(&mut app, &additions), "past the limit of work");
}
