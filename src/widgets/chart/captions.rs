//! Measures and draws a chart's many short texts, and keeps them shaped from one frame to the next.

use std::collections::BTreeMap;

use crate::{Align, Direction, Overflow, Painter, Part, Rect, ShownPart, Size, Text, TextStyle, VerticalAlign, Width};

#[derive(Clone, Debug, Default)]
pub(super) struct Captions {
    /// By the name of their part, each with whether this frame has used it.
    texts: BTreeMap<&'static str, BTreeMap<String, (Text, bool)>>,
}

impl Captions {
    /// Forgets those that have not been used since the last call.
    pub fn sweep(&mut self) {
        for texts in self.texts.values_mut() {
            texts.retain(|_, (_, is_used)| std::mem::take(is_used));
        }
    }

    fn get(&mut self, part: Part, text: &str) -> &Text {
        let new = || {
            // A minus sign stays on the left in a chart that is mirrored.
            let text = Text::new(text).with_style(TextStyle::new().with_direction(Direction::Auto));
            text.with_overflow(Overflow::Ellipsis).with_align(Align::Center).with_vertical_align(VerticalAlign::Center)
        };
        let entry = self.texts.entry(part.name()).or_default().entry(text.to_owned()).or_insert_with(|| (new(), true));
        entry.1 = true;
        &entry.0
    }

    /// The size of a text in a part's font, in whole units.
    pub fn size(&mut self, painter: &mut Painter<'_>, part: Part, text: &str) -> Size {
        let text = self.get(part, text);
        let size = painter.measurer(Width::Natural).inside_part(part, |measurer| measurer.text(text).size());
        Size::new(size.width.ceil(), size.height.ceil())
    }

    /// The same with the part's padding.
    pub fn box_size(&mut self, painter: &mut Painter<'_>, part: Part, text: &str) -> Size {
        let (size, padding) = (self.size(painter, part, text), painter.part_padding(part).unwrap_or_default());
        Size::new(size.width + padding.left + padding.right, size.height + padding.top + padding.bottom)
    }

    /// Draws a text with a painter that is inside its part.
    pub fn draw(&mut self, painter: &mut Painter<'_>, part: Part, text: &str, rect: Rect) {
        painter.text(self.get(part, text), rect);
    }

    /// Draws a part's box with a text in it.
    pub fn draw_box(&mut self, painter: &mut Painter<'_>, (part, shown): (Part, &ShownPart), text: &str, rect: Rect) {
        painter.draw_part_with(shown, rect, |painter, inside| self.draw(painter, part, text, inside));
    }
}
