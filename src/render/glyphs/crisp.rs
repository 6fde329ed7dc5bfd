//! Builds the coverage of text with no greys. Small upright glyphs are fitted to the grid of pixels.
//!
//! Each mark is made crisp by itself, and stays within the pixels that it has when smooth. So a letter that comes or goes
//! needs no other damage than it does then.

use std::rc::Rc;

use super::{GlyphCaches, Grown};
use crate::geometry::{PixelRect, Transform, snap};
use crate::raster::{FINE, Fitter, LINES, Mask, Pen, STEPS};
use crate::render::marks::{Glyph, Mark};
use crate::render::shape::{Glyphs, Growth};
use crate::work::Work;

impl GlyphCaches {
    /// The union of some marks, each with the index of its reach.
    pub(super) fn crisp_union(
        &mut self,
        text: &Glyphs,
        marks: &mut dyn Iterator<Item = (&Mark<'_>, usize)>,
        area: PixelRect,
    ) -> Mask {
        let mut mask = Mask::new(area);
        for (mark, ring) in marks.take_while(|_| Work::Shapes.spend(1, 100)) {
            let bounds = mark.ring_bounds(text, ring);
            let near = bounds.intersection(area);
            if near.is_empty() {
                continue;
            }
            let bare = mark.glyph().map(|glyph| Grown(mark, glyph, Growth::NONE));
            match bare.filter(|grown| !text.has_outline(mark.span) && grown.can_be_fitted()) {
                Some(grown) => {
                    let (fitted, origin) = self.fitted(grown, bounds);
                    mask.unite(&fitted, origin, near);
                }
                None => {
                    let alone = (text, std::slice::from_ref(mark));
                    let smooth = self.smooth_union(alone, &|_, _| Some(ring), &|_| true, near.grown([1; 2]));
                    mask.unite(&smooth.crisp(near), [0; 2], near);
                }
            }
        }
        mask
    }

    /// A fitted glyph, and where its origin goes for it to lie within `bounds`.
    fn fitted(&mut self, grown @ Grown(mark, glyph, _): Grown<'_>, bounds: PixelRect) -> (Rc<Mask>, [i32; 2]) {
        let ink = glyph.font.ink(glyph.id, glyph.size).map_or(glyph.ink, |ink| ink.bounds);
        let (x, y) = (glyph.at[0] as f64 / f64::from(STEPS), glyph.at[1] as f64 / f64::from(LINES));
        let [left, right] = [ink.x, ink.right()].map(|side| x + f64::from(side) * mark.transform.xx);
        let round = |at: f64| PixelRect::edge(snap(at));
        // A glyph that reaches its neighbours, as in Arabic, must go on doing so. Any other has one shape wherever it is.
        let joins = ink.x <= 0.0 || ink.right() >= glyph.font.advance(glyph.id, glyph.size);
        let width = joins.then(|| round(right) - round(left));
        let Self { fitted, solo, .. } = self;
        let mut fitted = fitted.get_or_insert((grown.key(), width), || {
            let mut magnified = |id, growth: f32| {
                let transform = Transform::scale(FINE.into(), FINE.into()).after(mark.transform.linear());
                let area = Glyphs::bounds(glyph.font.ink(id, glyph.size)?.bounds, growth, transform);
                let pen = Pen::new((glyph.font.thickening() * glyph.size + growth).into(), transform);
                let mut union = solo.coverage.union(area);
                union.add(&glyph.font.outline(id), glyph.to_pixels(transform, [0; 2]), pen);
                Some(union.mask())
            };
            let round_letter =
                glyph.font.glyph('o').filter(|&id| is_modest(glyph, id)).and_then(|id| magnified(id, 0.0));
            let scale = mark.transform.yy as f32;
            let fitter = Fitter::new(glyph.size * scale, heights(glyph).map(|y| y * scale), round_letter.as_ref());
            let mask = magnified(glyph.id, fitter.growth() / scale)
                .map_or_else(|| Mask::new(PixelRect::EMPTY), |fine| fitter.fit(&fine, width));
            (mask.bytes(), Rc::new(mask))
        });
        // Better a shorter letter than one whose dot or tail is cut off.
        let room = bounds.moved([0, -round(y)]);
        while fitted.bounds().height() > 1 && fitted.bounds().top < room.top {
            fitted = Rc::new(fitted.shortened(i32::MIN..-1, true));
        }
        while fitted.bounds().height() > 1 && fitted.bounds().bottom > room.bottom {
            fitted = Rc::new(fitted.shortened(-1..i32::MAX, false));
        }
        let own = fitted.bounds();
        let start = if joins { round(left) } else { round((left + right - f64::from(own.left + own.right)) / 2.0) };
        let within = |at: i32, least: i32, most: i32| at.min(most).max(least);
        let origin = [
            within(start, bounds.left - own.left, bounds.right - own.right),
            within(round(y), bounds.top - own.top, bounds.bottom - own.bottom),
        ];
        (fitted, origin)
    }
}

impl Grown<'_> {
    fn can_be_fitted(self) -> bool {
        /// With fewer pixels to the em there is nothing to read either way.
        const SMALLEST: f64 = 6.0;
        let Self(&Mark { transform: Transform { xx, xy, yx, yy, .. }, snapped, .. }, glyph, _) = self;
        let is_upright = snapped && xy == 0.0 && yx == 0.0 && !self.is_fleeting() && !glyph.in_color;
        is_upright && f64::from(glyph.size) * xx.min(yy) >= SMALLEST && self.extent() <= Fitter::LARGEST.into()
    }
}

/// Whether another glyph of the same font lies near enough to its origin to be a letter.
fn is_modest(glyph: &Glyph<'_>, id: u16) -> bool {
    let edges =
        glyph.font.ink(id, 1.0).map(|ink| [ink.bounds.x, ink.bounds.y, ink.bounds.right(), ink.bounds.bottom()]);
    edges.is_some_and(|edges| edges.iter().all(|edge| edge.abs() < 2.0))
}

/// How far down from the baseline the small letters, the capitals, the ascenders and the descenders of its font end.
fn heights(glyph: &Glyph<'_>) -> impl Iterator<Item = f32> {
    let ink = |letter| {
        let id = glyph.font.glyph(letter).filter(|&id| is_modest(glyph, id))?;
        Some(glyph.font.ink(id, glyph.size)?.bounds)
    };
    let tops = ['x', 'H', 'd'].map(|letter| Some(ink(letter)?.y));
    tops.into_iter().chain([ink('p').map(|ink| ink.bottom())]).flatten()
}
