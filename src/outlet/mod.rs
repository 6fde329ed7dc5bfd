//! What the loops of a window and of the console share.

mod pace;
mod stats;

pub(crate) use pace::Pace;
pub(crate) use stats::Stats;
