//! What a tree asks of the window that shows it: a title, an icon, a least size and full screen.

use crate::geometry::{PixelSize, Size};
use crate::image::ImageSource;
use crate::limits;
use crate::ui::{CallbackId, Ui};

#[derive(Default)]
pub(in crate::ui) struct WindowSettings {
    title: Option<String>,
    icon: Option<ImageSource>,
    min_size: Size,
    /// What the program has said of full screen since the user last had a say.
    pub asks_fullscreen: Option<bool>,
    /// How the window opened, or what the user has made of it since.
    pub was_fullscreen: bool,
    /// Whether a window or the console has shown the tree before.
    #[cfg(any(feature = "window", all(feature = "kiosk", target_os = "linux")))]
    pub was_shown: bool,
    /// What it has asked of the program's windows. The outlet knows the type.
    #[cfg(feature = "window")]
    pub requests: Vec<Box<dyn std::any::Any>>,
}

/// A window follows these while it is open. They change no pixel, and the console ignores them.
impl Ui {
    /// The name of the root's signal.
    pub(crate) const FULLSCREEN_CHANGED: &str = "fullscreen-changed";

    /// The window's title, if one has been set.
    pub fn title(&self) -> Option<&str> {
        self.settings.window.title.as_deref()
    }

    /// Sets the window's title, in place of the one that it was opened with. A window shows its first 1024 bytes.
    pub fn set_title(&mut self, title: impl AsRef<str>) {
        self.settings.window.title = Some(limits::cut_text(title.as_ref(), 0).to_owned());
    }

    /// Goes back to the title that the window was opened with.
    pub fn clear_title(&mut self) {
        self.settings.window.title = None;
    }

    /// The window's icon.
    pub fn icon(&self) -> Option<&ImageSource> {
        self.settings.window.icon.as_ref()
    }

    /// Sets the window's icon, on X11 and Windows. Wayland and macOS take it from the installed application.
    pub fn set_icon(&mut self, icon: impl Into<Option<ImageSource>>) {
        self.settings.window.icon = icon.into();
    }

    /// The least size of the window's inside, in logical pixels.
    pub fn min_window_size(&self) -> Size {
        self.settings.window.min_size
    }

    /// Sets the least size of the window's inside, in logical pixels. A window that is smaller grows. A side of 0 has no limit.
    pub fn set_min_window_size(&mut self, width: f32, height: f32) {
        let [width, height] = [width, height].map(|side| limits::DISTANCE.clamp(side).min(PixelSize::MAX_SIDE as f32));
        self.settings.window.min_size = Size::new(width, height);
    }

    /// Whether the window covers its screen: what was last set, or what the user has made of it since.
    pub fn fullscreen(&self) -> bool {
        self.settings.window.asks_fullscreen.unwrap_or(self.settings.window.was_fullscreen)
    }

    /// Has the window cover its screen, or go back to its size.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.settings.window.asks_fullscreen = Some(fullscreen);
        // A binding of the key looks at it when the root has changed.
        self.tree.mark(self.root);
    }

    /// Goes back to how the window opened, or to what the user last made of it.
    pub fn clear_fullscreen(&mut self) {
        self.settings.window.asks_fullscreen = None;
        self.tree.mark(self.root);
    }

    /// Calls `callback` when the user or the desktop puts the window in full screen or takes it out.
    pub fn on_fullscreen(&mut self, mut callback: impl FnMut(&mut Ui, bool) + 'static) -> CallbackId {
        self.on_signal(move |ui, emitted| {
            if emitted.node() == ui.root()
                && emitted.name() == Self::FULLSCREEN_CHANGED
                && let Some(&fullscreen) = emitted.value()
            {
                callback(ui, fullscreen);
            }
        })
    }
}
