//! Makes coverage all or nothing, for panels with no greys, without losing what is thinner than a pixel.

use std::ops::Range;

use super::Mask;
use crate::geometry::PixelRect;
use crate::work::Work;

/// The most pixels across a line that is drawn in one ink, rather than dithered.
pub(crate) const THIN: u32 = 3;

/// A stroke that covers less of its pixels than this, out of 255, is no more than a speck.
const FAINT: u32 = 20;

impl Mask {
    /// The pixels of `area` that are half covered, and those along the middle of strokes that are too thin to have any.
    ///
    /// A pixel depends on its eight neighbours, and all outside the mask counts as empty.
    pub fn crisp(&self, area: PixelRect) -> Self {
        let mut crisp = Self::new(area);
        let part = area.intersection(self.bounds());
        if Work::Shapes.spend(part.area(), 6) {
            for y in part.top..part.bottom {
                let pixels = crisp.tail_mut(part.left, y).iter_mut().zip(self.tail(part.left, y));
                for ((pixel, &coverage), x) in pixels.zip(part.left..part.right) {
                    *pixel = if coverage >= 128 || coverage > 0 && self.is_ridge(x, y) { 255 } else { 0 };
                }
            }
        }
        crisp
    }

    /// Whether a stroke has more of this pixel than of those to either side of it.
    fn is_ridge(&self, x: i32, y: i32) -> bool {
        let at = |x, y| if self.bounds().contains(x, y) { u32::from(self.tail(x, y)[0]) } else { 0 };
        let rows = [-1, 0, 1].map(|down| [-1, 0, 1].map(|right| at(x + right, y + down)));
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
        Work::Shapes.spend(self.bounds().area(), 2);
        // For each column, how many rows on end have had a wide enough run that ends there.
        let mut depths = vec![0; self.stride()];
        (self.bounds().top..self.bounds().bottom).all(|y| {
            let mut run = 0;
            self.row(y).iter().zip(&mut depths).all(|(&coverage, depth)| {
                run = if coverage >= 224 { run + 1 } else { 0 };
                *depth = if run > THIN { *depth + 1 } else { 0 };
                *depth <= THIN
            })
        })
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
