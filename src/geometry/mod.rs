//! Points, sizes, rectangles and paths, in design units and in screen pixels.

pub(crate) mod curve;
mod dashes;
mod gaps;
mod length;
mod path;
mod pixel;
mod rotation;
mod stroke;
mod svg_path;
mod transform;

pub use length::{Extent, Length};
pub use path::{FillRule, Path, PathBuilder};
pub use pixel::{PixelPoint, PixelRect, PixelSize};
pub use rotation::Rotation;
pub use stroke::{LineCap, LineJoin, Stroke};
pub(crate) use transform::{Transform, floor, snap};

use crate::limits;

/// A point or an offset in design units. The y axis points down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The distance to the right.
    pub x: f32,
    /// The distance down.
    pub y: f32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at `x`, `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A width and a height in design units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    /// The extent along x.
    pub width: f32,
    /// The extent along y.
    pub height: f32,
}

impl Size {
    /// No width and no height.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A size of `width` by `height`.
    pub const fn new(width: f32, height: f32) -> Self {
        Self { width, height }
    }
}

/// A rectangle in design units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The extent along x.
    pub width: f32,
    /// The extent along y.
    pub height: f32,
}

impl Rect {
    /// The rectangle with its top left corner at `x`, `y`.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) const fn at(origin: Point, size: Size) -> Self {
        Self::new(origin.x, origin.y, size.width, size.height)
    }

    /// The top left corner.
    pub const fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and the height.
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The right edge.
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    /// The bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The middle.
    pub fn center(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Whether `point` is inside. The right and bottom edges are not.
    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// What is left after moving each edge inwards. The size stops at zero.
    #[must_use]
    pub fn inset(self, by: impl Into<Insets>) -> Self {
        let by = by.into();
        let (width, height) = (self.width - by.horizontal(), self.height - by.vertical());
        Self::new(self.x + by.left, self.y + by.top, width.max(0.0), height.max(0.0))
    }

    pub(crate) fn from_edges([left, top, right, bottom]: [f64; 4]) -> Self {
        Self::new(left as f32, top as f32, (right - left) as f32, (bottom - top) as f32)
    }

    /// The same rectangle somewhere else.
    #[must_use]
    pub fn moved(self, by: Point) -> Self {
        Self::at(self.origin() + by, self.size())
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }
}

/// A distance for each side of a box.
///
/// It converts from one number, from `[vertical, horizontal]` and from `[top, right, bottom, left]`, as in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Insets {
    /// The distance from the top edge.
    pub top: f32,
    /// The distance from the right edge.
    pub right: f32,
    /// The distance from the bottom edge.
    pub bottom: f32,
    /// The distance from the left edge.
    pub left: f32,
}

impl Insets {
    pub(crate) fn horizontal(self) -> f32 {
        self.left + self.right
    }

    pub(crate) fn vertical(self) -> f32 {
        self.top + self.bottom
    }

    pub(crate) fn clamped(self) -> Self {
        [self.top, self.right, self.bottom, self.left].map(|side| limits::DISTANCE.clamp(side)).into()
    }
}

impl From<f32> for Insets {
    fn from(all: f32) -> Self {
        [all; 4].into()
    }
}

impl From<[f32; 2]> for Insets {
    fn from([vertical, horizontal]: [f32; 2]) -> Self {
        [vertical, horizontal, vertical, horizontal].into()
    }
}

impl From<[f32; 4]> for Insets {
    fn from([top, right, bottom, left]: [f32; 4]) -> Self {
        Self { top, right, bottom, left }
    }
}

/// A radius for each corner of a box.
///
/// It converts from one number, and from four that run clockwise from the top left, as in CSS. A radius is drawn no
/// larger than half the box's shorter side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Radius {
    /// The radius of the top left corner.
    pub top_left: f32,
    /// The radius of the top right corner.
    pub top_right: f32,
    /// The radius of the bottom right corner.
    pub bottom_right: f32,
    /// The radius of the bottom left corner.
    pub bottom_left: f32,
}

impl Radius {
    /// The radii, clockwise from the top left, within their limits.
    pub(crate) fn corners(self) -> [f32; 4] {
        [self.top_left, self.top_right, self.bottom_right, self.bottom_left].map(|r| limits::DISTANCE.clamp(r))
    }

    /// The radii as they are drawn on a box of `size`.
    pub(crate) fn fitted(self, size: Size) -> [f32; 4] {
        self.corners().map(|r| r.min(size.width.min(size.height) / 2.0))
    }
}

impl From<f32> for Radius {
    fn from(all: f32) -> Self {
        [all; 4].into()
    }
}

impl From<[f32; 4]> for Radius {
    fn from([top_left, top_right, bottom_right, bottom_left]: [f32; 4]) -> Self {
        Self { top_left, top_right, bottom_right, bottom_left }
    }
}
