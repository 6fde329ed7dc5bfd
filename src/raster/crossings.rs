//! Where sample lines enter and leave a shape, and the coverage that follows from that. All of it is in integers.

use fearless_simd::{dispatch, i16x16, i32x16, prelude::*, u8x16, u16x16};

use super::Mask;
use crate::geometry::PixelRect;
use crate::work::Work;

/// Sample lines to a row of pixels. Line `k` lies at `y = (k + 0.5) / LINES`.
pub(crate) const LINES: i32 = 16;
/// Steps of x to a pixel.
pub(crate) const STEPS: i32 = 256;

/// A [`Crossing`] in memory.
pub(super) type Lanes = [i32; LINES as usize];

/// For each line of a row, a place in steps and how the winding changes there, packed so that they sort by place.
#[derive(Clone, Copy)]
pub(super) struct Crossing<S: Simd>(i32x16<S>);

const WINDING_BITS: u32 = 9;
/// The winding changes by less than this at one crossing.
const NO_WINDING: i32 = 1 << (WINDING_BITS - 1);
/// Places are less than this many pixels from zero.
pub(super) const MAX_WIDTH: u32 = (1 << (31 - WINDING_BITS)) / STEPS as u32;

impl<S: Simd> Crossing<S> {
    #[inline(always)]
    pub fn new(x: i32x16<S>, winding: i32x16<S>) -> Self {
        Self((x << WINDING_BITS) + winding + NO_WINDING)
    }

    #[inline(always)]
    pub fn load(simd: S, lanes: &Lanes, shift: i32) -> Self {
        Self(i32x16::from_slice(simd, lanes) + (shift << WINDING_BITS))
    }

    /// The same, with what lies outside `0..=right` moved to the nearer end.
    #[inline(always)]
    pub fn clamped(self, right: i32) -> Self {
        Self::new(self.x().max(0).min(right), self.winding())
    }

    #[inline(always)]
    pub fn lanes(self) -> Lanes {
        self.0.to_array()
    }

    #[inline(always)]
    fn x(self) -> i32x16<S> {
        self.0 >> WINDING_BITS
    }

    #[inline(always)]
    fn winding(self) -> i32x16<S> {
        (self.0 & (2 * NO_WINDING - 1)) - NO_WINDING
    }

    /// Keeps each lane of `sorted` in order of place. It is quick if this belongs near the end. Tells whether work may go on.
    #[inline(always)]
    pub fn insert_into(self, sorted: &mut Vec<Lanes>) -> bool {
        let (mut least, mut place) = (self.0, sorted.len());
        sorted.push(least.to_array());
        while place > 0 {
            let before = i32x16::from_slice(least.simd, &sorted[place - 1]);
            if !(least | (2 * NO_WINDING - 1)).simd_lt(before).any_true() {
                break;
            }
            least.max(before).store_slice(&mut sorted[place]);
            (least, place) = (least.min(before), place - 1);
            least.store_slice(&mut sorted[place]);
        }
        may_sort(sorted.len() - place)
    }
}

/// Counts the places by which something has moved in a sort, if they are many. Tells whether work may go on.
#[inline(always)]
pub(super) fn may_sort(moves: usize) -> bool {
    moves < 16 || Work::Shapes.spend(moves, 7)
}

/// The crossings of some rows. Along each line the winding goes from 0 to 1 and back.
#[derive(Clone, Default)]
pub(super) struct Crossings {
    lanes: Vec<Lanes>,
    /// Where each row's end.
    ends: Vec<u32>,
}

impl Crossings {
    pub fn clear(&mut self) {
        self.lanes.clear();
        self.ends.clear();
    }

    /// Adds a row: the places from 0 to `right` where the `significant` bits of the winding become zero, or cease to be.
    /// It starts as `winding`, and changes at each of `sorted`.
    #[inline(always)]
    pub fn push_row<S: Simd>(&mut self, mut winding: i32x16<S>, sorted: &[Lanes], significant: i32, right: i32) {
        let (simd, everywhere) = (winding.simd, i32x16::splat(winding.simd, -1));
        let mut outside = (winding & significant).simd_eq(0).to_vector();
        self.push_changes(i32x16::splat(simd, 0), everywhere, outside);
        for lanes in sorted {
            let (crossing, before) = (Crossing::load(simd, lanes, 0), outside);
            winding += crossing.winding();
            outside = (winding & significant).simd_eq(0).to_vector();
            self.push_changes(crossing.x(), before, outside);
        }
        self.push_changes(i32x16::splat(simd, right), outside, everywhere);
        self.ends.push(self.lanes.len() as u32);
    }

    #[inline(always)]
    fn push_changes<S: Simd>(&mut self, x: i32x16<S>, was_outside: i32x16<S>, outside: i32x16<S>) {
        // LLVM 21 cannot compile `simd_eq(..).all_true()` of a wide vector for WebAssembly.
        if outside.simd_ne(was_outside).any_true() {
            self.lanes.push(Crossing::new(x, outside - was_outside).lanes());
        }
    }

