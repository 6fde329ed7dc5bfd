//! Bounds on the numbers that an animation can give a property.

use super::{Animation, Blend, Motion, Property};

/// The least and the greatest that each of a value's four numbers may be.
#[derive(Clone, Copy)]
pub(crate) struct Span(pub [[f64; 2]; 4]);

impl Span {
    /// A list, such as one of shadows, counts as one number that is as large as all of its own together.
    fn of(value: &Blend) -> Self {
        match value {
            Blend::Numbers(numbers) => Self(numbers.map(|number| [number; 2])),
            Blend::Paint(_) | Blend::Unset | Blend::Fixed(_) => Self([[0.0; 2]; 4]),
            Blend::List(parts) => {
                let sum: f64 = parts.iter().map(|part| Self::of(part).magnitude()).sum();
                Self([[-sum, sum], [0.0; 2], [0.0; 2], [0.0; 2]])
            }
        }
    }

    /// The most that its numbers add up to, whatever their signs.
    pub fn magnitude(self) -> f64 {
        self.0.iter().map(|[least, most]| least.abs().max(most.abs())).sum()
    }

    fn join(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| [self.0[i][0].min(other.0[i][0]), self.0[i][1].max(other.0[i][1])]))
    }

    fn plus(self, step: [f64; 4], times: f64) -> Self {
        Self(std::array::from_fn(|i| self.0[i].map(|end| end + step[i] * times)))
    }

    /// The values that lie `part` of the way to `other`, which may be before the start or past the end.
    fn towards(self, other: Self, part: f64) -> Self {
        Self(std::array::from_fn(|i| {
            let [[a, b], [c, d]] = [self.0[i].map(|end| end * (1.0 - part)), other.0[i].map(|end| end * part)];
            [a.min(b) + c.min(d), a.max(b) + c.max(d)]
        }))
    }
}

impl Animation {
    /// Bounds on what it makes of a property from `time` on, given the value before it began.
    pub(crate) fn span(&self, property: &Property, start: &Blend, time: u64) -> Span {
        let round = time.checked_sub(self.delay).map_or(0, |time| self.locate(time).0);
        self.span_from(round, property, Span::of(start))
    }

    fn span_from(&self, round: u64, property: &Property, mut before: Span) -> Span {
        if let Some(gain) = self.gain(property).filter(|_| !self.alternate) {
            before = before.plus(gain, round as f64).join(before.plus(gain, (self.rounds - 1) as f64));
        }
        let Motion::Tween { from, to, by } = &self.motion else {
            return self.parts().iter().fold(before, |all, part| all.join(part.span_from(0, property, all)));
        };
        let [from, to] = [from, to].map(|pose| pose.0.get(property).map(Span::of));
        let (first, step) = (from.unwrap_or(before), by.0.get(property).map(Blend::numbers));
        let [least, most] = self.easing.bounds().map(|part| match (to, step) {
            (Some(to), step) => first.towards(to.plus(step.unwrap_or_default(), 1.0), part),
            (None, Some(step)) => first.plus(step, part),
            (None, None) if from.is_some() => first.towards(before, part),
            (None, None) => before,
        });
        least.join(most)
    }
}
