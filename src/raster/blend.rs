//! Integer kernels that blend premultiplied colour into a buffer, eight pixels at a time.
//!
//! Each pixel depends on nothing but its own inputs, so neither the rectangle that is drawn nor the instruction set
//! changes a byte. Alpha is the last channel; the order of the other three is the caller's business.

mod kernels;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u32x8};

use super::Mask;
use crate::color::Premultiplied;
use crate::geometry::PixelRect;
use kernels::{BLOCK, Clip, Colors, Fade, Fill, Kernel, LANES, Layers, Rings, Tint};

/// The bytes of a row that are written before going on to the next, where the order is free.
const STRIP: usize = 4 * BLOCK;

type Strip<S> = [u8x32<S>; STRIP / BLOCK];

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> Strip<S> {
    let mut strip = [u8x32::splat(simd, 0); STRIP / BLOCK];
    for (to, from) in strip.iter_mut().zip(bytes.as_chunks::<BLOCK>().0) {
        *to = u8x32::from_slice(simd, from);
    }
    strip
}

/// How much of the new pixels [`Surface::restore`] keeps.
#[derive(Clone, Copy)]
pub(crate) enum Weight<'a> {
    Uniform(u8),
    /// A mask, and the pixel where its origin lies.
    Mask(&'a Mask, [i32; 2]),
}

/// Rows of four-byte pixels. Every rectangle given to it must lie inside.
pub(crate) struct Surface<'a> {
    bytes: &'a mut [u8],
    stride: usize,
    /// The column and the row that `bytes` starts with.
    left: usize,
    top: usize,
    level: Level,
}

impl<'a> Surface<'a> {
    pub fn new(bytes: &'a mut [u8], stride: usize) -> Self {
        Self { bytes, stride, left: 0, top: 0, level: super::simd::level() }
    }

    /// One that has only `rect`, which keeps its coordinates.
    pub fn within(pixels: &'a mut [[u8; 4]], rect: PixelRect) -> Self {
        let whole = Self::new(pixels.as_flattened_mut(), rect.width() as usize * 4);
        Self { left: rect.left as usize, top: rect.top as usize, ..whole }
    }

