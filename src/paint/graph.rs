//! Lines through many points.

use super::{Command, Painter, PathRole};
use crate::brush::Brush;
use crate::geometry::{FillRule, Point};
use crate::limits::{COORDINATE, DISTANCE};
use crate::raster::Graph;
use crate::work::Work;

impl Painter<'_> {
    /// Draws a line with round ends and corners through `points`, as for a chart or a waveform. A point that is NaN or infinite
    /// leaves a gap, and one between two gaps is a dot.
    ///
    /// If x only rises or only falls, and nothing is rotated, this is many times as fast as [`stroke_path`](Self::stroke_path).
    /// A gap that is narrower than the line is then closed.
    pub fn stroke_graph(&mut self, points: impl IntoIterator<Item = Point>, width: f32, brush: impl Into<Brush>) {
        let is_known = |point: &Point| point.x.is_finite() && point.y.is_finite();
        let (mut points, mut last_x) = (Vec::from_iter(points), 0.0);
        points.drain(..points.iter().position(is_known).unwrap_or(points.len()));
        if !Work::Shapes.spend(points.len(), 10) {
            return;
        }
        for point in &mut points {
            *point = match is_known(point) {
                true => Point::new(COORDINATE.clamp(point.x), COORDINATE.clamp(point.y)),
                false => Point::new(last_x, f32::NAN),
            };
            last_x = point.x;
        }
        let width = DISTANCE.clamp(width);
        match Graph::new(points, width, self.scale) {
            Ok(graph) => {
                self.list.commands.push(Command::Graph { graph, brush: self.view.theme.resolve(brush.into()) })
            }
            Err(area) => self.add_path(area, FillRule::NonZero, brush.into(), PathRole::Stroke(width)),
        }
    }
}
