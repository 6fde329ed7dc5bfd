//! The steps that change and report the data.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use json_patch::PatchOperation;
use serde_json::Value as Json;

use super::context::Written;
use super::engine::Engine;
use crate::error::{printable, quote};
use crate::property::{ANY, Data, Entry, Fault, Read, Syntax};
use crate::scene::apply::structure::DATA;
use crate::scene::apply::verbs::{self, ALONE, Others, Verb, alone, beside};
use crate::scene::apply::{Batch, Target};
use crate::scene::data::{Evaluator, Path, Source, Variable, json_of, value_of};
use crate::{Emitted, KeyInfo};

const ASSIGN: &str = "assign";
const EMIT: &str = "emit";
const VALUE: &str = "value";

pub const VERBS: &[Verb] = &[
    Verb {
        name: DATA,
        about: "Changes the data: a table is a JSON Merge Patch, and a list a JSON Patch.",
        form: || super::keys::table_of(Syntax::Anything).or(super::keys::patch_operation().list(0, ANY)),
        others: ALONE,
        plan: |batch, step, _| alone(step, DATA, |patch| batch.patch(patch)),
    },
    Verb {
        name: ASSIGN,
        about: "Sets each path in the data to its expression. All are evaluated before any is set.",
        form: super::keys::assignments,
        others: ALONE,
        plan: |batch, step, _| alone(step, ASSIGN, |table| batch.assign(table)),
    },
    Verb {
        name: EMIT,
        about: "Fires the event `emitted` with this name, so that a backend need know no node.",
        form: || Syntax::Text,
        others: Others::Table(|| {
            Syntax::Table(vec![KeyInfo::new(
                VALUE,
                "An expression, whose result the event carries.",
                super::keys::expression(),
            )])
        }),
        plan: |batch, step, name| batch.emit(step, name),
    },
];

pub fn changes_data(verb: &Verb) -> bool {
    [DATA, ASSIGN].contains(&verb.name)
}

/// Where a value can be written.
pub(super) enum Place {
    Data(Path),
    /// A prop that is not bound.
    Variable(Arc<Variable>),
}

