//! Places rows of differing heights.
//!
//! Only the rows on screen have a known height. The offset therefore counts each row as one pitch: its whole part is the row
//! at the top, and the rest is the share of that which has gone by. There is no estimate to correct, and what shows depends on
//! the offset and the data alone. A wheel or a finger moves by a true distance, which is walked off row by row.

use std::ops::Range;

use super::{Host, List, MOST_BUILT};
use crate::widgets::scroller::Scroller;
use crate::{Handle, RowPlace, Ui, Work};

/// The longest move that is walked off, in design units. Further than that, nobody can tell.
const LONGEST_WALK: f64 = 10_000.0;

/// What the last update found.
#[derive(Default, PartialEq)]
pub(super) struct Measured {
    /// How many rows there were, and the greatest offset. That is exact once the last row shows.
    pub count: usize,
    pub range: f64,
    /// How far the children are scrolled.
    pub scroll: f64,
    first: usize,
    /// The top of each row on screen, and the bottom of the last, from the top of the content box.
    edges: Vec<f64>,
    /// The height of each, before it was rounded to pixels.
    heights: Vec<f32>,
}

impl Measured {
    pub fn rows(&self) -> Range<usize> {
        self.first..self.first + self.heights.len()
    }

    pub fn span_of(&self, index: usize) -> Option<[f64; 2]> {
        self.edges.get(index.checked_sub(self.first)?..)?.first_chunk().copied()
    }

    pub fn height_of(&self, index: usize) -> Option<f32> {
        self.heights.get(index.checked_sub(self.first)?).copied()
    }
}

/// The top of the content box lies this far below the top of this row.
#[derive(Clone, Copy)]
struct Spot(usize, f64);

/// Rounds a distance to so many binary places, so that it does not tell of the way by which it was reached.
fn without_noise(distance: f64, places: u8) -> f64 {
    let scale = f64::from(1 << places);
    (distance * scale).round() / scale
}

/// Builds rows as their heights are asked for.
struct Ruler<'a, W> {
    ui: &'a mut Ui,
    list: Handle<W>,
    count: usize,
    room: f64,
    /// Pixels to a unit.
    scale: f64,
    built: Range<usize>,
    heights: Vec<f32>,
}

impl<W: Host> Ruler<'_, W> {
    fn build(&mut self, rows: Range<usize>) {
        (self.heights, self.built) = (vec![0.0; rows.len()], rows.clone());
        if self.ui.get(self.list).is_some() {
            List::arrange_rows(self.ui, self.list, rows.clone());
            self.ui.update_layout();
        }
        for row in self.ui.get(self.list).into_iter().flat_map(|_| List::rows(self.ui, self.list)) {
            if let Some(height) = self.heights.get_mut(self.ui[row].row_index().wrapping_sub(rows.start)) {
                *height = self.ui.view(row).rect().height;
            }
        }
    }

    /// Whole pixels, so that rows keep their distance as they scroll.
    fn snapped(&self, length: f64) -> f64 {
        (length * self.scale).round() / self.scale
    }

    fn height(&mut self, index: usize) -> f64 {
        let (Range { start, end }, more) = (self.built.clone(), 1 + self.built.len() / 32);
        match index {
            _ if self.built.contains(&index) => {}
            // One such row fills the list, which ends every walk.
            _ if !Work::Layout.spend(self.built.len() + more, 1000) => return self.room + LONGEST_WALK,
            _ if index == end && end - start < 2 * MOST_BUILT => self.build(start..(end + more).min(self.count)),
            _ if index + 1 == start && end - start < 2 * MOST_BUILT => self.build(start.saturating_sub(more)..end),
            _ => self.build(index..index + 1),
        }
        self.snapped(self.heights[index - self.built.start].into()).max((self.scale.ceil() / self.scale).min(2.0))
    }

    /// The same place by the row that is at the top, unless it is before the start.
    fn rise(&mut self, Spot(mut row, mut down): Spot) -> Spot {
        while down < 0.0 && row > 0 {
            row -= 1;
            down += self.height(row);
        }
        Spot(row, down.max(0.0))
    }

    /// The nearest place that it can be scrolled to, and whether that is the end.
    fn settle(&mut self, spot: Spot) -> (Spot, bool) {
        let Spot(mut row, mut down) = self.rise(spot);
        while row + 1 < self.count && down >= self.height(row) {
            down -= self.height(row);
            row += 1;
        }
        let (mut end, mut bottom) = (row, -down);
        while end < self.count && end - row < MOST_BUILT && bottom < self.room {
            bottom += self.height(end);
            end += 1;
        }
        match end == self.count && bottom < self.room + 0.01 {
            true => (self.rise(Spot(row, down - (self.room - bottom))), true),
            false => (Spot(row, down), false),
        }
    }

    /// The place nearest to `from` at which a row shows.
    fn reveal(&mut self, from @ Spot(first, down): Spot, row: usize) -> Spot {
        let (mut top, mut next) = (-down, first);
        while next < row && top < self.room && next - first < MOST_BUILT {
            top += self.height(next);
            next += 1;
        }
        match next == row {
            true => Spot(first, from.1 + Scroller::way_to(top, top + self.height(row), self.room)),
            false => self.jump(row, row > first),
        }
    }

    fn jump(&mut self, row: usize, is_below: bool) -> Spot {
        Spot(row, if is_below { (self.height(row) - self.room).min(0.0) } else { 0.0 })
    }

    fn spot_at(&mut self, rows: f64) -> Spot {
        let row = ((rows + 1e-9) as usize).min(self.count - 1);
        Spot(row, without_noise((rows - row as f64).clamp(0.0, 1.0) * self.height(row), 10))
    }

    /// Leaves just the rows that show, and puts them in their places.
    fn finish(&mut self, Spot(row, down): Spot, [above, below]: [f64; 2], pitch: f64) -> Measured {
        let (mut first, mut top) = (row, -down);
        while first > 0 && top > -above && row - first < MOST_BUILT / 2 {
            first -= 1;
            top -= self.height(first);
        }
        let mut edges = vec![top];
        while first + edges.len() <= self.count && edges.len() <= MOST_BUILT && (top < below || edges.len() == 1) {
            top += self.height(first + edges.len() - 1);
            edges.push(top);
        }
        self.build(first..first + edges.len() - 1);
        let scroll = self.snapped(row as f64 * pitch) + down;
        for row in Vec::from_iter(self.ui.get(self.list).into_iter().flat_map(|_| List::rows(self.ui, self.list))) {
            let top = edges.get(self.ui[row].row_index().wrapping_sub(first)).map(|top| self.snapped(top + scroll));
            if let Some(place) = top.map(RowPlace::Down).filter(|&place| place != self.ui[row].row_place()) {
                self.ui[row].set_row_place(place);
            }
        }
        Measured { count: self.count, range: 0.0, scroll, first, edges, heights: std::mem::take(&mut self.heights) }
    }
}

