//! Pictures in memory, and as PNG files.

use std::io::{Cursor, Write};
use std::path::Path;
use std::{fmt, fs};

use crate::color::{Color, Premultiplied};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::PixelSize;

/// A picture with 8 bits a channel and straight alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: PixelSize,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// A picture from rows of red, green, blue and straight alpha, top row first.
    ///
    /// # Errors
    /// If a side is zero, or `bytes` is not four for each pixel.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self> {
        let size = PixelSize::new(width, height);
        if size.is_empty() || size.area().checked_mul(4) != Some(bytes.len()) {
            let message = format!("{} bytes do not make an RGBA picture of {width}x{height}", bytes.len());
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        Ok(Self { size, pixels: bytes.as_chunks().0.to_vec() })
    }

    pub(crate) fn from_premultiplied(size: PixelSize, mut pixels: Vec<[u8; 4]>) -> Self {
        for pixel in &mut pixels {
            *pixel = Premultiplied(*pixel).straight().to_rgba();
        }
        Self { size, pixels }
    }

    pub(crate) fn premultiplied(&self) -> impl Iterator<Item = [u8; 4]> {
        self.pixels.iter().map(|&[red, green, blue, alpha]| Color::rgba(red, green, blue, alpha).premultiplied().0)
    }

    /// Reads a PNG file.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a PNG with sides of at most [`PixelSize::MAX_SIDE`].
    pub fn load_png(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = fs::read(path).map_err(|cause| Error::io(path, "read the picture", cause))?;
        Self::decode(&bytes)
            .map_err(|cause| Error::new(ErrorKind::Invalid, format!("{}: not a usable PNG: {cause}", path.display())))
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let size = PixelSize::new(reader.info().width, reader.info().height);
        if size.width.max(size.height) > PixelSize::MAX_SIDE {
            return Err(format!("a side is longer than {} pixels", PixelSize::MAX_SIDE).into());
        }
        let mut samples = vec![0; size.area() * reader.output_color_type().0.samples()];
        let pixels = match reader.next_frame(&mut samples)?.color_type {
            png::ColorType::GrayscaleAlpha => samples.as_chunks().0.iter().map(|&[v, a]| [v, v, v, a]).collect(),
            _ => samples.as_chunks().0.to_vec(),
        };
        Ok(Self { size, pixels })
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

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.width, self.size.height)
    }
}

/// Writes beside the file and renames, so that no reader sees half of it.
fn replace_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A rename would replace the pipe or the device itself.
        return fs::write(path, bytes);
    }
    let path = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
