//! Shapes a run with rustybuzz, or from what rustybuzz has said of each pair of its characters.
//!
//! Most text in a UI is ASCII to which the font does nothing but kerning. Such text gets just the glyphs that shaping it
//! whole would give, many times as fast, however new it is. `rules` decides which pairs are that plain.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use rustybuzz::{Direction, Face, Feature, Language, ShapePlan, UnicodeBuffer};
use smallvec::SmallVec;
use ttf_parser::{GlyphId, Tag};
use unicode_script::Script;

use super::FontFeatures;
use super::rules::{Rules, Starts};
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

const PRINTABLE: Range<u8> = b' '..0x7f;
const COUNT: usize = (PRINTABLE.end - PRINTABLE.start) as usize;

/// What is known of a character that the font leaves alone.
struct Letter {
    glyph: RawGlyph,
    starts: Starts,
    /// For each character that may follow, how they are kerned, if that is all.
    pairs: [OnceCell<Option<Kerning>>; COUNT],
}

#[derive(Clone, Copy)]
struct Kerning {
    amount: i16,
    joined: bool,
}

/// A plan, made ready for one face.
pub(super) struct Shaper {
    plan: ShapePlan,
    script: (Script, rustybuzz::Script),
    direction: Direction,
    /// There are none if no text under this plan is plain.
    rules: Option<Rules>,
    letters: [OnceCell<Option<Box<Letter>>>; COUNT],
    /// About how much it has shaped, in bytes.
    shaped: Cell<usize>,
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
        let is_latin = matches!(plan.script, Script::Latin | Script::Common) && direction == Direction::LeftToRight;
        Self {
            plan: ShapePlan::new(face, direction, Some(script), language.as_ref(), &features),
            script: (plan.script, script),
            direction,
            rules: is_latin.then(|| Rules::new(face, language.is_some(), &asked)).flatten(),
            letters: [const { OnceCell::new() }; COUNT],
            shaped: Cell::new(0),
            buffer: RefCell::new(None),
        }
    }

    /// The glyphs for `range` of `text`, from left to right.
    pub fn shape(&self, face: &Face<'_>, text: &str, range: Range<usize>) -> Glyphs {
        // Learning pairs takes longer than shaping a few labels, and a font whose weight is animated shapes no more.
        const LEARN_AFTER: usize = 400;
        self.shaped.set(self.shaped.get().saturating_add(range.len() + 32));
        let plain = (self.shaped.get() > LEARN_AFTER).then(|| self.by_pairs(face, text[range.clone()].as_bytes()));
        plain.flatten().unwrap_or_else(|| self.whole(face, text, range))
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
        let glyphs: Glyphs = glyphs.collect();
        // After shaping nothing, rustybuzz leaves a limit on the buffer's length.
        self.buffer.replace((1..=256).contains(&glyphs.len()).then(|| shaped.clear()));
        glyphs
    }

    fn by_pairs(&self, face: &Face<'_>, text: &[u8]) -> Option<Glyphs> {
        let rules = self.rules.as_ref().filter(|_| text.iter().all(|byte| PRINTABLE.contains(byte)))?;
        let (mut glyphs, mut before) = (Glyphs::with_capacity(text.len()), None::<(u8, &Letter)>);
        for (&byte, cluster) in text.iter().zip(0..) {
            let index = usize::from(byte - PRINTABLE.start);
            let letter = self.letters[index].get_or_init(|| self.letter(face, rules, byte)).as_deref()?;
            let mut glyph = RawGlyph { cluster, ..letter.glyph };
            if let Some((first, last)) = before.replace((byte, letter)).zip(glyphs.last_mut()) {
                let kerning = (*first.1.pairs[index].get_or_init(|| self.kerning(face, [first, (byte, letter)])))?;
                (last.advance, glyph.joined) = (last.advance + i32::from(kerning.amount), kerning.joined);
            }
            glyphs.push(glyph);
        }
        Some(glyphs)
    }

    fn letter(&self, face: &Face<'_>, rules: &Rules, byte: u8) -> Option<Box<Letter>> {
        let id = face.glyph_index(byte.into()).filter(|id| id.0 != 0)?;
        let starts = rules.starting_at(face, id)?;
        let [glyph] = self.whole(face, str::from_utf8(&[byte]).ok()?, 0..1)[..] else { return None };
        (glyph.id == id.0).then(|| Box::new(Letter { glyph, starts, pairs: [const { OnceCell::new() }; COUNT] }))
    }

    fn kerning(&self, face: &Face<'_>, [(a, first), (b, second)]: [(u8, &Letter); 2]) -> Option<Kerning> {
        let ids = [first, second].map(|letter| GlyphId(letter.glyph.id));
        if first.starts.may_match_before(face, ids[0], ids[1]) || second.starts.may_match_after(face, ids[1], ids[0]) {
            return None;
        }
        let [left, right] = self.whole(face, str::from_utf8(&[a, b]).ok()?, 0..2)[..] else { return None };
        let is_plain = left == RawGlyph { advance: left.advance, ..first.glyph }
            && right == RawGlyph { cluster: 1, joined: right.joined, ..second.glyph };
        let amount = left.advance.checked_sub(first.glyph.advance)?.try_into().ok()?;
        is_plain.then_some(Kerning { amount, joined: right.joined })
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
