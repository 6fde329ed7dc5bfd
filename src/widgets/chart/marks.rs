//! Draws the series: lines, areas, bars and dots.

use std::ops::Range;

use super::plot::Plot;
use super::summary::{Bounds, partition};
use super::{Chart, ChartSeries, ChartType};
use crate::{
    Brush, Color, FillRule, Look, Painter, Path, PathBuilder, Point, Radius, Rect, ShownPart, ThemeColor, Work,
};

/// The colours after the accent. They stand out on white and on black, and neighbours differ in more than red and green.
const COLORS: [Color; 7] = [
    Color::rgb(0xe0, 0x7b, 0x00),
    Color::rgb(0x0f, 0x9d, 0x8a),
    Color::rgb(0xc6, 0x4f, 0xb4),
    Color::rgb(0x7f, 0x9a, 0x1c),
    Color::rgb(0x8b, 0x6c, 0xf0),
    Color::rgb(0xb0, 0x74, 0x4f),
    Color::rgb(0x7d, 0x8a, 0x9c),
];
/// How far outside the plot a line is followed, in design units.
const FAR: f64 = 1e6;

type Vertex = [f64; 2];

/// Consecutive values that fall in one column of pixels.
pub(super) struct Column {
    pub indices: Range<usize>,
    /// The places of the first and the last. The y of a gap is NaN.
    first: Vertex,
    last: Vertex,
    pub middle: f64,
    /// The places of the highest and the lowest.
    pub ys: Bounds,
}

impl Plot {
    pub fn point(&self, series: &ChartSeries, index: usize) -> Vertex {
        [self.x.place(series.x(index)), self.y.place(series.y(index))]
    }

    /// The columns of a series that show, and a value on each side of those.
    pub fn columns(&self, series: &ChartSeries) -> impl Iterator<Item = Column> {
        let (mut rest, shown) = (series.around(self.x.range), series.within(self.x.range));
        let mut usual = 1;
        std::iter::from_fn(move || {
            let start = rest.next().filter(|_| Work::Shapes.spend(1, 300))?;
            let first = self.point(series, start);
            let left = (first[0] / self.pixel).floor() * self.pixel;
            let is_inside = |index| (left..left + self.pixel).contains(&self.x.place(series.x(index)));
            if rest.is_empty() || !is_inside(rest.start) || !shown.contains(&start) {
                let ys = Bounds::of([first[1]]);
                return Some(Column { indices: start..rest.start, first, last: first, middle: first[0], ys });
            }
            rest.start = match series.is_sorted() {
                true => {
                    // A column mostly holds as many as the last, give or take one.
                    let [near, far] = [start + usual - 1, start + usual + 1].map(|at| at.clamp(rest.start, shown.end));
                    let is_between = is_inside(near - 1) && (far == shown.end || !is_inside(far));
                    partition(if is_between { near..far } else { rest.start..shown.end }, is_inside)
                }
                false => rest.clone().find(|&index| !is_inside(index)).unwrap_or(rest.end),
            };
            usual = rest.start - start;
            let (last, values) = (self.point(series, rest.start - 1), series.ys.bounds(start..rest.start));
            let ys =
                if values.is_empty() { values } else { Bounds::of([values.min, values.max].map(|y| self.y.place(y))) };
            let middle = (left + self.pixel / 2.0).clamp(first[0].min(last[0]), first[0].max(last[0]));
            Some(Column { indices: start..rest.start, first, last, middle, ys })
        })
    }

