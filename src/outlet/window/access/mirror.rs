//! Remembers the tree that AccessKit has been given, and works out the updates that keep it equal to the UI's.

use std::iter::successors;

use accesskit::{Node, NodeId as Id, TreeId, TreeInfo, TreeUpdate};
use foldhash::{HashMap, HashSet};

use super::describe::{Description, Spoken, describe};
use crate::{NodeId, Role, Ui, Value};

const WINDOW: Id = Id(0);

/// An id's low bits count the parts of a node, such as its options, from 1. The rest are the node's serial number.
const PART_BITS: u32 = 24;
pub(super) const MOST_PARTS: usize = (1 << PART_BITS) - 2;

pub(super) fn part_id(owner: Id, index: usize) -> Id {
    Id(owner.0 + 1 + index as u64)
}

/// The id of the node to which an id belongs, and which of its parts that names, if any.
pub(super) fn split_id(id: Id) -> (Id, Option<usize>) {
    let owner = id.0 >> PART_BITS << PART_BITS;
    (Id(owner), ((id.0 - owner) as usize).checked_sub(1))
}

pub(super) struct Mirror {
    pub title: String,
    /// The window as it was last sent.
    window: Option<Node>,
    /// Every node that is shown.
    entries: HashMap<NodeId, Entry>,
    owners: HashMap<Id, NodeId>,
    serial: u64,
    modal: Option<NodeId>,
}

struct Entry {
    id: Id,
    children: Vec<NodeId>,
    /// The row by which its parent has put it in order.
    row: usize,
    sent: Description,
}

impl Mirror {
    pub fn new(title: &str) -> Self {
        let (entries, owners) = Default::default();
        Self { title: title.to_owned(), window: None, entries, owners, serial: 0, modal: None }
    }

    /// The node that has this id, and what was last said of it.
    pub fn find(&self, id: Id) -> Option<(NodeId, &Description)> {
        let node = *self.owners.get(&id)?;
        Some((node, &self.entries[&node].sent))
    }

    /// What differs from the last update, given the nodes that may have changed since. The first is the whole tree.
    pub fn update(&mut self, ui: &mut Ui, touched: &[NodeId]) -> TreeUpdate {
        let (root, modal, mut nodes) = (ui.root(), ui.modal(), Vec::new());
        // A modal overlay changes what can be done to every node, and touches none of them.
        let mut stale = match std::mem::replace(&mut self.modal, modal) == modal {
            true => self.affected_by(ui, touched),
            false => self.entries.keys().copied().collect(),
        };
        if !ui[root].visible() {
            self.forget(root);
        } else if self.enlist(root) {
            stale.insert(root);
        }

        // Ancestors come first, so that nothing is sent of a subtree which has just been hidden.
        let mut pending: Vec<_> = stale.iter().copied().filter(|&node| ui.get(node).is_some()).collect();
        pending.sort_by_cached_key(|&node| std::cmp::Reverse(ancestors(ui, node).count()));
        while let Some(node) = pending.pop() {
            if self.entries.contains_key(&node) && stale.remove(&node) {
                let children = self.refresh(ui, node, &mut nodes);
                stale.extend(&children);
                pending.extend(children);
            }
        }

        let (window, first) = (self.describe_window(ui), self.window.is_none());
        if self.window.as_ref() != Some(&window) {
            nodes.push((WINDOW, self.window.insert(window).clone()));
        }
        let tree = first.then(|| TreeInfo {
            toolkit_name: Some(env!("CARGO_PKG_NAME").into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
            ..TreeInfo::new(WINDOW)
        });
        let focused = ui.focus().map(|node| lit_item(ui, node).unwrap_or(node)).or(modal);
        let focused = focused.and_then(|node| self.entries.get(&node));
        let focus = focused.map_or(WINDOW, |entry| entry.sent.picked.unwrap_or(entry.id));
        TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus }
    }

