//! A face at one weight, slant and set of variations, ready to shape text and to give glyphs.

mod corners;
mod ink;

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use rustybuzz::Variation;
use ttf_parser::{GlyphId, Tag};
use unicode_segmentation::UnicodeSegmentation;

use super::face::{Face, WEIGHT_AXIS, Wish};
use super::loss::{self, Loss};
use super::outline::Outlines;
use super::shaper::{Plan, RawGlyph, Shaper, Words};
use super::{ColorGlyph, FontVariations};
use crate::cache::Cache;
use crate::color::Color;
use crate::geometry::{Path, Point, Rect, Size, Transform};
use crate::work::Work;

type Tables<'a> = rustybuzz::Face<'a>;

self_cell::self_cell!(
    struct Parsed {
        owner: Rc<Face>,
        #[covariant]
        dependent: Tables,
    }
);

/// A glyph as the shaper gives it. Lengths are in design units, and y points down.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapedGlyph {
    pub id: u16,
    /// Where the characters that it shows begin, from the start of those that were shaped together.
    pub cluster: u32,
    pub advance: f32,
    pub offset: Point,
    /// Whether cutting the text before its cluster would change the glyphs on either side.
    pub joined: bool,
}

/// Distances from the baseline, with the line gap shared between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metrics {
    pub above: f32,
    pub below: f32,
}

impl Metrics {
    /// Those of a column of this width.
    pub fn centred(width: f32) -> Self {
        Self { above: width / 2.0, below: width / 2.0 }
    }
}

/// The box around what a glyph draws, from its origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GlyphInk {
    pub bounds: Rect,
    pub in_color: bool,
}

pub(crate) struct Font {
    parsed: Parsed,
    /// A digest of all that makes its glyphs differ from the face's.
    variant: u64,
    /// How far the ink is grown, in ems, to stand in for a bold face.
    thickening: f32,
    /// How far it leans for each unit of height, to stand in for an italic face.
    slant: f32,
    shapers: RefCell<Cache<Plan, Rc<Shaper>>>,
    words: Words,
    /// In font units.
    metrics: OnceCell<Metrics>,
    /// Whether it has each ASCII character, once that has been asked.
    ascii: [Cell<Option<bool>>; 128],
    /// Whether it has turned down a character that it lists.
    has_refused: Cell<bool>,
    outlines: RefCell<Cache<u16, Path>>,
    ink: RefCell<HashMap<u16, Result<Option<GlyphInk>, Loss>>>,
    /// There are none until an outline has corners.
    corners: OnceCell<Box<RefCell<corners::Corners>>>,
}

impl Font {
    /// rustybuzz does not report the size of its tables, so budgets use these estimates.
    const SHAPER_BYTES: usize = 48 << 10;
    const OUTLINE_BYTES: usize = 128 << 10;
    pub(super) const BYTES: usize = 16 * Self::SHAPER_BYTES + Self::OUTLINE_BYTES + (64 << 10);

    pub(super) fn has_color(&self) -> bool {
        self.parsed.borrow_owner().has_color
    }

    pub(super) fn new(face: Rc<Face>, wish: Wish, variations: &FontVariations, words: Words) -> Self {
        Work::Text.spend(1, 300_000);
        let bold = wish.weight >= 600 && face.traits.weights[1] < 600 && !face.has_color;
        let mut leans = wish.italic && !face.traits.slanted && !face.has_color;
        let parsed = Parsed::new(face, |face| {
            let mut shaper = face.shaper();
            for tag in loss::unread_tables(&shaper) {
                face.warn(&format!("has a table `{tag}` that is damaged or of an unknown version, and is left out"));
            }
            let mut values = vec![Variation { tag: WEIGHT_AXIS, value: wish.weight.into() }];
            let axes =
                [(b"ital", 1.0), (b"slnt", -12.0)].map(|(tag, value)| Variation { tag: Tag::from_bytes(tag), value });
            let has = |wanted: &Variation| shaper.variation_axes().into_iter().any(|axis| axis.tag == wanted.tag);
            if let Some(axis) = axes.into_iter().find(has).filter(|_| wish.italic) {
                values.push(axis);
                leans = false;
            }
            for (tag, value) in variations.iter() {
                let tag = Tag::from_bytes_lossy(tag.as_bytes());
                values.retain(|earlier| earlier.tag != tag);
                values.push(Variation { tag, value });
            }
            shaper.set_variations(&values);
            shaper
        });
        let place: Vec<_> = parsed.borrow_dependent().variation_coordinates().iter().map(|axis| axis.get()).collect();
        Self {
            parsed,
            variant: foldhash::quality::FixedState::default().hash_one((place, bold, leans)),
            thickening: if bold { 1.0 / 48.0 } else { 0.0 },
            slant: if leans { 0.2 } else { 0.0 },
            shapers: RefCell::new(Cache::new(16 * Self::SHAPER_BYTES)),
            words,
            metrics: OnceCell::new(),
            ascii: [const { Cell::new(None) }; 128],
            has_refused: Cell::new(false),
            outlines: RefCell::new(Cache::new(Self::OUTLINE_BYTES)),
            ink: RefCell::default(),
            corners: OnceCell::new(),
        }
    }

