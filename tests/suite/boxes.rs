//! Backgrounds, borders, order, opacity, transforms, clips and paths.

use rimlight::{Color, FillRule, Fit, LineCap, Node, Painter, Panel, Path, Point, Stroke, Widget};

use crate::common::{assert_near, extent, pixels, scene};

const WHITE: [u8; 4] = [255; 4];

#[test]
fn a_thin_border_is_equally_thick_on_every_side_at_every_position() {
    for x in 0..8 {
        let toml = format!(
            r#"design = {{ size = [32, 32] }}
            children = [{{ kind = "box", position = [{x}, {x}], size = [15, 13], border = {{ width = 1 }} }}]"#
        );
        let image = scene(&toml, 40, 40).bitmap();
        let [left, top, right, bottom] = extent(&image, |pixel| pixel != WHITE);
        for (x, y, pixel) in
            pixels(&image).filter(|&(x, y, _)| (left..right).contains(&x) && (top..bottom).contains(&y))
        {
            let on_edge = x == left || y == top || x == right - 1 || y == bottom - 1;
            assert_eq!(pixel, if on_edge { [0, 0, 0, 255] } else { WHITE });
        }
    }
}

#[test]
fn neighbours_leave_no_seam_and_do_not_overlap() {
    let cells = [r#"{ kind = "box", grow = 1, background = "rgb(0 0 0 / 50%)" }"#; 7].join(", ");
    let mut app =
        scene(&format!(r#"children = [{{ kind = "row", size = ["100%", "100%"], children = [{cells}] }}]"#), 8, 8);
    app.set_design(100.0, 10.0, Fit::ExactFit);
    for width in 20..200 {
        app.set_screen_size(width, 3);
        assert!(pixels(&app.bitmap()).all(|(.., pixel)| pixel == [127, 127, 127, 255]), "at {width}");
    }
}

#[test]
fn a_nine_patch_equals_the_box_rasterised_whole() {
    for (size, radius, border) in [
        ("[40, 30]", "9", 3),
        ("[41, 15]", "99", 2),
        ("[21, 21]", "99", 0),
        ("[40, 30]", "[12, 0, 3, 7]", 5),
        ("[9, 30]", "4", 6),
    ] {
        let toml = |more| {
            format!(
                r#"children = [{{ kind = "box", position = [4, 4], size = {size}, radius = {radius}, {more}
            background = "rgb(0 0 255 / 60%)", border = {{ width = {border}, color = "rgb(255 0 0 / 50%)" }} }}]"#
            )
        };
        // A scale too slight to see turns snapping, and so the nine-patch, off.
        let (patched, whole) = (scene(&toml(""), 50, 40).bitmap(), scene(&toml("scale = 1.0000001,"), 50, 40).bitmap());
        assert!(
            patched.as_rgba().iter().zip(whole.as_rgba()).all(|(a, b)| a.abs_diff(*b) <= 1),
            "{size} {radius} {border}"
        );
    }
}

#[test]
fn z_orders_siblings_and_below_zero_goes_behind_the_parent() {
    let mut app = scene(
        r#"children = [{ kind = "box", size = [2, 1], background = "red", children = [
            { kind = "box", id = "first", size = [1, 1], background = "blue" },
            { kind = "box", size = [1, 1], background = "green" },
            { kind = "box", size = [3, 1], background = "yellow", z = -1 },
        ] }]"#,
        3,
        1,
    );
    let row = |image: rimlight::Bitmap| [0, 1, 2].map(|x| image.pixel(x, 0));
    assert_eq!(row(app.bitmap()), [Color::GREEN, Color::RED, Color::YELLOW]);
    app.step(r#"{"set": "first", "z": 1}"#);
    assert_eq!(row(app.bitmap()), [Color::BLUE, Color::RED, Color::YELLOW]);
}

#[test]
fn opacity_fades_a_subtree_as_one_picture() {
    let toml = r#"children = [{ kind = "box", size = [2, 1], background = "red", opacity = 0.5, children = [
        { kind = "box", size = [1, 1], background = "blue" },
    ] }]"#;
    let image = scene(toml, 2, 1).bitmap();
    assert_eq!([image.pixel(0, 0), image.pixel(1, 0)], [Color::rgb(127, 127, 255), Color::rgb(255, 127, 127)]);
}

#[test]
fn rotation_is_clockwise_and_both_it_and_scale_pivot_on_the_anchor() {
    let drawn = |keys: &str| {
        let toml = format!(
            r#"children = [{{ kind = "box", position = [30, 30], size = [20, 4], background = "red", {keys} }}]"#
        );
        extent(&scene(&toml, 80, 80).bitmap(), |pixel| pixel != WHITE)
    };
    assert_eq!(drawn("rotation = 90"), [26, 30, 30, 50]);
    assert_eq!(drawn("rotation = -90, anchor = [0.5, 0.5]"), [28, 20, 32, 40]);
    assert_eq!(drawn("scale = [-1, 3], anchor = [0, 1]"), [10, 18, 30, 30]);
}

