//! Takes input, and hands it to nodes as events.

pub(super) mod clipboard;
pub(super) mod dispatch;
pub(super) mod event;
pub(super) mod focus;
pub(super) mod hit;
pub(super) mod pointer;
#[cfg(any(feature = "scene", feature = "testing"))]
pub(super) mod script;
