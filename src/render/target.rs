//! A borrowed buffer to draw into, and the report of what was drawn.

use std::fmt;

use crate::color::Premultiplied;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{PixelRect, PixelSize};
use crate::raster::Surface;

/// The bytes of one pixel, in the order that they lie in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Red, green, blue and alpha, premultiplied.
    Rgba8888,
    /// Blue, green, red and alpha, premultiplied.
    Bgra8888,
    /// Red, green, blue and 255. What is transparent shows black.
    Rgbx8888,
    /// Blue, green, red and 255: a little-endian `0xFFRRGGBB`, as windows and screens take. What is transparent shows
    /// black.
    Bgrx8888,
}

impl PixelFormat {
    pub(super) fn arrange(self, color: Premultiplied) -> Premultiplied {
        let [red, green, blue, alpha] = color.0;
        match self {
            Self::Rgba8888 | Self::Rgbx8888 => color,
            Self::Bgra8888 | Self::Bgrx8888 => Premultiplied([blue, green, red, alpha]),
        }
    }

    pub(super) fn arrange_all(self, colors: &mut [[u8; 4]]) {
        if matches!(self, Self::Bgra8888 | Self::Bgrx8888) {
            for color in colors {
                let word = u32::from_le_bytes(*color);
                *color = (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
            }
        }
    }

    /// The pixel for a colour with nothing under it.
    pub(super) fn base(self, color: Premultiplied) -> Premultiplied {
        let opaque = matches!(self, Self::Rgbx8888 | Self::Bgrx8888);
        self.arrange(if opaque { color.over(Premultiplied([0, 0, 0, 255])) } else { color })
    }
}

/// A buffer for [`Ui::draw`](crate::Ui::draw) to draw one frame into.
///
/// ```
/// use rimlight::{Label, PixelFormat, Target, Ui};
///
/// let mut ui = Ui::new();
/// let score = ui.add(ui.root(), Label::new("0"));
/// let mut pixels = vec![0_u32; 320 * 240];
/// ui.draw(Target::from_words(&mut pixels, 320, 240))?;
///
/// // The buffer still holds the last frame, so only the label is repainted.
/// ui[score].set_text("1");
/// let frame = ui.draw(Target::from_words(&mut pixels, 320, 240).with_age(1))?;
/// assert!(frame.damage().iter().all(|rect| rect.width() < 16));
/// # Ok::<(), rimlight::Error>(())
/// ```
#[must_use]
pub struct Target<'a> {
    bytes: &'a mut [u8],
    stride: usize,
    pub(crate) size: PixelSize,
    pub(super) format: PixelFormat,
    pub(super) age: usize,
    pub(super) over: bool,
}

impl<'a> Target<'a> {
    /// Rows of pixels with no padding, top row first, whose contents are unknown and are replaced.
    pub fn new(bytes: &'a mut [u8], width: u32, height: u32, format: PixelFormat) -> Self {
        let (size, stride) = (PixelSize::new(width, height), (width as usize).saturating_mul(4));
        Self { bytes, stride, size, format, age: 0, over: false }
    }

    /// The same for pixels that are `0xFFRRGGBB` words on a little-endian machine.
    pub fn from_words(words: &'a mut [u32], width: u32, height: u32) -> Self {
        Self::new(bytemuck::cast_slice_mut(words), width, height, PixelFormat::Bgrx8888)
    }

    /// The same buffer, with this many bytes from the start of one row to the start of the next.
    pub fn with_stride(self, bytes: usize) -> Self {
        Self { stride: bytes, ..self }
    }

    /// The same buffer, which still holds what this `Ui` drew `age` frames ago: 1 for the last frame, 2 when two
    /// buffers take turns. Only what has changed since is repainted. An age of 0 means that the contents are unknown.
    pub fn with_age(self, age: usize) -> Self {
        Self { age, ..self }
    }

    /// The same buffer, which holds the caller's own picture. All that the nodes draw is blended over it, whatever the
    /// age. The bars are left alone, and so is the background unless the root has been given one.
    pub fn over(self) -> Self {
        Self { over: true, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let PixelSize { width, height } = self.size;
        let row = (width as usize).saturating_mul(4);
        let needed = self.stride.saturating_mul(height.saturating_sub(1) as usize).saturating_add(row);
        let fault = if width.max(height) > PixelSize::MAX_SIDE {
            format!("a side may be at most {} pixels", PixelSize::MAX_SIDE)
        } else if self.stride < row {
            format!("a row takes {row} bytes, and the stride is {}", self.stride)
        } else if self.bytes.len() < needed && !self.size.is_empty() {
            format!("it takes {needed} bytes, and the buffer has {}", self.bytes.len())
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Invalid, format!("cannot draw into a target of {width}x{height}: {fault}")))
    }

    pub(super) fn surface(self) -> Surface<'a> {
        Surface::new(self.bytes, self.stride)
    }
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target").field("size", &self.size).field("format", &self.format).finish_non_exhaustive()
    }
}

/// What [`Ui::draw`](crate::Ui::draw) did.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub(crate) damage: &'a [PixelRect],
}

impl<'a> Frame<'a> {
    /// The rectangles that were repainted. They do not overlap, and no pixel outside them has changed.
    pub fn damage(&self) -> &'a [PixelRect] {
        self.damage
    }
}