impl Batch<'_> {
    fn speaker(&self) -> Target {
        self.bound.speaker.unwrap_or(self.root())
    }

    pub fn patch(&mut self, patch: &Data) -> Read<()> {
        self.bound.cause = Some(patch.at);
        if patch.entries().is_some() {
            let json = json_of(patch)?;
            return self.edit_data(|edits, readers| edits.merge(&json, readers)).map_err(|cause| patch.fault(cause));
        }
        for (operation, written) in operations(patch)?.into_iter().zip(patch.parts()) {
            self.edit_data(|edits, readers| edits.patch(operation, readers)).map_err(|cause| written.fault(cause))?;
            written.afford(500)?;
        }
        Ok(())
    }

    pub(super) fn replace_data(&mut self, data: &Data) -> Read<()> {
        let replaced = table_of(data).and_then(|json| self.set_data(&[], json).map_err(|cause| data.fault(cause)));
        replaced.map_err(|fault| fault.in_key(DATA))
    }

    pub fn set_data(&mut self, path: &[crate::scene::data::Segment], value: Json) -> Result<(), String> {
        self.edit_data(|edits, readers| edits.set(path, value, readers))
    }

    /// Takes a file's data. On a reload, only what nothing has changed since the last load follows the file.
    pub(super) fn load_data(&mut self, data: &Data) -> Read<()> {
        let (new, engine) = (table_of(data).map_err(|fault| fault.in_key(DATA))?, Engine::of(self.ui));
        let merged = engine.evaluator.look(&[], |now| merge(Some(&engine.data_of_file), now, Some(&new)));
        self.set_data(&[], merged.unwrap_or_default()).map_err(|cause| data.fault(cause).in_key(DATA))?;
        self.change(|ui| Engine::of(ui).data_of_file = new);
        Ok(())
    }

    /// The place that an expression stands for, if it is a plain path.
    pub(super) fn place_of(&mut self, node: Target, written: &Written) -> Read<Option<Place>> {
        let context = self.bound.context.clone();
        if let Some(variable) = Evaluator::own_variable(&written.expression, &context.scope) {
            return Ok(Some(Place::Variable(variable)));
        }
        let (path, ..) = self.evaluate(node, |evaluator| evaluator.place(&written.expression, &context.scope));
        Ok(path.map_err(|failure| context.fault(written, failure))?.map(Place::Data))
    }

    pub(super) fn write(&mut self, place: Place, value: &Data) -> Read<()> {
        let json = json_of(value)?;
        match place {
            Place::Data(path) => self.set_data(&path, json).map_err(|cause| value.fault(cause))?,
            Place::Variable(own) => {
                own.was_written.store(true, Ordering::Relaxed);
                self.edit_data(|edits, readers| edits.set_variable(&own, Source::Value(value_of(&json)), readers))
            }
        }
        Ok(())
    }

    /// Each path with its expression. A table in place of an expression goes on with the path, as TOML's dotted keys make one.
    fn assignments(&mut self, table: &Data, stem: &str, found: &mut Vec<[Written; 2]>) -> Read<()> {
        for Entry { key, at, value } in table.keys("a table of paths and their expressions")? {
            let path = format!("{stem}{key}");
            value.afford(300)?;
            if value.entries().is_some_and(|entries| !entries.is_empty()) {
                self.assignments(value, &format!("{path}."), found)?;
                continue;
            }
            let place = self.compile_part(*at, &path, 0)?;
            if place.expression.reference.is_none() {
                return Err(Fault::new(
                    *at,
                    format!("{} is not a plain path, such as `basket[0].count`", quote(&path)),
                ));
            }
            // An empty table has no path to go on with, and stands for itself.
            let value = if *value == Data::EMPTY { &"{}".into() } else { value };
            found.push([place, self.compile(value).map_err(|fault| fault.in_key(&path))?]);
        }
        Ok(())
    }

    fn value_of(&mut self, written: &Written) -> Read<Data> {
        let context = self.bound.context.clone();
        let (value, ..) =
            self.evaluate(self.speaker(), |evaluator| evaluator.data(&written.expression, &context.scope));
        value.map_err(|failure| context.fault(written, failure))
    }

    fn assign(&mut self, table: &Data) -> Read<()> {
        let (mut written, mut changes) = (Vec::new(), Vec::new());
        self.bound.cause = Some(table.at);
        self.assignments(table, "", &mut written)?;
        for [path, value] in &written {
            let astray = || {
                Fault::new(
                    path.at,
                    format!("{} is worked out, and has no place in the data", quote(&path.expression.text)),
                )
            };
            changes.push((path.at, self.place_of(self.speaker(), path)?.ok_or_else(astray)?, self.value_of(value)?));
        }
        changes
            .into_iter()
            .try_for_each(|(at, place, value)| self.write(place, &value).map_err(|fault| Fault { at, ..fault }))
    }

    fn emit(&mut self, step: &Data, name: &Data) -> Read<()> {
        let name = name.string().map_err(|fault| fault.in_key(EMIT))?;
        let value = self.expressions_in(step)?.pop().map(|written| self.value_of(&written)).transpose();
        let event =
            Data::table([("name", name.into()), (VALUE, Data::from(value.map_err(|fault| fault.in_key(VALUE))?))]);
        // The value is that of now, so an earlier step's callbacks must have run.
        self.bound.has_changed_data_late |= self.bound.has_acted;
        self.change(|ui| ui.announce(Emitted::new(ui.root(), "emitted", event)));
        Ok(())
    }

    /// Compiles the expressions of a step.
    pub(super) fn expressions_in(&mut self, step: &Data) -> Read<Vec<Written>> {
        let mut found = Vec::new();
        match verbs::required_verb(step)?.0.name {
            ASSIGN => alone(step, ASSIGN, |table| self.assignments(table, "", &mut found))?,
            DATA => drop(alone(step, DATA, operations)?),
            EMIT => {
                let [value] = beside(step, EMIT, [VALUE])?;
                return value
                    .optional(|value| self.compile(value))
                    .map(Vec::from_iter)
                    .map_err(|fault| fault.in_key(VALUE));
            }
            _ => {}
        }
        Ok(found.into_iter().flatten().collect())
    }
}

/// Those of a JSON Patch. A JSON Merge Patch has none.
fn operations(patch: &Data) -> Read<Vec<PatchOperation>> {
    let expected = "a table to merge, or a list of the operations of a JSON Patch";
    let read = |written: &Data| {
        let blame = |cause: serde_json::Error| {
            written.fault(format!("this is no operation of a JSON Patch: {}", printable(&cause.to_string())))
        };
        serde_json::from_value(json_of(written)?).map_err(blame)
    };
    if patch.entries().is_some() { Ok(Vec::new()) } else { patch.list(expected)?.iter().map(read).collect() }
}

fn table_of(data: &Data) -> Read<Json> {
    data.or(serde_json::json!({}), |data| data.keys("a table of values by name").and_then(|_| json_of(data)))
}

/// What was `old` in the file and is `now` in the `Ui`, once the file has `new`.
fn merge(old: Option<&Json>, now: Option<&Json>, new: Option<&Json>) -> Option<Json> {
    match (now, new) {
        _ if old == now => new.cloned(),
        (Some(Json::Object(now)), Some(Json::Object(new))) => {
            let keys = now.keys().chain(new.keys().filter(|key| !now.contains_key(*key)));
            let entry = |key: &String| {
                Some((key.clone(), merge(old.and_then(|old| old.get(key)), now.get(key), new.get(key))?))
            };
            Some(Json::Object(keys.filter_map(entry).collect()))
        }
        _ => now.cloned(),
    }
}
