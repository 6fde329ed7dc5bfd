//! Maps values to places along one side of the plot, and chooses the ticks there.

use super::ChartAxis;
use super::notation::Notation;
use super::summary::Bounds;
use super::ticks::RoundStep;
use super::times::{self, TimeStep};

#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub range: Bounds,
    /// Where the least value lies, and the design units that 1 takes, which are negative if it runs up or leftwards.
    origin: f64,
    pub slope: f64,
}

impl Scale {
    pub fn new(range: Bounds, [from, to]: [f32; 2], is_backwards: bool) -> Self {
        let [from, to] = if is_backwards { [to, from] } else { [from, to] }.map(f64::from);
        Self { range, origin: from, slope: (to - from) / range.length() }
    }

    pub fn place(&self, value: f64) -> f64 {
        self.origin + (value - self.range.min) * self.slope
    }

    /// The place of the nearest value that it has.
    pub fn place_within(&self, value: f64) -> f32 {
        self.place(value.clamp(self.range.min, self.range.max)) as f32
    }

    pub fn value(&self, place: f64) -> f64 {
        self.range.min + (place - self.origin) / self.slope
    }
}

/// The distance between ticks.
#[derive(Clone, Copy, Debug)]
pub(super) enum Interval {
    Number(RoundStep),
    Time(TimeStep),
    Labels(usize),
}

impl Interval {
    /// The least that cuts `range` into no more than `count` parts.
    pub fn new(axis: &ChartAxis, range: Bounds, count: usize) -> Self {
        if !axis.labels().is_empty() {
            Self::Labels((range.length() / count as f64).ceil().max(1.0) as usize)
        } else if times::shows(axis, range) {
            Self::Time(TimeStep::new(range, count))
        } else {
            Self::Number(RoundStep::new(range.min, range.max, count))
        }
    }

    /// `range` with its free ends moved out to round numbers.
    pub fn round(self, axis: &ChartAxis, range: Bounds) -> Bounds {
        match self {
            Self::Number(step) => axis.widened(range, step.around(range.min, range.max)),
            Self::Time(_) | Self::Labels(_) => range,
        }
    }

    /// Each tick in `range`, from the least, with its label.
    pub fn ticks(self, axis: &ChartAxis, range: Bounds, notation: &Notation) -> Vec<(f64, String)> {
        match self {
            Self::Number(step) => {
                let label = |tick| notation.number(tick, range, step, Some(step.decimals())) + axis.unit();
                step.ticks(range.min, range.max).map(|tick| (tick, label(tick))).collect()
            }
            Self::Time(step) => {
                step.ticks(axis, range).into_iter().map(|tick| (tick, step.label(axis, tick, notation))).collect()
            }
            Self::Labels(stride) => {
                let labels = axis.labels().iter().enumerate().step_by(stride).map(|(at, label)| (at as f64, label));
                labels.filter(|&(at, _)| range.contains(at)).map(|(at, label)| (at, label.clone())).collect()
            }
        }
    }
}
