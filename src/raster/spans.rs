//! Finds where horizontal sample lines cross a shape, or that shape grown by a disc.
//!
//! The grown shape is the fill together with one capsule for each edge: all points within the radius of that edge. A
//! capsule is convex, so it meets a line in one interval, whose ends have a closed form. A union of intervals has no
//! holes, spikes or overlaps to repair, which is what makes outlines exact at any width.

use std::ops::Range;

use super::Polygons;
use crate::geometry::{FillRule, Transform};

/// Sample lines to a row of pixels. Line `k` lies at `y = (k + 0.5) / LINES`.
pub(crate) const LINES: i32 = 16;
/// Steps of x to a pixel.
pub(crate) const STEPS: i32 = 256;
/// Keeps lines and steps small enough to be added in an `i32`.
const FAR: f64 = (1 << 29) as f64;

/// The ellipse that a disc in a shape's own units becomes on screen.
///
/// It is kept as a disc and the map `x * stretch + y * shear`, which leaves every sample line where it is.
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
}

/// For each of a range of sample lines, sorted and disjoint intervals of x in steps.
#[derive(Debug)]
pub(crate) struct Spans {
    first_line: i32,
    /// Where each line's intervals start, and where the last line's end.
    starts: Vec<u32>,
    intervals: Vec<[i32; 2]>,
}

/// An interval on a line, ordered by line and then by start.
type Piece = (i32, [i32; 2]);

impl Spans {
    /// The inside of `polygons`, within the pixel `rows`.
    pub fn fill(polygons: &Polygons, rule: FillRule, rows: Range<i32>) -> Self {
        let lines = lines_of(polygons, 0.0, rows);
        Self::merge(&inside(polygons, rule, &lines), lines)
    }

    /// The non-zero inside of `polygons` and all that `pen` reaches from it, within the pixel `rows`.
    pub fn grow(polygons: &Polygons, pen: Pen, rows: Range<i32>) -> Self {
        let lines = lines_of(polygons, pen.radius, rows);
        let mut pieces = inside(polygons, FillRule::NonZero, &lines);
        if pen.radius > 0.0 {
            add_capsules(polygons, pen, &lines, &mut pieces);
            pieces.sort_unstable();
        }
        Self::merge(&pieces, lines)
    }

    fn merge(sorted: &[Piece], lines: Range<i32>) -> Self {
        let mut starts = Vec::with_capacity(lines.len() + 1);
        let mut intervals: Vec<[i32; 2]> = Vec::with_capacity(sorted.len());
        let mut pieces = sorted.iter().filter(|(_, [from, to])| from < to).peekable();
        for line in lines.clone() {
            let start = intervals.len();
            starts.push(start as u32);
            while let Some(&(_, [from, to])) = pieces.next_if(|piece| piece.0 == line) {
                match intervals[start..].last_mut() {
                    Some([_, end]) if from <= *end => *end = to.max(*end),
                    _ => intervals.push([from, to]),
                }
            }
        }
        starts.push(intervals.len() as u32);
        intervals.shrink_to_fit();
        Self { first_line: lines.start, starts, intervals }
    }

    pub fn line(&self, line: i32) -> &[[i32; 2]] {
        let bounds = usize::try_from(line - self.first_line).ok().and_then(|index| self.starts.get(index..index + 2));
        bounds.map_or(&[], |bounds| &self.intervals[bounds[0] as usize..bounds[1] as usize])
    }

    /// The sample lines that may hold an interval.
    pub fn lines(&self) -> Range<i32> {
        self.first_line..self.first_line + self.starts.len() as i32 - 1
    }

    /// The least and the greatest x in steps, unless there is no interval.
    pub fn x_range(&self) -> Option<[i32; 2]> {
        self.intervals.iter().copied().reduce(|[low, high], [from, to]| [low.min(from), high.max(to)])
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.starts) + size_of_val(&*self.intervals)
    }
}

/// The sample lines from `top` to `bottom` that are also `within`.
fn lines_between(top: f64, bottom: f64, within: &Range<i32>) -> Range<i32> {
    let first_from = |y: f64| (y * f64::from(LINES) - 0.5).clamp(-FAR, FAR).ceil() as i32;
    first_from(top).max(within.start)..first_from(bottom).min(within.end)
}

fn lines_of(polygons: &Polygons, margin: f64, rows: Range<i32>) -> Range<i32> {
    let (top, bottom) = polygons.y_range();
    lines_between(top - margin, bottom + margin, &(rows.start.saturating_mul(LINES)..rows.end.saturating_mul(LINES)))
}

fn y_of(line: i32) -> f64 {
    (f64::from(line) + 0.5) / f64::from(LINES)
}

