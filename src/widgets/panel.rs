//! A plain box.

use crate::{Kind, Node, Painter, Widget};

/// A node with nothing in it but its background and its children: `box` in scene files. A child without a position
/// sits at its top left.
///
/// ```
/// use rimlight::{Color, Panel, Ui};
///
/// let mut ui = Ui::new();
/// ui.add(ui.root(), Panel::new().with_size(80.0, 40.0).with_radius(8.0).with_background(Color::BLUE));
/// assert_eq!(ui.snapshot().unwrap().pixel(40, 20), Color::BLUE);
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "box")]
#[non_exhaustive]
pub struct Panel;

impl Panel {
    /// An empty box.
    pub fn new() -> Node<Self> {
        Node::new(Self)
    }
}

impl Panel {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("box", "Holds children at its top left, or at their `position`.", Self::new)
    }
}

impl Widget for Panel {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn kind(&self) -> &'static str {
        "box"
    }
}
