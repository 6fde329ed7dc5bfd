//! Gathers all that is wrong with a scene, where a load stops at the first fault.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashSet;

use super::Manner;
use super::context::{Context, Names, Written};
use super::engine::Engine;
use crate::error::{quote, suggestion};
use crate::property::{Data, Fault, Read};
use crate::scene::apply::Batch;
use crate::scene::apply::structure::KIND;
use crate::scene::data::Failure;
use crate::{Translations, Ui, work};

/// Finding the line of each takes time, and nobody reads more.
const MOST: usize = 1000;

#[derive(Clone, Default)]
pub struct Findings(Rc<RefCell<Found>>);

#[derive(Default)]
struct Found {
    faults: Vec<Fault>,
    /// The file, the byte and the message of each, since every copy and every instance meets the same ones.
    seen: HashSet<(String, usize, String)>,
}

impl Findings {
    pub fn add(&self, context: &Context, fault: Fault) {
        let file =
            fault.place.as_ref().map(|place| place.to_string()).or(context.source.as_ref().map(|own| own.name.clone()));
        let cause = fault.message.split("; in the co").next().unwrap_or_default().to_owned();
        let Found { faults, seen } = &mut *self.0.borrow_mut();
        if faults.len() < MOST && seen.insert((file.unwrap_or_default(), fault.at, cause)) {
            faults.push(context.blame(fault));
        }
    }

    /// Adds what keeps any node's `on` from playing on the tree as it is.
    pub fn check_listeners(&self, ui: &mut Ui) {
        let records = Engine::existing(ui).into_iter().flat_map(|engine| &engine.records);
        let mut all =
            Vec::from_iter(records.flat_map(|(&node, own)| own.listeners.iter().map(move |own| (node, own.clone()))));
        all.sort_by_key(|&(node, _)| ui.place_of(node));
        let _allowance = ui.allowance();
        for (node, listener) in all.into_iter().take_while(|_| !work::is_spent()) {
            listener.check(ui, node).unwrap_or_else(|fault| self.add(&Context::default(), fault));
        }
    }

    pub fn take(&self) -> Vec<Fault> {
        std::mem::take(&mut self.0.borrow_mut().faults)
    }
}

impl Batch<'_> {
    /// Has the batch go on past each fault that it can, and add that to `findings`.
    pub fn gather(&mut self, findings: &Findings) {
        self.bound.findings = Some(findings.clone());
    }

    pub(in crate::scene) fn tolerating(&mut self, plan: impl FnOnce(&mut Self) -> Read<()>) -> Read<()> {
        match (plan(self), &self.bound.findings) {
            (Err(fault), Some(findings)) if !work::is_spent() => findings.add(&self.bound.context, fault),
            (outcome, _) => return outcome,
        }
        Ok(())
    }

    /// Tries each component by itself, so that one which nothing uses is checked too.
    pub fn try_components(&mut self) -> Read<()> {
        let _allowance = self.ui.allowance();
        for component in self.bound.components.clone().iter().flat_map(|all| all.values()) {
            let mut trial = self.nested();
            trial.bound.manner = Manner::Trial;
            trial.enter(Context { names: Names::new(None, None), ..Context::default() });
            trial.tolerating(|batch| batch.add(batch.root(), &Data::table([(KIND, &*component.name)])))?;
        }
        Ok(())
    }

    /// Finds the names in an expression that nothing defines, and the messages that a language lacks.
    pub(super) fn survey(&mut self, written: &Written) {
        let Some(findings) = self.bound.findings.clone() else { return };
        let (context, translations) = (&self.bound.context, self.bound.translations.clone().flatten());
        let report = |at: usize, message| findings.add(context, context.fault(written, Failure::new(at, message)));
        let evaluator = &Engine::of(self.ui).evaluator;
        for (at, name) in &written.expression.names {
            if context.scope.find(name).is_none() && !evaluator.has(name) && name != "now" {
                let advice = evaluator.look(&[], |data| {
                    let of_data =
                        data.and_then(|own| own.as_object()).into_iter().flatten().map(|(key, _)| key.as_str());
                    suggestion(name, context.scope.variables().map(|own| &*own.name).chain(of_data))
                });
                let advice = if advice.ends_with('?') { &advice } else { "" };
                report(*at, format!("no data or prop defines {}{advice}", quote(name)));
            }
        }
        for (at, id) in &written.expression.messages {
            match translations.as_deref() {
                None => {
                    report(*at, format!("there is no message {}, since the scene has no `translations`", quote(id)))
                }
                // One that only some have is found in comparing them.
                Some(all) if all.languages().all(|tag| !all.has(tag, id)) => {
                    all.languages().for_each(|tag| report(*at, lacks(tag, id)));
                }
                Some(_) => {}
            }
        }
    }

    /// Finds the messages that an expression has just missed, and whose ids it worked out.
    pub(super) fn find_missing_messages(&mut self, written: &Written) {
        let (Some(findings), context) = (&self.bound.findings, &self.bound.context) else { return };
        for id in self
            .bound
            .missing_messages
            .drain(..)
            .filter(|id| written.expression.messages.iter().all(|own| own.1 != *id))
        {
            findings.add(context, Fault::new(written.at, format!("there is no message {}", quote(&id))));
        }
    }

    /// Finds each message that one language has and another lacks. `folder` is the value that names them.
    pub(super) fn compare_languages(&self, translations: &Translations, folder: &Data) {
        let Some(findings) = &self.bound.findings else { return };
        let own = translations.fallback_language().unwrap_or_default();
        if translations.languages().flat_map(|tag| translations.ids(tag)).all(|id| !translations.has(own, &id)) {
            findings.add(
                &self.bound.context,
                folder.fault(format!("there are no messages for the scene's language, {}", quote(own))),
            );
        }
        for id in translations.languages().flat_map(|tag| translations.ids(tag)) {
            for tag in translations.languages().filter(|tag| !translations.has(tag, &id)) {
                findings.add(&self.bound.context, folder.fault(lacks(tag, &id)));
            }
        }
    }
}

fn lacks(language: &str, id: &str) -> String {
    format!("the language {} lacks the message {}", quote(language), quote(id))
}
