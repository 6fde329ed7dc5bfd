//! Plays steps that another thread sends to a live screen.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use super::Step;
use super::value::Entry;
use crate::error::{Error, ErrorKind, Result};
use crate::{Feed, Ui};

/// A sender that runs further ahead than this waits for the screen.
const BACKLOG: usize = 4096;

/// Sends steps to a live screen from any thread. [`Ui::step_feed`] makes one.
#[derive(Clone, Debug)]
pub struct StepFeed {
    sender: SyncSender<Step>,
    bell: Feed<()>,
}

impl StepFeed {
    /// Has a step played after those sent before. It blocks while 4096 are waiting, so it is not for the UI's thread.
    ///
    /// # Errors
    /// If the `Ui` has been dropped.
    pub fn send(&self, step: Step) -> Result<()> {
        self.sender.send(step).map_err(|_| Error::new(ErrorKind::Closed, "the Ui has been dropped"))?;
        self.bell.send(())
    }
}

type Report = Box<dyn FnMut(&mut Ui, Error)>;

struct Player {
    arrived: Receiver<Step>,
    /// A line that a `wait` has cut in two, and how many of its steps are done.
    rest: Option<(Step, usize)>,
    waiting: bool,
    report: Report,
}

impl Player {
    /// Plays what has arrived, up to the first `wait`, and returns the length of that.
    fn play(&mut self, ui: &mut Ui) -> Option<Duration> {
        for _ in 0..BACKLOG + 2 {
            let (line, done) = self.rest.take().or_else(|| Some((self.arrived.try_recv().ok()?, 0)))?;
            let wait =
                |index: usize| Some((index, Entry::find(line.steps()[index].table("").ok()?, "wait")?.seconds().ok()?));
            let pause = (done..line.steps().len()).find_map(wait);
            let checked = if done == 0 && pause.is_some() { line.plan(ui, ..).map(drop) } else { Ok(()) };
            let end = pause.map_or(line.steps().len(), |(index, _)| index);
            match (checked.and_then(|()| line.plan(ui, done..end).map(|batch| batch.commit())), pause) {
                (Err(error), _) => (self.report)(ui, error),
                (Ok(()), Some((index, length))) => {
                    self.rest = Some((line, index + 1));
                    return Some(length);
                }
                (Ok(()), None) => {}
            }
        }
        None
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
        let (sender, arrived) = sync_channel(BACKLOG);
        let player = Rc::new(RefCell::new(Player { arrived, rest: None, waiting: false, report: Box::new(report) }));
        StepFeed { sender, bell: self.feed(move |ui, ()| resume(ui, player.clone())) }
    }
}
