//! Finds the same coverage as the sweep for a great many chains that stand nearly upright, as those of a noisy line do.
//!
//! It keeps the winding of every step along one sample line, and changes only what differs on the next. So a chain costs
//! something where it moves sideways, rather than on every row, and chains are never put in order.

use fearless_simd::{dispatch, i32x16, prelude::*};

use super::{Chain, Edge};
use crate::raster::Mask;
use crate::raster::crossings::{LINES, STEPS, to_byte};
use crate::work::Work;

/// The steps whose windings are changed at once. A pixel has a whole number of these.
const RUN: usize = 16;
/// The work of looking at a chain on one line, of sorting one of its ends, and of changing a run.
const VISIT: usize = 40;
const END: usize = 25;
const CHANGE: usize = 5;

/// About the work of [`draw`], for polygons that go sideways by `travel` steps in all.
pub(super) fn cost(chains: &[Chain], edges: &[Edge], travel: f64, mask: &Mask) -> u64 {
    let visits = |edge: &Edge| {
        let lines = (edge.bottom - edge.top) as f32;
        lines.min(lines * edge.slope.abs() + 1.0) as u64
    };
    let visits = edges.iter().map(visits).sum::<u64>() + chains.len() as u64;
    let runs = (travel / RUN as f64).min(1e15) as u64 + visits;
    visits * VISIT as u64 + (2 * END * chains.len()) as u64 + runs * CHANGE as u64 + setup_cost(chains, mask)
}

/// The work of making room for the chains and the windings, and of adding up the lines.
fn setup_cost(chains: &[Chain], mask: &Mask) -> u64 {
    200 * chains.len() as u64 + 2 * mask.bounds().area() + mask.stride() as u64 * STEPS as u64
}

/// Draws into `mask` where the `significant` bits of the winding are not zero. `left` has the changes of the winding to the
/// left of the mask, from line to line.
pub(super) fn draw(chains: &[Chain], edges: &[Edge], left: &[i32], significant: i32, mask: &mut Mask) {
    if !Work::Shapes.spend(setup_cost(chains, mask), 1) {
        return;
    }
    let (area, width) = (mask.bounds(), mask.stride());
    let mut scan = Scan {
        due: vec![Vec::new(); (area.height() as i32 * LINES + 1) as usize],
        ends: Vec::new(),
        line: Line { windings: vec![[0; RUN]; width * STEPS as usize / RUN], inside: vec![0; width], significant },
    };
    for &chain in chains {
        scan.due[chain.top as usize].push((chain, edges[chain.edge as usize]));
    }
    let mut sums = vec![0; width];
    dispatch!(crate::raster::simd::level(), simd => for y in area.top..area.bottom {
        let top = (y - area.top) * LINES;
        for line in top..top + LINES {
            scan.ends.extend(left.get(line as usize).map(|&change| (0, change)));
            if !Work::Shapes.spend(scan.advance(simd, edges, line), 1) {
                return;
            }
            for (sum, inside) in sums.iter_mut().zip(&scan.line.inside) {
                *sum += inside;
            }
        }
        for (coverage, sum) in mask.row_mut(y).iter_mut().zip(&mut sums) {
            *coverage = to_byte(std::mem::take(sum).into());
        }
    });
}

struct Scan {
    /// For each line, the chains that start, move or end there. Each has a copy of its edge, since looking that up among
    /// so many would miss the processor's caches.
    due: Vec<Vec<(Chain, Edge)>>,
    /// Where a chain starts or ends on this line, and how the winding changes from there on.
    ends: Vec<(i32, i32)>,
    line: Line,
}

impl Scan {
    /// Goes on to `line` from the one before, and returns the work that it took.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, edges: &[Edge], line: i32) -> usize {
        let right = self.line.inside.len() as i32 * STEPS;
        let due = std::mem::take(&mut self.due[line as usize]);
        let mut work = due.len() * VISIT;
        for (mut chain, mut edge) in due {
            if line == chain.bottom {
                self.ends.push((chain.x, -chain.winding));
                continue;
            }
            if line == edge.bottom {
                chain.edge += 1;
                edge = edges[chain.edge as usize];
            }
            let x = edge.step(line, right);
            let before = std::mem::replace(&mut chain.x, x);
            if line == chain.top {
                self.ends.push((x, chain.winding));
            } else {
                work += self.line.add(simd, x.min(before), x.max(before), chain.winding * (before - x).signum());
            }
            self.due[edge.next_move(line, x, right) as usize].push((chain, edge));
        }
        // Chains start and end in pairs that cancel, so little lies between the ends.
        self.ends.push((right, 0));
        self.ends.sort_unstable_by_key(|&(x, _)| x);
        let (mut from, mut change) = (0, 0);
        for (x, own) in self.ends.drain(..) {
            work += END + self.line.add(simd, from, x, change);
            (from, change) = (x, change + own);
        }
        work
    }
}

/// What is known of one sample line.
struct Line {
    windings: Vec<[i32; RUN]>,
    /// How many of each pixel's steps are inside.
    inside: Vec<i16>,
    significant: i32,
}

impl Line {
    /// Changes the winding of the steps `from..to`, and returns the work that it took.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, from: i32, to: i32, change: i32) -> usize {
        if from == to || change == 0 {
            return 0;
        }
        let runs = from as usize / RUN..(to as usize).div_ceil(RUN);
        let mut steps = i32x16::from_fn(simd, |lane| lane as i32) + (runs.start * RUN) as i32;
        for (windings, run) in self.windings[runs.clone()].iter_mut().zip(runs.start..) {
            let old = i32x16::from_slice(simd, windings);
            let new = old + ((steps.simd_ge(from) & steps.simd_lt(to)).to_vector() & change);
            new.store_slice(windings);
            let was_outside = (old & self.significant).simd_eq(0).to_bitmask().count_ones();
            let outside = (new & self.significant).simd_eq(0).to_bitmask().count_ones();
            self.inside[run * RUN / STEPS as usize] += was_outside as i16 - outside as i16;
            steps += RUN as i32;
        }
        runs.len() * CHANGE
    }
}

impl Edge {
    /// Where it crosses one of its lines, rounded just as in [`Chain::cross`].
    #[inline(always)]
    fn step(&self, line: i32, right: i32) -> i32 {
        (((line - self.top) as f32 * self.slope + self.x) as i32).clamp(0, right)
    }

    /// The first line after `line` that it does not cross at the step `x`.
    #[inline(always)]
    fn next_move(&self, line: i32, x: i32, right: i32) -> i32 {
        let (mut low, mut high) = (line + 1, self.bottom);
        if low == high {
            return low;
        }
        // Rounding may put the guess off, but it never makes an edge turn back, so a search around the guess is exact.
        let border = (x + i32::from(self.slope > 0.0)) as f32;
        let mut probe = self.top.saturating_add(((border - self.x) / self.slope) as i32);
        let mut reach = 1;
        while low < high {
            probe = probe.clamp(low, high - 1);
            if self.step(probe, right) == x {
                (low, probe) = (probe + 1, probe + reach.min((high - probe + 1) / 2));
            } else {
                (high, probe) = (probe, probe - reach.min((probe - low + 1) / 2));
            }
            reach = reach.saturating_mul(2);
        }
        low
    }
}
