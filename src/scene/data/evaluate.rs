//! Runs expressions against the data, and tells what each has read.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;
use minijinja::value::{Object, ValueKind};
use minijinja::{ErrorKind, Value};
use serde_json::Value as Json;

use super::convert::{data_of, json_of, value_of};
use super::expression::{Expression, Reference, Subscript};
use super::filters::describe;
use super::guard::{CALLED, WORK_PER_FUEL};
use super::objects::{Cursor, Now, Place, Run, Shared, segment_of};
use super::path::{Depth, Path, Reading, Segment, child, find};
use super::scope::{Role, Scope, Source, Variable};
use crate::error::quote;
use crate::property::Data;
use crate::scene::limits::{DATA_DEPTH, EXACT, FUEL, ITEMS};
use crate::work::{self, Work};
use crate::{Moment, Translations};

/// The name under which filters find the evaluation. No expression can spell it.
pub(super) const SHARED: &str = "\0";

/// The most bound props that one evaluation follows. Each may read several of the component around it.
const MOST_PROPS: usize = 10_000;

/// What is wrong with an expression, and at which of its bytes.
#[derive(Clone, Debug)]
pub struct Failure {
    pub at: usize,
    pub message: String,
}

impl Failure {
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }

    pub(super) fn of(error: &minijinja::Error) -> Self {
        let message = match error.kind() {
            ErrorKind::OutOfFuel => "this expression runs too long, or makes too much".to_owned(),
            kind => error.detail().map_or_else(|| kind.to_string(), crate::error::printable),
        };
        Self::new(error.range().map_or(0, |range| range.start), message)
    }

    fn overload() -> Self {
        Self::new(0, Work::Nodes.error("this expression").to_string())
    }
}

/// Whether an operand or an argument may have been undefined or null. minijinja tells that only in words, and these errors name no type.
fn is_about_nothing(error: &minijinja::Error) -> bool {
    const VAGUE: [&str; 5] =
        ["cannot get ", "is not a string", "into pairs", "containment check", "cannot be formatted"];
    let Some(detail) = error.detail() else { return error.kind() != ErrorKind::UnknownFilter };
    VAGUE.iter().any(|words| detail.contains(words))
        || detail.split(|sign: char| !sign.is_alphabetic()).any(|word| ["undefined", "none", "None"].contains(&word))
}

/// What an expression depends on beside the data.
#[derive(Clone)]
pub struct Around {
    pub language: Option<Arc<str>>,
    pub translations: Option<Arc<Translations>>,
    pub now: Moment,
}

impl Around {
    pub fn language(&self) -> &str {
        self.language.as_deref().or_else(|| self.translations.as_ref()?.fallback_language()).unwrap_or("en")
    }
}

impl Default for Around {
    fn default() -> Self {
        Self { language: None, translations: None, now: Moment::new(0.0, 0) }
    }
}

/// What a repeat goes through.
pub enum Items {
    /// So many items of a list in the data, none of which has been read.
    InData(Path, usize),
    Computed(Vec<Value>),
}

impl Items {
    pub fn count(&self) -> usize {
        match self {
            Self::InData(_, count) => *count,
            Self::Computed(items) => items.len(),
        }
    }

    /// What each of so many names stands for in the item at an index.
    pub fn sources(&self, index: usize, names: usize) -> Vec<Source> {
        let in_data = |path: &Path, more: &[usize]| {
            Source::Data(path.iter().cloned().chain(more.iter().copied().map(Segment::Index)).collect())
        };
        let of = |value: Value| match value.downcast_object_ref::<Cursor>() {
            Some(cursor) => Source::Data(cursor.place.path.clone()),
            None => Source::Value(value),
        };
        let source = |part: usize| match self {
            Self::InData(path, _) if names == 1 => in_data(path, &[index]),
            Self::InData(path, _) => in_data(path, &[index, part]),
            Self::Computed(items) if names == 1 => of(items[index].clone()),
            Self::Computed(items) => of(items[index].get_item_by_index(part).unwrap_or_default()),
        };
        (0..names).map(source).collect()
    }
}

/// The data, and the way to evaluate expressions against it. Clones share both.
#[derive(Clone)]
pub struct Evaluator(pub(super) Arc<Shared>);

/// The names that an expression sees.
struct Context(Evaluator, Scope);

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("context")
    }
}

impl Object for Context {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        match name {
            SHARED => Some(Value::from_dyn_object(self.0.0.clone())),
            _ if name.starts_with(CALLED) => None,
            _ => Some(self.0.named(name, &self.1)),
        }
    }
}

