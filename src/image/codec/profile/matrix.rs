//! Converts by tone curves and a matrix, as the profiles of cameras and screens do.

use std::array::from_fn;

use super::curve::{WHITE, is_near_srgb, srgb_levels};
use super::{DAMAGED, XYZ_TO_SRGB, multiply};

const IDENTITY: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// The makers of sRGB profiles round and adapt its primaries in their own ways.
const SRGB_TOLERANCE: f64 = 0.005;

pub(in crate::image::codec) struct Matrix {
    /// For each channel and level, the light that it adds to sRGB's red, green and blue. The fourth fills a vector.
    light: [[[i32; 4]; 256]; 3],
    levels: [u8; WHITE + 1],
}

impl Matrix {
    /// None if that is sRGB. `curves` has each channel's light at each level, and `colorants` its XYZ as a column.
    pub fn new(curves: [[f64; 256]; 3], colorants: [[f64; 3]; 3]) -> Result<Option<Box<Self>>, &'static str> {
        Self::unless_srgb(curves, from_fn(|channel| multiply(&XYZ_TO_SRGB, colorants.map(|row| row[channel]))))
    }

    /// The same, for pixels whose three channels are equal.
    pub fn grey(curve: [f64; 256]) -> Result<Option<Box<Self>>, &'static str> {
        Self::unless_srgb([curve; 3], IDENTITY)
    }

    /// `primaries` has each channel's colour in linear sRGB.
    fn unless_srgb(curves: [[f64; 256]; 3], primaries: [[f64; 3]; 3]) -> Result<Option<Box<Self>>, &'static str> {
        // The widest spaces in use have no factor over 3.
        let is_sound = primaries.as_flattened().iter().all(|factor| factor.abs() < 100.0)
            && curves.iter().all(|curve| (curve[255] - curve[0]).abs() > 0.01);
        if !is_sound {
            return Err(DAMAGED);
        }
        // The darkest that the device can show becomes sRGB's black.
        let curves = curves.map(|curve| {
            let black = curve[0].min(curve[255]);
            curve.map(|light| (light - black) / (1.0 - black))
        });
        let mut factors = primaries.as_flattened().iter().zip(IDENTITY.as_flattened());
        // The smallest sRGB profiles make do with a curve of 20 points.
        let is_srgb =
            |curve: &[f64; 256]| curve.iter().zip(0..=255).all(|(&light, level)| is_near_srgb(light, level, 1.0));
        if factors.all(|(own, srgb)| (own - srgb).abs() < SRGB_TOLERANCE) && curves.iter().all(is_srgb) {
            return Ok(None);
        }
        let light = from_fn(|channel| {
            let [red, green, blue] = primaries[channel].map(|factor| factor * WHITE as f64);
            curves[channel].map(|light| [red, green, blue, 0.0].map(|factor| (factor * light).round() as i32))
        });
        Ok(Some(Box::new(Self { light, levels: srgb_levels() })))
    }

    pub fn apply(&self, pixels: &mut [[u8; 4]]) {
        // In three passes over a short run, the first two become vector arithmetic.
        let mut sums = [[0; 4]; 256];
        for run in pixels.chunks_mut(sums.len()) {
            for (sum, pixel) in sums.iter_mut().zip(&*run) {
                let light = |channel: usize| self.light[channel][usize::from(pixel[channel])];
                let (red, green, blue) = (light(0), light(1), light(2));
                *sum = from_fn(|i| red[i] + green[i] + blue[i]);
            }
            let mut clipped = [[0; 4]; 256];
            for (clipped, &sum) in clipped.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *clipped = (sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16).clamp(0, WHITE as i16) as u16;
            }
            for (pixel, light) in run.iter_mut().zip(&clipped) {
                for i in 0..3 {
                    pixel[i] = self.levels[usize::from(light[i]) & WHITE];
                }
            }
        }
    }
}
