//! What a calendar is lettered with in each language: the names of months and weekdays, and the day that starts a week.

use icu_calendar::Gregorian;
use icu_calendar::week::WeekInformation;
use icu_datetime::DateTimeFormatterPreferences;
use icu_datetime::fieldsets::enums::DateFieldSet;
use icu_datetime::fieldsets::{M, Y, YM};
use icu_datetime::pattern::{DateTimePattern, FixedCalendarDateTimeNames};
use writeable::TryWriteable;

use super::formats::{DateFormatter, HAS_DATA};
use super::{Date, Locale};

/// How much of a weekday's name is spelt out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameStyle {
    /// `T`
    Narrow,
    /// `Tue`
    #[default]
    Short,
    /// `Tuesday`
    Long,
}

pub(super) struct Names {
    first_weekday: u8,
    weekdays: [Weekdays; 3],
    month: DateFormatter<M>,
    month_and_year: DateFormatter<YM>,
    year: DateFormatter<Y>,
}

impl Names {
    pub fn new(locale: &icu_locale::Locale, preferences: DateTimeFormatterPreferences) -> Self {
        let month_and_year = DateFormatter::try_new(preferences, YM::long()).expect(HAS_DATA);
        // ICU4X loads digits only if the pattern with an era has a number, and Portuguese's has none.
        let mut with_digits = FixedCalendarDateTimeNames::from_formatter(preferences, month_and_year);
        with_digits.include_decimal_formatter().expect(HAS_DATA);
        Self {
            first_weekday: WeekInformation::try_new(locale.into()).expect(HAS_DATA).first_weekday as u8,
            weekdays: ["ccccc", "ccc", "cccc"].map(|pattern| Weekdays::new(pattern, preferences)),
            month: DateFormatter::try_new(preferences, M::long()).expect(HAS_DATA),
            month_and_year: with_digits.try_into_formatter(YM::long()).map_err(|(error, _)| error).expect(HAS_DATA),
            year: DateFormatter::try_new(preferences, Y::long()).expect(HAS_DATA),
        }
    }
}

/// Only a pattern can ask for the narrow names.
struct Weekdays {
    pattern: DateTimePattern,
    names: FixedCalendarDateTimeNames<Gregorian, DateFieldSet>,
}

impl Weekdays {
    fn new(pattern: &str, preferences: DateTimeFormatterPreferences) -> Self {
        let pattern = pattern.parse().expect("the pattern is well formed");
        let mut names = FixedCalendarDateTimeNames::new_without_number_formatting(preferences);
        names.include_for_pattern(&pattern).expect(HAS_DATA);
        Self { pattern, names }
    }

    fn name(&self, date: Date) -> String {
        let name = self.names.with_pattern_unchecked(&self.pattern).format(&gregorian(date));
        name.try_write_to_string().unwrap_or_else(|(_, stand_in)| stand_in).into_owned()
    }
}

fn gregorian(date: Date) -> icu_calendar::Date<Gregorian> {
    icu_calendar::Date::try_new_gregorian(date.year(), date.month(), date.day()).expect("a date is a real day")
}

/// Names are in the form that stands alone, as in the heading of a calendar.
///
/// ```
/// use rimlight::{Locale, NameStyle};
///
/// let (german, day) = (Locale::new("de"), "2024-03-05".parse()?);
/// assert_eq!(german.month_and_year(day), "März 2024");
/// assert_eq!(german.weekday_name(day, NameStyle::Long), "Dienstag");
/// assert_eq!(german.first_weekday(), 1);
/// # Ok::<(), rimlight::Error>(())
/// ```
impl Locale {
    /// The day on which a week starts in its region, from 1 for Monday to 7 for Sunday.
    pub fn first_weekday(&self) -> u8 {
        self.calendar_names().first_weekday
    }

    /// The name of the date's day of the week.
    pub fn weekday_name(&self, date: Date, style: NameStyle) -> String {
        self.calendar_names().weekdays[style as usize].name(date)
    }

    /// The name of the date's month.
    pub fn month_name(&self, date: Date) -> String {
        self.calendar_names().month.format(&gregorian(date)).to_string()
    }

    /// The date's month with its year.
    pub fn month_and_year(&self, date: Date) -> String {
        let date = gregorian(date);
        let text = self.calendar_names().month_and_year.format(&date).to_string();
        // Portuguese's pattern with an era asks for the year of the week, which ICU4X leaves as its letter.
        match text.split_once(" Y ") {
            Some((start, end)) => format!("{start} {} {end}", self.decimal(&date.era_year().year.into(), false)),
            None => text,
        }
    }

    /// The date's year.
    pub fn year(&self, date: Date) -> String {
        self.calendar_names().year.format(&gregorian(date)).to_string()
    }
}
