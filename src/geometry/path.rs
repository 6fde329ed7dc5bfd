//! Shapes made of lines and curves.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use super::gaps::without_gaps;
use super::{Point, Rect, Size, Transform};
use crate::work::{BYTE, Work};

/// Which points a path that crosses itself encloses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Those that it winds around at all.
    #[default]
    NonZero,
    /// Those that it winds around an odd number of times.
    EvenOdd,
}

/// Lines and curves to fill or to stroke. Cloning is cheap.
///
/// ```
/// use rimlight::Path;
///
/// let triangle = Path::builder().move_to(0.0, 10.0).line_to(5.0, 0.0).line_to(10.0, 10.0).close().build();
/// assert_eq!(triangle.bounds().width, 10.0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Path {
    /// What is filled, in which a straight line crosses each gap.
    segments: Option<Arc<tiny_skia::Path>>,
    /// What is stroked, if there are gaps.
    pieces: Option<Arc<Self>>,
    digest: u64,
}

impl Path {
    /// Starts an empty path.
    pub fn builder() -> PathBuilder {
        PathBuilder::default()
    }

    /// A circle.
    pub fn circle(center: Point, radius: f32) -> Self {
        Self::builder().arc(center, radius, 0.0, 360.0).close().build()
    }

    /// A box with elliptical corners, whose radii run clockwise from the top left.
    pub(crate) fn rounded_box(rect: Rect, radii: [Size; 4]) -> Self {
        let corners = [
            (Point::new(rect.x + radii[0].width, rect.y + radii[0].height), 180.0),
            (Point::new(rect.right() - radii[1].width, rect.y + radii[1].height), 270.0),
            (Point::new(rect.right() - radii[2].width, rect.bottom() - radii[2].height), 0.0),
            (Point::new(rect.x + radii[3].width, rect.bottom() - radii[3].height), 90.0),
        ];
        let arc = |path: PathBuilder, ((center, start), radius)| path.elliptical_arc(center, radius, start, 90.0);
        corners.into_iter().zip(radii).fold(Self::builder(), arc).close().build()
    }

    pub(crate) fn from_skia(path: Option<tiny_skia::Path>) -> Self {
        let points = path.as_ref().map_or(&[][..], tiny_skia::Path::points);
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        for point in points {
            [point.x + 0.0, point.y + 0.0].map(f32::to_bits).hash(&mut hasher);
        }
        Self { segments: path.map(Arc::new), pieces: None, digest: hasher.finish() }
    }

    /// The path scaled about the origin by `scale`, and then moved by `offset`.
    #[must_use]
    pub fn scaled(&self, scale: f32, offset: Point) -> Self {
        self.transformed(Transform::IDENTITY.at(offset).after(Transform::scale(scale.into(), scale.into())))
    }

    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        Work::Shapes.spend(self.bytes(), BYTE);
        let pieces = self.pieces.as_ref().map(|pieces| Arc::new(pieces.transformed(transform)));
        Self { pieces, ..Self::from_skia(self.skia().and_then(|path| path.clone().transform(transform.to_skia()))) }
    }

    pub(crate) fn rect(rect: Rect) -> Self {
        Self::rounded_box(rect, [Size::ZERO; 4])
    }

    pub(crate) fn skia(&self) -> Option<&tiny_skia::Path> {
        self.segments.as_deref()
    }

    /// The same without the lines across its gaps.
    pub(super) fn stroked(&self) -> Option<&tiny_skia::Path> {
        self.pieces.as_deref().unwrap_or(self).skia()
    }

    /// The box around all its points, control points included.
    pub fn bounds(&self) -> Rect {
        let bounds = self.skia().map(tiny_skia::Path::bounds);
        bounds.map_or_else(Rect::default, |b| Rect::new(b.x(), b.y(), b.width(), b.height()))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.skia().map_or(0, |path| size_of_val(path.points()) + path.len())
            + self.pieces.as_deref().map_or(0, Self::bytes)
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        let shared = matches!((&self.segments, &other.segments), (Some(a), Some(b)) if Arc::ptr_eq(a, b));
        shared || self.digest == other.digest && self.segments == other.segments && self.pieces == other.pieces
    }
}

// A built path holds finite numbers only.
impl Eq for Path {}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

