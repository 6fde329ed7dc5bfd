//! The ticks of a time axis, which fall on whole seconds, minutes, hours, days, Mondays, months or years.

use super::ChartAxis;
use super::notation::{Notation, Phrase};
use super::summary::Bounds;
use super::ticks::RoundStep;
use crate::Moment;

const HOUR: f64 = 3600.0;
pub(super) const DAY: f64 = 24.0 * HOUR;
/// The mean over the calendar's 400 years.
const MONTH: f64 = 365.2425 * DAY / 12.0;

/// Whether the axis has times, and this range lies in the years 1 to 9998.
pub(super) fn shows(axis: &ChartAxis, range: Bounds) -> bool {
    axis.time() && range.min > -6.2135e10 && range.max < 2.5337e11
}

pub(super) fn moment(axis: &ChartAxis, seconds: f64) -> Moment {
    Moment::new(seconds, axis.offset_seconds() as i32)
}

#[derive(Clone, Copy, Debug)]
pub(super) enum TimeStep {
    Fraction(RoundStep),
    Seconds(f64),
    Months(f64),
}

impl TimeStep {
    /// The least step that cuts `range` into no more than `count` parts.
    pub fn new(range: Bounds, count: usize) -> Self {
        const SIXTIETHS: [f64; 6] = [1.0, 2.0, 5.0, 10.0, 15.0, 30.0];
        let rough = range.length() / count as f64;
        if rough <= 0.5 {
            return Self::Fraction(RoundStep::new(range.min, range.max, count));
        }
        let seconds = SIXTIETHS.into_iter().chain(SIXTIETHS.map(|minutes| minutes * 60.0));
        let hours = [1.0, 2.0, 3.0, 6.0, 12.0, 24.0, 48.0, 168.0, 336.0].map(|hours| hours * HOUR);
        let years = || 12.0 * RoundStep::new(0.0, rough / MONTH / 12.0, 1).size();
        let months = || [1.0, 2.0, 3.0, 6.0, 12.0].into_iter().find(|months| months * MONTH >= rough);
        match seconds.chain(hours).find(|&step| step >= rough) {
            Some(seconds) => Self::Seconds(seconds),
            None => Self::Months(months().unwrap_or_else(years)),
        }
    }

    /// It has about as many as the count that it was made for.
    pub fn ticks(self, axis: &ChartAxis, range: Bounds) -> Vec<f64> {
        let offset = axis.offset_seconds();
        let multiples = |origin: f64, step: f64| {
            let [first, last] = [range.min, range.max].map(|end| ((end + offset - origin) / step).floor() as i64);
            (first..=last + 1).map(move |count| origin + count as f64 * step)
        };
        let local = match self {
            Self::Fraction(step) => return step.ticks(range.min, range.max).collect(),
            // The fifth day of 1970 was a Monday.
            Self::Seconds(step) => Vec::from_iter(multiples(4.0 * DAY, step)),
            // Mean months since the year 0 stray from the calendar by a few days, so the middle of one is in the right month.
            Self::Months(months) => Vec::from_iter(multiples(-1970.0 * 12.0 * MONTH, months * MONTH).map(|near| {
                let middle = ((near + MONTH / 2.0) / DAY).floor() * DAY;
                middle - f64::from(Moment::new(middle, 0).day() - 1) * DAY
            })),
        };
        local.into_iter().map(|local| local - offset).filter(|&tick| range.contains(tick)).collect()
    }

    pub fn label(self, axis: &ChartAxis, tick: f64, notation: &Notation) -> String {
        let (moment, is_midnight) = (moment(axis, tick), (tick + axis.offset_seconds()) % DAY == 0.0);
        match self {
            Self::Fraction(step) => notation.instant(axis, tick, step.decimals()),
            Self::Seconds(..60.0) => notation.write(Phrase::Second(moment)),
            Self::Seconds(step) if step < HOUR || !is_midnight => notation.write(Phrase::Minute(moment)),
            Self::Months(12.0..) => moment.year().to_string(),
            Self::Seconds(_) | Self::Months(_) => notation.write(Phrase::Date(moment)),
        }
    }
}
