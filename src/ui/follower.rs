//! Lets a higher layer keep nodes in step with something else, as a scene does with its data.

use foldhash::HashMap;

pub(crate) use super::callbacks::Job;
use super::callbacks::{Callback, share};
use super::{CallbackId, Emitted, NodeId, Ui};
use crate::limits::NODES;
use crate::render::NodeKey;

/// How often what it changes may lead to more for one frame.
const MOST_ROUNDS: usize = 4;

pub(crate) struct Follower {
    /// Hears each signal before any callback does, and gives what is to follow them all.
    hear: fn(&mut Ui, &Emitted) -> Option<Job>,
    /// Is called whenever the passes have run outside a callback.
    catch_up: fn(&mut Ui),
    /// The nodes whose removal it is told of, and whether it is told of each change too.
    pub nodes: HashMap<NodeKey, bool>,
    pub changed: Vec<NodeId>,
    pub removed: Vec<NodeId>,
}

impl Follower {
    pub fn new(hear: fn(&mut Ui, &Emitted) -> Option<Job>, catch_up: fn(&mut Ui)) -> Self {
        Self { hear, catch_up, nodes: HashMap::default(), changed: Vec::new(), removed: Vec::new() }
    }

    pub(super) fn note_changed(&mut self, keys: &[NodeKey]) {
        self.changed.extend(keys.iter().filter(|key| self.nodes.get(key) == Some(&true)).map(|&key| NodeId(key)));
    }

    pub(super) fn note_removed(&mut self, key: NodeKey) {
        self.removed.extend(self.nodes.remove(&key).map(|_| NodeId(key)));
    }
}

impl Ui {
    pub(super) fn tell_follower(&mut self, emitted: &Emitted) -> Option<Job> {
        (self.follower.as_ref()?.hear)(self, emitted)
    }

    pub(super) fn let_follower_catch_up(&mut self) {
        let Some(catch_up) = self.follower.as_ref().map(|own| own.catch_up).filter(|_| !self.is_in_callback()) else {
            return;
        };
        for _ in 0..MOST_ROUNDS {
            catch_up(self);
            if !self.tree.has_changes() {
                break;
            }
            self.catch_up();
        }
    }

    /// Whether the node is in the tree, and not just back to hear of its removal.
    pub(crate) fn is_in_tree(&self, node: NodeId) -> bool {
        self.tree.contains(node.0)
    }

    /// Keeps a callback that only [`call`](Self::call) calls.
    pub(crate) fn keep_callback(&mut self, mut callback: impl FnMut(&mut Ui) + 'static) -> CallbackId {
        self.callbacks.add(Callback::Feed(share(move |ui: &mut Ui, _: &()| callback(ui))))
    }

    /// Has such a callback called in its turn, and tells whether it is still there.
    pub(crate) fn call(&mut self, id: CallbackId) -> bool {
        self.run(move |ui| {
            if let Some(Callback::Feed(callback)) = ui.callbacks.get(id) {
                callback.borrow_mut()(ui, &());
            }
        });
        self.callbacks.get(id).is_some()
    }

    /// Sets aside a place for any number of nodes, after the children that a node has now and before those that it gets later.
    /// It gives the first.
    pub(crate) fn reserve_places(&mut self) -> u64 {
        self.tree.reserve(2 * NODES as u64)
    }

    /// Puts some children of a node in the places that were reserved, in this order.
    pub(crate) fn put_in_places(&mut self, parent: NodeId, first: u64, children: impl Iterator<Item = NodeId>) {
        let mut has_moved = false;
        for (place, NodeId(key)) in (first..).zip(children) {
            if std::mem::replace(&mut self.tree.slots[key].sequence, place) != place {
                self.tree.mark(key);
                has_moved = true;
            }
        }
        if has_moved {
            let mut all = std::mem::take(&mut self.tree.slots[parent.0].children);
            let before = self.tree.slots[parent.0].layout.ledger.is_some().then(|| all.clone());
            all.sort_by_key(|&child| self.tree.slots[child].sequence);
            for (index, _) in before.iter().flatten().enumerate().filter(|&(index, &was)| all[index] != was) {
                self.tree.ledger_of(parent.0).forget(index..index + 1);
            }
            self.tree.slots[parent.0].children = all;
            self.tree.mark(parent.0);
            self.passes.note_reordering(&mut self.tree, parent.0);
        }
    }
}
