//! The values by which a node says where it lies in its parent.

use std::num::NonZeroI16;

use super::tracks::Tracks;
use crate::limits;

/// The room on one side of a node. A plain number converts to design units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Margin {
    /// An equal share of the spare room, as in CSS.
    Auto,
    /// Design units, which may be negative.
    Units(f32),
}

impl Margin {
    pub(crate) fn clamped(self) -> Self {
        match self {
            Self::Auto => Self::Auto,
            Self::Units(units) => Self::Units(limits::COORDINATE.clamp(units)),
        }
    }

    /// The room that it takes when there is none to spare.
    pub(crate) fn least(self) -> f32 {
        match self {
            Self::Auto => 0.0,
            Self::Units(units) => units,
        }
    }
}

impl From<f32> for Margin {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

impl From<i32> for Margin {
    fn from(units: i32) -> Self {
        Self::Units(units as f32)
    }
}

/// The side from which the x of a node's position and of its anchor are measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionFrom {
    /// The left, in either direction.
    #[default]
    Left,
    /// The right, in either direction.
    Right,
    /// The left, or the right if the node's direction is right to left.
    Start,
    /// The right, or the left if the node's direction is right to left.
    End,
}

impl PositionFrom {
    pub(in crate::ui) fn is_right(self, mirrored: bool) -> bool {
        match self {
            Self::Left => false,
            Self::Right => true,
            Self::Start => mirrored,
            Self::End => !mirrored,
        }
    }
}

/// What a node's size, its limits, its basis and its aspect ratio are of, as in CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoxSizing {
    /// The box with its padding. It grows to hold a padding that is larger than it.
    BorderBox,
    /// The content, to which the padding is added.
    ContentBox,
}

/// Where a child lies among the columns or the rows of a grid, by the lines between them.
///
/// As in CSS, line 1 is before the first track, and line -1 is after the last that the grid states. It converts from one line,
/// at which the child starts, and from two, between which it lies. Lines are clamped to ±1001, and 0 becomes 1.
///
/// ```
/// use rimlight::{Extent, Grid, Label, Track, Ui};
///
/// let mut ui = Ui::new();
/// let grid = ui.add(ui.root(), Grid::new().with_columns([Track::Share(1.0); 3]).with_size(300.0, Extent::Auto));
/// let title = ui.add(grid, Label::new("Order").with_grid_column([1, -1]));
/// let total = ui.add(grid, Label::new("7.20").with_grid_column(3));
/// assert_eq!((ui.rect(title).width, ui.rect(total).x), (300.0, 200.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GridLines {
    start: NonZeroI16,
    end: Option<NonZeroI16>,
}

impl GridLines {
    /// The line after the most tracks that a grid can state.
    pub(crate) const LAST: i16 = Tracks::MOST as i16 + 1;

    fn line(number: i16) -> NonZeroI16 {
        const FIRST: NonZeroI16 = NonZeroI16::new(1).unwrap();
        NonZeroI16::new(number.clamp(-Self::LAST, Self::LAST)).unwrap_or(FIRST)
    }

    /// The line at which the child starts.
    pub fn start(self) -> i16 {
        self.start.get()
    }

    /// The line at which it ends, unless its [span](crate::Node::set_grid_span) decides.
    pub fn end(self) -> Option<i16> {
        self.end.map(NonZeroI16::get)
    }
}

impl From<i16> for GridLines {
    fn from(start: i16) -> Self {
        Self { start: Self::line(start), end: None }
    }
}

impl From<[i16; 2]> for GridLines {
    fn from([start, end]: [i16; 2]) -> Self {
        Self { start: Self::line(start), end: Some(Self::line(end)) }
    }
}
