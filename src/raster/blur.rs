//! A Gaussian blur of coverage, whose cost does not grow with its radius.
//!
//! For a wide blur the shape is drawn small, on cells of several pixels. Those are blurred with a short kernel, and
//! enlarged by a quadratic spline. The kernel is narrowed by the spread that the cells and the spline add.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u16x16};

use super::Mask;
use super::simd::high_product;
use crate::geometry::{PixelRect, Transform};
use crate::work::Work;

/// Values are coverage times 128, so that the sum of two fits. Weights are out of 65,536.
const FRACTION: u32 = 7;
/// The values that a kernel works on at once. Every line has this many to spare at its end.
const RUN: usize = 32;

/// Standard deviations in 256ths of a pixel, along x and y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Blur([u32; 2]);

impl Blur {
    /// The largest standard deviation in pixels.
    const MAX: f64 = 512.0;

    /// A blur with these standard deviations in pixels, unless it is too slight to change a pixel.
    pub fn new(deviation: [f64; 2]) -> Option<Self> {
        deviation.iter().any(|&d| d > 0.2).then(|| Self(deviation.map(|d| (d.min(Self::MAX) * 256.0 + 0.5) as u32)))
    }

    /// How far past a shape its blur is drawn. Beyond three deviations less than half a level is left.
    pub fn reach(self) -> [i32; 2] {
        self.0.map(|deviation| (deviation * 3).div_ceil(256) as i32)
    }

    /// How far from a change in a shape the rounding of its blur may change. That counts the whole kernel and the spline.
    pub fn support(self) -> [i32; 2] {
        self.0.map(|deviation| (deviation * 5).div_ceil(256) as i32 + 4)
    }

    /// The blurred coverage within `area` of a shape that lies within `bounds`. `source` draws the shape's coverage,
    /// given a map from pixels to cells, and the cells that are needed.
    pub fn apply(self, bounds: PixelRect, area: PixelRect, source: impl FnOnce(Transform, PixelRect) -> Mask) -> Mask {
        let (x, y) = (Axis::new(self.0[0], area.left..area.right), Axis::new(self.0[1], area.top..area.bottom));
        let (across, down) = (x.cells_read(), y.cells_read());
        let read = PixelRect::from_edges(across.start, down.start, across.end, down.end);
        let to_cells = Transform::scale(1.0 / f64::from(1 << x.shift), 1.0 / f64::from(1 << y.shift));
        let (across, down) = (x.cells_of(bounds.left..bounds.right), y.cells_of(bounds.top..bounds.bottom));
        let needed = PixelRect::from_edges(across.start, down.start, across.end, down.end).intersection(read);
        let mut out = Mask::new(area);
        if !needed.is_empty() && Work::Shapes.spend(read.area() + area.area(), 1) {
            let cells = Rows::from_mask(&source(to_cells, needed), read);
            dispatch!(super::simd::level(), simd => cells.blur(simd, &x, &y).enlarge(simd, &x, &y, &mut out));
        }
        out
    }
}

/// The blur along one axis.
struct Axis {
    /// A cell is `1 << shift` pixels long.
    shift: u32,
    /// The weights of two cells, from the middle outwards. The middle one counts as two.
    kernel: Vec<u16>,
    /// The cells from which the wanted pixels are enlarged.
    cells: Range<i32>,
}

impl Axis {
    fn new(deviation: u32, pixels: Range<i32>) -> Self {
        // With this many cells to a deviation or more, a result is within two levels of the true curve.
        const CELLS: f64 = 2.5;
        let deviation = f64::from(deviation) / 256.0;
        let shift = ((deviation / CELLS) as u32).checked_ilog2().unwrap_or(0);
        let cell = f64::from(1 << shift);
        let variance = ((deviation * deviation - (cell * cell - 1.0) / 3.0) / (cell * cell)).max(1e-6);
        let weight = |i: i32| libm::exp(f64::from(-i * i) / (2.0 * variance));
        let radius = (3.3 * variance.sqrt()).ceil() as i32;
        let total: f64 = (-radius..=radius).map(weight).sum();
        let mut kernel: Vec<_> = (0..=radius).map(|i| (weight(i) / total * 65536.0 + 0.5) as u16).collect();
        kernel[0] = (1 << 15) - kernel[1..].iter().sum::<u16>();
        let mut axis = Self { shift, kernel, cells: 0..0 };
        let Range { start, end } = axis.cells_of(pixels);
        axis.cells = start - 1..end + 1;
        axis
    }

