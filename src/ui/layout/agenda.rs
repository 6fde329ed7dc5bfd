//! Keeps what layout has yet to do as changes come in, and has a pass do it.

use std::collections::BinaryHeap;

use super::Pass;
use crate::render::NodeKey;
use crate::ui::tree::Tree;
use crate::ui::tree::layout::{Rules, Sizing};

/// The nodes that layout has yet to visit. The lists are kept between frames for their memory.
#[derive(Default)]
pub(in crate::ui) struct Agenda {
    /// Deepest first.
    climbing: BinaryHeap<(u32, NodeKey)>,
    descending: Vec<NodeKey>,
}

impl Agenda {
    pub fn run(&mut self, pass: &mut Pass<'_>) {
        crate::work::begin_pass();
        for index in 0..pass.changed.len() {
            self.add_changed(pass, pass.changed[index]);
        }
        self.climb(pass);
        self.descend(pass);
    }

    /// Notes that a node is about to be removed from `parent`.
    pub fn add_removal(&mut self, tree: &mut Tree, key: NodeKey, parent: NodeKey) {
        let layout = &tree.slots[key].layout;
        let scrollers = layout.scrollers;
        if layout.sizing.in_flow || tree.slots[parent].layout.ledger.is_some() {
            self.reflow(tree, parent);
        }
        self.count_scrollers(tree, parent, -scrollers.cast_signed());
    }

    /// Has a changed node answer again, unless nothing that layout reads of it differs.
    fn add_changed(&mut self, pass: &mut Pass<'_>, key: NodeKey) {
        let slot = &mut pass.tree.slots[key];
        let arrangement = slot.node().arrangement();
        let new = Sizing::of(slot, &arrangement);
        let old = slot.layout.sizing;
        let differs = old != new || arrangement != slot.layout.arrangement;
        // The size of a row, a column or a grid follows from its children alone, so scrolling one lays out nothing.
        let is_measured = !(slot.layout.shares_room() && slot.layout.remembers_all);
        if !(std::mem::take(&mut slot.layout.content_changed) && is_measured || differs) {
            return;
        }
        let parent = slot.parent;
        if differs {
            let more = i32::from(arrangement.scrolls_down()) - i32::from(slot.layout.arrangement.scrolls_down());
            pass.tree.rules.set(&mut slot.layout.rules, Rules { sizing: new, arrangement });
            (slot.layout.remembers_all, slot.layout.needs_arranging) = (false, true);
            if let Some(ledger) = &mut slot.layout.ledger {
                ledger.tallies.clear();
                ledger.arranged_for = None;
            }
            self.reflow_around(pass.tree, key, old.in_flow);
            self.count_scrollers(pass.tree, key, more);
        }
        self.ask_again(pass.tree, key);
        if let Some(parent) = parent.filter(|_| new.concerns_parent(&old))
            && std::mem::replace(&mut pass.tree.slots[parent].layout.told_in, pass.number) != pass.number
        {
            pass.changed.push(parent);
        }
    }

    /// Goes up from each node for as long as the answers differ.
    fn climb(&mut self, pass: &mut Pass<'_>) {
        while let Some((_, key)) = self.climbing.pop() {
            if pass.tree.slots.contains_key(key) && !pass.is_left_to_rest(key) && !pass.answers_hold(key) {
                let slot = &mut pass.tree.slots[key];
                slot.layout.answers.clear();
                (slot.layout.remembers_all, slot.layout.needs_size) = (true, true);
                self.descending.push(key);
                let is_in_flow = slot.layout.sizing.in_flow;
                self.reflow_around(pass.tree, key, is_in_flow);
            }
        }
    }

    /// Hands sizes down, from the shallowest node.
    fn descend(&mut self, pass: &mut Pass<'_>) {
        self.descending.retain(|&key| pass.tree.slots.contains_key(key) && !pass.is_left_to_rest(key));
        self.descending.sort_unstable_by_key(|&key| pass.tree.slots[key].depth);
        for key in self.descending.drain(..) {
            if pass.tree.slots[key].layout.needs_size {
                pass.size_alone(key);
            }
            if pass.tree.slots[key].layout.needs_arranging {
                pass.arrange(key);
            }
        }
    }

    fn ask_again(&mut self, tree: &mut Tree, key: NodeKey) {
        let slot = &mut tree.slots[key];
        if !std::mem::replace(&mut slot.layout.needs_answers, true) {
            self.climbing.push((slot.depth, key));
        }
    }

    /// Adds to the count of scrollers of a node and of its ancestors. Those that gain their first or lose their last are
    /// asked different questions from then on.
    fn count_scrollers(&mut self, tree: &mut Tree, key: NodeKey, more: i32) {
        for key in tree.lineage(key).take_while(|_| more != 0).collect::<Vec<_>>() {
            let layout = &mut tree.slots[key].layout;
            let before = layout.scrollers;
            layout.scrollers = before.saturating_add_signed(more);
            if before == 0 || layout.scrollers == 0 {
                layout.remembers_all = false;
                self.ask_again(tree, key);
            }
        }
    }

    /// Notes that a node may have another size. A ledger has an entry even for a child that is not in the flow.
    fn reflow_around(&mut self, tree: &mut Tree, key: NodeKey, is_in_flow: bool) {
        let Some(parent) = tree.slots[key].parent else { return };
        if tree.slots[parent].layout.ledger.is_some() {
            let index = tree.index_in(parent, key);
            tree.ledger_of(parent).forget(index..index + 1);
        } else if !is_in_flow {
            return;
        }
        self.reflow(tree, parent);
    }

    pub fn shrink(&mut self) {
        self.climbing.shrink_to_fit();
        self.descending.shrink_to_fit();
    }

    /// Notes that a child in the flow of `parent` has come, gone or changed its size.
    pub fn reflow(&mut self, tree: &mut Tree, parent: NodeKey) {
        self.ask_again(tree, parent);
        let layout = &mut tree.slots[parent].layout;
        if layout.shares_room() && !std::mem::replace(&mut layout.needs_arranging, true) {
            self.descending.push(parent);
        }
    }
}
