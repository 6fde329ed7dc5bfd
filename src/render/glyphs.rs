//! Builds the coverage of text, grown by any width, from cached glyphs.
//!
//! Small upright text is put together from a cached stamp of each glyph. Any other is swept whole, one tile at a time.
//! Which way is taken depends on the text alone, never on what is cached.

mod crisp;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::burial::Boundaries;
use super::color_glyph;
use super::marks::{Figure, Glyph, Mark};
use super::shape::{Glyphs, Growth, Scalar, Sprite, UNIT};
use crate::cache::Cache;
use crate::color::Color;
use crate::geometry::curve::length;
use crate::geometry::{Path, PixelRect, Transform};
use crate::image::{View, WeakArt};
use crate::raster::{Coverage, Cuts, LINES, Mask, Mitres, PHASES, Pen, Picture, Press, STEPS, Stamp, Swept, Union};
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
    growth: Growth,
    /// The digest of what its neighbours leave of its boundary.
    burial: Option<u64>,
    /// From the text's units to pixels.
    transform: Transform,
}

// It is hashed for every glyph of every new text, so only what is likely to differ goes in.
impl Hash for GlyphKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let scale = (self.transform.xx + 2.0 * self.transform.yy) as f32 + 0.0;
        (self.font.0 ^ self.font.1 ^ u64::from(self.id) << 48, self.size, self.growth, scale.to_bits()).hash(state);
        self.burial.inspect(|digest| digest.hash(state));
    }
}

/// A glyph and how it is grown.
#[derive(Clone, Copy)]
struct Grown<'a>(&'a Mark<'a>, &'a Glyph<'a>, Growth);

impl Grown<'_> {
    fn key(self) -> GlyphKey {
        let Self(mark, glyph, growth) = self;
        let burial = growth.longest_mitre().and(mark.buried.as_ref()).and_then(|boundary| boundary.burial);
        let (size, transform) = (Scalar::new(glyph.size), mark.transform.linear());
        GlyphKey { font: glyph.font.key(), id: glyph.id, size, growth, burial, transform }
    }

    /// About how many pixels it is across.
    fn extent(self) -> f64 {
        let Self(Mark { transform, .. }, glyph, growth) = self;
        let [across, down] = transform.reach();
        let reach = growth.width().max(growth.furthest() / 4.0);
        f64::from(glyph.size.max(glyph.ink.width / 4.0).max(glyph.ink.height / 4.0) + 2.0 * reach) * across.max(down)
    }

    /// Whether its letter is turned or scaled, as it will hardly ever be again.
    fn is_fleeting(self) -> bool {
        self.0.state().pose.is_some_and(|pose| !pose.is_move())
    }

    /// From font units to pixels, with the glyph's origin at `origin`, in `[steps, lines]`.
    fn to_pixels(self, origin: [i64; 2]) -> Transform {
        self.1.to_pixels(self.0.transform, origin)
    }

    /// Adds it, whose contours are `path`, with its origin at `origin`.
    fn add_to(self, union: &mut Union<'_>, path: &Path, origin: [i64; 2]) {
        let (Self(mark, glyph, growth), to_pixels) = (self, self.to_pixels(origin));
        let thickening = glyph.font.thickening() * glyph.size;
        let Some(limit) = growth.longest_mitre().filter(|_| !glyph.in_color) else {
            return union.add(path, to_pixels, Pen::new((growth.width() + thickening).into(), mark.transform));
        };
        union.add(path, to_pixels, Pen::new(thickening.into(), mark.transform));
        let boundary = &mark.buried.clone().unwrap_or_else(|| glyph.font.boundary(glyph.id));
        let width = f64::from(growth.width() + thickening) / glyph.scale();
        union.add_mitres(Mitres { boundary, width, limit: limit.into() }, to_pixels);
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
    /// These are keyed by the width that a glyph must have, if it must.
    fitted: Cache<(GlyphKey, Option<i32>), Rc<Mask>>,
    /// Whether the coverage that is asked for has no greys.
    pub is_crisp: bool,
    boundaries: Boundaries,
    pub coverage: Coverage,
    solo: Solo,
    press: Press,
}

impl GlyphCaches {
    pub fn new() -> Self {
        Self {
            stamps: Cache::new(0),
            pictures: Cache::new(0),
            swept: Cache::new(0),
            fitted: Cache::new(0),
            is_crisp: false,
            boundaries: Boundaries(Cache::new(0)),
            coverage: Coverage::default(),
            solo: Solo { coverage: Coverage::default(), silhouettes: Cache::new(0) },
            press: Press::default(),
        }
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.stamps.set_budget(bytes / 32 * 17);
        self.fitted.set_budget(bytes / 32);
        self.swept.set_budget(bytes / 16 * 4);
        self.boundaries.0.set_budget(bytes / 32);
        self.pictures.set_budget(bytes / 16 * 2);
        self.solo.silhouettes.set_budget(bytes / 32);
    }

