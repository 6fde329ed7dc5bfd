//! What a `Ui` keeps for its data: who watches what, and what each node was given.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::binding::Binding;
use super::component::Components;
use super::context::Context;
use super::follow::{self, Ticking};
use super::instance::Prop;
use super::listener::Listener;
use super::repeat::Repeat;
use crate::property::Data;
use crate::scene::apply::{Batch, Target};
use crate::scene::data::{Dirty, Evaluator, Expression, Failure, Path, Reading, WatcherId, Watchers};
use crate::ui::follower::Follower;
use crate::unique::unique_id;
use crate::work::Work;
use crate::{CallbackId, NodeId, Translations, Ui};

/// How many compiled expressions are kept for their text to come again. Steps may bring new ones for ever.
const MOST_COMPILED: usize = 4096;

pub struct Engine {
    pub(super) evaluator: Evaluator,
    pub(super) readers: Watchers,
    pub(super) watchers: HashMap<WatcherId, (NodeId, Rc<Watcher>)>,
    pub(super) records: HashMap<NodeId, Record>,
    /// What has each node send the signals that it has steps for.
    requests: HashMap<NodeId, Vec<CallbackId>>,
    /// The watchers that input, the clock or the language has outdated.
    pub(super) dirty: Dirty,
    /// Counts the changes of the data.
    pub(super) version: u64,
    /// That count when the passes last ran.
    pub(super) settled_version: u64,
    pub(super) components: Option<Rc<Components>>,
    /// What the scene's file has as its data.
    pub(super) data_of_file: serde_json::Value,
    /// Whether the scene's file gave the `Ui` its translations.
    pub(super) has_file_translations: bool,
    /// The translations and the epoch of the languages that the watchers have followed.
    pub(super) translations: Option<Arc<Translations>>,
    pub(super) language_epoch: u64,
    pub(super) may_read_the_clock: bool,
    pub(super) ticking: Ticking,
    compiled: HashMap<Box<str>, Arc<Expression>>,
}

/// Something that is done again when what it read changes.
pub(super) struct Watcher {
    pub id: WatcherId,
    pub context: Context,
    pub task: Task,
    pub readings: RefCell<Vec<Reading>>,
    /// The language that it was last evaluated in.
    pub language: RefCell<Option<Arc<str>>>,
    /// Whether that went wrong. Such a one refuses no step, or a user's slip would block all news.
    pub is_failing: Cell<bool>,
}

pub(super) enum Task {
    Bind(Binding),
    Repeat(Box<Repeat>),
    Call(CallbackId),
}

impl Watcher {
    pub fn new(context: Context, task: Task) -> Rc<Self> {
        let (readings, language, is_failing) = Default::default();
        Rc::new(Self { id: unique_id(), context, task, readings, language, is_failing })
    }

    pub fn binding(&self) -> Option<&Binding> {
        if let Task::Bind(binding) = &self.task { Some(binding) } else { None }
    }

    pub fn repeat(&self) -> Option<&Repeat> {
        if let Task::Repeat(repeat) = &self.task { Some(repeat) } else { None }
    }
}

#[derive(Clone, Default)]
pub(super) struct Record {
    /// Where the node was written.
    pub context: Context,
    /// Its bindings, and the repeats among its children.
    pub watchers: Vec<Rc<Watcher>>,
    pub listeners: Vec<Rc<Listener>>,
    pub props: Vec<Prop>,
    pub is_instance: bool,
    /// That of its item, if it is a copy.
    pub key: Option<Data>,
}

impl Record {
    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.watchers.iter().filter_map(|watcher| watcher.binding())
    }

    pub fn repeats(&self) -> impl Iterator<Item = &Repeat> {
        self.watchers.iter().filter_map(|watcher| watcher.repeat())
    }

    fn signals(&self) -> impl Iterator<Item = &'static str> {
        self.listeners.iter().filter(|own| !own.steps.is_null()).map(|own| own.signal)
    }

    pub fn has(&self, id: WatcherId) -> bool {
        // They are added in the order that they are made.
        self.watchers.binary_search_by_key(&id, |watcher| watcher.id).is_ok()
    }
}

impl Engine {
    pub fn of(ui: &mut Ui) -> &mut Self {
        ui.follower.get_or_insert_with(|| Box::new(Follower::new(follow::hear, follow::catch_up)));
        ui.extensions.get_or_insert_with(|| Self {
            evaluator: Evaluator::new(),
            readers: Watchers::default(),
            watchers: HashMap::default(),
            records: HashMap::default(),
            requests: HashMap::default(),
            dirty: Dirty::new(),
            version: 0,
            settled_version: 0,
            components: None,
            data_of_file: serde_json::json!({}),
            has_file_translations: false,
            translations: None,
            language_epoch: 0,
            may_read_the_clock: false,
            ticking: Ticking::default(),
            compiled: HashMap::default(),
        })
    }

