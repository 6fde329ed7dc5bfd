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

    /// Notes that the user or the app has chosen where to look.
    pub fn note_scrolling(&mut self) {
        (self.shown, self.resume) = (Cell::new(None), None);
    }
}

/// How far to follow rows that have moved by `shifts`, from the topmost down: not at all if one has stayed, and else as
/// far as most have. Rows that have been shuffled share no shift, and are not followed.
fn common_shift(shifts: &[i64]) -> i64 {
    let mut votes = HashMap::new();
    for &shift in shifts {
        *votes.entry(shift).or_insert(0_usize) += 1;
    }
    let most = shifts.iter().rev().copied().max_by_key(|shift| votes[shift]);
    most.filter(|most| !votes.contains_key(&0) && (votes[most] > 1 || shifts.len() == 1)).unwrap_or(0)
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
    pub(super) fn hold_still(&mut self, rows: Range<usize>, place: impl Fn(usize) -> Option<usize>) {
        let shifts = Vec::from_iter(rows.filter_map(|old| Some(place(old)? as i64 - old as i64)));
        let (from, pitch) = (self.scroller.offset()[1], self.fit_scroller(self.count));
        if !shifts.is_empty() {
            self.scroller.carry(from, from + common_shift(&shifts) as f64 * pitch);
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
        own.anchor.measures.set([Self::default_pitch(view.font_size()).into(), Self::room(&view)]);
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
                    ui[list].anchor.resume = None;
                    ui[list].scroller.move_by([0.0, end - offset]);
                }
            }
        }
    }
}
