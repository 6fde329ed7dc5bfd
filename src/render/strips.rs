//! Draws a target that is turned, packed or slow to read a strip at a time, with no whole frame in between.
//!
//! A strip is a rectangle of the buffer within one band of it. It is painted upright, in a piece for each band of the picture
//! that it crosses, and each piece is packed as soon as it is done.

use std::fmt;

use super::band::Scratch;
use super::composite::Brushwork;
use super::damage::{CELL, Region, bands, by_bands};
use super::threads::share_out;
use super::transfer::{Packer, Piece, Rows};
use super::{PixelFormat, Target};
use crate::geometry::{PixelRect, Rotation};
use crate::raster::Surface;

/// A panel with no buffer in the program, for [`Ui::draw_strips`](crate::Ui::draw_strips) to draw one frame on.
#[derive(Debug)]
#[must_use]
pub struct Strips(pub(crate) Target<'static>);

impl Strips {
    /// A panel whose contents are unknown, and are replaced.
    pub fn new(width: u32, height: u32, format: PixelFormat) -> Self {
        Self(Target::new(&mut [], width, height, format).with_write_only(true))
    }

    /// The same panel, which still shows what was drawn `age` frames ago, as for [`Target::with_age`].
    pub fn with_age(self, age: usize) -> Self {
        Self(self.0.with_age(age))
    }

    /// The same panel, on which the picture is turned. Its size and the strips stay the panel's own.
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        Self(self.0.with_rotation(rotation))
    }

    /// The same panel, as a screen which must go on or not, as for [`Target::with_live`].
    pub fn with_live(self, live: bool) -> Self {
        Self(self.0.with_live(live))
    }
}

/// A finished part of a frame, in the panel's format.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    rect: PixelRect,
    bytes: &'a [u8],
}

impl<'a> Strip<'a> {
    /// The most rows that one has.
    pub const MOST_ROWS: u32 = CELL as u32;

    /// Where it lies on the panel. It starts at a whole byte of a row, and ends at one or at the panel's edge.
    pub fn rect(&self) -> PixelRect {
        self.rect
    }

    /// What a [`Target`] of its size would hold: rows with no padding, and those of any second plane after them.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }
}

impl fmt::Debug for Strip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strip").field("rect", &self.rect).finish_non_exhaustive()
    }
}

/// The strips of one frame, and what draws them.
pub(super) struct Job<'a> {
    pub strips: &'a Region,
    pub brushwork: Brushwork<'a>,
    pub packer: Packer<'a>,
}

impl Job<'_> {
    pub fn write_to(&self, mut target: Target<'_>, scratches: &mut Vec<Scratch>) {
        let (stride, damaged) = (target.stride, bands(self.strips.bounds()));
        let [first, second] = target.planes().map(|plane| plane.chunks_mut(stride.saturating_mul(CELL as usize)));
        let jobs = first.zip(second.chain(std::iter::repeat_with(Default::default))).enumerate();
        let jobs = jobs.skip(damaged.start).take(damaged.len());
        share_out(jobs, self.strips.area(), scratches, |(band, planes), scratch| {
            let mut rows = Rows { planes: planes.into(), stride, origin: [0, band as i32 * CELL] };
            self.strips.band(band).iter().for_each(|&strip| self.draw(strip, &mut rows, scratch));
        });
    }

    /// `bytes` is working space.
    pub fn hand_to(&self, take: &mut dyn FnMut(Strip<'_>), bytes: &mut Vec<u8>, scratches: &mut Vec<Scratch>) {
        let format = self.packer.format;
        scratches.resize_with(scratches.len().max(1), Scratch::default);
        for &rect in self.strips.rects() {
            let (stride, length) = (format.row_bytes(rect.width()), format.frame_bytes(rect.width(), rect.height()));
            bytes.clear();
            bytes.reserve_exact(length);
            bytes.resize(length, 0);
            let planes = bytes.split_at_mut(length / format.planes()).into();
            self.draw(rect, &mut Rows { planes, stride, origin: [rect.left, rect.top] }, &mut scratches[0]);
            take(Strip { rect, bytes });
        }
    }

    fn draw(&self, strip: PixelRect, rows: &mut Rows<'_>, scratch: &mut Scratch) {
        let mut space = std::mem::take(&mut scratch.pixels);
        for rect in by_bands(self.packer.upright(strip)) {
            let area = rect.area() as usize;
            space.reserve_exact(area.saturating_sub(space.len()));
            space.resize(space.len().max(area), [0; 4]);
            self.brushwork.paint(Surface::within(&mut space, rect), bands(rect).start, &[rect], scratch);
            self.packer.write(Piece { pixels: &space[..area], rect }, rows);
        }
        scratch.pixels = space;
    }
}
