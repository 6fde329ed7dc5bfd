//! Turns a line along a path into an area to fill.

use std::sync::Arc;

use tiny_skia::PathSegment;

use super::Path;
use super::dashes::Dashes;
use crate::limits;
use crate::work::{BYTE, Work};

/// How a stroke ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineCap {
    /// Flat, at the end point.
    #[default]
    Butt,
    /// With a half disc.
    Round,
    /// Flat, half the width past the end point.
    Square,
}

/// How a stroke, or the [outline](crate::Outline) of a text, turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineJoin {
    /// To a point, or bevelled where the point would be longer than four times the width, or than an outline's own limit.
    #[default]
    Miter,
    /// With an arc.
    Round,
    /// Cut off flat.
    Bevel,
}

/// A line centred on a path. A plain number converts to a stroke of that width.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    width: f32,
    cap: LineCap,
    join: LineJoin,
    dashes: Option<Arc<Dashes>>,
}

impl Stroke {
    /// A stroke `width` design units wide.
    pub fn new(width: f32) -> Self {
        Self { width: limits::DISTANCE.clamp(width), cap: LineCap::default(), join: LineJoin::default(), dashes: None }
    }

    /// The width in design units.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The shape of its ends.
    pub fn cap(&self) -> LineCap {
        self.cap
    }

    /// The shape of its corners.
    pub fn join(&self) -> LineJoin {
        self.join
    }

    /// The lengths of its dashes and gaps. A solid line has none.
    pub fn dashes(&self) -> &[f32] {
        self.dashes.as_ref().map_or(&[], |dashes| &dashes.pattern)
    }

    /// How far into the pattern of dashes the line starts.
    pub fn dash_offset(&self) -> f32 {
        self.dashes.as_ref().map_or(0.0, |dashes| dashes.offset)
    }

    /// The same stroke at another width.
    #[must_use]
    pub fn with_width(self, width: f32) -> Self {
        Self { width: limits::DISTANCE.clamp(width), ..self }
    }

    /// The same stroke with other ends.
    #[must_use]
    pub fn with_cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// The same stroke with other corners.
    #[must_use]
    pub fn with_join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }

    /// The same stroke in dashes. `pattern` has the length of a dash and of a gap in turn, and repeats, as in SVG. It starts
    /// anew with each contour, and after each gap in the path.
    ///
    /// Each dash has the stroke's caps, so one of length 0 with round caps is a dot. A length that is negative or NaN counts as 0,
    /// and a pattern that is empty or has no gap gives a solid line. Every dash counts towards the
    /// [limit of work](crate::Ui::set_work_limited), on screen or not.
    ///
    /// ```
    /// use rimlight::{LineCap, Stroke};
    ///
    /// let dashed = Stroke::new(1.0).with_dashes([6.0, 4.0]);
    /// let dotted = Stroke::new(2.0).with_cap(LineCap::Round).with_dashes([0.0, 5.0]);
    /// ```
    #[must_use]
    pub fn with_dashes(self, pattern: impl IntoIterator<Item = f32>) -> Self {
        let lengths = pattern.into_iter().map(|length| limits::DISTANCE.clamp(length));
        let dashes = Dashes::new(limits::cut_list(lengths, limits::DASHES, "dashes").into(), self.dash_offset());
        self.dashed(dashes)
    }

    /// The same stroke starting this far into its pattern, so that a growing offset moves the dashes towards the start.
    #[must_use]
    pub fn with_dash_offset(self, offset: f32) -> Self {
        let dashes = Dashes::new(self.dashes().into(), limits::COORDINATE.clamp(offset));
        self.dashed(dashes)
    }

    fn dashed(self, dashes: Dashes) -> Self {
        Self { dashes: (!dashes.pattern.is_empty() || dashes.offset != 0.0).then(|| Arc::new(dashes)), ..self }
    }

    /// The area that the stroke covers, fine enough to be shown at `scale` pixels a unit.
    pub(crate) fn area(&self, path: &Path, scale: f32) -> Path {
        let stroke = tiny_skia::Stroke {
            width: self.width,
            line_cap: match self.cap {
                LineCap::Butt => tiny_skia::LineCap::Butt,
                LineCap::Round => tiny_skia::LineCap::Round,
                LineCap::Square => tiny_skia::LineCap::Square,
            },
            line_join: match self.join {
                LineJoin::Miter => tiny_skia::LineJoin::Miter,
                LineJoin::Round => tiny_skia::LineJoin::Round,
                LineJoin::Bevel => tiny_skia::LineJoin::Bevel,
            },
            ..tiny_skia::Stroke::default()
        };
        // The stroker allows itself a quarter of a pixel, which shows at our quality of antialiasing.
        let resolution = (scale * 8.0).clamp(0.01, 1000.0);
        let quadratic = path.stroked().and_then(|path| without_cubics(path, 0.25 / resolution));
        let quadratic = match &self.dashes {
            Some(dashes) => quadratic.and_then(|path| dashes.cut(path)),
            None => quadratic,
        };
        // The stroker cannot be stopped, and may cut each curve into dozens.
        let quadratic = quadratic.filter(|path| Work::Shapes.spend(path.points().len(), 2000));
        let area = Path::from_skia(quadratic.and_then(|path| path.stroke(&stroke, resolution)));
        Work::Shapes.spend(area.bytes(), BYTE);
        area
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}

/// Replaces cubics by quadratics, because tiny-skia strokes a cubic with the platform's trigonometry.
fn without_cubics(path: &tiny_skia::Path, tolerance: f32) -> Option<tiny_skia::Path> {
    // The stroker panics where the square of a distance overflows.
    let near = |at: f32| at.clamp(-1e9, 1e9);
    let mut out = tiny_skia::PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(p) => out.move_to(near(p.x), near(p.y)),
            PathSegment::LineTo(p) => out.line_to(near(p.x), near(p.y)),
            PathSegment::QuadTo(c, p) => out.quad_to(near(c.x), near(c.y), near(p.x), near(p.y)),
            PathSegment::Close => out.close(),
            PathSegment::CubicTo(b, c, d) => {
                let [b, c, d] = [b, c, d].map(|p| tiny_skia::Point::from_xy(near(p.x), near(p.y)));
                let a = out.last_point()?;
                let axes = [[a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y]];
                let powers =
                    axes.map(|[a, b, c, d]| [a, 3.0 * (b - a), 3.0 * (a - 2.0 * b + c), d - a + 3.0 * (b - c)]);
                let point = |t: f32| powers.map(|[k0, k1, k2, k3]| k0 + t * (k1 + t * (k2 + t * k3)));
                // One quadratic misses by a twentieth of the cubic term, and n of them by n cubed times less.
                let error = (powers[0][3].abs() + powers[1][3].abs()) / 20.0;
                let pieces = libm::cbrtf(error / tolerance).ceil().clamp(2.0, 64.0);
                for piece in (0..pieces as u8).map(f32::from) {
                    let [from, middle, to] = [0.0, 0.5, 1.0].map(|t| point((piece + t) / pieces));
                    let [x, y] = [0, 1].map(|axis| 2.0 * middle[axis] - (from[axis] + to[axis]) / 2.0);
                    let to = if piece + 1.0 == pieces { [d.x, d.y] } else { to };
                    out.quad_to(x, y, to[0], to[1]);
                }
            }
        }
    }
    out.finish()
}
