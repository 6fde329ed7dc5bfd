//! What a widget draws with. Nothing is rasterised here: a painter records a display list in the widget's own units.

mod align;
mod block;
mod caret;
mod children;
mod extent;
mod graph;
mod image;
mod lettering;
mod measure;
mod parts;
mod restyle;
mod scope;
mod span;
mod text;
mod time;
mod view;

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub use align::{Align, VerticalAlign};
pub(crate) use block::TextBlock;
pub use caret::{Caret, TextLayout};
pub(crate) use image::ImageCommand;
pub use image::ImageOptions;
pub(crate) use lettering::{Drawn, Element, Letter, LetterPose, LetterState, Lettered, Motion, Stray, Tableau};
pub use lettering::{Highlight, Letters, TextPath};
pub use measure::{Measurement, Measurer, Width};
pub(crate) use parts::Face;
pub use parts::ShownPart;
pub(crate) use scope::{Scope, in_node};
pub use span::Span;
pub use text::Text;
pub use view::NodeView;
pub(crate) use view::Status;

use crate::brush::Brush;
use crate::geometry::{FillRule, Path, Point, Radius, Rect, Stroke, Transform};
use crate::limits;
use crate::raster::Graph;
use crate::style::{Border, Look, Outline, Shadow};
use crate::text::{Fonts, Overflow};

/// What a widget has recorded.
pub(crate) struct DisplayList {
    pub commands: Vec<Command>,
    /// Whether it asks to be cut to its node's box.
    pub clipped: bool,
    /// A rectangle to which it asks to be cut.
    pub window: Option<Rect>,
    /// The time from which it would be recorded differently.
    pub expires: Option<Duration>,
    /// The only part that the time changes, if the widget has told.
    pub moving_part: Option<Rect>,
    pub follows_mouse: bool,
    /// How far the children are scrolled, if they can be.
    pub scroll: Option<[f64; 2]>,
    pub cross_fades: bool,
    /// The first command that lies over the children.
    pub foreground: Option<usize>,
    pub intercepts: Vec<Rect>,
    pub options: Vec<Rect>,
    pub ring: Option<Rect>,
    pub text_cursor: Option<Rect>,
    /// It outlasts the commands.
    blends: Option<Box<parts::PartBlends>>,
    /// Whether a part is between two states, wherever its moving part is.
    pub is_blending: bool,
    /// Whether a text may yet move its letters to where nothing is drawn now.
    pub has_moving_letters: bool,
}

impl Default for DisplayList {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl DisplayList {
    pub const EMPTY: Self = Self {
        commands: Vec::new(),
        clipped: false,
        window: None,
        expires: None,
        moving_part: None,
        follows_mouse: false,
        scroll: None,
        cross_fades: false,
        foreground: None,
        intercepts: Vec::new(),
        options: Vec::new(),
        ring: None,
        text_cursor: None,
        blends: None,
        is_blending: false,
        has_moving_letters: false,
    };

    /// Whether what its widget records depends on the time, or on what that recorded before.
    pub fn has_history(&self) -> bool {
        self.expires.is_some() || self.blends.is_some()
    }

    pub fn clear(&mut self) {
        let Self { mut commands, mut intercepts, mut options, blends, .. } = std::mem::take(self);
        commands.clear();
        intercepts.clear();
        options.clear();
        *self = Self { commands, intercepts, options, blends, ..Self::default() };
    }
}

pub(crate) enum Command {
    Box {
        rect: Rect,
        radius: Radius,
        fill: Brush,
        border: Option<Border>,
        /// Whether its fill is never taken for a line.
        is_dithered: bool,
    },
    BoxWithin {
        rect: Rect,
        frame: Rect,
        radius: Radius,
        fill: Brush,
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
        role: PathRole,
    },
    Graph {
        graph: Graph,
        brush: Brush,
    },
    Text(TextCommand),
    Image(ImageCommand),
    /// Opens a scope, which the matching `End` closes.
    Begin(Scope),
    End,
}

/// What the area of a path stands for, which decides how a panel with few inks shows it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PathRole {
    Fill,
    /// A fill of which nothing is taken for a line.
    Dithered,
    /// A line of this width.
    Stroke(f32),
}

