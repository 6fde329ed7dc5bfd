//! The text keys that a node hands down to its children.

use std::sync::Arc;

use super::{FontFeatures, FontList, FontVariations};
use crate::brush::Brush;
use crate::builders::{builders, style_builders};
use crate::limits;
use crate::palette::ThemeColor;

/// The direction in which a paragraph runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// Whether letters stand upright or lean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FontStyle {
    /// Upright.
    #[default]
    Normal,
    /// The family's italic or oblique face. If it has none, the upright one is slanted.
    Italic,
}

/// Where a line may break inside a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WordBreak {
    /// Between any two syllables of Korean, as between the letters of Chinese and Japanese.
    #[default]
    Normal,
    /// Only at spaces and punctuation in those too, unless a word is too long for a line.
    KeepAll,
}

/// How text is set. Whatever is left unset is inherited.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextStyle {
    color: Option<Brush>,
    underline: Option<bool>,
    strike_through: Option<bool>,
    font: FontList,
    font_size: Option<f32>,
    font_weight: Option<u16>,
    font_style: Option<FontStyle>,
    font_features: FontFeatures,
    font_variations: FontVariations,
    line_height: Option<f32>,
    letter_spacing: Option<f32>,
    language: Option<Arc<str>>,
    direction: Option<Direction>,
    word_break: Option<WordBreak>,
}

crate::rare::blank!(TextStyle);

impl TextStyle {
    /// A style that inherits everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fill of the letters.
    pub fn color(&self) -> Option<&Brush> {
        self.color.as_ref()
    }

    /// Sets the fill of the letters, which is the theme's by default. A gradient runs across all of the text's lines.
    pub fn set_color(&mut self, color: impl Into<Option<Brush>>) {
        self.color = color.into();
    }

    /// Whether a line runs under the letters.
    pub fn underline(&self) -> Option<bool> {
        self.underline
    }

    /// Draws a line under the letters, which is filled and outlined with them.
    pub fn set_underline(&mut self, underline: impl Into<Option<bool>>) {
        self.underline = underline.into();
    }

    /// Whether a line runs through the letters.
    pub fn strike_through(&self) -> Option<bool> {
        self.strike_through
    }

    /// Draws a line through the letters, which is filled and outlined with them.
    pub fn set_strike_through(&mut self, strike_through: impl Into<Option<bool>>) {
        self.strike_through = strike_through.into();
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

    /// Sets the weight, from 1 to 1000. It picks a face of the family, and sets a variable font's `wght`. From 600
    /// up, a family with no bold is thickened.
    pub fn set_font_weight(&mut self, weight: impl Into<Option<u16>>) {
        self.font_weight = weight.into().map(|weight| limits::FONT_WEIGHT.clamp(weight.into()) as u16);
    }

    /// Whether letters stand upright or lean.
    pub fn font_style(&self) -> Option<FontStyle> {
        self.font_style
    }

    /// Sets whether letters stand upright or lean.
    pub fn set_font_style(&mut self, style: impl Into<Option<FontStyle>>) {
        self.font_style = style.into();
    }

    /// The OpenType features that are turned on or off.
    pub fn font_features(&self) -> &FontFeatures {
        &self.font_features
    }

    /// Turns OpenType features on or off. An empty list inherits.
    pub fn set_font_features(&mut self, features: impl Into<FontFeatures>) {
        self.font_features = features.into();
    }

    /// The values given to a variable font's axes.
    pub fn font_variations(&self) -> &FontVariations {
        &self.font_variations
    }

    /// Sets a variable font's axes, over what the weight and the style set. An empty list inherits.
    pub fn set_font_variations(&mut self, variations: impl Into<FontVariations>) {
        self.font_variations = variations.into();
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

    /// Sets the language, as a BCP 47 tag such as `"sr"`, which picks a font's local forms. A tag that is not
    /// well formed is left out, with a warning.
    pub fn set_language(&mut self, tag: impl AsRef<str>) {
        self.language = Some(tag.as_ref().into());
        if let Some(tag) = self.language.take_if(|tag| !is_language_tag(tag)) {
            warn!("{} is not a language tag", crate::error::quote(&tag));
        }
    }

    /// Goes back to the language that is inherited.
    pub fn clear_language(&mut self) {
        self.language = None;
    }

    /// The direction of paragraphs.
    pub fn direction(&self) -> Option<Direction> {
        self.direction
    }

    /// Sets the direction of paragraphs.
    pub fn set_direction(&mut self, direction: impl Into<Option<Direction>>) {
        self.direction = direction.into();
    }

    /// Where a line may break inside a word.
    pub fn word_break(&self) -> Option<WordBreak> {
        self.word_break
    }

    /// Sets where a line may break inside a word. Like the direction, it is not for a span to change.
    pub fn set_word_break(&mut self, word_break: impl Into<Option<WordBreak>>) {
        self.word_break = word_break.into();
    }

    style_builders!(Self);

    builders! { Self:
        with_direction = set_direction(direction: Direction);
        with_word_break = set_word_break(word_break: WordBreak);
    }

    /// This style, with what it leaves unset taken from `parent`.
    pub(crate) fn inherit(&self, parent: &Self) -> Self {
        Self {
            color: self.color.as_ref().or(parent.color.as_ref()).cloned(),
            underline: self.underline.or(parent.underline),
            strike_through: self.strike_through.or(parent.strike_through),
            font: if self.font.names().is_empty() { parent } else { self }.font.clone(),
            font_style: self.font_style.or(parent.font_style),
            font_features: if self.font_features.is_empty() { parent } else { self }.font_features.clone(),
            font_variations: if self.font_variations.is_empty() { parent } else { self }.font_variations.clone(),
            font_size: self.font_size.or(parent.font_size),
            font_weight: self.font_weight.or(parent.font_weight),
            line_height: self.line_height.or(parent.line_height),
            letter_spacing: self.letter_spacing.or(parent.letter_spacing),
            language: self.language.as_ref().or(parent.language.as_ref()).cloned(),
            direction: self.direction.or(parent.direction),
            word_break: self.word_break.or(parent.word_break),
        }
    }

    /// Only its fonts, size, language and direction.
    pub(crate) fn plain(&self) -> Self {
        let Self { font, font_size, language, direction, .. } = self.clone();
        Self { font, font_size, language, direction, ..Self::default() }
    }

    /// The part of the style that decides where glyphs go.
    pub(crate) fn without_paint(self) -> Self {
        Self { color: None, underline: None, strike_through: None, ..self }
    }

    pub(crate) fn differs_only_in_paint(&self, other: &Self) -> bool {
        self.clone().without_paint() == other.clone().without_paint()
    }

    pub(crate) fn used_color(&self) -> Brush {
        self.color.clone().unwrap_or(ThemeColor::Text.into())
    }

    pub(crate) fn used_size(&self) -> f32 {
        self.font_size.unwrap_or(16.0)
    }

    pub(super) fn wish(&self) -> super::face::Wish {
        super::face::Wish {
            weight: self.font_weight.unwrap_or(400),
            italic: self.font_style == Some(FontStyle::Italic),
        }
    }
}

/// Whether `tag` has the form of BCP 47: short groups of ASCII letters and digits, the first a language. Underscores
/// may part them, as in a locale's name.
pub(crate) fn is_language_tag(tag: &str) -> bool {
    let is_group =
        |group: &str| (1..=8).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_alphanumeric());
    tag.split(['-', '_']).all(is_group) && tag.bytes().take_while(u8::is_ascii_alphabetic).count() >= 2
}
