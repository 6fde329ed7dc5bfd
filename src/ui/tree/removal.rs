//! Takes subtrees out of the arena, for good or until they have been told of it.

use super::{Slot, Tree};
use crate::render::NodeKey;

/// Nodes that have been removed, the topmost first.
pub(in crate::ui) struct Subtree(pub Vec<(NodeKey, Box<Slot>)>);

impl Subtree {
    pub fn contains(&self, key: NodeKey) -> bool {
        self.0.iter().any(|(own, _)| *own == key)
    }
}

impl Tree {
    /// Removes a node with all below it. If they `will_return`, their keys are kept for them.
    pub fn remove(&mut self, top: NodeKey, will_return: bool) -> Subtree {
        self.list_lent();
        let Slot { parent, departed, .. } = *self.slots[top];
        if let Some(parent) = parent.filter(|_| !departed) {
            let index = self.index_in(parent, top);
            let Slot { children, layout, .. } = &mut *self.slots[parent];
            children.remove(index);
            if let Some(ledger) = &mut layout.ledger {
                ledger.remove(index);
            }
            self.mark(parent);
        }
        // Its callbacks may ask where it is, even if it was asleep or new.
        if will_return {
            let space = self.lineage(top).find_map(|key| self.slots[key].placed.space);
            self.slots[top].placed.drawn.edit().space = space;
        }
        let (mut doomed, mut removed) = (vec![top], Vec::new());
        while let Some(key) = doomed.pop() {
            self.unlist(key);
            doomed.extend(&self.slots[key].children);
            let slot = if will_return { self.slots.detach(key) } else { self.slots.remove(key) };
            removed.extend(slot.map(|slot| (key, slot)));
        }
        self.brought_back.retain(|&key| key != top);
        self.forget_lost_parents();
        Subtree(removed)
    }

    /// Makes the handles of nodes that were to return good again, and gives the topmost. They keep their last layout, and
    /// no parent lists them.
    pub fn bring_back(&mut self, Subtree(slots): Subtree) -> NodeKey {
        let (top, space) = (slots[0].0, slots[0].1.placed.space);
        for (key, mut slot) in slots {
            slot.departed = true;
            slot.placed.drawn.edit().space = slot.placed.space.or(space);
            self.slots.reattach(key, slot);
        }
        self.brought_back.push(top);
        self.forget_lost_parents();
        top
    }

    fn forget_lost_parents(&mut self) {
        for &key in &self.brought_back {
            self.slots[key].parent = self.slots[key].parent.filter(|&parent| self.slots.contains_key(parent));
        }
    }
}
