//! Moves a chart's readout with a pointer or with keys.

use super::Chart;
use super::readout::Spot;
use super::summary::Bounds;
use crate::widgets::hold::Hold;
use crate::widgets::look::is_plain;
use crate::{Action, Context, Event, Point, Pointer, Value};

#[derive(Clone, Debug, Default)]
pub(super) struct Input {
    hold: Hold,
    /// The pointer that drags the readout, and where it is. The readout stays there as the data moves.
    pub drag: Option<(Pointer, Point)>,
    /// Whether a key has moved the readout since the mouse last moved.
    pub ignores_mouse: bool,
}

impl Chart {
    fn select(&mut self, spot: Option<Spot>, context: &mut Context<'_>) {
        let before = self.selected();
        self.selected = spot;
        if self.selected() != before {
            context.emit(Self::CHANGED, self.selected());
        }
    }

    fn drag_to(&mut self, pointer: Pointer, point: Point, context: &mut Context<'_>) {
        self.input.drag = Some((pointer, point));
        self.select(self.plot.get().and_then(|plot| self.spot_at(&plot, point)), context);
    }

    /// Goes to the nearest value that is at least this share of the axis onwards or back, or else to the furthest.
    fn step(&mut self, share: f64, context: &mut Context<'_>) -> bool {
        let Some(range) = self.plot.get().map(|plot| plot.x.range) else { return false };
        let is_onwards = share.is_sign_positive();
        let next = match self.selected().filter(|&x| range.contains(x)).map(|x| x + share * range.length()) {
            Some(x) if is_onwards => {
                self.spot_within(Bounds { min: if share == 0.0 { x.next_up() } else { x }, ..range }, true)
            }
            Some(x) => self.spot_within(Bounds { max: if share == 0.0 { x.next_down() } else { x }, ..range }, false),
            None => self.spot_within(range, is_onwards).filter(|_| share.abs() <= 1.0),
        };
        let Some(spot) = next.or_else(|| self.spot_within(range, !is_onwards)) else { return false };
        self.select(Some(spot), context);
        true
    }

    fn key(&mut self, key: &str, context: &mut Context<'_>) -> bool {
        let rightwards = if self.x.is_backwards() == context.is_right_to_left() { 0.0 } else { -0.0 };
        let is_used = match key {
            "ArrowRight" => self.step(rightwards, context),
            "ArrowLeft" => self.step(-rightwards, context),
            "PageDown" => self.step(0.1, context),
            "PageUp" => self.step(-0.1, context),
            "End" => self.step(2.0, context),
            "Home" => self.step(-2.0, context),
            "Escape" if self.selected.is_some() => {
                self.select(None, context);
                true
            }
            _ => false,
        };
        self.input.ignores_mouse |= is_used;
        is_used
    }

    pub(super) fn take(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if self.input.hold.shuts_out(event, context) {
            return true;
        }
        let dragger = self.input.drag.map(|(pointer, _)| pointer);
        match event {
            Event::Key(key) => return is_plain(key) && self.key(key.key(), context),
            Event::Action(Action::Increment) => return self.step(0.0, context),
            Event::Action(Action::Decrement) => return self.step(-0.0, context),
            &Event::Action(Action::SetValue(Value::Number(x))) => self.select(Self::spot_of(x), context),
            Event::Hover(_) => {
                self.input.ignores_mouse = false;
                return false;
            }
            Event::Press(at) => return at.pointer.is_primary(),
            Event::DragStart(at) if at.pointer.is_touch() && is_upright(at.position - at.start) => return false,
            Event::DragStart(at) | Event::DragUnclaimed(at) if at.pointer.is_primary() => {
                self.drag_to(at.pointer, at.position, context);
            }
            Event::LongPress(at) if at.pointer.is_touch() => self.drag_to(at.pointer, at.position, context),
            Event::Move(at) | Event::Release(at) if dragger == Some(at.pointer) => {
                self.drag_to(at.pointer, at.position, context);
                self.input.drag.take_if(|_| matches!(event, Event::Release(_)));
            }
            Event::Cancel(pointer) if dragger == Some(*pointer) => self.input.drag = None,
            Event::Click(at) if at.pointer.is_primary() => {
                let plot = self.plot.get().filter(|plot| plot.rect.inset(-context.font_size()).contains(at.position));
                let spot = plot.and_then(|plot| self.spot_at(&plot, at.position));
                let is_there = |spot: &Spot| {
                    self.selected.is_some_and(|old| old.x == spot.x && (old.y.is_nan() || old.y == spot.y))
                };
                let is_scatter = self
                    .series
                    .iter()
                    .any(|own| own.chart_type().unwrap_or(self.chart_type()) == super::ChartType::Scatter);
                self.select(
                    spot.filter(|spot| if is_scatter { !is_there(spot) } else { Some(spot.x) != self.selected() }),
                    context,
                );
            }
            _ => return false,
        }
        true
    }
}

/// A finger that goes this way has come to scroll.
fn is_upright(by: Point) -> bool {
    by.y.abs() > by.x.abs()
}
