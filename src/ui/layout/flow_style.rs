//! Puts a node's keys in taffy's terms.

use taffy::style_helpers::{auto, fr, length, minmax, percent, repeat, span, zero};
use taffy::{
    CoreStyle, Dimension, FlexDirection, FlexWrap, FlexboxContainerStyle, FlexboxItemStyle, GridItemStyle,
    GridPlacement, GridTemplateComponent, LengthPercentage, LengthPercentageAuto, RepetitionCount,
};

use crate::geometry::{Extent, Insets};
use crate::ui::tree::layout::Sizing;
use crate::ui::{AlignItems, Flex, Justify, Track, Tracks};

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
    fn extents(&self, extents: [Extent; 2]) -> taffy::Size<LengthPercentageAuto> {
        let [width, height] = extents.map(|extent| match extent {
            Extent::Units(units) if !self.is_line => length(units),
            Extent::Percent(share) if !self.is_line => percent(share / 100.0),
            _ => auto(),
        });
        taffy::Size { width, height }
    }
}

fn sides(Insets { top, right, bottom, left }: Insets) -> taffy::Rect<f32> {
    taffy::Rect { left, right, top, bottom }
}

fn alignment(align: AlignItems) -> taffy::AlignItems {
    match align {
        AlignItems::Stretch => taffy::AlignItems::STRETCH,
        AlignItems::Start => taffy::AlignItems::START,
        AlignItems::Center => taffy::AlignItems::CENTER,
        AlignItems::End => taffy::AlignItems::END,
        AlignItems::Baseline => taffy::AlignItems::BASELINE,
    }
}

fn direction(sizing: Sizing) -> taffy::Direction {
    if sizing.mirrored { taffy::Direction::Rtl } else { taffy::Direction::Ltr }
}

pub(in crate::ui) fn grid_style(tracks: &Tracks, sizing: Sizing) -> taffy::Style<String> {
    // Unlike CSS's `1fr`, a share does not widen for a long word, so that equal columns stay equal.
    let track = |track: &Track| {
        GridTemplateComponent::Single(match *track {
            Track::Auto => auto(),
            Track::Units(units) => length(units),
            Track::Percent(share) => percent(share / 100.0),
            Track::Share(share) => minmax(zero(), fr(share)),
        })
    };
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
        align_content: taffy::AlignContent::START,
        grid_template_columns: columns,
        grid_template_rows: tracks.rows().iter().map(track).collect(),
        ..taffy::Style::DEFAULT
    }
}

impl CoreStyle for Style {
    type CustomIdent = String;

    fn direction(&self) -> taffy::Direction {
        direction(self.sizing)
    }

    fn size(&self) -> taffy::Size<Dimension> {
        self.extents(self.sizing.size).map(Dimension::from)
    }

    fn min_size(&self) -> taffy::Size<LengthPercentageAuto> {
        let least = self.extents(self.sizing.min_size);
        taffy::Size {
            width: self.least_width.map_or(least.width, length),
            height: self.least_height.map_or(least.height, length),
        }
    }

    fn max_size(&self) -> taffy::Size<LengthPercentageAuto> {
        self.extents(self.sizing.max_size)
    }

    fn margin(&self) -> taffy::Rect<LengthPercentageAuto> {
        sides(if self.is_line { Insets::default() } else { self.sizing.margin }).map(length)
    }

    fn padding(&self) -> taffy::Rect<LengthPercentage> {
        sides(self.sizing.padding).map(length)
    }
}

impl FlexboxContainerStyle for Style {
    fn flex_direction(&self) -> FlexDirection {
        if self.in_row { FlexDirection::Row } else { FlexDirection::Column }
    }

    fn flex_wrap(&self) -> FlexWrap {
        if self.flex.wrap() { FlexWrap::Wrap } else { FlexWrap::NoWrap }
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
        if self.flex.wrap() { taffy::AlignContent::START } else { taffy::AlignContent::STRETCH }
    }

    fn justify_content(&self) -> taffy::JustifyContent {
        match self.flex.justify() {
            Justify::Start => taffy::JustifyContent::START,
            Justify::Center => taffy::JustifyContent::CENTER,
            Justify::End => taffy::JustifyContent::END,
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

    /// A size in design units is kept, so that an icon beside a long label is not squeezed with it.
    fn flex_shrink(&self) -> f32 {
        if matches!(self.sizing.size[usize::from(!self.in_row)], Extent::Units(_)) { 0.0 } else { 1.0 }
    }

    fn align_self(&self) -> Option<taffy::AlignSelf> {
        self.sizing.align_self.map(alignment)
    }
}

impl GridItemStyle for Style {
    fn grid_column(&self) -> taffy::Line<GridPlacement<String>> {
        span(self.sizing.more_cells[0] + 1)
    }

    fn grid_row(&self) -> taffy::Line<GridPlacement<String>> {
        span(self.sizing.more_cells[1] + 1)
    }

    fn align_self(&self) -> Option<taffy::AlignSelf> {
        self.sizing.align_self.map(alignment)
    }
}
