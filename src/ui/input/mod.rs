//! Takes input, and hands it to nodes as events.

pub(super) mod clipboard;
pub(super) mod dispatch;
pub(super) mod event;
pub(super) mod focus;
mod hit;
mod keys;
pub(super) mod pointer;
#[cfg(any(feature = "scene", feature = "testing"))]
mod script;
