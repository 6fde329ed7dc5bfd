//! Carries the paragraphs that an edit has left alone over from a text's last shaping.

use std::ops::Range;

use super::Shaped;
use super::fallback::Whole;
use super::paragraph::Paragraph;

pub(super) struct Unedited {
    paragraphs: Vec<Paragraph>,
    /// The bytes of the new text that lie between those which it starts and ends with, as the old one did.
    edited: Range<usize>,
    /// How many more bytes it has.
    growth: isize,
}

impl Unedited {
    /// `old` must have had the same style throughout, and the same fonts.
    pub fn new(old: Shaped, text: &str, whole: &Whole<'_>) -> Option<Self> {
        // Kana anywhere in a text decide the font of its Han characters.
        if old.region.is_some_and(|region| region != whole.region()) {
            return None;
        }
        let (before, after) = (old.text.as_bytes(), text.as_bytes());
        let start = same_bytes(before.chunks(CHUNK), after.chunks(CHUNK), <[u8]>::iter);
        let rest =
            same_bytes(before[start..].rchunks(CHUNK), after[start..].rchunks(CHUNK), |chunk| chunk.iter().rev());
        Some(Self {
            edited: start..after.len() - rest,
            growth: after.len() as isize - before.len() as isize,
            paragraphs: old.paragraphs,
        })
    }

    /// Moves the paragraphs that lie before the edit to `out`, and tells where the next one starts.
    pub fn take_first(&mut self, out: &mut Vec<Paragraph>) -> usize {
        // An edit at the very start of a paragraph may change the line break before it.
        let count = self.paragraphs.partition_point(|own| own.range.start < self.edited.start).saturating_sub(1);
        out.reserve(self.paragraphs.len());
        out.extend(self.paragraphs.drain(..count));
        self.paragraphs.first().map_or(0, |next| next.range.start)
    }

    /// Moves all the paragraphs from this place in the new text on to `out`, if the old one had them. Tells whether it did.
    pub fn take_last(&mut self, start: usize, out: &mut Vec<Paragraph>) -> bool {
        let old_start = start.wrapping_add_signed(-self.growth);
        let found = self.paragraphs.binary_search_by_key(&old_start, |own| own.range.start);
        let Some(first) = found.ok().filter(|_| start >= self.edited.end) else { return false };
        out.extend(self.paragraphs.drain(first..).map(|mut paragraph| {
            paragraph.range = moved(&paragraph.range, self.growth);
            for run in &mut paragraph.runs {
                run.item.range = moved(&run.item.range, self.growth);
            }
            paragraph
        }));
        true
    }
}

/// How many bytes are compared at once.
const CHUNK: usize = 256;

/// For how many bytes two texts agree, read in chunks and then within the first two that differ.
fn same_bytes<'a, I: Iterator<Item = &'a u8>>(
    these: impl Iterator<Item = &'a [u8]>,
    those: impl Iterator<Item = &'a [u8]>,
    bytes: impl Fn(&'a [u8]) -> I,
) -> usize {
    let mut count = 0;
    for (this, that) in these.zip(those) {
        if this != that {
            return count + bytes(this).zip(bytes(that)).take_while(|(a, b)| a == b).count();
        }
        count += this.len();
    }
    count
}

fn moved(range: &Range<usize>, by: isize) -> Range<usize> {
    range.start.wrapping_add_signed(by)..range.end.wrapping_add_signed(by)
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::TestRunner;

    use super::super::{Fonts, Lines, Room, TextStyle};
    use super::*;

    const ROOM: Room =
        Room { width: 60.0, height: None, max_lines: None, gives_way: false, least_size: None, justify: false };

    fn fonts() -> Fonts {
        let mut fonts = Fonts::new();
        fonts.set_system(false);
        fonts.load_bytes("sans", dejavu::sans::regular().into()).unwrap();
        fonts
    }

    fn shape(text: &str, last: Option<Shaped>, fonts: &mut Fonts) -> Shaped {
        let mut shaped = Shaped::after(last, Rc::from(text), &TextStyle::new(), &[], false, fonts);
        shaped.even_lines = true;
        shaped
    }

    #[test]
    fn text_that_has_been_edited_is_laid_out_as_it_would_be_afresh() {
        let (mut fonts, mut runner) = (fonts(), TestRunner::deterministic());
        let edits = (0..200_usize, 0..4_usize, "([fiAV ]|\n|\r|\t|\u{2028}|\u{301}|[é1بلا]|日|か){0,5}");
        let (mut text, mut last) = (String::new(), None);
        for _ in 0..3000 {
            let (at, length, typed) = edits.new_tree(&mut runner).unwrap().current();
            let start = text.floor_char_boundary(at % (text.len() + 1));
            text.replace_range(start..text.ceil_char_boundary(start + length * (1 + text.len() / 30)), &typed);
            let (edited, fresh) = (shape(&text, last.take(), &mut fonts), shape(&text, None, &mut fonts));
            // A limit on the lines has them all broken and placed together.
            for room in [ROOM, Room { width: [40.0, 60.0, 90.0][at % 3], justify: length == 0, ..ROOM }] {
                let together = Room { max_lines: Some(usize::MAX), ..room };
                assert!(Lines::new(&edited, &room) == Lines::new(&fresh, &together), "{text:?}");
            }
            assert_eq!(
                (edited.natural_width, edited.region.is_some() || fresh.region.is_none()),
                (fresh.natural_width, true)
            );
            last = Some(edited);
        }
    }

    #[test]
    fn an_edit_shapes_only_its_paragraph_unless_it_changes_the_region() {
        let mut fonts = fonts();
        let glyphs = |shaped: &Shaped| Vec::from_iter(shaped.paragraphs.iter().map(|own| own.runs[0].glyphs.as_ptr()));
        let first = shape("one\ntwo\n日\nfour", None, &mut fonts);
        let before = glyphs(&first);
        let second = shape("one\ntwo more\n日\nfour", Some(first), &mut fonts);
        assert_eq!(Vec::from_iter(glyphs(&second).iter().zip(&before).map(|(a, b)| a == b)), [true, false, true, true]);
        let text = "one\nか\n日\nfour";
        assert!(Unedited::new(second, text, &Whole::new(text)).is_none());
    }
}
