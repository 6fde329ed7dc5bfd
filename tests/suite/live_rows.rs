//! Rows follow their data, and stay under the finger.

use std::cell::RefCell;
use std::rc::Rc;

use proptest::prelude::*;
use rimlight::testing::{Harness, id};
use rimlight::{Data, Label, List, TextField, Ui};
use serde_json::{Value, json};

use crate::command::{folder, run};
use crate::common::{NOTHING, lines, millis, node, rect, seeded};

/// Six rows of 50 fit. `keys` are further keys of the list.
fn orders(keys: Value) -> Harness {
    let template = json!([
        { "kind": "label", "id": "name" },
        { "kind": "button", "id": "buy", "text": "Buy" },
        { "kind": "checkbox", "id": "gift" },
        { "kind": "text-field", "id": "note", "size": [90, 30] },
    ]);
    let mut list = json!({ "kind": "list", "id": "l", "size": [380, 300], "row-height": 50, "template": template });
    list.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Harness::new(Ui::from_json(&json!({ "children": [list] }).to_string()).unwrap(), 400, 300)
}

fn items(keys: impl IntoIterator<Item = i32>) -> Value {
    keys.into_iter().map(|key| json!({ "sku": key, "name": "Tea" })).collect()
}

fn keyed(keys: impl IntoIterator<Item = i32>) -> Harness {
    orders(json!({ "item-key": "sku", "items": items(keys) }))
}

fn set(app: &mut Harness, items: Value) {
    app.step(&json!({ "set": "l", "items": items }).to_string());
}

fn scroll(app: &Harness) -> f64 {
    app[app.find::<List>("l").unwrap()].scroll()
}

/// Starts to note every signal with its key, as `"clicked l.1.buy 7"`.
fn listen(ui: &mut Ui) -> impl Fn() -> Vec<String> + use<> {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let notes = heard.clone();
    ui.on_signal(move |ui, signal| {
        let id = ui[signal.node()].id().unwrap_or_default();
        notes.borrow_mut().push(format!("{} {id} {}", signal.name(), json!(ui.signal_key(signal))));
    });
    move || heard.take()
}

#[test]
fn a_press_outlasts_a_change_of_its_row_even_if_that_pushes_the_button_aside() {
    let mut app = orders(json!({ "items": ["Tea", "Milk"] }));
    let (heard, button) = (listen(&mut app), node(&app, "l.1.buy"));
    let at = app.click_point(button).unwrap();
    app.press(at);
    set(&mut app, json!(["Tea", { "name": { "text": "Milk, one litre", "color": "red" } }]));
    app.release(at);
    let name = node(&app, "l.1.name");
    assert_eq!((heard(), lines(&mut app, name)), (vec!["clicked l.1.buy null".into()], vec!["Milk, one litre".into()]));
    assert!(node(&app, "l.1.buy") == button && rect(&mut app, "l.1.buy").x > at.x);
}

#[test]
fn a_press_follows_its_item_and_is_cancelled_if_that_goes_or_is_disabled() {
    let off = json!([{ "sku": 2, "name": "Tea", "buy": { "enabled": false } }]);
    for (after, expected) in [
        (items([9, 8, 1, 2, 3]), &["clicked l.3.buy 2"][..]),
        (items([2, 1]), &["clicked l.0.buy 2"]),
        (
            items(
                (10..500).chain(1..500).take(600).enumerate().map(|(at, key)| if at < 490 { key + 900 } else { key }),
            ),
            &["clicked l.491.buy 2"],
        ),
        (items([1, 3]), &[]),
        (off, &[]),
    ] {
        let mut app = keyed(1..4);
        let (heard, button) = (listen(&mut app), node(&app, "l.1.buy"));
        let at = app.click_point(button).unwrap();
        app.press(at);
        set(&mut app, after);
        app.release(at);
        assert_eq!(heard(), expected);
    }
}

