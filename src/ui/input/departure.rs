//! Tells a node that was removed in the middle of a press that the press has ended.
//!
//! No callback may run inside [`Ui::remove`], and one that hears a `Cancel` may well use its node's handle. The subtree is
//! therefore set aside, and is back in the arena, though not in the tree, for as long as it is being told.

use crate::render::NodeKey;
use crate::ui::tree::Subtree;
use crate::ui::{Event, Ui};

/// The subtrees that have been removed, and are still owed an event.
#[derive(Default)]
pub(in crate::ui) struct Departures(Vec<Subtree>);

impl Departures {
    pub fn add(&mut self, subtree: Subtree) {
        self.0.push(subtree);
    }
}

impl Ui {
    /// Ends each press at or below a node that is about to be removed. Tells whether any node there is owed an event.
    pub(in crate::ui) fn end_presses_within(&mut self, top: NodeKey) -> bool {
        let is_within = |tree: &crate::ui::tree::Tree, key| tree.lineage(key).any(|above| above == top);
        if self.focus.pressed_by_space().is_some_and(|key| is_within(&self.tree, key)) {
            self.move_focus(None);
        }
        self.cancel_where(|ui, captor| is_within(&ui.tree, captor));
        self.dispatch.owed().any(|key| is_within(&self.tree, key))
    }

    /// Gives an event that ends a press to a node that has been removed, and runs all the callbacks that it leads to.
    pub(super) fn deliver_to_departed(&mut self, key: NodeKey, event: &Event) {
        let Some(index) = self.departures.0.iter().position(|subtree| subtree.contains(key)) else { return };
        // The passes must have nothing left to do for these nodes.
        self.settle();
        let top = self.tree.bring_back(self.departures.0.remove(index));
        self.deliver(key, event);
        for (other, event) in self.dispatch.take_owed(|other| self.tree.lineage(other).any(|above| above == top)) {
            self.deliver(other, &event);
        }
        self.run_queue();
        let mut subtree = self.tree.remove(top, false);
        self.stop_all_of(&mut subtree);
        self.drop_listeners(subtree);
    }
}
