//! Everything that decides a patch of coverage, and nothing that does not, such as its position or its clip.

mod sprite;
mod text;

use std::sync::Arc;

pub(super) use sprite::Sprite;
pub(super) use text::{Glyphs, Growth, Reach};

use crate::geometry::{FillRule, Path, PixelRect, Rect, Size, Transform};
use crate::raster::{Blur, Graph, Paint, THIN};

/// A finite length that can be a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scalar(u32);

impl Scalar {
    pub const fn new(value: f32) -> Self {
        Self(value.to_bits())
    }

    pub fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

/// One or more nested areas. Each is drawn where the one inside it is not.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Geometry {
    /// A rounded box, and the area inside its border if it has one.
    Box(RoundedBox, Option<RoundedBox>),
    /// What two rounded boxes have in common.
    Overlap([RoundedBox; 2]),
    /// A rounded box, and one to cut out of it after it has been blurred.
    Shadow(RoundedBox, Option<RoundedBox>),
    Path(Path, FillRule),
    Graph(Graph),
    Text(Glyphs),
    /// A picture. With a paint, or as coverage, only its alpha counts; with an empty list of paints it keeps its colours.
    Sprite(Sprite),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RoundedBox {
    rect: [Scalar; 4],
    radii: [[Scalar; 2]; 4],
}

impl RoundedBox {
    pub fn new(rect: Rect, radii: [Size; 4]) -> Self {
        let radii = radii.map(|radius| [radius.width, radius.height].map(Scalar::new));
        Self { rect: [rect.x, rect.y, rect.width, rect.height].map(Scalar::new), radii }
    }

    pub fn rect(self) -> Rect {
        let [x, y, width, height] = self.rect.map(Scalar::get);
        Rect::new(x, y, width, height)
    }

    pub fn path(self) -> Path {
        Path::rounded_box(self.rect(), self.radii.map(|[x, y]| Size::new(x.get(), y.get())))
    }
}

pub(super) const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// How much of a box or a path is lines, which a panel with few inks does not dither.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Lines {
    None,
    /// Those stretches of it that turn out to be thin.
    WhereThin,
    All,
}

impl Lines {
    /// For what is this wide in the units that `transform` maps from.
    pub fn of_width(width: f32, transform: Transform) -> Self {
        const NOISE: f64 = 1e-3;
        let pixels = f64::from(width) * transform.determinant().abs().sqrt();
        if pixels < f64::from(THIN) + NOISE { Self::All } else { Self::None }
    }
}

/// Geometry as it lies on a pixel grid of its own, which is the screen's moved by whole pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub geometry: Geometry,
    pub transform: Transform,
    pub blur: Option<Blur>,
    pub lines: Lines,
    /// The pixels that the geometry may touch, before any blur.
    pub sharp_bounds: PixelRect,
    /// A paint for each area, and in text for each span of each area. With these its tiles are finished pictures, which
    /// is for gradients, spans and colour glyphs. Without them its tiles are coverage, which any colours can share.
    pub paints: Option<Arc<[Paint]>>,
}

impl Shape {
    pub fn new(geometry: Geometry, transform: Transform, blur: Option<Blur>) -> Self {
        let around = |rect| PixelRect::around(transform.map_bounds(rect));
        let sharp_bounds = match &geometry {
            Geometry::Box(outer, _) | Geometry::Shadow(outer, _) => around(outer.rect()),
            Geometry::Overlap([first, second]) => around(first.rect()).intersection(around(second.rect())),
            Geometry::Path(path, _) => around(path.bounds()),
            Geometry::Graph(graph) => around(graph.bounds()),
            Geometry::Sprite(sprite) => around(sprite.rect()),
            Geometry::Text(text) => text.pixels(transform),
        };
        Self { geometry, transform, blur, lines: Lines::None, sharp_bounds, paints: None }
    }

    /// The pixels that it may touch, outline and blur included.
    pub fn bounds(&self) -> PixelRect {
        match self.blur {
            Some(blur) if !self.sharp_bounds.is_empty() => self.sharp_bounds.grown(blur.reach()),
            _ => self.sharp_bounds,
        }
    }

    /// The heap memory that it keeps alive.
    pub fn bytes(&self) -> usize {
        let paints = self.paints.as_deref().map_or(0, size_of_val);
        match &self.geometry {
            Geometry::Box(..) | Geometry::Overlap(_) | Geometry::Shadow(..) | Geometry::Sprite(_) => paints,
            Geometry::Path(path, _) => paints + path.bytes(),
            Geometry::Graph(graph) => paints + graph.bytes(),
            Geometry::Text(text) => paints + text.block.bytes() + text.tableau.as_ref().map_or(0, |own| own.bytes()),
        }
    }
}
