//! Lists the glyphs and rules of a text that touch an area.

use super::shape::Glyphs;
use crate::geometry::{PixelRect, Point, Rect, Transform, snap};
use crate::text::{Cluster, Font};
use crate::work::Work;

/// One thing that text draws.
pub(super) struct Mark<'a> {
    pub figure: Figure<'a>,
    pub span: usize,
    /// From the text's units to pixels.
    pub transform: Transform,
    pub snapped: bool,
}

pub(super) enum Figure<'a> {
    Glyph(Glyph<'a>),
    /// An underline or a strike-through, as the map from a unit square to pixels.
    Rule(Transform),
}

pub(super) struct Glyph<'a> {
    pub font: &'a Font,
    pub id: u16,
    pub size: f32,
    pub in_color: bool,
    /// Its origin in `[steps, lines]`.
    pub at: [i64; 2],
    /// In the text's units, as is the start of its line's baseline.
    pub ink: Rect,
    pub line_start: Point,
    pub cluster: &'a Cluster,
}

impl<'a> Mark<'a> {
    pub fn all(text: &'a Glyphs, transform: Transform, area: PixelRect) -> Vec<Self> {
        let (lines, reach, mut marks) = (&text.block.lines, text.outermost(), Vec::new());
        let is_whole = text.block.ink.is_some_and(|ink| area.covers(Glyphs::bounds(ink, reach, transform)));
        let touches = |ink: Rect| is_whole || Glyphs::bounds(ink, reach, transform).overlaps(area);
        marks.reserve(if is_whole { lines.glyph_count() } else { 0 });
        let mut push = |figure, span| marks.push(Self { figure, span, transform, snapped: text.snapped });
        for (line, line_start) in
            text.block.placed_lines().filter(|(line, start)| line.ink.is_some_and(|ink| touches(ink.moved(*start))))
        {
            Work::Shapes.spend(lines.clusters(line).len(), 40);
            for cluster in lines.clusters(line) {
                let (font, size) = (&*lines.type_of(cluster).font, lines.type_of(cluster).size);
                for &(id, origin) in lines.glyphs(cluster) {
                    let Some(own) = font.ink(id, size) else { continue };
                    let (ink, in_color) = (own.bounds.moved(line_start + origin), own.in_color);
                    if touches(ink) {
                        let at = Glyphs::locate(text.snapped, transform, line_start + origin);
                        push(
                            Figure::Glyph(Glyph { font, id, size, in_color, at, ink, line_start, cluster }),
                            text.block.span_of(&cluster.text),
                        );
                    }
                }
            }
        }
        Work::Shapes.spend(lines.lines.len() + text.block.rules().len(), 20);
        for rule in text.block.rules() {
            let placed = Glyphs::rule(text.snapped, transform, rule.rect);
            if Glyphs::rule_bounds(placed, reach, transform).overlaps(area) {
                push(Figure::Rule(placed), rule.span);
            }
        }
        marks
    }

    /// The marks as they lie among pixels, shrunk by `to_cells`, that touch `cells`.
    pub fn on_cells(text: &'a Glyphs, transform: Transform, to_cells: Transform, cells: PixelRect) -> Vec<Self> {
        let [x, y] = [to_cells.xx, to_cells.yy].map(|scale| (1.0 / scale) as i32);
        let pixels = PixelRect::from_edges(cells.left * x, cells.top * y, cells.right * x, cells.bottom * y);
        let mut marks = Self::all(text, transform, pixels);
        for mark in &mut marks {
            (mark.transform, mark.snapped) = (to_cells.after(transform), false);
            match &mut mark.figure {
                Figure::Glyph(Glyph { at, .. }) => {
                    *at = to_cells.apply(at.map(|own| own as f64)).map(|own| snap(own) as i64)
                }
                Figure::Rule(rule) => *rule = to_cells.after(*rule),
            }
        }
        marks
    }

    /// The pixels that it may touch when it is grown by `reach`.
    pub fn bounds(&self, reach: f32) -> PixelRect {
        match &self.figure {
            Figure::Glyph(glyph) => Glyphs::bounds(glyph.ink, reach, self.transform),
            Figure::Rule(rule) => Glyphs::rule_bounds(*rule, reach, self.transform),
        }
    }

    pub fn glyph(&self) -> Option<&Glyph<'a>> {
        if let Figure::Glyph(glyph) = &self.figure { Some(glyph) } else { None }
    }

    pub fn in_color(&self) -> bool {
        self.glyph().is_some_and(|glyph| glyph.in_color)
    }
}
