//! Numbers in decimal digits, which round as they are written and add up exactly.

use std::ops::{Add, Mul, Neg};

/// The greatest number that a field holds, to either side of zero.
pub(super) const LIMIT: f64 = 1e15;
/// The most decimals that a field shows. More are kept, so that the last of those can be rounded.
pub(super) const MOST_DECIMALS: u8 = 9;
const KEPT: u8 = 12;

/// A count of the last of the decimals that are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Decimal(i128);

impl Decimal {
    /// Takes the digits 0 to 9 before and after the point. A number far past the limit is less far past it.
    pub fn from_digits(whole: &str, fraction: &str) -> Self {
        let append = |number: i128, digit: u8| 10 * number + i128::from(digit - b'0');
        let whole = whole.bytes().fold(0, |number, digit| append(number, digit).min(10 * LIMIT as i128));
        Self(fraction.bytes().chain(std::iter::repeat(b'0')).take(KEPT.into()).fold(whole, append))
    }

    /// The fewest digits that give a finite number back, which are those that somebody wrote.
    pub fn of(number: f64) -> Self {
        let text = number.abs().to_string();
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        let size = Self::from_digits(whole, fraction);
        if number < 0.0 { -size } else { size }
    }

    pub fn to_f64(self) -> f64 {
        format!("{}e-{KEPT}", self.0).parse().unwrap_or_default()
    }

    /// One in the last of so many decimals.
    pub fn unit(decimals: u8) -> Self {
        Self(10_i128.pow((KEPT - decimals).into()))
    }

    /// How many decimals it has that are not all zeros.
    pub fn decimals(self) -> u8 {
        (0..MOST_DECIMALS).find(|&decimals| self.floor(decimals) == self).unwrap_or(MOST_DECIMALS)
    }

    pub fn floor(self, decimals: u8) -> Self {
        Self(self.0 - self.0.rem_euclid(Self::unit(decimals).0))
    }

    pub fn ceil(self, decimals: u8) -> Self {
        -(-self).floor(decimals)
    }

    /// A half goes away from zero.
    pub fn round(self, decimals: u8) -> Self {
        Self(self.0.signum() * Self(self.0.abs() + Self::unit(decimals).0 / 2).floor(decimals).0)
    }
}

impl Add for Decimal {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<i8> for Decimal {
    type Output = Self;

    fn mul(self, times: i8) -> Self {
        Self(self.0 * i128::from(times))
    }
}

impl Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
