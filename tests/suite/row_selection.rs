//! Selecting several rows, and hearing of scrolling.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use proptest::prelude::*;
use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::{Value, json};

use crate::common::{node, scene, seeded};

fn letters(more: &str) -> Harness {
    let items = json!(Vec::from_iter('a'..='z'));
    scene(
        &format!(
            "children = [{{ kind = 'list', id = 'l', size = [200, 300], row-height = 30, item-key = 'k', items = {items}, {more} }}]"
        ),
        200,
        300,
    )
}

/// Starts to note the value and the key of each signal with this name.
pub fn values(ui: &mut Ui, name: &'static str) -> impl Fn() -> Value + use<> {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let notes = heard.clone();
    ui.on_signal(move |ui, signal| {
        notes
            .borrow_mut()
            .extend((signal.name() == name).then(|| json!([ui.signal_value(signal), ui.signal_key(signal)])));
    });
    move || heard.take().into()
}

pub fn click_with(app: &mut Harness, modifiers: Modifiers, row: &str) {
    app.input(Input::Modifiers(modifiers));
    app.click(id(row));
    app.input(Input::Modifiers(Modifiers::NONE));
}

pub fn get(app: &mut Harness, id: &str, key: &str) -> Value {
    app.frame();
    json!(app.property(node(app, id), key).unwrap())
}

