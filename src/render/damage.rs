//! Collects the parts of the screen that need repainting, at a cost that does not grow with their number.

use std::ops::Range;

use crate::geometry::{PixelRect, PixelSize};
use crate::work::Work;

/// The side of a cell, and so the height of a band. A band of a wide screen fits in a second-level cache.
pub(super) const CELL: i32 = 32;

/// The bands, or the columns of cells, that a range of pixels on the screen touches.
fn cells(from: i32, to: i32) -> Range<usize> {
    (from / CELL) as usize..((to + CELL - 1) / CELL) as usize
}

/// The bands that a rectangle on the screen touches.
pub(super) fn bands(rect: PixelRect) -> Range<usize> {
    cells(rect.top, rect.bottom)
}

/// The part of a rectangle on the screen that lies in each band.
pub(super) fn by_bands(rect: PixelRect) -> impl Iterator<Item = PixelRect> {
    let tops = bands(rect).map(|band| band as i32 * CELL);
    tops.map(move |top| rect.intersection(PixelRect { top, bottom: top + CELL, ..rect }))
        .filter(|part| !part.is_empty())
}

/// A bit for each of the pixels from `from` to `to` that lie in a row or a column of cells.
fn bits(from: i32, to: i32, cell: usize) -> u32 {
    let below = |edge: i32| ((1_u64 << (edge - cell as i32 * CELL).clamp(0, CELL)) - 1) as u32;
    below(to) & !below(from)
}

/// The rows and the columns of a cell in which there is damage.
#[derive(Clone, Copy, Default)]
struct Cell {
    rows: u32,
    columns: u32,
}

/// Some rows of a band, between two columns.
#[derive(Clone, Copy, Default)]
struct Stripes {
    rows: u32,
    left: i32,
    right: i32,
}

impl Stripes {
    /// Starting on a rectangle takes about as long as painting this many pixels.
    const OVERHEAD: u32 = 400;

    fn cost(self) -> u32 {
        let rectangles = (self.rows & !(self.rows << 1)).count_ones();
        self.rows.count_ones() * (self.right - self.left) as u32 + rectangles * Self::OVERHEAD
    }

    /// Takes in its neighbour on the right, if they touch and that is no more work.
    fn absorb(&mut self, next: Self) -> bool {
        let both = Self { rows: self.rows | next.rows, left: self.left, right: next.right };
        let pays = self.right == next.left && both.cost() <= self.cost() + next.cost();
        if pays {
            *self = both;
        }
        pays
    }

    fn add_to(mut self, band: usize, region: &mut Region) {
        while self.rows != 0 {
            let start = self.rows.trailing_zeros();
            let end = start + (self.rows >> start).trailing_ones();
            let [top, bottom] = [start, end].map(|row| band as i32 * CELL + row as i32);
            let rect = PixelRect::from_edges(self.left, top, self.right, bottom);
            region.bounds = region.bounds.union(rect);
            region.rects.push(rect);
            self.rows &= u32::MAX.unbounded_shl(end);
        }
    }
}

/// A grid of cells over the screen.
#[derive(Default)]
pub(crate) struct Damage {
    screen: PixelRect,
    columns: usize,
    cells: Vec<Cell>,
    /// For each band, the cells outside which it has no damage.
    bands: Vec<Range<usize>>,
    /// For each band, the rows of wide rectangles that have the same ends. In the cells, a rule between lines of text would
    /// be cut into pieces, and would widen the text's damage.
    wide: Vec<Stripes>,
}

impl Damage {
    const CLEAN: Range<usize> = Range { start: usize::MAX, end: 0 };

