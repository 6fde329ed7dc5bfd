//! Decodes a PNG.

use std::io::Cursor;

use super::{Bitmap, CUT_SHORT, within_limits};

impl Bitmap {
    /// The samples as they are stored.
    pub(crate) fn from_png(bytes: &[u8]) -> Result<Self, String> {
        let explain = |cause| match cause {
            png::DecodingError::IoError(_) => CUT_SHORT.to_owned(),
            cause => cause.to_string(),
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
        let (width, height) = decoder.read_header_info().map_err(explain)?.size();
        let size = within_limits(width, height)?;
        let mut reader = decoder.read_info().map_err(explain)?;
        let mut pixels = vec![[0; 4]; size.area()];
        let frame = reader.next_frame(pixels.as_flattened_mut()).map_err(explain)?;
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            let samples = &pixels.as_flattened().as_chunks().0[..size.area()];
            pixels = samples.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
        }
        Ok(Self { size, pixels })
    }
}
