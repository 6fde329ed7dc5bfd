//! The table: its header, sorting, resizing and cells.

use std::cell::RefCell;
use std::rc::Rc;

use rimlight::testing::{Harness, id, text};
use rimlight::*;
use serde_json::{Value, json};

use crate::common::{NOTHING, listen, node, rect};
use crate::row_selection::{click_with, get, values};

fn pumps(keys: Value) -> Harness {
    let mut table = json!({
        "kind": "table", "id": "t", "size": [400, 240], "row-height": 30, "item-key": "tag",
        "columns": [{ "key": "name", "title": "Pump", "sortable": true }, { "key": "flow", "sortable": true, "align": "end", "width": 100 }, { "key": "act" }],
        "items": [
            { "tag": "a", "name": "pump 10", "flow": 9.5 }, { "tag": "b", "name": "Pump 9", "flow": "100.25" }, { "tag": "c", "flow": -3 },
            { "tag": "d", "name": "Aerator", "flow": { "text": "20", "color": "red" } }, { "tag": "e", "name": "Drain", "flow": null, "unused": [1] },
        ],
    });
    table.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Harness::new(Ui::from_json(&json!({ "children": [table] }).to_string()).unwrap(), 400, 240)
}

fn column(app: &mut Harness, key: &str) -> Value {
    (0..5).map(|row| get(app, &format!("t.{row}.{key}"), "text")).collect()
}

fn many(count: usize) -> Value {
    (0..count).map(|at| json!({ "tag": at, "name": format!("Pump {at}"), "flow": at * 7 % 100 })).collect()
}

