//! The layout keys that few nodes set, and that therefore lie behind one optional box.

use crate::builders::builders;
use crate::geometry::{Extent, Insets};
use crate::limits;
use crate::rare::blank;
use crate::ui::{AlignItems, BoxSizing, GridLines, Margin, Node, PositionFrom, RowPlace, Widget};

#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::ui) struct RareKeys {
    pub min_size: [Extent; 2],
    pub max_size: [Extent; 2],
    pub aspect_ratio: Option<f32>,
    /// The columns and the rows that it takes beyond the first.
    pub more_cells: [u16; 2],
    pub basis: Extent,
    pub shrink: Option<f32>,
    /// Clockwise from the top. Such a side is 0 in the node's margin.
    pub auto_margins: [bool; 4],
    /// At the start and at the end.
    pub inline_margin: [Option<Margin>; 2],
    pub inline_padding: [Option<f32>; 2],
    pub position_from: PositionFrom,
    /// Among the columns and among the rows.
    pub grid_lines: [Option<GridLines>; 2],
    pub justify_self: Option<AlignItems>,
    pub box_sizing: Option<BoxSizing>,
    pub transfer_limits: bool,
    pub row_place: RowPlace,
}

blank!(RareKeys);

impl<W: Widget> Node<W> {
    builders! { Self:
        with_basis = set_basis(basis: impl Into<Extent>);
        with_shrink = set_shrink(shrink: f32);
        with_margins = set_margins(
            top: impl Into<Margin>, right: impl Into<Margin>, bottom: impl Into<Margin>, left: impl Into<Margin>
        );
        with_margin_start = set_margin_start(margin: impl Into<Margin>);
        with_margin_end = set_margin_end(margin: impl Into<Margin>);
        with_padding_start = set_padding_start(padding: f32);
        with_padding_end = set_padding_end(padding: f32);
        with_position_from = set_position_from(side: PositionFrom);
        with_grid_column = set_grid_column(lines: impl Into<GridLines>);
        with_grid_row = set_grid_row(lines: impl Into<GridLines>);
        with_justify_self = set_justify_self(align: AlignItems);
        with_box_sizing = set_box_sizing(sizing: BoxSizing);
        with_transfer_limits = set_transfer_limits(transfer: bool);
        with_row_place = set_row_place(place: RowPlace);
    }
}

impl<W: ?Sized> Node<W> {
    /// Where it lies in a parent that is [`Arrangement::Rows`](crate::Arrangement::Rows).
    pub fn row_place(&self) -> RowPlace {
        self.spacing.rare.row_place
    }

    /// Sets where it lies in a parent that is [`Arrangement::Rows`](crate::Arrangement::Rows).
    pub fn set_row_place(&mut self, place: RowPlace) {
        let is_sound = !matches!(place, RowPlace::Down(top) if !top.is_finite());
        self.spacing.rare.change(|rare| rare.row_place = if is_sound { place } else { RowPlace::Down(0.0) });
    }

    /// Its length along a row or a column before it grows or shrinks.
    pub fn basis(&self) -> Extent {
        self.spacing.rare.basis
    }

    /// Sets its length along a row or a column before it grows or shrinks. `Auto` leaves that to its size.
    pub fn set_basis(&mut self, basis: impl Into<Extent>) {
        self.spacing.rare.change(|rare| rare.basis = basis.into().clamped());
    }

    /// How readily it shrinks in a crowded row or column, if that is set.
    pub fn shrink(&self) -> Option<f32> {
        self.spacing.rare.shrink
    }

    /// Sets how readily it shrinks in a crowded row or column. `None` is 1, but 0 for a size in design units with no basis.
    pub fn set_shrink(&mut self, shrink: impl Into<Option<f32>>) {
        self.spacing.rare.change(|rare| rare.shrink = shrink.into().map(|shrink| limits::DISTANCE.clamp(shrink)));
    }

    /// Its margin clockwise from the top, with the sides that are `Auto`.
    pub fn margins(&self) -> [Margin; 4] {
        let (Insets { top, right, bottom, left }, auto) = (self.spacing.margin, self.spacing.rare.auto_margins);
        let units = [top, right, bottom, left];
        std::array::from_fn(|side| if auto[side] { Margin::Auto } else { Margin::Units(units[side]) })
    }

    /// [`set_margin`](Self::set_margin), with sides that may be `Auto`.
    pub fn set_margins(
        &mut self,
        top: impl Into<Margin>,
        right: impl Into<Margin>,
        bottom: impl Into<Margin>,
        left: impl Into<Margin>,
    ) {
        let sides = [top.into(), right.into(), bottom.into(), left.into()].map(Margin::clamped);
        self.spacing.margin = sides.map(Margin::least).into();
        self.spacing.rare.change(|rare| rare.auto_margins = sides.map(|side| side == Margin::Auto));
    }

    /// Its margin on the side where its lines start, if that is set.
    pub fn margin_start(&self) -> Option<Margin> {
        self.spacing.rare.inline_margin[0]
    }

