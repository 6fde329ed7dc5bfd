//! Holds the filter to plain arithmetic.

use super::*;
use crate::raster::simd::at_each_level;

struct Random(u64);

impl Random {
    fn below(&mut self, end: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % end
    }

    /// Opaque or not, and either noise or only the extremes, which overshoot the most.
    fn picture(&mut self) -> Picture {
        let most = [3, 40, 150][self.below(3) as usize];
        let bounds = PixelRect::new(0, 0, 1 + self.below(most), 1 + self.below(most));
        let (least_alpha, is_harsh) = (self.below(2) as u8 * 255, self.below(2) == 0);
        let mut channel = || if is_harsh { self.below(2) * 255 } else { self.below(256) } as u8;
        Picture::new(bounds, (0..bounds.area()).map(|_| [channel(), channel(), channel(), channel().max(least_alpha)]))
    }

    /// All of a side, a part of it, or three pieces.
    fn cuts(&mut self, side: u32) -> Cuts {
        let [from, to] = [side, 1 + self.below(60)].map(|end| {
            let mut cuts = [0; 4].map(|_| f64::from(self.below(8 * end + 1)) / 8.0);
            cuts.sort_by(f64::total_cmp);
            cuts
        });
        match self.below(3) {
            0 => Cuts::even([0.0, side.into()], [0.0, to[3].floor() + 1.0]),
            1 => Cuts::even([from[0], from[3]], [to[0], to[3]]),
            _ => Cuts { from, to },
        }
    }
}

fn plain(picture: &Picture, across: &Taps, down: &Taps) -> Vec<[u8; 4]> {
    const BITS: u32 = WEIGHT_BITS - SPARE_BITS;
    fn sum((first, weights): (usize, &[i16]), value: impl Fn(i32) -> i32) -> i32 {
        weights.iter().zip(first as i32..).map(|(&weight, at)| i32::from(weight) * value(at)).sum()
    }
    let pixel = |columns, rows| {
        settle([0, 1, 2, 3].map(|channel| {
            sum(columns, |x| (sum(rows, |y| picture.tail(x, y)[0][channel].into()) + (1 << (BITS - 1))) >> BITS)
        }))
    };
    down.iter().flat_map(|rows| across.iter().map(move |columns| pixel(columns, rows))).collect()
}

#[test]
fn every_instruction_set_gives_the_bytes_of_plain_arithmetic() {
    let mut random = Random(1);
    for case in 0..400 {
        let (picture, is_nearest) = (random.picture(), random.below(8) == 0);
        let [width, height] = [picture.bounds().width(), picture.bounds().height()];
        let cuts = [random.cuts(width), random.cuts(height)];
        let [left, top] = [0; 2].map(|_| random.below(8) as i32 - 3);
        let area = PixelRect::new(left, top, 1 + random.below(40), 1 + random.below(20));
        let across = Taps::new(cuts[0], width, is_nearest, area.left..area.right);
        let expected = plain(&picture, &across, &Taps::new(cuts[1], height, is_nearest, area.top..area.bottom));
        at_each_level(|level| {
            let stretched = picture.stretch(cuts, is_nearest, area);
            assert!(stretched.channels() == expected.as_flattened(), "case {case} differs with {level:?}");
        });
    }
}

#[test]
fn weights_are_rounded_to_the_nearest_on_both_sides_of_zero() {
    let mut taps = Taps { runs: Vec::new(), weights: Vec::new() };
    taps.push(0, &[-100.75, -0.5, -0.25, 202.0, 16_283.5]);
    assert_eq!(taps.weights, [-101, 0, 0, 202, 16_283]);
}
