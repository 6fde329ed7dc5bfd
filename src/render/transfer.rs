//! Copies a finished picture to a target that cannot be drawn in: one that is turned, packed or slow to read.

use super::format::{is_white, swapped, to_565, to_gray};
use super::{PixelFormat, Target};
use crate::geometry::PixelRect;

impl Target<'_> {
    /// The format to draw the picture in.
    pub(super) fn working_format(&self) -> PixelFormat {
        if self.format.is_direct() && self.preview.is_none() { self.format } else { PixelFormat::Rgbx8888 }
    }

    /// Copies a rectangle of the upright `picture`. The dither goes by the place in that.
    pub(super) fn transfer(&mut self, picture: &[[u8; 4]], rect: PixelRect) {
        let (format, preview) = (self.format, self.preview);
        match format {
            PixelFormat::Rgb565 => self.pack(picture, rect, |pixel, x, y| to_565(pixel, x, y).to_le_bytes()),
            PixelFormat::Rgb565Be => self.pack(picture, rect, |pixel, x, y| to_565(pixel, x, y).to_be_bytes()),
            PixelFormat::Bgr565 => self.pack(picture, rect, |pixel, x, y| to_565(swapped(pixel), x, y).to_le_bytes()),
            PixelFormat::Rgb888 => self.pack(picture, rect, |[red, green, blue, _], _, _| [red, green, blue]),
            PixelFormat::Bgr888 => self.pack(picture, rect, |[red, green, blue, _], _, _| [blue, green, red]),
            PixelFormat::Gray8 => self.pack(picture, rect, |pixel, _, _| [to_gray(pixel)]),
            PixelFormat::Mono1 => self.for_pixels(picture, rect, |row, column, pixel, x, y| {
                let (byte, bit) = (&mut row[column / 8], 0x80 >> (column % 8));
                *byte = if is_white(pixel, x, y) { *byte | bit } else { *byte & !bit };
            }),
            PixelFormat::Rgba8888 | PixelFormat::Bgra8888 | PixelFormat::Rgbx8888 | PixelFormat::Bgrx8888 => {
                match preview {
                    Some(panel) => self.pack(picture, rect, |pixel, x, y| {
                        format.arrange(crate::color::Premultiplied(panel.shown(pixel, x, y))).0
                    }),
                    None if self.rotation == crate::Rotation::None => self.copy(picture, rect),
                    None => self.pack(picture, rect, |pixel, _, _| pixel),
                }
            }
        }
    }

    fn copy(&mut self, picture: &[[u8; 4]], rect: PixelRect) {
        let (whole, length) = (self.size.rect(), rect.width() as usize);
        for y in rect.top..rect.bottom {
            let from = picture[whole.index(rect.left, y)..][..length].as_flattened();
            self.bytes[y as usize * self.stride + rect.left as usize * 4..][..length * 4].copy_from_slice(from);
        }
    }

    fn pack<const N: usize>(
        &mut self,
        picture: &[[u8; 4]],
        rect: PixelRect,
        pack: impl Fn([u8; 4], usize, usize) -> [u8; N],
    ) {
        self.for_pixels(picture, rect, |row, column, pixel, x, y| row.as_chunks_mut().0[column] = pack(pixel, x, y));
    }

    /// Goes along the buffer's rows, since a screen's memory is quick to write only in order.
    fn for_pixels(
        &mut self,
        picture: &[[u8; 4]],
        rect: PixelRect,
        put: impl Fn(&mut [u8], usize, [u8; 4], usize, usize),
    ) {
        let (screen, turned) = (self.screen_size(), self.rotation.to_buffer(rect, self.screen_size()));
        for line in turned.top..turned.bottom {
            let source = |column| self.rotation.inverse().to_buffer(PixelRect::new(column, line, 1, 1), self.size);
            let (first, second) = (source(turned.left), source(turned.left + 1));
            let row = &mut self.bytes[line as usize * self.stride..];
            for (steps, column) in (0..).zip(turned.left..turned.right) {
                let (x, y) =
                    (first.left + steps * (second.left - first.left), first.top + steps * (second.top - first.top));
                put(row, column as usize, picture[screen.rect().index(x, y)], x as usize, y as usize);
            }
        }
    }
}

#[cfg(any(feature = "window", all(feature = "kiosk", target_os = "linux")))]
impl Target<'_> {
    /// Has `draw` make the whole upright picture of `0xFFRRGGBB` words: in the buffer itself, if that holds such words.
    pub(crate) fn fill_with_words(&mut self, draw: impl FnOnce(&mut [u32])) {
        let area = self.size.area();
        if self.is_direct()
            && self.format == PixelFormat::Bgrx8888
            && self.stride == self.format.row_bytes(self.size.width)
            && let Ok(words) = bytemuck::try_cast_slice_mut(&mut self.bytes[..area * 4])
        {
            return draw(words);
        }
        let mut words = vec![0; area];
        draw(&mut words);
        let picture = bytemuck::cast_slice_mut(&mut words);
        PixelFormat::Bgrx8888.arrange_all(picture);
        self.working_format().arrange_all(picture);
        self.transfer(picture, self.screen_size().rect());
    }
}
