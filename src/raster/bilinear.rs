//! Draws a picture that changes with every frame at any size, with a filter that is cheap enough to keep no copy.
//!
//! Source rows are resized along x, and each row of the screen mixes two of those. Both steps round to whole levels.

use std::ops::Range;

use fearless_simd::{dispatch, f64x8, prelude::*, u8x16, u8x32, u16x16, u32x8, u64x4, u64x8};

use super::simd::{level, store};
use super::{Cuts, Surface};
use crate::geometry::{PixelRect, PixelSize, Transform};

/// The places between two pixels' centres that are told apart, and the weight of a whole pixel.
const PHASES: u16 = 256;
/// The pixels that are worked on together.
const LANES: usize = 8;
/// The source pixels that are loaded for half of those, where the picture does not shrink: four, and the next.
const WINDOW: usize = 5;
/// The places of a block's pixels in its halves.
const IN_ORDER: [u32; LANES] = [0, 1, 2, 3, 0, 1, 2, 3];

type Block = [[u8; 4]; LANES];

/// A picture, and where its pieces are drawn. A pixel reads only the piece in which its centre lies, or the nearest.
///
/// No more than two source pixels count along each axis, so a picture that shrinks more than twofold aliases.
pub(crate) struct Zoom<'a> {
    /// Premultiplied colours, in reading order.
    pub pixels: &'a [[u8; 4]],
    pub size: PixelSize,
    pub is_opaque: bool,
    pub is_nearest: bool,
    pub swaps_red_and_blue: bool,
    /// From source pixels to those of the screen, along x and along y.
    pub cuts: [Cuts; 2],
}

/// One thread's working space.
#[derive(Default)]
pub(crate) struct ZoomScratch {
    /// What `taps` was made for: the axis, the columns, and whether red and blue are swapped.
    planned: Option<(Axis, Range<i32>, bool)>,
    taps: Vec<Taps>,
    /// Two source rows, resized along x.
    resized: [Vec<Block>; 2],
    /// A row that is yet to be blended.
    mixed: Vec<Block>,
}

/// Finds the source pixels for places along x or y.
#[derive(Clone, Copy, PartialEq)]
struct Axis {
    /// The first `count` are in use, and that is at least one.
    pieces: [Piece; 3],
    count: usize,
    side: u32,
    is_nearest: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Piece {
    /// Where it starts, in the source and as it is drawn.
    from: f64,
    to: f64,
    step: f64,
    /// The first and the last source pixel that it may read.
    ends: [f64; 2],
}

impl Axis {
    fn new(cuts: Cuts, side: u32, is_nearest: bool) -> Self {
        let last = f64::from(side - 1);
        let mut pieces = [Piece::default(); 3];
        for (piece, [from, to]) in pieces.iter_mut().zip(cuts.pieces()) {
            let first = from[0].floor().max(0.0).min(last);
            let ends = [first, (from[1].ceil() - 1.0).max(first).min(last)];
            *piece = Piece { from: from[0], to: to[0], step: (from[1] - from[0]) / (to[1] - to[0]), ends };
        }
        Self { pieces, count: cuts.pieces().count().max(1), side, is_nearest }
    }

