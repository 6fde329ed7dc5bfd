//! Rounds a number to the decimal digits that are shown.

use fixed_decimal::{Decimal, Sign, SignedRoundingMode, UnsignedRoundingMode};

/// How many digits a number is shown with.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    pub least_whole: u8,
    pub least_decimals: u8,
    pub most_decimals: u8,
}

impl Digits {
    /// Those of CLDR's pattern for plain numbers.
    pub const USUAL: Self = Self { least_whole: 1, least_decimals: 0, most_decimals: 3 };

    pub fn with_decimals(decimals: u8) -> Self {
        Self { least_decimals: decimals, most_decimals: decimals, ..Self::USUAL }
    }

    pub fn round(self, mut number: Decimal) -> Decimal {
        let away_from_zero = SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);
        number.round_with_mode(-i16::from(self.most_decimals), away_from_zero);
        number.trim_end();
        number.pad_end(-i16::from(self.least_decimals));
        number.trim_start();
        number.pad_start(self.least_whole.into());
        if number.is_zero() {
            number.set_sign(Sign::None);
        }
        number
    }
}

/// The fewest digits that give `number` back, which are those that somebody wrote: 2.675 is a little less in binary. One
/// that is not finite has none, and gives the text that stands for it.
pub(super) fn shortest(number: f64) -> Result<Decimal, &'static str> {
    number.to_string().parse().map_err(|_| match number {
        f64::INFINITY => "∞",
        f64::NEG_INFINITY => "-∞",
        _ => "NaN",
    })
}
