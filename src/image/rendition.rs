//! The pixels that are made from a file for one way of showing it, and the budget under which they are kept.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock};

use super::pyramid::{halved, sides};
use crate::cache::Cache;
use crate::geometry::{PixelRect, PixelSize};
use crate::lock::lock;
use crate::raster::{Cuts, Picture};
use crate::unique::unique_id;

/// Says exactly which pixels are needed of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Want {
    pub(super) frame: u32,
    /// How often the frame is halved.
    pub(super) level: u8,
    /// How that is then stretched to the size that it is drawn at.
    pub(super) scaling: Option<Scaling>,
}

impl Want {
    pub(super) fn level(frame: u32, level: u8) -> Self {
        Self { frame, level, scaling: None }
    }

    /// Whether it differs from `other` in no more than its frame.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.level, self.scaling) == (other.level, other.scaling)
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether it is the picture as it is drawn, rather than one to stretch.
    pub fn is_scaled(&self) -> bool {
        self.scaling.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scaling {
    /// The bits of the cuts.
    cuts: [[[u64; 4]; 2]; 2],
    pub is_nearest: bool,
}

impl Scaling {
    pub fn new(cuts: [Cuts; 2], is_nearest: bool) -> Self {
        Self { cuts: cuts.map(|Cuts { from, to }| [from, to].map(|cuts| cuts.map(f64::to_bits))), is_nearest }
    }

    pub fn cuts(&self) -> [Cuts; 2] {
        self.cuts.map(|axis| axis.map(|cuts| cuts.map(f64::from_bits))).map(|[from, to]| Cuts { from, to })
    }

    /// The pixels that the cuts may touch, with one to spare for the rounding of a scaled picture's bounds.
    pub fn area(&self) -> PixelRect {
        let [x, y] = self.cuts();
        PixelRect::around([0.0, 0.0, x.to[3] + 1.0, y.to[3] + 1.0])
    }
}

pub(crate) struct Rendition {
    /// A later one has a greater id.
    pub id: u64,
    pub want: Want,
    pub picture: Arc<Picture>,
    is_opaque: OnceLock<bool>,
}

impl Rendition {
    pub(super) fn new(want: Want, picture: Picture) -> Arc<Self> {
        Arc::new(Self { id: unique_id(), want, picture: Arc::new(picture), is_opaque: OnceLock::new() })
    }

    pub fn is_opaque(&self) -> bool {
        *self.is_opaque.get_or_init(|| self.picture.is_opaque())
    }

    /// Cuts in a file of this size as they lie in this, and how many of its pixels they take in. A nine-slice has none, nor has a
    /// rendition that lacks some of what they show.
    pub(super) fn stand_in(&self, size: PixelSize, cuts: [Cuts; 2]) -> Option<([Cuts; 2], f64)> {
        let [whole, level] = [size, (0..self.want.level).fold(size, |size, _| halved(size))].map(sides);
        let axis = |axis: usize| {
            let from = cuts[axis].from.map(|at| at * level[axis] / whole[axis]);
            let Some(own) = self.want.scaling.map(|scaling| scaling.cuts()[axis]) else {
                return Some(Cuts { from, ..cuts[axis] });
            };
            let (span, zoom) = (own.from[3] - own.from[0], (own.to[3] - own.to[0]) / (own.from[3] - own.from[0]));
            let has_all = own.is_even() && from[0] > own.from[0] - span / 20.0 && from[3] < own.from[3] + span / 20.0;
            has_all.then(|| Cuts { from: from.map(|at| own.to[0] + (at - own.from[0]) * zoom), ..cuts[axis] })
        };
        let cuts = [axis(0)?, axis(1)?];
        Some((cuts, cuts.iter().map(|cuts| cuts.from[3] - cuts.from[0]).product()))
    }
}

/// Where a rendition waits while nothing shows it.
#[derive(Clone, Copy)]
pub(super) enum Shelf {
    /// For those that come and go: pictures at the size that they were drawn at, and frames.
    Passing,
    /// For those that are likely to be stretched again.
    Lasting,
}

/// The renditions that are kept although nothing may show them. Sources are shared between trees and threads, so there is one
/// of these in a process.
pub(super) struct Kept {
    budget: usize,
    shelves: [Cache<u64, Arc<Rendition>>; 2],
}

impl Kept {
    pub fn get() -> MutexGuard<'static, Self> {
        static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(|| {
            let mut kept = Kept { budget: 0, shelves: [Cache::new(0), Cache::new(0)] };
            // Two photos of 12 megapixels fit, so that they can zoom as one fades into the other.
            kept.set_budget(112 << 20);
            Mutex::new(kept)
        });
        lock(&KEPT)
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        self.shelves[Shelf::Passing as usize].set_budget(bytes / 8);
        self.shelves[Shelf::Lasting as usize].set_budget(bytes - bytes / 8);
    }

    /// Lets go of enough that a picture which is about to be decoded comes under the budget too.
    pub fn make_room(&mut self, bytes: usize) {
        let shelf = &mut self.shelves[Shelf::Lasting as usize];
        let budget = shelf.budget();
        shelf.set_budget(budget.saturating_sub(bytes));
        shelf.set_budget(budget);
    }

    /// One that is larger than its shelf has that to itself, or a huge photo would be decoded for each step of a zoom.
    pub fn keep(&mut self, rendition: &Arc<Rendition>, shelf: Shelf) {
        let is_lasting = matches!(shelf, Shelf::Lasting);
        let (shelf, bytes) = (&mut self.shelves[shelf as usize], rendition.picture.bytes() + size_of::<Rendition>());
        let bytes = if is_lasting { bytes.min(shelf.budget().saturating_sub(1000)) } else { bytes };
        shelf.insert(rendition.id, rendition.clone(), bytes);
    }

    pub fn touch(&mut self, rendition: &Rendition) {
        self.shelves.iter_mut().for_each(|shelf| drop(shelf.get(&rendition.id)));
    }

    pub fn forget(&mut self, rendition: &Rendition) {
        self.shelves.iter_mut().for_each(|shelf| shelf.move_to(&rendition.id, None));
    }
}
