//! Plays the steps that a node has for a signal.

use std::cell::RefCell;
use std::rc::Rc;

use super::context::Context;
use super::engine::Engine;
use crate::error::{quote, unknown};
use crate::property::{Data, Entry, Fault, Read};
use crate::scene::apply::structure::ON;
use crate::scene::apply::{Batch, Subject, Target, verbs};
use crate::scene::data::{Scope, Source, Variable, json_of, value_of};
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

fn with_value(scope: &Scope, value: &Data) -> Scope {
    scope.with(vec![Variable::new("value".into(), Source::Value(value_of(&json_of(value).unwrap_or_default())))])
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
        let signal = known.iter().copied().find(|name| name == key).ok_or_else(|| {
            match known[..] {
                [] => Fault::new(*at, format!("{} has no signals", subject.called())),
                _ => Fault::new(*at, unknown("signal", key, known.iter().copied())),
            }
            .in_key(ON)
        })?;
        steps.afford(steps.bytes() * work::BYTE)?;
        let (context, mut names) = (self.bound.context.clone(), Vec::new());
        let as_played = Context { scope: with_value(&context.scope, &Data::NULL), ..context.clone() };
        for step in steps.one_or_list() {
            let check = |batch: &mut Self| match verbs::required_verb(step)? {
                (verb, _) if verb.is_input() => {
                    Err(step.fault(format!("a signal's steps cannot give input or wait, as {} does", quote(verb.name))))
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
    fn has_lost_its_item(&self, ui: &Ui, node: NodeId) -> bool {
        !self.context.scope.is_empty() && (!ui.is_in_tree(node) || self.context.scope.has_lost_an_item())
    }

    /// Notes what its names stand for, in case the item goes before it has played.
    pub fn freeze(&self, ui: &mut Ui, node: NodeId) {
        if !self.context.scope.is_empty() && !self.has_lost_its_item(ui, node) {
            let around = Batch::new(ui).around(Target::Live(node));
            let (frozen, ..) =
                Engine::of(ui).evaluator.record(around, |own| own.freeze(&self.context.scope, &self.names));
            self.frozen.replace(frozen);
        }
    }

    fn plan<'a>(&self, ui: &'a mut Ui, node: NodeId, value: &Data, steps: &'a [Data]) -> Read<Batch<'a>> {
        let scope = if self.has_lost_its_item(ui, node) { &self.frozen.borrow() } else { &self.context.scope };
        let context = Context { scope: with_value(scope, value), ..self.context.clone() };
        let mut batch = Batch::observed(ui);
        batch.bound.speaker = batch.ui.is_in_tree(node).then_some(Target::Live(node));
        batch.within(&context, |batch| verbs::plan(batch, steps)).map(|()| batch)
    }

    /// Checks its steps against the tree as it is, but for those that depend on the signal's value.
    pub fn check(&self, ui: &mut Ui, node: NodeId) -> Read<()> {
        let reads_data = |step: &&Data| {
            verbs::verb(step).is_some_and(|(verb, _)| super::VERBS.iter().any(|own| own.name == verb.name))
        };
        let steps = Vec::from_iter(self.steps.one_or_list().iter().filter(|step| !reads_data(step)).cloned());
        self.plan(ui, node, &Data::NULL, &steps).map(drop)
    }

    /// Plays its steps whole or not at all. Each sees the items where the one before has left them.
    pub fn play(&self, ui: &mut Ui, node: NodeId, value: &Data) {
        let (_allowance, steps) = (ui.allowance(), self.steps.one_or_list());
        let checked = if steps.len() > 1 { self.plan(ui, node, value, steps).map(drop) } else { Ok(()) };
        let play = |step| self.plan(ui, node, value, std::slice::from_ref(step)).map(Batch::commit);
        if let Err(fault) = checked.and_then(|()| steps.iter().try_for_each(play)) {
            log::warn!("{}; the steps for {} are not played", fault.into_error(), quote(self.signal));
        }
    }
}
