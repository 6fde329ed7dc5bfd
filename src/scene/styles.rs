//! Named sets of keys, and what each node has of them.

use std::rc::Rc;

use super::batch::about;
use super::keys::{APPEARANCE, PLACEMENT};
use super::kinds::KINDS;
use super::text_keys::INHERITED;
use super::value::{Entry, Read, Value, unknown};
use crate::TextStyle;
use crate::error::quote;

pub(super) struct Style {
    pub name: String,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct Styles(Vec<Rc<Style>>);

impl Styles {
    /// Reads the `styles` of a scene. Each value must suit some kind, so that a fault is found where it is written.
    pub fn read(value: &Value) -> Read<Self> {
        let style = |Entry { key: name, value, .. }: &Entry| {
            let entries = value.table("a style, which is a table of keys")?;
            entries.iter().try_for_each(check)?;
            Ok(Rc::new(Style { name: name.clone(), entries: entries.to_vec() }))
        };
        value.table("a table of styles by name")?.iter().map(style).collect::<Read<_>>().map(Self)
    }

    /// The styles that a node's `style` names.
    pub fn named(&self, names: &Value) -> Read<Vec<Rc<Style>>> {
        let find = |value: &Value| {
            let (name, known) = (value.string()?, self.0.iter().map(|style| style.name.as_str()));
            self.0
                .iter()
                .find(|style| style.name == name)
                .cloned()
                .ok_or_else(|| value.fault(unknown("style", name, known)))
        };
        names.one_or_list().iter().map(find).collect()
    }
}

fn check(entry @ Entry { key, at, value }: &Entry) -> Read<()> {
    let keys =
        || KINDS.iter().flat_map(|kind| kind.keys().chain(APPEARANCE).chain(PLACEMENT).map(move |key| (kind, key)));
    let tried = keys().filter(|(_, known)| known.0 == key).map(|(kind, known)| known.1((kind.new)().node_mut(), value));
    let inherited = INHERITED.iter().filter(|known| known.0 == key).map(|known| known.1(&mut TextStyle::new(), value));
    let outcome = match key.as_str() {
        "animation" => value.optional(|value| super::animation::read(value, &[])).map(drop),
        "source" => value.optional(Value::string).map(drop),
        "kind" | "id" | "children" | "style" => {
            return Err(super::source::Fault::new(*at, format!("a style cannot give {}", quote(key))));
        }
        _ => tried.chain(inherited).reduce(|first, other| if other.is_ok() { other } else { first }).ok_or_else(
            || {
                let known = keys().map(|(_, key)| key.0).chain(INHERITED.iter().map(|key| key.0));
                entry.unknown(known.chain(["animation", "source"]))
            },
        )?,
    };
    outcome.map_err(|fault| about(key, fault))
}

/// A node's styles, and the keys that it sets itself, which no style then changes.
#[derive(Clone, Default)]
pub(super) struct Dress {
    pub styles: Vec<Rc<Style>>,
    pub own: Vec<&'static str>,
}

impl Dress {
    /// The value that the last of its styles to have this key gives it.
    pub fn styled(&self, key: &str) -> Option<&Value> {
        self.styles.iter().rev().find_map(|style| Entry::find(&style.entries, key))
    }
}
