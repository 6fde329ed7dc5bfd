//! A face at one weight, ready to shape text and to give glyph outlines.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use rustybuzz::{Feature, Language, ShapePlan, UnicodeBuffer, Variation};
use ttf_parser::{GlyphId, OutlineBuilder, Tag};
use unicode_script::Script;

use super::face::{Face, WEIGHT_AXIS};
use crate::cache::Cache;
use crate::geometry::{Path, Point, Rect};

type Shaper<'a> = rustybuzz::Face<'a>;

self_cell::self_cell!(
    struct Parsed {
        owner: Rc<Face>,
        #[covariant]
        dependent: Shaper,
    }
);

/// Everything but the text that decides how a run is shaped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    pub script: Script,
    pub right_to_left: bool,
    pub language: Option<String>,
    pub ligatures: bool,
}

/// A glyph as the shaper gives it. Lengths are in design units, and y points down.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapedGlyph {
    pub id: u16,
    /// Where in the text the characters that it shows begin.
    pub cluster: usize,
    pub advance: f32,
    pub offset: Point,
    /// Whether cutting the text before its cluster would change the glyphs on either side.
    pub joined: bool,
}

/// Distances from the baseline in ems, with the line gap shared between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metrics {
    pub above: f32,
    pub below: f32,
}

pub(crate) struct Font {
    parsed: Parsed,
    weight: u16,
    plans: RefCell<Cache<Plan, Rc<ShapePlan>>>,
    ink: RefCell<HashMap<u16, Option<tiny_skia::Rect>>>,
}

impl Font {
    /// rustybuzz does not report the size of its tables, so budgets use these estimates.
    const PLAN_BYTES: usize = 8 << 10;
    pub(super) const BYTES: usize = 16 * Self::PLAN_BYTES + (64 << 10);

    pub(super) fn new(face: Rc<Face>, weight: u16) -> Self {
        let parsed = Parsed::new(face, |face| {
            let mut shaper = Shaper::from_slice(&face.bytes, face.index).expect("a face is parsed when it is loaded");
            shaper.set_variations(&[Variation { tag: WEIGHT_AXIS, value: weight.into() }]);
            shaper
        });
        Self { parsed, weight, plans: RefCell::new(Cache::new(16 * Self::PLAN_BYTES)), ink: RefCell::default() }
    }

    fn shaper(&self) -> &Shaper<'_> {
        self.parsed.borrow_dependent()
    }

    /// Equal for two fonts that have the same glyphs.
    pub fn key(&self) -> (u64, u16) {
        (self.parsed.borrow_owner().id, self.weight)
    }

    pub fn family(&self) -> &str {
        &self.parsed.borrow_owner().families[0]
    }

    pub fn units_per_em(&self) -> f32 {
        self.shaper().units_per_em() as f32
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.shaper().glyph_index(character).is_some_and(|glyph| glyph.0 != 0)
    }

    pub(super) fn metrics(&self) -> Metrics {
        let (face, em) = (self.shaper(), self.units_per_em());
        let gap = f32::from(face.line_gap()) / 2.0;
        Metrics { above: (f32::from(face.ascender()) + gap) / em, below: (gap - f32::from(face.descender())) / em }
    }

    /// A glyph's contours in font units, with y pointing down.
    pub fn outline(&self, glyph: u16) -> Path {
        let mut builder = FlippedPath::default();
        let complete = self.shaper().outline_glyph(GlyphId(glyph), &mut builder);
        Path::from_skia(complete.and_then(|_| builder.0.finish()))
    }

    /// The box around a glyph's contours at `size` units to the em, unless it has none.
    pub fn ink(&self, glyph: u16, size: f32) -> Option<Rect> {
        let mut known = self.ink.borrow_mut();
        let bounds = (*known.entry(glyph).or_insert_with(|| self.outline(glyph).skia()?.compute_tight_bounds()))?;
        let scale = size / self.units_per_em();
        (size > 0.0)
            .then(|| Rect::new(bounds.x() * scale, bounds.y() * scale, bounds.width() * scale, bounds.height() * scale))
    }

    /// Shapes `range` of `text` at `size` units to the em. The glyphs come in the order that they are read.
    pub(super) fn shape(&self, text: &str, range: Range<usize>, plan: &Plan, size: f32) -> Vec<ShapedGlyph> {
        let direction =
            if plan.right_to_left { rustybuzz::Direction::RightToLeft } else { rustybuzz::Direction::LeftToRight };
        let script =
            Some(plan.script).filter(|script| ![Script::Common, Script::Inherited, Script::Unknown].contains(script));
        let script = script.and_then(|script| rustybuzz::Script::from_iso15924_tag(Tag(script.as_iso15924_tag())));
        let script = script.unwrap_or(rustybuzz::script::UNKNOWN);

        let mut buffer = UnicodeBuffer::new();
        buffer.set_pre_context(&text[..range.start]);
        for (at, character) in text[range.clone()].char_indices() {
            buffer.add(shown_as(character), at as u32);
        }
        buffer.set_post_context(&text[range.end..]);
        buffer.set_direction(direction);
        buffer.set_script(script);

        let mut plans = self.plans.borrow_mut();
        let compiled = plans.get(plan).unwrap_or_else(|| {
            let language = plan.language.as_ref().and_then(|tag| tag.parse::<Language>().ok());
            let no_ligatures = [b"liga", b"clig"].map(|tag| Feature::new(Tag::from_bytes(tag), 0, ..));
            let features = if plan.ligatures { &[][..] } else { &no_ligatures };
            let compiled = ShapePlan::new(self.shaper(), direction, Some(script), language.as_ref(), features);
            plans.insert(plan.clone(), Rc::new(compiled), Self::PLAN_BYTES)
        });
        let shaped = rustybuzz::shape_with_plan(self.shaper(), &compiled, buffer);

        let scale = size / self.units_per_em();
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, position)| ShapedGlyph {
            id: info.glyph_id as u16,
            cluster: range.start + info.cluster as usize,
            advance: position.x_advance as f32 * scale,
            offset: Point::new(position.x_offset as f32 * scale, -position.y_offset as f32 * scale),
            joined: info.unsafe_to_break(),
        });
        if plan.right_to_left { glyphs.rev().collect() } else { glyphs.collect() }
    }
}

/// Fonts have no glyphs for control characters: a tab shows as a space, and the others as nothing.
fn shown_as(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if character.is_control() => '\u{200b}',
        _ => character,
    }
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

#[derive(Default)]
struct FlippedPath(tiny_skia::PathBuilder);

impl OutlineBuilder for FlippedPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, -y1, x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, -y1, x2, -y2, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
