//! Reads the keys of a node back, in the form that sets them.

use std::sync::Arc;

use super::bound;
use super::state::Scene;
use super::structure::{CHILDREN, ID, ITEM_KEY, ITEMS, KIND, STYLE};
use super::subject::Subject;
use super::theme_keys::{self, THEME};
use crate::error::quote;
use crate::property::{Data, Entry, Read};
use crate::{NodeId, Ui};

/// What is known of a node before it is read.
pub struct Query {
    subject: Subject,
    /// The names that come of its data and its component, which win over its keys.
    bound: Vec<Arc<str>>,
}

impl Query {
    pub fn new(subject: Subject, bound: Vec<Arc<str>>) -> Self {
        Self { subject, bound }
    }

    pub fn of(ui: &Ui, node: NodeId) -> Self {
        Self::new(Scene::subject(ui, node), bound::names(ui, node))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let keys = self.subject.names().filter(|&name| !self.is_bound(name)).map(|name| name as &str);
        keys.chain(self.bound.iter().map(|name| &**name))
    }

    fn is_bound(&self, name: &str) -> bool {
        self.bound.iter().any(|own| **own == *name)
    }

    /// The key that `name` names.
    pub fn key<'n>(&self, name: &'n Data) -> Read<&'n str> {
        let text = name.string()?;
        self.names().any(|known| known == text).then_some(text).ok_or_else(|| match text {
            KIND | ID | CHILDREN => name.fault(format!("{} cannot be read as a key", quote(text))),
            _ => self.subject.unknown(&Entry { at: name.at, ..Entry::new(text, ()) }, self.names().collect()),
        })
    }

    /// The value of one key, unless no scene could give it that.
    pub fn one(&self, ui: &Ui, node: NodeId, name: &str) -> Option<Data> {
        let value = if self.is_bound(name) {
            bound::read(ui, node, name, true)?
        } else if let Some(key) = self.subject.key(name) {
            if key.is_secret(&ui[node]) { Data::NULL } else { key.get(&ui[node]) }
        } else if let Some(key) = self.subject.root_key(name) {
            key.get(ui)
        } else if self.subject.has_item_key(name) {
            // Rust fills the rows of a list that has none here.
            let rows = Scene::existing(ui)?.rows.get(node.0)?;
            match name {
                ITEMS => rows.items.iter().cloned().collect(),
                ITEM_KEY => rows.item_key.as_deref().into(),
                _ => rows.template.as_deref().map(<[_]>::to_vec).into(),
            }
        } else if name == STYLE {
            match Vec::from_iter(ui[node].style_names())[..] {
                [] => Data::NULL,
                [name] => name.into(),
                ref names => names.iter().copied().collect(),
            }
        } else if name == THEME {
            theme_keys::write(ui.theme())
        } else if ui.is_animating(node) {
            // Setting `animation` to anything would stop what plays.
            return None;
        } else {
            Data::NULL
        };
        value.is_writable().then_some(value)
    }

    /// A table of the keys that are `wanted`, or else of all that have a value to set.
    pub fn table(&self, ui: &Ui, node: NodeId, wanted: Option<&[&str]>) -> Data {
        match wanted {
            Some(names) => Data::table(names.iter().map(|&name| (name, self.one(ui, node, name)))),
            None => {
                let value = |name| {
                    if self.is_bound(name) { bound::read(ui, node, name, false) } else { self.one(ui, node, name) }
                };
                Data::table(self.names().filter_map(|name| Some((name, value(name)?))))
            }
        }
    }
}
