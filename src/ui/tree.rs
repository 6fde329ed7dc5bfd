//! The arena of nodes: who is whose child, who has which id, and who has changed.

use foldhash::HashMap;
use slotmap::SlotMap;

use super::Node;
use super::layout::Layout;
use super::node::AnyNode;
use super::place::Placed;
use crate::error::quote;
use crate::render::Key;
use crate::text::TextStyle;

/// A node, and all that the passes keep about it.
pub(super) struct Slot {
    pub node: Box<dyn AnyNode>,
    pub parent: Option<Key>,
    /// In the order of their `sequence`.
    pub children: Vec<Key>,
    pub depth: u32,
    /// Counts up as nodes are added.
    pub sequence: u64,
    /// The id under which the tree has it listed.
    listed_as: Option<String>,
    changed: bool,
    /// The revision of the widget that was last measured and painted.
    revision: Option<u64>,
    /// Its text style, with what it inherits.
    pub style: TextStyle,
    pub layout: Layout,
    pub placed: Placed,
}

impl Slot {
    pub fn node(&self) -> &Node {
        self.node.node()
    }
}

#[derive(Default)]
pub(super) struct Tree {
    pub slots: SlotMap<Key, Slot>,
    added: u64,
    ids: HashMap<String, Key>,
    /// The node that was last lent out mutably, and so the only one whose id may not be listed rightly.
    lent: Option<Key>,
    changed: Vec<Key>,
}

impl Tree {
    pub fn insert(&mut self, parent: Option<Key>, node: Box<dyn AnyNode>) -> Key {
        self.added += 1;
        let key = self.slots.insert(Slot {
            node,
            parent,
            children: Vec::new(),
            depth: parent.map_or(0, |parent| self.slots[parent].depth + 1),
            sequence: self.added,
            listed_as: None,
            changed: false,
            revision: None,
            style: TextStyle::default(),
            layout: Layout::default(),
            placed: Placed::default(),
        });
        if let Some(parent) = parent {
            self.slots[parent].children.push(key);
        }
        self.lend(key);
        key
    }

    /// Removes a subtree.
    pub fn remove(&mut self, key: Key) {
        self.list_lent();
        let Slot { parent, sequence, .. } = self.slots[key];
        if let Some(parent) = parent {
            let index = self.slots[parent].children.partition_point(|&child| self.slots[child].sequence < sequence);
            self.slots[parent].children.remove(index);
        }
        let mut doomed = vec![key];
        while let Some(key) = doomed.pop() {
            self.unlist(key);
            doomed.extend(self.slots.remove(key).into_iter().flat_map(|slot| slot.children));
        }
    }

    /// Gives access to a node, and takes it to have changed.
    pub fn lend(&mut self, key: Key) -> Option<&mut dyn AnyNode> {
        self.list_lent();
        self.slots.get(key)?;
        self.lent = Some(key);
        self.mark(key);
        Some(&mut *self.slots[key].node)
    }

    /// Drops all that the passes remember of every node, as when the screen or the fonts change.
    pub fn forget_all(&mut self) {
        for key in self.slots.keys().collect::<Vec<_>>() {
            self.slots[key].revision = None;
            self.slots[key].layout.remembers_all = false;
            self.mark(key);
        }
    }

    fn mark(&mut self, key: Key) {
        if !std::mem::replace(&mut self.slots[key].changed, true) {
            self.changed.push(key);
            // A program may add and remove nodes for ever without drawing a frame.
            if self.changed.len() > 2 * self.slots.len() + 64 {
                self.changed.retain(|&key| self.slots.contains_key(key));
            }
        }
    }

    fn list_lent(&mut self) {
        let Some(key) = self.lent.take() else { return };
        let slot = &self.slots[key];
        if slot.node().id() != slot.listed_as.as_deref() {
            let id = slot.node().id().map(str::to_owned);
            self.unlist(key);
            if let Some(id) = &id
                && self.ids.insert(id.clone(), key).is_some()
            {
                log::warn!("two nodes have the id {}; it now finds the later one", quote(id));
            }
            self.slots[key].listed_as = id;
        }
    }

    fn unlist(&mut self, key: Key) {
        if let Some(id) = self.slots[key].listed_as.take()
            && self.ids.get(&id) == Some(&key)
        {
            self.ids.remove(&id);
        }
    }

    pub fn find(&self, id: &str) -> Option<Key> {
        let renamed = self.lent.filter(|&key| self.slots[key].listed_as.as_deref() != Some(id));
        renamed.into_iter().chain(self.ids.get(id).copied()).find(|&key| self.slots[key].node().id() == Some(id))
    }

    /// Hands text styles down from the changed nodes, and lists in `out` every node that changed or inherits a change.
    pub fn take_changed(&mut self, out: &mut Vec<Key>) {
        self.list_lent();
        self.changed.retain(|&key| self.slots.contains_key(key));
        self.changed.sort_unstable_by_key(|&key| std::cmp::Reverse(self.slots[key].depth));
        // The shallowest comes first, and what inherits from it follows at once: no node is reached before an ancestor.
        while let Some(key) = self.changed.pop() {
            let slot = &self.slots[key];
            let own = &slot.node().text_style;
            let style = slot.parent.map_or_else(|| own.clone(), |parent| own.inherit(&self.slots[parent].style));
            let (restyled, revision) = (style != slot.style, Some(slot.node().revision));
            if restyled || revision != slot.revision {
                let slot = &mut self.slots[key];
                (slot.revision, slot.placed.recorded, slot.layout.content_changed) = (revision, None, true);
            }
            if restyled {
                self.slots[key].style = style;
                (0..self.slots[key].children.len()).for_each(|index| self.mark(self.slots[key].children[index]));
            }
            out.push(key);
        }
        out.iter().for_each(|&key| self.slots[key].changed = false);
    }
}
