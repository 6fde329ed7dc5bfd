//! `for` and `key`, among other children and in a list.

use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::json;

use super::{assert_has, column, data, get, load_error, refusal, texts};
use crate::common::{node, rect};

fn items(skus: &str) -> String {
    json!({ "data": { "items": Vec::from_iter(skus.chars().map(|sku| json!({ "sku": sku }))) } }).to_string()
}

/// Starts to note the id and the key of each signal.
fn keys(app: &mut Harness) -> State<Vec<String>> {
    let heard = app.store(Vec::new());
    app.on_signal(move |ui, event| {
        let line = format!("{} {:?}", ui[event.node()].id().unwrap_or("-"), ui.signal_key(event));
        ui[heard].push(line);
    });
    heard
}

#[test]
fn copies_stay_between_their_siblings_and_keep_their_state_as_their_keys_move() {
    let mut app = column(
        "",
        "{ kind = 'label', text = '<' }, { kind = 'checkbox', id = 'c', for = 'it in items', key = 'it.sku', bind.text = 'it.sku ~ loop.index' },
         { kind = 'label', for = 'it in items | reverse', bind.text = 'it.sku | upper' }, { kind = 'label', text = '>' }",
    );
    app.step(&items("ab"));
    let (b, clicks) = (app.find::<Checkbox>("c.b").unwrap(), app.store(0));
    app.on(b, Checkbox::CHANGED, move |ui, _| ui[clicks] += 1);
    app.step(r#"[{"add": "all", "node": {"kind": "label", "text": "+"}}, {"press": "c.b"}, {"release": "c.b"}]"#);
    app.step(&items("cbda"));
    assert_eq!(texts(&mut app, "all").concat(), "<c1b2d3a4ADBC>+");
    assert!(["c.c", "c.b", "c.d", "c.a"].map(|id| rect(&mut app, id).y).is_sorted());
    assert!(app[b].checked() && app.focus() == Some(b.into()));
    app.key("Tab");
    assert_eq!(app.focus(), Some(node(&app, "c.d")));
    app.step(&items("b"));
    app.click(id("c.b"));
    assert_eq!((texts(&mut app, "all").concat(), app[clicks]), ("<b1B>+".to_owned(), 2));
    app.step(&items(""));
    assert_eq!(app.node_count(), 5);
}

#[test]
fn ids_and_events_carry_the_key_of_the_nearest_copy() {
    let mut app = column(
        "data.groups = { x = [7], y = [8, 9] }",
        "{ kind = 'row', id = 'g', for = 'name, list in groups | items', key = 'name', children = [
            { kind = 'button', id = 'head', bind.text = 'name' },
            { kind = 'box', for = 'n in list', children = [{ kind = 'button', id = 'one', bind.text = 'name ~ n' }] },
        ] }",
    );
    let heard = keys(&mut app);
    assert_eq!(texts(&mut app, "all"), ["x", "x7", "y", "y8", "y9"]);
    app.step(r#"[{"click": "g.y.head"}, {"click": "g.y.one.1"}]"#);
    assert_eq!(app[heard], [r#"g.y.head "y""#, "g.y.one.1 1"]);
}

#[test]
fn an_item_that_was_picked_or_sorted_is_still_written_to_and_its_signal_is_heard() {
    let mut app = column(
        "data.jobs = [{ name = 'b' }, { name = 'c', done = true }, { name = 'a' }]",
        "{ kind = 'checkbox', id = 'job', for = \"j in jobs | rejectattr('done') | sort(attribute='name')\", key = 'j.name',
           bind = { text = 'j.name', checked = 'j.done' } }",
    );
    let heard = keys(&mut app);
    assert_eq!(texts(&mut app, "all"), ["a", "b"]);
    app.click(id("job.a"));
    assert_eq!((texts(&mut app, "all"), &app[heard]), (vec!["b".to_owned()], &vec![r#"job.a "a""#.to_owned()]));
    assert_eq!(data(&app)["jobs"][2], json!({ "name": "a", "done": true }));
}

#[test]
fn a_list_has_only_the_copies_on_screen_and_they_follow_their_items() {
    let mut app = column(
        "",
        "{ kind = 'list', id = 'list', size = [200, 60], row-height = 20, bind.selected = 'picked', children = [
            { kind = 'label', id = 'row', for = 'it in items', key = 'it.sku', bind.text = 'it.name or it.sku' }] }",
    );
    let heard = keys(&mut app);
    app.set_data("items", Vec::from_iter((0..20_000).map(|sku| json!({ "sku": sku })))).unwrap();
    assert_eq!(texts(&mut app, "all"), ["0", "1", "2"]);
    let second = node(&app, "row.1");
    app.step(r#"{"click": "row.1"}"#);
    app.step(
        r#"{"data": [{"op": "add", "path": "/items/1/name", "value": "one"}, {"op": "remove", "path": "/items/0"}]}"#,
    );
    assert_eq!(texts(&mut app, "all"), ["one", "2", "3"]);
    assert_eq!((node(&app, "row.1"), app.data::<u8>("picked").unwrap()), (second, 0));
    app.step(r#"[{"reveal": "list", "row": 19998}, {"assign": {"items[19998].name": "'last'"}}]"#);
    assert_eq!(texts(&mut app, "all"), ["19997", "19998", "last"]);
    assert_eq!((app.node_count(), &app[heard][..]), (9, &["list 1".to_owned(), "list 1".to_owned()][..]));
    assert_has(&refusal(&mut app, r#"{"set": "list", "items": ["a"]}"#), "already has one");
    app.step(r#"{"set": "list", "children": null}"#);
    app.step(r#"{"set": "list", "items": ["a"]}"#);
    assert_eq!(texts(&mut app, "all"), ["a"]);
}

#[test]
fn a_template_s_nodes_bind_and_listen() {
    let mut app = column(
        "data = { n = 1 }",
        "{ kind = 'list', id = 'l', items = [{ name = 'a' }], template = [{ kind = 'label', id = 'name' },
            { kind = 'button', id = 'more', bind.text = 'n', on.clicked = { assign.n = 'n + 1' } }] }",
    );
    app.step(r#"{"click": "l.0.more"}"#);
    app.step(r#"{"set": "l", "items": [{"name": "b"}, {"name": "c"}]}"#);
    assert_eq!(texts(&mut app, "all"), ["b", "2", "c", "2"]);
}

#[test]
fn bad_items_and_keys_are_refused_and_change_nothing() {
    let mut app = column(
        "",
        "{ kind = 'label', id = 'x', for = 'it in items', key = 'it.sku', bind.font-size = 'it.size' }, { kind = 'box', id = 'x.z' }",
    );
    app.step(&items("ab"));
    for (step, cause) in [
        (&*items("aca"), "items 0 and 2 have the same key, `a`"),
        (&items("z"), "the id `x.z` is already in use; in the copy for `z`"),
        (r#"{"data": {"items": [{}]}}"#, "the key of item 0 is neither a string nor a number"),
        (r#"{"data": {"items": 4}}"#, "expected a list to repeat over, found a number"),
        (r#"{"data": {"items": [{"sku": "c", "size": "big"}]}}"#, "in `font-size`"),
        (r#"{"set": "x.a", "for": "a in b"}"#, "`for` is given as a node is added"),
    ] {
        assert_has(&refusal(&mut app, step), cause);
    }
    app.step(r#"{"assign": {"items[1].size": "9"}}"#);
    assert_eq!(get(&app, "x.b", "font-size"), 9);
    for (keys, cause) in [
        ("for = 'items'", "expected a name, `in` and an expression"),
        ("for = 'x in items |'", "1:47: in `for`: unexpected end"),
        ("key = 'x'", "only stands beside that"),
        ("for = 'x in []', colour = 'red'", "unknown key `colour`"),
    ] {
        assert_has(&load_error(&format!("children = [{{ kind = 'box', {keys} }}]")), cause);
    }
}

#[test]
fn a_repeat_that_multiplies_past_the_limits_is_refused() {
    let mut app = column(
        "data.n = 1",
        "{ kind = 'box', for = 'a in range(n)', children = [{ kind = 'box', for = 'b in range(n)' }] }",
    );
    assert_has(&refusal(&mut app, r#"{"data": {"n": 70000}}"#), "a scene may have at most 120000 nodes");
    let nested = (0..60)
        .fold(String::new(), |inner, _| format!(r#"{{"kind": "box", "for": "a in []", "children": [{inner}]}}"#));
    assert_has(&refusal(&mut app, &format!(r#"{{"add": "all", "node": {nested}}}"#)), "may nest at most 50 deep");
}

#[test]
fn a_patch_of_both_the_items_and_the_selection_selects_that_row() {
    for rows in ["children = [{ kind = 'label', for = 'x in o', key = 'x' }]", "item-key = 'text', bind.items = 'o'"] {
        for items in [json!(["z", "a", "b"]), json!(["c", "d"])] {
            let mut app = column(
                "data = { o = ['a', 'b'], s = 0 }",
                &format!("{{ kind = 'list', id = 'l', bind.selected = 's', {rows} }}"),
            );
            app.step(&json!({ "data": { "o": items, "s": 1 } }).to_string());
            assert_eq!((get(&app, "l", "selected"), &data(&app)["s"]), (json!(1), &json!(1)), "{rows}");
        }
    }
}

#[test]
fn an_item_that_is_worked_out_cannot_be_changed_and_loop_knows_the_end() {
    let mut app = column(
        "data.stock = { pie = false }",
        "{ kind = 'checkbox', id = 'c', for = 'k, v in stock | items', bind = { checked = 'v', text = \"k ~ loop.length ~ ('.' if loop.last)\" } }",
    );
    app.click(id("c.0"));
    app.step(r#"{"data": {"stock": {"tea": true}}}"#);
    assert_eq!((get(&app, "c.0", "checked"), texts(&mut app, "all").concat()), (json!(false), "pie2tea2.".to_owned()));
    assert_has(
        &load_error("children = [{ kind = 'box', for = 'x in a if x > 1' }]"),
        "use a filter such as `selectattr`",
    );
}

#[test]
fn callbacks_may_change_the_data_and_the_tree_under_a_repeat() {
    for holder in ["column", "list"] {
        let button = "{ kind = 'button', id = 'b', for = 'it in items', key = 'it.sku', bind.text = 'it.sku', on.clicked = { assign.last = 'it.sku' } }";
        let mut app = column("", &format!("{{ kind = '{holder}', id = 'holder', children = [{button}] }}"));
        // It keeps the list at two items at most, and so is called again for its own change.
        app.on_data("items", |ui| {
            let items: Vec<serde_json::Value> = ui.data("items").unwrap();
            ui.set_data("items", &items[items.len().saturating_sub(2)..]).unwrap();
        })
        .unwrap();
        app.step(&items("abc"));
        assert_eq!(texts(&mut app, "all"), ["b", "c"]);
        let b = app.find::<Button>("b.b").unwrap();
        app.on(b, Button::CLICKED, |ui, ()| ui.patch_data(json!([{ "op": "remove", "path": "/items/0" }])).unwrap());
        app.click(b);
        assert_eq!((texts(&mut app, "all"), &data(&app)["last"]), (vec!["c".to_owned()], &json!("b")));
        let holder = node(&app, "holder");
        app.remove(holder);
        app.step(&items("de"));
        assert_eq!(app.node_count(), 2);
    }
}

#[test]
fn a_row_whose_item_goes_and_comes_back_between_frames_misses_no_change() {
    let mut app = column(
        "data = { n = 1, items = [0] }",
        "{ kind = 'list', children = [{ kind = 'label', for = 'it in items', bind.text = 'n' }] }",
    );
    assert_eq!(texts(&mut app, "all"), ["1"]);
    app.patch_data(json!({ "items": [], "n": 2 })).unwrap();
    app.set_data("items", [0]).unwrap();
    assert_eq!(texts(&mut app, "all"), ["2"]);
}

#[test]
fn a_key_that_is_too_large_to_be_exact_is_refused() {
    for key in ["it.sku", "it.sku or 0"] {
        let mut app = column("", &format!("{{ kind = 'label', id = 'l', for = 'it in items', key = '{key}' }}"));
        let error = refusal(&mut app, r#"{"data": {"items": [{"sku": 1}, {"sku": 1234567890123456789}]}}"#);
        assert_has(&error, "the key of item 1 is too large to be kept exactly; give it as a string");
        app.step(r#"{"data": {"items": [{"sku": 9007199254740991}]}}"#);
        assert!(app.find_node("l.9007199254740991").is_some());
    }
}
