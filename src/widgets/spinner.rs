//! A sign of being busy.

use std::cell::RefCell;

use crate::{
    Brush, FillRule, Kind, Measurement, Measurer, Node, Painter, Path, Point, Rect, Role, Semantics, Skin, Theme,
    ThemeColor, Widget,
};

/// The angles at which it is drawn. With few enough, each is rasterised once.
const PHASES: u128 = 120;

/// A ring that turns once a second, in the accent or in the node's own colour. Hide it, and frames stop.
///
/// ```
/// use rimlight::{Spinner, Ui};
///
/// let mut ui = Ui::new();
/// let busy = ui.add(ui.root(), Spinner::new());
/// assert!(ui.deadline().is_some());
/// ui[busy].set_visible(false);
/// assert!(ui.deadline().is_none());
/// ```
#[derive(Clone, Debug)]
pub struct Spinner(RefCell<Option<Paths>>);

/// What it draws in a box, kept so that turning allocates nothing.
#[derive(Clone, Debug)]
struct Paths {
    content: Rect,
    ring: Path,
    arcs: Vec<Option<Path>>,
}

impl Paths {
    fn new(content: Rect) -> Self {
        let (center, [inner, outer]) = (content.center(), radii(content));
        let ring = Path::builder().arc(center, outer, 0.0, 360.0).close().arc(center, inner, 0.0, 360.0).close();
        Self { content, ring: ring.build(), arcs: vec![None; PHASES as usize] }
    }
}

fn radii(content: Rect) -> [f32; 2] {
    let outer = content.width.min(content.height) / 2.0;
    [outer * 7.0 / 9.0, outer]
}

fn arc(content: Rect, phase: u128) -> Path {
    let (center, [inner, outer]) = (content.center(), radii(content));
    let (tail, sweep, half) = (phase as f32 * 360.0 / PHASES as f32 - 90.0, 110.0, outer / 9.0);
    let cap = |degrees: f32| {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        center + Point::new(cos * (outer - half), sin * (outer - half))
    };
    let arc = Path::builder()
        .arc(center, outer, tail, sweep)
        .arc(cap(tail + sweep), half, tail + sweep, 180.0)
        .arc(center, inner, tail + sweep, -sweep)
        .arc(cap(tail), half, tail + 180.0, 180.0);
    arc.close().build()
}

impl Spinner {
    /// A spinner that is twice the font size across.
    pub fn new() -> Node<Self> {
        Node::new(Self(RefCell::default()))
    }
}

impl Spinner {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("spinner", "A sign of work, which turns for as long as it is on screen.", Self::new)
    }
}

impl Widget for Spinner {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (content, color, mut kept) = (painter.content_rect(), painter.color(), self.0.borrow_mut());
        kept.take_if(|paths| paths.content != content);
        let Paths { ring, arcs, .. } = kept.get_or_insert_with(|| Paths::new(content));
        if let Brush::Solid(color) = color {
            painter.fill_path(ring, FillRule::EvenOdd, color.faded(0.18));
        }
        let phase = if painter.is_enabled() { painter.time().as_millis() * PHASES / 1000 % PHASES } else { 0 };
        painter.fill_path(arcs[phase as usize].get_or_insert_with(|| arc(content, phase)), FillRule::NonZero, color);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        Measurement::new(2.0 * measurer.font_size(), 2.0 * measurer.font_size())
    }

    fn skin(&self, _theme: &Theme, _em: f32) -> Skin {
        Skin::new().with_tint(ThemeColor::Accent)
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::ProgressBar)
    }

    fn kind(&self) -> &'static str {
        "spinner"
    }
}
