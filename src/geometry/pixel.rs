//! Points, sizes and rectangles in screen pixels.

use super::floor;

/// A point on the screen. Pixel `(i, j)` is the square from `(i, j)` to `(i + 1, j + 1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PixelPoint {
    /// Pixels from the left edge.
    pub x: f32,
    /// Pixels from the top edge.
    pub y: f32,
}

impl PixelPoint {
    /// The point at `x`, `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

/// The size of a screen or a picture, in physical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelSize {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl PixelSize {
    /// The longest side that a screen may have.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most pixels that a screen may have: 8192 by 8192, or two 8K displays.
    pub const MAX_AREA: u32 = 1 << 26;

    /// A size of `width` by `height`.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether a screen may be this large.
    pub const fn fits_a_screen(self) -> bool {
        self.width <= Self::MAX_SIDE && self.height <= Self::MAX_SIDE && self.width * self.height <= Self::MAX_AREA
    }

    pub(crate) fn screen_limits() -> String {
        format!("a screen may have at most {} pixels a side, and {} in all", Self::MAX_SIDE, Self::MAX_AREA)
    }

    /// Cut to the longest side, and then to the rows that keep it within the largest area.
    pub(crate) fn clamped(self) -> Self {
        let width = self.width.clamp(1, Self::MAX_SIDE);
        Self::new(width, self.height.clamp(1, Self::MAX_SIDE.min(Self::MAX_AREA / width)))
    }

    pub(crate) fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) fn rect(self) -> PixelRect {
        PixelRect::new(0, 0, self.width, self.height)
    }
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl PixelRect {
    /// How far an edge may lie from the origin, so that sums and differences of a few edges fit an `i32`.
    pub(crate) const REACH: i32 = 1 << 27;
    pub(crate) const EMPTY: Self = Self::from_edges(0, 0, 0, 0);
    pub(crate) const EVERYWHERE: Self = Self::from_edges(-Self::REACH, -Self::REACH, Self::REACH, Self::REACH);

    /// The rectangle whose top left pixel is `x`, `y`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self::from_edges(x, y, x.saturating_add_unsigned(width), y.saturating_add_unsigned(height))
    }

    pub(crate) const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    /// Every pixel that the area within the edges `[left, top, right, bottom]` touches.
    pub(crate) fn around([left, top, right, bottom]: [f64; 4]) -> Self {
        let edge = Self::edge;
        Self::from_edges(edge(floor(left)), edge(floor(top)), edge(-floor(-right)), edge(-floor(-bottom)))
    }

    /// A whole number as an edge within reach.
    pub(crate) fn edge(at: f64) -> i32 {
        (at as i32).clamp(-Self::REACH, Self::REACH)
    }

    /// The first column.
    pub const fn x(self) -> i32 {
        self.left
    }

    /// The first row.
    pub const fn y(self) -> i32 {
        self.top
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        if self.right > self.left { self.right.abs_diff(self.left) } else { 0 }
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        if self.bottom > self.top { self.bottom.abs_diff(self.top) } else { 0 }
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width() as u64 * self.height() as u64
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Whether it holds the pixel at `x`, `y`.
    pub const fn contains(self, x: i32, y: i32) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    /// The place in reading order of a pixel that it holds.
    pub(crate) fn index(self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width() as usize + (x - self.left) as usize
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.left <= other.left && self.top <= other.top && self.right >= other.right && self.bottom >= other.bottom
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        (self.left.max(other.left) < self.right.min(other.right))
            & (self.top.max(other.top) < self.bottom.min(other.bottom))
    }

    /// The same with no branch, for rectangles on a screen that are either [`EMPTY`](Self::EMPTY) or not empty at all.
    pub(crate) fn overlaps_on_screen(self, other: Self) -> bool {
        (self.left < other.right) & (other.left < self.right) & (self.top < other.bottom) & (other.top < self.bottom)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let both = Self::from_edges(left, top, self.right.min(other.right), self.bottom.min(other.bottom));
        if both.is_empty() { Self::EMPTY } else { both }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self::from_edges(left, top, self.right.max(other.right), self.bottom.max(other.bottom))
    }

    pub(crate) fn moved(self, [x, y]: [i32; 2]) -> Self {
        Self::from_edges(self.left + x, self.top + y, self.right + x, self.bottom + y)
    }

    pub(crate) fn grown(self, [x, y]: [i32; 2]) -> Self {
        Self::from_edges(self.left - x, self.top - y, self.right + x, self.bottom + y)
    }

    /// The four strips, some perhaps empty, that remain when `hole` is cut out.
    pub(crate) fn without(self, hole: Self) -> [Self; 4] {
        let hole = self.intersection(hole);
        if hole.is_empty() {
            return [self, Self::EMPTY, Self::EMPTY, Self::EMPTY];
        }
        [
            Self { bottom: hole.top, ..self },
            Self { left: self.left, right: hole.left, ..hole },
            Self { left: hole.right, right: self.right, ..hole },
            Self { top: hole.bottom, ..self },
        ]
    }
}
