//! The clips and the transforms of a painter.

use rimlight::testing::Harness;
use rimlight::{
    Align, Bitmap, Color, FillRule, ImageFit, ImageSource, LineCap, Look, Node, Overflow, Painter, Panel, Part,
    PartStyle, Path, Point, Rect, Shadow, Stroke, Text, ThemeColor, Ui, VerticalAlign, Widget,
};

use crate::common::{extent, millis, scene};

const PLATE: Part = Part::new("plate", "A plate.");

struct Sketch(Box<dyn Fn(&mut Painter<'_>)>);

impl Widget for Sketch {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.0(painter);
    }
}

fn sketch(paint: impl Fn(&mut Painter<'_>) + 'static) -> Node<Sketch> {
    Node::new(Sketch(Box::new(paint))).with_size(80.0, 80.0).with_position(0.0, 0.0)
}

/// Each unit is one and a half pixels.
fn screen() -> Harness {
    scene("design = { size = [80, 80] }", 120, 120)
}

fn drawn(node: Node<Sketch>) -> Bitmap {
    let mut app = screen();
    let root = app.root();
    app.add(root, node);
    app.bitmap()
}

/// One of each sort of command.
fn everything(painter: &mut Painter<'_>, by: Point) {
    let rect = |x, y, width, height| Rect::new(x, y, width, height).moved(by);
    let picture = ImageSource::from(Bitmap::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 255, 255]).unwrap());
    painter.fill_box(rect(2.0, 2.0, 70.0, 70.0), 0.0, Color::YELLOW);
    painter.box_shadow(rect(8.0, 8.0, 20.0, 20.0), 4.0, Shadow::new().with_blur(4.0));
    painter.fill_box(rect(8.0, 8.0, 20.0, 20.0), 4.0, Color::RED);
    painter.fill_path(
        &Path::builder()
            .move_to(40.0 + by.x, 4.0 + by.y)
            .line_to(72.0 + by.x, 20.0 + by.y)
            .line_to(48.0 + by.x, 36.0 + by.y)
            .build(),
        FillRule::NonZero,
        Color::BLUE,
    );
    painter.image(&picture, rect(4.0, 50.0, 24.0, 20.0), ImageFit::Fill, None);
    let plate = painter.part(PLATE, Look::new().with_background(Color::WHITE).with_border(1.0, Color::BLACK));
    painter.draw_part_with(&plate, rect(32.0, 44.0, 40.0, 24.0), |painter, inside| {
        painter.text(&Text::new("Flow"), inside)
    });
}

fn plain(painter: &mut Painter<'_>) {
    everything(painter, Point::ZERO);
}

#[test]
fn a_translation_snaps_as_moved_coordinates_do() {
    let (first, second) = (Point::new(1.25, 0.5), Point::new(2.5, 1.75));
    let nested = sketch(move |p| p.translated(first, |p| p.rotated(360.0, first, |p| p.translated(second, plain))));
    let moved = sketch(move |p| everything(p, first + second));
    assert!(drawn(nested.with_position(0.25, 0.5)) == drawn(moved.with_position(0.25, 0.5)));
}

#[test]
fn a_turn_and_a_scale_draw_as_those_of_a_node_do() {
    let middle = Point::new(40.0, 40.0);
    let node = || sketch(plain).with_position(40.0, 40.0).with_anchor(0.5, 0.5);
    for degrees in [-90.0, 30.0] {
        assert!(drawn(sketch(move |p| p.rotated(degrees, middle, plain))) == drawn(node().with_rotation(degrees)));
    }
    let both = sketch(move |p| p.rotated(90.0, middle, |p| p.scaled(-0.5, 2.0, middle, plain)));
    assert!(drawn(both) == drawn(node().with_rotation(90.0).with_scale(-0.5, 2.0)));
}

#[test]
fn nested_clips_cut_as_those_of_nodes_do() {
    for radius in [0.0, 14.0] {
        let mut app = screen();
        let (root, clip) = (app.root(), || Panel::new().with_size(56.0, 56.0).with_radius(radius).with_clip(true));
        let outer = app.add(root, clip().with_position(6.0, 6.0));
        let inner = app.add(outer, clip().with_position(4.0, 2.0));
        app.add(inner, sketch(plain).with_position(-10.0, -8.0));
        let [outer, inner] = [(6.0, 6.0), (10.0, 8.0)].map(|(x, y)| Rect::new(x, y, 56.0, 56.0));
        assert!(drawn(sketch(move |p| p.clipped(outer, radius, |p| p.clipped(inner, radius, plain)))) == app.bitmap());
    }
}

