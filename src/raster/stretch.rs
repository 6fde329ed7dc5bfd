//! Resizes a picture along its own axes, with an integer filter that runs down the columns and then along the rows.

mod passes;

use std::ops::Range;

use fearless_simd::{dispatch, i32x4, prelude::*};

use super::Picture;
use crate::geometry::PixelRect;
use crate::work::Work;

/// The weights of one pixel add up to exactly one in this many binary places, so a flat colour stays what it is.
pub(super) const WEIGHT_BITS: u32 = 14;
/// The binary places that are kept between the two passes.
pub(super) const SPARE_BITS: u32 = 6;

/// How one axis is stretched, in three pieces: what lies between two neighbours of `from` is drawn between the same two
/// of `to`. Both ascend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cuts {
    pub from: [f64; 4],
    pub to: [f64; 4],
}

impl Cuts {
    /// One piece.
    pub fn even(from: [f64; 2], to: [f64; 2]) -> Self {
        let [from, to] = [from, to].map(|[start, end]| [start, start, end, end]);
        Self { from, to }
    }

    pub fn is_even(self) -> bool {
        [self.from, self.to].iter().all(|cuts| cuts[0] == cuts[1] && cuts[2] == cuts[3])
    }

    /// The ends of each piece that takes any room, in the source and as it is drawn.
    pub fn pieces(self) -> impl Iterator<Item = [[f64; 2]; 2]> + Clone {
        (0..3).map(move |i| [self.from, self.to].map(|cuts| [cuts[i], cuts[i + 1]])).filter(|[_, to]| to[0] < to[1])
    }
}

/// The Catmull-Rom cubic, up to two pixels from its centre. It is zero at the other whole pixels, so at 1:1 it copies.
pub(super) const fn cubic(distance: f64) -> f64 {
    match distance.abs() {
        t @ ..1.0 => (1.5 * t - 2.5) * t * t + 1.0,
        t => ((2.5 - 0.5 * t) * t - 4.0) * t + 2.0,
    }
}

/// The colour for the sums of both passes.
#[inline(always)]
pub(super) fn settle(sums: [i32; 4]) -> [u8; 4] {
    const BITS: u32 = WEIGHT_BITS + SPARE_BITS;
    let round = |sum: i32| (sum + (1 << (BITS - 1))) >> BITS;
    let [mut red, mut green, mut blue, mut alpha] = [round(sums[0]), round(sums[1]), round(sums[2]), round(sums[3])];
    // The cubic overshoots beside an edge. Cutting down alpha alone would leave a bright rim there.
    if alpha > 255 {
        [red, green, blue, alpha] = [red, green, blue, alpha].map(|channel| (channel * 255 + alpha / 2) / alpha);
    }
    let within = |channel: i32| channel.min(alpha).max(0) as u8;
    [within(red), within(green), within(blue), within(alpha)]
}

/// For each pixel along one axis, the source pixels that count and their weights.
struct Taps {
    /// The first source pixel, and a range of `weights`.
    runs: Vec<(usize, Range<usize>)>,
    weights: Vec<i16>,
}

impl Taps {
    /// A pixel reads only the piece in which its centre lies, or the nearest, so nothing bleeds in and no edge fades.
    fn new(cuts: Cuts, side: u32, is_nearest: bool, pixels: Range<i32>) -> Self {
        let mut taps = Self { runs: Vec::with_capacity(pixels.len()), weights: Vec::new() };
        let mut weights = Vec::new();
        for at in pixels.map(|pixel| f64::from(pixel) + 0.5) {
            let piece = cuts.pieces().reduce(|last, next| if at < next[1][0] { last } else { next });
            let [from, to] = piece.unwrap_or([[0.0, side.into()], [at - 0.5, at + 0.5]]);
            let low = from[0].floor().clamp(0.0, f64::from(side - 1));
            let high = from[1].ceil().clamp(low + 1.0, side.into());
            let step = (from[1] - from[0]) / (to[1] - to[0]);
            let (center, spread) = ((from[0] + (at - to[0]) * step).clamp(low, high), step.clamp(1.0, high - low));
            if is_nearest {
                taps.push(center.min(high - 1.0) as usize, &[1.0]);
                continue;
            }
            let [first, end] = [-2.0, 2.0].map(|by| (center + by * spread - 0.5).ceil().clamp(low, high) as usize);
            weights.clear();
            weights.extend((first as u32..end as u32).map(|pixel| cubic((f64::from(pixel) + 0.5 - center) / spread)));
            taps.push(first, &weights);
        }
        taps
    }

