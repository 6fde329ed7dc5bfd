//! The rows under a chart that name its series.

use super::captions::Captions;
use super::{Chart, ChartType};
use crate::widgets::look::{centered, mirrored};
use crate::{Insets, Look, Painter, Point, Rect, Size};

/// The room for a series' sign and the gap after it, in ems.
pub(super) const SIGN: f32 = 1.125;

/// The index of a series, and where in its row its name starts and how wide that is.
type Entry = (usize, f32, f32);

impl Chart {
    /// Draws the sign of a series at the start of `row`: a dash, a square or a dot.
    pub(super) fn draw_sign(&self, painter: &mut Painter<'_>, index: usize, row: Rect, em: f32) {
        let [width, height, radius] = match self.type_of(&self.series[index]) {
            ChartType::Line => [0.75, 0.1875, 0.1],
            ChartType::Area | ChartType::Bar => [0.625, 0.625, 0.125],
            ChartType::Scatter => [0.5, 0.5, 0.25],
        }
        .map(|ems| ems * em);
        let part = self.series_part(painter, index, radius);
        let sign = centered(Point::new(row.x + 0.375 * em, row.center().y), Size::new(width, height));
        painter.draw_part(&part, mirrored(painter, sign, row));
    }

    /// Draws as many rows as fit in the lowest two fifths of `room`, and returns what is left.
    pub(super) fn draw_legend(&self, painter: &mut Painter<'_>, captions: &mut Captions, room: Rect) -> Rect {
        let em = painter.font_size();
        let Insets { top, right, bottom, left } = painter.part_padding(Self::LEGEND).unwrap_or_default();
        let (most, mut line) = (room.width - left - right, 0.0_f32);
        // Each row has its width and its entries.
        let mut rows: Vec<(f32, Vec<Entry>)> = Vec::new();
        for (index, series) in self.series.iter().enumerate().filter(|(_, own)| self.legend && !own.name().is_empty()) {
            let size = captions.size(painter, Self::LEGEND, series.name());
            let width = (SIGN * em + size.width).min(most);
            line = line.max(size.height);
            match rows.last_mut().filter(|(used, _)| used + em + width <= most) {
                Some((used, entries)) => {
                    entries.push((index, *used + em, width));
                    *used += em + width;
                }
                None => rows.push((width, vec![(index, 0.0, width)])),
            }
        }
        rows.truncate(((0.4 * room.height - top - bottom) / line) as usize);
        let Some(widest) = rows.iter().map(|(width, _)| *width).reduce(f32::max).filter(|_| most > SIGN * em) else {
            return room;
        };
        let size = Size::new(widest + left + right, rows.len() as f32 * line + top + bottom);
        let rect = centered(Point::new(room.center().x, room.bottom() - size.height / 2.0), size);
        let shown = painter.part(Self::LEGEND, Look::new().with_color(painter.color()));
        painter.draw_part_with(&shown, rect, |painter, inside| {
            for (row, (used, entries)) in rows.into_iter().enumerate() {
                for (index, start, width) in entries {
                    let x = inside.center().x - used / 2.0 + start;
                    let entry = mirrored(painter, Rect::new(x, inside.y + row as f32 * line, width, line), inside);
                    self.draw_sign(painter, index, entry, em);
                    let name = mirrored(painter, entry.inset([0.0, 0.0, 0.0, SIGN * em]), entry);
                    captions.draw(painter, Self::LEGEND, self.series[index].name(), name);
                }
            }
        });
        room.inset([0.0, 0.0, size.height + 0.5 * em, 0.0])
    }
}
