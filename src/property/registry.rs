//! The kinds that a scene can name, and the keys that each node therefore has.

use std::any::Any;
use std::sync::Arc;

use super::key::AnyKey;
use super::kind::{KindInfo, SignalInfo};
use super::syntax::{KeyInfo, KeyScope, Syntax};
use super::{layout_keys, look_keys, node_keys, text_keys};
use crate::style::Part;
use crate::ui::Node;

/// What a key's value may name a file of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    Picture,
    Font,
}

#[derive(Clone)]
pub(crate) struct Registry {
    /// Each with a name of its own.
    kinds: Vec<Arc<KindInfo>>,
    /// Those that it started with, even if another has taken the name. Rust may still make their widgets.
    built_in: Vec<Arc<KindInfo>>,
    /// The keys of every node.
    shared: Vec<AnyKey<Node>>,
    /// The names of the keys, and of the fields of their values, that may name a file.
    file_keys: Vec<(&'static str, FileKind)>,
}

impl Registry {
    /// The first of `kinds` is the plain box.
    pub fn new(kinds: Vec<KindInfo>) -> Self {
        let built_in = Vec::from_iter(kinds.into_iter().map(|mut kind| {
            kind.is_built_in = true;
            Arc::new(kind)
        }));
        let inherited = text_keys::inherited().inside(|node: &Node| &*node.text_style, |node| node.text_style.edit());
        let shared = [
            node_keys::appearance(),
            look_keys::of_every_node(),
            layout_keys::padding(),
            layout_keys::placement(),
            inherited,
        ];
        let shared = shared.into_iter().flat_map(|keys| keys.0);
        let new = (built_in[0].new)();
        let shared = Vec::from_iter(shared.map(|key| key.defaulting_to(new.node())));
        let mut file_keys = Vec::new();
        for key in built_in.iter().flat_map(|kind| &kind.keys).chain(&shared) {
            find_file_keys(&key.info, &mut file_keys);
        }
        Self { kinds: built_in.clone(), built_in, shared, file_keys }
    }

    /// Adds a kind, in place of any of that name.
    #[track_caller]
    pub fn add(&mut self, mut kind: KindInfo) {
        if let Some(base) = self.built_in.iter().find(|base| base.widget == kind.widget) {
            kind.inherit(base);
        }
        let others = kind.keys().flat_map(|key| key.excludes.into_iter().chain(key.floor));
        for name in others.chain(kind.editable.iter().copied()) {
            assert!(self.key(&kind, false, name).is_some(), "the kind `{}` has no key `{name}`", kind.name);
        }
        kind.keys.iter().for_each(|key| find_file_keys(&key.info, &mut self.file_keys));
        self.kinds.retain(|other| other.name != kind.name);
        self.kinds.push(Arc::new(kind));
    }

    pub fn kinds(&self) -> &[Arc<KindInfo>] {
        &self.kinds
    }

    /// The kind of the root, and of any widget that has not been declared.
    pub fn plain(&self) -> &Arc<KindInfo> {
        &self.built_in[0]
    }

    /// The kind of a node by its widget, whatever that calls itself.
    pub fn kind_of(&self, node: &Node) -> &Arc<KindInfo> {
        let widget = (&**node as &dyn Any).type_id();
        self.built_in.iter().chain(&self.kinds).find(|kind| kind.widget == widget).unwrap_or(self.plain())
    }

    /// The signals of every kind.
    pub fn signals(&self) -> impl Iterator<Item = &SignalInfo> {
        self.built_in.iter().chain(&self.kinds).flat_map(|kind| kind.signals())
    }

    /// The parts of every kind, each name once.
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::FOCUS_RING];
        for part in self.built_in.iter().chain(&self.kinds).flat_map(|kind| kind.parts()) {
            parts.extend(parts.iter().all(|other| other.name() != part.name()).then_some(*part));
        }
        parts
    }

    pub fn shared(&self) -> &[AnyKey<Node>] {
        &self.shared
    }

    /// The key `name` of a node of `kind`.
    pub fn key<'a>(&'a self, kind: &'a KindInfo, is_root: bool, name: &str) -> Option<&'a AnyKey<Node>> {
        let is_named = |key: &&AnyKey<Node>| key.info.name == name;
        let found = kind.keys.iter().find(is_named).or_else(|| self.shared.iter().find(is_named));
        found.filter(|key| !is_root || key.info.scope != KeyScope::Placement)
    }

    /// Every key of a node of `kind` that has a getter and a setter.
    pub fn keys<'a>(&'a self, kind: &'a KindInfo, is_root: bool) -> impl Iterator<Item = &'a AnyKey<Node>> + Clone {
        let shared = self.shared.iter().filter(move |key| {
            (!is_root || key.info.scope != KeyScope::Placement)
                && kind.keys.iter().all(|own| own.info.name != key.info.name)
        });
        kind.keys.iter().chain(shared)
    }

    /// The keys of every kind, once for each kind that has them, and then those of every node.
    pub fn all_keys(&self) -> impl Iterator<Item = &AnyKey<Node>> + Clone {
        self.kinds.iter().flat_map(|kind| &kind.keys).chain(&self.shared)
    }

    /// Whether a key of this name, or such a field of a key's value, may name that sort of file.
    pub fn names_file(&self, key: &str, sort: FileKind) -> bool {
        self.file_keys.contains(&(key, sort))
    }
}

fn find_file_keys(key: &KeyInfo, found: &mut Vec<(&'static str, FileKind)>) {
    // What these hold has the names of other keys.
    if [look_keys::STATES, look_keys::PARTS].contains(&key.name) {
        return;
    }
    let pictures = key.syntax.has(|part| matches!(part, Syntax::Picture)).then_some(FileKind::Picture);
    let fonts = key.syntax.has(|part| matches!(part, Syntax::Font)).then_some(FileKind::Font);
    for sort in pictures.into_iter().chain(fonts) {
        if !found.contains(&(key.name, sort)) {
            found.push((key.name, sort));
        }
    }
    key.fields().into_iter().for_each(|field| find_file_keys(field, found));
}
