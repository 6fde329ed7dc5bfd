//! An open DRM card, and its connectors.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use drm::control::{Device as _, Mode, connector, crtc};
use drm::{ClientCapability, Device as _};

use crate::outlet::kiosk::console::explain;

pub(in crate::outlet::kiosk::console) struct Card {
    pub path: PathBuf,
    file: File,
    /// Whether this is its DRM master, as whoever opens a card that has none becomes.
    pub is_ours: bool,
}

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}

impl drm::Device for Card {}
impl drm::control::Device for Card {}

impl Card {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().read(true).write(true).custom_flags(libc::O_NONBLOCK).open(path)?;
        let card = Self { path: path.into(), file, is_ours: false };
        // These change how the card lists its modes and planes, so they come before any look at those.
        for capability in [ClientCapability::UniversalPlanes, ClientCapability::Atomic] {
            _ = card.set_client_capability(capability, true);
        }
        Ok(Self { is_ours: card.is_master(), ..card })
    }

    /// Only the master may accept a token. Asking to become master is no test, since before Linux 5.8 only root may.
    #[expect(deprecated, reason = "the token is not for rendering")]
    fn is_master(&self) -> bool {
        self.generate_auth_token().and_then(|token| self.authenticate_auth_token(token)).is_ok()
    }

    fn driver(&self) -> String {
        self.get_driver().map(|driver| driver.name().to_string_lossy().into_owned()).unwrap_or_default()
    }

    /// QEMU's standard card clears the start of its memory, where a buffer of ours lies unless the text console came first.
    pub fn is_wiped_by_a_new_mode(&self) -> bool {
        self.driver().starts_with("bochs")
    }

    /// As the kernel last saw them. A card that only renders has none, and so has one that has been unplugged.
    pub fn connectors(&self) -> Vec<connector::Info> {
        let handles = self.resource_handles().map(|all| all.connectors).unwrap_or_default();
        handles.into_iter().filter_map(|handle| self.get_connector(handle, false).ok()).collect()
    }

    /// Looks afresh at what is plugged in, which is slow.
    pub fn probe(&self, connector: &connector::Info) -> Option<connector::Info> {
        self.get_connector(connector.handle(), true).ok()
    }

    /// The controller that drives a connector now, or else one that can.
    pub fn controller(&self, connector: &connector::Info) -> Option<crtc::Handle> {
        let all = self.resource_handles().ok()?;
        let mut encoders = connector.encoders().iter().filter_map(|&encoder| self.get_encoder(encoder).ok());
        let current = connector.current_encoder().and_then(|encoder| self.get_encoder(encoder).ok()?.crtc());
        current.or_else(|| encoders.find_map(|encoder| all.filter_crtcs(encoder.possible_crtcs()).first().copied()))
    }
}

/// A panel on wires that tell nothing, such as DPI or composite, is in an unknown state.
pub(super) fn has_screen(connector: &connector::Info) -> bool {
    connector.state() != connector::State::Disconnected && !connector.modes().is_empty()
}

pub(super) fn mode_name(mode: &Mode) -> String {
    format!("{}x{}@{}", mode.size().0, mode.size().1, mode.vrefresh())
}

pub(super) fn mode_names(modes: &[Mode]) -> String {
    let mut names: Vec<_> = modes.iter().map(mode_name).collect();
    names.dedup();
    names.join(" ")
}

/// A line for each connector.
pub(super) fn describe(path: &Path) -> Vec<String> {
    let card = match Card::open(path) {
        Ok(card) => card,
        Err(cause) => return vec![explain(&cause, "video")],
    };
    let driver = card.driver();
    let line = |connector: connector::Info| match has_screen(&connector) {
        true => format!("{connector} ({driver}): {}", mode_names(connector.modes())),
        false => format!("{connector} ({driver}): nothing is connected"),
    };
    let lines: Vec<_> = card.connectors().iter().filter_map(|own| card.probe(own)).map(line).collect();
    if lines.is_empty() { vec![format!("no connector ({driver})")] } else { lines }
}
