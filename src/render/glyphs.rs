//! Builds the coverage of text, grown by any width, from cached glyphs.
//!
//! The coverage is that of the union of the glyphs' intervals. Small text gets there faster by adding up a cached mask
//! of each glyph, its stamp, and going back to the intervals only for pixels that two glyphs each cover in part. Which
//! way is taken depends on the text alone, never on what is cached.

use std::ops::Range;
use std::rc::Rc;

use super::color_glyph;
use super::marks::{Form, Glyph, Mark};
use super::shape::{Scalar, UNIT};
use crate::cache::Cache;
use crate::color::Color;
use crate::geometry::{Path, PixelRect, Transform};
use crate::raster::{Coverage, LINES, Mask, Pen, Picture, Placed, Polygons, STEPS, Spans};

/// The most pixels across a glyph, outline included, for which stamps are used.
const STAMP_LIMIT: f64 = 160.0;
/// The same, above which intervals are found for one tile at a time and not cached.
const SPANS_LIMIT: f64 = 2048.0;

/// A glyph grown by some width, with its origin at zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    font: (u64, u64),
    id: u16,
    size: Scalar,
    reach: Scalar,
    /// From the text's units to pixels.
    transform: Transform,
}

/// A glyph and the width that it is grown by.
#[derive(Clone, Copy)]
struct Grown<'a>(&'a Mark<'a>, &'a Glyph<'a>, f32);

impl Grown<'_> {
    fn key(self) -> GlyphKey {
        let Self(mark, glyph, reach) = self;
        let (size, reach) = (Scalar::new(glyph.size), Scalar::new(reach));
        GlyphKey { font: glyph.font.key(), id: glyph.id, size, reach, transform: mark.transform.linear() }
    }

    /// About how many pixels it is across.
    fn extent(self) -> f64 {
        let (Self(_, glyph, reach), [across, down]) = (self, self.0.transform.reach());
        f64::from(glyph.size.max(glyph.ink.width / 4.0).max(glyph.ink.height / 4.0) + 2.0 * reach) * across.max(down)
    }

    /// From font units to pixels, with the glyph's origin at `origin`, in `[steps, lines]`.
    fn to_pixels(self, origin: [i64; 2]) -> Transform {
        let scale = f64::from(self.1.size) / f64::from(self.1.font.units_per_em());
        let origin = [origin[0] as f64 / f64::from(STEPS), origin[1] as f64 / f64::from(LINES)];
        self.0.transform.after(Transform::scale(scale, scale)).with_offset(origin)
    }

    /// Its origin from the corner of `area`, in `[steps, lines]`.
    fn within(self, area: PixelRect) -> [i64; 2] {
        [self.1.at[0] - i64::from(area.left) * i64::from(STEPS), self.1.at[1] - i64::from(area.top) * i64::from(LINES)]
    }

    /// The same, for a glyph that is small enough to be cached.
    fn offset(self, area: PixelRect) -> [i32; 2] {
        self.within(area).map(|at| at.clamp(-1 << 29, 1 << 29) as i32)
    }
}

/// Splits `[steps, lines]` into whole pixels and the rest.
fn pixel_and_phase([x, y]: [i32; 2]) -> ([i32; 2], [i32; 2]) {
    ([x.div_euclid(STEPS), y.div_euclid(LINES)], [x.rem_euclid(STEPS), y.rem_euclid(LINES)])
}

pub(super) struct GlyphCaches {
    spans: Cache<GlyphKey, Rc<Spans>>,
    /// These are keyed by the origin's place within its pixel too.
    stamps: Cache<(GlyphKey, [i32; 2]), Rc<Mask>>,
    pictures: Cache<(GlyphKey, [i32; 2], Color), Rc<Picture>>,
    silhouettes: Cache<((u64, u64), u16), Path>,
    coverage: Coverage,
}

impl GlyphCaches {
    pub fn new() -> Self {
        Self {
            spans: Cache::new(0),
            stamps: Cache::new(0),
            pictures: Cache::new(0),
            silhouettes: Cache::new(0),
            coverage: Coverage::default(),
        }
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.spans.set_budget(bytes / 16 * 9);
        self.stamps.set_budget(bytes / 16 * 4);
        self.pictures.set_budget(bytes / 16 * 2);
        self.silhouettes.set_budget(bytes / 16);
    }

    pub fn bytes(&self) -> usize {
        self.spans.bytes() + self.stamps.bytes() + self.pictures.bytes() + self.silhouettes.bytes()
    }

