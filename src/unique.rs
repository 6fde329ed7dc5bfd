//! Numbers that tell things apart within this process.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number that no other call returns. It names things in caches, and never reaches a pixel.
pub(crate) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
