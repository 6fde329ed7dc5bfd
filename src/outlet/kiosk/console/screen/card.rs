//! Finds the DRM card, connector, controller and mode to use.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use drm::Device as _;
use drm::control::{Device as _, Mode, ModeFlags, ModeTypeFlags, connector, crtc};

use super::{Choice, refusal};
use crate::error::{Result, quote};
use crate::outlet::kiosk::Kiosk;
use crate::outlet::kiosk::console::explain;

pub(in crate::outlet::kiosk::console) struct Card {
    pub path: PathBuf,
    file: File,
}

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}

impl drm::Device for Card {}
impl drm::control::Device for Card {}

impl Card {
    fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().read(true).write(true).custom_flags(libc::O_NONBLOCK).open(path)?;
        Ok(Self { path: path.into(), file })
    }

    /// A card that only renders has none.
    fn connectors(&self) -> Vec<connector::Info> {
        let handles = self.resource_handles().map(|all| all.connectors).unwrap_or_default();
        handles.into_iter().filter_map(|handle| self.get_connector(handle, true).ok()).collect()
    }

    /// The controller that drives a connector now, or else one that can.
    fn controller(&self, connector: &connector::Info) -> Option<crtc::Handle> {
        let all = self.resource_handles().ok()?;
        let mut encoders = connector.encoders().iter().filter_map(|&encoder| self.get_encoder(encoder).ok());
        let current = connector.current_encoder().and_then(|encoder| self.get_encoder(encoder).ok()?.crtc());
        current.or_else(|| encoders.find_map(|encoder| all.filter_crtcs(encoder.possible_crtcs()).first().copied()))
    }
}

/// The way from a card to a screen.
pub(in crate::outlet::kiosk::console) struct Route {
    pub card: Card,
    pub connector: connector::Handle,
    pub controller: crtc::Handle,
    pub mode: Mode,
    /// The connector and the mode, with why each was chosen.
    pub reasons: String,
}

impl Route {
    pub fn is_current(&self, options: &Kiosk) -> bool {
        let connector = self.card.get_connector(self.connector, true).ok().filter(has_screen);
        let mode = connector.and_then(|own| Some(pick_mode(own.modes(), options)?.0));
        self.card.path.exists() && mode == Some(self.mode) && !self.has_bad_link()
    }

    /// A DisplayPort link can fail while its screen stays connected. Setting the mode again trains it anew.
    fn has_bad_link(&self) -> bool {
        const BAD: u64 = 1;
        let is_status = |handle| self.card.get_property(handle).is_ok_and(|own| own.name() == c"link-status");
        let mut properties = self.card.get_properties(self.connector).into_iter().flatten();
        properties.any(|(handle, value)| value == BAD && is_status(handle))
    }
}

/// A panel on wires that tell nothing, such as DPI or composite, is in an unknown state.
fn has_screen(connector: &connector::Info) -> bool {
    connector.state() != connector::State::Disconnected && !connector.modes().is_empty()
}

fn pick_mode(modes: &[Mode], options: &Kiosk) -> Option<(Mode, &'static str)> {
    let is_preferred = |mode: &Mode| mode.mode_type().contains(ModeTypeFlags::PREFERRED);
    let is_asked = |mode: &Mode| {
        let (width, height) = mode.size();
        options.mode.is_none_or(|(size, hertz)| {
            (size.width, size.height) == (width.into(), height.into()) && hertz.is_none_or(|own| own == mode.vrefresh())
        })
    };
    // The kernel's command line can name a mode too.
    let is_booted = |mode: &Mode| mode.mode_type().contains(ModeTypeFlags::USERDEF);
    let rank = |mode: &Mode| (!is_booted(mode), !is_preferred(mode), mode.flags().contains(ModeFlags::INTERLACE));
    let mode = modes.iter().copied().filter(is_asked).min_by_key(rank)?;
    let reason = match mode {
        _ if options.mode.is_some() => "as asked",
        _ if is_booted(&mode) => "from the kernel's command line",
        _ if is_preferred(&mode) => "its preferred mode",
        _ => "its first mode",
    };
    Some((mode, reason))
}

