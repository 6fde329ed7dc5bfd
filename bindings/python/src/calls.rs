//! Runs Python's calls on a `Ui`, and the callbacks that they set off.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, Weak};

use pyo3::prelude::*;
use rimlight::{Remote, Result, Ui};

use crate::interpreter;
use crate::turns::{Movable, Turn, Turns, lock};
use crate::{Failure, Outcome, invalid};

/// The one whose loop is running.
static RUNNING: Mutex<Weak<Shared>> = Mutex::new(Weak::new());

/// The number of a callback of Python's, and the JSON of its event if it takes one.
type Call = (u64, Option<String>);

#[derive(Default)]
struct State {
    is_lost: bool,
    /// Whether `quit` has come while it was not running.
    is_to_quit: bool,
    /// Whether the loop has a message to [serve](Shared::serve), which is one at most.
    has_message: bool,
    due: VecDeque<Call>,
    /// Whether those wait for that message. Threads that set off callbacks during callbacks could otherwise keep a loop from turning,
    /// or from starting.
    are_put_off: bool,
    /// What a callback has raised, for the call that set it off.
    raised: Option<PyErr>,
}

pub struct Shared {
    turns: Turns,
    state: Mutex<State>,
    remote: Remote,
    /// Makes a [`Call`]. It holds its owner weakly, so no cycle passes through Rust.
    dispatch: Py<PyAny>,
}

/// Has the loop, if one is running, pass on the log.
pub fn wake_the_loop() {
    let running = lock(&RUNNING).upgrade();
    if let Some(running) = running {
        running.post();
    }
}

impl Shared {
    pub fn new(ui: Movable, dispatch: Py<PyAny>) -> Arc<Self> {
        let remote = ui.0.remote();
        Arc::new(Self { turns: Turns::new(ui), state: Mutex::default(), remote, dispatch })
    }

    fn is_running(&self) -> bool {
        std::ptr::eq(lock(&RUNNING).as_ptr(), self)
    }

    /// Waits for a turn, and does `work` in it. What a callback has raised meanwhile comes before any error of its own.
    pub fn with<T: Send>(
        self: &Arc<Self>,
        py: Python<'_>,
        work: impl FnOnce(&mut Ui, Turn) -> Result<T> + Send,
    ) -> Outcome<T> {
        let ask_the_loop = || {
            if self.is_running() {
                self.post();
            }
        };
        self.in_turn(py, || self.turns.take(ask_the_loop), work)
    }

    /// The same for what no callback may do, nor anyone while it runs. `what` names that.
    pub fn alone<T: Send>(
        self: &Arc<Self>,
        py: Python<'_>,
        what: &str,
        work: impl FnOnce(&mut Ui) -> Result<T> + Send,
    ) -> Outcome<T> {
        let refusal = || invalid(format!("{what} from a callback, or while the Ui runs"));
        if self.is_running() {
            Err(refusal())?;
        }
        self.in_turn(
            py,
            || self.turns.take_alone(),
            |ui, turn| if turn == Turn::Alone { work(ui) } else { Err(refusal()) },
        )
    }

    fn in_turn<T: Send>(
        &self,
        py: Python<'_>,
        take: impl FnOnce() -> (Movable, Turn) + Send,
        work: impl FnOnce(&mut Ui, Turn) -> Result<T> + Send,
    ) -> Outcome<T> {
        let (outcome, raised) = py.detach(|| {
            let (mut ui, turn) = take();
            let is_sound = !lock(&self.state).is_lost;
            let outcome = is_sound.then(|| catch_unwind(AssertUnwindSafe(|| work(&mut ui.0, turn))).ok()).flatten();
            if turn == Turn::Alone && self.is_running() {
                *lock(&RUNNING) = Weak::new();
            }
            let mut state = lock(&self.state);
            state.is_lost |= outcome.is_none();
            let raised = state.raised.take_if(|_| turn == Turn::Alone);
            drop(state);
            self.turns.end(ui);
            (outcome, raised)
        });
        let logged = interpreter::pass_on_the_log(py);
        raised.map_or(logged, Err).map_err(Failure)?;
        Ok(outcome
            .ok_or_else(|| invalid("this Ui was stopped by an unexpected fault, which a damaged font can cause"))??)
    }

