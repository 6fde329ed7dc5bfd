//! Makes coverage all or nothing, for panels with no greys, without losing what is thinner than a pixel.

use std::ops::Range;

use super::Mask;
use crate::geometry::PixelRect;
use crate::work::Work;

/// The most pixels across a line that is drawn in one ink, rather than dithered.
pub(crate) const THIN: u32 = 3;

/// A stroke that covers less of its pixels than this, out of 255, is no more than a speck.
const FAINT: u32 = 20;

/// How far a thin stretch of a filled shape must get from the rest to be a line. A shorter one is only a sharp corner.
const LEAST_LINE: i32 = 14;

impl Mask {
    /// How far from a pixel [`crisp_line`](Self::crisp_line) looks.
    pub const LINE_REACH: i32 = 6;
    /// The same for [`with_crisp_lines`](Self::with_crisp_lines).
    pub const THIN_REACH: i32 = 2 * LEAST_LINE + THIN as i32;

    /// The pixels of `area` that are half covered, and those along the middle of strokes that are too thin to have any.
    ///
    /// A pixel depends on its eight neighbours, and all outside the mask counts as empty.
    pub fn crisp(&self, area: PixelRect) -> Self {
        self.select(area, |x, y, coverage| coverage >= 128 || self.is_ridge(x, y))
    }

    /// The same for long lines, which keep one width from end to end however they lie on the pixels.
    pub fn crisp_line(&self, area: PixelRect) -> Self {
        self.select(area, |x, y, coverage| match coverage {
            129.. => true,
            127.. if self.is_far_edge(x, y) => true,
            _ => self.is_ridge(x, y) && !self.is_spur(x, y),
        })
    }

    /// Fills the pixels of `area` that have any coverage and pass a test.
    fn select(&self, area: PixelRect, is_inked: impl Fn(i32, i32, u8) -> bool) -> Self {
        let mut crisp = Self::new(area);
        let part = area.intersection(self.bounds());
        if Work::Shapes.spend(part.area(), 6) {
            for y in part.top..part.bottom {
                let pixels = crisp.tail_mut(part.left, y).iter_mut().zip(self.tail(part.left, y));
                for ((pixel, &coverage), x) in pixels.zip(part.left..part.right) {
                    *pixel = if coverage > 0 && is_inked(x, y, coverage) { 255 } else { 0 };
                }
            }
        }
        crisp
    }

    fn at(&self, x: i32, y: i32) -> u32 {
        if self.bounds().contains(x, y) { u32::from(self.tail(x, y)[0]) } else { 0 }
    }

    /// One step across the line that a pixel lies on.
    fn across(&self, x: i32, y: i32) -> [i32; 2] {
        let reach = Self::LINE_REACH;
        let sum = |right, down| (-reach..=reach).map(|step| self.at(x + step * right, y + step * down)).sum::<u32>();
        if sum(1, 0) > sum(0, 1) { [0, 1] } else { [1, 0] }
    }

    /// Whether a pixel is on the lower or the right edge of a line. Where both edges halve a pixel, only that one gets ink.
    fn is_far_edge(&self, x: i32, y: i32) -> bool {
        let [right, down] = self.across(x, y);
        self.at(x - right, y - down) > self.at(x + right, y + down)
    }

    /// Whether a pixel is a corner of a line's square end, beside one that the line has more of.
    fn is_spur(&self, x: i32, y: i32) -> bool {
        let [right, down] = self.across(x, y);
        let is_bare = |side: i32| {
            (-1..=1).all(|step| self.at(x + side * down + step * right, y + side * right + step * down) == 0)
        };
        let own = self.at(x, y);
        (is_bare(-1) || is_bare(1)) && (self.at(x - right, y - down) > own || self.at(x + right, y + down) >= own)
    }

    /// Whether a stroke has more of this pixel than of those to either side of it.
    fn is_ridge(&self, x: i32, y: i32) -> bool {
        let rows = [-1, 0, 1].map(|down| [-1, 0, 1].map(|right| self.at(x + right, y + down)));
        let columns = [0, 1, 2].map(|column| rows.map(|row| row[column]));
        let sum = |line: [u32; 3]| line[0] + line[1] + line[2];
        let [before, line, after] = if sum(rows[1]) <= sum(columns[1]) { rows } else { columns };
        // The end of a stroke that is drawn anyway would only make it longer.
        let [less, more] = [sum(before).min(sum(after)), sum(before).max(sum(after))];
        let is_end = less == 0 && more >= 2 * sum(line);
        line[1] >= line[0] && line[1] > line[2] && sum(line) >= FAINT && !is_end
    }

