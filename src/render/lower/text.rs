//! Lowers text: its shadows, then its fills and rings as one item.

use smallvec::{SmallVec, smallvec};

use super::{Item, Placement, Positioned, split};
use crate::color::Premultiplied;
use crate::geometry::{PixelPoint, PixelRect, Point, Transform};
use crate::paint::{SpanPaints, TextCommand};
use crate::palette::Palette;
use crate::raster::{LINES, Paint, STEPS};
use crate::render::shape::{Geometry, Glyphs, Reach, Scalar};
use crate::style::Outline;
use crate::work::Work;

impl Placement {
    /// The transform for coordinates that are measured from the left end of the text's first baseline.
    fn baseline(&self, text: &TextCommand) -> Transform {
        // The corner and the baseline snap apart, so that text keeps its place in its box wherever the box goes.
        let corner = Self { transform: self.anchored(text.origin), ..*self };
        corner.anchored(Point::new(0.0, text.block.baseline))
    }

    /// Where each glyph of `text` is drawn, given its origin from the left end of the first baseline.
    pub fn glyph_locator(&self, text: &TextCommand) -> impl Fn(Point) -> PixelPoint {
        let (origin, transform) = split(self.baseline(text));
        move |point| {
            let [x, y] = Glyphs::locate(self.snapped, transform, point);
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
        let reach = |count: usize, more: f32| {
            let of = |own_paints| Scalar::new(rings(own_paints).take(count).fold(more, |sum, ring| sum + ring.width()));
            match spans.iter().all(|own_paints| of(own_paints) == of(&spans[0])) {
                true => Reach::Same(of(&spans[0])),
                false => Reach::BySpan(spans.iter().map(of).collect()),
            }
        };
        let glyphs = |reaches| Geometry::Text(Glyphs { block: block.clone(), reaches, snapped: self.snapped });
        let baseline = self.baseline(text);
        for shadow in shadows.iter().rev() {
            let ([x, y], blur, paint) = self.cast(&shadow.resolved(palette));
            let moved = baseline.with_offset([baseline.dx + x, baseline.dy + y]);
            let shape = Positioned::new(glyphs(smallvec![reach(most_rings, shadow.spread().max(0.0))]), moved, blur);
            self.push_shape(shape, PixelRect::EVERYWHERE, &[paint], items);
        }

        let mut shape =
            Positioned::new(glyphs((0..=most_rings).map(|count| reach(count, 0.0)).collect()), baseline, None);
        let whole = std::cell::LazyCell::new(|| block.frame(None));
        let mut paints = SmallVec::<[Paint; 2]>::new();
        for (area, (span, own_paints)) in
            (0..=most_rings).flat_map(|area| spans.iter().enumerate().map(move |own_paints| (area, own_paints)))
        {
            let (brush, own) = match area.checked_sub(1) {
                None => (Some(&own_paints.fill), own_paints.own_fill),
                Some(ring) => (rings(own_paints).nth(ring).map(Outline::color), own_paints.own_outlines),
            };
            let frame = || if own { block.frame(Some(span)) } else { *whole };
            paints.push(brush.map_or(Paint::Solid(Premultiplied::default()), |brush| {
                Paint::new(&palette.resolve(brush.clone()), frame, shape.shape.transform)
            }));
        }
        if spans.len() > 1 || block.lines.has_color {
            shape.shape.paints = Some(paints[..].into());
        }
        self.push_shape(shape, PixelRect::EVERYWHERE, &paints, items);
    }
}

fn rings(own_paints: &SpanPaints) -> impl Iterator<Item = &Outline> {
    own_paints.outlines.iter().filter(|outline| outline.width() > 0.0)
}
