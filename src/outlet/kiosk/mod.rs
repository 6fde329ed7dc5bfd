//! Shows a UI in a window where there is a desktop, and else straight on a Linux screen.

#[cfg(target_os = "linux")]
mod console;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::options::Options;
use crate::error::{Error, ErrorKind, Result};
use crate::{PixelFormat, PixelSize, Rotation, Ui};

/// What a [`Kiosk`] shows its UI on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DisplayKind {
    /// A window if `WAYLAND_DISPLAY` or `DISPLAY` is set or the system is not Linux, and else the console.
    #[default]
    Auto,
    /// A window, which needs the `window` feature.
    Window,
    /// DRM, or fbdev where DRM has no screen.
    Console,
    /// A graphics card under `/dev/dri`.
    Drm,
    /// A frame buffer such as `/dev/fb0`.
    Fbdev,
}

/// Runs a UI wherever it can be seen: in a window on a desktop, and on the bare screen of a device that has none.
///
/// On the console it waits for a screen, follows screens and input devices as they come and go, and tells [`log`] what it
/// chose. The settings that describe a device do nothing in a window, so one program serves both.
///
/// ```no_run
/// use rimlight::{Kiosk, Label, Rotation, Ui};
///
/// let mut ui = Ui::new();
/// ui.add(ui.root(), Label::new("Touch to start"));
/// Kiosk::new("Tickets").with_rotation(Rotation::Quarter).run(ui)?;
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "most are for the console"))]
pub struct Kiosk {
    shared: Options,
    display: DisplayKind,
    device: Option<PathBuf>,
    connector: Option<String>,
    mode: Option<(PixelSize, Option<u32>)>,
    rotation: Rotation,
    calibration: [f32; 6],
    blank_after: Option<Duration>,
    has_chord: bool,
}

