//! Takes a lock whose data no panic can leave torn.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No code but the crate's own runs under its locks, and that leaves the data whole, so poison means nothing.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
