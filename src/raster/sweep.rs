//! Finds where horizontal sample lines enter and leave the inside of polygons.
//!
//! Polygons are cut into chains that run only up or only down. A chain crosses each line of a pixel row once, so the
//! row's sixteen lines are sorted and followed together, as the lanes of a vector.

mod dense;

use std::rc::Rc;

use fearless_simd::{dispatch, f32x16, i32x16, prelude::*};

use super::Mask;
use super::crossings::{Crossing, Crossings, LINES, Lanes, MAX_WIDTH, STEPS, Swept, may_sort};
use super::flatten::{MOST_VERTICES, Vertex};
use crate::geometry::{FillRule, PixelSize};
use crate::work::Work;

/// The work of following a chain through a row, if it needs little sorting.
const ROW: usize = 20;

/// The part of an edge that crosses lines of the area.
#[derive(Clone, Copy)]
struct Edge {
    /// Its first line, and the one after its last.
    top: i32,
    bottom: i32,
    /// In steps: where it crosses its first line, plus a half for rounding, and how far on it crosses the next.
    x: f32,
    slope: f32,
}

#[derive(Clone, Copy)]
struct Chain {
    /// About where it enters the next row, in steps.
    x: i32,
    top: i32,
    bottom: i32,
    /// The first of its edges that has lines left. The others follow, from the top down.
    edge: u32,
    winding: i32,
}

#[derive(Default)]
pub(super) struct Sweep {
    area: PixelSize,
    edges: Vec<Edge>,
    /// The chains that are still to come, last first, and those on the row, from left to right.
    waiting: Vec<Chain>,
    active: Vec<Chain>,
    /// For each line, how the winding to the left of the area differs from that of the line above.
    left: Vec<i32>,
    left_winding: i32,
    /// How many steps the polygons go sideways, leaving out the edges above and below the area.
    travel: f64,
    /// Shapes that are swept already, each with its first row and the steps by which it is moved right.
    parts: Vec<(Rc<Swept>, i32, i32)>,
    row: i32,
    unsorted: Vec<Lanes>,
    sorted: Vec<Lanes>,
}

impl Sweep {
    /// Starts afresh, on an area whose corner is the origin.
    pub fn begin(&mut self, area: PixelSize) {
        assert!(area.width < MAX_WIDTH, "coverage is found one tile at a time");
        (self.area, self.row, self.left_winding, self.travel) = (area, 0, 0, 0.0);
        self.left.clear();
        self.parts.clear();
        self.edges.clear();
        self.waiting.clear();
        self.active.clear();
    }

    /// Adds a closed polygon, which counts `weight` times where it runs clockwise.
    pub fn add(&mut self, polygon: &[Vertex], weight: i32) {
        if !(Work::Shapes.spend(polygon.len(), 8) && Work::Shapes.refuse_if(self.edges.len() > MOST_VERTICES)) {
            return;
        }
        let (lines, steps) = (self.area.height as i32 * LINES, f64::from(STEPS));
        // Measured in lines, from the first. The cast rounds the other way, without a call to `ceil`.
        let locate = |[x, y]: Vertex| {
            let y = y * f64::from(LINES) - 0.5;
            (x * steps, y, lines - ((f64::from(lines) - y) as i32).clamp(0, lines))
        };
        let Some(mut from) = polygon.last().copied().map(locate) else { return };
        let (mut first, mut downwards) = (self.edges.len(), false);
        let mut travel = 0.0;
        for to in polygon.iter().copied().map(locate) {
            let is_level = (from.2.max(to.2) > 0) & (from.2.min(to.2) < lines);
            travel += if is_level { (to.0 - from.0).abs() } else { 0.0 };
            if from.2 != to.2 {
                if downwards != (from.2 < to.2) {
                    self.end_chain(first, downwards, weight);
                    (first, downwards) = (self.edges.len(), !downwards);
                }
                let ((x, y, top), (end_x, end_y, bottom)) = if downwards { (from, to) } else { (to, from) };
                let slope = ((end_x - x) / (end_y - y)).clamp(-1e30, 1e30);
                let x = (x + (f64::from(top) - y) * slope + 0.5).clamp(-1e30, 1e30);
                self.edges.push(Edge { top, bottom, x: x as f32, slope: slope as f32 });
            }
            from = to;
        }
        self.travel += travel;
        self.end_chain(first, downwards, weight);
    }

    /// A chain that lies wholly beside the area is not followed: on the left only its winding counts.
    fn end_chain(&mut self, first: usize, downwards: bool, weight: i32) {
        let edges = &mut self.edges[first..];
        if !downwards {
            edges.reverse();
        }
        let (Some(&Edge { top, x, .. }), Some(&Edge { bottom, .. })) = (edges.first(), edges.last()) else { return };
        let (winding, right) = (if downwards { -weight } else { weight }, (self.area.width as i32 * STEPS) as f32);
        let mut ends =
            edges.iter().flat_map(|edge| [edge.x, (edge.bottom - 1 - edge.top) as f32 * edge.slope + edge.x]);
        if ends.clone().all(|x| x <= 0.0) {
            self.left.resize((self.area.height as i32 * LINES + 1) as usize, 0);
            self.left[top as usize] += winding;
            self.left[bottom as usize] -= winding;
        } else if ends.any(|x| x < right) {
            return self.waiting.push(Chain { x: x as i32, top, bottom, edge: first as u32, winding });
        }
        self.edges.truncate(first);
    }

    /// Adds a shape with the corner of its bounds `x` steps from the left and `y` rows down. It must be near the area.
    pub fn add_swept(&mut self, shape: Rc<Swept>, x: i32, y: i32) {
        self.parts.push((shape, y, x));
    }

