//! Lets other threads change the UI.

use std::fmt;
use std::sync::{Arc, Mutex, Weak};

use super::callbacks::{Callback, Job, share};
use super::{CallbackId, Ui};
use crate::error::{Error, ErrorKind, Result};
use crate::lock::lock;

type Message = Box<dyn FnOnce(&mut Ui) + Send>;

#[derive(Default)]
struct Mail {
    messages: Vec<Message>,
    waker: Option<Arc<dyn Fn() + Send + Sync>>,
}

#[derive(Default)]
pub(super) struct Inbox {
    mail: Arc<Mutex<Mail>>,
    /// The jobs that wait for the screen to show the tree as it is, and those for which it has.
    before_frame: Vec<Job>,
    after_frame: Vec<Job>,
}

/// Reaches a [`Ui`] from any thread, and wakes its loop.
///
/// ```
/// use rimlight::{Label, Ui};
///
/// let mut ui = Ui::new();
/// let status = ui.add(ui.root(), Label::new("Loading"));
/// let remote = ui.remote();
/// std::thread::spawn(move || remote.send(move |ui| ui[status].set_text("Ready"))).join().unwrap()?;
/// ui.update();
/// assert_eq!(ui[status].text(), "Ready");
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Remote(Weak<Mutex<Mail>>);

impl Remote {
    /// Has `change` run on the UI's thread before its next frame. Changes run in the order that they were sent.
    ///
    /// # Errors
    /// If the `Ui` has been dropped.
    pub fn send(&self, change: impl FnOnce(&mut Ui) + Send + 'static) -> Result<()> {
        let mail = self.mail()?;
        let mut mail = lock(&mail);
        let waker = mail.waker.clone().filter(|_| mail.messages.is_empty());
        mail.messages.push(Box::new(change));
        drop(mail);
        if let Some(wake) = waker {
            wake();
        }
        Ok(())
    }

    /// Wakes the loop, with nothing for it to run.
    pub(super) fn wake(&self) {
        if let Some(wake) = self.0.upgrade().and_then(|mail| lock(&mail).waker.clone()) {
            wake();
        }
    }

    fn mail(&self) -> Result<Arc<Mutex<Mail>>> {
        self.0.upgrade().ok_or_else(|| Error::new(ErrorKind::Closed, "the Ui has been dropped"))
    }
}

impl fmt::Debug for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Remote").finish_non_exhaustive()
    }
}

/// Sends a [`Ui`] values of which only the latest matters, such as a sensor's readings. [`Ui::feed`] makes one.
pub struct Feed<T> {
    latest: Arc<Mutex<Option<T>>>,
    remote: Remote,
    callback: CallbackId,
}

impl<T> Feed<T> {
    /// Offers a value, in place of any that the UI has not yet taken.
    ///
    /// # Errors
    /// If the `Ui` has been dropped.
    pub fn send(&self, value: T) -> Result<()> {
        let (callback, stale) = (self.callback, lock(&self.latest).replace(value));
        match stale {
            Some(_) => self.remote.mail().map(drop),
            None => self.remote.send(move |ui| ui.run_feed(callback)),
        }
    }

    /// The callback that takes the values, for [`Ui::remove_callback`].
    pub fn callback(&self) -> CallbackId {
        self.callback
    }
}

impl<T> Clone for Feed<T> {
    fn clone(&self) -> Self {
        Self { latest: self.latest.clone(), remote: self.remote.clone(), callback: self.callback }
    }
}

impl<T> fmt::Debug for Feed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feed").field("callback", &self.callback).finish_non_exhaustive()
    }
}

impl Ui {
    /// A way for other threads to change this `Ui`.
    pub fn remote(&self) -> Remote {
        Remote(Arc::downgrade(&self.inbox.mail))
    }

    /// A way for other threads to send values, of which `callback` gets the latest before each frame.
    ///
    /// ```
    /// use rimlight::{Label, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let speed = ui.add(ui.root(), Label::new(""));
    /// let feed = ui.feed(move |ui, value: u32| ui[speed].set_text(format!("{value} km/h")));
    /// (0..=120).try_for_each(|value| feed.send(value))?;
    /// ui.update();
    /// assert_eq!(ui[speed].text(), "120 km/h");
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    pub fn feed<T: Send + 'static>(&mut self, mut callback: impl FnMut(&mut Ui, T) + 'static) -> Feed<T> {
        let latest = Arc::new(Mutex::new(None));
        let waiting = latest.clone();
        let take = move |ui: &mut Ui, _: &()| {
            let value = lock(&waiting).take();
            if let Some(value) = value {
                callback(ui, value);
            }
        };
        Feed { latest, remote: self.remote(), callback: self.callbacks.add(Callback::Feed(share(take))) }
    }

    /// Has `wake` called, on the sender's thread, when something arrives for [`update`](Self::update) to run. A window
    /// sets this itself; a loop of your own needs it only if it sleeps.
    pub fn set_waker(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        let wake: Arc<dyn Fn() + Send + Sync> = Arc::new(wake);
        let mut mail = lock(&self.inbox.mail);
        let (waiting, replaced) = (!mail.messages.is_empty(), mail.waker.replace(wake.clone()));
        drop((mail, replaced));
        if waiting {
            wake();
        }
    }

    /// Runs what has arrived. What arrives meanwhile waits, so that a busy sender cannot hold back the frame.
    pub(crate) fn receive(&mut self) {
        self.run_after_frame();
        let messages = std::mem::take(&mut lock(&self.inbox.mail).messages);
        for message in messages {
            self.run(message);
        }
        self.run(Self::deliver_pending);
    }

    /// Has `job` run at the first [`receive`](Self::receive) after the screen shows the tree as it is now.
    #[cfg(feature = "scene")]
    pub(crate) fn when_shown(&mut self, job: impl FnOnce(&mut Ui) + 'static) {
        if self.inbox.before_frame.is_empty() {
            self.remote().wake();
        }
        self.inbox.before_frame.push(Box::new(job));
    }

    /// Takes in that the screen shows the tree as it is, or as nearly as it is going to. No callback may run while a frame is being
    /// drawn, so this wakes the loop for what has waited.
    pub(crate) fn note_shown(&mut self) {
        if !self.inbox.before_frame.is_empty() {
            self.inbox.after_frame.append(&mut self.inbox.before_frame);
            self.remote().wake();
        }
    }

    pub(crate) fn run_after_frame(&mut self) {
        for job in std::mem::take(&mut self.inbox.after_frame) {
            self.run(job);
        }
    }

    fn run_feed(&mut self, id: CallbackId) {
        if let Some(Callback::Feed(callback)) = self.callbacks.get(id) {
            callback.borrow_mut()(self, &());
        }
    }
}
