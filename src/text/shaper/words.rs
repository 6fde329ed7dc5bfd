//! Shapes a run a word at a time, and keeps the words.
//!
//! A word is shaped with the spaces beside it, so that it is kerned against those. Two words share the space between them, which is as
//! the second has it. Where a rule of the font might reach from one to the other, they are shaped as one.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use icu_properties::CodePointSetData;
use rustybuzz::Face;
use smallvec::SmallVec;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_script::Script;
use unicode_segmentation::GraphemeCursor;

use super::{Glyphs, RawGlyph, Shaper};
use crate::cache::Cache;
use crate::text::bridges::{Bridges, Reach};
use crate::text::characters::needs_glyph;

/// A longer word, such as a sentence in a script with no spaces, seldom comes again.
const LONGEST_KEPT: usize = 96;
/// So many words may be shaped as one, again as each is added. With more, all of the run is.
const MOST_JOINED: usize = 6;
const MOST_TRIES: usize = 3;

/// A shaper's number, and a text.
type Key = (u64, SmallVec<[u8; 24]>);

/// The words that the fonts of one `Ui` have shaped.
#[derive(Clone)]
pub(in crate::text) struct Words(Rc<RefCell<Cache<Key, Rc<[RawGlyph]>>>>);

impl Words {
    pub fn new(budget: usize) -> Self {
        Self(Rc::new(RefCell::new(Cache::new(budget))))
    }

    pub fn set_budget(&self, budget: usize) {
        self.0.borrow_mut().set_budget(budget);
    }
}

/// One word or a few, whose glyphs are at the end of those of the run so far.
#[derive(Clone, Copy)]
struct Piece {
    /// Where it starts in the text and among the glyphs, with the space before it.
    start: usize,
    first: usize,
    words: usize,
    /// Where its first word ends in the text.
    first_end: usize,
    reach: Reach,
    /// Whether the space before it is joined to the piece before that.
    is_joined: bool,
}

/// The places of the spaces at which `range` may be cut: each alone between two words, and a grapheme by itself.
fn spaces(text: &str, range: Range<usize>) -> impl Iterator<Item = usize> {
    let run = &text[range.clone()];
    let is_cut = move |&at: &usize| {
        let beside = [run[..at].chars().next_back(), run[at + 1..].chars().next()];
        let [Some(before), Some(after)] = beside else { return false };
        // No character before the combining marks extends a grapheme, nor any before Arabic prepends to one.
        let parts = |at| GraphemeCursor::new(at, run.len(), true).is_boundary(run, 0) == Ok(true);
        needs_glyph(before)
            && needs_glyph(after)
            && (before < '\u{600}' || parts(at))
            && (after < '\u{300}' || parts(at + 1))
    };
    run.bytes()
        .enumerate()
        .filter(|&(_, byte)| byte == b' ')
        .map(|(at, _)| at)
        .filter(is_cut)
        .map(move |at| range.start + at)
}

impl Shaper {
    /// The glyphs of `range` in the order that they are read, unless it must be shaped whole.
    pub(super) fn by_words(&self, face: &Face<'_>, text: &str, range: Range<usize>, words: &Words) -> Option<Glyphs> {
        if spaces(text, range.clone()).next().is_none() {
            let mut glyphs = Glyphs::new();
            self.add_word(face, text, range, words, &mut glyphs);
            return Some(glyphs);
        }
        if self.decomposes(face, &text[range.clone()]) {
            return None;
        }
        // A word may allow a bridge that has been passed over before it.
        let mut allowed = 0;
        for _ in 0..MOST_TRIES {
            let (glyphs, passed_over) = self.join_words(face, text, range.clone(), words, &mut allowed)?;
            if passed_over & allowed == 0 {
                return Some(glyphs);
            }
        }
        None
    }

