//! The gauge: its scale, its reading, odd values, and turning it as a dial.

use rimlight::testing::{Harness, text};
use rimlight::*;

use crate::common::{NOTHING, extent, listen, millis, scene};

const WHOLE: &str = "kind = 'gauge', id = 'it', size = [200, 180.71], padding = 0";

/// A gauge from 0 to 100 whose centre is at 100, 100.
fn gauge(keys: &str) -> (Harness, Handle<Gauge>) {
    let app = scene(&format!("children = [{{ {WHOLE}, {keys} }}]"), 200, 200);
    let it = app.find("it").unwrap();
    (app, it)
}

/// The point of the track that is so many degrees clockwise from the top.
fn at(degrees: f32) -> PixelPoint {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    PixelPoint::new(100.0 + 92.0 * sin, 100.0 - 92.0 * cos)
}

fn shows(app: &mut Harness, words: &str) -> bool {
    !app.locate_all(text(words)).is_empty()
}

#[test]
fn the_needle_points_at_the_value_and_stops_at_the_ends() {
    let (mut app, it) = gauge("sweep = 180, parts.needle = { background = 'red', size = [8, 60] }");
    let mut needle = |value: f64| {
        app[it].set_value(value);
        let [left, top, right, bottom] = extent(&app.bitmap(), |pixel| pixel == [255, 0, 0, 255]);
        (left < 50, bottom - top > 40, right > 150)
    };
    let [left, up, right] = [(true, false, false), (false, true, false), (false, false, true)];
    assert_eq!([-70.0, 0.0, 50.0, 100.0, 1e300].map(&mut needle), [left, left, up, right, right]);
}

#[test]
fn bands_colour_their_stretch_of_the_track_whichever_way_round_they_are_given() {
    let bands = "[{ to = 20, color = 'blue' }, { from = 60, to = 40, color = 'yellow' }, { from = 80, to = 900, color = 'red' }]";
    let picture = gauge(&format!("bands = {bands}, value = 90")).0.bitmap();
    let seen = [-120.0, -60.0, 0.0, 120.0].map(at).map(|at| {
        let further = |at: f32| (100.0 + (at - 100.0) * 1.04) as u32;
        picture.pixel(further(at.x), further(at.y))
    });
    assert_eq!(seen, [Color::BLUE, Theme::light().color(ThemeColor::Border), Color::YELLOW, Color::RED]);
}

#[test]
fn labels_are_round_or_on_the_given_step_and_in_the_language() {
    for (keys, present, absent) in [
        ("min = -13, max = 47", ["-10", "0", "40"], "-13"),
        ("max = 0.3, tick-step = 0.1", ["0.0", "0.1", "0.3"], "0"),
        ("min = 5, max = 95, tick-step = 30", ["5", "35", "95"], "30"),
        ("tick-step = 0.001", ["0", "20", "100"], "1"),
        ("max = 1, value = 0.256, language = 'de', unit = 'bar'", ["0,2", "0,26", "bar"], "0.2"),
        ("value = 123.456, decimals = 1, tick-step = 10", ["123.5", "0", "100"], "100.0"),
    ] {
        let (mut app, _) = gauge(keys);
        assert_eq!(
            (present.map(|words| shows(&mut app, words)), shows(&mut app, absent)),
            ([true; 3], false),
            "{keys}"
        );
    }
}

#[test]
fn labels_that_would_touch_are_thinned_out() {
    let (mut app, _) = gauge("tick-step = 1");
    let shown = Vec::from_iter((0..=100).filter(|number| shows(&mut app, &number.to_string())));
    assert!((5..20).contains(&shown.len()) && shown.iter().all(|number| number % shown[1] == 0), "{shown:?}");
}

#[test]
fn a_value_that_is_not_a_number_shows_a_dash() {
    let (mut app, it) = gauge("");
    let blank = app.bitmap();
    for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        app[it].set_value(value);
        assert!(app.bitmap() == blank && shows(&mut app, "–") && app.semantics(it).value.is_none());
    }
}

#[test]
fn any_range_and_any_size_draw_inside_the_box() {
    let (mut app, it) = gauge("value = 1, unit = 'a very long unit of measurement', bands = [{ from = 0.5 }]");
    app[it].set_position(10.0, 10.0);
    app[it].set_size(180.0, 180.0);
    let odd = [0.0, 5e-324, 1.0, 1.0 + f64::EPSILON, -1e300, f64::INFINITY, f64::NAN];
    for (min, max) in odd.into_iter().flat_map(|min| odd.map(|max| (min, max))) {
        app[it].set_min(min);
        app[it].set_max(max);
        let edges = extent(&app.bitmap(), |pixel| pixel != [255; 4]);
        assert!(edges.iter().all(|edge| (9..=191).contains(edge)), "{min} to {max}: {edges:?}");
    }
    app[it].set_size(0.0, 0.0);
    assert!(app.bitmap() == scene("", 200, 200).bitmap());
    let error = Ui::from_toml("children = [{ kind = 'gauge', min = 5, max = 1 }]").unwrap_err();
    assert!(error.to_string().contains("`min`"), "{error}");
}