    fn radius(&self) -> usize {
        self.kernel.len() - 1
    }

    fn cells_of(&self, pixels: Range<i32>) -> Range<i32> {
        pixels.start >> self.shift..((pixels.end - 1) >> self.shift) + 1
    }

    fn cells_read(&self) -> Range<i32> {
        self.cells.start - self.radius() as i32..self.cells.end + self.radius() as i32
    }

    /// Sets `to[i]`, for each of `part` and a few more, from the values of `from` that start at `i` and lie `stride` apart.
    #[inline(always)]
    fn convolve<S: Simd>(&self, simd: S, from: &[u16], stride: usize, to: &mut [u16], part: Range<usize>) {
        for start in part.step_by(RUN) {
            let (middle, mut sums) = (start + self.radius() * stride, [u16x16::splat(simd, 0); 2]);
            for (tap, &weight) in self.kernel.iter().enumerate() {
                let (before, after) = (&from[middle - tap * stride..][..RUN], &from[middle + tap * stride..][..RUN]);
                sums[0] += high_product(load(simd, before, 0) + load(simd, after, 0), weight);
                sums[1] += high_product(load(simd, before, 16) + load(simd, after, 16), weight);
            }
            sums[0].combine(sums[1]).store_slice(&mut to[start..][..RUN]);
        }
    }
}

/// Rows of values, each with the columns outside which it is zero.
struct Rows {
    values: Vec<u16>,
    stride: usize,
    inked: Vec<Range<usize>>,
}

impl Rows {
    fn new(width: usize, height: usize) -> Self {
        Self { values: vec![0; (width + RUN) * height], stride: width + RUN, inked: vec![0..0; height] }
    }

    /// `area` holds all of the mask.
    fn from_mask(mask: &Mask, area: PixelRect) -> Self {
        let (mut rows, bounds) = (Self::new(area.width() as usize, area.height() as usize), mask.bounds());
        for y in bounds.top..bounds.bottom {
            let (row, inked, left) = ((y - area.top) as usize, mask.inked(y), (bounds.left - area.left) as usize);
            rows.inked[row] = left + inked.start..left + inked.end;
            let values = &mut rows.values[row * rows.stride + left + inked.start..];
            values.iter_mut().zip(&mask.row(y)[inked]).for_each(|(to, &from)| *to = u16::from(from) << FRACTION);
        }
        rows
    }

    fn inked_in(&self, rows: Range<usize>) -> Range<usize> {
        let inked = self.inked[rows].iter().filter(|inked| !inked.is_empty()).cloned();
        inked.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
    }

    /// The blurred cells, already enlarged along x. Column zero is the last pixel of the first cell.
    #[inline(always)]
    fn blur<S: Simd>(&self, simd: S, x: &Axis, y: &Axis) -> Self {
        let mut out = Self::new(x.cells.len() << x.shift, y.cells.len());
        let [mut line, mut other] = [0; 2].map(|_| vec![0; out.stride.max(self.stride) + RUN]);
        for (row, to) in out.values.chunks_mut(out.stride).enumerate() {
            let inked = self.inked_in(row..row + 2 * y.radius() + 1);
            if inked.is_empty() {
                continue;
            }
            other.fill(0);
            y.convolve(simd, &self.values[row * self.stride..], self.stride, &mut other, inked.clone());
            // With one empty cell at each end, where there is room, so that enlarging reads nothing stale.
            let mut part = inked.start.saturating_sub(2 * x.radius() + 1)..(inked.end + 1).min(x.cells.len());
            x.convolve(simd, &other, 1, &mut line, part.clone());
            for _ in 0..x.shift {
                part = double(simd, &line, &mut other, part);
                std::mem::swap(&mut line, &mut other);
            }
            to[part.clone()].copy_from_slice(&line[part.clone()]);
            out.inked[row] = part;
        }
        out
    }

