//! The columns and the rows of a grid.

use std::sync::Arc;

use super::arrangement::{AlignContent, AlignItems, Flex};
use super::flow::GridSolver;
use crate::limits;

/// The width of a grid's column, or the height of its row.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Track {
    /// As large as its content.
    Auto,
    /// Design units.
    Units(f32),
    /// Hundredths of the grid inside its padding.
    Percent(f32),
    /// This share of what the other tracks leave: `fr` in scene files.
    Share(f32),
    /// As small as its content can be, with text wrapped at every word.
    MinContent,
    /// As large as its content would like, with no text wrapped.
    MaxContent,
    /// At least the first and at most the second, as CSS's `minmax()`. A share cannot be the least, and becomes `Auto` there.
    MinMax(TrackBound, TrackBound),
}

/// The least or the greatest size of a [`Track::MinMax`]. Each means what the [`Track`] of that name does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TrackBound {
    /// As the least, the smallest that its content can be; as the greatest, the largest, and it may stretch.
    Auto,
    /// Design units.
    Units(f32),
    /// Hundredths of the grid inside its padding.
    Percent(f32),
    /// This share of what the other tracks leave.
    Share(f32),
    /// As small as its content can be.
    MinContent,
    /// As large as its content would like.
    MaxContent,
}

impl TrackBound {
    fn clamped(self) -> Self {
        match self {
            Self::Auto | Self::MinContent | Self::MaxContent => self,
            Self::Units(units) => Self::Units(limits::DISTANCE.clamp(units)),
            Self::Percent(percent) => Self::Percent(limits::DISTANCE.clamp(percent)),
            Self::Share(share) => Self::Share(limits::DISTANCE.clamp(share)),
        }
    }
}

impl From<TrackBound> for Track {
    fn from(bound: TrackBound) -> Self {
        match bound {
            TrackBound::Auto => Self::Auto,
            TrackBound::Units(units) => Self::Units(units),
            TrackBound::Percent(percent) => Self::Percent(percent),
            TrackBound::Share(share) => Self::Share(share),
            TrackBound::MinContent => Self::MinContent,
            TrackBound::MaxContent => Self::MaxContent,
        }
    }
}

impl Track {
    /// Its least and its greatest size.
    pub(crate) fn bounds(self) -> [TrackBound; 2] {
        match self {
            Self::Auto => [TrackBound::Auto; 2],
            Self::Units(units) => [TrackBound::Units(units); 2],
            Self::Percent(percent) => [TrackBound::Percent(percent); 2],
            // Unlike CSS's `1fr`, a share does not widen for a long word, so that equal columns stay equal.
            Self::Share(share) => [TrackBound::Units(0.0), TrackBound::Share(share)],
            Self::MinContent => [TrackBound::MinContent; 2],
            Self::MaxContent => [TrackBound::MaxContent; 2],
            Self::MinMax(least, most) => [least, most],
        }
    }

    fn clamped(self) -> Self {
        let [least, most] = self.bounds().map(TrackBound::clamped);
        match self {
            Self::MinMax(TrackBound::Share(_), _) => Self::MinMax(TrackBound::Auto, most),
            Self::MinMax(..) => Self::MinMax(least, most),
            _ => most.into(),
        }
    }
}

/// The columns, rows and gaps of a grid, which follow CSS.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracks {
    /// Shared with the copy that layout keeps.
    columns: Arc<[Track]>,
    rows: Arc<[Track]>,
    min_column_width: Option<f32>,
    justify: AlignContent,
    justify_items: AlignItems,
    pub(in crate::ui) flex: Flex,
    pub(in crate::ui) solver: GridSolver,
}

impl Default for Tracks {
    fn default() -> Self {
        Self {
            columns: Arc::default(),
            rows: Arc::default(),
            min_column_width: None,
            justify: AlignContent::Stretch,
            justify_items: AlignItems::Stretch,
            flex: Flex::default(),
            solver: GridSolver::default(),
        }
    }
}

impl Tracks {
    /// The most columns or rows that can be listed, and the most that a child can span.
    pub(crate) const MOST: u16 = 1000;

    fn checked(tracks: impl IntoIterator<Item = Track>) -> Arc<[Track]> {
        let tracks = Vec::from_iter(tracks.into_iter().take(Self::MOST.into()).map(Track::clamped));
        // Only the default is empty without an allocation.
        if tracks.is_empty() { Arc::default() } else { tracks.into() }
    }

    /// The columns.
    pub fn columns(&self) -> &[Track] {
        &self.columns
    }

    /// Sets the columns, up to 1000. With none, there is one.
    pub fn set_columns(&mut self, columns: impl IntoIterator<Item = Track>) {
        self.columns = Self::checked(columns);
    }

    /// The first rows.
    pub fn rows(&self) -> &[Track] {
        &self.rows
    }

    /// Sets the first rows, up to 1000. Further ones are added as they are needed, and are [`Track::Auto`].
    pub fn set_rows(&mut self, rows: impl IntoIterator<Item = Track>) {
        self.rows = Self::checked(rows);
    }

    /// The least width of a column, if the grid's width decides their number.
    pub fn min_column_width(&self) -> Option<f32> {
        self.min_column_width
    }

    /// In place of the columns that are set, has as many equal ones as fit at this width or more.
    pub fn set_min_column_width(&mut self, width: impl Into<Option<f32>>) {
        self.min_column_width = width.into().map(|width| limits::DISTANCE.clamp(width).max(1.0));
    }

    /// The design units between columns.
    pub fn gap(&self) -> f32 {
        self.flex.gap()
    }

    /// Sets the design units between columns.
    pub fn set_gap(&mut self, gap: f32) {
        self.flex.set_gap(gap);
    }

    /// The design units between rows.
    pub fn line_gap(&self) -> f32 {
        self.flex.line_gap()
    }

    /// The same, unless it follows the gap.
    pub fn own_line_gap(&self) -> Option<f32> {
        self.flex.own_line_gap()
    }

    /// Sets the design units between rows, which are by default those between columns.
    pub fn set_line_gap(&mut self, gap: impl Into<Option<f32>>) {
        self.flex.set_line_gap(gap);
    }

    /// Where children sit between the top and the bottom of their cells.
    pub fn align_items(&self) -> AlignItems {
        self.flex.align_items()
    }

    /// Sets where children sit between the top and the bottom of their cells.
    pub fn set_align_items(&mut self, align: AlignItems) {
        self.flex.set_align_items(align);
    }

    /// Where children sit between the sides of their cells.
    pub fn justify_items(&self) -> AlignItems {
        self.justify_items
    }

    /// Sets where children sit between the sides of their cells. `Baseline` is the start.
    pub fn set_justify_items(&mut self, align: AlignItems) {
        self.justify_items = align;
    }

    /// Where the height that the rows leave goes.
    pub fn align_content(&self) -> AlignContent {
        self.flex.align_content()
    }

    /// Sets where the height that the rows leave goes. By default it goes below them.
    pub fn set_align_content(&mut self, align: AlignContent) {
        self.flex.set_align_content(align);
    }

    /// Where the width that the columns leave goes.
    pub fn justify(&self) -> AlignContent {
        self.justify
    }

    /// Sets where the width that the columns leave goes. By default it stretches those that are `Auto`.
    pub fn set_justify(&mut self, justify: AlignContent) {
        self.justify = justify;
    }
}
