//! The line that a bent text follows, measured by its length.

use std::f64::consts::TAU;
use std::fmt;
use std::sync::Arc;

use crate::geometry::curve::{Contour, Vertex, along, direction, length, minus};
use crate::geometry::{Path, Point, Rect, Transform};
use crate::limits;
use crate::text::{Line, Lines};
use crate::work::Work;

/// What the baseline of a text follows. Each letter is turned to it, and those of a joined script are bent with it.
///
/// ```
/// use rimlight::{Align, Label, TextPath};
///
/// let arch = Label::new("Est. 1926").with_text_path(TextPath::circle(90.0));
/// let wave = TextPath::along("M0 60 Q80 0 160 60 T320 60".parse()?);
/// let banner = Label::new("Over hill and dale").with_text_path(wave).with_align(Align::Center);
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone)]
pub struct TextPath(Track);

#[derive(Clone)]
enum Track {
    Circle(f32),
    Path(Path, Arc<[Leg]>),
}

/// A contour as chords: each point, with its distance from the start of the whole path. There are at least two.
struct Leg {
    points: Vec<(f64, Vertex)>,
    /// Whether text that runs off one end comes back at the other.
    loops: bool,
}

impl TextPath {
    /// An even arch of this radius, which is upwards if that is positive, and flat at 0. The label's box holds the arch. A circle
    /// that is too small for the text grows until the ends just meet.
    pub fn circle(radius: f32) -> Self {
        Self(Track::Circle(limits::COORDINATE.clamp(radius)))
    }

    /// A path, in design units from the corner of the label's content. The text is aligned along its length, and goes straight
    /// on past an open end.
    pub fn along(path: Path) -> Self {
        let (contours, size) = (path.contours(), path.bounds().width.max(path.bounds().height));
        let (loops, mut distance) = (matches!(contours[..], [Contour { is_closed: true, .. }]), 0.0);
        let leg = |Contour { curves, .. }: Contour| {
            let mut points = vec![(distance, curves[0].start())];
            for curve in curves {
                let steps = curve.steps(f64::from(size) * 1e-5, 256);
                Work::Shapes.spend(steps, 250);
                for point in (1..=steps).map(|step| curve.at(f64::from(step) / f64::from(steps))) {
                    let next = distance + length(minus(point, points[points.len() - 1].1));
                    points.extend((next > std::mem::replace(&mut distance, next)).then_some((next, point)));
                }
            }
            (points.len() > 1).then_some(Leg { points, loops })
        };
        let legs = contours.into_iter().take_while(|_| Work::Shapes.spend(1, 100)).filter_map(leg).collect();
        Self(Track::Path(path, legs))
    }

    /// The radius, if it is a circle.
    pub fn radius(&self) -> Option<f32> {
        if let Track::Circle(radius) = self.0 { Some(radius) } else { None }
    }

    /// The path, unless it is a circle.
    pub fn path(&self) -> Option<&Path> {
        if let Track::Path(path, _) = &self.0 { Some(path) } else { None }
    }

    /// That of a path, if it has any.
    pub(in crate::paint) fn length(&self) -> Option<f32> {
        let Track::Path(_, legs) = &self.0 else { return None };
        legs.last().map(|leg| leg.ends()[1] as f32)
    }

    /// The length along which `lines` are aligned.
    pub(in crate::paint) fn room(&self, lines: &Lines) -> f32 {
        self.length().unwrap_or(lines.width)
    }

    /// The box that layout gives it. That of a path reaches from the origin to its far edges, and that of a circle is around the arch.
    pub(in crate::paint) fn bounds(&self, lines: &Lines) -> Rect {
        if let Track::Path(path, legs) = &self.0 {
            let start = Course::new(self, lines).start;
            let points = legs.iter().flat_map(|leg| &leg.points).map(|&(_, point)| point);
            let straight = [start[0] + f64::from(lines.width), start[1]];
            let [x, y] = points.reduce(|[a, b], [x, y]| [x.max(a), y.max(b)]).unwrap_or(straight);
            Work::Text.spend(path.bytes(), 1);
            return Rect::new(0.0, 0.0, x.max(0.0) as f32, y.max(0.0) as f32);
        }
        const STEPS: u8 = 64;
        let whole = Course::new(self, lines);
        let arch = |line: &Line| {
            let (course, top) = (whole.of_line(lines, line), line.top - lines.first_baseline());
            let piece = move |middle: f32, half: f32| {
                let frame = course.frame(middle.into(), 0.0);
                Rect::from_edges(frame.map_bounds(Rect::new(-half, top, 2.0 * half, line.height)))
            };
            // A letter is turned as a whole, so at either end its inner corner sticks out of the arch.
            let half = lines.width.min(line.height * 0.75) / 2.0;
            let edges = (0..=STEPS).map(|step| piece(lines.width * f32::from(step) / f32::from(STEPS), 0.0));
            edges.chain([half, lines.width - half].map(|middle| piece(middle, half))).reduce(Rect::union)
        };
        let afforded = lines.lines.iter().take_while(|_| Work::Text.spend(usize::from(STEPS), 60));
        afforded.filter_map(arch).reduce(Rect::union).unwrap_or_default()
    }
}

