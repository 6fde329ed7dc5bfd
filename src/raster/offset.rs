//! Finds the polygons that wind around every point within some distance of a contour.
//!
//! Move a contour outwards and inwards by the radius, and join the moved edges by arcs on both sides of every turn, even
//! where those run backwards. The two polygons, one of them reversed, then wind around a point once for each separate
//! stretch of the contour that is within reach of it. That count is zero by mistake only where the whole contour is
//! within reach, which is the hole that strokers leave in a dot, and one disc on the contour covers all such points.

use super::flatten::{MOST_VERTICES, Vertex};
use crate::geometry::curve::dot;
use crate::geometry::{PixelSize, Transform};
use crate::work::Work;

/// The greatest gap between an arc and its polygon, in pixels.
const TOLERANCE: f64 = 0.005;

/// The ellipse that a disc in a shape's own units becomes on screen.
///
/// It is kept as a disc and the map `x * stretch + y * shear`, which leaves every row where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    radius: f64,
    stretch: f64,
    shear: f64,
}

impl Pen {
    /// The image of a disc of radius `width` under `transform`, which must not be singular.
    pub fn new(width: f64, transform: Transform) -> Self {
        let Transform { xx, xy, yx, yy, .. } = transform;
        let down = yx * yx + yy * yy;
        let (stretch, shear) = (transform.determinant().abs() / down, (xx * yx + xy * yy) / down);
        Self { radius: width * down.sqrt(), stretch, shear }
    }

    /// At least the most that its map lengthens anything.
    fn magnification(self) -> f64 {
        self.stretch.max(1.0) + self.shear.abs()
    }
}

/// Working space that is kept between contours.
#[derive(Default)]
pub(super) struct Offsets {
    /// Where the pen is a disc: each vertex, and the direction in which the contour leaves it.
    corners: Vec<(Vertex, Vertex)>,
    polygon: Vec<Vertex>,
}

impl Offsets {
    /// Hands `add` each polygon and how often it counts. Together they never wind anticlockwise. Outside `area`, whose
    /// corner is the origin, they may be wrong.
    pub fn around(&mut self, contour: &[Vertex], pen: Pen, area: PixelSize, mut add: impl FnMut(&[Vertex], i32)) {
        if pen.radius <= 0.0 {
            return;
        }
        let (tolerance, squeeze) = (TOLERANCE / pen.magnification(), 1.0 / pen.stretch);
        let mut points = contour.iter().chain(&contour[..1]).map(|&[x, y]| [(x - y * pen.shear) * squeeze, y]);
        let Some(mut from) = points.next() else { return };
        let (start, mut farthest) = (from, 0.0_f64);
        self.corners.clear();
        for to in points {
            let along = [to[0] - from[0], to[1] - from[1]];
            if along[0].abs() + along[1].abs() > tolerance / 64.0 {
                self.corners.push((std::mem::replace(&mut from, to), unit(along)));
                farthest = farthest.max((to[0] - start[0]).abs()).max((to[1] - start[1]).abs());
            }
        }

        let half = pen.radius / (pen.radius + tolerance);
        let cosine = (2.0 * half * half - 1.0).clamp(0.5, 1.0 - 1e-12);
        let step = [cosine, (1.0 - cosine * cosine).sqrt()];
        let mut trace = |corners: &[(Vertex, Vertex)], side: i32| {
            let Some(&(_, mut before)) = corners.last() else { return };
            self.polygon.clear();
            let mut arcs = Arcs { pen, side: side.into(), step, area, polygon: &mut self.polygon };
            for &(corner, after) in corners {
                if arcs.polygon.len() > MOST_VERTICES && !Work::Shapes.refuse_if(true) {
                    return;
                }
                arcs.turn(corner, std::mem::replace(&mut before, after), after);
            }
            add(&self.polygon, side);
        };
        trace(&self.corners, 1);
        trace(&self.corners, -1);
        if farthest <= 2.0 * (pen.radius + tolerance) {
            trace(&[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(|direction| (start, direction)), 1);
        }
    }
}

fn unit([x, y]: Vertex) -> Vertex {
    let scale = 1.0 / (x * x + y * y).sqrt();
    [x * scale, y * scale]
}

struct Arcs<'a> {
    pen: Pen,
    /// 1 for the left of the contour's direction, and -1 for its right.
    side: f64,
    /// The cosine and the sine of the greatest turn for which one point will do.
    step: [f64; 2],
    area: PixelSize,
    polygon: &'a mut Vec<Vertex>,
}

impl Arcs<'_> {
    /// Adds points whose edges touch the arc around `corner` from one direction of travel to another.
    #[inline]
    fn turn(&mut self, corner: Vertex, from: Vertex, to: Vertex) {
        match dot(from, to) {
            cosine if cosine >= self.step[0] => self.polygon.push(self.mitre(corner, from, to, cosine)),
            cosine => self.turn_widely(corner, from, to, cosine),
        }
    }

    fn turn_widely(&mut self, corner: Vertex, mut from: Vertex, to: Vertex, cosine: f64) {
        const MOST_STEPS: f64 = 64.0;
        let clockwise = if from[0] * to[1] >= from[1] * to[0] { 1.0 } else { -1.0 };
        if cosine > -0.5 && self.is_out_of_sight(self.mitre(corner, from, to, cosine), cosine) {
            self.polygon.push(self.mitre(corner, from, to, cosine));
        } else if cosine > -0.5 && 1.0 - cosine < MOST_STEPS * MOST_STEPS * (1.0 - self.step[0]) {
            let [cos, sin] = [self.step[0], self.step[1] * clockwise];
            // The cross product is the sine of what is left, which is exact enough even for the finest steps.
            while dot(from, to) < 0.0 || (from[0] * to[1] - from[1] * to[0]) * clockwise > self.step[1] {
                let next = [from[0] * cos - from[1] * sin, from[0] * sin + from[1] * cos];
                self.polygon.push(self.mitre(corner, std::mem::replace(&mut from, next), next, cos));
            }
            self.polygon.push(self.mitre(corner, from, to, dot(from, to)));
        } else {
            // At right angles to the chord, since the sum of the two vanishes at a half turn.
            let middle = unit([(to[1] - from[1]) * clockwise, (from[0] - to[0]) * clockwise]);
            self.turn(corner, from, middle);
            self.turn(corner, middle, to);
        }
    }

    /// Where the moved edges before and after a corner meet, on screen.
    fn mitre(&self, corner: Vertex, from: Vertex, to: Vertex, cosine: f64) -> Vertex {
        let reach = self.side * self.pen.radius / (1.0 + cosine);
        let y = corner[1] - (from[0] + to[0]) * reach;
        [(corner[0] + (from[1] + to[1]) * reach) * self.pen.stretch + y * self.pen.shear, y]
    }

    /// Whether the arc under a mitre misses the area. Without this, a huge pen would take points without end.
    fn is_out_of_sight(&self, [x, y]: Vertex, cosine: f64) -> bool {
        let gap = (-x).max(-y).max(x - f64::from(self.area.width)).max(y - f64::from(self.area.height));
        let radius = self.pen.radius * self.pen.magnification();
        gap > 0.0 && gap * gap * (1.0 + cosine) > radius * radius * (1.0 - cosine)
    }
}
