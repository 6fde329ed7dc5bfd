//! The planes of a DRM card: what they prefer, what was left set on them, and telling one of the damage.

use std::collections::HashMap;
use std::io;

use drm::buffer::DrmFourcc;
use drm::control::atomic::AtomicModeReq;
use drm::control::{AtomicCommitFlags, Device as _, PlaneType, crtc, framebuffer, plane, property};
use drm::{Device as _, DriverCapability};

use super::card::Card;
use crate::PixelRect;

/// The most rectangles of damage that a flip names. The last stands for all the rest.
const CLIPS: usize = 64;

// From drm_mode.h.
const DRM_MODE_ROTATE_0: u64 = 1;

const DAMAGE: &str = "FB_DAMAGE_CLIPS";

/// A plane, as it was when it was listed.
pub(super) struct Plane {
    handle: plane::Handle,
    shown: Option<framebuffer::Handle>,
    first_format: Option<u32>,
    properties: HashMap<String, (property::Handle, u64)>,
}

impl Plane {
    /// The primary planes that a controller has or could get.
    pub fn primaries(card: &Card, controller: crtc::Handle) -> Vec<Self> {
        let Ok(all) = card.resource_handles() else { return Vec::new() };
        let is_near = |info: &plane::Info| match info.crtc() {
            Some(own) => own == controller,
            None => all.filter_crtcs(info.possible_crtcs()).contains(&controller),
        };
        let infos = card.plane_handles().into_iter().flatten().filter_map(|handle| card.get_plane(handle).ok());
        let planes = infos.filter(is_near).map(|info| Self::new(card, &info));
        planes
            .filter(|own| matches!(own.properties.get("type"), Some(&(_, kind)) if kind == PlaneType::Primary as u64))
            .collect()
    }

    fn new(card: &Card, info: &plane::Info) -> Self {
        let named = |(handle, value)| {
            Some((card.get_property(handle).ok()?.name().to_string_lossy().into_owned(), (handle, value)))
        };
        Self {
            handle: info.handle(),
            shown: info.framebuffer(),
            first_format: info.formats().first().copied(),
            properties: card.get_properties(info.handle()).into_iter().flatten().filter_map(named).collect(),
        }
    }

    /// Whether the screen has 16 bits, so that the driver would cut deeper pixels down with no dither.
    pub fn prefers_rgb565(&self, card: &Card) -> bool {
        self.is_rgb565_at_heart(card.get_driver_capability(DriverCapability::DumbPreferredDepth).ok())
    }

    /// A driver that copies frames lists the panel's own format first. One that scans them out, as those of the i.MX and the
    /// BeagleBone do, may only be counting upwards.
    fn is_rgb565_at_heart(&self, preferred_depth: Option<u64>) -> bool {
        self.first_format == Some(DrmFourcc::Rgb565 as u32)
            && (self.properties.contains_key(DAMAGE) || preferred_depth == Some(16))
    }

    /// Undoes a turn or a reflection, such as the text console gets from `video=`. Touches know nothing of those.
    pub fn set_upright(&self, card: &Card) {
        let Some(rotation) = self.rotation_to_undo() else { return };
        match card.set_property(self.handle, rotation, DRM_MODE_ROTATE_0) {
            Ok(()) => log::info!("the card was turning the picture, and no longer does; use `--rotate` for that"),
            Err(cause) => warn!("the card turns the picture but not the touches, and cannot be stopped: {cause}"),
        }
    }

    fn rotation_to_undo(&self) -> Option<property::Handle> {
        self.properties.get("rotation").filter(|(_, value)| *value != DRM_MODE_ROTATE_0).map(|&(handle, _)| handle)
    }

    /// The way to flip it, if it shows this buffer and can be told of damage.
    pub fn flipper(&self, shown: framebuffer::Handle) -> Option<Flipper> {
        let named = |name| self.properties.get(name).map(|&(handle, _)| handle);
        let flipper = Flipper { handle: self.handle, buffer: named("FB_ID")?, damage: named(DAMAGE)? };
        (self.shown == Some(shown)).then_some(flipper)
    }
}

/// A plane that can be told what a flip changes. Cards that copy frames, over SPI, USB or to a host, have one.
#[derive(Clone, Copy)]
pub(super) struct Flipper {
    handle: plane::Handle,
    buffer: property::Handle,
    damage: property::Handle,
}

impl Flipper {
    pub fn flip(self, card: &Card, to: framebuffer::Handle, damage: &[PixelRect]) -> io::Result<()> {
        let blob = card.create_property_blob(&clips(damage))?;
        let mut request = AtomicModeReq::new();
        request.add_property(self.handle, self.buffer, property::Value::Framebuffer(Some(to)));
        request.add_property(self.handle, self.damage, blob);
        let flipped = card.atomic_commit(AtomicCommitFlags::NONBLOCK | AtomicCommitFlags::PAGE_FLIP_EVENT, request);
        card.destroy_property_blob(blob.into()).and(flipped)
    }
}

/// A blob has a fixed size and the kernel refuses an empty clip, so the spare ones name one pixel of the damage.
fn clips(damage: &[PixelRect]) -> [[i32; 4]; CLIPS] {
    let mut clips = [PixelRect::EMPTY; CLIPS];
    for (index, &rect) in damage.iter().enumerate() {
        let clip = &mut clips[index.min(CLIPS - 1)];
        *clip = clip.union(rect);
    }
    let PixelRect { left, top, .. } = clips[0];
    clips.map(|rect| match rect.is_empty() {
        true => [left, top, left + 1, top + 1],
        false => [rect.left, rect.top, rect.right, rect.bottom],
    })
}

#[cfg(test)]
mod tests {
    use drm::control::from_u32;

    use super::*;

    fn plane(first_format: DrmFourcc, properties: &[(&str, u64)]) -> Plane {
        let properties = properties.iter().map(|&(name, value)| (name.to_owned(), (from_u32(7).unwrap(), value)));
        let (handle, first_format) = (from_u32(1).unwrap(), Some(first_format as u32));
        Plane { handle, shown: None, first_format, properties: properties.collect() }
    }

    #[test]
    fn rgb565_is_for_a_panel_that_has_no_more() {
        let (mipi_dbi, mxsfb) = (plane(DrmFourcc::Rgb565, &[(DAMAGE, 0)]), plane(DrmFourcc::Rgb565, &[]));
        assert!(mipi_dbi.is_rgb565_at_heart(Some(0)) && !mxsfb.is_rgb565_at_heart(Some(0)));
        assert!(!plane(DrmFourcc::Xrgb8888, &[(DAMAGE, 0)]).is_rgb565_at_heart(Some(16)));
    }

    #[test]
    fn any_turn_or_reflection_is_undone() {
        let (upright, half_turn, mirrored) = (1, 1 << 2, 1 | 1 << 4);
        let undone = |value| plane(DrmFourcc::Xrgb8888, &[("rotation", value)]).rotation_to_undo();
        assert_eq!([upright, half_turn, mirrored].map(undone), [None, from_u32(7), from_u32(7)]);
        assert_eq!(plane(DrmFourcc::Xrgb8888, &[]).rotation_to_undo(), None);
    }
}
