//! The UI's own time, and the timers and animations that follow it.

pub(super) mod animate;
pub(super) mod clock;
mod sight;
mod timers;
