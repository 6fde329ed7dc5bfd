//! Lets another thread tell a tree that a picture has new pixels.

use std::sync::atomic::{AtomicBool, Ordering};

/// Ringing it allocates nothing, and wakes the tree's loop once however often it is rung meanwhile.
pub(crate) struct Bell {
    is_rung: AtomicBool,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Bell {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { is_rung: AtomicBool::new(false), wake: Box::new(wake) }
    }

    pub fn ring(&self) {
        if !self.is_rung.swap(true, Ordering::AcqRel) {
            (self.wake)();
        }
    }

    /// Whether it has been rung since the last call.
    pub fn answer(&self) -> bool {
        self.is_rung.load(Ordering::Relaxed) && self.is_rung.swap(false, Ordering::AcqRel)
    }
}