#[test]
fn a_rounded_clip_cuts_children_to_the_shape_of_the_background() {
    for keys in ["radius = 14", "radius = [20, 0, 5, 9], rotation = 17", "radius = 99, scale = 1.3"] {
        let toml = |rest: &str| {
            format!(r#"children = [{{ kind = "box", position = [20, 8], size = [44, 40], {keys}, {rest} }}]"#)
        };
        let child = r#"clip = true, children = [{ kind = "box", position = [-30, -30], size = [150, 150], background = "blue" }]"#;
        assert_eq!(
            scene(&toml(child), 90, 70).bitmap(),
            scene(&toml(r#"background = "blue""#), 90, 70).bitmap(),
            "{keys}"
        );
    }
}

struct Sketch(fn(&mut Painter<'_>));

impl Widget for Sketch {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.0(painter);
    }
}

/// The pixels' worth of black that a sketch draws, in units of which each is two pixels.
fn inked_area(sketch: fn(&mut Painter<'_>)) -> f32 {
    let mut app = scene("design = { size = [400, 200] }", 800, 400);
    let root = app.root();
    app.add(root, Node::new(Sketch(sketch)).with_position(200.0, 100.0));
    pixels(&app.bitmap()).map(|(.., pixel)| u32::from(255 - pixel[0])).sum::<u32>() as f32 / 255.0 / 4.0
}

#[test]
fn paths_cover_their_true_area() {
    use std::f32::consts::PI;
    fn nested() -> Path {
        Path::builder().arc(Point::ZERO, 90.0, 0.0, 360.0).close().arc(Point::ZERO, 30.0, 0.0, 360.0).close().build()
    }
    assert_near(inked_area(|p| p.fill_path(&nested(), FillRule::NonZero, Color::BLACK)), PI * 8100.0, 3.0);
    assert_near(inked_area(|p| p.fill_path(&nested(), FillRule::EvenOdd, Color::BLACK)), PI * 7200.0, 3.0);
    assert_near(inked_area(|p| p.stroke_path(&nested(), 4.0, Color::BLACK)), PI * 240.0 * 4.0, 6.0);
    let line = |p: &mut Painter<'_>| {
        let path = Path::builder().move_to(-180.0, -20.0).line_to(180.0, -20.0).build();
        p.stroke_path(&path, Stroke::new(10.0).with_cap(LineCap::Round), Color::BLACK);
    };
    assert_near(inked_area(line), 3600.0 + PI * 25.0, 1.0);
}

#[test]
fn numbers_that_are_absurd_or_not_finite_draw_without_panic() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 1e-30, 0.0] {
        let mut app = scene("", 40, 40);
        let mut parent = app.root();
        for turn in [0.0, 0.0, 30.0, value] {
            let panel =
                Panel::new().with_size(value, value).with_radius(value).with_border(value, Color::RED).with_clip(true);
            app.add(parent, panel.with_position(value, 3.0).with_padding(value).with_opacity(value));
            let text = rimlight::Label::new("Ag b").with_font_size(value).with_outline(value.min(3.0), Color::RED);
            app.add(parent, text.with_letter_spacing(value).with_line_height(value).with_anchor(value, 0.5));
            app.add(
                parent,
                Sketch(|p| p.stroke_path(&Path::circle(Point::new(f32::NAN, 1e30), 1e30), 1e30, Color::RED)),
            );
            app.add(parent, Sketch(|p| p.fill_path(&Path::circle(Point::ZERO, 1e30), FillRule::EvenOdd, Color::BLUE)));
            parent = app.add(parent, Panel::new().with_rotation(turn).with_scale(value, value)).into();
        }
        let root = app.root();
        app.add(root, Panel::new().with_size(1.0, 1.0).with_background(Color::GREEN));
        assert_eq!(app.bitmap().pixel(0, 0), Color::GREEN, "with {value}");
    }
}

#[test]
fn a_border_a_background_and_a_rounded_clip_leave_no_seam() {
    let child = |z| {
        format!(r##"{{ kind = "box", position = [-20, -20], size = [150, 150], background = "#204080", z = {z} }}"##)
    };
    for shape in [
        "radius = 30",
        "radius = [40, 0, 9, 17]",
        "radius = 30, rotation = 12",
        "radius = 99, scale = 1.1",
        "rotation = 5",
    ] {
        let draw = |keys: &str| {
            let toml =
                format!(r#"children = [{{ kind = "box", position = [20, 4], size = [80, 80], {shape}, {keys} }}]"#);
            scene(&toml, 120, 110).bitmap()
        };
        let whole = draw(r##"background = "#204080""##);
        for width in [0, 1, 4] {
            for (background, z) in [
                ("transparent", 0),
                ("transparent", -1),
                ("yellow", 0),
                ("#ff000080", 0),
                ("linear-gradient(red, lime)", 0),
            ] {
                let border = format!(r##"border = {{ width = {width}, color = "#204080" }}"##);
                let keys = format!(r#"clip = true, background = "{background}", {border}, children = [{}]"#, child(z));
                for ((x, y, actual), (.., expected)) in pixels(&draw(&keys)).zip(pixels(&whole)) {
                    // Where three colours meet in a pixel, or a translucent one does, each is rounded by itself.
                    let slack = u8::from(expected != [32, 64, 128, 255] || background == "#ff000080");
                    let is_near = actual.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= slack);
                    assert!(is_near, "{shape}, {keys}: {actual:?} at {x}, {y} is not {expected:?}");
                }
            }
        }
    }
}

#[test]
fn a_black_child_in_a_black_border_is_black_throughout() {
    let toml = r#"children = [{ kind = "box", size = [80, 80], radius = 30, clip = true, border = { width = 4 },
        children = [{ kind = "box", size = [80, 80], background = "black" }] }]"#;
    let image = scene(toml, 80, 80).bitmap();
    assert!((10..70).all(|at| image.pixel(at, at) == Color::BLACK && image.pixel(79 - at, at) == Color::BLACK));
}

#[test]
fn a_clip_leaves_the_box_as_it_is_where_nothing_is_drawn_on_it() {
    let draw = |clip| {
        let toml = format!(
            r##"children = [{{ kind = "box", size = [61, 41], radius = 99, clip = {clip}, border = {{ width = 2, color = "#f008" }},
            background = "linear-gradient(#00f8 50%, teal 50%)", children = [{{ kind = "button", size = [61, 41], background = "transparent" }}] }}]"##
        );
        scene(&toml, 70, 50).bitmap()
    };
    assert!(draw(true) == draw(false));
}

fn drawn(shape: rimlight::Shape) -> rimlight::Bitmap {
    let mut app = scene("", 120, 100);
    let (root, view_box) = (app.root(), rimlight::Rect::new(-5.0, -5.0, 60.0, 50.0));
    app.add(root, rimlight::Canvas::new([shape]).with_view_box(view_box).with_size(120.0, 100.0));
    app.bitmap()
}

#[test]
fn a_point_that_is_not_finite_leaves_a_gap_in_a_stroke_and_is_left_out_of_a_fill() {
    let at = Point::new;
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let start = || Path::builder().move_to(0.0, 0.0).line_to(20.0, 0.0);
        let end = |path: rimlight::PathBuilder| path.line_to(40.0, 30.0).line_to(0.0, 40.0);
        let (pieces, bridged) = ("M0 0 L20 0 M40 30 L0 40", "M0 0 L20 0 L40 30 L0 40");
        let cases = [
            (end(start().line_to(bad, 9.0)), pieces, bridged),
            (end(start().line_to(9.0, bad).line_to(bad, bad)), pieces, bridged),
            (start().quad_to(at(bad, 0.0), at(40.0, 30.0)).line_to(0.0, 40.0), pieces, bridged),
            (end(start().cubic_to(at(1.0, 2.0), at(3.0, 4.0), at(5.0, bad))), pieces, bridged),
            (start().line_to(bad, 0.0).quad_to(at(9.0, 9.0), at(40.0, 30.0)).line_to(0.0, 40.0), pieces, bridged),
            (end(start().arc(at(9.0, 9.0), bad, 0.0, 90.0)), pieces, bridged),
            (end(start().line_to(bad, 9.0)).close(), "M40 30 L0 40 L0 0 L20 0", bridged),
            (end(start()).line_to(bad, 9.0).close(), bridged, bridged),
            (end(Path::builder().move_to(bad, 0.0).line_to(0.0, 0.0).line_to(20.0, 0.0)).close(), bridged, bridged),
            (end(start()).move_to(bad, bad).close(), bridged, bridged),
        ];
        for (index, (path, stroked, filled)) in cases.into_iter().enumerate() {
            let path = path.build();
            let stroke = |path| drawn(rimlight::Shape::new(path).with_stroke(3.0, None));
            assert!(stroke(path.clone()) == stroke(stroked.parse().unwrap()), "stroke {index} with {bad}");
            let fill = |path| drawn(rimlight::Shape::new(path).with_fill(Color::RED));
            assert!(fill(path) == fill(filled.parse().unwrap()), "fill {index} with {bad}");
        }
    }
}

#[test]
fn a_path_with_a_gap_differs_from_the_one_that_crosses_it() {
    let start = || Path::builder().move_to(0.0, 0.0).line_to(1.0, 0.0);
    assert_ne!(start().line_to(f32::NAN, 0.0).line_to(2.0, 2.0).build(), start().line_to(2.0, 2.0).build());
}
