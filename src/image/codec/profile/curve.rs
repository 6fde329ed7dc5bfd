//! The tone curves of profiles, and sRGB's.

use libm::pow;
use moxcms::ToneReprCurve;

/// Full light, as an integer. A step of this is a fifth of a level where sRGB is steepest.
pub(super) const WHITE: usize = (1 << 14) - 1;

/// A function from and to the range 0 to 1.
pub(super) enum Curve {
    /// Two or more values, evenly spaced.
    Table(Vec<f32>),
    /// `g` and `a` to `f`, in the most general form of ICC's `parametricCurveType`.
    Formula([f64; 7]),
}

impl Curve {
    pub const SRGB: Self = Self::Formula([2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.04045, 0.0, 0.0]);

    pub fn gamma(gamma: f64) -> Self {
        Self::Formula([gamma, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0])
    }

    /// None if the curve is of no known form.
    pub fn from_icc(curve: &ToneReprCurve) -> Option<Self> {
        Some(match curve {
            ToneReprCurve::Lut(table) => match table[..] {
                [] => Self::Table(vec![0.0, 1.0]),
                [gamma] => Self::gamma(f64::from(gamma) / 256.0),
                _ => Self::Table(table.iter().map(|&value| f32::from(value) / 65535.0).collect()),
            },
            ToneReprCurve::Parametric(numbers) => {
                match numbers.iter().copied().map(f64::from).collect::<Vec<_>>()[..] {
                    [g] => Self::gamma(g),
                    [g, a, b] => Self::Formula([g, a, b, 0.0, -b / a, 0.0, 0.0]),
                    [g, a, b, c] => Self::Formula([g, a, b, 0.0, -b / a, c, c]),
                    [g, a, b, c, d] => Self::Formula([g, a, b, c, d, 0.0, 0.0]),
                    [g, a, b, c, d, e, f] => Self::Formula([g, a, b, c, d, e, f]),
                    _ => return None,
                }
            }
        })
    }

    pub fn at(&self, x: f64) -> f64 {
        let x = x.clamp(0.0, 1.0);
        let y = match *self {
            Self::Table(ref table) => {
                let position = x * (table.len() - 1) as f64;
                let index = (position as usize).min(table.len() - 2);
                let (low, high) = (f64::from(table[index]), f64::from(table[index + 1]));
                low + (high - low) * (position - index as f64)
            }
            Self::Formula([g, a, b, _, d, e, _]) if x >= d => pow((a * x + b).max(0.0), g) + e,
            Self::Formula([_, _, _, c, _, _, f]) => c * x + f,
        };
        y.clamp(0.0, 1.0)
    }

    /// Its value at each 8-bit level.
    pub fn levels(&self) -> [f64; 256] {
        std::array::from_fn(|level| self.at(level as f64 / 255.0))
    }
}

/// The sRGB level of each amount of light.
pub(super) fn srgb_levels() -> [u8; WHITE + 1] {
    let (mut levels, mut start) = ([255; WHITE + 1], 0);
    for level in 0..255 {
        let end = (Curve::SRGB.at((f64::from(level) + 0.5) / 255.0) * WHITE as f64).ceil() as usize;
        levels[start..end].fill(level);
        start = end;
    }
    levels
}

/// Whether sRGB has this much light within `tolerance` levels of `level`.
pub(super) fn is_near_srgb(light: f64, level: u8, tolerance: f64) -> bool {
    (light_to_srgb(light) * 255.0 - f64::from(level)).abs() <= tolerance
}

pub(super) fn light_to_srgb(light: f64) -> f64 {
    if light <= 0.003_130_8 { light.max(0.0) * 12.92 } else { 1.055 * pow(light.min(1.0), 1.0 / 2.4) - 0.055 }
}

/// For CIE lightness from 0 to 1.
pub(super) fn lightness_to_light(lightness: f64) -> f64 {
    let root = (lightness + 0.16) / 1.16;
    if lightness > 0.08 { root * root * root } else { lightness * 2700.0 / 24389.0 }
}