impl Evaluator {
    pub fn new() -> Self {
        Self(Arc::new(Shared::new()))
    }

    /// Has `look` called with what is at a path. It does not count as a reading.
    pub fn look<T>(&self, path: &[Segment], look: impl FnOnce(Option<&Json>) -> T) -> T {
        look(find(&self.0.store().root, path))
    }

    /// Whether the data has this name at its top.
    pub fn has(&self, name: &str) -> bool {
        self.0.store().root.get(name).is_some()
    }

    /// Has `evaluate` called, and gives what it read and the messages that it missed.
    pub fn record<T>(&self, around: Around, evaluate: impl FnOnce(&Self) -> T) -> (T, Vec<Reading>, Vec<String>) {
        *self.0.run() = Run { around, ..Run::default() };
        let result = evaluate(self);
        let mut run = std::mem::take(&mut *self.0.run());
        run.tidy();
        (result, run.readings, run.missing_messages)
    }

    fn named(&self, name: &str, scope: &Scope) -> Value {
        let Some(variable) = scope.find(name) else {
            let place = Place::at(Path::from_iter([Segment::Key(name.into())]));
            if name != "now" || self.has(name) {
                return place.read(&self.0);
            }
            self.0.note(Reading(place.path, Depth::Value));
            return Value::from_object(Now(self.0.clone()));
        };
        self.0.note(Reading::of(variable.segment()));
        let value = match variable.source() {
            Source::Value(value) => value,
            Source::Gone => Value::UNDEFINED,
            Source::Data(path) => Place::at(path).read(&self.0),
            Source::Bound(expression, outer, fallback) => {
                self.0.run().props += 1;
                let count = self.0.run().props;
                let bound = if count > MOST_PROPS { Err(Failure::overload()) } else { self.value(&expression, &outer) };
                let bound = bound.unwrap_or_else(|Failure { message, .. }| {
                    let message =
                        format!("in the prop {}, which is {}: {message}", quote(name), quote(&expression.text));
                    self.0.run().failure.get_or_insert(Failure::new(0, message));
                    Value::UNDEFINED
                });
                if bound.is_undefined() || bound.is_none() { fallback } else { bound }
            }
        };
        self.0.run().has_met_nothing |= value.is_undefined() || value.is_none();
        value
    }

    /// What fails on data that has not come yet is undefined, as that data is.
    fn value(&self, expression: &Expression, scope: &Scope) -> Result<Value, Failure> {
        if !Work::Nodes.spend(1, 2000) {
            return Err(Failure::overload());
        } else if let Some(path) = expression.reference.as_ref().and_then(|own| self.fixed_path(own, scope)) {
            return Ok(Place::at(path).read(&self.0));
        }
        let outer = std::mem::take(&mut self.0.run().has_met_nothing);
        let result = expression.compiled.eval(Value::from_object(Context(self.clone(), scope.clone())));
        let mut run = self.0.run();
        let has_met_nothing = std::mem::replace(&mut run.has_met_nothing, outer);
        match (run.failure.clone(), result) {
            (Some(failure), _) => Err(failure),
            _ if work::is_spent() => Err(Failure::overload()),
            (None, Ok(value)) => Ok(value),
            (None, Err(error)) if error.kind() == ErrorKind::OutOfFuel => {
                Work::Nodes.spend(FUEL, WORK_PER_FUEL);
                Err(expression.failure(&error))
            }
            (None, Err(error)) if has_met_nothing && is_about_nothing(&error) => Ok(Value::UNDEFINED),
            (None, Err(error)) => Err(expression.failure(&error)),
        }
    }

    /// The place that a plain path leads to, if it can be told without running anything.
    fn fixed_path(&self, reference: &Reference, scope: &Scope) -> Option<Path> {
        let mut path = match scope.find(&reference.head) {
            None if &*reference.head == "now" => return None,
            None => Path::from_iter([Segment::Key(reference.head.clone())]),
            Some(variable) => {
                let Source::Data(path) = variable.source() else { return None };
                self.0.note(Reading::of(variable.segment()));
                path
            }
        };
        for step in &reference.steps {
            let Subscript::Fixed(key @ Segment::Key(_)) = step else { return None };
            path.push(key.clone());
        }
        Some(path)
    }

