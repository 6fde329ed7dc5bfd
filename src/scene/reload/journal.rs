//! Records what steps have made of each node, for a reload.
//!
//! It keeps the latest value of each key, with the node, so it grows with the tree and never with time.

use foldhash::HashMap;
use slotmap::SecondaryMap;

use crate::property::{AnyKey, Data, Entry};
use crate::render::NodeKey;
use crate::scene::apply::{Scene, Subject, bound};
use crate::{Node, NodeId, Size, Ui};

/// What steps have done to one node.
#[derive(Clone, Default)]
pub(super) struct Edits {
    /// Whether a step added the node.
    pub added: bool,
    /// The table that it was added as, if that names a component.
    pub instance: Option<Data>,
    /// Whether a step replaced its children.
    pub emptied: bool,
    /// The key that steps have appended to, whose value is read from the node.
    pub grown: Option<&'static str>,
    /// In the order that they were last set.
    pub keys: Vec<Entry>,
}

impl Edits {
    pub fn set(&mut self, entry: Entry, subject: &Subject) {
        self.forget(&entry, subject);
        self.keys.push(entry);
    }

    /// Drops what `entry` would replace: its own key, and any that is another form of the same thing.
    pub fn forget(&mut self, entry: &Entry, subject: &Subject) {
        let excludes = |key: &str, other: &str| subject.key(key).is_some_and(|key| key.info.excludes == Some(other));
        let is_rival = |old: &str| !entry.value.is_null() && (excludes(old, &entry.key) || excludes(&entry.key, old));
        self.keys.retain(|old| old.key != entry.key && !is_rival(&old.key));
    }
}

#[derive(Default)]
pub(super) struct Journal {
    pub edits: SecondaryMap<NodeKey, Edits>,
    /// Each id in the file, with what the file gave that node of the keys that a user can change.
    pub given: HashMap<String, Vec<Entry>>,
}

impl Journal {
    pub fn of(ui: &mut Ui) -> &mut Self {
        ui.extensions.get_or_insert_with(Self::default)
    }

    /// Changes the record of a node.
    pub fn edit(ui: &mut Ui, node: NodeId, change: impl FnOnce(&mut Edits)) {
        if let Some(entry) = Self::of(ui).edits.entry(node.0) {
            change(entry.or_default());
        }
    }

    pub fn record(ui: &mut Ui, node: NodeId, entry: &Entry) {
        let subject = Scene::subject(ui, node);
        Self::edit(ui, node, |edits| edits.set(entry.clone(), &subject));
    }

    pub fn is_added(&self, node: NodeId) -> bool {
        self.edits.get(node.0).is_some_and(|edits| edits.added)
    }
}

/// The keys of a node that a user can change, a password included, as they are or as an animation will leave them. The data keeps
/// those that are bound.
pub(super) fn editable_keys(ui: &Ui, node: NodeId) -> Vec<Entry> {
    let subject = Scene::subject(ui, node);
    let value = |key: &AnyKey<Node>| {
        let Some(end) = ui.animation_end(node, key.info.name) else { return key.get(&ui[node]) };
        // What the key reads as may depend on the others, as a slider's value does on its range.
        let mut copy = (subject.kind.new)();
        for other in &subject.kind.keys {
            other.setter(other.save(&ui[node]))(copy.node_mut());
        }
        key.blend(copy.node_mut(), &end, Size::ZERO);
        key.get(copy.node())
    };
    let own = subject.kind.keys.iter().filter(|key| key.info.editable);
    let keys = own.chain(subject.kind.editable.iter().filter_map(|name| subject.key(name)));
    let keys = keys.filter(|key| !bound::is_bound(ui, node, key.info.name));
    keys.map(|key| Entry::new(key.info.name, value(key)))
        .filter(|entry| entry.value.is_writable())
        .chain(bound::state_of(ui, node))
        .collect()
}
