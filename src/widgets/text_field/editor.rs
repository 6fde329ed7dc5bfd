//! A string with a selection and a history, which knows nothing of how it is shown.

use std::ops::Range;

use super::filter::{Filters, caret_in};
use super::history::{Edit, History, Run};
use super::segments::{boundaries, ceil, cleaned, floor, length};
use crate::Caret;
use crate::Work;
use crate::limits;

/// How many shorter starts of a text are tried, if a filter's function makes it too long.
const MOST_RETRIES: usize = 64;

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
    pub filters: Filters,
    /// A sign that only makes the text easier to read, and goes with the first edit.
    pub spacer: Option<char>,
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

    /// The selection as it would be in another text: the same if nothing up to its end differs, and otherwise none.
    pub fn selection_in(&self, text: &str) -> Selection {
        if self.is_selection_in(text) { self.selection } else { Selection::default() }
    }

    fn is_selection_in(&self, text: &str) -> bool {
        text.starts_with(&self.text[..self.selection.range().end])
    }

    /// Holds a text that is never edited, just as it is. Tells whether the selection has stayed.
    pub fn follow(&mut self, text: &str) -> bool {
        let (stays, Selection { anchor, caret }) = (self.is_selection_in(text), self.selection_in(text));
        if self.text != text {
            text.clone_into(&mut self.text);
            self.select(anchor, caret);
        }
        stays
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
        let kept = self.text.len() - range.len();
        let text = cleaned(limits::cut_text(text, kept), self.multiline);
        let (is_deletion, text) = (text.is_empty(), self.filters.pass(text));
        let text = limits::cut_text(&text, kept);
        Work::Text.spend(self.text.len(), if self.max_length.is_some() { 100 } else { 1 });
        if text.is_empty() && (range.is_empty() || !is_deletion) {
            return false;
        }
        let spacer = self.spacer.filter(|_| !self.history.can_undo());
        if spacer.is_none() && self.filters.function.is_none() {
            let inserted = self.fitting(&range, text);
            return self.splice(range.clone(), inserted, range.start + inserted.len(), run);
        }
        let Some((whole, caret)) = self.rewritten(&range, text, spacer, run) else { return false };
        let same = |(old, new): (char, char)| (old == new).then(|| old.len_utf8());
        let start: usize = self.text[..range.start].chars().zip(whole.chars()).map_while(same).sum();
        let end: usize = self.text[range.end..].chars().rev().zip(whole[start..].chars().rev()).map_while(same).sum();
        self.splice(start..self.text.len() - end, &whole[start..whole.len() - end], caret, run) || {
            // Backspace passes over a sign that the filter puts back.
            self.select(caret, Caret::after(caret));
            false
        }
    }

    /// The whole text and the caret after an edit that may change more than its range, unless that is refused.
    fn rewritten(
        &self,
        range: &Range<usize>,
        text: &str,
        spacer: Option<char>,
        run: Option<Run>,
    ) -> Option<(String, usize)> {
        let [before, after] =
            [&self.text[..range.start], &self.text[range.end..]].map(|own| own.replace(spacer.as_slice(), ""));
        let (fitting, most) = (self.fitting(range, text), self.max_length.map(|most| most.max(length(&self.text))));
        let filtered = |head: &str| {
            let whole = [head, &after].concat();
            let Some(function) = &self.filters.function else { return Some(whole) };
            Work::Text.spend(whole.len(), 20);
            Some(cleaned(limits::cut_text(&function(&whole)?, 0), self.multiline))
        };
        let shorter = std::iter::successors(Some(fitting.len()), |end| Some(floor(fitting, end.checked_sub(1)?)));
        for end in [text.len()].into_iter().chain(shorter.take(MOST_RETRIES)) {
            let head = [&before, &text[..end]].concat();
            let whole = filtered(&head)?;
            // Text that comes to nothing leaves the selection be.
            let is_whole = end > 0 && whole.strip_prefix(&head) == Some(&after);
            if !text.is_empty() && !is_whole && filtered(&before).as_ref() == Some(&whole) {
                return None;
            }
            if most.is_none_or(|most| length(&whole) <= most) {
                let caret = caret_in(&whole, &head, &after, text.is_empty() && run != Some(Run::Deleting));
                return Some((whole, caret));
            }
        }
        None
    }

    fn splice(&mut self, range: Range<usize>, inserted: &str, caret: usize, run: Option<Run>) -> bool {
        let (at, before, inserted) = (range.start, self.selection, inserted.to_owned());
        let removed = self.text[range.clone()].to_owned();
        if removed.is_empty() && inserted.is_empty() {
            return false;
        }
        self.text.replace_range(range, &inserted);
        // What stands on either side of the caret may have joined into one grapheme.
        let end = if inserted.is_empty() { floor(&self.text, caret) } else { ceil(&self.text, caret) };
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

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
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
