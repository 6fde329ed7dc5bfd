//! Shows frames on a DRM card, by flipping between two dumb buffers. The one on show is never written.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Instant;

use drm::buffer::{Buffer as _, DrmFourcc};
use drm::control::atomic::AtomicModeReq;
use drm::control::dumbbuffer::{DumbBuffer, DumbMapping};
use drm::control::{AtomicCommitFlags, ClipRect, Device as _, Event, PageFlipFlags, framebuffer, plane, property};
use drm::{ClientCapability, Device as _};
use self_cell::{MutBorrow, self_cell};

use super::card::{Card, Route};
use super::{Draw, Screen};
use crate::outlet::kiosk::Kiosk;
use crate::{PixelFormat, PixelRect, PixelSize, Target};

/// The most rectangles of damage that a flip names. The last stands for all the rest.
const CLIPS: usize = 64;

self_cell!(
    struct Memory {
        owner: MutBorrow<DumbBuffer>,
        #[covariant]
        dependent: DumbMapping,
    }
);

/// Closing the card frees it.
struct Buffer {
    memory: Memory,
    handle: framebuffer::Handle,
    stride: usize,
    format: PixelFormat,
    is_drawn: bool,
}

impl Buffer {
    fn new(card: &Card, size: PixelSize) -> io::Result<Self> {
        Self::of(card, size, DrmFourcc::Xrgb8888, [24, 32], PixelFormat::Bgrx8888)
            .or_else(|_| Self::of(card, size, DrmFourcc::Rgb565, [16, 16], PixelFormat::Rgb565))
    }

    fn of(
        card: &Card,
        size: PixelSize,
        code: DrmFourcc,
        [depth, bits]: [u32; 2],
        format: PixelFormat,
    ) -> io::Result<Self> {
        let dumb = card.create_dumb_buffer((size.width, size.height), code, bits)?;
        let handle = card.add_framebuffer(&dumb, depth, bits).inspect_err(|_| _ = card.destroy_dumb_buffer(dumb))?;
        let memory = Memory::try_new(MutBorrow::new(dumb), |dumb| card.map_dumb_buffer(dumb.borrow_mut()))?;
        Ok(Self { memory, handle, stride: dumb.pitch() as usize, format, is_drawn: false })
    }
}

/// A plane that can be told what a flip changes. Cards that copy frames, over SPI, USB or to a host, have one.
#[derive(Clone, Copy)]
struct Plane {
    handle: plane::Handle,
    buffer: property::Handle,
    damage: property::Handle,
}

impl Plane {
    fn showing(card: &Card, shown: framebuffer::Handle) -> Option<Self> {
        card.set_client_capability(ClientCapability::Atomic, true).ok()?;
        let is_showing =
            |&plane: &plane::Handle| card.get_plane(plane).is_ok_and(|own| own.framebuffer() == Some(shown));
        let handle = card.plane_handles().ok()?.into_iter().find(is_showing)?;
        let properties = card.get_properties(handle).ok()?.as_hashmap(card).ok()?;
        let named = |name| properties.get(name).map(property::Info::handle);
        Some(Self { handle, buffer: named("FB_ID")?, damage: named("FB_DAMAGE_CLIPS")? })
    }

    fn flip(self, card: &Card, to: framebuffer::Handle, damage: &[PixelRect]) -> io::Result<()> {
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

pub(super) struct Drm {
    /// The one to draw in next comes first.
    buffers: [Buffer; 2],
    route: Route,
    size: PixelSize,
    plane: Option<Plane>,
    is_lit: bool,
    has_refused_a_flip: bool,
    flip_started: Option<Instant>,
}

impl Drm {
    pub fn new(route: Route) -> io::Result<Self> {
        let size = PixelSize::new(route.mode.size().0.into(), route.mode.size().1.into());
        let buffers = [Buffer::new(&route.card, size)?, Buffer::new(&route.card, size)?];
        Ok(Self { buffers, route, size, plane: None, is_lit: false, has_refused_a_flip: false, flip_started: None })
    }

    fn set_mode(&self, shown: framebuffer::Handle) -> io::Result<()> {
        let Route { card, controller, connector, mode, .. } = &self.route;
        card.set_crtc(*controller, Some(shown), (0, 0), &[*connector], Some(*mode))
    }

    fn flip(&self, to: framebuffer::Handle, damage: &[PixelRect]) -> io::Result<()> {
        match self.plane {
            Some(plane) => plane.flip(&self.route.card, to, damage),
            None => self.route.card.page_flip(self.route.controller, to, PageFlipFlags::EVENT, None),
        }
    }
}

impl Screen for Drm {
    fn size(&self) -> PixelSize {
        self.size
    }

    /// A little fast, so that the flips set the pace. A virtual card's end at once.
    fn millihertz(&self) -> Option<u32> {
        self.route.mode.vrefresh().checked_mul(1020)
    }

    fn is_bare(&self) -> bool {
        !self.is_lit
    }

    fn is_current(&self, options: &Kiosk) -> bool {
        self.route.is_current(options)
    }

    fn present(&mut self, draw: &mut Draw<'_>) -> io::Result<()> {
        let Buffer { memory, handle, stride, format, is_drawn } = &mut self.buffers[0];
        let (PixelSize { width, height }, next) = (self.size, *handle);
        let age = if std::mem::replace(is_drawn, true) { 2 } else { 0 };
        let damage = memory.with_dependent_mut(|_, bytes| {
            draw(Target::new(bytes, width, height, *format).with_stride(*stride).with_age(age).with_write_only(true))
        });
        self.buffers.swap(0, 1);
        match self.is_lit.then(|| self.flip(next, &damage)) {
            Some(Ok(())) => {
                self.flip_started = Some(Instant::now());
                return Ok(());
            }
            Some(Err(cause)) if !std::mem::replace(&mut self.has_refused_a_flip, true) => {
                log::warn!("the card refused a page flip ({cause}); it is sent whole frames while it does");
            }
            _ => {}
        }
        // This is also the way for a driver that cannot flip. One that needs no word of the damage refuses it.
        self.set_mode(next)?;
        _ = self.route.card.dirty_framebuffer(next, &[ClipRect::new(0, 0, width as u16, height as u16)]);
        if !std::mem::replace(&mut self.is_lit, true) {
            self.plane = Plane::showing(&self.route.card, next);
        }
        Ok(())
    }

    fn blank(&mut self) -> io::Result<()> {
        self.is_lit = false;
        self.route.card.set_crtc(self.route.controller, None, (0, 0), &[], None)
    }

    fn flip_started(&self) -> Option<Instant> {
        self.flip_started
    }

    fn file(&self) -> Option<BorrowedFd<'_>> {
        self.flip_started.map(|_| self.route.card.as_fd())
    }

    fn finish_flip(&mut self) -> io::Result<()> {
        if self.flip_started.is_some() {
            match self.route.card.receive_events() {
                Ok(mut events) => {
                    _ = self.flip_started.take_if(|_| events.any(|own| matches!(own, Event::PageFlip(_))))
                }
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }
}
