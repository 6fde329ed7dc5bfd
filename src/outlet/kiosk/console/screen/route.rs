//! The way from a DRM card to one of its screens, and the mode to use there.

use std::rc::Rc;

use drm::control::{Device as _, Mode, ModeFlags, ModeTypeFlags, connector, crtc};

use super::card::{Card, mode_name, mode_names};
use crate::outlet::kiosk::Kiosk;

pub(in crate::outlet::kiosk::console) struct Route {
    pub card: Rc<Card>,
    pub connector: connector::Handle,
    pub controller: crtc::Handle,
    pub mode: Mode,
    /// The connector and the mode, with why each was chosen.
    pub reasons: String,
}

impl Route {
    pub fn new(card: Rc<Card>, connector: &connector::Info, options: &Kiosk) -> Result<Self, String> {
        if !card.is_ours {
            let cure = "stop the desktop, the splash screen or the other kiosk, \
                        or set DISPLAY or WAYLAND_DISPLAY to get a window";
            return Err(format!("another program is its DRM master; {cure}"));
        }
        let (mode, why_mode) = pick_mode(connector.modes(), options).ok_or_else(|| {
            format!("{connector} lacks the mode asked for, and has {}", mode_names(connector.modes()))
        })?;
        let controller = card.controller(connector).ok_or_else(|| format!("no controller can drive {connector}"))?;
        let why = if options.connector.is_some() { "as asked" } else { "the first with a screen" };
        let reasons = format!("connector {connector} ({why}), at {} ({why_mode})", mode_name(&mode));
        Ok(Self { card, connector: connector.handle(), controller, mode, reasons })
    }

    /// Whether the other sends the same signal to the same screen. A mode's name, rank and aspect ratio are only labels.
    pub fn is_same(&self, other: &Self) -> bool {
        let signal = |mode: Mode| (mode.clock(), mode.size(), mode.hsync(), mode.vsync(), mode.flags());
        Rc::ptr_eq(&self.card, &other.card)
            && self.connector == other.connector
            && signal(self.mode) == signal(other.mode)
    }

    /// A DisplayPort link can fail while its screen stays connected. Setting the mode again trains it anew.
    pub fn has_bad_link(&self) -> bool {
        const BAD: u64 = 1;
        let is_status = |handle| self.card.get_property(handle).is_ok_and(|own| own.name() == c"link-status");
        let mut properties = self.card.get_properties(self.connector).into_iter().flatten();
        properties.any(|(handle, value)| value == BAD && is_status(handle))
    }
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
