//! Everything that decides a patch of coverage, and nothing that does not, such as its position or its clip.

mod sprite;

use std::rc::Rc;

use smallvec::SmallVec;

pub(super) use sprite::Sprite;

use crate::geometry::{FillRule, Path, PixelRect, Point, Rect, Size, Transform, floor, snap};
use crate::paint::TextBlock;
use crate::raster::{Blur, Graph, LINES, PHASES, Paint, STEPS};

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

    fn rect(self) -> Rect {
        let [x, y, width, height] = self.rect.map(Scalar::get);
        Rect::new(x, y, width, height)
    }

    pub fn path(self) -> Path {
        Path::rounded_box(self.rect(), self.radii.map(|[x, y]| Size::new(x.get(), y.get())))
    }
}

/// How far from the ink one area of text reaches, in the text's own units.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    Same(Scalar),
    BySpan(Rc<[Scalar]>),
}

impl Reach {
    pub fn of(&self, span: usize) -> f32 {
        match self {
            Self::Same(reach) => reach.get(),
            Self::BySpan(reaches) => reaches[span].get(),
        }
    }

    pub fn most(&self) -> f32 {
        match self {
            Self::Same(reach) => reach.get(),
            Self::BySpan(reaches) => reaches.iter().map(|reach| reach.get()).fold(0.0, f32::max),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Glyphs {
    pub block: TextBlock,
    /// One for each area, innermost first, and at least one.
    pub reaches: SmallVec<[Reach; 2]>,
    /// Whether glyphs sit on quarter pixels. Otherwise they sit on the finest grid that coverage has.
    pub snapped: bool,
}

impl Glyphs {
    /// Where a glyph whose origin is `point` is drawn, in `[steps, lines]`.
    pub fn locate(snapped: bool, transform: Transform, point: Point) -> [i64; 2] {
        let [x, y] = transform.map(point);
        [(x, STEPS), (y, LINES)].map(|(at, per_pixel)| {
            let grid = if snapped { PHASES } else { per_pixel };
            floor(at * f64::from(grid) + 0.5).clamp(-1e15, 1e15) as i64 * i64::from(per_pixel / grid)
        })
    }

    /// The pixels that glyphs whose contours lie within `ink` may touch when they are grown by `reach`.
    pub fn bounds(ink: Rect, reach: f32, transform: Transform) -> PixelRect {
        // Putting a glyph on its grid moves it by up to an eighth of a pixel.
        let [x, y] = transform.reach().map(|scale| scale * f64::from(reach) + 0.14);
        let [left, top, right, bottom] = transform.map_bounds(ink);
        PixelRect::around([left - x, top - y, right + x, bottom + y])
    }

    /// The map from a unit square to an underline or a strike-through. Snapped, it is crisp and at least a pixel thick.
    pub fn rule(snapped: bool, transform: Transform, rect: Rect) -> Transform {
        let exact = transform.at(rect.origin()).after(Transform::scale(rect.width.into(), rect.height.into()));
        if !snapped {
            return exact;
        }
        let (left, right, thickness) = (snap(exact.dx), snap(exact.dx + exact.xx), snap(exact.yy).max(1.0));
        Transform::scale(right - left, thickness).with_offset([left, snap(exact.dy + (exact.yy - thickness) / 2.0)])
    }

    /// The pixels that a rule, given as the map from a unit square, may touch when it is grown by `reach`.
    pub fn rule_bounds(rule: Transform, reach: f32, transform: Transform) -> PixelRect {
        let [x, y] = transform.reach().map(|scale| scale * f64::from(reach));
        let [left, top, right, bottom] = rule.map_bounds(UNIT);
        PixelRect::around([left - x, top - y, right + x, bottom + y])
    }

    pub fn outermost(&self) -> f32 {
        self.reaches[self.reaches.len() - 1].most()
    }
}

pub(super) const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// Geometry as it lies on a pixel grid of its own, which is the screen's moved by whole pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub geometry: Geometry,
    pub transform: Transform,
    pub blur: Option<Blur>,
    /// The pixels that the geometry may touch, before any blur.
    pub sharp_bounds: PixelRect,
    /// A paint for each area, and in text for each span of each area. With these its tiles are finished pictures, which
    /// is for gradients, spans and colour glyphs. Without them its tiles are coverage, which any colours can share.
    pub paints: Option<Rc<[Paint]>>,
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
            Geometry::Text(text) => {
                let (reach, rule) = (text.outermost(), |rect| Glyphs::rule(text.snapped, transform, rect));
                let rules = text.block.rules().iter().map(|own| Glyphs::rule_bounds(rule(own.rect), reach, transform));
                let glyphs = text.block.ink.map(|ink| Glyphs::bounds(ink, reach, transform));
                rules.chain(glyphs).fold(PixelRect::EMPTY, PixelRect::union)
            }
        };
        Self { geometry, transform, blur, sharp_bounds, paints: None }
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
            Geometry::Text(text) => paints + text.block.bytes(),
        }
    }
}
