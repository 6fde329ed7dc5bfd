//! What a widget draws with. Nothing is rasterised here: a painter records a display list in the widget's own units.

mod align;
mod block;
mod caret;
mod effects;
mod measure;
mod span;
mod text;

use std::fmt;
use std::rc::Rc;

pub use align::{Align, VerticalAlign};
pub(crate) use block::TextBlock;
pub use caret::{Caret, TextLayout};
pub use effects::{Border, Outline, Shadow};
pub use measure::{Measurement, Measurer, Width};
pub use span::Span;
pub use text::Text;

use crate::brush::Brush;
use crate::geometry::{FillRule, Path, Point, Radius, Rect, Size, Stroke};
use crate::limits;
use crate::text::{Fonts, Overflow, TextStyle};

/// What a widget has recorded.
#[derive(Default)]
pub(crate) struct DisplayList {
    pub commands: Vec<Command>,
    /// Whether it asks to be cut to its node's box.
    pub clipped: bool,
}

pub(crate) enum Command {
    Box {
        rect: Rect,
        radius: Radius,
        fill: Brush,
        border: Option<Border>,
    },
    /// `covered` tells that an opaque box will be drawn over it, so that the box's own area need not be cut out.
    BoxShadow {
        rect: Rect,
        radius: Radius,
        shadow: Shadow,
        covered: bool,
    },
    Path {
        path: Path,
        rule: FillRule,
        brush: Brush,
    },
    Text(TextCommand),
}

pub(crate) struct TextCommand {
    pub block: TextBlock,
    /// The top left corner of the block.
    pub origin: Point,
    /// One for each of the block's spans.
    pub looks: smallvec::SmallVec<[Look; 1]>,
    pub shadows: Rc<[Shadow]>,
}

impl TextCommand {
    pub fn layout(&self) -> TextLayout {
        TextLayout { block: self.block.clone(), origin: self.origin }
    }
}

/// How a span is painted. Gradients that are its own run across it, and those it inherits across the whole text.
pub(crate) struct Look {
    pub fill: Brush,
    pub outlines: Rc<[Outline]>,
    pub own_fill: bool,
    pub own_outlines: bool,
}

/// Records what a [`Widget`](crate::Widget) draws, in design units from the top left corner of its node.
///
/// Later calls draw over earlier ones. A widget may draw outside its box, and never says what needs repainting: that
/// is worked out by comparing what it records with what it recorded before.
pub struct Painter<'a> {
    pub(crate) list: &'a mut DisplayList,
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
    pub fn color(&self) -> Brush {
        self.style.used_color()
    }

    /// Fills a box. Its edges snap to whole pixels, unless the node is scaled or rotated.
    pub fn fill_box(&mut self, rect: Rect, radius: impl Into<Radius>, brush: impl Into<Brush>) {
        self.list.commands.push(Command::Box {
            rect: clamped(rect),
            radius: radius.into(),
            fill: brush.into(),
            border: None,
        });
    }

    /// Fills a box and draws a border inside its edge, with no seam between the two.
    pub fn bordered_box(&mut self, rect: Rect, radius: impl Into<Radius>, fill: impl Into<Brush>, border: Border) {
        self.list.commands.push(Command::Box {
            rect: clamped(rect),
            radius: radius.into(),
            fill: fill.into(),
            border: Some(border),
        });
    }

    /// Draws the shadow of a box, which as in CSS is left out where the box itself would be.
    pub fn box_shadow(&mut self, rect: Rect, radius: impl Into<Radius>, shadow: Shadow) {
        self.list.commands.push(Command::BoxShadow {
            rect: clamped(rect),
            radius: radius.into(),
            shadow,
            covered: false,
        });
    }

    /// Fills a path. Open contours are closed by a straight line, and a gradient runs across the path's bounds.
    pub fn fill_path(&mut self, path: &Path, rule: FillRule, brush: impl Into<Brush>) {
        self.list.commands.push(Command::Path { path: path.clone(), rule, brush: brush.into() });
    }

    /// Draws a line along a path.
    pub fn stroke_path(&mut self, path: &Path, stroke: impl Into<Stroke>, brush: impl Into<Brush>) {
        self.fill_path(&stroke.into().area(path, self.scale), FillRule::NonZero, brush);
    }

    /// Draws text with its effects, wrapped at the width of `rect` and aligned in it.
    pub fn text(&mut self, text: &Text, rect: Rect) {
        self.list.clipped |= text.overflow() == Overflow::Clip;
        self.list.commands.push(Command::Text(text.command(clamped(rect), self.style, self.fonts)));
    }

    /// Where [`text`](Self::text) would put things, to draw a caret or a selection with it.
    pub fn text_layout(&mut self, text: &Text, rect: Rect) -> TextLayout {
        text.lay_out(clamped(rect), self.style, self.fonts)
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
