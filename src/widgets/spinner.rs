//! A sign of being busy.

use crate::{
    Brush, FillRule, Measurement, Measurer, Node, Painter, Path, Point, Role, Semantics, Skin, Theme, ThemeColor,
    Widget,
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
#[non_exhaustive]
pub struct Spinner;

impl Spinner {
    /// A spinner that is twice the font size across.
    pub fn new() -> Node<Self> {
        Node::new(Self)
    }
}

impl Widget for Spinner {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (content, color) = (painter.content_rect(), painter.color());
        let (center, outer) = (content.center(), content.width.min(content.height) / 2.0);
        let (half, inner) = (outer / 9.0, outer * 7.0 / 9.0);
        if let Brush::Solid(color) = color {
            let ring = Path::builder().arc(center, outer, 0.0, 360.0).close().arc(center, inner, 0.0, 360.0).close();
            painter.fill_path(&ring.build(), FillRule::EvenOdd, color.with_opacity(0.18));
        }
        let phase = if painter.is_enabled() { painter.time().as_millis() * PHASES / 1000 % PHASES } else { 0 };
        let (tail, sweep) = (phase as f32 * 360.0 / PHASES as f32 - 90.0, 110.0);
        let cap = |degrees: f32| {
            let (sin, cos) = libm::sincosf(degrees.to_radians());
            center + Point::new(cos * (outer - half), sin * (outer - half))
        };
        let arc = Path::builder()
            .arc(center, outer, tail, sweep)
            .arc(cap(tail + sweep), half, tail + sweep, 180.0)
            .arc(center, inner, tail + sweep, -sweep)
            .arc(cap(tail), half, tail + 180.0, 180.0);
        painter.fill_path(&arc.close().build(), FillRule::NonZero, color);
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
