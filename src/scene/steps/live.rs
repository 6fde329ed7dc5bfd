//! Plays steps that another thread sends to a live screen.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::{Step, Tag};
use crate::error::{Error, ErrorKind, Result};
use crate::lock::lock;
use crate::scene::apply::events::{Client, SCREENSHOT};
use crate::scene::apply::verbs;
use crate::{CallbackId, Data, Feed, Ui};

/// A sender that runs this many bytes of text ahead waits for the screen.
const BACKLOG: usize = 256 << 10;
/// What a line counts as at least, since even the shortest takes memory.
const LEAST_BYTES: usize = 64;
/// A refusal searches for the nearest name, which is slow, so a frame gets its turn after this many.
const MOST_REFUSALS: usize = 64;

#[derive(Debug, Default)]
struct Backlog {
    lines: VecDeque<Result<Step>>,
    bytes: usize,
    closed: bool,
    /// Whether no more will come.
    has_ended: bool,
    /// Whether the sender has gone, so that nothing is worth waiting for.
    has_hung_up: bool,
}

#[derive(Debug, Default)]
struct Queue {
    backlog: Mutex<Backlog>,
    room: Condvar,
}

impl Queue {
    fn push(&self, line: Result<Step>) -> Result<()> {
        let is_full = |backlog: &mut Backlog| backlog.bytes >= BACKLOG && !backlog.closed;
        let mut backlog = self.room.wait_while(lock(&self.backlog), is_full).unwrap_or_else(PoisonError::into_inner);
        if backlog.closed {
            return Err(Error::new(ErrorKind::Closed, "the Ui has been dropped"));
        }
        backlog.bytes += line.as_ref().map_or_else(|error| error.to_string().len(), Step::bytes).max(LEAST_BYTES);
        backlog.lines.push_back(line);
        Ok(())
    }

    fn take(&self) -> VecDeque<Result<Step>> {
        let mut backlog = lock(&self.backlog);
        backlog.bytes = 0;
        self.room.notify_all();
        std::mem::take(&mut backlog.lines)
    }
}

/// Sends steps to a live screen from any thread. [`Ui::step_feed`] makes one.
#[derive(Clone, Debug)]
pub struct StepFeed {
    queue: Arc<Queue>,
    bell: Feed<()>,
}

impl StepFeed {
    /// Has a step played after those sent before. It blocks while 4096 lines or 256 KiB of them are waiting, so it is
    /// not for the UI's thread.
    ///
    /// # Errors
    /// If the `Ui` has been dropped.
    pub fn send(&self, step: Step) -> Result<()> {
        self.send_all([Ok(step)])
    }

    /// [Sends](Self::send) each line that [`Step::read`] gives. One that is an error is reported in its turn.
    ///
    /// # Errors
    /// If the `Ui` has been dropped.
    pub fn send_all(&self, lines: impl IntoIterator<Item = Result<Step>>) -> Result<()> {
        lines.into_iter().try_for_each(|line| self.queue.push(line).and_then(|()| self.bell.send(())))
    }
}

#[cfg(all(unix, feature = "listen"))]
impl StepFeed {
    /// Tells that no more will come.
    pub(super) fn end(&self) {
        lock(&self.queue.backlog).has_ended = true;
        self.ring();
    }

    /// Tells that the sender has gone. Its lines are still played, but only up to the first `wait`.
    #[cfg(target_os = "linux")]
    pub(super) fn hang_up(&self) {
        lock(&self.queue.backlog).has_hung_up = true;
        self.ring();
    }
}

/// What becomes of a feed's lines.
pub(super) enum News<'a> {
    /// These steps of a line have been.
    Played(
        #[cfg_attr(not(all(unix, feature = "listen")), expect(dead_code, reason = "only a socket asks"))] &'a [Data],
    ),
    /// With the tags of the steps that have not been played.
    Refused(Error, &'a [Tag]),
    Ended,
}