    pub fn existing(ui: &Ui) -> Option<&Self> {
        ui.follower.as_ref().and_then(|_| ui.extensions.get())
    }

    pub fn evaluator(ui: &Ui) -> Evaluator {
        Self::existing(ui).map_or_else(Evaluator::new, |engine| engine.evaluator.clone())
    }

    pub(super) fn record(ui: &Ui, node: NodeId) -> Option<&Record> {
        Self::existing(ui)?.records.get(&node)
    }

    pub(super) fn compile(&mut self, text: &str) -> Result<Arc<Expression>, Failure> {
        if let Some(known) = self.compiled.get(text) {
            return Ok(known.clone());
        } else if self.compiled.len() == MOST_COMPILED {
            self.compiled.clear();
        }
        Work::Nodes.spend(50 + text.len(), 300);
        let expression = Arc::new(Expression::compile(text)?);
        self.may_read_the_clock |= expression.may_read_the_clock();
        self.compiled.insert(text.into(), expression.clone());
        Ok(expression)
    }

    /// Has a watcher told of changes to just these things.
    pub(super) fn watch(&mut self, node: NodeId, watcher: Rc<Watcher>, mut readings: Vec<Reading>) {
        let id = watcher.id;
        if *watcher.readings.borrow() != readings {
            watcher.readings.take().iter().for_each(|old| self.readers.remove(id, old));
            readings.iter().for_each(|new| self.readers.add(id, new));
            readings.shrink_to_fit();
            watcher.readings.replace(readings);
        }
        self.watchers.entry(id).or_insert((node, watcher));
    }

    pub(super) fn is_editable(&self, id: WatcherId) -> bool {
        self.watchers.get(&id).and_then(|(_, watcher)| watcher.binding()).is_some_and(Binding::is_editable)
    }

    pub(super) fn forget(&mut self, id: WatcherId) {
        if let Some((_, watcher)) = self.watchers.remove(&id) {
            watcher.readings.take().iter().for_each(|old| self.readers.remove(id, old));
        }
    }

    /// Has `callback` called after each change at or below a path.
    pub fn watch_for(ui: &mut Ui, path: Path, callback: CallbackId) {
        let (root, watcher) = (ui.root(), Watcher::new(Context::default(), Task::Call(callback)));
        Self::of(ui).watch(root, watcher, vec![Reading::whole(path)]);
    }

    fn replace_record(ui: &mut Ui, node: NodeId, record: Record) {
        Self::forget_removed_nodes(ui);
        let (is_editable, engine) = (record.bindings().any(Binding::is_editable), Self::of(ui));
        let old = engine.records.remove(&node).unwrap_or_default();
        old.watchers.iter().filter(|watcher| !record.has(watcher.id)).for_each(|watcher| engine.forget(watcher.id));
        if !old.signals().eq(record.signals()) {
            Self::request_signals(ui, node, &record);
        }
        Self::of(ui).records.insert(node, record);
        ui.follower.as_mut().map(|follower| follower.nodes.insert(node.0, is_editable));
    }

    fn request_signals(ui: &mut Ui, node: NodeId, record: &Record) {
        let new = record.signals().map(|name| ui.request_signal(node, name)).collect();
        for old in Self::of(ui).requests.insert(node, new).unwrap_or_default() {
            ui.remove_callback(old);
        }
    }

    pub(super) fn forget_removed_nodes(ui: &mut Ui) {
        while let Some(node) = ui.follower.as_mut().and_then(|follower| follower.removed.pop()) {
            let engine = Self::of(ui);
            engine.requests.remove(&node);
            engine.records.remove(&node).unwrap_or_default().watchers.iter().for_each(|own| engine.forget(own.id));
        }
    }
}

impl Batch<'_> {
    /// What the steps so far will have given a node.
    pub(super) fn record(&self, target: Target) -> Option<&Record> {
        self.bound.records.get(&target).or_else(|| Engine::record(self.ui, target.live()?))
    }

    pub(super) fn put_record(&mut self, target: Target, record: Record) {
        Work::Nodes.spend(20 + record.watchers.len() + record.props.len(), 50);
        self.bound.records.insert(target, record.clone());
        self.change_node(target, |ui, node| Engine::replace_record(ui, node, record));
    }
}
