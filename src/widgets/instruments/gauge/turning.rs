//! How a pointer turns a dial.

use super::Gauge;
use super::face::Face;
use super::paint::{MOST_DECIMALS, decimals_of};
use crate::{Context, Event, Point, Pointer, PointerEvent};

/// Within this share of the radius, a pointer has no direction to speak of.
const DEAD_ZONE: f32 = 0.15;
/// A press takes hold only outside this share of the radius.
const RING: f32 = 0.4;

/// The pointer that holds a dial.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    pointer: Pointer,
    /// A finger turns nothing until it is clear that it has not come to scroll.
    is_turning: bool,
    /// Whether it went down on the thumb and has yet to turn it. Until then the value stays exactly as it is.
    is_on_thumb: bool,
    /// The pointer's last angle.
    angle: f32,
    /// The angle that it asks for. This runs on past the ends, so the value stays at an end while the pointer crosses the gap.
    wound: f32,
    value_before: f64,
}

impl Gauge {
    pub(super) fn follow_pointer(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let face = Face::new(self, context);
        match (event, &mut self.grip) {
            (Event::Press(at), _) if at.pointer.is_primary() => {
                self.grip = self.grip_at(at, face, context.font_size());
                if self.grip.is_some_and(|grip| grip.is_turning) {
                    self.turn(at.position, face, context);
                }
                return self.grip.is_some();
            }
            (Event::DragStart(at) | Event::DragUnclaimed(at), Some(grip)) if grip.pointer == at.pointer => {
                let (Point { x, y }, out) = (at.position - at.start, face.direction(grip.angle));
                let is_around = (x * out.y - y * out.x).abs() > (x * out.x + y * out.y).abs();
                grip.is_turning |= grip.is_on_thumb || is_around || matches!(event, Event::DragUnclaimed(_));
                return grip.is_turning;
            }
            (Event::Move(at), Some(grip)) if grip.pointer == at.pointer => {
                if grip.is_turning {
                    self.turn(at.position, face, context);
                }
            }
            (Event::Release(at), &mut Some(grip)) if grip.pointer == at.pointer => {
                // Data may have changed the value since the last move.
                if grip.is_turning || !grip.is_on_thumb {
                    self.turn(at.position, face, context);
                }
                self.let_go(grip, context);
            }
            (Event::Cancel(pointer), &mut Some(grip)) if grip.pointer == *pointer => self.let_go(grip, context),
            (Event::Click(_), _) => {}
            _ => return false,
        }
        true
    }

    /// A press takes hold on the thumb or along the scale, and not in the middle or in the gap.
    fn grip_at(&self, press: &PointerEvent, face: Face, em: f32) -> Option<Grip> {
        let ((angle, distance), own) = (face.polar(press.position), self.angle_of(self.dial.value()));
        let away = press.position - face.point(own, face.rail);
        let reach =
            face.thumb.width.max(face.thumb.height) / 2.0 + if press.pointer.is_touch() { 0.5 * em } else { 0.0 };
        let is_on_thumb = away.x.abs().max(away.y.abs()) <= reach;
        let is_on_scale = (-5.0..=face.sweep + 5.0).contains(&angle)
            && (RING * face.radius..=face.radius + 0.5 * em).contains(&distance);
        (is_on_thumb || is_on_scale).then(|| Grip {
            pointer: press.pointer,
            is_turning: !press.pointer.is_touch(),
            is_on_thumb,
            angle,
            wound: if is_on_thumb { own } else { angle },
            value_before: self.value_as_set(),
        })
    }

    fn turn(&mut self, to: Point, face: Face, context: &mut Context<'_>) {
        let (angle, distance) = face.polar(to);
        let Some(grip) = &mut self.grip else { return };
        let angle = if distance > DEAD_ZONE * face.radius { angle } else { grip.angle };
        let turned = angle - std::mem::replace(&mut grip.angle, angle);
        if turned == 0.0 && grip.is_on_thumb {
            return;
        }
        grip.is_on_thumb = false;
        let wound = grip.wound + turned - 360.0 * (turned / 360.0).round();
        // A pointer that has gone once round past an end has met the thumb again.
        let inside = wound.clamp(0.0, face.sweep);
        grip.wound = inside + (wound - inside) % 360.0;
        // Three digits are finer than a hand, and leave a value that reads well.
        let before = self.value_as_set();
        self.set_value(self.value_at((inside / face.sweep * 1e3).round().into()));
        self.value = self.value();
        if self.dial.value() != before {
            context.emit(Self::CHANGED, self.dial.value());
        }
    }

    /// The value that is so many thousandths along the scale, without the noise of the sum.
    fn value_at(&self, part: f64) -> f64 {
        let (min, max) = (self.min(), self.max());
        let value = (min * (1e3 - part) + max * part) / 1e3;
        match decimals_of((max - min) / 1e3).max(decimals_of(min)) {
            _ if part == 0.0 => min,
            _ if part == 1e3 => max,
            MOST_DECIMALS => value,
            // Adding zero takes the sign from a zero.
            decimals => format!("{value:.*}", usize::from(decimals)).parse().unwrap_or(value) + 0.0,
        }
    }

    fn let_go(&mut self, grip: Grip, context: &mut Context<'_>) {
        self.grip = None;
        if self.value_as_set() != grip.value_before && context.is_heard(Self::COMMITTED) {
            context.emit(Self::COMMITTED, self.dial.value());
        }
    }
}
