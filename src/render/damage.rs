//! Collects the parts of the screen that need repainting, at a cost that does not grow with their number.

use std::ops::Range;

use crate::geometry::{PixelRect, PixelSize};

/// The side of a cell, and so the height of a band. A band of a wide screen fits in a second-level cache.
const CELL: i32 = 32;

/// The bands, or the columns of cells, that a range of pixels on the screen touches.
fn cells(from: i32, to: i32) -> Range<usize> {
    (from / CELL) as usize..((to + CELL - 1) / CELL) as usize
}

/// The bands that a rectangle on the screen touches.
pub(super) fn bands(rect: PixelRect) -> Range<usize> {
    cells(rect.top, rect.bottom)
}

/// A grid in which each cell keeps the box around its damage.
#[derive(Default)]
pub(super) struct Damage {
    screen: PixelRect,
    columns: usize,
    boxes: Vec<PixelRect>,
    /// For each band, the box around its damage.
    bands: Vec<PixelRect>,
}

impl Damage {
    /// Makes it ready for a screen. It is empty if the size is new.
    pub fn reset(&mut self, screen: PixelSize) {
        if self.screen != screen.rect() {
            let screen = screen.rect();
            let (columns, rows) = (cells(0, screen.right).len(), bands(screen).len());
            let empty = |count| vec![PixelRect::EMPTY; count];
            *self = Self { screen, columns, boxes: empty(columns * rows), bands: empty(rows) };
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bands.iter().all(|band| band.is_empty())
    }

    pub fn add(&mut self, rect: PixelRect) {
        let rect = rect.intersection(self.screen);
        for band in bands(rect) {
            let (top, bottom) = (rect.top.max(band as i32 * CELL), rect.bottom.min((band as i32 + 1) * CELL));
            self.bands[band] = self.bands[band].union(PixelRect { top, bottom, ..rect });
            for column in cells(rect.left, rect.right) {
                let (left, right) = (rect.left.max(column as i32 * CELL), rect.right.min((column as i32 + 1) * CELL));
                let cell = &mut self.boxes[band * self.columns + column];
                *cell = cell.union(PixelRect::from_edges(left, top, right, bottom));
            }
        }
    }

    /// Moves the damage into `region`. Boxes that meet across the edge of a cell become one rectangle.
    pub fn drain_into(&mut self, region: &mut Region) {
        region.rects.clear();
        region.starts.clear();
        region.bounds = PixelRect::EMPTY;
        for (band, extent) in self.bands.iter_mut().enumerate() {
            let (extent, start) = (std::mem::take(extent), region.rects.len());
            region.starts.push(start);
            region.bounds = region.bounds.union(extent);
            for cell in &mut self.boxes[band * self.columns..][cells(extent.left, extent.right)] {
                let cell = std::mem::take(cell);
                match region.rects[start..].last_mut() {
                    _ if cell.is_empty() => {}
                    Some(last) if last.right == cell.left && last.top < cell.bottom && cell.top < last.bottom => {
                        *last = last.union(cell);
                    }
                    _ => region.rects.push(cell),
                }
            }
        }
        region.starts.push(region.rects.len());
    }
}

/// Rectangles that do not overlap, each within one band, in reading order.
#[derive(Default)]
pub(super) struct Region {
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

    pub fn band(&self, band: usize) -> &[PixelRect] {
        &self.rects[self.starts[band]..self.starts[band + 1]]
    }

    pub fn touches(&self, rect: PixelRect) -> bool {
        let rect = rect.intersection(self.bounds);
        bands(rect).any(|band| self.band(band).iter().any(|own| own.overlaps(rect)))
    }

    /// The same area in fewer rectangles, joined across bands.
    pub fn merged(&mut self) -> &[PixelRect] {
        let Self { rects, merged, open, .. } = self;
        merged.clear();
        open.clear();
        for &rect in &*rects {
            open.retain(|&index| merged[index].bottom >= rect.top - rect.top % CELL);
            let continues =
                |above: PixelRect| (above.left, above.right, above.bottom) == (rect.left, rect.right, rect.top);
            match open.iter().find(|&&index| continues(merged[index])) {
                Some(&index) => merged[index].bottom = rect.bottom,
                None => {
                    open.push(merged.len());
                    merged.push(rect);
                }
            }
        }
        merged
    }
}
