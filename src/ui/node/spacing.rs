//! The keys that say where a node lies, and how much room it asks for.

mod rare;

use self::rare::RareKeys;
use crate::builders::builders;
use crate::geometry::{Extent, Insets, Length};
use crate::limits;
use crate::rare::Rare;
use crate::ui::{AlignItems, Node, Tracks, Widget};

/// Every node has one, so the padding does without the four bytes that an `Option` would add.
#[derive(Clone, Default)]
pub(in crate::ui) struct Spacing {
    size: [Extent; 2],
    padding: Insets,
    has_padding: bool,
    margin: Insets,
    grow: f32,
    align_self: Option<AlignItems>,
    pub rare: Rare<RareKeys>,
}

impl<W: Widget> Node<W> {
    builders! { Self:
        with_size = set_size(width: impl Into<Extent>, height: impl Into<Extent>);
        with_min_size = set_min_size(width: impl Into<Extent>, height: impl Into<Extent>);
        with_max_size = set_max_size(width: impl Into<Extent>, height: impl Into<Extent>);
        with_aspect_ratio = set_aspect_ratio(ratio: f32);
        with_margin = set_margin(margin: impl Into<Insets>);
        with_align_self = set_align_self(align: AlignItems);
        with_grid_span = set_grid_span(columns: u16, rows: u16);
        with_position = set_position(x: impl Into<Length>, y: impl Into<Length>);
        with_padding = set_padding(padding: impl Into<Insets>);
        with_grow = set_grow(grow: f32);
    }
}

impl<W: ?Sized> Node<W> {
    /// Where its anchor sits in the parent's box, unless it is in the flow.
    pub fn position(&self) -> Option<[Length; 2]> {
        self.position
    }

    /// Puts its anchor at a point of the parent's box inside the padding. This takes it out of the flow, so that it
    /// adds nothing to the parent's size.
    pub fn set_position(&mut self, x: impl Into<Length>, y: impl Into<Length>) {
        self.position = Some([x.into(), y.into()].map(Length::clamped));
    }

    /// Puts it back in the parent's flow.
    pub fn clear_position(&mut self) {
        self.position = None;
    }

    /// The width and the height asked for. [`Ui::rect`](crate::Ui::rect) gives what came of them.
    pub fn size(&self) -> [Extent; 2] {
        self.spacing.size
    }

    /// Sets the width and the height, padding included.
    pub fn set_size(&mut self, width: impl Into<Extent>, height: impl Into<Extent>) {
        self.spacing.size = [width.into(), height.into()].map(Extent::clamped);
    }

    /// The least width and height. `Auto` is no limit.
    pub fn min_size(&self) -> [Extent; 2] {
        self.spacing.rare.min_size
    }

    /// Sets the least width and height, padding included.
    pub fn set_min_size(&mut self, width: impl Into<Extent>, height: impl Into<Extent>) {
        self.spacing.rare.change(|rare| rare.min_size = [width.into(), height.into()].map(Extent::clamped));
    }

    /// The greatest width and height. `Auto` is no limit.
    pub fn max_size(&self) -> [Extent; 2] {
        self.spacing.rare.max_size
    }

    /// Sets the greatest width and height, padding included. Text wraps at that width.
    pub fn set_max_size(&mut self, width: impl Into<Extent>, height: impl Into<Extent>) {
        self.spacing.rare.change(|rare| rare.max_size = [width.into(), height.into()].map(Extent::clamped));
    }

    /// Its width divided by its height, if that is set.
    pub fn aspect_ratio(&self) -> Option<f32> {
        self.spacing.rare.aspect_ratio
    }

    /// Sets its width divided by its height, from 0.001 to 1000. It decides a side that nothing else does.
    pub fn set_aspect_ratio(&mut self, ratio: impl Into<Option<f32>>) {
        self.spacing
            .rare
            .change(|rare| rare.aspect_ratio = ratio.into().map(|ratio| limits::ASPECT_RATIO.clamp(ratio)));
    }

    /// The space between its edge and its content, unless that is its widget's default.
    pub fn padding(&self) -> Option<Insets> {
        self.spacing.has_padding.then_some(self.spacing.padding)
    }

    /// Sets the space between its edge and its content.
    pub fn set_padding(&mut self, padding: impl Into<Insets>) {
        (self.spacing.padding, self.spacing.has_padding) = (padding.into().clamped(), true);
    }

    /// Goes back to the padding that its widget has by default.
    pub fn clear_padding(&mut self) {
        self.spacing.has_padding = false;
    }

    /// The space that it keeps around itself in the flow. A side that is [`Auto`](Self::margins) gives 0.
    pub fn margin(&self) -> Insets {
        self.spacing.margin
    }

    /// Sets the space that it keeps around itself in the flow, which may be negative.
    pub fn set_margin(&mut self, margin: impl Into<Insets>) {
        let Insets { top, right, bottom, left } = margin.into();
        self.set_margins(top, right, bottom, left);
    }

    /// Where it sits across a row or a column, or in its cell, unless its parent decides.
    pub fn align_self(&self) -> Option<AlignItems> {
        self.spacing.align_self
    }

    /// Overrides its parent's `align_items`.
    pub fn set_align_self(&mut self, align: impl Into<Option<AlignItems>>) {
        self.spacing.align_self = align.into();
    }

    /// The columns and the rows that it takes in a grid.
    pub fn grid_span(&self) -> [u16; 2] {
        self.spacing.rare.more_cells.map(|more| more + 1)
    }

    /// Sets the columns and the rows that it takes in a grid, each from 1 to 1000.
    pub fn set_grid_span(&mut self, columns: u16, rows: u16) {
        self.spacing
            .rare
            .change(|rare| rare.more_cells = [columns, rows].map(|cells| cells.clamp(1, Tracks::MOST) - 1));
    }

    /// Its share of the spare room in a row or a column.
    pub fn grow(&self) -> f32 {
        self.spacing.grow
    }

    /// Sets its share of the spare room in a row or a column.
    pub fn set_grow(&mut self, grow: f32) {
        self.spacing.grow = limits::DISTANCE.clamp(grow);
    }
}
