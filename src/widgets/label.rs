//! Text with outlines and shadows.

use super::look::{captioned, derefs_to};
use crate::builders::builders;
use crate::{
    Align, Brush, Measurement, Measurer, Node, Outline, Overflow, Painter, Shadow, Span, Text, VerticalAlign, Widget,
};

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

impl Node<Label> {
    builders! { Text:
        with_text = set_text(text: impl AsRef<str>);
        with_spans = set_spans(spans: impl IntoIterator<Item = Span>);
        with_overflow = set_overflow(overflow: Overflow);
        with_max_lines = set_max_lines(lines: u32);
        with_min_font_size = set_min_font_size(size: f32);
        with_marquee_speed = set_marquee_speed(speed: f32);
        with_align = set_align(align: Align);
        with_vertical_align = set_vertical_align(align: VerticalAlign);
        with_outline = set_outline(width: f32, color: impl Into<Brush>);
        with_outlines = set_outlines(outlines: impl IntoIterator<Item = Outline>);
        with_shadow = set_shadow(shadow: Shadow);
        with_shadows = set_shadows(shadows: impl IntoIterator<Item = Shadow>);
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

derefs_to!(Label.0: Text);