    /// For some places on the screen, the source pixel at or before each, and the weight of the one after that.
    #[inline(always)]
    fn taps<S: Simd>(&self, at: f64x8<S>) -> (u32x8<S>, u32x8<S>) {
        /// Keeps the noise of a division from deciding for a centre that lies on the edge between two source pixels.
        const BIAS: f64 = 1e-7;
        /// Adding this rounds a number, and leaves it in the low bits.
        const WHOLE: f64 = (1_u64 << 52) as f64;
        let mut place = f64x8::splat(at.simd, 0.0);
        for (index, &Piece { from, to, step, ends }) in self.pieces[..self.count].iter().enumerate() {
            let own = (at - to) * step + from - 0.5;
            let own = own.simd_gt(ends[0]).select(own, f64x8::splat(at.simd, ends[0])).min(ends[1]);
            place = if index == 0 { own } else { at.simd_ge(to).select(own, place) };
        }
        let rounded = if self.is_nearest { place + BIAS + WHOLE } else { place * f64::from(PHASES) + WHOLE };
        let (low, high) = rounded.bitcast::<u64x8<S>>().split();
        let whole: u32x8<S> = low.narrow(high);
        if self.is_nearest {
            (whole, u32x8::splat(at.simd, 0))
        } else {
            (whole >> PHASES.ilog2(), whole & u32::from(PHASES - 1))
        }
    }
}

/// The centres of the pixels from `first` on.
#[inline(always)]
fn centers<S: Simd>(simd: S, first: i32) -> f64x8<S> {
    f64x8::from_fn(simd, |lane| lane as f64 + 0.5) + f64::from(first)
}

/// Each weight in both lanes of its pixel.
#[inline(always)]
fn spread<S: Simd>(weights: u32x8<S>) -> u16x16<S> {
    (weights | weights << 16).bitcast()
}

/// The swizzle that takes the pixels at `places` from each half of a block, and may swap their red and blue.
#[inline(always)]
fn order<S: Simd>(places: u32x8<S>, swaps: bool) -> u8x32<S> {
    (places * 0x0404_0404 + u32::from_ne_bytes(if swaps { [2, 1, 0, 3] } else { [0, 1, 2, 3] })).bitcast()
}

/// How a block of columns is made from a source row. Each column mixes a source pixel with the next.
struct Taps {
    /// Where each byte comes from, among the four pixels that are loaded for its half of the block.
    order: [u8; 4 * LANES],
    /// The weight of the next pixel, for each pair of channels.
    weights: [u16; 2 * LANES],
    loads: Loads,
}

enum Loads {
    /// The start of a window for each half of the block.
    Windows([u32; 2]),
    /// Each column's pixel, where they lie too far apart for that.
    Pixels([u32; LANES]),
}

impl Taps {
    #[inline(always)]
    fn new<S: Simd>(simd: S, axis: &Axis, left: i32, swaps: bool) -> Self {
        let (width, (pixels, weights)) = (axis.side.max(WINDOW as u32), axis.taps(centers(simd, left)));
        // The last pixel has no next, so it is read as the next of the one before.
        let weights = pixels.simd_eq(width - 1).select(u32x8::splat(simd, PHASES.into()), weights);
        let pixels = pixels.min(width - 2);
        let starts = pixels.swizzle_dyn_within_blocks(order(u32x8::splat(simd, 0), false)).min(width - WINDOW as u32);
        let (places, loads) = match (pixels - starts).simd_lt(4).all_true() {
            true => (pixels - starts, Loads::Windows([starts[0], starts[4]])),
            false => (u32x8::from_slice(simd, &IN_ORDER), Loads::Pixels(pixels.to_array())),
        };
        Self { order: order(places, swaps).to_array(), weights: spread(weights).to_array(), loads }
    }
}

impl Surface<'_> {
    /// Draws the part `rect` of the picture, whose edges run on for ever. No pixel depends on `rect`.
    pub fn zoom(&mut self, rect: PixelRect, zoom: &Zoom<'_>, scratch: &mut ZoomScratch) {
        let Some([across, down]) = zoom.axes().filter(|_| !rect.is_empty()) else { return };
        dispatch!(level(), simd => {
            scratch.plan(simd, across, rect.left..rect.right, zoom.swaps_red_and_blue);
            self.zoom_rows(simd, rect, zoom, &down, scratch);
        });
    }

    #[inline(always)]
    fn zoom_rows<S: Simd>(
        &mut self,
        simd: S,
        rect: PixelRect,
        zoom: &Zoom<'_>,
        down: &Axis,
        scratch: &mut ZoomScratch,
    ) {
        let (ZoomScratch { taps, resized, mixed, .. }, width) = (scratch, rect.width() as usize);
        // A source row has the place of its parity, so two neighbours never push each other out.
        let mut held = [None; 2];
        for y in rect.top..rect.bottom {
            let (rows, weights) = down.taps(centers(simd, y));
            let (upper, weight) = (rows[0] as usize, weights[0] as u16);
            let lower = upper + usize::from(weight > 0);
            for row in [upper, lower] {
                if held[row % 2].replace(row) != Some(row) {
                    resize(simd, zoom.row(row), taps, &mut resized[row % 2]);
                }
            }
            let line = PixelRect { top: y, bottom: y + 1, ..rect };
            let out = if zoom.is_opaque { self.row_mut(line) } else { &mut mixed.as_flattened_mut()[..width] };
            let rows = [&resized[upper % 2][..], &resized[lower % 2][..]];
            match weight {
                0 => out.copy_from_slice(&rows[0].as_flattened()[..width]),
                _ => mix_rows(simd, rows, weight, out),
            }
            if !zoom.is_opaque {
                mixed.as_flattened_mut()[width..].fill([0; 4]);
                self.blend_row(line, mixed.as_flattened());
            }
        }
    }
}

impl ZoomScratch {
    #[inline(always)]
    fn plan<S: Simd>(&mut self, simd: S, axis: Axis, columns: Range<i32>, swaps: bool) {
        let plan = Some((axis, columns.clone(), swaps));
        if self.planned != plan {
            self.planned = plan;
            self.taps.clear();
            for left in columns.step_by(LANES) {
                self.taps.push(Taps::new(simd, &axis, left, swaps));
            }
            for row in self.resized.iter_mut().chain([&mut self.mixed]) {
                row.resize(self.taps.len(), Block::default());
            }
        }
    }
}

