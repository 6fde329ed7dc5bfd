//! The chart: what it draws of its data, its axes, streaming, and the readout.

use proptest::prelude::*;
use rimlight::testing::Harness;
use rimlight::*;
use serde_json::{Value as Json, json};

use crate::common::{NOTHING, extent, lines, listen, node, pixels, scene, seeded};

/// A chart that fills the screen, with the id `it`.
fn chart(keys: &str, width: u32, height: u32) -> Harness {
    scene(&format!("[[children]]\nkind = 'chart'\nid = 'it'\nsize = ['100%', '100%']\n{keys}"), width, height)
}

fn texts(app: &mut Harness) -> Vec<String> {
    let it = node(app, "it");
    lines(app, it)
}

fn get(app: &Harness, key: &str) -> Json {
    serde_json::to_value(app.property(node(app, "it"), key).unwrap()).unwrap()
}

fn show(chart: Node<Chart>, width: u32, height: u32) -> (Harness, Handle<Chart>) {
    let mut ui = Ui::new();
    let chart = ui.add(ui.root(), chart.with_size(Length::Percent(100.0), Length::Percent(100.0)));
    (Harness::new(ui, width, height), chart)
}

/// The room that a chart with no axes and no padding leaves around its plot.
const MARGIN: u32 = 2;

/// One black series on a plot of this size, where a value of y is a pixel from the bottom.
fn bare(series: ChartSeries, x_max: f64, [width, height]: [u32; 2]) -> Bitmap {
    let axis = |max| ChartAxis::new().with_visible(false).with_min(0.0).with_max(max);
    let chart = Chart::new().with_series([series.with_color(Color::BLACK)]).with_padding(0.0);
    let chart = chart.with_x_axis(axis(x_max)).with_y_axis(axis(height.into()));
    show(chart, width + 2 * MARGIN, height + 2 * MARGIN).0.bitmap()
}

/// How much ink there is at a place in the plot of [`bare`], from 0 to 1.
fn ink(picture: &Bitmap, x: f64, y: f64) -> f64 {
    let row = f64::from(picture.size().height - MARGIN) - y;
    1.0 - f64::from(picture.pixel(x as u32 + MARGIN, row as u32).to_rgba()[0]) / 255.0
}

const TYPES: [ChartType; 4] = [ChartType::Line, ChartType::Area, ChartType::Bar, ChartType::Scatter];

