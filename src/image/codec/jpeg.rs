//! Decodes a JPEG, and turns it upright as its EXIF data says.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Bitmap, CUT_SHORT, within_limits};
use crate::geometry::PixelSize;

pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap, String> {
    // The test below holds the AVX2 routines to the scalar ones. The NEON routines have not been through it.
    decode_with(bytes, cfg!(target_arch = "x86_64"))
}

fn decode_with(bytes: &[u8], simd: bool) -> Result<Bitmap, String> {
    let explain = |cause: DecodeErrors| match cause.is_recoverable_eof() {
        true => CUT_SHORT.to_owned(),
        false => cause.to_string().trim().to_owned(),
    };
    let options = DecoderOptions::default().set_use_unsafe(simd).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    // This makes an early end an error. Strict mode would too, but also refuses the small faults of real cameras.
    decoder.set_incremental_mode(true);
    decoder.decode_headers().map_err(explain)?;
    let (width, height) = decoder.info().map_or((0, 0), |info| (info.width, info.height));
    let size = within_limits(width.into(), height.into())?;
    let orientation = decoder.exif().and_then(|data| orientation(data)).unwrap_or(1);
    let samples = decoder.decode().map_err(explain)?;
    if samples.len() != size.area() * 3 {
        return Err("its colours are not grey, RGB or CMYK".into());
    }
    Ok(upright(size, samples.as_chunks().0, orientation))
}

fn orientation(data: &[u8]) -> Option<u32> {
    // A fault in some other field, such as a maker's note, is no reason to show the picture on its side.
    let read = exif::Reader::new().continue_on_error(true).read_raw(data.to_vec());
    let fields = read.or_else(|fault| fault.distill_partial_result(drop)).ok()?;
    fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}

fn upright(stored: PixelSize, samples: &[[u8; 3]], orientation: u32) -> Bitmap {
    let (width, height) = (stored.width as usize, stored.height as usize);
    let (transposed, from_right, from_bottom) =
        (matches!(orientation, 5..=8), matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
    let size = if transposed { PixelSize::new(stored.height, stored.width) } else { stored };
    let mut pixels = Vec::with_capacity(size.area());
    for y in 0..size.height as usize {
        pixels.extend((0..size.width as usize).map(|x| {
            let (x, y) = if transposed { (y, x) } else { (x, y) };
            let (x, y) = (if from_right { width - 1 - x } else { x }, if from_bottom { height - 1 - y } else { y });
            let [red, green, blue] = samples[y * width + x];
            [red, green, blue, 255]
        }));
    }
    Bitmap { size, pixels }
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
                    let [plain, fast] = [false, true].map(|simd| decode_with(&bytes, simd).unwrap());
                    assert!(plain == fast, "{sampling:?} {kind:?} {quality}");
                }
            }
        }
    }
}
