//! Stands in for the system's fonts when the `system-fonts` feature is off.

use std::path::PathBuf;

use super::face::Wish;
use super::fallback::Need;

#[derive(Default)]
pub(super) struct System(());

impl System {
    pub fn find(&mut self, _: &str, _: Wish) -> Option<(PathBuf, u32)> {
        None
    }

    pub fn covering(&mut self, _: &Need, _: Wish, _: usize) -> Option<(PathBuf, u32)> {
        None
    }
}
