//! Lets any thread use a `Ui`, one at a time and in the order that they asked.
//!
//! Whoever has its turn holds the `Ui`, and not the GIL. While Python runs a callback the `Ui` is *lent*: it is put back, for that thread
//! to use. Other threads get it too once the callback has taken a while, since it may be waiting for one of them.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use rimlight::{Ui, Work};

/// How long a callback has the `Ui` to itself.
const GRACE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Movable(pub Box<Ui>);

// SAFETY: `Ui` says that the library ties it to no thread between calls or within `Work::uncounted`, which are the only times that it
// changes hands. It has only built-in widgets, and callbacks that are `Send`.
#[expect(unsafe_code, reason = "Python moves its objects between threads")]
unsafe impl Send for Movable {}

#[derive(Clone, Copy)]
struct Loan {
    lender: ThreadId,
    /// From when on other threads may have it. There is no such time while the lender wants it.
    opens: Option<Instant>,
}

#[derive(Default)]
struct State {
    /// It is here while it is nobody's turn.
    ui: Option<Movable>,
    /// What stands in its place while it is lent.
    spare: Option<Movable>,
    loan: Option<Loan>,
    /// How many threads have joined the line, and how many of those have had it.
    joined: u64,
    served: u64,
    /// How many are waiting for it not to be lent. They come before the line.
    exclusive: usize,
}

/// Where a turn falls.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Alone,
    /// Within a callback or a window's loop, which goes on afterwards.
    Within,
}

pub struct Turns {
    state: Mutex<State>,
    changed: Condvar,
}

type Guard<'a> = MutexGuard<'a, State>;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn is_lent_here(&self) -> bool {
        self.loan.is_some_and(|loan| loan.lender == thread::current().id())
    }

    fn hand_out(&mut self) -> (Movable, Turn) {
        (self.ui.take().expect("it was seen to be here"), if self.loan.is_some() { Turn::Within } else { Turn::Alone })
    }
}

impl Turns {
    pub fn new(ui: Movable) -> Self {
        Self { state: State { ui: Some(ui), ..State::default() }.into(), changed: Condvar::new() }
    }

    /// Waits until the `Ui` is here and `is_ready` holds. That is asked again when a loan opens.
    fn wait<'a>(&self, mut state: Guard<'a>, is_ready: impl Fn(&State, Instant) -> bool) -> Guard<'a> {
        loop {
            let now = Instant::now();
            if state.ui.is_some() && is_ready(&state, now) {
                return state;
            }
            state = match state.loan.and_then(|loan| loan.opens).filter(|&opens| opens > now) {
                Some(opens) => self.changed.wait_timeout(state, opens - now).unwrap_or_else(PoisonError::into_inner).0,
                None => self.changed.wait(state).unwrap_or_else(PoisonError::into_inner),
            };
        }
    }

    /// The lender comes before the line.
    fn wait_as_lender<'a>(&self, mut state: Guard<'a>) -> Guard<'a> {
        let opens = state.loan.as_mut().and_then(|loan| loan.opens.take());
        state = self.wait(state, |state, _| state.is_lent_here());
        state.loan = state.loan.map(|loan| Loan { opens, ..loan });
        state
    }

    /// Waits for a turn, which [`end`](Self::end) ends. `has_joined` is called once this thread is in the line.
    pub fn take(&self, has_joined: impl FnOnce()) -> (Movable, Turn) {
        let mut state = lock(&self.state);
        if state.is_lent_here() {
            return self.wait_as_lender(state).hand_out();
        }
        let place = state.joined;
        state.joined += 1;
        drop(state);
        has_joined();
        let mut state = self.wait(lock(&self.state), |state, now| {
            let is_open = |loan: Loan| loan.opens.is_some_and(|opens| opens <= now);
            state.served == place && state.loan.map_or(state.exclusive == 0, is_open)
        });
        state.served += 1;
        state.hand_out()
    }

    /// The same for a turn that is not within another's, unless it is within this thread's own.
    pub fn take_alone(&self) -> (Movable, Turn) {
        let mut state = lock(&self.state);
        if state.is_lent_here() {
            return self.wait_as_lender(state).hand_out();
        }
        state.exclusive += 1;
        state = self.wait(state, |state, _| state.loan.is_none());
        state.exclusive -= 1;
        state.hand_out()
    }

    pub fn is_wanted_alone(&self) -> bool {
        lock(&self.state).exclusive > 0
    }

    pub fn end(&self, ui: Movable) {
        lock(&self.state).ui = Some(ui);
        self.changed.notify_all();
    }

    /// Lends the `Ui` for as long as a callback takes, and tells whether any other thread has had it.
    pub fn lend(&self, ui: &mut Ui, callback: impl FnOnce()) -> bool {
        let before = lock(&self.state).served;
        self.with_loan(ui, GRACE, callback);
        lock(&self.state).served > before
    }

    /// Gives their turns to all who are in the line now.
    pub fn serve_the_line(&self, ui: &mut Ui) {
        let last = lock(&self.state).joined;
        self.with_loan(ui, Duration::ZERO, || drop(self.wait(lock(&self.state), |state, _| state.served >= last)));
    }

    fn with_loan(&self, ui: &mut Ui, grace: Duration, work: impl FnOnce()) {
        Work::uncounted(|| {
            let mut state = lock(&self.state);
            let mut lent = state.spare.take().unwrap_or_default();
            std::mem::swap(ui, &mut lent.0);
            let outer =
                state.loan.replace(Loan { lender: thread::current().id(), opens: Some(Instant::now() + grace) });
            drop(state);
            self.end(lent);
            work();
            let mut state = self.wait_as_lender(lock(&self.state));
            let (mut lent, _) = state.hand_out();
            std::mem::swap(ui, &mut lent.0);
            (state.spare, state.loan) = (Some(lent), outer);
        });
    }
}