    #[inline(always)]
    fn enlarge<S: Simd>(&self, simd: S, x: &Axis, y: &Axis, out: &mut Mask) {
        let (area, cell) = (out.bounds(), 1 << y.shift);
        let skipped = (area.left - ((x.cells.start + 1) << x.shift) + 1) as usize;
        let mut line = vec![0; out.stride() + RUN];
        for pixel_row in area.top..area.bottom {
            let (above, phase) = (((pixel_row >> y.shift) - y.cells.start - 1) as usize, pixel_row & (cell - 1));
            let share = |near: i32| (((near * (near + 1)) << 15) >> (2 * y.shift)) as u16;
            let (up, down) = (share(cell - 1 - phase), share(phase));
            let inked = self.inked_in(above..above + 3);
            let [start, end] = [inked.start, inked.end].map(|column| column.saturating_sub(skipped).min(out.stride()));
            let rows = &self.values[above * self.stride + skipped..];
            for column in (start..end).step_by(16) {
                let sum = high_product(load(simd, rows, column), up)
                    + high_product(load(simd, rows, self.stride + column), u16::MAX - up - down)
                    + high_product(load(simd, rows, 2 * self.stride + column), down);
                let (low, high) = ((sum + (1 << (FRACTION - 1))) >> FRACTION).split();
                low.narrow(high).store_slice(&mut line[column..column + 16]);
            }
            out.row_mut(pixel_row)[start..end].copy_from_slice(&line[start..end]);
        }
    }
}

/// Puts two values between each two of `part`, a quarter of the way from either, and tells where they are.
#[inline(always)]
fn double<S: Simd>(simd: S, from: &[u16], to: &mut [u16], part: Range<usize>) -> Range<usize> {
    for at in part.clone().step_by(16) {
        let (left, right) = (load(simd, from, at), load(simd, from, at + 1));
        let quarter = (right >> 2) - (left >> 2);
        let (low, high) = (left + quarter).interleave(right - quarter);
        low.combine(high).store_slice(&mut to[2 * at..][..RUN]);
    }
    2 * part.start..2 * (part.end - 1)
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[u16], at: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &values[at..at + 16])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{FillRule, Path, Rect};
    use crate::raster::Coverage;

    #[test]
    fn a_blurred_box_matches_the_error_function() {
        let (bounds, path) = (PixelRect::new(-13, 5, 90, 41), Path::rect(Rect::new(-13.0, 5.0, 90.0, 41.0)));
        let solid = |to_cells, cells| Coverage::default().fill(&path, FillRule::NonZero, to_cells, cells);
        let share = |pixel: i32, from: i32, to: i32, deviation: f64| {
            let below = |edge: i32| libm::erf((f64::from(edge - pixel) - 0.5) / deviation / 2f64.sqrt()) / 2.0;
            below(to) - below(from)
        };
        let coarsest = [[5.0, 5.0], [10.0, 10.0], [20.0, 40.0], [80.0, 80.0]];
        for [across, down] in [[2.0, 2.0], [5.9, 3.0], [6.0, 13.0], [30.0, 24.0]].into_iter().chain(coarsest) {
            let blur = Blur::new([across, down]).unwrap();
            for area in [bounds.grown(blur.reach()), PixelRect::new(-17, 3, 37, 9), PixelRect::new(70, 40, 1, 1)] {
                let mask = blur.apply(bounds, area, solid);
                for y in area.top..area.bottom {
                    for (x, &got) in (area.left..).zip(mask.row(y)) {
                        let want = 255.0
                            * share(x, bounds.left, bounds.right, across)
                            * share(y, bounds.top, bounds.bottom, down);
                        assert!((f64::from(got) - want).abs() < 2.0, "{got} for {want} at {x}, {y}: {across}, {down}");
                    }
                }
            }
        }
    }
}
