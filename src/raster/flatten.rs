//! Turns a path's curves into polygons in pixel space.

use tiny_skia::PathSegment;

use crate::geometry::{Path, Transform};

/// The greatest gap between a curve and its polygon, in pixels.
const TOLERANCE: f64 = 0.01;
/// Enough to hold the tolerance on a curve that spans the largest screen several times.
const MAX_PIECES: f64 = 2048.0;

type Vertex = [f64; 2];

/// Closed contours, each of which encloses something.
#[derive(Debug, Default)]
pub(crate) struct Polygons {
    vertices: Vec<Vertex>,
    ends: Vec<usize>,
}

impl Polygons {
    pub fn new(path: &Path, transform: Transform) -> Self {
        let mut polygons = Self::default();
        let map = |point: tiny_skia::Point| transform.apply([point.x.into(), point.y.into()]);
        for segment in path.skia().into_iter().flat_map(tiny_skia::Path::segments) {
            match segment {
                PathSegment::MoveTo(point) => {
                    polygons.end_contour();
                    polygons.vertices.push(map(point));
                }
                PathSegment::LineTo(point) => polygons.vertices.push(map(point)),
                PathSegment::QuadTo(b, c) => polygons.curve([polygons.pen(), map(b), map(c)]),
                PathSegment::CubicTo(b, c, d) => polygons.curve([polygons.pen(), map(b), map(c), map(d)]),
                PathSegment::Close => {}
            }
        }
        polygons.end_contour();
        polygons
    }

    /// Each edge as its start and end, in the order that the contours run.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).flat_map(|(&start, &end)| {
            let contour = &self.vertices[start..end];
            std::iter::once((contour[contour.len() - 1], contour[0])).chain(contour.windows(2).map(|v| (v[0], v[1])))
        })
    }

    /// The least and the greatest y, or an inverted pair if there is no contour.
    pub fn y_range(&self) -> (f64, f64) {
        self.vertices.iter().fold((f64::MAX, f64::MIN), |(low, high), &[_, y]| (low.min(y), high.max(y)))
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
        let contour = &self.vertices[start..];
        let encloses = contour.windows(2).any(|v| {
            let [a, b] = [v[0], v[1]].map(|[x, y]| [x - contour[0][0], y - contour[0][1]]);
            (a[0] * b[1] - a[1] * b[0]).abs() > 1e-7
        });
        if encloses {
            self.ends.push(self.vertices.len());
        } else {
            self.vertices.truncate(start);
        }
    }
}
