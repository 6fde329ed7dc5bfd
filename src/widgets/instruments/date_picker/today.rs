//! Keeps the date of the wall clock for a widget, which can read only the UI's clock as it paints.

use std::cell::Cell;
use std::time::Duration;

use crate::{Date, Painter, Ui};

const DAY: Duration = Duration::from_secs(86_400);
const INSTANT: Duration = Duration::from_nanos(1);

#[derive(Clone, Debug)]
pub(super) struct Today {
    /// The date when the wall clock was read, and the time at which that day ends.
    read: (Date, Duration),
    date: Cell<Date>,
}

impl Today {
    pub fn unknown() -> Self {
        Self { read: (Date::MIN, Duration::MAX), date: Cell::new(Date::MIN) }
    }

    pub fn date(&self) -> Date {
        self.date.get()
    }

    /// What the wall clock says now, if that is news.
    pub fn changed(&self, ui: &Ui) -> Option<Self> {
        let now = ui.now();
        let gone = (now.unix_seconds() + f64::from(now.offset_seconds())).rem_euclid(DAY.as_secs_f64());
        let left = DAY.saturating_sub(Duration::from_micros((gone * 1e6).round() as u64));
        let read @ (date, midnight) = (now.into(), ui.time().saturating_add(left));
        let is_known = (date, date) == (self.read.0, self.date()) && midnight.abs_diff(self.read.1).as_millis() == 0;
        (!is_known).then(|| Self { read, date: Cell::new(date) })
    }

    /// Brings the date up to the painter's time, and has the widget painted again at the next midnight.
    pub fn follow(&self, painter: &mut Painter<'_>) {
        let (date, midnight) = self.read;
        if painter.progress(midnight.saturating_sub(INSTANT), INSTANT) == 1.0 {
            let days = i32::try_from(painter.ticks(midnight, DAY) + 1).ok();
            self.date.set(days.and_then(|days| date.checked_add_days(days)).unwrap_or(Date::MAX));
        }
    }
}
