//! Cuts a path into the pieces that lie between its gaps.

use tiny_skia::{Path, PathBuilder, PathSegment};

/// The path without the lines that have these indices, which are in order.
pub(super) fn without_gaps(path: &Path, gaps: &[usize]) -> Option<Path> {
    let mut kept = Vec::new();
    // Where in `kept` the contour starts, and where its second piece does.
    let (mut start, mut second) = (0, None);
    for (index, segment) in path.segments().enumerate() {
        let is_gap = gaps.binary_search(&index).is_ok();
        match segment {
            PathSegment::MoveTo(_) => {
                (start, second) = (kept.len(), None);
                kept.push(segment);
            }
            PathSegment::LineTo(to) if is_gap => {
                second.get_or_insert(kept.len());
                kept.push(PathSegment::MoveTo(to));
            }
            PathSegment::Close if is_gap => {}
            // The last piece runs on into the first, so that the corner between them is joined.
            PathSegment::Close => match (second, kept[start]) {
                (Some(second), PathSegment::MoveTo(first)) => {
                    kept[start] = PathSegment::LineTo(first);
                    kept[start..].rotate_left(second - start);
                }
                _ => kept.push(segment),
            },
            PathSegment::LineTo(_) | PathSegment::QuadTo(..) | PathSegment::CubicTo(..) => kept.push(segment),
        }
    }
    let mut out = PathBuilder::new();
    for segment in kept {
        match segment {
            PathSegment::MoveTo(p) => out.move_to(p.x, p.y),
            PathSegment::LineTo(p) => out.line_to(p.x, p.y),
            PathSegment::QuadTo(c, p) => out.quad_to(c.x, c.y, p.x, p.y),
            PathSegment::CubicTo(b, c, p) => out.cubic_to(b.x, b.y, c.x, c.y, p.x, p.y),
            PathSegment::Close => out.close(),
        }
    }
    out.finish()
}