    /// Whether it is all lines, with no square in it that is wider than [`THIN`].
    pub fn is_thin(&self) -> bool {
        self.squares().next().is_none()
    }

    /// The bottom right pixel of each covered square that is a pixel wider than [`THIN`].
    fn squares(&self) -> impl Iterator<Item = [i32; 2]> {
        Work::Shapes.spend(self.bounds().area(), 2);
        // For each column, how many rows on end have had a wide enough run that ends there.
        let (bounds, mut depths, mut run) = (self.bounds(), vec![0; self.stride()], 0);
        let pixels = (bounds.top..bounds.bottom).flat_map(|y| self.row(y).iter().enumerate().map(move |own| (own, y)));
        pixels.filter_map(move |((column, &coverage), y)| {
            run = if coverage < 224 {
                0
            } else if column == 0 {
                1
            } else {
                run + 1
            };
            depths[column] = if run > THIN { depths[column] + 1 } else { 0 };
            (depths[column] > THIN).then_some([bounds.left + column as i32, y])
        })
    }

    /// For a filled shape with both wide parts and lines: the wide parts as they are, and those together with the crisp lines.
    /// There are none if `area` has no line.
    pub fn with_crisp_lines(&self, area: PixelRect) -> Option<[Self; 2]> {
        let mut corners = Self::new(self.bounds());
        self.squares().for_each(|[x, y]| corners.tail_mut(x, y)[0] = 255);
        let near_squares = |reach: i32| corners.spread(reach + THIN as i32, reach);
        let mut remote = self.select(self.bounds(), |_, _, _| true);
        remote.subtract(&near_squares(LEAST_LINE));
        if remote.uniform() == Some(0) {
            return None;
        }
        let mut thin = remote.spread(LEAST_LINE, LEAST_LINE);
        thin.subtract(&near_squares(1));
        let [mut wide, mut lines] = [Self::new(area), Self::new(area)];
        wide.unite(self, [0; 2], area);
        lines.unite(&thin, [0; 2], area);
        wide.subtract(&lines);
        lines.limit_to(&self.crisp_line(area));
        lines.unite(&wide, [0; 2], area);
        Some([wide, lines])
    }

    /// Fills so many pixels to the left of and above each full one, and so many to its right and below.
    fn spread(&self, before: i32, after: i32) -> Self {
        let (mut spread, width, height) = (Self::new(self.bounds()), self.stride(), self.bounds().height() as usize);
        if !Work::Shapes.spend(self.bounds().area(), 4) {
            return spread;
        }
        let (pixels, mut full) = (spread.coverage_mut(), Vec::new());
        pixels.copy_from_slice(self.coverage());
        for [lines, between, length, step] in [[height, width, width, 1], [width, 1, height, width]] {
            for start in (0..lines).map(|line| line * between) {
                full.extend((0..length).filter(|at| pixels[start + at * step] == 255));
                let mut done = 0;
                for at in full.drain(..) {
                    let from = std::mem::replace(&mut done, length.min(at + after as usize + 1));
                    (from.max(at.saturating_sub(before as usize))..done).for_each(|at| pixels[start + at * step] = 255);
                }
            }
        }
        spread
    }

    /// The same with one row less, taken from `rows` where it is missed least. Its top or else its bottom moves in.
    pub fn shortened(&self, rows: Range<i32>, lowers_top: bool) -> Self {
        let (old, own) = (self.bounds(), |y| self.row(y).iter());
        let loss = |&y: &i32| own(y).zip(own((y + 1).min(old.bottom - 1))).filter(|(a, b)| a != b).count();
        let within = rows.start.max(old.top)..rows.end.min(old.bottom - 1);
        let spared = within.min_by_key(loss).unwrap_or(if lowers_top { old.top } else { old.bottom - 1 });
        let top = old.top + i32::from(lowers_top);
        let mut mask = Self::new(PixelRect { top, bottom: top + old.height() as i32 - 1, ..old });
        for (from, to) in (old.top..old.bottom).filter(|&y| y != spared).zip(top..) {
            mask.row_mut(to).copy_from_slice(self.row(from));
        }
        mask
    }

    /// Takes in what `other`, moved by `offset`, covers within `area`.
    pub fn unite(&mut self, other: &Self, offset: [i32; 2], area: PixelRect) {
        let area = area.intersection(self.bounds()).intersection(other.bounds().moved(offset));
        Work::Shapes.spend(area.area() / 4 + 50, 1);
        for y in area.top..area.bottom {
            let row = &other.tail(area.left - offset[0], y - offset[1])[..area.width() as usize];
            self.tail_mut(area.left, y).iter_mut().zip(row).for_each(|(own, &other)| *own = other.max(*own));
        }
    }
}