fn any_value() -> impl Strategy<Value = f64> {
    prop_oneof![8 => -50.0..50.0, 1 => Just(f64::NAN)]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn each_column_of_pixels_shows_its_least_and_its_greatest_value(
        count in 200_usize..30_000,
        odd in prop::collection::vec((0.0..1.0, prop_oneof![3 => 4.0..96.0, 1 => Just(f64::NAN)]), 1..30),
        chart_type in prop::sample::select(&TYPES[..]),
        is_placed: bool,
    ) {
        const WIDTH: usize = 97;
        let mut values = vec![50.0; count];
        for (at, value) in odd {
            values[(at * count as f64) as usize] = value;
        }
        let value = |(index, &y): (usize, &f64)| if is_placed { (index as f64, y).into() } else { ChartValue::from(y) };
        let series = ChartSeries::new(values.iter().enumerate().map(value)).with_chart_type(chart_type);
        let picture = bare(series.with_fill(Color::TRANSPARENT), count as f64, [WIDTH as u32, 100]);

        let mut columns = [[f64::NAN; 2]; WIDTH];
        for (index, &y) in values.iter().enumerate() {
            let [min, max] = &mut columns[index * WIDTH / count];
            (*min, *max) = (min.min(y), max.max(y));
        }
        for (column, &[min, max]) in columns.iter().enumerate().filter(|(_, [min, _])| !min.is_nan()) {
            // A bar ends at its value, where a line or a dot has its middle.
            let short = if chart_type == ChartType::Bar { 1.0 } else { 0.0 };
            for y in [min, max] {
                prop_assert!(ink(&picture, column as f64, y - short) > 0.5, "{y} is lost from column {column}");
            }
            let near = columns[column.saturating_sub(5)..WIDTH.min(column + 6)].iter();
            let highest = near.fold(max, |all, [_, max]| all.max(*max));
            prop_assert!(highest > 94.0 || ink(&picture, column as f64, highest + 5.0) == 0.0, "column {column} is too high");
        }
    }

    #[test]
    fn a_line_covers_what_lies_within_half_its_width_and_no_more(
        steps in prop::collection::vec((prop_oneof![1.0..3.0, 1.0..30.0], prop_oneof![0.0..60.0, Just(30.0)]), 2..25),
        width in 1.0_f32..14.0,
    ) {
        let points = Vec::from_iter(steps.iter().scan(0.0, |x, &(step, y)| {
            *x += step;
            Some((*x, y))
        }).filter(|&(x, _)| x < 120.0));
        let picture = bare(ChartSeries::new(points.clone()).with_width(width), 120.0, [120, 60]);
        for (x, y) in (0..120).flat_map(|x| (0..60).map(move |y| (f64::from(x) + 0.5, f64::from(y) + 0.5))) {
            let distance = |pair: &[(f64, f64)]| {
                let ([dx, dy], [px, py]) = ([pair[1].0 - pair[0].0, pair[1].1 - pair[0].1], [x - pair[0].0, y - pair[0].1]);
                let along = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                libm::hypot(px - along * dx, py - along * dy)
            };
            let outside = points.windows(2).map(distance).fold(f64::MAX, f64::min) - f64::from(width) / 2.0;
            let ink = ink(&picture, x, y);
            prop_assert!((outside < 0.72 || ink == 0.0) && (outside > -0.85 || ink == 1.0), "{ink} at {x}, {y}");
        }
    }

    #[test]
    fn the_picture_depends_on_the_data_and_not_on_how_it_was_appended(
        batches in prop::collection::vec((prop::collection::vec(any_value(), 0..700), prop::option::of(0_usize..900)), 1..7),
        chart_type in prop::sample::select(&TYPES[..]),
        placing in 0..3,
    ) {
        // The pairs go back once, so that dropping values makes them sorted again.
        let value = |index: usize, y: f64| if placing == 2 { (index.abs_diff(40) as f64, y).into() } else { ChartValue::from(y) };
        let new = |series: ChartSeries, dropped: usize| {
            let series = if placing == 1 { series.with_step(0.1).with_start(7.0 + dropped as f64 * 0.1) } else { series };
            show(Chart::new().with_chart_type(chart_type).with_series([series]), 160, 90)
        };
        let ((mut app, chart), mut all, mut dropped) = (new(ChartSeries::default(), 0), Vec::new(), 0);
        for (batch, keep) in batches {
            let batch = Vec::from_iter((all.len()..).zip(batch).map(|(index, y)| value(index, y)));
            all.extend(&batch);
            dropped = dropped.max(all.len().saturating_sub(keep.unwrap_or(usize::MAX)));
            app[chart].append(0, batch, keep);
            app.frame();
        }
        prop_assert!(app.bitmap() == new(ChartSeries::new(all.split_off(dropped) as Vec<ChartValue>), dropped).0.bitmap());
    }
}

