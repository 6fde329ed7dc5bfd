//! Puts a node's keys in taffy's terms.

use taffy::style_helpers::{auto, fr, length, line, max_content, min_content, minmax, percent, repeat, span};
use taffy::{
    CoreStyle, Dimension, FlexDirection, FlexWrap, FlexboxContainerStyle, FlexboxItemStyle, GridItemStyle,
    GridPlacement, GridTemplateComponent, LengthPercentage, LengthPercentageAuto, RepetitionCount,
};

use crate::geometry::{Extent, Insets};
use crate::ui::tree::layout::Sizing;
use crate::ui::{AlignContent, AlignItems, BoxSizing, Flex, Justify, Track, TrackBound, Tracks};

#[derive(Clone, Copy)]
pub(in crate::ui) struct Style {
    pub sizing: Sizing,
    /// The settings of the line that it is, or is in, and whether that is a row.
    pub flex: Flex,
    pub in_row: bool,
    /// The line's own size and margins are its parent's business.
    pub is_line: bool,
    pub least_width: Option<f32>,
    pub least_height: Option<f32>,
}

impl Style {
    fn extent(&self, extent: Extent) -> LengthPercentageAuto {
        match extent {
            Extent::Units(units) if !self.is_line => length(units),
            Extent::Percent(share) if !self.is_line => percent(share / 100.0),
            _ => auto(),
        }
    }

    fn extents(&self, [width, height]: [Extent; 2]) -> taffy::Size<LengthPercentageAuto> {
        taffy::Size { width: self.extent(width), height: self.extent(height) }
    }

    /// An `auto` margin overrides any alignment, even when the child is too large for its cell.
    fn alignment_in_cell(&self, axis: usize, own: Option<AlignItems>) -> Option<AlignItems> {
        if self.sizing.has_auto_margin(axis) { Some(AlignItems::Start) } else { own }
    }

    fn grid_lines(&self, axis: usize) -> taffy::Line<GridPlacement<String>> {
        let cells = self.sizing.grid_span[axis];
        match self.sizing.grid_lines[axis] {
            Some(lines) => taffy::Line { start: line(lines.start()), end: lines.end().map_or(span(cells), line) },
            None => span(cells),
        }
    }
}

fn sides(Insets { top, right, bottom, left }: Insets) -> taffy::Rect<f32> {
    taffy::Rect { left, right, top, bottom }
}

fn alignment(align: AlignItems) -> taffy::AlignItems {
    match align {
        AlignItems::Stretch => taffy::AlignItems::STRETCH,
        AlignItems::Start => taffy::AlignItems::FLEX_START,
        AlignItems::Center => taffy::AlignItems::CENTER,
        AlignItems::End => taffy::AlignItems::FLEX_END,
        AlignItems::Baseline => taffy::AlignItems::BASELINE,
    }
}

/// Text has no baseline that runs downwards.
fn alignment_in_width(align: AlignItems) -> taffy::AlignItems {
    alignment(if align == AlignItems::Baseline { AlignItems::Start } else { align })
}

fn distribution(align: AlignContent) -> taffy::AlignContent {
    match align {
        AlignContent::Start => taffy::AlignContent::FLEX_START,
        AlignContent::Center => taffy::AlignContent::CENTER,
        AlignContent::End => taffy::AlignContent::FLEX_END,
        AlignContent::Stretch => taffy::AlignContent::STRETCH,
        AlignContent::SpaceBetween => taffy::AlignContent::SPACE_BETWEEN,
        AlignContent::SpaceAround => taffy::AlignContent::SPACE_AROUND,
        AlignContent::SpaceEvenly => taffy::AlignContent::SPACE_EVENLY,
    }
}

fn track(track: &Track) -> GridTemplateComponent<String> {
    let [least, most] = track.bounds();
    let least = match least {
        TrackBound::Auto | TrackBound::Share(_) => auto(),
        TrackBound::Units(units) => length(units),
        TrackBound::Percent(share) => percent(share / 100.0),
        TrackBound::MinContent => min_content(),
        TrackBound::MaxContent => max_content(),
    };
    let most = match most {
        TrackBound::Auto => auto(),
        TrackBound::Units(units) => length(units),
        TrackBound::Percent(share) => percent(share / 100.0),
        TrackBound::Share(share) => fr(share),
        TrackBound::MinContent => min_content(),
        TrackBound::MaxContent => max_content(),
    };
    GridTemplateComponent::Single(minmax(least, most))
}

fn direction(sizing: Sizing) -> taffy::Direction {
    if sizing.mirrored { taffy::Direction::Rtl } else { taffy::Direction::Ltr }
}

pub(in crate::ui) fn grid_style(tracks: &Tracks, sizing: Sizing) -> taffy::Style<String> {
    let columns = match (tracks.min_column_width(), tracks.columns()) {
        (Some(least), _) => vec![repeat(RepetitionCount::AutoFill, vec![minmax(length(least), fr(1.0))])],
        (None, []) => vec![track(&Track::Share(1.0))],
        (None, columns) => columns.iter().map(track).collect(),
    };
    taffy::Style {
        display: taffy::Display::Grid,
        direction: direction(sizing),
        padding: sides(sizing.padding).map(length),
        gap: taffy::Size { width: length(tracks.gap()), height: length(tracks.line_gap()) },
        align_items: alignment(tracks.align_items()),
        justify_items: alignment_in_width(tracks.justify_items()),
        align_content: distribution(tracks.align_content()),
        justify_content: distribution(tracks.justify()),
        grid_template_columns: columns,
        grid_template_rows: tracks.rows().iter().map(track).collect(),
        ..taffy::Style::DEFAULT
    }
}

