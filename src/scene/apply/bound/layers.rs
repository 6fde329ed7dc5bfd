//! Gives a node its keys, bindings, listeners and children, from the table that names it and those of its components.

use std::rc::Rc;
use std::sync::Arc;

use super::binding::Binding;
use super::context::Context;
use super::engine::{Record, Task, Watcher};
use super::refresh::LANGUAGE;
use crate::error::quote;
use crate::property::{Data, Entry, Fault, Read};
use crate::scene::apply::structure::{BIND, CHILDREN, DATA, FOR, ID, KIND, ON, TEMPLATE};
use crate::scene::apply::{Batch, Query, Scene, Subject, Target};

/// One table of keys. A later one is that of the component which this one names.
pub(super) struct Layer<'n> {
    pub entries: &'n [Entry],
    pub context: Context,
    /// The keys that have been dealt with, and the names that components have taken as their props.
    pub taken: &'n [&'n str],
    pub props: Vec<Arc<str>>,
}

impl<'n> Layer<'n> {
    pub fn new(entries: &'n [Entry], context: Context, taken: &'n [&'n str]) -> Self {
        Self { entries, context, taken, props: Vec::new() }
    }

    pub fn is_prop(&self, key: &str) -> bool {
        self.props.iter().any(|prop| **prop == *key)
    }

    pub fn plain(&self, key: &str) -> Option<&'n Data> {
        Entry::given(self.entries, key).filter(|_| !self.is_prop(key))
    }

    pub fn bound(&self, key: &str) -> Option<&'n Data> {
        Entry::given(self.entries, BIND)?.get(key)?.present().filter(|_| !self.is_prop(key))
    }

    /// The key that an entry of its `bind` is for.
    fn key_for(&self, subject: &Subject, entry: &Entry) -> Read<&'static str> {
        if [KIND, ID, CHILDREN, TEMPLATE, BIND, ON, FOR].contains(&entry.key.as_str()) {
            return Err(Fault::new(entry.at, format!("{} cannot be bound", quote(&entry.key))));
        }
        let known = || subject.names().map(|name| name as &str).chain(self.props.iter().map(|name| &**name)).collect();
        subject.names().find(|&name| name == entry.key).ok_or_else(|| subject.unknown(entry, known()).in_key(BIND))
    }

    fn bindings(&self) -> Read<Vec<&'n Entry>> {
        let table = Entry::given(self.entries, BIND).map(|own| own.keys("a table of keys and their expressions"));
        let all = table.transpose().map_err(|fault| fault.in_key(BIND))?.unwrap_or_default();
        let mut own = Vec::from_iter(all.iter().filter(|entry| !self.is_prop(&entry.key)));
        // The others are evaluated in that language, and may name one of those items.
        own.sort_by_key(|entry| (entry.key != LANGUAGE, entry.key != crate::scene::apply::structure::ITEMS));
        Ok(own)
    }
}

