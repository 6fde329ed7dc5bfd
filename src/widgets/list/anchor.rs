//! Scrolls a list as its data changes, so that what the user is looking at, pressing or editing stays where it is.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

use super::{List, MOST_BUILT};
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
    fn fit_scroller(&self, count: usize) -> f64 {
        let [pitch, room] = self.anchor.measures.get();
        let pitch = self.row_height.map_or(pitch, f64::from);
        self.scroller.set_range([0.0, (count as f64 * pitch - room).max(0.0)]);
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
        let (from, pitch) = (self.scroller.offset()[1], self.fit_scroller(self.count));
        // A list that is emptied and filled again keeps its offset.
        if !rows.is_empty() && self.count > 0 {
            let shift = match moves.is_empty() {
                true => shift_to_gap(rows, old_keys, &self.keys),
                false => shift_to_follow(&moves, rows.len().max(8) as i64),
            };
            self.scroller.carry(from, from + shift as f64 * pitch);
        }
    }

    /// The old and the new index of the row that holds a node.
    fn move_of(ui: &Ui, list: Handle<Self>, node: NodeId) -> Option<[usize; 2]> {
        let mut lineage = std::iter::successors(Some(node), |&node| ui.parent(node));
        let row = ui.downcast::<ListRow>(lineage.find(|&node| ui.parent(node) == Some(list.into()))?)?;
        let old = ui[row].row_index();
        Some([old, ui[list].index_of(old)?])
    }

    /// Decides how far the list is scrolled in this frame.
    pub(super) fn settle_offset(ui: &mut Ui, list: Handle<Self>) {
        let (own, view) = (&ui[list], ui.view(list));
        own.anchor.measures.set([Self::default_pitch(&view).into(), Self::room(&view)]);
        Self::keep_row_in_use(ui, list);

        let (own, view) = (&ui[list], ui.view(list));
        let by_keyboard = ui.focus().filter(|&node| ui.view(node).shows_focus());
        let moved = by_keyboard.and_then(|node| Self::move_of(ui, list, node)).filter(|[old, new]| old != new);
        let strayed = moved.map(|[_, new]| new).filter(|new| !own.on_screen(&view).contains(new));
        let way = own.wanted.or(strayed).map_or(0.0, |index| own.way_to_row(index, &view));
        if way.abs() > 1e-3 {
            ui[list].scroller.move_by([0.0, way]);
        }
        ui[list].anchor.shown.set(Some(ui[list].scroll()));
    }

    fn keep_row_in_use(ui: &mut Ui, list: Handle<Self>) {
        let own = &ui[list];
        let (pitch, offset) = (own.fit_scroller(own.count), own.scroll());
        let in_use = ui.nodes_in_use().find_map(|node| Self::move_of(ui, list, node));
        match (in_use, own.anchor.shown.get()) {
            (Some([old, new]), Some(shown)) => {
                let kept = shown + (new as f64 - old as f64) * pitch;
                if (own.scroller.within_range(kept) - offset).abs() > 1e-3 {
                    let end = own.scroller.follows_end().then_some(f64::INFINITY).or((offset <= 0.0).then_some(0.0));
                    let own = &mut *ui[list];
                    own.anchor.resume = own.anchor.resume.or(end);
                    own.scroller.carry(offset, kept);
                }
            }
            (Some(_), None) => {}
            (None, _) => {
                if let Some(end) = own.anchor.resume {
                    (ui[list].anchor.resume, ui[list].wanted) = (None, None);
                    ui[list].scroller.move_by([0.0, end - offset]);
                }
            }
        }
    }
}
