//! Where a list's rows lie.

use std::ops::Range;

use super::{List, MOST_BUILT};
use crate::widgets::scroller::Scroller;
use crate::{Data, NodeView, Rect, Size};

/// The rows that are on screen, whole or in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShownRows {
    /// The place of the topmost, from 0.
    pub first: usize,
    /// The place of the lowest.
    pub last: usize,
    /// How many rows come after that.
    pub remaining: usize,
}

impl From<ShownRows> for Data {
    fn from(ShownRows { first, last, remaining }: ShownRows) -> Self {
        Data::table([("first", first), ("last", last), ("remaining", remaining)])
    }
}

impl List {
    /// The height of a row, or what one that is measured counts as.
    pub(super) fn pitch(&self, view: &NodeView<'_>) -> f32 {
        self.row_height.unwrap_or_else(|| Self::default_pitch(view))
    }

    pub(super) fn default_pitch(view: &NodeView<'_>) -> f32 {
        view.part_size(Self::ROW, Self::usual_row(view.font_size())).height.max(1.0)
    }

    pub(super) fn usual_row(em: f32) -> Size {
        Size::new(0.0, 2.75 * em)
    }

    /// The height in which rows show, less what a docked keyboard covers.
    pub(super) fn room(view: &NodeView<'_>) -> f64 {
        let covered = view.scroll_size().height - view.rect().height;
        (view.content_rect().height - covered).max(0.0).into()
    }

    /// How far above the content box and below its top a row can be seen.
    pub(super) fn sight(&self, view: &NodeView<'_>) -> [f64; 2] {
        let top = view.content_rect().y;
        [if self.scroller.header > 0.0 { 0.0 } else { top }, view.rect().height - top].map(f64::from)
    }

    pub(super) fn range(&self, view: &NodeView<'_>) -> [f64; 2] {
        let wider = self.row_width.map(|width| width - view.content_rect().width).filter(|&more| more > 0.01);
        let all = self.count as f64 * f64::from(self.pitch(view));
        let down = self.measured.as_ref().map_or((all - Self::room(view)).max(0.0), |measured| measured.range);
        [wider.map_or(0.0, f64::from), down]
    }

    pub(super) fn on_screen(&self, view: &NodeView<'_>) -> Range<usize> {
        if let Some(measured) = &self.measured {
            return measured.rows();
        }
        let (offset, [above, below]) = (self.scroller.offset_within(self.range(view))[1], self.sight(view));
        let pitch = f64::from(self.pitch(view));
        let (first, end) = (((offset - above) / pitch) as usize, ((offset + below) / pitch).ceil() as usize);
        first..end.min(self.count).min(first.saturating_add(MOST_BUILT))
    }

    pub(super) fn shown_rows(&self, view: &NodeView<'_>) -> Option<ShownRows> {
        let rows = Some(self.on_screen(view)).filter(|rows| !rows.is_empty())?;
        Some(ShownRows { first: rows.start, last: rows.end - 1, remaining: self.count.saturating_sub(rows.end) })
    }

    /// How far below the top of the content box a row starts and ends. For one that has yet to be measured it is a guess.
    fn span_of(&self, index: usize, view: &NodeView<'_>) -> [f64; 2] {
        let (index, pitch) = (index.min(self.count.saturating_sub(1)), f64::from(self.pitch(view)));
        let top = index as f64 * pitch - self.scroller.offset_within(self.range(view))[1];
        self.measured.as_ref().and_then(|measured| measured.span_of(index)).unwrap_or([top, top + pitch])
    }

    pub(super) fn way_to_row(&self, index: usize, view: &NodeView<'_>) -> f64 {
        let [top, bottom] = self.span_of(index, view);
        Scroller::way_to(top, bottom, Self::room(view))
    }

    /// Where a row will be once it has been scrolled to.
    pub(super) fn box_in_view(&self, index: usize, view: &NodeView<'_>) -> Rect {
        let ([top, bottom], content) = (self.span_of(index, view), view.content_rect());
        let y = content.y + (top - self.way_to_row(index, view)) as f32;
        Rect { y, height: (bottom - top) as f32, ..content }
    }

    /// Where a row is, if all of it shows.
    pub(super) fn box_on_show(&self, index: usize, view: &NodeView<'_>) -> Option<Rect> {
        let [top, bottom] = self.span_of(index, view);
        (self.on_screen(view).contains(&index) && top > -0.5 && bottom < Self::room(view) + 0.5)
            .then(|| self.box_in_view(index, view))
    }

    /// The row at a height in the list's box.
    pub(super) fn row_at(&self, y: f32, view: &NodeView<'_>) -> Option<usize> {
        let y = f64::from(y - view.content_rect().y);
        self.on_screen(view)
            .find(|&index| matches!(self.span_of(index, view), [top, bottom] if (top..bottom).contains(&y)))
    }

    /// Leaves room at the top for what does not scroll.
    pub(in crate::widgets) fn set_header(&mut self, height: f32) {
        self.scroller.header = height;
    }

    pub(in crate::widgets) fn header(&self) -> f32 {
        self.scroller.header
    }
}
