//! Finds who has read what has changed, in a tree of the paths that have been read.

use std::collections::{BTreeMap, BTreeSet};

use super::path::{Depth, Reading, Segment};

/// They count up, so whatever makes a node comes before what is on that node.
pub type WatcherId = u64;
pub type Dirty = BTreeSet<WatcherId>;

#[derive(Default)]
pub struct Watchers {
    here: BTreeSet<(Depth, WatcherId)>,
    below: BTreeMap<Segment, Watchers>,
}

impl Watchers {
    pub fn add(&mut self, id: WatcherId, Reading(path, depth): &Reading) {
        let place = path.iter().fold(self, |own, segment| own.below.entry(segment.clone()).or_default());
        place.here.insert((*depth, id));
    }

    pub fn remove(&mut self, id: WatcherId, Reading(path, depth): &Reading) {
        self.remove_at(path, (*depth, id));
    }

    fn remove_at(&mut self, path: &[Segment], entry: (Depth, WatcherId)) {
        let Some((first, rest)) = path.split_first() else {
            self.here.remove(&entry);
            return;
        };
        if let Some(next) = self.below.get_mut(first) {
            next.remove_at(rest, entry);
            if next.here.is_empty() && next.below.is_empty() {
                self.below.remove(first);
            }
        }
    }

    pub fn has(&self, segment: &Segment) -> bool {
        self.below.contains_key(segment)
    }

    /// The value at a path has become another, or has come or gone.
    pub fn note_replaced(&self, path: &[Segment], dirty: &mut Dirty) {
        self.visit(path, dirty, &|place, dirty| place.note_all(dirty));
    }

    /// The table at a path has other keys, or the list other items from an index on.
    pub(super) fn note_reshaped(&self, path: &[Segment], first_moved: Option<usize>, dirty: &mut Dirty) {
        self.visit(path, dirty, &|place, dirty| {
            place.note_from(Depth::Shape, dirty);
            if let Some(first) = first_moved {
                place.below.range(Segment::Index(first)..=Segment::Each).for_each(|(_, own)| own.note_all(dirty));
            }
        });
    }

    /// Has `arrive` called for what watches a path, and notes whoever has read the whole of something around it.
    fn visit(&self, path: &[Segment], dirty: &mut Dirty, arrive: &dyn Fn(&Self, &mut Dirty)) {
        let Some((first, rest)) = path.split_first() else { return arrive(self, dirty) };
        if matches!(first, Segment::Key(_) | Segment::Index(_)) {
            self.note_from(Depth::Whole, dirty);
        }
        let each = self.below.get(&Segment::Each).filter(|_| matches!(first, Segment::Index(_)));
        self.below.get(first).into_iter().chain(each).for_each(|next| next.visit(rest, dirty, arrive));
    }

    fn note_from(&self, depth: Depth, dirty: &mut Dirty) {
        dirty.extend(self.here.range((depth, 0)..).map(|&(_, id)| id));
    }

    fn note_all(&self, dirty: &mut Dirty) {
        self.note_from(Depth::Value, dirty);
        self.below.values().for_each(|next| next.note_all(dirty));
    }
}
