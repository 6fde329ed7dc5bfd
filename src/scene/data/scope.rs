//! The names that an expression sees beside the data: a component's props, a loop's item, and a signal's value.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use minijinja::Value;

use super::expression::Expression;
use super::objects::Position;
use super::path::{Path, Segment};
use crate::unique::unique_id;

/// Where a variable has its value from.
#[derive(Clone)]
pub enum Source {
    Value(Value),
    Data(Path),
    /// An expression in another scope, and what stands in while that is undefined. It is evaluated by whatever reads the
    /// variable, which so comes to depend on the same data.
    Bound(Arc<Expression>, Scope, Value),
    /// The item has left its list.
    Gone,
}

impl Source {
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Data(own), Self::Data(other)) => own == other,
            (Self::Value(own), Self::Value(other)) => match [own, other].map(Value::downcast_object_ref::<Position>) {
                [Some(own), Some(other)] => own == other,
                // A list or a table may hold places in the data, whose values say nothing of which places they are.
                _ => own.as_object().is_none() && own.kind() == other.kind() && own == other,
            },
            (Self::Gone, Self::Gone) => true,
            _ => false,
        }
    }

    /// `loop` for the item at an index.
    pub fn position(index: usize, count: usize) -> Self {
        Self::Value(Value::from_object(Position(index, count)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It can be written to, though it has no place in the data.
    Prop,
    /// The item of a repeat that has no `key`, which stands for another when its list shifts.
    ItemByIndex,
    Other,
}

pub struct Variable {
    pub name: Arc<str>,
    pub role: Role,
    /// Whether input or `assign` has changed it.
    pub was_written: AtomicBool,
    id: u64,
    source: Mutex<Source>,
}

impl Variable {
    pub fn new(name: Arc<str>, role: Role, source: Source) -> Arc<Self> {
        Arc::new(Self { name, role, was_written: AtomicBool::new(false), id: unique_id(), source: Mutex::new(source) })
    }

    pub fn source(&self) -> Source {
        self.source.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_gone(&self) -> bool {
        matches!(*self.source.lock().unwrap_or_else(PoisonError::into_inner), Source::Gone)
    }

    pub(super) fn replace(&self, source: Source) -> Source {
        std::mem::replace(&mut self.source.lock().unwrap_or_else(PoisonError::into_inner), source)
    }

    pub(super) fn segment(&self) -> Segment {
        Segment::Variable(self.id)
    }
}

/// Variables, each of which hides any of its name further out.
#[derive(Clone, Default)]
pub struct Scope(Option<Arc<(Vec<Arc<Variable>>, Scope)>>);

impl Scope {
    pub fn with(&self, variables: Vec<Arc<Variable>>) -> Self {
        Self(Some(Arc::new((variables, self.clone()))))
    }

    pub fn variables(&self) -> impl Iterator<Item = &Arc<Variable>> {
        std::iter::successors(self.0.as_deref(), |(_, outer)| outer.0.as_deref()).flat_map(|(own, _)| own)
    }

    pub fn is_empty(&self) -> bool {
        self.variables().next().is_none()
    }

    pub fn find(&self, name: &str) -> Option<&Arc<Variable>> {
        self.variables().find(|variable| *variable.name == *name)
    }
}
