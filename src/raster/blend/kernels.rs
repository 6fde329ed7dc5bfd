//! What each way of blending does to a block of eight pixels.

use fearless_simd::{prelude::*, u8x32, u16x16, u32x8, u64x4};

use crate::color::Premultiplied;
use crate::raster::simd::high_product;

pub(super) const LANES: usize = 8;
pub(super) const BLOCK: usize = LANES * 4;

pub(super) trait Kernel {
    type Row;

    /// What it reads for the first `blocks` of a row. Slices of just that length spare the loop its bounds checks.
    fn row(&self, y: usize, blocks: usize) -> Self::Row;

    /// Changes the block with this index in the row, except the pixels whose byte in `lanes` is zero.
    fn run<S: Simd>(&self, simd: S, block: &mut [u8; BLOCK], row: &Self::Row, index: usize, lanes: u64);
}

#[inline(always)]
fn chunks<const N: usize>(bytes: &[u8], start: usize, count: usize) -> &[[u8; N]] {
    &bytes[start..].as_chunks().0[..count]
}

pub(super) struct Fill(pub Premultiplied);

impl Kernel for Fill {
    type Row = ();

    #[inline(always)]
    fn row(&self, _: usize, _: usize) {}

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut [u8; BLOCK], (): &(), _: usize, lanes: u64) {
        let mut source = Source::new(simd);
        source.add(simd, self.0, lanes);
        source.over(simd, block);
    }
}

/// Coverage from the rectangle's first pixel on, with its colour; and the stride of the coverage.
///
/// `PLAIN` is for small shapes in opaque colours. Their empty blocks are too hard to foresee for skipping them to pay.
pub(super) struct Layers<'a, const N: usize, const PLAIN: bool>(pub [(&'a [u8], Premultiplied); N], pub usize);

impl<'a, const N: usize, const PLAIN: bool> Kernel for Layers<'a, N, PLAIN> {
    type Row = [&'a [[u8; LANES]]; N];

    #[inline(always)]
    fn row(&self, y: usize, blocks: usize) -> Self::Row {
        let mut row = [chunks(self.0[0].0, y * self.1, blocks); N];
        for (layer, own) in row.iter_mut().enumerate().skip(1) {
            *own = chunks(self.0[layer].0, y * self.1, blocks);
        }
        row
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut [u8; BLOCK], row: &Self::Row, index: usize, lanes: u64) {
        let (mut source, mut through) = (Source::new(simd), u16x16::splat(simd, 255));
        for (coverage, &(_, color)) in row.iter().zip(&self.0) {
            through -= source.add(simd, color, u64::from_le_bytes(coverage[index]) & lanes);
        }
        if PLAIN { source.over_with(simd, through, block) } else { source.over(simd, block) }
    }
}

/// Mixes an opaque colour into a known ground, so that it need not read the pixels.
pub(super) struct Tint<S: Simd> {
    /// The ground times 255, and the colour less the ground. Their sum is right though that may wrap.
    ground: [u16x16<S>; 2],
    step: [u16x16<S>; 2],
}

impl<S: Simd> Tint<S> {
    #[inline(always)]
    pub fn new(simd: S, ground: Premultiplied, color: Premultiplied) -> Self {
        let ground: u16x16<S> = u32x8::splat(simd, u32::from_ne_bytes(ground.0)).bitcast();
        let color: u16x16<S> = u32x8::splat(simd, u32::from_ne_bytes(color.0)).bitcast();
        let (low, high) = (ground & 255, ground >> 8);
        Self { ground: [low * 255, high * 255], step: [(color & 255) - low, (color >> 8) - high] }
    }

    #[inline(always)]
    pub fn run(&self, simd: S, block: &mut [u8; BLOCK], coverage: [u8; LANES]) {
        let coverage = spread(simd, u64::from_le_bytes(coverage));
        join([self.ground[0] + self.step[0] * coverage, self.ground[1] + self.step[1] * coverage], block);
    }
}

/// [`Layers`] for any number of them.
pub(super) struct Rings<'a>(pub &'a [(&'a [u8], Premultiplied)], pub usize);

impl Kernel for Rings<'_> {
    type Row = usize;

    #[inline(always)]
    fn row(&self, y: usize, _: usize) -> usize {
        y * self.1
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut [u8; BLOCK], start: &usize, index: usize, lanes: u64) {
        let mut source = Source::new(simd);
        for &(coverage, color) in self.0 {
            source.add(simd, color, u64::from_le_bytes(chunks(coverage, start + index * LANES, 1)[0]) & lanes);
        }
        source.over(simd, block);
    }
}

/// A colour for each pixel of one row, and clear ones up to the end of its last block.
pub(super) struct Colors<'a>(pub &'a [u8]);

impl<'a> Kernel for Colors<'a> {
    type Row = &'a [[u8; BLOCK]];

