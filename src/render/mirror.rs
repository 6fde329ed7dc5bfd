//! What a second copy of the screen needs of the real one's buffer.

use super::damage::by_bands;
use super::gamut::Gamut;
use super::transfer::{Piece, Rows};
use super::{Inks, PixelFormat, Target};
use crate::geometry::PixelRect;

impl Target<'_> {
    /// The format of the panel that its picture is made for, if that is drawn in a way of its own.
    pub(crate) fn look(&self) -> Option<PixelFormat> {
        self.preview.or(Some(self.format).filter(|&format| Gamut::new(format, &Inks::default()).is_dithered()))
    }

    #[cfg(all(unix, feature = "vnc"))]
    pub(crate) fn age(&self) -> usize {
        self.age
    }

    /// Copies rectangles of a whole upright frame of `0xFFRRGGBB` words, and tells where they lie in the buffer.
    pub(crate) fn copy_words(&mut self, words: &[u32], rects: &[PixelRect]) -> Vec<PixelRect> {
        let gamut = Gamut::new(self.panel(), &Inks::default());
        let (packer, screen, stride) = (self.packer(&gamut), self.screen_size().rect(), self.stride);
        let (mut rows, mut pixels) = (Rows { planes: self.planes(), stride, origin: [0; 2] }, Vec::new());
        for rect in rects.iter().copied().flat_map(by_bands) {
            pixels.clear();
            for y in rect.top..rect.bottom {
                let row = &words[screen.index(rect.left, y)..][..rect.width() as usize];
                pixels.extend_from_slice(bytemuck::cast_slice(row));
            }
            if !packer.working.swaps_red_and_blue() {
                PixelFormat::Bgrx8888.arrange_all(&mut pixels);
            }
            packer.write(Piece { pixels: &pixels, rect }, &mut rows);
        }
        rects.iter().map(|&rect| packer.turned(rect)).collect()
    }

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
        self.copy_words(&words, &[self.screen_size().rect()]);
    }
}