#[test]
fn a_heading_sorts_numbers_as_numbers_and_words_as_people_do_with_blanks_last() {
    let mut app = pumps(json!({}));
    let heard = values(&mut app, "sorted");
    app.step(r#"{"click": "t.header.flow"}"#);
    assert_eq!(column(&mut app, "flow"), json!(["-3", "9.5", "20", "100.25", ""]));
    app.step(r#"{"click": "t.header.flow"}"#);
    assert_eq!(column(&mut app, "flow"), json!(["100.25", "20", "9.5", "-3", ""]));
    app.tap(id("t.header.name"));
    app.click(id("t.header.act"));
    assert_eq!(column(&mut app, "name"), json!(["Aerator", "Drain", "Pump 9", "pump 10", ""]));
    let sort = |column, descending| json!([{ "column": column, "descending": descending }, null]);
    assert_eq!(heard(), json!([sort("flow", false), sort("flow", true), sort("name", false)]));
    assert_eq!(app.semantics(node(&app, "t.header.name")).descending, Some(false));
    app.step(r#"{"set": "t", "sort": null}"#);
    assert_eq!(column(&mut app, "name"), json!(["pump 10", "Pump 9", "", "Aerator", "Drain"]));
}

#[test]
fn selection_and_events_name_items_however_they_are_sorted() {
    let mut app = pumps(
        json!({ "sort": { "column": "flow", "descending": true }, "selected": 2, "multiple": true, "selection": [2] }),
    );
    let (clicks, changes) = (values(&mut app, "clicked"), values(&mut app, "selection-changed"));
    assert_eq!(app.semantics(node(&app, "t.3")).value, Some(rimlight::Value::Bool(true)));
    app.click(id("t.0.name"));
    click_with(&mut app, Modifiers::SHIFT, "t.1");
    assert_eq!((clicks(), changes()), (json!([[1, "b"]]), json!([[[1], ["b"]], [[1, 3], ["b", "d"]]])));
    app.click(id("t.header.name"));
    assert_eq!((get(&mut app, "t", "selection"), get(&mut app, "t", "selected")), (json!([1, 3]), json!(3)));
    app.step(r#"{"set": "t", "items": [{"tag": "d", "name": "Z"}, {"tag": "x", "name": "A"}]}"#);
    assert_eq!((get(&mut app, "t", "selection"), get(&mut app, "t.1.name", "text")), (json!([0]), json!("Z")));
}

#[test]
fn a_press_on_a_cell_follows_its_item_through_new_data() {
    let template = json!([{ "kind": "button", "id": "act", "text": "Stop", "size": [60, 26] }, { "kind": "label", "id": "hidden" }]);
    let mut app = pumps(json!({ "template": template, "sort": { "column": "flow" } }));
    let heard = values(&mut app, "clicked");
    assert_eq!(rect(&mut app, "t.1.act"), Rect::new(262.0, 72.0, 60.0, 26.0));
    app.press(id("t.1.act"));
    app.step(r#"{"set": "t", "items": [{"tag": "a", "flow": 70}, {"tag": "b", "flow": 1}, {"tag": "c", "flow": 2}]}"#);
    app.release([290, 85]);
    assert!(heard() == json!([[null, "a"]]) && app.find_node("t.0.hidden").is_none());
}

#[test]
fn the_header_stays_while_only_the_rows_on_screen_exist_and_scrolls_sideways_with_them() {
    let mut app = pumps(json!({ "items": many(5000), "column-widths": [{ "column": "name", "width": 500 }] }));
    let heard = listen(&mut app);
    app.wheel([50, 100], 70.0, 3015.0);
    assert_eq!(
        (rect(&mut app, "t.header.flow"), rect(&mut app, "t.101.flow").x),
        (Rect::new(430.0, 0.0, 100.0, 40.0), 442.0)
    );
    assert!(rect(&mut app, "t.100").y == 25.0 && app.node_count() < 45);
    app.click([50, 35]);
    assert!(heard()[0].starts_with("sorted"));
    app.step(r#"[{"focus": "t"}, {"key": "ArrowDown"}]"#);
    assert_eq!(rect(&mut app, "t.100").y, 40.0);
}

#[test]
fn a_divider_follows_the_pointer_in_both_directions_and_a_lost_finger_puts_it_back() {
    for (direction, sign) in [("ltr", 1.0), ("rtl", -1.0)] {
        let mut app = pumps(json!({ "direction": direction }));
        let (heard, divider) = (values(&mut app, "resized"), node(&app, "t.divider.flow"));
        let from = app.click_point(divider).unwrap();
        let to = |by: f32| PixelPoint::new(from.x + sign * by, from.y);
        assert_eq!(from.x, 200.0 + sign * 50.0);
        app.input(Input::Press(Pointer::Touch(0), from));
        for (by, reached) in [(20.0, 20.0), (45.0, 45.0), (-90.0, -36.0), (30.0, 30.0)] {
            app.input(Input::Move(Pointer::Touch(0), to(by)));
            assert_eq!(app.click_point(divider), Some(to(reached)), "{direction}");
        }
        app.input(Input::Release(Pointer::Touch(0), to(30.0)));
        assert_eq!(heard(), json!([[{ "column": "flow", "width": 130 }, null]]));
        assert_eq!((rect(&mut app, "t.0.flow").width, rect(&mut app, "t.0.name").width), (106.0, 126.0));
        assert_eq!(rect(&mut app, "t.0.flow").center().x, rect(&mut app, "t.header.flow").center().x);
        app.input(Input::Press(Pointer::Touch(0), to(30.0)));
        app.input(Input::Move(Pointer::Touch(0), to(70.0)));
        app.input(Input::Cancel(Pointer::Touch(0)));
        assert!(app.click_point(divider) == Some(to(30.0)) && heard() == json!([]));
    }
}

#[test]
fn the_keyboard_reaches_each_heading_through_one_stop() {
    let mut app = pumps(json!({}));
    for key in ["Tab", "Tab", "ArrowRight", "Enter", "Shift+ArrowRight"] {
        assert!(app.key(key), "{key}");
    }
    assert_eq!(
        (get(&mut app, "t", "sort"), rect(&mut app, "t.header.flow").width),
        (json!({ "column": "flow" }), 116.0)
    );
    app.key("Tab");
    assert_eq!(app.focus(), Some(node(&app, "t")));
}

#[test]
fn a_repeat_gives_rows_whose_children_line_up_and_sorts_by_its_expression() {
    let toml = r#"
        data = { order = { column = "n" }, rows = [{ n = 2, s = "b" }, { n = 3, s = "a" }, { n = 1, s = "c" }] }
        [[children]]
        kind = "table"
        id = "t"
        size = [400, 240]
        columns = [{ key = "n", sortable = true }, { key = "s", sortable = true }]
        bind.sort = "order"
        [[children.children]]
        kind = "row"
        id = "r"
        for = "r in rows | sort(attribute=order.column, reverse=order.descending | default(false))"
        key = "r.s"
        children = [{ kind = "label", id = "n", bind.text = "r.n", bind.visible = "r.n < 3" }, { kind = "label", id = "s", bind.text = "r.s" }]
    "#;
    let mut app = crate::common::scene(toml, 400, 240);
    assert!(rect(&mut app, "r.c.s").y < rect(&mut app, "r.a.s").y);
    assert_eq!([rect(&mut app, "r.c.s").x, rect(&mut app, "r.a.s").x], [212.0; 2]);
    app.click(id("t.header.s"));
    assert!(rect(&mut app, "r.c.s").y > rect(&mut app, "r.a.s").y);
}

#[test]
fn rust_gives_fields_and_cells_of_its_own() {
    let (flows, stopped) = (Rc::new(RefCell::new(vec![5.0, 1.0, 3.0])), Rc::new(RefCell::new(Vec::new())));
    let (source, notes) = (flows.clone(), stopped.clone());
    let table = Table::new([TableColumn::new("flow", "Flow"), TableColumn::new("stop", "")])
        .with_items(3, move |item, _| source.borrow()[item].into())
        .with_sort(Sort::descending("flow"))
        .with_cell(
            "stop",
            move |ui, row| {
                let (button, notes) = (ui.add(row, Button::new("")), notes.clone());
                ui.on(button, Button::CLICKED, move |ui, ()| notes.borrow_mut().push(Table::item_of(ui, button)));
                button
            },
            |ui, button, item| ui[button].set_text(format!("Stop {item}")),
        );
    let mut ui = Ui::new();
    let table = ui.add(ui.root(), table.with_size(300.0, 240.0));
    let mut app = Harness::new(ui, 300, 240);
    app.press(text("Stop 1"));
    flows.borrow_mut()[1] = 4.5;
    flows.borrow_mut().push(9.0);
    app[table].change_items(4, |item| item == 1);
    app.release(text("Stop 1"));
    assert_eq!(([0, 1, 2, 3].map(|row| app[table].item_in_row(row)), stopped.take()), ([3, 0, 1, 2], vec![Some(1)]));
    app.locate(text("4.5"));
}

#[test]
fn odd_tables_draw_and_bad_ones_say_why() {
    for keys in [
        json!({ "columns": [] }),
        json!({ "items": [] }),
        json!({ "size": [0, 0] }),
        json!({ "sort": { "column": "gone" } }),
    ] {
        let mut app = pumps(keys);
        let heard = listen(&mut app);
        app.frame();
        assert!(!app.update() && heard() == NOTHING);
    }
    let mut app = pumps(json!({}));
    for (keys, cause) in [
        (r#""columns": [{"key": "a"}, {"key": "a"}]"#, "an earlier column has the same `key`"),
        (r#""columns": [{"title": "a"}]"#, "`key`"),
        (r#""columns": [{"key": "unused"}]"#, "expected"),
        (r#""items": [{"tag": 1, "flow": {"colour": "red"}}]"#, "did you mean `color`"),
    ] {
        let error = app.apply(&format!(r#"{{"set": "t", {keys}}}"#).parse().unwrap()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn neither_the_header_s_keys_nor_a_set_scroll_move_what_they_are_not_about() {
    let mut app =
        pumps(json!({ "items": many(30), "scroll": 300, "column-widths": [{ "column": "name", "width": 500 }] }));
    ["Tab", "Tab", "ArrowRight"].into_iter().for_each(|key| assert!(app.key(key)));
    assert_eq!((get(&mut app, "t", "scroll"), rect(&mut app, "t.header.flow").right()), (json!(300), 394.0));
    app.step(r#"{"set": "t", "scroll": 50}"#);
    assert_eq!(rect(&mut app, "t.header.flow").right(), 394.0);
}

#[test]
fn numbers_with_units_sort_by_their_value() {
    let items = ["1.5 bar", "1.10.0", "-3 bar", "1.25 bar", "-10 bar"].map(|flow| json!({ "tag": flow, "flow": flow }));
    let mut app = pumps(json!({ "items": items, "sort": { "column": "flow" } }));
    assert_eq!(column(&mut app, "flow"), json!(["-10 bar", "-3 bar", "1.25 bar", "1.5 bar", "1.10.0"]));
}

#[test]
fn numbers_in_texts_sort_as_the_table_s_language_writes_them() {
    for (language, sorted) in [
        ("en", ["-1,000", "25.00", "900.00", "1,200.00", "1,000,000 kg"]),
        ("en", ["1e-3", "2,25", "2,5", "3, or more", "1,2,3"]),
        ("en", ["-$5.00", "$25.00", "CA$900.00", "€1,200.00", "CHF\u{a0}2,000.00"]),
        ("de", ["1,250", "2,25\u{a0}€", "2,5", "900", "1.200,00"]),
        ("de", ["0.125", "2.25", "2.5", "12.3456", "100"]),
        ("fr", ["2,5", "3 1000", "900", "1\u{202f}200,5", "12 000"]),
        ("sv", ["−10", "−9,5", "0", "900", "1\u{a0}200"]),
        ("en-IN", ["5", "900", "99,999", "1,00,000", "12,34,567.5"]),
    ] {
        let items = [3, 0, 4, 2, 1].map(|at| json!({ "tag": at, "flow": sorted[at] }));
        let mut app = pumps(json!({ "items": items, "sort": { "column": "flow" }, "language": language }));
        assert_eq!(column(&mut app, "flow"), json!(sorted), "{language}");
    }
}

#[test]
fn a_change_of_language_sorts_again() {
    let items = ["1,250", "7", "900", "2000", "3000"].map(|flow| json!({ "tag": flow, "flow": flow }));
    let mut app = pumps(json!({ "items": items, "sort": { "column": "flow" } }));
    assert_eq!(column(&mut app, "flow"), json!(["7", "900", "1,250", "2000", "3000"]));
    app.step(r#"{"set": "root", "language": "de"}"#);
    assert_eq!(column(&mut app, "flow"), json!(["1,250", "7", "900", "2000", "3000"]));
}
