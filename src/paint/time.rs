//! Lets what a widget paints depend on the time and on the mouse. Reading either is what has it painted again.

use std::time::Duration;

use super::Painter;
use crate::geometry::{Point, Rect};

/// The least step of the clock.
const INSTANT: Duration = Duration::from_nanos(1);

impl Painter<'_> {
    fn expire_at(&mut self, time: Duration) {
        self.list.expires = Some(self.list.expires.map_or(time, |other| other.min(time)));
    }

    /// The [UI's clock](crate::Ui::time). A widget that reads it is painted in every frame while it is on screen.
    pub fn time(&mut self) -> Duration {
        self.expire_at(self.now.saturating_add(INSTANT));
        self.now
    }

    /// How much of `length` has passed since `start`, from 0 to 1. The widget is painted again until that is 1.
    pub fn progress(&mut self, start: Duration, length: Duration) -> f32 {
        if self.now >= start.saturating_add(length) {
            return 1.0;
        }
        self.expire_at(self.now.max(start).saturating_add(INSTANT));
        if length.is_zero() { 0.0 } else { self.now.saturating_sub(start).div_duration_f32(length) }
    }

    /// How many whole periods have passed since `start`. The widget is painted again when the next has, and the UI
    /// sleeps until then.
    pub fn ticks(&mut self, start: Duration, period: Duration) -> u64 {
        let (passed, period) = (self.now.saturating_sub(start).as_nanos(), period.max(INSTANT).as_nanos());
        let left = Duration::from_nanos(u64::try_from(period - passed % period).unwrap_or(u64::MAX));
        self.expire_at(self.now.max(start).saturating_add(left));
        (passed / period) as u64
    }

    /// The same as [`ticks`](Self::ticks), but it stops at `most`, and the widget is then painted no more.
    pub fn ticks_up_to(&mut self, start: Duration, period: Duration, most: u64) -> u64 {
        let passed = self.now.saturating_sub(start).as_nanos() / period.max(INSTANT).as_nanos();
        if passed >= most.into() { most } else { self.ticks(start, period) }
    }

    /// Tells that the time changes nothing outside this part of the widget, such as a caret. The UI sleeps while that is out
    /// of sight.
    pub fn set_moving_part(&mut self, part: Rect) {
        self.list.moving_part = Some(self.told(part));
    }

    /// Where the mouse is in the node while it [hovers](crate::NodeView::is_hovered) over it. A widget that reads it is
    /// painted again when it moves.
    pub fn mouse(&mut self) -> Option<Point> {
        self.list.follows_mouse = true;
        self.mouse
    }
}
