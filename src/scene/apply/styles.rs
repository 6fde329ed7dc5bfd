//! Reads styles: the named ones of a scene, and those that a theme gives kinds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::structure::{ANIMATION, CHILDREN, ID, KIND, STYLE};
use super::style_rule::{Given, Sources};
use super::subject::Subject;
use super::theme_keys::THEME;
use super::{animation, root_keys};
use crate::error::{quote, unknown};
use crate::property::{Data, Entry, Fault, Files, NoFiles, PARTS, Read, Reader, Registry, STATES, VARIANTS, look_keys};
use crate::{ImageSource, KindInfo, Style, work};

/// A named style as it was written, so that each use can be checked against its node's kind.
pub struct Written {
    pub name: Arc<str>,
    pub entries: Vec<Entry>,
    pub style: Style,
    /// The kinds that its states, parts and variants are known to suit.
    suits: RefCell<Vec<&'static str>>,
}

#[derive(Clone, Default)]
pub struct Styles(pub BTreeMap<Arc<str>, Rc<Written>>);

/// Checks colours as some files do, and opens no picture.
struct OnlyColors<'a>(&'a mut dyn Files);

impl Files for OnlyColors<'_> {
    fn picture(&mut self, path: &Data) -> Read<ImageSource> {
        NoFiles.picture(path)
    }

    fn font(&mut self, _name: &Data) {}

    fn color(&mut self, name: &str, value: &Data) -> Read<()> {
        self.0.color(name, value)
    }
}

impl Styles {
    /// Reads some of the `styles` of a scene. Each value must suit some kind, so that a fault is found where it is written.
    pub fn read(styles: &[Entry], registry: &Arc<Registry>, files: &mut dyn Files) -> Read<Self> {
        let sources = Arc::new(Sources { registry: registry.clone(), pictures: Default::default() });
        let mut style = |Entry { key: name, value, .. }: &Entry| {
            let entries = keys_of(value)?;
            entries.iter().try_for_each(|entry| check(entry, registry, &mut OnlyColors(files), false))?;
            let (name, style) = (Arc::<str>::from(name.as_str()), build(entries, &sources, files)?);
            Ok((name.clone(), Rc::new(Written { name, entries: entries.to_vec(), style, suits: RefCell::default() })))
        };
        styles.iter().map(&mut style).collect::<Read<_>>().map(Self)
    }
}

impl Written {
    /// Checks its states, parts and variants against a kind.
    pub fn check_looks(&self, subject: &Subject) -> Read<()> {
        if !self.suits.borrow().contains(&subject.kind.name) {
            let mut looks = self.entries.iter().filter(|entry| is_nested(&entry.key));
            looks.try_for_each(|entry| check_for(entry, subject, &mut NoFiles, false))?;
            self.suits.borrow_mut().push(subject.kind.name);
        }
        Ok(())
    }
}

/// Whether a key of a style holds other styles, and is not written to the node.
pub(super) fn is_nested(key: &str) -> bool {
    [STATES, PARTS, VARIANTS].contains(&key)
}

pub(super) fn keys_of(style: &Data) -> Read<&[Entry]> {
    style.keys("a style, which is a table of keys")
}

fn variants_of(value: &Data) -> Read<&[Entry]> {
    value.or(&[][..], |value| value.keys("a table of styles by variant"))
}

fn not_stylable(Entry { key: name, at, .. }: &Entry) -> Fault {
    Fault::new(*at, format!("a style cannot give {}", quote(name)))
}

fn check_is_stylable(entry @ Entry { key: name, at, .. }: &Entry, is_variant: bool) -> Read<()> {
    match name.as_str() {
        KIND | ID | CHILDREN | STYLE => Err(not_stylable(entry)),
        VARIANTS | "variant" if is_variant => {
            Err(Fault::new(*at, format!("the style of a variant cannot give {}", quote(name))))
        }
        _ => Ok(()),
    }
}

