//! Writes numbers, money, dates and times as a language does, from the data of CLDR that is in the program.

use std::fmt;
use std::sync::{Arc, OnceLock};

use fixed_decimal::{Decimal, Sign};
use icu_datetime::fieldsets::{T, YMD, YMDE};
use icu_datetime::input::{Date, Time};
use icu_datetime::preferences::CalendarAlgorithm;
use icu_datetime::{DateTimeFormatterPreferences, FixedCalendarDateTimeFormatter, NoCalendarFormatter};
use icu_decimal::DecimalFormatter;
use icu_decimal::options::GroupingStrategy;
use icu_experimental::dimension::currency::CurrencyType;
use icu_experimental::dimension::currency::formatter::CurrencyFormatter;
use icu_experimental::dimension::percent::formatter::PercentFormatter;
use icu_locale::{Direction, LocaleDirectionality};
use icu_plurals::{PluralCategory, PluralRules};

use super::calendar::Names;
use super::digits::{Digits, shortest};
use super::recent::Recent;
use super::{Moment, with_parents};
use crate::error::{Error, ErrorKind, Result, quote};

/// Every locale falls back to CLDR's root, which has all the data.
pub(super) const HAS_DATA: &str = "the root locale has this format";
/// Longer than any tag that is in use, with its extensions.
const LONGEST_TAG: usize = 100;

/// How much of a date is spelt out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DateStyle {
    /// `12/31/24`
    Short,
    /// `Dec 31, 2024`
    #[default]
    Medium,
    /// `December 31, 2024`
    Long,
    /// `Tuesday, December 31, 2024`
    Full,
}

/// How exactly a time of day is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeStyle {
    /// `6:30 PM`
    #[default]
    Short,
    /// `6:30:15 PM`
    Medium,
}

/// How a language, in a region, writes numbers, money, dates and times. The text is the same on every machine.
///
/// ```
/// use rimlight::{DateStyle, Locale};
///
/// let german = Locale::new("de");
/// assert_eq!(german.number(1234.5, Some(2)), "1.234,50");
/// assert_eq!(german.money(2.4, "EUR")?, "2,40\u{a0}€");
/// assert_eq!(german.date("2024-12-31".parse()?, DateStyle::Long), "31. Dezember 2024");
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Locale(Arc<Formatters>);

pub(super) type DateFormatter<Fields> = FixedCalendarDateTimeFormatter<icu_calendar::Gregorian, Fields>;

/// Each is made when it is first needed.
struct Formatters {
    locale: icu_locale::Locale,
    grouped: OnceLock<DecimalFormatter>,
    ungrouped: OnceLock<DecimalFormatter>,
    percent: OnceLock<PercentFormatter<DecimalFormatter>>,
    currencies: Recent<CurrencyFormatter<DecimalFormatter>>,
    dates: [OnceLock<Box<DateFormatter<YMD>>>; 3],
    full_date: OnceLock<Box<DateFormatter<YMDE>>>,
    times: [OnceLock<Box<NoCalendarFormatter<T>>>; 2],
    calendar: OnceLock<Box<Names>>,
    cardinals: OnceLock<PluralRules>,
    ordinals: OnceLock<PluralRules>,
}

impl Locale {
    /// The locale of a BCP 47 tag, such as `de-CH` or `de_CH`. One that CLDR lacks is written as its parent is, and a tag
    /// that is not well formed as English. Asking for the same one again is cheap.
    pub fn new(tag: &str) -> Self {
        static LOCALES: Recent<Formatters> = Recent::new();
        let tag = &tag[..tag.floor_char_boundary(LONGEST_TAG)];
        Self(LOCALES.get(tag, || {
            Formatters {
                locale: with_parents(&tag.replace('_', "-"))
                    .find_map(|tag| tag.parse().ok())
                    .unwrap_or(icu_locale::locale!("en")),
                grouped: OnceLock::new(),
                ungrouped: OnceLock::new(),
                percent: OnceLock::new(),
                currencies: Recent::new(),
                dates: Default::default(),
                full_date: OnceLock::new(),
                times: Default::default(),
                calendar: OnceLock::new(),
                cardinals: OnceLock::new(),
                ordinals: OnceLock::new(),
            }
        }))
    }

    /// A number with exactly so many `decimals`, or else with up to three. A half is rounded away from zero.
    pub fn number(&self, number: f64, decimals: Option<u8>) -> String {
        let digits = decimals.map_or(Digits::USUAL, Digits::with_decimals);
        shortest(number).map_or_else(str::to_owned, |number| self.decimal(&digits.round(number), true))
    }

    /// An amount of a currency, such as `EUR`, with its symbol and as many decimals as it has.
    ///
    /// # Errors
    /// If the currency is not three letters, or the amount is not finite.
    pub fn money(&self, amount: f64, currency: &str) -> Result<String> {
        let invalid = |message| Error::new(ErrorKind::Invalid, message);
        let is_code = currency.len() == 3 && currency.bytes().all(|byte| byte.is_ascii_alphabetic());
        let code = CurrencyType::try_from_str(currency).ok().filter(|_| is_code).ok_or_else(|| {
            invalid(format!("{} is not a currency; give its three letters, such as `EUR`", quote(currency)))
        })?;
        let amount = shortest(amount).map_err(|text| invalid(format!("{text} is not an amount of money")))?;
        let formatter = self.0.currencies.get(currency, || {
            CurrencyFormatter::try_new_symbol((&self.0.locale).into(), code, Default::default()).expect(HAS_DATA)
        });
        let write = |amount: &Decimal| formatter.format_fixed_decimal(amount).to_string();
        // Only the formatter knows the currency's decimals, and so whether a debt rounds to nothing.
        let unsigned = write(&amount.clone().with_sign(Sign::None));
        let text = if amount.sign() == Sign::None || unsigned == write(&0.into()) { unsigned } else { write(&amount) };
        Ok(if self.is_right_to_left() { isolate_latin_symbol(text) } else { text })
    }

