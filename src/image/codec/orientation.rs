//! Turns a picture upright, as its EXIF data says.

use super::Bitmap;
use crate::geometry::PixelSize;

/// How the upright picture is read from the stored one.
#[derive(Clone, Copy, Default)]
pub(super) struct Orientation {
    transposed: bool,
    from_right: bool,
    from_bottom: bool,
}

impl Orientation {
    pub fn from_exif(data: &[u8]) -> Self {
        let number = exif_orientation(data).unwrap_or(1);
        Self {
            transposed: matches!(number, 5..=8),
            from_right: matches!(number, 2 | 3 | 7 | 8),
            from_bottom: matches!(number, 3 | 4 | 6 | 7),
        }
    }

    pub fn upright_size(self, stored: PixelSize) -> PixelSize {
        if self.transposed { PixelSize::new(stored.height, stored.width) } else { stored }
    }

    pub fn apply(self, bitmap: &mut Bitmap) {
        let (stored, pixels) = (bitmap.size, &mut bitmap.pixels[..]);
        bitmap.size = self.upright_size(stored);
        let width = stored.width as usize;
        match (self.transposed, self.from_right, self.from_bottom) {
            (false, false, false) => {}
            (false, true, false) => pixels.chunks_exact_mut(width).for_each(<[_]>::reverse),
            (false, true, true) => pixels.reverse(),
            (false, false, true) => {
                let mut rows = pixels.chunks_exact_mut(width);
                while let (Some(upper), Some(lower)) = (rows.next(), rows.next_back()) {
                    upper.swap_with_slice(lower);
                }
            }
            // Colour and alpha move one after the other, so that the copy is three bytes a pixel and not four.
            (true, ..) => {
                self.transpose::<0, 3>(pixels, width);
                if !Bitmap::is_opaque(pixels) {
                    self.transpose::<3, 1>(pixels, width);
                }
            }
        }
    }

    /// Moves `COUNT` channels of each pixel, starting with channel `FIRST`.
    fn transpose<const FIRST: usize, const COUNT: usize>(self, pixels: &mut [[u8; 4]], width: usize) {
        // Few enough stored rows that the part of each that is being read stays in the nearest cache.
        const BAND: usize = 64;
        let height = pixels.len() / width;
        let stored: Vec<[u8; COUNT]> = pixels.iter().map(|pixel| pixel[FIRST..].as_chunks().0[0]).collect();
        let mut rows: Vec<_> = stored.chunks_exact(width).collect();
        if self.from_bottom {
            rows.reverse();
        }
        for (index, band) in rows.chunks(BAND).enumerate() {
            for (y, upright_row) in pixels.chunks_exact_mut(height).enumerate() {
                let x = if self.from_right { width - 1 - y } else { y };
                for (pixel, row) in upright_row[index * BAND..].iter_mut().zip(band) {
                    pixel[FIRST..FIRST + COUNT].copy_from_slice(&row[x]);
                }
            }
        }
    }
}

/// Reads the one field. A general reader copies every field's value, and thousands may share the same large one.
fn exif_orientation(data: &[u8]) -> Option<usize> {
    const ORIENTATION: usize = 0x112;
    // Some programs keep a JPEG's prefix when they copy the data to a PNG or a WebP.
    let data = data.strip_prefix(b"Exif\0\0").unwrap_or(data);
    let is_big_endian = match data.first_chunk()? {
        b"MM\0*" => true,
        b"II*\0" => false,
        _ => return None,
    };
    let number = |bytes: &[u8]| {
        let append = |number, &byte| number << 8 | usize::from(byte);
        if is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    };
    let (count, fields) = data.get(number(data.get(4..8)?)..)?.split_at_checked(2)?;
    // Each has a tag, a type, a count and a value.
    let mut fields = fields.as_chunks::<12>().0.iter().take(number(count));
    let field = fields.find(|field| number(&field[..2]) == ORIENTATION)?;
    let length = match number(&field[2..4]) {
        1 => 1,
        3 => 2,
        4 => 4,
        _ => return None,
    };
    Some(number(&field[8..8 + length]))
}
