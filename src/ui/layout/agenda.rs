//! Keeps what layout has yet to do, as changes come in.

use std::collections::BinaryHeap;

use crate::render::NodeKey;
use crate::ui::tree::Tree;

/// The nodes that layout has yet to visit. The lists are kept between frames for their memory.
#[derive(Default)]
pub(in crate::ui) struct Agenda {
    /// Deepest first.
    pub climbing: BinaryHeap<(u32, NodeKey)>,
    pub descending: Vec<NodeKey>,
    pub passes: u64,
}

impl Agenda {
    pub fn ask_again(&mut self, tree: &mut Tree, key: NodeKey) {
        let slot = &mut tree.slots[key];
        if !std::mem::replace(&mut slot.layout.needs_answers, true) {
            self.climbing.push((slot.depth, key));
        }
    }

    /// Adds to the count of scrollers of a node and of its ancestors. Those that gain their first or lose their last are
    /// asked different questions from then on.
    pub fn count_scrollers(&mut self, tree: &mut Tree, key: NodeKey, more: i32) {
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

    /// Notes that a child in the flow of `parent` has come, gone or changed its size.
    pub fn reflow(&mut self, tree: &mut Tree, parent: NodeKey) {
        self.ask_again(tree, parent);
        let layout = &mut tree.slots[parent].layout;
        if layout.shares_room() && !std::mem::replace(&mut layout.needs_arranging, true) {
            self.descending.push(parent);
        }
    }
}
