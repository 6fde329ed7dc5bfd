//! Lists the glyphs, rules and pictures of a text that touch an area.

use std::rc::Rc;

use super::shape::{Glyphs, Growth, UNIT};
use crate::geometry::curve::{Vertex, along};
use crate::geometry::{Path, PixelRect, Point, Rect, Transform, snap};
use crate::image::WeakArt;
use crate::paint::{Drawn, Element, Letter, LetterState, Tableau};
use crate::raster::{Boundary, LINES, STEPS, Tip};
use crate::text::{Cluster, Font, Type};
use crate::work::Work;

/// One thing that text draws, or would if its letter were there.
pub(super) struct Mark<'a> {
    pub figure: Figure<'a>,
    pub span: usize,
    /// To pixels from the units in which it has its ink and its outlines.
    pub transform: Transform,
    pub snapped: bool,
    /// Its letter's tableau and index, unless the text is plain.
    pub letter: Option<(&'a Tableau, usize)>,
    /// What is left of its boundary, if other marks cover a part.
    pub buried: Option<Rc<Boundary>>,
}

pub(super) enum Figure<'a> {
    Glyph(Glyph<'a>),
    /// An underline or a strike-through, as the map from a unit square to pixels.
    Rule(Transform),
    /// The same for a picture.
    Picture(Transform, &'a WeakArt),
    /// A path, how far it is thickened, and the element that keeps its mitres.
    Bent(&'a Path, f32, &'a Element),
}

pub(super) struct Glyph<'a> {
    pub font: &'a Font,
    pub id: u16,
    pub size: f32,
    pub in_color: bool,
    /// Its origin in `[steps, lines]`.
    pub at: [i64; 2],
    /// In the mark's units.
    pub ink: Rect,
    /// The start of its baseline, in straight and level lines.
    pub line_start: Point,
    pub cluster: Cluster,
}

impl Glyph<'_> {
    /// The mark's units in one of the font's.
    pub fn scale(&self) -> f64 {
        f64::from(self.size) / f64::from(self.font.units_per_em())
    }

    /// From font units to pixels, with its origin at `origin`, in `[steps, lines]`.
    pub fn to_pixels(&self, transform: Transform, origin: [i64; 2]) -> Transform {
        let origin = [origin[0] as f64 / f64::from(STEPS), origin[1] as f64 / f64::from(LINES)];
        transform.after(Transform::scale(self.scale(), self.scale())).with_offset(origin)
    }

    /// The pixels that the points of its mitres touch.
    pub fn tip_bounds(&self, growth: Growth, transform: Transform, origin: [i64; 2]) -> PixelRect {
        let Some(limit) = growth.longest_mitre().filter(|&limit| limit > 1.0 && !self.in_color) else {
            return PixelRect::EMPTY;
        };
        let width = f64::from(growth.width() + self.font.thickening() * self.size) / self.scale();
        tip_bounds(&self.font.tips(self.id), width, limit, self.to_pixels(transform, origin))
    }
}

fn tip_bounds(tips: &[Tip], width: f64, limit: f32, to_pixels: Transform) -> PixelRect {
    Work::Shapes.spend(tips.len(), 10);
    let points = tips
        .iter()
        .filter(|tip| tip.is_within(limit.into()))
        .map(|tip| to_pixels.apply(along(tip.corner, tip.reach, width)));
    let around = |[x, y]: Vertex| [x - 0.01, y - 0.01, x + 0.01, y + 0.01];
    let edges = points.map(around).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    edges.map_or(PixelRect::EMPTY, PixelRect::around)
}

impl<'a> Mark<'a> {
    pub fn all(text: &'a Glyphs, transform: Transform, area: PixelRect) -> Vec<Self> {
        let is_whole = text.block.ink.is_some_and(|ink| area.covers(Glyphs::bounds(ink, 0.0, transform)));
        let mut marks = Vec::with_capacity(if is_whole { text.block.lines.glyph_count() } else { 0 });
        Self::visit(text, transform, area, &mut |mark| marks.push(mark));
        marks
    }