#[test]
fn its_value_animates_from_the_start_of_the_scale_and_then_it_rests() {
    let (mut app, it) = gauge("min = 20");
    app.step(r#"[{"animate": "it", "to": {"value": 80}, "duration": 1}, {"wait": 0.5}]"#);
    assert!(app[it].value() == Some(50.0) && shows(&mut app, "50.0"));
    app.wait(millis(500));
    assert_eq!((app[it].value(), app.deadline()), (Some(80.0), None));
}

#[test]
fn a_scenes_own_component_of_the_same_name_wins() {
    let mut app =
        scene("components.gauge = { kind = 'label', text = 'mine' }\nchildren = [{ kind = 'gauge' }]", 99, 99);
    assert!(shows(&mut app, "mine"));
}

#[test]
fn the_needle_swings_to_bound_data_and_turns_back_from_where_it_is() {
    let keys = "value-duration = 1, bind.value = 'n', parts.needle.background = 'red'";
    let mut app = scene(&format!("data.n = 20\nchildren = [{{ {WHOLE}, {keys} }}]"), 200, 200);
    let needle = |app: &mut Harness| extent(&app.bitmap(), |pixel| pixel == [255, 0, 0, 255]);
    let first = needle(&mut app);
    assert_eq!(app.deadline(), None);
    app.step(r#"{"data": {"n": 80}}"#);
    assert!(needle(&mut app) == first);
    app.wait(millis(300));
    let midway = needle(&mut app);
    app.step(r#"{"data": {"n": 20}}"#);
    assert!(midway[1] < first[1] - 30 && needle(&mut app) == midway);
    app.wait(millis(1000));
    assert_eq!((needle(&mut app), app.deadline()), (first, None));
}

#[test]
fn a_meter_takes_no_input() {
    let (mut app, it) = gauge("value = 120, unit = 'bar'");
    assert!(!app.click(at(0.0)) && !app.perform(it, Action::Increment));
    app.key("Tab");
    let told = app.semantics(it);
    assert_eq!((told.role, told.value, told.range), (Role::Meter, Some(Value::Number(120.0)), Some([0.0, 100.0])));
    assert_eq!(app.focus(), None);
}

#[test]
fn a_dial_stays_at_its_end_while_the_pointer_crosses_the_gap() {
    for way in [1.0, -1.0] {
        let (mut app, it) = gauge("adjustable = true, step = 10");
        app.press(at(0.0));
        let seen = [54.0, 130.0, 179.0, 230.0, 300.0, 230.0, 150.0, 108.0].map(|degrees| {
            app.move_to(at(way * degrees));
            (app[it].value().unwrap() - 50.0) * f64::from(way)
        });
        assert_eq!(seen, [20.0, 50.0, 50.0, 50.0, 50.0, 50.0, 50.0, 40.0]);
    }
}

#[test]
fn a_press_on_the_thumb_in_the_middle_or_in_the_gap_changes_nothing() {
    let (mut app, it) = gauge("adjustable = true, value = 50.123");
    let heard = listen(&mut app);
    for place in [at(3.0), PixelPoint::new(110.0, 100.0), PixelPoint::new(100.0, 170.0)] {
        app.click(place);
        app.tap(place);
    }
    assert_eq!(heard(), NOTHING);
    app.on(it, Gauge::COMMITTED, |_, _| {});
    app.tap(at(-54.0));
    assert_eq!(heard(), ["changed it 30", "committed it 30"]);
}

#[test]
fn keys_and_a_screen_reader_turn_a_dial_the_same_way_in_both_directions() {
    for direction in ["ltr", "rtl"] {
        let (mut app, it) = gauge(&format!("adjustable = true, step = 5, direction = '{direction}'"));
        let seen = app.store(Vec::new());
        app.on(it, Gauge::CHANGED, move |ui, value| ui[seen].push(value));
        for key in ["Tab", "ArrowRight", "PageUp", "ArrowLeft", "End", "ArrowUp", "ArrowDown", "Home"] {
            app.key(key);
        }
        app.perform(it, Action::SetValue(Value::Number(42.0)));
        assert_eq!(app[seen], [5.0, 15.0, 10.0, 100.0, 95.0, 0.0, 40.0]);
        assert_eq!(app.semantics(it).role, Role::Slider);
    }
}

#[test]
fn a_finger_turns_a_dial_along_its_track_and_scrolls_a_view_across_it() {
    let inside = format!("[{{ {WHOLE}, adjustable = true, step = 10 }}, {{ kind = 'box', size = [9, 900] }}]");
    let view = format!("children = [{{ kind = 'scroll-view', id = 'view', size = [240, 200], children = {inside} }}]");
    for (from, to, expected) in
        [(at(90.0), at(54.0), (70.0, 0.0)), (PixelPoint::new(100.0, 45.0), PixelPoint::new(100.0, 5.0), (0.0, 40.0))]
    {
        let mut app = scene(&view, 240, 200);
        let (it, view, finger) =
            (app.find::<Gauge>("it").unwrap(), app.find::<ScrollView>("view").unwrap(), Pointer::Touch(0));
        for input in [Input::Press(finger, from), Input::Move(finger, to), Input::Release(finger, to)] {
            app.input(input);
        }
        assert_eq!((app[it].value().unwrap(), app[view].scroll()[1]), expected);
    }
}

#[test]
fn a_dial_writes_back_follows_the_pointer_through_new_data_and_lets_go_when_cancelled() {
    let label = "{ kind = 'label', bind.text = \"'n=' ~ n\" }";
    let mut app = scene(
        &format!("data.n = 0\nchildren = [{label}, {{ {WHOLE}, adjustable = true, step = 10, bind.value = 'n' }}]"),
        200,
        200,
    );
    app.press(at(0.0));
    assert!(shows(&mut app, "n=50"));
    app.step(r#"{"data": {"n": 10}}"#);
    app.move_to(at(27.0));
    app.input(Input::Cancel(Pointer::Mouse));
    app.move_to(at(90.0));
    assert!(shows(&mut app, "n=60"));
}

fn bound_dial(value: f64) -> Harness {
    scene(&format!("data.n = {value}\nchildren = [{{ {WHOLE}, adjustable = true, bind.value = 'n' }}]"), 200, 200)
}

fn data(app: &Harness) -> Option<f64> {
    app.property(app.root(), "data").unwrap().get("n")?.as_f64()
}

#[test]
fn data_that_comes_just_before_the_release_does_not_undo_a_turn() {
    let middle = PixelPoint::new(100.0, 100.0);
    for pointer in [Pointer::Mouse, Pointer::Touch(0)] {
        for (from, end) in [(0.0, at(54.0)), (27.0, at(54.0)), (0.0, middle)] {
            let mut app = bound_dial(50.0);
            for input in [Input::Press(pointer, at(from)), Input::Move(pointer, at(54.0)), Input::Move(pointer, end)] {
                app.input(input);
            }
            app.step(r#"{"data": {"n": 20}}"#);
            app.input(Input::Release(pointer, end));
            assert_eq!(data(&app), Some(70.0), "{pointer:?} from {from}");
        }
    }
}

#[test]
fn turning_to_the_end_that_stands_in_for_data_out_of_range_writes_it_back() {
    for by_key in [true, false] {
        let mut app = bound_dial(500.0);
        let (heard, it) = (listen(&mut app), app.find::<Gauge>("it").unwrap());
        app.on(it, Gauge::COMMITTED, |_, _| {});
        app.click(at(135.0));
        assert_eq!((heard().len(), data(&app)), (0, Some(500.0)));
        for _ in 0..2 {
            if by_key {
                app.key("End");
            } else {
                app.press(at(135.0));
                app.move_to(at(160.0));
                app.input(Input::Release(Pointer::Mouse, at(160.0)));
            }
        }
        assert_eq!(heard(), ["changed it 100", "committed it 100"]);
        assert_eq!(data(&app), Some(100.0));
    }
}

#[test]
fn a_dial_with_no_step_gives_values_that_read_well() {
    let (mut app, it) = gauge("adjustable = true, min = 0.1, max = 0.7");
    app.press(at(-100.0));
    for degrees in -100..150 {
        app.move_to(at(degrees as f32));
        let value = app[it].value().unwrap();
        assert!(value.to_string().len() <= "0.1234".len(), "{value}");
    }
    assert_eq!(app[it].value(), Some(0.7));
}

#[test]
fn a_scale_of_no_length_reads_its_value_in_full() {
    let (mut app, _) = gauge("min = 0.5, max = 0.5, value = 0.5");
    assert_eq!(["0.5", "0", "1"].map(|words| shows(&mut app, words)), [true, false, false]);
}

#[test]
fn a_theme_s_tick_for_checkboxes_leaves_a_gauge_alone() {
    let gauge =
        |theme: &str| crate::common::scene(&format!("{theme}\nchildren = [{{ kind = 'gauge' }}]"), 200, 200).bitmap();
    assert!(gauge("theme.parts.tick = { background = 'red', size = [20, 20] }") == gauge(""));
}