    /// The coverage within `area` of the union of marks, each grown by its own reach.
    pub fn union<'a>(&mut self, marks: impl Iterator<Item = (&'a Mark<'a>, f32)>, area: PixelRect) -> Mask {
        let (corner, local) = ([area.left, area.top], area.moved([-area.left, -area.top]));
        let (mut glyphs, mut spans) = (Vec::new(), Vec::new());
        for (mark, reach) in marks.filter(|(mark, reach)| mark.bounds(*reach).overlaps(area)) {
            match &mark.form {
                Form::Glyph(glyph) => glyphs.push(Grown(mark, glyph, reach)),
                Form::Rule(rule) => {
                    let polygons = Polygons::new(&Path::rect(UNIT), rule.relative_to(corner));
                    spans.push((
                        Rc::new(Spans::grow(&polygons, Pen::new(reach.into(), mark.transform), 0..local.bottom)),
                        [0; 2],
                    ));
                }
            }
        }
        if spans.is_empty() && glyphs.iter().all(|glyph| glyph.0.snapped && glyph.extent() <= STAMP_LIMIT) {
            return self.stamp_all(&glyphs, area).moved(corner);
        }
        spans.extend(glyphs.into_iter().map(|glyph| match glyph.extent() <= SPANS_LIMIT {
            true => (self.spans(glyph), glyph.offset(area)),
            false => (Rc::new(self.grow(glyph, glyph.within(area), 0..local.bottom)), [0; 2]),
        }));
        let placed: Vec<_> = spans.iter().map(|(spans, offset)| Placed { spans, offset: *offset }).collect();
        self.coverage.mask(&placed, local).moved(corner)
    }

    fn grow(&mut self, grown @ Grown(mark, glyph, reach): Grown<'_>, origin: [i64; 2], rows: Range<i32>) -> Spans {
        let key = (glyph.font.key(), glyph.id);
        let path = match glyph.in_color {
            false => glyph.font.outline(glyph.id),
            true => self.silhouettes.get(&key).unwrap_or_else(|| {
                let path = color_glyph::silhouette(glyph.font, glyph.id, &mut self.coverage);
                let bytes = path.bytes();
                self.silhouettes.insert(key, path, bytes)
            }),
        };
        let pen = Pen::new((reach + glyph.font.thickening() * glyph.size).into(), mark.transform);
        Spans::grow(&Polygons::new(&path, grown.to_pixels(origin)), pen, rows)
    }

    fn spans(&mut self, glyph: Grown<'_>) -> Rc<Spans> {
        self.spans.get(&glyph.key()).unwrap_or_else(|| {
            let spans = self.grow(glyph, [0; 2], i32::MIN..i32::MAX);
            let bytes = spans.bytes();
            self.spans.insert(glyph.key(), Rc::new(spans), bytes)
        })
    }

    fn stamp(&mut self, glyph: Grown<'_>, phase: [i32; 2]) -> Rc<Mask> {
        let key = (glyph.key(), phase);
        self.stamps.get(&key).unwrap_or_else(|| {
            let spans = self.spans(glyph);
            let placed = Placed { spans: &spans, offset: phase };
            let stamp = self.coverage.mask(&[placed], placed.bounds());
            let bytes = stamp.bytes();
            self.stamps.insert(key, Rc::new(stamp), bytes)
        })
    }

    /// The result has its corner at zero.
    fn stamp_all(&mut self, glyphs: &[Grown<'_>], area: PixelRect) -> Mask {
        let back = [-area.left, -area.top];
        let (mut mask, mut disputed) = (Mask::new(area.moved(back)), Vec::new());
        for &glyph in glyphs {
            let (pixel, phase) = pixel_and_phase(glyph.offset(area));
            mask.add(&self.stamp(glyph, phase), pixel, &mut disputed);
        }
        if disputed.is_empty() {
            return mask;
        }
        disputed.sort_unstable();
        disputed.dedup();
        let sources: Vec<_> = glyphs
            .iter()
            .map(|&glyph| (glyph.0.bounds(glyph.2).moved(back), self.spans(glyph), glyph.offset(area)))
            .collect();
        let mut near = Vec::new();
        for run in disputed.chunk_by(|a, b| [a[0], a[1] + 1] == *b) {
            let [y, x] = run[0];
            let touching =
                sources.iter().filter(|(bounds, ..)| bounds.overlaps(PixelRect::new(x, y, run.len() as u32, 1)));
            near.clear();
            near.extend(touching.map(|(_, spans, offset)| Placed { spans, offset: *offset }));
            self.coverage.row(&near, x, y, &mut mask.tail_mut(x, y)[..run.len()]);
        }
        mask
    }

    /// Draws a colour glyph over `picture`. `foreground` is the colour of the text, which such a glyph may use.
    pub fn draw_in_color(&mut self, mark: &Mark<'_>, glyph: &Glyph<'_>, foreground: Color, picture: &mut Picture) {
        let (grown, area) = (Grown(mark, glyph, 0.0), picture.bounds());
        let mut draw =
            |transform, area| color_glyph::draw(glyph.font, glyph.id, foreground, transform, area, &mut self.coverage);
        if grown.extent() > STAMP_LIMIT {
            return picture.draw(&draw(grown.to_pixels(glyph.at), mark.bounds(0.0).intersection(area)), [0; 2]);
        }
        let (pixel, phase) = pixel_and_phase(grown.offset(area));
        let key = (grown.key(), phase, foreground);
        let drawn = self.pictures.get(&key).unwrap_or_else(|| {
            let transform = grown.to_pixels(phase.map(i64::from));
            let ink = glyph.font.ink(glyph.id, glyph.font.units_per_em()).map_or(UNIT, |ink| ink.bounds);
            let drawn = draw(transform, PixelRect::around(transform.map_bounds(ink)));
            let bytes = drawn.bytes();
            self.pictures.insert(key, Rc::new(drawn), bytes)
        });
        picture.draw(&drawn, [area.left + pixel[0], area.top + pixel[1]]);
    }
}
