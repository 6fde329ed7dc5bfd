//! Cuts a path into dashes, with nothing but `+ - * /` and `sqrt`.

use tiny_skia::{Path, PathBuilder, PathSegment, Point};

use crate::work::Work;

/// The chords by which a curve is measured.
const CHORDS: u8 = 16;
/// Where no limit of work applies, a line with more dashes than this is drawn solid.
const MOST: f64 = 4e6;

#[derive(Clone, Debug)]
pub(super) struct Dashes {
    /// The lengths of a dash and of a gap, in turn. None is negative.
    pub pattern: Box<[f32]>,
    pub offset: f32,
    /// A pointer, so that a program that draws no dashes links none of this.
    cutter: fn(&Self, Path) -> Option<Path>,
}

impl PartialEq for Dashes {
    fn eq(&self, other: &Self) -> bool {
        (&self.pattern, self.offset) == (&other.pattern, other.offset)
    }
}

impl Dashes {
    pub fn new(pattern: Box<[f32]>, offset: f32) -> Self {
        Self { pattern, offset, cutter: Self::cut_along }
    }

    /// The dashes along a path that has no cubics.
    pub fn cut(&self, path: Path) -> Option<Path> {
        (self.cutter)(self, path)
    }

    fn cut_along(&self, path: Path) -> Option<Path> {
        // An odd pattern comes round once with its dashes and gaps swapped.
        let entries = self.pattern.len() * (1 + self.pattern.len() % 2);
        let lengths = self.pattern.iter().copied().map(f64::from).cycle();
        if lengths.clone().take(entries).skip(1).step_by(2).all(|gap| gap == 0.0) {
            return Some(path);
        }
        if !Work::Shapes.spend(path.points().len(), 1000) {
            return None;
        }
        let (period, contours) = (lengths.clone().take(entries).sum::<f64>(), contours(&path));
        // All are paid for before the first is made.
        let count = contours.iter().map(|own| own.length() / period + 1.0).sum::<f64>() * (entries / 2) as f64;
        if !Work::Shapes.spend(count as u64, 4000) {
            return None;
        } else if count > MOST {
            return Some(path);
        }
        let (mut out, mut dashes) = (PathBuilder::new(), Vec::<[f64; 2]>::new());
        for contour in &contours {
            let (length, mut from) = (contour.length(), -f64::from(self.offset).rem_euclid(period));
            for (index, own) in lengths.clone().enumerate() {
                let (to, is_last_dot) = (from + own, own == 0.0 && !contour.is_closed);
                if from > length {
                    break;
                } else if index % 2 == 0 && (from == 0.0 || to > 0.0 && (from < length || is_last_dot)) {
                    match dashes.last_mut() {
                        Some(last) if last[1] == from => last[1] = to.min(length),
                        _ => dashes.push([from.max(0.0), to.min(length)]),
                    }
                }
                from = to;
            }
            contour.draw(&dashes, &mut out);
            dashes.clear();
        }
        out.finish()
    }
}

/// A line, or a quadratic curve.
struct Piece {
    ends: [Point; 2],
    control: Option<Point>,
    /// How far along the contour it starts and ends.
    along: [f64; 2],
}

impl Piece {
    /// The point at `t` when both are that. Otherwise the control point of the part of a curve between them.
    fn blossom(&self, s: f64, t: f64) -> [f64; 2] {
        let wide = |point: Point| [point.x, point.y].map(f64::from);
        let mix = |a: [f64; 2], b: [f64; 2], t: f64| [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * t);
        let [from, to] = self.ends.map(wide);
        match self.control.map(wide) {
            Some(control) => mix(mix(from, control, s), mix(control, to, s), t),
            None => mix(from, to, t),
        }
    }

    /// The length of each of its chords, which take equal steps of the parameter.
    fn chords(&self) -> impl ExactSizeIterator<Item = f64> {
        let (count, mut last) = (if self.control.is_some() { CHORDS } else { 1 }, self.blossom(0.0, 0.0));
        (1..=count).map(move |step| {
            let t = f64::from(step) / f64::from(count);
            let [x, y] = std::mem::replace(&mut last, self.blossom(t, t));
            ((last[0] - x) * (last[0] - x) + (last[1] - y) * (last[1] - y)).sqrt()
        })
    }

    /// The parameter that lies this far along the contour, or else the nearer end.
    fn parameter(&self, along: f64) -> f64 {
        if along >= self.along[1] {
            return 1.0;
        }
        let (chords, mut left) = (self.chords(), (along - self.along[0]).max(0.0));
        let count = chords.len() as f64;
        for (index, chord) in chords.enumerate() {
            if left < chord {
                return (index as f64 + left / chord) / count;
            }
            left -= chord;
        }
        1.0
    }
}

#[derive(Default)]
struct Contour {
    pieces: Vec<Piece>,
    is_closed: bool,
}

impl Contour {
    fn length(&self) -> f64 {
        self.pieces.last().map_or(0.0, |last| last.along[1])
    }

    /// Adds dashes, each given by how far along it starts and ends.
    fn draw(&self, mut dashes: &[[f64; 2]], out: &mut PathBuilder) {
        // A dash runs on through the start of a closed contour, so that the corner there is joined.
        let wraps = |first: [f64; 2], last: [f64; 2]| self.is_closed && first[0] == 0.0 && last[1] == self.length();
        match *dashes {
            [only] if wraps(only, only) => {
                self.trace(only, true, out);
                return out.close();
            }
            [first, ref between @ .., last] if wraps(first, last) => {
                self.trace(last, true, out);
                self.trace(first, false, out);
                dashes = between;
            }
            _ => {}
        }
        dashes.iter().for_each(|&dash| self.trace(dash, true, out));
    }

    fn trace(&self, [from, to]: [f64; 2], mut lifts_pen: bool, out: &mut PathBuilder) {
        let first = self.pieces.partition_point(|piece| piece.along[1] <= from).min(self.pieces.len() - 1);
        for piece in &self.pieces[first..] {
            let (s, t) = (piece.parameter(from), piece.parameter(to));
            let [start, control, end] = [(s, s), (s, t), (t, t)].map(|(s, t)| piece.blossom(s, t).map(|at| at as f32));
            if std::mem::take(&mut lifts_pen) {
                out.move_to(start[0], start[1]);
            }
            match piece.control {
                Some(_) if s < t => out.quad_to(control[0], control[1], end[0], end[1]),
                _ => out.line_to(end[0], end[1]),
            }
            if piece.along[1] >= to {
                break;
            }
        }
    }
}

/// Those that have a piece.
fn contours(path: &Path) -> Vec<Contour> {
    let (mut all, mut start, mut pen) = (Vec::<Contour>::new(), Point::zero(), Point::zero());
    for segment in path.segments() {
        let (control, to) = match segment {
            PathSegment::MoveTo(to) => {
                (start, pen) = (to, to);
                all.push(Contour::default());
                continue;
            }
            PathSegment::LineTo(to) | PathSegment::CubicTo(_, _, to) => (None, to),
            PathSegment::QuadTo(control, to) => (Some(control), to),
            PathSegment::Close => (None, start),
        };
        let Some(contour) = all.last_mut() else { continue };
        let mut piece = Piece { ends: [std::mem::replace(&mut pen, to), to], control, along: [contour.length(); 2] };
        piece.along[1] += piece.chords().sum::<f64>();
        contour.pieces.push(piece);
        contour.is_closed = segment == PathSegment::Close;
    }
    all.retain(|contour| !contour.pieces.is_empty());
    all
}
