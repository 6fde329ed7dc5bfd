//! Wakes the loop from any thread.

use std::sync::Arc;

use rustix::event::{EventfdFlags, eventfd};
use rustix::fd::{AsFd, BorrowedFd, OwnedFd};

#[derive(Clone)]
pub(super) struct Bell(Arc<OwnedFd>);

impl Bell {
    pub fn new() -> rustix::io::Result<Self> {
        Ok(Self(Arc::new(eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?)))
    }

    /// This fails only on a count so high that the loop is awake anyway.
    pub fn ring(&self) {
        _ = rustix::io::write(&*self.0, &1_u64.to_ne_bytes());
    }

    /// The loop does this before it looks at what was sent, so that nothing sent later is missed.
    pub fn silence(&self) {
        _ = rustix::io::read(&*self.0, &mut [0; 8]);
    }

    /// It is readable from a ring until it is silenced.
    pub fn file(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
