//! Shapes a run with rustybuzz, or sooner from what rustybuzz has said before, with just the same glyphs.
//!
//! To most text in a UI the font does nothing but kerning, and `pairs` shapes that however new it is. `words` keeps the rest a word at a time.

mod pairs;
mod words;

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use rustybuzz::{Direction, Face, Feature, Language, ShapePlan, UnicodeBuffer};
use smallvec::SmallVec;
use ttf_parser::Tag;
use unicode_script::Script;

use self::pairs::Pairs;
pub(super) use self::words::Words;
use super::FontFeatures;
use super::bridges::Bridges;
use super::rules::Rules;
use crate::unique::unique_id;
use crate::work::Work;

/// Everything but the text that decides how a run is shaped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    pub script: Script,
    pub right_to_left: bool,
    /// Whether it is shaped downwards. Its glyphs are then given as if the column were turned to be a line.
    pub vertical: bool,
    pub language: Option<String>,
    pub ligatures: bool,
    pub features: FontFeatures,
}

/// A glyph in the font's own units, whose y points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RawGlyph {
    pub id: u16,
    /// From the start of the run.
    pub cluster: u32,
    pub advance: i32,
    pub offset: [i32; 2],
    pub joined: bool,
}

type Glyphs = SmallVec<[RawGlyph; 24]>;

/// A plan, made ready for one face.
pub(super) struct Shaper {
    plan: ShapePlan,
    script: (Script, rustybuzz::Script),
    direction: Direction,
    /// What its words are kept under.
    number: u64,
    /// There are none if no text under this plan is plain.
    pairs: Option<Pairs>,
    /// Whether it runs as its script does. Otherwise rustybuzz decides the order from all of a run.
    is_native: bool,
    /// With the glyph of a space alone.
    bridges: OnceCell<Option<(Bridges, RawGlyph)>>,
    /// About how many bytes it has shaped, and how many of those were not plain.
    shaped: Cell<usize>,
    shaped_whole: Cell<usize>,
    /// The last buffer, for its memory.
    buffer: RefCell<Option<UnicodeBuffer>>,
}

impl Shaper {
    pub fn new(face: &Face<'_>, plan: &Plan) -> Self {
        Work::Text.spend(1, 300_000);
        let direction = match (plan.vertical, plan.right_to_left) {
            (true, _) => Direction::TopToBottom,
            (false, true) => Direction::RightToLeft,
            (false, false) => Direction::LeftToRight,
        };
        let script = Some(plan.script).filter(|&script| script != Script::Common);
        let script = script.and_then(|script| rustybuzz::Script::from_iso15924_tag(Tag(script.as_iso15924_tag())));
        let script = script.unwrap_or(rustybuzz::script::UNKNOWN);
        let language = plan.language.as_ref().and_then(|tag| tag.parse::<Language>().ok());
        let ligatures = [("liga", 0), ("clig", 0)].into_iter().filter(|_| !plan.ligatures);
        let features = ligatures.chain(plan.features.iter());
        let features =
            Vec::from_iter(features.map(|(tag, value)| Feature::new(Tag::from_bytes_lossy(tag.as_bytes()), value, ..)));
        let asked = Vec::from_iter(features.iter().map(|feature| feature.tag));
        let mut buffer = UnicodeBuffer::new();
        buffer.set_script(script);
        buffer.guess_segment_properties();
        let is_native = buffer.direction() == direction;
        let rules = is_native.then(|| Rules::new(face, plan.script, language.is_some(), &asked)).flatten();
        Self {
            plan: ShapePlan::new(face, direction, Some(script), language.as_ref(), &features),
            script: (plan.script, script),
            direction,
            number: unique_id(),
            pairs: rules.map(Pairs::new),
            is_native,
            bridges: OnceCell::new(),
            shaped_whole: Cell::new(0),
            shaped: Cell::new(0),
            buffer: RefCell::new(None),
        }
    }

    /// The glyphs for `range` of `text`, in the order that they are read.
    pub fn shape(&self, face: &Face<'_>, text: &str, range: Range<usize>, words: &Words) -> Glyphs {
        // Learning pairs takes longer than shaping a few labels, and reading a font's rules than a few dozen. A font whose weight is
        // animated shapes no more.
        let has_passed = |count: &Cell<usize>, least: usize| {
            count.update(|count| count.saturating_add(range.len() + 32));
            count.get() > least
        };
        if let Some(pairs) = self.pairs.as_ref().filter(|_| has_passed(&self.shaped, 400)) {
            let mut glyphs = Glyphs::with_capacity(range.len());
            if pairs.shape(self, face, &text[range.clone()], &mut glyphs) {
                return glyphs;
            }
        }
        let is_cut = self.is_native && has_passed(&self.shaped_whole, 2000);
        is_cut
            .then(|| self.by_words(face, text, range.clone(), words))
            .flatten()
            .unwrap_or_else(|| self.whole(face, text, range))
    }

    fn alone(&self, face: &Face<'_>, text: &str) -> Glyphs {
        self.whole(face, text, 0..text.len())
    }

    fn whole(&self, face: &Face<'_>, text: &str, range: Range<usize>) -> Glyphs {
        Work::Text.spend(range.len() + 10, 250);
        let mut buffer = self.buffer.take().unwrap_or_default();
        buffer.set_pre_context(&text[..range.start]);
        for (at, character) in text[range.clone()].char_indices() {
            buffer.add(shown_as(character, self.script.0), at as u32);
        }
        buffer.set_post_context(&text[range.end..]);
        buffer.set_direction(self.direction);
        buffer.set_script(self.script.1);
        let shaped = rustybuzz::shape_with_plan(face, &self.plan, buffer);
        let is_line = self.direction != Direction::TopToBottom;
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, position)| RawGlyph {
            id: info.glyph_id as u16,
            cluster: info.cluster,
            advance: if is_line { position.x_advance } else { -position.y_advance },
            offset: if is_line {
                [position.x_offset, position.y_offset]
            } else {
                [-position.y_offset, position.x_offset]
            },
            joined: info.unsafe_to_break(),
        });
        let mut glyphs: Glyphs = glyphs.collect();
        if self.direction == Direction::RightToLeft {
            glyphs.reverse();
        }
        // After shaping nothing, rustybuzz leaves a limit on the buffer's length.
        self.buffer.replace((1..=256).contains(&glyphs.len()).then(|| shaped.clear()));
        glyphs
    }
}

/// Fonts have no glyphs for control characters: a tab shows as a space, and the others as nothing. A soft hyphen
/// keeps letters out of a ligature, inside which no line could break.
fn shown_as(character: char, script: Script) -> char {
    match character {
        '\u{ad}' if matches!(script, Script::Latin | Script::Greek | Script::Cyrillic | Script::Armenian) => '\u{200c}',
        '\t' => ' ',
        _ if character.is_control() => '\u{200b}',
        _ => character,
    }
}

#[cfg(test)]
mod tests;
