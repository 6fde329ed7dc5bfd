//! The segments of a path as Bézier curves that can be evaluated and cut.

use tiny_skia::PathSegment;

use super::{Path, Transform};

pub(crate) type Vertex = [f64; 2];

pub(crate) fn minus(a: Vertex, b: Vertex) -> Vertex {
    [a[0] - b[0], a[1] - b[1]]
}

/// `from`, moved by `times` the vector `step`.
pub(crate) fn along(from: Vertex, step: Vertex, times: f64) -> Vertex {
    [from[0] + step[0] * times, from[1] + step[1] * times]
}

pub(crate) fn dot(a: Vertex, b: Vertex) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// It is positive if `b` points clockwise of `a`.
pub(crate) fn cross(a: Vertex, b: Vertex) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

pub(crate) fn length(vector: Vertex) -> f64 {
    dot(vector, vector).sqrt()
}

/// A vector of length 1 in the same direction, or along x if it has none.
pub(crate) fn direction(vector: Vertex) -> Vertex {
    let length = length(vector);
    if length > 0.0 { along([0.0; 2], vector, 1.0 / length) } else { [1.0, 0.0] }
}

/// A cubic curve. A line and a quadratic curve are cubics too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Curve([Vertex; 4]);

impl Curve {
    fn line(from: Vertex, to: Vertex) -> Self {
        let step = minus(to, from);
        Self([from, along(from, step, 1.0 / 3.0), along(from, step, 2.0 / 3.0), to])
    }

    fn quadratic(from: Vertex, control: Vertex, to: Vertex) -> Self {
        let handle = |end| along(end, minus(control, end), 2.0 / 3.0);
        Self([from, handle(from), handle(to), to])
    }

    pub fn controls(&self) -> [Vertex; 4] {
        self.0
    }

    pub fn start(&self) -> Vertex {
        self.0[0]
    }

    pub fn end(&self) -> Vertex {
        self.0[3]
    }

    /// Its point at `t` if the three are the same, and a control point of a part of it otherwise.
    fn blossom(&self, [r, s, t]: [f64; 3]) -> Vertex {
        let mix = |a: Vertex, b: Vertex, part: f64| [0, 1].map(|axis| a[axis] * (1.0 - part) + b[axis] * part);
        let [a, b, c, d] = self.0;
        let [a, b, c] = [mix(a, b, r), mix(b, c, r), mix(c, d, r)];
        mix(mix(a, b, s), mix(b, c, s), t)
    }

    pub fn at(&self, t: f64) -> Vertex {
        self.blossom([t; 3])
    }

    /// The way that it goes at `t`, with a length of 1.
    pub fn heading(&self, t: f64) -> Vertex {
        // A control point may lie on an end, where the curve then has no speed.
        let ([a, b, c, d], t) = (self.0, t.clamp(1e-7, 1.0 - 1e-7));
        let sum = along([0.0; 2], minus(b, a), (1.0 - t) * (1.0 - t));
        direction(along(along(sum, minus(c, b), 2.0 * t * (1.0 - t)), minus(d, c), t * t))
    }

    /// The part between two parameters, which runs backwards if the first is the greater.
    pub fn part(&self, from: f64, to: f64) -> Self {
        Self([[from; 3], [from, from, to], [from, to, to], [to; 3]].map(|at| self.blossom(at)))
    }

    pub fn mapped(&self, transform: Transform) -> Self {
        Self(self.0.map(|point| transform.apply(point)))
    }

    /// How many equal steps of its parameter give chords within `tolerance` of it, by Wang's bound, up to `most`.
    pub fn steps(&self, tolerance: f64, most: u32) -> u32 {
        let [a, b, c, d] = self.0;
        let bend = |a, b, c| length(minus(minus(c, b), minus(b, a)));
        (((0.75 * bend(a, b, c).max(bend(b, c, d)) / tolerance).sqrt() + 1.0) as u32).clamp(1, most)
    }

    /// The length of its control polygon, which it never exceeds.
    pub fn most_length(&self) -> f64 {
        self.0.windows(2).map(|pair| length(minus(pair[1], pair[0]))).sum()
    }
}

/// The curves of a contour, none of which is only a point.
pub(crate) struct Contour {
    pub curves: Vec<Curve>,
    pub is_closed: bool,
}

impl Contour {
    /// Adds the line back to its start, if that is missing.
    pub fn close(&mut self) {
        let ends = self.curves.last().zip(self.curves.first()).map(|(last, first)| (last.end(), first.start()));
        self.curves.extend(ends.filter(|(from, to)| from != to).map(|(from, to)| Curve::line(from, to)));
        self.is_closed = true;
    }
}

impl Path {
    /// Those of its contours that have any length.
    pub(crate) fn contours(&self) -> Vec<Contour> {
        let (mut contours, mut pen) = (Vec::<Contour>::new(), [0.0; 2]);
        let vertex = |point: tiny_skia::Point| [point.x, point.y].map(f64::from);
        for segment in self.skia().into_iter().flat_map(tiny_skia::Path::segments) {
            let curve = match segment {
                PathSegment::MoveTo(point) => {
                    contours.push(Contour { curves: Vec::new(), is_closed: false });
                    pen = vertex(point);
                    continue;
                }
                PathSegment::Close => {
                    if let Some(contour) = contours.last_mut() {
                        contour.close();
                    }
                    continue;
                }
                PathSegment::LineTo(to) => Curve::line(pen, vertex(to)),
                PathSegment::QuadTo(control, to) => Curve::quadratic(pen, vertex(control), vertex(to)),
                PathSegment::CubicTo(b, c, d) => Curve([pen, vertex(b), vertex(c), vertex(d)]),
            };
            pen = curve.end();
            if let Some(contour) = contours.last_mut().filter(|_| curve.most_length() > 0.0) {
                contour.curves.push(curve);
            }
        }
        contours.retain(|contour| !contour.curves.is_empty());
        contours
    }
}