    /// The moment's day in the Gregorian calendar, at its own offset.
    pub fn date(&self, moment: Moment, style: DateStyle) -> String {
        let date = Date::try_new_gregorian(moment.year(), moment.month(), moment.day()).expect("a moment has a date");
        let (index, fields) = match style {
            DateStyle::Short => (0, YMD::short()),
            DateStyle::Medium => (1, YMD::medium()),
            DateStyle::Long => (2, YMD::long()),
            DateStyle::Full => {
                let new = || Box::new(DateFormatter::try_new(self.gregorian(), YMDE::long()).expect(HAS_DATA));
                return self.0.full_date.get_or_init(new).format(&date).to_string();
            }
        };
        let new = || Box::new(DateFormatter::try_new(self.gregorian(), fields).expect(HAS_DATA));
        self.0.dates[index].get_or_init(new).format(&date).to_string()
    }

    /// The moment's time of day, at its own offset.
    pub fn time(&self, moment: Moment, style: TimeStyle) -> String {
        let time = Time::try_new(moment.hour(), moment.minute(), moment.second(), 0).expect("a moment has a time");
        let (index, fields) = match style {
            TimeStyle::Short => (0, T::hm()),
            TimeStyle::Medium => (1, T::hms()),
        };
        let new = || Box::new(NoCalendarFormatter::try_new(self.gregorian(), fields).expect(HAS_DATA));
        self.0.times[index].get_or_init(new).format(&time).to_string()
    }

    /// Whether its script runs from right to left.
    pub fn is_right_to_left(&self) -> bool {
        // ICU4X knows the scripts of these only from its table of all 7,000 languages.
        const RARER: [&str; 15] =
            ["apc", "ars", "ary", "arz", "azb", "bal", "ckb", "dv", "ks", "lrc", "mzn", "nqo", "syr", "ug", "yi"];
        let id = &self.0.locale.id;
        match LocaleDirectionality::new_common().get(id) {
            Some(direction) => direction == Direction::RightToLeft,
            None => RARER.contains(&id.language.as_str()),
        }
    }

    pub(super) fn calendar_names(&self) -> &Names {
        self.0.calendar.get_or_init(|| Box::new(Names::new(&self.0.locale, self.gregorian())))
    }

    fn gregorian(&self) -> DateTimeFormatterPreferences {
        let mut preferences = DateTimeFormatterPreferences::from(&self.0.locale);
        preferences.calendar_algorithm = Some(CalendarAlgorithm::Gregory);
        preferences
    }

    pub(super) fn decimal(&self, number: &Decimal, is_grouped: bool) -> String {
        let (formatter, grouping) = match is_grouped {
            true => (&self.0.grouped, GroupingStrategy::Auto),
            false => (&self.0.ungrouped, GroupingStrategy::Never),
        };
        let new = || DecimalFormatter::try_new((&self.0.locale).into(), grouping.into()).expect(HAS_DATA);
        formatter.get_or_init(new).format(number).to_string()
    }

    pub(super) fn percent(&self, hundredths: &Decimal) -> String {
        let new = || PercentFormatter::try_new((&self.0.locale).into(), Default::default()).expect(HAS_DATA);
        self.0.percent.get_or_init(new).format(hundredths).to_string()
    }

    /// CLDR's name for the form that words take with this number.
    pub(super) fn plural(&self, number: &Decimal, is_ordinal: bool) -> &'static str {
        let preferences = (&self.0.locale).into();
        let rules = match is_ordinal {
            true => self.0.ordinals.get_or_init(|| PluralRules::try_new_ordinal(preferences).expect(HAS_DATA)),
            false => self.0.cardinals.get_or_init(|| PluralRules::try_new_cardinal(preferences).expect(HAS_DATA)),
        };
        match rules.category_for(number) {
            PluralCategory::Zero => "zero",
            PluralCategory::One => "one",
            PluralCategory::Two => "two",
            PluralCategory::Few => "few",
            PluralCategory::Many => "many",
            PluralCategory::Other => "other",
        }
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Locale({})", self.0.locale)
    }
}

/// Keeps a symbol with Latin letters whole after an amount. From right to left, `-5.00 US$` would show as `$-5.00 US`.
fn isolate_latin_symbol(money: String) -> String {
    let before = money.trim_end_matches(|sign: char| !sign.is_numeric() && !matches!(sign, '\u{a0}' | '\u{200f}'));
    let symbol = &money[before.len()..];
    if symbol.contains(|sign: char| sign.is_ascii_alphabetic()) {
        format!("{before}\u{2066}{symbol}\u{2069}")
    } else {
        money
    }
}
