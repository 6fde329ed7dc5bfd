//! Reads a colour profile, and chooses how to convert the picture's samples to sRGB.
//!
//! moxcms only parses. Its transforms round differently where the processor fuses multiplication and addition, and
//! leave the black of a version 2 printer's profile grey. The arithmetic here is the same on every processor, and
//! follows littlecms's perceptual intent.

mod curve;
mod grid;
mod matrix;
mod tables;

use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, MatrixCoefficients, ToneReprCurve,
    TransferCharacteristics,
};

use self::curve::{Curve, lightness_to_light};
use self::matrix::Matrix;
use self::tables::Tables;

const DAMAGED: &str = "it is damaged";
const HIGH_RANGE: &str = "it is for high dynamic range";
/// From the XYZ of profiles, whose white is D50, to linear sRGB.
const XYZ_TO_SRGB: [[f64; 3]; 3] =
    [[3.134_186, -1.617_209, -0.490_694], [-0.978_749, 1.916_130, 0.033_433], [0.071_964, -0.228_994, 1.405_754]];

/// What a picture's samples are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channels {
    Grey,
    Rgb,
    /// CMYK, with 255 for no ink.
    Inks,
}

pub(super) enum Conversion {
    Matrix(Box<Matrix>),
    Tables(Box<Tables>),
}

impl Conversion {
    /// None if the profile does what sRGB does. An error completes "the profile is ignored, since".
    pub fn from_icc(bytes: &[u8], channels: Channels) -> Result<Option<Self>, String> {
        let profile = parse(bytes)?;
        let (space, name) = match channels {
            Channels::Grey => (DataColorSpace::Gray, "grey"),
            Channels::Rgb => (DataColorSpace::Rgb, "RGB"),
            Channels::Inks => (DataColorSpace::Cmyk, "CMYK"),
        };
        if profile.color_space != space {
            return Err(format!("the picture is {name} and the profile is not"));
        }
        let transfer = profile.cicp.map(|code| code.transfer_characteristics);
        if matches!(transfer, Some(TransferCharacteristics::Smpte2084 | TransferCharacteristics::Hlg)) {
            return Err(HIGH_RANGE.into());
        }
        let has_tables = profile.lut_a_to_b_perceptual.is_some() || profile.lut_a_to_b_colorimetric.is_some();
        let curve = |curve: &Option<ToneReprCurve>| {
            curve.as_ref().and_then(Curve::from_icc).map(|curve| curve.levels()).ok_or(DAMAGED)
        };
        let matrix = match channels {
            Channels::Grey if profile.pcs == DataColorSpace::Lab => {
                Matrix::grey(curve(&profile.gray_trc)?.map(lightness_to_light))?
            }
            Channels::Grey => Matrix::grey(curve(&profile.gray_trc)?)?,
            Channels::Rgb if !has_tables && profile.is_matrix_shaper() => {
                let curves = [curve(&profile.red_trc)?, curve(&profile.green_trc)?, curve(&profile.blue_trc)?];
                Matrix::new(curves, profile.colorant_matrix().v)?
            }
            Channels::Rgb | Channels::Inks => return Ok(Tables::new(&profile, channels)?.map(Self::Tables)),
        };
        Ok(matrix.map(Self::Matrix))
    }

    /// The same, for the code points of ITU-T H.273.
    pub fn from_cicp(primaries: u8, transfer: u8, is_full_range: bool) -> Result<Option<Self>, String> {
        let curve = match transfer {
            _ if !is_full_range => return Err("its samples have video's narrow range".into()),
            // Video's curves describe a camera, and are meant for a screen that is near to sRGB.
            1 | 6 | 13 | 14 | 15 => Curve::SRGB,
            4 => Curve::gamma(2.2),
            5 => Curve::gamma(2.8),
            8 => Curve::gamma(1.0),
            16 | 18 => return Err(HIGH_RANGE.into()),
            _ => return Err(format!("its transfer function, number {transfer}, is not supported")),
        };
        let color_primaries =
            CicpColorPrimaries::try_from(primaries).ok().filter(|&code| ColorPrimaries::try_from(code).is_ok());
        let profile = ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: color_primaries.ok_or(format!("its primaries, number {primaries}, are not supported"))?,
            transfer_characteristics: TransferCharacteristics::Srgb,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        });
        // Rounded as in a profile, which also hides the last bits, in which processors may differ.
        let colorants = profile.colorant_matrix().v.map(|row| row.map(|value| (value * 65536.0).round() / 65536.0));
        Ok(Matrix::new([curve.levels(); 3], colorants)?.map(Self::Matrix))
    }

    /// Whether the four bytes of a pixel are to be inks, and not RGBA.
    pub fn takes_inks(&self) -> bool {
        matches!(self, Self::Tables(tables) if tables.takes_inks())
    }

    pub fn apply(&self, pixels: &mut [[u8; 4]]) {
        match self {
            Self::Matrix(matrix) => matrix.apply(pixels),
            Self::Tables(tables) => tables.apply(pixels),
        }
    }
}

/// Parses only the tags that are used, once each, so that a fault in a description or a flood of tags costs nothing.
fn parse(bytes: &[u8]) -> Result<ColorProfile, String> {
    let mut wanted = vec![b"rXYZ", b"gXYZ", b"bXYZ", b"rTRC", b"gTRC", b"bTRC", b"kTRC", b"A2B0", b"A2B1", b"cicp"];
    let mut bytes = bytes.to_vec();
    let (count, rest) = bytes.get_mut(128..).and_then(<[u8]>::split_first_chunk_mut).ok_or(DAMAGED)?;
    for tag in rest.as_chunks_mut::<12>().0.iter_mut().take(u32::from_be_bytes(*count) as usize) {
        match wanted.iter().position(|&name| tag.starts_with(name)) {
            Some(index) => _ = wanted.swap_remove(index),
            None => tag[..4].fill(0),
        }
    }
    ColorProfile::new_from_slice(&bytes).map_err(|cause| format!("{DAMAGED} ({cause})"))
}

fn multiply(rows: &[[f64; 3]; 3], [x, y, z]: [f64; 3]) -> [f64; 3] {
    rows.map(|[a, b, c]| a * x + b * y + c * z)
}
