//! Places the dots of a scatter, and thins out those that hide each other.

use std::ops::Range;

use super::ChartSeries;
use super::plot::Plot;
use super::summary::Bounds;
use crate::{Rect, Work};

/// So many dots are all drawn.
const FEW: usize = 2000;
/// The dots to each column of cells from which they are merged, and the most that are read without asking the summary.
const CROWD: usize = 32;

impl Plot {
    /// The boxes of the dots. In a crowd, one may stand for an upright run of them.
    pub fn dots(&self, series: &ChartSeries, width: f32) -> Vec<Rect> {
        let (count, radius) = (series.within(self.x.range).len(), f64::from(width) / 2.0);
        let least = radius.max(f64::from(self.rect.width.max(self.rect.height)) / 1024.0);
        let cell = (least / self.pixel).floor().max(1.0) * self.pixel;
        let shown = || {
            let indices = series.scan(self.x.range).filter(|&index| self.y.range.contains(series.y(index)));
            indices.map(|index| self.point(series, index))
        };
        let dot = |[x, y]: [f64; 2]| (x, Bounds::of([y]));
        let runs = if count <= FEW {
            shown().map(dot).collect()
        } else if series.is_sorted() && count as f64 > CROWD as f64 * f64::from(self.rect.width) / cell {
            self.merged(series, cell)
        } else {
            self.thinned(shown(), cell).into_iter().map(dot).collect()
        };
        let around = |(x, ys): (f64, Bounds)| {
            Rect::new((x - radius) as f32, (ys.min - radius) as f32, width, ys.length() as f32 + width)
        };
        runs.into_iter().map(around).collect()
    }

    /// The first dot in each square cell, and the highest and the lowest in each column of pixels.
    fn thinned(&self, dots: impl Iterator<Item = [f64; 2]>, cell: f64) -> Vec<[f64; 2]> {
        let [left, top, across, down] = [self.rect.x, self.rect.y, self.rect.width, self.rect.height].map(f64::from);
        let stride = (across / cell) as usize + 2;
        let mut taken = vec![false; stride * ((down / cell) as usize + 2)];
        let mut columns = vec![Bounds::EMPTY; (across / self.pixel) as usize + 2];
        let mut kept = Vec::from_iter(dots.filter(|&[x, y]| {
            if let Some(column) = columns.get_mut(((x - left) / self.pixel) as usize) {
                *column = column.with(y);
            }
            let cell = taken.get_mut(((y - top) / cell) as usize * stride + ((x - left) / cell) as usize);
            cell.is_some_and(|is_taken| !std::mem::replace(is_taken, true))
        }));
        for (index, ys) in columns.into_iter().enumerate().filter(|(_, ys)| !ys.is_empty()) {
            kept.extend([ys.min, ys.max].map(|y| [left + (index as f64 + 0.5) * self.pixel, y]));
        }
        kept
    }

    /// The x and the ends of each upright run of cells that have a dot.
    fn merged(&self, series: &ChartSeries, cell: f64) -> Vec<(f64, Bounds)> {
        let (shown, top) = (series.within(self.x.range), f64::from(self.rect.y));
        let (mut runs, mut taken) = (Vec::new(), vec![false; (f64::from(self.rect.height) / cell) as usize + 1]);
        for column in (Self { pixel: cell, ..*self }).columns(series).filter(|own| shown.contains(&own.indices.start)) {
            taken.fill(false);
            self.take_cells(series, column.indices, cell, &mut taken);
            let mut first = 0;
            for run in taken.chunk_by(|a, b| a == b) {
                // A run that holds the highest or the lowest dot ends just there.
                let cells = Bounds::of([first, first + run.len()].map(|row| top + row as f64 * cell));
                let inner = [cells.min + cell / 2.0, cells.max - cell / 2.0];
                let exact = [column.ys.min, column.ys.max].into_iter().filter(|&y| cells.contains(y));
                let ends = Bounds::of(inner.map(|y| y.max(column.ys.min).min(column.ys.max)).into_iter().chain(exact));
                runs.extend(run[0].then_some((column.middle, ends)));
                first += run.len();
            }
        }
        runs
    }

    /// Marks the cells of a column in which these values fall. It passes over stretches that can reach no new one.
    fn take_cells(&self, series: &ChartSeries, indices: Range<usize>, cell: f64, taken: &mut [bool]) {
        let last = taken.len() - 1;
        let row = |y: f64| ((f64::from(self.y.place_within(y) - self.rect.y) / cell) as usize).min(last);
        if indices.len() <= CROWD {
            let ys = indices.map(|index| series.y(index));
            return ys.filter(|&y| self.y.range.contains(y)).for_each(|y| taken[row(y)] = true);
        }
        let Bounds { min, max } = series.ys.bounds(indices.clone());
        let [a, b] = [min, max].map(row);
        let is_news = min <= self.y.range.max && max >= self.y.range.min && taken[a.min(b)..=a.max(b)].contains(&false);
        if is_news && Work::Shapes.spend(CROWD, 20) {
            // The extremes are the least likely to come up by themselves.
            [(min, a), (max, b)].into_iter().for_each(|(y, row)| taken[row] |= self.y.range.contains(y));
            let middle = indices.start.midpoint(indices.end);
            self.take_cells(series, indices.start..middle, cell, taken);
            self.take_cells(series, middle..indices.end, cell, taken);
        }
    }
}
