//! Runs the UI's clock, and keeps frames to the display's rate.

use std::time::{Duration, Instant};

use crate::Ui;

pub(crate) struct Pace {
    /// When the UI's clock was last brought up to date.
    ticked: Instant,
    interval: Duration,
    next_frame: Instant,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        let mut pace = Self { ticked: now, interval: Duration::ZERO, next_frame: now };
        pace.set_rate(None);
        pace
    }

    /// A display that gives no rate, or one that no display has, is taken to run at 60 Hz.
    pub fn set_rate(&mut self, millihertz: Option<u32>) {
        let rate = millihertz.filter(|rate| (10_000..=1_000_000).contains(rate));
        self.interval = Duration::from_secs(1000) / rate.unwrap_or(60_000);
    }

    pub fn tick(&mut self, ui: &mut Ui, now: Instant) {
        ui.pass_time(now - std::mem::replace(&mut self.ticked, now), false);
    }

    /// Whether a frame may be drawn now, in which case one is counted. The first after a rest need not wait.
    pub fn take_frame(&mut self, now: Instant) -> bool {
        let due = self.next_frame <= now;
        if due {
            self.next_frame = if now < self.next_frame + self.interval { self.next_frame } else { now } + self.interval;
        }
        due
    }

    /// When to wake for a UI with this deadline. Nothing can be shown before the next frame, so it waits for that.
    pub fn wake_time(&self, deadline: Duration) -> Option<Instant> {
        let asked = self.ticked.checked_add(deadline)?;
        Some(match self.next_frame > self.ticked {
            true => asked.max(self.next_frame),
            false if deadline < Duration::from_micros(1) => self.ticked + self.interval,
            false => asked,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_always_moves_is_drawn_at_the_rate_of_the_display_however_late_each_wake_up_is() {
        let (start, mut ui) = (Instant::now(), Ui::new());
        let (mut pace, mut now, mut frames) = (Pace::new(start), start, 0);
        pace.set_rate(Some(50_000));
        while now < start + Duration::from_secs(2) {
            pace.tick(&mut ui, now);
            frames += u32::from(pace.take_frame(now));
            assert!(!pace.take_frame(now));
            now = pace.wake_time(Duration::ZERO).unwrap() + Duration::from_millis(3);
        }
        assert_eq!((frames, ui.time().as_millis()), (100, 1983));
    }
}
