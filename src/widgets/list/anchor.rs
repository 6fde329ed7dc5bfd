//! Scrolls a list as its data changes, so that what the user is looking at, pressing or editing stays where it is.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

use super::{Host, List, MOST_BUILT};
use crate::{Handle, ListRow, NodeId, Ui};

pub(super) struct Anchor {
    /// The default height of a row, and the height in which rows show, at the last update.
    measures: Cell<[f64; 2]>,
    /// The offset at the last update, unless the list has been scrolled on purpose since.
    shown: Cell<Option<f64>>,
    /// The start or the end, to go back to once no row is in use.
    resume: Option<f64>,
}

impl Anchor {
    pub fn new() -> Self {
        Self { measures: Cell::new([44.0, 0.0]), shown: Cell::new(None), resume: None }
    }

    /// Notes that it has moved to keep something in view.
    pub fn note_revealing(&mut self) {
        self.shown.set(None);
    }

    /// Notes that the user or the app has chosen where to look.
    pub fn note_scrolling(&mut self) {
        (self.shown, self.resume) = (Cell::new(None), None);
    }
}

/// How far to follow rows that have gone from one index to another, given from the topmost down. The topmost decides, unless
/// it has left its neighbours. Rows that have been sorted anew are not followed.
fn shift_to_follow(moves: &[[i64; 2]], screenful: i64) -> i64 {
    let (shift, mut votes) = (|[old, new]: &[i64; 2]| new - old, HashMap::new());
    for own in moves {
        *votes.entry(shift(own)).or_insert(0_usize) += 1;
    }
    let shared = moves.iter().map(shift).find(|shift| *shift == 0 || votes[shift] > 1 || moves.len() == 1);
    let still_close = || {
        moves.windows(2).find(|pair| (1..=screenful).contains(&(pair[1][1] - pair[0][1]))).map(|pair| shift(&pair[0]))
    };
    shared.or_else(still_close).unwrap_or(0)
}

/// How far to move when all the rows on show have gone: to between the nearest items that are still there.
fn shift_to_gap(gone: Range<usize>, old: &[u64], new: &[u64]) -> i64 {
    let places: HashMap<_, _> = new.iter().zip(0_i64..).collect();
    let (above, below) = old.split_at(gone.start.min(old.len()));
    let least = above.iter().rev().find_map(|key| places.get(key)).map_or(0, |index| index + 1);
    let most = below.iter().find_map(|key| places.get(key)).map_or(i64::MAX, |&index| index);
    let first = gone.start as i64;
    if least <= most { first.clamp(least, most) - first } else { 0 }
}

impl List {
    /// Tells the scroller how far this many rows go, and gives their height. It needs no frame, so what a change does is
    /// the same whether or not one has been drawn since the last.
    pub(super) fn fit_scroller(&self, count: usize) -> f64 {
        let [pitch, room] = self.anchor.measures.get();
        let pitch = self.row_height.map_or(pitch, f64::from);
        let down = match &self.measured {
            Some(measured) if measured.count == count => measured.range,
            Some(_) => count as f64 * pitch,
            None => (count as f64 * pitch - room).max(0.0),
        };
        self.scroller.set_range_down(down);
        pitch
    }

    /// The rows to hold still when the keys change. A list that is at its start, or follows its end, has none.
    pub(super) fn rows_on_show(&self) -> Range<usize> {
        let (pitch, [_, room]) = (self.fit_scroller(self.count), self.anchor.measures.get());
        let top = self.scroller.offset()[1];
        let (first, end) = ((top / pitch) as usize, ((top + room) / pitch).ceil() as usize);
        let is_at_an_end = top <= 0.0 || self.scroller.follows_end();
        if is_at_an_end { 0..0 } else { first..end.clamp(first + 1, first + MOST_BUILT) }
    }

