//! Writes a chart's numbers, times and dates, plainly or as a language does.

use super::ChartAxis;
use super::summary::Bounds;
use super::ticks::RoundStep;
use super::times::{self, DAY};
use crate::Moment;

/// What a language has its own way to write.
#[derive(Clone, Copy)]
pub(super) enum Phrase {
    /// With so many decimals.
    Number(f64, usize),
    Minute(Moment),
    Second(Moment),
    Date(Moment),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Notation {
    pub language: Option<String>,
    /// A pointer, so that a program that never sets it links no data of languages.
    pub local: Option<fn(&str, Phrase) -> String>,
}

#[cfg(feature = "translations")]
pub(super) fn in_language(language: &str, phrase: Phrase) -> String {
    use crate::{DateStyle, Locale, TimeStyle};
    let locale = Locale::new(language);
    match phrase {
        Phrase::Number(number, decimals) => locale.number(number, Some(decimals as u8)),
        Phrase::Minute(moment) => locale.time(moment, TimeStyle::Short),
        Phrase::Second(moment) => locale.time(moment, TimeStyle::Medium),
        Phrase::Date(moment) => locale.date(moment, DateStyle::Medium),
    }
}

fn plainly(phrase: Phrase) -> String {
    match phrase {
        Phrase::Number(number, decimals) => format!("{number:.decimals$}"),
        Phrase::Minute(at) => format!("{:02}:{:02}", at.hour(), at.minute()),
        Phrase::Second(at) => format!("{:02}:{:02}:{:02}", at.hour(), at.minute(), at.second()),
        Phrase::Date(at) => format!("{:04}-{:02}-{:02}", at.year(), at.month(), at.day()),
    }
}

/// The number with so many decimals and no zeros at the end, and how many that leaves.
fn trimmed(number: f64, decimals: usize) -> (f64, usize) {
    let text = format!("{number:.decimals$}");
    let fraction = text.split_once('.').map_or("", |(_, fraction)| fraction.trim_end_matches('0'));
    (text.parse().unwrap_or(number) + 0.0, fraction.len())
}

impl Notation {
    pub fn write(&self, phrase: Phrase) -> String {
        self.local.zip(self.language.as_deref()).map_or_else(|| plainly(phrase), |(write, tag)| write(tag, phrase))
    }

    /// A number that is exact to `step`. In a range that is huge or tiny it has an exponent. Elsewhere it has `decimals`,
    /// or else as few as it needs.
    pub fn number(&self, number: f64, range: Bounds, step: RoundStep, decimals: Option<usize>) -> String {
        let is_usual = (1e-5..1e12).contains(&range.min.abs().max(range.max.abs())) && number.abs() < 1e15;
        if is_usual || number == 0.0 {
            let (number, needed) = trimmed(number, decimals.unwrap_or(step.decimals()));
            return self.write(Phrase::Number(number, decimals.filter(|_| is_usual).unwrap_or(needed)));
        }
        let digits = (libm::log10(number.abs()).floor() - libm::log10(step.size()).floor()).clamp(0.0, 14.0) as usize;
        let text = format!("{number:.digits$e}");
        let (factor, exponent) = text.split_once('e').unwrap_or_default();
        let (factor, decimals) = trimmed(factor.parse().unwrap_or(0.0), digits);
        format!("{}e{exponent}", self.write(Phrase::Number(factor, decimals)))
    }

    /// A time of day with up to six decimals of a second, which languages have no pattern for.
    pub fn instant(&self, axis: &ChartAxis, seconds: f64, decimals: usize) -> String {
        let (decimals, parts) = (decimals.min(6), 10_i64.pow(decimals.min(6) as u32));
        let count = (seconds * parts as f64).round() as i64;
        let whole = times::moment(axis, count.div_euclid(parts) as f64);
        format!("{}.{:0decimals$}", plainly(Phrase::Second(whole)), count.rem_euclid(parts))
    }

    /// A value as the readout shows it.
    pub fn reading(&self, axis: &ChartAxis, range: Bounds, value: f64) -> String {
        if value.is_nan() {
            return "–".into();
        }
        if let Some(label) = axis.labels().get(value as usize).filter(|_| value >= 0.0 && value.fract() == 0.0) {
            return label.clone();
        }
        if !(times::shows(axis, range) && times::shows(axis, Bounds::of([value]))) {
            // A small value beside a spike still gets three digits.
            let step =
                RoundStep::new(0.0, (range.length() / 1e4).min((value.abs() / 500.0).max(range.length() / 1e9)), 1);
            return self.number(value, range, step, axis.decimals().map(usize::from)) + axis.unit();
        }
        let (moment, local) = (times::moment(axis, value), value + axis.offset_seconds());
        let (date, decimals) = (self.write(Phrase::Date(moment)), trimmed(value, 3).1);
        let time = if local % DAY == 0.0 && range.length() > 2.0 * DAY {
            return date;
        } else if local % 60.0 == 0.0 && range.length() > 1800.0 {
            self.write(Phrase::Minute(moment))
        } else if decimals > 0 && range.length() < 600.0 {
            self.instant(axis, value, decimals)
        } else {
            self.write(Phrase::Second(moment))
        };
        if range.length() > DAY / 2.0 { format!("{date} {time}") } else { time }
    }
}