    /// The place in the data that an expression stands for, if it is a plain path that leads there.
    pub fn place(&self, expression: &Expression, scope: &Scope) -> Result<Option<Path>, Failure> {
        let Some(reference) = &expression.reference else { return Ok(None) };
        let head = match scope.find(&reference.head).map(|variable| variable.source()) {
            None => Some(Path::from_iter([Segment::Key(reference.head.clone())])),
            Some(Source::Data(path)) => Some(path),
            Some(Source::Bound(expression, outer, _)) => self.place(&expression, &outer)?,
            Some(Source::Value(_) | Source::Gone) => None,
        };
        let Some(mut path) = head else { return Ok(None) };
        for step in &reference.steps {
            let (key, at) = match step {
                Subscript::Fixed(Segment::Index(index)) => (Value::from(*index), 0),
                Subscript::Fixed(segment) => {
                    path.push(segment.clone());
                    continue;
                }
                Subscript::Computed(inner, at) => {
                    (self.value(inner, scope).map_err(|failure| Failure { at: at + failure.at, ..failure })?, *at)
                }
            };
            let is_in_list = self.look(&path, |own| own.map_or(matches!(step, Subscript::Fixed(_)), Json::is_array));
            let from_end = key.as_i64().filter(|&own| own < 0).and_then(|back| {
                self.look(&path, |own| own?.as_array()?.len().checked_add_signed(back.try_into().ok()?))
            });
            let key = from_end.map_or(key, Value::from);
            let stray = || Failure::new(at, format!("{} names no place here", describe(&key)));
            path.push(segment_of(&key, is_in_list).ok_or_else(stray)?);
        }
        Ok(Some(path))
    }

    /// The place that Rust names. An empty path is all of the data.
    pub fn path(&self, text: &str) -> Result<Path, String> {
        let place = |own: &Self| own.place(&Expression::compile(text)?, &Scope::default());
        match if text.is_empty() { Ok(Some(Path::new())) } else { self.record(Around::default(), place).0 } {
            Ok(Some(path)) => Ok(path),
            _ => Err(format!("{} is not a plain path, such as `basket[0].count`", quote(text))),
        }
    }

    /// The prop that an expression is, if that has a value of its own and no place in the data.
    pub fn own_variable(expression: &Expression, scope: &Scope) -> Option<Arc<Variable>> {
        let variable = scope.find(&expression.reference.as_ref().filter(|own| own.steps.is_empty())?.head)?;
        match variable.source() {
            Source::Value(_) => (variable.role == Role::Prop).then(|| variable.clone()),
            Source::Bound(expression, outer, _) => Self::own_variable(&expression, &outer),
            Source::Data(_) | Source::Gone => None,
        }
    }

    /// The value of an expression, in which what is undefined is null.
    pub fn data(&self, expression: &Expression, scope: &Scope) -> Result<Data, Failure> {
        self.0.run().props = 0;
        self.copy(&self.value(expression, scope)?, 0)
    }

    /// The value of a variable.
    pub fn data_of_variable(&self, variable: &Arc<Variable>) -> Result<Data, Failure> {
        self.copy(&self.named(&variable.name, &Scope::default().with(vec![variable.clone()])), 0)
    }

    /// A scope in which these names keep the values that they have now, whatever becomes of the data.
    pub fn freeze(&self, scope: &Scope, names: &[String]) -> Scope {
        let frozen = |name: &String| {
            let value = self.data_of_variable(scope.find(name)?).ok().and_then(|own| json_of(&own).ok())?;
            Some(Variable::new(name.as_str().into(), Role::Other, Source::Value(value_of(&value))))
        };
        Scope::default().with(names.iter().filter_map(frozen).collect())
    }

    fn copy(&self, value: &Value, depth: usize) -> Result<Data, Failure> {
        if depth > DATA_DEPTH || !Work::Nodes.spend(size_of::<Data>() + value.as_str().map_or(0, str::len), work::BYTE)
        {
            return Err(Failure::overload());
        } else if let Some(cursor) = value.downcast_object_ref::<Cursor>() {
            let copy = cursor.look(Depth::Whole, data_of);
            return Work::Nodes.spend(copy.bytes(), work::BYTE).then_some(copy).ok_or_else(Failure::overload);
        }
        match value.kind() {
            ValueKind::Undefined | ValueKind::None => Ok(Data::NULL),
            ValueKind::Bool => Ok(value.is_true().into()),
            ValueKind::Number => {
                let number = f64::try_from(value.clone()).ok().filter(|number| number.is_finite());
                number
                    .map(Data::from)
                    .ok_or_else(|| Failure::new(0, format!("the result, {value}, is not a usable number")))
            }
            ValueKind::Seq | ValueKind::Iterable => {
                self.all(value)?.iter().map(|own| self.copy(own, depth + 1)).collect()
            }
            ValueKind::Map => {
                let entry = |key: &Value| {
                    Ok((key.to_string(), self.copy(&value.get_item(key).unwrap_or_default(), depth + 1)?))
                };
                self.all(value)?.iter().map(entry).collect::<Result<Vec<_>, _>>().map(Data::table)
            }
            _ => Ok(value.to_string().into()),
        }
    }

