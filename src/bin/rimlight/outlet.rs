//! Where `show` shows a scene: the flags for a window and for the console.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use rimlight::{DisplayKind, Kiosk, PixelFormat, PixelSize, Rotation};

use super::arguments::size;
use super::panel::{format, rotation};

#[derive(Args)]
pub struct Outlet {
    /// Shows frames a second, frame time, the node count and what is repainted.
    #[arg(long)]
    stats: bool,
    /// Has the window cover the whole screen.
    #[arg(long)]
    fullscreen: bool,
    /// The name by which a Linux desktop knows the window: Wayland's app_id, and X11's WM_CLASS.
    #[arg(long, value_name = "NAME", default_value = "rimlight")]
    app_id: String,
    /// Shows what a panel of this format would.
    #[arg(long, value_parser = format())]
    format: Option<PixelFormat>,
    /// What to show the scene on.
    #[arg(long, value_enum, default_value_t = Display::Auto)]
    display: Display,
    /// The device to use, such as /dev/dri/card1 or /dev/fb1.
    #[arg(long, value_name = "FILE", help_heading = "On the console")]
    device: Option<PathBuf>,
    /// The DRM connector to use, such as HDMI-A-2.
    #[arg(long, value_name = "NAME", help_heading = "On the console")]
    connector: Option<String>,
    /// The DRM mode to use, before any rotation.
    #[arg(long, value_name = "WxH[@HZ]", value_parser = mode, help_heading = "On the console")]
    mode: Option<(PixelSize, Option<u32>)>,
    /// Turns the picture and the touches clockwise.
    #[arg(long, value_name = "DEGREES", value_parser = rotation(), default_value = "0", help_heading = "On the console")]
    rotate: Rotation,
    /// Corrects touches by a matrix of six numbers, as in libinput.
    #[arg(long, value_name = "A,B,C,D,E,F", value_parser = matrix, allow_hyphen_values = true)]
    #[arg(help_heading = "On the console")]
    calibration: Option<[f32; 6]>,
    /// Turns the screen off when nobody has used it for this long.
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "On the console")]
    blank_after: Option<Duration>,
    /// Keeps Control+Alt+Backspace from closing it, however it was started.
    #[arg(long, help_heading = "On the console")]
    no_chord: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Display {
    /// A window if there is a desktop, and else the console.
    Auto,
    Window,
    /// DRM, or fbdev where there is no DRM.
    Console,
    Drm,
    Fbdev,
}

impl Outlet {
    pub fn kiosk(self, title: &str, scale: Option<f32>) -> Kiosk {
        let display = match self.display {
            Display::Auto => DisplayKind::Auto,
            Display::Window => DisplayKind::Window,
            Display::Console => DisplayKind::Console,
            Display::Drm => DisplayKind::Drm,
            Display::Fbdev => DisplayKind::Fbdev,
        };
        let kiosk = Kiosk::new(title).with_display(display).with_app_id(self.app_id).with_quit_chord(!self.no_chord);
        let kiosk = kiosk.with_stats(self.stats).with_fullscreen(self.fullscreen).with_rotation(self.rotate);
        let kiosk = self.format.into_iter().fold(kiosk, Kiosk::with_preview);
        let kiosk = self.device.into_iter().fold(kiosk, Kiosk::with_device);
        let kiosk = self.connector.into_iter().fold(kiosk, Kiosk::with_connector);
        let kiosk = self.mode.into_iter().fold(kiosk, |kiosk, (size, hertz)| kiosk.with_mode(size, hertz));
        let kiosk = self.calibration.into_iter().fold(kiosk, Kiosk::with_calibration);
        let kiosk = self.blank_after.into_iter().fold(kiosk, Kiosk::with_blank_after);
        scale.into_iter().fold(kiosk, Kiosk::with_scale_factor).with_systemd(true)
    }
}

fn mode(text: &str) -> Result<(PixelSize, Option<u32>), String> {
    let Some((sides, hertz)) = text.split_once('@') else { return Ok((size(text)?, None)) };
    Ok((size(sides)?, Some(hertz.parse().map_err(|_| "expected a whole rate, such as 1280x720@60")?)))
}

fn matrix(text: &str) -> Result<[f32; 6], &'static str> {
    let numbers = text.split([',', ' ']).filter(|part| !part.is_empty()).map(|part| part.parse().ok());
    let numbers: Option<Vec<f32>> = numbers.collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("expected six numbers, such as 1,0,0,0,1,0")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn list_devices() -> Result<(), Box<dyn Error>> {
    let (devices, mut lines) = (Kiosk::devices(), Vec::new());
    for (heading, is_screen) in [("Screens", true), ("Inputs", false)] {
        let mut own = devices.iter().filter(|device| device.is_screen() == is_screen).peekable();
        lines.push(format!("{heading}:{}", if own.peek().is_none() { " none" } else { "" }));
        lines.extend(own.map(|device| format!("  {:<18} {}", device.path().display(), device.description())));
    }
    Ok(super::print("the list", &lines.join("\n"))?)
}
