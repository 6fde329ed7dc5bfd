//! Which characters a font must have a glyph for, and which of those show nothing.

/// The shaper makes up blanks, and hides controls, joiners and variation selectors.
pub(super) fn needs_glyph(character: char) -> bool {
    let is_hidden = matches!(character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180e}' | '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{fff0}'..='\u{fff8}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}');
    !(is_hidden || is_blank(character) || character.is_control())
}

/// Whether it is a gap, which the shaper can make from a font's plain space.
pub(super) fn is_blank(character: char) -> bool {
    matches!(character, '\t' | ' ' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
}

/// The text with a plain space for each control and each white space, so that it has no line break or tab.
pub(crate) fn on_one_line(text: &str) -> String {
    text.replace(|own: char| own.is_control() || own.is_whitespace(), " ")
}

/// Whether a font that draws nothing for it has left something out. Fonts for segment displays keep a blank digit among
/// the punctuation of ASCII.
pub(super) fn expects_ink(character: char) -> bool {
    let is_filler = matches!(character,
        '\u{115f}' | '\u{1160}' | '\u{1680}' | '\u{180f}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffc}'
        | '\u{1bca0}'..='\u{1bca3}' | '\u{1d159}');
    if character.is_ascii() { character.is_ascii_alphanumeric() } else { needs_glyph(character) && !is_filler }
}
