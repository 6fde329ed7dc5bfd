//! Reads and writes PNG files.

use std::path::Path;

use super::Bitmap;
use crate::error::{Error, ErrorKind, Result};
use crate::replace::replace_file;

impl Bitmap {
    /// Reads a PNG file.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a PNG of at most 100 million pixels with sides of at most
    /// [`PixelSize::MAX_SIDE`](crate::PixelSize::MAX_SIDE).
    pub fn load_png(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = crate::file::read_asset(path, "read the picture")?;
        Self::decode_png(&bytes)
            .map_err(|cause| Error::new(ErrorKind::Invalid, format!("{}: not a usable PNG: {cause}", path.display())))
    }

    /// Reads the bytes of a PNG file.
    ///
    /// # Errors
    /// If they are no PNG that [`load_png`](Self::load_png) would take.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        Self::decode_png(bytes).map_err(|cause| Error::new(ErrorKind::Invalid, format!("not a usable PNG: {cause}")))
    }

    /// The bytes of an 8-bit RGBA PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(self.as_rgba()));
        written.expect("a picture is never empty, and memory takes every write");
        bytes
    }

    /// Writes a PNG file, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written. One that was there is then left as it was.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        // The whole error would name the temporary file, which means nothing to the user.
        replace_file(path, &self.to_png()).map_err(|cause| match cause.kind() {
            std::io::ErrorKind::NotFound => Error::io(path, "write the picture", "its folder does not exist"),
            kind => Error::io(path, "write the picture", kind),
        })
    }
}
