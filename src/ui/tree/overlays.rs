//! Lists the nodes that float over the rest, and the modal and the stacked ones among them that are open.

use super::{Place, Tree};
use crate::render::{NodeKey, Stage};
use crate::ui::Overlay;
use crate::work::Work;

#[derive(Default)]
pub(in crate::ui) struct Overlays {
    all: Vec<NodeKey>,
    /// From the bottom up.
    modals: Vec<Modal>,
    /// In the order that they were shown.
    stacked: Vec<NodeKey>,
}

/// A modal overlay that is open.
struct Modal {
    key: NodeKey,
    /// Where the focus goes back to when it closes.
    focus_before: Bookmark,
}

/// The node that had the focus, and its place in case it goes.
pub(in crate::ui) struct Bookmark {
    pub node: Option<NodeKey>,
    pub place: Option<Place>,
}

impl Overlays {
    pub fn all(&self) -> impl ExactSizeIterator<Item = NodeKey> {
        self.all.iter().copied()
    }

    /// One of [`all`](Self::all), for a loop that changes other things as it goes.
    pub fn get(&self, index: usize) -> NodeKey {
        self.all[index]
    }

    pub fn docks(&self, tree: &Tree) -> impl Iterator<Item = NodeKey> {
        self.all().filter(|&key| tree.slots[key].is_docked())
    }

    /// The nodes that an overlay has asked to be updated at every change: its parent, or itself if it is stacked.
    pub fn watching_parents(&self, tree: &Tree) -> impl Iterator<Item = NodeKey> {
        let watchers = |key: NodeKey| {
            let slot = &tree.slots[key];
            let own = slot.node().overlay()?;
            let is_watching = own.is_stacked() && slot.node().visible();
            Some([slot.parent.filter(|_| own.updates_parent), is_watching.then_some(key)])
        };
        self.all().filter_map(watchers).flatten().flatten()
    }

    pub fn add(&mut self, key: NodeKey) {
        self.all.push(key);
    }

    pub fn remove(&mut self, key: NodeKey) {
        // Subtrees are removed from their last node back.
        if let Some(index) = self.all.iter().rposition(|&other| other == key) {
            self.all.remove(index);
        }
        self.stacked.retain(|&other| other != key);
    }

    /// Moves the nodes whose widgets have begun or ceased to float, on stage and in layout.
    pub fn refloat(&mut self, tree: &mut Tree, stage: &mut Stage, root: NodeKey) {
        for key in tree.refloated() {
            let slot = &mut tree.slots[key];
            let Some(parent) = slot.parent else { continue };
            slot.floats = !slot.floats;
            if slot.floats {
                self.add(key);
            } else {
                self.remove(key);
            }
            stage.reparent(key, if slot.floats { root } else { parent });
            tree.forget(key);
            tree.mark(parent);
        }
    }

    pub fn top_modal(&self) -> Option<NodeKey> {
        self.modals.last().map(|modal| modal.key)
    }

    /// The node inside which pointers and shortcuts work, if a modal overlay is open.
    pub fn scope(&self, tree: &Tree) -> Option<NodeKey> {
        let top = self.top_modal()?;
        let wider = tree.slots.get(top).and_then(|slot| slot.node().overlay()?.scope);
        Some(wider.map(|node| node.0).filter(|&wider| tree.is_within(top, wider)).unwrap_or(top))
    }

    /// Puts a modal or a stacked overlay on top of its like if it has just been shown. Tells whether a modal one has opened.
    pub fn open_if_shown(&mut self, tree: &Tree, key: NodeKey, focus_before: impl FnOnce() -> Bookmark) -> bool {
        if is_shown_stacked(tree, key) && Work::Layout.spend(self.stacked.len(), 4) && !self.stacked.contains(&key) {
            self.stacked.push(key);
        }
        let opens = is_shown_modal(tree, key)
            && Work::Layout.spend(self.modals.len(), 4)
            && self.modals.iter().all(|modal| modal.key != key);
        if opens {
            self.modals.push(Modal { key, focus_before: focus_before() });
        }
        opens
    }

    /// Closes the overlays that are no longer shown. Each modal one that is on top by then tells `give_focus` where the focus
    /// goes back to, and any other leaves that to the one above it.
    pub fn close_hidden(&mut self, tree: &mut Tree, mut give_focus: impl FnMut(&mut Tree, Bookmark)) {
        self.stacked.retain(|&key| is_shown_stacked(tree, key));
        for index in (0..self.modals.len()).rev() {
            if !is_shown_modal(tree, self.modals[index].key) {
                let closed = self.modals.remove(index);
                match self.modals.get_mut(index) {
                    Some(above) => above.focus_before = closed.focus_before,
                    None => give_focus(tree, closed.focus_before),
                }
            }
        }
    }

    /// Whether no modal overlay lies over the node. Keys and the focus stay inside the topmost.
    pub fn lets_keys_reach(&self, tree: &Tree, key: NodeKey) -> bool {
        self.top_modal().is_none_or(|top| tree.is_within(key, top))
    }

    /// Pointers also reach an overlay that is not modal, since that lies over all.
    pub fn lets_pointers_reach(&self, tree: &Tree, key: NodeKey) -> bool {
        let floats_free = |top: NodeKey| tree.slots[top].node().overlay().is_some_and(|overlay| !overlay.modal);
        self.scope(tree).is_none_or(|scope| tree.is_within(key, scope))
            || tree.chain(key).last().is_some_and(floats_free)
    }

    /// How far a stacked overlay lies above the bottom of a room this high, unless it is hidden or has been pushed out.
    pub fn rise_in_stack(&self, tree: &Tree, key: NodeKey, room: f32) -> Option<f32> {
        let mut taken = None::<f32>;
        for &other in self.stacked.iter().rev().take_while(|_| Work::Layout.spend(1, 4)) {
            let layout = &tree.slots[other].layout;
            let margin = layout.sizing.margin;
            let rise = taken.map_or(margin.bottom, |taken| taken.max(margin.bottom));
            if taken.replace(rise + layout.size.height + margin.top).is_some() && rise + layout.size.height > room {
                return None;
            }
            if other == key {
                return Some(rise);
            }
        }
        None
    }

    /// Its order on stage: modal ones lie over all other nodes in the order that they opened, and the rest over those.
    pub fn order(&self, key: NodeKey, sequence: u64) -> (i32, u64) {
        let level = self.modals.iter().take_while(|_| Work::Layout.spend(1, 4)).position(|modal| modal.key == key);
        (i32::MAX, level.map_or(1 << 63 | sequence, |level| 1 << 62 | level as u64))
    }
}

fn is_shown_stacked(tree: &Tree, key: NodeKey) -> bool {
    tree.slots[key].node().overlay().is_some_and(Overlay::is_stacked) && tree.is_shown(key)
}

fn is_shown_modal(tree: &Tree, key: NodeKey) -> bool {
    tree.is_shown(key) && tree.slots[key].node().overlay().is_some_and(|overlay| overlay.modal)
}