    /// A row that it does not have is empty.
    pub fn row(&self, row: i32) -> &[Lanes] {
        let end = |row: i32| Some(*self.ends.get(usize::try_from(row).ok()?)? as usize);
        end(row).map_or(&[], |own| &self.lanes[end(row - 1).unwrap_or(0)..own])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.lanes) + size_of_val(&*self.ends)
    }

    /// Draws the rows, moved right by `shift` steps, into an empty part of `mask` from its row `top` on. They must fit.
    /// `sums` is working space that holds only zeros.
    pub fn draw(&self, shift: i32, mask: &mut Mask, top: i32, sums: &mut Vec<i32>) {
        sums.resize(sums.len().max(mask.stride() + 2 * RUN), 0);
        dispatch!(super::simd::level(), simd => {
            for row in 0..self.ends.len() as i32 {
                draw_row(simd, self.row(row), shift, sums, mask.tail_mut(mask.bounds().left, top + row));
            }
        });
    }
}

/// A shape that has been swept by itself, to be united with others wherever it is put.
pub(crate) struct Swept {
    /// From the corner of `bounds`.
    pub(super) crossings: Crossings,
    pub(super) bounds: PixelRect,
}

impl Swept {
    pub fn bytes(&self) -> usize {
        self.crossings.bytes()
    }
}

/// The pixels that are finished at once. Those past the end of a row are empty, and the next row comes later.
const RUN: usize = 16;

#[inline(always)]
fn draw_row<S: Simd>(simd: S, row: &[Lanes], shift: i32, sums: &mut [i32], out: &mut [u8]) {
    let (Some(first), Some(last)) = (row.first(), row.last()) else { return };
    // A pixel's sum has the lines that enter in it, less those that leave, in its high half, and where they do in the low.
    for lanes in row {
        let crossing = Crossing::load(simd, lanes, shift);
        let changes = crossing.winding() * ((crossing.x() & (STEPS - 1)) + (1 << 16));
        let (pixels, changes) = ((crossing.x() >> STEPS.ilog2()).to_array(), changes.to_array());
        for lane in 0..LINES as usize {
            sums[pixels[lane] as usize] += changes[lane];
        }
    }
    let left = Crossing::load(simd, first, shift).x().reduce_min() / STEPS;
    let right = Crossing::load(simd, last, shift).x().reduce_max() / STEPS;
    let (zero, mut inside) = (i32x16::splat(simd, 0), 0);
    for x in (left as usize..right as usize + 1).step_by(RUN) {
        let (sums, out) = (&mut sums[x..x + RUN], &mut out[x..x + RUN]);
        let own = i32x16::from_slice(simd, sums);
        if !own.simd_ne(zero).any_true() {
            u8x16::splat(simd, to_byte(i32::from(inside) * STEPS)).store_slice(out);
            continue;
        }
        zero.store_slice(sums);
        let ((low, high), (low_lines, high_lines)) = (own.split(), ((own + (1 << 15)) >> 16).split());
        let mut lines: i16x16<S> = low_lines.narrow(high_lines);
        lines += lines.shift_elements_right::<1>(0);
        lines += lines.shift_elements_right::<2>(0);
        lines += lines.shift_elements_right::<4>(0);
        lines += lines.shift_elements_right::<8>(0) + inside;
        inside = lines[RUN - 1];
        let area: u16x16<S> = ((lines << STEPS.ilog2()) - low.narrow(high)).bitcast();
        // This is `to_byte`, in a form that fits sixteen bits.
        let (low, high) = (((area << 4) - ((area + 15) >> 4) + 128) >> 8).split();
        low.narrow(high).store_slice(out);
    }
}

/// The coverage of a pixel in which this many steps of all the lines are inside.
#[inline(always)]
pub(super) fn to_byte(area: i32) -> u8 {
    ((area * 255 + STEPS * LINES / 2) >> (STEPS * LINES).ilog2()) as u8
}

/// The coverage, from pixel zero on, of the union of `rows`, each moved right by some steps.
#[inline(always)]
pub(super) fn unite<'a, S: Simd>(
    simd: S,
    rows: impl Iterator<Item = (&'a [Lanes], i32)>,
    sorted: &mut Vec<Lanes>,
    out: &mut [u8],
) {
    sorted.clear();
    let (right, mut before, mut count) = (out.len() as i32 * STEPS, i32x16::splat(simd, 0), 0);
    for (row, shift) in rows {
        count += row.len();
        for lanes in row {
            let crossing = Crossing::load(simd, lanes, shift);
            // Most lie wholly to one side of the few pixels, and need no sorting.
            let [is_left, is_right] = [crossing.x().simd_le(0).all_true(), crossing.x().simd_ge(right).all_true()];
            before += crossing.winding() & -i32::from(is_left);
            if !(is_left | is_right) && !crossing.clamped(right).insert_into(sorted) {
                return;
            }
        }
    }
    Work::Shapes.spend(count + sorted.len() * (out.len() + 1), 3);
    for (pixel, coverage) in out.iter_mut().enumerate() {
        let (mut winding, [mut reached, mut area]) = (before, [i32x16::splat(simd, 0); 2]);
        for lanes in &*sorted {
            let crossing = Crossing::load(simd, lanes, pixel as i32 * -STEPS);
            let x = crossing.x().max(0).min(STEPS);
            area += (x - reached) & winding.simd_gt(0).to_vector();
            (winding, reached) = (winding + crossing.winding(), x);
        }
        area += (i32x16::splat(simd, STEPS) - reached) & winding.simd_gt(0).to_vector();
        *coverage = to_byte(area.reduce_sum());
    }
}
