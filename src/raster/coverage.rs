//! Sums the union of several shapes' intervals into pixel coverage, in integers.

use super::{LINES, Mask, Polygons, STEPS, Spans};
use crate::geometry::{FillRule, Path, PixelRect, Transform};

/// A shape's intervals, moved by `[steps, lines]`.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub spans: &'a Spans,
    pub offset: [i32; 2],
}

impl Placed<'_> {
    /// The pixels that it touches.
    pub fn bounds(self) -> PixelRect {
        let (Some([left, right]), lines) = (self.spans.x_range(), self.spans.lines()) else { return PixelRect::EMPTY };
        let x = |steps: i32| f64::from(steps + self.offset[0]) / f64::from(STEPS);
        let y = |line: i32| f64::from(line + self.offset[1]) / f64::from(LINES);
        PixelRect::around([x(left), y(lines.start), x(right), y(lines.end)])
    }
}

/// Working space that is kept between rows.
#[derive(Default)]
pub(crate) struct Coverage {
    intervals: Vec<[i32; 2]>,
    /// How the covered area changes from each pixel to the next.
    changes: Vec<i32>,
}

impl Coverage {
    /// The coverage of a path within `area`.
    pub fn fill(&mut self, path: &Path, rule: FillRule, transform: Transform, area: PixelRect) -> Mask {
        // Working from the area's corner keeps the numbers small however large the shape is.
        let (corner, local) = ([area.left, area.top], area.moved([-area.left, -area.top]));
        let spans = Spans::fill(&Polygons::new(path, transform.relative_to(corner)), rule, 0..local.bottom);
        self.mask(&[Placed { spans: &spans, offset: [0, 0] }], local).moved(corner)
    }

    /// The coverage of the union of `shapes` within `bounds`.
    pub fn mask(&mut self, shapes: &[Placed<'_>], bounds: PixelRect) -> Mask {
        let mut mask = Mask::new(bounds);
        let mut on_row = Vec::with_capacity(shapes.len());
        for y in bounds.top..bounds.bottom {
            on_row.clear();
            on_row.extend(shapes.iter().filter(|shape| {
                let lines = shape.spans.lines();
                lines.start + shape.offset[1] < (y + 1) * LINES && lines.end + shape.offset[1] > y * LINES
            }));
            if !on_row.is_empty() {
                self.row(&on_row, bounds.left, y, mask.row_mut(y));
            }
        }
        mask
    }

    /// The coverage of the union of `shapes` for the pixels of row `y` from `left` on.
    pub fn row(&mut self, shapes: &[Placed<'_>], left: i32, y: i32, out: &mut [u8]) {
        let width = out.len() as i32 * STEPS;
        self.changes.clear();
        self.changes.resize(out.len() + 2, 0);
        for line in y * LINES..(y + 1) * LINES {
            self.intervals.clear();
            for shape in shapes {
                let shift = shape.offset[0] - left * STEPS;
                let moved = shape.spans.line(line - shape.offset[1]).iter();
                let clipped = moved.map(|interval| interval.map(|x| (x + shift).clamp(0, width)));
                self.intervals.extend(clipped.filter(|[from, to]| from < to));
            }
            if shapes.len() > 1 {
                self.intervals.sort_unstable_by_key(|[from, _]| *from);
            }
            let mut reached = 0;
            for &[from, to] in &self.intervals {
                if to > reached {
                    for (x, sign) in [(from.max(reached) as usize, 1), (to as usize, -1)] {
                        let (pixel, step) = (x / STEPS as usize, (x % STEPS as usize) as i32);
                        self.changes[pixel] += sign * (STEPS - step);
                        self.changes[pixel + 1] += sign * step;
                    }
                    reached = to;
                }
            }
        }
        const WHOLE: u32 = (STEPS * LINES) as u32;
        let mut area = 0;
        for (pixel, change) in out.iter_mut().zip(&self.changes) {
            area += change;
            *pixel = ((area as u32 * 255 + WHOLE / 2) / WHOLE) as u8;
        }
    }
}
