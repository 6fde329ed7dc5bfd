//! Writes lines from a thread of their own, so that a reader that stalls holds up nothing else. The command includes this file too.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// With more bytes than this waiting, the oldest lines are dropped: the latest tell how things stand.
const MOST_BYTES: usize = 1 << 20;
/// What a line counts as at most, so that a screenshot neither pushes out all before it nor is pushed out by the next line.
const HEAVIEST: usize = MOST_BYTES / 16;
/// How long the end of the program waits for a reader.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Backlog {
    lines: VecDeque<Vec<u8>>,
    bytes: usize,
    /// How many lines are missing before the first.
    dropped: u64,
    is_writing: bool,
    is_closed: bool,
}

impl Backlog {
    fn pop(&mut self) -> Option<Vec<u8>> {
        self.lines.pop_front().inspect(|line| self.bytes -= line.len().min(HEAVIEST))
    }
}

#[derive(Default)]
struct Shared {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

/// Once it is dropped, its thread writes what is left, and ends.
pub(crate) struct Spool(Arc<Shared>);

/// The event that stands in for so many dropped ones.
pub(crate) fn dropped_event(count: u64) -> String {
    format!("{{\"event\":\"dropped\",\"count\":{count}}}\n")
}

impl Spool {
    /// `gap` makes the line that stands in for so many dropped ones.
    pub fn start(out: impl Write + Send + 'static, gap: fn(u64) -> String) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let own = shared.clone();
        std::thread::Builder::new().spawn(move || own.write_all(out, gap))?;
        Ok(Self(shared))
    }

    pub fn send(&self, line: impl Into<Vec<u8>>) {
        let (line, mut backlog) = (line.into(), self.0.lock());
        backlog.bytes += line.len().min(HEAVIEST);
        while backlog.bytes > MOST_BYTES && backlog.pop().is_some() {
            backlog.dropped += 1;
        }
        backlog.lines.push_back(line);
        self.0.changed.notify_all();
    }

    /// Waits until all is written, but only for a while after `since`.
    pub fn finish(&self, since: Instant) {
        let is_busy = |backlog: &mut Backlog| backlog.is_writing || !backlog.lines.is_empty();
        drop(self.0.changed.wait_timeout_while(self.0.lock(), PATIENCE.saturating_sub(since.elapsed()), is_busy));
    }
}

impl Drop for Spool {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.changed.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_all(&self, mut out: impl Write, gap: fn(u64) -> String) {
        // A failure may pass, as when a disk has room again or a named pipe gets a new reader.
        let mut missing = 0;
        loop {
            let waited = self.changed.wait_while(self.lock(), |backlog| backlog.lines.is_empty() && !backlog.is_closed);
            let mut backlog = waited.unwrap_or_else(PoisonError::into_inner);
            let Some(line) = backlog.pop() else { return };
            missing += std::mem::take(&mut backlog.dropped);
            backlog.is_writing = true;
            drop(backlog);
            if missing > 0 && out.write_all(gap(missing).as_bytes()).is_ok() {
                missing = 0;
            }
            missing += u64::from(missing > 0 || out.write_all(&line).is_err());
            self.lock().is_writing = false;
            self.changed.notify_all();
        }
    }
}
