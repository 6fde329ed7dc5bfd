//! Finds the values at a pointer or at a chosen x, and shows them in a box.

use super::captions::Captions;
use super::legend::SIGN;
use super::plot::Plot;
use super::summary::Bounds;
use super::{Chart, ChartSeries, ChartType};
use crate::widgets::look::{centered, mirrored};
use crate::{Color, Insets, Look, Painter, Point, Rect, Shadow, Size, ThemeColor};

/// Where a readout stands. Its y tells apart dots that have the same x, and may be NaN.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    fn of(series: &ChartSeries, index: usize) -> Self {
        Self { x: series.x(index), y: series.y(index) }
    }
}

/// The item with the least distance. One whose distance is NaN comes last.
fn nearest<T>(items: impl Iterator<Item = T>, distance: impl Fn(&T) -> f64) -> Option<T> {
    items.map(|item| (distance(&item).abs(), item)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

impl Chart {
    /// Whether a series has a value for each x along it, as a line has and a cloud of dots has not.
    fn is_continuous(&self, series: &ChartSeries) -> bool {
        series.is_sorted() && self.type_of(series) != ChartType::Scatter
    }

    /// The value that a pointer means. In a column of pixels that holds many, that may be a spike.
    pub(super) fn spot_at(&self, plot: &Plot, point: Point) -> Option<Spot> {
        let [x, y] = [point.x.clamp(plot.rect.x, plot.rect.right()), point.y].map(f64::from);
        let distance = |spot: &Spot| {
            let down = Some(plot.y.place(spot.y) - y).filter(|down| !down.is_nan());
            libm::hypot(plot.x.place(spot.x) - x, down.unwrap_or(plot.rect.height.into()))
        };
        let best = |series: &ChartSeries| {
            if !self.is_continuous(series) {
                let dots = series.scan(plot.x.range).map(|index| Spot::of(series, index));
                return nearest(dots.filter(|dot| plot.y.range.contains(dot.y)), distance);
            }
            let (at, shown) = (plot.x.value(x), series.within(plot.x.range));
            let sides = series.around(Bounds::of([at])).filter(|index| shown.contains(index));
            let next = nearest(sides.take(3), |&index| series.x(index) - at);
            let column = series.within(Bounds::of([-1.0, 1.0].map(|by| plot.x.value(x + by * plot.pixel))));
            let spikes = series.ys.extremes(column.clone()).into_iter();
            let spikes = spikes.filter(|index| column.len() > 2 && column.contains(index) && shown.contains(index));
            nearest(next.into_iter().chain(spikes).map(|index| Spot::of(series, index)), distance)
        };
        nearest(self.series.iter().filter_map(best), distance)
    }

    /// The first value within `xs`, or the last.
    pub(super) fn spot_within(&self, xs: Bounds, is_first: bool) -> Option<Spot> {
        let order = |a: &Spot, b: &Spot| if is_first { a.x.total_cmp(&b.x) } else { b.x.total_cmp(&a.x) };
        let best = |series: &ChartSeries| match series.is_sorted() {
            true if is_first => series.within(xs).next().map(|index| Spot::of(series, index)),
            true => series.within(xs).next_back().map(|index| Spot::of(series, index)),
            false => series.scan(xs).map(|index| Spot::of(series, index)).min_by(order),
        };
        self.series.iter().filter_map(best).min_by(order)
    }

    /// Each series that reaches a spot, with its nearest value.
    fn values_at(&self, spot: Spot) -> impl Iterator<Item = (usize, Spot)> {
        let here = Bounds::of([spot.x]);
        self.series.iter().enumerate().filter_map(move |(place, series)| {
            let index = if self.is_continuous(series) && series.within(here).is_empty() {
                let sides = series.around(here).filter(|_| series.x_bounds().contains(spot.x));
                nearest(sides, |&index| series.x(index) - spot.x)
            } else {
                nearest(series.scan(here), |&index| series.y(index) - spot.y)
            };
            Some((place, Spot::of(series, index?)))
        })
    }

    /// The readout as one line.
    pub(super) fn describe(&self, plot: &Plot, spot: Spot) -> String {
        let values = self.values_at(spot).map(|(index, own)| {
            let value = self.notation.reading(&self.y, plot.y.range, own.y);
            format!("{} {value}", self.series[index].name()).trim().to_owned()
        });
        format!("{}: {}", self.notation.reading(&self.x, plot.x.range, spot.x), Vec::from_iter(values).join("; "))
    }

    pub(super) fn draw_readout(&self, painter: &mut Painter<'_>, captions: &mut Captions, plot: &Plot, spot: Spot) {
        let (em, values) = (painter.font_size(), Vec::from_iter(self.values_at(spot)));
        let muted = painter.theme().color(ThemeColor::Muted);
        let width = plot.whole(painter.part_size(Self::CURSOR, Size::new(em / 16.0, 0.0)).width);
        let mut line = plot.upright(spot.x, width);
        if plot.bar_spacing > 0.0 {
            let [from, to] = [-0.5, 0.5].map(|by| plot.x.place_within(spot.x + by * plot.bar_spacing));
            line = plot.upright(spot.x, (to - from).abs().max(width));
        }
        // A band over bars must not hide them.
        let color = muted.faded(if line.width > 4.0 * width { 0.12 } else { 0.6 });
        let cursor = painter.part(Self::CURSOR, Look::new().with_background(color));
        painter.draw_part(&cursor, line);

        for &(index, Spot { x, y }) in &values {
            if self.type_of(&self.series[index]) != ChartType::Bar
                && plot.x.range.contains(x)
                && plot.y.range.contains(y)
            {
                let color = self.series_part(painter, index, 0.0).background().cloned().unwrap_or(muted.into());
                let look = Look::new().with_background(color).with_border(em / 8.0, ThemeColor::Background);
                let marker = painter.nth_part(Self::MARKER, index, painter.states(), look.with_radius(em));
                let size = painter.part_size(Self::MARKER, Size::new(0.75 * em, 0.75 * em));
                painter.draw_part(&marker, centered(Point::new(plot.x.place_within(x), plot.y.place_within(y)), size));
            }
        }
        let rows = values.iter().map(|&(index, own)| (index, self.notation.reading(&self.y, plot.y.range, own.y)));
        let heading = self.notation.reading(&self.x, plot.x.range, spot.x);
        self.draw_box(painter, captions, &heading, rows.collect(), |painter, size| {
            plot.beside(painter, line, size, 0.6 * em)
        });
    }

    /// Draws a heading over as many rows, each the index of a series and its value, as the node has room for.
    fn draw_box(
        &self,
        painter: &mut Painter<'_>,
        captions: &mut Captions,
        heading: &str,
        mut rows: Vec<(usize, String)>,
        place: impl FnOnce(&Painter<'_>, Size) -> Rect,
    ) {
        let (em, part) = (painter.font_size(), Self::READOUT);
        let own_padding = if painter.part_padding(part).is_some() { [0.0; 2] } else { [0.3 * em, 0.5 * em] };
        let Insets { top, right, bottom, left } = painter.part_padding(part).unwrap_or(own_padding.into());
        let head = captions.size(painter, part, heading);
        let line = head.height + painter.round_to_pixels(em / 8.0);
        rows.truncate((((painter.rect().height - top - bottom) / line) as usize).saturating_sub(1).max(1));
        let widths = Vec::from_iter(rows.iter().map(|(index, value)| {
            [self.series[*index].name(), value].map(|text| captions.size(painter, part, text).width)
        }));
        let row_width = |&[name, value]: &[f32; 2]| SIGN * em + name + value + if name > 0.0 { 0.75 * em } else { 0.0 };
        let width = widths.iter().map(row_width).fold(head.width, f32::max) + left + right;
        let size = Size::new(width.min(painter.rect().width), (rows.len() + 1) as f32 * line + top + bottom);

        let look = Look::new().with_background(ThemeColor::Background).with_color(ThemeColor::Text);
        let look = look.with_border(em / 16.0, ThemeColor::Border).with_radius(painter.theme().radius() * em / 20.0);
        let shadow = Shadow::new().with_offset(0.0, em / 8.0).with_blur(em / 2.0).with_color(Color::BLACK.faded(0.16));
        let shown = painter.part(part, look.with_box_shadows([shadow]));
        painter.draw_part_with(&shown, place(painter, size), |painter, inside| {
            let inside = inside.inset(own_padding);
            let mut row = Rect { height: line, ..inside };
            let rect = mirrored(painter, Rect { width: head.width.min(row.width), ..row }, row);
            captions.draw(painter, part, heading, rect);
            for ((index, value), [name_width, value_width]) in rows.iter().zip(widths) {
                row.y += line;
                self.draw_sign(painter, *index, row, em);
                let name =
                    Rect { x: row.x + SIGN * em, width: name_width.min(row.width - SIGN * em - value_width), ..row };
                if name.width > 0.0 {
                    captions.draw(painter, part, self.series[*index].name(), mirrored(painter, name, row));
                }
                let rect = mirrored(painter, Rect { x: row.right() - value_width, width: value_width, ..row }, row);
                captions.draw(painter, part, value, rect);
            }
        });
    }
}
