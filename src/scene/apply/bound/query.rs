//! Tells what data has made of a node, for `get`, events, rows and reloads.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::engine::{Engine, Record};
use crate::property::{Data, Entry};
use crate::scene::apply::structure::{BIND, DATA, ON};
use crate::scene::apply::{Batch, Target};
use crate::scene::data::{Around, Source, data_of};
use crate::{NodeId, Ui};

fn names_in(record: Option<&Record>, is_root: bool) -> Vec<Arc<str>> {
    let props = record.iter().flat_map(|own| &own.props).map(|prop| prop.variable.name.clone());
    props.chain([BIND, ON].into_iter().chain(is_root.then_some(DATA)).map(Arc::from)).collect()
}

/// What can be read of a node beside its keys.
pub fn names(ui: &Ui, node: NodeId) -> Vec<Arc<str>> {
    names_in(Engine::record(ui, node), node == ui.root())
}

impl Batch<'_> {
    pub(in crate::scene::apply) fn bound_names(&self, target: Target) -> Vec<Arc<str>> {
        names_in(self.record(target), target == self.root())
    }
}

/// The value of one of those. Unless it is `wanted` by name, one that holds nothing has none.
pub fn read(ui: &Ui, node: NodeId, name: &str, is_wanted: bool) -> Option<Data> {
    let (engine, record) = (Engine::existing(ui), Engine::record(ui, node));
    let props = || record.iter().flat_map(|own| &own.props);
    if let Some((prop, engine)) = props().find(|prop| *prop.variable.name == *name).zip(engine) {
        return engine.evaluator.record(around(ui, engine, node), |own| own.data_of_variable(&prop.variable)).0.ok();
    }
    let table = match name {
        DATA => engine.and_then(|own| own.evaluator.look(&[], |data| data.map(data_of))).unwrap_or(Data::EMPTY),
        ON => {
            let listeners =
                record.iter().flat_map(|own| &own.listeners).filter(|own| !own.is_inner && !own.steps.is_null());
            Data::table(listeners.map(|own| (own.signal, own.steps.clone())))
        }
        _ => {
            let of_keys = record.iter().flat_map(|own| own.bindings()).filter(|own| !own.is_inner);
            let of_props =
                props().filter(|prop| !prop.is_bound_inside).filter_map(|prop| match prop.variable.source() {
                    Source::Bound(expression, ..) => Some((&*prop.variable.name, expression)),
                    _ => None,
                });
            let all = of_keys.map(|own| (own.key, own.written.expression.clone())).chain(of_props);
            Data::table(all.map(|(key, expression)| (key, expression.text.to_string())))
        }
    };
    match table == Data::EMPTY {
        true => is_wanted.then_some(if name == DATA { table } else { Data::NULL }),
        false => Some(table),
    }
}

fn around(ui: &Ui, engine: &Engine, node: NodeId) -> Around {
    let now = if engine.may_read_the_clock { ui.now() } else { Around::default().now };
    Around { language: ui.language_of(node).map(Arc::from), translations: engine.translations.clone(), now }
}

/// The key of a copy's item, or of the one in a list's `selected` row. It is `None` for a node that is neither.
pub fn key_of(ui: &Ui, node: NodeId, selected: impl FnOnce() -> Option<usize>) -> Option<Option<Data>> {
    let (engine, record) = Engine::existing(ui).zip(Engine::record(ui, node))?;
    let of_rows = record.watchers.iter().find_map(|own| Some((own, own.repeat().filter(|repeat| repeat.is_of_rows)?)));
    let Some((watcher, repeat)) = of_rows else { return record.key.clone().map(Some) };
    let selected =
        selected().zip(repeat.listed.borrow().clone()).filter(|(index, listed)| *index < listed.items.count());
    Some(selected.and_then(|(index, listed)| {
        let key = |evaluator: &_| repeat.key_of(&listed.items, index, evaluator, &watcher.context.scope);
        engine.evaluator.record(around(ui, engine, node), key).0.ok()
    }))
}

/// The props that are an instance's own state, since input or `assign` has written to them.
pub fn state_of(ui: &Ui, node: NodeId) -> Vec<Entry> {
    let props = Engine::record(ui, node).into_iter().flat_map(|own| &own.props).map(|prop| &prop.variable);
    let written =
        props.filter(|own| own.was_written.load(Ordering::Relaxed) && matches!(own.source(), Source::Value(_)));
    written.map(|own| Entry::new(&*own.name, read(ui, node, &own.name, true))).collect()
}

pub fn is_bound(ui: &Ui, node: NodeId, key: &str) -> bool {
    Engine::record(ui, node).is_some_and(|record| record.bindings().any(|binding| binding.key == key))
}

/// Whether its children are other than those of its table.
pub fn is_expanded(ui: &Ui, node: NodeId) -> bool {
    Engine::record(ui, node).is_some_and(|record| record.is_instance || record.repeats().next().is_some())
}

/// Whether a repeat has made it.
pub fn is_generated(ui: &Ui, node: NodeId) -> bool {
    Engine::record(ui, node).is_some_and(|record| record.key.is_some())
}

/// The repeats that steps have added to a node, each with its place among the children.
pub fn added_repeats(ui: &Ui, node: NodeId) -> Vec<(u64, Data)> {
    let repeats = Engine::record(ui, node).into_iter().flat_map(Record::repeats).filter(|own| own.is_from_step);
    repeats.map(|own| (own.place.get(), own.node.clone())).collect()
}
