//! The tree widget.

use rimlight::testing::{Harness, id, text};
use rimlight::*;
use serde_json::{Value, json};

use crate::common::{NOTHING, listen, millis, node, rect};
use crate::row_selection::{click_with, get, values};

fn plant(keys: Value) -> Harness {
    let items = json!([
        { "text": "Plant", "children": [{ "text": "Pumps", "key": "p", "children": ["Feed", "Drain"] }, { "text": "Logs", "lazy": true }] },
        "Office",
    ]);
    let mut tree = json!({ "kind": "tree", "id": "t", "size": [300, 240], "row-height": 30, "items": items });
    tree.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Harness::new(Ui::from_json(&json!({ "children": [tree] }).to_string()).unwrap(), 300, 240)
}

fn shown(app: &mut Harness) -> String {
    app.frame();
    let mut rows = Vec::from_iter(app.children(node(app, "t")).map(|row| (app[row].row_index(), app.semantics(row))));
    rows.sort_by_key(|row| row.0);
    Vec::from_iter(rows.iter().map(|(_, own)| "-".repeat(own.depth.unwrap()) + &own.name)).join(" ")
}

#[test]
fn an_arrow_or_a_double_click_opens_and_a_click_selects() {
    let mut app = plant(json!({}));
    let heard = listen(&mut app);
    app.step(r#"{"click": "t.Plant.arrow", "touch": 0}"#);
    assert_eq!((shown(&mut app), heard()), ("Plant -Pumps -Logs Office".into(), vec!["expanded t Plant".into()]));
    app.click(text("Pumps"));
    app.click(text("Pumps"));
    assert_eq!(shown(&mut app), "Plant -Pumps --Feed --Drain -Logs Office");
    app.click(id("t.p/Drain"));
    assert_eq!(
        (get(&mut app, "t", "selected"), get(&mut app, "t", "expanded")),
        (json!("p/Drain"), json!(["Plant", "p"]))
    );
    heard();
    app.click(id("t.Plant.arrow"));
    assert_eq!(heard(), ["changed t Plant", "collapsed t Plant"]);
}

#[test]
fn the_arrow_keys_walk_it_in_both_directions() {
    for (direction, onwards, back) in [("ltr", "ArrowRight", "ArrowLeft"), ("rtl", "ArrowLeft", "ArrowRight")] {
        let mut app = plant(json!({ "direction": direction }));
        app.key("Tab");
        let keys = ["ArrowDown", onwards, onwards, onwards, onwards, "ArrowDown", back, back, back];
        let visited = keys.map(|key| (app.key(key), get(&mut app, "t", "selected")).1);
        assert_eq!(json!(visited), json!(["Plant", "Plant", "p", "p", "p/Feed", "p/Drain", "p", "p", "Plant"]));
        assert_eq!(shown(&mut app), "Plant -Pumps -Logs Office");
        assert_eq!(rect(&mut app, "t.p.arrow").center().x < 150.0, direction == "ltr");
    }
}

#[test]
fn a_lazy_item_asks_for_its_children_and_spins_until_they_come() {
    let mut app = plant(json!({ "expanded": ["Plant"] }));
    let (loads, row) = (values(&mut app, "load-requested"), node(&app, "t.Plant/Logs"));
    assert!(app.perform(row, Action::Increment));
    app.wait(millis(100));
    assert!(
        loads() == json!([["Plant/Logs", null]])
            && app.deadline().is_some()
            && app.semantics(row).expanded == Some(true)
    );
    app.step(r#"[{"append": "t", "parent": "Plant/Logs", "items": ["May"]}, {"append": "t", "parent": "Plant/Logs/May", "items": ["1"]}]"#);
    assert_eq!((shown(&mut app), app.deadline()), ("Plant -Pumps -Logs --May Office".into(), None));
    app.click(id("t.Plant/Logs.arrow"));
    app.click(id("t.Plant/Logs.arrow"));
    assert_eq!(loads(), json!([]));
}

#[test]
fn what_is_open_and_selected_outlasts_new_items_and_binds() {
    let toml = r#"
        data = { all = [{ text = "A", children = ["x", "y"] }], open = ["A"], picked = ["A/y"] }
        children = [{ kind = "tree", id = "t", size = [300, 240], multiple = true, bind = { selection = "picked", expanded = "open", items = "all" } }]
    "#;
    let mut app = crate::common::scene(toml, 300, 240);
    let (heard, row) = (listen(&mut app), node(&app, "t.A/y"));
    app.step(r#"{"data": {"all": [{"text": "B", "children": [".."]}, {"text": "A", "children": ["y"]}]}}"#);
    assert!(shown(&mut app) == "B A -y" && node(&app, "t.A/y") == row && heard() == NOTHING);
    assert_eq!(app.semantics(row).value, Some(rimlight::Value::Bool(true)));
    click_with(&mut app, Modifiers::PRIMARY, "t.B");
    app.click(id("t.B.arrow"));
    let data = get(&mut app, "root", "data");
    assert_eq!((&data["picked"], &data["open"]), (&json!(["B", "A/y"]), &json!(["A", "B"])));
}

#[test]
fn a_large_tree_builds_only_what_shows() {
    let branch = |at| TreeItem::new(format!("b{at}")).with_children((0..300).map(|leaf| format!("l{leaf}")));
    let mut ui = Ui::new();
    let tree = ui.add(ui.root(), Tree::new((0..300).map(branch)).with_id("t").with_size(300.0, 240.0));
    assert!(ui[tree].scroll_to_item("b250/l120") && !ui[tree].scroll_to_item("b250/l300"));
    let mut app = Harness::new(ui, 300, 240);
    assert!(rect(&mut app, "t.b250/l120").bottom() == 240.0 && app.node_count() < 25);
    assert!(app[tree].set_children("b250", ["only"]) && app[tree].items()[250].children().len() == 1);
}

#[test]
fn bad_items_are_refused_with_their_cause() {
    let deep = (0..33).fold(json!([]), |below, _| json!([{ "text": "a", "children": below }]));
    let mut app = plant(json!({}));
    for (step, cause) in [
        (json!({ "set": "t", "items": ["a", "a"] }), "two items in one branch have the text `a`"),
        (json!({ "set": "t", "items": [{ "text": "a", "children": [{ "txt": "b" }] }] }), "did you mean `text`"),
        (json!({ "set": "t", "items": deep }), "at most 32 deep"),
        (json!({ "append": "t", "items": [{ "text": "b", "key": "p" }] }), "two items have the key `p`"),
        (json!({ "append": "t", "parent": "Plnt", "items": [] }), "no item with the key `Plnt`"),
    ] {
        let error = app.apply(&step.to_string().parse().unwrap()).unwrap_err().to_string();
        assert!(error.contains(cause) && shown(&mut app) == "Plant Office", "{error}");
    }
}

#[test]
fn a_lazy_item_that_is_said_to_be_open_waits_for_the_user() {
    let mut app = plant(json!({ "expanded": ["Plant", "Plant/Logs"] }));
    let loads = values(&mut app, "load-requested");
    assert_eq!((app.deadline(), app.semantics(node(&app, "t.Plant/Logs")).expanded), (None, Some(false)));
    app.click(id("t.Plant/Logs.arrow"));
    assert!(loads() == json!([["Plant/Logs", null]]) && app.deadline().is_some());
}

#[test]
fn a_selection_keeps_its_range_through_new_items_and_its_hidden_ones_through_a_tap() {
    let mut app = plant(json!({ "multiple": true }));
    app.step(r#"{"reveal": "t", "item": "p/Feed"}"#);
    app.click(id("t.p"));
    app.step(r#"[{"key": "Shift+ArrowDown"}, {"append": "t", "items": ["Shed"]}, {"key": "Shift+ArrowDown"}]"#);
    assert_eq!(get(&mut app, "t", "selection"), json!(["p", "p/Feed", "p/Drain"]));
    app.click(id("t.p.arrow"));
    app.tap(id("t.Shed"));
    assert_eq!(get(&mut app, "t", "selection"), json!(["p/Feed", "p/Drain", "p", "Shed"]));
}

#[test]
fn a_scroll_is_a_place_among_the_items_that_come_with_it() {
    for step in [r#""scroll": 5, "items": ["b", "x", "y"]"#, r#""items": ["b", "x", "y"], "scroll": 5"#] {
        let mut app = plant(json!({ "size": [300, 50], "items": ["a", "b", "c"], "scroll": 13 }));
        app.step(&format!(r#"{{"set": "t", {step}}}"#));
        assert_eq!(app.property(node(&app, "t"), "scroll").unwrap().as_f64(), Some(5.0), "{step}");
    }
}
