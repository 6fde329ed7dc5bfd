//! Keeps a copy of a node for each item of a list.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use minijinja::Value;

use super::Manner;
use super::context::{Context, Names, Written};
use super::engine::{Task, Watcher};
use crate::NodeId;
use crate::error::quote;
use crate::property::{Data, Fault, Read};
use crate::scene::apply::structure::{FOR, ID, KEY, KIND};
use crate::scene::apply::{Batch, Target};
use crate::scene::data::{Evaluator, Failure, Items, Role, Scope, Source, Variable, is_name};
use crate::scene::limits::ITEMS;
use crate::work::{self, Work};

pub(super) struct Repeat {
    /// The node as it was written.
    pub node: Data,
    /// What the item, or each of its parts, is called.
    names: Vec<Arc<str>>,
    items: Written,
    key: Option<Written>,
    /// The first of the places that its copies have among their siblings.
    pub place: Cell<u64>,
    /// Whether a step added it, so that a reload must add it again.
    pub is_from_step: bool,
    /// Whether its parent makes a row for each item that is on screen.
    pub is_of_rows: bool,
    pub copies: RefCell<Vec<Rc<Copy>>>,
    /// What such rows are made from.
    pub listed: RefCell<Option<Rc<Listed>>>,
}

pub(super) struct Copy {
    /// The number that stands for its item's key.
    pub key: u64,
    /// Those of the item, and then `loop`.
    variables: Vec<Arc<Variable>>,
    pub node: Cell<Option<NodeId>>,
}

/// The items of a repeat, with a number for the key of each unless that is its index.
pub(super) struct Listed {
    pub items: Items,
    pub keys: Option<Vec<u64>>,
}

impl Listed {
    pub fn key(&self, index: usize) -> u64 {
        self.keys.as_ref().map_or(index as u64, |keys| keys[index])
    }
}

/// The index of each key.
pub(super) struct Places(HashMap<u64, usize>);

impl Places {
    pub fn of(&self, key: u64, listed: &Listed) -> Option<usize> {
        if listed.keys.is_some() {
            self.0.get(&key).copied()
        } else {
            Some(key as usize).filter(|&own| own < listed.items.count())
        }
    }
}

impl Repeat {
    fn sources(&self, items: &Items, index: usize) -> impl Iterator<Item = Source> {
        items.sources(index, self.names.len()).into_iter().chain([Source::position(index, items.count())])
    }

    fn variables(&self, sources: impl Iterator<Item = Source>) -> Vec<Arc<Variable>> {
        self.names
            .iter()
            .cloned()
            .chain(["loop".into()])
            .zip(sources)
            .map(|(name, own)| {
                Variable::new(name, if self.key.is_some() { Role::Other } else { Role::ItemByIndex }, own)
            })
            .collect()
    }

    /// The key of an item, as ids and events have it.
    pub fn key_of(&self, items: &Items, index: usize, evaluator: &Evaluator, scope: &Scope) -> Result<Data, Failure> {
        let Some(key) = &self.key else { return Ok(index.into()) };
        evaluator.data(&key.expression, &scope.with(self.variables(self.sources(items, index))))
    }

    fn list(&self, evaluator: &Evaluator, context: &Context) -> Read<(Listed, Places)> {
        let items = evaluator.items(&self.items.expression, &context.scope);
        let items = items.map_err(|failure| context.fault(&self.items, failure).in_key(FOR))?;
        if items.count() > ITEMS {
            return Err(Fault::new(self.items.at, format!("this gives more than {ITEMS} items")).in_key(FOR));
        }
        let Some(key) = &self.key else { return Ok((Listed { items, keys: None }, Places(HashMap::default()))) };
        let blame = |failure| context.fault(key, failure).in_key(KEY);
        let keys = evaluator.keys(&key.expression, &self.names, &items, &context.scope).map_err(blame)?;
        let mut places = HashMap::default();
        places.reserve(keys.len());
        for (index, &own) in keys.iter().enumerate() {
            if let Some(first) = places.insert(own, index) {
                let own = text_of(&self.key_of(&items, index, evaluator, &context.scope).map_err(blame)?);
                return Err(blame(Failure::new(
                    0,
                    format!("items {first} and {index} have the same key, {}", quote(&own)),
                )));
            }
        }
        Ok((Listed { items, keys: Some(keys) }, Places(places)))
    }
}

fn text_of(key: &Data) -> String {
    key.as_str().map_or_else(|| (key.as_f64().unwrap_or_default() + 0.0).to_string(), str::to_owned)
}

