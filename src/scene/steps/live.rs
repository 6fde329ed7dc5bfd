//! Plays steps that another thread sends to a live screen.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::Step;
use crate::error::{Error, ErrorKind, Result};
use crate::lock::lock;
use crate::scene::apply::verbs;
use crate::{Feed, Ui};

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

type Report = Box<dyn FnMut(&mut Ui, Error)>;

struct Player {
    feed: StepFeed,
    taken: VecDeque<Result<Step>>,
    /// How many steps of the first line are done, if a `wait` has cut it in two.
    done: usize,
    waiting: bool,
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
            match self.taken.pop_front()?.and_then(|line| self.play_line(ui, line)) {
                Ok(None) => {}
                Ok(pause) => return pause,
                Err(error) => {
                    refusals += 1;
                    (self.report)(ui, error);
                }
            }
        }
        // It fails only once the `Ui` has gone.
        let _ = self.feed.bell.send(());
        None
    }

    fn play_line(&mut self, ui: &mut Ui, line: Step) -> Result<Option<Duration>> {
        let done = std::mem::take(&mut self.done);
        let pause = (done..line.steps().len()).find_map(|index| Some((index, verbs::pause(&line.steps()[index])?)));
        if done == 0 && pause.is_some() {
            line.plan(ui, line.steps())?;
        }
        line.play(ui, &line.steps()[done..pause.map_or(line.steps().len(), |(index, _)| index)])?;
        Ok(pause.map(|(index, length)| {
            self.done = index + 1;
            self.taken.push_front(Ok(line));
            length
        }))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        lock(&self.feed.queue.backlog).closed = true;
        self.feed.queue.take();
    }
}

fn resume(ui: &mut Ui, player: Rc<RefCell<Player>>) {
    ui.run_outside(move |ui| {
        let pause = if player.borrow().waiting { None } else { player.borrow_mut().play(ui) };
        if let Some(length) = pause {
            player.borrow_mut().waiting = true;
            ui.after(length, move |ui| {
                player.borrow_mut().waiting = false;
                resume(ui, player);
            });
        }
    });
}

impl Ui {
    /// A way for other threads to drive this `Ui` with steps. All that have arrived are played before a frame, and a
    /// `wait` holds back those after it until the clock has run. A line that is not valid changes nothing, and goes to
    /// `report`.
    pub fn step_feed(&mut self, report: impl FnMut(&mut Ui, Error) + 'static) -> StepFeed {
        // The player rings its own bell, so it can be made only after that.
        let seat = Rc::new(OnceCell::new());
        let seated = seat.clone();
        let bell = self.feed(move |ui, ()| {
            if let Some(player) = seated.get() {
                resume(ui, Rc::clone(player));
            }
        });
        let (feed, report) = (StepFeed { queue: Arc::default(), bell }, Box::new(report));
        let player = Player { feed: feed.clone(), taken: VecDeque::new(), done: 0, waiting: false, report };
        seat.get_or_init(|| Rc::new(RefCell::new(player)));
        feed
    }
}
