//! Writes lines from a thread of their own, so that a reader that stalls holds up nothing else.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// With more bytes than this waiting, the oldest lines are dropped: the latest tell how things stand.
const MOST_BYTES: usize = 1 << 20;
/// How long the end of the program waits for a reader.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Backlog {
    lines: VecDeque<Vec<u8>>,
    bytes: usize,
    /// How many lines are missing before the first.
    dropped: u64,
    writing: bool,
}

#[derive(Default)]
struct Shared {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

#[derive(Clone)]
pub struct Spool(Arc<Shared>);

impl Spool {
    /// `gap` makes the line that stands in for so many dropped ones.
    pub fn start(out: impl Write + Send + 'static, gap: fn(u64) -> String) -> io::Result<Self> {
        let spool = Self(Arc::default());
        let own = spool.clone();
        std::thread::Builder::new().spawn(move || own.write_for_ever(out, gap))?;
        Ok(spool)
    }

    pub fn send(&self, line: impl Into<Vec<u8>>) {
        let (line, mut backlog) = (line.into(), self.lock());
        backlog.bytes += line.len();
        while backlog.bytes > MOST_BYTES
            && let Some(oldest) = backlog.lines.pop_front()
        {
            backlog.bytes -= oldest.len();
            backlog.dropped += 1;
        }
        backlog.lines.push_back(line);
        self.0.changed.notify_all();
    }

    /// Waits until all is written, but not for ever.
    pub fn finish(&self) {
        let is_busy = |backlog: &mut Backlog| backlog.writing || !backlog.lines.is_empty();
        drop(self.0.changed.wait_timeout_while(self.lock(), PATIENCE, is_busy));
    }

    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.0.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_for_ever(&self, mut out: impl Write, gap: fn(u64) -> String) {
        // A failure may pass, as when a disk has room again or a named pipe gets a new reader.
        let mut missing = 0;
        loop {
            let waited = self.0.changed.wait_while(self.lock(), |backlog| backlog.lines.is_empty());
            let mut backlog = waited.unwrap_or_else(PoisonError::into_inner);
            let line = backlog.lines.pop_front().unwrap_or_default();
            missing += std::mem::take(&mut backlog.dropped);
            (backlog.bytes, backlog.writing) = (backlog.bytes - line.len(), true);
            drop(backlog);
            if missing > 0 && out.write_all(gap(missing).as_bytes()).is_ok() {
                missing = 0;
            }
            missing += u64::from(missing > 0 || out.write_all(&line).is_err());
            self.lock().writing = false;
            self.0.changed.notify_all();
        }
    }
}

static MESSAGES: OnceLock<Spool> = OnceLock::new();

/// Standard error. Each write is one message.
pub struct Messages;

impl Messages {
    /// From now on a write never blocks.
    pub fn spool() -> io::Result<()> {
        let gap = |count| format!("warning: {count} messages were dropped, since they were not read in time\n");
        Spool::start(io::stderr(), gap).map(|spool| _ = MESSAGES.set(spool))
    }

    pub fn finish() {
        if let Some(spool) = MESSAGES.get() {
            spool.finish();
        }
    }
}

impl Write for Messages {
    fn write(&mut self, message: &[u8]) -> io::Result<usize> {
        match MESSAGES.get() {
            Some(spool) => spool.send(message),
            None => io::stderr().write_all(message)?,
        }
        Ok(message.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