impl Kiosk {
    /// A kiosk that chooses everything by itself, and whose window has this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            shared: Options::new(title.into()),
            display: DisplayKind::Auto,
            device: None,
            connector: None,
            mode: None,
            rotation: Rotation::None,
            calibration: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0],
            blank_after: None,
            has_chord: true,
        }
    }

    /// The same kiosk, whose window covers its whole screen or not.
    pub fn with_fullscreen(mut self, fullscreen: bool) -> Self {
        self.shared.fullscreen = fullscreen;
        self
    }

    /// The same kiosk, whose window has this name on a Linux desktop: Wayland's `app_id`, and X11's `WM_CLASS`. By default it is
    /// the program's file name.
    pub fn with_app_id(mut self, id: impl Into<String>) -> Self {
        self.shared.app_id = Some(id.into());
        self
    }

    /// The same kiosk, with or without an overlay of frames a second, frame time, node count and damage.
    pub fn with_stats(mut self, stats: bool) -> Self {
        self.shared.stats = stats;
        self
    }

    /// The same kiosk, with this scale factor in place of the display's.
    pub fn with_scale_factor(mut self, factor: f32) -> Self {
        self.shared.scale_factor = Some(factor);
        self
    }

    /// The same kiosk, showing what a panel of this format would, on a screen that has more colours.
    pub fn with_preview(mut self, format: PixelFormat) -> Self {
        self.shared.preview = Some(format);
        self
    }

    /// The same kiosk, which tells systemd when it is ready, and feeds the watchdog for as long as its loop turns. That suits a unit with
    /// `Type=notify` and `WatchdogSec`. It does nothing in a program that systemd has not started.
    pub fn with_systemd(mut self, systemd: bool) -> Self {
        self.shared.set_systemd(systemd);
        self
    }

    /// The same kiosk, which VNC viewers can watch.
    #[cfg(all(unix, feature = "vnc"))]
    pub fn with_vnc(mut self, vnc: crate::Vnc) -> Self {
        self.shared.mirror = Some(std::sync::Arc::new(vnc));
        self
    }

    /// The same kiosk, on this kind of display only.
    pub fn with_display(self, display: DisplayKind) -> Self {
        Self { display, ..self }
    }

    /// The same kiosk, on this device only, such as `/dev/dri/card1` or `/dev/fb1`.
    pub fn with_device(self, path: impl Into<PathBuf>) -> Self {
        Self { device: Some(path.into()), ..self }
    }

    /// The same kiosk, on this DRM connector only, such as `HDMI-A-2`.
    pub fn with_connector(self, name: impl Into<String>) -> Self {
        Self { connector: Some(name.into()), ..self }
    }

    /// The same kiosk, in the DRM mode of this size before any rotation, and of this rate if one is given.
    pub fn with_mode(self, size: PixelSize, hertz: impl Into<Option<u32>>) -> Self {
        Self { mode: Some((size, hertz.into())), ..self }
    }

    /// The same kiosk, with the picture and the touches turned together.
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// The same kiosk, with touches corrected by `[a, b, c, d, e, f]`, as in libinput. One at `x` and `y`, each from 0 to
    /// 1, lies at `a x + b y + c` and `d x + e y + f` of the panel, before any rotation.
    pub fn with_calibration(self, matrix: [f32; 6]) -> Self {
        Self { calibration: matrix, ..self }
    }

    /// The same kiosk, whose screen goes dark when nobody has used it for this long. The touch that wakes it clicks nothing.
    pub fn with_blank_after(self, idle: Duration) -> Self {
        Self { blank_after: Some(idle), ..self }
    }

    /// The same kiosk, which Control+Alt+Backspace on the console may close or never does. By default it does if there is a terminal
    /// that a person could have started the program from.
    pub fn with_quit_chord(self, chord: bool) -> Self {
        Self { has_chord: chord, ..self }
    }

    /// Shows `ui` until it [quits](Ui::quit) or its window is closed, and gives it back.
    ///
    /// To give the console back however the process ends, it forks a small process that does nothing but wait for that.
    ///
    /// # Errors
    /// If a window or the socket for VNC cannot be opened; or if, at the start, the screen is refused or lacks the connector or mode asked for.
    /// What goes wrong with a screen later is logged, and tried again.
    ///
    /// # Panics
    /// If it opens a window, and this is not the main thread.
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
        let [a, b, _, d, e, _] = self.calibration;
        if !self.calibration.iter().all(|number| number.is_finite()) || a * e == b * d {
            let fault =
                "the calibration matrix puts all touches on one line, or nowhere; 1 0 0 0 1 0 leaves them as they are";
            return Err(Error::new(ErrorKind::Invalid, fault));
        }
        #[cfg(target_os = "linux")]
        if console::is_wanted(&self) {
            return console::run(&self, ui);
        }
        match self.display {
            DisplayKind::Auto | DisplayKind::Window => self.run_in_window(ui),
            DisplayKind::Console | DisplayKind::Drm | DisplayKind::Fbdev => {
                Err(Error::new(ErrorKind::Display, "cannot take the screen: only Linux has DRM and fbdev"))
            }
        }
    }

    #[cfg(feature = "window")]
    fn run_in_window(self, ui: &mut Ui) -> Result<()> {
        crate::Window { options: self.shared }.show(ui)
    }

    #[cfg(not(feature = "window"))]
    fn run_in_window(self, _: &mut Ui) -> Result<()> {
        Err(Error::new(ErrorKind::Display, "cannot open a window: rimlight was built without its `window` feature"))
    }

    /// The console's screens and then its input devices, with those that cannot be opened.
    pub fn devices() -> Vec<Device> {
        #[cfg(target_os = "linux")]
        return console::devices();
        #[cfg(not(target_os = "linux"))]
        Vec::new()
    }
}

/// A screen or an input device of the console. [`Kiosk::devices`] lists them.
#[derive(Clone, Debug)]
pub struct Device {
    path: PathBuf,
    is_screen: bool,
    description: String,
}

impl Device {
    /// Its file. The connectors of one card share one.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it shows a picture, rather than takes input.
    pub fn is_screen(&self) -> bool {
        self.is_screen
    }

    /// A line for people to read: what it is and can do, or why it cannot be opened.
    pub fn description(&self) -> &str {
        &self.description
    }
}
