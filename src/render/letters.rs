//! Draws the areas of a text whose letters may be hidden, faint or highlighted, and tells which of them have changed.

use super::damage::Damage;
use super::glyphs::GlyphCaches;
use super::lower::{Ink, Item};
use super::marks::Mark;
use super::shape::{Geometry, Glyphs, Growth};
use crate::geometry::{FillRule, Path, PixelRect, Point, Rect, Transform};
use crate::paint::{LetterState, Tableau};
use crate::raster::{Fade, Mask};
use crate::work::Work;

/// The marks of a text that touch a tile.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub text: &'a Glyphs,
    pub marks: &'a [Mark<'a>],
    pub transform: Transform,
    /// Those of a lower opacity are left out.
    pub least: u8,
}

impl Sheet<'_> {
    pub fn shows(&self, mark: &Mark<'_>) -> bool {
        mark.state().opacity >= self.least
    }

    /// If any mark is faint: for each opacity, highest first, the sheet down to that, and the part of `area` where that adds anything.
    pub fn by_opacity(self, area: PixelRect) -> Option<impl Iterator<Item = (Self, PixelRect)>> {
        self.text.tableau.as_ref().filter(|_| self.marks.iter().any(|mark| mark.state().opacity % 255 > 0))?;
        let mut parts = vec![PixelRect::EMPTY; 256];
        for mark in self.marks {
            let part = &mut parts[usize::from(mark.state().opacity)];
            *part = part.union(mark.ring_bounds(self.text, self.text.outermost()).intersection(area));
        }
        let levels = (1..=255).rev().map(move |least| (Self { least, ..self }, parts[usize::from(least)]));
        Some(levels.filter(|(_, part)| !part.is_empty() && Work::Shapes.spend(part.area(), 2)))
    }

    /// The coverage of each area, innermost first.
    pub fn masks(self, caches: &mut GlyphCaches, area: PixelRect) -> Vec<Mask> {
        let Some(levels) = self.by_opacity(area) else { return self.opaque_masks(caches, area) };
        let rings = if self.text.is_shadow { 1 } else { self.text.reaches.len() };
        let mut fades = Vec::from_iter((0..rings + usize::from(self.is_lit())).map(|_| Fade::new(area, 1)));
        for (sheet, part) in levels {
            let masks = sheet.opaque_masks(caches, part);
            fades.iter_mut().zip(masks).for_each(|(fade, mask)| fade.add(sheet.least, part, mask.coverage()));
        }
        let finish = |fade: Fade| {
            let mut mask = Mask::new(area);
            mask.coverage_mut().copy_from_slice(&fade.finish());
            mask
        };
        fades.into_iter().map(finish).collect()
    }

    fn opaque_masks(self, caches: &mut GlyphCaches, area: PixelRect) -> Vec<Mask> {
        let lit = self.is_lit().then(|| self.highlight(caches, area));
        let rings = if self.text.is_shadow { self.text.outermost() } else { 0 }..self.text.reaches.len();
        let union = |ring| caches.union((self.text, self.marks), &|_, _| Some(ring), &|mark| self.shows(mark), area);
        lit.into_iter().chain(rings.map(union)).collect()
    }

    fn is_lit(&self) -> bool {
        !self.text.is_shadow && self.text.tableau.as_ref().is_some_and(|tableau| tableau.highlight.is_some())
    }

    /// The fills of the marks that are shown and that pass `test`.
    pub fn fills(&self, caches: &mut GlyphCaches, test: &dyn Fn(&LetterState) -> bool, area: PixelRect) -> Mask {
        let ring_of = |_, mark: &Mark<'_>| (!mark.in_color()).then_some(0);
        caches.union((self.text, self.marks), &ring_of, &|mark| self.shows(mark) && test(mark.state()), area)
    }

    /// The fills as far as they are highlighted.
    pub fn highlight(&self, caches: &mut GlyphCaches, area: PixelRect) -> Mask {
        let mut lit = self.fills(caches, &|state| state.lit == 1.0, area);
        let mut cut = self.marks.iter().filter(|mark| mark.state().lit.fract() > 0.0);
        let part = cut
            .clone()
            .map(|mark| mark.bounds(Growth::NONE))
            .fold(PixelRect::EMPTY, PixelRect::union)
            .intersection(area);
        if let Some((mark, letter)) = cut.next().and_then(|mark| mark.letter().map(|letter| (mark, letter)))
            && !part.is_empty()
        {
            let (cluster, share, margin) = (&letter.cluster, mark.state().lit, 8.0 * letter.em);
            let length = margin + share * cluster.width;
            let left = if cluster.right_to_left { cluster.width + margin - length } else { -margin };
            let frame = mark.straight(self.transform).at(letter.line_start + Point::new(cluster.x, 0.0));
            let reached = Path::rect(Rect::new(left, -margin, length, 2.0 * margin));
            let reached = caches.coverage.fill(&reached, FillRule::NonZero, frame, part);
            lit.approach(&self.fills(caches, &|state| state.lit > 0.0, part), &reached);
        }
        lit
    }
}

