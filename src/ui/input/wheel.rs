//! Gives a run of wheel steps to the node that used the first, whatever comes under the mouse meanwhile.

use std::time::Duration;

use crate::geometry::{PixelPoint, Point};
use crate::input::{Pointer, Wheel};
use crate::limits;
use crate::render::NodeKey;
use crate::ui::{Event, PointerEvent, Ui};

/// The design units that one notch of a wheel scrolls.
const NOTCH: f32 = 48.0;
/// A pause of this length ends a run.
const PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub(super) struct WheelRun {
    owner: NodeKey,
    at: PixelPoint,
    started: Duration,
    last_step: Duration,
}

impl Ui {
    pub(super) fn wheel(&mut self, at: PixelPoint, wheel: Wheel) -> bool {
        self.pointers.note_mouse_at(at);
        let (target, now) = (self.node_at(at), self.clock.now());
        let event = |ui: &Ui, key| {
            let (slot, modifiers) = (&ui.tree.slots[key], ui.dispatch.modifiers());
            let position = slot.local(at);
            let Point { x, y } = match wheel {
                Wheel::Notches(x, y) => Point::new(x * NOTCH, y * NOTCH),
                Wheel::Pixels(x, y) => slot.local(PixelPoint::new(at.x + x, at.y + y)) - position,
            };
            let place = PointerEvent { pointer: Pointer::Mouse, position, start: position, count: 0, modifiers };
            Event::Wheel(place, Point::new(limits::COORDINATE.clamp(x), limits::COORDINATE.clamp(y)))
        };
        let run = self.pointers.wheel_run.take().filter(|run| {
            now - run.last_step < PAUSE && !self.is_far(Pointer::Mouse, run.at, at) && self.takes_pointers(run.owner)
        });
        // A script's steps may take no time, and could then never reach a view around one that is at its end.
        let kept = run.filter(|run| self.deliver(run.owner, &event(self, run.owner)) || now > run.started);
        let run = kept.or_else(|| {
            let asked = run.map(|run| run.owner);
            let owner = self.bubble_by(target?.0, |ui, key| Some(key) != asked && ui.deliver(key, &event(ui, key)))?;
            Some(WheelRun { owner, at, started: now, last_step: now })
        });
        if let Some(run) = run {
            self.pointers.note_scrolling(run.owner, &self.tree);
            self.pointers.wheel_run = Some(WheelRun { last_step: now, ..run });
        }
        run.is_some()
    }
}
