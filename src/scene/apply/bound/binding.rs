//! Gives a key the value of an expression, and writes back what the user makes of it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::context::Written;
use super::engine::{Engine, Watcher};
use crate::error::quote;
use crate::property::{AnyKey, Data, Entry, Fault, Read, Suits};
use crate::scene::apply::structure::{BIND, CHILDREN, FOR, ITEMS, KIND, ON, TEMPLATE};
use crate::scene::apply::{Batch, Subject, Target};
use crate::{Node, NodeId, Ui};

pub(super) struct Binding {
    pub key: &'static str,
    pub written: Written,
    /// What the key has while the expression gives nothing.
    pub own: Data,
    /// Whether the node's component made it, so that a step's `bind` leaves it.
    pub is_inner: bool,
    /// Whether the key takes text and no number.
    wants_text: bool,
    /// What the expression last gave, unless the key must be set whatever it gives next.
    shown: RefCell<Option<Data>>,
    editable: Option<Box<Editable>>,
}

/// Tells the user's changes of a key from the others.
struct Editable {
    key: AnyKey<Node>,
    /// What the key read as when it last agreed with the data. A slider's may lie within its range where the data does not.
    seen: RefCell<Data>,
    /// Whether it had been changed when the batch that is being committed began.
    is_ahead: Cell<bool>,
}

impl Binding {
    pub fn new(subject: &Subject, key: &'static str, written: Written, own: Data, is_inner: bool) -> Self {
        let declared = subject.key(key);
        let takes = |value: Data| declared.is_some_and(|key| key.info.syntax.suits(&value) != Suits::No);
        let editable = declared.filter(|own| own.info.editable || subject.kind.editable.contains(&key));
        let editable = editable
            .map(|key| Box::new(Editable { key: key.clone(), seen: RefCell::default(), is_ahead: Cell::default() }));
        let wants_text = takes("".into()) && !takes(0.into());
        Self { key, written, own, is_inner, wants_text, shown: RefCell::new(Some(Data::NULL)), editable }
    }

    pub fn is_editable(&self) -> bool {
        self.editable.is_some()
    }
}

/// Refuses bound items that would give the nodes of their rows expressions, since data is never evaluated.
fn check_is_inert(items: &Data) -> Read<()> {
    let keys = items.parts().flat_map(Data::parts).flat_map(|keys| keys.entries().unwrap_or_default());
    keys.into_iter().try_for_each(|Entry { key, value, .. }| match key.as_str() {
        KIND | CHILDREN | TEMPLATE | BIND | ON | FOR => {
            Err(value.fault(format!("items from data cannot give {}", quote(key))))
        }
        ITEMS => check_is_inert(value),
        _ => Ok(()),
    })
}

impl Batch<'_> {
    /// Evaluates a binding, and sets its key if the result is new.
    pub(super) fn show(&mut self, target: Target, watcher: &Rc<Watcher>, binding: &Binding) -> Read<()> {
        let (Binding { key, written, .. }, context) = (binding, &watcher.context);
        let is_again = self.bound.evaluated.contains(&watcher.id);
        let value = self.evaluate_for(target, watcher, |evaluator| evaluator.data(&written.expression, &context.scope));
        let put = |batch: &mut Self, value: Data| {
            if !is_again && binding.shown.borrow().as_ref() == Some(&value) {
                return Ok(());
            }
            batch.put(target, watcher, binding, value)
        };
        let outcome =
            value.map_err(|failure| context.fault(written, failure).in_key(key)).and_then(|value| put(self, value));
        match self.excuse(watcher, outcome.map_err(|fault| fault.in_key(BIND)))? {
            None => put(self, Data::NULL).or(Ok(())),
            Some(()) => Ok(()),
        }
    }

    fn put(&mut self, target: Target, watcher: &Rc<Watcher>, binding: &Binding, value: Data) -> Read<()> {
        let at = binding.written.at;
        let given = match value.as_f64() {
            Some(number) if binding.wants_text => (number + 0.0).to_string().into(),
            _ => value.present().unwrap_or(&binding.own).clone(),
        };
        let checked = if binding.key == ITEMS { check_is_inert(&value) } else { Ok(()) };
        let entry = [Entry::new(binding.key, given)];
        let set = checked.and_then(|()| self.minding_input(target, |batch| batch.set_keys(target, &entry, &[])));
        set.map_err(|fault| Fault { at, ..fault })?;
        let watcher = watcher.clone();
        self.change(move |_| {
            let Some(binding) = watcher.binding() else { return };
            binding.shown.replace(Some(value));
            binding.editable.iter().for_each(|own| own.is_ahead.set(false));
        });
        Ok(())
    }

    /// Has `plan` change a node, and keeps whatever that does to its bound keys from passing for input.
    pub(super) fn minding_input<T>(&mut self, target: Target, plan: impl FnOnce(&mut Self) -> T) -> T {
        if self.record(target).is_some_and(|record| record.bindings().any(Binding::is_editable)) {
            self.change_node(target, |ui, node| {
                for own in editables(ui, node) {
                    own.is_ahead.set(own.is_ahead.get() || own.has_changed(ui, node));
                }
            });
            self.note_what_is_seen(target);
        }
        plan(self)
    }

    /// Takes what a node's bound keys are at the end of the step to agree with the data.
    pub(super) fn note_what_is_seen(&mut self, target: Target) {
        self.change_node_late(target, |ui, node| {
            editables(ui, node)
                .filter(|own| !own.is_ahead.get())
                .for_each(|own| _ = own.seen.replace(own.key.get(&ui[node])));
        });
    }
}

fn editables(ui: &Ui, node: NodeId) -> impl Iterator<Item = &Editable> {
    Engine::record(ui, node).into_iter().flat_map(|record| record.bindings()).filter_map(|own| own.editable.as_deref())
}

impl Editable {
    fn has_changed(&self, ui: &Ui, node: NodeId) -> bool {
        self.key.get(&ui[node]) != *self.seen.borrow()
    }
}

/// Writes each bound key that the user has changed to the data. One that has no place there goes back to its expression's value.
pub(super) fn write_back(ui: &mut Ui, node: NodeId) {
    let Some(record) = Engine::record(ui, node).filter(|_| ui.is_in_tree(node)) else { return };
    let editable = |watcher: &&Rc<Watcher>| {
        watcher.binding().and_then(|own| own.editable.as_ref()).is_some_and(|own| own.has_changed(ui, node))
    };
    for watcher in Vec::from_iter(record.watchers.iter().filter(editable).cloned()) {
        let Some(binding @ Binding { editable: Some(own), .. }) = watcher.binding() else { continue };
        let (value, mut batch) = (own.key.get(&ui[node]), Batch::new(ui));
        let written =
            batch.within(&watcher.context, |batch| match batch.place_of(Target::Live(node), &binding.written)? {
                Some(place) => {
                    batch.write(place, &value).map(|()| true).map_err(|fault| Fault { at: binding.written.at, ..fault })
                }
                None => Ok(false),
            });
        let is_written = written.map_err(|fault| log::warn!("{}", fault.into_error())).unwrap_or(false);
        binding.shown.replace(Some(value.clone()).filter(|value| is_written && !value.is_null()));
        own.seen.replace(value);
        own.is_ahead.set(false);
        if is_written {
            batch.commit();
        } else {
            drop(batch);
        }
        Engine::of(ui).dirty.insert(watcher.id);
    }
}
