//! Round numbers to mark along a scale.

/// The most ticks that a scale has.
const MOST_TICKS: usize = 1000;

/// A distance between ticks that is 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::widgets) struct RoundStep {
    digit: f64,
    exponent: i32,
}

impl RoundStep {
    /// The least step that cuts the range between two numbers into no more than `count` parts. It is 1 for a range that is
    /// empty or not finite, and never so fine that neighbouring ticks would be the same number.
    pub fn new(from: f64, to: f64, count: usize) -> Self {
        let rough = (to - from).abs() / count.clamp(1, MOST_TICKS) as f64;
        if !(rough > 0.0 && rough.is_finite()) {
            return Self { digit: 1.0, exponent: 0 };
        }
        let rough = rough.max(from.abs().max(to.abs()) * 1e-14).max(1e-300);
        let exponent = libm::log10(rough).floor() as i32;
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| Self { digit, exponent });
        steps.find(|step| step.size() >= rough * (1.0 - 1e-9)).unwrap_or(Self { digit: 1.0, exponent: exponent + 1 })
    }

    pub fn size(self) -> f64 {
        self.times(1.0)
    }

    /// The digits after the point that its multiples need.
    pub fn decimals(self) -> usize {
        self.exponent.min(0).unsigned_abs() as usize
    }

    /// Its multiples from `min` to `max`.
    pub fn ticks(self, min: f64, max: f64) -> impl Iterator<Item = f64> {
        let (first, last) = ((min / self.size() - 1e-9).ceil(), (max / self.size() + 1e-9).floor());
        let counts = (0..=MOST_TICKS).map(move |index| first + index as f64);
        counts.take_while(move |&count| count <= last).map(move |count| self.times(count))
    }

    /// The nearest multiples that have `min` and `max` between them.
    pub fn around(self, min: f64, max: f64) -> [f64; 2] {
        [(min / self.size() + 1e-9).floor(), (max / self.size() - 1e-9).ceil()].map(|count| self.times(count))
    }

    /// Dividing gives the number nearest to 0.3, which 3 times 0.1 is not. Adding 0 takes the sign from -0.
    fn times(self, count: f64) -> f64 {
        let (whole, power) = (count * self.digit, libm::exp10(self.exponent.abs().into()));
        (if self.exponent < 0 { whole / power } else { whole * power }) + 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(min: f64, max: f64, count: usize) -> Vec<f64> {
        RoundStep::new(min, max, count).ticks(min, max).collect()
    }

    #[test]
    fn ticks_are_round_and_have_no_noise() {
        assert_eq!(ticks(0.0, 0.5, 5), [0.0, 0.1, 0.2, 0.3, 0.4, 0.5]);
        assert_eq!(ticks(-13.0, 47.0, 4), [0.0, 20.0, 40.0]);
        assert_eq!(RoundStep::new(-13.0, 47.0, 4).around(-13.0, 47.0), [-20.0, 60.0]);
        assert_eq!([0.1, 1.0, 700.0].map(|max| RoundStep::new(0.0, max, 5).decimals()), [2, 1, 0]);
    }

    #[test]
    fn any_range_gives_a_bounded_list_that_rises() {
        let odd = [0.0, 5e-324, 1.0, 1.0 + f64::EPSILON, 1e300, f64::MAX, f64::MIN, f64::INFINITY, f64::NAN];
        for (min, max) in odd.into_iter().flat_map(|min| odd.map(|max| (min, max))) {
            assert!(ticks(min, max, usize::MAX).len() <= MOST_TICKS + 1);
        }
        assert!(ticks(1.0, 1.0 + 1e-13, 100).is_sorted_by(|a, b| a < b));
    }
}
