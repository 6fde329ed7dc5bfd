//! Reads what a PNG says of itself, and decodes its still picture.

#[cfg(feature = "apng")]
mod animation;
#[cfg(any(feature = "apng", feature = "color-profiles"))]
mod chunks;

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};

use super::canvas::Frame;
use super::contents::Contents;
use super::orientation::Orientation;
#[cfg(feature = "color-profiles")]
use super::profile::{Channels, Conversion};
use super::samples::widen;
use super::{Bitmap, CUT_SHORT, within_limits};

impl Bitmap {
    /// The samples as they are stored.
    pub(crate) fn decode_png(bytes: &[u8]) -> Result<Self, String> {
        decode(decoder(bytes))
    }
}

/// A decoder that inflates nothing but pixels.
fn decoder(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn decode(mut decoder: Decoder<Cursor<&[u8]>>) -> Result<Bitmap, String> {
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    let size = within_limits(width, height)?;
    let mut reader = decoder.read_info().map_err(explain)?;
    let mut pixels = vec![[0; 4]; size.area()];
    let frame = reader.next_frame(pixels.as_flattened_mut()).map_err(explain)?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        widen(&mut pixels, |[grey, alpha]| [grey, grey, grey, alpha]);
    }
    Ok(Bitmap { size, pixels })
}

fn explain(cause: DecodingError) -> String {
    match cause {
        DecodingError::IoError(_) => CUT_SHORT.to_owned(),
        cause => cause.to_string(),
    }
}

pub(super) fn survey(bytes: &[u8]) -> Result<Contents, String> {
    let mut decoder = decoder(bytes);
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    let size = within_limits(width, height)?;
    let mut reader = decoder.read_info().map_err(explain)?;
    // This checks the order and the CRCs of the chunks, and inflates none.
    let ending = reader.finish().map_err(explain);
    let info = reader.info();

    let still = vec![Frame::still(size, 0..bytes.len())];
    let mut contents = Contents::new(size, still, |bytes, _| Ok(Bitmap::decode_png(bytes)?.pixels));
    contents.is_whole = ending.is_ok();
    contents.orientation = info.exif_metadata.as_deref().map(Orientation::from_exif).unwrap_or_default();
    #[cfg(feature = "color-profiles")]
    contents.set_conversion(conversion(bytes, info));
    if let Some(animation) = info.animation_control {
        #[cfg(feature = "apng")]
        animation::animate(&mut contents, bytes, animation, ending)?;
        #[cfg(not(feature = "apng"))]
        if animation.num_frames > 1 {
            contents.warnings.push("it is shown as a still, since animation needs rimlight's `apng` feature".into());
        }
    }
    Ok(contents)
}

#[cfg(feature = "color-profiles")]
fn conversion(bytes: &[u8], info: &png::Info<'_>) -> Result<Option<Conversion>, String> {
    let has_profile = chunks::before_pixels(bytes, b"iCCP").is_some();
    if let Some(code) = info.coding_independent_code_points {
        // `cICP` comes first, and a profile beside it is for readers that cannot follow it.
        match Conversion::from_cicp(code.color_primaries, code.transfer_function, code.is_video_full_range_image) {
            Err(_) if has_profile => {}
            conversion => return conversion,
        }
    }
    if !has_profile {
        return Ok(None);
    }
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: 16 << 20 });
    decoder.set_ignore_text_chunk(true);
    let reader = decoder.read_info().ok();
    let profile = reader.as_ref().and_then(|reader| reader.info().icc_profile.as_deref());
    let channels = match info.color_type {
        ColorType::Grayscale | ColorType::GrayscaleAlpha => Channels::Grey,
        ColorType::Rgb | ColorType::Rgba | ColorType::Indexed => Channels::Rgb,
    };
    Conversion::from_icc(profile.ok_or("it is damaged, or inflates to more than 16 MB")?, channels)
}