impl Zoom<'_> {
    /// The colours of the pixels from `x` on in row `y`, each read where `back` takes its centre among the cuts.
    pub fn sample_row(&self, back: Transform, x: i32, y: i32, row: &mut [[u8; 4]]) {
        let Some(axes) = self.axes() else { return row.fill([0; 4]) };
        dispatch!(level(), simd => for (out, x) in row.chunks_mut(LANES).zip((x..).step_by(LANES)) {
            store(self.sample(&axes, back, centers(simd, x), f64::from(y) + 0.5), out);
        });
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, [across, down]: &[Axis; 2], back: Transform, x: f64x8<S>, y: f64) -> u8x32<S> {
        let (left, rightward) = across.taps(x * back.xx + back.xy * y + back.dx);
        let (top, downward) = down.taps(x * back.yx + back.yy * y + back.dy);
        let (upper, next) = (top * self.size.width + left, rightward.min(1));
        let lower = upper + downward.min(1) * self.size.width;
        let upper = mix(self.gather(upper), self.gather(upper + next), spread(rightward));
        let lower = mix(self.gather(lower), self.gather(lower + next), spread(rightward));
        let order = order(u32x8::from_slice(x.simd, &IN_ORDER), self.swaps_red_and_blue);
        mix(upper, lower, spread(downward)).swizzle_dyn_within_blocks(order)
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, indices: u32x8<S>) -> u8x32<S> {
        let mut words = indices.to_array();
        for word in &mut words {
            *word = u32::from_ne_bytes(self.pixels[*word as usize]);
        }
        u32x8::from_slice(indices.simd, &words).bitcast()
    }

    /// Nothing, if it has no pixels or too few.
    fn axes(&self) -> Option<[Axis; 2]> {
        let sides = [self.size.width, self.size.height];
        (!self.size.is_empty() && self.pixels.len() >= self.size.area())
            .then(|| [0, 1].map(|axis| Axis::new(self.cuts[axis], sides[axis], self.is_nearest)))
    }

    fn row(&self, y: usize) -> &[[u8; 4]] {
        &self.pixels[y * self.size.width as usize..][..self.size.width as usize]
    }
}

#[inline(always)]
fn resize<S: Simd>(simd: S, source: &[[u8; 4]], taps: &[Taps], out: &mut [Block]) {
    let mut padded = [[0; 4]; WINDOW];
    let source = if source.len() < WINDOW {
        padded[..source.len()].copy_from_slice(source);
        &padded
    } else {
        source
    };
    for (Taps { order, weights, loads }, block) in taps.iter().zip(out) {
        let (own, next): (u8x32<S>, u8x32<S>) = match loads {
            Loads::Windows([low, high]) => {
                let (low, high) = (&source[*low as usize..][..WINDOW], &source[*high as usize..][..WINDOW]);
                (halves(simd, &low[..4], &high[..4]), halves(simd, &low[1..], &high[1..]))
            }
            Loads::Pixels(pixels) => {
                let (own, next) = pairs(simd, source, &pixels[..4]).deinterleave(pairs(simd, source, &pixels[4..]));
                (own.bitcast(), next.bitcast())
            }
        };
        let (order, weights) = (u8x32::from_slice(simd, order), u16x16::from_slice(simd, weights));
        store(mix(own.swizzle_dyn_within_blocks(order), next.swizzle_dyn_within_blocks(order), weights), block);
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, low: &[[u8; 4]], high: &[[u8; 4]]) -> u8x32<S> {
    u8x16::from_slice(simd, low.as_flattened()).combine(u8x16::from_slice(simd, high.as_flattened()))
}

/// Four source pixels, each followed by its next.
#[inline(always)]
fn pairs<S: Simd>(simd: S, source: &[[u8; 4]], pixels: &[u32]) -> u32x8<S> {
    let mut pairs = [0; 4];
    for (pair, &pixel) in pairs.iter_mut().zip(pixels) {
        *pair = u64::from_ne_bytes(source[pixel as usize..pixel as usize + 2].as_flattened().as_chunks().0[0]);
    }
    u64x4::from_slice(simd, &pairs).bitcast()
}

#[inline(always)]
fn mix_rows<S: Simd>(simd: S, [upper, lower]: [&[Block]; 2], weight: u16, out: &mut [[u8; 4]]) {
    let (weights, (blocks, rest)) = (u16x16::splat(simd, weight), out.as_chunks_mut::<LANES>());
    for ((block, upper), lower) in blocks.iter_mut().zip(upper).zip(lower) {
        store(mix(load(simd, upper), load(simd, lower), weights), block);
    }
    if !rest.is_empty() {
        store(mix(load(simd, &upper[blocks.len()]), load(simd, &lower[blocks.len()]), weights), rest);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> u8x32<S> {
    u8x32::from_slice(simd, block.as_flattened())
}

/// Mixes each byte with that of `next`, which has the weight of its pair of bytes, and rounds to the nearest.
#[inline(always)]
fn mix<S: Simd>(own: u8x32<S>, next: u8x32<S>, weights: u16x16<S>) -> u8x32<S> {
    let (own, next): (u16x16<S>, u16x16<S>) = (own.bitcast(), next.bitcast());
    let kept = u16x16::splat(own.simd, PHASES) - weights;
    let low = (own & 255) * kept + (next & 255) * weights + PHASES / 2;
    let high = (own >> 8) * kept + (next >> 8) * weights + PHASES / 2;
    (low >> 8 | high & 0xff00).bitcast()
}

#[cfg(test)]
mod tests;
