//! Lines through a day of readings, one a second, across a full-HD screen.

use rimlight::testing::Harness;
use rimlight::{Bitmap, Canvas, Color, LineJoin, Path, PathBuilder, Shape, Stroke};

use crate::common::{pixels, scene};

const READINGS: usize = 86_400;
const WIDTH: u32 = 1920;
const HEIGHT: u32 = 1080;

/// Heights that stray from `middle` of their x by up to `noise`.
fn readings(noise: f32, middle: impl Fn(f32) -> f32) -> Vec<[f32; 2]> {
    let mut state = 1_u32;
    let reading = |index: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let x = index as f32 * WIDTH as f32 / READINGS as f32;
        [x, middle(x) + noise * ((state >> 16) as f32 / 32_768.0 - 1.0)]
    };
    (0..READINGS).map(reading).collect()
}

fn line(points: &[[f32; 2]]) -> PathBuilder {
    points.iter().fold(Path::builder(), |line, &[x, y]| line.line_to(x, y))
}

fn canvas(shapes: impl IntoIterator<Item = Shape>) -> Harness {
    let mut app = scene(r#"background = "black""#, WIDTH, HEIGHT);
    let root = app.root();
    app.add(root, Canvas::new(shapes).with_position(0.0, 0.0).with_size(WIDTH as f32, HEIGHT as f32));
    app
}

/// For each column, the least and the greatest y of the points that are at most `reach` from its middle.
fn spans(points: &[[f32; 2]], reach: f32) -> Vec<[f32; 2]> {
    let span = |column: u32| {
        let [first, end] = [-reach, reach].map(|by| points.partition_point(|&[x, _]| x < column as f32 + 0.5 + by));
        points[first..end].iter().fold([f32::MAX, f32::MIN], |[top, bottom], &[_, y]| [top.min(y), bottom.max(y)])
    };
    (0..WIDTH).map(span).collect()
}

/// Checks that red is full where a pen of this width has crossed a whole pixel, and absent where it cannot reach.
fn assert_stroked(image: &Bitmap, points: &[[f32; 2]], width: f32) {
    let (crossed, reached) = (spans(points, width / 2.0 - 0.6), spans(points, 2.0 * width + 1.0));
    let (mut full, mut clear) = (0, 0);
    for (x, y, [red, ..]) in pixels(image) {
        let ([top, bottom], [highest, lowest], middle) = (crossed[x as usize], reached[x as usize], y as f32 + 0.5);
        if (top + width..bottom - width).contains(&middle) {
            full += 1;
            assert_eq!(red, 255, "at {x}, {y}");
        } else if !(highest - 2.0 * width - 1.0..lowest + 2.0 * width + 1.0).contains(&middle) {
            clear += 1;
            assert_eq!(red, 0, "at {x}, {y}");
        }
    }
    assert!(full > 50_000 && clear > 50_000, "{full} pixels are full, and {clear} clear");
}

#[test]
fn noise_over_the_whole_height_is_drawn_from_a_scene() {
    let points = readings(520.0, |_| 540.0);
    let shape = format!(r#"{{ path = "{}", stroke = {{ width = 2, color = "red" }} }}"#, line(&points).build());
    let toml = format!("background = 'black'\n[[children]]\nkind = 'canvas'\nposition = [0, 0]\nshapes = [{shape}]");
    assert_stroked(&scene(&toml, WIDTH, HEIGHT).bitmap(), &points, 2.0);
}

#[test]
fn a_noisy_curve_is_drawn_with_round_joins() {
    let points = readings(100.0, |x| 200.0 + (x - 960.0) * (x - 960.0) / 1400.0);
    let stroke = Stroke::new(3.0).with_join(LineJoin::Round);
    let mut app = canvas([Shape::new(line(&points).build()).with_stroke(stroke, Some(Color::RED.into()))]);
    assert_stroked(&app.bitmap(), &points, 3.0);
}

#[test]
fn the_area_under_noise_has_as_much_ink_in_each_row_as_lies_under_the_line_there() {
    let mut points = readings(520.0, |_| 540.0);
    points.extend([[WIDTH as f32, HEIGHT as f32], [0.0, HEIGHT as f32]]);
    let image = canvas([Shape::new(line(&points).close().build()).with_fill(Color::RED)]).bitmap();
    for row in (0..HEIGHT).step_by(83) {
        let under = |pair: &[[f32; 2]]| {
            let (top, bottom) = (pair[0][1].min(pair[1][1]), pair[0][1].max(pair[1][1]));
            f64::from((pair[1][0] - pair[0][0]) * ((row as f32 + 0.5 - top) / (bottom - top)).clamp(0.0, 1.0))
        };
        let exact: f64 = points.windows(2).map(under).sum();
        let ink: f64 = (0..WIDTH).map(|x| f64::from(image.as_rgba()[4 * (row * WIDTH + x) as usize]) / 255.0).sum();
        // Each pixel is rounded by up to half a level, and those of one row tend the same way.
        assert!(
            (ink - exact).abs() < f64::from(WIDTH) * 0.5 / 255.0,
            "row {row} has {ink} pixels of ink, and not {exact}"
        );
    }
}
