//! Draws a gauge. What has no size from a style grows with the radius.

use super::Gauge;
use super::face::Face;
use crate::widgets::chart::ticks::RoundStep;
use crate::widgets::instruments::drawing::{draw_shape, part_line};
use crate::widgets::look::{centered, halo};
use crate::{Brush, Look, NodeView, Painter, Part, Path, Point, Rect, Size, Text, ThemeColor, Width, Work};

/// The most numbered ticks. A step that would give more is passed over for a round one.
const MOST_TICKS: f64 = 100.0;
pub(super) const MOST_DECIMALS: u8 = 12;

/// The fewest decimals that write a number, but for the noise of sums.
pub(super) fn decimals_of(number: f64) -> u8 {
    let is_enough = |&decimals: &u8| {
        let scaled = number * libm::exp10(decimals.into());
        (scaled - scaled.round()).abs() <= 1e-6 * scaled.abs()
    };
    (0..MOST_DECIMALS).find(is_enough).unwrap_or(MOST_DECIMALS)
}

/// Into how many parts a step can be cut so that each is a round number.
fn round_parts(step: f64) -> i32 {
    let digits = (step / libm::exp10(libm::log10(step).floor() - 1.0)).round();
    match digits as u8 {
        20 | 40 | 80 => 4,
        15 | 30 | 45 | 60 | 90 => 3,
        _ => 5,
    }
}

fn fill(painter: &mut Painter<'_>, part: Part, brush: impl Into<Brush>, path: &Path) {
    let shown = painter.part(part, Look::new().with_background(brush));
    draw_shape(painter, &shown, path);
}

fn size_of(painter: &mut Painter<'_>, part: Part, text: &Text) -> Size {
    let padding = painter.part_padding(part).unwrap_or_default();
    let size = painter.measurer(Width::Natural).inside_part(part, |measurer| measurer.text(text).size());
    Size::new(size.width + padding.left + padding.right + 0.01, size.height + padding.top + padding.bottom + 0.01)
}

fn write(painter: &mut Painter<'_>, (part, index): (Part, usize), color: impl Into<Brush>, text: &Text, rect: Rect) {
    let shown = painter.nth_part(part, index, painter.states(), Look::new().with_color(color));
    painter.draw_part_with(&shown, rect, |painter, room| painter.text(text, room));
}

