//! A number in a message, with the options of Fluent's `NUMBER()`.

use fixed_decimal::Decimal;

use crate::error::{quote, unknown};
use crate::locale::Locale;
use crate::locale::digits::{Digits, shortest};

const OPTIONS: [&str; 7] = [
    "currency",
    "maximumFractionDigits",
    "minimumFractionDigits",
    "minimumIntegerDigits",
    "style",
    "type",
    "useGrouping",
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Style {
    #[default]
    Decimal,
    Percent,
    Currency,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Number<'a> {
    pub value: f64,
    style: Style,
    currency: &'a str,
    is_ordinal: bool,
    is_ungrouped: bool,
    least_whole: Option<u8>,
    least_decimals: Option<u8>,
    most_decimals: Option<u8>,
}

impl<'a> Number<'a> {
    pub fn new(value: f64) -> Self {
        Self { value, ..Self::default() }
    }

    /// One that stands in the file, which keeps the decimals that it has there.
    pub fn literal(text: &str) -> Self {
        let decimals = text.split_once('.').map(|(_, decimals)| decimals.len().try_into().unwrap_or(u8::MAX));
        Self { least_decimals: decimals, ..Self::new(text.parse().unwrap_or(f64::NAN)) }
    }

    pub fn set_option(&mut self, name: &str, value: &'a str) -> Result<(), String> {
        let refusal = || format!("{} cannot be {}", quote(name), quote(value));
        let count = || value.parse().map(Some).map_err(|_| refusal());
        match (name, value) {
            ("currency", _) => self.currency = value,
            ("maximumFractionDigits", _) => self.most_decimals = count()?,
            ("minimumFractionDigits", _) => self.least_decimals = count()?,
            ("minimumIntegerDigits", _) => self.least_whole = count()?,
            ("style", "decimal") => self.style = Style::Decimal,
            ("style", "percent") => self.style = Style::Percent,
            ("style", "currency") => self.style = Style::Currency,
            ("type", "cardinal" | "ordinal") => self.is_ordinal = value == "ordinal",
            ("useGrouping", "true" | "false") => self.is_ungrouped = value == "false",
            _ if OPTIONS.contains(&name) => return Err(refusal()),
            _ => return Err(unknown("option of NUMBER()", name, OPTIONS)),
        }
        Ok(())
    }

    pub fn write(&self, locale: &Locale) -> Result<String, String> {
        match (self.rounded(), self.style) {
            (Err(not_finite), _) => Ok(not_finite.to_owned()),
            (Ok(number), Style::Decimal) => Ok(locale.decimal(&number, !self.is_ungrouped)),
            (Ok(number), Style::Percent) => Ok(locale.percent(&number)),
            (Ok(_), Style::Currency) => locale.money(self.value, self.currency).map_err(|error| error.to_string()),
        }
    }

    /// The form goes by the digits that are shown: "1 star", but "1.0 stars".
    pub fn plural(&self, locale: &Locale) -> &'static str {
        self.rounded().map_or("other", |number| locale.plural(&number, self.is_ordinal))
    }

    fn rounded(&self) -> Result<Decimal, &'static str> {
        let (shift, usual) = if self.style == Style::Percent { (2, 0) } else { (0, Digits::USUAL.most_decimals) };
        let least_decimals = self.least_decimals.unwrap_or(0);
        let most_decimals = self.most_decimals.unwrap_or(usual).max(least_decimals);
        let digits = Digits { least_whole: self.least_whole.unwrap_or(1), least_decimals, most_decimals };
        let mut number = shortest(self.value)?;
        number.multiply_pow10(shift);
        Ok(digits.round(number))
    }
}
