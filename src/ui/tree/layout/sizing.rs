//! A node's layout keys as they apply, with its start and end sides put on the left and the right.

use crate::geometry::{Extent, Insets, Point, Size};
use crate::paint::Text;
use crate::text::Direction;
use crate::ui::tree::Slot;
use crate::ui::{AlignItems, Arrangement, BoxSizing, GridLines, Margin, Node};

/// All that layout reads of a node, apart from its widget's content and arrangement. Axis 0 is x, and 1 is y.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::ui) struct Sizing {
    pub size: [Extent; 2],
    pub min_size: [Extent; 2],
    pub max_size: [Extent; 2],
    pub aspect_ratio: Option<f32>,
    pub transfer_limits: bool,
    pub box_sizing: Option<BoxSizing>,
    pub padding: Insets,
    pub margin: Insets,
    /// Along each axis, whether the left or top margin and the right or bottom one are `auto`. They are then 0 in `margin`.
    pub auto_margins: [[bool; 2]; 2],
    pub basis: Extent,
    pub grow: f32,
    shrink: Option<f32>,
    pub align_self: Option<AlignItems>,
    pub justify_self: Option<AlignItems>,
    pub grid_lines: [Option<GridLines>; 2],
    pub grid_span: [u16; 2],
    pub in_flow: bool,
    /// Whether it takes all the room of a parent that offers that. One that is about to be shown does so beforehand.
    pub fills: bool,
    visible: bool,
    positioned: bool,
    pub mirrored: bool,
    /// Whether its text can do with fewer lines than it would like.
    pub gives_way: bool,
    /// Whether its text is vertical, so that its width follows from its height.
    pub is_in_columns: bool,
}

fn at_least(extent: Extent, least: f32) -> Extent {
    if let Extent::Units(units) = extent { Extent::Units(units.max(least)) } else { extent }
}

impl Sizing {
    pub fn of(slot: &Slot, arrangement: &Arrangement) -> Self {
        let node = slot.node();
        let (visible, positioned) = (node.visible(), node.position().is_some());
        let as_part = slot.styled.as_deref();
        let padding = as_part.and_then(|own| own.part_padding).or(node.padding()).unwrap_or(slot.skin.padding);
        let would_flow = !positioned && *arrangement != Arrangement::SafeArea && !slot.floats;
        let mut sizing = Self {
            size: node.size(),
            min_size: node.min_size(),
            max_size: node.max_size(),
            aspect_ratio: node.aspect_ratio(),
            padding: Insets { top: padding.top + slot.skin.header, ..padding },
            margin: node.margin(),
            grow: node.grow(),
            align_self: node.align_self(),
            grid_span: node.grid_span(),
            in_flow: visible && would_flow,
            fills: (visible || slot.placed.is_upcoming) && would_flow,
            visible,
            positioned,
            mirrored: slot.style.direction() == Some(Direction::Rtl),
            gives_way: node.caption().is_some_and(Text::gives_way),
            is_in_columns: node.caption().is_some_and(Text::is_vertical),
            ..Self::default()
        };
        for (side, of_part) in sizing.size.iter_mut().zip(as_part.map_or([None; 2], |own| own.part_size)) {
            if let (Extent::Auto, Some(units)) = (*side, of_part) {
                *side = Extent::Units(units);
            }
        }
        if node.spacing.rare.get().is_some() {
            sizing.add_rare_keys(node);
        }
        sizing
    }

    fn add_rare_keys(&mut self, node: &Node) {
        let (rare, [on_left, on_right]) = (&*node.spacing.rare, if self.mirrored { [1, 0] } else { [0, 1] });
        (self.basis, self.shrink, self.grid_lines) = (rare.basis, rare.shrink, rare.grid_lines);
        (self.justify_self, self.transfer_limits) = (rare.justify_self, rare.transfer_limits);

        let [top, right, bottom, left] = node.margins();
        let left = rare.inline_margin[on_left].unwrap_or(left);
        let right = rare.inline_margin[on_right].unwrap_or(right);
        self.margin = [top, right, bottom, left].map(Margin::least).into();
        self.auto_margins = [[left, right], [top, bottom]].map(|sides| sides.map(|side| side == Margin::Auto));

        self.padding.left = rare.inline_padding[on_left].unwrap_or(self.padding.left);
        self.padding.right = rare.inline_padding[on_right].unwrap_or(self.padding.right);
        self.box_sizing = rare.box_sizing;
        if self.box_sizing == Some(BoxSizing::BorderBox) {
            for [width, height] in [&mut self.size, &mut self.min_size, &mut self.max_size] {
                *width = at_least(*width, self.padding.horizontal());
                *height = at_least(*height, self.padding.vertical());
            }
        }
    }

