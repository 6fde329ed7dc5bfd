//! A stretch of rich text.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::brush::Brush;
use crate::builders::{builders, style_builders};
use crate::image::ImageSource;
use crate::limits;
use crate::style::{Outline, Shadow};
use crate::text::{Inset, TextStyle, on_one_line};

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
    pub(super) shadows: Option<Arc<[Shadow]>>,
    ruby: Option<Arc<str>>,
    source: Option<Box<ImageSource>>,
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

    /// Its own shadows, topmost first, unless it has those of the whole text.
    pub fn shadows(&self) -> Option<&[Shadow]> {
        self.shadows.as_deref()
    }

    /// Gives it one shadow, in place of those of the whole text.
    pub fn set_shadow(&mut self, shadow: Shadow) {
        self.set_shadows([shadow]);
    }

    /// Gives it these shadows, which may be none, in place of those of the whole text.
    pub fn set_shadows(&mut self, shadows: impl IntoIterator<Item = Shadow>) {
        self.shadows = Some(limits::cut_list(shadows, limits::SHADOWS, "shadows").into());
    }

    /// Its reading, which is empty if it has none.
    pub fn ruby(&self) -> &str {
        self.ruby.as_deref().unwrap_or_default()
    }

    /// Sets a reading at half its size above it, or to its right in a column. A line then does not break inside it.
    ///
    /// ```
    /// use rimlight::{Label, Span};
    ///
    /// let sign = Label::new("").with_spans([Span::new("東京").with_ruby("とうきょう"), Span::new("へ")]);
    /// assert_eq!(sign.text(), "東京へ");
    /// ```
    pub fn set_ruby(&mut self, reading: impl AsRef<str>) {
        self.ruby = Some(limits::cut_text(reading.as_ref(), 0)).filter(|reading| !reading.is_empty()).map(Into::into);
    }

    /// The picture that is drawn in place of its text.
    pub fn source(&self) -> Option<&ImageSource> {
        self.source.as_deref()
    }

    /// Draws a picture, as high as its font size, in place of its text. That text is what is read out and copied. The picture takes
    /// outlines and shadows as a colour glyph does, and has no reading.
    pub fn set_source(&mut self, source: impl Into<Option<ImageSource>>) {
        self.source = source.into().map(Box::new);
    }

    /// What it adds to the whole text. That of a picture is on one line, and is never blank.
    pub(super) fn characters(&self) -> Cow<'_, str> {
        match self.source {
            None => self.text.as_str().into(),
            Some(_) => match on_one_line(&self.text) {
                text if text.trim().is_empty() => "\u{fffc}".into(),
                text => text.into(),
            },
        }
    }

    pub(super) fn inset(&self) -> Option<Inset> {
        let picture =
            self.source().map(|source| limits::ASPECT_RATIO.clamp(source.size().width / source.size().height));
        picture.map(Inset::Picture).or_else(|| self.ruby.clone().map(Inset::Ruby))
    }

    builders! { Self:
        with_shadow = set_shadow(shadow: Shadow);
        with_shadows = set_shadows(shadows: impl IntoIterator<Item = Shadow>);
        with_ruby = set_ruby(reading: impl AsRef<str>);
        with_source = set_source(source: impl Into<Option<ImageSource>>);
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
