//! What a second copy of the screen needs of the real one's buffer.

use super::{PixelFormat, Target};

impl Target<'_> {
    /// The format of the panel that its picture is made for, if that is drawn in a way of its own.
    pub(crate) fn look(&self) -> Option<PixelFormat> {
        self.preview.or(Some(self.format).filter(|&format| format == PixelFormat::Mono1))
    }

    #[cfg(all(unix, feature = "vnc"))]
    pub(crate) fn age(&self) -> usize {
        self.age
    }

    #[cfg(all(unix, feature = "vnc"))]
    pub(crate) fn copy_words(&mut self, words: &[u32], _rects: &[crate::PixelRect]) -> Vec<crate::PixelRect> {
        self.fill_with_words(|own| own.copy_from_slice(words));
        vec![self.size.rect()]
    }
}
