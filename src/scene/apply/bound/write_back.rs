//! Tells the user's changes of a bound key from all others, and writes them to the data.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::binding::Binding;
use super::engine::{Engine, Watcher};
use crate::property::{AnyKey, Data, Fault};
use crate::scene::apply::{Batch, Target};
use crate::{Node, NodeId, Ui};

pub(super) enum EditableKey {
    OfNode(AnyKey<Node>),
    OfRoot(&'static AnyKey<Ui>),
}

/// A bound key that the user can change.
pub(super) struct Editable {
    key: EditableKey,
    /// What the key read as when it last agreed with the data. A slider's may lie within its range where the data does not.
    seen: RefCell<Data>,
    /// Whether it had been changed when the batch that is being committed began.
    is_ahead: Cell<bool>,
    /// What its binding has given it since the passes last ran. Those may yet cut that to fit.
    given: RefCell<Option<Data>>,
    /// Whether they did. Later data may make room, as when a view gets its content.
    is_cut: Cell<bool>,
}

impl Editable {
    pub fn new(key: EditableKey) -> Self {
        let (seen, is_ahead, given, is_cut) = Default::default();
        Self { key, seen, is_ahead, given, is_cut }
    }

    fn value(&self, ui: &Ui, node: NodeId) -> Data {
        match &self.key {
            EditableKey::OfNode(key) => key.get(&ui[node]),
            EditableKey::OfRoot(key) => key.get(ui),
        }
    }

    fn names_rows(&self) -> bool {
        matches!(&self.key, EditableKey::OfNode(key) if ["selected", "selection"].contains(&key.info.name))
    }

    pub fn note_given(&self, value: Data) {
        self.given.replace(Some(value));
        self.is_ahead.set(false);
    }
}

fn editables(ui: &Ui, node: NodeId) -> impl Iterator<Item = &Editable> {
    Engine::record(ui, node).into_iter().flat_map(|record| record.bindings()).filter_map(|own| own.editable.as_deref())
}

impl Batch<'_> {
    /// Has `plan` change a node, and keeps whatever that does to its bound keys from passing for input.
    pub(super) fn minding_input<T>(&mut self, target: Target, plan: impl FnOnce(&mut Self) -> T) -> T {
        if self.record(target).is_some_and(|record| record.bindings().any(Binding::is_editable)) {
            self.change_node(target, |ui, node| {
                for own in editables(ui, node) {
                    own.is_ahead.set(own.is_ahead.get() || own.value(ui, node) != *own.seen.borrow());
                }
            });
            self.note_what_is_seen(target, self.subject(target).kind.item_view.is_some());
        }
        plan(self)
    }

    /// Takes what a node's bound keys are at the end of the step to agree with the data. Where `rows_move`, the index of a
    /// selected item is left out unless it has just been given, so that the data learns where that item has gone.
    pub(super) fn note_what_is_seen(&mut self, target: Target, rows_move: bool) {
        self.change_node_late(target, move |ui, node| {
            let follows_item = |own: &Editable| rows_move && own.names_rows() && own.given.borrow().is_none();
            for own in editables(ui, node).filter(|own| !own.is_ahead.get() && !follows_item(own)) {
                own.seen.replace(own.value(ui, node));
            }
        });
    }
}

/// Why a node is looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    Signal,
    /// It has sent `changed`, so its `value` is the user's even if it read as that before.
    Changed,
    /// The passes have run, with the same data as before or with other.
    SameData,
    NewData,
}

/// Writes back each bound key of a node that the user has changed.
pub(super) fn follow_input(ui: &mut Ui, node: NodeId, occasion: Occasion) {
    let Some(record) = Engine::record(ui, node).filter(|_| ui.is_in_tree(node)) else { return };
    let is_editable = |watcher: &&Rc<Watcher>| watcher.binding().is_some_and(Binding::is_editable);
    for watcher in Vec::from_iter(record.watchers.iter().filter(is_editable).cloned()) {
        let Some(binding @ Binding { editable: Some(own), .. }) = watcher.binding() else { continue };
        let Some(value) = ui.get(node).map(|_| own.value(ui, node)) else { return };
        let is_chosen =
            occasion == Occasion::Changed && binding.key == "value" && binding.shown.borrow().as_ref() != Some(&value);
        let (is_changed, engine) = (own.seen.replace(value.clone()) != value || is_chosen, Engine::of(ui));
        own.is_ahead.set(false);
        match own.given.take() {
            Some(given) if !(matches!(occasion, Occasion::Signal | Occasion::Changed) && is_changed) => {
                own.is_cut.set(!given.is_null() && given != value)
            }
            _ if own.is_cut.get() && occasion == Occasion::NewData => {
                binding.shown.replace(None);
                engine.dirty.insert(watcher.id);
            }
            _ if is_changed => {
                own.is_cut.set(false);
                write(ui, node, &watcher, binding, value);
            }
            _ => {}
        }
    }
}

/// A key that has no place in the data goes back to its expression's value.
fn write(ui: &mut Ui, node: NodeId, watcher: &Watcher, binding: &Binding, value: Data) {
    Engine::of(ui).dirty.insert(watcher.id);
    let mut batch = Batch::new(ui);
    let written = batch.within(&watcher.context, |batch| {
        let place = batch.place_of(Target::Live(node), &binding.written)?;
        place
            .map(|place| batch.write(place, &value))
            .transpose()
            .map_err(|fault| Fault { at: binding.written.at, ..fault })
    });
    let is_written = written.map_err(|fault| warn!("{}", fault.into_error())).is_ok_and(|own| own.is_some());
    binding.shown.replace(Some(value).filter(|value| is_written && !value.is_null()));
    if is_written {
        batch.commit();
    }
}
