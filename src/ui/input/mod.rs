//! Takes input, and hands it to nodes as events.

pub(super) mod clipboard;
pub(super) mod compose;
pub(super) mod departure;
pub(super) mod dispatch;
pub(super) mod event;
pub(super) mod focus;
mod hit;
pub(super) mod in_use;
pub(super) mod keys;
pub(super) mod pointer;
#[cfg(any(feature = "scene", feature = "testing"))]
mod script;
mod wheel;
