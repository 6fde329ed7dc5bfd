//! A frame as a camera or a video decoder gives it.

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::PixelSize;
use crate::raster::{self, Yuv};

/// How the pixels of a [`VideoFrame`] lie in memory. Each sample is one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VideoFormat {
    /// Red, green, blue and straight alpha.
    Rgba,
    /// Red, green and blue.
    Rgb,
    /// A level of grey.
    Gray,
    /// Y, U, Y and V for each two pixels, as most webcams give. It is also called YUY2.
    Yuyv,
    /// The rows of Y, and then rows of U and V for each two by two pixels, as most video decoders give.
    Nv12,
}

/// What the numbers of YUYV and NV12 mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum YuvColors {
    /// BT.601, with Y from 16 to 235: webcams, and video below 720p.
    #[default]
    Bt601,
    /// BT.601, with Y from 0 to 255, as in JPEG.
    Bt601Full,
    /// BT.709, with Y from 16 to 235: video from 720p up.
    Bt709,
    /// BT.709, with Y from 0 to 255.
    Bt709Full,
}

/// Borrowed bytes to [write](super::PictureStream::write) to a stream.
#[derive(Clone, Copy)]
#[must_use]
pub struct VideoFrame<'a> {
    format: VideoFormat,
    bytes: &'a [u8],
    chroma: Option<&'a [u8]>,
    stride: Option<usize>,
    colors: YuvColors,
}

impl<'a> VideoFrame<'a> {
    /// Rows with no padding, top row first.
    pub fn new(format: VideoFormat, bytes: &'a [u8]) -> Self {
        Self { format, bytes, chroma: None, stride: None, colors: YuvColors::default() }
    }

    /// The same frame, with this many bytes from the start of one row to the start of the next, in each plane.
    pub fn with_stride(self, bytes: usize) -> Self {
        Self { stride: Some(bytes), ..self }
    }

    /// The same frame of NV12, whose rows of U and V are these, and do not follow those of Y.
    pub fn with_chroma(self, bytes: &'a [u8]) -> Self {
        Self { chroma: Some(bytes), ..self }
    }

    /// The same frame of YUYV or NV12, in these colours.
    pub fn with_colors(self, colors: YuvColors) -> Self {
        Self { colors, ..self }
    }

    /// The plane that has a row for each row of pixels, and that of NV12's U and V.
    fn planes(&self, size: PixelSize) -> (Plane<'a>, Option<Plane<'a>>) {
        let (width, rows) = (size.width as usize, size.height as usize);
        let plane = |bytes, row: usize, rows| Plane { bytes, row, rows, stride: self.stride.unwrap_or(row) };
        let row = match self.format {
            VideoFormat::Rgba => 4 * width,
            VideoFormat::Rgb => 3 * width,
            VideoFormat::Gray | VideoFormat::Nv12 => width,
            VideoFormat::Yuyv => 4 * width.div_ceil(2),
        };
        let first = plane(self.bytes, row, rows);
        let chroma = self.chroma.or(self.bytes.get(first.stride.saturating_mul(rows)..)).unwrap_or_default();
        (first, (self.format == VideoFormat::Nv12).then(|| plane(chroma, 2 * width.div_ceil(2), rows.div_ceil(2))))
    }

    pub(super) fn check(&self, size: PixelSize) -> Result<()> {
        let (first, chroma) = self.planes(size);
        let fault = first.fault("its rows").or_else(|| chroma?.fault("its rows of U and V"));
        fault.map_or(Ok(()), |fault| {
            let (format, PixelSize { width, height }) = (format!("{:?}", self.format).to_uppercase(), size);
            Err(Error::new(ErrorKind::Invalid, format!("not a frame of {width}x{height} in {format}: {fault}")))
        })
    }

    /// Gives a frame that has been checked as premultiplied RGBA, and tells whether it is all opaque.
    pub(super) fn convert(&self, size: PixelSize, pixels: &mut [[u8; 4]]) -> bool {
        let ((first, chroma), mut is_opaque) = (self.planes(size), true);
        let yuv = match self.colors {
            YuvColors::Bt601 => Yuv::new(false, false),
            YuvColors::Bt601Full => Yuv::new(false, true),
            YuvColors::Bt709 => Yuv::new(true, false),
            YuvColors::Bt709Full => Yuv::new(true, true),
        };
        for (y, out) in pixels.chunks_exact_mut(size.width as usize).enumerate() {
            let row = first.row(y);
            match self.format {
                VideoFormat::Rgba => is_opaque &= raster::from_rgba(row, out),
                VideoFormat::Rgb => raster::from_rgb(row, out),
                VideoFormat::Gray => raster::from_gray(row, out),
                VideoFormat::Yuyv => raster::from_yuyv(row, yuv, out),
                VideoFormat::Nv12 => raster::from_nv12(row, chroma.map_or(&[], |own| own.row(y / 2)), yuv, out),
            }
        }
        is_opaque
    }
}

impl std::fmt::Debug for VideoFrame<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("VideoFrame").field("format", &self.format).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy)]
struct Plane<'a> {
    bytes: &'a [u8],
    /// The bytes of one row.
    row: usize,
    rows: usize,
    stride: usize,
}

impl<'a> Plane<'a> {
    fn row(&self, y: usize) -> &'a [u8] {
        &self.bytes[y * self.stride..][..self.row]
    }

    fn fault(&self, what: &str) -> Option<String> {
        let Self { bytes, row, rows, stride } = *self;
        let needed = stride.saturating_mul(rows - 1).saturating_add(row);
        if stride < row {
            return Some(format!("{what} take {row} bytes each, and the stride is {stride}"));
        }
        (bytes.len() < needed).then(|| format!("{what} take {needed} bytes, and there are {}", bytes.len()))
    }
}
