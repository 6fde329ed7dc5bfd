//! A Gaussian blur of coverage, whose cost does not grow with its radius.
//!
//! A wide blur averages the coverage into cells, blurs those with a short kernel and interpolates back. The kernel is
//! narrowed by the spread that the averaging and the interpolation add.

use std::ops::Range;

use super::Mask;
use crate::geometry::PixelRect;

/// Standard deviations in 256ths of a pixel, along x and y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Blur([u32; 2]);

impl Blur {
    /// The largest standard deviation in pixels. It bounds the area that one tile has to read.
    const MAX: f64 = 512.0;

    /// A blur with these standard deviations in pixels, unless it is too slight to change a pixel.
    pub fn new(deviation: [f64; 2]) -> Option<Self> {
        deviation.iter().any(|&d| d > 0.2).then(|| Self(deviation.map(|d| (d.min(Self::MAX) * 256.0 + 0.5) as u32)))
    }

    /// How far past a shape its blur is drawn. Beyond three deviations less than half a level is left.
    pub fn reach(self) -> [i32; 2] {
        self.0.map(|deviation| (deviation * 3).div_ceil(256) as i32)
    }

    /// The blurred coverage within `area` of a shape that lies within `bounds`, and whose coverage `source` draws.
    pub fn apply(self, bounds: PixelRect, area: PixelRect, source: impl FnOnce(PixelRect) -> Mask) -> Mask {
        let (x, y) = (Axis::new(self.0[0], area.left..area.right), Axis::new(self.0[1], area.top..area.bottom));
        let (across, down) = (x.pixels_read(), y.pixels_read());
        let needed = PixelRect::from_edges(across.start, down.start, across.end, down.end).intersection(bounds);
        let mut out = Mask::new(area);
        if needed.is_empty() {
            return out;
        }
        let source = source(needed);

        let (read_width, width) = (x.cells_read().len(), x.cells.len());
        let mut cells = vec![0.0; read_width * y.cells_read().len()];
        for row in needed.top..needed.bottom {
            let sums = &mut cells[((row - down.start) >> y.shift) as usize * read_width..][..read_width];
            for (column, &coverage) in ((needed.left - across.start) as usize..).zip(source.row(row)) {
                sums[column >> x.shift] += f32::from(coverage);
            }
        }
        let mut rows = vec![0.0; width * y.cells_read().len()];
        for (from, to) in cells.chunks(read_width).zip(rows.chunks_mut(width)) {
            x.convolve(from, 1, to);
        }
        let mut blurred = vec![0.0; width * y.cells.len()];
        for (row, to) in blurred.chunks_mut(width).enumerate() {
            y.convolve(&rows[row * width..], width, to);
        }

        let columns: Vec<_> = (area.left..area.right).map(|column| x.between(column)).collect();
        let mut line = vec![0.0; width];
        for row in area.top..area.bottom {
            let (above, part) = y.between(row);
            let (upper, lower) = blurred[above * width..].split_at(width);
            for ((mixed, upper), lower) in line.iter_mut().zip(upper).zip(lower) {
                *mixed = upper + (lower - upper) * part;
            }
            for (pixel, &(before, part)) in out.row_mut(row).iter_mut().zip(&columns) {
                *pixel = (line[before] + (line[before + 1] - line[before]) * part + 0.5) as u8;
            }
        }
        out
    }
}

/// The blur along one axis.
struct Axis {
    /// A cell is `1 << shift` pixels long.
    shift: u32,
    /// The weights of neighbouring cells' sums.
    kernel: Vec<f32>,
    /// The cells between which the wanted pixels lie.
    cells: Range<i32>,
}

impl Axis {
    fn new(deviation: u32, pixels: Range<i32>) -> Self {
        // Three to six cells to a deviation keep the interpolation within a level of the true curve.
        let shift = (deviation / (3 * 256)).checked_ilog2().unwrap_or(0);
        let (cell, deviation) = (f64::from(1 << shift), f64::from(deviation) / 256.0);
        let added = if shift == 0 { 0.0 } else { (cell * cell - 1.0) / 12.0 + cell * cell / 6.0 };
        let variance = ((deviation * deviation - added) / (cell * cell)).max(1e-6);
        let radius = (3.5 * variance.sqrt()).ceil() as i32;
        let weights: Vec<f64> = (-radius..=radius).map(|i| libm::exp(f64::from(-i * i) / (2.0 * variance))).collect();
        let total = weights.iter().sum::<f64>() * cell;
        let kernel = weights.iter().map(|weight| (weight / total) as f32).collect();
        Self { shift, kernel, cells: (pixels.start >> shift) - 1..((pixels.end - 1) >> shift) + 2 }
    }

    fn cells_read(&self) -> Range<i32> {
        let radius = self.kernel.len() as i32 / 2;
        self.cells.start - radius..self.cells.end + radius
    }

    fn pixels_read(&self) -> Range<i32> {
        let cells = self.cells_read();
        cells.start << self.shift..cells.end << self.shift
    }

    /// Adds to each of `to` the weighted values of `from` that start at its index and lie `stride` apart.
    fn convolve(&self, from: &[f32], stride: usize, to: &mut [f32]) {
        for (tap, weight) in self.kernel.iter().enumerate() {
            for (sum, value) in to.iter_mut().zip(&from[tap * stride..]) {
                *sum += weight * value;
            }
        }
    }

    /// The last cell whose centre is not past this pixel's, and how far the pixel is towards the next.
    fn between(&self, pixel: i32) -> (usize, f32) {
        let at = ((pixel - (self.cells.start << self.shift)) as f32 + 0.5) / (1 << self.shift) as f32 - 0.5;
        (at as usize, at - (at as usize) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blurred_box_matches_the_error_function() {
        let bounds = PixelRect::new(-13, 5, 90, 41);
        let solid = |area: PixelRect| {
            let mut mask = Mask::new(area);
            (area.top..area.bottom).for_each(|y| mask.row_mut(y).fill(255));
            mask
        };
        let share = |pixel: i32, from: i32, to: i32, deviation: f64| {
            let below = |edge: i32| libm::erf((f64::from(edge - pixel) - 0.5) / deviation / 2f64.sqrt()) / 2.0;
            below(to) - below(from)
        };
        for [across, down] in [[2.0, 2.0], [5.9, 3.0], [6.0, 13.0], [30.0, 24.0]] {
            let blur = Blur::new([across, down]).unwrap();
            let area = bounds.grown(blur.reach());
            let mask = blur.apply(bounds, area, solid);
            for y in area.top..area.bottom {
                for (x, &got) in (area.left..).zip(mask.row(y)) {
                    let want =
                        255.0 * share(x, bounds.left, bounds.right, across) * share(y, bounds.top, bounds.bottom, down);
                    assert!((f64::from(got) - want).abs() < 2.0, "{got} for {want} at {x}, {y} with {across}, {down}");
                }
            }
        }
    }
}