    /// Cuts it into surfaces of `height` rows, each of which keeps its coordinates.
    pub fn bands(&mut self, height: usize) -> impl Iterator<Item = Surface<'_>> + Send {
        let Self { stride, left, top, level, .. } = *self;
        let bands = self.bytes.chunks_mut(stride.saturating_mul(height)).enumerate();
        bands.map(move |(band, bytes)| Surface { bytes, stride, left, top: top + band * height, level })
    }

    /// The bytes of each row of `rect`.
    #[inline(always)]
    fn rows(&self, rect: PixelRect) -> impl Iterator<Item = Range<usize>> + use<> {
        let (stride, left, length) = (self.stride, (rect.left as usize - self.left) * 4, rect.width() as usize * 4);
        let rows = rect.top as usize - self.top..rect.bottom as usize - self.top;
        rows.map(move |y| y * stride + left..y * stride + left + length)
    }

    fn start_of(&self, [x, y]: [i32; 2]) -> usize {
        (y as usize - self.top) * self.stride + (x as usize - self.left) * 4
    }

    /// The pixels of a rectangle of one row.
    pub fn row_mut(&mut self, row: PixelRect) -> &mut [[u8; 4]] {
        let start = self.start_of([row.left, row.top]);
        &mut self.bytes[start..].as_chunks_mut().0[..row.width() as usize]
    }

    pub fn pixel(&self, at: [i32; 2]) -> Premultiplied {
        Premultiplied(self.bytes[self.start_of(at)..].as_chunks().0[0])
    }

    pub fn set_pixel(&mut self, at: [i32; 2], color: Premultiplied) {
        let start = self.start_of(at);
        self.bytes[start..].as_chunks_mut().0[0] = color.0;
    }

    /// Replaces the pixels.
    pub fn set(&mut self, rect: PixelRect, color: Premultiplied) {
        dispatch!(self.level, simd => self.set_with(simd, rect, color));
    }

    #[inline(always)]
    fn set_with<S: Simd>(&mut self, simd: S, rect: PixelRect, color: Premultiplied) {
        let block: u8x32<S> = u32x8::splat(simd, u32::from_ne_bytes(color.0)).bitcast();
        if rect.width() as usize * 4 >= 2 * STRIP {
            return self.write_strips(rect, rect.top, |_| [block; STRIP / BLOCK]);
        }
        for row in self.rows(rect) {
            let row = &mut self.bytes[row];
            if let Some(last) = row.last_chunk_mut::<BLOCK>() {
                block.store_slice(last);
                for chunk in row.as_chunks_mut::<BLOCK>().0 {
                    block.store_slice(chunk);
                }
            } else {
                row.as_chunks_mut().0.fill(color.0);
            }
        }
    }

    /// Writes the rows of a wide rectangle from `from` down, with what `source` makes of the first row's bytes in the same
    /// columns. Going down narrow strips has the processor fetch several rows at once, which takes a quarter less time
    /// than going along each.
    #[inline(always)]
    fn write_strips<S: Simd>(&mut self, rect: PixelRect, from: i32, source: impl Fn(&[u8]) -> Strip<S>) {
        const ROWS: usize = 16;
        let (Some(first), height) = (self.rows(rect).next(), rect.height() as usize) else { return };
        // Between the ends, stores that never straddle a cache line are the fastest.
        let aligned = (self.bytes[first.start..].as_ptr().addr().wrapping_neg() % 64) & !3;
        let (last, stride, bytes) = (first.end - STRIP, self.stride, &mut *self.bytes);
        for top in ((from - rect.top) as usize..height).step_by(ROWS) {
            let mut left = first.start;
            loop {
                let blocks = source(&bytes[left..][..STRIP]);
                for row in top..height.min(top + ROWS) {
                    let strip = bytes[left + row * stride..][..STRIP].as_chunks_mut::<BLOCK>().0;
                    for (to, from) in strip.iter_mut().zip(&blocks) {
                        from.store_slice(to);
                    }
                }
                if left == last {
                    break;
                }
                left = last.min(if left == first.start && aligned > 0 {
                    left + STRIP - 64 + aligned
                } else {
                    left + STRIP
                });
            }
        }
    }

    /// Replaces the pixels by `color`, and then by that of each of `stripes` between its left and its right.
    pub fn set_stripes(
        &mut self,
        rect: PixelRect,
        color: Premultiplied,
        stripes: impl Iterator<Item = (PixelRect, Premultiplied)>,
    ) {
        let (mut stripes, first) = (stripes.peekable(), PixelRect { bottom: rect.top + 1, ..rect });
        if stripes.peek().is_none() {
            return self.set(rect, color);
        }
        self.set(first, color);
        stripes.for_each(|(PixelRect { left, right, .. }, color)| self.set(PixelRect { left, right, ..first }, color));
        if rect.width() as usize * 4 >= STRIP {
            return dispatch!(self.level, simd => self.write_strips(rect, rect.top + 1, |first| load(simd, first)));
        }
        let mut rows = self.rows(rect);
        if let Some(first) = rows.next() {
            rows.for_each(|row| self.bytes.copy_within(first.clone(), row.start));
        }
    }

    /// Blends one colour over the pixels.
    pub fn fill(&mut self, rect: PixelRect, color: Premultiplied) {
        match color.alpha() {
            255 => self.set(rect, color),
            _ => dispatch!(self.level, simd => self.apply(simd, rect, Fill(color))),
        }
    }

    /// Blends the sum of each colour times its mask over the pixels, once.
    ///
    /// The masks have the same bounds, their origin lies at the pixel `origin`, and at no pixel do they exceed 255
    /// together.
    pub fn blend(&mut self, rect: PixelRect, masks: &[Mask], origin: [i32; 2], colors: &[Premultiplied]) {
        let (x, y, stride) = (rect.left - origin[0], rect.top - origin[1], masks[0].stride());
        let layer = |i: usize| (masks[i].tail(x, y), colors[i]);
        // Plain and singly outlined text get loops of a known length.
        match masks.len() {
            1 => self.blend_layers(rect, [layer(0)], masks[0].bounds()),
            2 => self.blend_layers(rect, [layer(0), layer(1)], masks[0].bounds()),
            count => {
                let layers: smallvec::SmallVec<[_; 8]> = (0..count).map(layer).collect();
                dispatch!(self.level, simd => self.apply(simd, rect, Rings(&layers, stride)));
            }
        }
    }

    /// Does as [`set`](Self::set) on `area` and then [`blend`](Self::blend) on `rect` within it, but writes each pixel once.
    /// It declines all but one mask in an opaque colour, which is what plain text is.
    pub fn blend_on(
        &mut self,
        (area, ground): (PixelRect, Premultiplied),
        rect: PixelRect,
        masks: &[Mask],
        origin: [i32; 2],
        colors: &[Premultiplied],
    ) -> bool {
        let ([mask], &[color, ..], true) = (masks, colors, rect.width() as usize >= LANES) else { return false };
        if color.alpha() == 255 {
            let coverage = (mask.tail(rect.left - origin[0], rect.top - origin[1]), mask.stride());
            dispatch!(self.level, simd => self.tint(simd, (area, ground), rect, coverage, color));
        }
        color.alpha() == 255
    }

    #[inline(always)]
    fn tint<S: Simd>(
        &mut self,
        simd: S,
        (area, ground): (PixelRect, Premultiplied),
        rect: PixelRect,
        (coverage, stride): (&[u8], usize),
        color: Premultiplied,
    ) {
        for side in area.without(rect) {
            if !side.is_empty() {
                self.set_with(simd, side, ground);
            }
        }
        let (tint, width) = (Tint::new(simd, ground, color), rect.width() as usize);
        for (y, row) in self.rows(rect).enumerate() {
            let (row, coverage) = (&mut self.bytes[row], &coverage[y * stride..][..width]);
            for (block, &coverage) in row.as_chunks_mut().0.iter_mut().zip(coverage.as_chunks().0) {
                tint.run(simd, block, coverage);
            }
            if let (Some(block), Some(&coverage)) = (row.last_chunk_mut(), coverage.last_chunk()) {
                tint.run(simd, block, coverage);
            }
        }
    }

    fn blend_layers<const N: usize>(
        &mut self,
        rect: PixelRect,
        layers: [(&[u8], Premultiplied); N],
        bounds: PixelRect,
    ) {
        let stride = bounds.width() as usize;
        if bounds.height() < 48 && layers.iter().all(|(_, color)| color.alpha() == 255) {
            dispatch!(self.level, simd => self.apply(simd, rect, Layers::<N, true>(layers, stride)));
        } else {
            dispatch!(self.level, simd => self.apply(simd, rect, Layers::<N, false>(layers, stride)));
        }
    }

    /// Blends over the pixels the colours that `source` gives for a row, from the column and row that it is told. If they
    /// are all `opaque`, it writes them straight into place.
    pub fn shade(&mut self, rect: PixelRect, opaque: bool, source: impl Fn(i32, i32, &mut [[u8; 4]])) {
        if opaque {
            return (self.rows(rect).zip(rect.top..))
                .for_each(|(row, y)| source(rect.left, y, self.bytes[row].as_chunks_mut().0));
        }
        const RUN: usize = 256;
        let mut colors = [[0; 4]; RUN];
        for left in (rect.left..rect.right).step_by(RUN) {
            let width = ((rect.right - left) as usize).min(RUN);
            colors[width..].fill([0; 4]);
            for y in rect.top..rect.bottom {
                source(left, y, &mut colors[..width]);
                self.blend_row(PixelRect::new(left, y, width as u32, 1), &colors);
            }
        }
    }

    /// Blends `colors` over a rectangle of one row. Clear ones must follow them, up to a multiple of eight.
    pub(super) fn blend_row(&mut self, row: PixelRect, colors: &[[u8; 4]]) {
        dispatch!(self.level, simd => self.apply(simd, row, Colors(colors.as_flattened())));
    }

    /// Pushes the pixels onto `stack`.
    pub fn save(&self, rect: PixelRect, stack: &mut Vec<u8>) {
        self.rows(rect).for_each(|row| stack.extend_from_slice(&self.bytes[row]));
        stack.extend([0; BLOCK]);
    }

    /// Exchanges the pixels with those that [`save`](Self::save) pushed for the same rectangle.
    pub fn swap(&mut self, rect: PixelRect, stack: &mut [u8]) {
        let start = stack.len() - BLOCK - rect.area() as usize * 4;
        let saved = stack[start..].chunks_exact_mut(rect.width() as usize * 4);
        self.rows(rect).zip(saved).for_each(|(row, saved)| self.bytes[row].swap_with_slice(saved));
    }

    /// Pops what [`save`](Self::save) pushed for the same rectangle, and mixes it with what has been drawn since.
    ///
    /// Under source-over this equals drawing into a clear layer and blending that by `weight`. Unlike a layer, it leaves
    /// a pixel of full weight exactly as drawn, so a rounded clip needs it at the corners only.
    pub fn restore(&mut self, rect: PixelRect, stack: &mut Vec<u8>, weight: Weight<'_>) {
        let start = stack.len() - BLOCK - rect.area() as usize * 4;
        let (saved, stride) = (&stack[start..], rect.width() as usize * 4);
        match weight {
            Weight::Uniform(weight) => {
                dispatch!(self.level, simd => self.apply(simd, rect, Fade(saved, stride, weight)))
            }
            Weight::Mask(mask, origin) => {
                let clip = Clip(saved, stride, mask.tail(rect.left - origin[0], rect.top - origin[1]), mask.stride());
                dispatch!(self.level, simd => self.apply(simd, rect, clip));
            }
        }
        stack.truncate(start);
    }

    /// Runs a kernel over the rectangle. A row's last block may reach past it, with lanes that change nothing.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, rect: PixelRect, kernel: impl Kernel) {
        let Some(last) = (rect.width() as usize).checked_sub(1) else { return };
        let (last, lanes) = (last / LANES, u64::MAX >> (8 * (LANES - 1 - last % LANES)));
        let mut spare = [0; BLOCK];
        let (rows, bytes) = (self.rows(rect), &mut *self.bytes);
        for (y, row) in rows.enumerate() {
            let (inputs, (whole, tail)) = (kernel.row(y, last + 1), bytes[row.start..].split_at_mut(last * BLOCK));
            for (index, block) in (0..last).zip(whole.as_chunks_mut().0) {
                kernel.run(simd, block, &inputs, index, u64::MAX);
            }
            let is_short = tail.len() < BLOCK;
            if is_short {
                spare[..tail.len()].copy_from_slice(tail);
            }
            kernel.run(simd, tail.first_chunk_mut().unwrap_or(&mut spare), &inputs, last, lanes);
            if is_short {
                tail.copy_from_slice(&spare[..tail.len()]);
            }
        }
    }
}

#[cfg(test)]
mod tests;
