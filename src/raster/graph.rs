//! Coverage of a line whose x never goes back.
//!
//! A round pen that follows such a line covers one stretch of each upright. So a pixel column needs only the two ends of that
//! stretch on each of its sample lines, and nothing is outlined or sorted.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use fearless_simd::{dispatch, f32x8, i32x8, prelude::*};

use super::{Coverage, Mask};
use crate::geometry::{FillRule, LineCap, LineJoin, Path, PixelRect, Point, Rect, Stroke, Transform};
use crate::work::Work;

/// Upright sample lines to a column of pixels, and steps of y to a pixel.
const LANES: usize = 8;
const STEPS: i32 = 32;

/// The least and the greatest y that is covered on each sample line of a column.
type Column = [[f32; LANES]; 2];

/// A line with round ends and corners. Cloning is cheap.
#[derive(Clone)]
pub(crate) struct Graph(Rc<Line>);

struct Line {
    /// Each has an x that is no less than the last. A y that is NaN is a gap.
    points: Vec<Point>,
    width: f32,
    bounds: Rect,
    digest: u64,
    /// A pointer, so that a program that draws no graph links none of this.
    cover: fn(&Line, Transform, PixelRect, &mut Coverage) -> Mask,
}

fn bits(point: &Point) -> u64 {
    u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits())
}

/// Each segment, and each point between two gaps as a segment of no length.
#[inline(always)]
fn segment(points: &[Point], index: usize) -> Option<[Point; 2]> {
    let known = |index: usize| points.get(index).copied().filter(|point| !point.y.is_nan());
    let from = known(index)?;
    known(index + 1).or_else(|| known(index.wrapping_sub(1)).is_none().then_some(from)).map(|to| [from, to])
}

impl Graph {
    /// `points` are finite, but for the y of a gap. If their x goes back, the error is the area that the line covers, fine
    /// enough to be shown at `scale` pixels a unit.
    pub fn new(mut points: Vec<Point>, width: f32, scale: f32) -> Result<Self, Path> {
        if points.first().zip(points.last()).is_some_and(|(first, last)| first.x > last.x) {
            points.reverse();
        }
        let (Some(first), Some(last)) = (points.first(), points.last()) else { return Err(Path::default()) };
        if !points.is_sorted_by(|a, b| a.x <= b.x) {
            return Err(outline(&points, width, scale));
        }
        let (mut top, mut bottom) = (f32::MAX, f32::MIN);
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        for point in &points {
            top = if point.y < top { point.y } else { top };
            bottom = if point.y > bottom { point.y } else { bottom };
            hasher.write_u64(bits(point));
        }
        if top > bottom || width == 0.0 {
            return Err(Path::default());
        }
        let bounds = Rect::new(first.x, top, last.x - first.x, bottom - top).inset(-width / 2.0);
        Ok(Self(Rc::new(Line { points, width, bounds, digest: hasher.finish(), cover: Line::cover })))
    }

    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    pub fn width(&self) -> f32 {
        self.0.width
    }

    pub fn bytes(&self) -> usize {
        self.0.points.capacity() * size_of::<Point>()
    }

    pub fn mask(&self, transform: Transform, area: PixelRect, coverage: &mut Coverage) -> Mask {
        (self.0.cover)(&self.0, transform, area, coverage)
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [&self.0, &other.0];
        let is_alike = (a.digest, a.width) == (b.digest, b.width);
        Rc::ptr_eq(a, b) || is_alike && a.points.iter().map(bits).eq(b.points.iter().map(bits))
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.digest.hash(state);
    }
}

/// The area that the pen covers along any points.
fn outline(points: &[Point], width: f32, scale: f32) -> Path {
    let stretches = points.split(|point| point.y.is_nan()).filter_map(|stretch| Some((stretch.first()?, stretch)));
    let path = stretches.fold(Path::builder(), |path, (first, stretch)| {
        let rest = &stretch[usize::from(stretch.len() > 1)..];
        rest.iter().fold(path.move_to(first.x, first.y), |path, point| path.line_to(point.x, point.y))
    });
    Stroke::new(width).with_cap(LineCap::Round).with_join(LineJoin::Round).area(&path.build(), scale)
}

impl Line {
    fn cover(&self, transform: Transform, area: PixelRect, coverage: &mut Coverage) -> Mask {
        if transform.xy != 0.0 || transform.yx != 0.0 {
            let [x, y] = transform.reach();
            let path = outline(&self.points, self.width, x.max(y) as f32);
            return coverage.fill(&path, FillRule::NonZero, transform, area);
        }
        let mut mask = Mask::new(area);
        let mut columns = vec![[[f32::MAX; LANES], [f32::MIN; LANES]]; area.width() as usize];
        if Work::Shapes.spend(area.area() + 2 * self.points.len() as u64, 1) {
            let transform = transform.relative_to([area.left, area.top]);
            dispatch!(super::simd::level(), simd => {
                self.trace(simd, transform, &mut columns);
                fill(simd, &columns, &mut mask);
            });
        }
        mask
    }

