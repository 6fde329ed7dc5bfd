//! Keeps the app's callbacks, and runs them one after another, never one inside another.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use foldhash::HashMap;

use super::{Emitted, Event, Handle, NodeId, Signal, Ui};
use crate::error::Error;
use crate::input::{KeyEvent, Shortcut};
use crate::render::NodeKey;

/// Names a callback or a timer, for [`Ui::remove_callback`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallbackId(u64);

/// A callback is shared with its own call, so that it can remove itself.
type Shared<A, R> = Rc<RefCell<dyn FnMut(&mut Ui, &A) -> R>>;

#[derive(Clone)]
pub(super) enum Callback {
    Key(Shared<KeyEvent, bool>),
    Close(Shared<(), bool>),
    AnySignal(Shared<Emitted, ()>),
    Feed(Shared<(), ()>),
    Language(Shared<(), ()>),
    DrawError(Shared<(Error, Vec<NodeId>), ()>),
    /// With its period, if it repeats.
    Timer(Option<Duration>, Shared<(), ()>),
    /// With the time without input after which it is due.
    Idle(Duration, Shared<(), ()>),
    Event(NodeKey, Shared<Event, bool>),
    Signal(NodeKey, &'static str, Shared<dyn Any, ()>),
}

pub(super) fn share<F>(callback: F) -> Rc<RefCell<F>> {
    Rc::new(RefCell::new(callback))
}

pub(crate) type Job = Box<dyn FnOnce(&mut Ui)>;

#[derive(Default)]
pub(super) struct Callbacks {
    added: u64,
    all: HashMap<CallbackId, Callback>,
    /// Those that listen to the whole UI, oldest first. A node lists its own.
    pub general: Vec<CallbackId>,
    /// The node with which a callback is removed, both ways round.
    owners: HashMap<CallbackId, NodeKey>,
    bound: BTreeSet<(NodeKey, CallbackId)>,
    pub queue: VecDeque<Job>,
    /// The nodes whose callbacks are about to hear of something that they must, once for each such thing.
    pub owed: Vec<NodeKey>,
    running: bool,
    /// Jobs that run callbacks of their own, and so wait until none is running.
    outer_queue: VecDeque<Job>,
    running_outer: bool,
}

impl Callbacks {
    pub fn add(&mut self, callback: Callback) -> CallbackId {
        self.added += 1;
        let id = CallbackId(self.added);
        if matches!(
            callback,
            Callback::Key(_)
                | Callback::Close(_)
                | Callback::AnySignal(_)
                | Callback::Idle(..)
                | Callback::DrawError(_)
        ) {
            self.general.push(id);
        }
        self.all.insert(id, callback);
        id
    }

    pub fn get(&self, id: CallbackId) -> Option<Callback> {
        self.all.get(&id).cloned()
    }

    pub fn forget(&mut self, id: CallbackId) -> Option<Callback> {
        self.unbind(id);
        self.all.remove(&id)
    }

    fn unbind(&mut self, id: CallbackId) {
        if let Some(key) = self.owners.remove(&id) {
            self.bound.remove(&(key, id));
        }
    }

    pub fn bound_to(&self, key: NodeKey) -> Vec<CallbackId> {
        self.bound.range((key, CallbackId(0))..=(key, CallbackId(u64::MAX))).map(|&(_, id)| id).collect()
    }

    /// The callback, if it is one for the signal of this name.
    pub fn listener(&self, id: CallbackId, signal: &str) -> Option<&Shared<dyn Any, ()>> {
        match self.all.get(&id)? {
            Callback::Signal(_, name, callback) if *name == signal => Some(callback),
            _ => None,
        }
    }

    /// Queues the calls for a signal.
    pub fn emit(&mut self, emitted: Emitted) {
        self.owed.extend(emitted.is_assured.then_some(emitted.node().0));
        self.queue.push_back(Box::new(move |ui| ui.report(&emitted)));
    }
}

/// Callbacks run in the order that they were added, and those of a node go when it does.
impl Ui {
    /// Calls `callback` with the value whenever the node emits `signal`.
    ///
    /// ```
    /// use rimlight::{Label, Slider, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let (volume, reading) = (ui.add(ui.root(), Slider::new(0.0, 11.0)), ui.add(ui.root(), Label::new("")));
    /// ui.on(volume, Slider::CHANGED, move |ui, value| ui[reading].set_text(format!("{value:.1}")));
    /// ```
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn on<W, T: Clone + 'static>(
        &mut self,
        node: Handle<W>,
        signal: Signal<W, T>,
        mut callback: impl FnMut(&mut Ui, T) + 'static,
    ) -> CallbackId {
        let key = self.live(node);
        let typed = move |ui: &mut Ui, value: &dyn Any| {
            if let Some(value) = value.downcast_ref::<T>() {
                callback(ui, value.clone());
            }
        };
        self.add_listener(key, Callback::Signal(key, signal.name(), share(typed)))
    }