/// taffy's own defaults for these methods copy a whole style and drop it, for each child.
const UNSET: &taffy::Style<String> = &taffy::Style::DEFAULT;

impl CoreStyle for Style {
    type CustomIdent = String;

    fn overflow(&self) -> taffy::Point<taffy::Overflow> {
        UNSET.overflow
    }

    fn position(&self) -> taffy::Position {
        UNSET.position
    }

    fn inset(&self) -> taffy::Rect<LengthPercentageAuto> {
        UNSET.inset
    }

    fn aspect_ratio(&self) -> Option<f32> {
        UNSET.aspect_ratio
    }

    fn border(&self) -> taffy::Rect<LengthPercentage> {
        UNSET.border
    }

    fn direction(&self) -> taffy::Direction {
        direction(self.sizing)
    }

    fn box_sizing(&self) -> taffy::BoxSizing {
        match self.sizing.box_sizing {
            Some(BoxSizing::ContentBox) => taffy::BoxSizing::ContentBox,
            Some(BoxSizing::BorderBox) | None => taffy::BoxSizing::BorderBox,
        }
    }

    fn size(&self) -> taffy::Size<Dimension> {
        self.extents(self.sizing.size).map(Dimension::from)
    }

    fn min_size(&self) -> taffy::Size<LengthPercentageAuto> {
        let least = self.extents(self.sizing.min_size);
        let stated = |axis, outer: f32| length((outer - self.sizing.added_padding(axis)).max(0.0));
        taffy::Size {
            width: self.least_width.map_or(least.width, |width| stated(0, width)),
            height: self.least_height.map_or(least.height, |height| stated(1, height)),
        }
    }

    fn max_size(&self) -> taffy::Size<LengthPercentageAuto> {
        self.extents(self.sizing.max_size)
    }

    fn margin(&self) -> taffy::Rect<LengthPercentageAuto> {
        if self.is_line {
            return taffy::Rect::zero();
        }
        let (Insets { top, right, bottom, left }, [across, down]) = (self.sizing.margin, self.sizing.auto_margins);
        let side = |is_auto, units| if is_auto { auto() } else { length(units) };
        taffy::Rect {
            left: side(across[0], left),
            right: side(across[1], right),
            top: side(down[0], top),
            bottom: side(down[1], bottom),
        }
    }

    fn padding(&self) -> taffy::Rect<LengthPercentage> {
        sides(self.sizing.padding).map(length)
    }
}

impl FlexboxContainerStyle for Style {
    fn flex_direction(&self) -> FlexDirection {
        match (self.in_row, self.flex.reverse()) {
            (true, false) => FlexDirection::Row,
            (true, true) => FlexDirection::RowReverse,
            (false, false) => FlexDirection::Column,
            (false, true) => FlexDirection::ColumnReverse,
        }
    }

    fn flex_wrap(&self) -> FlexWrap {
        match (self.flex.wrap_reverse(), self.flex.wrap()) {
            (true, _) => FlexWrap::WrapReverse,
            (false, true) => FlexWrap::Wrap,
            (false, false) => FlexWrap::NoWrap,
        }
    }

    fn gap(&self) -> taffy::Size<LengthPercentage> {
        let (along, across) = (self.flex.gap(), self.flex.line_gap());
        let (width, height) = if self.in_row { (along, across) } else { (across, along) };
        taffy::Size { width, height }.map(length)
    }

    fn align_items(&self) -> taffy::AlignItems {
        alignment(self.flex.align_items())
    }

    fn align_content(&self) -> taffy::AlignContent {
        distribution(if self.flex.wraps_either_way() { self.flex.align_content() } else { AlignContent::Stretch })
    }

    fn justify_content(&self) -> taffy::JustifyContent {
        match self.flex.justify() {
            Justify::Start => taffy::JustifyContent::FLEX_START,
            Justify::Center => taffy::JustifyContent::CENTER,
            Justify::End => taffy::JustifyContent::FLEX_END,
            Justify::SpaceBetween => taffy::JustifyContent::SPACE_BETWEEN,
            Justify::SpaceAround => taffy::JustifyContent::SPACE_AROUND,
            Justify::SpaceEvenly => taffy::JustifyContent::SPACE_EVENLY,
        }
    }
}

impl FlexboxItemStyle for Style {
    fn flex_grow(&self) -> f32 {
        self.sizing.grow
    }

    fn flex_basis(&self) -> Dimension {
        self.extent(self.sizing.basis).into()
    }

    fn flex_shrink(&self) -> f32 {
        self.sizing.shrink(usize::from(!self.in_row))
    }

    fn align_self(&self) -> Option<taffy::AlignSelf> {
        self.sizing.align_self.map(alignment)
    }
}

impl GridItemStyle for Style {
    fn grid_column(&self) -> taffy::Line<GridPlacement<String>> {
        self.grid_lines(0)
    }

    fn grid_row(&self) -> taffy::Line<GridPlacement<String>> {
        self.grid_lines(1)
    }

    fn justify_self(&self) -> Option<taffy::AlignSelf> {
        self.alignment_in_cell(0, self.sizing.justify_self).map(alignment_in_width)
    }

    fn align_self(&self) -> Option<taffy::AlignSelf> {
        self.alignment_in_cell(1, self.sizing.align_self).map(alignment)
    }
}