    /// Whether it differs from `old` in a way that its parent's widget may care about.
    pub fn concerns_parent(&self, old: &Self) -> bool {
        (self.visible, self.positioned) != (old.visible, old.positioned)
            || (self.min_size, self.max_size) != (old.min_size, old.max_size)
    }

    pub fn follows_width(&self) -> bool {
        matches!(self.size[0], Extent::Percent(_))
    }

    fn padding_along(&self, axis: usize) -> f32 {
        if axis == 0 { self.padding.horizontal() } else { self.padding.vertical() }
    }

    /// The padding that its size keys leave out.
    pub fn added_padding(&self, axis: usize) -> f32 {
        if self.box_sizing == Some(BoxSizing::ContentBox) { self.padding_along(axis) } else { 0.0 }
    }

    /// The length, padding included, that one of its size keys stands for.
    pub fn outer(&self, axis: usize, extent: Extent, whole: Option<f32>) -> Option<f32> {
        extent.resolve(whole).map(|length| length + self.added_padding(axis))
    }

    /// The length that its size asks for, before any limit.
    pub fn asked(&self, axis: usize, whole: Option<f32>) -> Option<f32> {
        self.outer(axis, self.size[axis], whole)
    }

    pub fn is_limited(&self, axis: usize) -> bool {
        self.min_size[axis] != Extent::Auto || self.max_size[axis] != Extent::Auto
    }

    /// A length along an axis, brought within the least and the most. As in CSS, the least wins.
    pub fn limit(&self, axis: usize, length: f32, whole: Option<f32>) -> f32 {
        let length = self.outer(axis, self.max_size[axis], whole).map_or(length, |most| length.min(most));
        let length = self.outer(axis, self.min_size[axis], whole).map_or(length, |least| length.max(least));
        self.holding_padding(axis, length)
    }

    /// Only a node that states its box sizing grows to hold its padding.
    pub fn holding_padding(&self, axis: usize, length: f32) -> f32 {
        if self.box_sizing.is_some() { length.max(self.padding_along(axis)) } else { length }
    }

    /// The length along an axis that its aspect ratio makes of the length along the other.
    pub fn through_ratio(&self, axis: usize, other: f32) -> Option<f32> {
        let (ratio, other) = (self.aspect_ratio?, (other - self.added_padding(1 - axis)).max(0.0));
        Some(if axis == 0 { other * ratio } else { other / ratio } + self.added_padding(axis))
    }

    /// A width that nothing has decided, brought within the limits on the height if those pass through the aspect ratio.
    pub fn limit_by_height(&self, width: f32, whole_height: Option<f32>) -> f32 {
        let Some(height) = self.through_ratio(1, width).filter(|_| self.transfer_limits) else { return width };
        let limited = self.limit(1, height, whole_height);
        self.through_ratio(0, limited).filter(|_| limited != height).unwrap_or(width)
    }

    /// Whether it has a basis or a shrink factor, and so gives way along a row or a column as it would in CSS.
    pub fn is_flexed(&self) -> bool {
        self.basis != Extent::Auto || self.shrink.is_some()
    }

    /// By default a size in design units is kept, so that an icon beside a long label is not squeezed with it.
    pub fn shrink(&self, axis: usize) -> f32 {
        let is_kept = self.basis == Extent::Auto && matches!(self.size[axis], Extent::Units(_));
        self.shrink.unwrap_or(if is_kept { 0.0 } else { 1.0 })
    }

    pub fn has_auto_margin(&self, axis: usize) -> bool {
        self.auto_margins[axis] != [false; 2]
    }

    /// Its left and top margins when it is alone in `room`, of which those that are `auto` share what is spare.
    pub fn margins_in(&self, room: Size, size: Size) -> Point {
        let share = |axis: usize, spare: f32| match self.auto_margins[axis] {
            [true, true] => spare.max(0.0) / 2.0,
            [true, false] => spare.max(0.0),
            [false, _] => 0.0,
        };
        Point::new(
            self.margin.left + share(0, room.width - size.width - self.margin.horizontal()),
            self.margin.top + share(1, room.height - size.height - self.margin.vertical()),
        )
    }
}
