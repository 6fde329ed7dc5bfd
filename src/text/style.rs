//! The text keys that a node hands down to its children.

use std::sync::Arc;

use crate::builders::builders;
use crate::color::Color;
use crate::limits;

/// The direction in which a paragraph runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// That of its first letter.
    #[default]
    Auto,
    /// Left to right.
    Ltr,
    /// Right to left.
    Rtl,
}

/// Fonts in order of preference. It converts from one name, and from an array or a `Vec` of names.
///
/// A name is a family, the name of a loaded file with or without its extension, or the path of a font file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontList(Option<Arc<[String]>>);

impl FontList {
    /// The names, best first.
    pub fn names(&self) -> &[String] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl<S: Into<String>> FromIterator<S> for FontList {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let names: Arc<[String]> = names.into_iter().map(Into::into).collect();
        Self((!names.is_empty()).then_some(names))
    }
}

impl From<&str> for FontList {
    fn from(name: &str) -> Self {
        [name].into()
    }
}

impl From<String> for FontList {
    fn from(name: String) -> Self {
        [name].into()
    }
}

impl<S: Into<String>, const N: usize> From<[S; N]> for FontList {
    fn from(names: [S; N]) -> Self {
        names.into_iter().collect()
    }
}

impl<S: Into<String>> From<Vec<S>> for FontList {
    fn from(names: Vec<S>) -> Self {
        names.into_iter().collect()
    }
}

/// How text is set. Whatever is left unset is inherited.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextStyle {
    color: Option<Color>,
    font: FontList,
    font_size: Option<f32>,
    font_weight: Option<u16>,
    line_height: Option<f32>,
    letter_spacing: Option<f32>,
    language: Option<Arc<str>>,
    direction: Option<Direction>,
}

impl TextStyle {
    /// A style that inherits everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fill of the letters.
    pub fn color(&self) -> Option<Color> {
        self.color
    }

    /// Sets the fill of the letters, which is black by default.
    pub fn set_color(&mut self, color: impl Into<Option<Color>>) {
        self.color = color.into();
    }

    /// The fonts asked for.
    pub fn font(&self) -> &FontList {
        &self.font
    }

    /// Sets the fonts to try. An empty list inherits. If none is found, a warning is logged and the default is used.
    pub fn set_font(&mut self, font: impl Into<FontList>) {
        self.font = font.into();
    }

    /// Design units to the em.
    pub fn font_size(&self) -> Option<f32> {
        self.font_size
    }

    /// Sets the design units to the em, up to 10,000. The default is 16.
    pub fn set_font_size(&mut self, size: impl Into<Option<f32>>) {
        self.font_size = size.into().map(|size| limits::FONT_SIZE.clamp(size));
    }

    /// The weight, where 400 is regular and 700 is bold.
    pub fn font_weight(&self) -> Option<u16> {
        self.font_weight
    }

    /// Sets the weight, from 1 to 1000. It picks a face of the family, and sets a variable font's `wght`.
    pub fn set_font_weight(&mut self, weight: impl Into<Option<u16>>) {
        self.font_weight = weight.into().map(|weight| limits::FONT_WEIGHT.clamp(weight.into()) as u16);
    }

    /// The distance between baselines, as a multiple of the font size.
    pub fn line_height(&self) -> Option<f32> {
        self.line_height
    }

    /// Sets the distance between baselines, as a multiple of the font size. The default is the font's own.
    pub fn set_line_height(&mut self, multiple: impl Into<Option<f32>>) {
        self.line_height = multiple.into().map(|multiple| limits::LINE_HEIGHT.clamp(multiple));
    }

    /// The design units added between letters.
    pub fn letter_spacing(&self) -> Option<f32> {
        self.letter_spacing
    }

    /// Sets the design units added between letters. Spacing turns ligatures off, and leaves joined scripts alone.
    pub fn set_letter_spacing(&mut self, spacing: impl Into<Option<f32>>) {
        self.letter_spacing = spacing.into().map(|spacing| limits::COORDINATE.clamp(spacing));
    }

    /// The language, as a BCP 47 tag.
    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// Sets the language, as a BCP 47 tag such as `"sr"`, which picks a font's local forms.
    pub fn set_language<'a>(&mut self, tag: impl Into<Option<&'a str>>) {
        self.language = tag.into().map(Arc::from);
    }

    /// The direction of paragraphs.
    pub fn direction(&self) -> Option<Direction> {
        self.direction
    }

    /// Sets the direction of paragraphs.
    pub fn set_direction(&mut self, direction: impl Into<Option<Direction>>) {
        self.direction = direction.into();
    }

    builders! { Self:
        with_color = set_color(color: Color);
        with_font = set_font(font: impl Into<FontList>);
        with_font_size = set_font_size(size: f32);
        with_font_weight = set_font_weight(weight: u16);
        with_line_height = set_line_height(multiple: f32);
        with_letter_spacing = set_letter_spacing(spacing: f32);
        with_language = set_language(tag: &str);
        with_direction = set_direction(direction: Direction);
    }

    /// This style, with what it leaves unset taken from `parent`.
    pub(crate) fn inherit(&self, parent: &Self) -> Self {
        Self {
            color: self.color.or(parent.color),
            font: if self.font.0.is_some() { &self.font } else { &parent.font }.clone(),
            font_size: self.font_size.or(parent.font_size),
            font_weight: self.font_weight.or(parent.font_weight),
            line_height: self.line_height.or(parent.line_height),
            letter_spacing: self.letter_spacing.or(parent.letter_spacing),
            language: self.language.as_ref().or(parent.language.as_ref()).cloned(),
            direction: self.direction.or(parent.direction),
        }
    }

    /// The part of the style that decides where glyphs go.
    pub(crate) fn without_color(self) -> Self {
        Self { color: None, ..self }
    }

    pub(crate) fn used_color(&self) -> Color {
        self.color.unwrap_or(Color::BLACK)
    }

    pub(crate) fn used_size(&self) -> f32 {
        self.font_size.unwrap_or(16.0)
    }

    pub(crate) fn used_weight(&self) -> u16 {
        self.font_weight.unwrap_or(400)
    }
}
