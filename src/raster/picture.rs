//! A rectangle of premultiplied colour, and the two ways to make one: painting through coverage, and resampling.

use super::stretch::cubic;
use super::{Mask, Paint};
use crate::color::Premultiplied;
use crate::geometry::{PixelRect, Transform};
use crate::work::Work;

/// Red, green, blue and alpha for each pixel of `bounds`. No channel exceeds its alpha.
pub(crate) struct Picture {
    bounds: PixelRect,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// `pixels` has one premultiplied colour for each pixel of `bounds`, in reading order.
    pub fn new(bounds: PixelRect, pixels: impl Iterator<Item = [u8; 4]>) -> Self {
        Self { bounds, pixels: pixels.map(|pixel| pixel.map(|channel| channel.min(pixel[3]))).collect() }
    }

    /// The same, from pixels in which no channel exceeds its alpha.
    pub fn from_pixels(bounds: PixelRect, pixels: Vec<[u8; 4]>) -> Self {
        Self { bounds, pixels }
    }

    pub fn clear(bounds: PixelRect) -> Self {
        Self { bounds, pixels: vec![[0; 4]; bounds.area() as usize] }
    }

    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    /// The pixels from one on.
    pub fn tail(&self, x: i32, y: i32) -> &[[u8; 4]] {
        &self.pixels[self.bounds.index(x, y)..]
    }

    /// A copy of the part `area`, which lies inside it.
    pub fn part(&self, area: PixelRect) -> Self {
        let mut pixels = Vec::with_capacity(area.area() as usize);
        for y in area.top..area.bottom {
            pixels.extend_from_slice(&self.tail(area.left, y)[..area.width() as usize]);
        }
        Self { bounds: area, pixels }
    }

    /// Its rows, back to back.
    pub fn channels(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// No channel may come to exceed its alpha.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        &mut self.pixels
    }

    pub fn is_opaque(&self) -> bool {
        // Only a loop that cannot stop early is vectorised.
        let all = |run: &[[u8; 4]]| run.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel));
        self.pixels.chunks(256).all(|run| all(run) >> 24 == 255)
    }

    pub fn alpha(&self) -> Mask {
        let mut mask = Mask::new(self.bounds);
        mask.coverage_mut().iter_mut().zip(&self.pixels).for_each(|(coverage, pixel)| *coverage = pixel[3]);
        mask
    }

    /// Keeps as much of each pixel as `mask`, which has the same bounds, covers.
    pub fn multiply(&mut self, mask: &Mask) {
        let pixels = self.pixels.iter_mut().zip(mask.tail(self.bounds.left, self.bounds.top));
        for (pixel, &coverage) in pixels.filter(|(_, coverage)| **coverage < 255) {
            *pixel = pixel.map(|channel| ((u16::from(channel) * u16::from(coverage) + 127) / 255) as u8);
        }
    }

    /// Keeps `alpha` out of 255 of each pixel.
    pub fn fade(&mut self, alpha: u8) {
        for channel in self.pixels.as_flattened_mut() {
            *channel = ((u16::from(*channel) * u16::from(alpha) + 127) / 255) as u8;
        }
    }

    /// Blends `top`, moved by `offset`, over this.
    pub fn draw(&mut self, top: &Self, offset: [i32; 2]) {
        let area = top.bounds.moved(offset).intersection(self.bounds);
        Work::Shapes.spend(area.area(), 3);
        for y in area.top..area.bottom {
            let row = &mut self.pixels[self.bounds.index(area.left, y)..][..area.width() as usize];
            for (below, &above) in row.iter_mut().zip(top.tail(area.left - offset[0], y - offset[1])) {
                *below = Premultiplied(above).over(Premultiplied(*below)).0;
            }
        }
    }

    /// The part `area` of this picture as `transform` maps it, with nothing around it.
    ///
    /// The filter is a Catmull-Rom cubic, widened where the picture shrinks so that every source pixel counts. It
    /// visits a whole square for each pixel, which suits a glyph; a photo needs [`stretch`](Self::stretch).
    pub fn resample(&self, transform: Transform, area: PixelRect) -> Self {
        let back = transform.inverse();
        let spread = back.reach().map(|reach| reach.clamp(1.0, 4096.0));
        let edges = [[self.bounds.left, self.bounds.right], [self.bounds.top, self.bounds.bottom]];
        let [across, down] = [0, 1].map(|axis| (4.0 * spread[axis]).min(f64::from(edges[axis][1] - edges[axis][0])));
        if !Work::Shapes.spend(area.area(), (across * down + 24.0 * (spread[0] + spread[1])) as usize) {
            return Self::clear(area);
        }
        let mut weights = [Vec::new(), Vec::new()];
        let pixel = |(x, y): (i32, i32)| {
            let center = back.apply([f64::from(x) + 0.5, f64::from(y) + 0.5]);
            let [left, top] = [0, 1].map(|axis| taps(center[axis], spread[axis], edges[axis], &mut weights[axis]));
            let mut sum = [0.0; 4];
            for (y, down) in (top..).zip(&weights[1]).filter(|_| !weights[0].is_empty()) {
                for (pixel, across) in self.tail(left, y).iter().zip(&weights[0]) {
                    sum = std::array::from_fn(|i| sum[i] + f32::from(pixel[i]) * (across * down));
                }
            }
            sum.map(|channel| (channel + 0.5) as u8)
        };
        Self::new(area, (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| (x, y))).map(pixel))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.pixels)
    }
}

