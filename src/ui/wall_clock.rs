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

/// Gives an instant the offset that a time zone has then.
type Zone = fn(Moment) -> Moment;

pub(super) struct WallClock {
    last_set: Reading,
    /// Small corrections are measured from here, so that they add up to a jump in the end.
    last_jump: Reading,
    jumps: u64,
    /// Whether a window or a kiosk set it last, so that it is read in the system's time zone.
    is_from_system: bool,
    /// Finds that zone's offset. Only reading the clock puts it here, so a program that never does links no code for zones.
    in_system_zone: Cell<Option<Zone>>,
}

impl Default for WallClock {
    fn default() -> Self {
        let start = Reading { moment: Moment::new(START_SECONDS, 0), time: Duration::ZERO };
        Self { last_set: start, last_jump: start, jumps: 0, is_from_system: false, in_system_zone: Cell::new(None) }
    }
}

impl WallClock {
    fn in_zone(&self, moment: Moment) -> Moment {
        self.in_system_zone.get().map_or(moment, |in_system_zone| in_system_zone(moment))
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
        let clock = &self.wall_clock;
        #[cfg(any(feature = "window", feature = "kiosk"))]
        clock.in_system_zone.set(Some(Moment::in_system_zone));
        let now = clock.last_set.at(self.time());
        if clock.is_from_system { clock.in_zone(now) } else { now }
    }

    /// Sets the date and the time of day. No timer or animation feels it. A window or a kiosk sets them back when it next wakes.
    pub fn set_now(&mut self, now: Moment) {
        let (reading, clock) = (Reading { moment: now, time: self.time() }, &mut self.wall_clock);
        (clock.last_set, clock.is_from_system) = (reading, false);
        if !now.is_within(LEAST_JUMP, clock.last_jump.at(reading.time)) {
            clock.last_jump = reading;
            clock.jumps += 1;
            // Any widget may have read the date.
            self.tree.forget_all();
        }
    }

    /// Changes when [`set_now`](Self::set_now) changes the offset, or has moved the time by half a second.
    #[cfg(any(feature = "data", test))]
    pub(crate) fn clock_epoch(&self) -> u64 {
        self.wall_clock.jumps
    }
}

#[cfg(any(feature = "window", all(feature = "kiosk", target_os = "linux")))]
impl Ui {
    /// Keeps the wall clock at the system's.
    pub(crate) fn follow_system_time(&mut self, utc: Moment) {
        /// Two clocks are never read at quite the same time, and following that noise would turn this one back.
        const NOISE: Duration = Duration::from_millis(100);

        let now = self.wall_clock.in_zone(utc);
        if !now.is_within(NOISE, self.wall_clock.last_set.at(self.time())) {
            self.set_now(now);
        }
        self.wall_clock.is_from_system = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_corrections_are_no_jump_until_they_add_up() {
        let mut ui = Ui::new();
        let epochs = [(); 3].map(|()| {
            ui.advance(Duration::from_secs(60));
            ui.set_now(ui.now().later_by(Duration::from_millis(200)));
            ui.clock_epoch()
        });
        assert_eq!(epochs, [0, 0, 1]);
    }

    #[cfg(feature = "window")]
    #[test]
    fn summer_time_and_a_step_of_the_system_s_clock_are_jumps_and_noise_is_not() {
        let mut ui = Ui::new();
        ui.wall_clock.in_system_zone.set(Some(|utc| utc.with_offset(if utc.unix_seconds() < 2.0 { 0 } else { 3600 })));
        let epochs = [0.0, 0.97, 2.0, 3.02, 1000.0].map(|seconds| {
            ui.follow_system_time(Moment::new(seconds, 0));
            ui.advance(Duration::from_secs(1));
            ui.clock_epoch()
        });
        assert_eq!(epochs, [1, 1, 2, 2, 3]);
    }
}
