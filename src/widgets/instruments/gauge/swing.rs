//! How the needle makes its way to a new value.

use std::time::Duration;

use crate::{Easing, Painter};

/// It is a function of the time, so the frame rate changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swing {
    /// The value as of the last update.
    pub to: Option<f64>,
    from: f64,
    start: Duration,
    length: Duration,
}

impl Swing {
    /// The way from where the needle is now. With no value before or after, there is none to go.
    pub fn towards(self, to: Option<f64>, now: Duration, length: Duration) -> Self {
        let Some((old, _)) = self.to.zip(to) else { return Self { to, ..Self::default() } };
        let gone = now.saturating_sub(self.start);
        let from = if gone < self.length { self.at(gone.div_duration_f32(self.length), old) } else { old };
        Self { to, from, start: now, length }
    }

    /// Where the needle is on its way to `value`.
    pub fn shown(self, painter: &mut Painter<'_>, value: f64) -> f64 {
        self.at(painter.progress(self.start, self.length), value)
    }

    fn at(self, progress: f32, value: f64) -> f64 {
        value + (self.from - value) * f64::from(1.0 - Easing::EaseOut.at(progress))
    }
}
