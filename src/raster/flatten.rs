//! Turns a path's curves into polygons in pixel space.

use tiny_skia::PathSegment;

pub(super) use crate::geometry::curve::Vertex;
use crate::geometry::{Path, Transform};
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
}

impl Polygons {
    pub fn set(&mut self, path: &Path, transform: Transform) {
        self.vertices.clear();
        self.ends.clear();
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
                PathSegment::LineTo(point) => self.vertices.push(map(point)),
                PathSegment::QuadTo(b, c) => self.curve([self.pen(), map(b), map(c)]),
                PathSegment::CubicTo(b, c, d) => self.curve([self.pen(), map(b), map(c), map(d)]),
                PathSegment::Close => {}
            }
        }
        self.end_contour();
        if !Work::Shapes.spend(self.vertices.len() + path.bytes() / 8, 10) {
            self.ends.clear();
        }
    }

    pub fn contours(&self) -> impl Iterator<Item = &[Vertex]> {
        std::iter::once(&0).chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.vertices[start..end])
    }

    /// Whether more area is enclosed clockwise than anticlockwise.
    pub fn is_clockwise(&self) -> bool {
        self.contours().flat_map(fan).sum::<f64>() >= 0.0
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
        if fan(&self.vertices[start..]).any(|area| area.abs() > 1e-7) {
            self.ends.push(self.vertices.len());
        } else {
            Work::Shapes.spend(self.vertices.len() - start, 10);
            self.vertices.truncate(start);
        }
    }
}

/// Twice the area of each triangle between a contour's first vertex and an edge, which is positive if it is clockwise.
fn fan(contour: &[Vertex]) -> impl Iterator<Item = f64> {
    contour.windows(2).map(|edge| {
        let [a, b] = [edge[0], edge[1]].map(|[x, y]| [x - contour[0][0], y - contour[0][1]]);
        a[0] * b[1] - a[1] * b[0]
    })
}
