//! A borrowed buffer to draw into, and the report of what was drawn.

use std::fmt;

use super::{Inks, PixelFormat};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{PixelRect, PixelSize, Rotation};
use crate::raster::Surface;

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
    pub(super) bytes: &'a mut [u8],
    pub(super) stride: usize,
    pub(crate) size: PixelSize,
    pub(super) format: PixelFormat,
    pub(super) age: usize,
    pub(super) over: bool,
    pub(super) rotation: Rotation,
    write_only: bool,
    pub(crate) live: bool,
    /// The format of a panel whose look it is to have.
    pub(super) preview: Option<PixelFormat>,
}

impl<'a> Target<'a> {
    /// Rows of pixels with no padding, top row first, whose contents are unknown and are replaced.
    pub fn new(bytes: &'a mut [u8], width: u32, height: u32, format: PixelFormat) -> Self {
        let (size, stride) = (PixelSize::new(width, height), format.row_bytes(width));
        Self {
            bytes,
            stride,
            size,
            format,
            age: 0,
            over: false,
            rotation: Rotation::None,
            write_only: false,
            live: false,
            preview: None,
        }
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

    /// The same buffer, which holds the caller's own picture or not. If it does, all that the nodes draw is blended over
    /// it, whatever the age. The bars are left alone, and so is the background unless the root has been given one.
    pub fn with_over(self, over: bool) -> Self {
        Self { over, ..self }
    }

    /// The same buffer, in which the picture is turned. The buffer's size and the frame's damage stay the buffer's own.
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// The same buffer, to which only finished pixels are written or not. That suits one that is slow to read or is being
    /// shown, as a screen's memory is. Like a rotation or a packed format, it is drawn a strip at a time.
    pub fn with_write_only(self, write_only: bool) -> Self {
        Self { write_only, ..self }
    }

    /// The same buffer, as that of a screen which must go on or not. A window and a kiosk draw in this way.
    ///
    /// On a live screen, large pictures are decoded on another thread, which calls the [waker](crate::Ui::set_waker) as each is
    /// ready. Nodes that are past the [limit of work](crate::Ui::set_work_limited) are left out, and what would have been the
    /// frame's error goes to [`on_draw_error`](crate::Ui::on_draw_error). Otherwise each frame is whole and exact, or an error.
    pub fn with_live(self, live: bool) -> Self {
        Self { live, ..self }
    }

    /// Pixels of red, green, blue and alpha, which show what a panel of this format would.
    pub(crate) fn showing(pixels: &'a mut [[u8; 4]], size: PixelSize, format: PixelFormat) -> Self {
        let own = if format.has_alpha() { PixelFormat::Rgba8888 } else { PixelFormat::Rgbx8888 };
        Self::new(pixels.as_flattened_mut(), size.width, size.height, own).with_preview(Some(format))
    }

    /// The same buffer of four bytes a pixel, showing what a panel of this format would if that has fewer colours. One that shows a
    /// panel already keeps to that, as the panel itself would.
    pub fn with_preview(self, format: impl Into<Option<PixelFormat>>) -> Self {
        let preview = self.preview.or(format.into().filter(|format| !format.is_direct() && self.format.is_direct()));
        Self { preview, ..self }
    }

    /// The size of the upright picture.
    pub(crate) fn screen_size(&self) -> PixelSize {
        self.rotation.turn(self.size)
    }

    /// The format whose colours it has.
    pub(super) fn panel(&self) -> PixelFormat {
        self.preview.unwrap_or(self.format)
    }

    /// Whether the kernels can draw straight into it.
    pub(super) fn is_direct(&self) -> bool {
        self.format.is_direct() && self.rotation == Rotation::None && !self.write_only && self.preview.is_none()
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_size()?;
        let (row, rows) = (self.format.row_bytes(self.size.width), self.size.height as usize * self.format.planes());
        let needed = self.stride.saturating_mul(rows.saturating_sub(1)).saturating_add(row);
        Err(self.refusal(if self.over && !self.is_direct() {
            "only an upright buffer of four bytes a pixel that can be read can be drawn over".to_owned()
        } else if self.stride < row {
            format!("a row takes {row} bytes, and the stride is {}", self.stride)
        } else if self.bytes.len() < needed && !self.size.is_empty() {
            format!("it takes {needed} bytes, and the buffer has {}", self.bytes.len())
        } else {
            return Ok(());
        }))
    }

    pub(crate) fn check_size(&self) -> Result<()> {
        if self.size.fits_a_screen() { Ok(()) } else { Err(self.refusal(PixelSize::screen_limits())) }
    }

    pub(crate) fn check_inks(&self, inks: &Inks) -> Result<()> {
        let (format, count) = (self.panel(), inks.colors().len());
        match format.most_inks().filter(|&most| count > most) {
            Some(most) => {
                Err(self.refusal(format!("`{format}` has numbers for {most} inks, and `inks` lists {count}")))
            }
            None if format.most_inks().is_some() && inks.are_alike() => {
                Err(self.refusal("`inks` lists only one colour, so nothing would show".to_owned()))
            }
            None => Ok(()),
        }
    }

    fn refusal(&self, fault: String) -> Error {
        let PixelSize { width, height } = self.size;
        Error::new(ErrorKind::Invalid, format!("cannot draw into a target of {width}x{height}: {fault}"))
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
#[derive(Debug)]
pub struct Frame<'a> {
    pub(crate) damage: &'a [PixelRect],
}

impl<'a> Frame<'a> {
    /// The rectangles that were repainted. They do not overlap, and no pixel outside them has changed.
    pub fn damage(&self) -> &'a [PixelRect] {
        self.damage
    }
}
