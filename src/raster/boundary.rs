//! Finds the true boundary of a path's ink, and its convex corners.
//!
//! Each curve is cut where any other crosses it, and a piece is kept if there is ink on just one side of it. So nothing is left
//! of the edges and corners that overlapping contours, or neighbouring glyphs, bury. A piece that is misjudged costs only
//! its own sliver of outline, since nothing here has to link up into loops.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use crate::geometry::curve::{Curve, Vertex, along, cross, dot, length, minus};
use crate::geometry::{Path, Transform};
use crate::order::sort_by_number;
use crate::work::Work;

/// As shares of the path's size: how far a chord may stray from its curve, how far beside a piece ink is looked for, and how
/// near the ends of two pieces are if they meet.
const FLATNESS: f64 = 1e-4;
const BESIDE: f64 = 2e-6;
const MEETING: f64 = 4e-4;

/// It is in the path's own units, and holds for any scale.
#[derive(Default)]
pub(crate) struct Boundary {
    pub(super) pieces: Vec<Piece>,
    /// If other shapes have covered a part of it, a digest of what is left.
    pub burial: Option<u64>,
}

/// A curve with ink on its right.
pub(super) struct Piece {
    pub curve: Curve,
    /// The outward normal on the far side of its end, unless the boundary turns inwards there or does not go on.
    pub turns_to: Option<Vertex>,
    /// Whether the next piece in the list is the one that it turns to.
    pub leads_on: bool,
}

/// A corner, and the way from it to the point of its mitre under an outline of width 1.
#[derive(Clone, Copy)]
pub(crate) struct Tip {
    pub corner: Vertex,
    pub reach: Vertex,
}

impl Tip {
    /// The mitre between two outward normals.
    pub(super) fn between(corner: Vertex, from: Vertex, to: Vertex) -> Self {
        Self { corner, reach: along([0.0; 2], along(from, to, 1.0), 1.0 / (1.0 + dot(from, to)).max(1e-12)) }
    }

    /// As in SVG, `limit` is the greatest length of a mitre, in widths. A half turn has no mitre.
    pub fn is_within(&self, limit: f64) -> bool {
        (0.5..=limit * limit).contains(&dot(self.reach, self.reach))
    }
}

pub(super) fn outward([x, y]: Vertex) -> Vertex {
    [y, -x]
}

impl Boundary {
    /// That of `path`, less what `others` cover. Each of those comes with the map into the path's units.
    pub fn new(path: &Path, others: &[(Path, Transform)]) -> Self {
        let size = f64::from(path.bounds().width.max(path.bounds().height));
        let mut ink = Ink { chains: Vec::new(), points: Vec::new(), size };
        let contours = ink.add(path, Transform::IDENTITY, 0);
        for (index, (other, transform)) in others.iter().enumerate() {
            ink.add(other, *transform, index + 1);
        }
        let (mut curves, mut cuts, mut is_buried) = (Vec::new(), Vec::new(), false);
        for contour in contours {
            let (first, mut backwards) = (curves.len(), 0);
            for index in contour.take_while(|_| Work::Shapes.spend(ink.chains.len(), 6)) {
                ink.find_cuts(index, &mut cuts);
                for ends in cuts.windows(2).take_while(|_| Work::Shapes.spend(ink.chains.len(), 6)) {
                    let ([left, right], curve) =
                        (ink.beside(index, ends[0].midpoint(ends[1])), ink.chains[index].curve);
                    is_buried |= left.own != right.own && left.any == right.any;
                    if left.any != right.any && left.own != right.own {
                        backwards += usize::from(left.any);
                        curves.push(if left.any { curve.part(ends[1], ends[0]) } else { curve.part(ends[0], ends[1]) });
                    }
                }
            }
            if 2 * backwards > curves.len() - first {
                curves[first..].reverse();
            }
        }
        let linked = (0..curves.len()).take_while(|_| Work::Shapes.spend(curves.len(), 3));
        Self {
            pieces: linked.map(|index| link(&curves, index, size)).collect(),
            burial: is_buried.then(|| digest(&curves)),
        }
    }

    /// The mitres that reach any further than an arc would.
    pub fn tips(&self) -> impl Iterator<Item = Tip> {
        let tip = |Piece { curve, turns_to, .. }: &Piece| {
            Some(Tip::between(curve.end(), outward(curve.heading(1.0)), (*turns_to)?))
        };
        self.pieces.iter().filter_map(tip).filter(|tip| dot(tip.reach, tip.reach) > 1.0 + 1e-6)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.pieces)
    }
}

fn digest(curves: &[Curve]) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    for curve in curves {
        [curve.start(), curve.end()].map(|point| point.map(f64::to_bits)).hash(&mut hasher);
    }
    hasher.finish()
}

/// Finds the curve that goes on from the end of one. Where several do, the boundary follows the gap between two shapes that touch.
fn link(curves: &[Curve], index: usize, size: f64) -> Piece {
    let (curve, heading) = (curves[index], curves[index].heading(1.0));
    let gap = |next: &Curve| {
        let [x, y] = minus(next.start(), curve.end());
        x.abs().max(y.abs())
    };
    let nearest = curves.iter().map(gap).fold(MEETING * size, f64::min) + BESIDE * size;
    // It grows with the angle of a clockwise turn, from -2 to 2.
    let turn = |to: Vertex| (1.0 - dot(heading, to)).copysign(cross(heading, to));
    let meeting = curves.iter().enumerate().filter(|(_, next)| gap(next) <= nearest);
    let next = meeting.map(|(index, next)| (index, next.heading(0.0))).min_by(|a, b| turn(a.1).total_cmp(&turn(b.1)));
    // Where a font means no corner, rounding leaves a slight turn either way.
    let convex = next.filter(|&(_, to)| turn(to) > -1e-8);
    Piece {
        curve,
        turns_to: convex.map(|(_, to)| outward(to)),
        leads_on: convex.is_some_and(|(next, _)| next == index + 1 && gap(&curves[next]) == 0.0),
    }
}

