//! Fits the plot between its labels, and draws the axes, the grid and the limit lines.

use super::axis::MOST_TICKS;
use super::captions::Captions;
use super::marks::faded;
use super::scale::{Interval, Scale};
use super::summary::Bounds;
use super::{Chart, ChartAxis, ChartType};
use crate::widgets::look::mirrored;
use crate::{Look, Painter, Path, Point, Rect, Size, Stroke, ThemeColor};

/// Where the data is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plot {
    /// Its edges are on whole pixels.
    pub rect: Rect,
    pub x: Scale,
    pub y: Scale,
    /// The design units that a pixel takes.
    pub pixel: f64,
    /// The room along x of each group of bars, or 0 if there are none.
    pub bar_spacing: f64,
}

impl Plot {
    /// The nearest length that is one or more whole pixels.
    pub fn whole(&self, length: f32) -> f32 {
        ((f64::from(length) / self.pixel).round().max(1.0) * self.pixel) as f32
    }

    /// Where bars and areas start.
    pub fn base(&self) -> f64 {
        self.y.place_within(0.0).into()
    }

    /// An upright line across it, which lies inside it.
    pub fn upright(&self, x: f64, width: f32) -> Rect {
        let left = (self.x.place_within(x) - width / 2.0).min(self.rect.right() - width).max(self.rect.x);
        Rect { x: left, width, ..self.rect }
    }

    fn level(&self, y: f64, height: f32) -> Rect {
        Rect { y: self.y.place_within(y) - height / 2.0, height, ..self.rect }
    }
}

pub(super) struct Tick {
    value: f64,
    label: String,
    size: Size,
}

/// The design units that a pixel takes, which is the least length that rounding gives.
fn pixel_size(painter: &Painter<'_>) -> f32 {
    let lengths = std::iter::successors(Some(1.0 / 1024.0), |length| Some(length * 2.0));
    lengths.take(32).map(|length| painter.round_to_pixels(length)).find(|&pixel| pixel > 0.0).unwrap_or(1.0)
}

/// The bounds that an axis needs for its named places.
fn named(axis: &ChartAxis) -> Bounds {
    axis.labels().len().checked_sub(1).map_or(Bounds::EMPTY, |last| Bounds::of([0.0, last as f64]))
}

fn wanted_ticks(axis: &ChartAxis, fitting: f32) -> usize {
    axis.ticks().unwrap_or((fitting as u8).clamp(1, MOST_TICKS)).into()
}

impl Chart {
    fn x_range(&self, bar_spacing: f64) -> Bounds {
        let data = self.series.iter().fold(named(&self.x), |all, series| all.union(series.x_bounds()));
        self.x.range(Bounds { min: data.min - bar_spacing / 2.0, max: data.max + bar_spacing / 2.0 })
    }

    fn y_range(&self, xs: Bounds) -> Bounds {
        let mut data = self.limits.iter().filter_map(|limit| limit.y).fold(named(&self.y), Bounds::with);
        for series in &self.series {
            let shown = Some(series.within(xs)).filter(|shown| !shown.is_empty());
            data = data.union(series.ys.bounds(shown.unwrap_or_else(|| series.around(xs))));
        }
        if self.of_type(&[ChartType::Area, ChartType::Bar]).next().is_some() {
            data = data.with(0.0);
            data.max += f64::from(data.length() == 0.0);
        }
        self.y.range(data)
    }

    fn ticks(
        &self,
        painter: &mut Painter<'_>,
        captions: &mut Captions,
        axis: &ChartAxis,
        range: Bounds,
        interval: Interval,
    ) -> Vec<Tick> {
        let ticks = if axis.visible() { interval.ticks(axis, range, &self.notation) } else { Vec::new() };
        let tick = |(value, label): (f64, String)| Tick {
            value,
            size: captions.box_size(painter, Self::LABEL, &label),
            label,
        };
        ticks.into_iter().map(tick).collect()
    }

    /// As many ticks along x as have room for their labels.
    fn x_ticks(&self, painter: &mut Painter<'_>, captions: &mut Captions, scale: Scale, mut count: usize) -> Vec<Tick> {
        let gap = painter.font_size() * if self.x.labels().is_empty() { 1.0 } else { 0.3 };
        if !self.x.time() && self.series.iter().all(|series| series.is_counted()) {
            count = count.min(scale.range.length() as usize).max(1);
        }
        loop {
            let ticks = self.ticks(painter, captions, &self.x, scale.range, Interval::new(&self.x, scale.range, count));
            let has_room = |pair: &[Tick]| {
                let apart = (pair[1].value - pair[0].value) * scale.slope.abs();
                apart as f32 >= pair[0].size.width.midpoint(pair[1].size.width) + gap
            };
            if count == 1 || ticks.windows(2).all(has_room) {
                return ticks;
            }
            count = count * 3 / 4;
        }
    }

