//! Follows the rows that a list has built, from a change of its data to its next update.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A row is known by the index at which it was last laid out, since that is what its node has.
#[derive(Default)]
pub(super) struct BuiltRows {
    range: Range<usize>,
    /// The new index of each row that has moved, or `None` if its item has gone.
    moved: BTreeMap<usize, Option<usize>>,
    /// Those that show old data.
    stale: BTreeSet<usize>,
    /// Whether they come of a builder that has been replaced.
    void: bool,
}

impl BuiltRows {
    pub fn new(range: Range<usize>) -> Self {
        Self { range, ..Self::default() }
    }

    /// Whether they are these rows, and nothing has happened to any.
    pub fn are_just(&self, range: &Range<usize>) -> bool {
        self.range == *range && self.moved.is_empty() && self.stale.is_empty() && !self.void
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Where a row's item is now.
    pub fn index_of(&self, row: usize) -> Option<usize> {
        self.moved.get(&row).copied().unwrap_or(Some(row))
    }

    /// The same, unless the row must be built again.
    pub fn kept_at(&self, row: usize, can_update: bool) -> Option<usize> {
        self.index_of(row).filter(|_| !self.void && (can_update || !self.is_stale(row)))
    }

    pub fn is_stale(&self, row: usize) -> bool {
        self.stale.contains(&row)
    }

    pub fn discard(&mut self) {
        self.void = true;
    }

    /// Where their items are now.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.range.clone().filter_map(|row| self.index_of(row))
    }

    pub fn outdate(&mut self, changed: impl Fn(usize) -> bool) {
        for row in self.range.clone() {
            if self.index_of(row).is_some_and(&changed) {
                self.stale.insert(row);
            }
        }
    }

    pub fn move_to(&mut self, place: impl Fn(usize) -> Option<usize>) {
        let places = self.range.clone().map(|row| (row, self.index_of(row).and_then(&place)));
        self.moved = places.filter(|&(row, index)| index != Some(row)).collect();
    }
}