#[test]
fn one_spike_in_a_million_values_shows_and_can_be_read() {
    let values = (0..1_000_000).map(|index| if index == 654_321 { 97.5 } else { 10.0 });
    let (mut app, chart) = show(Chart::new().with_series([ChartSeries::new(values).with_color(Color::RED)]), 400, 200);
    let is_red = |[red, green, ..]: [u8; 4]| red > 200 && green < 100;
    let top = extent(&app.bitmap(), is_red)[1];
    let (x, ..) = pixels(&app.bitmap()).find(|&(.., pixel)| is_red(pixel)).unwrap();
    assert!(top < 20, "the spike ends at {top}");
    app.step(&format!(r#"{{"move": [{x}.5, 30]}}"#));
    assert!(lines(&mut app, chart).ends_with(&["654321".into(), "97.5".into()]), "{:?}", lines(&mut app, chart));
}

#[test]
fn a_crowd_of_dots_keeps_its_bands_apart_and_a_stray_between_them() {
    for order in [1, 7919] {
        let y = |index: usize| if index == 10_000 { 50.0 } else { [10.0, 90.0, 500.0][index % 3] };
        let dots = (0..20_000).map(|index| index * order % 20_000).map(|index| (index as f64, y(index)));
        let picture = bare(ChartSeries::new(dots).with_chart_type(ChartType::Scatter), 20_000.0, [100, 100]);
        let places = [(20.0, 10.0), (20.0, 90.0), (50.0, 50.0), (20.0, 50.0), (50.0, 70.0), (20.0, 99.0)];
        assert_eq!(places.map(|(x, y)| ink(&picture, x, y)), [1.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    }
}

#[test]
fn a_gap_breaks_the_line_and_a_value_between_two_is_a_dot() {
    for gap in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let picture = bare(ChartSeries::new([10.0, 10.0, gap, 10.0, gap, 10.0, 10.0]), 6.0, [120, 20]);
        assert_eq!(
            [10.0, 30.0, 50.0, 60.0, 70.0, 90.0, 110.0].map(|x| ink(&picture, x, 10.0)),
            [1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0]
        );
    }
}

#[test]
fn a_line_runs_truly_to_values_far_off_the_axis() {
    let picture = bare(ChartSeries::new([(-1e9, 0.0), (3e9, 40.0)]), 1.0, [50, 40]);
    assert_eq!([0.0, 49.0].map(|x| ink(&picture, x, 10.0)), [1.0; 2]);
}

#[test]
fn a_line_whose_x_goes_back_is_drawn_in_its_order() {
    let picture = bare(ChartSeries::new([(5.0, 5.0), (45.0, 5.0), (45.0, 35.0), (5.0, 35.0)]), 50.0, [50, 40]);
    let places = [(25.0, 5.0), (45.0, 20.0), (25.0, 35.0), (5.0, 20.0), (25.0, 20.0)];
    assert_eq!(places.map(|(x, y)| ink(&picture, x, y)), [1.0, 1.0, 1.0, 0.0, 0.0]);
}

/// The labels of the y axis, from the bottom, or else those of the x axis.
fn labels(axis: &str, keys: &str) -> String {
    let other = if axis == "x" { "y" } else { "x" };
    texts(&mut chart(&format!("{other}.visible = false\n{keys}"), 420, 200)).join("|").replace('\u{202f}', " ")
}

#[test]
fn axes_have_round_numbers() {
    for (keys, expected) in [
        ("series = [{ values = [3, 47] }]", "0|10|20|30|40|50"),
        ("series = [{ values = [0.11, 0.38] }]", "0.10|0.15|0.20|0.25|0.30|0.35|0.40"),
        ("series = [{ values = [-7, 12] }]\ny = { unit = '%', ticks = 2 }", "-10%|0%|10%|20%"),
        ("series = [{ values = [30, 47], type = 'bar' }]", "0|10|20|30|40|50"),
        ("series = [{ values = [30, 47] }]\nlimits = [{ y = 80 }]", "30|40|50|60|70|80"),
        ("series = [{ values = [1, 2, 90] }]\nx.max = 1\ny.ticks = 1", "1|2"),
        ("y = { min = 3, max = 47 }", "10|20|30|40"),
        ("y = { min = 50, max = 50, ticks = 2 }", "45|50|55"),
        ("y = { min = 0, max = 3e20, ticks = 3 }", "0|1e20|2e20|3e20"),
        ("y = { min = 0, max = 1.5e-9, ticks = 3 }", "0|5e-10|1e-9|1.5e-9"),
        ("y.ticks = 2", "0.0|0.5|1.0"),
        ("y = { min = 0, max = 2000, ticks = 2 }\nlanguage = 'de'", "0|1.000|2.000"),
        ("y.ticks = 2\nlanguage = 'de'", "0,0|0,5|1,0"),
    ] {
        assert_eq!(labels("y", keys), expected, "{keys}");
    }
    assert_eq!(labels("x", "series = [{ values = [1, 2, 3] }]"), "0|1|2");
    let months = "x.labels = ['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September']";
    assert_eq!(labels("x", months), "January|March|May|July|September");
}

#[test]
fn a_time_axis_has_its_ticks_on_the_clock_and_the_calendar() {
    let day = 86_400.0;
    for (span, more, expected) in [
        (0.7, "", "23:10:07.0|23:10:07.2|23:10:07.4|23:10:07.6"),
        (40.0, "", "23:10:10|23:10:20|23:10:30|23:10:40"),
        (3000.0, "", "23:15|23:30|23:45|00:00"),
        (3000.0, "language = 'en'", "11:15 PM|11:30 PM|11:45 PM|12:00 AM"),
        (10_000.0, "x.utc-offset = 5.5", "05:00|06:00|07:00"),
        (0.9 * day, "", "2024-02-28|06:00|12:00|18:00"),
        (3.0 * day, "", "2024-02-28|2024-02-29|2024-03-01"),
        (3.0 * day, "language = 'de'", "28.02.2024|29.02.2024|01.03.2024"),
        (21.0 * day, "", "2024-03-04|2024-03-11|2024-03-18"),
        (330.0 * day, "", "2024-04-01|2024-07-01|2024-10-01|2025-01-01"),
        (6000.0 * day, "", "2025|2030|2035|2040"),
    ] {
        let keys = format!("x.time = true\nx.ticks = 4\nx.min = 1709075407\nx.span = {span}\n{more}");
        assert_eq!(labels("x", &keys), expected, "{keys}");
    }
}

#[test]
fn a_chart_in_rust_follows_the_language_once_it_is_asked_to() {
    let axis = ChartAxis::new().with_ticks(2);
    let (mut app, chart) =
        show(Chart::new().with_y_axis(axis).with_x_axis(ChartAxis::new().with_visible(false)), 200, 200);
    let root = app.root();
    app[root].set_language("de");
    assert_eq!(lines(&mut app, chart), ["0.0", "0.5", "1.0"]);
    app[chart].set_localized(true);
    assert_eq!(lines(&mut app, chart), ["0,0", "0,5", "1,0"]);
    app[root].set_language("en");
    assert_eq!(lines(&mut app, chart), ["0.0", "0.5", "1.0"]);
}

#[test]
fn reversed_bounds_turn_the_axis_round() {
    let top = |y: &str| {
        let mut app =
            chart(&format!("type = 'scatter'\nseries = [{{ values = [9], color = 'red' }}]\ny = {y}"), 200, 200);
        extent(&app.bitmap(), |pixel| pixel == [255, 0, 0, 255])[1]
    };
    assert!(top("{ min = 0, max = 10 }") < 40 && top("{ min = 10, max = 0 }") > 140);
}

#[test]
fn odd_numbers_and_sizes_draw_and_take_input() {
    let odd = [0.0, -1.0, 5e-324, 1e-31, 1.7e9, 1.7e9 + 1e-6, 1e300, f64::MIN, f64::NAN, f64::INFINITY];
    let mut seed = 1_u32;
    let mut pick = move |count: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % count
    };
    for round in 0..120 {
        let [a, b, c, d, e, f, g, h, i] = [(); 9].map(|()| odd[pick(odd.len())]);
        let series = match pick(3) {
            0 => ChartSeries::new([a, b, c]).with_start(d).with_step(e),
            1 => ChartSeries::new([(a, b), (c, d), (e, a)]),
            _ => ChartSeries::new(vec![a; pick(3)]).with_width(b as f32),
        };
        let x = ChartAxis::new().with_min(f).with_max(g).with_span(h).with_time(pick(2) == 0);
        let y = ChartAxis::new().with_min(h).with_max(i).with_time(pick(4) == 0);
        let (x, y) = (if pick(2) == 0 { x } else { ChartAxis::new() }, if pick(2) == 0 { y } else { ChartAxis::new() });
        let chart =
            Chart::new().with_chart_type(TYPES[round % 4]).with_series([series.with_name("a")]).with_selected(a);
        let chart = chart.with_x_axis(x).with_y_axis(y).with_limits([ChartLimit::at_y(f), ChartLimit::at_x(i)]);
        let [width, height] = [[160, 120], [160, 120], [1, 1], [30, 200], [200, 30]][pick(5)];
        let (mut app, chart) = show(chart.with_font_size([16.0, 16.0, 0.0, 90.0][pick(4)]), width, height);
        app.step(&format!(r#"[{{"click": [{}, {}]}}, {{"key": "End"}}, {{"key": "PageUp"}}]"#, width / 2, height / 2));
        let words = [lines(&mut app, chart).concat(), format!("{:?}", app.semantics(chart).value)].concat();
        assert!(!words.contains("NaN") && !words.contains("inf"), "{words}");
    }
}

#[test]
fn get_gives_back_what_set_takes() {
    let mut app = chart("series = [{ values = [1, nan, inf] }]", 200, 120);
    assert_eq!(get(&app, "series"), json!([{ "values": [1, null, null] }]));
    let series = json!([
        { "name": "a", "start": 10, "step": 0.5, "values": [1, null, 0.1] },
        { "type": "scatter", "values": [[3, 1], [2, null]] },
    ]);
    app.step(&json!({ "set": "it", "series": series }).to_string());
    assert_eq!(get(&app, "series"), series);

    let it = app.find::<Chart>("it").unwrap();
    app[it].append(0, [4, 5], Some(3));
    app[it].append(1, [Some(7.0), None], None);
    app[it].append(2, [1], None);
    let (streamed, picture) = (get(&app, "series"), app.bitmap());
    assert_eq!((&streamed[0]["start"], &streamed[0]["values"]), (&json!(11), &json!([0.1, 4, 5])));
    assert_eq!(streamed[1]["values"], json!([[3, 1], [2, null], [3, 7], [4, null]]));
    app.step(&json!({ "set": "it", "series": streamed }).to_string());
    assert!(app.bitmap() == picture);
}

#[test]
fn a_gap_before_the_first_pair_does_not_stretch_the_axis() {
    let mut series = ChartSeries::new([None]);
    series.append([(1.7e9, 1.0)], None);
    assert!(series.values().all(|value| value.x == Some(1.7e9)));
}

#[test]
fn a_value_that_is_no_number_is_an_error_that_says_what_is_taken() {
    for (value, expected) in [("'a'", "a number, [x, y], or null for a gap"), ("1e99", "3.4e38"), ("[1]", "[x, y]")] {
        let error = Ui::from_toml(&format!("children = [{{ kind = 'chart', series = [{{ values = [{value}] }}] }}]"));
        let error = error.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

/// With no axes, the value with index `n` lies at `2 + 50 * n`.
const FIVE: &str = "padding = 0\nlegend = false\nx.visible = false\ny = { visible = false, unit = ' l' }
    series = [{ name = 'In', values = [10, 20, 30, 40, 50] }, { name = 'Out', values = [1.5, nan, 3.5] }]";

#[test]
fn the_readout_follows_the_mouse_and_the_data_under_it() {
    let mut app = chart(FIVE, 204, 120);
    let (heard, it) = (listen(&mut app), app.find::<Chart>("it").unwrap());
    app.step(r#"{"move": [110, 60]}"#);
    assert_eq!(texts(&mut app), ["2", "In", "30 l", "Out", "3.5 l"]);
    app.step(r#"{"move": [60, 60]}"#);
    assert_eq!(texts(&mut app), ["1", "In", "20 l", "Out", "–"]);
    app.step(r#"{"move": [160, 60]}"#);
    app[it].append(0, [60], Some(5));
    assert_eq!(texts(&mut app), ["3", "In", "50 l"]);
    app.step(r#"{"move": [500, 60]}"#);
    assert_eq!((texts(&mut app).len(), heard().len(), app.deadline()), (0, 0, None));
}

#[test]
fn keys_move_the_readout_and_are_mirrored() {
    for (direction, on, back) in [("ltr", "ArrowRight", "ArrowLeft"), ("rtl", "ArrowLeft", "ArrowRight")] {
        let mut app = chart(&format!("{FIVE}\ndirection = '{direction}'"), 204, 120);
        app.step(r#"[{"move": [102, 60]}, {"key": "Tab"}]"#);
        let heard = listen(&mut app);
        for (key, x) in [(on, 0), (on, 1), ("End", 4), (on, 4), (back, 3), ("PageUp", 2), ("Home", 0), ("PageDown", 1)]
        {
            assert!(app.key(key));
            assert_eq!((get(&app, "selected"), &texts(&mut app)[0]), (json!(x), &x.to_string()), "{key}");
        }
        assert_eq!(heard(), ["changed it"; 7]);
        assert!(app.key("Escape") && get(&app, "selected").is_null() && texts(&mut app).is_empty());
        assert!(!app.key("Escape"));
    }
}

#[test]
fn a_tap_keeps_the_readout_and_a_second_puts_it_away() {
    let mut app = chart(FIVE, 204, 120);
    app.step(r#"{"click": [150, 60], "touch": 0}"#);
    assert_eq!(texts(&mut app), ["3", "In", "40 l"]);
    app.step(r#"[{"wait": 1}, {"click": [155, 60], "touch": 0}]"#);
    assert_eq!(texts(&mut app), NOTHING);
}

#[test]
fn the_readout_stays_under_a_finger_as_data_streams_and_ignores_a_second() {
    let mut app = chart(FIVE, 204, 120);
    let it = app.find::<Chart>("it").unwrap();
    app[it].series_mut()[0].set_start(100.0);
    app[it].append(1, [0; 0], Some(0));
    app.step(r#"[{"press": [20, 60], "touch": 0}, {"move": [100, 60], "touch": 0}]"#);
    app.step(
        r#"[{"press": [150, 60], "touch": 1}, {"move": [200, 60], "touch": 1}, {"release": [200, 60], "touch": 1}]"#,
    );
    assert_eq!(texts(&mut app), ["102", "In", "30 l"]);
    app[it].append(0, [60], Some(5));
    assert_eq!(texts(&mut app), ["103", "In", "40 l"]);
    app.input(Input::Cancel(Pointer::Touch(0)));
    assert_eq!(texts(&mut app), ["102", "In", "30 l"]);
}

#[test]
fn a_finger_that_goes_up_scrolls_the_view_around_it() {
    let view = "children = [{ kind = 'scroll-view', id = 'view', size = [200, 120], children = [
        { kind = 'chart', id = 'it', size = [200, 400], series = [{ values = [1, 2, 3] }] }] }]";
    for (to, is_scrolled) in [("[100, 20]", true), ("[180, 95]", false)] {
        let mut app = scene(view, 200, 120);
        let heard = listen(&mut app);
        let before = app.property(node(&app, "view"), "scroll").unwrap();
        app.step(&format!(r#"[{{"press": [100, 100], "touch": 0}}, {{"move": {to}, "touch": 0}}]"#));
        assert_eq!(
            (app.property(node(&app, "view"), "scroll").unwrap() != before, heard().contains(&"changed it".into())),
            (is_scrolled, !is_scrolled)
        );
    }
}

#[test]
fn the_readout_of_a_scatter_takes_the_nearest_dot() {
    let keys = "x.visible = false\ny.visible = false\ntype = 'scatter'\nseries = [{ values = [[5, 1], [0, 4], [5, 9], [10, 5]] }]";
    let mut app = chart(keys, 200, 120);
    for (at, expected) in [("[90, 20]", ["5", "9"]), ("[90, 110]", ["5", "1"]), ("[170, 20]", ["10", "5"])] {
        app.step(&format!(r#"{{"move": {at}}}"#));
        assert_eq!(texts(&mut app), expected);
    }
}

#[test]
fn two_charts_that_are_bound_to_one_path_move_together() {
    let one =
        |id| format!("{{ kind = 'chart', id = '{id}', bind.selected = 'at', series = [{{ values = [1, 2, 3] }}] }}");
    let mut app = scene(&format!("data.at = 0\nchildren = [{}, {}]", one("first"), one("it")), 400, 400);
    app.step(r#"[{"key": "Tab"}, {"key": "End"}]"#);
    assert_eq!(get(&app, "selected"), json!(2));
    app.step(r#"{"key": "Escape"}"#);
    assert_eq!(get(&app, "selected"), Json::Null);
}

#[test]
fn a_screen_reader_hears_the_ranges_and_the_readout() {
    let mut app = chart(FIVE, 204, 120);
    let it = node(&app, "it");
    assert!(app.perform(it, Action::Increment) && app.perform(it, Action::SetValue(Value::Number(2.0))));
    let semantics = app.semantics(it);
    assert_eq!((semantics.role, &*semantics.description), (Role::Figure, "In 10 l – 50 l; Out 1.5 l – 3.5 l"));
    assert_eq!(semantics.value, Some(Value::Text("2: In 30 l; Out 3.5 l".into())));
}

#[test]
fn a_chart_with_no_readout_takes_no_input() {
    let mut app = chart(&format!("{FIVE}\nreadout = false"), 204, 120);
    assert!(app.step(r#"[{"key": "Tab"}, {"move": [100, 60]}, {"key": "End"}]"#).is_empty());
}

#[test]
fn the_legend_wraps_and_leaves_out_series_with_no_name() {
    let keys = "x.visible = false\ny.visible = false\nseries = [{ name = 'First pump' }, {}, { name = 'Second pump' }]";
    for (width, rows) in [(300, 1), (140, 2)] {
        let mut app = chart(keys, width, 200);
        assert_eq!(texts(&mut app), ["First pump", "Second pump"]);
        let [_, top, _, bottom] = extent(&app.bitmap(), |pixel| pixel != [255; 4]);
        assert_eq!((bottom - top) / 16 + 1, rows);
    }
}

struct Wave(Vec<Point>, bool);

impl Widget for Wave {
    fn paint(&self, painter: &mut Painter<'_>) {
        let Self(points, is_stroked) = self;
        if *is_stroked {
            let path = points.iter().fold(Path::builder(), |path, point| path.line_to(point.x, point.y)).build();
            painter.stroke_path(
                &path,
                Stroke::new(5.0).with_cap(LineCap::Round).with_join(LineJoin::Round),
                Color::BLACK,
            );
        } else {
            painter.stroke_graph(points.iter().copied(), 5.0, Color::BLACK);
        }
    }
}

#[test]
fn a_graph_looks_like_a_stroke_under_any_transform_and_across_tiles() {
    let wave = (0..60)
        .map(|index| Point::new(index as f32 * 11.3, if index == 20 { f32::NAN } else { (index * 97 % 290) as f32 }));
    let wave = Vec::from_iter(wave);
    for (x, y, degrees) in [(1.0, 1.0, 0.0), (-1.0, 1.0, 0.0), (0.8, -1.7, 0.0), (1.0, 1.0, 20.0), (1.0, 1.0, 180.0)] {
        let [graph, stroke] = [false, true].map(|is_stroked| {
            let mut ui = Ui::new();
            let wave = Node::new(Wave(wave.clone(), is_stroked)).with_size(680.0, 300.0).with_position(340.0, 150.0);
            ui.add(ui.root(), wave.with_anchor(0.5, 0.5).with_scale(x, y).with_rotation(degrees));
            Harness::new(ui, 680, 300).bitmap()
        });
        let worst = pixels(&graph).zip(pixels(&stroke)).map(|(a, b)| a.2[0].abs_diff(b.2[0])).max().unwrap();
        assert!(worst < 32 && pixels(&graph).any(|pixel| pixel.2[0] == 0), "{worst} at {x}, {y} and {degrees}");
    }
}