#[derive(Clone)]
pub(crate) struct TextCommand {
    pub block: TextBlock,
    /// The top left corner of the block.
    pub origin: Point,
    /// One for each of the block's spans.
    pub paints: smallvec::SmallVec<[SpanPaints; 1]>,
    /// Their colours, and those of outlines, may still be the theme's, so that no list is copied.
    pub shadows: Arc<[Shadow]>,
    pub lettered: Option<Box<Lettered>>,
}

impl TextCommand {
    pub fn tableau(&self) -> Option<&Rc<Tableau>> {
        self.lettered.as_ref()?.tableau.as_ref()
    }

    pub fn layout(&self) -> TextLayout {
        TextLayout { block: self.block.clone(), origin: self.origin }
    }
}

/// How a span is painted. Gradients that are its own run across it, and those it inherits across the whole text.
#[derive(Clone)]
pub(crate) struct SpanPaints {
    pub fill: Brush,
    pub outlines: Arc<[Outline]>,
    pub own_fill: bool,
    pub own_outlines: bool,
}

/// Records what a [`Widget`](crate::Widget) draws, in design units from the top left corner of its node.
///
/// Later calls draw over earlier ones. A widget may draw outside its box, and never says what needs repainting: that
/// is worked out by comparing what it records with what it recorded before. It derefs to a [`NodeView`].
pub struct Painter<'a> {
    pub(crate) list: &'a mut DisplayList,
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) view: NodeView<'a>,
    /// The most pixels that one unit takes on screen.
    pub(crate) scale: f32,
    /// The pixels that one of the node's units takes across and down.
    pub(crate) reach: [f32; 2],
    pub(crate) now: Duration,
    pub(crate) mouse: Option<Point>,
    /// The text to which the node's look gives its outlines and shadows.
    pub(crate) caption: Option<&'a Text>,
    /// The look of the part that it draws inside, which gives them to any text.
    pub(crate) part: Option<&'a Look>,
    /// Inside a scope, the map from its units to the node's.
    pub(crate) transform: Option<&'a Transform>,
}

impl<'a> Deref for Painter<'a> {
    type Target = NodeView<'a>;

    fn deref(&self) -> &NodeView<'a> {
        &self.view
    }
}

