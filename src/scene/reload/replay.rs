//! Carries what steps and the user have done from one tree of a scene to the next.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::journal::{Edits, Journal, editable_keys};
use crate::error::quote;
use crate::property::{Data, Entry, FileKind, Files, Read, Registry};
use crate::scene::apply::structure::{CHILDREN, ID, ITEM_KEY, KIND, STYLE, TEMPLATE};
use crate::scene::apply::{Batch, Query, Scene, Subject, Target, animation, bound, verbs};
use crate::{ImageSource, NodeId, Ui};

/// How many nodes that have left the file are remembered. A program that writes scenes may never use an id twice.
const MOST_ABSENT: usize = 4096;

/// One node, with the nodes that steps added to it.
struct SavedNode {
    id: Option<String>,
    subject: Subject,
    edits: Edits,
    /// The keys that were secret, which a node of another kind might show.
    secrets: Vec<&'static str>,
    /// The pictures that its edits name, for when their files can no longer be read.
    pictures: Vec<(String, ImageSource)>,
    added: Vec<Addition>,
}

enum Addition {
    Node(Box<SavedNode>),
    /// The table of a node that has `for`.
    Repeat(Data),
}

impl Addition {
    fn node(&mut self) -> Option<&mut SavedNode> {
        if let Self::Node(saved) = self { Some(saved) } else { None }
    }
}

#[derive(Default)]
pub(super) struct Memories {
    /// The ids of the file's nodes that steps removed.
    removed: Vec<String>,
    /// The file's nodes that differ from the file.
    changed: Vec<SavedNode>,
}

impl Memories {
    pub fn of(ui: &Ui, journal: &Journal) -> Self {
        let is_gone = |id: &&String| ui.find_node(id).is_none_or(|node| journal.is_added(node));
        let mut memories = Self { removed: journal.given.keys().filter(is_gone).cloned().collect(), changed: vec![] };
        // Each with whether a repeat or a component that a step added has made it, and will make it again.
        let mut pending = vec![(ui.root(), false)];
        while let Some((node, is_made)) = pending.pop() {
            let (edits, has_rows) = (journal.edits.get(node.0), Scene::subject(ui, node).kind.item_view.is_some());
            let is_made = is_made || bound::is_generated(ui, node) || edits.is_some_and(|own| own.instance.is_some());
            // The rows of a list have ids too, but come of its items.
            pending.extend(
                ui.children(node)
                    .rev()
                    .filter(|&own| !has_rows || ui[own].overlay().is_some())
                    .map(|own| (own, is_made)),
            );
            if !journal.is_added(node) && ui[node].id().is_some_and(|id| is_made || journal.given.contains_key(id)) {
                let saved = SavedNode::of(ui, journal, node);
                if saved.edits.emptied || !saved.edits.keys.is_empty() || !saved.added.is_empty() {
                    memories.changed.push(saved);
                }
            }
        }
        memories
    }

    /// A refused step may have been news for a node that has left the file, which must not come back with older values.
    pub fn forget_what_is_outdated_by(&mut self, step: &Data) {
        let Some((verb, id)) = verbs::verb(step) else { return };
        let [set, animated, removed] =
            ["set", "animate", "remove"].map(|name| id.as_str().filter(|_| verb.name == name));
        let mut pending = Vec::from_iter(&mut self.changed);
        while let Some(saved) = pending.pop() {
            saved.added.retain_mut(|own| own.node().is_none_or(|own| !own.is(removed)));
            let news = match (saved.is(set), saved.is(animated)) {
                (true, _) => Vec::from_iter(step.entries().unwrap_or_default()),
                (_, true) => animation::destination(step, &saved.subject),
                _ => Vec::new(),
            };
            for entry in news {
                saved.edits.forget(entry, &saved.subject);
                if entry.key == CHILDREN {
                    (saved.edits.emptied, saved.added) = Default::default();
                }
            }
            pending.extend(saved.added.iter_mut().filter_map(Addition::node));
        }
    }

