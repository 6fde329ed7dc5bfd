//! Everything that decides a patch of coverage, and nothing that does not: no colour, no position, no clip.

use smallvec::SmallVec;

use crate::geometry::{FillRule, Path, PixelRect, Point, Rect, Size, Transform};
use crate::paint::TextBlock;
use crate::raster::{Blur, LINES, STEPS};

/// A finite length that can be a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scalar(u32);

impl Scalar {
    pub fn new(value: f32) -> Self {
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
    Path(Path, FillRule),
    Text(Glyphs),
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

    fn rect(self) -> Rect {
        let [x, y, width, height] = self.rect.map(Scalar::get);
        Rect::new(x, y, width, height)
    }

    pub fn path(self) -> Path {
        Path::rounded_box(self.rect(), self.radii.map(|[x, y]| Size::new(x.get(), y.get())))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Glyphs {
    pub block: TextBlock,
    /// How far each area reaches from the ink, innermost first, in the text's own units.
    pub reaches: SmallVec<[Scalar; 4]>,
    /// Whether glyphs sit on quarter pixels. Otherwise they sit on the finest grid that coverage has.
    pub snapped: bool,
}

impl Glyphs {
    /// Where a glyph whose origin is `point` is drawn, in `[steps, lines]`.
    pub fn locate(snapped: bool, transform: Transform, point: Point) -> [i64; 2] {
        let [x, y] = transform.map(point);
        [(x, STEPS), (y, LINES)].map(|(at, per_pixel)| {
            let grid = if snapped { 4 } else { per_pixel };
            (at * f64::from(grid) + 0.5).floor().clamp(-1e15, 1e15) as i64 * i64::from(per_pixel / grid)
        })
    }

    /// The pixels that glyphs whose contours lie within `ink` may touch when they are grown by `reach`.
    pub fn bounds(ink: Rect, reach: f32, transform: Transform) -> PixelRect {
        // Putting a glyph on its grid moves it by up to an eighth of a pixel.
        let [x, y] = transform.reach().map(|scale| scale * f64::from(reach) + 0.14);
        let [left, top, right, bottom] = transform.map_bounds(ink);
        PixelRect::around([left - x, top - y, right + x, bottom + y])
    }
}

/// Geometry as it lies on a pixel grid of its own, which is the screen's moved by whole pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub geometry: Geometry,
    pub transform: Transform,
    pub blur: Option<Blur>,
    /// The pixels that the geometry may touch, before any blur.
    pub sharp_bounds: PixelRect,
}

impl Shape {
    pub fn new(geometry: Geometry, transform: Transform, blur: Option<Blur>) -> Self {
        let around = |rect| PixelRect::around(transform.map_bounds(rect));
        let sharp_bounds = match &geometry {
            Geometry::Box(outer, _) => around(outer.rect()),
            Geometry::Path(path, _) => around(path.bounds()),
            Geometry::Text(Glyphs { block, reaches, .. }) => {
                let reach = reaches.last().map_or(0.0, |reach| reach.get());
                block.ink().map_or(PixelRect::EMPTY, |ink| Glyphs::bounds(ink, reach, transform))
            }
        };
        Self { geometry, transform, blur, sharp_bounds }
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
        match &self.geometry {
            Geometry::Box(..) => 0,
            Geometry::Path(path, _) => path.bytes(),
            Geometry::Text(glyphs) => glyphs.block.lines.bytes(),
        }
    }
}