    /// Draws all that lies around the data and under it, in `room`. There is no plot if that leaves no pixel.
    pub(super) fn draw_axes(&self, painter: &mut Painter<'_>, captions: &mut Captions, room: Rect) -> Option<Plot> {
        let room = self.draw_titles(painter, captions, room);
        let (em, line) = (painter.font_size(), captions.box_size(painter, Self::LABEL, "0").height);
        let (gap, above) = (0.4 * em, if self.y.visible() { line / 2.0 } else { em / 8.0 });
        let below = if self.x.visible() { line + gap } else { above };
        let [top, bottom] = [room.y + above, room.bottom() - below].map(|y| painter.round_to_pixels(y));

        let bar_spacing =
            self.of_type(&[ChartType::Bar]).map(|(_, bars)| bars.spacing()).reduce(f64::min).unwrap_or(0.0);
        let mut xs = self.x_range(bar_spacing);
        let across = wanted_ticks(&self.x, room.width / em / if self.x.labels().is_empty() { 4.0 } else { 1.0 });
        if self.of_type(&[ChartType::Scatter]).count() == self.series.len() {
            xs = Interval::new(&self.x, xs, across).round(&self.x, xs);
        }
        let (ys, height) = (self.y_range(xs), bottom - top);
        let down = wanted_ticks(&self.y, (height / line / 1.6).min(5.0 + height / line / 8.0));
        let interval = Interval::new(&self.y, ys, down.min((height / line / 1.2) as usize).max(1));
        let ys = if self.y.visible() { interval.round(&self.y, ys) } else { ys };
        let y_ticks = self.ticks(painter, captions, &self.y, ys, interval);

        let widest = y_ticks.iter().map(|tick| tick.size.width).fold(0.0, f32::max).min(room.width / 2.0);
        let start = if self.y.visible() { widest + gap } else { em / 8.0 };
        let end = if self.x.visible() { gap } else { em / 8.0 };
        let rect = mirrored(painter, room.inset([0.0, end, 0.0, start]), room);
        let [left, right] = [rect.x, rect.right()].map(|x| painter.round_to_pixels(x));
        let plot = (left < right && top < bottom).then(|| Plot {
            rect: Rect::new(left, top, right - left, height),
            x: Scale::new(xs, [left, right], self.x.is_backwards() != painter.is_right_to_left()),
            y: Scale::new(ys, [bottom, top], self.y.is_backwards()),
            // No screen has more columns.
            pixel: pixel_size(painter).max((right - left) / 32_768.0).into(),
            bar_spacing,
        })?;
        let x_ticks = self.x_ticks(painter, captions, plot.x, across);
        self.draw_grid(painter, &plot, [&x_ticks, &y_ticks]);

        let shown = painter.part(Self::LABEL, Look::new().with_color(ThemeColor::Muted));
        for Tick { value, label, size } in y_ticks {
            let (width, y) = (size.width.min(widest), plot.y.place_within(value) - size.height / 2.0);
            let rect = mirrored(painter, Rect::new(room.x + widest - width, y, width, size.height), room);
            captions.draw_box(painter, (Self::LABEL, &shown), &label, rect);
        }
        let mut last = Rect::default();
        for Tick { value, label, size } in x_ticks {
            let width = size.width.min(room.width);
            let x = (plot.x.place_within(value) - width / 2.0).min(room.right() - width).max(room.x);
            // One that has been moved in from the edge may have come too near its neighbour.
            if last.width == 0.0 || x >= last.right() + gap / 2.0 || x + width + gap / 2.0 <= last.x {
                last = Rect::new(x, bottom + gap, width, size.height);
                captions.draw_box(painter, (Self::LABEL, &shown), &label, last);
            }
        }
        Some(plot)
    }

    /// Returns the room that is left.
    fn draw_titles(&self, painter: &mut Painter<'_>, captions: &mut Captions, mut room: Rect) -> Rect {
        for (axis, is_above) in [(&self.y, true), (&self.x, false)] {
            if axis.visible() && !axis.title().is_empty() {
                let Size { width, height } = captions.box_size(painter, Self::TITLE, axis.title());
                let (width, taken) = (width.min(room.width), height + 0.25 * painter.font_size());
                let (corner, insets) = match is_above {
                    true => (room.origin(), [taken, 0.0, 0.0, 0.0]),
                    false => {
                        (Point::new(room.center().x - width / 2.0, room.bottom() - height), [0.0, 0.0, taken, 0.0])
                    }
                };
                if taken < room.height {
                    let shown = painter.part(Self::TITLE, Look::new().with_color(ThemeColor::Muted));
                    let rect = mirrored(painter, Rect::at(corner, Size::new(width, height)), room);
                    captions.draw_box(painter, (Self::TITLE, &shown), axis.title(), rect);
                    room = room.inset(insets);
                }
            }
        }
        room
    }