    fn describe_window(&self, ui: &Ui) -> Node {
        let (mut window, size) = (Node::new(accesskit::Role::Window), ui.screen_size());
        window.set_label(self.title.as_str());
        window.set_bounds(accesskit::Rect::new(0.0, 0.0, size.width.into(), size.height.into()));
        window.set_children(Vec::from_iter(self.entries.get(&ui.root()).map(|root| root.id)));
        window
    }

    /// The touched nodes, and those of their ancestors that say something about them.
    fn affected_by(&self, ui: &Ui, touched: &[NodeId]) -> HashSet<NodeId> {
        let mut stale = HashSet::from_iter(touched.iter().copied());
        for &node in touched {
            let (listed, now) = (self.entries.get(&node).map(|entry| entry.row), &ui[node]);
            let is_hint = now.overlay().is_some() && now.semantics().role == Role::Tooltip;
            if is_hint || listed != now.visible().then(|| now.row_index()) {
                stale.extend(ui.parent(node));
            }
            let sums_up = |above: &NodeId| self.entries.get(above).is_some_and(|entry| entry.sent.sums_up);
            stale.extend(ancestors(ui, node).filter(sums_up));
        }
        stale
    }

    /// Describes a node anew, and adds what differs to `out`. Returns the children that must follow.
    fn refresh(&mut self, ui: &mut Ui, node: NodeId, out: &mut Vec<(Id, Node)>) -> Vec<NodeId> {
        let children: Vec<_> = ui.children_in_order(node).filter(|&child| ui[child].visible()).collect();
        let added: Vec<_> = children.iter().copied().filter(|&child| self.enlist(child)).collect();
        let (id, before) = (self.entries[&node].id, &self.entries[&node].children);
        let gone = before.iter().copied().filter(|&child| !ui.get(child).is_some_and(|child| child.visible()));
        gone.collect::<Vec<_>>().into_iter().for_each(|child| self.forget(child));

        let spoken = ui.parent(node).map_or(Spoken::default(), |parent| self.entries[&parent].sent.spoken);
        let mut new = describe(ui, node, id, spoken);
        children.iter().for_each(|child| new.node.push_child(self.entries[child].id));

        let old = &self.entries[&node].sent;
        out.extend((new.node != old.node).then(|| (id, new.node.clone())));
        let changed = new.parts.iter().enumerate().filter(|&(index, part)| old.parts.get(index) != Some(part));
        out.extend(changed.map(|(index, part)| (part_id(id, index), part.clone())));
        let follow = if new.spoken == old.spoken { added } else { children.clone() };
        self.entries.insert(node, Entry { id, children, row: ui[node].row_index(), sent: new });
        follow
    }

    /// Gives a node an id, and tells whether it had none.
    fn enlist(&mut self, node: NodeId) -> bool {
        let is_new = !self.entries.contains_key(&node);
        if is_new {
            self.serial += 1;
            let id = Id(self.serial << PART_BITS);
            self.owners.insert(id, node);
            self.entries.insert(node, Entry { id, children: Vec::new(), row: 0, sent: Description::default() });
        }
        is_new
    }

    fn forget(&mut self, subtree: NodeId) {
        let mut doomed = vec![subtree];
        while let Some(entry) = doomed.pop().and_then(|node| self.entries.remove(&node)) {
            self.owners.remove(&entry.id);
            doomed.extend(entry.children);
        }
    }
}

/// The item that the arrow keys have reached in a menu that leaves the focus on its parent, as a field's does.
fn lit_item(ui: &Ui, focused: NodeId) -> Option<NodeId> {
    ui.children(focused).filter(|&child| ui[child].overlay().is_some()).find_map(|child| {
        let told = ui[child].semantics();
        let (Role::Menu, Some(Value::Index(Some(index)))) = (told.role, told.value) else { return None };
        ui.children(child).nth(index)
    })
}

fn ancestors(ui: &Ui, node: NodeId) -> impl Iterator<Item = NodeId> {
    successors(ui.parent(node), |&node| ui.parent(node))
}
