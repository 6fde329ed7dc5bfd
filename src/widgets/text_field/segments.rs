//! Finds the graphemes and paragraphs of a string, and takes out what a field cannot hold.

use std::ops::Range;

use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

/// The start of each grapheme, and then the end of the text.
pub(super) fn boundaries(text: &str) -> impl Iterator<Item = usize> {
    text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()])
}

pub(super) fn length(text: &str) -> usize {
    text.graphemes(true).count()
}

/// The last grapheme boundary that is not after `index`.
pub(super) fn floor(text: &str, index: usize) -> usize {
    let index = text.floor_char_boundary(index);
    let cursor = || GraphemeCursor::new(index, text.len(), true);
    match cursor().is_boundary(text, 0) {
        Ok(false) => cursor().prev_boundary(text, 0).ok().flatten().unwrap_or(0),
        _ => index,
    }
}

/// The first grapheme boundary that is not before `index`, or the end.
pub(super) fn ceil(text: &str, index: usize) -> usize {
    let start = floor(text, index);
    start + if start == index { 0 } else { text[start..].graphemes(true).next().map_or(0, str::len) }
}

/// Where what Backspace deletes at the grapheme boundary `index` starts.
///
/// The marks of Thai, Indic, Arabic and like scripts are typed one by one, so they go one by one. An accented Latin letter,
/// a Korean syllable and an emoji go whole, however they are encoded.
pub(super) fn backspace_start(text: &str, index: usize) -> usize {
    let start = floor(text, index.saturating_sub(1));
    let is_selector = |character| matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    let mut characters = text[start..index].trim_end_matches(is_selector).char_indices();
    match characters.next_back() {
        // Persian and Indic keyboards have a key for the non-joiner, and Indic ones for the joiner after a virama.
        Some((at, '\u{200c}')) => start + at,
        Some((at, '\u{200d}')) if characters.next_back().is_some_and(|(at, mark)| at > 0 && is_typed_alone(mark)) => {
            start + at
        }
        Some((at, last)) if is_typed_alone(last) => start + at,
        _ => start,
    }
}

fn is_typed_alone(character: char) -> bool {
    use Script::{Common, Cyrillic, Greek, Han, Hangul, Hiragana, Inherited, Katakana, Latin, Unknown};
    match character.script() {
        // Marks that a few such scripts share: Arabic vowels, Vedic accents and a nukta.
        Inherited => matches!(character, '\u{64b}'..='\u{954}' | '\u{1cd0}'..='\u{1cff}' | '\u{1133b}'),
        Common | Unknown | Latin | Greek | Cyrillic | Hangul | Han | Hiragana | Katakana => false,
        _ => true,
    }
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

/// What a decimal digit of any script in common use stands for.
pub(in crate::widgets) fn digit_value(character: char) -> Option<u32> {
    const ZEROS: [char; 22] = [
        '0', '\u{660}', '\u{6f0}', '\u{7c0}', '०', '০', '੦', '૦', '୦', '௦', '౦', '೦', '൦', '෦', '๐', '໐', '༠', '၀',
        '០', '᠐', '᱐', '０',
    ];
    ZEROS.into_iter().find_map(|zero| u32::from(character).checked_sub(zero.into()).filter(|&value| value < 10))
}
