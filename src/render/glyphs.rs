//! Builds the coverage of text, grown by any width, from cached glyphs.
//!
//! Small upright text is put together from a cached stamp of each glyph. Any other is swept whole, one tile at a time.
//! Which way is taken depends on the text alone, never on what is cached.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::color_glyph;
use super::marks::{Figure, Glyph, Mark};
use super::shape::{Glyphs, Scalar, UNIT};
use crate::cache::Cache;
use crate::color::Color;
use crate::geometry::{Path, PixelRect, Transform};
use crate::raster::{Coverage, LINES, Mask, PHASES, Pen, Picture, Press, STEPS, Stamp, Swept};
use crate::work::{self, Work};

/// The most pixels across a glyph, outline included, for which stamps are used.
const STAMP_LIMIT: f64 = 160.0;
/// In ems, the outline beyond which a glyph is swept by itself first. Its arcs would cross those of too many others.
const WIDE: f32 = 0.25;
/// The most pixels across such a glyph for which the result is cached, rather than found for each tile.
const SWEPT_LIMIT: f64 = 512.0;

/// A glyph grown by some width, with its origin at zero.
#[derive(Clone, Copy, PartialEq, Eq)]
struct GlyphKey {
    font: (u64, u64),
    id: u16,
    size: Scalar,
    reach: Scalar,
    /// From the text's units to pixels.
    transform: Transform,
}

// It is hashed for every glyph of every new text, so only what is likely to differ goes in.
impl Hash for GlyphKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let scale = (self.transform.xx + 2.0 * self.transform.yy) as f32 + 0.0;
        (self.font.0 ^ self.font.1 ^ u64::from(self.id) << 48, self.size, self.reach, scale.to_bits()).hash(state);
    }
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
        let Self(Mark { transform, snapped, .. }, glyph, reach) = self;
        let [across, down] = if *snapped { [transform.xx, transform.yy].map(f64::abs) } else { transform.reach() };
        f64::from(glyph.size.max(glyph.ink.width / 4.0).max(glyph.ink.height / 4.0) + 2.0 * reach) * across.max(down)
    }

    /// From font units to pixels, with the glyph's origin at `origin`, in `[steps, lines]`.
    fn to_pixels(self, origin: [i64; 2]) -> Transform {
        let scale = f64::from(self.1.size) / f64::from(self.1.font.units_per_em());
        let origin = [origin[0] as f64 / f64::from(STEPS), origin[1] as f64 / f64::from(LINES)];
        self.0.transform.after(Transform::scale(scale, scale)).with_offset(origin)
    }

    fn pen(self) -> Pen {
        let Self(mark, glyph, reach) = self;
        Pen::new((reach + glyph.font.thickening() * glyph.size).into(), mark.transform)
    }

    /// The pixel of its origin, and the rest in `[steps, lines]`. It must be small and in sight.
    fn pixel_and_phase(self) -> ([i32; 2], [i32; 2]) {
        let ([x, y], [steps, lines]) = (self.1.at, [STEPS, LINES].map(i64::from));
        (
            [x.div_euclid(steps) as i32, y.div_euclid(lines) as i32],
            [x.rem_euclid(steps) as i32, y.rem_euclid(lines) as i32],
        )
    }
}

pub(super) struct GlyphCaches {
    /// These are keyed by the origin's place within its pixel too.
    stamps: Cache<(GlyphKey, i32), Rc<Stamp>>,
    pictures: Cache<(GlyphKey, [i32; 2], Color), Rc<Picture>>,
    swept: Cache<(GlyphKey, i32), Rc<Swept>>,
    coverage: Coverage,
    solo: Solo,
    press: Press,
}

impl GlyphCaches {
    pub fn new() -> Self {
        Self {
            stamps: Cache::new(0),
            pictures: Cache::new(0),
            swept: Cache::new(0),
            coverage: Coverage::default(),
            solo: Solo { coverage: Coverage::default(), silhouettes: Cache::new(0) },
            press: Press::default(),
        }
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.stamps.set_budget(bytes / 16 * 9);
        self.swept.set_budget(bytes / 16 * 4);
        self.pictures.set_budget(bytes / 16 * 2);
        self.solo.silhouettes.set_budget(bytes / 16);
    }

    pub fn bytes(&self) -> usize {
        self.stamps.bytes() + self.pictures.bytes() + self.swept.bytes() + self.solo.silhouettes.bytes()
    }

