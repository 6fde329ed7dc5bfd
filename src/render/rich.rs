//! Paints text that has spans, gradients or colour glyphs into a picture.
//!
//! Each point has one owner: fills come before rings, inner rings before outer ones, and later spans before earlier
//! ones. A highlight, and then a letter's own colour, come before all. Colour glyphs and pictures have no fill.
//! Their rings run on under them, and they are drawn over the result.

use super::glyphs::GlyphCaches;
use super::letters::Sheet;
use super::marks::Mark;
use super::shape::{Glyphs, Growth};
use crate::brush::Brush;
use crate::geometry::{PixelRect, Transform};
use crate::order::sort_by_number;
use crate::raster::{Fade, Mosaic, Paint, Picture};
use crate::work::Work;

/// A later span's share of a ligature: the side of a cut on which that span's graphemes lie.
struct Share {
    mark: usize,
    span: usize,
    cut: f32,
    leftwards: bool,
}

pub(super) fn picture(
    caches: &mut GlyphCaches,
    text: &Glyphs,
    paints: &[Paint],
    transform: Transform,
    area: PixelRect,
) -> Picture {
    let mut marks = caches.marks(text, transform, Transform::IDENTITY, area);
    sort_by_number(&mut marks, |mark| mark.span as f64);
    let sheet = Sheet { text, marks: &marks, transform, least: 1 };
    let Some(levels) = sheet.by_opacity(area) else { return opaque_picture(caches, sheet, paints, area) };
    let mut fade = Fade::new(area, 4);
    levels
        .for_each(|(sheet, part)| fade.add(sheet.least, part, opaque_picture(caches, sheet, paints, part).channels()));
    Picture::new(area, fade.finish().as_chunks().0.iter().copied())
}

fn opaque_picture(caches: &mut GlyphCaches, sheet: Sheet<'_>, paints: &[Paint], area: PixelRect) -> Picture {
    let Sheet { text, marks, transform, .. } = sheet;
    let shares = shares(text, marks);
    let mut spans: Vec<_> = marks.iter().map(|mark| mark.span).chain(shares.iter().map(|share| share.span)).collect();
    sort_by_number(&mut spans, |&span| span as f64);
    spans.dedup();

    let mut mosaic = Mosaic::new(area);
    claim_for_letters(&mut mosaic, caches, sheet, area);
    for (ring, paints) in paints.chunks(text.block.span_count()).enumerate() {
        // The index of a mark's reach once its turn in this ring has come, and before that.
        let reach = |mark: &Mark<'_>, ring: Option<usize>| {
            ring.filter(|&ring| text.reaches[ring].of(mark.span).width() > 0.0 || !mark.in_color())
        };
        let (now, before) =
            (|mark: &Mark<'_>| reach(mark, Some(ring)), |mark: &Mark<'_>| reach(mark, ring.checked_sub(1)));
        let grows = |mark: &&Mark<'_>| {
            let [now, before] = [now(mark), before(mark)].map(|ring| ring.map(|ring| text.reaches[ring].of(mark.span)));
            now != before
        };
        for &span in spans.iter().rev().take_while(|_| Work::Shapes.spend(shares.len() + 100, 1)) {
            let mut claim = |own: std::ops::Range<usize>, within: &dyn Fn(i32, i32) -> bool| {
                let growing = marks[own.clone()].iter().filter(grows);
                let bounds = growing.map(|mark| mark.ring_bounds(text, ring)).fold(PixelRect::EMPTY, PixelRect::union);
                if bounds.overlaps(area) {
                    let has_had_turn = |index, mark: &Mark<'_>| mark.span >= span || own.contains(&index);
                    let ring_of =
                        |index, mark: &Mark<'_>| if has_had_turn(index, mark) { now(mark) } else { before(mark) };
                    let union =
                        caches.union((text, marks), &ring_of, &|mark| sheet.shows(mark), bounds.intersection(area));
                    mosaic.claim(&union, &paints[span], within);
                }
            };
            claim(
                marks.partition_point(|mark| mark.span < span)..marks.partition_point(|mark| mark.span <= span),
                &|_, _| true,
            );
            for share in shares.iter().filter(|share| share.span == span) {
                let to_text = marks[share.mark].straight(transform).inverse();
                let is_left =
                    |x: i32, y: i32| to_text.apply([f64::from(x) + 0.5, f64::from(y) + 0.5])[0] < f64::from(share.cut);
                claim(share.mark..share.mark + 1, &|x, y| is_left(x, y) == share.leftwards);
            }
        }
    }

    let mut picture = mosaic.finish();
    for mark in marks.iter().filter(|mark| mark.in_color() && sheet.shows(mark)) {
        caches.draw_in_color(mark, paints[mark.span].first_color(), &mut picture);
    }
    picture
}

/// Paints the fills that are highlighted, and those of letters with a colour of their own.
fn claim_for_letters(mosaic: &mut Mosaic, caches: &mut GlyphCaches, sheet: Sheet<'_>, area: PixelRect) {
    let Some(tableau) = &sheet.text.tableau else { return };
    let whole =
        std::cell::LazyCell::new(|| tableau.typeset.frame(None).unwrap_or_else(|| sheet.text.block.frame(None)));
    let paint = |brush: &Brush| Paint::new(brush, || *whole, sheet.transform);
    if let Some(brush) = &tableau.highlight {
        mosaic.claim(&sheet.highlight(caches, area), &paint(brush), |_, _| true);
    }
    let mut colors = Vec::<(&Brush, PixelRect)>::new();
    for (mark, color) in sheet.marks.iter().filter_map(|mark| Some((mark, mark.state().color.as_ref()?))) {
        let bounds = mark.bounds(Growth::NONE).intersection(area);
        match colors.last_mut().filter(|(last, _)| *last == color) {
            Some((_, so_far)) => *so_far = so_far.union(bounds),
            None => colors.push((color, bounds)),
        }
    }
    for (color, part) in colors.into_iter().filter(|(_, part)| !part.is_empty()) {
        mosaic.claim(
            &sheet.fills(caches, &|state| state.color.as_ref() == Some(color), part),
            &paint(color),
            |_, _| true,
        );
    }
}

/// A ligature belongs to the span of its first grapheme. Where other spans start inside it, they take their part.
fn shares(text: &Glyphs, marks: &[Mark<'_>]) -> Vec<Share> {
    let mut shares = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let Some((cluster, line_start)) = mark.cluster() else { continue };
        let end = cluster.text.end;
        if text.block.span_of(&(end..end)) == mark.span {
            continue;
        }
        for cell in text.block.cells(cluster) {
            let (span, leftwards) = (text.block.span_of(&cell.text), cell.right_to_left);
            let cut = line_start.x + if leftwards { cell.right } else { cell.left };
            shares.extend((span != mark.span).then_some(Share { mark: index, span, cut, leftwards }));
        }
    }
    shares
}
