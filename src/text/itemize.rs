//! Cuts a paragraph into items: stretches of one style, one direction, one script and one font.

use std::ops::Range;
use std::rc::Rc;

use unicode_bidi::{BidiDataSource, HardcodedBidiData, Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::vertical::Orientation;
use super::{Direction, Font};

pub(super) struct Item {
    pub range: Range<usize>,
    pub level: Level,
    pub script: Script,
    /// The index of its style.
    pub style: usize,
    pub font: Rc<Font>,
    pub orientation: Orientation,
    /// A tab is an item by itself, since its width depends on where it falls.
    pub is_tab: bool,
}

/// The level of the paragraph at `range` of `text`, and its items in the order that they are read. `pick` gives the
/// style, the font and the orientation of the grapheme at a place in the text.
pub(super) fn itemize<'t>(
    text: &'t str,
    range: Range<usize>,
    direction: Direction,
    mut pick: impl FnMut(usize, &'t str, Script) -> (usize, Rc<Font>, Orientation),
) -> (Level, Vec<Item>) {
    let paragraph = &text[range.clone()];
    let asked = match direction {
        Direction::Auto => None,
        Direction::Ltr => Some(Level::ltr()),
        Direction::Rtl => Some(Level::rtl()),
    };
    let (base, levels) = if paragraph.is_empty() || direction != Direction::Rtl && paragraph.chars().all(keeps_to_level)
    {
        (asked.unwrap_or(Level::ltr()), Vec::new())
    } else {
        let info = ParagraphBidiInfo::new(paragraph, asked);
        (info.paragraph_level, info.reordered_levels(0..paragraph.len()))
    };

    let mut scripts = Scripts { current: script_of(paragraph).unwrap_or(Script::Common), brackets: Vec::new() };
    let mut items: Vec<Item> = Vec::with_capacity(1);
    // Within a line, each character of ASCII is a grapheme.
    let (ascii, other) = if paragraph.is_ascii() { (paragraph, "") } else { ("", paragraph) };
    for (at, grapheme) in (0..ascii.len()).map(|at| (at, &ascii[at..=at])).chain(other.grapheme_indices(true)) {
        let (level, script, is_tab) =
            (levels.get(at).copied().unwrap_or(base), scripts.next(grapheme), grapheme == "\t");
        let range = range.start + at..range.start + at + grapheme.len();
        let (style, font, orientation) = pick(range.start, grapheme, script);
        match items.last_mut() {
            Some(item)
                if (item.level, item.script, item.style, &item.font) == (level, script, style, &font)
                    && item.orientation == orientation
                    && !(is_tab || item.is_tab) =>
            {
                item.range.end = range.end;
            }
            _ => items.push(Item { range, level, script, style, font, orientation, is_tab }),
        }
    }
    (base, items)
}

/// Whether it cannot leave level 0 among others such: it is before Hebrew, or among the general punctuation that is no control.
fn keeps_to_level(character: char) -> bool {
    matches!(character, '\0'..='\u{58f}' | '\u{2010}'..='\u{2027}')
}

/// Digits and punctuation take the script before them, or at the start the one after. A closing bracket takes that of
/// its opening one.
struct Scripts {
    current: Script,
    brackets: Vec<(char, Script)>,
}

impl Scripts {
    /// As deep as the bidi algorithm pairs brackets.
    const MAX_BRACKETS: usize = 63;

    fn next(&mut self, grapheme: &str) -> Script {
        let may_pair = |character: &char| !character.is_ascii() || "()[]{}".contains(*character);
        if let Some(script) = script_of(grapheme) {
            self.current = script;
        } else if let Some(bracket) =
            grapheme.chars().next().filter(may_pair).and_then(|c| HardcodedBidiData.bidi_matched_opening_bracket(c))
        {
            if bracket.is_open {
                self.brackets
                    .extend((self.brackets.len() < Self::MAX_BRACKETS).then_some((bracket.opening, self.current)));
            } else if let Some(index) = self.brackets.iter().rposition(|&(opening, _)| opening == bracket.opening) {
                self.current = self.brackets[index].1;
                self.brackets.truncate(index);
            }
        }
        self.current
    }
}

pub(super) fn script_of(text: &str) -> Option<Script> {
    let script = |character: char| match character {
        'a'..='z' | 'A'..='Z' => Script::Latin,
        '\u{400}'..='\u{481}' => Script::Cyrillic,
        '\0'..='\x7f' => Script::Common,
        _ => character.script(),
    };
    text.chars().map(script).find(|script| ![Script::Common, Script::Inherited, Script::Unknown].contains(script))
}

#[cfg(test)]
mod tests {
    use unicode_bidi::BidiClass::{AL, AN, FSI, LRE, LRI, LRO, PDF, PDI, R, RLE, RLI, RLO};

    use super::*;

    #[test]
    fn the_short_cuts_agree_with_unicode_s_tables() {
        for character in '\0'..='\u{3000}' {
            let turns = matches!(
                unicode_bidi::bidi_class(character),
                R | AL | AN | LRE | LRO | RLE | RLO | PDF | LRI | RLI | FSI | PDI
            );
            assert!(!(turns && keeps_to_level(character)), "{character:?}");
            assert!(script_of(&character.to_string()).is_none_or(|own| own == character.script()), "{character:?}");
        }
    }
}