/// If two items are the same text, but for which letters are there and are highlighted, damages just those that differ.
pub(super) fn add_changes(old: &Item, new: &Item, damage: &mut Damage) -> bool {
    let (Ink::Shape(before, old_colors), Ink::Shape(after, new_colors)) = (&old.ink, &new.ink) else { return false };
    let (Geometry::Text(from), Geometry::Text(to)) = (&before.shape.geometry, &after.shape.geometry) else {
        return false;
    };
    let tableaux @ [was, is] = [from, to].map(|text| text.tableau.as_deref());
    let is_alike = match (was, is) {
        (None, None) => return false,
        (Some(was), Some(is)) => was.is_still && is.is_still && was.is_set_like(is),
        // Plain text does not cut its rules into letters.
        (Some(only), None) | (None, Some(only)) => only.is_still && !only.is_set_apart && to.block.rules().is_empty(),
    };
    let [first, second] = [(old, before), (new, after)].map(|(item, placed)| {
        (item.bounds, placed.origin, placed.shape.transform, placed.shape.blur, placed.shape.sharp_bounds)
    });
    // A highlight's colour comes first.
    let colors_agree =
        old_colors.iter().rev().zip(new_colors.iter().rev()).take(to.reaches.len()).all(|(old, new)| old == new);
    if !(is_alike
        && first == second
        && colors_agree
        && from.is_grown_like(to)
        && before.shape.paints == after.shape.paints)
    {
        return false;
    }

    let (text, transform) = (if is.is_some() { to } else { from }, after.shape.transform);
    let states = |mark: &Mark<'_>| {
        tableaux.map(|own| own.zip(mark.letter).map_or(&LetterState::REST, |(own, (_, at))| own.state(at)))
    };
    let is_recoloured =
        was.and_then(|own: &Tableau| own.highlight.as_ref()) != is.and_then(|own| own.highlight.as_ref());
    let blur = after.shape.blur.map_or([0; 2], |blur| blur.support());
    let mut add = |pixels: PixelRect| {
        if !pixels.is_empty() {
            damage.add(pixels.grown(blur).moved(after.origin).intersection(new.bounds));
        }
    };
    let mut come_or_gone = Vec::new();
    Mark::visit(text, transform, PixelRect::EVERYWHERE, &mut |mark| match states(&mark) {
        [was, is] if was.opacity != is.opacity => {
            add(mark.ring_bounds(text, text.outermost()));
            come_or_gone.extend(text.is_sharp.then(|| mark.bounds(Growth::NONE).grown([1; 2])));
        }
        [was, is] if !text.is_shadow && (was.lit != is.lit || is_recoloured && is.lit > 0.0) => {
            add(mark.bounds(Growth::NONE))
        }
        _ => {}
    });
    // A letter buries corners of those that it touches.
    if !come_or_gone.is_empty() {
        Mark::visit(text, transform, PixelRect::EVERYWHERE, &mut |mark| {
            let (ink, is_there) = (mark.bounds(Growth::NONE), states(&mark).iter().all(|state| state.opacity > 0));
            if is_there && (come_or_gone.len() > 64 || come_or_gone.iter().any(|other| other.overlaps(ink))) {
                add(mark.ring_bounds(text, text.outermost()));
            }
        });
    }
    true
}
