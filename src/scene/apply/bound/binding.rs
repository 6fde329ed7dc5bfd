//! Gives a key the value of an expression.

use std::cell::RefCell;
use std::rc::Rc;

use super::context::Written;
use super::engine::Watcher;
use super::write_back::{Editable, EditableKey};
use crate::error::quote;
use crate::property::{Data, Entry, Fault, Read, Suits};
use crate::scene::apply::structure::{BIND, CHILDREN, FOR, ITEMS, KIND, ON, TEMPLATE};
use crate::scene::apply::{Batch, Subject, Target};

pub(super) struct Binding {
    pub key: &'static str,
    pub written: Written,
    /// What the node has while the expression gives nothing: this key, and any other form of it that it was given.
    pub own: Vec<Entry>,
    /// Whether the node's component made it, so that a step's `bind` leaves it.
    pub is_inner: bool,
    /// Whether the key takes text and no number.
    wants_text: bool,
    /// What the expression last gave, unless the key must be set whatever it gives next.
    pub shown: RefCell<Option<Data>>,
    pub editable: Option<Box<Editable>>,
}

impl Binding {
    pub fn new(subject: &Subject, key: &'static str, written: Written, own: Vec<Entry>, is_inner: bool) -> Self {
        let declared = subject.key(key);
        let of_root = subject.root_key(key);
        let info = declared.map(|key| &key.info).or(of_root.map(|key| &key.info));
        let takes = |value: Data| info.is_some_and(|info| info.syntax.suits(&value) != Suits::No);
        // The user can put away whatever floats.
        let is_editable = subject.kind.editable.contains(&key) || subject.kind.floats && key == "visible";
        let editable = declared.filter(|own| own.info.editable || is_editable).cloned().map(EditableKey::OfNode);
        let editable = editable.or(of_root.filter(|own| own.info.editable).map(EditableKey::OfRoot));
        let editable = editable.map(|key| Box::new(Editable::new(key)));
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
        let (at, is_text) = (binding.written.at, |_: &f64| binding.wants_text);
        let given =
            value.as_f64().filter(is_text).map_or_else(|| value.clone(), |number| (number + 0.0).to_string().into());
        let entry = [Entry::new(binding.key, given)];
        let entries = if value.is_null() { &binding.own[..] } else { &entry };
        let checked = if binding.key == ITEMS { check_is_inert(&value) } else { Ok(()) };
        // A fault has no place until this gives it one.
        let findings = self.bound.findings.take();
        let set = checked.and_then(|()| self.minding_input(target, |batch| batch.set_keys(target, entries, &[])));
        self.bound.findings = findings;
        set.map_err(|fault| Fault { at, ..fault })?;
        let (watcher, [Entry { value: given, .. }]) = (watcher.clone(), entry);
        self.change(move |_| {
            let Some(binding) = watcher.binding() else { return };
            binding.shown.replace(Some(value));
            if let Some(editable) = &binding.editable {
                editable.note_given(given);
            }
        });
        Ok(())
    }
}