    #[cfg(test)]
    pub fn chain_count(&self) -> usize {
        self.waiting.len()
    }

    /// Whether [`draw_dense`](Self::draw_dense) takes less work than going through the rows.
    pub fn is_dense(&self, mask: &Mask) -> bool {
        /// Fewer chains are quick either way, so they are not worth weighing up.
        const MANY: usize = 256;
        if self.waiting.len() < MANY || !self.parts.is_empty() {
            return false;
        }
        let rows = |chain: &Chain| ((chain.bottom - 1) / LINES - chain.top / LINES + 1) as u64;
        let least = self.waiting.iter().map(rows).sum::<u64>() * ROW as u64;
        dense::cost(&self.waiting, &self.edges, self.travel, mask) < least
    }

    /// Draws the whole area into `mask`, with the same bytes that the crossings of its rows would give.
    pub fn draw_dense(&self, rule: FillRule, mask: &mut Mask) {
        dense::draw(&self.waiting, &self.edges, &self.left, significant_bits(rule), mask);
    }

    /// Replaces `crossings` by those of the next `rows` rows.
    pub fn advance(&mut self, rows: i32, rule: FillRule, crossings: &mut Crossings) {
        if self.row == 0 {
            self.waiting.sort_unstable_by_key(|chain| std::cmp::Reverse((chain.top / LINES, chain.x)));
        }
        crossings.clear();
        dispatch!(super::simd::level(), simd => self.advance_with(simd, rows, significant_bits(rule), crossings));
    }

    #[inline(always)]
    fn advance_with<S: Simd>(&mut self, simd: S, rows: i32, significant: i32, crossings: &mut Crossings) {
        let right = self.area.width as i32 * STEPS;
        for _ in 0..rows {
            let top = self.row * LINES;
            self.row += 1;
            self.line_up(top);
            if !Work::Shapes.spend(self.active.len() + self.parts.len() + 1, ROW) {
                self.give_up();
            }
            self.unsorted.clear();
            for chain in &mut self.active {
                self.unsorted.push(chain.cross(simd, &self.edges, top, right as f32).lanes());
            }
            for (part, first_row, shift) in &self.parts {
                for lanes in part.crossings.row(top / LINES - first_row) {
                    self.unsorted.push(Crossing::load(simd, lanes, *shift).clamped(right).lanes());
                }
            }
            if !self.parts.is_empty() {
                self.unsorted.sort_unstable_by_key(|lanes| lanes[lanes.len() / 2]);
            }
            self.sorted.clear();
            for lanes in &self.unsorted {
                if !Crossing::load(simd, lanes, 0).insert_into(&mut self.sorted) {
                    break;
                }
            }
            let mut winding = [0; LINES as usize];
            for (own, change) in winding.iter_mut().zip(self.left.iter().skip(top as usize)) {
                self.left_winding += change;
                *own = self.left_winding;
            }
            crossings.push_row(i32x16::from_slice(simd, &winding), &self.sorted, significant, right);
        }
        if self.row == self.area.height as i32 {
            self.parts.clear();
        }
    }

    fn give_up(&mut self) {
        self.waiting.clear();
        self.active.clear();
        self.parts.clear();
    }

    /// Makes the chains of the row whose first line is `top` the active ones. They are nearly in order already.
    fn line_up(&mut self, top: i32) {
        let mut kept = 0;
        for index in 0..self.active.len() {
            let (chain, mut place) = (self.active[index], kept);
            if chain.bottom > top {
                while place > 0 && self.active[place - 1].x > chain.x {
                    self.active[place] = self.active[place - 1];
                    place -= 1;
                }
                self.active[place] = chain;
                if !may_sort(kept - place) {
                    break;
                }
                kept += 1;
            }
        }
        self.active.truncate(kept);
        // The new chains come in order. Merging them in from the right moves each of the others once at most.
        let first = self.waiting.iter().rposition(|chain| chain.top >= top + LINES).map_or(0, |later| later + 1);
        self.active.extend_from_slice(&self.waiting[first..]);
        let mut place = self.active.len();
        for chain in self.waiting.drain(first..) {
            while kept > 0 && self.active[kept - 1].x > chain.x {
                (kept, place) = (kept - 1, place - 1);
                self.active[place] = self.active[kept];
            }
            place -= 1;
            self.active[place] = chain;
        }
    }
}

/// A point is inside if any of these bits of its winding is set.
fn significant_bits(rule: FillRule) -> i32 {
    if rule == FillRule::NonZero { !0 } else { 1 }
}

impl Chain {
    /// Where it crosses the row whose first line is `top`. A line that it misses gets the nearest crossing, with no winding.
    #[inline(always)]
    fn cross<S: Simd>(&mut self, simd: S, edges: &[Edge], top: i32, right: f32) -> Crossing<S> {
        let lines = i32x16::from_fn(simd, |lane| lane as i32) + top;
        let nearest = lines.max(self.top).min(self.bottom - 1);
        let (end, mut x) = (self.bottom.min(top + LINES), f32x16::splat(simd, 0.0));
        loop {
            let edge = &edges[self.edge as usize];
            let along: f32x16<S> = (nearest - edge.top).to_float();
            x = along.simd_ge(0.0).select(along * edge.slope + edge.x, x);
            self.edge += u32::from(edge.bottom <= end);
            if edge.bottom >= end {
                break;
            }
        }
        let x: i32x16<S> = x.max(0.0).min(right).to_int();
        self.x = x[LINES as usize - 1];
        Crossing::new(x, nearest.simd_eq(lines).to_vector() & self.winding)
    }
}
