//! Lists whose rows are each as high as they need.

use proptest::prelude::*;
use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::{Value, json};

use crate::common::{listen, millis, node, rect, seeded};

fn height_of(key: usize) -> usize {
    [20, 75, 31, 140, 12, 54, 330][key * 5 % 7]
}

fn item(key: usize) -> Value {
    let shade = format!("#{:02x}60{:02x}", key * 37 % 256, key * 101 % 256);
    json!({ "sku": key, "box": { "size": [100, height_of(key)], "background": shade } })
}

fn items(keys: impl IntoIterator<Item = usize>) -> Value {
    keys.into_iter().map(item).collect()
}

fn list(items: Value, scroll: Value) -> Harness {
    let list = json!({
        "kind": "list", "id": "l", "size": [200, 300], "row-height": "auto", "item-key": "sku", "items": items, "scroll": scroll,
        "template": [{ "kind": "box", "id": "box" }],
    });
    Harness::new(Ui::from_json(&json!({ "children": [list] }).to_string()).unwrap(), 200, 300)
}

/// How far the list is truly scrolled, going by the topmost row. It also checks that the rows abut and fill the list.
fn distance(app: &mut Harness) -> f32 {
    let list = node(app, "l");
    app.frame();
    let mut rows = Vec::from_iter(app.children(list).map(|row| (app[row].row_index(), row)));
    rows.sort_by_key(|row| row.0);
    let boxes = Vec::from_iter(rows.iter().map(|&(_, row)| app.rect(row)));
    assert!(boxes.windows(2).all(|pair| (pair[0].bottom() - pair[1].y).abs() < 0.01), "{boxes:?}");
    let (first, last) = (boxes[0], boxes[boxes.len() - 1]);
    assert!(first.y <= 0.01 && first.bottom() > 0.0 && last.y < 300.0 && last.bottom() >= 299.99, "{boxes:?}");
    (0..rows[0].0).map(height_of).sum::<usize>() as f32 - first.y
}

fn scroll(app: &Harness) -> Value {
    json!(app.property(node(app, "l"), "scroll").unwrap())
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn the_wheel_moves_rows_by_just_its_distance_and_a_fresh_list_at_that_scroll_looks_the_same(
        start in 0.0..2500.0, turns in prop::collection::vec(-900..900, 1..12),
    ) {
        let mut app = list(items(0..60), json!(start));
        let (mut expected, most) = (distance(&mut app), (0..60).map(height_of).sum::<usize>() as f32 - 300.0);
        for turn in turns {
            app.wheel([50, 50], 0.0, turn as f32);
            expected = (expected + turn as f32).clamp(0.0, most);
            prop_assert!((distance(&mut app) - expected).abs() < 0.02, "{} for {expected}", distance(&mut app));
        }
        app.input(Input::Leave);
        prop_assert!(app.bitmap() == list(items(0..60), scroll(&app)).bitmap());
    }
}

#[test]
fn rows_stay_under_a_dragging_finger_and_a_fling_runs_its_true_length() {
    let mut app = list(items(0..500), json!(4400));
    let (from, at) = (distance(&mut app), |y| PixelPoint::new(50.0, y));
    app.input(Input::Press(Pointer::Touch(0), at(20.0)));
    for y in (2..=14).map(|step| step as f32 * 20.0) {
        app.wait(millis(10));
        app.input(Input::Move(Pointer::Touch(0), at(y)));
        assert_eq!((from - distance(&mut app)).round(), y - 20.0);
    }
    app.input(Input::Release(Pointer::Touch(0), at(280.0)));
    app.run_until_idle();
    // 2000 units a second die away over 0.325 s, down to 20.
    assert_eq!((from - 260.0 - distance(&mut app)).round(), (1980.0_f32 * 0.325).round());
}

