//! What a file of any format holds, as far as that can be told without decoding a pixel.

use super::Bitmap;
use super::canvas::{Canvas, Frame};
use super::orientation::Orientation;
#[cfg(feature = "color-profiles")]
use super::profile::Conversion;
use super::samples::Pixels;
use crate::geometry::PixelSize;

const MOST_FRAMES: usize = 10_000;
/// The pixels of all the frames of an animation, which bound the time that it takes to reach any one of them.
const ANIMATION_PIXELS: u64 = 300_000_000;

/// Given the whole file, decodes one of its frames to as many pixels as the frame has.
type Decode = dyn Fn(&[u8], &Frame) -> Result<Pixels, String> + Send + Sync;

pub(super) struct Contents {
    /// As it is stored.
    pub size: PixelSize,
    pub is_whole: bool,
    /// A still has one.
    pub frames: Vec<Frame>,
    pub plays: Option<u32>,
    pub decode: Box<Decode>,
    pub orientation: Orientation,
    /// None if the samples are sRGB already.
    #[cfg(feature = "color-profiles")]
    pub conversion: Option<Conversion>,
    pub warnings: Vec<String>,
}

impl Contents {
    /// A whole, upright file in sRGB.
    pub fn new(
        size: PixelSize,
        frames: Vec<Frame>,
        decode: impl Fn(&[u8], &Frame) -> Result<Pixels, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            size,
            is_whole: true,
            frames,
            plays: None,
            decode: Box::new(decode),
            orientation: Orientation::default(),
            #[cfg(feature = "color-profiles")]
            conversion: None,
            warnings: Vec::new(),
        }
    }

    /// Takes what came of reading the file's colour profile.
    #[cfg(feature = "color-profiles")]
    pub fn set_conversion(&mut self, conversion: Result<Option<Conversion>, String>) {
        match conversion {
            Ok(conversion) => self.conversion = conversion,
            Err(cause) => self.warnings.push(format!("its colour profile is ignored, since {cause}")),
        }
    }

    pub fn within_limits(self) -> Result<Self, String> {
        let (count, PixelSize { width, height }) = (self.frames.len(), self.size);
        if count == 0 {
            return Err("it has no frames".into());
        }
        frames_within_limits(count)?;
        // A frame that sticks out of the canvas is decoded whole.
        let pixels: u64 = self.frames.iter().map(|frame| frame.size.area().max(self.size.area()) as u64).sum();
        if pixels > ANIMATION_PIXELS {
            let (millions, limit) = (pixels.div_ceil(1_000_000), ANIMATION_PIXELS / 1_000_000);
            return Err(format!(
                "its {count} frames on a canvas of {width}x{height} have {millions} million pixels, \
                 and the limit is {limit} million"
            ));
        }
        Ok(self)
    }

    /// Draws a frame on a canvas that shows the one before it, if there is one.
    pub fn draw(&self, bytes: &[u8], index: usize, canvas: &mut Canvas) -> Result<(), String> {
        let frame = &self.frames[index];
        let pixels = (self.decode)(bytes, frame)?;
        if index == 0 {
            *canvas = Canvas::new(self.size);
        }
        canvas.draw(frame, pixels);
        Ok(())
    }

    /// Makes the stored samples upright and sRGB.
    pub fn finish(&self, mut bitmap: Bitmap) -> Bitmap {
        #[cfg(feature = "color-profiles")]
        if let Some(conversion) = &self.conversion {
            conversion.apply(&mut bitmap.pixels);
        }
        self.orientation.apply(&mut bitmap);
        bitmap
    }
}

pub(super) fn frames_within_limits(count: usize) -> Result<(), String> {
    if count > MOST_FRAMES {
        return Err(format!("it has more than {MOST_FRAMES} frames, which is the limit"));
    }
    Ok(())
}
