//! Remembers edits, so that they can be undone and redone.

use std::collections::VecDeque;

use super::editor::Selection;

const MOST_EDITS: usize = 200;
/// The latest edit is kept whatever its size.
const MOST_BYTES: usize = 1 << 20;

/// A sort of edit of which several in a row are undone as one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Run {
    Typing,
    Backspacing,
    Deleting,
}

#[derive(Clone)]
pub(super) struct Edit {
    pub at: usize,
    pub removed: String,
    pub inserted: String,
    pub before: Selection,
    pub after: Selection,
}

impl Edit {
    /// Takes in the edit that came next, if that carries on where this one stopped.
    fn absorb(&mut self, next: &Self, run: Run) -> bool {
        // A filter may have made more of an edit than its sort says.
        let is_plain = if run == Run::Typing { next.removed.is_empty() } else { next.inserted.is_empty() };
        match run {
            _ if !is_plain => return false,
            Run::Typing if next.at == self.at + self.inserted.len() => self.inserted += &next.inserted,
            Run::Deleting if next.at == self.at + self.inserted.len() => self.removed += &next.removed,
            Run::Backspacing if next.at + next.removed.len() == self.at => {
                self.removed.insert_str(0, &next.removed);
                self.at = next.at;
            }
            _ => return false,
        }
        self.after = next.after;
        true
    }
}

#[derive(Clone, Default)]
pub(super) struct History {
    done: VecDeque<Edit>,
    undone: Vec<Edit>,
    /// The run that the latest edit is open to.
    run: Option<Run>,
}

impl History {
    pub fn record(&mut self, edit: Edit, run: Option<Run>) {
        self.undone.clear();
        let continued = run.filter(|_| self.run == run).zip(self.done.back_mut());
        if !continued.is_some_and(|(run, last)| last.absorb(&edit, run)) {
            self.done.push_back(edit);
        }
        self.run = run;
        let bytes = |edits: &VecDeque<Edit>| edits.iter().map(|e| e.removed.len() + e.inserted.len()).sum::<usize>();
        while self.done.len() > MOST_EDITS || self.done.len() > 1 && bytes(&self.done) > MOST_BYTES {
            self.done.pop_front();
        }
    }

    pub fn end_run(&mut self) {
        self.run = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// The edit to take back.
    pub fn undo(&mut self) -> Option<&Edit> {
        self.end_run();
        self.undone.push(self.done.pop_back()?);
        self.undone.last()
    }

    /// The edit to make again.
    pub fn redo(&mut self) -> Option<&Edit> {
        self.end_run();
        self.done.push_back(self.undone.pop()?);
        self.done.back()
    }
}