    #[inline(always)]
    fn row(&self, _: usize, blocks: usize) -> Self::Row {
        chunks(self.0, 0, blocks)
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut [u8; BLOCK], row: &Self::Row, index: usize, _: u64) {
        let order = u8x32::from_fn(simd, |byte| (byte as u8 % 16) | 3);
        let alphas: u16x16<S> = u8x32::from_slice(simd, &row[index]).swizzle_dyn_within_blocks(order).bitcast();
        let ([low, high], alpha) = (split(simd, &row[index]), alphas >> 8);
        Source { channels: [low * 255, high * 255], alpha: alpha * 255, any: 1 }.over(simd, block);
    }
}

/// Saved pixels and their stride, and how much to keep of the new ones.
pub(super) struct Fade<'a>(pub &'a [u8], pub usize, pub u8);

impl<'a> Kernel for Fade<'a> {
    type Row = &'a [[u8; BLOCK]];

    #[inline(always)]
    fn row(&self, y: usize, blocks: usize) -> Self::Row {
        chunks(self.0, y * self.1, blocks)
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut [u8; BLOCK], saved: &Self::Row, index: usize, lanes: u64) {
        mix(simd, block, &saved[index], u64::from_le_bytes([self.2; LANES]) | !lanes);
    }
}

/// The same by a mask, which is given from the rectangle's first pixel on, with its stride.
pub(super) struct Clip<'a>(pub &'a [u8], pub usize, pub &'a [u8], pub usize);

impl<'a> Kernel for Clip<'a> {
    type Row = (&'a [[u8; BLOCK]], &'a [[u8; LANES]]);

    #[inline(always)]
    fn row(&self, y: usize, blocks: usize) -> Self::Row {
        (chunks(self.0, y * self.1, blocks), chunks(self.2, y * self.3, blocks))
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut [u8; BLOCK], (saved, weights): &Self::Row, index: usize, lanes: u64) {
        mix(simd, block, &saved[index], u64::from_le_bytes(weights[index]) | !lanes);
    }
}

#[inline(always)]
fn mix<S: Simd>(simd: S, block: &mut [u8; BLOCK], saved: &[u8; BLOCK], weights: u64) {
    let keep = spread(simd, weights);
    let (undo, new, old) = (u16x16::splat(simd, 255) - keep, split(simd, block), split(simd, saved));
    join([new[0] * keep + old[0] * undo, new[1] * keep + old[1] * undo], block);
}

/// A sum of colours times coverages for eight pixels, not yet divided by 255.
struct Source<S: Simd> {
    channels: [u16x16<S>; 2],
    alpha: u16x16<S>,
    /// Zero if nothing is covered.
    any: u64,
}

impl<S: Simd> Source<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = u16x16::splat(simd, 0);
        Self { channels: [zero; 2], alpha: zero, any: 0 }
    }

    /// Returns the coverage in the lanes of each pixel.
    #[inline(always)]
    fn add(&mut self, simd: S, color: Premultiplied, coverage: u64) -> u16x16<S> {
        self.any |= coverage;
        let coverage = spread(simd, coverage);
        let pairs: u16x16<S> = u32x8::splat(simd, u32::from_ne_bytes(color.0)).bitcast();
        self.channels[0] += (pairs & 255) * coverage;
        self.channels[1] += (pairs >> 8) * coverage;
        self.alpha += coverage * u16::from(color.alpha());
        coverage
    }

    #[inline(always)]
    fn over(self, simd: S, block: &mut [u8; BLOCK]) {
        if self.any != 0 {
            self.over_with(simd, u16x16::splat(simd, 255) - divide(self.alpha), block);
        }
    }

    /// The same, given how much of the pixels shows through.
    #[inline(always)]
    fn over_with(&self, simd: S, through: u16x16<S>, block: &mut [u8; BLOCK]) {
        let below = split(simd, block);
        join([self.channels[0] + below[0] * through, self.channels[1] + below[1] * through], block);
    }
}

/// Each of eight bytes in both lanes of its pixel.
#[inline(always)]
fn spread<S: Simd>(simd: S, bytes: u64) -> u16x16<S> {
    let repeated: u8x32<S> = u64x4::splat(simd, bytes.to_le()).bitcast();
    let order = u8x32::from_fn(simd, |byte| (byte / 4) as u8);
    let quads: u16x16<S> = repeated.swizzle_dyn_within_blocks(order).bitcast();
    quads >> 8
}

/// The low and the high byte of each pair of channels, with room to multiply.
#[inline(always)]
fn split<S: Simd>(simd: S, block: &[u8]) -> [u16x16<S>; 2] {
    let pairs: u16x16<S> = u8x32::from_slice(simd, block).bitcast();
    [pairs & 255, pairs >> 8]
}

/// Divides both halves by 255 and stores them.
#[inline(always)]
fn join<S: Simd>([low, high]: [u16x16<S>; 2], block: &mut [u8; BLOCK]) {
    // This leaves the quotient in the high byte. Given `divide(high) << 8`, the compiler widens the product to 32 bits.
    let high = high + 128;
    let bytes: u8x32<S> = (divide(low) | (high + (high >> 8)) & 0xff00).bitcast();
    bytes.store_slice(block);
}

/// Divides by 255, to the nearest, for values up to `255 * 255 + 127`.
#[inline(always)]
fn divide<S: Simd>(value: u16x16<S>) -> u16x16<S> {
    high_product(value + 128, 257)
}