    /// The coverage within `area` of the union of marks, each grown by its own reach.
    pub fn union<'a>(&mut self, marks: impl Iterator<Item = (&'a Mark<'a>, f32)> + Clone, area: PixelRect) -> Mask {
        let grown = |(mark, reach): (&'a Mark<'a>, f32)| Some(Grown(mark, mark.glyph()?, reach));
        let is_small = |glyph: Grown<'_>| glyph.0.snapped && glyph.extent() <= STAMP_LIMIT;
        let marks = marks.take_while(|_| Work::Shapes.spend(1, 15));
        if marks.clone().all(|mark| grown(mark).is_some_and(is_small)) {
            for glyph in marks.filter_map(grown) {
                let ([x, y], [steps, lines]) = glyph.pixel_and_phase();
                let stamp = self.stamp(glyph, lines);
                self.press.put(stamp, x * PHASES + steps * PHASES / STEPS, y);
            }
            return self.press.finish(area);
        }
        let mut union = self.coverage.union(area);
        for (mark, reach) in marks.filter(|(mark, reach)| mark.bounds(*reach).overlaps(area)) {
            let grown = match &mark.figure {
                Figure::Glyph(glyph) => Grown(mark, glyph, reach),
                Figure::Rule(rule) => {
                    union.add(&Path::rect(UNIT), *rule, Pen::new(reach.into(), mark.transform));
                    continue;
                }
            };
            if reach <= WIDE * grown.1.size {
                union.add(&self.solo.contours(grown.1), grown.to_pixels(grown.1.at), grown.pen());
            } else if grown.extent() > SWEPT_LIMIT {
                let near = mark.bounds(reach).intersection(area);
                union.add_swept(Rc::new(self.solo.sweep(grown, grown.1.at, near)), [0; 2], 0);
            } else {
                let (pixel, [steps, lines]) = grown.pixel_and_phase();
                let swept = self.swept.get_or_insert((grown.key(), lines), || {
                    let swept = self.solo.sweep_whole(grown, lines);
                    (swept.bytes(), Rc::new(swept))
                });
                union.add_swept(swept, pixel, steps);
            }
        }
        union.mask()
    }

    fn stamp(&mut self, grown: Grown<'_>, lines: i32) -> Rc<Stamp> {
        self.stamps.get_or_insert((grown.key(), lines), || {
            let stamp = Stamp::new(self.solo.sweep_whole(grown, lines));
            (stamp.bytes(), Rc::new(stamp))
        })
    }

    /// Draws a colour glyph over `picture`. `foreground` is the colour of the text, which such a glyph may use.
    pub fn draw_in_color(&mut self, mark: &Mark<'_>, glyph: &Glyph<'_>, foreground: Color, picture: &mut Picture) {
        if work::is_spent() {
            return;
        }
        let (grown, area) = (Grown(mark, glyph, 0.0), picture.bounds());
        let mut draw =
            |transform, area| color_glyph::draw(glyph.font, glyph.id, foreground, transform, area, &mut self.coverage);
        if grown.extent() > STAMP_LIMIT {
            return picture.draw(&draw(grown.to_pixels(glyph.at), mark.bounds(0.0).intersection(area)), [0; 2]);
        }
        let (pixel, phase) = grown.pixel_and_phase();
        let drawn = self.pictures.get_or_insert((grown.key(), phase, foreground), || {
            let transform = grown.to_pixels(phase.map(i64::from));
            let ink = glyph.font.ink(glyph.id, glyph.font.units_per_em()).map_or(UNIT, |ink| ink.bounds);
            let drawn = draw(transform, PixelRect::around(transform.map_bounds(ink)));
            (drawn.bytes(), Rc::new(drawn))
        });
        picture.draw(&drawn, pixel);
    }
}

/// Works on one glyph at a time, while a union of many is being made.
struct Solo {
    coverage: Coverage,
    silhouettes: Cache<((u64, u64), u16), Path>,
}

impl Solo {
    /// In font units. Those of a colour glyph are its silhouette's.
    fn contours(&mut self, glyph: &Glyph<'_>) -> Path {
        if !glyph.in_color {
            return glyph.font.outline(glyph.id);
        }
        self.silhouettes.get_or_insert((glyph.font.key(), glyph.id), || {
            let path = color_glyph::silhouette(glyph.font, glyph.id, &mut self.coverage);
            (path.bytes(), path)
        })
    }

    fn sweep(&mut self, grown: Grown<'_>, origin: [i64; 2], area: PixelRect) -> Swept {
        let path = self.contours(grown.1);
        let mut union = self.coverage.union(area);
        union.add(&path, grown.to_pixels(origin), grown.pen());
        let swept = union.swept();
        // A text holds on to each of its glyphs until it is done, whatever the caches keep.
        Work::Shapes.spend(swept.bytes() + area.area() as usize, work::BYTE);
        swept
    }

    /// With its origin some `lines` below zero.
    fn sweep_whole(&mut self, grown @ Grown(mark, glyph, reach): Grown<'_>, lines: i32) -> Swept {
        let ink = glyph.font.ink(glyph.id, glyph.size).map_or(UNIT, |ink| ink.bounds);
        let transform = mark.transform.with_offset([0.0, f64::from(lines) / f64::from(LINES)]);
        self.sweep(grown, [0, lines.into()], Glyphs::bounds(ink, reach, transform))
    }
}
