//! Tells which keys a node takes, and explains one that it does not.

use std::sync::Arc;

use super::root_keys;
use super::structure::{ANIMATION, CHILDREN, ID, KIND, STYLE};
use super::theme_keys::THEME;
use crate::error::{did_you_mean, quote, with_article};
use crate::property::{AnyKey, Entry, Fault, KeyScope, Registry};
use crate::{KindInfo, Node, Ui};

/// What other formats, and reports, call some keys. Spelling alone would not lead from one to the other.
const MISNOMERS: &[(&[&str], &[&str])] = &[
    (&["border-radius", "corner-radius"], &["radius"]),
    (&["width", "height"], &["size"]),
    (&["min-width", "min-height"], &["min-size"]),
    (&["max-width", "max-height"], &["max-size"]),
    (&["x", "y", "left", "top"], &["position"]),
    (&["value"], &["checked", "selected", "text"]),
    (&["flex-basis"], &["basis"]),
    (&["flex-shrink"], &["shrink"]),
    (&["flex", "flex-grow"], &["grow"]),
    (&["flex-wrap"], &["wrap"]),
    (&["flex-direction"], &["reverse"]),
    (&["justify-content"], &["justify"]),
    (&["grid-template-columns"], &["columns"]),
    (&["grid-template-rows"], &["rows"]),
    (&["grid-column-start", "grid-column-end", "grid-area"], &["grid-column"]),
    (&["grid-row-start", "grid-row-end"], &["grid-row"]),
    (&["margin-inline-start"], &["margin-start"]),
    (&["margin-inline-end"], &["margin-end"]),
    (&["padding-inline-start"], &["padding-start"]),
    (&["padding-inline-end"], &["padding-end"]),
    (&["right", "inset-inline-start", "inset-inline-end"], &["position-from"]),
    (&["transition", "transition-duration"], &["state-duration"]),
];

/// The node that keys are being set on or read from, which need not exist yet.
#[derive(Clone)]
pub struct Subject {
    pub registry: Arc<Registry>,
    pub kind: Arc<KindInfo>,
    pub is_root: bool,
}

impl Subject {
    pub fn key(&self, name: &str) -> Option<&AnyKey<Node>> {
        self.registry.key(&self.kind, self.is_root, name)
    }

    pub fn keys(&self) -> impl Iterator<Item = &AnyKey<Node>> + Clone {
        self.registry.keys(&self.kind, self.is_root)
    }

    pub fn root_key(&self, name: &str) -> Option<&'static AnyKey<Ui>> {
        root_keys::find(name).filter(|_| self.is_root)
    }

    /// The name of a key that a style could give it.
    pub fn stylable(&self, name: &str) -> Option<&'static str> {
        self.key(name).map(|key| key.info.name).or((name == ANIMATION).then_some(ANIMATION))
    }

    /// Whether this key and another are two forms of the same thing.
    pub fn has_rival(&self, name: &str) -> bool {
        self.kind.rivals_of(name).next().is_some()
    }

    /// Whether it makes its children from this key.
    pub fn has_item_key(&self, name: &str) -> bool {
        self.kind.item_keys().iter().any(|key| key.name == name)
    }

    /// Every key that can be read back.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let root = root_keys::all().iter().filter(|_| self.is_root).map(|key| &key.info);
        let declared = self.keys().map(|key| &key.info).chain(self.kind.item_keys()).chain(root);
        declared.map(|key| key.name).chain(self.is_root.then_some(THEME)).chain([ANIMATION, STYLE])
    }

    /// The signals that `on` can name. No kind declares the root's, or that of an animation.
    #[cfg(any(feature = "data", feature = "schema"))]
    pub fn signals(&self) -> Vec<&'static str> {
        let of_root =
            [root_keys::IDLE, root_keys::CLOSE_REQUESTED, Ui::FULLSCREEN_CHANGED].into_iter().filter(|_| self.is_root);
        let finished = super::animation::FINISHED;
        let declared = self.kind.signals().iter().map(|signal| signal.name()).filter(|&name| name != finished);
        declared.chain(of_root).chain([finished]).collect()
    }

    pub fn called(&self) -> String {
        if self.is_root { "the root".to_owned() } else { with_article(self.kind.name) }
    }

    /// Explains a key that is none of its own, nor of `also`.
    pub fn stray(&self, entry: &Entry, also: &[&str]) -> Fault {
        if let Some(message) = super::bound::explain(&entry.key) {
            return Fault::new(entry.at, message);
        }
        if [KIND, ID].contains(&entry.key.as_str()) {
            return Fault::new(entry.at, format!("the {} of {} cannot be changed", quote(&entry.key), self.called()));
        }
        self.unknown(
            entry,
            self.names().map(|name| name as &str).chain(also.iter().copied()).chain([CHILDREN]).collect(),
        )
    }

    /// Explains a key that is not among `known`.
    pub fn unknown(&self, entry: &Entry, known: Vec<&str>) -> Fault {
        let name = entry.key.as_str();
        let meant = MISNOMERS.iter().filter(|(wrong, _)| wrong.contains(&name)).flat_map(|(_, right)| *right);
        if let Some(meant) = meant.into_iter().find(|meant| known.contains(meant)) {
            return Fault::new(entry.at, format!("unknown key {}{}", quote(name), did_you_mean(meant)));
        }
        let places = |key: &AnyKey<Node>| key.info.name == name && key.info.scope == KeyScope::Placement;
        let note = match self.registry.kinds().iter().find(|other| other.keys().any(|key| key.name == name)) {
            Some(other) => format!("The kind {} has that key, but this is {}.", quote(other.name), self.called()),
            None if self.registry.shared().iter().any(places) => {
                "Other nodes have that key, but the root always fills the design.".to_owned()
            }
            None => return entry.unknown(known),
        };
        let fault = entry.unknown(known);
        let stop = if fault.message.ends_with('?') { "" } else { "." };
        Fault { message: format!("{}{stop} {note}", fault.message), ..fault }
    }
}
