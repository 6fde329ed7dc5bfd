//! Where the circle of a gauge lies in its box. Angles are degrees clockwise from the start of the scale.

use super::Gauge;
use crate::widgets::instruments::drawing::polygon;
use crate::{NodeView, Path, PathBuilder, Point, Size};

/// How far below the centre the face reaches at the least, in radii, so that the reading has room.
const LEAST_DROP: f32 = 0.55;
/// The thickness of the track, and the diameter of the thumb, in radii.
const TRACK: f32 = 0.09;
const THUMB: f32 = 0.22;

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub center: Point,
    /// That of the largest circle in the box.
    pub radius: f32,
    pub sweep: f32,
    /// The radius of the middle of the track.
    pub rail: f32,
    pub thickness: f32,
    pub thumb: Size,
}

/// The height of a face, in radii.
pub(super) fn height(sweep: f32) -> f32 {
    1.0 + (0.1 - libm::cosf((sweep / 2.0).to_radians())).clamp(LEAST_DROP, 1.0)
}

impl Face {
    pub fn new(gauge: &Gauge, view: &NodeView<'_>) -> Self {
        let (content, sweep) = (view.content_rect(), gauge.sweep);
        let radius = (content.width / 2.0).min(content.height / height(sweep)).max(0.0);
        let center = content.center() + Point::new(0.0, radius * (1.0 - height(sweep) / 2.0));
        let thickness = view.part_size(Gauge::TRACK, Size::new(0.0, TRACK * radius)).height.min(radius);
        let thumb = match gauge.adjustable {
            true => view.part_size(Gauge::THUMB, Size::new(THUMB * radius, THUMB * radius)),
            false => Size::ZERO,
        };
        let rail = (radius - thickness.max(thumb.width).max(thumb.height) / 2.0).max(0.0);
        Self { center, radius, sweep, rail, thickness, thumb }
    }

    /// The same angle from the x axis.
    pub fn bearing(self, angle: f32) -> f32 {
        angle - 90.0 - self.sweep / 2.0
    }

    /// The step of one unit outwards.
    pub fn direction(self, angle: f32) -> Point {
        let (sin, cos) = libm::sincosf(self.bearing(angle).to_radians());
        Point::new(cos, sin)
    }

    pub fn point(self, angle: f32, distance: f32) -> Point {
        let Point { x, y } = self.direction(angle);
        self.center + Point::new(x * distance, y * distance)
    }

    /// The angle of a point and its distance from the centre. Each half of the gap counts from the end beside it.
    pub fn polar(self, point: Point) -> (f32, f32) {
        let Point { x, y } = point - self.center;
        (libm::atan2f(x, -y).to_degrees() + self.sweep / 2.0, (x * x + y * y).sqrt())
    }

    /// A stretch of the track. An end of it is round where the track's is.
    pub fn arc(self, from: f32, to: f32, thickness: f32) -> Path {
        let half = thickness.min(2.0 * self.rail) / 2.0;
        let cap = |path: PathBuilder, angle: f32, turn: f32, is_end: bool| match is_end && self.sweep < 360.0 {
            true => path.arc(self.point(angle, self.rail), half, self.bearing(angle) + turn, 180.0),
            false => path,
        };
        let outer = Path::builder().arc(self.center, self.rail + half, self.bearing(from), to - from);
        let inner =
            cap(outer, to, 0.0, to >= self.sweep).arc(self.center, self.rail - half, self.bearing(to), from - to);
        cap(inner, from, 180.0, from <= 0.0).close().build()
    }

    /// Adds a bar along a radius between two distances, with a width at each.
    pub fn spoke(self, path: PathBuilder, angle: f32, [inner, outer]: [(f32, f32); 2]) -> PathBuilder {
        let Point { x, y } = self.direction(angle);
        let corners = [(inner, -0.5), (outer, -0.5), (outer, 0.5), (inner, 0.5)].map(|((distance, width), side)| {
            self.point(angle, distance) + Point::new(-y * width * side, x * width * side)
        });
        polygon(path, corners)
    }
}
