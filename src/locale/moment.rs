//! An instant with an offset from UTC, its place in the Gregorian calendar, and its form in RFC 3339.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result, quote};

const MICROSECONDS: i64 = 1_000_000;
pub(super) const DAY_SECONDS: i64 = 86_400;
/// The local times of the years 0 to 9999, which are all that RFC 3339 can write, in seconds from 1970.
const LOCAL_SECONDS: RangeInclusive<i64> = days_before(0, 1) * DAY_SECONDS..=days_before(10_000, 1) * DAY_SECONDS - 1;

/// An instant, to the microsecond, and the offset from UTC of the clock on which it is read.
///
/// Two are equal if both their instants and their offsets are.
///
/// ```
/// use rimlight::Moment;
///
/// let departure: Moment = "2024-02-29T18:05+01:00".parse()?;
/// assert_eq!((departure.day(), departure.hour(), departure.weekday()), (29, 18, 4));
/// assert_eq!(departure.with_offset(0).to_string(), "2024-02-29T17:05:00Z");
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moment {
    unix_microseconds: i64,
    offset_seconds: i32,
}

impl Moment {
    /// The instant `unix_seconds` after 1970-01-01T00:00:00Z, on a clock that is `offset_seconds` ahead of UTC. The offset
    /// is kept to less than a day, and the date to the years 0 to 9999. NaN counts as zero.
    pub fn new(unix_seconds: f64, offset_seconds: i32) -> Self {
        Self::clamped((unix_seconds * MICROSECONDS as f64).round() as i64, offset_seconds)
    }

    /// The same, unless the date lies outside those years.
    #[cfg(feature = "data")]
    pub(crate) fn checked(unix_seconds: f64, offset_seconds: i32) -> Option<Self> {
        let local = (unix_seconds + f64::from(offset_seconds)).floor() as i64;
        LOCAL_SECONDS.contains(&local).then(|| Self::new(unix_seconds, offset_seconds))
    }

    /// Unlike a float, this is exact in every year.
    #[cfg(feature = "translations")]
    pub(super) fn from_unix_seconds(seconds: i64) -> Self {
        Self::clamped(seconds.saturating_mul(MICROSECONDS), 0)
    }

    fn clamped(unix_microseconds: i64, offset_seconds: i32) -> Self {
        let offset_seconds = offset_seconds.clamp(1 - DAY_SECONDS as i32, DAY_SECONDS as i32 - 1);
        let [first, end] = [*LOCAL_SECONDS.start(), LOCAL_SECONDS.end() + 1]
            .map(|local| (local - i64::from(offset_seconds)) * MICROSECONDS);
        Self { unix_microseconds: unix_microseconds.clamp(first, end - 1), offset_seconds }
    }

    /// The same instant, on a clock that is `offset_seconds` ahead of UTC.
    pub fn with_offset(self, offset_seconds: i32) -> Self {
        Self::clamped(self.unix_microseconds, offset_seconds)
    }

    pub(crate) fn later_by(self, time: Duration) -> Self {
        let microseconds = i64::try_from(time.as_micros()).unwrap_or(i64::MAX);
        Self::clamped(self.unix_microseconds.saturating_add(microseconds), self.offset_seconds)
    }

    /// Whether the two have the same offset, and are less than `time` apart.
    pub(crate) fn is_within(self, time: Duration, other: Self) -> bool {
        let apart = Duration::from_micros(self.unix_microseconds.abs_diff(other.unix_microseconds));
        self.offset_seconds == other.offset_seconds && apart < time
    }

    /// The seconds since 1970-01-01T00:00:00Z, without leap seconds.
    pub fn unix_seconds(self) -> f64 {
        self.unix_microseconds as f64 / MICROSECONDS as f64
    }

    /// How far its clock is ahead of UTC.
    pub fn offset_seconds(self) -> i32 {
        self.offset_seconds
    }

    /// The year, from 0 to 9999.
    pub fn year(self) -> i32 {
        let days = self.local_days();
        // 400 years have 146,097 days, so this is at most a year out.
        let guess = 1970 + (days * 400).div_euclid(146_097) as i32;
        guess + i32::from(days >= days_before(guess + 1, 1)) - i32::from(days < days_before(guess, 1))
    }

    /// The month, from 1 to 12.
    pub fn month(self) -> u8 {
        let (year, days) = (self.year(), self.local_days());
        (2..=12).rfind(|&month| days_before(year, month) <= days).unwrap_or(1)
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u8 {
        (self.local_days() - days_before(self.year(), self.month()) + 1) as u8
    }

    /// The hour, from 0 to 23.
    pub fn hour(self) -> u8 {
        (self.local_seconds().rem_euclid(DAY_SECONDS) / 3600) as u8
    }

    /// The minute, from 0 to 59.
    pub fn minute(self) -> u8 {
        (self.local_seconds().rem_euclid(3600) / 60) as u8
    }

    /// The whole second, from 0 to 59.
    pub fn second(self) -> u8 {
        self.local_seconds().rem_euclid(60) as u8
    }

    /// The day of the week, from 1 for Monday to 7 for Sunday.
    pub fn weekday(self) -> u8 {
        // 1970 began on a Thursday.
        (self.local_days() + 3).rem_euclid(7) as u8 + 1
    }

    fn local_seconds(self) -> i64 {
        self.unix_microseconds.div_euclid(MICROSECONDS) + i64::from(self.offset_seconds)
    }

    fn local_days(self) -> i64 {
        self.local_seconds().div_euclid(DAY_SECONDS)
    }
}

/// The days from the start of 1970 to the start of a month. Month 13 is the next January.
pub(super) const fn days_before(year: i32, month: u8) -> i64 {
    // Counted from March, a year ends with its leap day.
    let (year, month) = if month > 2 { (year as i64, month as i64 - 3) } else { (year as i64 - 1, month as i64 + 9) };
    year * 365 + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400) + (153 * month + 2) / 5 - 719_468
}

