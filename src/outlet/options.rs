//! The options that a window and a kiosk both have.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use crate::{PixelFormat, PixelRect, PixelSize, Result, Target, Ui};

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only a window has all of them"))]
pub(super) struct Options {
    pub title: String,
    pub app_id: Option<String>,
    pub fullscreen: bool,
    pub stats: bool,
    pub scale_factor: Option<f32>,
    pub preview: Option<PixelFormat>,
    /// Only their builders name the code of these two, so other programs do not link it.
    pub watchdog: Option<StartWatchdog>,
    pub mirror: Option<Arc<dyn MirrorPlan>>,
}

impl Options {
    pub fn new(title: String) -> Self {
        Self { title, ..Self::default() }
    }

    pub fn set_systemd(&mut self, systemd: bool) {
        #[cfg(target_os = "linux")]
        self.watchdog.replace(super::service::start);
        self.watchdog.take_if(|_| !systemd);
    }
}

type StartWatchdog = fn() -> Option<Box<dyn Watchdog>>;

/// Something that must hear that the loop still turns.
pub(super) trait Watchdog {
    /// Is called at the end of each turn. Tells by when there must be another.
    fn feed(&mut self) -> Option<Instant>;
}

pub(super) trait MirrorPlan: Debug + Send + Sync + RefUnwindSafe {
    fn open(&self, name: &str, ui: &mut Ui) -> Result<Box<dyn Mirror>>;
}

/// Draws a frame, and returns what it repainted.
pub(super) type Paint<'a> = &'a mut dyn FnMut(Target<'_>) -> Vec<PixelRect>;

/// A second place where the frames are seen.
pub(super) trait Mirror {
    /// Takes in who has come and gone, and tells whether anyone watches.
    fn follow(&mut self, ui: &mut Ui) -> bool;

    /// Whether it needs a frame though the tree has not changed, for itself or for a real screen that `is_lit`.
    fn is_outdated(&self, is_lit: bool) -> bool;

    /// Has a frame of this upright size drawn, for itself and for the real screen if that is lit. Returns what changed there.
    fn draw(&mut self, size: PixelSize, target: Option<Target<'_>>, paint: Paint<'_>) -> Vec<PixelRect>;

    fn close(self: Box<Self>, ui: &mut Ui);
}