#[test]
fn a_clip_turns_with_its_scope() {
    let clipped = sketch(|p| p.rotated(30.0, p.rect().center(), |p| p.clipped(p.rect(), 30.0, plain)));
    let node = sketch(plain).with_position(40.0, 40.0).with_anchor(0.5, 0.5).with_radius(30.0).with_clip(true);
    assert!(drawn(clipped) == drawn(node.with_rotation(30.0)));
}

#[test]
fn scopes_nest_deeply_and_end() {
    fn nest(painter: &mut Painter<'_>, depth: u32) {
        match depth {
            0 => painter.fill_box(Rect::new(-500.0, 0.0, 999.0, 10.0), 0.0, Color::RED),
            _ => painter.clipped(Rect::new(0.0, -20.0, 60.0, 50.0), 4.0, |p| {
                p.translated(Point::new(0.25, 0.0), |p| nest(p, depth - 1))
            }),
        }
    }
    let image = drawn(sketch(|p| {
        nest(p, 81);
        p.fill_box(Rect::new(0.0, 70.0, 80.0, 10.0), 0.0, Color::BLUE);
    }));
    assert_eq!(extent(&image, |pixel| pixel == Color::RED.to_rgba()), [30, 0, 90, 15]);
    assert_eq!(extent(&image, |pixel| pixel == Color::BLUE.to_rgba()), [0, 105, 120, 120]);
}

#[test]
fn a_scope_runs_on_over_the_children_and_leaves_them_alone() {
    let mut app = screen();
    let root = app.root();
    let parent = app.add(
        root,
        sketch(|p| {
            p.clipped(Rect::new(0.0, 0.0, 40.0, 40.0), 20.0, |p| {
                p.fill_box(p.rect(), 0.0, Color::YELLOW);
                p.over_children();
                p.fill_box(p.rect(), 0.0, Color::RED);
            });
        }),
    );
    app.add(parent, Panel::new().with_size(80.0, 80.0).with_background(Color::BLUE));
    let image = app.bitmap();
    assert_eq!([image.pixel(30, 30), image.pixel(1, 1), image.pixel(90, 90)], [Color::RED, Color::BLUE, Color::BLUE]);
}

#[test]
fn a_changing_clip_is_repainted_though_what_it_holds_is_the_same() {
    let mut app = screen();
    let root = app.root();
    app.add(
        root,
        sketch(|p| {
            let step = p.ticks(millis(0), millis(10)) as f32;
            p.clipped(Rect::new(4.0 + step % 2.0, 4.0, 60.0, 60.0 - step), step % 4.0 * 8.0, plain);
        }),
    );
    (0..9).for_each(|_| app.wait(millis(10)));
}

#[test]
fn a_part_fades_what_its_scopes_hold() {
    let node = sketch(|p| {
        let plate = p.part(PLATE, Look::new());
        p.draw_part_with(&plate, p.rect(), |p, inside| {
            p.clipped(inside, 9.0, |p| p.fill_box(inside, 0.0, Color::BLACK))
        });
    });
    let image = drawn(node.with_part_style(PLATE, PartStyle::new().with_opacity(0.5)));
    assert!(image.pixel(60, 60).to_rgba()[0].abs_diff(128) <= 1);
}

#[test]
fn queries_follow_the_scopes() {
    let mut app = screen();
    let root = app.root();
    let node = app.add(
        root,
        sketch(|p| {
            p.translated(Point::new(20.0, 10.0), |p| {
                p.add_option(Rect::new(0.0, 0.0, 8.0, 8.0));
                p.clipped(Rect::new(0.0, 0.0, 30.0, 30.0), 8.0, |p| {
                    p.fill_box(Rect::new(10.0, 10.0, 99.0, 99.0), 0.0, Color::RED);
                });
            });
        }),
    );
    assert_eq!(app.option_rect(node, 0), Some(Rect::new(20.0, 10.0, 8.0, 8.0)));
    assert_eq!(app.ink_bounds(node), Some(Rect::new(30.0, 20.0, 20.0, 20.0)));

    let mut long = Text::new("A text that is too long");
    long.set_overflow(Overflow::Marquee);
    let node = app.add(
        root,
        sketch(move |p| {
            p.translated(Point::new(20.0, 50.0), |p| p.text(&long, Rect::new(0.0, 0.0, 30.0, 20.0)));
            p.fill_box(Rect::new(70.0, 70.0, 10.0, 10.0), 0.0, Color::BLUE);
        }),
    );
    let lines = app.text_lines(node);
    assert_eq!((lines.len(), lines[0].glyphs[0].origin.x), (1, 30.0));
    assert_eq!(app.bitmap().pixel(110, 110), Color::BLUE);
}