/// RFC 3339, such as `2024-02-29T18:05:00+01:00`, with a fraction of a second only if there is one.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An offset is written in whole minutes, and the instant matters more than the rest of it.
        let minutes = self.offset_seconds / 60;
        let shown = self.with_offset(minutes * 60);
        write!(f, "{:04}-{:02}-{:02}", shown.year(), shown.month(), shown.day())?;
        write!(f, "T{:02}:{:02}:{:02}", shown.hour(), shown.minute(), shown.second())?;
        let fraction = shown.unix_microseconds.rem_euclid(MICROSECONDS);
        if fraction > 0 {
            f.write_str(format!(".{fraction:06}").trim_end_matches('0'))?;
        }
        match minutes {
            0 => f.write_str("Z"),
            _ => {
                write!(f, "{}{:02}:{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60, minutes.abs() % 60)
            }
        }
    }
}

impl fmt::Debug for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moment({self})")
    }
}

/// Reads RFC 3339. The seconds may be left out, or the whole time for midnight, and the offset for UTC. That may also be
/// written `+0100`, `+01` or `UTC`, and may follow a space.
impl FromStr for Moment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader(text.trim()).moment().map_err(|reason| {
            Error::new(ErrorKind::Invalid, format!("{} is not a date or a time: {reason}", quote(text)))
        })
    }
}

const EXPECTED_FORM: &str = "write it as `2024-12-31`, `2024-12-31T18:30` or `2024-12-31T18:30:00+01:00`";

/// The text that is yet to be read.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn moment(mut self) -> Result<Moment, String> {
        let days = self.date()?;
        let (time, offset) = if self.skip(&['T', 't', ' ']) { (self.time()?, self.offset()?) } else { (0, 0) };
        if !self.0.is_empty() {
            return Err(EXPECTED_FORM.into());
        }
        Ok(Moment::clamped((days * DAY_SECONDS - offset) * MICROSECONDS + time, offset as i32))
    }

    /// In days from 1970.
    fn date(&mut self) -> Result<i64, String> {
        let year = self.number("year", 4, 0..=9999)? as i32;
        self.expect('-')?;
        let month = self.number("month", 2, 1..=12)? as u8;
        self.expect('-')?;
        let first = days_before(year, month);
        Ok(first + self.number("day", 2, 1..=days_before(year, month + 1) - first)? - 1)
    }

    /// In microseconds from midnight.
    fn time(&mut self) -> Result<i64, String> {
        let hour = self.number("hour", 2, 0..=23)?;
        self.expect(':')?;
        let mut seconds = hour * 3600 + self.number("minute", 2, 0..=59)? * 60;
        let mut fraction = 0;
        if self.skip(&[':']) {
            // Unix time has no leap second, so the one before stands for it.
            seconds += self.number("second", 2, 0..=60)?.min(59);
            if self.skip(&['.', ',']) {
                fraction = self.fraction()?;
            }
        }
        Ok(seconds * MICROSECONDS + fraction)
    }

    /// In microseconds.
    fn fraction(&mut self) -> Result<i64, String> {
        let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
        if digits.is_empty() {
            return Err(EXPECTED_FORM.into());
        }
        self.0 = rest;
        Reader(&format!("{digits:0<6.6}")).number("fraction", 6, 0..=MICROSECONDS)
    }

    /// In seconds.
    fn offset(&mut self) -> Result<i64, String> {
        self.skip(&[' ']);
        let written = std::mem::take(&mut self.0);
        if ["", "Z", "z", "UTC"].contains(&written) {
            return Ok(0);
        }
        let digits = written.strip_prefix(['+', '-']).ok_or(EXPECTED_FORM)?;
        let (hours, minutes) = match digits.split_at_checked(2).ok_or(EXPECTED_FORM)? {
            (hours, "") => (hours, "00"),
            (hours, rest) => (hours, rest.strip_prefix(':').unwrap_or(rest)),
        };
        self.0 = minutes;
        let seconds =
            Reader(hours).number("offset's hour", 2, 0..=23)? * 3600 + self.number("offset's minute", 2, 0..=59)? * 60;
        Ok(if written.starts_with('-') { -seconds } else { seconds })
    }

    fn number(&mut self, name: &str, length: usize, range: RangeInclusive<i64>) -> Result<i64, String> {
        if self.0.bytes().take_while(u8::is_ascii_digit).count() != length {
            return Err(EXPECTED_FORM.into());
        }
        let (digits, rest) = self.0.split_at(length);
        self.0 = rest;
        let number = digits.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("the {name} must be from {} to {}", range.start(), range.end()))
    }

    fn expect(&mut self, sign: char) -> Result<(), String> {
        if self.skip(&[sign]) { Ok(()) } else { Err(EXPECTED_FORM.into()) }
    }

    fn skip(&mut self, signs: &[char]) -> bool {
        self.0.strip_prefix(signs).map(|rest| self.0 = rest).is_some()
    }
}
