//! Paints text that has spans, gradients or colour glyphs into a picture.
//!
//! Each point has one owner: fills come before rings, inner rings before outer ones, and later spans before earlier
//! ones. Colour glyphs have no fill. Their rings run on under them, and they are drawn over the result.

use super::glyphs::GlyphCaches;
use super::marks::Mark;
use super::shape::Glyphs;
use crate::geometry::{PixelRect, Transform};
use crate::raster::{Mosaic, Paint, Picture};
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
    let mut marks = Mark::all(text, transform, area);
    marks.sort_by_key(|mark| mark.span);
    let (shares, to_text) = (shares(text, &marks), transform.inverse());
    let mut spans: Vec<_> = marks.iter().map(|mark| mark.span).chain(shares.iter().map(|share| share.span)).collect();
    spans.sort_unstable();
    spans.dedup();

    let mut mosaic = Mosaic::new(area);
    for (ring, paints) in paints.chunks(text.block.span_count()).enumerate() {
        // How far a mark reaches once its turn in this ring has come, and before that.
        let reach = |mark: &Mark<'_>, ring: Option<usize>| {
            ring.map(|ring| text.reaches[ring].of(mark.span)).filter(|&reach| reach > 0.0 || !mark.in_color())
        };
        let (now, before) =
            (|mark: &Mark<'_>| reach(mark, Some(ring)), |mark: &Mark<'_>| reach(mark, ring.checked_sub(1)));
        for &span in spans.iter().rev().take_while(|_| Work::Shapes.spend(shares.len() + 100, 1)) {
            let mut claim = |own: std::ops::Range<usize>, within: &dyn Fn(i32, i32) -> bool| {
                let growing = marks[own.clone()].iter().filter(|mark| now(mark) != before(mark));
                let bounds =
                    growing.filter_map(|mark| Some(mark.bounds(now(mark)?))).fold(PixelRect::EMPTY, PixelRect::union);
                if bounds.overlaps(area) {
                    let has_had_turn = |index, mark: &Mark<'_>| mark.span >= span || own.contains(&index);
                    let grown = marks.iter().enumerate().filter_map(|(index, mark)| {
                        Some((mark, if has_had_turn(index, mark) { now(mark) } else { before(mark) }?))
                    });
                    mosaic.claim(&caches.union(grown, bounds.intersection(area)), &paints[span], within);
                }
            };
            claim(
                marks.partition_point(|mark| mark.span < span)..marks.partition_point(|mark| mark.span <= span),
                &|_, _| true,
            );
            for share in shares.iter().filter(|share| share.span == span) {
                let is_left =
                    |x: i32, y: i32| to_text.apply([f64::from(x) + 0.5, f64::from(y) + 0.5])[0] < f64::from(share.cut);
                claim(share.mark..share.mark + 1, &|x, y| is_left(x, y) == share.leftwards);
            }
        }
    }

    let mut picture = mosaic.finish();
    for (mark, glyph) in marks.iter().filter_map(|mark| Some((mark, mark.glyph().filter(|glyph| glyph.in_color)?))) {
        caches.draw_in_color(mark, glyph, paints[mark.span].first_color(), &mut picture);
    }
    picture
}

/// A ligature belongs to the span of its first grapheme. Where other spans start inside it, they take their part.
fn shares(text: &Glyphs, marks: &[Mark<'_>]) -> Vec<Share> {
    let mut shares = Vec::new();
    for (index, mark, glyph) in marks.iter().enumerate().filter_map(|(index, mark)| Some((index, mark, mark.glyph()?)))
    {
        let end = glyph.cluster.text.end;
        if text.block.span_of(&(end..end)) == mark.span {
            continue;
        }
        for cell in text.block.cells(glyph.cluster) {
            let (span, leftwards) = (text.block.span_of(&cell.text), cell.right_to_left);
            let cut = glyph.line_start.x + if leftwards { cell.right } else { cell.left };
            shares.extend((span != mark.span).then_some(Share { mark: index, span, cut, leftwards }));
        }
    }
    shares
}
