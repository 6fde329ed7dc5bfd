//! Where a piece of a scene was written: its file, the names that it sees, what its ids become, and the component around it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::Engine;
use super::instance::Instance;
use crate::NodeId;
use crate::error::quote;
use crate::property::{Data, Fault, Read};
use crate::scene::apply::{Batch, Target};
use crate::scene::data::{Expression, Failure, Scope, Variable};
use crate::scene::syntax::Source;

/// How many components an error names.
const LONGEST_CHAIN: usize = 8;

#[derive(Clone, Default)]
pub struct Context {
    pub(super) source: Option<Arc<Source>>,
    pub(super) scope: Scope,
    /// None outside any copy or instance.
    pub(super) names: Option<Rc<Names>>,
    pub(super) instance: Option<Rc<Instance>>,
    /// Whether it lies in a repeat whose node has had its trial.
    pub(super) was_tried: bool,
}

/// The ids in one copy or one instance.
#[derive(Default)]
pub(super) struct Names {
    /// What goes before and after each id. Without these, the ids are known only in here.
    pub affixes: Option<[String; 2]>,
    pub outer: Option<Rc<Names>>,
    nodes: RefCell<HashMap<String, NodeId>>,
}

impl Names {
    pub fn new(affixes: Option<[String; 2]>, outer: Option<Rc<Self>>) -> Option<Rc<Self>> {
        Some(Rc::new(Self { affixes, outer, nodes: RefCell::default() }))
    }

    fn public(&self, id: &str) -> Option<String> {
        self.affixes.as_ref().map(|[before, after]| format!("{before}{id}{after}"))
    }
}

/// An expression, and where it stands.
#[derive(Clone)]
pub(super) struct Written {
    pub expression: Arc<Expression>,
    /// The byte of the string in its file, and that of the expression in the string.
    pub at: usize,
    skipped: usize,
}

impl Context {
    pub fn of(source: &Arc<Source>) -> Self {
        Self { source: Some(source.clone()), ..Self::default() }
    }

    /// The id by which steps and events know the node that has this one here.
    pub(super) fn public(&self, id: &str) -> Option<String> {
        self.names.as_ref().map_or_else(|| Some(id.to_owned()), |names| names.public(id))
    }

    /// Its variables, and those that its props may be bound to.
    pub(super) fn variables(&self) -> impl Iterator<Item = &Arc<Variable>> {
        let outwards = std::iter::successors(Some(self), |own| Some(&own.instance.as_ref()?.caller));
        outwards.flat_map(|own| own.scope.variables())
    }

    pub(super) fn has_lost_an_item(&self) -> bool {
        self.variables().any(|variable| variable.is_gone())
    }

    /// Blames a byte of an expression.
    pub(super) fn fault(&self, written: &Written, Failure { at, message }: Failure) -> Fault {
        Fault::new(self.byte_in_string(written.at, written.skipped + at), message)
    }

    fn byte_in_string(&self, string: usize, byte: usize) -> usize {
        self.source.as_ref().map_or(string, |source| source.byte_in_string(string, byte))
    }

    /// Gives a fault its place in this file, and the components that led there, unless it has a place.
    pub(super) fn blame(&self, mut fault: Fault) -> Fault {
        let Some(source) = self.source.as_ref().filter(|_| fault.place.is_none()) else { return fault };
        let chain = std::iter::successors(self.instance.as_deref(), |own| own.caller.instance.as_deref());
        for (index, Instance { name, at, caller, .. }) in chain.take(LONGEST_CHAIN).enumerate() {
            let place = caller.source.as_ref().map(|source| format!(", used at {}", source.locate(*at)));
            let lead = if index == 0 { "; in the component" } else { "; in" };
            fault.message += &format!("{lead} {}{}", quote(name), place.unwrap_or_default());
        }
        source.place(fault)
    }
}

impl Batch<'_> {
    pub fn enter(&mut self, context: Context) {
        self.bound.context = context;
    }

    /// Has `plan` read values that were written somewhere else.
    pub(super) fn within<T>(&mut self, context: &Context, plan: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let outer = std::mem::replace(&mut self.bound.context, context.clone());
        let outcome = plan(self).map_err(|fault| context.blame(fault));
        self.bound.context = outer;
        outcome
    }

    /// Has `plan` make changes that come of the scene, and that a reload must not take for a step's.
    pub(super) fn unobserved<T>(&mut self, plan: impl FnOnce(&mut Self) -> T) -> T {
        let observer = self.observer.take();
        let outcome = plan(self);
        self.observer = observer;
        outcome
    }

    /// That of a `template` which is being read. Its nodes have their whole ids by the time that they are made.
    pub fn context_for_rows(&self) -> Context {
        let context = self.bound.context.clone();
        let names = context.names.clone().and_then(|outer| Names::new(Some(Default::default()), Some(outer)));
        Context { names, ..context }
    }

    /// The node that an id means in the copies and the instance around the step, from the inside out.
    pub fn find_nearby(&self, id: &str) -> Option<Target> {
        std::iter::successors(self.bound.context.names.as_deref(), |names| names.outer.as_deref()).find_map(|names| {
            let own = names.nodes.borrow().get(id).copied().filter(|&node| self.ui.is_in_tree(node)).map(Target::Live);
            own.filter(|&own| self.stays(own)).or_else(|| self.find(&names.public(id)?))
        })
    }

    /// Has `id` mean a node for the steps in this copy or instance.
    pub(super) fn name_locally(&mut self, target: Target, id: &Data) -> Read<()> {
        let (Some(names), text) = (self.bound.context.names.clone(), id.string()?.to_owned()) else { return Ok(()) };
        if !self.bound.local_ids.insert((Rc::as_ptr(&names).addr(), text.clone())) {
            return Err(id.fault(format!("the id {} is already in use", quote(&text))));
        }
        self.change_node(target, move |_, node| _ = names.nodes.borrow_mut().insert(text, node));
        Ok(())
    }

    pub(super) fn compile(&mut self, value: &Data) -> Read<Written> {
        let text = value.as_str().ok_or_else(|| value.expected("an expression, which is a string"))?;
        self.compile_part(value.at, text, 0)
    }

    /// Compiles all but the first bytes of the string that stands at `at`.
    pub(super) fn compile_part(&mut self, at: usize, text: &str, skipped: usize) -> Read<Written> {
        let expression = Engine::of(self.ui).compile(&text[skipped..]).map_err(|failure| {
            Fault::new(self.bound.context.byte_in_string(at, skipped + failure.at), failure.message)
        })?;
        let written = Written { expression, at, skipped };
        self.survey(&written);
        Ok(written)
    }
}
