//! Reads and writes SVG path data. svgtypes can simplify it too, but makes its arcs with the platform's trigonometry.

use std::fmt;
use std::str::FromStr;

use svgtypes::{PathParser, PathSegment};

use super::{Path, PathBuilder, Point, Transform};
use crate::error::{Error, ErrorKind};

/// Parses the `d` attribute of an SVG path.
impl FromStr for Path {
    type Err = Error;

    fn from_str(data: &str) -> Result<Self, Error> {
        let invalid = |cause: String| Error::new(ErrorKind::Invalid, format!("not valid SVG path data: {cause}"));
        let (mut path, mut start, mut at) = (Self::builder(), Point::ZERO, Point::ZERO);
        // The last control point of the curve before, if that was a cubic or a quadratic.
        let mut controls = [None; 2];
        for segment in PathParser::from(data) {
            let segment = segment.map_err(|cause| invalid(cause.to_string()))?;
            let origin = if segment.is_abs() { Point::ZERO } else { at };
            let point = |x: f64, y: f64| origin + Point::new(x as f32, y as f32);
            let [cubic, quadratic] = std::mem::take(&mut controls).map(|last| last.map_or(at, |last| at + at - last));
            let line = |path: PathBuilder, end: Point| (path.line_to(end.x, end.y), end);
            (path, at) = match segment {
                PathSegment::MoveTo { x, y, .. } => {
                    start = point(x, y);
                    (path.move_to(start.x, start.y), start)
                }
                PathSegment::LineTo { x, y, .. } => line(path, point(x, y)),
                PathSegment::HorizontalLineTo { x, .. } => line(path, Point::new(point(x, 0.0).x, at.y)),
                PathSegment::VerticalLineTo { y, .. } => line(path, Point::new(at.x, point(0.0, y).y)),
                PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                    (path.cubic_to(point(x1, y1), *controls[0].insert(point(x2, y2)), point(x, y)), point(x, y))
                }
                PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                    (path.cubic_to(cubic, *controls[0].insert(point(x2, y2)), point(x, y)), point(x, y))
                }
                PathSegment::Quadratic { x1, y1, x, y, .. } => {
                    (path.quad_to(*controls[1].insert(point(x1, y1)), point(x, y)), point(x, y))
                }
                PathSegment::SmoothQuadratic { x, y, .. } => {
                    (path.quad_to(*controls[1].insert(quadratic), point(x, y)), point(x, y))
                }
                PathSegment::EllipticalArc { rx, ry, x, y, .. } if rx * ry == 0.0 || point(x, y) == at => {
                    line(path, point(x, y))
                }
                PathSegment::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
                    let ellipse =
                        Transform::rotation(x_axis_rotation as f32).after(Transform::scale(rx.abs(), ry.abs()));
                    (arc(path, ellipse, [at, point(x, y)], large_arc, sweep), point(x, y))
                }
                PathSegment::ClosePath { .. } => (path.close().move_to(start.x, start.y), start),
            };
            if !(at.x.is_finite() && at.y.is_finite()) {
                return Err(invalid("a number is too large".into()));
            }
        }
        let (path, most) = (path.build(), crate::limits::COORDINATE.max);
        let bounds = path.bounds();
        if [bounds.x, bounds.y, bounds.right(), bounds.bottom()].iter().any(|edge| edge.abs() > most) {
            return Err(invalid(format!("it reaches past the limit of {most}")));
        }
        Ok(path)
    }
}

/// Writes SVG path data, which parses to the same shape. At a gap, a new contour starts.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use tiny_skia::PathSegment::{Close, CubicTo, LineTo, MoveTo, QuadTo};
        let (mut start, mut is_closed) = (None, false);
        for segment in self.stroked().into_iter().flat_map(tiny_skia::Path::segments) {
            let (letter, points): (_, &[_]) = match segment {
                // `Z` goes back there by itself.
                MoveTo(to) if is_closed && start == Some(to) => continue,
                MoveTo(to) => ('M', &[*start.insert(to)]),
                LineTo(to) => ('L', &[to]),
                QuadTo(control, to) => ('Q', &[control, to]),
                CubicTo(first, second, to) => ('C', &[first, second, to]),
                Close => ('Z', &[]),
            };
            is_closed = segment == Close;
            write!(f, "{letter}{}", Vec::from_iter(points.iter().map(|at| format!("{} {}", at.x, at.y))).join(" "))?;
        }
        Ok(())
    }
}

/// Adds the arc between two points of an ellipse that is the image of a unit circle, grown if it cannot reach.
fn arc(path: PathBuilder, ellipse: Transform, ends: [Point; 2], large: bool, clockwise: bool) -> PathBuilder {
    let [from, to] = ends.map(|end| ellipse.inverse().map(end));
    let half = [0, 1].map(|axis| (to[axis] - from[axis]) / 2.0);
    let squared = half[0] * half[0] + half[1] * half[1];
    let (radius, aside) = (squared.max(1.0).sqrt(), ((1.0 - squared).max(0.0) / squared).sqrt());
    let aside = if large == clockwise { -aside } else { aside };
    let center = [from[0] + half[0] - aside * half[1], from[1] + half[1] + aside * half[0]];
    let [first, last] = [from, to].map(|[x, y]| libm::atan2(y - center[1], x - center[0]).to_degrees());
    let sweep = if clockwise { (last - first).rem_euclid(360.0) } else { -(first - last).rem_euclid(360.0) };
    let placed = ellipse.after(Transform::scale(radius, radius).with_offset(center));
    path.mapped_arc(placed, first as f32, sweep as f32)
}
