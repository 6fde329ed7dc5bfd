//! Reads what a JPEG says of itself, and decodes it.

mod markers;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use self::markers::{Ending, Markers};
use super::canvas::Frame;
use super::contents::Contents;
use super::orientation::Orientation;
#[cfg(feature = "color-profiles")]
use super::profile::{Channels, Conversion};
use super::samples::{Pixels, make_opaque, opaque, widen};
use super::{Bitmap, CUT_SHORT, within_limits};
use crate::geometry::PixelSize;

const MOST_SCANS: usize = 100;
/// The scans times the pixels, since a scan of a few bytes may visit the whole picture.
const SCANNED_PIXELS: usize = 2_000_000_000;
// The test below holds the AVX2 routines to the scalar ones. The NEON routines have not been through it.
const SIMD: bool = cfg!(target_arch = "x86_64");

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

pub(super) fn survey(bytes: &[u8]) -> Result<Contents, String> {
    let (decoder, size) = read_headers(bytes, SIMD)?;
    let markers = Markers::read(bytes);
    let (ending, scans, most) = (markers.ending, markers.scans, MOST_SCANS.min(SCANNED_PIXELS / size.area()));
    if scans > most {
        return Err(format!("it has {scans} scans, and the limit at its size is {most}"));
    }
    #[cfg(feature = "color-profiles")]
    let conversion = if markers.has_profile { conversion(&decoder) } else { Ok(None) };
    #[cfg(feature = "color-profiles")]
    let as_inks = matches!(&conversion, Ok(Some(conversion)) if conversion.takes_inks());
    #[cfg(not(feature = "color-profiles"))]
    let as_inks = false;

    let still = vec![Frame::still(size, 0..bytes.len())];
    let mut contents = Contents::new(size, still, move |bytes, _| decode(bytes, ending, as_inks));
    contents.is_whole = ending == Ending::Marker;
    contents.orientation = decoder.exif().map(|data| Orientation::from_exif(data)).unwrap_or_default();
    #[cfg(feature = "color-profiles")]
    contents.set_conversion(conversion);
    Ok(contents)
}

#[cfg(feature = "color-profiles")]
fn conversion(decoder: &Decoder<'_>) -> Result<Option<Conversion>, String> {
    let channels = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => Channels::Grey,
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => Channels::Inks,
        _ => Channels::Rgb,
    };
    Conversion::from_icc(&decoder.icc_profile().ok_or("a part of it is missing")?, channels)
}

fn read_headers(bytes: &[u8], simd: bool) -> Result<(Decoder<'_>, PixelSize), String> {
    let options = DecoderOptions::default().set_use_unsafe(simd).jpeg_set_max_scans(MOST_SCANS);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(explain)?;
    let (width, height) = decoder.info().map_or((0, 0), |info| (info.width, info.height));
    Ok((decoder, within_limits(width.into(), height.into())?))
}

fn explain(cause: DecodeErrors) -> String {
    match cause.is_recoverable_eof() {
        true => CUT_SHORT.to_owned(),
        false => cause.to_string().trim().to_owned(),
    }
}

/// RGBA, or with `as_inks` the four inks, inverted as Adobe stores them.
fn decode(bytes: &[u8], ending: Ending, as_inks: bool) -> Result<Pixels, String> {
    match ending {
        Ending::Marker | Ending::Damaged => decode_with(bytes, ending, as_inks, SIMD),
        Ending::Early => Err(CUT_SHORT.into()),
        Ending::InLastScan { is_progressive } => {
            let data = bytes.strip_suffix(&[0xff]).unwrap_or(bytes);
            let if_whole = |data| decode_if_whole(data, is_progressive, as_inks);
            // A download that stopped may leave zeros, which decode as well as data does. But then some are left over.
            let is_padded = data.strip_suffix(&[0]).is_some_and(|shorter| if_whole(shorter).is_some());
            if is_padded { None } else { if_whole(data) }.ok_or_else(|| CUT_SHORT.into())
        }
    }
}

/// Decodes a file that has no end marker, unless its last scan needs more than is there.
fn decode_if_whole(data: &[u8], is_progressive: bool, as_inks: bool) -> Option<Pixels> {
    let ending = Ending::InLastScan { is_progressive };
    let with = |tail: &[u8]| decode_with(&[data, tail, &[0xff, 0xd9]].concat(), ending, as_inks, SIMD).ok();
    if !is_progressive {
        return with(&[]);
    }
    // Even in strict mode, the decoder makes up zeros for a progressive scan. So it is also given ones, which are no
    // Huffman code, both before and after a restart marker. A whole scan reads none of them.
    let ones = [0xff, 0].repeat(32);
    let hash = |pixels: &Pixels| BuildHasherDefault::<DefaultHasher>::new().hash_one(pixels.as_flattened());
    let with_ones = hash(&with(&[&ones[..], &[0xff, 0xd0], &ones].concat())?);
    with(&[]).filter(|pixels| hash(pixels) == with_ones)
}

fn decode_with(bytes: &[u8], ending: Ending, as_inks: bool, simd: bool) -> Result<Pixels, String> {
    let (mut decoder, size) = read_headers(bytes, simd)?;
    let (output, channels) = match decoder.input_colorspace() {
        _ if as_inks => (ColorSpace::CMYK, 4),
        Some(ColorSpace::YCbCr) => (ColorSpace::RGBA, 4),
        _ => (ColorSpace::RGB, 3),
    };
    // Strict mode refuses a scan that meets the marker too soon, but also the small faults of real cameras.
    let is_strict = matches!(ending, Ending::InLastScan { .. });
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(output).set_strict_mode(is_strict));
    if decoder.output_buffer_size() != Some(size.area() * channels) {
        return Err("its colours are not grey, RGB or CMYK".into());
    }
    let mut pixels = vec![[0; 4]; size.area()];
    decoder.decode_into(&mut pixels.as_flattened_mut()[..size.area() * channels]).map_err(explain)?;
    if channels == 3 {
        widen(&mut pixels, opaque);
    } else if !as_inks && !Bitmap::is_opaque(&pixels) {
        // The decoder fills the rest of a damaged picture with 128, in its alpha too.
        make_opaque(&mut pixels);
    }
    Ok(pixels)
}

#[cfg(test)]
mod tests {
    use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

    use super::*;

    #[test]
    fn simd_gives_the_same_bytes_as_plain_arithmetic() {
        let noise: Vec<_> = (0..67 * 41 * 4_u32).map(|i| ((i * i).wrapping_mul(2_654_435_761) >> 24) as u8).collect();
        for sampling in [SamplingFactor::F_1_1, SamplingFactor::F_2_1, SamplingFactor::F_1_2, SamplingFactor::F_2_2] {
            for kind in [ColorType::Luma, ColorType::Rgb, ColorType::CmykAsYcck] {
                for (quality, progressive) in [(1, false), (30, true), (75, false), (100, true)] {
                    let mut bytes = Vec::new();
                    let mut encoder = Encoder::new(&mut bytes, quality);
                    encoder.set_sampling_factor(sampling);
                    encoder.set_progressive(progressive);
                    encoder.encode(&noise, 67, 41, kind).unwrap();
                    let [plain, fast] =
                        [false, true].map(|simd| decode_with(&bytes, Ending::Marker, false, simd).unwrap());
                    assert!(plain == fast, "{sampling:?} {kind:?} {quality}");
                }
            }
        }
    }
}