    pub fn bytes(&self) -> usize {
        let of_glyphs = self.stamps.bytes() + self.pictures.bytes() + self.swept.bytes() + self.fitted.bytes();
        of_glyphs + self.boundaries.0.bytes() + self.solo.silhouettes.bytes()
    }

    /// The marks of a text that touch `cells`, as they lie among pixels that are shrunk by `to_cells`.
    pub fn marks<'a>(
        &mut self,
        text: &'a Glyphs,
        transform: Transform,
        to_cells: Transform,
        cells: PixelRect,
    ) -> Vec<Mark<'a>> {
        let [x, y] = [to_cells.xx, to_cells.yy].map(|scale| (1.0 / scale) as i32);
        let pixels = PixelRect::from_edges(cells.left * x, cells.top * y, cells.right * x, cells.bottom * y);
        let mut marks = Mark::all(text, transform, pixels);
        if text.is_sharp {
            self.boundaries.bury(&mut marks);
        }
        if to_cells != Transform::IDENTITY {
            marks.iter_mut().for_each(|mark| mark.shrink(to_cells));
        }
        marks
    }

    /// The coverage within `area` of the union of some marks, each of which `ring_of` gives the index of its reach, by its own.
    ///
    /// Those that are not `shown` still have their say in which way is taken. So one that comes or goes changes no pixel that is far from it.
    pub fn union(
        &mut self,
        (text, marks): (&Glyphs, &[Mark<'_>]),
        ring_of: &dyn Fn(usize, &Mark<'_>) -> Option<usize>,
        shown: &dyn Fn(&Mark<'_>) -> bool,
        area: PixelRect,
    ) -> Mask {
        if !self.is_crisp {
            return self.smooth_union((text, marks), ring_of, shown, area);
        }
        let marks = marks.iter().enumerate().filter_map(|(index, mark)| Some((mark, ring_of(index, mark)?)));
        self.crisp_union(text, &mut marks.filter(|(mark, _)| mark.letter.is_none() || shown(mark)), area)
    }

    fn smooth_union(
        &mut self,
        (text, marks): (&Glyphs, &[Mark<'_>]),
        ring_of: &dyn Fn(usize, &Mark<'_>) -> Option<usize>,
        shown: &dyn Fn(&Mark<'_>) -> bool,
        area: PixelRect,
    ) -> Mask {
        let marks = marks.iter().enumerate().filter_map(|(index, mark)| Some((mark, ring_of(index, mark)?)));
        let marks = marks.take_while(|_| Work::Shapes.spend(1, 15));
        let marks = marks.flat_map(|(mark, ring)| text.growths(ring, mark.span).map(move |growth| (mark, growth)));
        let is_small = |(mark, growth): (&Mark<'_>, _)| {
            mark.snapped && mark.glyph().is_some_and(|glyph| Grown(mark, glyph, growth).extent() <= STAMP_LIMIT)
        };
        let (are_small, marks) =
            (marks.clone().all(is_small), marks.filter(|(mark, _)| mark.letter.is_none() || shown(mark)));
        if are_small {
            let glyphs = marks.filter_map(|(mark, growth)| Some(Grown(mark, mark.glyph()?, growth)));
            glyphs.filter(|glyph| !glyph.is_fleeting() || glyph.0.bounds(glyph.2).overlaps(area)).for_each(|glyph| {
                let ([x, y], [steps, lines]) = glyph.pixel_and_phase();
                let stamp = self.stamp(glyph, lines);
                self.press.put(stamp, x * PHASES + steps * PHASES / STEPS, y);
            });
            return self.press.finish(area);
        }
        let mut union = self.coverage.union(area);
        for (mark, growth) in marks.filter(|(mark, growth)| mark.bounds(*growth).overlaps(area)) {
            let pen = |width: f32| Pen::new(width.into(), mark.transform);
            let grown = match (&mark.figure, growth.longest_mitre()) {
                (Figure::Glyph(glyph), _) => Grown(mark, glyph, growth),
                (Figure::Picture(placed, art), _) => {
                    union.add(&self.solo.silhouette(art), *placed, pen(growth.width()));
                    continue;
                }
                (Figure::Rule(placed), None) => {
                    union.add(&Path::rect(UNIT), *placed, pen(growth.width()));
                    continue;
                }
                (figure, limit) => {
                    let Some((path, to_pixels)) = mark.contours() else { continue };
                    let thickening = if let Figure::Bent(_, thickening, _) = figure { *thickening } else { 0.0 };
                    let width = growth.width() + thickening;
                    union.add(&path, to_pixels, pen(if limit.is_some() { thickening } else { width }));
                    if let Some(limit) = limit {
                        let boundary =
                            &mark.buried.clone().unwrap_or_else(|| self.boundaries.of(&path, Default::default()));
                        union.add_mitres(Mitres { boundary, width: width.into(), limit: limit.into() }, to_pixels);
                    }
                    continue;
                }
            };
            if growth.width() <= WIDE * grown.1.size {
                grown.add_to(&mut union, &self.solo.contours(grown.1), grown.1.at);
            } else if grown.extent() > SWEPT_LIMIT || grown.is_fleeting() {
                let near = mark.bounds(growth).intersection(area);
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
        let mut make = || Rc::new(Stamp::new(self.solo.sweep_whole(grown, lines)));
        if grown.is_fleeting() {
            return make();
        }
        self.stamps.get_or_insert((grown.key(), lines), || {
            let stamp = make();
            (stamp.bytes(), stamp)
        })
    }

    /// Draws a mark that is in colour over `picture`. `foreground` is the colour of the text, which a glyph may use.
    pub fn draw_in_color(&mut self, mark: &Mark<'_>, foreground: Color, picture: &mut Picture) {
        let area = mark.bounds(Growth::NONE).intersection(picture.bounds());
        match (&mark.figure, mark.letter) {
            _ if work::is_spent() || area.is_empty() => {}
            (Figure::Glyph(glyph), _) => self.draw_glyph(Grown(mark, glyph, Growth::NONE), foreground, picture),
            (Figure::Picture(placed, art), Some((tableau, _))) => {
                let Some(size) = art.upgrade().map(|art| art.size()) else { return };
                let sides = [[placed.xx, placed.yx], [placed.xy, placed.yy]].map(length);
                let cuts = [0, 1].map(|axis| Cuts::even([0.0, size[axis]], [0.0, sides[axis]]));
                let sprite = Sprite::new((*art).clone(), View::default(), cuts, false, [0.0; 4], tableau.picture_alpha);
                let to_pixels = placed.after(Transform::scale(1.0 / sides[0], 1.0 / sides[1]));
                picture.draw(&sprite.picture(to_pixels, area, &mut self.coverage), [0; 2]);
            }
            _ => {}
        }
    }

    fn draw_glyph(&mut self, grown @ Grown(mark, glyph, _): Grown<'_>, foreground: Color, picture: &mut Picture) {
        let area = picture.bounds();
        let mut draw =
            |transform, area| color_glyph::draw(glyph.font, glyph.id, foreground, transform, area, &mut self.coverage);
        if grown.extent() > STAMP_LIMIT || grown.is_fleeting() {
            return picture
                .draw(&draw(grown.to_pixels(glyph.at), mark.bounds(Growth::NONE).intersection(area)), [0; 2]);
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
    silhouettes: Cache<Colored, Path>,
}

#[derive(PartialEq, Eq, Hash)]
enum Colored {
    Glyph((u64, u64), u16),
    Picture(WeakArt),
}

impl Solo {
    /// In font units. Those of a colour glyph are its silhouette's.
    fn contours(&mut self, glyph: &Glyph<'_>) -> Path {
        if !glyph.in_color {
            return glyph.font.outline(glyph.id);
        }
        self.silhouettes.get_or_insert(Colored::Glyph(glyph.font.key(), glyph.id), || {
            let path = color_glyph::silhouette(glyph.font, glyph.id, &mut self.coverage);
            (path.bytes(), path)
        })
    }

    /// In a unit square.
    fn silhouette(&mut self, art: &WeakArt) -> Path {
        self.silhouettes.get_or_insert(Colored::Picture(art.clone()), || {
            let path = art.upgrade().map(|art| color_glyph::silhouette_of_art(&art)).unwrap_or_default();
            (path.bytes(), path)
        })
    }

    fn sweep(&mut self, grown: Grown<'_>, origin: [i64; 2], area: PixelRect) -> Swept {
        let path = self.contours(grown.1);
        let mut union = self.coverage.union(area);
        grown.add_to(&mut union, &path, origin);
        let swept = union.swept();
        // A text holds on to each of its glyphs until it is done, whatever the caches keep.
        Work::Shapes.spend(swept.bytes() + area.area() as usize, work::BYTE);
        swept
    }

    /// With its origin some `lines` below zero.
    fn sweep_whole(&mut self, grown @ Grown(mark, glyph, growth): Grown<'_>, lines: i32) -> Swept {
        let ink = glyph.font.ink(glyph.id, glyph.size).map_or(UNIT, |ink| ink.bounds);
        let transform = mark.transform.with_offset([0.0, f64::from(lines) / f64::from(LINES)]);
        let (origin, round) = ([0, lines.into()], Glyphs::bounds(ink, growth.width(), transform));
        self.sweep(grown, origin, round.union(glyph.tip_bounds(growth, transform, origin)))
    }
}