    fn push(&mut self, first: usize, weights: &[f64]) {
        let scale = f64::from(1 << WEIGHT_BITS) / weights.iter().sum::<f64>();
        let (start, mut sum, mut given) = (self.weights.len(), 0.0, 0);
        // Rounding the running sum, and not each weight, keeps the total exact.
        self.weights.extend(weights.iter().map(|weight| {
            sum += weight * scale;
            // This is `floor`, which is a call on processors with no instruction for it.
            let due = (sum + 0.5) as i32 - i32::from(f64::from((sum + 0.5) as i32) > sum + 0.5);
            (due - std::mem::replace(&mut given, due)) as i16
        }));
        let own = &self.weights[start..];
        let skipped = own.iter().take_while(|&&weight| weight == 0).count();
        let end = own.iter().rposition(|&weight| weight != 0).map_or(skipped, |last| last + 1);
        self.runs.push((first + skipped, start + skipped..start + end));
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (usize, &[i16])> {
        self.runs.iter().map(|(first, own)| (*first, &self.weights[own.clone()]))
    }
}

impl Picture {
    /// The part `area` of this picture, whose corner must be the origin, stretched along x and y. Its edges run on
    /// for ever.
    ///
    /// The filter widens where the picture shrinks, so every source pixel counts. With `is_nearest`, each pixel is a copy
    /// of the one under its centre instead. No pixel depends on `area`.
    pub fn stretch(&self, [x, y]: [Cuts; 2], is_nearest: bool, area: PixelRect) -> Self {
        let across = Taps::new(x, self.bounds().width(), is_nearest, area.left..area.right);
        let down = Taps::new(y, self.bounds().height(), is_nearest, area.top..area.bottom);
        let mut pixels = vec![[0; 4]; area.area() as usize];
        let taps = (across.weights.len() as u64 / 4 + 1) * down.weights.len() as u64;
        let cost = taps / 2 + 2 * across.weights.len() as u64 * u64::from(area.height());
        if !area.is_empty() && Work::Shapes.spend(cost + 20 * (across.weights.len() + down.weights.len()) as u64, 1) {
            dispatch!(super::simd::level(), simd => self.filter(simd, &across, &down, &mut pixels));
        }
        Self::from_pixels(area, pixels)
    }

    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, across: &Taps, down: &Taps, pixels: &mut [[u8; 4]]) {
        let left = across.iter().map(|(first, _)| first).min().unwrap_or(0);
        let right = across.iter().map(|(first, weights)| first + weights.len()).max().unwrap_or(left);
        // Where vectors are only emulated, as on 32-bit ARM, these plain loops are the faster.
        if !simd.level().is_fallback() {
            return passes::filter(simd, self, left..right, [across, down], pixels);
        }
        let mut sums = vec![0; (right - left) * 4];
        let source = |y: usize| &self.tail(left as i32, y as i32).as_flattened()[..(right - left) * 4];
        for (row, (top, weights)) in pixels.chunks_exact_mut(across.runs.len()).zip(down.iter()) {
            sums.fill(1 << (WEIGHT_BITS - SPARE_BITS - 1));
            // Two rows at a time halve the trips through the sums.
            for (pair, y) in weights.chunks(2).zip((top..).step_by(2)) {
                let (upper, lower) = (i32::from(pair[0]), i32::from(pair.get(1).copied().unwrap_or(0)));
                for ((sum, &a), &b) in sums.iter_mut().zip(source(y)).zip(source(y + pair.len() - 1)) {
                    *sum += i32::from(a) * upper + i32::from(b) * lower;
                }
            }
            for sum in &mut sums {
                *sum >>= WEIGHT_BITS - SPARE_BITS;
            }
            for (pixel, (first, weights)) in row.iter_mut().zip(across.iter()) {
                let mut total = i32x4::splat(simd, 0);
                for (column, &weight) in sums.as_chunks::<4>().0[first - left..].iter().zip(weights) {
                    total += i32x4::from_slice(simd, column) * i32::from(weight);
                }
                *pixel = settle(total.into());
            }
        }
    }
}

#[cfg(test)]
mod tests;
