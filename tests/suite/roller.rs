//! The roller: dragging, flinging, the wheel, keys, looping, and what it costs.

use rimlight::testing::{Harness, text};
use rimlight::*;

use crate::common::{NOTHING, listen, millis, rect, scene};

/// A roller of the numbers from 0, whose rows are 36 high and whose middle is at 90.
fn numbers(count: usize, keys: &str) -> (Harness, Handle<Roller>) {
    let mut app = scene(&format!("children = [{{ kind = 'roller', id = 'it', size = [100, 180], {keys} }}]"), 100, 180);
    let it = app.find::<Roller>("it").unwrap();
    app[it].set_options((0..count).map(|number| number.to_string()));
    app.frame();
    (app, it)
}

fn finger(app: &mut Harness, verb: &str, y: i32) {
    app.step(&format!(r#"{{"{verb}": [50, {y}], "touch": 0}}"#));
}

/// Flicks up by 60 in 48 ms, which is about 35 rows a second.
fn flick(app: &mut Harness) {
    finger(app, "press", 150);
    for y in [130, 110, 90] {
        app.wait(millis(16));
        finger(app, "move", y);
    }
    finger(app, "release", 90);
}

#[track_caller]
fn assert_rests_on(app: &mut Harness, count: usize, keys: &str, index: usize) {
    app.run_until_idle();
    let (mut still, it) = numbers(count, keys);
    still[it].set_selected(index);
    assert!(app.bitmap() == still.bitmap() && app.deadline().is_none());
}

#[test]
fn a_drag_snaps_to_the_nearest_option_and_tells_of_it_once() {
    let (mut app, _) = numbers(20, "selected = 5");
    let heard = listen(&mut app);
    finger(&mut app, "press", 160);
    finger(&mut app, "move", 60);
    app.wait(millis(200));
    assert_eq!(heard(), NOTHING);
    finger(&mut app, "release", 60);
    assert_eq!(heard(), ["changed it 8"]);
    assert_rests_on(&mut app, 20, "", 8);
}

#[test]
fn a_fling_coasts_on_stops_at_the_end_and_goes_round_a_loop() {
    for (count, keys, index) in [(100, "", 13), (5, "", 4), (5, "looping = true", 3)] {
        let (mut app, it) = numbers(count, keys);
        flick(&mut app);
        assert!(app[it].selected() == index && app.deadline().is_some(), "{}", app[it].selected());
        assert_rests_on(&mut app, count, keys, index);
    }
}

#[test]
fn a_press_stops_a_fling_where_it_is_and_picks_no_row() {
    let (mut app, it) = numbers(100, "");
    flick(&mut app);
    app.wait(millis(100));
    app.tap([50, 170]);
    assert_eq!(app[it].selected(), 5);
    assert_rests_on(&mut app, 100, "", 5);
}

#[test]
fn a_click_picks_a_row_and_one_beyond_the_end_picks_nothing() {
    let (mut app, _) = numbers(20, "");
    let heard = listen(&mut app);
    app.click([50, 20]);
    app.click(text("2"));
    app.run_until_idle();
    app.tap(text("1"));
    assert_eq!(heard(), ["changed it 2", "changed it 1"]);
}

#[test]
fn keys_step_page_and_jump_and_wrap_only_in_a_loop() {
    let keys = ["ArrowUp", "ArrowDown", "PageDown", "End", "ArrowDown", "PageUp", "Home"];
    for (own, expected) in [("", [0, 1, 6, 19, 19, 14, 0]), ("looping = true", [19, 0, 5, 19, 0, 15, 0])] {
        let (mut app, it) = numbers(20, own);
        app.key("Tab");
        assert_eq!(keys.map(|key| (app.key(key), app[it].selected()).1), expected);
    }
}

#[test]
fn typing_finds_an_option_by_its_start() {
    let (mut app, it) = numbers(0, "");
    app[it].set_options(["April", "June", "July", "March", "May"]);
    app.key("Tab");
    for (typed, found) in [("jul", "July"), ("m", "March"), ("mm", "March"), ("x", "March"), ("a", "April")] {
        app.type_text(typed);
        assert_eq!(app[it].selected_text(), Some(found), "{typed}");
        app.wait(millis(1100));
    }
}

fn in_a_view() -> (Harness, Handle<Roller>, Handle<ScrollView>) {
    let roller = "{ kind = 'roller', id = 'it', options = ['a', 'b', 'c', 'd'], size = [100, 180] }";
    let inside = format!("[{{ kind = 'column', children = [{roller}, {{ kind = 'box', size = [9, 900] }}] }}]");
    let app = scene(
        &format!("children = [{{ kind = 'scroll-view', id = 'view', size = [150, 180], children = {inside} }}]"),
        150,
        180,
    );
    let (it, view) = (app.find("it").unwrap(), app.find("view").unwrap());
    (app, it, view)
}

#[test]
fn the_wheel_turns_a_row_a_notch_and_at_the_end_scrolls_the_view() {
    let (mut app, it, view) = in_a_view();
    let seen = [0.5, 0.5, 2.0, 1.0].map(|notches| {
        app.input(Input::Wheel(PixelPoint::new(50.0, 90.0), Wheel::Notches(0.0, notches)));
        (app[it].selected(), app[view].scroll()[1])
    });
    assert_eq!(seen, [(0, 0.0), (1, 0.0), (3, 0.0), (3, 48.0)]);
}

#[test]
fn a_finger_turns_it_and_not_the_view_and_a_second_finger_does_nothing() {
    let (mut app, it, view) = in_a_view();
    finger(&mut app, "press", 150);
    finger(&mut app, "move", 80);
    app.step(
        r#"[{"press": [50, 170], "touch": 1}, {"move": [50, 10], "touch": 1}, {"release": [50, 10], "touch": 1}]"#,
    );
    finger(&mut app, "release", 80);
    assert_eq!((app[it].selected(), app[view].scroll()[1]), (2, 0.0));
}

#[test]
fn a_cancelled_drag_goes_back() {
    let (mut app, _) = numbers(20, "selected = 5");
    let heard = listen(&mut app);
    finger(&mut app, "press", 160);
    finger(&mut app, "move", 60);
    app.input(Input::Cancel(Pointer::Touch(0)));
    assert_rests_on(&mut app, 20, "", 5);
    assert_eq!(heard(), NOTHING);
}

#[test]
fn the_finger_keeps_the_wheel_while_the_data_changes() {
    let (mut app, it) = numbers(20, "selected = 5");
    finger(&mut app, "press", 160);
    finger(&mut app, "move", 88);
    let held = app.bitmap();
    app[it].set_selected(15);
    assert!(app.bitmap() == held);
    app[it].set_options(["0", "1", "2"]);
    finger(&mut app, "release", 88);
    assert_rests_on(&mut app, 3, "", 2);
    finger(&mut app, "press", 20);
    finger(&mut app, "move", 88);
    app[it].set_options([""; 0]);
    finger(&mut app, "release", 88);
    assert_eq!((app[it].selected_text(), app.semantics(it).value), (None, Some(Value::Index(None))));
}

#[test]
fn it_writes_back_to_its_binding_without_cutting_a_fling_short() {
    let roller = "{ kind = 'roller', id = 'it', size = [100, 180], options = ['a', 'b', 'c'], bind.selected = 'n' }";
    let label = "{ kind = 'label', id = 'told', bind.text = \"'n=' ~ n\" }";
    let mut app = scene(&format!("data.n = 0\nchildren = [{label}, {roller}]"), 100, 180);
    flick(&mut app);
    app.locate(text("n=2"));
    assert!(app.run_until_idle() > millis(100));
    app.step(r#"{"data": {"n": 1}}"#);
    assert_eq!(app[app.find::<Roller>("it").unwrap()].selected(), 1);
}

#[test]
fn a_screen_reader_is_told_of_the_options_around_the_chosen_one() {
    let (mut app, it) = numbers(100_000, "selected = 54321");
    let told = app.semantics(it);
    let Some(Value::Index(Some(index))) = told.value else { panic!("{told:?}") };
    assert_eq!((told.role, told.options.len(), told.options[index].as_str()), (Role::List, 200, "54321"));
    assert_eq!(app.option_rect(it, index), Some(Rect::new(0.0, 72.0, 100.0, 36.0)));
    for (action, expected) in [
        (Action::SetValue(Value::Index(Some(index + 3))), 54324),
        (Action::Decrement, 54323),
        (Action::Scroll(Point::new(0.0, 1.0)), 54328),
    ] {
        assert!(app.perform(it, action));
        assert_eq!(app[it].selected(), expected);
    }
    assert!(!app.perform(it, Action::SetValue(Value::Index(Some(200)))));
}

#[test]
fn it_is_as_wide_as_its_longest_option_wherever_that_is() {
    let width = |options: Vec<&str>| {
        let mut app = scene("", 400, 200);
        let root = app.root();
        app.add(root, Roller::new(options).with_id("it").with_visible_rows(3));
        rect(&mut app, "it").size()
    };
    let mut many = vec!["short"; 5000];
    many[4321] = "a much longer option";
    assert_eq!(width(many), width(vec!["a much longer option"]));
    assert_eq!(width(vec![]), Size::new(48.0, 108.0));
}

#[test]
fn rows_of_no_height_in_a_huge_box_are_bounded() {
    let (mut app, it) = numbers(3, "looping = true, parts.option.size = 0");
    app[it].set_size(100.0, 1e7);
    app.key("Tab");
    app.key("PageDown");
    app.run_until_idle();
    assert_eq!(app[it].selected(), 2);
}