#[test]
fn absurd_numbers_draw_without_panic() {
    for value in [f32::NAN, f32::INFINITY, -1e30, 1e-30, 0.0] {
        let (at, rect) = (Point::new(value, value), Rect::new(value, 0.0, value, 40.0));
        drawn(sketch(move |p| {
            p.clipped(rect, value, plain);
            p.translated(at, plain);
            p.rotated(value, at, |p| p.clipped(rect, value, plain));
            p.scaled(value, 1.0, at, |p| p.clipped(p.rect(), 5.0, plain));
        }));
    }
}

fn centered(text: &str, size: f32) -> Text {
    let mut text = Text::new(text);
    text.set_align(Align::Center);
    text.set_vertical_align(VerticalAlign::Center);
    let mut style = text.style().clone();
    style.set_font_size(size);
    text.set_style(style);
    text
}

fn plot(p: &mut Painter<'_>) {
    let (area, ink) = (Rect::new(0.0, 0.0, 220.0, 140.0), p.color());
    p.rotated(-90.0, Point::new(20.0, 90.0), |p| {
        p.text(&centered("Flow (l/min)", 13.0), Rect::new(-50.0, 80.0, 140.0, 20.0))
    });
    p.translated(Point::new(40.0, 20.0), |p| {
        p.clipped(area, 14.0, |p| {
            p.fill_box(area, 0.0, Color::BLUE.faded(0.06));
            let level = |y| Path::builder().move_to(0.0, y).line_to(220.0, y).build();
            for y in [70.5, 105.5] {
                p.stroke_path(&level(y), Stroke::new(1.0).with_dashes([2.0]), Color::BLACK.faded(0.3));
            }
            let curve = Path::builder().move_to(-10.0, 120.0).cubic_to(
                Point::new(50.0, 130.0),
                Point::new(60.0, 40.0),
                Point::new(110.0, 80.0),
            );
            let curve = curve.cubic_to(Point::new(160.0, 120.0), Point::new(170.0, 10.0), Point::new(230.0, -10.0));
            p.fill_path(
                &curve.clone().line_to(230.0, 150.0).line_to(-10.0, 150.0).build(),
                FillRule::NonZero,
                Color::BLUE.faded(0.2),
            );
            p.stroke_path(&curve.build(), 2.5, ThemeColor::Accent);
            p.stroke_path(&level(35.0), Stroke::new(2.0).with_dashes([9.0, 5.0]), Color::RED);
        });
    });
    p.translated(Point::new(360.0, 95.0), |p| {
        let arc = |radius| Path::builder().arc(Point::ZERO, radius, 150.0, 240.0).build();
        p.stroke_path(&arc(74.0), Stroke::new(6.0).with_cap(LineCap::Round), ThemeColor::Accent);
        let between = 64.0 * 240_f32.to_radians() / 20.01;
        p.stroke_path(&arc(64.0), Stroke::new(3.0).with_cap(LineCap::Round).with_dashes([0.0, between]), ink.clone());
        for step in 0..5_u8 {
            let label = centered(&(step * 25).to_string(), 12.0);
            p.rotated(f32::from(step) * 60.0 - 120.0, Point::ZERO, |p| {
                p.text(&label, Rect::new(-20.0, -58.0, 40.0, 16.0))
            });
        }
        let needle = Path::builder().move_to(-4.0, 0.0).line_to(0.0, -54.0).line_to(4.0, 0.0).build();
        p.rotated(32.0, Point::ZERO, |p| p.fill_path(&needle, FillRule::NonZero, Color::RED));
        p.fill_path(&Path::circle(Point::ZERO, 7.0), FillRule::NonZero, ink.clone());
        p.scaled(2.0, 2.0, Point::ZERO, |p| p.text(&centered("63", 11.0), Rect::new(-20.0, 16.0, 40.0, 16.0)));
    });
}

#[test]
fn a_plot_and_a_dial_are_as_their_golden() {
    let mut ui = Ui::new();
    ui.add(ui.root(), sketch(plot));
    Harness::new(ui, 460, 180).assert_golden("golden/harness/painter.png");
}
