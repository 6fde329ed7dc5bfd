//! A rectangle of coverage, one byte a pixel.

use std::ops::Range;

use crate::geometry::PixelRect;
use crate::work::Work;

/// How much of each pixel of `bounds` a shape covers, from 0 to 255.
#[derive(Debug)]
pub(crate) struct Mask {
    bounds: PixelRect,
    /// The rows back to back, then `PADDING` zeros.
    bytes: Vec<u8>,
}

impl Mask {
    /// A kernel may load this many bytes from any pixel on, and discard those past the row.
    pub const PADDING: usize = 32;

    pub fn new(bounds: PixelRect) -> Self {
        Work::Shapes.spend(bounds.area() / 4, 1);
        Self { bounds, bytes: vec![0; bounds.area() as usize + Self::PADDING] }
    }

    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    pub fn stride(&self) -> usize {
        self.bounds.width() as usize
    }

    /// Everything from a pixel on, padding included.
    pub fn tail(&self, x: i32, y: i32) -> &[u8] {
        &self.bytes[self.bounds.index(x, y)..]
    }

    pub fn tail_mut(&mut self, x: i32, y: i32) -> &mut [u8] {
        let index = self.bounds.index(x, y);
        &mut self.bytes[index..]
    }

    pub fn row(&self, y: i32) -> &[u8] {
        &self.tail(self.bounds.left, y)[..self.stride()]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [u8] {
        let stride = self.stride();
        &mut self.tail_mut(self.bounds.left, y)[..stride]
    }

    /// Columns, from the left edge, outside which a row is empty.
    pub fn inked(&self, y: i32) -> Range<usize> {
        let (runs, rest) = self.row(y).as_chunks::<16>();
        let first = runs.iter().position(|run| *run != [0; 16]).unwrap_or(runs.len());
        let last = || runs[first..].iter().rposition(|run| *run != [0; 16]).map_or(first, |last| first + last + 1);
        first * 16..if rest.iter().any(|&coverage| coverage != 0) { self.stride() } else { last() * 16 }
    }

    /// Visits the column, the row and the coverage of each pixel of `area` that is neither empty nor full.
    pub fn for_partial(&self, area: PixelRect, mut visit: impl FnMut(i32, i32, u8)) {
        const RUN: usize = 16;
        for y in area.top..area.bottom {
            let row = &self.tail(area.left, y)[..area.width() as usize];
            for (run, left) in row.chunks(RUN).zip((area.left..).step_by(RUN)) {
                if run != [0; RUN] && run != [255; RUN] {
                    let partial = run.iter().zip(left..).filter(|&(&coverage, _)| coverage != 0 && coverage != 255);
                    partial.for_each(|(&coverage, x)| visit(x, y, coverage));
                }
            }
        }
    }

    /// The coverage that every pixel has, if they all have the same.
    pub fn uniform(&self) -> Option<u8> {
        let pixels = self.coverage();
        pixels.first().copied().filter(|_| pixels[1..] == pixels[..pixels.len() - 1])
    }

    /// Takes away what `inner`, a mask with the same bounds, covers.
    pub fn subtract(&mut self, inner: &Self) {
        for (outer, inner) in self.bytes.iter_mut().zip(&inner.bytes) {
            *outer = outer.saturating_sub(*inner);
        }
    }

    /// Scales its coverage by that of `other`, a mask with the same bounds, or by what `other` leaves uncovered.
    pub fn multiply(&mut self, other: &Self, inverted: bool) {
        for (own, &other) in self.bytes.iter_mut().zip(&other.bytes) {
            *own = ((u16::from(*own) * u16::from(if inverted { !other } else { other }) + 127) / 255) as u8;
        }
    }

    /// Keeps only what `outer`, a mask with the same bounds, covers too.
    pub fn limit_to(&mut self, outer: &Self) {
        for (inner, outer) in self.bytes.iter_mut().zip(&outer.bytes) {
            *inner = (*inner).min(*outer);
        }
    }

    /// Goes towards `other`, which lies inside it, by the coverage of `share`, which has the bounds of `other`.
    pub fn approach(&mut self, other: &Self, share: &Self) {
        for y in other.bounds.top..other.bounds.bottom {
            for (own, (&to, &share)) in
                self.tail_mut(other.bounds.left, y).iter_mut().zip(other.row(y).iter().zip(share.row(y)))
            {
                *own = ((u16::from(*own) * u16::from(!share) + u16::from(to) * u16::from(share) + 127) / 255) as u8;
            }
        }
    }

    /// Its rows, back to back.
    pub fn coverage(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - Self::PADDING]
    }

    pub fn coverage_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.bounds.area() as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.bytes.len()
    }
}