/// The names before `in`, and the byte after that word.
fn read_names(value: &Data) -> Read<(Vec<Arc<str>>, usize)> {
    let wrong = || value.expected("a name, `in` and an expression, as in \"item in items\"");
    let text = value.as_str().ok_or_else(wrong)?;
    let is_word = |&at: &usize| {
        text[..at].ends_with(char::is_whitespace)
            && !text[at + 2..].starts_with(|own: char| own.is_alphanumeric() || own == '_')
    };
    let at = text.match_indices("in").map(|(at, _)| at).find(is_word).ok_or_else(wrong)?;
    let names = Vec::from_iter(text[..at].split(',').map(str::trim).take(9));
    match names.len() <= 8 && names.iter().all(|&name| is_name(name) && name != "loop") {
        true => Ok((names.into_iter().map(Arc::from).collect(), at + 2)),
        false => Err(wrong()),
    }
}

impl Batch<'_> {
    pub(super) fn add_repeat(&mut self, parent: Target, node: &Data, items: &Data) -> Read<()> {
        let in_for = |fault: Fault| fault.in_key(FOR);
        let (names, skipped) = read_names(items).map_err(in_for)?;
        node.afford(node.bytes() * work::BYTE)?;
        let mut repeat = Box::new(Repeat {
            node: node.clone(),
            names,
            items: self.compile_part(items.at, items.string()?, skipped).map_err(in_for)?,
            key: None,
            place: Cell::new(0),
            is_from_step: self.observer.is_some(),
            is_of_rows: self.subject(parent).kind.item_view.is_some(),
            copies: RefCell::default(),
            listed: RefCell::default(),
        });
        let context = self.bound.context.clone();
        let is_own = |name: &str| repeat.names.iter().any(|own| **own == *name) && context.scope.find(name).is_none();
        let Written { expression, .. } = &repeat.items;
        if let Some((at, _)) =
            expression.names.iter().find(|(at, name)| is_own(name) && expression.text[..*at].contains(" if "))
        {
            let advice = "the items cannot be picked with `if`; use a filter such as `selectattr`";
            return Err(in_for(context.fault(&repeat.items, Failure::new(*at, advice))));
        }
        let scope = context.scope.with(repeat.variables(std::iter::repeat(Source::Value(Value::UNDEFINED))));
        let on_trial = Context { scope, names: Names::new(None, None), ..context.clone() };
        let key = node.get(KEY).and_then(Data::present);
        repeat.key = key
            .map(|key| self.within(&on_trial, |batch| batch.compile(key).map_err(|fault| fault.in_key(KEY))))
            .transpose()?;
        if !context.was_tried {
            // What is wrong with the node shows at once, though there may be no item yet.
            let mut trial = self.nested();
            trial.bound.manner = Manner::Trial;
            trial.within(&on_trial, |batch| batch.add_instance(batch.root(), node, TAKEN, None, None))?;
        }
        if repeat.is_of_rows {
            self.check_has_no_rows(parent, node)?;
        }
        let watcher = Watcher::new(Context { was_tried: true, ..context }, Task::Repeat(repeat));
        let (mut record, own) = (self.record(parent).cloned().unwrap_or_default(), watcher.clone());
        record.watchers.push(watcher.clone());
        self.put_record(parent, record);
        self.change(move |ui| {
            if let Some(own) = own.repeat() {
                own.place.set(ui.reserve_places())
            }
        });
        self.run_watcher(parent, &watcher)
    }

    /// Drops the repeats of a node whose children are being replaced.
    pub(in crate::scene::apply) fn drop_repeats(&mut self, parent: Target) {
        let Some(mut record) = self.record(parent).filter(|own| own.repeats().next().is_some()).cloned() else {
            return;
        };
        if record.repeats().any(|repeat| repeat.is_of_rows) {
            self.empty_rows(parent);
        }
        record.watchers.retain(|watcher| watcher.repeat().is_none());
        self.put_record(parent, record);
    }

    /// Evaluates a repeat, and has its copies follow.
    pub(super) fn repeat(&mut self, parent: Target, watcher: &Rc<Watcher>, repeat: &Repeat) -> Read<()> {
        let listed = self.evaluate_for(parent, watcher, |evaluator| repeat.list(evaluator, &watcher.context));
        // Copies that stayed would show other items than their keys say.
        let none = || {
            (
                Listed { items: Items::Computed(Vec::new()), keys: repeat.key.as_ref().map(|_| Vec::new()) },
                Places(HashMap::default()),
            )
        };
        let (listed, places) = self.excuse(watcher, listed)?.unwrap_or_else(none);
        match repeat.is_of_rows {
            true => self.repeat_in_rows(parent, watcher, listed, &places),
            false => {
                self.minding_input(parent, |batch| batch.repeat_in_place(parent, watcher, repeat, &listed, &places))?
            }
        }
        Ok(())
    }

    fn repeat_in_place(
        &mut self,
        parent: Target,
        watcher: &Rc<Watcher>,
        repeat: &Repeat,
        listed: &Listed,
        places: &Places,
    ) -> Read<()> {
        let live = |copy: &Rc<Copy>| {
            Some((copy.clone(), Target::Live(copy.node.get().filter(|&own| self.ui.is_in_tree(own))?)))
        };
        let planned = self.bound.copies.get(&watcher.id).cloned();
        let old = planned.unwrap_or_else(|| repeat.copies.borrow().iter().filter_map(live).collect());
        let mut kept = HashMap::default();
        // The last child is the quickest to remove, and a new copy may take the id of an old one.
        for (copy, target) in old.into_iter().rev() {
            match self.point_at(&copy, repeat, listed, places).filter(|_| self.stays(target)) {
                Some(index) => _ = kept.insert(index, (copy, target)),
                None => self.remove(target),
            }
        }
        let count = listed.items.count();
        self.check_room(count - kept.len(), &Data { at: repeat.items.at, ..Data::NULL })?;
        let copy =
            |index| kept.remove(&index).map_or_else(|| self.add_copy(parent, watcher, repeat, listed, index), Ok);
        let copies: Vec<_> = (0..count).map(copy).collect::<Read<_>>()?;
        let (watcher, in_order) = (watcher.clone(), Vec::from_iter(copies.iter().map(|(copy, _)| copy.clone())));
        self.bound.copies.insert(watcher.id, copies);
        self.change_node(parent, move |ui, parent| {
            let Some(repeat) = watcher.repeat() else { return };
            let nodes =
                Vec::from_iter(in_order.iter().filter_map(|copy| copy.node.get()).filter(|&own| ui.is_in_tree(own)));
            ui.put_in_places(parent, repeat.place.get(), nodes.into_iter());
            repeat.copies.replace(in_order);
        });
        Ok(())
    }

    /// Has a copy stand for its item where that is now, and gives the index.
    pub(super) fn point_at(&mut self, copy: &Copy, repeat: &Repeat, listed: &Listed, places: &Places) -> Option<usize> {
        let index = places.of(copy.key, listed);
        Work::Nodes.spend(1, 500);
        let sources = index
            .into_iter()
            .flat_map(|index| repeat.sources(&listed.items, index))
            .chain(std::iter::repeat(Source::Gone));
        self.edit(|edits, readers| {
            copy.variables.iter().zip(sources).for_each(|(own, source)| edits.set_variable(own, source, readers))
        });
        index
    }

    pub(super) fn add_copy(
        &mut self,
        parent: Target,
        watcher: &Watcher,
        repeat: &Repeat,
        listed: &Listed,
        index: usize,
    ) -> Read<(Rc<Copy>, Target)> {
        let outer = &watcher.context;
        let (key, ..) = self.evaluate(parent, |evaluator| repeat.key_of(&listed.items, index, evaluator, &outer.scope));
        let key =
            key.map_err(|failure| outer.fault(repeat.key.as_ref().unwrap_or(&repeat.items), failure).in_key(KEY))?;
        let text = text_of(&key);
        let (id, affixes) = match repeat.node.get(ID).and_then(Data::as_str) {
            Some(id) => {
                outer.public(id).map(|id| (format!("{id}.{text}"), [format!("{id}.{text}."), String::new()])).unzip()
            }
            None => {
                let around = outer.names.as_ref().map_or(Some(Default::default()), |names| names.affixes.clone());
                (None, around.map(|[before, after]| [before, format!("{after}.{text}")]))
            }
        };
        let variables = repeat.variables(repeat.sources(&listed.items, index));
        let context = Context {
            scope: outer.scope.with(variables.clone()),
            names: Names::new(affixes, outer.names.clone()),
            ..outer.clone()
        };
        let target = self.within(&context, |batch| batch.add_instance(parent, &repeat.node, TAKEN, id, Some(key)));
        let target = target.map_err(|fault| Fault {
            message: format!("{}; in the copy for {}", fault.message, quote(&text)),
            ..fault
        })?;
        let copy = Rc::new(Copy { key: listed.key(index), variables, node: Cell::new(None) });
        let own = copy.clone();
        self.change_node(target, move |_, node| own.node.set(Some(node)));
        Ok((copy, target))
    }
}

const TAKEN: &[&str] = &[KIND, ID, FOR, KEY];