    /// Does it all again to a tree that is fresh from the file, after what was `absent` from the one before. Returns
    /// what has found no node.
    pub fn replay(self, absent: Self, ui: &mut Ui) -> Self {
        let (mut left, mut pictures) = (Self::default(), HashMap::default());
        let removed = Vec::from_iter(absent.removed.into_iter().chain(self.removed).map(|id| (ui.find_node(&id), id)));
        for (node, id) in removed {
            match node {
                Some(node) => _ = ui.remove(node),
                None => left.removed.push(id),
            }
        }
        let old = absent.changed.len();
        let changed = Vec::from_iter(absent.changed.into_iter().chain(self.changed));
        // These go first, to free the ids of the children for the nodes that steps added anywhere.
        for saved in changed.iter().filter(|saved| saved.edits.emptied) {
            if let Some(node) = saved.find(ui) {
                let none = [Entry::new(CHILDREN, ())];
                if let Err(fault) = play(ui, &mut pictures, |batch| batch.set(Target::Live(node), &none, &[])) {
                    warn!("{} gets its children back: {}", saved.name(), fault.message);
                }
            }
        }
        for (index, saved) in changed.into_iter().enumerate() {
            match saved.find(ui) {
                Some(node) => saved.restore(ui, node, &mut pictures),
                None => {
                    if index >= old {
                        warn!("{} has left the scene, and what was set on it is not shown", saved.name());
                    }
                    left.changed.push(saved);
                }
            }
        }
        left.removed.drain(..left.removed.len().saturating_sub(MOST_ABSENT));
        left.changed.drain(..left.changed.len().saturating_sub(MOST_ABSENT));
        left
    }
}

type Pictures = HashMap<String, ImageSource>;

/// Adds the names of the pictures among some keys, and among their fields, such as the `source` of a span.
fn find_pictures<'a>(registry: &Registry, entries: &'a [Entry], names: &mut Vec<&'a str>) {
    for Entry { key, value, .. } in entries {
        for value in value.one_or_list() {
            names.extend(value.as_str().filter(|_| registry.names_file(key, FileKind::Picture)));
            find_pictures(registry, value.entries().unwrap_or_default(), names);
        }
    }
}

/// Makes a change as a step would, so that it is recorded for the next reload.
fn play<'a>(ui: &'a mut Ui, pictures: &mut Pictures, plan: impl FnOnce(&mut Batch<'a>) -> Read<()>) -> Read<()> {
    let mut batch = Batch::observed(ui);
    batch.pictures = std::mem::take(pictures);
    let planned = plan(&mut batch);
    *pictures = std::mem::take(&mut batch.pictures);
    planned.map(|()| batch.commit())
}

impl SavedNode {
    fn of(ui: &Ui, journal: &Journal, node: NodeId) -> Self {
        let (id, mut edits) = (ui[node].id(), journal.edits.get(node.0).cloned().unwrap_or_default());
        let given = id.and_then(|id| journal.given.get(id)).filter(|_| !edits.added);
        let subject = Scene::subject(ui, node);
        if let Some((key, value)) =
            edits.grown.take().and_then(|key| Some((key, Query::of(ui, node).one(ui, node, key)?)))
        {
            edits.set(Entry::new(key, value), &subject);
        }
        // What nobody has touched follows the file.
        for entry in editable_keys(ui, node) {
            let is_as_given = given.and_then(|given| Entry::find(given, &entry.key)) == Some(&entry.value);
            let is_set = Entry::find(&edits.keys, &entry.key).is_some();
            if is_set || !is_as_given {
                edits.set(entry, &subject);
            }
        }
        let mut names = Vec::new();
        find_pictures(&subject.registry, &edits.keys, &mut names);
        let in_use = |name: &str| Some((name.to_owned(), Scene::existing(ui)?.pictures.in_use(name)?));
        let pictures = names.into_iter().filter_map(in_use).collect();
        let nodes = ui.children(node).filter(|&child| journal.is_added(child));
        let nodes = nodes.map(|child| (ui.place_of(child), Addition::Node(Self::of(ui, journal, child).into())));
        let repeats = bound::added_repeats(ui, node).into_iter().map(|(place, table)| (place, Addition::Repeat(table)));
        let added = BTreeMap::from_iter(nodes.chain(repeats)).into_values();
        let secrets =
            subject.kind.keys.iter().filter(|key| key.is_secret(&ui[node])).map(|key| key.info.name).collect();
        Self { id: id.map(str::to_owned), subject, edits, secrets, pictures, added: added.collect() }
    }

