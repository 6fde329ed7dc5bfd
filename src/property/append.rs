//! How the step `append` adds to a key, without replacing all that it holds.

#![cfg_attr(
    not(feature = "schema"),
    allow(dead_code, reason = "only steps append, and only the schema describes them")
)]

use std::sync::Arc;

use super::data::Data;
use super::fault::Read;
use super::form::{Form, Reader};
use super::kind::{widget, widget_mut};
use super::syntax::Syntax;
use crate::ui::{Node, Widget};

type ReadFn = Arc<dyn Fn(&Data, &mut Reader<'_>) -> Read<Box<dyn Addition>> + Send + Sync>;
type CheckFn<W, T> = fn(&W, &T) -> Result<(), String>;

#[derive(Clone)]
pub(crate) struct Appending {
    /// The key that grows.
    pub key: &'static str,
    /// The step's keys beside its verb.
    pub syntax: Syntax,
    pub read: ReadFn,
}

/// What one step adds.
pub(crate) trait Addition {
    fn check(&self, node: &Node) -> Result<(), String>;
    fn add(self: Box<Self>, node: &mut Node);
}

struct Typed<W, T>(T, CheckFn<W, T>, fn(&mut W, T));

impl<W: Widget, T> Addition for Typed<W, T> {
    fn check(&self, node: &Node) -> Result<(), String> {
        self.1(widget(node), &self.0)
    }

    fn add(self: Box<Self>, node: &mut Node) {
        self.2(widget_mut(node), self.0);
    }
}

impl Appending {
    pub fn new<W: Widget, T: 'static>(
        key: &'static str,
        form: Form<T>,
        check: CheckFn<W, T>,
        add: fn(&mut W, T),
    ) -> Self {
        let syntax = form.syntax.clone();
        Self {
            key,
            syntax,
            read: Arc::new(move |data, reader| Ok(Box::new(Typed(form.read(data, reader)?, check, add)))),
        }
    }
}
