//! Text as a shape: its block, what has become of its letters, and how far each of its areas reaches.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Scalar, UNIT};
use crate::geometry::{PixelRect, Rect, Transform, floor, snap};
use crate::paint::{Tableau, TextBlock};
use crate::raster::{LINES, PHASES, STEPS};
use crate::render::marks::Mark;
use crate::text::Line;

/// How ink is grown: by a width in the text's own units, and with what at its corners.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) struct Growth {
    width: Scalar,
    /// The longest mitre, in widths. It is 0 for round corners.
    limit: Scalar,
}

impl Growth {
    pub const NONE: Self = Self { width: Scalar::new(0.0), limit: Scalar::new(0.0) };
    /// That of a span which has no part in a shadow.
    pub const ABSENT: Self = Self { width: Scalar::new(-1.0), ..Self::NONE };

    pub fn new(width: f32, longest_mitre: Option<f32>) -> Self {
        Self { width: Scalar::new(width), limit: Scalar::new(longest_mitre.unwrap_or(0.0)) }
    }

    pub fn width(self) -> f32 {
        self.width.get()
    }

    pub fn longest_mitre(self) -> Option<f32> {
        Some(self.limit.get()).filter(|&limit| limit > 0.0)
    }

    /// How far from the ink it may get.
    pub fn furthest(self) -> f32 {
        self.width() * self.limit.get().max(1.0)
    }

    /// Whether it covers all that a narrower one does. A bevel lies within every join, and a mitre within one of a higher limit.
    fn holds(self, inner: Self) -> bool {
        let (outer_limit, inner_limit) = (self.limit.get(), inner.limit.get());
        inner.width() <= 0.0 || inner_limit == outer_limit || (1.0..=outer_limit.max(1.0)).contains(&inner_limit)
    }
}

/// The growth of one area of text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::render) enum Reach {
    Same(Growth),
    BySpan(Rc<[Growth]>),
}

impl Reach {
    pub fn of(&self, span: usize) -> Growth {
        match self {
            Self::Same(growth) => *growth,
            Self::BySpan(growths) => growths[span],
        }
    }

    pub fn all(&self) -> &[Growth] {
        match self {
            Self::Same(growth) => std::slice::from_ref(growth),
            Self::BySpan(growths) => growths,
        }
    }
}

#[derive(Clone)]
pub(in crate::render) struct Glyphs {
    pub block: TextBlock,
    /// Plain text has none.
    pub tableau: Option<Rc<Tableau>>,
    /// Innermost first, and at least one. Each is an area, after that of any highlight.
    pub reaches: SmallVec<[Reach; 2]>,
    /// Whether glyphs sit on quarter pixels. Otherwise they sit on the finest grid that coverage has.
    pub snapped: bool,
    /// Whether any corner is mitred or bevelled.
    pub is_sharp: bool,
    /// A shadow has only its outermost area, and no colours.
    pub is_shadow: bool,
}

impl Glyphs {
    /// Where a glyph whose origin is at this pixel is drawn, in `[steps, lines]`.
    pub fn locate(snapped: bool, [x, y]: [f64; 2]) -> [i64; 2] {
        let on_grid = |at: f64, per_pixel: i32| {
            let grid = if snapped { PHASES } else { per_pixel };
            floor(at * f64::from(grid) + 0.5).clamp(-1e15, 1e15) as i64 * i64::from(per_pixel / grid)
        };
        [on_grid(x, STEPS), on_grid(y, LINES)]
    }

    /// The pixels that glyphs whose contours lie within `ink` may touch when they are grown by `reach`.
    pub fn bounds(ink: Rect, reach: f32, transform: Transform) -> PixelRect {
        // Putting a glyph on its grid moves it by up to an eighth of a pixel.
        let [x, y] = transform.reach().map(|scale| scale * f64::from(reach) + 0.14);
        let [left, top, right, bottom] = transform.map_bounds(ink);
        PixelRect::around([left - x, top - y, right + x, bottom + y])
    }

