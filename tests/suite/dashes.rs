//! Dashed strokes.

use rimlight::{Bitmap, Canvas, Color, ErrorKind, LineCap, Path, Point, Rect, Shape, Stroke, Ui};

use crate::common::{assert_near, pixels, scene};

fn drawn(path: &str, stroke: Stroke) -> Bitmap {
    stroked(path.parse().unwrap(), stroke)
}

fn stroked(path: Path, stroke: Stroke) -> Bitmap {
    let mut app = scene("", 100, 100);
    let root = app.root();
    app.add(root, Canvas::new([Shape::new(path).with_stroke(stroke, Some(Color::BLACK.into()))]));
    app.bitmap()
}

fn row(image: &Bitmap) -> String {
    (0..20).map(|x| if image.pixel(x, 10) == Color::WHITE { '.' } else { '#' }).collect()
}

fn area(image: &Bitmap) -> f32 {
    pixels(image).map(|(.., pixel)| f32::from(255 - pixel[0])).sum::<f32>() / 255.0
}

#[test]
fn a_pattern_repeats_from_its_offset() {
    let cases: [(&[f32], f32, &str); 11] = [
        (&[4.0, 2.0], 0.0, "####..####..####..##"),
        (&[4.0, 2.0], 1.0, "###..####..####..###"),
        (&[4.0, 2.0], -601.0, ".####..####..####..#"),
        (&[4.0, 2.0], f32::NAN, "####..####..####..##"),
        (&[3.0, 1.0, 2.0], 0.0, "###.##...#..###.##.."),
        (&[2.0, 0.0, 1.0, 2.0], 0.0, "###..###..###..###.."),
        (&[], 3.0, "####################"),
        (&[0.0, 0.0], 0.0, "####################"),
        (&[4.0, -2.0], 0.0, "####################"),
        (&[f32::NAN, 2.0], 0.0, "...................."),
        (&[5.0, f32::INFINITY], 0.0, "#####..............."),
    ];
    for (pattern, offset, expected) in cases {
        let stroke = Stroke::new(2.0).with_dash_offset(offset).with_dashes(pattern.iter().copied());
        assert_eq!(row(&drawn("M0 10H7H20", stroke)), expected, "{pattern:?} from {offset}");
    }
    assert_eq!(row(&drawn("M0 10H5M10 10H20", Stroke::new(2.0).with_dashes([3.0]))), "###.......###...###.");
}

#[test]
fn dashes_of_no_length_are_dots_at_both_ends_too() {
    let dotted = Stroke::new(2.0).with_cap(LineCap::Round).with_dashes([0.0, 5.0]);
    assert_eq!(row(&drawn("M2 10H17", dotted)), ".##...##...##...##..");
}

#[test]
fn a_curve_is_measured_along_its_length() {
    let (circle, length) = (Path::circle(Point::new(50.0, 50.0), 40.0), 80.0 * std::f32::consts::PI);
    let image = stroked(circle, Stroke::new(4.0).with_dashes([length / 20.0, length / 5.0]));
    assert_near(area(&image), length * 4.0 / 5.0, 1.0);
    // The second dash starts at the bottom, to a hundredth of a pixel.
    for (x, coverage) in [(49, 1.0), (50, 0.0)] {
        assert_near(1.0 - f32::from(image.pixel(x, 90).to_rgba()[0]) / 255.0, coverage, 0.01);
    }
}

#[test]
fn a_dash_turns_the_corner_at_which_a_contour_closes() {
    let square = "M10 10H50V50H10Z";
    let image = drawn(square, Stroke::new(4.0).with_dashes([20.0]).with_dash_offset(10.0));
    assert_eq!(
        [image.pixel(8, 8), image.pixel(51, 51), image.pixel(30, 10)],
        [Color::BLACK, Color::BLACK, Color::WHITE]
    );
    assert!(drawn(square, Stroke::new(4.0).with_dashes([500.0, 1.0])) == drawn(square, Stroke::new(4.0)));
}

#[test]
fn a_scene_s_dashes_scale_with_its_view_box() {
    let toml = r#"children = [{ kind = "canvas", size = [20, 20], view-box = [0, 0, 10, 10], shapes = [
        { path = "M0 5H10", stroke = { width = 1, dashes = [2, 1], dash-offset = 0.5 } }] }]"#;
    assert_eq!(row(&scene(toml, 20, 20).bitmap()), "###..####..####..###");
    for wrong in ["-1", "nan"] {
        let error = Ui::from_toml(&toml.replace("[2, 1]", &format!("[2, {wrong}]"))).unwrap_err().to_string();
        assert!(error.contains("expected a number") || error.contains("finite"), "{error}");
    }
}

#[test]
fn tiny_dashes_on_a_huge_path_are_refused_before_they_are_made() {
    for length in [0.5, 1e-30] {
        let shape = Shape::new("M0 5H1e7".parse().unwrap()).with_stroke(Stroke::new(2.0).with_dashes([length]), None);
        let mut ui = Ui::new();
        ui.add(ui.root(), Canvas::new([shape]).with_view_box(Rect::new(0.0, 0.0, 20.0, 20.0)).with_size(20.0, 20.0));
        assert_eq!(ui.snapshot().unwrap_err().kind(), ErrorKind::Overloaded);
    }
}

#[test]
fn with_no_limit_of_work_countless_dashes_are_a_solid_line() {
    let shape = Shape::new("M0 10H20".parse().unwrap()).with_stroke(Stroke::new(2.0).with_dashes([1e-30]), None);
    let mut ui = Ui::new();
    ui.set_work_limited(false);
    ui.add(ui.root(), Canvas::new([shape]));
    assert_eq!(row(&ui.snapshot().unwrap()), "#".repeat(20));
}
