//! A string with a selection and a history, which knows nothing of how it is shown.

use std::ops::Range;

use super::history::{Edit, History, Run};
use super::segments::{boundaries, ceil, cleaned, floor, length};
use crate::Caret;
use crate::Work;
use crate::limits;

/// Both ends are on grapheme boundaries.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Selection {
    pub anchor: usize,
    pub caret: Caret,
}

impl Selection {
    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret.index())..self.anchor.max(self.caret.index())
    }
}

/// A caret at `index` that faces as `caret` does.
pub(super) fn moved(caret: Caret, index: usize) -> Caret {
    if caret.is_after() { Caret::after(index) } else { Caret::before(index) }
}

#[derive(Clone, Default)]
pub(super) struct Editor {
    text: String,
    /// The text as it was set, with its line breaks, until the user edits it. It thus does not matter whether the text
    /// is set before `multiline` or after.
    unflattened: Option<String>,
    selection: Selection,
    history: History,
    multiline: bool,
    pub max_length: Option<usize>,
}

impl Editor {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the text on the program's behalf, and tells whether that changed it.
    pub fn set_text(&mut self, text: &str) -> bool {
        let text = limits::cut_text(text, 0);
        let (whole, text) = (cleaned(text, true), cleaned(text, self.multiline));
        self.unflattened = (whole != text).then_some(whole);
        if text == self.text {
            return false;
        }
        let (old, Selection { anchor, caret }) = (std::mem::replace(&mut self.text, text), self.selection);
        let kept = |index: usize| if index == old.len() { usize::MAX } else { index };
        self.select(kept(anchor), moved(caret, kept(caret.index())));
        self.history = History::default();
        true
    }

    pub fn multiline(&self) -> bool {
        self.multiline
    }

    pub fn set_multiline(&mut self, multiline: bool) {
        if std::mem::replace(&mut self.multiline, multiline) != multiline {
            let text = self.unflattened.take().unwrap_or_else(|| self.text.clone());
            self.set_text(&text);
            // An undo could bring a line break back.
            self.history = History::default();
        }
    }

    pub fn selection(&self) -> Selection {
        self.selection
    }

    /// An index inside a grapheme goes to its start.
    pub fn select(&mut self, anchor: usize, caret: Caret) {
        let [anchor, index] = [anchor, caret.index()].map(|index| floor(&self.text, index));
        self.selection = Selection { anchor, caret: moved(caret, index) };
        self.history.end_run();
    }

    /// Has the next edit be undone apart from the last.
    pub fn end_run(&mut self) {
        self.history.end_run();
    }

    /// Puts as much of `text` as fits in place of `range`. This, undo and redo tell whether the text changed.
    pub fn replace(&mut self, range: Range<usize>, text: &str, run: Option<Run>) -> bool {
        let text = cleaned(limits::cut_text(text, self.text.len() - range.len()), self.multiline);
        Work::Text.spend(self.text.len(), if self.max_length.is_some() { 100 } else { 1 });
        let (at, before, inserted) = (range.start, self.selection, self.fitting(&range, &text).to_owned());
        let removed = self.text[range.clone()].to_owned();
        if removed.is_empty() && inserted.is_empty() {
            return false;
        }
        self.text.replace_range(range, &inserted);
        // What stands on either side of the caret may have joined into one grapheme.
        let end = if inserted.is_empty() { floor(&self.text, at) } else { ceil(&self.text, at + inserted.len()) };
        self.selection = Selection { anchor: end, caret: Caret::after(end) };
        let changed = removed != inserted;
        if changed {
            self.unflattened = None;
            self.history.record(Edit { at, removed, inserted, before, after: self.selection }, run);
        }
        changed
    }

    /// The longest start of `text` that the maximum length allows in place of `range`.
    fn fitting<'a>(&self, range: &Range<usize>, text: &'a str) -> &'a str {
        let Some(most) = self.max_length else { return text };
        let length_with = |part: &str| length(&[&self.text[..range.start], part, &self.text[range.end..]].concat());
        let kept = length_with("");
        // The first and the last grapheme may join their neighbours, as an accent does, and so take no room.
        let ends: Vec<_> = boundaries(text).take(most.saturating_sub(kept).saturating_add(3)).collect();
        ends.iter().rev().map(|&end| &text[..end]).find(|part| length_with(part) <= most.max(kept)).unwrap_or("")
    }

    pub fn clear_history(&mut self) {
        self.history = History::default();
    }

    pub fn undo(&mut self) -> bool {
        let Some(edit) = self.history.undo() else { return false };
        self.text.replace_range(edit.at..edit.at + edit.inserted.len(), &edit.removed);
        (self.selection, self.unflattened) = (edit.before, None);
        edit.removed != edit.inserted
    }

    pub fn redo(&mut self) -> bool {
        let Some(edit) = self.history.redo() else { return false };
        self.text.replace_range(edit.at..edit.at + edit.removed.len(), &edit.inserted);
        (self.selection, self.unflattened) = (edit.after, None);
        edit.removed != edit.inserted
    }
}
