//! Shapes text to which the font does nothing but kerning, from what rustybuzz has said of each letter and each pair.

use std::cell::RefCell;

use foldhash::HashMap;
use rustybuzz::Face;
use ttf_parser::GlyphId;

use super::{Glyphs, RawGlyph, Shaper};
use crate::text::rules::{Rules, Starts};

/// Past this many, pairs are learnt anew.
const MOST_PAIRS: usize = 7000;

/// What is known of a character that the font leaves alone.
struct Letter {
    glyph: RawGlyph,
    starts: Starts,
}

#[derive(Clone, Copy)]
struct Kerning {
    amount: i16,
    joined: bool,
}

pub(super) struct Pairs {
    rules: Rules,
    letters: RefCell<HashMap<u16, Option<Letter>>>,
    /// How one character is kerned before another, if that is all.
    kernings: RefCell<HashMap<[u16; 2], Option<Kerning>>>,
}

/// Its code, if it is of Latin, Greek, Cyrillic or their punctuation, and is shaped the same beside any other such. A mark is not, nor is
/// what the shaper hides.
fn code_of(character: char) -> Option<u16> {
    let is_simple = matches!(character,
        ' '..='~' | '\u{a0}'..='\u{ac}' | '\u{ae}'..='\u{2af}' | '\u{370}'..='\u{482}' | '\u{48a}'..='\u{52f}'
        | '\u{1e00}'..='\u{1fff}' | '\u{2010}'..='\u{2027}' | '\u{2030}'..='\u{203a}' | '\u{20a0}'..='\u{20bf}');
    is_simple.then_some(character as u16)
}

impl Pairs {
    pub fn new(rules: Rules) -> Self {
        Self { rules, letters: RefCell::default(), kernings: RefCell::default() }
    }

    /// Adds the glyphs of a text to `glyphs`, and tells whether it is plain. If not, it has added only some.
    pub fn shape(&self, shaper: &Shaper, face: &Face<'_>, text: &str, glyphs: &mut Glyphs) -> bool {
        let (mut letters, mut kernings, mut before) = (self.letters.borrow_mut(), self.kernings.borrow_mut(), None);
        if kernings.len() > MOST_PAIRS {
            kernings.clear();
        }
        for (at, character) in text.char_indices() {
            let Some(code) = code_of(character) else { return false };
            let learn = || self.letter(shaper, face, character);
            let Some(Letter { glyph, .. }) = letters.entry(code).or_insert_with(learn) else { return false };
            let mut glyph = RawGlyph { cluster: at as u32, ..*glyph };
            if let Some(((start, first), last)) = before.replace((at, code)).zip(glyphs.last_mut()) {
                let learn = || {
                    let pair = [letters.get(&first)?.as_ref()?, letters.get(&code)?.as_ref()?];
                    kerning(shaper, face, &text[start..at + character.len_utf8()], pair)
                };
                let Some(kerning) = *kernings.entry([first, code]).or_insert_with(learn) else { return false };
                (last.advance, glyph.joined) = (last.advance + i32::from(kerning.amount), kerning.joined);
            }
            glyphs.push(glyph);
        }
        true
    }

    fn letter(&self, shaper: &Shaper, face: &Face<'_>, character: char) -> Option<Letter> {
        let id = face.glyph_index(character).filter(|id| id.0 != 0)?;
        let starts = self.rules.starting_at(face, id)?;
        let [glyph] = shaper.alone(face, character.encode_utf8(&mut [0; 4]))[..] else { return None };
        (glyph.id == id.0).then_some(Letter { glyph, starts })
    }
}

fn kerning(shaper: &Shaper, face: &Face<'_>, pair: &str, [first, second]: [&Letter; 2]) -> Option<Kerning> {
    let ids = [first, second].map(|letter| GlyphId(letter.glyph.id));
    if first.starts.may_match_before(face, ids[0], ids[1]) || second.starts.may_match_after(face, ids[1], ids[0]) {
        return None;
    }
    let [left, right] = shaper.alone(face, pair)[..] else { return None };
    let is_plain = left == RawGlyph { advance: left.advance, ..first.glyph }
        && right.cluster > 0
        && right == RawGlyph { cluster: right.cluster, joined: right.joined, ..second.glyph };
    let amount = left.advance.checked_sub(first.glyph.advance)?.try_into().ok()?;
    is_plain.then_some(Kerning { amount, joined: right.joined })
}
