//! Lets each of many children sleep while it is far off screen. It then keeps nothing for drawing, and a long column does not visit it.

use smallvec::SmallVec;

use super::place::{Pass, Purpose};
use crate::geometry::{PixelRect, Rect, Transform};
use crate::paint::in_node;
use crate::render::NodeKey;
use crate::ui::tree::Slot;
use crate::ui::tree::placed::{Rest, Space};
use crate::ui::{Arrangement, Ui};
use crate::work;

/// A subtree wakes whole, so a larger one stays awake.
const MOST_NODES: usize = 256;

impl Slot {
    /// Whether something other than its place on screen has a say in when it must be placed, or needs to know that place.
    fn is_restless(&self) -> bool {
        let (status, list) = (self.status, &self.placed.list);
        self.floats
            || self.layout.arrangement == Arrangement::SafeArea
            || status.hovered
            || status.pressed
            || status.focused
            || !self.ties.animations.is_empty()
            || self.styled.as_ref().is_some_and(|styled| styled.is_blending())
            || self.placed.due
            || self.placed.is_ticking
            || self.placed.is_upcoming
            || list.has_history()
            || list.scroll.is_some()
    }

    /// The box around itself and all that it draws, in its own units.
    fn extent(&self) -> Rect {
        let shadows = self.look().and_then(|look| look.box_shadows()).unwrap_or(self.node().box_shadows());
        let shadows = shadows.iter().map(|shadow| shadow.extent(self.whole()));
        let drawn = self.placed.list.mapped().filter_map(|(own, scope)| Some(in_node(own.extent()?, scope)));
        shadows.chain(drawn).fold(self.whole(), Rect::union)
    }
}

