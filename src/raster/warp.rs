//! Turns, mirrors or enlarges a picture that is already about as fine as the screen.

use fearless_simd::{dispatch, i32x4, prelude::*};

use super::Picture;
use super::stretch::{SPARE_BITS, WEIGHT_BITS, cubic, settle};
use crate::geometry::{PixelRect, Transform};
use crate::work::Work;

/// The places between two pixels' centres that are told apart.
const PHASES: usize = 256;

/// For each phase, the weights of the four nearest pixels. One along x times one along y is what [`settle`] expects.
const WEIGHTS: [[i32; 4]; PHASES] = {
    const ONE: i32 = 1 << ((WEIGHT_BITS + SPARE_BITS) / 2);
    const fn weight(pixel: f64, phase: usize) -> i32 {
        (cubic(pixel - phase as f64 / PHASES as f64) * ONE as f64).round() as i32
    }
    let (mut table, mut phase) = ([[0; 4]; PHASES], 0);
    while phase < PHASES {
        let [before, next, last] = [weight(-1.0, phase), weight(1.0, phase), weight(2.0, phase)];
        table[phase] = [before, ONE - before - next - last, next, last];
        phase += 1;
    }
    table
};

impl Picture {
    /// The pixels of `area`, each read where `back` takes it in a picture of `bounds`, whose edges run on for ever.
    /// `make` is asked for the part of that picture which is needed.
    ///
    /// The filter does not widen, so `back` should move by about a pixel or less for each of `area`.
    pub fn warp(bounds: PixelRect, back: Transform, area: PixelRect, make: impl FnOnce(PixelRect) -> Self) -> Self {
        let corners =
            [[area.left, area.top], [area.right, area.top], [area.left, area.bottom], [area.right, area.bottom]];
        let needed = corners.map(|corner| {
            let [x, y] = back.apply(corner.map(f64::from)).map(PixelRect::edge);
            PixelRect::new(x.clamp(bounds.left, bounds.right - 1), y.clamp(bounds.top, bounds.bottom - 1), 1, 1)
        });
        let source =
            make(needed.into_iter().fold(PixelRect::EMPTY, PixelRect::union).grown([3; 2]).intersection(bounds));
        let mut pixels = vec![[0; 4]; area.area() as usize];
        if Work::Shapes.spend(area.area(), 20) {
            dispatch!(super::simd::level(), simd => source.sample(simd, back, area, &mut pixels));
        }
        Self::from_pixels(area, pixels)
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, back: Transform, area: PixelRect, pixels: &mut [[u8; 4]]) {
        let bounds = self.bounds();
        let (source, width) = (self.tail(bounds.left, bounds.top), bounds.width() as usize);
        for (row, y) in pixels.chunks_exact_mut(area.width() as usize).zip(area.top..) {
            for (pixel, x) in row.iter_mut().zip(area.left..) {
                let [u, v] = back.apply([f64::from(x) + 0.5, f64::from(y) + 0.5]);
                let (columns, across) = nearest(u, bounds.left, bounds.right);
                let (rows, down) = nearest(v, bounds.top, bounds.bottom);
                let mut total = i32x4::splat(simd, 0);
                for (row, down) in rows.into_iter().zip(down) {
                    let mut sum = i32x4::splat(simd, 0);
                    for (column, across) in columns.into_iter().zip(across) {
                        sum += i32x4::from_slice(simd, &source[row * width + column].map(i32::from)) * across;
                    }
                    total += sum * down;
                }
                *pixel = settle(total.into());
            }
        }
    }
}

/// The four pixels around `at`, counted from `low` and held below `high`, and their weights.
#[inline(always)]
fn nearest(at: f64, low: i32, high: i32) -> ([usize; 4], [i32; 4]) {
    let phases = ((at - 0.5) * PHASES as f64 + 0.5).floor().clamp(-1e15, 1e15) as i64;
    let (pixel, last) = (phases.div_euclid(PHASES as i64) - i64::from(low), i64::from(high - low - 1));
    let held = |by: i64| (pixel + by).min(last).max(0) as usize;
    ([held(-1), held(0), held(1), held(2)], WEIGHTS[phases.rem_euclid(PHASES as i64) as usize])
}
