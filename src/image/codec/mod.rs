//! Tells a bitmap's format from its first bytes, and hands it to the right decoder.

mod jpeg;
mod png;

use std::time::Duration;

use super::Bitmap;
use crate::geometry::PixelSize;
use crate::limits::PICTURE_PIXELS;

const CUT_SHORT: &str = "the file is cut short";

/// What a file tells of itself before any pixel is decoded.
pub(super) struct Header {
    /// When it is upright.
    pub size: PixelSize,
    /// Whether a quick look has found the file whole. If not, only decoding can tell.
    pub is_whole: bool,
    /// How it plays, if it has several frames.
    pub timeline: Option<Timeline>,
}

pub(super) struct Timeline {
    /// How long each frame shows, which is never zero.
    pub delays: Vec<Duration>,
    /// How often it plays, unless for ever.
    pub plays: Option<u32>,
}

/// Reads the header of a bitmap, and holds it to the limits. `name` is for warnings.
pub(super) fn header(_name: &str, bytes: &[u8]) -> Result<Header, String> {
    Ok(Header { size: decode(bytes)?.size, is_whole: true, timeline: None })
}

/// A still, or the first frame of an animation: upright, and in sRGB.
pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap, String> {
    let unusable = |format: &'static str| move |cause| format!("not a usable {format}: {cause}");
    let other = match bytes {
        [] => return Err("the file is empty".into()),
        [0x89, b'P', b'N', b'G', ..] => return Bitmap::from_png(bytes).map_err(unusable("PNG")),
        [0xff, 0xd8, ..] => return jpeg::decode(bytes).map_err(unusable("JPEG")),
        [b'G', b'I', b'F', b'8', ..] => "GIF",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => "AVIF",
        [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', b'i', ..] => "HEIC",
        [b'B', b'M', ..] => "BMP",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "TIFF",
        [0x1f, 0x8b, ..] => "gzip (as in SVGZ)",
        _ => return Err("not a PNG, JPEG or SVG picture".into()),
    };
    Err(format!("{other} is not supported; convert the picture to PNG, JPEG or SVG"))
}

/// The bytes of a file, which its decoders share.
pub(super) type Bytes = std::sync::Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The frames of an animation, in order.
pub(super) struct Frames(Bytes);

impl Frames {
    pub fn new(bytes: Bytes) -> Result<Self, String> {
        Ok(Self(bytes))
    }

    /// Moves on to the next frame, which at first is the first.
    pub fn advance(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// The whole canvas as it stands, upright and in sRGB.
    pub fn picture(&self) -> Result<Bitmap, String> {
        decode((*self.0).as_ref())
    }
}

/// The size in a header, unless it is too large to decode.
pub(super) fn within_limits(width: u32, height: u32) -> Result<PixelSize, String> {
    let (size, side, millions) = (PixelSize::new(width, height), PixelSize::MAX_SIDE, PICTURE_PIXELS / 1_000_000);
    if size.is_empty() || width.max(height) > side || size.area() > PICTURE_PIXELS {
        return Err(format!(
            "it is {width}x{height}, and the limits are 1 to {side} pixels a side and {millions} million in all"
        ));
    }
    Ok(size)
}
