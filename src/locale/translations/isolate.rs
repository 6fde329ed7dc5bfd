//! Keeps an argument that runs one way from reordering a sentence that runs the other.

use unicode_bidi::{BidiClass, bidi_class};

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

/// Whether `text` could be reordered with the words around it. Any other is left bare, and so equals plain text.
pub(super) fn is_needed(text: &str, is_in_right_to_left: bool) -> bool {
    use BidiClass::{AL, AN, FSI, L, LRE, LRI, LRO, PDF, PDI, R, RLE, RLI, RLO};

    let has = |classes: &[BidiClass]| text.chars().any(|character| classes.contains(&bidi_class(character)));
    if has(&[FSI, LRI, RLI, PDI, LRE, RLE, LRO, RLO, PDF]) {
        return true;
    }
    match is_in_right_to_left {
        // The groups of a telephone number would change places, though it has no letter.
        true => has(&[L]) || !(has(&[R, AL]) || text.chars().all(char::is_numeric)),
        false => has(&[R, AL, AN]),
    }
}

/// Appends `text` in an isolate, which none of its own marks can end early or leave open.
pub(super) fn push(out: &mut String, text: &str) {
    out.push(FIRST_STRONG_ISOLATE);
    let mut open = 0;
    for character in text.chars() {
        match bidi_class(character) {
            BidiClass::FSI | BidiClass::LRI | BidiClass::RLI => open += 1,
            BidiClass::PDI if open == 0 => continue,
            BidiClass::PDI => open -= 1,
            _ => {}
        }
        out.push(character);
    }
    out.extend(std::iter::repeat_n(POP_ISOLATE, open + 1));
}