/// A curve as chords.
struct Chain {
    curve: Curve,
    points: Range<usize>,
    /// The least and the greatest x and y.
    bounds: [Vertex; 2],
    /// Which path it belongs to, of which the first is the one whose boundary is wanted.
    shape: usize,
}

struct Ink {
    chains: Vec<Chain>,
    points: Vec<Vertex>,
    size: f64,
}

/// Whether a point is inside the first path, and inside any.
#[derive(Clone, Copy)]
struct Inside {
    own: bool,
    any: bool,
}

impl Ink {
    /// Returns the chains of each contour.
    fn add(&mut self, path: &Path, transform: Transform, shape: usize) -> Vec<Range<usize>> {
        let mut contours = Vec::new();
        for mut contour in path.contours() {
            contour.close();
            contours.push(self.chains.len()..self.chains.len() + contour.curves.len());
            for curve in contour.curves.iter().map(|curve| curve.mapped(transform)) {
                let (first, steps) = (self.points.len(), curve.steps(FLATNESS * self.size, 64));
                Work::Shapes.spend(steps, 150);
                self.points.extend((0..=steps).map(|step| curve.at(f64::from(step) / f64::from(steps))));
                let bounds = self.points[first..].iter().fold([curve.start(); 2], |[low, high], point| {
                    [[low[0].min(point[0]), low[1].min(point[1])], [high[0].max(point[0]), high[1].max(point[1])]]
                });
                self.chains.push(Chain { curve, points: first..self.points.len(), bounds, shape });
            }
        }
        contours
    }

    fn chords(&self, chain: &Chain) -> impl Iterator<Item = (Vertex, Vertex)> {
        self.points[chain.points.clone()].windows(2).map(|pair| (pair[0], minus(pair[1], pair[0])))
    }

    /// Lists, in order, the parameters of a chain's ends and of the points at which others cross or touch it.
    fn find_cuts(&self, index: usize, cuts: &mut Vec<f64>) {
        let (own, slack) = (&self.chains[index], BESIDE * self.size);
        let (steps, least) = ((own.points.len() - 1) as f64, slack / own.curve.most_length());
        let is_near = |[low, high]: [Vertex; 2], other: &Chain| {
            (0..2).all(|axis| low[axis] <= other.bounds[1][axis] + slack && other.bounds[0][axis] <= high[axis] + slack)
        };
        cuts.clear();
        for other in self.chains.iter().filter(|&other| is_near(own.bounds, other) && !std::ptr::eq(own, other)) {
            for (step, (from, way)) in self.chords(own).enumerate() {
                let to = along(from, way, 1.0);
                let bounds = [[from[0].min(to[0]), from[1].min(to[1])], [from[0].max(to[0]), from[1].max(to[1])]];
                if !is_near(bounds, other) || !Work::Shapes.spend(other.points.len(), 8) {
                    continue;
                }
                for (start, other_way) in self.chords(other) {
                    let (turn, between) = (cross(way, other_way), minus(start, from));
                    let [here, there] = [other_way, way].map(|chord| cross(between, chord) / turn);
                    let is_on = |part: f64, chord| (part - 0.5).abs() <= 0.5 + slack / length(chord);
                    if (-1.0..2.0).contains(&here) && is_on(here, way) && is_on(there, other_way) {
                        cuts.push((step as f64 + here) / steps);
                    }
                }
            }
        }
        cuts.retain(|&cut| cut > least && cut < 1.0 - least);
        cuts.push(0.0);
        sort_by_number(cuts, |&cut| cut);
        cuts.dedup_by(|later, earlier| *later - *earlier <= least);
        cuts.push(1.0);
    }

    /// What lies just to the left and to the right of a chain at a parameter.
    fn beside(&self, index: usize, t: f64) -> [Inside; 2] {
        let points = &self.points[self.chains[index].points.clone()];
        let place = t * (points.len() - 1) as f64;
        let step = (place as usize).min(points.len() - 2);
        let way = minus(points[step + 1], points[step]);
        let (point, aside) = (along(points[step], way, place - step as f64), BESIDE * self.size / length(way));
        [aside, -aside].map(|aside| self.inside(along(point, outward(way), aside)))
    }

    fn inside(&self, point @ [x, y]: Vertex) -> Inside {
        let mut inside = Inside { own: false, any: false };
        for chains in self.chains.chunk_by(|a, b| a.shape == b.shape) {
            let mut winding = 0;
            for chain in
                chains.iter().filter(|Chain { bounds: [low, high], .. }| low[1] <= y && y < high[1] && x < high[0])
            {
                for pair in self.points[chain.points.clone()].windows(2) {
                    let down = i32::from(pair[1][1] > y) - i32::from(pair[0][1] > y);
                    let side = cross(minus(pair[1], pair[0]), minus(point, pair[0]));
                    winding += if side * f64::from(down) > 0.0 { down } else { 0 };
                }
            }
            inside.any |= winding != 0;
            inside.own |= winding != 0 && chains[0].shape == 0;
        }
        inside
    }
}