    fn draw_grid(&self, painter: &mut Painter<'_>, plot: &Plot, [x_ticks, y_ticks]: [&[Tick]; 2]) {
        let back = painter.part(Self::PLOT, Look::new());
        painter.draw_part(&back, plot.rect);
        let (theme, hairline) = (painter.theme(), Size::new(0.0, painter.font_size() / 16.0));
        let color = theme.color(ThemeColor::Border);
        let grid = painter.part(Self::GRID, Look::new().with_background(color.faded(0.6)));
        let width = plot.whole(painter.part_size(Self::GRID, hairline).height);
        if self.x.grid() && plot.bar_spacing == 0.0 {
            x_ticks.iter().for_each(|tick| painter.draw_part(&grid, plot.upright(tick.value, width)));
        }
        if self.y.grid() {
            y_ticks.iter().for_each(|tick| painter.draw_part(&grid, plot.level(tick.value, width)));
        }
        if self.x.visible() {
            let color = color.mix(theme.color(ThemeColor::Muted), 0.5);
            let axis = painter.part(Self::AXIS, Look::new().with_background(color));
            let zero = if plot.y.range.contains(0.0) { 0.0 } else { plot.y.value(plot.rect.bottom().into()) };
            painter.draw_part(&axis, plot.level(zero, plot.whole(painter.part_size(Self::AXIS, hairline).height)));
        }
    }

    pub(super) fn draw_limits(&self, painter: &mut Painter<'_>, captions: &mut Captions, plot: &Plot) {
        let (em, area) = (painter.font_size(), plot.rect);
        let width = plot.whole(painter.part_size(Self::LIMIT, Size::new(0.0, em / 16.0)).height);
        let pen = Stroke::new(width).with_dashes([0.375, 0.25].map(|ems| plot.whole(ems * em)));
        for (index, limit) in self.limits.iter().enumerate() {
            let look = Look::new().with_color(limit.color().cloned().unwrap_or(ThemeColor::Danger.into()));
            let shown = painter.nth_part(Self::LIMIT, index, painter.states(), look);
            let level = limit.y.filter(|&y| plot.y.range.contains(y)).map(|y| (plot.level(y, width), true));
            let upright = limit.x.filter(|&x| plot.x.range.contains(x)).map(|x| (plot.upright(x, width), false));
            for (line, is_level) in level.into_iter().chain(upright) {
                let [x, y] = [line.x, line.y].map(|edge| painter.round_to_pixels(edge));
                let path = match is_level {
                    true => Path::builder().move_to(x, y + width / 2.0).line_to(area.right(), y + width / 2.0),
                    false => Path::builder().move_to(x + width / 2.0, y).line_to(x + width / 2.0, area.bottom()),
                };
                let color = shown.color().cloned().unwrap_or(ThemeColor::Danger.into());
                faded(painter, shown.clone(), shown.opacity().unwrap_or(1.0), area.inset(-width), |painter| {
                    painter.stroke_path(&path.build(), pen.clone(), color);
                });
                if limit.label().is_empty() {
                    continue;
                }
                let size = captions.box_size(painter, Self::LIMIT, limit.label());
                let (size, gap) = (Size::new(size.width.min(area.width), size.height), em / 8.0);
                let rect = if is_level {
                    let top = Some(y - gap - size.height).filter(|&top| top >= area.y).unwrap_or(y + width + gap);
                    mirrored(painter, Rect::at(Point::new(area.right() - size.width - gap, top), size), area)
                } else {
                    plot.beside(painter, line, size, 2.0 * gap)
                };
                captions.draw_box(painter, (Self::LIMIT, &shown), limit.label(), rect);
            }
        }
    }
}

impl Plot {
    /// A box at the top, after an upright line if there is room, and otherwise before it. It stays in the node if it can.
    pub fn beside(&self, painter: &Painter<'_>, line: Rect, size: Size, gap: f32) -> Rect {
        let (line, all) = (mirrored(painter, line, self.rect), mirrored(painter, painter.rect(), self.rect));
        let after = Some(line.right() + gap).filter(|left| left + size.width <= self.rect.right());
        let left = after.unwrap_or(line.x - gap - size.width).max(all.x);
        let top = (self.rect.y + gap / 2.0).min(all.bottom() - size.height).max(0.0);
        mirrored(painter, Rect::at(Point::new(left, top), size), self.rect)
    }
}