impl Batch<'_> {
    /// Sets keys on a node that is there, if they or the node have to do with data.
    pub(in crate::scene::apply) fn set_bound(
        &mut self,
        target: Target,
        entries: &[Entry],
        taken: &[&str],
    ) -> Option<Read<()>> {
        let is_root = target == self.root();
        let is_ours = |entry: &Entry| entry.key == BIND || entry.key == ON || is_root && entry.key == DATA;
        let record = self.record(target).filter(|record| !(record.watchers.is_empty() && record.props.is_empty()));
        (record.is_some() || entries.iter().any(is_ours)).then(|| {
            let data = Entry::find(entries, DATA).filter(|_| is_root && !taken.contains(&DATA));
            self.tolerating(|batch| data.map_or(Ok(()), |data| batch.replace_data(data)))?;
            let taken = [taken, if is_root { &[DATA] } else { &[] }].concat();
            self.minding_input(target, |batch| batch.give_again(target, entries, &taken))
        })
    }

    /// Refuses to leave a bound key at another value than its expression's, as an animation would.
    pub(in crate::scene::apply) fn check_is_unbound(&self, target: Target, entries: &[&Entry]) -> Read<()> {
        self.record(target)
            .map_or(Ok(()), |record| refuse_bound(record, &self.subject(target), entries.iter().copied()))
    }

    fn give_again(&mut self, target: Target, entries: &[Entry], taken: &[&str]) -> Read<()> {
        let (mut record, step) = (self.record(target).cloned().unwrap_or_default(), self.bound.context.clone());
        // A step's expressions see what the node's own did.
        let context = match step.scope.is_empty() {
            true => Context { source: step.source.clone(), instance: None, ..record.context.clone() },
            false => step.clone(),
        };
        let mut layer = Layer::new(entries, context, taken);
        let [rebinds, relistens] = [BIND, ON].map(|key| Entry::find(entries, key).is_some());
        self.set_props(&mut record, &mut layer, rebinds)?;

        let is_replaced = |own: &Binding| rebinds && (!own.is_inner || layer.bound(own.key).is_some());
        let old = Vec::from_iter(record.bindings().filter(|own| is_replaced(own)).flat_map(|own| own.own.clone()));
        record.watchers.retain(|watcher| !watcher.binding().is_some_and(is_replaced));
        record.listeners.retain(|listener| listener.is_inner || !relistens);
        refuse_bound(&record, &self.subject(target), entries.iter().filter(|entry| !layer.is_prop(&entry.key)))?;
        self.unobserved(|batch| batch.set_keys(target, &old, &[]))?;

        let own_value = |batch: &Self, key: &str| {
            let live =
                target.live().filter(|&node| Scene::own_keys(batch.ui, node).is_none_or(|own| own.contains(&key)));
            let current = || live.and_then(|node| Query::of(batch.ui, node).one(batch.ui, node, key));
            let given = Entry::find(entries, key).or(Entry::find(&old, key));
            given.cloned().or_else(current).unwrap_or_default()
        };
        self.report_keys(
            target,
            entries.iter().filter(|entry| entry.key == BIND || entry.key == ON || layer.is_prop(&entry.key)),
        );
        self.give(target, &[layer], record, &own_value)?;
        Entry::find(entries, CHILDREN).map_or(Ok(()), |children| self.replace_children(target, children))
    }

    /// Gives a node all that its layers have but its children. `own_value` is asked for that of a bound key which none gives.
    pub(super) fn give(
        &mut self,
        target: Target,
        layers: &[Layer<'_>],
        mut record: Record,
        own_value: &dyn Fn(&Self, &str) -> Data,
    ) -> Read<()> {
        let (subject, first_new) = (self.subject(target), record.watchers.len());
        layers.iter().for_each(|layer| self.note_fallbacks(target, layer.entries));
        for (index, layer) in layers.iter().enumerate().rev() {
            let props = layer.props.iter().map(|name| &**name);
            let taken = Vec::from_iter(layer.taken.iter().copied().chain(props).chain([BIND, ON, CHILDREN]));
            let plain =
                Vec::from_iter(layer.entries.iter().filter(|entry| !taken.contains(&entry.key.as_str())).cloned());
            self.within(&layer.context, |batch| {
                batch.set_keys(target, &plain, &taken)?;
                for entry in layer.bindings()? {
                    let is_given = |outer: &Layer<'_>| outer.plain(&entry.key).or(outer.bound(&entry.key)).is_some();
                    if entry.value.is_null() {
                        batch.tolerating(|_| layer.key_for(&subject, entry).map(drop))?;
                    } else if !layers[..index].iter().any(is_given) {
                        let given = |key: &str| layers[index..].iter().find_map(|inner| inner.plain(key)).cloned();
                        let own =
                            Entry::new(&entry.key, given(&entry.key).unwrap_or_else(|| own_value(batch, &entry.key)));
                        let rivals =
                            subject.kind.rivals_of(&entry.key).filter_map(|key| Some(Entry::new(key, given(key)?)));
                        let own = Vec::from_iter([own].into_iter().chain(rivals));
                        batch.tolerating(|batch| {
                            batch
                                .bind(&subject, layer, entry, own, index > 0)
                                .map(|watcher| record.watchers.push(watcher))
                        })?;
                    }
                }
                batch.listen(&subject, Entry::given(layer.entries, ON), index > 0, &mut record.listeners)
            })?;
        }
        let mut new = record.watchers[first_new..].to_vec();
        new.sort_by_key(|watcher| watcher.binding().is_some_and(|own| own.key != LANGUAGE));
        // Until the record is there, nothing takes these keys for ones that the user has changed.
        self.bound.records.insert(target, Record::default());
        new.iter().try_for_each(|watcher| self.run_watcher(target, watcher))?;
        if record.bindings().any(Binding::is_editable) {
            self.note_what_is_seen(target, false);
        }
        self.put_record(target, record);
        Ok(())
    }

    fn bind(
        &mut self,
        subject: &Subject,
        layer: &Layer<'_>,
        entry: &Entry,
        own: Vec<Entry>,
        is_inner: bool,
    ) -> Read<Rc<Watcher>> {
        let key = layer.key_for(subject, entry)?;
        if let Some(rival) = subject.kind.rivals_of(key).find(|&rival| layer.bound(rival).is_some()) {
            return Err(Fault::new(entry.at, format!("{} and {} cannot both be bound", quote(key), quote(rival))));
        }
        let written = self.compile(&entry.value).map_err(|fault| fault.in_key(key).in_key(BIND))?;
        entry.value.afford(3000)?;
        Ok(Watcher::new(layer.context.clone(), Task::Bind(Binding::new(subject, key, written, own, is_inner))))
    }
}

/// Refuses the first of some keys that is bound, or is another form of one that is.
fn refuse_bound<'e>(record: &Record, subject: &Subject, entries: impl IntoIterator<Item = &'e Entry>) -> Read<()> {
    entries.into_iter().try_for_each(|entry| {
        let is_rival = |key| !entry.value.is_null() && subject.kind.rivals_of(key).any(|rival| rival == entry.key);
        let binding = record.bindings().find(|binding| binding.key == entry.key || is_rival(binding.key));
        binding.map_or(Ok(()), |own| Err(is_bound(entry.at, own.key, &own.written.expression.text)))
    })
}

/// Refuses to set a key or a prop that has this expression.
pub(super) fn is_bound(at: usize, key: &str, expression: &str) -> Fault {
    let [key, expression] = [key, expression].map(quote);
    Fault::new(at, format!("{key} is bound to {expression}; change the data, or give `bind` too"))
}