#[test]
fn the_end_a_row_and_the_keys_all_land_exactly() {
    let mut app = list(items(0..500), json!("end"));
    assert_eq!(rect(&mut app, "l.499").bottom(), 300.0);
    app.step(&json!({ "append": "l", "items": items(500..503) }).to_string());
    assert_eq!((rect(&mut app, "l.502").bottom(), scroll(&app)), (300.0, json!("end")));
    app.step(r#"{"reveal": "l", "row": 100}"#);
    assert_eq!(rect(&mut app, "l.100").y.round(), 6.0);
    app.step(r#"{"reveal": "l", "row": 301}"#);
    assert_eq!(rect(&mut app, "l.301").bottom().round(), 294.0);
    app.step(r#"[{"focus": "l"}, {"key": "End"}]"#);
    assert_eq!((rect(&mut app, "l.502").bottom(), scroll(&app)), (300.0, json!("end")));
    app.key("Home");
    assert_eq!(distance(&mut app), 0.0);
    app.drag([196, 10], [196, 299]);
    assert_eq!(rect(&mut app, "l.502").bottom(), 300.0);
}

#[test]
fn a_few_high_rows_scroll_and_a_few_low_ones_do_not() {
    let mut app = list(items([4, 11]), json!(0));
    assert!(app.wheel([50, 50], 0.0, 1000.0));
    assert_eq!(rect(&mut app, "l.1").bottom().round(), 300.0);
    let mut app = list(items((0..20).map(|at| 5 + 7 * at)), json!(0));
    assert!(!app.wheel([50, 50], 0.0, 10.0) && rect(&mut app, "l.19").bottom() == 240.0);
    let mut app = list(json!([]), json!("end"));
    assert!(!app.wheel([50, 50], 0.0, 10.0) && app.node_count() == 2);
}

#[test]
fn what_is_on_show_stays_when_items_come_above_and_a_pressed_row_stays_when_they_come_between() {
    let mut app = list(items(10..90), json!(500));
    app.wheel([50, 50], 0.0, 7.0);
    let before = rect(&mut app, "l.13");
    app.step(&json!({ "set": "l", "items": items(0..90) }).to_string());
    assert_eq!(rect(&mut app, "l.23"), before);
    let heard = listen(&mut app);
    app.press(id("l.23"));
    app.step(&json!({ "set": "l", "items": items((0..23).chain([102, 109]).chain(23..90)) }).to_string());
    assert_eq!(rect(&mut app, "l.25").y.round(), before.y.round());
    app.release(id("l.25"));
    assert_eq!(heard(), ["changed l 25", "clicked l 25"]);
}

#[test]
fn rows_follow_their_content_and_the_width_and_then_rest() {
    let mut ui = Ui::new();
    let words = |index| "some words ".repeat(1 + index % 5);
    let list = List::new(1_000_000_000, move |ui, row, index| {
        _ = ui.add(row, Label::new(words(index)).with_id(format!("n{index}")))
    });
    let list = ui.add(ui.root(), list.with_measures_rows(true).with_size(Extent::Percent(100.0), 300.0));
    ui[list].scroll_to_row(900_000_004);
    let mut app = Harness::new(ui, 600, 300);
    let wide = rect(&mut app, "n900000004");
    app.resize(150, 300);
    let narrow = rect(&mut app, "n900000004");
    assert!(narrow.height > 4.0 * wide.height && (narrow.bottom() - 300.0).abs() < 1.0 && app.node_count() < 20);
    app[list].set_scroll(0.0);
    app.frame();
    let (second, first) = (rect(&mut app, "n1").y, app.find::<Label>("n0").unwrap());
    app[first].set_text("one\ntwo\nthree");
    assert!((rect(&mut app, "n1").y - 3.0 * second).abs() <= 2.0);
    app.frame();
    assert!(!app.update() && app.deadline().is_none());
}

#[test]
fn the_labels_that_rows_get_by_default_wrap_only_if_the_rows_are_measured() {
    let long = "extraordinarily ".repeat(4);
    for keys in ["kind = 'list'", "kind = 'table', columns = [{ key = 'text' }]"] {
        let mut app = crate::common::scene(
            &format!("children = [{{ {keys}, id = 'l', size = [200, 300], items = ['{long}'] }}]"),
            200,
            300,
        );
        for (height, lines) in [("30", 1), (r#""auto""#, 4), ("null", 1)] {
            app.step(&format!(r#"{{"set": "l", "row-height": {height}}}"#));
            let label = node(&app, "l.0.text");
            assert_eq!(app.text_lines(label).len(), lines, "{keys} {height}");
        }
    }
}
