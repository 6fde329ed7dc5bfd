//! The numbers that the user can give a field.

use std::ops::RangeInclusive;

use super::decimal::{Decimal, LIMIT, MOST_DECIMALS};

/// The most decimals of a field that sets none, unless its step has more.
const USUAL_DECIMALS: u8 = 6;

/// Each is as it was set, so that the order in which they are makes no difference.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: f64,
    pub decimals: Option<u8>,
}

impl Scale {
    /// It has more than were asked for if no number in its range has so few.
    pub fn most_decimals(&self) -> u8 {
        let asked = self.decimals.unwrap_or_else(|| USUAL_DECIMALS.max(Decimal::of(self.step).decimals()));
        let Some((min, max)) = self.min.zip(self.max) else { return asked };
        let [min, max] = [min, max.max(min)].map(Decimal::of);
        (asked..MOST_DECIMALS).find(|&decimals| min.ceil(decimals) <= max).unwrap_or(MOST_DECIMALS)
    }

    /// How many decimals every number is shown with, if that is fixed.
    pub fn fixed_decimals(&self) -> Option<u8> {
        self.decimals.map(|_| self.most_decimals())
    }

    /// How many decimals a number is shown with.
    pub fn decimals_of(&self, number: Decimal) -> u8 {
        self.fixed_decimals().unwrap_or_else(|| self.rounded(number).decimals().max(Decimal::of(self.step).decimals()))
    }

    pub fn rounded(&self, number: Decimal) -> Decimal {
        number.round(self.most_decimals())
    }

    /// From the least to the greatest number that has no more decimals than are shown.
    pub fn range(&self) -> RangeInclusive<Decimal> {
        let (min, decimals) = (self.min.unwrap_or(-LIMIT), self.most_decimals());
        Decimal::of(min).ceil(decimals)..=Decimal::of(self.max.unwrap_or(LIMIT).max(min)).floor(decimals)
    }

    /// Where so many steps lead, unless that is nowhere, or against their direction. From no number they lead to the
    /// one nearest to zero.
    pub fn stepped(&self, from: Option<Decimal>, steps: i8) -> Option<Decimal> {
        let (least, most) = Some(self.range()).filter(|range| !range.is_empty())?.into_inner();
        let Some(from) = from else { return Some(Decimal::default().clamp(least, most)) };
        let step = self.rounded(Decimal::of(self.step)).max(Decimal::unit(self.most_decimals()));
        Some((from + step * steps).clamp(least, most)).filter(|to| to.cmp(&from) == steps.cmp(&0))
    }
}