    /// Adds to the bridges that are `allowed` as it goes. With the glyphs, it gives those that it has passed over for not yet being so.
    fn join_words(
        &self,
        face: &Face<'_>,
        text: &str,
        range: Range<usize>,
        words: &Words,
        allowed: &mut u64,
    ) -> Option<(Glyphs, u64)> {
        let (mut glyphs, mut passed_over) = (Glyphs::with_capacity(range.len()), 0);
        let survey = || Bridges::of(face).zip(self.alone(face, " ").first().copied());
        let (bridges, space) = self.bridges.get_or_init(survey).as_ref()?;
        let (mut pieces, mut start) = (Vec::<Piece>::new(), range.start);
        for cut in spaces(text, range.clone()).map(Some).chain([None]) {
            // The piece before has ended in this space too.
            let is_joined = glyphs.pop().is_some_and(|own| own.joined);
            let first_end = cut.unwrap_or(range.end);
            let mut piece =
                Piece { start, first: glyphs.len(), words: 1, first_end, reach: Reach::default(), is_joined };
            loop {
                glyphs.truncate(piece.first);
                self.add_word(face, text, piece.start..cut.map_or(range.end, |at| at + 1), words, &mut glyphs);
                let own = &mut glyphs[piece.first..];
                own.iter_mut().for_each(|glyph| glyph.cluster += (piece.start - range.start) as u32);
                let ends =
                    [(!pieces.is_empty()).then_some(piece.start), cut].map(|at| Some((at? - range.start) as u32));
                let inner = between(own, ends, space)?;
                let reach = |glyphs: &[RawGlyph]| bridges.reach(face, glyphs.iter().map(|glyph| glyph.id));
                piece.reach = reach(inner)?;
                if piece.words > 1 {
                    let [first, last] = end_words(inner, [piece.first_end, start].map(|at| (at - range.start) as u32));
                    piece.reach = piece.reach.with_ends(reach(first)?, reach(last)?);
                }
                own[0].joined |= piece.is_joined;
                *allowed |= piece.reach.allows;
                let spanned = pieces.last().map_or(0, |last| last.reach.spanned(piece.reach));
                let Some(last) = pieces.pop_if(|_| spanned & *allowed != 0) else {
                    passed_over |= spanned;
                    break;
                };
                piece =
                    Some(Piece { words: last.words + piece.words, ..last }).filter(|own| own.words <= MOST_JOINED)?;
            }
            pieces.push(piece);
            start = cut.unwrap_or_default();
        }
        Some((glyphs, passed_over))
    }

    /// Whether rustybuzz may take apart a character of the run that no mark brings to its notice. It puts such a one together again only if
    /// there is a mark somewhere in all that it is given. For these scripts it leaves alone what the font has.
    fn decomposes(&self, face: &Face<'_>, run: &str) -> bool {
        use Script::{Arabic, Common, Cyrillic, Greek, Han, Hangul, Hebrew, Hiragana, Katakana, Latin};
        let keeps_glyphs = matches!(
            self.script.0,
            Arabic | Common | Cyrillic | Greek | Han | Hangul | Hebrew | Hiragana | Katakana | Latin
        );
        #[expect(deprecated, reason = "the tables of decompositions are far larger")]
        let inert = CodePointSetData::new::<icu_properties::props::NfdInert>();
        run.char_indices().filter(|&(_, own)| own >= '\u{c0}' && !inert.contains(own)).any(|(at, own)| {
            (at == 0 || own.general_category_group() != GeneralCategoryGroup::Mark)
                && !(keeps_glyphs && face.glyph_index(own).is_some())
        })
    }

    /// Adds the glyphs of `range` in the order that they are read, with clusters from its start.
    fn add_word(&self, face: &Face<'_>, text: &str, range: Range<usize>, words: &Words, glyphs: &mut Glyphs) {
        let (word, before) = (&text[range.clone()], glyphs.len());
        if self.pairs.as_ref().is_some_and(|pairs| pairs.shape(self, face, word, glyphs)) {
            return;
        }
        glyphs.truncate(before);
        let shape = || -> Rc<[RawGlyph]> { self.whole(face, text, range.clone())[..].into() };
        // Letters may join those of the runs beside theirs.
        let is_apart =
            |inner: Option<char>, outer: Option<char>| inner == Some(' ') || outer.is_none_or(char::is_whitespace);
        let is_kept = word.len() <= LONGEST_KEPT
            && is_apart(word.chars().next(), text[..range.start].chars().next_back())
            && is_apart(word.chars().next_back(), text[range.end..].chars().next());
        let weighed = || {
            let made = shape();
            (size_of_val(&*made) + word.len(), made)
        };
        glyphs.extend_from_slice(&match is_kept {
            true => words.0.borrow_mut().get_or_insert((self.number, word.as_bytes().into()), weighed),
            false => shape(),
        });
    }
}

/// The glyphs between a piece's spaces, whose clusters are `ends`. There are none unless each space is one glyph, and the word has left
/// the last as it is alone.
fn between<'a>(mut glyphs: &'a [RawGlyph], ends: [Option<u32>; 2], space: &RawGlyph) -> Option<&'a [RawGlyph]> {
    if let Some(cluster) = ends[0] {
        let first = glyphs.split_off_first()?;
        (first.cluster == cluster && glyphs.first()?.cluster == cluster + 1).then_some(())?;
    }
    if let Some(cluster) = ends[1] {
        let last = glyphs.split_off_last()?;
        (*last == RawGlyph { cluster, joined: last.joined, ..*space } && glyphs.last()?.cluster < cluster)
            .then_some(())?;
    }
    Some(glyphs).filter(|own| !own.is_empty())
}

/// The glyphs before the first of two spaces, and those after the second. If that is no cluster by itself, all count as after it.
fn end_words(glyphs: &[RawGlyph], [first, last]: [u32; 2]) -> [&[RawGlyph]; 2] {
    let after = glyphs.iter().position(|glyph| glyph.cluster == last + 1).unwrap_or(0);
    [&glyphs[..glyphs.partition_point(|glyph| glyph.cluster < first)], &glyphs[after..]]
}
