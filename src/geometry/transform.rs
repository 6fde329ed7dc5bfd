//! Affine maps, computed the same way on every platform.

use std::hash::{Hash, Hasher};

use super::{Point, Rect};

/// Maps `(x, y)` to `(xx * x + xy * y + dx, yx * x + yy * y + dy)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    pub xx: f64,
    pub xy: f64,
    pub yx: f64,
    pub yy: f64,
    pub dx: f64,
    pub dy: f64,
}

impl Transform {
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    pub const fn scale(x: f64, y: f64) -> Self {
        Self { xx: x, xy: 0.0, yx: 0.0, yy: y, dx: 0.0, dy: 0.0 }
    }

    /// A clockwise turn, exact at right angles.
    pub fn rotation(degrees: f32) -> Self {
        let (sin, cos) = match f64::from(degrees).rem_euclid(360.0) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            degrees => libm::sincos(degrees.to_radians()),
        };
        Self { xx: cos, xy: 0.0 - sin, yx: sin, yy: cos, dx: 0.0, dy: 0.0 }
    }

    /// The map that applies `inner`, then `self`.
    pub fn after(self, inner: Self) -> Self {
        let [dx, dy] = self.apply([inner.dx, inner.dy]);
        Self {
            xx: self.xx * inner.xx + self.xy * inner.yx,
            xy: self.xx * inner.xy + self.xy * inner.yy,
            yx: self.yx * inner.xx + self.yy * inner.yx,
            yy: self.yx * inner.xy + self.yy * inner.yy,
            dx,
            dy,
        }
    }

    /// The same map for coordinates that are measured from `origin`.
    pub fn at(self, origin: Point) -> Self {
        self.with_offset(self.map(origin))
    }

    pub fn with_offset(self, [dx, dy]: [f64; 2]) -> Self {
        Self { dx, dy, ..self }
    }

    pub fn linear(self) -> Self {
        self.with_offset([0.0; 2])
    }

    /// Whether it only moves things.
    pub fn is_move(self) -> bool {
        self.xx == 1.0 && self.yy == 1.0 && self.xy == 0.0 && self.yx == 0.0
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.xx * x + self.xy * y + self.dx, self.yx * x + self.yy * y + self.dy]
    }

    pub fn map(self, point: Point) -> [f64; 2] {
        self.apply([point.x.into(), point.y.into()])
    }

    /// The edges `[left, top, right, bottom]` of the upright box around a mapped rectangle.
    pub fn map_bounds(self, rect: Rect) -> [f64; 4] {
        let [x, y] = self.map(rect.origin());
        let (width, height) = (f64::from(rect.width), f64::from(rect.height));
        let span = |from: f64, a: f64, b: f64| (from + a.min(0.0) + b.min(0.0), from + a.max(0.0) + b.max(0.0));
        let (left, right) = span(x, self.xx * width, self.xy * height);
        let (top, bottom) = span(y, self.yx * width, self.yy * height);
        [left, top, right, bottom]
    }

    /// How far the image of a unit disc reaches along x and along y.
    pub fn reach(self) -> [f64; 2] {
        if self.xy == 0.0 && self.yx == 0.0 {
            return [self.xx.abs(), self.yy.abs()];
        }
        [(self.xx * self.xx + self.xy * self.xy).sqrt(), (self.yx * self.yx + self.yy * self.yy).sqrt()]
    }

    /// The map that undoes this one, which must not be singular.
    pub fn inverse(self) -> Self {
        let scale = 1.0 / self.determinant();
        let linear = Self {
            xx: self.yy * scale,
            xy: -self.xy * scale,
            yx: -self.yx * scale,
            yy: self.xx * scale,
            dx: 0.0,
            dy: 0.0,
        };
        linear.with_offset(linear.apply([-self.dx, -self.dy]))
    }

    /// The same map, followed by a move of whole pixels that takes `origin` to zero.
    pub fn relative_to(self, origin: [i32; 2]) -> Self {
        self.with_offset([self.dx - f64::from(origin[0]), self.dy - f64::from(origin[1])])
    }

    pub fn to_skia(self) -> tiny_skia::Transform {
        let [xx, xy, yx, yy, dx, dy] = self.parts().map(|part| part as f32);
        tiny_skia::Transform::from_row(xx, yx, xy, yy, dx, dy)
    }

    pub fn determinant(self) -> f64 {
        self.xx * self.yy - self.xy * self.yx
    }

    /// Whether it keeps some area, and magnifies little enough for the arithmetic of drawing to stay finite.
    pub fn is_drawable(self) -> bool {
        self.determinant().abs() > 1e-18 && self.parts().iter().all(|part| part.abs() < 1e15)
    }

    fn parts(self) -> [f64; 6] {
        [self.xx, self.xy, self.yx, self.yy, self.dx, self.dy]
    }

    /// Adding zero turns a negative zero into a positive one, so that equal maps have equal bits.
    fn bits(self) -> [u64; 6] {
        self.parts().map(|part| (part + 0.0).to_bits())
    }
}

/// The same as comparing [`bits`](Transform::bits), but it stops at the first difference, and starts with the offset.
impl PartialEq for Transform {
    fn eq(&self, other: &Self) -> bool {
        let same = |a: f64, b: f64| (a + 0.0).to_bits() == (b + 0.0).to_bits();
        same(self.dx, other.dx)
            && same(self.dy, other.dy)
            && same(self.xx, other.xx)
            && same(self.yy, other.yy)
            && same(self.xy, other.xy)
            && same(self.yx, other.yx)
    }
}

impl Eq for Transform {}

impl Hash for Transform {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

/// The nearest whole pixel, with halves going up.
///
/// Neighbours reach their shared edge by different sums. The small bias keeps the noise of those sums from sending them
/// different ways at an exact half, which would leave a seam.
pub(crate) fn snap(at: f64) -> f64 {
    floor(at + (0.5 + 1.0 / 1021.0))
}

/// Rounds down. On x86-64 the standard library's is a call, which costs as much as all else in placing a box.
pub(crate) fn floor(at: f64) -> f64 {
    let whole = at as i64 as f64;
    match at.abs() < 1e15 {
        true => whole - f64::from(whole > at),
        false => at.floor(),
    }
}