/// Builds a [`Path`] one segment at a time.
///
/// A point that is NaN or infinite leaves a gap, as for a missing sample in a chart. A stroke leaves out the segments that
/// need that point, and a fill goes straight across.
///
/// ```
/// use rimlight::Path;
///
/// let samples = [(0.0, 4.0), (1.0, 6.0), (2.0, f32::NAN), (3.0, 5.0), (4.0, 7.0)];
/// let line = samples.into_iter().fold(Path::builder(), |line, (x, y)| line.line_to(x, y)).build();
/// assert_eq!(line.to_string(), "M0 4L1 6M3 5L4 7");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PathBuilder {
    segments: tiny_skia::PathBuilder,
    in_contour: bool,
    /// Whether the last point was missing, and whether the first of the contour was.
    lacks_last: bool,
    lacks_first: bool,
    /// The indices of the segments that cross a gap.
    gaps: Vec<usize>,
}

fn is_finite(point: Point) -> bool {
    point.x.is_finite() && point.y.is_finite()
}

impl PathBuilder {
    /// Starts a contour at `x`, `y`.
    pub fn move_to(mut self, x: f32, y: f32) -> Self {
        let is_known = is_finite(Point::new(x, y));
        if is_known {
            self.segments.move_to(x, y);
        }
        Self { in_contour: is_known, lacks_last: !is_known, lacks_first: false, ..self }
    }

    /// Adds a straight line, or starts a contour if none is open.
    pub fn line_to(mut self, x: f32, y: f32) -> Self {
        if self.lacks_last || !is_finite(Point::new(x, y)) {
            return self.skip_to(Point::new(x, y));
        } else if !self.in_contour {
            return self.move_to(x, y);
        }
        self.segments.line_to(x, y);
        self
    }

    /// Adds a quadratic Bézier curve.
    pub fn quad_to(mut self, control: Point, end: Point) -> Self {
        if self.lacks_last || ![control, end].into_iter().all(is_finite) {
            return self.skip_to(end);
        }
        self.segments.quad_to(control.x, control.y, end.x, end.y);
        Self { in_contour: true, ..self }
    }

    /// Adds a cubic Bézier curve.
    pub fn cubic_to(mut self, first: Point, second: Point, end: Point) -> Self {
        if self.lacks_last || ![first, second, end].into_iter().all(is_finite) {
            return self.skip_to(end);
        }
        self.segments.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
        Self { in_contour: true, ..self }
    }

    /// Goes to the end of a segment that lacks one of its points.
    fn skip_to(mut self, end: Point) -> Self {
        if !is_finite(end) {
            return Self { lacks_last: true, ..self };
        } else if !self.in_contour {
            return Self { lacks_first: true, ..self.move_to(end.x, end.y) };
        }
        self.gaps.push(self.segments.len());
        self.segments.line_to(end.x, end.y);
        Self { lacks_last: false, ..self }
    }

    /// Adds an arc of a circle, joined to an open contour by a line. Angles are degrees clockwise from the x axis.
    pub fn arc(self, center: Point, radius: f32, start: f32, sweep: f32) -> Self {
        self.elliptical_arc(center, Size::new(radius, radius), start, sweep.clamp(-360.0, 360.0))
    }

    fn elliptical_arc(self, center: Point, radius: Size, start: f32, sweep: f32) -> Self {
        let ellipse = Transform::IDENTITY.at(center).after(Transform::scale(radius.width.into(), radius.height.into()));
        self.mapped_arc(ellipse, start, sweep)
    }

    /// Adds an arc of the unit circle as `ellipse` maps it.
    pub(super) fn mapped_arc(self, ellipse: Transform, start: f32, sweep: f32) -> Self {
        // A cubic over 45 degrees strays from the circle by four millionths of the radius.
        let pieces = (sweep.abs() / 45.0).ceil().max(1.0);
        let step = sweep / pieces;
        let handle = 4.0 / 3.0 * libm::tan(f64::from(step).to_radians() / 4.0);
        let point = |degrees: f32, along: f64| {
            let [x, y] = ellipse.after(Transform::rotation(degrees)).apply([1.0, along]);
            Point::new(x as f32, y as f32)
        };
        let first = point(start, 0.0);
        (0..pieces as u8).map(f32::from).fold(self.line_to(first.x, first.y), |path, piece| {
            let (from, to) = (start + step * piece, start + step * (piece + 1.0));
            path.cubic_to(point(from, handle), point(to, -handle), point(to, 0.0))
        })
    }

    /// Joins the contour back to its start.
    pub fn close(mut self) -> Self {
        if self.in_contour {
            self.gaps.extend((self.lacks_last || self.lacks_first).then_some(self.segments.len()));
            self.segments.close();
        }
        Self { in_contour: false, lacks_last: false, lacks_first: false, ..self }
    }

    /// The finished path.
    pub fn build(self) -> Path {
        let whole = Path::from_skia(self.segments.finish());
        let broken = whole.skia().filter(|_| !self.gaps.is_empty());
        Path { pieces: broken.map(|path| Arc::new(Path::from_skia(without_gaps(path, &self.gaps)))), ..whole }
    }
}
