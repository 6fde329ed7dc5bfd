//! Text with outlines and shadows.

use super::look::{captioned, derefs_to_caption};
use crate::{Kind, Measurement, Measurer, Node, Painter, Text, Widget};

/// Plain or rich text, of one line or several. It derefs to its [`Text`], and takes its font and colour from its [`Node`].
///
/// It wraps at the width that its size, or a row or a column, gives it; otherwise it does not wrap. Outlines and
/// shadows never move a glyph, and are not cut by its box.
///
/// ```
/// use rimlight::{Color, Label, Outline, Ui};
///
/// let rings = [Outline::new(3.0, Color::WHITE), Outline::new(2.0, Color::BLACK)];
/// let mut ui = Ui::new();
/// let title = ui.add(ui.root(), Label::new("Level 1").with_font_size(48.0).with_color(Color::RED).with_outlines(rings));
/// ui[title].set_text("Level 2");
/// assert!(ui.ink_bounds(title).unwrap().x < 0.0);
/// ```
#[derive(Clone, Debug)]
pub struct Label(Text);

impl Label {
    /// A label that shows `text`.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        Node::new(Self(Text::new(text)))
    }
}

derefs_to_caption!(Label.0);

impl Label {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("label", "Text, with its outlines and shadows.", || Self::new(""))
    }
}

impl Widget for Label {
    fn paint(&self, painter: &mut Painter<'_>) {
        painter.text(&self.0, painter.content_rect());
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        measurer.text(&self.0)
    }

    captioned!(0);

    fn kind(&self) -> &'static str {
        "label"
    }
}
