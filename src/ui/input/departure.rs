//! Tells a node that was removed in the middle of a press that the press has ended, and reports its assured signals.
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
        if self.focus.pressed_by_space().is_some_and(|key| self.tree.is_within(key, top)) {
            self.move_focus(None);
        }
        self.cancel_where(|ui, captor| ui.tree.is_within(captor, top));
        self.owed().any(|key| self.tree.is_within(key, top))
    }

    fn owed(&self) -> impl Iterator<Item = NodeKey> {
        self.dispatch.owed().chain(self.callbacks.owed.iter().copied())
    }

    /// Calls `work` while the node is in the arena, unless it has gone for good.
    pub(in crate::ui) fn with_node<T>(
        &mut self,
        key: NodeKey,
        even_if_removed: bool,
        work: impl FnOnce(&mut Ui) -> T,
    ) -> Option<T> {
        if self.tree.slots.contains_key(key) {
            return Some(work(self));
        }
        let index = self.departures.0.iter().position(|subtree| even_if_removed && subtree.contains(key))?;
        // The passes must have nothing left to do for these nodes.
        self.settle();
        let top = self.tree.bring_back(self.departures.0.remove(index));
        let result = work(self);
        let mut subtree = self.tree.remove(top, true);
        self.stop_all_of(&mut subtree);
        self.departures.add(subtree);
        Some(result)
    }

    /// Gives an event that ends a press to a node's callbacks, and then to its widget, even if one of those removes it. A
    /// widget that is kept from its `Release` gets a `Cancel`.
    pub(super) fn deliver_end(&mut self, key: NodeKey, event: &Event) -> bool {
        self.callbacks.owed.push(key);
        let listeners = self.with_node(key, true, |ui| ui.event_listeners(key)).unwrap_or_default();
        let is_taken =
            listeners.into_iter().any(|id| self.with_node(key, true, |ui| ui.tell_listener(id, event)) == Some(true));
        let for_widget = match event {
            Event::Release(at) if is_taken || !self.tree.contains(key) => &Event::Cancel(at.pointer),
            _ => event,
        };
        let is_used = self.with_node(key, true, |ui| ui.tell_widget(key, for_widget)) == Some(true);
        self.pay_off(key);
        is_taken || is_used
    }

    /// Notes that a node has heard one thing that it was owed, and lets go of the subtrees that are owed no more.
    pub(in crate::ui) fn pay_off(&mut self, key: NodeKey) {
        if let Some(index) = self.callbacks.owed.iter().position(|&other| other == key) {
            self.callbacks.owed.swap_remove(index);
        }
        while let Some(index) = self.departures.0.iter().position(|own| !self.owed().any(|key| own.contains(key))) {
            let top = self.tree.bring_back(self.departures.0.remove(index));
            let subtree = self.tree.remove(top, false);
            self.drop_listeners(subtree);
        }
    }
}