impl Pass<'_> {
    /// Nodes stay awake this near, so that to scroll a little back and forth paints nothing again.
    fn surroundings(&self) -> PixelRect {
        let screen = self.viewport.pixels();
        screen.grown([screen.width(), screen.height()].map(|side| side.max(64) as i32))
    }

    fn is_far(&self, bounds: Rect, transform: Transform) -> bool {
        !PixelRect::around(transform.map_bounds(bounds)).grown([1; 2]).overlaps(self.surroundings())
    }

    /// Whether a node that is asleep can stay so in this space.
    pub(super) fn sleeps_on(&self, key: NodeKey, space: &Space) -> bool {
        let slot = &self.tree.slots[key];
        let Rest::Asleep(bounds) = slot.placed.rest else { return false };
        !slot.node().visible() || self.is_far(bounds, space.placement.transform)
    }

    /// Puts a node that has just been placed to sleep, with all below it, if it can be.
    pub(super) fn try_to_sleep(&mut self, key: NodeKey) {
        let slot = &self.tree.slots[key];
        let Some(parent) = slot.parent.filter(|&parent| self.tree.is_crowded(parent)) else { return };
        let (above, is_hidden) = (&self.tree.slots[parent], !slot.node().visible());
        let Some(own) = slot.placed.space else { return };
        let (transform, is_in_ledger) = (own.placement.transform, above.layout.ledger.is_some());
        // A ledger finds only the children in its flow.
        let is_out_of_the_way = match is_in_ledger && !slot.layout.sizing.in_flow {
            true => is_hidden,
            false => slot.placed.shown.is_empty() && self.is_far(Rect::default(), transform),
        };
        // A screen reader is told of every node that moves.
        let is_needed = self.purpose == Purpose::Waking
            || self.touched.is_some()
            || self.overload.has_left_out()
            || above.placed.list.cross_fades;
        if !is_out_of_the_way || is_needed || work::is_spent() || !transform.is_drawable() {
            return;
        }
        let Some(nodes) = self.calm_subtree(key) else { return };
        let extent = |&key: &NodeKey| {
            let slot = &self.tree.slots[key];
            let to_top = transform.inverse().after(slot.placed.space?.placement.transform);
            Some(Rect::from_edges(to_top.map_bounds(slot.extent())))
        };
        let bounds = nodes.iter().filter_map(extent).fold(Rect::default(), Rect::union);
        if !(is_hidden || (bounds.width + bounds.height).is_finite() && self.is_far(bounds, transform)) {
            return;
        }
        if is_in_ledger && !is_hidden {
            self.note_overhang(key, parent, transform.map_bounds(bounds));
        }
        self.stage.remove(key);
        for &key in &nodes {
            let slot = &mut self.tree.slots[key];
            slot.placed.drawn = Default::default();
            if let Some(caption) = slot.node().caption() {
                caption.forget_glyphs();
            }
            self.pictures.forget(key);
            self.gallery.cease_to_expect(key);
        }
        self.tree.slots[key].placed.rest = Rest::Asleep(bounds);
        self.put_to_sleep += 1;
    }

    /// The nodes of a subtree, if all may sleep. Those that only a recent change keeps awake may the next time.
    fn calm_subtree(&mut self, top: NodeKey) -> Option<SmallVec<[NodeKey; 16]>> {
        let (mut nodes, mut is_calm, mut next) = (SmallVec::<[_; 16]>::from_slice(&[top]), true, 0);
        while let Some(&key) = nodes.get(next) {
            let slot = &self.tree.slots[key];
            let is_too_large = nodes.len() + slot.children.len() > MOST_NODES || self.tree.is_crowded(key);
            if is_too_large || slot.placed.space.is_none() || slot.is_restless() || (self.is_held)(key) {
                return None;
            }
            nodes.extend_from_slice(&slot.children);
            is_calm &= std::mem::replace(&mut self.tree.slots[key].placed.rest, Rest::Calm) == Rest::Calm;
            next += 1;
        }
        is_calm.then_some(nodes)
    }

    /// The top and the bottom of some pixels, in the units in which a node's children are laid out.
    fn heights_in(&self, key: NodeKey, [left, top, right, bottom]: [f64; 4]) -> Option<[f64; 2]> {
        let Space { placement, scroll, .. } = self.tree.slots[key].placed.space?;
        let back = placement.transform.is_drawable().then(|| placement.transform.inverse())?;
        let corners =
            [[left, top], [right, top], [left, bottom], [right, bottom]].map(|at| back.apply(at)[1] + scroll[1]);
        Some([corners.into_iter().fold(f64::MAX, f64::min), corners.into_iter().fold(f64::MIN, f64::max)])
    }

    fn note_overhang(&mut self, key: NodeKey, column: NodeKey, pixels: [f64; 4]) {
        let layout = &self.tree.slots[key].layout;
        let (own_top, height) = (f64::from(layout.offset.y), f64::from(layout.size.height));
        let overhang =
            self.heights_in(column, pixels).map_or(0.0, |[top, bottom]| (own_top - top).max(bottom - own_top - height));
        let ledger = self.tree.ledger_of(column);
        ledger.overhang = ledger.overhang.max(overhang as f32);
    }

    /// Places the children of a long column that are awake, or are near enough to wake. Tells whether its ledger could find them.
    pub(super) fn place_from_ledger(&mut self, key: NodeKey) -> bool {
        let PixelRect { left, top, right, bottom } = self.surroundings();
        let Some([from, to]) = self.heights_in(key, [left, top, right, bottom].map(f64::from)) else { return false };
        let Some(mut ledger) = self.tree.slots[key].layout.ledger.take_if(|own| own.arranged().is_some()) else {
            return false;
        };
        let (mut keys, overhang) = (std::mem::take(&mut ledger.awake), f64::from(ledger.overhang));
        keys.retain(|&child| self.tree.slots.get(child).is_some_and(|slot| !slot.placed.is_asleep()));
        let near =
            ledger.arranged().into_iter().flat_map(|own| own.between((from - overhang) as f32, (to + overhang) as f32));
        let children = &self.tree.slots[key].children;
        keys.extend(near.map(|index| children[index]));
        keys.sort_unstable();
        keys.dedup();
        self.tree.slots[key].layout.ledger = Some(ledger);
        for &child in &keys {
            self.place(child);
        }
        keys.retain(|&child| !self.tree.slots[child].placed.is_asleep());
        self.tree.ledger_of(key).awake = keys;
        true
    }

    /// Adds to `changed` each node that is asleep and has one of them below it.
    pub(super) fn wake_above(&mut self, changed: &mut Vec<NodeKey>) {
        for index in 0..changed.len() {
            let slots = &self.tree.slots;
            let unplaced =
                self.tree.lineage(changed[index]).skip(1).take_while(|&key| slots[key].placed.space.is_none());
            if let Some(top) = unplaced.last().filter(|&top| slots[top].placed.rest != Rest::New) {
                self.tree.slots[top].placed.rouse();
                changed.push(top);
            }
        }
    }
}

impl Ui {
    /// Places those of these nodes that are asleep, in a tree that has settled. They stay awake at least until something next changes.
    pub(in crate::ui) fn wake(&mut self, keys: impl IntoIterator<Item = NodeKey>) {
        for key in keys {
            if self.tree.contains(key) && self.tree.slots[key].placed.space.is_none() {
                self.tree.slots[key].placed.rouse();
                self.passes.changed.push(key);
            }
        }
        if !self.passes.changed.is_empty() {
            let _allowance = self.allowance();
            self.place(Purpose::Waking);
        }
    }
}