fn overlaps(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

impl Gauge {
    pub(super) fn paint_face(&self, painter: &mut Painter<'_>) {
        let face = Face::new(self, painter);
        if face.radius <= 0.0 {
            return;
        }
        let angle = self.value().map(|value| self.angle_of(self.swing.shown(painter, value)));
        self.paint_track(painter, face, angle);
        let (values, step) = self.ticks();
        let inside = self.paint_ticks(painter, face, &values, step);
        let decimals = values.first().map_or(0, |&first| decimals_of(step).max(decimals_of(first)));
        let labels = self.paint_labels(painter, face, &values, decimals, inside - 0.03 * face.radius);
        self.paint_reading(painter, face, &labels);
        if self.needle {
            Self::paint_needle(painter, face, angle, inside);
        }
        if let Some(angle) = angle.filter(|_| self.adjustable) {
            let (rect, side) = (centered(face.point(angle, face.rail), face.thumb), face.thumb.width);
            let own = Look::new().with_background(ThemeColor::Background).with_border(0.15 * side, painter.accent());
            let thumb = painter.part(Self::THUMB, own.with_radius(side));
            halo(painter, (0, painter.states()), rect, thumb.radius().unwrap_or_default(), thumb.emphasis());
            painter.draw_part(&thumb, rect);
        }
    }

    fn paint_track(&self, painter: &mut Painter<'_>, face: Face, angle: Option<f32>) {
        let arc = |view: &NodeView<'_>, part, from, to| {
            face.arc(from, to, view.part_size(part, Size::new(0.0, face.thickness)).height)
        };
        fill(painter, Self::TRACK, ThemeColor::Border, &face.arc(0.0, face.sweep, face.thickness));
        for (index, band) in self.bands.iter().enumerate() {
            let [from, to] =
                [band.from.unwrap_or(self.min()), band.to.unwrap_or(self.max())].map(|end| self.angle_of(end));
            if from != to {
                let own = Look::new().with_background(band.color.clone());
                let shown = painter.nth_part(Self::BAND, index, painter.states(), own);
                draw_shape(painter, &shown, &arc(painter, Self::BAND, from.min(to), from.max(to)));
            }
        }
        if let Some(angle) = angle.filter(|&angle| angle > 0.0) {
            // It would hide the bands, so it leaves the value to a needle or a thumb, or else is thinner than they are.
            let has_pointer = self.needle || self.adjustable;
            let (own, share) = match self.bands.is_empty() {
                true => (Look::new().with_background(painter.accent()), 1.0),
                false if has_pointer => (Look::new(), 1.0),
                false => (Look::new().with_background(painter.color()), 0.4),
            };
            let (shown, usual) = (painter.part(Self::FILL, own), Size::new(0.0, share * face.thickness));
            draw_shape(painter, &shown, &face.arc(0.0, angle, painter.part_size(Self::FILL, usual).height));
        }
    }

    /// The values of the numbered ticks, and the distance between two.
    fn ticks(&self) -> (Vec<f64>, f64) {
        let (min, max) = (self.min(), self.max().max(self.min()));
        match self.tick_step {
            Some(0.0) => (Vec::new(), 0.0),
            _ if min == max => (vec![min], 0.0),
            Some(step) if (max - min) / step <= MOST_TICKS => {
                let steps = 0..=((max - min) / step + 1e-9) as u8;
                (steps.map(|count| min + f64::from(count) * step).collect(), step)
            }
            _ => {
                let step = RoundStep::new(min, max, (self.sweep / 30.0).max(2.0) as usize);
                (step.ticks(min, max).collect(), step.size())
            }
        }
    }

    /// Returns the radius at which the ticks end inside.
    fn paint_ticks(&self, painter: &mut Painter<'_>, face: Face, values: &[f64], step: f64) -> f32 {
        let radius = face.radius;
        let outer = face.rail - face.thickness / 2.0 - 0.035 * radius;
        let major = painter.part_size(Self::MAJOR_TICK, Size::new(0.016 * radius, 0.08 * radius));
        let minor = painter.part_size(Self::MINOR_TICK, Size::new(0.01 * radius, 0.04 * radius));
        let parts = self.minor_ticks.map_or_else(|| round_parts(step), |count| i32::from(count) + 1);
        let (Some(&first), true) = (values.first(), Work::Shapes.spend(values.len(), 5000 + 200 * parts as usize))
        else {
            return outer;
        };
        // The scale may start some way before its first round number.
        let between = (1 - parts..values.len() as i32 * parts).filter(|count| count % parts != 0 && step > 0.0);
        let between = between.map(|count| first + step * f64::from(count) / f64::from(parts));
        let slack = 1e-9 * step;
        let between = Vec::from_iter(between.filter(|value| (self.min() - slack..=self.max() + slack).contains(value)));
        for (part, size, values) in [(Self::MINOR_TICK, minor, &between[..]), (Self::MAJOR_TICK, major, values)] {
            let ends = [(outer - size.height).max(0.0), outer].map(|distance| (distance, size.width));
            let path = values.iter().fold(Path::builder(), |path, &value| face.spoke(path, self.angle_of(value), ends));
            if !values.is_empty() {
                fill(painter, part, ThemeColor::Muted, &path.build());
            }
        }
        outer - major.height
    }

    /// Labels lie just inside `outer`. Where they would touch, only every second or third is written, and so on. It
    /// returns their boxes.
    fn paint_labels(
        &self,
        painter: &mut Painter<'_>,
        face: Face,
        values: &[f64],
        decimals: u8,
        outer: f32,
    ) -> Vec<Rect> {
        let font_size = (0.125 * face.radius).max(0.625 * painter.font_size()).min(0.2 * face.radius);
        let mut labels = Vec::from_iter(values.iter().map(|&value| {
            let text = part_line(painter, Self::LABEL, self.language.number(value, decimals), font_size);
            let (size, angle) = (size_of(painter, Self::LABEL, &text), self.angle_of(value));
            // Digits are about 0.6 of their line high.
            let Point { x, y } = face.direction(angle);
            let depth = (x * size.width).abs() / 2.0 + (y * 0.6 * size.height).abs() / 2.0;
            (centered(face.point(angle, outer - depth), size), text, angle)
        }));
        // On a whole circle the end meets the start.
        let start = labels.first().map_or(0.0, |&(.., angle)| angle);
        labels.pop_if(|&mut (.., angle)| angle - start > 359.9);
        let is_clear = |&every: &usize| {
            let boxes =
                Vec::from_iter(labels.iter().step_by(every).map(|(rect, ..)| rect.inset([0.15 * rect.height, -1.0])));
            boxes.len() < 2 || boxes.iter().zip(boxes.iter().cycle().skip(1)).all(|(&a, &b)| !overlaps(a, b))
        };
        let every = (1..labels.len()).find(is_clear).unwrap_or(labels.len().max(1));
        // One that is too long for the face would cover the rest.
        let kept = Vec::from_iter(labels.iter().step_by(every).filter(|(rect, ..)| rect.width < outer));
        for (index, (rect, text, _)) in kept.iter().enumerate() {
            write(painter, (Self::LABEL, index), ThemeColor::Muted, text, *rect);
        }
        kept.into_iter().map(|&(rect, ..)| rect).collect()
    }

    /// The value as it is written.
    fn reading(&self) -> String {
        let for_range = || (2.0 - libm::log10(self.max() - self.min()).floor()).clamp(0.0, MOST_DECIMALS.into()) as u8;
        let decimals = self.decimals.unwrap_or_else(|| match self.step().filter(|_| self.adjustable) {
            Some(step) => decimals_of(step).max(decimals_of(self.min())),
            None if self.max() > self.min() => for_range(),
            None => self.value().map_or(0, decimals_of),
        });
        self.value().map_or_else(|| "–".to_owned(), |value| self.language.number(value, decimals))
    }

    /// It goes under the needle's hub, or else in the middle, and shrinks to keep clear of the labels.
    fn paint_reading(&self, painter: &mut Painter<'_>, face: Face, labels: &[Rect]) {
        let radius = face.radius;
        let has_ticks = self.tick_step != Some(0.0);
        let (size, width) = match (self.needle, has_ticks) {
            (true, _) => (0.24, if face.sweep > 200.0 { 0.95 } else { 1.6 }),
            (false, true) => (0.34, 0.9),
            (false, false) => (0.48, 1.4),
        };
        let value = part_line(painter, Self::READING, self.reading(), size * radius);
        let unit = part_line(painter, Self::UNIT, &self.unit, (0.5 * size).max(0.13) * radius);
        let [high, low] =
            [(Self::READING, &value), (Self::UNIT, &unit)].map(|(part, text)| size_of(painter, part, text));
        let top = match self.needle {
            true if face.sweep > 300.0 => 0.1 * radius,
            true => (super::face::height(face.sweep) - 1.0) * radius - high.height - 0.85 * low.height,
            false => -0.6 * high.height,
        };
        let between_labels = |top: f32, height: f32| {
            let rect = Rect::new(-width * radius / 2.0, top, width * radius, height).moved(face.center);
            let beside = labels.iter().filter(|&&label| overlaps(label.inset([0.2 * label.height, 0.0]), rect));
            let room = beside.map(|label| (label.center().x - face.center.x).abs() - label.width / 2.0 - 0.04 * radius);
            let half = room.fold(rect.width / 2.0, f32::min).max(0.2 * radius);
            Rect { x: face.center.x - half, width: 2.0 * half, ..rect }
        };
        write(painter, (Self::READING, 0), painter.color(), &value, between_labels(top, high.height));
        if !self.unit.is_empty() {
            let rect = between_labels(top + high.height - 0.15 * low.height, low.height);
            write(painter, (Self::UNIT, 0), ThemeColor::Muted, &unit, rect);
        }
    }

    fn paint_needle(painter: &mut Painter<'_>, face: Face, angle: Option<f32>, length: f32) {
        if let Some(angle) = angle {
            let size = painter.part_size(Self::NEEDLE, Size::new(0.055 * face.radius, length + 0.03 * face.radius));
            let upright =
                face.spoke(Path::builder(), face.sweep / 2.0, [(0.0, size.width), (size.height, size.width / 4.0)]);
            let brush = painter.color();
            painter.rotated(angle - face.sweep / 2.0, face.center, |painter| {
                fill(painter, Self::NEEDLE, brush, &upright.build())
            });
        }
        let size = painter.part_size(Self::HUB, Size::new(0.14 * face.radius, 0.14 * face.radius));
        fill(painter, Self::HUB, painter.color(), &Path::circle(face.center, size.width / 2.0));
    }
}
