//! Finds how much of each pixel a union of paths covers, each of them filled and grown by a pen.

use std::rc::Rc;

use super::bands::Bands;
use super::crossings::Crossings;
use super::flatten::Polygons;
use super::offset::Offsets;
use super::sweep::Sweep;
use super::{Mask, Mitres, Pen, STEPS, Swept};
use crate::geometry::{FillRule, Path, PixelRect, PixelSize, Transform};

/// Working space that is kept between shapes.
#[derive(Default)]
pub(crate) struct Coverage {
    polygons: Polygons,
    offsets: Offsets,
    bands: Bands,
    sweep: Sweep,
    crossings: Crossings,
    sums: Vec<i32>,
}

/// The union of the paths that have been added, within an area.
pub(crate) struct Union<'a> {
    space: &'a mut Coverage,
    area: PixelRect,
    count: usize,
}

impl Coverage {
    /// The coverage of a path within `area`.
    pub fn fill(&mut self, path: &Path, rule: FillRule, transform: Transform, area: PixelRect) -> Mask {
        let union = self.union(area);
        let Self { polygons, sweep, .. } = &mut *union.space;
        // Working from the area's corner keeps the numbers small however large the shape is.
        let transform = transform.relative_to([area.left, area.top]);
        polygons.set_for_fill(path, transform, PixelSize::new(area.width(), area.height()));
        polygons.contours().for_each(|contour| sweep.add(contour, 1));
        union.mask_by(rule)
    }

    pub fn union(&mut self, area: PixelRect) -> Union<'_> {
        self.sweep.begin(PixelSize::new(area.width(), area.height()));
        Union { space: self, area, count: 0 }
    }
}

impl Union<'_> {
    /// Adds the non-zero inside of a path, and all that `pen` reaches from it.
    pub fn add(&mut self, path: &Path, transform: Transform, pen: Pen) {
        // Fonts have contours that run the wrong way. Unlike weights keep one from cancelling a neighbour or an outline.
        const WEIGHTS: [i32; 3] = [101, 163, 251];
        let (Coverage { polygons, offsets, sweep, .. }, area) = (&mut *self.space, self.area);
        polygons.set(path, transform.relative_to([area.left, area.top]));
        let weight = WEIGHTS[self.count % WEIGHTS.len()] * if polygons.is_clockwise() { 1 } else { -1 };
        self.count += 1;
        for contour in polygons.contours() {
            sweep.add(contour, weight);
            offsets
                .around(contour, pen, PixelSize::new(area.width(), area.height()), |side, sign| sweep.add(side, sign));
        }
    }

    /// Adds the outline with corners around a path that has been added.
    pub fn add_mitres(&mut self, mitres: Mitres<'_>, transform: Transform) {
        let Coverage { bands, sweep, .. } = &mut *self.space;
        let transform = transform.relative_to([self.area.left, self.area.top]);
        bands.around(mitres, transform, &mut |polygon, sign| sweep.add(polygon, sign));
    }

    /// Adds a shape that touches the area when it is moved by whole `pixels`, and then right by some `steps`.
    pub fn add_swept(&mut self, shape: Rc<Swept>, pixels: [i32; 2], steps: i32) {
        let PixelRect { left, top, .. } = shape.bounds.moved(pixels).moved([-self.area.left, -self.area.top]);
        self.space.sweep.add_swept(shape, left * STEPS + steps, top);
    }

    pub fn mask(self) -> Mask {
        self.mask_by(FillRule::NonZero)
    }

    fn mask_by(self, rule: FillRule) -> Mask {
        let mut mask = Mask::new(self.area);
        match self.space.sweep.is_dense(&mask) {
            true => self.space.sweep.draw_dense(rule, &mut mask),
            false => self.draw_rows(rule, &mut mask),
        }
        mask
    }

    fn draw_rows(self, rule: FillRule, mask: &mut Mask) {
        const STRIP: i32 = 16;
        let Coverage { sweep, crossings, sums, .. } = self.space;
        for top in (self.area.top..self.area.bottom).step_by(STRIP as usize) {
            sweep.advance(STRIP.min(self.area.bottom - top), rule, crossings);
            crossings.draw(0, mask, top, sums);
        }
    }

    pub fn swept(self) -> Swept {
        let Coverage { sweep, crossings, .. } = self.space;
        sweep.advance(self.area.height() as i32, FillRule::NonZero, crossings);
        Swept { crossings: crossings.clone(), bounds: self.area }
    }
}

#[cfg(test)]
mod tests;
