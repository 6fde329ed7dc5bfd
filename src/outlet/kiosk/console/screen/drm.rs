//! Shows frames on a DRM card, by flipping between two dumb buffers. The one on show is never written.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::rc::Rc;
use std::time::Instant;

use drm::buffer::{Buffer as _, DrmFourcc};
use drm::control::dumbbuffer::{DumbBuffer, DumbMapping};
use drm::control::{ClipRect, Device as _, Event, PageFlipFlags, framebuffer};
use self_cell::{MutBorrow, self_cell};

use super::card::Card;
use super::plane::{Flipper, Plane};
use super::route::Route;
use super::{Choice, Draw, Screen};
use crate::{PixelFormat, PixelRect, PixelSize, Target};

self_cell!(
    struct Memory {
        owner: MutBorrow<DumbBuffer>,
        #[covariant]
        dependent: DumbMapping,
    }
);

/// A format, as DRM names it, with its depth and bits, and as it is drawn.
type Format = (DrmFourcc, [u32; 2], PixelFormat);

const XRGB8888: Format = (DrmFourcc::Xrgb8888, [24, 32], PixelFormat::Bgrx8888);
const RGB565: Format = (DrmFourcc::Rgb565, [16, 16], PixelFormat::Rgb565);

struct Buffer {
    memory: Memory,
    handle: framebuffer::Handle,
    stride: usize,
    format: PixelFormat,
    is_drawn: bool,
    _claim: Claim,
}

/// Frees a buffer in the kernel, since the card may stay open for many screens.
struct Claim {
    card: Rc<Card>,
    dumb: DumbBuffer,
    handle: Option<framebuffer::Handle>,
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some(handle) = self.handle {
            _ = self.card.destroy_framebuffer(handle);
        }
        _ = self.card.destroy_dumb_buffer(self.dumb);
    }
}

impl Buffer {
    fn new(card: &Rc<Card>, size: PixelSize, (code, [depth, bits], format): Format) -> io::Result<Self> {
        let dumb = card.create_dumb_buffer((size.width, size.height), code, bits)?;
        let mut claim = Claim { card: card.clone(), dumb, handle: None };
        let handle = *claim.handle.insert(card.add_framebuffer(&dumb, depth, bits)?);
        let memory = Memory::try_new(MutBorrow::new(dumb), |dumb| card.map_dumb_buffer(dumb.borrow_mut()))?;
        Ok(Self { memory, handle, stride: dumb.pitch() as usize, format, is_drawn: false, _claim: claim })
    }
}

pub(super) struct Drm {
    /// The one to draw in next comes first.
    buffers: [Buffer; 2],
    route: Route,
    size: PixelSize,
    flipper: Option<Flipper>,
    is_lit: bool,
    has_refused_a_flip: bool,
    flip_started: Option<Instant>,
}

impl Drm {
    pub fn new(route: Route) -> io::Result<Self> {
        let size = PixelSize::new(route.mode.size().0.into(), route.mode.size().1.into());
        let (card, planes) = (&route.card, Plane::primaries(&route.card, route.controller));
        for plane in &planes {
            plane.set_upright(card);
        }
        let is_shallow = planes.first().is_some_and(|plane| plane.prefers_rgb565(card));
        let [first, second] = if is_shallow { [RGB565, XRGB8888] } else { [XRGB8888, RGB565] };
        let pair = |format| io::Result::Ok([Buffer::new(card, size, format)?, Buffer::new(card, size, format)?]);
        let buffers = pair(first).or_else(|_| pair(second))?;
        // The last screen on this card may have left the end of a flip unread.
        _ = card.receive_events();
        Ok(Self { buffers, route, size, flipper: None, is_lit: false, has_refused_a_flip: false, flip_started: None })
    }

    fn set_mode(&self, shown: framebuffer::Handle) -> io::Result<()> {
        let Route { card, controller, connector, mode, .. } = &self.route;
        card.set_crtc(*controller, Some(shown), (0, 0), &[*connector], Some(*mode))
    }

    fn flip(&self, to: framebuffer::Handle, damage: &[PixelRect]) -> io::Result<()> {
        match self.flipper {
            Some(flipper) => flipper.flip(&self.route.card, to, damage),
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

    fn stays(&self, choice: Option<&Choice>) -> bool {
        matches!(choice, Some(Choice::Drm(route)) if route.is_same(&self.route)) && !self.route.has_bad_link()
    }

    fn present(&mut self, draw: &mut Draw<'_>) -> io::Result<()> {
        if !self.is_lit && self.route.card.is_wiped_by_a_new_mode() {
            self.set_mode(self.buffers[1].handle)?;
            for buffer in &mut self.buffers {
                buffer.is_drawn = false;
            }
        }
        let Buffer { memory, handle, stride, format, is_drawn, .. } = &mut self.buffers[0];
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
                warn!("the card refused a page flip ({cause}); it is sent whole frames while it does");
            }
            _ => {}
        }
        // This is also the way for a driver that cannot flip. One that needs no word of the damage refuses it.
        self.set_mode(next)?;
        _ = self.route.card.dirty_framebuffer(next, &[ClipRect::new(0, 0, width as u16, height as u16)]);
        if !std::mem::replace(&mut self.is_lit, true) {
            let planes = Plane::primaries(&self.route.card, self.route.controller);
            self.flipper = planes.iter().find_map(|plane| plane.flipper(next));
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