impl Leg {
    fn ends(&self) -> [f64; 2] {
        [self.points[0].0, self.points[self.points.len() - 1].0]
    }

    fn point(&self, distance: f64) -> Vertex {
        let distance = if self.loops { distance.rem_euclid(self.ends()[1]) } else { distance };
        let next = self.points.partition_point(|&(at, _)| at <= distance).clamp(1, self.points.len() - 1);
        let [(from, start), (to, end)] = [self.points[next - 1], self.points[next]];
        along(start, minus(end, start), (distance - from) / (to - from))
    }
}

/// A [`TextPath`] as one text follows it.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    /// With none it is a circle, or straight.
    legs: &'a [Leg],
    radius: f64,
    /// That of the circle on which distances are measured.
    measured_radius: f64,
    /// Where a straight one starts, and how far along a circle its top is.
    start: Vertex,
    middle: f64,
}

impl<'a> Course<'a> {
    pub fn new(path: &'a TextPath, lines: &Lines) -> Self {
        let width = f64::from(lines.width);
        match &path.0 {
            &Track::Circle(radius) => {
                // A quarter of a line's height keeps the last letter off the first.
                let least = (width + f64::from(lines.first_baseline()) / 4.0) / TAU;
                let inward = |line| inner_edge(lines, line, radius.into()) * f64::from(radius.signum());
                let least = least + lines.lines.iter().map(inward).fold(0.0, f64::max);
                let radius =
                    if radius == 0.0 { 0.0 } else { f64::from(radius.abs()).max(least).copysign(radius.into()) };
                Self { legs: &[], radius, measured_radius: radius, start: [0.0; 2], middle: width / 2.0 }
            }
            Track::Path(path, legs) => {
                // One with no length leaves the text where a plain label has it, or at its point.
                let Point { x, y } =
                    path.skia().map_or(Point::new(0.0, lines.first_baseline()), |_| path.bounds().origin());
                Self { legs, radius: 0.0, measured_radius: 0.0, start: [x.into(), y.into()], middle: 0.0 }
            }
        }
    }

    /// The same as one line follows it. On a circle, its letters keep their spacing on the side of the centre, and so never meet.
    pub fn of_line(self, lines: &Lines, line: &Line) -> Self {
        let radius = (self.radius - inner_edge(lines, line, self.radius)).abs().max(1e-3);
        Self { measured_radius: radius.copysign(self.radius), ..self }
    }

    /// The map from coordinates whose origin is `distance` along it, and whose x runs along it. Its direction is taken over `reach`
    /// to either side, so that letters go smoothly round a corner.
    pub fn frame(&self, distance: f64, reach: f64) -> Transform {
        let leg = self.legs.get(self.legs.partition_point(|leg| leg.ends()[1] < distance)).or(self.legs.last());
        let ([dx, dy], [cos, sin]) = match leg {
            Some(leg) => {
                (leg.point(distance), direction(minus(leg.point(distance + reach), leg.point(distance - reach))))
            }
            None if self.radius == 0.0 => (along(self.start, [1.0, 0.0], distance), [1.0, 0.0]),
            None => {
                let (sin, cos) = libm::sincos((distance - self.middle) / self.measured_radius);
                ([self.radius * sin, self.radius * (1.0 - cos)], [cos, sin])
            }
        };
        Transform { xx: cos, xy: 0.0 - sin, yx: sin, yy: cos, dx, dy }
    }

    /// Bends a shape, which `straight` maps to a distance along and a depth below. `em` is the size of its letters.
    pub fn bend(&self, path: &Path, straight: Transform, em: f64) -> Path {
        let bent = |[x, y]: Vertex| {
            let [x, y] = self.frame(x, em / 4.0).apply([0.0, y]);
            Point::new(x as f32, y as f32)
        };
        let mut out = Path::builder();
        for mut contour in path.contours() {
            contour.close();
            let Point { x, y } = bent(straight.apply(contour.curves[0].start()));
            out = out.move_to(x, y);
            for curve in contour.curves.iter().map(|curve| curve.mapped(straight)) {
                let steps = ((curve.most_length() / em * 12.0) as u32).min(63) + 1;
                for step in (0..steps).take_while(|_| Work::Shapes.spend(1, 600)) {
                    let [from, to] = [step, step + 1].map(|end| f64::from(end) / f64::from(steps));
                    let [_, first, second, end] = curve.part(from, to).controls().map(bent);
                    out = out.cubic_to(first, second, end);
                }
            }
            out = out.close();
        }
        out.build()
    }
}

/// How far below the first baseline a line has the edge that faces the centre of a circle: its baseline, or the top of its capitals.
fn inner_edge(lines: &Lines, line: &Line, radius: f64) -> f64 {
    let size = || lines.clusters(line).map(|cluster| lines.type_of(&cluster).size).fold(0.0, f32::max);
    f64::from(line.baseline - lines.first_baseline() - if radius < 0.0 { 0.72 * size() } else { 0.0 })
}

impl PartialEq for TextPath {
    fn eq(&self, other: &Self) -> bool {
        (self.radius(), self.path()) == (other.radius(), other.path())
    }
}

impl fmt::Debug for TextPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextPath").field("radius", &self.radius()).field("path", &self.path()).finish()
    }
}