    pub fn visit(text: &'a Glyphs, transform: Transform, area: PixelRect, visit: &mut impl FnMut(Self)) {
        let (lines, reach) = (&text.block.lines, text.furthest());
        if let Some(tableau) = &text.tableau {
            return Self::visit_tableau(text, tableau, transform, area, visit);
        }
        let is_whole = text.block.ink.is_some_and(|ink| area.covers(Glyphs::bounds(ink, reach, transform)));
        let touches = |ink: Rect| is_whole || Glyphs::bounds(ink, reach, transform).overlaps(area);
        let mut push =
            |figure, span| visit(Self { figure, span, transform, snapped: text.snapped, letter: None, buried: None });
        let near = if is_whole { &lines.lines } else { text.lines_near(transform, area) };
        let placed = near.iter().map(|line| (line, text.block.start_of(line)));
        for (line, line_start) in placed.filter(|(line, start)| line.ink.is_some_and(|ink| touches(ink.moved(*start))))
        {
            Work::Shapes.spend(lines.clusters(line).len(), 40);
            for cluster in lines.clusters(line) {
                let &Type { ref font, size, .. } = lines.type_of(&cluster);
                for &(id, origin) in lines.glyphs(&cluster) {
                    let Some(own) = font.ink(id, size) else { continue };
                    let (ink, in_color) = (own.bounds.moved(line_start + origin), own.in_color);
                    if touches(ink) {
                        let at = Glyphs::locate(text.snapped, transform.map(line_start + origin));
                        push(
                            Figure::Glyph(Glyph {
                                font,
                                id,
                                size,
                                in_color,
                                at,
                                ink,
                                line_start,
                                cluster: cluster.clone(),
                            }),
                            text.block.span_of(&cluster.text),
                        );
                    }
                }
            }
        }
        Work::Shapes.spend(near.len() + text.block.rules().len(), 20);
        for rule in text.block.rules() {
            let placed = Glyphs::rule(text.snapped, transform, rule.rect);
            if Glyphs::rule_bounds(placed, reach, transform).overlaps(area) {
                push(Figure::Rule(placed), rule.span);
            }
        }
    }

    fn visit_tableau(
        text: &Glyphs,
        tableau: &'a Tableau,
        transform: Transform,
        area: PixelRect,
        visit: &mut dyn FnMut(Self),
    ) {
        let reach = Growth::new(text.furthest(), None);
        let elements = tableau.typeset.elements.iter().take_while(|_| Work::Shapes.spend(1, 60));
        let marks = elements.filter_map(|element| Self::of(element, tableau, text, transform));
        marks.filter(|mark| area == PixelRect::EVERYWHERE || mark.bounds(reach).overlaps(area)).for_each(visit);
    }

    fn of(element: &'a Element, tableau: &'a Tableau, text: &Glyphs, transform: Transform) -> Option<Self> {
        let (pose, mut ink) = (tableau.state(element.letter).pose, element.ink?);
        let posed = pose.map_or(transform, |pose| transform.after(pose));
        let (mut transform, is_upright) = (posed.after(element.transform), element.transform.is_move());
        // What has straight edges is crisp while it stands still.
        let is_crisp = text.snapped && pose.is_none() && is_upright;
        // The parts of a rule must meet.
        let is_crisp_rule = is_crisp && tableau.is_still;
        let figure = match &element.drawn {
            Drawn::Glyph(glyph) => {
                let at = Glyphs::locate(text.snapped, [transform.dx, transform.dy]);
                // Measured as in plain text, it touches the same tiles.
                if is_upright {
                    (transform, ink) =
                        (posed, ink.moved(Point::new(element.transform.dx as f32, element.transform.dy as f32)));
                }
                let Letter { cluster, line_start, .. } = &tableau.typeset.letters[element.letter];
                let (font, line_start) = (&*glyph.font, *line_start);
                Figure::Glyph(Glyph {
                    font,
                    id: glyph.id,
                    size: glyph.size,
                    in_color: glyph.in_color,
                    at,
                    ink,
                    line_start,
                    cluster: cluster.clone(),
                })
            }
            Drawn::Rule if text.block.lines.is_vertical => {
                let swap = Transform { xx: 0.0, xy: 1.0, yx: 1.0, yy: 0.0, dx: 0.0, dy: 0.0 };
                let level = Rect::new(ink.y, ink.x, ink.height, ink.width);
                Figure::Rule(
                    swap.after(Glyphs::rule(is_crisp_rule, swap.after(transform).after(swap), level)).after(swap),
                )
            }
            Drawn::Rule => Figure::Rule(Glyphs::rule(is_crisp_rule, transform, ink)),
            Drawn::Picture => {
                let mut placed = Glyphs::rule(false, transform, ink);
                if is_crisp {
                    let ([width, height], centre) =
                        ([placed.xx, placed.yy].map(|side| snap(side).max(1.0)), placed.apply([0.5; 2]));
                    placed = Transform::scale(width, height)
                        .with_offset([centre[0] - width / 2.0, centre[1] - height / 2.0].map(snap));
                }
                Figure::Picture(placed, tableau.pictures.get(element.span)?.as_ref()?)
            }
            Drawn::Bent { path, thickening, .. } => Figure::Bent(path, *thickening, element),
        };
        let letter = Some((tableau, element.letter));
        transform.is_drawable().then_some(Self {
            figure,
            span: element.span,
            transform,
            snapped: text.snapped,
            letter,
            buried: None,
        })
    }