type Report = Box<dyn FnMut(&mut Ui, News<'_>)>;

struct Player {
    feed: StepFeed,
    asker: Option<Client>,
    taken: VecDeque<Result<Step>>,
    /// The index of the `wait` that has cut the first line in two.
    paused_at: Option<usize>,
    timer: Option<CallbackId>,
    report: Report,
}

impl Player {
    /// Plays what has arrived, up to the first `wait`, and returns the length of that. What arrives meanwhile has rung
    /// the bell, and is left for the next frame.
    fn play(&mut self, ui: &mut Ui) -> Option<Duration> {
        let (mut queue, mut refusals) = (Some(self.feed.queue.clone()), 0);
        while refusals < MOST_REFUSALS {
            if self.taken.is_empty() {
                self.taken = queue.take()?.take();
            }
            let line = match self.taken.pop_front()? {
                Ok(line) => Step { is_live: true, asker: self.asker, ..line },
                Err(error) => {
                    refusals += 1;
                    (self.report)(ui, News::Refused(error, &[]));
                    continue;
                }
            };
            match self.play_line(ui, &line) {
                Err(()) => refusals += 1,
                // A screenshot is as slow as a frame.
                Ok(None) if line.steps().iter().any(|step| verbs::is(SCREENSHOT, step)) => break,
                Ok(None) => {}
                Ok(pause) => {
                    self.taken.push_front(Ok(line));
                    return pause;
                }
            }
        }
        self.feed.ring();
        None
    }

    /// Plays it up to its next `wait`, and returns the length of that. A failure has been reported.
    fn play_line(&mut self, ui: &mut Ui, line: &Step) -> Result<Option<Duration>, ()> {
        let (steps, waited) = (line.steps(), self.paused_at.take());
        let first = waited.map_or(0, |index| index + 1);
        if let Some(index) = waited {
            line.pass(ui, &mut (index..first), 1);
        }
        let pause = (first..steps.len()).find_map(|index| Some((index, verbs::pause(&steps[index])?)));
        let mut left = first..pause.map_or(steps.len(), |(index, _)| index);
        let checked = if first == 0 && pause.is_some() { line.plan(ui, steps).map(drop) } else { Ok(()) };
        if let Err(error) = checked.and_then(|()| line.play(ui, &mut left)) {
            (self.report)(ui, News::Refused(error, line.tags_from(left.start)));
            return Err(());
        }
        (self.report)(ui, News::Played(steps));
        self.paused_at = pause.map(|(index, _)| index);
        Ok(pause.map(|(_, length)| length))
    }

    /// Whether it has played all that it is going to.
    fn is_over(&self) -> bool {
        let backlog = lock(&self.feed.queue.backlog);
        match self.timer {
            Some(_) => backlog.has_hung_up,
            None => backlog.has_ended && backlog.lines.is_empty() && self.taken.is_empty(),
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        lock(&self.feed.queue.backlog).closed = true;
        self.feed.queue.take();
    }
}

fn resume(ui: &mut Ui, shared: Rc<RefCell<Player>>) {
    ui.run_outside(move |ui| {
        let player = &mut *shared.borrow_mut();
        if player.timer.is_none()
            && let Some(length) = player.play(ui)
        {
            let shared = shared.clone();
            player.timer = Some(ui.after(length, move |ui| {
                shared.borrow_mut().timer = None;
                resume(ui, shared);
            }));
        }
        if player.is_over() && ui.remove_callback(player.feed.bell.callback()) {
            if let Some(timer) = player.timer {
                ui.remove_callback(timer);
            }
            (player.report)(ui, News::Ended);
        }
    });
}

impl StepFeed {
    pub(super) fn new(ui: &mut Ui, asker: Option<Client>, report: impl FnMut(&mut Ui, News<'_>) + 'static) -> Self {
        // The player rings its own bell, so it can be made only after that.
        let seat = Rc::new(OnceCell::new());
        let seated = seat.clone();
        let bell = ui.feed(move |ui, ()| {
            if let Some(player) = seated.get() {
                resume(ui, Rc::clone(player));
            }
        });
        let (feed, report) = (Self { queue: Arc::default(), bell }, Box::new(report));
        let player = Player { feed: feed.clone(), asker, taken: VecDeque::new(), paused_at: None, timer: None, report };
        seat.get_or_init(|| Rc::new(RefCell::new(player)));
        feed
    }

    fn ring(&self) {
        // It fails only once the `Ui` has gone.
        _ = self.bell.send(());
    }
}

impl Ui {
    /// A way for other threads to drive this `Ui` with steps. All that have arrived are played before a frame, and a
    /// `wait` holds back those after it until the clock has run. A line that is not valid changes nothing, and goes to
    /// `report`.
    pub fn step_feed(&mut self, mut report: impl FnMut(&mut Ui, Error) + 'static) -> StepFeed {
        StepFeed::new(self, None, move |ui, news| {
            if let News::Refused(error, _) = news {
                report(ui, error);
            }
        })
    }
}
