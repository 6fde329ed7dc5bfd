//! Finds the children of a node that touch an area, without looking at the others.
//!
//! The children's bounds are the leaves of a tree in which each entry holds the box around eight below it. Leaves are
//! sorted along a Z-order curve, so that neighbours in the tree are neighbours on screen, whenever enough of them have
//! moved to pay for the sort.

use crate::geometry::PixelRect;
use crate::work::Work;

const FAN: usize = 8;

/// Working space for sorting.
pub(super) type Leaves<K> = Vec<(u32, PixelRect, K)>;

pub(super) struct Index<K> {
    keys: Vec<K>,
    /// The leaves, then each level above them, up to one entry.
    levels: Vec<Vec<PixelRect>>,
    changes: usize,
}

impl<K> Default for Index<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), levels: Vec::new(), changes: 0 }
    }
}

impl<K: Copy> Index<K> {
    pub fn keys(&self) -> &[K] {
        &self.keys
    }

    pub fn bounds(&self) -> PixelRect {
        self.levels.last().and_then(|top| top.first()).copied().unwrap_or_default()
    }

    /// Adds a key with empty bounds, and returns its slot.
    pub fn push(&mut self, key: K) -> usize {
        self.keys.push(key);
        self.resize();
        self.keys.len() - 1
    }

    /// Removes a slot's key, and returns the key that takes over the slot.
    pub fn swap_remove(&mut self, slot: usize) -> Option<K> {
        let last = self.keys.len() - 1;
        self.set(slot, self.levels[0][last]);
        self.set(last, PixelRect::EMPTY);
        self.keys.swap_remove(slot);
        self.resize();
        self.keys.get(slot).copied()
    }

    fn resize(&mut self) {
        let (mut length, mut level) = (self.keys.len(), 0);
        loop {
            if level == self.levels.len() {
                self.levels.push(vec![self.bounds()]);
            }
            self.levels[level].resize(length, PixelRect::EMPTY);
            level += 1;
            if length <= 1 {
                return self.levels.truncate(level);
            }
            length = length.div_ceil(FAN);
        }
    }

    pub fn set(&mut self, mut slot: usize, mut bounds: PixelRect) {
        self.changes += 1;
        for level in &mut self.levels {
            if std::mem::replace(&mut level[slot], bounds) == bounds {
                return;
            }
            slot /= FAN;
            bounds = around(&level[slot * FAN..]);
        }
    }

    /// Sorts the leaves if that is due, and tells whether it did, since their slots have then changed.
    pub fn tidy(&mut self, leaves: &mut Leaves<K>) -> bool {
        let due = self.keys.len() > FAN * FAN && self.changes > self.keys.len() / 2;
        if due {
            self.changes = 0;
            leaves.extend(self.levels[0].iter().zip(&self.keys).map(|(&b, &key)| (z_order(b), b, key)));
            leaves.sort_unstable_by_key(|&(order, ..)| order);
            for (slot, (_, bounds, key)) in leaves.drain(..).enumerate() {
                (self.levels[0][slot], self.keys[slot]) = (bounds, key);
            }
            for level in 1..self.levels.len() {
                for slot in 0..self.levels[level].len() {
                    self.levels[level][slot] = around(&self.levels[level - 1][slot * FAN..]);
                }
            }
        }
        due
    }

    /// Visits, in no particular order, each key whose bounds pass `touches`.
    pub fn query(&self, touches: &impl Fn(PixelRect) -> bool, visit: &mut impl FnMut(K)) {
        if !self.keys.is_empty() {
            self.descend(self.levels.len() - 1, 0, touches, visit);
        }
    }

    fn descend(&self, level: usize, from: usize, touches: &impl Fn(PixelRect) -> bool, visit: &mut impl FnMut(K)) {
        Work::Layout.spend(FAN, 40);
        for (slot, &bounds) in self.levels[level].iter().enumerate().skip(from).take(FAN) {
            match level {
                _ if !touches(bounds) => {}
                0 => visit(self.keys[slot]),
                _ => self.descend(level - 1, slot * FAN, touches, visit),
            }
        }
    }
}

/// The box around the first group of `entries`.
fn around(entries: &[PixelRect]) -> PixelRect {
    entries.iter().take(FAN).fold(PixelRect::EMPTY, |all, &entry| all.union(entry))
}

/// Interleaves the bits of a rectangle's centre. Empty ones come last.
fn z_order(rect: PixelRect) -> u32 {
    let spread = |value: i32| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        steps.iter().fold(value as u32 & 0xffff, |bits, &(shift, mask)| (bits | bits << shift) & mask)
    };
    if rect.is_empty() { u32::MAX } else { spread(rect.left + rect.right) | spread(rect.top + rect.bottom) << 1 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn rect() -> impl Strategy<Value = PixelRect> {
        (0..500, 0..500, 0..60_u32, 0..60_u32)
            .prop_map(|(x, y, w, h)| PixelRect::new(x, y, w, h).intersection(PixelRect::EVERYWHERE))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 32, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn a_query_finds_what_a_scan_finds(edits in prop::collection::vec((0..6, any::<usize>(), rect(), rect()), 1..400)) {
            let (mut index, mut model) = (Index::default(), std::collections::BTreeMap::new());
            for (key, (edit, pick, bounds, area)) in edits.into_iter().enumerate() {
                let slot = if edit < 3 || model.is_empty() { index.push(key) } else { pick % model.len() };
                if edit == 5 {
                    model.remove(&index.keys()[slot]);
                    index.swap_remove(slot);
                } else {
                    model.insert(index.keys()[slot], bounds);
                    index.set(slot, bounds);
                }
                index.tidy(&mut Vec::new());
                let mut found = Vec::new();
                index.query(&|bounds| bounds.overlaps(area), &mut |key| found.push(key));
                found.sort_unstable();
                let scanned: Vec<_> = model.iter().filter(|(_, b)| b.overlaps(area)).map(|(&key, _)| key).collect();
                prop_assert_eq!(found, scanned);
                prop_assert_eq!(index.bounds(), model.values().fold(PixelRect::EMPTY, |all, &b| all.union(b)));
            }
        }
    }
}