    fn all(&self, value: &Value) -> Result<Vec<Value>, Failure> {
        let items = value.try_iter().map_err(|error| Failure::of(&error))?;
        let items = Vec::from_iter(items.take(ITEMS + 1).take_while(|_| Work::Nodes.spend(1, 300)));
        match items.len() {
            _ if work::is_spent() => Err(Failure::overload()),
            count if count > ITEMS => Err(Failure::new(0, format!("this gives more than {ITEMS} items"))),
            _ => Ok(items),
        }
    }

    /// The items that an expression gives. A table gives its keys, and nothing gives none.
    pub fn items(&self, expression: &Expression, scope: &Scope) -> Result<Items, Failure> {
        let value = self.value(expression, scope)?;
        match (value.downcast_object_ref::<Cursor>().filter(|cursor| cursor.is_list), value.kind()) {
            (Some(list), _) => Ok(Items::InData(list.place.path.clone(), list.len())),
            (None, ValueKind::Undefined | ValueKind::None) => Ok(Items::Computed(Vec::new())),
            (None, ValueKind::Seq | ValueKind::Iterable | ValueKind::Map) => self.all(&value).map(Items::Computed),
            (None, kind) => Err(Failure::new(0, format!("expected a list to repeat over, found a {kind}"))),
        }
    }

    /// A number for the key of each item, in which `names` stand for the item.
    pub fn keys(
        &self,
        key: &Expression,
        names: &[Arc<str>],
        items: &Items,
        scope: &Scope,
    ) -> Result<Vec<u64>, Failure> {
        let field = key.reference.as_ref().filter(|own| *names == [own.head.clone()]).and_then(|own| {
            own.steps
                .iter()
                .map(|step| if let Subscript::Fixed(own @ Segment::Key(_)) = step { Some(own.clone()) } else { None })
                .collect()
        });
        if let (Items::InData(path, _), Some::<Path>(field)) = (items, field) {
            self.0.note(Reading(
                path.iter().cloned().chain([Segment::Each]).chain(field.iter().cloned()).collect(),
                Depth::Value,
            ));
            let store = self.0.store();
            let all = find(&store.root, path).and_then(Json::as_array).map_or(&[][..], Vec::as_slice);
            let keys = all.iter().map(|item| field.iter().try_fold(item, child).unwrap_or(&Json::Null));
            Work::Nodes.spend(all.len(), 100);
            return keys.enumerate().map(|(index, own)| Self::hash(index, own.as_str(), own.as_f64())).collect();
        }
        let variables =
            names.iter().cloned().chain(["loop".into()]).map(|name| Variable::new(name, Role::Other, Source::Gone));
        let variables = Vec::from_iter(variables);
        let scope = scope.with(variables.clone());
        let hash = |index: usize| {
            // These leave the index open, so that all the items take one reading between them.
            let item = match items {
                Items::InData(path, _) => {
                    Place::at(path.clone()).child(Segment::Index(index), Segment::Each).read(&self.0)
                }
                Items::Computed(items) => items[index].clone(),
            };
            let part =
                |part| if names.len() == 1 { item.clone() } else { item.get_item_by_index(part).unwrap_or_default() };
            let sources =
                (0..names.len()).map(|own| Source::Value(part(own))).chain([Source::position(index, items.count())]);
            variables.iter().zip(sources).for_each(|(variable, source)| _ = variable.replace(source));
            let own = self.data(key, &scope)?;
            Self::hash(index, own.as_str(), own.as_f64())
        };
        let keys = (0..items.count()).map(hash).collect();
        // The variables are gone with this call, and would make each evaluation differ from the last.
        self.0.run().readings.retain(|reading| variables.iter().all(|own| *reading != Reading::of(own.segment())));
        keys
    }

    fn hash(index: usize, text: Option<&str>, number: Option<f64>) -> Result<u64, Failure> {
        match (text, number) {
            (None, None) => Err(Failure::new(0, format!("the key of item {index} is neither a string nor a number"))),
            (_, Some(number)) if number.abs() >= EXACT => Err(Failure::new(
                0,
                format!("the key of item {index} is too large to be kept exactly; give it as a string"),
            )),
            _ => Ok(FixedState::default().hash_one((text, number.map(|number| (number + 0.0).to_bits())))),
        }
    }
}
