//! Curves from the time that has passed to the way that has been gone.

use std::f64::consts::TAU;

/// How an animation speeds up and slows down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Easing {
    /// At one speed.
    #[default]
    Linear,
    /// CSS's `ease`: a quick start and a long end.
    Ease,
    /// CSS's `ease-in`: a slow start.
    EaseIn,
    /// CSS's `ease-out`: a slow end.
    EaseOut,
    /// CSS's `ease-in-out`: slow at both ends.
    EaseInOut,
    /// Draws back before it starts.
    BackIn,
    /// Goes too far, and comes back.
    BackOut,
    /// Lands as a ball does.
    BounceOut,
    /// Swings about the end as a spring does.
    ElasticOut,
    /// CSS's `cubic-bezier(x1, y1, x2, y2)`. Each x is from 0 to 1.
    CubicBezier([f32; 4]),
}

impl Easing {
    /// The way gone when `time`, from 0 to 1, has passed. It is exact at both ends.
    pub fn at(self, time: f32) -> f32 {
        self.apply(time.into()) as f32
    }

    /// Bounds on the way gone, at any time.
    pub(super) fn bounds(self) -> [f64; 2] {
        match self {
            Self::Linear | Self::Ease | Self::EaseIn | Self::EaseOut | Self::EaseInOut | Self::BounceOut => [0.0, 1.0],
            Self::BackIn => [-0.1, 1.0],
            Self::BackOut => [0.0, 1.1],
            Self::ElasticOut => [0.0, 1.4],
            Self::CubicBezier([_, first, _, second]) => {
                let [first, second] = [first, second].map(|y| f64::from(crate::limits::SCALE.clamp(y)));
                [first.min(second).min(0.0), first.max(second).max(1.0)]
            }
        }
    }

    pub(super) fn apply(self, t: f64) -> f64 {
        match self {
            _ if t.is_nan() || t <= 0.0 => 0.0,
            _ if t >= 1.0 => 1.0,
            Self::Linear => t,
            Self::Ease => bezier([0.25, 0.1, 0.25, 1.0], t),
            Self::EaseIn => bezier([0.42, 0.0, 1.0, 1.0], t),
            Self::EaseOut => bezier([0.0, 0.0, 0.58, 1.0], t),
            Self::EaseInOut => bezier([0.42, 0.0, 0.58, 1.0], t),
            Self::BackIn => t * t * (2.7 * t - 1.7),
            Self::BackOut => 1.0 - Self::BackIn.apply(1.0 - t),
            Self::BounceOut => {
                // A fall, then three arches that each last half as long as the one before, in elevenths of the time.
                let arches = [(0.0, 4.0), (6.0, 2.0), (9.0, 1.0), (10.5, 0.5)];
                let height = |(peak, half): (f64, f64)| (half * half - (11.0 * t - peak) * (11.0 * t - peak)) / 16.0;
                1.0 - arches.map(height).into_iter().fold(0.0, f64::max)
            }
            Self::ElasticOut => 1.0 - libm::exp2(-10.0 * t) * libm::cos(t * TAU / 0.3),
            Self::CubicBezier(points) => bezier(points.map(|at| crate::limits::SCALE.clamp(at).into()), t),
        }
    }
}

fn bezier([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let along = |a: f64, b: f64, t: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * a + t * b) + t * t * t;
    let (mut t, mut step) = (0.5, 0.25);
    for _ in 0..32 {
        t += if along(x1.clamp(0.0, 1.0), x2.clamp(0.0, 1.0), t) < x { step } else { -step };
        step /= 2.0;
    }
    along(y1, y2, t)
}