    /// Overrides its left margin, or its right one while its direction is right to left.
    pub fn set_margin_start(&mut self, margin: impl Into<Margin>) {
        self.spacing.rare.change(|rare| rare.inline_margin[0] = Some(margin.into().clamped()));
    }

    /// Leaves the start side to its margin again.
    pub fn clear_margin_start(&mut self) {
        self.spacing.rare.change(|rare| rare.inline_margin[0] = None);
    }

    /// Its margin on the side where its lines end, if that is set.
    pub fn margin_end(&self) -> Option<Margin> {
        self.spacing.rare.inline_margin[1]
    }

    /// Overrides its right margin, or its left one while its direction is right to left.
    pub fn set_margin_end(&mut self, margin: impl Into<Margin>) {
        self.spacing.rare.change(|rare| rare.inline_margin[1] = Some(margin.into().clamped()));
    }

    /// Leaves the end side to its margin again.
    pub fn clear_margin_end(&mut self) {
        self.spacing.rare.change(|rare| rare.inline_margin[1] = None);
    }

    /// Its padding on the side where its lines start, if that is set.
    pub fn padding_start(&self) -> Option<f32> {
        self.spacing.rare.inline_padding[0]
    }

    /// Overrides its left padding, or its right one while its direction is right to left.
    pub fn set_padding_start(&mut self, padding: impl Into<Option<f32>>) {
        let padding = padding.into().map(|padding| limits::DISTANCE.clamp(padding));
        self.spacing.rare.change(|rare| rare.inline_padding[0] = padding);
    }

    /// Its padding on the side where its lines end, if that is set.
    pub fn padding_end(&self) -> Option<f32> {
        self.spacing.rare.inline_padding[1]
    }

    /// Overrides its right padding, or its left one while its direction is right to left.
    pub fn set_padding_end(&mut self, padding: impl Into<Option<f32>>) {
        let padding = padding.into().map(|padding| limits::DISTANCE.clamp(padding));
        self.spacing.rare.change(|rare| rare.inline_padding[1] = padding);
    }

    /// The side from which the x of its position and of its anchor are measured.
    pub fn position_from(&self) -> PositionFrom {
        self.spacing.rare.position_from
    }

    /// Sets the side from which the x of its position and of its anchor are measured. Its offset is not mirrored.
    pub fn set_position_from(&mut self, side: PositionFrom) {
        self.spacing.rare.change(|rare| rare.position_from = side);
    }

    /// Where it lies among a grid's columns, unless it takes the next that are free.
    pub fn grid_column(&self) -> Option<GridLines> {
        self.spacing.rare.grid_lines[0]
    }

    /// Sets where it lies among a grid's columns.
    pub fn set_grid_column(&mut self, lines: impl Into<GridLines>) {
        self.spacing.rare.change(|rare| rare.grid_lines[0] = Some(lines.into()));
    }

    /// Has it take the next columns that are free.
    pub fn clear_grid_column(&mut self) {
        self.spacing.rare.change(|rare| rare.grid_lines[0] = None);
    }

    /// Where it lies among a grid's rows, unless it takes the next that are free.
    pub fn grid_row(&self) -> Option<GridLines> {
        self.spacing.rare.grid_lines[1]
    }

    /// Sets where it lies among a grid's rows.
    pub fn set_grid_row(&mut self, lines: impl Into<GridLines>) {
        self.spacing.rare.change(|rare| rare.grid_lines[1] = Some(lines.into()));
    }

    /// Has it take the next rows that are free.
    pub fn clear_grid_row(&mut self) {
        self.spacing.rare.change(|rare| rare.grid_lines[1] = None);
    }

    /// Where it sits between the sides of its cell, unless its grid decides.
    pub fn justify_self(&self) -> Option<AlignItems> {
        self.spacing.rare.justify_self
    }

    /// Overrides its grid's `justify_items`.
    pub fn set_justify_self(&mut self, align: impl Into<Option<AlignItems>>) {
        self.spacing.rare.change(|rare| rare.justify_self = align.into());
    }

    /// What its sizes are of, if that is set.
    pub fn box_sizing(&self) -> Option<BoxSizing> {
        self.spacing.rare.box_sizing
    }

    /// Sets what its sizes are of. With `None` they include the padding, and hold even if that is larger.
    pub fn set_box_sizing(&mut self, sizing: impl Into<Option<BoxSizing>>) {
        self.spacing.rare.change(|rare| rare.box_sizing = sizing.into());
    }

    /// Whether the limits on its height pass through its aspect ratio.
    pub fn transfer_limits(&self) -> bool {
        self.spacing.rare.transfer_limits
    }

    /// Has its least and greatest height limit an `Auto` width too, through its aspect ratio, as in CSS.
    pub fn set_transfer_limits(&mut self, transfer: bool) {
        self.spacing.rare.change(|rare| rare.transfer_limits = transfer);
    }
}
