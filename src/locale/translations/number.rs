//! Fluent's `NUMBER()`, and the formatter that writes a message's numbers through a [`Locale`].

use std::cell::RefCell;

use fixed_decimal::Decimal;
use fluent_bundle::types::{FluentNumber, FluentNumberOptions, FluentNumberStyle as Style};
use fluent_bundle::{FluentArgs, FluentValue};

use crate::error::{quote, unknown};
use crate::locale::Locale;
use crate::locale::digits::{Digits, shortest};

/// To choose a plural form, fluent-bundle puts the decimals in a `u64`, which more would overflow.
pub(super) const MOST_PADDED_DECIMALS: usize = 19;
const HOLE: &str = "{NUMBER()}";
const OPTIONS: [&str; 7] = [
    "currency",
    "maximumFractionDigits",
    "minimumFractionDigits",
    "minimumIntegerDigits",
    "style",
    "type",
    "useGrouping",
];

thread_local! {
    /// A formatter is a plain function, and all that a bundle could tell it is a tag without extensions such as `-u-nu-arab`.
    static LOCALE: RefCell<Option<Locale>> = const { RefCell::new(None) };
    /// Neither a formatter nor a function can add to a bundle's errors.
    static FAULT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Has the numbers that `fill_in` meets written in a locale, and gives the first thing that was wrong with one.
pub(super) fn with_locale(locale: &Locale, fill_in: impl FnOnce()) -> Option<String> {
    LOCALE.set(Some(locale.clone()));
    fill_in();
    FAULT.take()
}

fn report(fault: String) {
    FAULT.with_borrow_mut(|first| _ = first.get_or_insert(fault));
}

/// `NUMBER()`. Its value is the one that is shown, rounded and in percent, so that the plural form goes by that.
pub(super) fn call<'a>(positional: &[FluentValue<'a>], named: &FluentArgs<'_>) -> FluentValue<'a> {
    let Some(FluentValue::Number(number)) = positional.first() else {
        report("`NUMBER()` needs a number".into());
        return HOLE.into();
    };
    let mut number = number.clone();
    for (name, value) in named.iter() {
        match check_option(name, value) {
            Ok(()) => number.options.merge(&FluentArgs::from_iter([(name, value.clone())])),
            Err(fault) => report(fault),
        }
    }
    if let Ok(mut shown) = shortest(number.value)
        && number.options.style != Style::Currency
    {
        shown.multiply_pow10(if number.options.style == Style::Percent { 2 } else { 0 });
        number.value = round(shown, &number.options).to_string().parse().unwrap_or(number.value);
    }
    number.into()
}

fn check_option(name: &str, value: &FluentValue<'_>) -> Result<(), String> {
    let is_count = |most: usize| matches!(value, FluentValue::Number(own) if own.value.fract() == 0.0 && (0.0..=most as f64).contains(&own.value));
    let is_among = |words: &[&str]| matches!(value, FluentValue::String(own) if words.contains(&&**own));
    let is_sound = match name {
        "currency" => matches!(value, FluentValue::String(_)),
        "maximumFractionDigits" | "minimumIntegerDigits" => is_count(u8::MAX.into()),
        "minimumFractionDigits" => is_count(MOST_PADDED_DECIMALS),
        "style" => is_among(&["decimal", "percent", "currency"]),
        "type" => is_among(&["cardinal", "ordinal"]),
        "useGrouping" => is_among(&["true", "false"]),
        _ => return Err(unknown("option of NUMBER()", name, OPTIONS)),
    };
    if is_sound { Ok(()) } else { Err(format!("{} cannot have this value", quote(name))) }
}

/// A bundle's formatter, which leaves all but numbers as they are.
pub(super) fn format<Memoizer>(value: &FluentValue<'_>, _: &Memoizer) -> Option<String> {
    let FluentValue::Number(number) = value else { return None };
    LOCALE.with_borrow(|locale| Some(write(number, locale.as_ref()?)))
}

/// The plural form of a number as it is shown.
pub(super) fn form(FluentNumber { value, options }: &FluentNumber, is_ordinal: bool) -> &'static str {
    let shown = shortest(*value).ok().map(|number| round(number, options));
    LOCALE.with_borrow(|locale| Some(locale.as_ref()?.plural(&shown?, is_ordinal))).unwrap_or("other")
}

fn write(FluentNumber { value, options }: &FluentNumber, locale: &Locale) -> String {
    match (shortest(*value), options.style) {
        (Err(not_finite), _) => not_finite.to_owned(),
        (Ok(number), Style::Decimal) => locale.decimal(&round(number, options), options.use_grouping),
        (Ok(number), Style::Percent) => locale.percent(&round(number, options)),
        (Ok(_), Style::Currency) => {
            locale.money(*value, options.currency.as_deref().unwrap_or_default()).unwrap_or_else(|error| {
                report(error.to_string());
                HOLE.into()
            })
        }
    }
}

fn round(number: Decimal, options: &FluentNumberOptions) -> Decimal {
    let count = |digits: Option<usize>, usual| digits.map_or(usual, |digits| digits.try_into().unwrap_or(u8::MAX));
    let usual = if options.style == Style::Percent { 0 } else { Digits::USUAL.most_decimals };
    let least_decimals = count(options.minimum_fraction_digits, 0);
    let most_decimals = count(options.maximum_fraction_digits, usual).max(least_decimals);
    Digits { least_whole: count(options.minimum_integer_digits, 1), least_decimals, most_decimals }.round(number)
}
