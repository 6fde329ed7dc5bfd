//! What a widget draws with. Nothing is rasterised here: a painter records a display list in the widget's own units.

mod effects;
mod text;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use effects::{Border, Outline, Shadow};
pub use text::{Align, Measurement, Measurer, Text, VerticalAlign, Width};

use crate::color::Color;
use crate::geometry::{FillRule, Path, Point, Radius, Rect, Size, Stroke};
use crate::limits;
use crate::text::{Fonts, Line, Lines, TextStyle};

/// One entry of a display list.
pub(crate) enum Command {
    Box { rect: Rect, radius: Radius, fill: Color, border: Option<Border> },
    Path { path: Path, rule: FillRule, color: Color },
    Text(TextCommand),
}

pub(crate) struct TextCommand {
    pub block: TextBlock,
    /// The top left corner of the block.
    pub origin: Point,
    pub color: Color,
    pub outlines: Rc<[Outline]>,
    pub shadows: Rc<[Shadow]>,
}

/// Lines aligned within a width.
#[derive(Clone, PartialEq)]
pub(crate) struct TextBlock {
    pub lines: Rc<Lines>,
    width: f32,
    align: Align,
}

impl TextBlock {
    fn new(lines: Rc<Lines>, width: f32, align: Align) -> Self {
        // Flush-left text is the same picture at any width, and so shares its coverage.
        let flush_left = lines.lines.iter().all(|line| align.share(line.right_to_left) == 0.0);
        if flush_left { Self { lines, width: 0.0, align: Align::Left } } else { Self { lines, width, align } }
    }

    /// Each line with the start of its baseline, measured from the block's left edge on the first baseline.
    pub fn placed_lines(&self) -> impl Iterator<Item = (&Line, Point)> {
        self.lines.lines.iter().map(|line| {
            let x = (self.width - line.width) * self.align.share(line.right_to_left);
            (line, Point::new(x, line.baseline - self.lines.first_baseline()))
        })
    }

    /// The box around every glyph's contours, measured as the lines are.
    pub fn ink(&self) -> Option<Rect> {
        self.placed_lines().filter_map(|(line, start)| Some(line.ink?.moved(start))).reduce(Rect::union)
    }
}

// The width is finite.
impl Eq for TextBlock {}

impl Hash for TextBlock {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.lines, self.width as i32).hash(state);
    }
}

/// Records what a [`Widget`](crate::Widget) draws, in design units from the top left corner of its node.
///
/// Later calls draw over earlier ones. A widget may draw outside its box, and never says what needs repainting: that
/// is worked out by comparing what it records with what it recorded before.
pub struct Painter<'a> {
    pub(crate) commands: &'a mut Vec<Command>,
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) style: &'a TextStyle,
    pub(crate) size: Size,
    pub(crate) content: Rect,
    /// The most pixels that one unit takes on screen.
    pub(crate) scale: f32,
}

impl Painter<'_> {
    /// The node's box.
    pub fn rect(&self) -> Rect {
        Rect::at(Point::ZERO, self.size)
    }

    /// The node's box inside its padding.
    pub fn content_rect(&self) -> Rect {
        self.content
    }

    /// The text colour that the node has or inherits.
    pub fn color(&self) -> Color {
        self.style.used_color()
    }

    /// Fills a box. Its edges snap to whole pixels, unless the node is scaled or rotated.
    pub fn fill_box(&mut self, rect: Rect, radius: impl Into<Radius>, color: Color) {
        self.commands.push(Command::Box { rect: clamped(rect), radius: radius.into(), fill: color, border: None });
    }

    /// Fills a box and draws a border inside its edge, with no seam between the two.
    pub fn bordered_box(&mut self, rect: Rect, radius: impl Into<Radius>, fill: Color, border: Border) {
        self.commands.push(Command::Box { rect: clamped(rect), radius: radius.into(), fill, border: Some(border) });
    }

    /// Fills a path. Open contours are closed by a straight line.
    pub fn fill_path(&mut self, path: &Path, rule: FillRule, color: Color) {
        self.commands.push(Command::Path { path: path.clone(), rule, color });
    }

    /// Draws a line along a path.
    pub fn stroke_path(&mut self, path: &Path, stroke: impl Into<Stroke>, color: Color) {
        self.fill_path(&stroke.into().area(path, self.scale), FillRule::NonZero, color);
    }

    /// Draws text with its effects, wrapped at the width of `rect` and aligned in it, but not cut by it.
    pub fn text(&mut self, text: &Text, rect: Rect) {
        self.commands.push(Command::Text(text.command(clamped(rect), self.style, self.fonts)));
    }

    /// Tells how large text would be, to place it or something beside it.
    pub fn measurer(&mut self, width: Width) -> Measurer<'_> {
        Measurer { fonts: self.fonts, style: self.style, width, height: None }
    }
}

impl fmt::Debug for Painter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Painter").field("size", &self.size).finish_non_exhaustive()
    }
}

fn clamped(Rect { x, y, width, height }: Rect) -> Rect {
    let (coordinate, distance) = (limits::COORDINATE, limits::DISTANCE);
    Rect::new(coordinate.clamp(x), coordinate.clamp(y), distance.clamp(width), distance.clamp(height))
}