    /// Puts it where it lies among pixels that are shrunk by `to_cells`.
    pub fn shrink(&mut self, to_cells: Transform) {
        (self.transform, self.snapped) = (to_cells.after(self.transform), false);
        match &mut self.figure {
            Figure::Glyph(Glyph { at, .. }) => {
                *at = to_cells.apply(at.map(|own| own as f64)).map(|own| snap(own) as i64)
            }
            Figure::Rule(placed) | Figure::Picture(placed, _) => *placed = to_cells.after(*placed),
            Figure::Bent(..) => {}
        }
    }

    /// The pixels that it may touch when it is grown.
    pub fn bounds(&self, growth: Growth) -> PixelRect {
        let (width, transform) = (growth.width(), self.transform);
        let round = match &self.figure {
            Figure::Glyph(glyph) => Glyphs::bounds(glyph.ink, width, transform),
            Figure::Rule(placed) | Figure::Picture(placed, _) => Glyphs::rule_bounds(*placed, width, transform),
            Figure::Bent(path, thickening, _) => Glyphs::bounds(path.bounds(), width + thickening, transform),
        };
        let Some(limit) = growth.longest_mitre() else { return round };
        round.union(match &self.figure {
            Figure::Glyph(glyph) => glyph.tip_bounds(growth, transform, glyph.at),
            Figure::Rule(placed) => PixelRect::around(transform.map_bounds(self.rule_rect(*placed).inset(-width))),
            Figure::Bent(_, thickening, element) => {
                tip_bounds(element.tips(), (width + thickening).into(), limit, transform)
            }
            Figure::Picture(..) => PixelRect::EMPTY,
        })
    }

    /// The same for its part of the area with the reach at `ring`.
    pub fn ring_bounds(&self, text: &Glyphs, ring: usize) -> PixelRect {
        text.growths(ring, self.span).map(|growth| self.bounds(growth)).fold(PixelRect::EMPTY, PixelRect::union)
    }

    fn rule_rect(&self, placed: Transform) -> Rect {
        Rect::from_edges(self.transform.inverse().after(placed).map_bounds(UNIT))
    }

    /// Unless it is in colour, and so has no corners: its contours, in units that are square, and the map from those to pixels.
    pub fn contours(&self) -> Option<(Path, Transform)> {
        match &self.figure {
            Figure::Glyph(Glyph { in_color: true, .. }) | Figure::Picture(..) => None,
            Figure::Glyph(glyph) => Some((glyph.font.outline(glyph.id), glyph.to_pixels(self.transform, glyph.at))),
            Figure::Rule(placed) => Some((Path::rect(self.rule_rect(*placed)), self.transform)),
            Figure::Bent(path, ..) => Some(((*path).clone(), self.transform)),
        }
    }

    pub fn glyph(&self) -> Option<&Glyph<'a>> {
        if let Figure::Glyph(glyph) = &self.figure { Some(glyph) } else { None }
    }

    /// The cluster that it shows a part of, and the start of that one's baseline in straight and level lines.
    pub fn cluster(&self) -> Option<(&Cluster, Point)> {
        match (&self.figure, self.letter()) {
            (Figure::Glyph(glyph), _) => Some((&glyph.cluster, glyph.line_start)),
            (Figure::Bent(..), Some(letter)) => Some((&letter.cluster, letter.line_start)),
            _ => None,
        }
    }

    /// The map to pixels from where its cluster lies in straight and level lines, given the text's own.
    pub fn straight(&self, transform: Transform) -> Transform {
        let posed = self.state().pose.map_or(transform, |pose| transform.after(pose));
        self.letter().map_or(posed, |letter| posed.after(letter.placement))
    }

    pub fn letter(&self) -> Option<&'a Letter> {
        self.letter.map(|(tableau, index)| &tableau.typeset.letters[index])
    }

    pub fn state(&self) -> &'a LetterState {
        self.letter.map_or(&LetterState::REST, |(tableau, index)| tableau.state(index))
    }

    pub fn in_color(&self) -> bool {
        matches!(self.figure, Figure::Glyph(Glyph { in_color: true, .. }) | Figure::Picture(..))
    }
}
