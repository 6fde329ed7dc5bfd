//! Finds the words around a place in a string, by Unicode's rules, or by dictionary where a script has no spaces.

use std::ops::Range;

use icu_segmenter::WordSegmenter;
use icu_segmenter::options::WordBreakInvariantOptions;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::segments::{ceil, floor};
use crate::Work;

/// A run that needs a dictionary and is longer than this many bytes is cut at each multiple of it, which bounds the work
/// and does not depend on where the caret is.
const LONGEST_RUN: usize = 2048;

/// Cuts a text into pieces: words, signs and runs of spaces. It reads only the stretch that it is asked about, between two
/// places at which a piece is sure to start.
pub(super) struct Words<'a> {
    text: &'a str,
    /// The edges of the pieces in the stretch that was last read.
    edges: Vec<usize>,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, edges: Vec::new() }
    }

    /// The piece that the byte at `index` is part of, unless that is past the end.
    pub fn piece_at(&mut self, index: usize) -> Option<Range<usize>> {
        if index >= self.text.len() {
            return None;
        }
        let is_read = self.edges.first().zip(self.edges.last()).is_some_and(|(&from, &to)| (from..to).contains(&index));
        if !is_read {
            self.read(self.stretch_at(index));
        }
        let next = self.edges.partition_point(|&edge| edge <= index);
        Some(self.edges[next - 1]..self.edges[next])
    }

    /// The same, unless it is spaces or punctuation. An emoji is a word.
    pub fn word_at(&mut self, index: usize) -> Option<Range<usize>> {
        self.piece_at(index).filter(|piece| self.is_word(piece))
    }

    /// The start of the last word that starts before `index`, or of the text.
    pub fn start_before(&mut self, mut index: usize) -> usize {
        while let Some(piece) = index.checked_sub(1).and_then(|before| self.piece_at(before)) {
            index = piece.start;
            if self.is_word(&piece) {
                break;
            }
        }
        floor(self.text, index)
    }

    /// The end of the first word that ends after `index`, or of the text.
    pub fn end_after(&mut self, mut index: usize) -> usize {
        while let Some(piece) = self.piece_at(index) {
            index = piece.end;
            if self.is_word(&piece) {
                break;
            }
        }
        ceil(self.text, index)
    }

    fn is_word(&self, piece: &Range<usize>) -> bool {
        !self.text[piece.clone()].chars().all(parts_words)
    }

    fn stretch_at(&self, index: usize) -> Range<usize> {
        let (text, mut start) = (self.text, floor(self.text, index));
        let mut onwards = text[start..].graphemes(true);
        let own = onwards.next().unwrap_or_default();
        let (mut first, mut last, mut end) = (own, own, start + own.len());
        for before in text[..start].graphemes(true).rev() {
            if self.is_sure_edge(before, start, first) {
                break;
            }
            (start, first) = (start - before.len(), before);
        }
        for after in onwards {
            if self.is_sure_edge(last, end, after) {
                break;
            }
            (end, last) = (end + after.len(), after);
        }
        start..end
    }

    /// Whether a piece starts at `at`, between these two graphemes, whatever stands further off.
    fn is_sure_edge(&self, before: &str, at: usize, after: &str) -> bool {
        match (needs_dictionary(before), needs_dictionary(after)) {
            (true, true) => {
                let from = self.text.floor_char_boundary(at.saturating_sub(LONGEST_RUN));
                let is_long = || self.text[ceil(self.text, from)..at].graphemes(true).all(needs_dictionary);
                (at - before.len()) / LONGEST_RUN < at / LONGEST_RUN && is_long()
            }
            (false, false) => match before {
                "\n" => true,
                " " | "\t" | "-" | "/" | "、" | "。" => after.starts_with(char::is_alphanumeric),
                _ => false,
            },
            (true, false) | (false, true) => true,
        }
    }

    fn read(&mut self, Range { start, end }: Range<usize>) {
        let stretch = &self.text[start..end];
        Work::Text.spend(stretch.len(), 60);
        self.edges.clear();
        if cfg!(feature = "dictionaries") && needs_dictionary(stretch) {
            // Unlike the neural models, the dictionaries give the same words on every platform.
            let edges = WordSegmenter::new_dictionary(WordBreakInvariantOptions::default()).segment_str(stretch);
            self.edges.push(start);
            self.edges
                .extend(edges.map(|at| start + at).filter(|&at| start < at && at < end && floor(self.text, at) == at));
        } else {
            self.edges.extend(stretch.split_word_bound_indices().map(|(at, _)| start + at));
        }
        self.edges.push(end);
    }
}

/// Whether it starts with a letter of a script that has a dictionary. Unicode's rules already keep Katakana together.
fn needs_dictionary(text: &str) -> bool {
    use Script::{Han, Hiragana, Khmer, Lao, Myanmar, Thai};
    let is_letter = |character: char| {
        !character.is_ascii()
            && character.is_alphabetic()
            && matches!(character.script(), Han | Hiragana | Khmer | Lao | Myanmar | Thai)
    };
    cfg!(feature = "dictionaries") && text.starts_with(is_letter)
}

fn parts_words(character: char) -> bool {
    character.is_whitespace()
        || character.is_ascii_punctuation()
        || matches!(character, '¡' | '«' | '»' | '¿' | '،' | '؟' | '\u{2010}'..='\u{2027}')
        // Thai, Burmese and Khmer stops, and the space of no width that those scripts may have between words.
        || matches!(character, '๚' | '๛' | '၊' | '။' | '។'..='៖' | '\u{200b}')
        || matches!(character, '、' | '。' | '〈'..='】' | '〔'..='〟' | '・' | '！'..='／' | '：'..='？')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn what_is_read_does_not_grow_with_the_text() {
        let dictionary = ["我们今天去北京", "ภาษาไทยง่าย"].into_iter().filter(|_| cfg!(feature = "dictionaries"));
        for part in dictionary.chain(["one two ", "line\n"]) {
            let text = part.repeat(50_000);
            let stretch = Words::of(&text).stretch_at(text.len() / 2);
            assert!(stretch.len() <= 2 * LONGEST_RUN + 16, "{part}: {stretch:?}");
            for inside in [stretch.start, stretch.end - 1] {
                assert_eq!(Words::of(&text).stretch_at(inside), stretch);
            }
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn text_with_spaces_is_cut_as_if_it_were_read_whole(
            text in "[aZ1 \n\t/'.,:_\"\u{301}\u{ad}\u{200d}\u{5d0}カ。🇳👩-]{0,40}",
        ) {
            for (at, piece) in text.split_word_bound_indices() {
                for index in at..at + piece.len() {
                    prop_assert_eq!(Words::of(&text).piece_at(index), Some(at..at + piece.len()));
                }
            }
        }

        #[test]
        fn graphemes_are_found_as_if_the_text_were_read_whole(text in "[aक्षि\u{301}\u{200d}\u{600}🇳👩\n]{0,20}") {
            let edges = Vec::from_iter(super::super::segments::boundaries(&text));
            for index in 0..text.len() + 2 {
                prop_assert_eq!(floor(&text, index), *edges.iter().rfind(|&&at| at <= index).unwrap());
                prop_assert_eq!(ceil(&text, index), edges.iter().copied().find(|&at| at >= index).unwrap_or(text.len()));
            }
        }
    }
}