impl Painter<'_> {
    /// Fills a box. Its edges snap to whole pixels, unless the node is scaled or rotated.
    pub fn fill_box(&mut self, rect: Rect, radius: impl Into<Radius>, brush: impl Into<Brush>) {
        self.list.commands.push(Command::Box {
            rect: clamped(rect),
            radius: radius.into(),
            fill: self.view.theme.resolve(brush.into()),
            border: None,
            is_dithered: false,
        });
    }

    /// Fills a box and draws a border inside its edge, with no seam between the two.
    pub fn bordered_box(&mut self, rect: Rect, radius: impl Into<Radius>, fill: impl Into<Brush>, border: Border) {
        self.list.commands.push(Command::Box {
            rect: clamped(rect),
            radius: radius.into(),
            fill: self.view.theme.resolve(fill.into()),
            border: Some(border.resolved(&self.view.theme.palette)),
            is_dithered: false,
        });
    }

    /// Draws the shadow of a box, which as in CSS is left out where the box itself would be.
    pub fn box_shadow(&mut self, rect: Rect, radius: impl Into<Radius>, shadow: Shadow) {
        self.list.commands.push(Command::BoxShadow {
            rect: clamped(rect),
            radius: radius.into(),
            shadow: shadow.resolved(&self.view.theme.palette),
            covered: false,
        });
    }

    /// Fills a path. Open contours are closed by a straight line, and a gradient runs across the path's bounds.
    pub fn fill_path(&mut self, path: &Path, rule: FillRule, brush: impl Into<Brush>) {
        self.add_path(path.clone(), rule, brush.into(), PathRole::Fill);
    }

    fn add_path(&mut self, path: Path, rule: FillRule, brush: Brush, role: PathRole) {
        self.list.commands.push(Command::Path { path, rule, brush: self.view.theme.resolve(brush), role });
    }

    /// Draws a line along a path.
    pub fn stroke_path(&mut self, path: &Path, stroke: impl Into<Stroke>, brush: impl Into<Brush>) {
        let stroke = stroke.into();
        self.add_path(stroke.area(path, self.scale), FillRule::NonZero, brush.into(), PathRole::Stroke(stroke.width()));
    }

    /// Draws text with its effects, wrapped at the width of `rect` and aligned in it.
    pub fn text(&mut self, text: &Text, rect: Rect) {
        self.list.clipped |= text.overflow() == Overflow::Clip;
        let rect = clamped(rect);
        let is_caption = self.caption.is_some_and(|caption| std::ptr::eq(caption, text));
        let look = self.part.or(self.view.look().filter(|_| is_caption));
        let mut command = text.command(rect, &self.view, look, self.fonts);
        if let Some(lettering) = &text.lettering {
            (lettering.record)(lettering, text, &mut command, self);
        }
        match text.scrolls() && command.block.lines.width > rect.width + 0.01 {
            true => self.marquee(text, command, rect),
            false => self.list.commands.push(Command::Text(command)),
        }
    }

    /// Draws a marquee: the text on its way out, and its copy on the way in.
    fn marquee(&mut self, text: &Text, command: TextCommand, rect: Rect) {
        let em = text.style().font_size().unwrap_or(self.font_size());
        let (lines, speed) = (&command.block.lines, text.marquee_speed().unwrap_or(3.0 * em));
        let (period, leftwards) = (lines.width + 3.0 * em, !lines.lines.first().is_some_and(|line| line.right_to_left));
        let passed = if speed > 0.0 { text.scrolled_for(self.time()) } else { Duration::ZERO };
        let gone = (passed.as_secs_f64() * f64::from(speed) % f64::from(period)) as f32;
        let copies = [-gone, period - gone].map(|along| {
            let x = if leftwards { rect.x + along } else { rect.right() - lines.width - along };
            let origin = Point::new(x, command.origin.y);
            Command::Text(TextCommand { origin, ..command.clone() })
        });
        // Outlines and shadows are cut at the sides only.
        let window = clamped(rect.inset([-1e5, 0.0]));
        if self.transform.is_some() {
            return self.scoped(Scope::Marquee(window), 1.0, |painter| painter.list.commands.extend(copies));
        }
        copies.into_iter().for_each(|copy| self.list.commands.push(copy));
        self.set_clip(window);
    }

    /// Where [`text`](Self::text) would put things, to draw a caret or a selection with it.
    pub fn text_layout(&mut self, text: &Text, rect: Rect) -> TextLayout {
        text.lay_out(clamped(rect), self.view.style, self.fonts)
    }

    /// The nearest length that is a whole number of the screen's pixels, as that from a text's top to its baseline is drawn.
    pub fn round_to_pixels(&self, length: f32) -> f32 {
        let scale = f64::from(self.scale);
        if scale > 0.0 { (crate::geometry::snap(f64::from(length) * scale) / scale) as f32 } else { length }
    }

    /// How many of the screen's pixels one of the node's units takes, across and down.
    pub fn pixels_per_unit(&self) -> [f32; 2] {
        self.reach
    }

    /// Tells how large text would be, to place it or something beside it.
    pub fn measurer(&mut self, width: Width) -> Measurer<'_> {
        Measurer::open(self.fonts, &self.view, width)
    }
}

impl fmt::Debug for Painter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Painter").field("size", &self.view.size).finish_non_exhaustive()
    }
}

pub(crate) fn clamped(Rect { x, y, width, height }: Rect) -> Rect {
    let (coordinate, distance) = (limits::COORDINATE, limits::DISTANCE);
    Rect::new(coordinate.clamp(x), coordinate.clamp(y), distance.clamp(width), distance.clamp(height))
}
