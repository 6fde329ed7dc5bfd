//! Standard error.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::Instant;

use super::spool::Spool;

static MESSAGES: OnceLock<Spool> = OnceLock::new();

/// Each write is one message.
pub struct Messages;

impl Messages {
    /// From now on a write never blocks.
    pub fn spool() -> io::Result<()> {
        let gap = |count| format!("warning: {count} messages were dropped, since they were not read in time\n");
        Spool::start(io::stderr(), gap).map(|spool| _ = MESSAGES.set(spool))
    }

    pub fn finish() {
        if let Some(spool) = MESSAGES.get() {
            spool.finish(Instant::now());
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
