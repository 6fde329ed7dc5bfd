//! Ever smaller copies of a bitmap, and which of them a drawing starts from.

use std::sync::OnceLock;

use super::View;
use crate::geometry::{PixelRect, PixelSize};
use crate::raster::{Cuts, Picture};
use crate::work::Work;

/// How often a bitmap of this size is halved before it is stretched by `cuts`, and the cuts for that copy.
pub(super) fn level_for(mut size: PixelSize, view: View, mut cuts: [Cuts; 2]) -> (u8, [Cuts; 2]) {
    // Halving leaves a trace of the finest detail, which only a filter several pixels wide removes. It would also
    // mix the pieces of a nine-slice, and a region with what lies around it.
    let shrinks_much =
        |cuts: &Cuts| cuts.is_even() && cuts.from[3] - cuts.from[0] >= 6.0 * (cuts.to[3] - cuts.to[0]).max(1.0);
    let mut level = 0;
    while !view.is_nearest && !view.is_part && cuts.iter().all(shrinks_much) {
        let [whole, half] = [size, halved(size)].map(sides);
        cuts = [0, 1].map(|axis| Cuts { from: cuts[axis].from.map(|at| at * half[axis] / whole[axis]), ..cuts[axis] });
        (size, level) = (halved(size), level + 1);
    }
    (level, cuts)
}

pub(super) fn halved(size: PixelSize) -> PixelSize {
    PixelSize::new(size.width.div_ceil(2), size.height.div_ceil(2))
}

pub(super) fn sides(size: PixelSize) -> [f64; 2] {
    [size.width, size.height].map(f64::from)
}

pub(super) fn size_of(picture: &Picture) -> PixelSize {
    PixelSize::new(picture.bounds().width(), picture.bounds().height())
}

/// All of `picture` at another size. It is never cut short, so it may be kept.
pub(super) fn resized(picture: &Picture, size: PixelSize, is_nearest: bool) -> Picture {
    let cuts = [0, 1].map(|axis| Cuts::even([0.0, sides(size_of(picture))[axis]], [0.0, sides(size)[axis]]));
    Work::uncounted(|| picture.stretch(cuts, is_nearest, size.rect()))
}

pub(super) fn halve(picture: &Picture) -> Picture {
    resized(picture, halved(size_of(picture)), false)
}

/// A bitmap, and its halves, which are made when they are first needed. They add a third to it at most.
pub(crate) struct Pyramid {
    picture: Picture,
    half: OnceLock<Box<Self>>,
}

impl Pyramid {
    pub(super) fn new(picture: Picture) -> Self {
        Self { picture, half: OnceLock::new() }
    }

    pub(super) fn size(&self) -> PixelSize {
        size_of(&self.picture)
    }

    pub(super) fn stretch(&self, view: View, cuts: [Cuts; 2], area: PixelRect) -> Picture {
        let (level, cuts) = level_for(self.size(), view, cuts);
        (0..level).fold(self, |own, _| own.half()).picture.stretch(cuts, view.is_nearest, area)
    }

    fn half(&self) -> &Self {
        self.half.get_or_init(|| {
            Work::Shapes.spend(self.size().area(), 6);
            Box::new(Self::new(halve(&self.picture)))
        })
    }
}