#[test]
fn the_mouse_selects_one_toggles_and_extends() {
    let mut app = letters("multiple = true");
    let (changes, clicks) = (values(&mut app, "selection-changed"), values(&mut app, "clicked"));
    app.click(id("l.3"));
    click_with(&mut app, Modifiers::SHIFT, "l.5");
    click_with(&mut app, Modifiers::SHIFT, "l.2");
    click_with(&mut app, Modifiers::PRIMARY, "l.7");
    click_with(&mut app, Modifiers::PRIMARY | Modifiers::SHIFT, "l.8");
    click_with(&mut app, Modifiers::PRIMARY, "l.3");
    let rows = Vec::from_iter(changes().as_array().unwrap().iter().map(|change| change[0].clone()));
    assert_eq!(json!(rows), json!([[3], [3, 4, 5], [2, 3], [2, 3, 7], [2, 3, 7, 8], [2, 7, 8]]));
    assert_eq!(clicks(), json!([[3, "d"]]));
    app.step(r#"{"click": "l.7", "button": "right"}"#);
    assert_eq!(changes(), json!([]));
    app.step(r#"{"click": "l.0", "button": "right"}"#);
    assert_eq!(changes(), json!([[[0], ["a"]]]));
    let row = node(&app, "l.0");
    assert!(app.semantics(row).value == Some(rimlight::Value::Bool(true)) && app.semantics(node(&app, "l")).multiple);
}

#[test]
fn a_finger_toggles_and_keys_do_all_that_the_mouse_does() {
    let mut app = letters("multiple = true");
    for row in ["l.1", "l.4", "l.6", "l.4"] {
        app.tap(id(row));
    }
    assert_eq!(get(&mut app, "l", "selection"), json!([1, 6]));
    for (key, expected) in [
        ("ArrowDown", json!([5])),
        ("Shift+ArrowDown", json!([5, 6])),
        ("Ctrl+ArrowDown", json!([5, 6])),
        ("Ctrl+ArrowDown", json!([5, 6])),
        ("Space", json!([5, 6, 8])),
        ("Enter", json!([5, 6, 8])),
        ("Shift+Home", json!(Vec::from_iter(0..=8))),
        ("Ctrl+A", json!(Vec::from_iter(0..26))),
    ] {
        assert!(app.key(key), "{key}");
        assert_eq!(get(&mut app, "l", "selection"), expected, "{key}");
    }
    let mut single = letters("selected = 2");
    single.step(r#"{"focus": "l"}"#);
    assert!(!single.key("Ctrl+A") && !single.key("Shift+ArrowDown"));
}

#[test]
fn the_selection_follows_its_items_and_writes_back() {
    let toml = "data = { picked = [1, 2] }\nchildren = [{ kind = 'list', id = 'l', size = [200, 300], multiple = true, item-key = 'k', items = ['a', 'b', 'c'], bind.selection = 'picked' }]";
    let mut app = scene(toml, 200, 300);
    app.tap(id("l.0"));
    app.tap(id("l.1"));
    assert_eq!(get(&mut app, "root", "data"), json!({ "picked": [0, 2] }));
    let mut app = letters("multiple = true, selection = [0, 2, 3]");
    app.step(r#"{"set": "l", "items": ["d", "x", "a", "b"]}"#);
    assert_eq!(get(&mut app, "l", "selection"), json!([0, 2]));
}

#[test]
fn scrolling_is_reported_when_asked_for_and_only_as_other_rows_show() {
    for height in ["30", "'auto', parts.row.padding = [5.3, 0]"] {
        let list = |more| {
            format!(
                "children = [{{ kind = 'list', id = 'l', size = [200, 300], items = {}, row-height = {height}, {more} }}]",
                json!(Vec::from_iter(0..26))
            )
        };
        let mut app = scene(&list("scroll-events = true"), 200, 300);
        let heard = values(&mut app, "scrolled");
        for by in [40.0, 5.0, 9999.0, 10.0] {
            app.wheel([50, 50], 0.0, by);
        }
        app.step(r#"{"set": "l", "scroll": 0}"#);
        let shown = |first, last| json!([{ "first": first, "last": last, "remaining": 25 - last }, null]);
        assert_eq!(heard(), json!([shown(1, 11), shown(16, 25)]), "{height}");
        let mut app = scene(&list("selected = 0"), 200, 300);
        let heard = values(&mut app, "scrolled");
        assert!(app.wheel([50, 50], 0.0, 99.0) && heard() == json!([]));
    }
}

#[test]
fn a_callback_loads_more_as_the_end_comes_near() {
    let mut ui = Ui::new();
    let list = ui.add(ui.root(), List::new(20, |_, _, _| {}).with_row_height(30.0).with_size(200.0, 300.0));
    ui.on(list, List::SCROLLED, move |ui, shown| {
        let count = ui[list].count() + if shown.remaining < 5 { 20 } else { 0 };
        ui[list].change_rows(count, |_| false);
    });
    let mut app = Harness::new(ui, 200, 300);
    (0..10).for_each(|_| _ = app.wheel([50, 50], 0.0, 150.0));
    assert_eq!((app[list].count(), app[list].scroll()), (80, 1500.0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_selection_is_a_set(edits in prop::collection::vec((0..30_usize, 0..5_usize), 0..30)) {
        let (mut own, mut model) = (RowSelection::default(), BTreeSet::new());
        for (at, length) in edits {
            if length == 0 {
                own.toggle(at);
                _ = model.remove(&at) || model.insert(at);
            } else {
                own.add(at..at + length - 1);
                model.extend(at..at + length - 1);
            }
            prop_assert!(own.len() == model.len() && (0..40).all(|at| own.contains(at) == model.contains(&at)));
            prop_assert_eq!(&own, &RowSelection::from_iter(model.iter().copied()));
        }
    }
}

#[test]
fn a_bound_index_follows_its_item_unless_the_same_patch_gives_another() {
    for kind in ["'list'", "'table', columns = [{ key = 'text' }]"] {
        let list = format!(
            "{{ kind = {kind}, id = 'l', size = [200, 300], item-key = 'k', bind = {{ selected = 's', items = 't' }} }}"
        );
        let mut app = scene(&format!("data = {{ t = ['a', 'b', 'c'], s = 0 }}\nchildren = [{list}]"), 200, 300);
        app.click(id("l.1"));
        for (patch, expected) in [
            (json!({ "t": ["b", "c"] }), 0),
            (json!({ "t": ["x", "y", "b", "c"], "s": 3 }), 3),
            (json!({ "t": ["c"] }), 0),
        ] {
            app.step(&json!({ "data": patch }).to_string());
            assert_eq!(
                [get(&mut app, "l", "selected"), get(&mut app, "root", "data")["s"].take()],
                [expected; 2],
                "{kind} {patch}"
            );
        }
    }
}
