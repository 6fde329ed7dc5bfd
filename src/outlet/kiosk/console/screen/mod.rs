//! Keeps the best screen open as screens come and go.

mod card;
mod chooser;
mod drm;
mod fbdev;
mod plane;
mod route;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::fd::BorrowedFd;

use super::numbered;
use crate::error::{Error, ErrorKind, Result};
use crate::outlet::kiosk::{Device, DisplayKind};
use crate::{PixelRect, PixelSize, Target};
use chooser::Choice;
pub(super) use chooser::Chooser;

/// Nothing tells when another program lets go of a card, or a driver recovers.
const RETRY: Duration = Duration::from_secs(2);

/// A flip that takes this long will never end.
const LONGEST_FLIP: Duration = Duration::from_secs(10);

/// Draws a frame, and returns the damage.
pub(super) type Draw<'a> = dyn FnMut(Target<'_>) -> Vec<PixelRect> + 'a;

pub(super) trait Screen {
    /// Before any rotation.
    fn size(&self) -> PixelSize;
    fn millihertz(&self) -> Option<u32>;
    /// Whether it needs a frame, though nothing has changed.
    fn is_bare(&self) -> bool;
    /// Whether it goes on as it is, now that this is the choice. There is none if the choosing failed.
    fn stays(&self, choice: Option<&Choice>) -> bool;
    fn present(&mut self, draw: &mut Draw<'_>) -> io::Result<()>;
    /// Makes it dark until the next frame.
    fn blank(&mut self) -> io::Result<()>;

    /// When the flip began that it must finish before it takes another frame.
    fn flip_started(&self) -> Option<Instant> {
        None
    }

    /// What becomes readable when a flip ends, for [`finish_flip`](Self::finish_flip) to read.
    fn file(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    fn finish_flip(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn refusal(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Display, format!("{}: cannot take the screen: {cause}", path.display()))
}

fn cards() -> Vec<PathBuf> {
    numbered("/dev/dri", "card")
}

fn frame_buffers() -> Vec<PathBuf> {
    numbered("/dev", "fb")
}

/// Whether waiting for a screen makes sense, as it does not in a container or under a kernel with no graphics.
pub(super) fn can_appear() -> bool {
    let exists = |path| Path::new(path).exists();
    let has_graphics = exists("/dev/tty0") && (exists("/sys/class/graphics") || exists("/sys/class/drm"));
    has_graphics || !cards().is_empty() || !frame_buffers().is_empty()
}

pub(super) fn list() -> Vec<Device> {
    let drm = cards().into_iter().map(|path| (card::describe(&path), path));
    let fbdev = frame_buffers().into_iter().map(|path| (vec![fbdev::describe(&path)], path));
    let device = |path: &PathBuf, description| Device { path: path.clone(), is_screen: true, description };
    drm.chain(fbdev).flat_map(|(lines, path)| lines.into_iter().map(move |line| device(&path, line))).collect()
}

/// The screen in use, if there is one. Once it has been made, no fault ends it.
pub(super) struct Output<'a> {
    chooser: Chooser<'a>,
    screen: Option<Box<dyn Screen>>,
    /// Whether this screen has been made dark.
    is_dark: bool,
    retry: Option<Instant>,
    /// The last reason for having no screen, which is not logged twice.
    complaint: String,
}

impl<'a> Output<'a> {
    pub fn new(chooser: Chooser<'a>, first: Choice) -> Result<Self> {
        let mut output = Self { chooser, screen: None, is_dark: false, retry: None, complaint: String::new() };
        output.open(first)?;
        Ok(output)
    }

    fn open(&mut self, choice: Choice) -> Result<()> {
        self.screen = Some(match choice {
            Choice::Nothing(reason) => {
                self.complain(format!("waiting for a screen: {reason}"));
                return Ok(());
            }
            Choice::Drm(route) => {
                let (path, told) = (route.card.path.clone(), route.reasons.clone());
                let screen = drm::Drm::new(route).map_err(|cause| refusal(&path, cause))?;
                log::info!("showing on {}, {told}", path.display());
                Box::new(screen)
            }
            Choice::Fbdev(screen) => {
                let options = self.chooser.options;
                let asked = options.display == DisplayKind::Fbdev || options.device.is_some();
                log::info!("showing on {screen}, {}", if asked { "as asked" } else { "since DRM has no screen" });
                if options.connector.is_some() || options.mode.is_some() {
                    warn!("a frame buffer has no connector to choose, and keeps its mode");
                }
                Box::new(screen)
            }
        });
        self.is_dark = false;
        Ok(())
    }

    fn complain(&mut self, complaint: String) {
        if self.complaint != complaint {
            warn!("{complaint}");
            self.complaint = complaint;
        }
    }

    fn fail(&mut self, complaint: String) {
        self.complain(complaint);
        self.chooser.judge(false);
        (self.screen, self.retry) = (None, Some(Instant::now() + RETRY));
    }

    fn attempt(&mut self, action: impl FnOnce(&mut dyn Screen) -> io::Result<()>) {
        if let Some(screen) = self.screen.as_deref_mut()
            && let Err(cause) = action(screen)
        {
            self.fail(format!("lost the screen: {cause}"));
            self.chooser.let_go();
        }
    }

    /// Looks again, since the devices have changed.
    pub fn check(&mut self) {
        let choice = self.chooser.choose();
        if let Some(mut screen) = self.screen.take_if(|screen| !screen.stays(choice.as_ref().ok())) {
            // It may still be there to be seen, or may have gone too far to be told.
            _ = screen.blank();
            log::info!("the screen has gone or changed");
            self.complaint.clear();
        }
        self.retry = None;
        // One that stays has had its trial.
        if self.screen.as_ref().is_some_and(|screen| !screen.is_bare()) {
            self.chooser.judge(true);
        }
        if self.screen.is_none()
            && let Err(error) = choice.and_then(|choice| self.open(choice))
        {
            self.fail(error.to_string());
        }
    }

    pub fn update(&mut self, now: Instant) {
        self.attempt(|screen| {
            screen.finish_flip()?;
            match screen.flip_started() {
                Some(at) if at + LONGEST_FLIP <= now => Err(io::Error::other("a page flip never ended")),
                _ => Ok(()),
            }
        });
        if self.retry.is_some_and(|at| at <= now) {
            self.check();
        }
    }

    pub fn set_blank(&mut self, blank: bool) {
        if blank && !self.is_dark {
            self.attempt(|screen| screen.blank());
        }
        self.is_dark = blank;
    }

    pub fn present(&mut self, draw: &mut Draw<'_>) {
        self.attempt(|screen| screen.present(draw));
        self.chooser.judge(self.screen.is_some());
    }

    /// The screen, unless it is dark.
    pub fn lit(&self) -> Option<&dyn Screen> {
        self.screen.as_deref().filter(|_| !self.is_dark)
    }

    pub fn size(&self) -> Option<PixelSize> {
        self.screen.as_ref().map(|screen| screen.size())
    }

    pub fn file(&self) -> Option<BorrowedFd<'_>> {
        self.screen.as_ref()?.file()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.retry.or_else(|| Some(self.screen.as_ref()?.flip_started()? + LONGEST_FLIP))
    }
}
