//! Shares a number field's box among its buttons, its number and its unit, and draws the last two.

use super::NumberField;
use super::step_button::StepButton;
use crate::widgets::text_field::muted;
use crate::{Look, Measurement, Measurer, NodeView, Painter, Rect, Size, Widget, Width};

/// In ems: the room between a button and the text, that before the unit, and the most that a digit usually takes.
const BESIDE_BUTTON: f32 = 0.125;
const BEFORE_UNIT: f32 = 0.3;
const DIGIT: f32 = 0.65;
/// In ems, the padding at each side of a field.
const PADDING: f32 = 0.75;

impl NumberField {
    /// The size of the unit's box, and the room for that and the gap before it.
    fn unit_room(&self, measurer: &mut Measurer<'_>) -> (Measurement, f32) {
        let text = measurer.inside_part(Self::UNIT, |measurer| measurer.text_in(&self.unit, Width::Natural));
        let padding = measurer.part_padding(Self::UNIT).unwrap_or_default();
        let size = Size::new(
            text.size().width + padding.left + padding.right,
            text.size().height + padding.top + padding.bottom,
        );
        let whole =
            Measurement::new(size.width, size.height).with_baseline(padding.top + text.baseline().unwrap_or(0.0));
        (whole, if self.unit().is_empty() { 0.0 } else { size.width + BEFORE_UNIT * measurer.font_size() })
    }

    fn shows_unit(&self) -> bool {
        let shows_placeholder = self.text().is_empty() && !self.placeholder().is_empty();
        !self.unit().is_empty() && !shows_placeholder
    }

    /// Keeps the text clear of the buttons and the unit.
    pub(super) fn make_room(&self, view: &NodeView<'_>, measurer: &mut Measurer<'_>) {
        let (whole, content) = (view.rect(), view.content_rect());
        let taken =
            if self.has_buttons() { StepButton::width_in(view) + BESIDE_BUTTON * view.font_size() } else { 0.0 };
        let [left, right] = [content.x, whole.right() - content.right()].map(|padding| (taken - padding).max(0.0));
        let unit = if self.shows_unit() { self.unit_room(measurer).1 } else { 0.0 };
        match view.is_right_to_left() {
            true => self.field.set_margins(left + unit, right),
            false => self.field.set_margins(left, right + unit),
        }
    }

    pub(super) fn draw(&self, painter: &mut Painter<'_>) {
        self.make_room(&{ **painter }, &mut painter.measurer(Width::Natural));
        self.field.draw(painter);
        if !self.shows_unit() {
            return;
        }
        let (number, measurer) = (self.field.text_rect(painter), &mut painter.measurer(Width::Natural));
        let ((unit, room), baseline) = (self.unit_room(measurer), self.field.measure(measurer).baseline());
        let y = number.y + baseline.unwrap_or(0.0) - unit.baseline().unwrap_or(0.0);
        let Size { width, height } = unit.size();
        let x = if painter.is_right_to_left() { number.x - room } else { number.right() + room - width };
        let part = painter.part(Self::UNIT, Look::new().with_color(muted(painter)));
        let rect = painter.part_rect(Self::UNIT, Rect::new(x, y, width, height));
        // Rounding alone must not wrap it.
        let draw =
            |painter: &mut Painter<'_>, room: Rect| painter.text(&self.unit, Rect { width: room.width + 0.01, ..room });
        painter.clipped(painter.rect(), 0.0, |painter| painter.draw_part_with(&part, rect, draw));
    }

    /// It has room for the longest number in its range, so that neither typing nor data changes its size.
    pub(super) fn measure_all(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let (em, line) = (measurer.font_size(), self.field.measure(measurer));
        let length =
            |bound| self.notation.write(bound, self.scale.fixed_decimals().unwrap_or(2), self.grouping).chars().count();
        let (least, most) = self.scale.range().into_inner();
        let digits = [(self.min(), least), (self.max(), most)].map(|(set, bound)| set.map_or(8, |_| length(bound)));
        let button = StepButton::width(em, |part, usual| measurer.part_size(part, usual));
        let buttons = if self.has_buttons() { 2.0 * (button + (BESIDE_BUTTON - PADDING) * em).max(0.0) } else { 0.0 };
        let beside = buttons + self.unit_room(measurer).1;
        let (natural, least) = (beside + DIGIT * em * digits[0].max(digits[1]).max(4) as f32, beside + 2.0 * em);
        let width = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => least,
            Width::AtMost(width) => width.min(natural).max(least),
        };
        Measurement::new(width, line.size().height).with_baseline(line.baseline().unwrap_or(0.0))
    }
}
