//! Keeps the app's callbacks, and runs them one after another, never one inside another.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::Ui;
use crate::input::{Input, KeyEvent};

/// Names a callback, for [`Ui::remove_callback`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallbackId(u64);

/// A callback is shared with its own call, so that it can remove itself.
type Shared<F> = Rc<RefCell<F>>;
type KeyCallback = dyn FnMut(&mut Ui, &KeyEvent) -> bool;
type FeedCallback = dyn FnMut(&mut Ui);

#[derive(Clone)]
pub(super) enum Callback {
    Key(Shared<KeyCallback>),
    Feed(Shared<FeedCallback>),
}

type Job = Box<dyn FnOnce(&mut Ui)>;

#[derive(Default)]
pub(super) struct Callbacks {
    added: u64,
    all: BTreeMap<CallbackId, Callback>,
    queue: VecDeque<Job>,
    running: bool,
}

impl Callbacks {
    pub fn add(&mut self, callback: Callback) -> CallbackId {
        self.added += 1;
        self.all.insert(CallbackId(self.added), callback);
        CallbackId(self.added)
    }
}

impl Ui {
    /// Calls `callback` whenever a key goes down, repeats or comes up. It returns whether it used the key, and if it
    /// did, the callbacks that were added after it do not hear of it.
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
        self.callbacks.add(Callback::Key(Rc::new(RefCell::new(callback))))
    }

    /// Removes a callback, which is not called again, and tells whether it was there.
    pub fn remove_callback(&mut self, id: CallbackId) -> bool {
        self.callbacks.all.remove(&id).is_some()
    }

    /// Takes something that the user did, and tells whether it was used. A game passes on to its world what was not.
    ///
    /// Input that is given from inside a callback is handled when that callback has returned, and counts as unused.
    pub fn input(&mut self, input: impl Into<Input>) -> bool {
        let Input::Key(event) = input.into();
        let used = Rc::new(std::cell::Cell::new(false));
        let report = used.clone();
        self.enqueue(Box::new(move |ui| {
            let ids: Vec<_> = ui.callbacks.all.keys().copied().collect();
            report.set(ids.iter().any(|id| match ui.callbacks.all.get(id).cloned() {
                Some(Callback::Key(callback)) => callback.borrow_mut()(ui, &event),
                _ => false,
            }));
        }));
        used.get()
    }

    pub(super) fn run_feed(&mut self, id: CallbackId) {
        if let Some(Callback::Feed(callback)) = self.callbacks.all.get(&id).cloned() {
            callback.borrow_mut()(self);
        }
    }

    /// Runs a job now, or after the one that is running.
    pub(super) fn enqueue(&mut self, job: Job) {
        self.callbacks.queue.push_back(job);
        if !std::mem::replace(&mut self.callbacks.running, true) {
            while let Some(job) = self.callbacks.queue.pop_front() {
                job(self);
            }
            self.callbacks.running = false;
        }
    }
}
