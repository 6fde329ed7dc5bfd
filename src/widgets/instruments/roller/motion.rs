//! How a roller follows a pointer, and how it comes to rest. Distances are in rows.

use std::time::Duration;

use crate::Pointer;

/// A fling goes as far as its first speed would take it in this many seconds.
const COAST: f64 = 0.325;
const MOST_ROWS_A_SECOND: f64 = 300.0;
/// A drag's speed is taken over this long before its release.
const LOOK_BACK: Duration = Duration::from_millis(100);
const SNAP: Duration = Duration::from_millis(200);

/// The pointer that holds the wheel.
#[derive(Clone, Debug)]
pub(super) struct Grip {
    pub pointer: Pointer,
    /// Where the wheel was when the pointer took hold of it.
    pub origin: f64,
    pub position: f64,
    /// The recent times and positions.
    trail: Vec<(Duration, f64)>,
}

impl Grip {
    pub fn new(pointer: Pointer, position: f64) -> Self {
        Self { pointer, origin: position, position, trail: Vec::new() }
    }

    pub fn move_to(&mut self, position: f64, now: Duration) {
        self.position = position;
        self.trail.retain(|&(time, _)| now - time <= LOOK_BACK);
        self.trail.push((now, position));
    }

    /// How much further the wheel would coast if it were let go now.
    pub fn fling(&self, now: Duration) -> f64 {
        let earlier = self.trail.iter().find(|&&(time, _)| now - time <= LOOK_BACK);
        // Moves that arrive in one burst tell no speed.
        let earlier = earlier.filter(|&&(time, _)| now - time >= Duration::from_millis(5));
        let speed = earlier.map_or(0.0, |&(time, position)| (self.position - position) / (now - time).as_secs_f64());
        COAST * speed.clamp(-MOST_ROWS_A_SECOND, MOST_ROWS_A_SECOND)
    }
}

/// The way to the chosen option. It is a function of the time, so the frame rate changes nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    /// How far from that option it starts.
    from: f64,
    pub start: Duration,
    pub length: Duration,
}

impl Glide {
    pub fn snap(from: f64, start: Duration) -> Self {
        Self { from, start, length: SNAP }
    }

    /// One that sets out at the speed of a fling which would coast for `coast` rows, as far as it can.
    pub fn flung(from: f64, start: Duration, coast: f64) -> Self {
        let share = if coast.abs() < 0.5 { 0.0 } else { (from / coast).abs().min(1.0) };
        // A cubic curve starts at three times its mean speed.
        Self { from, start, length: SNAP.max(Duration::from_secs_f64(3.0 * COAST * share)) }
    }

    /// How far from the option it is.
    pub fn offset(self, now: Duration) -> f64 {
        let left = 1.0 - now.saturating_sub(self.start).div_duration_f64(self.length).min(1.0);
        self.from * left * left * left
    }

    /// Whether it spins so freely that a press is meant to stop it, and not to pick a row.
    pub fn is_spinning(self, now: Duration) -> bool {
        self.length > SNAP && self.offset(now).abs() > 0.25
    }
}

/// Where the wheel shows when it is dragged to `position`. Past an end it gives a little, and ever less.
pub(super) fn resisted(position: f64, last: f64) -> f64 {
    let inside = position.clamp(0.0, last);
    let past = position - inside;
    inside + 0.5 * past / (1.0 + past.abs())
}
