//! Named sets of keys, and what each node has of them.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::animation;
use super::structure::{ANIMATION, CHILDREN, ID, KIND, STYLE};
use super::subject::Subject;
use crate::KindInfo;
use crate::error::{quote, unknown};
use crate::property::{Data, Entry, Fault, NoFiles, Read, Reader, Registry};
use crate::scene::limits;

pub struct Style {
    pub name: String,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
pub struct Styles(BTreeMap<String, Rc<Style>>);

impl Styles {
    /// Reads the `styles` of a scene. Each value must suit some kind, so that a fault is found where it is written.
    pub fn read(value: &Data, registry: &Arc<Registry>) -> Read<Self> {
        let style = |Entry { key: name, value, .. }: &Entry| {
            let entries = value.keys("a style, which is a table of keys")?;
            entries.iter().try_for_each(|entry| check(entry, registry))?;
            Ok((name.clone(), Rc::new(Style { name: name.clone(), entries: entries.to_vec() })))
        };
        value.keys("a table of styles by name")?.iter().map(style).collect::<Read<_>>().map(Self)
    }

    /// The styles that a node's `style` names.
    pub fn named(&self, names: &Data) -> Read<Vec<Rc<Style>>> {
        let find = |value: &Data| {
            let (name, known) = (value.string()?, self.0.keys().map(String::as_str));
            self.0.get(name).cloned().ok_or_else(|| value.fault(unknown("style", name, known)))
        };
        names.at_most(limits::STYLES, "styles")?.one_or_list().iter().map(find).collect()
    }
}

fn check(entry @ Entry { key: name, at, value }: &Entry, registry: &Arc<Registry>) -> Read<()> {
    // It may be tried on every kind that has the key.
    value.afford(20_000 + 40 * value.bytes())?;
    if [KIND, ID, CHILDREN, STYLE].contains(&name.as_str()) {
        return Err(Fault::new(*at, format!("a style cannot give {}", quote(name))));
    }
    let outcome = if name == ANIMATION {
        let subject = |kind: &Arc<KindInfo>| Subject { registry: registry.clone(), kind: kind.clone(), is_root: false };
        let trial = |kind| value.optional(|value| animation::read(value, &[], &subject(kind))).map(drop);
        best(registry.kinds().iter().map(trial))
    } else {
        let keys = registry.all_keys().filter(|key| key.info.name == name);
        best(keys.map(|key| value.optional(|value| key.read_given(value, &mut Reader::new(&mut NoFiles))).map(drop)))
    };
    let unknown = || entry.unknown(registry.all_keys().map(|key| key.info.name).chain([ANIMATION]));
    outcome.ok_or_else(unknown)?.map_err(|fault| fault.in_key(name))
}

/// The first success, or else the first of the faults that were found furthest into the text.
fn best(trials: impl Iterator<Item = Read<()>>) -> Option<Read<()>> {
    let mut furthest = None;
    for trial in trials {
        let Err(fault) = trial else { return Some(Ok(())) };
        if furthest.as_ref().is_none_or(|other: &Fault| fault.at > other.at) {
            furthest = Some(fault);
        }
    }
    furthest.map(Err)
}

/// A node's styles, and the keys that it sets itself, which no style then changes.
#[derive(Clone, Default)]
pub struct Styling {
    pub styles: Vec<Rc<Style>>,
    pub own: Vec<&'static str>,
}

impl Styling {
    /// The value that the last of its styles to have this key gives it.
    pub fn styled(&self, key: &str) -> Option<&Data> {
        self.styles.iter().rev().find_map(|style| Entry::find(&style.entries, key))
    }

    /// The value of its key `style`.
    pub fn names(&self) -> Data {
        match &self.styles[..] {
            [] => Data::NULL,
            [style] => style.name.as_str().into(),
            styles => styles.iter().map(|style| style.name.as_str()).collect(),
        }
    }
}