    /// Has `show` run a loop, during which other threads get their turns.
    pub fn run(self: &Arc<Self>, py: Python<'_>, show: impl FnOnce(&mut Ui) -> Result<()> + Send) -> Outcome<()> {
        self.alone(py, "`run` cannot be called", |ui| {
            if lock(&RUNNING).strong_count() > 0 {
                return Err(invalid("another Ui is running, and only one can at a time"));
            }
            if std::mem::take(&mut lock(&self.state).is_to_quit) {
                return Ok(());
            }
            *lock(&RUNNING) = Arc::downgrade(self);
            self.post();
            let shown = show(ui);
            // Each message makes at least one of the calls that were put off.
            let count = lock(&self.state).due.len();
            for _ in 0..count {
                ui.update();
            }
            shown
        })
    }

    /// Ends the loop, or else the next.
    pub fn quit(&self, ui: &mut Ui) {
        if self.is_running() { ui.quit() } else { lock(&self.state).is_to_quit = true }
    }

    fn post(self: &Arc<Self>) {
        if !std::mem::replace(&mut lock(&self.state).has_message, true) {
            let own = Arc::downgrade(self);
            // It fails only once the `Ui` has gone.
            _ = self.remote.send(move |ui| {
                if let Some(own) = own.upgrade() {
                    own.serve(ui);
                }
            });
        }
    }

    fn serve(self: &Arc<Self>, ui: &mut Ui) {
        let mut state = lock(&self.state);
        (state.has_message, state.are_put_off) = (false, false);
        drop(state);
        if self.is_running() {
            self.turns.serve_the_line(ui);
            if interpreter::has_log() {
                self.call_python(ui, interpreter::pass_on_the_log);
            }
        }
        self.make_calls(ui);
    }

    /// What calls Python's callback of this number. One with no event is due only once, however often it has been set off.
    pub fn callback(self: &Arc<Self>, number: u64) -> impl Fn(&mut Ui, Option<String>) + Send + use<> {
        let own = Arc::downgrade(self);
        move |ui, event| {
            let Some(own) = own.upgrade() else { return };
            let (call, mut state) = ((number, event), lock(&own.state));
            if call.1.is_some() || !state.due.contains(&call) {
                state.due.push_back(call);
            }
            drop(state);
            own.make_calls(ui);
        }
    }

    /// Whether a callback has raised in this turn.
    pub fn has_raised(&self) -> bool {
        lock(&self.state).raised.is_some()
    }

    fn make_calls(self: &Arc<Self>, ui: &mut Ui) {
        while let Some(call) = self.next_call() {
            self.call_python(ui, |py| interpreter::call(self.dispatch.bind(py), &call.into_pyobject(py)?).map(drop));
        }
        let is_any_left = !lock(&self.state).due.is_empty();
        if is_any_left {
            self.post();
        }
    }

    fn next_call(&self) -> Option<Call> {
        let mut state = lock(&self.state);
        if state.raised.is_some() || state.are_put_off { None } else { state.due.pop_front() }
    }

    /// If it raises, a loop ends.
    fn call_python(self: &Arc<Self>, ui: &mut Ui, call: impl FnOnce(Python<'_>) -> PyResult<()>) {
        let mut raised = None;
        let was_shared = self.turns.lend(ui, || raised = interpreter::attach(call).and_then(Result::err));
        let is_running = self.is_running();
        if raised.is_some() && is_running {
            ui.quit();
        }
        let are_put_off = was_shared && (is_running || self.turns.is_wanted_alone());
        let mut state = lock(&self.state);
        (state.raised, state.are_put_off) = (state.raised.take().or(raised), are_put_off);
        drop(state);
        if are_put_off {
            self.post();
        }
    }
}
