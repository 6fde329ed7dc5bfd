//! Turns a path's curves into polygons in pixel space.

use tiny_skia::PathSegment;

pub(super) use crate::geometry::curve::Vertex;
use crate::geometry::{Path, PixelSize, Transform};
use crate::work::Work;

/// The greatest gap between a curve and its polygon, in pixels.
const TOLERANCE: f64 = 0.01;
/// Enough to hold the tolerance on a curve that spans the largest screen several times.
const MAX_PIECES: f64 = 2048.0;

/// The most that a shape may have in one tile while work is limited, which bounds the working space.
pub(super) const MOST_VERTICES: usize = 4_000_000;

/// Closed contours, each of which encloses something.
#[derive(Debug, Default)]
pub(super) struct Polygons {
    vertices: Vec<Vertex>,
    ends: Vec<usize>,
    /// The width and the height outside which short cuts are taken.
    area: Option<[f64; 2]>,
    /// Whether the open contour has left the line that it started on. No short cut is taken before, as it might hide that.
    encloses: bool,
    /// The sides of the area beyond which the last edge lies, if it is a short cut.
    last_sides: u8,
}

impl Polygons {
    pub fn set(&mut self, path: &Path, transform: Transform) {
        self.flatten(path, transform, None);
    }

    /// The same, but a long path takes short cuts outside `area`, whose corner is the origin. They change no winding within it.
    pub fn set_for_fill(&mut self, path: &Path, transform: Transform, area: PixelSize) {
        const LONG: usize = 256;
        let is_long = path.skia().is_some_and(|path| path.len() >= LONG);
        self.flatten(path, transform, is_long.then(|| [area.width, area.height].map(f64::from)));
    }

    fn flatten(&mut self, path: &Path, transform: Transform, area: Option<[f64; 2]>) {
        self.vertices.clear();
        self.ends.clear();
        self.area = area;
        let map = |point: tiny_skia::Point| transform.apply([point.x.into(), point.y.into()]);
        for segment in path.skia().into_iter().flat_map(tiny_skia::Path::segments) {
            if self.vertices.len() > MOST_VERTICES && !Work::Shapes.refuse_if(true) {
                break;
            }
            match segment {
                PathSegment::MoveTo(point) => {
                    self.end_contour();
                    self.vertices.push(map(point));
                }
                PathSegment::LineTo(point) => self.segment([self.pen(), map(point)]),
                PathSegment::QuadTo(b, c) => self.segment([self.pen(), map(b), map(c)]),
                PathSegment::CubicTo(b, c, d) => self.segment([self.pen(), map(b), map(c), map(d)]),
                PathSegment::Close => {}
            }
        }
        self.end_contour();
        if !Work::Shapes.spend(self.vertices.len() + path.bytes() / 8, 10) {
            self.ends.clear();
        }
    }

    /// Adds a line or a curve. One straight edge stands for any number of them that lie beyond the same side of the area.
    #[inline(always)]
    fn segment<const N: usize>(&mut self, controls: [Vertex; N]) {
        let sides = match self.area {
            Some(area) if self.encloses => controls.iter().fold(!0, |sides, &control| sides & beyond(control, area)),
            _ => 0,
        };
        let (shared, known) = (sides & self.last_sides, self.vertices.len());
        self.last_sides = if shared != 0 { shared } else { sides };
        if shared != 0 {
            self.vertices[known - 1] = controls[N - 1];
        } else if sides != 0 || N == 2 {
            self.vertices.push(controls[N - 1]);
        } else {
            self.curve(controls);
        }
        if !self.encloses {
            let start = self.ends.last().copied().unwrap_or(0);
            let new = &self.vertices[known.saturating_sub(1).max(start)..];
            self.encloses = fan(self.vertices[start], new).any(|area| area.abs() > 1e-7);
        }
    }

    pub fn contours(&self) -> impl Iterator<Item = &[Vertex]> {
        std::iter::once(&0).chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.vertices[start..end])
    }

    /// Whether more area is enclosed clockwise than anticlockwise.
    pub fn is_clockwise(&self) -> bool {
        self.contours().flat_map(|contour| fan(contour[0], contour)).sum::<f64>() >= 0.0
    }

    fn pen(&self) -> Vertex {
        self.vertices.last().copied().unwrap_or_default()
    }

    /// Cuts a Bézier curve into as many equal steps as Wang's bound asks for.
    fn curve<const N: usize>(&mut self, controls: [Vertex; N]) {
        let bend = controls.windows(3).fold(0.0, |most: f64, v| {
            let [x, y] = [0, 1].map(|axis| v[0][axis] - 2.0 * v[1][axis] + v[2][axis]);
            most.max((x * x + y * y).sqrt())
        });
        let pieces = (((N - 1) * (N - 2)) as f64 * bend / (8.0 * TOLERANCE)).sqrt().ceil().min(MAX_PIECES);
        for piece in 1..pieces as u32 {
            let t = f64::from(piece) / pieces;
            let mut points = controls;
            for level in (1..N).rev() {
                for i in 0..level {
                    points[i] = [0, 1].map(|axis| points[i][axis] + (points[i + 1][axis] - points[i][axis]) * t);
                }
            }
            self.vertices.push(points[0]);
        }
        self.vertices.push(controls[N - 1]);
    }

    /// Keeps the open contour unless it lies on one line. Fonts carry such strays, and an outline would show them.
    fn end_contour(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if std::mem::take(&mut self.encloses) {
            self.ends.push(self.vertices.len());
        } else {
            Work::Shapes.spend(self.vertices.len() - start, 10);
            self.vertices.truncate(start);
        }
    }
}

/// A bit for each side of the area that a vertex is well beyond.
#[inline(always)]
fn beyond([x, y]: Vertex, [width, height]: [f64; 2]) -> u8 {
    // The sweep finds x in single precision, so an edge from further off than this may be rounded into the area.
    let sideways = if x.abs() < 1e5 { u8::from(x < -1.0) | u8::from(x > width + 1.0) << 1 } else { 0 };
    sideways | u8::from(y < -1.0) << 2 | u8::from(y > height + 1.0) << 3
}

/// Twice the area of each triangle between `origin` and an edge, which is positive if it is clockwise.
fn fan(origin: Vertex, vertices: &[Vertex]) -> impl Iterator<Item = f64> {
    vertices.windows(2).map(move |edge| {
        let [a, b] = [edge[0], edge[1]].map(|[x, y]| [x - origin[0], y - origin[1]]);
        a[0] * b[1] - a[1] * b[0]
    })
}
