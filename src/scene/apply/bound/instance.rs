//! Adds a node that may be an instance of a component, or a slot in one.

use std::rc::Rc;
use std::sync::Arc;

use minijinja::Value;

use super::component::{Component, slot_name};
use super::context::{Context, Names};
use super::engine::Record;
use super::layers::{Layer, is_bound};
use crate::error::{quote, unknown};
use crate::property::{Content, Data, Entry, Fault, Read};
use crate::scene::apply::structure::{BIND, CHILDREN, FOR, ID, KEY, KIND, ON, SLOT};
use crate::scene::apply::{Batch, Change, Target};
use crate::scene::data::{Role, Scope, Source, Variable, json_of, value_of};
use crate::scene::limits::DEPTH;

/// One use of a component.
pub(super) struct Instance {
    pub name: Arc<str>,
    /// Where that was written.
    pub at: usize,
    pub caller: Context,
    /// The children that it was given, each with the name of its slot.
    children: Vec<(Option<String>, Data)>,
}

#[derive(Clone)]
pub(super) struct Prop {
    pub variable: Arc<Variable>,
    default: Value,
    /// Whether it is bound by a component around its own, so that a step's `bind` leaves it.
    pub is_bound_inside: bool,
}

/// The keys of a node's table that are not set on the node.
pub(super) const TAKEN: &[&str] = &[KIND, ID];

fn value(data: &Data, name: &str) -> Read<Value> {
    data.afford(data.bytes() * crate::work::BYTE)?;
    json_of(data).map(|json| value_of(&json)).map_err(|fault| fault.in_key(name))
}

