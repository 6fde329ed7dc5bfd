//! Reads the system's clock.

use std::time::{Duration, SystemTime};

use crate::Moment;

impl Moment {
    /// The system's date and time, in its time zone. A window and a kiosk keep [`Ui::now`](crate::Ui::now) at this, so it is
    /// needed only before they start, or in a loop of your own.
    pub fn from_system() -> Self {
        utc(Duration::ZERO).in_system_zone()
    }
}

/// What the system's clock read `ago`.
pub(super) fn utc(ago: Duration) -> Moment {
    let seconds = match SystemTime::now().duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => after.as_secs_f64(),
        Err(before) => -before.duration().as_secs_f64(),
    };
    Moment::new(seconds - ago.as_secs_f64(), 0)
}
