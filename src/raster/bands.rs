//! Finds the polygons of a mitred or bevelled outline: a band outside each piece of a boundary, and a join at each convex corner.
//!
//! A band is what the outward normal sweeps. Where a curve bends inwards more tightly than the band is wide, the normals cross,
//! and what they sweep beyond that is a polygon of its own. So every polygon winds one way only, and none can cancel another.

use super::boundary::{Boundary, Tip, outward};
use super::flatten::MOST_VERTICES;
use crate::geometry::Transform;
use crate::geometry::curve::{Curve, Vertex, along, cross, dot, minus};
use crate::work::Work;

/// The greatest gap between a curve and its polygon, in pixels.
const TOLERANCE: f64 = 0.01;
/// The pixels by which a band starts inside the ink, so that no crack opens between their polygons.
const OVERLAP: f64 = 0.025;
/// How often a step of a curve is halved, at most, for its normals to lie close enough.
const MOST_HALVINGS: u32 = 10;

/// An outline with corners, in the units of its boundary.
#[derive(Clone, Copy)]
pub(crate) struct Mitres<'a> {
    pub boundary: &'a Boundary,
    pub width: f64,
    /// The longest mitre, in widths. With 1, every corner is bevelled.
    pub limit: f64,
}

/// A point of the boundary, and its outward normal.
type Ray = (Vertex, Vertex);

/// Working space that is kept between shapes.
#[derive(Default)]
pub(super) struct Bands {
    /// The two sides of the band, and of the part of it that lies beyond where its normals cross.
    sides: [Vec<Vertex>; 2],
    beyond: [Vec<Vertex>; 2],
}

impl Bands {
    /// Hands `add` each polygon on screen, with 1 if it is clockwise and -1 if not.
    pub fn around(&mut self, mitres: Mitres<'_>, transform: Transform, add: &mut dyn FnMut(&[Vertex], i32)) {
        let [across, down] = transform.reach();
        let most =
            across.max(down) * if transform.xy * transform.yy + transform.xx * transform.yx == 0.0 { 1.0 } else { 1.5 };
        let (width, tolerance) = (mitres.width, TOLERANCE / most);
        let overlap = (OVERLAP * most / transform.determinant().abs()).min(width);
        // An arc strays from its chord by an eighth of its radius times its angle squared.
        let least_cosine = (1.0 - 4.0 * tolerance / width).max(0.5);
        let mut band = Band { space: self, transform, width, overlap, least_cosine, last: None, add };
        for piece in mitres.boundary.pieces.iter().take_while(|_| Work::Shapes.spend(1, 100)) {
            let (curve, steps) = (&piece.curve, piece.curve.steps(tolerance, 2048));
            band.sweep_to(ray(curve, 0.0));
            for step in 0..steps {
                let ends = [step, step + 1].map(|end| f64::from(end) / f64::from(steps));
                band.follow(curve, ends, ray(curve, ends[1]), MOST_HALVINGS);
            }
            if let Some((to, (corner, from))) = piece.turns_to.zip(band.last) {
                let tip = Tip::between(corner, from, to);
                band.end_beyond();
                band.space.sides[1].extend(tip.is_within(mitres.limit).then(|| along(corner, tip.reach, width)));
                band.add_ray((corner, to));
            }
            if !piece.leads_on {
                band.end();
            }
        }
        band.end();
    }
}

fn ray(curve: &Curve, t: f64) -> Ray {
    (curve.at(t), outward(curve.heading(t)))
}

struct Band<'a> {
    space: &'a mut Bands,
    transform: Transform,
    width: f64,
    overlap: f64,
    /// That of the greatest angle between one ray and the next.
    least_cosine: f64,
    last: Option<Ray>,
    add: &'a mut dyn FnMut(&[Vertex], i32),
}

impl Band<'_> {
    /// Sweeps along a part of a curve, whose last ray is `end`.
    fn follow(&mut self, curve: &Curve, [from, to]: [f64; 2], end: Ray, halvings: u32) {
        let turns_far = self.last.is_some_and(|(_, normal)| dot(normal, end.1) < self.least_cosine);
        if turns_far && halvings > 0 && Work::Shapes.refuse_if(self.space.sides[0].len() > MOST_VERTICES) {
            let middle = from.midpoint(to);
            self.follow(curve, [from, middle], ray(curve, middle), halvings - 1);
            return self.follow(curve, [middle, to], end, halvings - 1);
        }
        self.sweep_to(end);
    }

    fn sweep_to(&mut self, next @ (point, normal): Ray) {
        let Some((from, from_normal)) = self.last else { return self.add_ray(next) };
        if (from, from_normal) == next {
            return;
        }
        let turn = cross(from_normal, normal);
        let meeting = if turn < 0.0 { cross(minus(point, from), normal) / turn } else { f64::INFINITY };
        if !(0.0..self.width).contains(&meeting) {
            self.end_beyond();
            return self.add_ray(next);
        }
        let (crossing, Bands { sides, beyond }) = (along(from, from_normal, meeting), &mut *self.space);
        sides[0].push(along(point, normal, -self.overlap));
        sides[1].push(crossing);
        if beyond[0].is_empty() {
            beyond[1].push(along(from, from_normal, self.width));
        }
        beyond[0].push(crossing);
        beyond[1].push(along(point, normal, self.width));
        self.last = Some(next);
    }

    fn add_ray(&mut self, ray @ (point, normal): Ray) {
        self.space.sides[0].push(along(point, normal, -self.overlap));
        self.space.sides[1].push(along(point, normal, self.width));
        self.last = Some(ray);
    }

    /// Ends a stretch in which the normals cross, and takes the band's far side out to its whole width again.
    fn end_beyond(&mut self) {
        let Bands { sides, beyond } = &mut *self.space;
        sides[1].extend(beyond[1].last());
        close(beyond, self.transform, self.add);
    }

    fn end(&mut self) {
        self.end_beyond();
        close(&mut self.space.sides, self.transform, self.add);
        self.last = None;
    }
}

/// Adds the polygon between two sides, and empties them.
fn close([polygon, back]: &mut [Vec<Vertex>; 2], transform: Transform, add: &mut dyn FnMut(&[Vertex], i32)) {
    if polygon.is_empty() {
        return;
    }
    polygon.extend(back.drain(..).rev());
    polygon.iter_mut().for_each(|point| *point = transform.apply(*point));
    let area: f64 = polygon.windows(2).map(|edge| cross(minus(edge[0], polygon[0]), minus(edge[1], polygon[0]))).sum();
    add(polygon, if area < 0.0 { -1 } else { 1 });
    polygon.clear();
}