    /// Some of its lines, which include all that may touch `area`.
    pub fn lines_near(&self, transform: Transform, area: PixelRect) -> &[Line] {
        let TextBlock { lines, baseline, .. } = &self.block;
        // Under a turn, how far a line reaches depends on its length too.
        if transform.xy != 0.0 || transform.yx != 0.0 {
            return &lines.lines;
        }
        let [a, b] = [area.top - 2, area.bottom + 2]
            .map(|row| (f64::from(row) - transform.dy) / transform.yy + f64::from(*baseline));
        // The last term is for the rounding of the lines' own numbers.
        let margin = f64::from(self.furthest()) + f64::from(lines.height) * 1e-6;
        lines.between((a.min(b) - margin) as f32, (a.max(b) + margin) as f32)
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

    /// The index of the outermost reach.
    pub fn outermost(&self) -> usize {
        self.reaches.len() - 1
    }

    pub fn has_outline(&self, span: usize) -> bool {
        self.reaches[self.outermost()].of(span).width() > 0.0
    }

    /// How far from the ink anything may get.
    pub fn furthest(&self) -> f32 {
        let reaches = &self.reaches[if self.is_sharp { 0 } else { self.outermost() }..];
        reaches.iter().flat_map(Reach::all).map(|growth| growth.furthest()).fold(0.0, f32::max)
    }

    /// What makes up a span's part of the area with the reach at `ring`. That is one growth, unless the corners of an inner ring
    /// stick out of it.
    pub fn growths(&self, ring: usize, span: usize) -> impl Iterator<Item = Growth> + Clone {
        let own = self.reaches[ring].of(span);
        let inner = self.reaches[..if self.is_sharp { ring } else { 0 }].iter().map(move |reach| reach.of(span));
        inner.filter(move |&inner| !own.holds(inner)).chain((own != Growth::ABSENT).then_some(own))
    }

    /// The pixels that it may touch. They do not depend on which letters are there.
    pub fn pixels(&self, transform: Transform) -> PixelRect {
        if self.is_sharp || self.tableau.as_ref().is_some_and(|own| own.is_set_apart || !own.is_still) {
            return self.pixels_of(transform, |_| true);
        }
        let (reach, rule) = (self.furthest(), |rect| Self::rule(self.snapped, transform, rect));
        let rules = self.block.rules().iter().map(|own| Self::rule_bounds(rule(own.rect), reach, transform));
        let glyphs = self.block.ink.map(|ink| Self::bounds(ink, reach, transform));
        rules.chain(glyphs).fold(PixelRect::EMPTY, PixelRect::union)
    }

    /// The pixels that some of its marks may touch.
    pub fn pixels_of(&self, transform: Transform, counts: fn(&Mark<'_>) -> bool) -> PixelRect {
        let mut all = PixelRect::EMPTY;
        Mark::visit(self, transform, PixelRect::EVERYWHERE, &mut |mark| {
            if counts(&mark) {
                all = all.union(mark.ring_bounds(self, self.outermost()));
            }
        });
        all
    }

    /// Whether all but their tableaux are the same.
    pub fn is_grown_like(&self, other: &Self) -> bool {
        (&self.block, &self.reaches, self.snapped, self.is_shadow)
            == (&other.block, &other.reaches, other.snapped, other.is_shadow)
    }
}

impl PartialEq for Glyphs {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |own: &Tableau, other: &Tableau| match self.is_shadow {
            true => (0..own.states.len().max(other.states.len())).all(|letter| {
                let [own, other] = [own, other].map(|tableau| tableau.state(letter));
                (own.pose, own.opacity) == (other.pose, other.opacity)
            }),
            false => (&own.states, &own.highlight) == (&other.states, &other.highlight),
        };
        self.is_grown_like(other)
            && match (&self.tableau, &other.tableau) {
                (Some(own), Some(other)) => Rc::ptr_eq(own, other) || own.is_set_like(other) && is_same(own, other),
                (own, other) => own.is_none() && other.is_none(),
            }
    }
}

impl Eq for Glyphs {}

impl Hash for Glyphs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.block, &self.reaches, self.snapped).hash(state);
        if let Some(tableau) = &self.tableau {
            tableau.digests[..if self.is_shadow { 1 } else { 2 }].hash(state);
        }
    }
}
