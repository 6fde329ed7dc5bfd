//! Turns a row that shows one item into one that shows another, by setting only the keys that differ.

use super::batch::{Batch, Target};
use super::bound;
use super::state::{Scene, built_in};
use super::structure::{ANIMATION, CHILDREN, ID, KIND};
use crate::property::{Data, Entry, Read};
use crate::{NodeId, Ui};

/// The keys to set on each node.
pub(super) struct Refill {
    /// Whether the row still stands for the same item, so that what the user and steps did to it holds on.
    is_same_item: bool,
    changes: Vec<(NodeId, Vec<Entry>)>,
}

/// The children that the scene gave a node, as opposed to those that its widget made.
fn given_children(ui: &Ui, parent: NodeId) -> Vec<NodeId> {
    ui.children(parent).filter(|&child| Scene::own_keys(ui, child).is_some()).collect()
}

fn children_of(node: &Data) -> &[Data] {
    node.get(CHILDREN).map_or(&[], Data::one_or_list)
}

impl Refill {
    /// What makes `new` of the nodes in a row, which were made from `old`.
    pub fn between(ui: &Ui, row: NodeId, [old, new]: [Vec<Data>; 2], is_same_item: bool) -> Self {
        let mut refill = Self { is_same_item, changes: Vec::new() };
        let [old, new] = [old, new].map(|nodes| Data::table([(CHILDREN, nodes)]));
        refill.compare(ui, row, &old, &new);
        refill
    }

    /// Children that differ in number, kind or id are made anew.
    fn compare(&mut self, ui: &Ui, parent: NodeId, old: &Data, new: &Data) {
        let mut keys = self.keys_that_differ(ui, parent, old, new);
        let (live, old, new) = (given_children(ui, parent), children_of(old), children_of(new));
        let children = || live.iter().zip(old).zip(new);
        let is_alike = |((&node, old), new): ((&NodeId, &Data), &Data)| {
            let can_pass_on =
                !bound::is_expanded(ui, node) && (self.is_same_item || is_all_keys(ui, node) || holds_use(ui, parent));
            can_pass_on && old.get(KIND) == new.get(KIND) && ui[node].id() == new.get(ID).and_then(Data::as_str)
        };
        if !bound::is_expanded(ui, parent)
            && live.len() == old.len()
            && old.len() == new.len()
            && children().all(is_alike)
        {
            for ((&child, old), new) in children() {
                self.compare(ui, child, old, new);
            }
        } else {
            keys.push(Entry::new(CHILDREN, new.to_vec()));
        }
        self.changes.extend((!keys.is_empty()).then_some((parent, keys)));
    }

    fn keys_that_differ(&self, ui: &Ui, node: NodeId, old: &Data, new: &Data) -> Vec<Entry> {
        let given =
            [new, old].into_iter().flat_map(|own| own.entries().unwrap_or_default()).map(|own| own.key.as_str());
        let changed = given.filter(|&key| ![KIND, ID, CHILDREN].contains(&key) && old.get(key) != new.get(key));
        let mut entries: Vec<Entry> = Vec::new();
        let touched = match self.is_same_item {
            false => touched_keys(ui, node),
            true if old.get(ANIMATION) != new.get(ANIMATION) => animated_keys(ui, node),
            true => Vec::new(),
        };
        for key in changed.chain(touched) {
            if Entry::find(&entries, key).is_none() && !(old.get(key) == new.get(key) && bound::is_bound(ui, node, key))
            {
                entries.push(Entry::new(key, new.get(key).cloned()));
            }
        }
        entries
    }

    pub fn plan(&self, batch: &mut Batch<'_>) -> Read<()> {
        self.changes.iter().try_for_each(|(node, keys)| batch.set(Target::Live(*node), keys, &[]))
    }
}

/// Whether a node's keys tell all that it holds. Rows of its own, or the fields of a user's widget, may hold more.
fn is_all_keys(ui: &Ui, node: NodeId) -> bool {
    let kind = Scene::subject(ui, node).kind;
    kind.item_view.is_none()
        && kind.appending.is_none()
        && built_in().kinds().iter().any(|other| other.widget == kind.widget)
}

fn holds_use(ui: &Ui, holder: NodeId) -> bool {
    ui.nodes_in_use()
        .flat_map(|used| std::iter::successors(Some(used), |&node| ui.parent(node)))
        .any(|node| node == holder)
}

/// The keys that an animation may have left anywhere, but for those that are the user's to change.
fn animated_keys(ui: &Ui, node: NodeId) -> Vec<&'static str> {
    if Scene::existing(ui).is_none_or(|scene| !scene.animated.contains_key(node.0)) {
        return Vec::new();
    }
    let subject = Scene::subject(ui, node);
    let keys = subject.keys().map(|key| &key.info).filter(|key| key.blends && !key.editable);
    keys.map(|key| key.name).chain([ANIMATION]).collect()
}

/// The keys that the user, a step or an animation may have changed, which must not pass to another item. What the user is
/// changing right now is left to them.
fn touched_keys(ui: &Ui, node: NodeId) -> Vec<&'static str> {
    let (subject, own) = (Scene::subject(ui, node), Scene::own_keys(ui, node));
    let is_in_use = ui.nodes_in_use().any(|used| used == node);
    let keys = subject.keys().map(|key| &key.info).filter(|key| match key.editable {
        true => !is_in_use,
        false => own.is_some_and(|own| own.contains(&key.name)),
    });
    keys.map(|key| key.name).chain(animated_keys(ui, node)).collect()
}