    /// The places through which a line runs, with a y of NaN for a gap. Where it is dense, it runs up and down each column.
    fn line(&self, series: &ChartSeries) -> Vec<Point> {
        let indices = series.around(self.x.range);
        let mut line = Vec::new();
        if indices.len() as f64 <= 2.0 * f64::from(self.rect.width) / self.pixel {
            line.extend(indices.map(|index| self.point(series, index)));
        } else {
            for Column { indices, first, last, middle, ys } in self.columns(series) {
                line.push(first);
                if indices.len() > 2 && !ys.is_empty() {
                    // An end that is itself an extreme needs no second visit.
                    line.extend(
                        [ys.min, ys.max].into_iter().filter(|&y| y != first[1] && y != last[1]).map(|y| [middle, y]),
                    );
                }
                line.extend(Some(last).filter(|_| indices.len() > 1));
            }
        }
        // The neighbours that lie off the axis are brought near, along the line.
        if let Some(inner) = line.len().checked_sub(2) {
            for (end, next) in [(0, 1), (inner + 1, inner)] {
                let ([x, y], [next_x, next_y]) = (line[end], line[next]);
                let edge = x.clamp(f64::from(self.rect.x) - 1e3, f64::from(self.rect.right()) + 1e3);
                let share = (edge - next_x) / (x - next_x);
                if (0.0..1.0).contains(&share) && !next_y.is_nan() {
                    line[end] = [edge, next_y + (y - next_y) * share];
                }
            }
        }
        line.iter().map(|[x, y]| Point::new(x.clamp(-FAR, FAR) as f32, y.clamp(-FAR, FAR) as f32)).collect()
    }

    /// What lies between a line of this width and 0.
    fn area(&self, line: &[Point], width: f32) -> Path {
        let (base, near) = (self.base() as f32, width.min(self.pixel as f32));
        let stretches = line.split(|point| point.y.is_nan()).filter_map(|own| Some((own.first()?, own, own.last()?)));
        let add = |path: PathBuilder, (first, stretch, last): (&Point, &[Point], &Point)| {
            // The line covers all that it does within a column, so one point there is enough, with one for each long segment.
            let is_near = |a: &Point, b: &Point| (a.x - b.x).abs() < near;
            let mut kept = *first;
            let edge = stretch.windows(2).filter(|pair| {
                let is_needed = !is_near(&kept, &pair[0]) || !is_near(&pair[0], &pair[1]);
                kept = if is_needed { pair[0] } else { kept };
                is_needed
            });
            let path = edge.fold(path.move_to(first.x, base).line_to(first.x, first.y), |path, pair| {
                path.line_to(pair[0].x, pair[0].y)
            });
            path.line_to(last.x, last.y).line_to(last.x, base).close()
        };
        stretches.fold(Path::builder(), add).build()
    }

    /// `shift` is how far the middle of each bar lies from its x.
    fn draw_bars(&self, painter: &mut Painter<'_>, series: &ChartSeries, part: &ShownPart, shift: f32, width: f32) {
        let base = self.base();
        let own = part.radius().unwrap_or_default();
        // Only the far end is round.
        let rising = Radius { bottom_left: 0.0, bottom_right: 0.0, ..own };
        let falling = Radius { top_left: 0.0, top_right: 0.0, ..own };
        let [rising, falling] = [rising, falling].map(|radius| {
            let radius = if f64::from(width) < 4.0 * self.pixel { Radius::default() } else { radius };
            part.clone().with_look(Look::clone(part).with_radius(radius))
        });
        for Column { middle, ys, .. } in self.columns(series).filter(|column| !column.ys.is_empty()) {
            let [top, bottom] = [ys.min.min(base), ys.max.max(base)].map(|y| y.clamp(-FAR, FAR) as f32);
            let rect = Rect::new(middle.clamp(-FAR, FAR) as f32 + shift - width / 2.0, top, width, bottom - top);
            painter.draw_part(if ys.min < base { &rising } else { &falling }, rect);
        }
    }
}

fn draw_line(painter: &mut Painter<'_>, line: &[Point], width: f32, color: &Brush) {
    painter.stroke_graph(line.iter().copied(), width, color.clone());
    // A value between two gaps needs more weight than a line to be seen.
    let lone = line.split(|point| point.y.is_nan()).filter(|stretch| stretch.len() == 1);
    for dot in lone.take_while(|_| Work::Shapes.spend(1, 300)) {
        painter.stroke_graph([dot[0]], 2.0 * width, color.clone());
    }
}

impl Chart {
    /// The part of a series, with corners of this radius unless a style gives others.
    pub(super) fn series_part(&self, painter: &mut Painter<'_>, index: usize, radius: f32) -> ShownPart {
        let usual = (index % 8).checked_sub(1).map_or(ThemeColor::Accent.into(), |index| COLORS[index].into());
        let look = Look::new().with_background(self.series[index].color().cloned().unwrap_or(usual));
        let shown = painter.nth_part(Self::SERIES, index, painter.states(), look);
        let look = Look::clone(&shown).with_radius(shown.radius().unwrap_or(radius.into()));
        shown.with_look(look)
    }