    /// Widens the columns by each segment.
    #[inline(always)]
    fn trace<S: Simd>(&self, simd: S, transform: Transform, columns: &mut [Column]) {
        // The pen is round in units of the columns' width. `stretch` turns a height in those into pixels.
        let stretch = (transform.yy / transform.xx).abs().clamp(1e-9, 1e9) as f32;
        let (radius, right) =
            ((f64::from(self.width) / 2.0 * transform.xx.abs()).min(1e9) as f32, columns.len() as f32);
        let map = |at: f32, scale: f64, offset: f64| (f64::from(at) * scale + offset).clamp(-1e9, 1e9) as f32;
        let lanes = f32x8::from_fn(simd, |lane| (lane as f32 + 0.5) / LANES as f32);
        let (mut visits, flatten) = (0, 1.0 / stretch);
        for index in 0..self.points.len() {
            let Some([mut from, mut to]) = segment(&self.points, index) else { continue };
            if transform.xx < 0.0 {
                (from, to) = (to, from);
            }
            let (x, end) = (map(from.x, transform.xx, transform.dx), map(to.x, transform.xx, transform.dx));
            if end + radius <= 0.0 || x - radius >= right {
                continue;
            }
            let (first, last) = ((x - radius) as u32 as usize, ((end + radius) as u32 as usize).min(columns.len() - 1));
            let y = map(from.y, transform.yy, transform.dy);
            let (dx, dy) = (end - x, map(to.y, transform.yy, transform.dy) - y);
            // On an upright, the pen reaches furthest while its middle is this far to one side, or else at an end.
            let (rise, run) = (dy * flatten, dx.max(1e-6));
            let (aside, per_x) = (radius * rise / (run * run + rise * rise).sqrt(), 1.0 / run);
            let mut at = lanes + (first as f32 - x);
            for [least, greatest] in &mut columns[first..=last] {
                let is_reached = at.simd_gt(-radius) & at.simd_lt(dx + radius);
                let (up, down) = (((at - aside) * per_x).max(0.0).min(1.0), ((at + aside) * per_x).max(0.0).min(1.0));
                let top = up * dy + y - half_chord(at - up * dx, radius) * stretch;
                let bottom = down * dy + y + half_chord(at - down * dx, radius) * stretch;
                let (old_top, old_bottom) = (f32x8::from_slice(simd, least), f32x8::from_slice(simd, greatest));
                is_reached.select(top.min(old_top), old_top).store_slice(least);
                is_reached.select(bottom.max(old_bottom), old_bottom).store_slice(greatest);
                at += 1.0;
            }
            visits += last + 4 - first;
            if visits > 10_000 && !Work::Shapes.spend(std::mem::take(&mut visits), 8) {
                return;
            }
        }
        Work::Shapes.spend(visits, 8);
    }
}

/// Half the height of a circle, this far from its middle.
#[inline(always)]
fn half_chord<S: Simd>(aside: f32x8<S>, radius: f32) -> f32x8<S> {
    (f32x8::splat(aside.simd, radius * radius) - aside * aside).max(0.0).sqrt()
}

#[inline(always)]
fn fill<S: Simd>(simd: S, columns: &[Column], mask: &mut Mask) {
    let (area, stride) = (mask.bounds(), mask.stride());
    let (height, bytes) = (area.height() as f32, mask.tail_mut(area.left, area.top));
    for (x, [least, greatest]) in columns.iter().enumerate() {
        let top: i32x8<S> = (f32x8::from_slice(simd, least).max(0.0).min(height) * STEPS as f32 + 0.5).to_int();
        let bottom: i32x8<S> = (f32x8::from_slice(simd, greatest).max(0.0).min(height) * STEPS as f32 + 0.5).to_int();
        let (mut row, end) = (top.reduce_min() / STEPS, (bottom.reduce_max() + STEPS - 1) / STEPS);
        // In a tall column, most rows are full.
        let full =
            if end - row > 12 { (top.reduce_max() + STEPS - 1) / STEPS..bottom.reduce_min() / STEPS } else { 0..0 };
        while row < end {
            if row == full.start && row < full.end {
                bytes[row as usize * stride + x..]
                    .iter_mut()
                    .step_by(stride)
                    .take(full.len())
                    .for_each(|byte| *byte = 255);
                row = full.end;
                continue;
            }
            let steps = ((bottom - row * STEPS).min(STEPS) - (top - row * STEPS).max(0)).max(0).reduce_sum();
            bytes[row as usize * stride + x] = steps.min(255) as u8;
            row += 1;
        }
    }
}
