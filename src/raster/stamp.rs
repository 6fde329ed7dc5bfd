//! Unites small shapes by adding up masks of them that are made once.
//!
//! A sum is right unless two shapes each cover part of a pixel, since the parts may overlap. Only those pixels are
//! worked out again, from the shapes' crossings.

use std::cell::OnceCell;
use std::rc::Rc;

use fearless_simd::{dispatch, prelude::*, u8x32};

use super::crossings::{Crossings, Lanes, unite};
use super::{Mask, STEPS, Swept};
use crate::geometry::PixelRect;
use crate::work::{self, Work};

/// The places within a pixel, along x, where a stamp can be put.
pub(crate) const PHASES: i32 = 4;

pub(crate) struct Stamp {
    /// From the corner of `bounds`.
    crossings: Crossings,
    bounds: PixelRect,
    /// Each is drawn when it is first needed.
    masks: [OnceCell<Mask>; PHASES as usize],
}

impl Stamp {
    /// The shape's bounds must hold all of it.
    pub fn new(Swept { crossings, bounds }: Swept) -> Self {
        Self { crossings, bounds: PixelRect { right: bounds.right + 1, ..bounds }, masks: Default::default() }
    }

    /// What it takes once it has all its masks.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.crossings.bytes() + self.masks.len() * (self.bounds.area() as usize + Mask::PADDING)
    }

    #[inline]
    fn mask(&self, phase: i32, sums: &mut Vec<i32>) -> &Mask {
        self.masks[phase as usize].get_or_init(|| {
            let mut mask = Mask::new(self.bounds);
            self.crossings.draw(phase * STEPS / PHASES, &mut mask, self.bounds.top, sums);
            mask
        })
    }
}

struct Placed {
    stamp: Rc<Stamp>,
    bounds: PixelRect,
    phase: i32,
}

/// The stamps that have been put down, and working space.
#[derive(Default)]
pub(crate) struct Press {
    placed: Vec<Placed>,
    /// Runs of pixels whose sums may be wrong, each with the index of the stamp that made them so.
    disputed: Vec<(PixelRect, usize)>,
    /// The box around each group of stamps, to find a stamp's neighbours in a long text.
    groups: Vec<PixelRect>,
    near: Vec<usize>,
    /// For each pixel, whether it has been worked out again. Where stamps crowd, many dispute the same ones.
    settled: Vec<bool>,
    sorted: Vec<Lanes>,
    sums: Vec<i32>,
}

impl Press {
    /// Puts a stamp's origin `x` phases from the left and `y` pixels down.
    pub fn put(&mut self, stamp: Rc<Stamp>, x: i32, y: i32) {
        let bounds = stamp.bounds.moved([x.div_euclid(PHASES), y]);
        self.placed.push(Placed { stamp, bounds, phase: x.rem_euclid(PHASES) });
    }

    /// The coverage within `area` of all the stamps, which are then taken away.
    pub fn finish(&mut self, area: PixelRect) -> Mask {
        let mut mask = Mask::new(area);
        dispatch!(super::simd::level(), simd => {
            self.add_up(simd, &mut mask);
            self.settle(simd, &mut mask);
        });
        self.placed.clear();
        self.disputed.clear();
        mask
    }

    #[inline(always)]
    fn add_up<S: Simd>(&mut self, simd: S, mask: &mut Mask) {
        const LANES: usize = Mask::PADDING;
        for (index, Placed { stamp, bounds, phase }) in self.placed.iter().enumerate() {
            if !(Work::Shapes.spend(bounds.area() / 4 + 50, 1) && Work::Shapes.refuse_if(self.disputed.len() > 1 << 22))
            {
                return;
            }
            let (own, area) = (stamp.mask(*phase, &mut self.sums), bounds.intersection(mask.bounds()));
            let (from_stride, to_stride) = (own.stride(), mask.stride());
            for x in (area.left..area.right).step_by(LANES) {
                let lanes = u8x32::from_fn(simd, |lane| lane as u8);
                let keep: u8x32<S> = lanes.simd_lt((area.right - x).min(LANES as i32) as u8).to_vector().bitcast();
                let from = own.tail(own.bounds().left + x - bounds.left, own.bounds().top + area.top - bounds.top);
                let to = mask.tail_mut(x, area.top);
                for row in 0..area.height() as usize {
                    let new = u8x32::from_slice(simd, &from[row * from_stride..][..LANES]) & keep;
                    let to = &mut to[row * to_stride..][..LANES];
                    let old = u8x32::from_slice(simd, to);
                    old.saturating_add(new).store_slice(to);
                    let mut partial = old.min(!old).min(new).min(!new).simd_ne(0).to_bitmask();
                    while partial != 0 {
                        let start = partial.trailing_zeros();
                        let length = (partial >> start).trailing_ones();
                        self.disputed.push((PixelRect::new(x + start as i32, area.top + row as i32, length, 1), index));
                        partial &= u64::MAX << (start + length);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, mask: &mut Mask) {
        const GROUP: usize = 16;
        if self.disputed.is_empty() {
            return;
        }
        self.settled.clear();
        self.settled.resize(mask.bounds().area() as usize, false);
        let around = |group: &[Placed]| group.iter().fold(PixelRect::EMPTY, |all, placed| all.union(placed.bounds));
        self.groups.clear();
        self.groups.extend(self.placed.chunks(GROUP).map(around));
        for runs in self.disputed.chunk_by(|a, b| a.1 == b.1).take_while(|_| !work::is_spent()) {
            let bounds = self.placed[runs[0].1].bounds;
            self.near.clear();
            for group in (0..self.groups.len()).filter(|&group| self.groups[group].overlaps(bounds)) {
                let members = group * GROUP..self.placed.len().min((group + 1) * GROUP);
                self.near.extend(members.filter(|&other| self.placed[other].bounds.overlaps(bounds)));
            }
            Work::Shapes.spend(self.groups.len() + self.near.len() + runs.len(), 4);
            for &(run, _) in runs {
                let settled = &mut self.settled[mask.bounds().index(run.left, run.top)..][..run.width() as usize];
                if !settled.contains(&false) {
                    continue;
                }
                settled.fill(true);
                Work::Shapes.spend(self.near.len(), 2);
                let near = self.near.iter().map(|&index| &self.placed[index]);
                let rows = near.filter(|placed| placed.bounds.overlaps(run)).map(|Placed { stamp, bounds, phase }| {
                    let shift = (bounds.left - run.left) * STEPS + phase * STEPS / PHASES;
                    (stamp.crossings.row(run.top - bounds.top), shift)
                });
                unite(simd, rows, &mut self.sorted, &mut mask.tail_mut(run.left, run.top)[..run.width() as usize]);
            }
        }
    }
}
