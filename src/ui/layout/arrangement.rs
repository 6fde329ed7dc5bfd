//! The ways in which a node arranges its children.

use super::flow::GridSolver;
use crate::limits;

/// How a node arranges the children that have no position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Arrangement {
    /// Each at the top left, over the widget's own content.
    #[default]
    Stack,
    /// From left to right, or mirrored in a right-to-left node. The widget's own content takes no room.
    Row(Flex),
    /// From top to bottom. The widget's own content takes no room.
    Column(Flex),
    /// In the cells of a grid, row by row. The widget's own content takes no room.
    Grid(Tracks),
    /// As a stack, in a node that is exactly the visible part of the design, whatever its own position and size say.
    SafeArea,
    /// As a stack, in which a side that is `auto` fills the node.
    Fill,
    /// As a column, or as a row if it scrolls sideways only, in a box that is as long as they need along these axes.
    Scroll(Flex, Axes),
    /// Each as wide as the node, and its [row](crate::Node::set_row_index) times its own height from the top. That is exact
    /// however many rows there are. They add nothing to the node's size.
    Rows,
}

impl Arrangement {
    /// Whether the node can be lower than its children.
    pub(in crate::ui) fn scrolls_down(&self) -> bool {
        matches!(self, Self::Rows | Self::Scroll(_, Axes::Vertical | Axes::Both))
    }
}

/// The ways in which something scrolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Axes {
    /// Up and down.
    #[default]
    Vertical,
    /// Sideways.
    Horizontal,
    /// Both ways.
    Both,
}

/// Where children sit across a row or a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AlignItems {
    /// Those with an `auto` size fill it.
    #[default]
    Stretch,
    /// At the top of a row, or the left of a column.
    Start,
    /// In the middle.
    Center,
    /// At the bottom of a row, or the right of a column.
    End,
    /// In a row, with their first baselines level.
    Baseline,
}

/// Where the spare room along a row or a column goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Justify {
    /// After the children.
    #[default]
    Start,
    /// Half before them and half after.
    Center,
    /// Before the children.
    End,
    /// Between them.
    SpaceBetween,
    /// Around each, so that the ends get half of what lies between two.
    SpaceAround,
    /// Between them and at the ends alike.
    SpaceEvenly,
}

/// The settings of a row or a column, which follow CSS flexbox.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flex {
    gap: f32,
    line_gap: Option<f32>,
    wrap: bool,
    align_items: AlignItems,
    justify: Justify,
}

impl Flex {
    /// The design units between neighbours.
    pub fn gap(&self) -> f32 {
        self.gap
    }

    /// Sets the design units between neighbours.
    pub fn set_gap(&mut self, gap: f32) {
        self.gap = limits::DISTANCE.clamp(gap);
    }

    /// Whether children that do not fit go on to another line.
    pub fn wrap(&self) -> bool {
        self.wrap
    }

    /// Sets whether children that do not fit go on to another line.
    pub fn set_wrap(&mut self, wrap: bool) {
        self.wrap = wrap;
    }

    /// The design units between lines.
    pub fn line_gap(&self) -> f32 {
        self.line_gap.unwrap_or(self.gap)
    }

    /// The same, unless it follows the gap.
    pub fn own_line_gap(&self) -> Option<f32> {
        self.line_gap
    }

    /// Sets the design units between lines, which are by default those between neighbours.
    pub fn set_line_gap(&mut self, gap: impl Into<Option<f32>>) {
        self.line_gap = gap.into().map(|gap| limits::DISTANCE.clamp(gap));
    }

    /// Where children sit across the line.
    pub fn align_items(&self) -> AlignItems {
        self.align_items
    }

    /// Sets where children sit across the line.
    pub fn set_align_items(&mut self, align: AlignItems) {
        self.align_items = align;
    }

    /// Where the spare room along the line goes.
    pub fn justify(&self) -> Justify {
        self.justify
    }

    /// Sets where the spare room along the line goes.
    pub fn set_justify(&mut self, justify: Justify) {
        self.justify = justify;
    }
}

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
}

/// The columns, rows and gaps of a grid, which follow CSS.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracks {
    columns: Vec<Track>,
    rows: Vec<Track>,
    min_column_width: Option<f32>,
    pub(in crate::ui) flex: Flex,
    pub(in crate::ui) solver: GridSolver,
}

impl Tracks {
    /// The most columns or rows that can be listed, and the most that a child can span.
    pub(crate) const MOST: u16 = 1000;

    fn checked(tracks: impl IntoIterator<Item = Track>) -> Vec<Track> {
        let clamped = |track| match track {
            Track::Auto => Track::Auto,
            Track::Units(units) => Track::Units(limits::DISTANCE.clamp(units)),
            Track::Percent(percent) => Track::Percent(limits::DISTANCE.clamp(percent)),
            Track::Share(share) => Track::Share(limits::DISTANCE.clamp(share)),
        };
        tracks.into_iter().take(Self::MOST.into()).map(clamped).collect()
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
}
