//! A line between groups.

use super::look::centered;
use crate::{Kind, Look, Measurement, Measurer, Node, Painter, Part, Size, Skin, Theme, ThemeColor, Widget, Width};

/// A line between the items of a [`Menu`](crate::Menu), or the children of any row or column. It runs along its longer side.
///
/// ```
/// use rimlight::{Menu, MenuItem, Separator, Ui};
///
/// let mut ui = Ui::new();
/// let menu = ui.add(ui.root(), Menu::new());
/// ui.add(menu, MenuItem::new("Save"));
/// ui.add(menu, Separator::new());
/// ui.add(menu, MenuItem::new("Quit"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Separator;

impl Separator {
    /// The line.
    pub const RULE: Part = Part::new("rule", "The line. The height in its `size` is its thickness.");

    /// A line, which its row or column stretches.
    pub fn new() -> Node<Self> {
        Node::new(Self)
    }

    fn thickness(measurer: &Measurer<'_>) -> f32 {
        measurer.part_size(Self::RULE, Size::new(0.0, measurer.font_size() / 16.0)).height
    }

    pub(super) fn declare() -> Kind<Self> {
        Kind::new("separator", "A line between the items of a menu, or across any row or column.", Self::new)
            .with_part(Self::RULE)
    }
}

impl Widget for Separator {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (room, thickness) = (painter.content_rect(), Self::thickness(&painter.measurer(Width::Natural)));
        let size = match room.width < room.height {
            true => Size::new(thickness, room.height),
            false => Size::new(room.width, thickness),
        };
        let rule = painter.part(Self::RULE, Look::new().with_background(ThemeColor::Border));
        painter.draw_part(&rule, centered(room.center(), size));
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        Measurement::new(Self::thickness(measurer), Self::thickness(measurer))
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Skin::new().with_padding(0.3125 * em)
    }

    fn kind(&self) -> &'static str {
        "separator"
    }
}
