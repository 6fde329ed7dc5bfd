//! Plays the steps that a node has for a signal.

use std::cell::RefCell;
use std::rc::Rc;

use super::context::Context;
use crate::error::{quote, unknown};
use crate::property::{Data, Entry, Fault, Read};
use crate::scene::apply::structure::ON;
use crate::scene::apply::{Batch, Subject, Target, verbs};
use crate::scene::data::{Edits, Role, Scope, Source, Variable, json_of, value_of};
use crate::work;
use crate::{NodeId, Ui};

pub(super) struct Listener {
    pub signal: &'static str,
    pub steps: Data,
    /// Whether the node's component made it, so that a step's `on` leaves it.
    pub is_inner: bool,
    context: Context,
    /// The names that its expressions read.
    names: Vec<String>,
    /// What those stood for at the node's last signal, for when its item has gone.
    frozen: RefCell<Scope>,
}

/// A signal's node and its value.
pub(super) struct Heard {
    pub node: NodeId,
    pub value: Data,
}

fn with_value(scope: &Scope, value: &Data) -> Scope {
    let source = Source::Value(value_of(&json_of(value).unwrap_or_default()));
    scope.with(vec![Variable::new("value".into(), Role::Other, source)])
}

impl Batch<'_> {
    pub(super) fn listen(
        &mut self,
        subject: &Subject,
        table: Option<&Data>,
        is_inner: bool,
        out: &mut Vec<Rc<Listener>>,
    ) -> Read<()> {
        let entries = table
            .map(|own| own.keys("a table of signals and their steps"))
            .transpose()
            .map_err(|fault| fault.in_key(ON))?;
        for entry in entries.unwrap_or_default() {
            self.tolerating(|batch| batch.listener(subject, entry, is_inner).map(|own| out.push(Rc::new(own))))?;
        }
        Ok(())
    }

    fn listener(
        &mut self,
        subject: &Subject,
        Entry { key, at, value: steps }: &Entry,
        is_inner: bool,
    ) -> Read<Listener> {
        let known = subject.signals();
        let stray = || Fault::new(*at, unknown("signal", key, known.iter().copied())).in_key(ON);
        let signal = known.iter().copied().find(|name| name == key).ok_or_else(stray)?;
        steps.afford(steps.bytes() * work::BYTE)?;
        let (context, mut names) = (self.bound.context.clone(), Vec::new());
        let as_played = Context { scope: with_value(&context.scope, &Data::NULL), ..context.clone() };
        for step in steps.one_or_list() {
            let check = |batch: &mut Self| match verbs::required_verb(step)? {
                (verb, _) if verb.is_input() => {
                    Err(step.fault(format!("a signal's steps cannot give input or wait, as {} does", quote(verb.name))))
                }
                (verb, _) if verb.is_for_scripts() => {
                    Err(step
                        .fault(format!("{} is for a script, and cannot be among a signal's steps", quote(verb.name))))
                }
                _ => batch.expressions_in(step),
            };
            let written =
                self.within(&as_played, |batch| check(batch).map_err(|fault| fault.in_key(key).in_key(ON)))?;
            names.extend(written.iter().flat_map(|own| &own.expression.names).map(|(_, name)| name.clone()));
        }
        names.sort_unstable();
        names.dedup();
        Ok(Listener { signal, steps: steps.clone(), is_inner, context, names, frozen: RefCell::default() })
    }
}

impl Listener {
    /// Notes what its names stand for, in case the item goes before it has played, and tells whether that is still there.
    pub fn freeze(&self, batch: &mut Batch<'_>, node: NodeId) -> bool {
        let (scope, target) = (&self.context.scope, Target::Live(node));
        if scope.is_empty() {
            return true;
        } else if !batch.ui.is_in_tree(node) || !batch.stays(target) || self.context.has_lost_an_item() {
            return false;
        }
        self.frozen.replace(batch.evaluate(target, |evaluator| evaluator.freeze(scope, &self.names)).0);
        true
    }

    /// The roles of its variables that may stand for other items since the batch's `first` change.
    fn shifted(&self, batch: &Batch<'_>, first: usize) -> Vec<Role> {
        let has_shifted =
            |variable: &&_| batch.bound.edits.as_ref().is_some_and(|edits| edits.has_shifted(variable, first));
        self.context.variables().filter(has_shifted).map(|variable| variable.role).collect()
    }

    /// Plans one step, which sees its item as the one before has left it, until that `is_lost`.
    fn plan<'a>(
        &self,
        batch: &mut Batch<'a>,
        Heard { node, value }: &Heard,
        step: &'a Data,
        is_lost: &mut bool,
    ) -> Read<()> {
        let first = batch.bound.edits.as_ref().map_or(0, Edits::change_count);
        if !verbs::is_of_data(step) {
            batch.refresh()?;
            *is_lost |= self.shifted(batch, first).contains(&Role::ItemByIndex);
        }
        *is_lost = *is_lost || !self.freeze(batch, *node);
        let scope = if *is_lost { self.frozen.borrow().clone() } else { self.context.scope.clone() };
        // A signal with no value hides no prop of that name.
        let scope = if value.is_null() { scope } else { with_value(&scope, value) };
        batch.bound.speaker = batch.ui.is_in_tree(*node).then_some(Target::Live(*node));
        batch.within(&Context { scope, ..self.context.clone() }, |batch| verbs::plan_one(batch, step))?;
        let shifted = self.shifted(batch, first);
        *is_lost |= shifted.contains(&Role::ItemByIndex);
        // Its repeat finds where an item with a key is now.
        if shifted.contains(&Role::Other) && !*is_lost { batch.refresh() } else { Ok(()) }
    }

    /// Checks its steps against the tree as it is. One that reads the data may fail only for want of the signal's value.
    pub fn check(&self, ui: &mut Ui, node: NodeId) -> Read<()> {
        let (mut batch, heard, mut is_lost) = (Batch::new(ui), Heard { node, value: Data::NULL }, false);
        for step in self.steps.one_or_list() {
            let reads_data =
                verbs::verb(step).is_some_and(|(verb, _)| super::VERBS.iter().any(|own| own.name == verb.name));
            if !verbs::is_of_data(step) && batch.refresh().is_err() {
                break;
            } else if let Err(fault) = self.plan(&mut batch, &heard, step, &mut is_lost) {
                return if reads_data { Ok(()) } else { Err(fault) };
            }
        }
        Ok(())
    }

    fn plan_all<'a>(&self, ui: &'a mut Ui, heard: &Heard, steps: &'a [Data], is_lost: &mut bool) -> Read<Batch<'a>> {
        let mut batch = Batch::observed(ui);
        steps.iter().try_for_each(|step| self.plan(&mut batch, heard, step, is_lost))?;
        batch.refresh().map(|()| batch)
    }

    /// Plays its steps as a line of them is played.
    pub fn play(&self, ui: &mut Ui, heard: &Heard, is_lost: &mut bool) {
        let (_allowance, steps) = (ui.allowance(), self.steps.one_or_list());
        let (was_lost, frozen) = (*is_lost, self.frozen.borrow().clone());
        let mut play = || {
            let batch = self.plan_all(ui, heard, steps, is_lost)?;
            if !batch.is_out_of_order() {
                batch.commit();
                return Ok(());
            }
            drop(batch);
            (*is_lost, *self.frozen.borrow_mut()) = (was_lost, frozen.clone());
            verbs::runs(steps).try_for_each(|run| self.plan_all(ui, heard, run, is_lost).map(Batch::commit))
        };
        if let Err(fault) = play() {
            warn!("{}; the steps for {} are not played", fault.into_error(), quote(self.signal));
        }
    }
}