    #[cfg(feature = "svg-text")]
    pub(super) fn owner(&self) -> &Rc<Face> {
        self.parsed.borrow_owner()
    }

    fn face(&self) -> &Tables<'_> {
        self.parsed.borrow_dependent()
    }

    fn unless_damaged<T>(&self, read: impl FnOnce() -> T) -> Option<T> {
        self.parsed.borrow_owner().unless_damaged(read)
    }

    pub(super) fn warn(&self, complaint: &str) {
        self.parsed.borrow_owner().warn(complaint);
    }

    fn source(&self) -> &Outlines {
        self.parsed.borrow_owner().outlines(self.face())
    }

    /// Equal for two fonts that have the same glyphs.
    pub fn key(&self) -> (u64, u64) {
        (self.parsed.borrow_owner().id, self.variant)
    }

    pub fn family(&self) -> &str {
        self.parsed.borrow_owner().family()
    }

    pub fn units_per_em(&self) -> f32 {
        self.face().units_per_em() as f32
    }

    /// How far to grow the contours, in ems.
    pub fn thickening(&self) -> f32 {
        self.thickening
    }

    pub(super) fn metrics(&self, size: f32) -> Metrics {
        let measure = || {
            let gap = f32::from(self.face().line_gap()) / 2.0;
            Metrics { above: f32::from(self.face().ascender()) + gap, below: gap - f32::from(self.face().descender()) }
        };
        let (Metrics { above, below }, scale) = (self.metrics.get_or_init(measure), size / self.units_per_em());
        Metrics { above: above * scale, below: below * scale }
    }

    /// For the underline and then the strike-through: how far its top is below the baseline, and its thickness, in ems.
    pub fn rules(&self) -> [[f32; 2]; 2] {
        let rule = |given: Option<ttf_parser::LineMetrics>, usual: f32| {
            let given = given.filter(|rule| rule.thickness > 0);
            let [top, thickness] = given.map_or([usual, 0.06], |rule| {
                [-f32::from(rule.position), rule.thickness.into()].map(|units| units / self.units_per_em())
            });
            [top - self.thickening / 2.0, thickness + self.thickening]
        };
        [rule(self.face().underline_metrics(), 0.1), rule(self.face().strikeout_metrics(), -0.3)]
    }

    /// From the font's own units to the same with y pointing down.
    fn upright(&self) -> Transform {
        Transform { xy: self.slant.into(), ..Transform::scale(1.0, -1.0) }
    }

    /// A glyph's contours in font units, with y pointing down. A missing character always gets a box.
    pub fn outline(&self, glyph: u16) -> Path {
        self.outlines.borrow_mut().get_or_insert(glyph, || {
            let path = self.read_outline(glyph);
            (path.bytes(), path)
        })
    }

    fn read_outline(&self, glyph: u16) -> Path {
        Work::Text.spend(1, 5000);
        let path = self.contours(glyph).unwrap_or_default();
        if glyph != 0 || path.skia().is_some() {
            return path.transformed(self.upright());
        }
        let em = self.units_per_em();
        let advance = self.face().glyph_hor_advance(GlyphId(0)).map_or(0.0, f32::from).max(0.4 * em);
        let frame = Path::rounded_box(Rect::new(0.0, -0.75 * em, advance, 0.8 * em).inset(0.08 * em), [Size::ZERO; 4]);
        crate::geometry::Stroke::new(0.05 * em).area(&frame, 1.0)
    }

    fn contours(&self, glyph: u16) -> Result<Path, Loss> {
        self.unless_damaged(|| self.source().read(self.face(), GlyphId(glyph))).unwrap_or(Err(Loss::Outline))
    }

    /// A glyph's colour in font units, with y pointing down, if it has any.
    pub fn color_glyph(&self, glyph: u16, foreground: Color) -> Option<ColorGlyph> {
        self.read_color(glyph, foreground).ok()?
    }

    fn read_color(&self, glyph: u16, foreground: Color) -> Result<Option<ColorGlyph>, Loss> {
        let read = || ColorGlyph::read(self.face(), self.source(), GlyphId(glyph), foreground, self.upright());
        self.unless_damaged(read).unwrap_or(Ok(None))
    }

    /// Shapes `range` of `text` at `size` units to the em. The glyphs come in the order that they are read.
    pub(super) fn shape(&self, text: &str, range: Range<usize>, plan: &Plan, size: f32) -> Vec<ShapedGlyph> {
        let missing = |(at, _)| ShapedGlyph {
            id: 0,
            cluster: at as u32,
            advance: 0.6 * size,
            offset: Point::ZERO,
            joined: false,
        };
        let piece = |part: Range<usize>| self.run_shaper(text, part, range.start, plan, size);
        let shaped = self.unless_damaged(|| match range.len() > LONGEST_GRAPHEME {
            true => pieces(text, range.clone()).flat_map(piece).collect(),
            false => piece(range.clone()),
        });
        shaped.unwrap_or_else(|| text[range.clone()].char_indices().map(missing).collect())
    }

    /// Clusters count from `start`.
    fn run_shaper(&self, text: &str, range: Range<usize>, start: usize, plan: &Plan, size: f32) -> Vec<ShapedGlyph> {
        let new = || (Self::SHAPER_BYTES, Rc::new(Shaper::new(self.face(), plan)));
        let shaper = self.shapers.borrow_mut().get_or_insert(plan.clone(), new);
        let (scale, thickening) = (size / self.units_per_em(), self.thickening * size);
        let slant = if plan.vertical { 0.0 } else { self.slant };
        let raw = shaper.shape(self.face(), text, range.clone(), &self.words);
        let glyphs = raw.iter().map(|&RawGlyph { id, cluster, advance, offset, joined }| {
            let [x, y] = offset.map(|units| units as f32 * scale);
            let offset = Point::new(x + y * slant + thickening, -y);
            ShapedGlyph {
                id,
                cluster: (range.start - start) as u32 + cluster,
                advance: advance as f32 * scale,
                offset,
                joined,
            }
        });
        let mut glyphs: Vec<_> = glyphs.collect();
        // A character that no font can draw comes here all the same, and gets the box of a missing one.
        for glyph in glyphs.iter_mut().take_while(|_| self.has_refused.get()) {
            let character = text[start + glyph.cluster as usize..].chars().next();
            if character.is_some_and(|character| self.glyph(character) == Some(glyph.id) && !self.has(character)) {
                glyph.id = 0;
            }
        }
        // Thickened letters need room. It goes on the right of a whole cluster, so that marks stay on their bases.
        let clusters = glyphs.chunk_by_mut(|a, b| a.cluster == b.cluster).take_while(|_| thickening != 0.0);
        for cluster in clusters.filter(|cluster| cluster.iter().any(|glyph| glyph.advance != 0.0)) {
            cluster[if plan.right_to_left { 0 } else { cluster.len() - 1 }].advance += 2.0 * thickening;
        }
        glyphs
    }
}

/// The bytes of one grapheme that are shaped together. No language comes near it, and the shaper fails far above it.
const LONGEST_GRAPHEME: usize = 512;

/// `range`, cut only inside graphemes that are too long.
fn pieces(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    // A letter of ASCII after another starts a grapheme, so most texts need no closer look.
    let has_letters = |bytes: &[u8]| bytes.windows(2).any(|pair| pair.is_ascii() && pair[0] != b'\r');
    let is_safe = text.as_bytes()[range.clone()].chunks_exact(LONGEST_GRAPHEME / 4).all(has_letters);
    let cuts =
        text[if is_safe { 0..0 } else { range.clone() }].grapheme_indices(true).flat_map(move |(at, grapheme)| {
            (at..at + grapheme.len())
                .step_by(LONGEST_GRAPHEME)
                .skip(1)
                .map(move |cut| text.floor_char_boundary(range.start + cut))
        });
    cuts.chain([range.end]).scan(range.start, |start, end| Some(std::mem::replace(start, end)..end))
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Hash for Font {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
