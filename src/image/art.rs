//! One picture, however it is held, which can be drawn at any size.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

use super::Bitmap;
use super::encoded::Encoded;
use super::pyramid::Pyramid;
use super::stream::Stream;
use crate::error::Error;
use crate::geometry::{PixelRect, Transform};
use crate::raster::{Cuts, Picture};

pub(crate) enum Art {
    /// Pixels that are held for good: the program's own, or those of a small file.
    Bitmap(Pyramid),
    Encoded(Box<Encoded>),
    #[cfg(feature = "svg")]
    Svg(super::svg::Svg),
    Stream(Box<Stream>),
    /// A file that did not load, and for which something else stands in.
    #[cfg_attr(not(feature = "scene"), expect(dead_code, reason = "only a scene goes on without a file"))]
    Missing(Error),
}

/// Which pixels of some art are read, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct View {
    pub frame: u32,
    pub is_nearest: bool,
    /// Whether the cuts are those of a region, into which nothing around it may bleed.
    pub is_part: bool,
    /// The [rendition](super::Rendition) to make do with, while the right one is being decoded.
    pub rough: Option<u64>,
}

/// Names art in a cache, which must not keep the pixels of a source that has been dropped. A display list holds them for as
/// long as they can be drawn, and the weak pointer keeps other art from taking their address.
#[derive(Clone)]
pub(crate) struct WeakArt(Weak<Art>);

impl WeakArt {
    pub fn upgrade(&self) -> Option<Arc<Art>> {
        self.0.upgrade()
    }

    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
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
        Self::Bitmap(Pyramid::new(image.into_picture()))
    }
}

impl Art {
    /// The width and the height in its own units, which for a bitmap are pixels.
    pub fn size(&self) -> [f64; 2] {
        let size = match self {
            Self::Bitmap(bitmap) => bitmap.size(),
            Self::Encoded(encoded) => encoded.size(),
            #[cfg(feature = "svg")]
            Self::Svg(svg) => return svg.size(),
            Self::Stream(stream) => stream.size(),
            Self::Missing(_) => return [1.0; 2],
        };
        [size.width, size.height].map(f64::from)
    }

    /// The pixels that it holds for good, or those of a bitmap that would take as much memory.
    pub fn bulk(&self) -> usize {
        match self {
            Self::Bitmap(bitmap) => bitmap.size().area(),
            #[cfg(feature = "svg")]
            Self::Svg(svg) => svg.bulk(),
            Self::Encoded(_) | Self::Stream(_) | Self::Missing(_) => 0,
        }
    }

    pub fn is_bitmap(&self) -> bool {
        matches!(self, Self::Bitmap(_) | Self::Encoded(_) | Self::Stream(_))
    }

    pub fn encoded(&self) -> Option<&Encoded> {
        if let Self::Encoded(encoded) = self { Some(encoded) } else { None }
    }

    pub fn stream(&self) -> Option<&Stream> {
        if let Self::Stream(stream) = self { Some(stream) } else { None }
    }

    /// Why it has nothing to show.
    pub fn failure(&self) -> Option<Error> {
        if let Self::Missing(error) = self { Some(error.clone()) } else { self.encoded()?.failure() }
    }

    /// The part `area` of it, stretched along x and y by cuts that go to whole pixels.
    pub fn stretch(&self, view: View, cuts: [Cuts; 2], area: PixelRect) -> Picture {
        match self {
            Self::Bitmap(bitmap) => bitmap.stretch(view, cuts, area),
            Self::Encoded(encoded) => encoded.stretch(view, cuts, area),
            #[cfg(feature = "svg")]
            Self::Svg(svg) => svg.stretch(cuts, area),
            Self::Stream(_) | Self::Missing(_) => Picture::clear(area),
        }
    }

    /// The part `area` of it, stretched by cuts that start at zero and then mapped by `transform`. The caller cuts
    /// off what lies beyond its edges.
    pub fn transformed(&self, view: View, cuts: [Cuts; 2], transform: Transform, area: PixelRect) -> Picture {
        #[cfg(feature = "svg")]
        if let (Self::Svg(svg), [x, y]) = (self, cuts)
            && cuts.iter().all(|cuts| cuts.is_even() && cuts.from[0] < cuts.from[3])
        {
            let [across, down] = cuts.map(|cuts| cuts.to[3] / (cuts.from[3] - cuts.from[0]));
            let fitted = Transform::scale(across, down).with_offset([-x.from[0] * across, -y.from[0] * down]);
            return svg.draw(transform.after(fitted), area);
        }
        match self.upright(cuts, transform) {
            (cuts, None) => self.stretch(view, cuts, area),
            (cuts @ [x, y], Some(back)) => {
                let bounds = PixelRect::around([0.0, 0.0, x.to[3], y.to[3]]);
                Picture::warp(bounds, back, area, |needed| self.stretch(view, cuts, needed))
            }
        }
    }

    /// The cuts by which it is stretched for `transform`. If it has to be warped as well, also the map from the screen to those.
    pub fn upright(&self, cuts: [Cuts; 2], transform: Transform) -> ([Cuts; 2], Option<Transform>) {
        let Transform { xx, xy, yx, yy, dx, dy } = transform;
        if self.is_bitmap() && xy == 0.0 && yx == 0.0 && xx > 0.0 && yy > 0.0 {
            let mapped = |cuts: Cuts, scale: f64, offset| Cuts { to: cuts.to.map(|at| at * scale + offset), ..cuts };
            return ([mapped(cuts[0], xx, dx), mapped(cuts[1], yy, dy)], None);
        }
        // Stretching it upright to the screen's fineness first leaves a turn nothing to alias, and no seams to join.
        let back = transform.inverse();
        let [(x, across), (y, down)] = [0, 1].map(|axis| {
            let Cuts { from, to } = cuts[axis];
            let scale = f64::from(PixelRect::edge((to[3] / back.reach()[axis]).round()).max(1)) / to[3];
            (Cuts { from, to: to.map(|at| (at * scale).round()) }, scale)
        });
        ([x, y], Some(Transform::scale(across, down).after(back)))
    }
}
