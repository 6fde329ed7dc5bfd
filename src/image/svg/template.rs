//! The text of an SVG as resvg can read it, with gaps for what depends on the node that shows it.

use std::borrow::Cow;

use foldhash::HashMap;

use super::color::Palette;
use crate::color::Color;

/// What an element's `color-scheme` says of `light-dark()`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Scheme {
    #[default]
    Light,
    Dark,
    /// The theme decides.
    Either,
}

impl Scheme {
    pub fn parse(value: &str) -> Self {
        let has = |word: &str| value.split_ascii_whitespace().any(|own| own.eq_ignore_ascii_case(word));
        match (has("light"), has("dark")) {
            (true, true) => Self::Either,
            (false, true) => Self::Dark,
            (_, false) => Self::Light,
        }
    }

    /// Only the light half of a `light-dark()` is known to be a colour, so it stands in for a dark one that is not.
    pub fn evaluate(self, color: &str, palette: Palette) -> Color {
        let is_dark = self == Self::Dark || self == Self::Either && palette.is_dark;
        [is_dark, false]
            .into_iter()
            .find_map(|is_dark| Palette { is_dark, ..palette }.evaluate(color))
            .unwrap_or_default()
    }
}

pub(super) enum Gap {
    Color(String, Scheme),
    /// How far to move the `<text>` with this id, so that this part of its width lies before its position.
    Shift(String, f32),
}

#[derive(Default)]
pub(super) struct Template {
    pub text: String,
    gaps: Vec<(usize, Gap)>,
    /// Whether it uses a `currentColor` that it does not set.
    pub follows_color: bool,
    pub follows_theme: bool,
}

impl Template {
    pub fn whole(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// Adds text to an attribute or an element.
    pub fn push_escaped(&mut self, text: &str) {
        for sign in text.chars() {
            match sign {
                '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => self.text += &format!("&#{};", u32::from(sign)),
                _ => self.text.push(sign),
            }
        }
    }

    pub fn push_attribute(&mut self, name: &str, value: &str) {
        self.text.extend([" ", name, "=\""]);
        self.push_escaped(value);
        self.text.push('"');
    }

    pub fn push_gap(&mut self, gap: Gap) {
        self.gaps.push((self.text.len(), gap));
    }

    /// The bytes that are read to fill the gaps.
    pub fn gap_bytes(&self) -> usize {
        self.gaps.iter().map(|(_, Gap::Color(text, _) | Gap::Shift(text, _))| text.len()).sum()
    }

    pub fn needs_widths(&self) -> bool {
        self.gaps.iter().any(|(_, gap)| matches!(gap, Gap::Shift(..)))
    }

    /// `widths` has that of each `<text>`, by its id.
    pub fn fill(&self, palette: Palette, widths: &HashMap<String, f32>) -> Cow<'_, str> {
        let (mut filled, mut done) = (String::new(), 0);
        for (at, gap) in &self.gaps {
            let value = match gap {
                Gap::Color(color, scheme) => scheme.evaluate(color, palette).to_string(),
                Gap::Shift(id, part) => widths.get(id).map_or(0.0, |width| -part * width).to_string(),
            };
            filled.extend([&self.text[done..*at], &value]);
            done = *at;
        }
        if done == 0 { Cow::from(&self.text) } else { Cow::from(filled + &self.text[done..]) }
    }
}
