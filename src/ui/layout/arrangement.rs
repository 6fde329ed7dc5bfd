//! The ways in which a node arranges its children.

use super::tracks::Tracks;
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
    /// however many rows there are. A [`RowPlace`] puts one elsewhere. They add nothing to the node's size.
    Rows,
}

/// Where a child lies in a parent that is [`Arrangement::Rows`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum RowPlace {
    /// Its row's index times its own height from the top.
    #[default]
    ByIndex,
    /// This far from the top, as for rows of differing heights.
    Down(f64),
    /// Just above the content box, where a [skin](crate::Skin::with_header) makes room. It scrolls only sideways.
    Header,
}

impl Arrangement {
    /// Whether it is a column, which may scroll.
    pub(in crate::ui) fn is_column(&self) -> bool {
        matches!(self, Self::Column(_) | Self::Scroll(_, Axes::Vertical | Axes::Both))
    }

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

/// Where the spare room goes among the lines of a row or a column that wraps, or among the tracks of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AlignContent {
    /// After them.
    #[default]
    Start,
    /// Half before them and half after.
    Center,
    /// Before them.
    End,
    /// Into the lines, or the tracks that are `auto`, in equal parts. This is CSS's default.
    Stretch,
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
    /// An `Option` would make every row and column four bytes larger.
    line_gap: f32,
    has_line_gap: bool,
    wrap: bool,
    wrap_reverse: bool,
    reverse: bool,
    align_items: AlignItems,
    align_content: AlignContent,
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

    /// Whether it wraps, with each further line before the last.
    pub fn wrap_reverse(&self) -> bool {
        self.wrap_reverse
    }

    /// Has it wrap, whatever `wrap` says, with each further line before the last. Start and end across the line swap.
    pub fn set_wrap_reverse(&mut self, reverse: bool) {
        self.wrap_reverse = reverse;
    }

    pub(in crate::ui) fn wraps_either_way(&self) -> bool {
        self.wrap || self.wrap_reverse
    }

    /// Whether children run from the far end.
    pub fn reverse(&self) -> bool {
        self.reverse
    }

    /// Has children run from the far end, where [`Justify::Start`] then is. The focus still follows the order of the tree.
    pub fn set_reverse(&mut self, reverse: bool) {
        self.reverse = reverse;
    }

    /// The design units between lines.
    pub fn line_gap(&self) -> f32 {
        self.own_line_gap().unwrap_or(self.gap)
    }

    /// The same, unless it follows the gap.
    pub fn own_line_gap(&self) -> Option<f32> {
        self.has_line_gap.then_some(self.line_gap)
    }

    /// Sets the design units between lines, which are by default those between neighbours.
    pub fn set_line_gap(&mut self, gap: impl Into<Option<f32>>) {
        let gap = gap.into();
        (self.line_gap, self.has_line_gap) = (limits::DISTANCE.clamp(gap.unwrap_or(0.0)), gap.is_some());
    }

    /// Where children sit across the line.
    pub fn align_items(&self) -> AlignItems {
        self.align_items
    }

    /// Sets where children sit across the line.
    pub fn set_align_items(&mut self, align: AlignItems) {
        self.align_items = align;
    }

    /// Where the spare room across the lines goes, if it wraps.
    pub fn align_content(&self) -> AlignContent {
        self.align_content
    }

    /// Sets where the spare room across the lines goes, if it wraps.
    pub fn set_align_content(&mut self, align: AlignContent) {
        self.align_content = align;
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