    fn is(&self, id: Option<&str>) -> bool {
        id.is_some() && self.id.as_deref() == id
    }

    fn find(&self, ui: &Ui) -> Option<NodeId> {
        ui.find_node(self.id.as_ref()?)
    }

    fn name(&self) -> String {
        self.id.as_deref().map_or_else(|| format!("a node of the kind {}", quote(self.subject.kind.name)), quote)
    }

    fn restore(mut self, ui: &mut Ui, node: NodeId, pictures: &mut Pictures) {
        if Scene::subject(ui, node).kind.widget != self.subject.kind.widget {
            self.edits.keys.retain(|entry| !self.secrets.contains(&entry.key.as_str()));
        }
        for (name, shown) in &self.pictures {
            if let Err(fault) = play(ui, pictures, |batch| batch.picture(&name.as_str().into()).map(drop)) {
                warn!("{} keeps its last picture: {}", self.name(), fault.message);
                pictures.insert(name.clone(), shown.clone());
            }
        }
        if play(ui, pictures, |batch| batch.set(Target::Live(node), &self.edits.keys, &[])).is_err() {
            self.salvage(ui, node, pictures);
        }
        for addition in self.added {
            let child = match addition {
                Addition::Node(child) => child,
                Addition::Repeat(table) => {
                    if let Err(fault) = play(ui, pictures, |batch| batch.add(Target::Live(node), &table)) {
                        warn!("a node with `for` cannot be added again: {}", fault.message);
                    }
                    continue;
                }
            };
            // If the file has come to have a node with that id, it stands in for the one that was added.
            match child.find(ui).map_or_else(|| child.add(ui, node, pictures), Ok) {
                Ok(node) => child.restore(ui, node, pictures),
                Err(fault) => warn!("{} cannot be added again: {}", child.name(), fault.message),
            }
        }
    }

    /// Sets those keys that still suit the node.
    fn salvage(&self, ui: &mut Ui, node: NodeId, pictures: &mut Pictures) {
        let mut keys = Vec::from_iter(&self.edits.keys);
        keys.sort_by_key(|entry| ![TEMPLATE, ITEM_KEY].contains(&entry.key.as_str()));
        for entry in keys {
            if let Err(fault) =
                play(ui, pictures, |batch| batch.set(Target::Live(node), std::slice::from_ref(entry), &[]))
            {
                warn!("{} loses its {}: {}", self.name(), quote(&entry.key), fault.message);
                // The next save may mend these, and they hold nothing that could go stale meanwhile.
                if entry.key == STYLE || self.subject.registry.names_file(&entry.key, FileKind::Font) {
                    Journal::record(ui, node, entry);
                }
            }
        }
    }

    fn add(&self, ui: &mut Ui, parent: NodeId, pictures: &mut Pictures) -> Read<NodeId> {
        let bare = || Data::table([(KIND, Some(self.subject.kind.name)), (ID, self.id.as_deref())]);
        let node = self.edits.instance.clone().unwrap_or_else(bare);
        play(ui, pictures, |batch| batch.add(Target::Live(parent), &node))?;
        Ok(ui.children(parent).next_back().expect("a child has just been added"))
    }
}
