//! A stretch of rich text.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::brush::Brush;
use crate::builders::{builders, style_builders};
use crate::limits;
use crate::style::Outline;
use crate::text::TextStyle;

/// Part of a [`Text`](crate::Text) with a style of its own. It derefs to that style, and inherits what it leaves unset.
///
/// Spans that differ only in colour, outline or lines are shaped as one, so a word keeps its kerning, its ligatures and
/// its joins. A gradient of a span's own runs across that span.
///
/// ```
/// use rimlight::{Color, Label, Span};
///
/// let offer = Label::new("").with_spans([
///     Span::new("4.20").with_strike_through(true),
///     Span::new(" now "),
///     Span::new("2.90").with_color(Color::RED).with_font_weight(700),
/// ]);
/// assert_eq!(offer.text(), "4.20 now 2.90");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    text: String,
    pub(crate) style: TextStyle,
    pub(super) outlines: Option<Arc<[Outline]>>,
}

impl Span {
    /// Plain text that inherits everything.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The string.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the string.
    pub fn set_text(&mut self, text: impl Into<String>) {
        self.text = text.into();
    }

    /// Its own rings, innermost first, unless it has those of the whole text.
    pub fn outlines(&self) -> Option<&[Outline]> {
        self.outlines.as_deref()
    }

    /// Gives it one ring, in place of those of the whole text.
    pub fn set_outline(&mut self, width: f32, color: impl Into<Brush>) {
        self.set_outlines([Outline::new(width, color)]);
    }

    /// Gives it these rings, which may be none, in place of those of the whole text.
    pub fn set_outlines(&mut self, outlines: impl IntoIterator<Item = Outline>) {
        self.outlines = Some(limits::cut_list(outlines, limits::RINGS, "outlines").into());
    }

    builders! { Self:
        with_outline = set_outline(width: f32, color: impl Into<Brush>);
        with_outlines = set_outlines(outlines: impl IntoIterator<Item = Outline>);
    }

    style_builders!(TextStyle);
}

impl Deref for Span {
    type Target = TextStyle;

    fn deref(&self) -> &TextStyle {
        &self.style
    }
}

impl DerefMut for Span {
    fn deref_mut(&mut self) -> &mut TextStyle {
        &mut self.style
    }
}