/// Checks a key of a style against every kind, of which it must suit one.
pub(super) fn check(entry: &Entry, registry: &Arc<Registry>, files: &mut dyn Files, is_variant: bool) -> Read<()> {
    let Entry { key: name, value, .. } = entry;
    // It may be tried on every kind that has the key.
    value.afford(20_000 + 40 * value.bytes())?;
    check_is_stylable(entry, is_variant)?;
    let outcome = match name.as_str() {
        ANIMATION => {
            let subject =
                |kind: &Arc<KindInfo>| Subject { registry: registry.clone(), kind: kind.clone(), is_root: false };
            let trial = |kind| value.optional(|value| animation::read(value, &[], &subject(kind))).map(drop);
            best(registry.kinds().iter().map(trial))
                .map(|read| read.and_then(|()| animation::check_colors(value, files)))
        }
        VARIANTS => Some(variants_of(value).and_then(|variants| {
            variants.iter().try_for_each(|variant| {
                keys_of(&variant.value)?.iter().try_for_each(|entry| check(entry, registry, files, true))
            })
        })),
        // Building the style reads these.
        STATES | PARTS => Some(Ok(())),
        _ => {
            let keys = registry.all_keys().filter(|key| key.info.name == name);
            best(keys.map(|key| value.optional(|value| key.read_given(value, &mut Reader::new(files))).map(drop)))
        }
    };
    let unknown = || {
        let mut item_keys = registry.kinds().iter().flat_map(|kind| kind.item_keys());
        match name == THEME || root_keys::find(name).is_some() || item_keys.any(|key| key.name == name) {
            true => not_stylable(entry),
            false => entry.unknown(registry.all_keys().map(|key| key.info.name).chain([ANIMATION, VARIANTS])),
        }
    };
    outcome.ok_or_else(unknown)?.map_err(|fault| fault.in_key(name))
}

/// Checks a key of a style against one kind.
pub(super) fn check_for(entry: &Entry, subject: &Subject, files: &mut dyn Files, is_variant: bool) -> Read<()> {
    let Entry { key: name, value, .. } = entry;
    value.afford(300 + value.bytes() * work::BYTE)?;
    check_is_stylable(entry, is_variant)?;
    let outcome = match subject.key(name) {
        Some(key) => value.optional(|value| key.read_given(value, &mut Reader::new(files))).map(drop),
        None if name == ANIMATION => value
            .optional(|value| animation::read(value, &[], subject))
            .and_then(|_| animation::check_colors(value, files)),
        None if name == VARIANTS => variants_of(value).and_then(|variants| {
            variants.iter().try_for_each(|Entry { key: variant, at, value }| {
                let Some(key) = subject.key("variant") else {
                    return Err(Fault::new(*at, format!("{} has no variants", subject.called())));
                };
                key.read_given(&Data { at: *at, ..variant.as_str().into() }, &mut Reader::new(&mut NoFiles))?;
                let checked = keys_of(value)?.iter().try_for_each(|entry| check_for(entry, subject, files, true));
                checked.map_err(|fault| fault.in_key(variant))
            })
        }),
        None if subject.names().any(|own| own == name) => return Err(not_stylable(entry)),
        None => return Err(subject.stray(entry, &[VARIANTS])),
    };
    outcome.map_err(|fault| fault.in_key(name))
}

/// Makes a style of keys that have been checked.
pub(super) fn build(entries: &[Entry], sources: &Arc<Sources>, files: &mut dyn Files) -> Read<Style> {
    let (registry, mut style) = (&sources.registry, Style::new());
    let (mut states, mut parts) = Default::default();
    for Entry { key: name, value, .. } in entries {
        let (in_key, reader) = (|fault: Fault| fault.in_key(name), &mut Reader::new(files));
        match name.as_str() {
            STATES | PARTS if value.is_null() => {}
            STATES => states = look_keys::states(&look_keys::OF_SOME_KINDS).read(value, reader).map_err(in_key)?,
            PARTS => parts = look_keys::parts(registry.parts()).read(value, reader).map_err(in_key)?,
            VARIANTS => {
                for Entry { key: variant, value, .. } in variants_of(value)? {
                    let own = build(keys_of(value)?, sources, files).map_err(|fault| in_key(fault.in_key(variant)))?;
                    style = style.with_variant_style(variant, own);
                }
            }
            _ => {
                let mut known = registry.all_keys().map(|key| key.info.name).chain([ANIMATION]);
                let key = known.find(|known| known == name).ok_or_else(|| value.fault(unknown("key", name, [])))?;
                // A style hands one value to any number of nodes, each of which keeps what it makes of it.
                let cost = 300 + value.bytes() * work::BYTE;
                style = style.with_rule(key, cost, Given { key, value: value.clone(), sources: sources.clone() });
            }
        }
    }
    Ok(style.with_states_and_parts(states, parts))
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
