//! The date and the time of day, which run with the UI's clock from where they were last set.

use std::cell::Cell;
use std::time::Duration;

use super::Ui;
use crate::locale::Moment;

/// 2000-01-01T12:00:00Z.
const START_SECONDS: f64 = 946_728_000.0;
/// What waits for the next minute may be this far out before it is told.
const LEAST_JUMP: Duration = Duration::from_millis(500);

/// What the wall clock read at some time of the UI's clock.
#[derive(Clone, Copy)]
struct Reading {
    moment: Moment,
    time: Duration,
}

impl Reading {
    fn at(self, time: Duration) -> Moment {
        self.moment.later_by(time.saturating_sub(self.time))
    }
}

pub(super) struct WallClock {
    last_set: Reading,
    /// Small corrections are measured from here, so that they add up to a jump in the end.
    last_jump: Reading,
    jumps: u64,
    was_read: Cell<bool>,
}

impl Default for WallClock {
    fn default() -> Self {
        let start = Reading { moment: Moment::new(START_SECONDS, 0), time: Duration::ZERO };
        Self { last_set: start, last_jump: start, jumps: 0, was_read: Cell::new(false) }
    }
}

impl Ui {
    /// The date and the time of day. They run with the [UI's clock](Self::time), from 2000-01-01T12:00:00Z until they are
    /// [set](Self::set_now). A window and a kiosk keep them at the system's, in its time zone.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let mut ui = rimlight::Ui::new();
    /// ui.set_now("2024-12-31T23:59:30+01:00".parse()?);
    /// ui.advance(Duration::from_secs(45));
    /// assert_eq!(ui.now().to_string(), "2025-01-01T00:00:15+01:00");
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    pub fn now(&self) -> Moment {
        self.wall_clock.was_read.set(true);
        self.wall_clock.last_set.at(self.time())
    }

    /// Sets the date and the time of day. No timer or animation feels it.
    pub fn set_now(&mut self, now: Moment) {
        let (reading, clock) = (Reading { moment: now, time: self.time() }, &mut self.wall_clock);
        clock.last_set = reading;
        if !now.is_within(LEAST_JUMP, clock.last_jump.at(reading.time)) {
            clock.last_jump = reading;
            clock.jumps += 1;
        }
    }

    /// Changes when [`set_now`](Self::set_now) changes the offset, or has moved the time by half a second.
    pub(crate) fn clock_epoch(&self) -> u64 {
        self.wall_clock.jumps
    }
}
