//! Cuts a paragraph into items: stretches of one direction, one script and one font.

use std::ops::Range;
use std::rc::Rc;

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::Chain;
use super::{Direction, Font, Fonts};

pub(super) struct Item {
    pub range: Range<usize>,
    pub level: Level,
    pub script: Script,
    pub font: Rc<Font>,
}

/// Picks a font for each grapheme.
pub(super) struct FontPicker<'a> {
    pub fonts: &'a mut Fonts,
    pub chain: Chain,
    pub weight: u16,
    pub primary: Rc<Font>,
}

impl FontPicker<'_> {
    /// The first font that has the whole grapheme, or else its base.
    fn pick(&mut self, grapheme: &str) -> Rc<Font> {
        let needed = || grapheme.chars().filter(|&character| needs_glyph(character));
        if needed().all(|character| self.primary.has(character)) {
            return self.primary.clone();
        }
        for count in [usize::MAX, 1] {
            for face in self.chain.iter() {
                let font = self.fonts.instance(face, self.weight);
                if needed().take(count).all(|character| font.has(character)) {
                    return font;
                }
            }
        }
        let missing = needed().next().map_or(0, u32::from);
        self.fonts.warn_once(format!("no font has U+{missing:04X}; load one that does"));
        self.primary.clone()
    }
}

/// The shaper makes up spaces, and hides controls, joiners and variation selectors.
fn needs_glyph(character: char) -> bool {
    let invisible = matches!(character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}');
    !(invisible || character.is_whitespace() || character.is_control())
}

/// The level of the paragraph at `range` of `text`, and its items in the order that they are read.
pub(super) fn itemize(
    text: &str,
    range: Range<usize>,
    direction: Direction,
    picker: &mut FontPicker<'_>,
) -> (Level, Vec<Item>) {
    let paragraph = &text[range.clone()];
    let asked = match direction {
        Direction::Auto => None,
        Direction::Ltr => Some(Level::ltr()),
        Direction::Rtl => Some(Level::rtl()),
    };
    let (base, levels) = if paragraph.is_empty() || paragraph.is_ascii() && direction != Direction::Rtl {
        (asked.unwrap_or(Level::ltr()), Vec::new())
    } else {
        let info = ParagraphBidiInfo::new(paragraph, asked);
        (info.paragraph_level, info.reordered_levels(0..paragraph.len()))
    };

    // Digits and punctuation take the script before them, or at the start the one after.
    let mut script = script_of(paragraph).unwrap_or(Script::Common);
    let mut items: Vec<Item> = Vec::new();
    for (at, grapheme) in paragraph.grapheme_indices(true) {
        script = script_of(grapheme).unwrap_or(script);
        let (level, font) = (levels.get(at).copied().unwrap_or(base), picker.pick(grapheme));
        let range = range.start + at..range.start + at + grapheme.len();
        match items.last_mut() {
            Some(item) if item.level == level && item.script == script && item.font == font => {
                item.range.end = range.end
            }
            _ => items.push(Item { range, level, script, font }),
        }
    }
    (base, items)
}

fn script_of(text: &str) -> Option<Script> {
    let script = |character: char| match character {
        'a'..='z' | 'A'..='Z' => Script::Latin,
        '\0'..='\x7f' => Script::Common,
        _ => character.script(),
    };
    text.chars().map(script).find(|script| ![Script::Common, Script::Inherited, Script::Unknown].contains(script))
}
