//! Tells what each key asks of a field.

use crate::{KeyEvent, Modifiers};

const APPLE: bool = cfg!(target_vendor = "apple");
const WORD: Modifiers = if APPLE { Modifiers::ALT } else { Modifiers::CONTROL };

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Grapheme,
    Word,
    Line,
    Page,
    All,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    /// Across the screen, by a grapheme or a word.
    Sideways { unit: Unit, right: bool },
    /// By a line or a page.
    Vertical { unit: Unit, down: bool },
    /// In the order that the text is read, to the edge of the unit.
    Along { unit: Unit, forwards: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Move(Motion),
    Extend(Motion),
    Delete { unit: Unit, forwards: bool },
    BreakLine,
    Submit,
    SelectAll,
    Cut,
    Copy,
    Paste,
    Undo,
    Redo,
}

impl Command {
    pub fn of(event: &KeyEvent, multiline: bool) -> Option<Self> {
        let (key, shift) = (event.key(), event.modifiers().contains(Modifiers::SHIFT));
        // Whether these are held and no others, leaving Shift aside.
        let held = |modifiers| event.modifiers() | Modifiers::SHIFT == modifiers | Modifiers::SHIFT;
        let (plain, primary) = (held(Modifiers::NONE), held(Modifiers::PRIMARY));
        let unit = (plain.then_some(Unit::Grapheme))
            .or(held(WORD).then_some(Unit::Word))
            .or((APPLE && primary).then_some(Unit::Line));
        let forwards = matches!(key, "ArrowRight" | "ArrowDown" | "PageDown" | "End" | "Delete");
        let go = |motion| if shift { Self::Extend(motion) } else { Self::Move(motion) };
        let along = |unit| go(Motion::Along { unit, forwards });
        Some(match key {
            "ArrowLeft" | "ArrowRight" if APPLE && primary => along(Unit::Line),
            "ArrowLeft" | "ArrowRight" => go(Motion::Sideways { unit: unit?, right: forwards }),
            "ArrowUp" | "ArrowDown" if APPLE && primary => along(Unit::All),
            "ArrowUp" | "ArrowDown" if plain && multiline => go(Motion::Vertical { unit: Unit::Line, down: forwards }),
            "PageUp" | "PageDown" if plain && multiline => go(Motion::Vertical { unit: Unit::Page, down: forwards }),
            "Home" | "End" if plain => along(Unit::Line),
            "Home" | "End" if primary => along(Unit::All),
            "Delete" if plain && shift => Self::Cut,
            "Backspace" | "Delete" => Self::Delete { unit: unit?, forwards },
            "Insert" if plain && shift => Self::Paste,
            "Insert" if held(Modifiers::CONTROL) && !shift => Self::Copy,
            "Enter" if plain && multiline => Self::BreakLine,
            "Enter" if plain || primary && multiline => Self::Submit,
            "a" | "A" if primary && !shift => Self::SelectAll,
            "x" | "X" if primary && !shift => Self::Cut,
            "c" | "C" if primary && !shift => Self::Copy,
            "v" | "V" if primary => Self::Paste,
            "z" | "Z" if primary && !shift => Self::Undo,
            "z" | "Z" if primary => Self::Redo,
            "y" | "Y" if primary && !shift && !APPLE => Self::Redo,
            "Cut" => Self::Cut,
            "Copy" => Self::Copy,
            "Paste" => Self::Paste,
            "Undo" => Self::Undo,
            "Redo" => Self::Redo,
            _ => return None,
        })
    }

    pub fn edits(self) -> bool {
        matches!(self, Self::Delete { .. } | Self::BreakLine | Self::Cut | Self::Paste | Self::Undo | Self::Redo)
    }
}

/// Whether a key that offers text is a shortcut all the same. Alt types only on Apple's systems, or with Control, which
/// is how Windows reports AltGr.
pub(super) fn is_alt_shortcut(event: &KeyEvent) -> bool {
    let held = |modifier| event.modifiers().contains(modifier);
    !APPLE && event.text().is_some() && held(Modifiers::ALT) && !held(Modifiers::CONTROL)
}
