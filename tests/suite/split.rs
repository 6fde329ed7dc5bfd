//! Splits.

use rimlight::testing::{Harness, role};
use rimlight::{Action, Cursor, Input, Pointer, Role, Split, Value};

use crate::common::{NOTHING, listen, node, rect, scene};
use crate::overlays::focused;

/// A split that leaves its panes 400 units either way, so that its bar lies from 200 to 208.
fn split(keys: &str, first: &str, second: &str) -> Harness {
    let toml = format!(
        "data.share = 0.5\nchildren = [{{ kind = 'split', id = 'it', size = ['100%', '100%'], {keys}
        children = [{{ {first}, id = 'a' }}, {{ {second}, id = 'b' }}] }}]"
    );
    scene(&toml, 408, 408)
}

const BOX: &str = "kind = 'box'";

fn widths(app: &mut Harness) -> [f32; 2] {
    ["a", "b"].map(|name| rect(app, name).width.round())
}

fn ratio(app: &Harness) -> f64 {
    app[app.find::<Split>("it").unwrap()].ratio()
}

fn drag(app: &mut Harness, [x, y]: [i32; 2], [right, down]: [i32; 2], touch: &str) {
    for (verb, part) in [("press", 0), ("move", 1), ("move", 2), ("release", 2)] {
        let at = [x + right * part / 2, y + down * part / 2];
        app.step(&format!(r#"{{"{verb}": {at:?}, "touch": {touch}}}"#));
    }
}

#[test]
fn the_bar_follows_a_mouse_or_a_finger_either_way_and_mirrored() {
    for touch in ["null", "0"] {
        for (keys, by, first) in [
            ("", [80, 0], [0.0, 280.0, 408.0]),
            ("direction = 'rtl',", [-80, 0], [128.0, 280.0, 408.0]),
            ("orientation = 'vertical',", [0, 80], [0.0, 408.0, 280.0]),
            ("orientation = 'vertical', direction = 'rtl',", [0, 80], [0.0, 408.0, 280.0]),
        ] {
            let mut app = split(keys, BOX, BOX);
            let heard = listen(&mut app);
            drag(&mut app, [202, 202], by, touch);
            let a = rect(&mut app, "a");
            assert_eq!([a.x, a.width, a.height].map(f32::round), first, "{keys}");
            assert_eq!(heard(), ["changed it 0.6", "changed it 0.7"]);
        }
    }
}

#[test]
fn the_sizes_of_the_panes_hold_and_the_ratio_comes_back_with_the_room() {
    let mut app = split("", "kind = 'box', min-size = [100, 0]", "kind = 'box', min-size = ['10%', 0]");
    drag(&mut app, [204, 9], [900, 0], "null");
    assert_eq!((widths(&mut app), ratio(&app)), ([360.0, 40.0], 0.9));
    drag(&mut app, [364, 9], [-360, 0], "null");
    assert_eq!((widths(&mut app), ratio(&app)), ([100.0, 300.0], 0.25));
    for (step, expected) in [
        (r#"{"resize": [208, 99]}"#, [100.0, 100.0]),
        (r#"{"resize": [808, 99]}"#, [200.0, 600.0]),
        (r#"{"set": "a", "min-size": [300, 0]}"#, [300.0, 500.0]),
        (r#"{"set": "b", "max-size": [450, "auto"]}"#, [350.0, 450.0]),
        (r#"{"set": "b", "min-size": [700, 0]}"#, [300.0, 700.0]),
    ] {
        app.step(step);
        assert_eq!(widths(&mut app), expected, "{step}");
        assert!(rect(&mut app, "b").x >= rect(&mut app, "a").right() + 7.9, "{step}");
    }
}

#[test]
fn an_inner_split_moves_alone_and_its_least_sizes_hold_in_the_outer() {
    let pane = "{ kind = 'box', min-size = [60, 0] }";
    let mut app = split("", BOX, &format!("kind = 'split', children = [{pane}, {pane}]"));
    let heard = listen(&mut app);
    drag(&mut app, [308, 9], [48, 0], "null");
    assert_eq!(heard(), ["changed b 0.625", "changed b 0.6875"]);
    drag(&mut app, [204, 9], [200, 0], "null");
    assert_eq!(widths(&mut app), [272.0, 128.0]);
    app.step(r#"{"set": "b", "orientation": "vertical"}"#);
    drag(&mut app, [276, 9], [200, 0], "null");
    assert_eq!(widths(&mut app), [340.0, 60.0]);
}

#[test]
fn a_finger_need_not_hit_the_bar_but_a_mouse_must_and_taps_nearby_are_the_panes() {
    let list = "kind = 'list', items = [1, 2, 3]";
    for (x, touch, expected) in [(192, "0", 0.7), (225, "0", 0.7), (230, "0", 0.5), (196, "null", 0.5)] {
        let mut app = split("", BOX, list);
        drag(&mut app, [x, 20], [80, 0], touch);
        assert_eq!(ratio(&app), expected, "{x}");
    }
    let mut app = split("", "kind = 'button'", list);
    let heard = listen(&mut app);
    app.tap([225, 20]);
    app.tap([197, 200]);
    assert_eq!(heard(), ["changed b 0", "clicked b 0", "clicked a"]);
}

#[test]
fn a_finger_that_runs_along_the_bar_scrolls_the_view_around_it() {
    let toml = "children = [{ kind = 'scroll-view', id = 'view', size = [408, 200], children = [
        { kind = 'split', id = 'it', size = [408, 900], children = [{ kind = 'box' }, { kind = 'box' }] }] }]";
    let mut app = scene(toml, 408, 200);
    drag(&mut app, [204, 150], [8, -100], "0");
    assert!(ratio(&app) == 0.5 && rect(&mut app, "it").y <= -100.0);
    drag(&mut app, [204, 150], [80, -8], "0");
    assert_eq!(ratio(&app), 0.7);
}

#[test]
fn it_stays_with_the_first_finger_until_that_is_lifted_or_cancelled() {
    let mut app = split("", BOX, BOX);
    app.step(r#"[{"press": [204, 9], "touch": 0}, {"move": [244, 9], "touch": 0}]"#);
    drag(&mut app, [244, 99], [-100, 0], "1");
    assert_eq!(ratio(&app), 0.6);
    app.step(r#"[{"set": "it", "ratio": 0.1}, {"move": [284, 9], "touch": 0}]"#);
    app.input(Input::Cancel(Pointer::Touch(0)));
    app.step(r#"{"move": [9, 9], "touch": 0}"#);
    assert_eq!(ratio(&app), 0.7);
    drag(&mut app, [284, 99], [-80, 0], "1");
    assert_eq!(ratio(&app), 0.5);
    app.step(r#"[{"press": [204, 9]}, {"remove": "b"}, {"move": [99, 9]}, {"remove": "it"}, {"release": [9, 9]}]"#);
    assert_eq!(app.node_count(), 1);
}

#[test]
fn the_keys_and_a_screen_reader_move_the_bar() {
    for (keys, back, on, other) in [
        ("", "ArrowLeft", "ArrowRight", "ArrowUp"),
        ("direction = 'rtl',", "ArrowRight", "ArrowLeft", "ArrowDown"),
        ("orientation = 'vertical',", "ArrowUp", "ArrowDown", "ArrowLeft"),
    ] {
        let mut app =
            split(&format!("{keys} accessible-name = 'Side',"), "kind = 'button', min-size = [100, 100]", BOX);
        app.key("Tab");
        assert!(focused(&app) == "a" && !app.key(on));
        app.key("Tab");
        for (key, expected) in [(on, 0.52), ("PageDown", 0.62), (back, 0.6), (other, 0.6), ("End", 1.0), ("Home", 0.25)]
        {
            app.key(key);
            assert_eq!(ratio(&app), expected, "{key}");
        }
        let bar = app.locate(role(Role::Splitter));
        for action in
            [Action::SetValue(Value::Number(0.4)), Action::SetValue(Value::Number(f64::NAN)), Action::Increment]
        {
            app.perform(bar, action);
        }
        app.frame();
        let told = app.semantics(bar);
        assert_eq!(
            (told.name.as_str(), told.value, told.range),
            ("Side", Some(Value::Number(0.42)), Some([0.25, 1.0]))
        );
    }
}

#[test]
fn the_cursor_shows_over_the_bar_alone_and_all_through_a_drag() {
    let mut app = split("", "kind = 'box', min-size = [150, 0]", BOX);
    for (step, cursor) in [
        (r#"{"move": [99, 204]}"#, Cursor::Default),
        (r#"{"move": [204, 204]}"#, Cursor::EwResize),
        (r#"[{"press": [204, 204]}, {"move": [9, 9]}]"#, Cursor::EwResize),
        (r#"[{"release": [204, 204]}, {"set": "it", "orientation": "vertical"}]"#, Cursor::NsResize),
        (r#"{"set": "it", "enabled": false}"#, Cursor::Default),
    ] {
        app.step(step);
        assert_eq!(app.cursor(), cursor, "{step}");
    }
}

#[test]
fn the_ratio_is_bound_both_ways_and_only_the_user_fires_the_signal() {
    let mut app = split("bind.ratio = 'share',", BOX, BOX);
    let heard = listen(&mut app);
    app.step(r#"{"data": {"share": 0.25}}"#);
    assert!(widths(&mut app) == [100.0, 300.0] && heard() == NOTHING);
    drag(&mut app, [104, 9], [200, 0], "null");
    assert_eq!(app.property(app.root(), "data").unwrap().get("share"), Some(&0.75.into()));
}

#[test]
fn a_pane_that_is_alone_has_all_the_room_and_new_children_get_a_bar() {
    let mut app = split("", BOX, BOX);
    app.step(r#"{"set": "a", "visible": false}"#);
    assert!(rect(&mut app, "b").width == 408.0 && app.locate_all(role(Role::Splitter)).is_empty());
    app.step(r#"{"set": "it", "children": [{"kind": "box", "id": "a"}, {"kind": "box", "id": "b"}]}"#);
    drag(&mut app, [204, 9], [80, 0], "null");
    assert_eq!((widths(&mut app), app.children(node(&app, "it")).len()), ([280.0, 120.0], 3));
}

#[test]
fn with_no_size_of_its_own_it_is_as_large_as_its_panes_wherever_the_bar_is() {
    let mut app = split("", "kind = 'box', min-size = [50, 20]", "kind = 'label', text = 'Some words'");
    app.step(r#"{"set": "it", "size": null}"#);
    let size = rect(&mut app, "it").size();
    assert!(size.width > 120.0 && size.width < 200.0, "{size:?}");
    for ratio in [0.0, 0.9, 1.0] {
        app.step(&format!(r#"{{"set": "it", "ratio": {ratio}}}"#));
        assert_eq!(rect(&mut app, "it").width, size.width);
    }
}

#[test]
fn no_room_and_odd_ratios_give_sensible_panes() {
    let mut app = split("", BOX, BOX);
    let it = app.find::<Split>("it").unwrap();
    for (ratio, expected) in [(f64::NAN, [200.0; 2]), (f64::INFINITY, [400.0, 0.0]), (-3.0, [0.0, 400.0])] {
        app[it].set_ratio(ratio);
        assert_eq!(widths(&mut app), expected);
    }
    app.step(r#"{"set": "it", "size": [0, 50]}"#);
    drag(&mut app, [4, 9], [80, 0], "null");
    assert_eq!((widths(&mut app), ratio(&app)), ([0.0; 2], 0.0));
}

#[test]
fn data_that_comes_just_before_the_release_undoes_no_drag_and_outlasts_a_click() {
    for touch in ["null", "0"] {
        for (x, expected) in [(304, 0.75), (204, 0.25)] {
            let mut app = split("bind.ratio = 'share',", BOX, BOX);
            let step = |verb: &str, x: i32| format!(r#"{{"{verb}": [{x}, 9], "touch": {touch}}}"#);
            for step in [step("press", 204), step("move", x), r#"{"data": {"share": 0.25}}"#.into(), step("release", x)]
            {
                app.step(&step);
            }
            assert_eq!(app.property(app.root(), "data").unwrap().get("share"), Some(&expected.into()), "{touch}");
        }
    }
}

#[test]
fn with_no_size_of_its_own_it_shares_the_sum_of_its_panes_by_the_ratio() {
    let mut app = split("", "kind = 'label', text = 'Hi'", "kind = 'label', text = 'Several more words'");
    app.step(r#"{"set": "it", "size": null}"#);
    let [first, second] = widths(&mut app);
    assert!(first > 50.0 && (first - second).abs() <= 1.0, "{first} and {second}");
}
