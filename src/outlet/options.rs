//! The options that a window and a kiosk both have.

use crate::PixelFormat;

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only a window has a title"))]
pub(super) struct Options {
    pub title: String,
    pub app_id: Option<String>,
    pub fullscreen: bool,
    pub stats: bool,
    pub scale_factor: Option<f32>,
    pub preview: Option<PixelFormat>,
}

impl Options {
    pub fn new(title: String) -> Self {
        Self { title, ..Self::default() }
    }
}
