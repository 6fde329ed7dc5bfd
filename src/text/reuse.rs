//! Carries the paragraphs that an edit has left alone over from a text's last shaping.

use std::iter::Peekable;
use std::ops::Range;

use super::Shaped;
use super::fallback::Whole;
use super::paragraph::Paragraph;

pub(super) struct Unedited {
    paragraphs: Peekable<std::vec::IntoIter<Paragraph>>,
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
        let start = before.iter().zip(after).take_while(|(a, b)| a == b).count();
        let rest = before[start..].iter().rev().zip(after[start..].iter().rev()).take_while(|(a, b)| a == b).count();
        Some(Self {
            edited: start..after.len() - rest,
            growth: after.len() as isize - before.len() as isize,
            paragraphs: old.paragraphs.into_iter().peekable(),
        })
    }

    /// The paragraph at this place in the new text, if the old one had it. They must be asked for in order.
    pub fn take(&mut self, range: &Range<usize>) -> Option<Paragraph> {
        let is_before = range.end <= self.edited.start;
        let shift = if is_before { Some(0) } else { (range.start >= self.edited.end).then_some(self.growth) }?;
        let old = moved(range, -shift);
        while self.paragraphs.next_if(|own| own.range.start < old.start).is_some() {}
        let mut paragraph = self.paragraphs.next_if(|own| own.range == old)?;
        if shift != 0 {
            paragraph.range = range.clone();
            for run in &mut paragraph.runs {
                run.item.range = moved(&run.item.range, shift);
                run.glyphs.iter_mut().for_each(|glyph| glyph.cluster = glyph.cluster.wrapping_add_signed(shift));
            }
            paragraph.units.get_mut().into_iter().flatten().for_each(|unit| unit.text = moved(&unit.text, shift));
        }
        Some(paragraph)
    }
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
        Shaped::after(last, Rc::from(text), &TextStyle::new(), &[], false, fonts)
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
            assert!(Lines::new(&edited, &ROOM) == Lines::new(&fresh, &ROOM), "{text:?}");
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