    /// Scrolls after the rows that were on show, each of which is now at the index that `place` gives, if any.
    pub(super) fn hold_still(&mut self, rows: Range<usize>, old_keys: &[u64], place: impl Fn(usize) -> Option<usize>) {
        let moves = Vec::from_iter(rows.clone().filter_map(|old| Some([old as i64, place(old)? as i64])));
        // A list that is emptied and filled again keeps its offset.
        if !rows.is_empty() && self.count > 0 {
            let shift = match moves.is_empty() {
                true => shift_to_gap(rows, old_keys, &self.keys),
                false => shift_to_follow(&moves, rows.len().max(8) as i64),
            };
            self.shift(shift);
        } else {
            self.fit_scroller(self.count);
        }
    }

    /// Scrolls after rows that have moved down by so many places.
    pub(super) fn shift(&mut self, rows: i64) {
        let (from, pitch) = (self.scroller.offset()[1], self.fit_scroller(self.count));
        self.scroller.carry(from, from + rows as f64 * pitch);
    }

    /// The old and the new index of the row that holds a node.
    fn move_of<W: Host>(ui: &Ui, list: Handle<W>, node: NodeId) -> Option<[usize; 2]> {
        let mut lineage = std::iter::successors(Some(node), |&node| ui.parent(node));
        let row = ui.downcast::<ListRow>(lineage.find(|&node| ui.parent(node) == Some(list.into()))?)?;
        let old = ui[row].row_index();
        Some([old, ui[list].list().index_of(old)?])
    }

    /// Decides how far the list is scrolled in this frame, and has the rows that are then on screen.
    pub(super) fn show_rows<W: Host>(ui: &mut Ui, list: Handle<W>) {
        let (own, view) = (ui[list].list(), ui.view(list));
        own.anchor.measures.set([Self::default_pitch(&view).into(), Self::room(&view)]);
        own.scroller.set_range(own.range(&view));
        own.fit_scroller(own.count);
        let in_use = ui.nodes_in_use().find_map(|node| Self::move_of(ui, list, node));
        let held = in_use.zip(own.anchor.shown.get());
        let by_keyboard = ui.focus().filter(|&node| ui.view(node).shows_focus());
        let moved = by_keyboard.and_then(|node| Self::move_of(ui, list, node)).filter(|[old, new]| old != new);
        if let (None, Some(end)) = (in_use, own.anchor.resume) {
            let own = ui[list].list_mut();
            (own.anchor.resume, own.wanted) = (None, None);
            own.scroller.move_by([0.0, end - own.scroll()]);
        }
        if ui[list].list().measures_rows() {
            Self::measure_rows(ui, list, held.map(|(row, _)| row), moved.map(|[_, new]| new));
        } else {
            if let Some(([old, new], shown)) = held {
                let pitch = f64::from(ui[list].list().pitch(&ui.view(list)));
                Self::hold_at(ui, list, shown + (new as f64 - old as f64) * pitch);
            }
            let (own, view) = (ui[list].list(), ui.view(list));
            let strayed = moved.map(|[_, new]| new).filter(|new| !own.on_screen(&view).contains(new));
            let way = own.wanted.or(strayed).map_or(0.0, |index| own.way_to_row(index, &view));
            if way.abs() > 1e-3 {
                ui[list].list_mut().scroller.move_by([0.0, way]);
            }
            let rows = ui[list].list().on_screen(&ui.view(list));
            ui[list].list().note_shown();
            Self::arrange_rows(ui, list, rows);
        }
    }

    pub(super) fn note_shown(&self) {
        self.anchor.shown.set(Some(self.scroll()));
    }

    /// Takes the offset that keeps a row in use still, and notes an end that it leaves for that.
    pub(super) fn hold_at<W: Host>(ui: &mut Ui, list: Handle<W>, kept: f64) {
        let own = ui[list].list();
        let offset = own.scroll();
        if (own.scroller.within_range(kept) - offset).abs() > 1e-3 {
            let end = own.scroller.follows_end().then_some(f64::INFINITY).or((offset <= 0.0).then_some(0.0));
            let own = ui[list].list_mut();
            own.anchor.resume = own.anchor.resume.or(end);
            own.scroller.carry(offset, kept);
        }
    }
}