    /// Calls `callback` for every signal of every node, before the node's own callbacks.
    pub fn on_signal(&mut self, callback: impl FnMut(&mut Ui, &Emitted) + 'static) -> CallbackId {
        self.callbacks.add(Callback::AnySignal(share(callback)))
    }

    /// Calls `callback` with each [`Event`] that reaches the node, before its widget. It returns whether it used the
    /// event. Pointers then hit the node even if it is a plain box or a label.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn on_event(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut Ui, &Event) -> bool + 'static,
    ) -> CallbackId {
        let key = self.live(node);
        self.tree.slots[key].event_listeners += 1;
        self.tree.mark(key);
        self.add_listener(key, Callback::Event(key, share(callback)))
    }

    fn add_listener(&mut self, key: NodeKey, callback: Callback) -> CallbackId {
        let id = self.callbacks.add(callback);
        self.tree.slots[key].ties.edit().listeners.push(id);
        id
    }

    /// Calls `callback` for each key that goes down, repeats or comes up, unless the focused node uses it. It returns
    /// whether it used the key, and if it did, the callbacks that were added after it do not hear of it.
    ///
    /// ```
    /// use rimlight::{KeyEvent, KeyState, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let jumps = ui.store(0);
    /// ui.on_key(move |ui, event| {
    ///     let jumped = event.is_down() && event.key() == " ";
    ///     ui[jumps] += u32::from(jumped);
    ///     jumped
    /// });
    /// assert!(ui.input(KeyEvent::new(" ", KeyState::Pressed)));
    /// assert!(!ui.input(KeyEvent::new("Tab", KeyState::Pressed)));
    /// assert_eq!(ui[jumps], 1);
    /// ```
    pub fn on_key(&mut self, callback: impl FnMut(&mut Ui, &KeyEvent) -> bool + 'static) -> CallbackId {
        self.callbacks.add(Callback::Key(share(callback)))
    }

    /// Calls `callback` when `shortcut` is pressed, unless the focused node uses that key.
    pub fn on_shortcut(&mut self, shortcut: Shortcut, mut callback: impl FnMut(&mut Ui) + 'static) -> CallbackId {
        self.on_key(move |ui, event| shortcut.matches(event).then(|| callback(ui)).is_some())
    }

    /// Calls `callback` when the user asks to close the window. It returns whether it used the request, as by asking
    /// about unsaved work. If none does, the UI [quits](Self::quit).
    pub fn on_close_request(&mut self, mut callback: impl FnMut(&mut Ui) -> bool + 'static) -> CallbackId {
        self.callbacks.add(Callback::Close(share(move |ui: &mut Ui, _: &()| callback(ui))))
    }

    /// Calls `callback` when a [live](crate::Target::with_live) screen goes on without some nodes, with the cause and those nodes: they
    /// are past the [limit of work](Self::set_work_limited), or a picture of theirs cannot be decoded. With no such callback, the cause
    /// is logged as a warning.
    pub fn on_draw_error(&mut self, mut callback: impl FnMut(&mut Ui, &Error, &[NodeId]) + 'static) -> CallbackId {
        let unpack = move |ui: &mut Ui, (error, nodes): &(Error, Vec<NodeId>)| callback(ui, error, nodes);
        self.callbacks.add(Callback::DrawError(share(unpack)))
    }

    pub(super) fn report_draw_error(&mut self, error: Error, mut nodes: Vec<NodeId>) {
        nodes.retain(|&node| self.get(node).is_some());
        let (report, mut is_heard) = ((error, nodes), false);
        self.offer(|ui, callback| {
            if let Callback::DrawError(callback) = callback {
                callback.borrow_mut()(ui, &report);
                is_heard = true;
            }
            false
        });
        if !is_heard {
            warn!("{}", report.0);
        }
    }

    /// Has a callback or a timer removed when the node is, so that it can use the node's handle unchecked. Binding it
    /// again replaces the node.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let mut ui = rimlight::Ui::new();
    /// let clock = ui.add(ui.root(), rimlight::Label::new(""));
    /// let timer = ui.every(Duration::from_secs(1), move |ui| ui[clock].set_text("tick"));
    /// ui.bind_callback(timer, clock);
    /// ui.remove(clock);
    /// assert_eq!(ui.deadline(), None);
    /// ```
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn bind_callback(&mut self, id: CallbackId, node: impl Into<NodeId>) {
        let (key, callbacks) = (self.live(node), &mut self.callbacks);
        if callbacks.all.contains_key(&id) {
            callbacks.unbind(id);
            callbacks.owners.insert(id, key);
            callbacks.bound.insert((key, id));
        }
    }

    /// Removes a callback or a timer, which is not called again, and tells whether it was there.
    pub fn remove_callback(&mut self, id: CallbackId) -> bool {
        let Some(callback) = self.callbacks.forget(id) else { return false };
        self.clock.cancel_timer(id);
        match callback {
            Callback::Event(key, _) | Callback::Signal(key, ..) => {
                // Its node may be going too, with the one to which it is bound.
                let Some(slot) = self.tree.slots.get_mut(key) else { return true };
                slot.ties.edit().listeners.retain(|&other| other != id);
                slot.event_listeners -= u32::from(matches!(callback, Callback::Event(..)));
                self.tree.mark(key);
            }
            Callback::Timer(..) => {}
            _ => self.callbacks.general.retain(|&other| other != id),
        }
        true
    }

    /// Calls the callbacks of a signal. Those for any signal come first, while its node is sure to be there.
    fn report(&mut self, emitted: &Emitted) {
        let (key, even_if_removed) = (emitted.node().0, emitted.is_assured);
        #[cfg(feature = "data")]
        let last = self.with_node(key, even_if_removed, |ui| ui.tell_follower(emitted)).flatten();
        let own = self.with_node(key, even_if_removed, |ui| {
            let own = ui.tree.slots[key].ties.listeners.clone();
            ui.offer(|ui, callback| {
                if let Callback::AnySignal(callback) = callback {
                    callback.borrow_mut()(ui, emitted);
                }
                false
            });
            own
        });
        for id in own.unwrap_or_default() {
            if let Some(callback) = self.callbacks.listener(id, emitted.name()).cloned() {
                self.with_node(key, even_if_removed, |ui| callback.borrow_mut()(ui, &*emitted.value));
            }
        }
        #[cfg(feature = "data")]
        if let Some(last) = last {
            last(self);
        }
        if even_if_removed {
            self.pay_off(key);
        }
    }

    /// Hands `call` each callback that listens to the whole UI, until it says that one used what it was told.
    pub(super) fn offer(&mut self, mut call: impl FnMut(&mut Ui, Callback) -> bool) -> bool {
        self.callbacks
            .general
            .clone()
            .into_iter()
            .any(|id| self.callbacks.get(id).is_some_and(|found| call(self, found)))
    }

    /// Emits a signal for a widget that has acted for the user outside its own event, as in [`Context::defer`](crate::Context::defer).
    /// It does nothing if the node has been removed.
    pub fn emit<W, T: 'static>(&mut self, node: Handle<W>, signal: Signal<W, T>, value: T) {
        self.announce(signal.with_value(node.into(), value));
    }

    pub(crate) fn announce(&mut self, emitted: Emitted) {
        self.run(|ui| ui.callbacks.emit(emitted));
    }

    /// Runs a job, and all that it queues. From inside a callback it only queues the job, and gives no result.
    pub(super) fn run<T>(&mut self, job: impl FnOnce(&mut Ui) -> T + 'static) -> Option<T> {
        if !self.hold_callbacks() {
            self.callbacks.queue.push_back(Box::new(|ui| drop(job(ui))));
            return None;
        }
        let result = job(self);
        self.release_callbacks();
        Some(result)
    }

    /// Has callbacks wait, unless they already do. If this gives true, the caller must [release](Self::release_callbacks) them.
    pub(crate) fn hold_callbacks(&mut self) -> bool {
        !std::mem::replace(&mut self.callbacks.running, true)
    }

    pub(crate) fn release_callbacks(&mut self) {
        while let Some(job) = self.callbacks.queue.pop_front() {
            job(self);
        }
        self.callbacks.running = false;
        self.run_outer_queue();
    }

    /// Runs a job that gives input or moves the clock, as soon as no callback and no other such job is running.
    pub(crate) fn run_outside(&mut self, job: impl FnOnce(&mut Ui) + 'static) {
        self.callbacks.outer_queue.push_back(Box::new(job));
        self.run_outer_queue();
    }

    fn run_outer_queue(&mut self) {
        if !self.callbacks.running && !std::mem::replace(&mut self.callbacks.running_outer, true) {
            while let Some(job) = self.callbacks.outer_queue.pop_front() {
                job(self);
            }
            self.callbacks.running_outer = false;
        }
    }

    pub(crate) fn is_in_callback(&self) -> bool {
        self.callbacks.running
    }
}
