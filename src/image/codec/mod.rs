//! Tells a bitmap's format from its first bytes, and hands it to the right decoder.

mod canvas;
mod contents;
#[cfg(feature = "gif")]
mod gif;
mod jpeg;
mod orientation;
mod png;
#[cfg(feature = "color-profiles")]
mod profile;
mod samples;
#[cfg(all(test, feature = "apng", feature = "gif", feature = "webp"))]
mod tests;
#[cfg(feature = "webp")]
mod webp;

use std::time::Duration;

use self::canvas::{Canvas, Frame};
use self::contents::Contents;
use super::Bitmap;
use crate::geometry::PixelSize;
use crate::limits::PICTURE_PIXELS;

const CUT_SHORT: &str = "the file is cut short";
const FORMATS: &str = "PNG, JPEG, WebP, GIF or SVG";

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
pub(super) fn header(name: &str, bytes: &[u8]) -> Result<Header, String> {
    let (_, contents) = survey(bytes)?;
    for warning in &contents.warnings {
        warn!("{name}: {warning}");
    }
    let timeline = (contents.frames.len() > 1)
        .then(|| Timeline { delays: contents.frames.iter().map(Frame::shown_for).collect(), plays: contents.plays });
    Ok(Header { size: contents.orientation.upright_size(contents.size), is_whole: contents.is_whole, timeline })
}

/// A still, or the first frame of an animation: upright, and in sRGB.
pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap, String> {
    let (format, contents) = survey(bytes)?;
    let mut canvas = Canvas::new(contents.size);
    contents.draw(bytes, 0, &mut canvas).map_err(unusable(format))?;
    Ok(contents.finish(canvas.into_bitmap()))
}

/// The name of a file's format, and what the file holds.
fn survey(bytes: &[u8]) -> Result<(&'static str, Contents), String> {
    let unsupported = |format| Err(format!("{format} is not supported; convert the picture to {FORMATS}"));
    let (format, contents) = match bytes {
        [] => return Err("the file is empty".into()),
        [0x89, b'P', b'N', b'G', ..] => ("PNG", png::survey(bytes)),
        [0xff, 0xd8, ..] => ("JPEG", jpeg::survey(bytes)),
        #[cfg(feature = "gif")]
        [b'G', b'I', b'F', b'8', ..] => ("GIF", gif::survey(bytes)),
        #[cfg(not(feature = "gif"))]
        [b'G', b'I', b'F', b'8', ..] => return Err("a GIF needs rimlight's `gif` feature".into()),
        #[cfg(feature = "webp")]
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => ("WebP", webp::survey(bytes)),
        #[cfg(not(feature = "webp"))]
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            return Err("a WebP needs rimlight's `webp` feature".into());
        }
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => return unsupported("AVIF"),
        [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', b'i', ..] => return unsupported("HEIC"),
        [b'B', b'M', ..] => return unsupported("BMP"),
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => return unsupported("TIFF"),
        [0x1f, 0x8b, ..] => return unsupported("gzip (as in SVGZ)"),
        _ => return Err(format!("not a {FORMATS} picture")),
    };
    Ok((format, contents.and_then(Contents::within_limits).map_err(unusable(format))?))
}

fn unusable(format: &str) -> impl Fn(String) -> String {
    move |cause| format!("not a usable {format}: {cause}")
}

/// The bytes of a file, which its decoders share.
pub(super) type Bytes = std::sync::Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The frames of an animation, in order.
pub(super) struct Frames {
    bytes: Bytes,
    format: &'static str,
    contents: Contents,
    canvas: Canvas,
    next: usize,
}

impl Frames {
    pub fn new(bytes: Bytes) -> Result<Self, String> {
        let (format, contents) = survey((*bytes).as_ref())?;
        Ok(Self { bytes, format, canvas: Canvas::new(contents.size), contents, next: 0 })
    }

    /// Moves on to the next frame, which at first is the first, and after the last is the first again.
    ///
    /// After an error, the picture is the one before it.
    pub fn advance(&mut self) -> Result<(), String> {
        let drawn = self.contents.draw((*self.bytes).as_ref(), self.next, &mut self.canvas);
        drawn.map_err(|cause| unusable(self.format)(format!("frame {}: {cause}", self.next + 1)))?;
        self.next = (self.next + 1) % self.contents.frames.len();
        Ok(())
    }

    /// The whole canvas as it stands, upright and in sRGB.
    pub fn picture(&self) -> Result<Bitmap, String> {
        Ok(self.contents.finish(self.canvas.to_bitmap()))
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