    /// Draws areas and bars first, so that they hide no line or dot.
    pub(super) fn draw_series(&self, painter: &mut Painter<'_>, plot: &Plot) {
        let em = painter.font_size();
        let line_width = |series: &ChartSeries| series.width().unwrap_or(em / 8.0);
        let lines = self.of_type(&[ChartType::Line, ChartType::Area]).map(|(index, own)| (index, own, plot.line(own)));
        let lines = Vec::from_iter(lines);
        for &(index, series, ref line) in lines.iter().filter(|(_, own, _)| self.type_of(own) == ChartType::Area) {
            let part = self.series_part(painter, index, 0.0);
            let own = series.fill().filter(|_| !part.is_restyled());
            let opacity = part.opacity().unwrap_or(1.0) * if own.is_some() { 1.0 } else { 0.2 };
            let fill = own.or(part.background()).cloned().unwrap_or(Color::TRANSPARENT.into());
            let area = plot.area(line, line_width(series));
            faded(painter, part, opacity, plot.rect, |painter| painter.fill_path(&area, FillRule::NonZero, fill));
        }
        for (index, shift, width) in self.bars(painter, plot) {
            let part = self.series_part(painter, index, (width / 6.0).min(0.2 * em));
            painter
                .clipped(plot.rect, 0.0, |painter| plot.draw_bars(painter, &self.series[index], &part, shift, width));
        }
        for (index, series, line) in lines {
            let (part, width) = (self.series_part(painter, index, 0.0), line_width(series));
            if let Some(color) = part.background().cloned().filter(|_| width > 0.0) {
                // A line along an edge keeps its width.
                let (clip, opacity) = (plot.rect.inset(-width), part.opacity().unwrap_or(1.0));
                faded(painter, part, opacity, clip, |painter| draw_line(painter, &line, width, &color));
            }
        }
        for (index, series) in self.of_type(&[ChartType::Scatter]) {
            let width = plot.whole(series.width().unwrap_or(0.4 * em));
            let part = self.series_part(painter, index, width / 2.0);
            for dot in plot.dots(series, width).into_iter().take_while(|_| Work::Shapes.spend(1, 300)) {
                painter.draw_part(&part, dot);
            }
        }
    }

    /// The index of each series of bars, how far the middle of its bars lies from their x, and their width.
    fn bars(&self, painter: &Painter<'_>, plot: &Plot) -> Vec<(usize, f32, f32)> {
        let (count, pixel) = (self.of_type(&[ChartType::Bar]).count() as f32, plot.pixel as f32);
        let slot = (plot.bar_spacing * plot.x.slope.abs()).min(plot.rect.width.into()) as f32;
        let bars = self.of_type(&[ChartType::Bar]);
        if slot < 3.0 * pixel * count {
            // Gaps between bars this thin would show as stripes.
            return bars.map(|(index, _)| (index, 0.0, (slot / pixel).ceil().max(1.0) * pixel)).collect();
        }
        let room = (0.75 * slot / count / pixel).floor() * pixel;
        let gap = if count > 1.0 && room > 4.0 * pixel { plot.whole(room / 16.0) } else { 0.0 };
        let width =
            |series: &ChartSeries| plot.whole(series.width().unwrap_or(4.0 * painter.font_size())).min(room - gap);
        let mut edge = -self.of_type(&[ChartType::Bar]).map(|(_, series)| width(series) + gap).sum::<f32>() / 2.0;
        let place = |(index, series)| {
            let middle = edge + (width(series) + gap) / 2.0;
            edge += width(series) + gap;
            (index, middle * plot.x.slope.signum() as f32, width(series))
        };
        bars.map(place).collect()
    }
}

/// Has `draw` draw within `clip` at an opacity, in place of a part's box.
pub(super) fn faded(
    painter: &mut Painter<'_>,
    part: ShownPart,
    opacity: f32,
    clip: Rect,
    draw: impl FnOnce(&mut Painter<'_>),
) {
    let part = part.with_look(Look::new().with_opacity(opacity));
    painter.draw_part_with(&part, clip, |painter, _| painter.clipped(clip, 0.0, draw));
}
