//! Shows a UI in a desktop window, through winit and softbuffer.

#[cfg(feature = "accessibility")]
mod access;
mod app;
#[cfg(feature = "clipboard")]
mod clipboard;
mod ime;
mod keyboard;
mod pointer;

use winit::event_loop::EventLoop;

use super::options::Options;
use crate::error::{Error, ErrorKind, Result};
use crate::{PixelFormat, Ui};

/// A desktop window. It presents only what changed, at no more than the display's rate, and sleeps while nothing does.
///
/// It opens at the `Ui`'s [screen size](Ui::screen_size), and setting that later asks it to resize. It connects
/// the `Ui` to screen readers, to the input method and, unless one has been [set](Ui::set_clipboard), to the system's
/// clipboard.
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
    /// A resizable window with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { options: Options::new(title.into()) }
    }

    /// The same window, covering its whole screen or not.
    pub fn with_fullscreen(mut self, fullscreen: bool) -> Self {
        self.options.fullscreen = fullscreen;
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

    /// Shows `ui` until the window is closed or the `Ui` [quits](Ui::quit), and gives it back.
    ///
    /// # Errors
    /// If there is no display, a library that it needs is missing, or this process has run a window before.
    ///
    /// # Panics
    /// If this is not the main thread.
    pub fn run(self, mut ui: Ui) -> Result<Ui> {
        check_display()?;
        let events = EventLoop::new().map_err(|cause| failure("connect to the display", cause))?;
        let proxy = std::sync::Mutex::new(events.create_proxy());
        // Once the loop has ended there is nobody to wake.
        ui.set_waker(move || drop(proxy.lock().map(|proxy| proxy.send_event(()))));
        let mut app = app::App::new(self.options, ui, &events);
        events.run_app(&mut app).map_err(|cause| failure("run the window", cause))?;
        app.finish()
    }
}

fn failure(action: &str, cause: impl std::fmt::Display) -> Error {
    // winit starts the errors of the platform with a place in its own source, which tells a user nothing.
    let cause = cause.to_string();
    let plain = cause.strip_prefix("os error at ").and_then(|rest| Some(rest.split_once(": ")?.1));
    Error::new(ErrorKind::Display, format!("cannot {action}: {}", plain.unwrap_or(&cause)))
}

/// Catches what winit would panic on, or explain poorly.
#[cfg(target_os = "linux")]
fn check_display() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let fault = if !wayland && !is_set("DISPLAY") {
        "there is no display, since neither WAYLAND_DISPLAY nor DISPLAY is set"
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        "libxkbcommon is missing; on Debian or Ubuntu, install the package libxkbcommon0"
    } else if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        "libxkbcommon-x11 is missing; on Debian or Ubuntu, install the package libxkbcommon-x11-0"
    } else {
        return Ok(());
    };
    Err(failure("open a window", fault))
}

#[cfg(not(target_os = "linux"))]
fn check_display() -> Result<()> {
    Ok(())
}
