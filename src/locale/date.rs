//! A day of the Gregorian calendar.

use std::fmt;
use std::str::FromStr;

use super::Moment;
use super::moment::{DAY_SECONDS, days_before};
use crate::error::{Error, Result};

/// A day of the Gregorian calendar in the years 0 to 9999, with no time and no zone. It is written `2024-12-31`.
///
/// ```
/// use rimlight::Date;
///
/// let payday: Date = "2024-01-31".parse()?;
/// assert_eq!(payday.checked_add_months(1), Date::new(2024, 2, 29));
/// assert_eq!(payday.weekday(), 3);
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: i32,
    month: u8,
    day: u8,
}

impl Date {
    /// The first day of the year 0.
    pub const MIN: Self = Self { year: 0, month: 1, day: 1 };
    /// The last day of the year 9999.
    pub const MAX: Self = Self { year: 9999, month: 12, day: 31 };

    /// The date, if there is such a day. Months and days count from 1.
    pub fn new(year: i32, month: u8, day: u8) -> Option<Self> {
        let date = Self { year, month, day };
        let has_month = (Self::MIN.year..=Self::MAX.year).contains(&year) && (1..=12).contains(&month);
        (has_month && (1..=date.days_in_month()).contains(&day)).then_some(date)
    }

    /// The year.
    pub fn year(self) -> i32 {
        self.year
    }

    /// The month, from 1 to 12.
    pub fn month(self) -> u8 {
        self.month
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u8 {
        self.day
    }

    /// The day of the week, from 1 for Monday to 7 for Sunday.
    pub fn weekday(self) -> u8 {
        Moment::from(self).weekday()
    }

    /// How many days its month has.
    pub fn days_in_month(self) -> u8 {
        (days_before(self.year, self.month + 1) - days_before(self.year, self.month)) as u8
    }

    /// The date so many days later, or earlier if that is negative, unless that is out of range.
    pub fn checked_add_days(self, days: i32) -> Option<Self> {
        let days = self.unix_days() + i64::from(days);
        (Self::MIN.unix_days()..=Self::MAX.unix_days()).contains(&days).then(|| midnight(days).into())
    }

    /// The same for months. In a month that is too short for its day, it is the last day.
    pub fn checked_add_months(self, months: i32) -> Option<Self> {
        let months = (self.year * 12 + i32::from(self.month) - 1).checked_add(months)?;
        let first = Self::new(months.div_euclid(12), months.rem_euclid(12) as u8 + 1, 1)?;
        Some(Self { day: self.day.min(first.days_in_month()), ..first })
    }

    fn unix_days(self) -> i64 {
        days_before(self.year, self.month) + i64::from(self.day) - 1
    }
}

fn midnight(unix_days: i64) -> Moment {
    Moment::from_unix_seconds(unix_days * DAY_SECONDS)
}

/// The moment's day at its own offset.
impl From<Moment> for Date {
    fn from(moment: Moment) -> Self {
        Self { year: moment.year(), month: moment.month(), day: moment.day() }
    }
}

/// The start of the day in UTC.
impl From<Date> for Moment {
    fn from(date: Date) -> Self {
        midnight(date.unix_days())
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Date({self})")
    }
}

/// Reads what a [`Moment`] does, and takes its day.
impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Moment>().map(Self::from)
    }
}
