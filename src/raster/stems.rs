//! Finds the upright or the level strokes of a glyph in a magnified mask of it.

use super::Mask;
use crate::work::Work;

/// How many times the mask is magnified.
pub(crate) const FINE: i32 = 8;

/// A stretch of one axis, in pixels before the magnifying.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub start: f32,
    pub end: f32,
}

impl Stretch {
    pub fn size(self) -> f32 {
        self.end - self.start
    }

    pub fn middle(self) -> f32 {
        (self.start + self.end) / 2.0
    }
}

/// A stroke that runs straight across the axis, or a curve where it does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stem {
    /// Half way along it.
    pub across: Stretch,
    /// The lines of the mask that it runs through.
    pub length: usize,
}

/// What a glyph has along one axis, each in order.
pub(super) struct Profile {
    /// The stretches that have any ink, such as an i's dot and the rest of it.
    pub parts: Vec<Stretch>,
    /// They do not overlap.
    pub stems: Vec<Stem>,
}

impl Profile {
    /// Along x for an `axis` of 0, and y for 1, of a glyph with this many pixels to the em.
    pub fn new(fine: &Mask, axis: usize, em: f32) -> Self {
        /// How far a stem may lean, for each unit of its length.
        const LEAN: f32 = 0.13;
        let (bounds, coverage) = (fine.bounds(), fine.coverage());
        let (sides, steps) = ([fine.stride(), bounds.height() as usize], [1, fine.stride()]);
        let first = [bounds.left, bounds.top][axis];
        let (mut line, mut most) = (vec![0; sides[axis]], vec![0; sides[axis]]);
        // Each chain has a run from each of some lines that follow one another.
        let (mut open, mut closed) = (Vec::<Vec<Stretch>>::new(), Vec::new());
        for index in 0..sides[1 - axis] {
            for (place, (own, most)) in line.iter_mut().zip(&mut most).enumerate() {
                *own = coverage[index * steps[1 - axis] + place * steps[axis]];
                *most = (*own).max(*most);
            }
            let mut before = std::mem::take(&mut open);
            Work::Shapes.spend(before.len().pow(2) + before.len() * 20, 2);
            for run in runs(&line, first).filter(|run| run.size() < 0.25 * em) {
                let leads_here = |chain: &Vec<Stretch>| {
                    let last = chain[chain.len() - 1];
                    let moves = [last.start - run.start, last.end - run.end].map(|by| by * FINE as f32);
                    (moves[0] + moves[1]).abs() <= 2.0 * LEAN && (moves[0] - moves[1]).abs() <= 3.0 * LEAN
                };
                let mut chain = before.iter().position(leads_here).map_or(Vec::new(), |at| before.swap_remove(at));
                chain.push(run);
                open.push(chain);
            }
            closed.append(&mut before);
        }
        let is_long = |chain: &&Vec<Stretch>| chain.len() as f32 >= (0.045 * em * FINE as f32).max(3.0);
        let stem = |chain: &Vec<Stretch>| Stem { across: chain[chain.len() / 2], length: chain.len() };
        let mut found = Vec::from_iter(closed.iter().chain(&open).filter(is_long).map(stem));

        let mut stems = Vec::<Stem>::new();
        while let Some(longest) = found.iter().copied().max_by_key(|stem| stem.length) {
            Work::Shapes.spend(found.len(), 3);
            let Stretch { start, end } = longest.across;
            found.retain(|other| other.across.end <= start || other.across.start >= end);
            stems.insert(stems.partition_point(|other| other.across.start < start), longest);
        }
        Self { parts: runs(&most, first).collect(), stems }
    }
}

/// The stretches of a line that have ink. Its first value is that of the place `first`.
fn runs(line: &[u8], first: i32) -> impl Iterator<Item = Stretch> {
    let mut next = first;
    line.chunk_by(|a, b| (*a > 0) == (*b > 0)).filter_map(move |run| {
        let from = next;
        next += run.len() as i32;
        let [head, tail] = [run[0], run[run.len() - 1]].map(|coverage| 1.0 - f32::from(coverage) / 255.0);
        let [head, tail] = if run.len() == 1 { [head / 2.0; 2] } else { [head, tail] };
        let [start, end] = [from as f32 + head, next as f32 - tail].map(|at| at / FINE as f32);
        (run[0] > 0).then_some(Stretch { start, end })
    })
}
