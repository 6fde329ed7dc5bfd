//! Shows UIs in desktop windows, through winit and softbuffer.

#[cfg(feature = "accessibility")]
mod access;
mod app;
#[cfg(feature = "clipboard")]
mod clipboard;
mod dressing;
mod event_loop;
mod fullscreen;
mod ime;
mod keyboard;
#[cfg(any(target_os = "macos", test))]
mod macos;
mod pointer;
mod request;
mod shown;
#[cfg(target_os = "linux")]
mod x11;

use super::options::Options;
use crate::error::{Error, ErrorKind, Result};
use crate::{PixelFormat, Ui};

/// A desktop window. It presents only what changed, at no more than the display's rate, and sleeps while nothing does.
///
/// It opens at the `Ui`'s [screen size](Ui::screen_size), and setting that later asks it to resize. It follows the `Ui`'s
/// [title](Ui::set_title), [icon](Ui::set_icon), [least size](Ui::set_min_window_size) and [full screen](Ui::set_fullscreen).
/// It connects the `Ui` to screen readers, to the input method and, unless one has been [set](Ui::set_clipboard), to the
/// system's clipboard. [`Ui::open_window`] opens further windows.
///
/// ```no_run
/// use rimlight::{Label, Ui, Window};
///
/// let mut ui = Ui::new();
/// ui.add(ui.root(), Label::new("Hello"));
/// Window::new("Hello").run(ui)?;
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Window {
    pub(super) options: Options,
}

impl Window {
    /// A resizable window, which has this title unless its `Ui` [has one](Ui::set_title).
    pub fn new(title: impl Into<String>) -> Self {
        Self { options: Options::new(title.into()) }
    }

    /// The same window, which opens covering its whole screen, or else as its `Ui` [says](Ui::set_fullscreen).
    pub fn with_fullscreen(mut self, fullscreen: bool) -> Self {
        self.options.fullscreen = fullscreen;
        self
    }

    /// The same window, with the name by which a Linux desktop finds the program's `.desktop` file and groups its windows:
    /// Wayland's `app_id`, and X11's `WM_CLASS`. By default it is that of the first window, or else the program's file name.
    pub fn with_app_id(mut self, id: impl Into<String>) -> Self {
        self.options.app_id = Some(id.into());
        self
    }

    /// The same window, with or without an overlay of frames a second, frame time, node count and damage.
    pub fn with_stats(mut self, stats: bool) -> Self {
        self.options.stats = stats;
        self
    }

    /// The same window, with this scale factor in place of the display's.
    pub fn with_scale_factor(mut self, factor: f32) -> Self {
        self.options.scale_factor = Some(factor);
        self
    }

    /// The same window, showing what a panel of this format would.
    pub fn with_preview(mut self, format: PixelFormat) -> Self {
        self.options.preview = Some(format);
        self
    }

    /// The same window, which tells systemd when it is ready, and feeds the watchdog for as long as its loop turns. That suits a unit with
    /// `Type=notify` and `WatchdogSec`. It does nothing in a program that systemd has not started.
    pub fn with_systemd(mut self, systemd: bool) -> Self {
        self.options.set_systemd(systemd);
        self
    }

    /// The same window, which VNC viewers can watch.
    #[cfg(all(unix, feature = "vnc"))]
    pub fn with_vnc(mut self, vnc: crate::Vnc) -> Self {
        self.options.mirror = Some(std::sync::Arc::new(vnc));
        self
    }

    /// Shows `ui` until the window is closed or the `Ui` [quits](Ui::quit), and gives it back once any
    /// [other windows](Ui::open_window) have closed too. It can then be called again, with that `Ui` or another.
    ///
    /// # Errors
    /// If there is no display, a library that it needs is missing, the socket for VNC cannot be opened, or it is called while a window is open.
    ///
    /// # Panics
    /// If this is not the main thread.
    pub fn run(self, mut ui: Ui) -> Result<Ui> {
        self.show(&mut ui).map(|()| ui)
    }

    /// Does as [`run`](Self::run) with a `Ui` that it only borrows, and that so outlasts an error.
    ///
    /// # Errors
    /// As for that.
    ///
    /// # Panics
    /// As for that.
    pub fn show(self, ui: &mut Ui) -> Result<()> {
        event_loop::run(self.options, ui)
    }
}

fn failure(action: &str, cause: impl std::fmt::Display) -> Error {
    // winit starts the errors of the platform with a place in its own source, which tells a user nothing.
    let cause = cause.to_string();
    let plain = cause.strip_prefix("os error at ").and_then(|rest| Some(rest.split_once(": ")?.1));
    Error::new(ErrorKind::Display, format!("cannot {action}: {}", plain.unwrap_or(&cause)))
}