fn name(mode: &Mode) -> String {
    format!("{}x{}@{}", mode.size().0, mode.size().1, mode.vrefresh())
}

fn names(modes: &[Mode]) -> String {
    let mut names: Vec<_> = modes.iter().map(name).collect();
    names.dedup();
    names.join(" ")
}

/// `None` if no card has a connector.
pub(super) fn choose(paths: &[PathBuf], options: &Kiosk) -> Result<Option<Choice>> {
    let (mut refused, mut seen, mut candidates) = (None, Vec::new(), Vec::new());
    let is_asked = |name: &String| options.connector.as_ref().is_none_or(|asked| asked.eq_ignore_ascii_case(name));
    for path in paths {
        match Card::open(path).map(|card| card.connectors()) {
            Err(cause) => _ = refused.get_or_insert(refusal(path, explain(&cause, "video"))),
            Ok(connectors) => {
                seen.extend(connectors.iter().map(ToString::to_string));
                let usable = connectors.into_iter().filter(|own| has_screen(own) && is_asked(&own.to_string()));
                candidates.extend(usable.map(|connector| (path, connector)));
            }
        }
    }
    candidates.sort_by_key(|(_, connector)| connector.state() != connector::State::Connected);
    let mut fault = None;
    for (path, connector) in &candidates {
        match route(path, connector, options) {
            Ok(route) => return Ok(Some(Choice::Drm(route))),
            Err(cause) => _ = fault.get_or_insert(refusal(path, cause)),
        }
    }
    match (fault.or(refused), &options.connector) {
        (Some(error), _) => Err(error),
        _ if seen.is_empty() => Ok(None),
        (None, Some(asked)) if !seen.iter().any(is_asked) => {
            Err(refusal(&paths[0], format!("there is no connector {}, only {}", quote(asked), seen.join(", "))))
        }
        _ => {
            seen.retain(is_asked);
            Ok(Some(Choice::Nothing(format!("nothing is connected to {}", seen.join(", ")))))
        }
    }
}

fn route(path: &Path, connector: &connector::Info, options: &Kiosk) -> Result<Route, String> {
    let card = Card::open(path).map_err(|cause| explain(&cause, "video"))?;
    card.acquire_master_lock().map_err(|_| {
        "another program is its DRM master; stop the desktop, the splash screen or the other kiosk, \
         or set DISPLAY or WAYLAND_DISPLAY to get a window"
    })?;
    let (mode, why_mode) = pick_mode(connector.modes(), options)
        .ok_or_else(|| format!("{connector} lacks the mode asked for, and has {}", names(connector.modes())))?;
    let controller = card.controller(connector).ok_or_else(|| format!("no controller can drive {connector}"))?;
    let why = if options.connector.is_some() { "as asked" } else { "the first with a screen" };
    let reasons = format!("connector {connector} ({why}), at {} ({why_mode})", name(&mode));
    Ok(Route { card, connector: connector.handle(), controller, mode, reasons })
}

/// A line for each connector.
pub(super) fn describe(path: &Path) -> Vec<String> {
    let card = match Card::open(path) {
        Ok(card) => card,
        Err(cause) => return vec![explain(&cause, "video")],
    };
    let driver = card.get_driver().map(|driver| driver.name().to_string_lossy().into_owned()).unwrap_or_default();
    let line = |connector: &connector::Info| match has_screen(connector) {
        true => format!("{connector} ({driver}): {}", names(connector.modes())),
        false => format!("{connector} ({driver}): nothing is connected"),
    };
    let lines: Vec<_> = card.connectors().iter().map(line).collect();
    if lines.is_empty() { vec![format!("no connector ({driver})")] } else { lines }
}