#[test]
fn a_hold_whose_item_goes_is_released_under_its_key() {
    let jog = json!({ "kind": "button", "id": "jog", "press-events": true });
    let mut app = orders(json!({ "template": jog, "item-key": "jog", "items": ["x", "y"] }));
    let heard = listen(&mut app);
    app.press(id("l.0.jog"));
    set(&mut app, json!(["y"]));
    assert_eq!(heard(), [r#"pressed l.0.jog "x""#, r#"released l.0.jog "x""#]);
}

#[test]
fn what_is_on_show_stays_put_unless_the_list_is_at_its_start() {
    for (start, after, expected) in [
        (2000, items((-3..0).chain(0..100)), 2150.0),
        (2000, items(5..100), 1750.0),
        (2000, items(0..200), 2000.0),
        // The topmost row leaves for the front, and the others are followed.
        (2000, items([-1, 40].into_iter().chain(0..40).chain(41..100)), 2050.0),
        (2000, items((-1..43).chain(44..100)), 2050.0),
        (2000, items(55..100), 0.0),
        (2000, items((-9..40).chain(200..210).chain(50..100)), 2450.0),
        (2000, items((0..100).rev()), 2000.0),
        (0, items((-3..0).chain(0..100)), 0.0),
    ] {
        // No frame is drawn between the two.
        let mut app = keyed(0..100);
        app.step(&json!([{ "set": "l", "scroll": start }, { "set": "l", "items": after }]).to_string());
        assert_eq!(scroll(&app), expected);
    }
}

#[test]
fn scroll_and_selected_name_the_items_that_are_set_with_them() {
    let mut app = keyed(0..100);
    app.step(&format!(r#"{{"set": "l", "scroll": 500, "selected": 12, "items": {}}}"#, items(-5..100)));
    assert_eq!((scroll(&app), app[app.find::<List>("l").unwrap()].selected()), (500.0, Some(12)));
}

#[test]
fn a_rows_id_has_its_new_index_in_the_next_line_with_no_frame_between() {
    let mut app = keyed(0..3);
    let moved = node(&app, "l.0.name");
    for line in [json!({ "set": "l", "items": items(-1..3) }), json!({ "set": "l.1.name", "text": "Rye" })] {
        app.apply(&line.to_string().parse().unwrap()).unwrap();
    }
    assert_eq!(lines(&mut app, moved), ["Rye"]);
}

#[test]
fn a_fling_goes_on_through_a_change() {
    let [mut calm, mut busy] = [(); 2].map(|()| keyed(0..500));
    for app in [&mut calm, &mut busy] {
        app.step(r#"[{"press": [360, 280], "touch": 0}, {"move": [360, 250], "touch": 0}, {"wait": 0.05}]"#);
        app.step(r#"[{"release": [360, 100], "touch": 0}, {"wait": 0.1}]"#);
    }
    set(&mut busy, items(-2..500));
    calm.wait(millis(4000));
    busy.wait(millis(4000));
    assert!(scroll(&calm) > 900.0 && (scroll(&busy) - scroll(&calm) - 100.0).abs() < 1e-6);
}

#[test]
fn a_row_that_was_clicked_is_not_chased() {
    for target in ["l.1.buy", "l.1.name"] {
        let mut app = keyed(0..5000);
        app.click(id(target));
        set(&mut app, items((0..5000).rev()));
        assert_eq!(scroll(&app), 0.0);
    }
}

#[test]
fn a_list_leaves_its_start_or_its_end_only_while_a_row_is_in_use() {
    for (start, row, after, held, freed) in
        [(json!(0), "l.2", -2..20, 100.0, 0.0), (json!("end"), "l.17", 0..22, 700.0, 800.0)]
    {
        for (begin, end) in [("press", json!({ "release": [390, 9] })), ("click", json!({ "focus": null }))] {
            let mut app = orders(json!({ "item-key": "sku", "items": items(0..20), "scroll": start }));
            let target = format!("{row}.{}", if begin == "press" { "buy" } else { "note" });
            app.step(&json!({ begin: target }).to_string());
            let (used, before) = (node(&app, &target), rect(&mut app, &target));
            set(&mut app, items(after.clone()));
            assert_eq!((app.rect(used), scroll(&app)), (before, held));
            if begin == "press" {
                app.input(rimlight::Input::Cancel(rimlight::Pointer::Mouse));
            }
            app.step(&end.to_string());
            assert_eq!(scroll(&app), freed);
        }
    }
}

#[test]
fn a_list_goes_back_to_its_start_only_when_all_that_an_input_leads_to_is_done() {
    let unit = json!({ "kind": "dropdown", "id": "buy", "options": ["kg", "lb"] });
    let template = json!([{ "kind": "text-field", "id": "name", "size": [90, 30] }, unit]);
    let mut app = orders(json!({ "item-key": "sku", "items": items(0..20), "template": template }));
    let heard = listen(&mut app);
    app.click(id("l.0.name"));
    set(&mut app, items(-9..20));
    app.tap(id("l.13.buy"));
    set(&mut app, items(-11..20));
    app.step(r#"[{"key": "ArrowDown"}, {"key": "Enter"}]"#);
    assert_eq!((heard(), scroll(&app)), (vec!["changed l.15.buy 4".into()], 0.0));

    app.press([360, 280]);
    set(&mut app, items(-19..20));
    app.release([360, 280]);
    assert_eq!((heard().pop(), scroll(&app)), (Some("clicked l -6".into()), 0.0));
}

#[test]
fn a_hold_is_released_when_a_flick_takes_its_row_off_screen() {
    let jog = json!({ "kind": "button", "id": "jog", "press-events": true });
    let mut app = orders(json!({ "template": jog, "items": Vec::from_iter(0..50) }));
    let heard = listen(&mut app);
    app.step(r#"[{"press": "l.0.jog", "touch": 0}, {"move": [30, -90], "touch": 0}]"#);
    assert_eq!(heard(), ["pressed l.0.jog null", "released l.0.jog null"]);
}

#[test]
fn a_tap_picks_the_option_that_it_went_down_on_in_a_row_that_has_moved() {
    let sizes = json!({ "kind": "radio-group", "id": "name", "options": ["S", "L"] });
    let rows = |keys: &[i32]| Vec::from_iter(keys.iter().map(|key| json!({ "sku": key })));
    let mut app = orders(json!({ "template": sizes, "item-key": "sku", "items": rows(&[1]), "row-height": 90 }));
    let (group, heard) = (node(&app, "l.0.name"), listen(&mut app));
    let large = app.option_rect(group, 1).unwrap().center();
    let at = app.node_to_screen(group, large);
    app.press(at);
    set(&mut app, json!(rows(&[0, 1])));
    app.release(at);
    assert_eq!((heard(), app.property(group, "selected").unwrap()), (vec!["changed l.1.name 1".into()], 1.into()));
}

#[test]
fn an_offset_that_was_once_set_does_not_come_back() {
    let mut app = orders(json!({ "items": Vec::from_iter(0..100), "scroll": 2000 }));
    app.wheel([360, 9], 0.0, -2000.0);
    set(&mut app, json!(Vec::from_iter(0..10)));
    app.wheel([360, 9], 0.0, 900.0);
    set(&mut app, json!(Vec::from_iter(0..100)));
    assert_eq!(scroll(&app), 200.0);
}

#[test]
fn a_step_that_aims_at_a_row_which_its_line_removes_does_nothing() {
    for step in [r#"{"click": "l.2"}"#, r#"{"wheel": "l.2", "by": [0, 9]}"#, r#"{"reveal": "l.2.buy"}"#] {
        let mut app = keyed(0..3);
        let heard = listen(&mut app);
        app.step(&format!(r#"[{{"set": "l", "items": []}}, {step}]"#));
        assert_eq!(heard(), NOTHING);
    }
}

#[test]
fn a_list_in_a_row_passes_nothing_on_to_the_next_item() {
    let inner = json!({ "kind": "list", "id": "parts", "size": [90, 50], "items": [""], "template": { "kind": "checkbox", "id": "done" } });
    let mut app = orders(json!({ "template": [{ "kind": "label", "id": "name" }, inner], "items": ["Pump"] }));
    app.click(id("l.0.parts.0.done"));
    set(&mut app, json!(["Fan"]));
    assert_eq!(app.property(node(&app, "l.0.parts.0.done"), "checked").unwrap(), false.into());
}

#[test]
fn an_item_that_stops_blinking_is_at_rest() {
    let blink = json!({ "text": "Tea", "animation": { "to": { "opacity": 0 }, "duration": 1, "repeat": "forever" } });
    let mut app = orders(json!({ "item-key": "sku", "items": [{ "sku": 0, "name": blink }] }));
    app.wait(millis(900));
    set(&mut app, items([0]));
    assert!(app.bitmap() == keyed([0]).bitmap() && app.deadline().is_none());
}

#[test]
fn a_list_follows_its_end_again_once_the_user_is_back_there() {
    let mut app = orders(json!({ "items": Vec::from_iter(0..20), "scroll": "end" }));
    app.wheel([360, 9], 0.0, -90.0);
    set(&mut app, json!(Vec::from_iter(0..21)));
    assert_eq!(scroll(&app), 610.0);
    app.wheel([360, 9], 0.0, 140.0);
    app.click([360, 280]);
    set(&mut app, json!(Vec::from_iter(0..40)));
    assert_eq!(scroll(&app), 1700.0);
}

#[test]
fn what_the_user_did_stays_with_a_keyed_item_and_does_not_pass_to_another() {
    for (item_key, is_ticked) in [(json!("name"), true), (json!(null), false)] {
        let mut app = orders(json!({ "item-key": item_key, "items": ["Tea"] }));
        app.click(id("l.0.gift"));
        app.click(id("l.0.note"));
        app.type_text("no sugar");
        set(&mut app, json!([{ "name": "Tea", "buy": "More" }]));
        app.type_text("!");
        assert_eq!(app[app.find::<TextField>("l.0.note").unwrap()].text(), "no sugar!");
        assert_eq!(app.property(node(&app, "l.0.gift"), "checked").unwrap(), is_ticked.into());
    }
}

#[test]
fn steps_and_animations_leave_no_trace_on_the_next_item_of_a_row() {
    let mut app = orders(json!({ "items": ["Tea", "Milk"] }));
    app.step(r#"[{"set": "l.0.name", "color": "red"}, {"animate": "l.0.buy", "to": {"opacity": 0}, "duration": 1}]"#);
    app.step(r#"[{"animate": "l.0", "to": {"offset": [90, 0]}, "duration": 1}, {"set": "l.1", "background": "red"}]"#);
    app.step(r#"[{"remove": "l.1.buy"}, {"wait": 0.5}]"#);
    set(&mut app, json!(["Milk", "Rye"]));
    app.wait(millis(900));
    assert!(app.bitmap() == orders(json!({ "items": ["Milk", "Rye"] })).bitmap());
}

#[test]
fn a_context_menu_is_for_the_row_that_it_is_opened_on() {
    let menu = json!([{ "kind": "menu", "context": true, "children": [{ "kind": "menu-item", "id": "drop" }] }]);
    for opening in
        [r#"{"click": "l.5.name", "button": "right"}"#, r#"{"press": "l.5.name", "touch": 0}, {"wait": 0.6}"#]
    {
        let mut app = orders(json!({ "item-key": "sku", "items": items(10..20), "selected": 1, "children": menu }));
        let heard = listen(&mut app);
        app.step(&format!(r#"[{opening}, {{"click": "drop"}}]"#));
        assert_eq!(heard(), ["changed l 15", "clicked drop 15"]);
    }
    for (selectable, opening, expected) in [
        (false, r#"{"click": [360, 120], "button": "right"}"#, "clicked drop 12"),
        (true, r#"{"click": [360, 280], "button": "right"}"#, "clicked drop null"),
        (true, r#"{"focus": "l.3.buy"}, {"key": "Shift+F10"}"#, "clicked drop 13"),
        (true, r#"{"focus": "l"}, {"key": "Shift+F10"}"#, "clicked drop 11"),
    ] {
        let keys = json!({ "item-key": "sku", "items": items(10..14), "selected": 1, "selectable": selectable, "children": menu });
        let mut app = orders(keys);
        let heard = listen(&mut app);
        app.step(&format!(r#"[{opening}, {{"click": "drop"}}]"#));
        assert_eq!(heard().pop().unwrap(), expected);
    }
    let mut app = keyed(0..9);
    let heard = listen(&mut app);
    app.step(r#"[{"press": "l.2.name", "touch": 0}, {"wait": 0.6}]"#);
    assert_eq!(heard(), NOTHING);
}

#[test]
fn a_bad_key_is_named_and_changes_nothing() {
    let mut app = keyed(0..3);
    for (keys, expected) in [
        (
            r#""items": [{"sku": 1}, {"name": "a"}]"#,
            "1:36: in `items`: this item has no `sku`, which is the `item-key`",
        ),
        (r#""items": [{"sku": 1}, {"sku": "1"}, {"sku": 1.0}]"#, "1:58: in `items`: items 0 and 2 have the same key"),
        (r#""items": [{"sku": true}]"#, "expected a string or a number as the item's key, found"),
        (r#""items": [{"sku": 9007199254740993}]"#, "give it as a string"),
        (r#""item-key": "name""#, "items 0 and 1 have the same key"),
        (r#""item-key": 7"#, "in `item-key`: expected a string"),
    ] {
        let error = app.apply(&format!(r#"{{"set": "l", {keys}}}"#).parse().unwrap()).unwrap_err().to_string();
        assert!(error.contains(expected) && app.frame().is_empty(), "{error}");
    }
    assert_eq!(app.property(node(&app, "l"), "item-key").unwrap(), Data::from("sku"));
}

#[test]
fn the_command_gives_the_key_with_an_event() {
    let scene =
        r#"children = [{ kind = "list", id = "l", size = [90, 90], item-key = "sku", items = [{ sku = "A7" }] }]"#;
    let (_, report, _) = run(&folder(&[("l.toml", scene), ("s", r#"{"click": "l.0"}"#)]), "inspect l.toml --steps s");
    assert!(report.contains(r#"{"event":"clicked","id":"l","value":0,"key":"A7"}"#), "{report}");
}

#[test]
fn an_updater_keeps_the_rows_of_a_list_that_rust_fills() {
    let mut ui = Ui::new();
    let (prices, built) = (ui.store(vec![10, 20]), ui.store(0));
    let list = List::new(2, move |ui, row, index| {
        ui[built] += 1;
        ui.add(row, Label::new(ui[prices][index].to_string()));
    });
    let list = list.with_keys([1, 2]).with_updater(move |ui, row, index| {
        let (label, text) = (ui.children(row).find_map(|own| ui.downcast::<Label>(own)), ui[prices][index].to_string());
        ui[label.unwrap()].set_text(text);
    });
    let list = ui.add(ui.root(), list.with_id("l").with_size(200, 200));
    let mut app = Harness::new(ui, 200, 200);
    let heard = crate::common::listen(&mut app);
    app.press([50, 60]);
    app[prices] = vec![21, 10];
    app[list].set_keys([2, 1]);
    app[list].set_row_height(40.0);
    app.release([50, 60]);
    assert_eq!((heard(), app[built]), (vec!["changed l 0".into(), "clicked l 0".into()], 2));
    assert_eq!(app.locate_all(rimlight::testing::text("21")).len(), 1);
}

/// Items with distinct keys, in any order, whose nodes differ in their keys, kinds and children.
fn any_items() -> impl Strategy<Value = Vec<Value>> {
    let names = vec![
        json!("Tea"),
        json!(4.5),
        json!({ "text": "Rye", "color": "red", "font-size": 12 }),
        json!({ "kind": "button", "text": "Oats" }),
        json!({ "text": "Jam", "children": [{ "kind": "box", "size": [4, 4], "background": "blue" }] }),
        json!(null),
    ];
    let keys = prop::sample::subsequence(Vec::from_iter(0..24), 0..24);
    let looks = prop::collection::vec((prop::sample::select(names), 0..3), 24);
    (prop_oneof![3 => keys.clone(), 1 => keys.prop_shuffle()], looks).prop_map(|(keys, looks)| {
        let item = |(key, (name, tick)): (i32, (Value, i32))| {
            let mut item = json!({ "note": key, "name": name });
            if tick > 0 {
                item["gift"] = json!({ "checked": tick == 1 });
            }
            item
        };
        keys.into_iter().zip(looks).map(item).collect()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn updated_rows_equal_fresh_ones(updates in prop::collection::vec(any_items(), 2..5), is_keyed: bool) {
        let item_key = is_keyed.then_some("note");
        let mut app = orders(json!({ "item-key": item_key }));
        for items in updates {
            set(&mut app, json!(items));
            let mut fresh = orders(json!({ "item-key": item_key, "items": items }));
            prop_assert!(app.bitmap() == fresh.bitmap());
            for index in 0..items.len().min(6) {
                let id = format!("l.{index}.buy");
                prop_assert_eq!(rect(&mut app, &id), rect(&mut fresh, &id));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_tap_hits_the_item_that_it_went_down_on_or_nothing(
        before in any_items(),
        updates in prop::collection::vec(any_items(), 1..4),
        start in prop_oneof![Just(json!(0)), Just(json!("end")), (0..900).prop_map(|at| json!(at))],
        y in 0..300,
    ) {
        let mut app = orders(json!({ "item-key": "note", "items": before, "scroll": start }));
        let (heard, pressed) = (listen(&mut app), before.get((scroll(&app) as usize + y as usize) / 50));
        app.step(&json!({ "press": [360, y], "touch": 0 }).to_string());
        let key = pressed.map(|item| &item["note"]).filter(|&key| updates.iter().all(|items| items.iter().any(|own| own["note"] == *key)));
        for items in &updates {
            set(&mut app, json!(items));
        }
        app.step(&json!({ "release": [360, y], "touch": 0 }).to_string());
        let clicks = Vec::from_iter(heard().into_iter().filter(|signal| signal.starts_with("clicked")));
        prop_assert_eq!(clicks, Vec::from_iter(key.map(|key| format!("clicked l {key}"))));
    }

    #[test]
    fn an_item_that_keeps_its_index_or_its_neighbours_keeps_its_place(
        start in 1..2000_usize,
        y in 0..300_usize,
        edits in prop::collection::vec((0..60_usize, any::<bool>()), 0..9),
        inserts: bool,
    ) {
        let (shown, mut keys) = (start / 50..(start + 349) / 50, Vec::from_iter(0..60));
        let tapped = (start + y) / 50;
        let mut app = orders(json!({ "item-key": "sku", "items": items(keys.clone()), "scroll": start }));
        for (new, (at, adds)) in (100..).zip(edits) {
            match keys.iter().position(|&key| key == at as i32) {
                Some(index) if !inserts && at != tapped => keys[index] = new,
                Some(index) if inserts && !shown.contains(&at) && adds => keys.insert(index, new),
                Some(index) if inserts && !shown.contains(&at) && index > 0 => _ = keys.remove(index),
                _ => {}
            }
        }
        set(&mut app, items(keys));
        let heard = listen(&mut app);
        app.click([360, y as i32]);
        prop_assert_eq!(heard().pop(), Some(format!("clicked l {tapped}")));
    }
}
