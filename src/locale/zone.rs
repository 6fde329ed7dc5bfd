//! The system's time zone, which only a window and a kiosk give cause to ask for.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Moment;

impl Moment {
    /// The same instant at the offset that the system's time zone has then, or in UTC if that cannot be found.
    pub(crate) fn in_system_zone(self) -> Self {
        let instant = Timestamp::from_second(self.unix_seconds().floor() as i64);
        self.with_offset(instant.map_or(0, |instant| TimeZone::system().to_offset(instant).seconds()))
    }
}
