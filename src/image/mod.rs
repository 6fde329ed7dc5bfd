//! Pictures in memory, and the files that they come from.

mod art;
mod bell;
mod codec;
mod encoded;
mod loading;
mod markup;
mod origin;
mod png;
mod pyramid;
mod rendition;
mod source;
mod stream;
#[cfg(feature = "svg")]
mod svg;
mod worker;

use std::fmt;

pub(crate) use art::{Art, View, WeakArt};
pub(crate) use bell::Bell;
pub(crate) use rendition::{Rendition, Want};
pub use source::ImageSource;
#[cfg(feature = "scene")]
pub(crate) use source::named::NamedPictures;
pub(crate) use stream::Still;
pub use stream::{PictureStream, VideoFormat, VideoFrame, YuvColors};
pub(crate) use worker::{Request, Worker};

use crate::color::{Color, Premultiplied};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::PixelSize;
use crate::raster::Picture;

/// A picture with 8 bits a channel and straight alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    size: PixelSize,
    pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    /// A picture from rows of red, green, blue and straight alpha, top row first.
    ///
    /// # Errors
    /// If `bytes` is not four for each pixel, a side is zero or longer than [`PixelSize::MAX_SIDE`], or there are more than
    /// 100 million pixels.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self> {
        let size = codec::within_limits(width, height)
            .map_err(|cause| Error::new(ErrorKind::Invalid, format!("not a usable picture: {cause}")))?;
        if size.area() * 4 != bytes.len() {
            let message = format!("{} bytes do not make an RGBA picture of {width}x{height}", bytes.len());
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        Ok(Self { size, pixels: bytes.as_chunks().0.to_vec() })
    }

    pub(crate) fn from_premultiplied(size: PixelSize, mut pixels: Vec<[u8; 4]>) -> Self {
        for pixel in pixels.chunks_mut(64).filter(|run| !Self::is_opaque(run)).flatten() {
            *pixel = Premultiplied(*pixel).straight().to_rgba();
        }
        Self { size, pixels }
    }

    pub(crate) fn is_opaque(pixels: &[[u8; 4]]) -> bool {
        pixels.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255
    }

    pub(crate) fn into_picture(mut self) -> Picture {
        for pixel in self.pixels.chunks_mut(64).filter(|run| !Self::is_opaque(run)).flatten() {
            *pixel = Color::rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiplied().0;
        }
        Picture::from_pixels(self.size.rect(), self.pixels)
    }

    /// The width and the height.
    pub fn size(&self) -> PixelSize {
        self.size
    }

    /// The colour in column `x` of row `y`.
    ///
    /// # Panics
    /// If that is outside the picture.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        assert!(x < self.size.width && y < self.size.height, "pixel ({x}, {y}) is outside {self:?}");
        let [red, green, blue, alpha] = self.pixels[y as usize * self.size.width as usize + x as usize];
        Color::rgba(red, green, blue, alpha)
    }

    /// Rows of red, green, blue and straight alpha, top row first.
    pub fn as_rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({}x{})", self.size.width, self.size.height)
    }
}