    /// Makes it ready for a screen. It is empty if the size is new.
    pub fn reset(&mut self, screen: PixelSize) {
        if self.screen != screen.rect() {
            let screen = screen.rect();
            let (columns, rows) = (cells(0, screen.right).len(), bands(screen).len());
            let cells = vec![Cell::default(); columns * rows];
            *self =
                Self { screen, columns, cells, bands: vec![Self::CLEAN; rows], wide: vec![Stripes::default(); rows] };
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bands.iter().all(|band| band.is_empty()) && self.wide.iter().all(|wide| wide.rows == 0)
    }

    pub fn add(&mut self, rect: PixelRect) {
        let rect = rect.intersection(self.screen);
        let (left, right, across) = (rect.left, rect.right, cells(rect.left, rect.right).len());
        Work::Pixels.spend(bands(rect).len(), across / 2 + 4);
        for band in bands(rect) {
            let (wide, rows) = (&mut self.wide[band], bits(rect.top, rect.bottom, band));
            match across >= 8 && (wide.rows == 0 || (wide.left, wide.right) == (left, right)) {
                true => *wide = Stripes { rows: wide.rows | rows, left, right },
                false => self.mark(band, Stripes { rows, left, right }),
            }
        }
    }

    fn mark(&mut self, band: usize, Stripes { rows, left, right }: Stripes) {
        let (across, extent) = (cells(left, right), &mut self.bands[band]);
        *extent = extent.start.min(across.start)..extent.end.max(across.end);
        let own = &mut self.cells[band * self.columns..][across.clone()];
        let kept = [own[0].columns, own[own.len() - 1].columns];
        own.iter_mut().for_each(|cell| *cell = Cell { rows: cell.rows | rows, columns: u32::MAX });
        own[0].columns = kept[0] | bits(left, right, across.start);
        own[own.len() - 1].columns = kept[1] | bits(left, right, across.end - 1);
    }

    /// Takes a band's wide stripes if all its other damage lies between their ends, and otherwise moves them to the cells.
    fn take_wide(&mut self, band: usize) -> Stripes {
        let (wide, Range { start, end }) = (std::mem::take(&mut self.wide[band]), self.bands[band].clone());
        if wide.rows != 0 && start < end {
            let [first, last] = [start, end - 1].map(|cell| self.cells[band * self.columns + cell].columns);
            let left = start as i32 * CELL + first.trailing_zeros() as i32;
            if left < wide.left || end as i32 * CELL - last.leading_zeros() as i32 > wide.right {
                self.mark(band, wide);
                return Stripes::default();
            }
        }
        wide
    }

    /// Moves the damage into `region`.
    pub fn drain_into(&mut self, region: &mut Region) {
        region.rects.clear();
        region.starts.clear();
        region.bounds = PixelRect::EMPTY;
        for band in 0..self.bands.len() {
            region.starts.push(region.rects.len());
            let (wide, extent) = (self.take_wide(band), &mut self.bands[band]);
            wide.add_to(band, region);
            if Range::is_empty(extent) {
                continue;
            }
            let (Range { start, end }, mut open) = (std::mem::replace(extent, Self::CLEAN), None::<Stripes>);
            let cells = &mut self.cells[band * self.columns..][start..end];
            let mut edge = start as i32 * CELL;
            for run in cells.chunk_by(|a, b| a.rows == b.rows && a.columns >> (CELL - 1) & b.columns == 1) {
                let (first, last) = (run[0], run[run.len() - 1]);
                let left = edge + first.columns.trailing_zeros() as i32;
                edge += run.len() as i32 * CELL;
                let next =
                    Stripes { rows: first.rows & !wide.rows, left, right: edge - last.columns.leading_zeros() as i32 };
                if next.rows != 0
                    && !open.as_mut().is_some_and(|open| open.absorb(next))
                    && let Some(done) = open.replace(next)
                {
                    done.add_to(band, region);
                }
            }
            if let Some(done) = open {
                done.add_to(band, region);
            }
            cells.fill(Cell::default());
        }
        region.starts.push(region.rects.len());
    }
}

/// Rectangles that do not overlap, each within one band, band by band.
#[derive(Default)]
pub(crate) struct Region {
    rects: Vec<PixelRect>,
    /// Where each band's rectangles start, and where the last band's end.
    starts: Vec<usize>,
    bounds: PixelRect,
    merged: Vec<PixelRect>,
    /// Indices into `merged` of the rectangles that may still grow downwards.
    open: Vec<usize>,
}

impl Region {
    pub fn rects(&self) -> &[PixelRect] {
        &self.rects
    }

    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    pub fn area(&self) -> u64 {
        self.rects.iter().map(|rect| rect.area()).sum()
    }

    pub fn band(&self, band: usize) -> &[PixelRect] {
        &self.rects[self.starts[band]..self.starts[band + 1]]
    }

    pub fn copy(&mut self, other: &Self) {
        self.rects.clone_from(&other.rects);
        self.starts.clone_from(&other.starts);
        self.bounds = other.bounds;
    }

    pub fn touches(&self, rect: PixelRect) -> bool {
        let rect = rect.intersection(self.bounds);
        let bands = bands(rect);
        // Several are tried at once, since where a search would stop is hard to foresee.
        let any_touches =
            |some: &[PixelRect]| some.iter().fold(false, |found, own| found | own.overlaps_on_screen(rect));
        !rect.is_empty() && self.rects[self.starts[bands.start]..self.starts[bands.end]].chunks(8).any(any_touches)
    }

    /// The same area in fewer rectangles, joined across bands.
    pub fn merged(&mut self) -> &[PixelRect] {
        let Self { rects, merged, open, .. } = self;
        merged.clear();
        open.clear();
        let mut band = 0;
        for &rect in &*rects {
            if std::mem::replace(&mut band, rect.top / CELL) != band {
                open.retain(|&index| merged[index].bottom == band * CELL);
            }
            // Within a band, rows that follow each other are nearly always one rectangle already.
            let continues = |&&index: &&usize| {
                (merged[index].left, merged[index].right, merged[index].bottom) == (rect.left, rect.right, rect.top)
            };
            match (rect.top % CELL == 0).then(|| open.iter().find(continues)).flatten() {
                Some(&index) => merged[index].bottom = rect.bottom,
                None => {
                    open.extend((rect.bottom % CELL == 0).then_some(merged.len()));
                    merged.push(rect);
                }
            }
        }
        merged
    }
}
