//! Sets text in columns.
//!
//! A column is laid out as a line is, about a baseline through its middle, and the whole is then turned clockwise. So a letter
//! that is to stand upright lies on its side in the line, and all that wraps, aligns and shortens lines serves for columns too.

use icu_properties::CodePointMapData;
use icu_properties::props::VerticalOrientation;
use unicode_script::Script;

use super::Font;
use super::font::{Metrics, ShapedGlyph};
use super::shaper::Plan;
use crate::geometry::Point;

/// Whether text runs in lines or in columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WritingMode {
    /// In lines, from the top.
    #[default]
    HorizontalTb,
    /// In columns, from the right, as for Japanese and Chinese.
    VerticalRl,
}

/// How the letters of an item stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Orientation {
    Horizontal,
    /// On their side in a column.
    Turned,
    /// One under another, by the font's vertical metrics and forms.
    Upright,
    /// Side by side, in the room of one upright letter.
    Across,
}

/// How far the baseline of digits that are set across lies below the top of their square, in ems. It is that of ideographs.
pub(super) const IDEOGRAPHIC_ASCENT: f32 = 0.88;

impl Orientation {
    /// That of the grapheme at `at` in a column, by UAX #50.
    pub fn in_column(text: &str, at: usize, grapheme: &str, font: &Font) -> Self {
        if grapheme.len() == 1 && is_short_number(text, at) {
            return Self::Across;
        }
        let first = grapheme.chars().next().unwrap_or(' ');
        match CodePointMapData::<VerticalOrientation>::new().get(first) {
            // A keycap is upright, though it starts with a digit.
            _ if grapheme.ends_with('\u{20e3}') => Self::Upright,
            VerticalOrientation::Rotated => Self::Turned,
            VerticalOrientation::TransformedRotated if !has_vertical_form(grapheme, font) => Self::Turned,
            _ => Self::Upright,
        }
    }

    /// Puts glyphs that were shaped as a line on the middle of their column.
    pub fn settle(self, glyphs: &mut [ShapedGlyph], font: &Font, size: f32) {
        match self {
            Self::Horizontal | Self::Upright => {}
            Self::Turned => {
                let Metrics { above, below } = font.metrics(size);
                glyphs.iter_mut().for_each(|glyph| glyph.offset.y += (above - below) / 2.0);
            }
            Self::Across => {
                let cluster = glyphs.iter().map(|glyph| glyph.cluster).min().unwrap_or(0);
                let mut pen = -glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() / 2.0;
                for glyph in &mut *glyphs {
                    let offset = Point::new(IDEOGRAPHIC_ASCENT * size + glyph.offset.y, -(pen + glyph.offset.x));
                    pen += glyph.advance;
                    *glyph = ShapedGlyph { cluster, advance: 0.0, offset, joined: false, ..*glyph };
                }
                if let Some(last) = glyphs.last_mut() {
                    last.advance = size;
                }
            }
        }
    }
}

/// Whether the byte at `at` is in a number of one or two digits that stands apart from any Latin text.
fn is_short_number(text: &str, at: usize) -> bool {
    let (before, after) = text.as_bytes().split_at(at);
    let digits = |bytes: &mut dyn Iterator<Item = &u8>| bytes.take(3).take_while(|byte| byte.is_ascii_digit()).count();
    let (back, ahead) = (digits(&mut before.iter().rev()), digits(&mut after.iter()));
    let is_latin = |bytes: &mut dyn Iterator<Item = &u8>| {
        bytes.take(2).find(|&&byte| byte != b' ').is_some_and(u8::is_ascii_graphic)
    };
    ahead > 0
        && back + ahead <= 2
        && !is_latin(&mut before.iter().rev().skip(back))
        && !is_latin(&mut after.iter().skip(ahead))
}

fn has_vertical_form(grapheme: &str, font: &Font) -> bool {
    let glyph = |vertical| {
        let features = Default::default();
        let plan =
            Plan { script: Script::Han, right_to_left: false, vertical, language: None, ligatures: true, features };
        font.shape(grapheme, 0..grapheme.len(), &plan, 1.0).first().map(|glyph| glyph.id)
    };
    glyph(true) != glyph(false)
}