/// Lists the weights of the source pixels around `center` that lie between `edges`, and returns the first of those.
fn taps(center: f64, spread: f64, edges: [i32; 2], weights: &mut Vec<f32>) -> i32 {
    let [first, end] = [center - 2.0 * spread, center + 2.0 * spread].map(|at| PixelRect::edge((at - 0.5).ceil()));
    let weight = |pixel: i32| cubic((f64::from(pixel) + 0.5 - center) / spread);
    let total: f64 = (first..end).map(weight).sum();
    weights.clear();
    weights.extend((first.max(edges[0])..end.min(edges[1])).map(|pixel| (weight(pixel) / total) as f32));
    first.max(edges[0])
}

/// Paints areas that share out each pixel, so that every point has one owner and nothing is blended twice.
pub(crate) struct Mosaic {
    bounds: PixelRect,
    /// For each pixel, the sum of colours times their shares, and the sum of those shares.
    pixels: Vec<([u16; 4], u8)>,
    colors: Vec<[u8; 4]>,
}

impl Mosaic {
    pub fn new(bounds: PixelRect) -> Self {
        Self { bounds, pixels: vec![([0; 4], 0); bounds.area() as usize], colors: Vec::new() }
    }

    /// Gives `paint` what the earlier areas left of a new one, at the pixels that pass `within`. `union`, which lies
    /// inside the mosaic, is the coverage of the new area together with all the earlier ones.
    pub fn claim(&mut self, union: &Mask, paint: &Paint, within: impl Fn(i32, i32) -> bool) {
        let area = union.bounds();
        Work::Shapes.spend(area.area(), 3);
        self.colors.resize(area.width() as usize, [0; 4]);
        for y in area.top..area.bottom {
            paint.row(area.left, y, &mut self.colors);
            let pixels = self.pixels[self.bounds.index(area.left, y)..].iter_mut().zip(area.left..);
            for ((((sums, taken), x), &coverage), color) in pixels.zip(union.row(y)).zip(&self.colors) {
                if coverage > *taken && within(x, y) {
                    let share = u16::from(coverage - std::mem::replace(taken, coverage));
                    *sums = std::array::from_fn(|i| sums[i] + u16::from(color[i]) * share);
                }
            }
        }
    }

    pub fn finish(self) -> Picture {
        Picture::new(self.bounds, self.pixels.iter().map(|(sums, _)| sums.map(|sum| ((sum + 127) / 255) as u8)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stripes(period: usize) -> Picture {
        Picture::new(
            PixelRect::new(0, 0, 120, 120),
            (0..120 * 120).map(|i| if i % period == 0 { [255; 4] } else { [0, 0, 0, 255] }),
        )
    }

    #[test]
    fn shrinking_averages_fine_stripes_and_does_not_alias() {
        for scale in [0.1, 0.173, 0.25] {
            let small = stripes(3).resample(Transform::scale(scale, scale), PixelRect::new(3, 3, 6, 6));
            assert!(
                small.pixels.iter().all(|pixel| pixel[0].abs_diff(85) <= 4 && pixel[3] == 255),
                "{:?}",
                small.pixels
            );
        }
    }

    #[test]
    fn a_move_by_whole_pixels_copies_and_leaves_nothing_around() {
        let moved = stripes(3).resample(Transform::IDENTITY.with_offset([2.0, 0.0]), PixelRect::new(0, 0, 4, 1));
        assert_eq!(moved.pixels, [[0; 4], [0; 4], [255; 4], [0, 0, 0, 255]]);
    }
}
