//! One decoded picture, which can be drawn at any size.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock, Weak};

use super::Bitmap;
use crate::geometry::{PixelRect, Transform};
use crate::raster::{Cuts, Picture};

pub(crate) enum Art {
    Bitmap(Pyramid),
    #[cfg(feature = "svg")]
    Svg(super::svg::Svg),
}

/// Names art in a cache, which must not keep the pixels of a source that has been dropped. A display list holds them for as
/// long as they can be drawn, and the weak pointer keeps other art from taking their address.
#[derive(Clone)]
pub(crate) struct WeakArt(Weak<Art>);

impl WeakArt {
    pub fn upgrade(&self) -> Option<Arc<Art>> {
        self.0.upgrade()
    }
}

impl From<&Arc<Art>> for WeakArt {
    fn from(art: &Arc<Art>) -> Self {
        Self(Arc::downgrade(art))
    }
}

impl PartialEq for WeakArt {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for WeakArt {}

impl Hash for WeakArt {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

impl From<Bitmap> for Art {
    fn from(image: Bitmap) -> Self {
        Self::Bitmap(Pyramid { picture: image.into_picture(), half: OnceLock::new() })
    }
}

impl Art {
    /// The width and the height in its own units, which for a bitmap are pixels.
    pub fn size(&self) -> [f64; 2] {
        match self {
            Self::Bitmap(bitmap) => bitmap.size(),
            #[cfg(feature = "svg")]
            Self::Svg(svg) => svg.size(),
        }
    }

    /// Its pixels, or those of a bitmap that would take as much memory.
    pub fn bulk(&self) -> usize {
        match self {
            Self::Bitmap(bitmap) => bitmap.picture.bounds().area() as usize,
            #[cfg(feature = "svg")]
            Self::Svg(svg) => svg.bulk(),
        }
    }

    pub fn is_bitmap(&self) -> bool {
        matches!(self, Self::Bitmap(_))
    }

    /// The part `area` of it, stretched along x and y by cuts that go to whole pixels.
    pub fn stretch(&self, cuts: [Cuts; 2], area: PixelRect) -> Picture {
        match self {
            Self::Bitmap(bitmap) => bitmap.stretch(cuts, area),
            #[cfg(feature = "svg")]
            Self::Svg(svg) => svg.stretch(cuts, area),
        }
    }

    /// The part `area` of it, stretched by cuts that start at zero and then mapped by `transform`. The caller cuts
    /// off what lies beyond its edges.
    pub fn transformed(&self, cuts: [Cuts; 2], transform: Transform, area: PixelRect) -> Picture {
        let Transform { xx, xy, yx, yy, dx, dy } = transform;
        match (self, cuts) {
            (Self::Bitmap(bitmap), [x, y]) if xy == 0.0 && yx == 0.0 && xx > 0.0 && yy > 0.0 => {
                let mapped =
                    |cuts: Cuts, scale: f64, offset| Cuts { to: cuts.to.map(|at| at * scale + offset), ..cuts };
                bitmap.stretch([mapped(x, xx, dx), mapped(y, yy, dy)], area)
            }
            #[cfg(feature = "svg")]
            (Self::Svg(svg), [x, y]) if cuts.iter().all(|cuts| cuts.is_even() && cuts.from[0] < cuts.from[3]) => {
                let [across, down] = cuts.map(|cuts| cuts.to[3] / (cuts.from[3] - cuts.from[0]));
                let fitted = Transform::scale(across, down).with_offset([-x.from[0] * across, -y.from[0] * down]);
                svg.draw(transform.after(fitted), area)
            }
            // Stretching it upright to the screen's fineness first leaves a turn nothing to alias, and no seams to join.
            _ => {
                let back = transform.inverse();
                let [(x, across), (y, down)] = [0, 1].map(|axis| {
                    let Cuts { from, to } = cuts[axis];
                    let scale = f64::from(PixelRect::edge((to[3] / back.reach()[axis]).round()).max(1)) / to[3];
                    (Cuts { from, to: to.map(|at| (at * scale).round()) }, scale)
                });
                let (bounds, back) = ([0.0, 0.0, x.to[3], y.to[3]], Transform::scale(across, down).after(back));
                Picture::warp(PixelRect::around(bounds), back, area, |needed| self.stretch([x, y], needed))
            }
        }
    }
}

/// A bitmap, and ever smaller copies that are made when they are first needed. They add a third to it at most.
pub(crate) struct Pyramid {
    picture: Picture,
    half: OnceLock<Box<Self>>,
}

impl Pyramid {
    fn size(&self) -> [f64; 2] {
        [self.picture.bounds().width(), self.picture.bounds().height()].map(f64::from)
    }

    fn stretch(&self, cuts: [Cuts; 2], area: PixelRect) -> Picture {
        // Halving leaves a trace of the finest detail, which only a filter several pixels wide removes. It would also
        // mix the pieces of a nine-slice.
        let shrinks_much =
            |cuts: &Cuts| cuts.is_even() && cuts.from[3] - cuts.from[0] >= 6.0 * (cuts.to[3] - cuts.to[0]).max(1.0);
        if !cuts.iter().all(shrinks_much) {
            return self.picture.stretch(cuts, area);
        }
        let (size, halved) = (self.size(), self.size().map(|side| (side / 2.0).ceil()));
        let half = self.half.get_or_init(|| {
            let cuts = [0, 1].map(|axis| Cuts::even([0.0, size[axis]], [0.0, halved[axis]]));
            let picture = self.picture.stretch(cuts, PixelRect::around([0.0, 0.0, halved[0], halved[1]]));
            Box::new(Self { picture, half: OnceLock::new() })
        });
        let smaller =
            |axis: usize| Cuts { from: cuts[axis].from.map(|at| at * halved[axis] / size[axis]), ..cuts[axis] };
        half.stretch([0, 1].map(smaller), area)
    }
}
