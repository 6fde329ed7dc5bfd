//! The same scenes drawn straight with tiny-skia. Text that does not change is shaped and stroked beforehand, so a
//! frame only fills paths.

use rimlight::{Color, Image, Point, Rect};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::Workload;
use crate::scenes::*;

struct Direct<F>(Pixmap, F);

impl<F: FnMut(&mut Pixmap, usize)> Workload for Direct<F> {
    fn frame(&mut self, number: usize) {
        self.1(&mut self.0, number);
    }

    fn picture(&self) -> Option<Image> {
        Image::from_rgba(WIDTH, HEIGHT, self.0.data()).ok()
    }
}

fn pixmap() -> Pixmap {
    Pixmap::new(WIDTH, HEIGHT).expect("the size is not zero")
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia(color));
    paint
}

fn skia(color: Color) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.to_rgba();
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn fill(pixmap: &mut Pixmap, path: &Path, color: Color, at: Point) {
    pixmap.fill_path(path, &paint(color), FillRule::Winding, Transform::from_translate(at.x, at.y), None);
}

struct Typesetter {
    face: rustybuzz::Face<'static>,
    plan: rustybuzz::ShapePlan,
}

/// The height of a line of Inter, in ems.
const LINE: f32 = 1.21;

impl Typesetter {
    fn new() -> Self {
        let face = rustybuzz::Face::from_slice(damascene_fonts_inter::INTER_VARIABLE, 0).expect("Inter is a font");
        let plan = rustybuzz::ShapePlan::new(
            &face,
            rustybuzz::Direction::LeftToRight,
            Some(rustybuzz::script::LATIN),
            None,
            &[],
        );
        Self { face, plan }
    }

    /// The glyphs of a line whose top left corner is the origin.
    fn path(&self, text: &str, size: f32) -> Path {
        let mut buffer = rustybuzz::UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_script(rustybuzz::script::LATIN);
        let glyphs = rustybuzz::shape_with_plan(&self.face, &self.plan, buffer);
        let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
        for (info, position) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()) {
            self.face.outline_glyph(ttf_parser::GlyphId(info.glyph_id as u16), &mut pen);
            pen.x += position.x_advance as f32;
        }
        let scale = size / self.face.units_per_em() as f32;
        let place =
            Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, (f32::from(self.face.ascender()) * scale).round());
        pen.path.finish().and_then(|path| path.transform(place)).expect("the text has ink")
    }
}

struct Pen {
    path: PathBuilder,
    x: f32,
}

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

fn rounded(rect: Rect, radius: f32) -> Path {
    let [left, top, right, bottom] = [rect.x, rect.y, rect.right(), rect.bottom()].map(f32::round);
    let handle = radius * 0.4477;
    let mut path = PathBuilder::new();
    path.move_to(left, top + radius);
    path.cubic_to(left, top + handle, left + handle, top, left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - handle, top, right, top + handle, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - handle, right - handle, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + handle, bottom, left, bottom - handle, left, bottom - radius);
    path.finish().expect("the box has a size")
}

/// Where each of a card's labels starts.
fn label_corners(card: usize) -> [Point; 3] {
    let inside = card_rect(card).inset(GAP);
    let heights = CARD_LABELS.map(|(size, _)| size * LINE);
    let space = (inside.height - heights.iter().sum::<f32>() - BAR_HEIGHT) / 3.0;
    [0, 1, 2].map(|index| {
        let above: f32 = heights[..index].iter().map(|height| height + space).sum();
        Point::new(inside.x.round(), (inside.y + above).round())
    })
}

fn dashboard_painter() -> impl FnMut(&mut Pixmap, usize) {
    let (typesetter, mut paths) = (Typesetter::new(), Vec::new());
    for card in 0..COLUMNS * ROWS {
        let (rect, inside) = (card_rect(card), card_rect(card).inset(GAP));
        let track = Rect::new(inside.x, inside.bottom() - BAR_HEIGHT, inside.width, BAR_HEIGHT);
        let bar = Rect { width: track.width * level(card) as f32 / 100.0, ..track };
        let boxes =
            [(rect, RADIUS, EDGE), (rect.inset(1.0), RADIUS - 1.0, CARD), (track, 4.0, EDGE), (bar, 4.0, ACCENT)];
        paths.extend(boxes.map(|(rect, radius, color)| (rounded(rect, radius), color, Point::ZERO)));
        let labels = card_texts(card).into_iter().zip(CARD_LABELS).zip(label_corners(card));
        paths.extend(labels.map(|((text, (size, color)), corner)| (typesetter.path(&text, size), color, corner)));
    }
    move |pixmap, _| {
        pixmap.fill(skia(PAGE));
        paths.iter().for_each(|(path, color, at)| fill(pixmap, path, *color, *at));
    }
}

pub fn dashboard() -> impl Workload {
    Direct(pixmap(), dashboard_painter())
}

/// tiny-skia has no damage, so this clears the number's line by hand and draws only that.
pub fn one_value() -> impl Workload {
    let (typesetter, mut pixmap) = (Typesetter::new(), pixmap());
    dashboard_painter()(&mut pixmap, 0);
    let (corner, (size, color)) = (label_corners(CHANGING_CARD)[1], CARD_LABELS[1]);
    let line =
        tiny_skia::Rect::from_xywh(corner.x, corner.y, 150.0, (size * LINE).ceil()).expect("the line has a size");
    Direct(pixmap, move |pixmap: &mut Pixmap, frame| {
        pixmap.fill_rect(line, &paint(CARD), Transform::identity(), None);
        fill(pixmap, &typesetter.path(&reading(frame), size), color, corner);
    })
}

pub fn labels() -> impl Workload {
    let typesetter = Typesetter::new();
    let stroke = Stroke { width: 2.0 * LABEL_OUTLINE, line_join: LineJoin::Round, ..Stroke::default() };
    let texts = (0..LABELS).map(|label| typesetter.path(&label_text(label), LABEL_SIZE));
    let paths: Vec<_> = texts.map(|path| (path.stroke(&stroke, 1.0).expect("the text has ink"), path)).collect();
    Direct(pixmap(), move |pixmap: &mut Pixmap, frame| {
        pixmap.fill(skia(FIELD));
        for (label, (outline, letters)) in paths.iter().enumerate() {
            fill(pixmap, outline, Color::BLACK, label_position(label, frame));
            fill(pixmap, letters, Color::WHITE, label_position(label, frame));
        }
    })
}