impl Batch<'_> {
    /// Adds a node, if it or what lies around it has to do with data.
    pub(in crate::scene::apply) fn add_bound(&mut self, parent: Target, node: &Data) -> Option<Read<()>> {
        let (entries, context) = (node.entries()?, &self.bound.context);
        let kind = Entry::find(entries, KIND).and_then(Data::as_str);
        let is_slot = kind == Some(SLOT) && !self.registry.kinds().iter().any(|kind| kind.name == SLOT);
        let has_our_key = entries.iter().any(|entry| [BIND, ON, FOR, KEY, SLOT].contains(&entry.key.as_str()));
        if !(is_slot || has_our_key || context.names.is_some() || self.component(kind, context).is_some()) {
            return None;
        }
        Some(match Entry::given(entries, FOR) {
            _ if is_slot => self.nest(node, |batch| batch.fill_slot(parent, node)),
            Some(items) => self.nest(node, |batch| batch.add_repeat(parent, node, items)),
            None => {
                let id = Entry::given(entries, ID).and_then(Data::as_str).and_then(|id| context.public(id));
                let idle =
                    [FOR, KEY, SLOT].into_iter().filter(|key| Entry::find(entries, key).is_some_and(Data::is_null));
                self.add_instance(parent, node, &Vec::from_iter(idle.chain([KIND, ID])), id, None).map(drop)
            }
        })
    }

    /// Bounds the recursion that makes no node of its own.
    fn nest(&mut self, node: &Data, plan: impl FnOnce(&mut Self) -> Read<()>) -> Read<()> {
        if self.bound.nesting >= DEPTH / 2 {
            return Err(node.fault(format!("repeats and slots may nest at most {} deep", DEPTH / 2)));
        }
        node.afford(1000)?;
        self.bound.nesting += 1;
        let outcome = plan(self);
        self.bound.nesting -= 1;
        outcome
    }

    /// The component that a kind means. In one that is named for a built-in kind, the name means the built-in kind.
    fn component(&self, kind: Option<&str>, context: &Context) -> Option<Rc<Component>> {
        let component = self.bound.components.as_ref()?.get(kind?)?;
        let is_itself = context.instance.as_ref().is_some_and(|own| own.name == component.name);
        (!is_itself).then(|| component.clone())
    }

    /// Adds a node under this id, with the layers of whatever components its kind leads through. `key` is that of its item.
    pub(super) fn add_instance(
        &mut self,
        parent: Target,
        node: &Data,
        taken: &[&str],
        id: Option<String>,
        key: Option<Data>,
    ) -> Read<Target> {
        let (components, context) = (self.bound.components.clone(), self.bound.context.clone());
        let mut record = Record { context: context.clone(), key, ..Record::default() };
        let (mut layers, mut table) = (vec![Layer::new(node.keys("a node")?, context, taken)], node);
        while let Some(layer) = layers.last()
            && let Some(found) = self.component(table.get(KIND).and_then(Data::as_str), &layer.context)
            && let Some(component) = components.as_ref().and_then(|all| all.get(&found.name))
        {
            let context = self.instantiate(component, table, &mut layers, id.as_deref(), &mut record)?;
            table = &component.node;
            layers.push(Layer::new(table.keys("a component")?, context, TAKEN));
        }
        record.is_instance = layers.len() > 1;
        let observer = self.observer;
        self.observer = observer.filter(|_| !record.is_instance);
        let added = self.add_layers(parent, [node, table], &layers, id, record);
        self.observer = observer;
        let target = added?;
        if let Some(observe) = observer.filter(|_| layers.len() > 1) {
            let node = node.clone();
            self.change_node(target, move |ui, added| observe(ui, Change::Instantiated(added, node)));
        }
        Ok(target)
    }

    /// `node` and `innermost` are the tables of the first layer and of the last.
    fn add_layers(
        &mut self,
        parent: Target,
        [node, innermost]: [&Data; 2],
        layers: &[Layer<'_>],
        id: Option<String>,
        record: Record,
    ) -> Read<Target> {
        let last = &layers[layers.len() - 1];
        let kind = self.within(&last.context, |batch| batch.kind_of(innermost, last.entries));
        let written = node.get(ID).and_then(Data::present);
        written.map(Data::string).transpose().map_err(|fault| fault.in_key(ID))?;
        let target = self.create(parent, node, kind, id.as_deref().zip(written).map(Ok))?;
        for layer in layers {
            let id = Entry::given(layer.entries, ID);
            self.within(&layer.context, |batch| id.map_or(Ok(()), |id| batch.name_locally(target, id)))?;
        }
        self.report_keys(target, last.entries.iter().filter(|entry| entry.key == BIND || entry.key == ON));
        self.give(target, layers, record, &|_, _| Data::NULL)?;
        if let Some(children) = Entry::find(last.entries, CHILDREN) {
            self.within(&last.context, |batch| batch.replace_children(target, children))?;
        }
        Ok(target)
    }

    /// Takes a component's props and children from the layers so far, and gives the context of its own table.
    fn instantiate(
        &mut self,
        component: &Component,
        table: &Data,
        layers: &mut [Layer<'_>],
        id: Option<&str>,
        record: &mut Record,
    ) -> Read<Context> {
        let caller = layers[layers.len() - 1].context.clone();
        table.afford(2000 * (1 + component.props.len()))?;
        let mut variables = Vec::new();
        for (name, default) in &component.props {
            let given = layers.iter().position(|layer| layer.plain(name).is_some());
            let own = match given.and_then(|index| Some((&layers[index].context, layers[index].plain(name)?))) {
                Some((context, own)) => value(own, name).map_err(|fault| context.blame(fault))?,
                None => default.clone(),
            };
            let bound = layers[..given.map_or(layers.len(), |index| index + 1)].iter().enumerate();
            let bound = bound.into_iter().find_map(|(index, layer)| Some((index, layer, layer.bound(name)?)));
            let is_bound_inside = bound.is_some_and(|(index, ..)| index > 0);
            let source = match bound {
                Some((_, layer, expression)) => self.bound_prop(layer, name, expression, own)?,
                None => Source::Value(own),
            };
            let variable = Variable::new(name.clone(), Role::Prop, source);
            if !layers[0].is_prop(name) {
                record.props.push(Prop { variable: variable.clone(), default: default.clone(), is_bound_inside });
            }
            layers.iter_mut().for_each(|layer| layer.props.push(name.clone()));
            variables.push(variable);
        }
        let children = children_for(component, table).map_err(|fault| caller.blame(fault))?;
        let at = table.get(KIND).map_or(table.at, |kind| kind.at);
        Ok(Context {
            source: component.source.clone(),
            scope: Scope::default().with(variables),
            names: Names::new(id.map(|id| [format!("{id}."), String::new()]), None),
            was_tried: caller.was_tried,
            instance: Some(Rc::new(Instance { name: component.name.clone(), at, caller, children })),
        })
    }

    fn bound_prop(&mut self, layer: &Layer<'_>, name: &str, expression: &Data, own: Value) -> Read<Source> {
        let compile = |batch: &mut Self| batch.compile(expression).map_err(|fault| fault.in_key(name).in_key(BIND));
        Ok(Source::Bound(self.within(&layer.context, compile)?.expression, layer.context.scope.clone(), own))
    }

    /// Takes the props from the keys that a step gives an instance.
    pub(super) fn set_props(&mut self, record: &mut Record, layer: &mut Layer<'_>, rebinds: bool) -> Read<()> {
        for prop in &mut record.props {
            let (name, old) = (&prop.variable.name, prop.variable.source());
            let (given, bound) = (layer.entries.iter().find(|entry| entry.key == **name), layer.bound(name));
            let is_replaced = bound.is_some() || rebinds && !prop.is_bound_inside;
            let own = given.map(|entry| entry.value.or(prop.default.clone(), |own| value(own, name))).transpose()?;
            let new = match (old, given) {
                (Source::Bound(expression, ..), Some(entry)) if !is_replaced => {
                    return Err(is_bound(entry.at, name, &expression.text));
                }
                (Source::Bound(_, _, before), _) if is_replaced => Some(own.unwrap_or(before)),
                (Source::Value(before), _) if given.is_some() || bound.is_some() => Some(own.unwrap_or(before)),
                _ => None,
            };
            if let Some(own) = new {
                let source =
                    bound.map_or(Ok(Source::Value(own.clone())), |bound| self.bound_prop(layer, name, bound, own))?;
                self.edit_data(|edits, readers| edits.set_variable(&prop.variable, source, readers));
                prop.is_bound_inside = false;
            }
            layer.props.push(name.clone());
        }
        Ok(())
    }

    fn fill_slot(&mut self, parent: Target, slot: &Data) -> Read<()> {
        let instance =
            self.bound.context.instance.clone().ok_or_else(|| slot.fault("a slot can only stand in a component"))?;
        let (name, [.., standard]) = (slot_name(slot)?, slot.fields([KIND, "name", CHILDREN])?);
        let mut given =
            instance.children.iter().filter(|(own, _)| own.as_deref() == name).map(|(_, child)| child).peekable();
        let add = |batch: &mut Self, child: &Data| batch.tolerating(|batch| batch.add(parent, child));
        if given.peek().is_none() {
            return standard
                .or(&[][..], |own| own.list("a list of nodes"))?
                .iter()
                .try_for_each(|child| add(self, child));
        }
        self.within(&instance.caller, |batch| given.try_for_each(|child| add(batch, child)))
    }
}

/// The children in a table that names a component, without their `slot`.
fn children_for(component: &Component, table: &Data) -> Read<Vec<(Option<String>, Data)>> {
    let children = table.get(CHILDREN).map_or(Ok(&[][..]), |own| own.or(&[][..], |own| own.list("a list of nodes")));
    let sort = |child: &Data| {
        let given = child.get(SLOT).and_then(Data::present);
        let name = given.map(Data::string).transpose().map_err(|fault| fault.in_key(SLOT))?;
        if !component.slots.iter().any(|slot| slot.as_deref() == name) {
            let (called, named) = (quote(&component.name), component.slots.iter().flatten().map(String::as_str));
            return Err(match name {
                _ if component.slots.is_empty() => {
                    child.fault(format!("the component {called} has no slot, so it takes no children"))
                }
                Some(name) => given.unwrap_or(child).fault(unknown(SLOT, name, named)),
                None => {
                    child.fault(format!("every slot of the component {called} has a name; give this child a `slot`"))
                }
            });
        }
        child.afford(child.bytes() * crate::work::BYTE)?;
        let mut child = child.clone();
        if let Content::Table(entries) = &mut child.content {
            entries.retain(|entry| entry.key != SLOT);
        }
        Ok((name.map(str::to_owned), child))
    };
    children.map_err(|fault: Fault| fault.in_key(CHILDREN))?.iter().map(sort).collect()
}
