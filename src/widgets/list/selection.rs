//! A set of rows, kept as runs so that selecting a million costs nothing.

use std::ops::Range;

use crate::{Data, Form, limits};

/// The indices of some rows, in order.
///
/// ```
/// use rimlight::RowSelection;
///
/// let mut rows = RowSelection::from(2..5);
/// rows.toggle(3);
/// assert_eq!(rows, RowSelection::from([4, 2]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowSelection(
    /// None is empty, and none touches the next.
    Vec<Range<usize>>,
);

impl RowSelection {
    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.0.iter().map(ExactSizeIterator::len).sum()
    }

    /// Whether it has no row.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has this row.
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(self.0.partition_point(|run| run.end <= index)).is_some_and(|run| run.contains(&index))
    }

    /// Its rows, from the first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.0.iter().cloned().flatten()
    }

    /// Adds a row that it lacks, or takes away one that it has.
    pub fn toggle(&mut self, index: usize) {
        let (at, next) = (self.0.partition_point(|run| run.end <= index), index.saturating_add(1));
        match self.contains(index) {
            true => {
                let Range { start, end } = self.0[at];
                self.0.splice(at..=at, [start..index, next..end].into_iter().filter(|run| !run.is_empty()));
            }
            false => self.add(index..next),
        }
    }

    /// Adds a run of rows.
    pub fn add(&mut self, rows: Range<usize>) {
        if !rows.is_empty() {
            let from = self.0.partition_point(|run| run.end < rows.start);
            let to = self.0.partition_point(|run| run.start <= rows.end);
            let joined = self.0[from..to].iter().fold(rows, |all, run| all.start.min(run.start)..all.end.max(run.end));
            self.0.splice(from..to, [joined]);
        }
    }

    pub(super) fn below(&self, count: usize) -> Self {
        Self(self.0.iter().map(|run| run.start..run.end.min(count)).filter(|run| !run.is_empty()).collect())
    }

    pub(super) fn drop_first(&mut self, count: usize) {
        self.0.retain_mut(|run| {
            *run = run.start.saturating_sub(count)..run.end.saturating_sub(count);
            run.end > 0
        });
    }

    pub(in crate::widgets) fn form() -> Form<Self> {
        let indices = Form::index().list(limits::SELECTED_ROWS, "indices");
        indices.map(Self::from_iter, |own| own.iter().take(limits::SELECTED_ROWS).collect())
    }
}

impl FromIterator<usize> for RowSelection {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let (mut indices, mut all) = (Vec::from_iter(indices), Self::default());
        indices.sort_unstable();
        indices.into_iter().for_each(|index| all.add(index..index.saturating_add(1)));
        all
    }
}

impl From<Range<usize>> for RowSelection {
    fn from(rows: Range<usize>) -> Self {
        Self(Vec::from_iter((!rows.is_empty()).then_some(rows)))
    }
}

impl<const N: usize> From<[usize; N]> for RowSelection {
    fn from(indices: [usize; N]) -> Self {
        indices.into_iter().collect()
    }
}

impl From<RowSelection> for Data {
    fn from(selection: RowSelection) -> Self {
        selection.iter().take(limits::SELECTED_ROWS).collect()
    }
}