/// The nearest step. The sum is never negative, so the cast rounds down without a call to `floor`.
fn to_steps(x: f64) -> i32 {
    ((x * f64::from(STEPS)).clamp(-FAR, FAR) + (FAR + 0.5)) as i32 - FAR as i32
}

/// The sorted pieces of each line that lie inside the polygons.
fn inside(polygons: &Polygons, rule: FillRule, lines: &Range<i32>) -> Vec<Piece> {
    // A crossing packs its line, its x and its direction into one number that sorts quickly.
    let mut crossings: Vec<u64> = Vec::with_capacity(lines.len() * 4);
    for (from, to) in polygons.edges() {
        let (a, b, down) = if from[1] < to[1] { (from, to, 1) } else { (to, from, 0) };
        let slope = (b[0] - a[0]) / (b[1] - a[1]);
        crossings.extend(lines_between(a[1], b[1], lines).map(|line| {
            let x = to_steps(a[0] + (y_of(line) - a[1]) * slope) + FAR as i32;
            ((line - lines.start) as u64) << 32 | (x as u64) << 1 | down
        }));
    }
    crossings.sort_unstable();

    let significant = if rule == FillRule::NonZero { !0 } else { 1 };
    let (mut pieces, mut winding, mut start) = (Vec::with_capacity(crossings.len() / 2), 0, 0);
    for crossing in crossings {
        let x = (crossing as u32 >> 1) as i32 - FAR as i32;
        if winding & significant == 0 {
            start = x;
        }
        winding += if crossing & 1 == 1 { 1 } else { -1 };
        if winding & significant == 0 {
            pieces.push(((crossing >> 32) as i32 + lines.start, [start, x]));
        }
    }
    pieces
}

fn add_capsules(polygons: &Polygons, pen: Pen, lines: &Range<i32>, pieces: &mut Vec<Piece>) {
    let Pen { radius, stretch, shear } = pen;
    let unstretch = |[x, y]: [f64; 2]| [(x - y * shear) / stretch, y];
    let mut emit = |line: i32, [from, to]: [f64; 2]| {
        if from < to {
            pieces.push((line, [from, to].map(|x| to_steps(x * stretch + y_of(line) * shear))));
        }
    };
    // Consecutive capsules overlap, so each line keeps one interval open and most only widen it.
    let mut open = vec![[f64::MAX, f64::MIN]; lines.len()];
    for (from, to) in polygons.edges() {
        let Some(capsule) = Capsule::new(unstretch(from), unstretch(to), radius) else { continue };
        for line in lines_between(capsule.top[1] - radius, capsule.bottom[1] + radius, lines) {
            let [left, right] = [-1.0, 1.0].map(|side| capsule.end(y_of(line), side));
            let interval = &mut open[(line - lines.start) as usize];
            if left <= interval[1] && right >= interval[0] {
                *interval = [left.min(interval[0]), right.max(interval[1])];
            } else {
                emit(line, std::mem::replace(interval, [left, right]));
            }
        }
    }
    lines.clone().zip(open).for_each(|(line, interval)| emit(line, interval));
}

/// Every point within `radius` of the segment from `top` down to `bottom`.
struct Capsule {
    top: [f64; 2],
    bottom: [f64; 2],
    radius: f64,
    /// From the segment to the straight part of the capsule's right side.
    normal: [f64; 2],
    slope: f64,
}

impl Capsule {
    /// An edge of no length has none: its neighbours' capsules hold its disc.
    fn new(from: [f64; 2], to: [f64; 2], radius: f64) -> Option<Self> {
        let (top, bottom) = if from[1] <= to[1] { (from, to) } else { (to, from) };
        let [dx, dy] = [bottom[0] - top[0], bottom[1] - top[1]];
        let length = (dx * dx + dy * dy).sqrt();
        let slope = if dy > 0.0 { dx / dy } else { 0.0 };
        (length > 0.0).then(|| Self {
            top,
            bottom,
            radius,
            normal: [radius * dy / length, -radius * dx / length],
            slope,
        })
    }

    /// Where the line at `y` leaves the capsule on the left (`side` -1) or the right (1).
    fn end(&self, y: f64, side: f64) -> f64 {
        let (below_top, below_bottom, shift) = (y - self.top[1], y - self.bottom[1], side * self.normal[1]);
        let half_chord = |offset: f64| (self.radius * self.radius - offset * offset).max(0.0).sqrt();
        if below_top <= shift {
            self.top[0] + side * half_chord(below_top)
        } else if below_bottom >= shift {
            self.bottom[0] + side * half_chord(below_bottom)
        } else {
            self.top[0] + side * self.normal[0] + (below_top - shift) * self.slope
        }
    }
}
