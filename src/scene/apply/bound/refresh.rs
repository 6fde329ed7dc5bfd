//! Evaluates watchers: new ones, and those whose data or language a batch changes.

use std::rc::Rc;
use std::sync::Arc;

use super::Manner;
use super::engine::{Engine, Task, Watcher};
use crate::property::{Data, Entry, Read};
use crate::scene::apply::{Batch, Target};
use crate::scene::data::{Around, Dirty, Edits, Evaluator, Reading, Segment, WatcherId, Watchers};
use crate::work::{self, Work};

pub(super) const LANGUAGE: &str = "language";

impl Batch<'_> {
    /// Changes variables, which only repeats and bindings read.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Edits, &Watchers) -> T) -> T {
        let engine = Engine::of(self.ui);
        change(self.bound.edits.get_or_insert_with(|| Edits::new(&engine.evaluator)), &engine.readers)
    }

    /// Changes what steps and callbacks can read too.
    pub(super) fn edit_data<T>(&mut self, change: impl FnOnce(&mut Edits, &Watchers) -> T) -> T {
        Engine::of(self.ui).version += 1;
        self.bound.has_changed_data = true;
        self.bound.has_changed_data_late |= !self.bound.evaluated.is_empty();
        self.edit(change)
    }

    /// Brings up to date all that the changes so far have outdated.
    pub fn refresh(&mut self) -> Read<()> {
        if self.bound.edits.as_ref().is_none_or(|edits| edits.dirty.is_empty()) {
            return Ok(());
        }
        // What the user can change comes last, since it may name a row or a page that the others are about to bring.
        let mut editable = Dirty::new();
        loop {
            let id = match self.bound.edits.as_mut().and_then(|edits| edits.dirty.pop_first()) {
                Some(id) if Engine::of(self.ui).is_editable(id) => {
                    editable.insert(id);
                    continue;
                }
                next => next.or_else(|| editable.pop_first()),
            };
            let Some(id) = id else { break };
            self.unobserved(|batch| batch.refresh_one(id)).map_err(|mut fault| {
                if let Some((source, at)) = self.bound.context.source.as_ref().zip(self.bound.cause) {
                    fault.message += &format!("; the data was changed at {}", source.locate(at));
                }
                self.bound.culprit = Some(id);
                fault
            })?;
        }
        self.end_step();
        Ok(())
    }

    fn refresh_one(&mut self, id: WatcherId) -> Read<()> {
        let Some((node, watcher)) = Engine::of(self.ui).watchers.get(&id).cloned() else { return Ok(()) };
        let target = Target::Live(node);
        if let Task::Call(callback) = watcher.task {
            self.change(move |ui| {
                if !ui.call(callback) {
                    Engine::of(ui).forget(id);
                }
            });
            return Ok(());
        }
        let is_dropped = self.bound.records.get(&target).is_some_and(|record| !record.has(id));
        if is_dropped || !self.ui.is_in_tree(node) || !self.stays(target) {
            return Ok(());
        } else if watcher.context.has_lost_an_item() {
            // Its row goes with the next frame, unless the item is back by then.
            self.change(move |ui| _ = Engine::of(ui).dirty.insert(id));
            return Ok(());
        }
        self.run_watcher(target, &watcher)
    }

    pub(super) fn run_watcher(&mut self, target: Target, watcher: &Rc<Watcher>) -> Read<()> {
        if self.bound.manner == Manner::Trial {
            return Ok(());
        }
        self.unobserved(|batch| {
            batch.within(&watcher.context, |batch| match &watcher.task {
                Task::Bind(binding) => batch.show(target, watcher, binding),
                Task::Repeat(repeat) => batch.repeat(target, watcher, repeat),
                Task::Call(_) => Ok(()),
            })
        })
    }

    pub(super) fn around(&mut self, target: Target) -> Around {
        let translations = self.bound.translations.get_or_insert_with(|| Engine::translations(self.ui)).clone();
        let now = Engine::of(self.ui).may_read_the_clock.then(|| *self.bound.now.get_or_insert_with(|| self.ui.now()));
        Around { language: self.language(target), translations, now: now.unwrap_or(Around::default().now) }
    }

    /// Has `evaluate` run for a node, and gives what it read and the language that it ran in.
    pub(super) fn evaluate<T>(
        &mut self,
        target: Target,
        evaluate: impl FnOnce(&Evaluator) -> T,
    ) -> (T, Vec<Reading>, Option<Arc<str>>) {
        let around = self.around(target);
        let (result, readings, missing) = Engine::of(self.ui).evaluator.record(around.clone(), evaluate);
        let language = around.language.clone();
        if self.bound.findings.is_some() {
            self.bound.missing_messages = missing;
        } else if !missing.is_empty() {
            self.change(move |ui| missing.iter().for_each(|id| ui.note_missing_message(id, around.language())));
        }
        (result, readings, language)
    }

    /// The same, and has the watcher run again when any of that changes.
    pub(super) fn evaluate_for<T>(
        &mut self,
        target: Target,
        watcher: &Rc<Watcher>,
        evaluate: impl FnOnce(&Evaluator) -> T,
    ) -> T {
        let (result, mut readings, language) = self.evaluate(target, evaluate);
        if watcher.binding().is_some_and(|binding| binding.key == LANGUAGE) {
            readings.retain(|reading| *reading != Reading::of(Segment::Language));
        }
        self.bound.evaluated.insert(watcher.id);
        if let Some(binding) = watcher.binding() {
            self.find_missing_messages(&binding.written);
        }
        let (watcher, version, now) = (watcher.clone(), Engine::of(self.ui).version, self.bound.now);
        self.change_node(target, move |ui, node| {
            let reads_language = readings.contains(&Reading::of(Segment::Language));
            // A callback may have changed the data since, and a style may have given another language.
            let is_outdated = reads_language && ui.language_of(node) != language.as_deref();
            let engine = Engine::of(ui);
            engine.dirty.extend((is_outdated || engine.version != version).then_some(watcher.id));
            engine.ticking.start_at(now);
            watcher.language.replace(language);
            watcher.is_failing.set(false);
            engine.watch(node, watcher, readings);
        });
        result
    }

    /// Turns a watcher's fault into a warning, if the batch may not be refused for it.
    pub(super) fn excuse<T>(&mut self, watcher: &Rc<Watcher>, outcome: Read<T>) -> Read<Option<T>> {
        let Err(fault) = outcome else { return outcome.map(Some) };
        let was_failing = watcher.is_failing.get();
        let is_lenient = self.bound.manner == Manner::Lenient || Engine::of(self.ui).dirty.contains(&watcher.id);
        if work::is_spent() || !(is_lenient || was_failing) {
            return self.tolerating(|_| Err(fault)).map(|()| None);
        }
        let (watcher, error) = (watcher.clone(), watcher.context.blame(fault).into_error());
        self.change(move |_| {
            watcher.is_failing.set(true);
            if !was_failing {
                warn!("{error}");
            }
        });
        Ok(None)
    }

    /// The language that the steps so far will leave a node in.
    fn language(&self, target: Target) -> Option<Arc<str>> {
        let own = |target: Target| match self.bound.languages.get(&target) {
            Some(planned) => planned.clone(),
            None => self.ui[target.live()?].language().map(Arc::from),
        };
        self.lineage(target).find_map(own)
    }

    /// Notes the `language` among the keys that a node is given.
    pub fn note_language<'e>(&mut self, target: Target, mut entries: impl Iterator<Item = &'e Entry>) {
        let Some(Entry { value, .. }) = entries.find(|entry| entry.key == LANGUAGE) else { return };
        let before = self.language(target);
        self.bound.languages.insert(target, Data::as_str(value).map(Arc::from));
        if target.live().is_some() && self.language(target) != before && Engine::existing(self.ui).is_some() {
            let mut outdated = self.in_another_language();
            self.bound.has_changed_data |= !outdated.is_empty();
            self.edit(|edits, _| edits.dirty.append(&mut outdated));
        }
    }

    /// The watchers that read their language, and were evaluated in another one or by this batch.
    pub(super) fn in_another_language(&self) -> Dirty {
        let (mut found, Some(engine)) = (Dirty::new(), Engine::existing(self.ui)) else { return Dirty::new() };
        engine.readers.note_replaced(&[Segment::Language], &mut found);
        Work::Nodes.spend(found.len(), 200);
        found.retain(|id| {
            let (node, watcher) = &engine.watchers[id];
            self.ui.is_in_tree(*node)
                && (self.bound.evaluated.contains(id)
                    || self.language(Target::Live(*node)) != *watcher.language.borrow())
        });
        found
    }
}
