//! Reads the keys of a node back, in the form that sets them.

use super::batch::{Batch, Target};
use super::state::Scene;
use super::structure::{CHILDREN, ID, ITEM_KEY, ITEMS, KIND, STYLE};
use super::styles::Styling;
use super::subject::Subject;
use crate::error::quote;
use crate::property::{Data, Entry, Read};
use crate::{NodeId, Ui};

/// What is known of a node before it is read.
pub struct Query {
    subject: Subject,
    /// The value of `style`, which a batch records only when it ends.
    style: Data,
}

impl Query {
    pub fn new(ui: &Ui, node: NodeId) -> Self {
        Self {
            subject: Scene::subject(ui, node),
            style: Scene::styling(ui, node).map(Styling::names).unwrap_or_default(),
        }
    }

    /// The key that `name` names.
    pub fn key(&self, name: &Data) -> Read<&'static str> {
        let text = name.string()?;
        self.subject.names().find(|&known| known == text).ok_or_else(|| match text {
            KIND | ID | CHILDREN => name.fault(format!("{} cannot be read as a key", quote(text))),
            _ => self.subject.unknown(&Entry { at: name.at, ..Entry::new(text, ()) }, self.subject.names().collect()),
        })
    }

    /// The value of one key, unless no scene could give it that.
    pub fn one(&self, ui: &Ui, node: NodeId, name: &str) -> Option<Data> {
        let value = if let Some(key) = self.subject.key(name) {
            if key.is_secret(&ui[node]) { Data::NULL } else { key.get(&ui[node]) }
        } else if let Some(key) = self.subject.root_key(name) {
            key.get(ui)
        } else if self.subject.has_item_key(name) {
            // Rust fills the rows of a list that has none here.
            let rows = Scene::existing(ui)?.rows.get(node.0)?;
            match name {
                ITEMS => rows.items.to_vec().into(),
                ITEM_KEY => rows.item_key.as_deref().into(),
                _ => rows.template.as_deref().map(<[_]>::to_vec).into(),
            }
        } else if name == STYLE {
            self.style.clone()
        } else if ui.is_animating(node) {
            // Setting `animation` to anything would stop what plays.
            return None;
        } else {
            Data::NULL
        };
        value.is_writable().then_some(value)
    }

    /// A table of the keys that are `wanted`, or else of all that have a value to set.
    pub fn table(&self, ui: &Ui, node: NodeId, wanted: Option<&[&'static str]>) -> Data {
        match wanted {
            Some(names) => Data::table(names.iter().map(|&name| (name, self.one(ui, node, name)))),
            None => Data::table(self.subject.names().filter_map(|name| Some((name, self.one(ui, node, name)?)))),
        }
    }
}

impl Batch<'_> {
    /// For a node as the steps so far will leave it.
    pub fn query(&self, target: Target) -> Query {
        let stored = || Scene::styling(self.ui, target.live()?);
        let styling = self.stylings.get(&target).map(|own| &own.1).or_else(stored);
        Query { subject: self.subject(target), style: styling.map(Styling::names).unwrap_or_default() }
    }
}
