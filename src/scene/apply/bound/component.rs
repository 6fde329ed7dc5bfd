//! Reads the definitions of components, and refuses those that use each other.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use minijinja::Value;

use crate::error::quote;
use crate::property::{Content, Data, Entry, Fault, Read, Registry};
use crate::scene::apply::structure::{BIND, CHILDREN, FOR, ID, KEY, KIND, ON, PROPS, SLOT, TEMPLATE};
use crate::scene::data::{is_name, json_of, value_of};
use crate::scene::limits::{COMPONENT_DEPTH, PROPS as MOST_PROPS};
use crate::scene::syntax::Source;

pub(super) type Components = BTreeMap<Arc<str>, Rc<Component>>;

pub(super) struct Component {
    pub name: Arc<str>,
    pub source: Option<Arc<Source>>,
    /// Its table, without its props.
    pub node: Data,
    pub props: Vec<(Arc<str>, Value)>,
    pub slots: Vec<Option<String>>,
}

/// A node's table, and every one below it.
pub(super) fn nodes_in(node: &Data) -> impl Iterator<Item = &Data> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        pending
            .extend([CHILDREN, TEMPLATE].into_iter().filter_map(|key| node.get(key)).flat_map(Data::one_or_list).rev());
        Some(node)
    })
}

pub(super) fn slot_name(slot: &Data) -> Read<Option<&str>> {
    slot.get("name").and_then(Data::present).map(Data::string).transpose().map_err(|fault| fault.in_key("name"))
}

fn is_slot(node: &Data) -> bool {
    node.get(KIND).and_then(Data::as_str) == Some(SLOT)
}

impl Component {
    pub fn read(Entry { key: name, at, value }: &Entry, source: Option<Arc<Source>>) -> Read<Self> {
        let entries = value.keys("a component, which is a node's table with its `props`")?;
        if name == SLOT {
            return Err(Fault::new(*at, "a component cannot be called `slot`"));
        } else if is_slot(value) {
            return Err(value.fault("the outermost node of a component cannot be a slot"));
        } else if let Some(repeat) = Entry::given(entries, FOR) {
            return Err(repeat.fault("a component is one node, so put `for` on a child of it, or where it is used"));
        }
        value.required(KIND)?;
        let props = Entry::given(entries, PROPS)
            .map(|own| own.at_most(MOST_PROPS, PROPS)?.keys("a table of props and their defaults"));
        let props = props
            .unwrap_or(Ok(&[]))
            .and_then(|props| props.iter().map(read_prop).collect())
            .map_err(|fault| fault.in_key(PROPS))?;
        let mut slots = Vec::new();
        for slot in nodes_in(value).filter(|node| is_slot(node)) {
            let name = slot_name(slot)?.map(str::to_owned);
            slot.afford(100 * slots.len())?;
            if slots.contains(&name) {
                return Err(slot.fault("the component already has this slot; give each its own `name`"));
            }
            slots.push(name);
        }
        let own = Content::Table(entries.iter().filter(|entry| entry.key != PROPS).cloned().collect());
        Ok(Self { name: name.as_str().into(), source, node: Data { at: value.at, content: own }, props, slots })
    }
}

fn read_prop(Entry { key: name, at, value }: &Entry) -> Read<(Arc<str>, Value)> {
    if !is_name(name) {
        return Err(Fault::new(
            *at,
            format!("the name of a prop has only letters, digits and `_`, and is no keyword, unlike {}", quote(name)),
        ));
    } else if [KIND, ID, CHILDREN, BIND, ON, FOR, KEY, SLOT, "set", "expect", "tag"].contains(&name.as_str()) {
        return Err(Fault::new(*at, format!("a prop cannot be called {}", quote(name))));
    }
    Ok((name.as_str().into(), value_of(&json_of(value).map_err(|fault| fault.in_key(name))?)))
}

/// Refuses a component that comes to use itself, or others too deeply.
pub(super) fn check_uses(all: &Components, registry: &Registry) -> Read<()> {
    let mut heights = HashMap::default();
    all.values().try_for_each(|own| height(own, all, registry, &mut Vec::new(), &mut heights).map(drop))
}

/// How many components lie inside each other from this one down. `path` has those on the way here.
fn height<'c>(
    component: &'c Component,
    all: &'c Components,
    registry: &Registry,
    path: &mut Vec<&'c str>,
    heights: &mut HashMap<&'c str, usize>,
) -> Read<usize> {
    if let Some(&known) = heights.get(&*component.name) {
        return Ok(known);
    }
    let blame = |fault| if let Some(source) = &component.source { source.place(fault) } else { fault };
    path.push(&component.name);
    let mut most = 1;
    for kind in nodes_in(&component.node).filter_map(|node| node.get(KIND)) {
        let is_built_on =
            |name: &&str| **name == *component.name && registry.kinds().iter().any(|kind| kind.name == *name);
        let Some(inner) = kind.as_str().filter(|name| !is_built_on(name)).and_then(|name| all.get(name)) else {
            continue;
        };
        if let Some(start) = path.iter().position(|&name| *name == *inner.name) {
            let cycle = Vec::from_iter(path[start..].iter().copied().chain([&*inner.name]).map(quote));
            return Err(blame(kind.fault(format!("these components form a cycle: {}", cycle.join(" uses ")))));
        }
        let below = if path.len() < COMPONENT_DEPTH { height(inner, all, registry, path, heights)? } else { 1 };
        if path.len() + below > COMPONENT_DEPTH {
            return Err(blame(kind.fault(format!("components may use each other at most {COMPONENT_DEPTH} deep"))));
        }
        most = most.max(1 + below);
    }
    path.pop();
    heights.insert(&component.name, most);
    Ok(most)
}
