//! Builds the coverage of text, grown by any width, from cached glyphs.
//!
//! The coverage is that of the union of the glyphs' intervals. Small text gets there faster by adding up a cached mask
//! of each glyph, its stamp, and going back to the intervals only for pixels that two glyphs each cover in part. Which
//! way is taken depends on the text alone, never on what is cached.

use std::rc::Rc;

use super::shape::{Glyphs, Scalar};
use crate::cache::Cache;
use crate::geometry::{PixelRect, Transform};
use crate::raster::{Coverage, LINES, Mask, Pen, Placed, Polygons, STEPS, Spans};
use crate::text::Font;

/// The most pixels across an em, outline included, for which stamps are used.
const STAMP_LIMIT: f64 = 160.0;
/// The same, above which intervals are found for one tile at a time and not cached.
const SPANS_LIMIT: f64 = 2048.0;

/// A glyph grown by some width, with its origin at zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    font: (u64, u16),
    id: u16,
    size: Scalar,
    reach: Scalar,
    /// From the text's units to pixels.
    transform: Transform,
}

/// A glyph that touches the area being drawn.
struct Visible<'a> {
    font: &'a Font,
    key: GlyphKey,
    /// Its origin, in `[steps, lines]` from the area's corner.
    at: [i64; 2],
    bounds: PixelRect,
}

impl Visible<'_> {
    fn spans(&self, origin: [f64; 2], rows: std::ops::Range<i32>) -> Spans {
        let GlyphKey { id, size, reach, transform, .. } = self.key;
        let scale = f64::from(size.get()) / f64::from(self.font.units_per_em());
        let to_pixels = transform.after(Transform::scale(scale, scale)).with_offset(origin);
        Spans::grow(&Polygons::new(&self.font.outline(id), to_pixels), Pen::new(reach.get().into(), transform), rows)
    }

    fn offset(&self) -> [i32; 2] {
        self.at.map(|at| at.clamp(-1 << 29, 1 << 29) as i32)
    }
}

pub(super) struct GlyphCaches {
    spans: Cache<GlyphKey, Rc<Spans>>,
    /// Keyed by the origin's place within its pixel too.
    stamps: Cache<(GlyphKey, [i32; 2]), Rc<Mask>>,
}

impl GlyphCaches {
    pub fn new() -> Self {
        Self { spans: Cache::new(0), stamps: Cache::new(0) }
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.spans.set_budget(bytes - bytes / 4);
        self.stamps.set_budget(bytes / 4);
    }

    pub fn bytes(&self) -> usize {
        self.spans.bytes() + self.stamps.bytes()
    }

    /// The coverage within `area` of the text grown by each of its reaches.
    pub fn masks(
        &mut self,
        coverage: &mut Coverage,
        text: &Glyphs,
        transform: Transform,
        area: PixelRect,
    ) -> Vec<Mask> {
        let local = area.moved([-area.left, -area.top]);
        let mask = |&reach: &Scalar| {
            let glyphs = visible(text, reach, transform, area);
            let [across, down] = transform.reach();
            let em = f64::from(text.block.lines.font_size + 2.0 * reach.get()) * across.max(down);
            let mask = if text.snapped && em <= STAMP_LIMIT {
                self.stamp_all(coverage, &glyphs, local)
            } else if em <= SPANS_LIMIT {
                let spans: Vec<_> = glyphs.iter().map(|glyph| (self.spans(glyph), glyph.offset())).collect();
                let placed: Vec<_> = spans.iter().map(|(spans, offset)| Placed { spans, offset: *offset }).collect();
                coverage.mask(&placed, local)
            } else {
                let origin = |[x, y]: [i64; 2]| [x as f64 / f64::from(STEPS), y as f64 / f64::from(LINES)];
                let spans: Vec<_> = glyphs.iter().map(|glyph| glyph.spans(origin(glyph.at), 0..local.bottom)).collect();
                coverage.mask(&spans.iter().map(|spans| Placed { spans, offset: [0, 0] }).collect::<Vec<_>>(), local)
            };
            mask.moved([area.left, area.top])
        };
        text.reaches.iter().map(mask).collect()
    }

    fn spans(&mut self, glyph: &Visible<'_>) -> Rc<Spans> {
        self.spans.get(&glyph.key).unwrap_or_else(|| {
            let spans = glyph.spans([0.0; 2], i32::MIN..i32::MAX);
            let bytes = spans.bytes();
            self.spans.insert(glyph.key, Rc::new(spans), bytes)
        })
    }

    fn stamp(&mut self, coverage: &mut Coverage, glyph: &Visible<'_>, phase: [i32; 2]) -> Rc<Mask> {
        self.stamps.get(&(glyph.key, phase)).unwrap_or_else(|| {
            let spans = self.spans(glyph);
            let placed = Placed { spans: &spans, offset: phase };
            let stamp = coverage.mask(&[placed], placed.bounds());
            let bytes = stamp.bytes();
            self.stamps.insert((glyph.key, phase), Rc::new(stamp), bytes)
        })
    }

    fn stamp_all(&mut self, coverage: &mut Coverage, glyphs: &[Visible<'_>], area: PixelRect) -> Mask {
        let (mut mask, mut disputed) = (Mask::new(area), Vec::new());
        for glyph in glyphs {
            let [x, y] = glyph.offset();
            let stamp = self.stamp(coverage, glyph, [x.rem_euclid(STEPS), y.rem_euclid(LINES)]);
            mask.add(&stamp, [x.div_euclid(STEPS), y.div_euclid(LINES)], &mut disputed);
        }
        if disputed.is_empty() {
            return mask;
        }
        disputed.sort_unstable();
        disputed.dedup();
        let spans: Vec<_> = glyphs.iter().map(|glyph| self.spans(glyph)).collect();
        let mut near = Vec::new();
        for run in disputed.chunk_by(|a, b| [a[0], a[1] + 1] == *b) {
            let [y, x] = run[0];
            let pixels = PixelRect::new(x, y, run.len() as u32, 1);
            let touching = glyphs.iter().zip(&spans).filter(|(glyph, _)| glyph.bounds.overlaps(pixels));
            near.clear();
            near.extend(touching.map(|(glyph, spans)| Placed { spans, offset: glyph.offset() }));
            coverage.row(&near, x, y, &mut mask.tail_mut(x, y)[..run.len()]);
        }
        mask
    }
}

fn visible(text: &Glyphs, reach: Scalar, transform: Transform, area: PixelRect) -> Vec<Visible<'_>> {
    let (lines, mut glyphs) = (&text.block.lines, Vec::new());
    let touching = |ink| Some(Glyphs::bounds(ink, reach.get(), transform).intersection(area)).filter(|b| !b.is_empty());
    for (line, start) in text.block.placed_lines() {
        if line.ink.and_then(|ink| touching(ink.moved(start))).is_none() {
            continue;
        }
        for (font, id, origin) in lines.glyphs(line) {
            let ink = font.ink(id, lines.font_size);
            if let Some(bounds) = ink.and_then(|ink| touching(ink.moved(start + origin))) {
                let [x, y] = Glyphs::locate(text.snapped, transform, start + origin);
                let size = Scalar::new(lines.font_size);
                glyphs.push(Visible {
                    font,
                    key: GlyphKey { font: font.key(), id, size, reach, transform: transform.linear() },
                    at: [x - i64::from(area.left) * i64::from(STEPS), y - i64::from(area.top) * i64::from(LINES)],
                    bounds: bounds.moved([-area.left, -area.top]),
                });
            }
        }
    }
    glyphs
}