impl Measured {
    /// How many rows lie below the content box, with the share of one that is cut.
    fn rows_below(&self, room: f64) -> f64 {
        let cut = |edges: &[f64]| ((edges[1] - room) / (edges[1] - edges[0])).clamp(0.0, 1.0);
        (self.count - self.rows().end) as f64 + self.edges.windows(2).map(cut).sum::<f64>()
    }
}

impl List {
    /// `held` is the old and the new index of a row to keep still, and `moved` the new one of a row to keep on screen.
    pub(super) fn measure_rows<W: Host>(ui: &mut Ui, list: Handle<W>, held: Option<[usize; 2]>, moved: Option<usize>) {
        let (own, view) = (ui[list].list(), ui.view(list));
        let Some(old) = own.measured.as_deref() else { return };
        let (count, room, pitch, sight) = (own.count, Self::room(&view), f64::from(own.pitch(&view)), own.sight(&view));
        if count == 0 {
            if *old != Measured::default() {
                ui[list].list_mut().measured = Some(Box::default());
            }
            return Self::arrange_rows(ui, list, 0..0);
        }
        let (offset, owed, goal) = (own.scroller.unbounded(), own.scroller.owed(), own.wanted.or(moved));
        let walked = owed.clamp(-LONGEST_WALK, LONGEST_WALK);
        // A bar or a key that has taken it as far as was known means the end.
        let is_sent_to_end = offset > 0.0 && offset == old.range && old.count == count && old.rows_below(room) > 1e-3;
        let rows = match owed == walked {
            true if is_sent_to_end => count as f64,
            true => offset / pitch,
            false => (own.scroll() + owed - walked).max(0.0) / pitch,
        };
        let held = held.and_then(|[was, now]| Some(Spot(now, -old.span_of(was)?[0])));
        let (first, reach) = ((rows as usize).min(count - 1), 2 * own.built.len() + 8);
        let strayed = moved.filter(|&row| held.is_none() && row.abs_diff(first) > reach);
        // Rows that may stay on screen must not go while others are measured.
        let start = held.map(|spot| spot.0).or(strayed).unwrap_or(first);
        let near = own.built.indices().filter(|&row| row < count && row.abs_diff(start) <= reach);
        let near = near.fold(start..start + 1, |all, row| all.start.min(row)..all.end.max(row + 1));

        let scale = f64::from(ui.viewport().scale()[1]).max(1e-3);
        let mut ruler = Ruler { ui, list, count, room, scale, built: 0..0, heights: Vec::new() };
        ruler.build(near);
        let spot = held.or_else(|| Some(ruler.jump(strayed?, strayed? > first))).unwrap_or_else(|| ruler.spot_at(rows));
        let (Spot(row, down), _) = ruler.settle(spot);
        let (mut spot, mut is_at_end) = ruler.settle(Spot(row, down + walked));
        if let Some(goal) = goal {
            let shown = ruler.reveal(spot, goal.min(count - 1));
            (spot, is_at_end) = ruler.settle(shown);
        }
        let reached = without_noise((spot.0 as f64 + spot.1 / ruler.height(spot.0)) * pitch, 20);
        let has_moved = owed != 0.0 || strayed.is_some() || spot.0 != row || (spot.1 - down).abs() > 0.01;
        let mut new = ruler.finish(spot, sight, pitch);
        new.range = reached + if is_at_end { 0.0 } else { without_noise(new.rows_below(room) * pitch, 20).max(0.02) };

        let Some(own) = ui.get(list).map(|host| host.list()).filter(|own| own.measures_rows()) else { return };
        own.scroller.set_range_down(new.range);
        if own.measured.as_deref() != Some(&new) {
            ui[list].list_mut().measured = Some(Box::new(new));
        }
        if has_moved || is_sent_to_end {
            ui[list].list_mut().scroller.arrive(reached);
        } else if held.is_some() {
            Self::hold_at(ui, list, reached);
        }
        ui[list].list().note_shown();
    }
}
