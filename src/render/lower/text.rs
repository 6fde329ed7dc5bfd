//! Lowers text: its shadows, then its fills and rings as one item.

use smallvec::SmallVec;

use super::{Item, Placement, Positioned, split};
use crate::brush::Brush;
use crate::color::Premultiplied;
use crate::geometry::{PixelPoint, PixelRect, Point, Transform};
use crate::paint::{SpanPaints, TextCommand};
use crate::palette::Palette;
use crate::raster::{LINES, Paint, STEPS};
use crate::render::shape::{Geometry, Glyphs, Growth, Reach};
use crate::style::{Outline, Shadow};
use crate::work::Work;

impl Placement {
    /// The transform for coordinates that are measured from the left end of the text's first baseline.
    fn baseline(&self, text: &TextCommand) -> Transform {
        // The corner and the baseline snap apart, so that text keeps its place in its box wherever the box goes.
        let corner = Self { transform: self.anchored(text.origin), ..*self };
        corner.anchored(Point::new(0.0, text.block.baseline))
    }

    /// Where each glyph of `text` is drawn, given its origin from the left end of the first baseline.
    pub fn glyph_locator(&self, text: &TextCommand) -> impl Fn([f64; 2]) -> PixelPoint {
        let (origin, transform) = split(self.baseline(text));
        move |point| {
            let [x, y] = Glyphs::locate(self.snapped, transform.apply(point));
            let pixels = |whole: i32, part: i64, per_pixel: i32| f64::from(whole) + part as f64 / f64::from(per_pixel);
            PixelPoint::new(pixels(origin[0], x, STEPS) as f32, pixels(origin[1], y, LINES) as f32)
        }
    }

    pub(super) fn lower_text(&self, text: &TextCommand, palette: &Palette, items: &mut Vec<Item>) {
        let TextCommand { block, paints: spans, shadows, .. } = text;
        let most_rings = spans.iter().map(|own_paints| rings(own_paints).count()).max().unwrap_or(0);
        if !Work::Text.spend(spans.len() * (most_rings + shadows.len() + 1), 200) {
            return;
        }
        let baseline = self.baseline(text);
        let is_sharp = most_rings > 0 && spans.iter().flat_map(rings).any(|ring| ring.longest_mitre().is_some());
        let glyphs = |reaches, is_shadow| {
            let (block, tableau) = (block.clone(), text.tableau().cloned());
            Geometry::Text(Glyphs { block, tableau, reaches, snapped: self.snapped, is_sharp, is_shadow })
        };
        let mut cast = |shadows: &[Shadow], casts: &dyn Fn(usize) -> bool| {
            for shadow in shadows.iter().rev() {
                let ([x, y], blur, paint) = self.cast(&shadow.resolved(palette));
                let moved = baseline.with_offset([baseline.dx + x, baseline.dy + y]);
                // The corners of an inner ring may stick out of the outer ones.
                let counts = if is_sharp { 1 } else { most_rings }..=most_rings;
                let reaches = counts.map(|count| reach(spans, count, shadow.spread().max(0.0), casts)).collect();
                self.push_shape(
                    Positioned::new(glyphs(reaches, true), moved, blur),
                    PixelRect::EVERYWHERE,
                    &[paint],
                    items,
                );
            }
        };
        match text.lettered.as_ref().map(|own| &own.spans).filter(|own| !own.is_empty()) {
            None => cast(shadows, &|_| true),
            Some(own) => {
                // Spans that have the same shadows cast them together.
                let of = |span: usize| own[span].0.as_ref().unwrap_or(shadows);
                for span in (0..own.len()).take_while(|_| Work::Text.spend(own.len(), 20)) {
                    if (0..span).all(|before| of(before) != of(span))
                        && Work::Text.spend(own.len() * of(span).len() * (most_rings + 1), 200)
                    {
                        cast(of(span), &|other| of(other) == of(span));
                    }
                }
            }
        }

        let reaches = (0..=most_rings).map(|count| reach(spans, count, 0.0, &|_| true)).collect();
        let mut shape = Positioned::new(glyphs(reaches, false), baseline, None);
        let frame = |span| text.tableau().and_then(|own| own.typeset.frame(span)).unwrap_or_else(|| block.frame(span));
        let whole = std::cell::LazyCell::new(|| frame(None));
        let mut paints = SmallVec::<[Paint; 2]>::new();
        for (area, (span, own_paints)) in
            (0..=most_rings).flat_map(|area| spans.iter().enumerate().map(move |own_paints| (area, own_paints)))
        {
            let (brush, own) = match area.checked_sub(1) {
                None => (Some(&own_paints.fill), own_paints.own_fill),
                Some(ring) => (rings(own_paints).nth(ring).map(Outline::color), own_paints.own_outlines),
            };
            let frame = || if own { frame(Some(span)) } else { *whole };
            paints.push(brush.map_or(Paint::Solid(Premultiplied::default()), |brush| {
                Paint::new(&palette.resolve(brush.clone()), frame, shape.shape.transform)
            }));
        }
        let mut is_rich = spans.len() > 1 || block.lines.has_color;
        if let Some(tableau) = text.tableau() {
            let has_colors = !tableau.is_still && tableau.states.iter().any(|state| state.color.is_some());
            is_rich |= has_colors || !tableau.pictures.is_empty();
            match tableau.highlight {
                Some(Brush::Solid(color)) if !is_rich && paints.iter().all(|paint| paint.solid().is_some()) => {
                    paints.insert(0, Paint::Solid(color.premultiplied()))
                }
                Some(Brush::Gradient(_)) => is_rich = true,
                _ => {}
            }
        }
        if is_rich {
            shape.shape.paints = Some(paints[..].into());
        }
        self.push_shape(shape, PixelRect::EVERYWHERE, &paints, items);
    }
}

/// That of the first `count` rings of each span that `counts`, and `more`. It has the corners of the last of those rings.
fn reach(spans: &[SpanPaints], count: usize, more: f32, counts: &dyn Fn(usize) -> bool) -> Reach {
    let grown = |so_far: Growth, ring: &Outline| Growth::new(so_far.width() + ring.width(), ring.longest_mitre());
    let of = |span: usize| match counts(span) {
        true => rings(&spans[span]).take(count).fold(Growth::new(more, None), grown),
        false => Growth::ABSENT,
    };
    match of(0) {
        first if (1..spans.len()).all(|span| of(span) == first) => Reach::Same(first),
        _ => Reach::BySpan((0..spans.len()).map(of).collect()),
    }
}

fn rings(own_paints: &SpanPaints) -> impl Iterator<Item = &Outline> {
    own_paints.outlines.iter().filter(|outline| outline.width() > 0.0)
}
