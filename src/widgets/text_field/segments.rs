//! Finds the graphemes, words and paragraphs of a string, and takes out what a field cannot hold.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// The start of each grapheme, and then the end of the text.
pub(super) fn boundaries(text: &str) -> impl Iterator<Item = usize> {
    text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()])
}

pub(super) fn length(text: &str) -> usize {
    text.graphemes(true).count()
}

/// The last grapheme boundary that is not after `index`.
pub(super) fn floor(text: &str, index: usize) -> usize {
    boundaries(text).take_while(|&at| at <= index).last().unwrap_or(0)
}

/// The first grapheme boundary that is not before `index`, or the end.
pub(super) fn ceil(text: &str, index: usize) -> usize {
    boundaries(text).find(|&at| at >= index).unwrap_or(text.len())
}

fn pieces(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_word_bound_indices().map(|(at, piece)| at..at + piece.len())
}

/// The words, without the spaces and the punctuation between them. An emoji is a word.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let parts_words = |character: char| {
        character.is_whitespace()
            || character.is_ascii_punctuation()
            || matches!(character, '¡' | '«' | '»' | '¿' | '،' | '؟' | '\u{2010}'..='\u{2027}' | '、' | '。' | '，')
    };
    pieces(text).filter(move |piece| !text[piece.clone()].chars().all(parts_words))
}

/// The word, the sign or the spaces that the byte at `index` is part of. A line break gives nothing.
pub(super) fn piece_at(text: &str, index: usize) -> Range<usize> {
    let piece = pieces(text).find(|piece| piece.contains(&index));
    piece.filter(|piece| &text[piece.clone()] != "\n").unwrap_or(index..index)
}

/// The text between the line breaks on either side of `index`.
pub(super) fn paragraph_at(text: &str, index: usize) -> Range<usize> {
    text[..index].rfind('\n').map_or(0, |at| at + 1)..text[index..].find('\n').map_or(text.len(), |at| index + at)
}

/// The text with `\n` for every kind of line break, and no other control character but tabs. For a single line, both
/// become spaces.
pub(super) fn cleaned(text: &str, multiline: bool) -> String {
    let clean = |character: char| match character {
        '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(if multiline { '\n' } else { ' ' }),
        '\t' => Some(if multiline { '\t' } else { ' ' }),
        _ => (!character.is_control()).then_some(character),
    };
    text.replace("\r\n", "\n").chars().filter_map(clean).collect()
}
