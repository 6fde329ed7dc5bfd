//! A box that follows the visible part of the design.

use crate::{Arrangement, Kind, Node, Painter, Widget};

/// A box that is exactly the visible part of the design, so that its children stay on screen when the design is cropped.
///
/// ```
/// use rimlight::{Fit, Rect, SafeArea, Ui};
///
/// let mut ui = Ui::new();
/// ui.set_design(400.0, 400.0, Fit::NoBorder);
/// ui.set_screen_size(800, 400);
/// let area = ui.add(ui.root(), SafeArea::new());
/// assert_eq!(ui.rect(area), Rect::new(0.0, 100.0, 400.0, 200.0));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SafeArea;

impl SafeArea {
    /// An empty safe area.
    pub fn new() -> Node<Self> {
        Node::new(Self)
    }
}

impl SafeArea {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("safe-area", "A box that is exactly the visible part of the design.", Self::new)
    }
}

impl Widget for SafeArea {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn arrangement(&self) -> Arrangement {
        Arrangement::SafeArea
    }

    fn kind(&self) -> &'static str {
        "safe-area"
    }
}
