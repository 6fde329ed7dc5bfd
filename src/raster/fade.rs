//! Mixes pictures of ever more of a shape's parts, so that each part has an opacity of its own and they still merge.
//!
//! Each picture counts for the opacity of its last parts, less that of the next one's. A part of opacity `o` is so in a share
//! `o` of the mix, and everything that holds for each picture, such as that no outline covers a fill, holds for the whole.

use crate::geometry::PixelRect;
use crate::work::Work;

pub(crate) struct Fade {
    bounds: PixelRect,
    channels: usize,
    /// For each channel of each pixel, its value in the latest picture, and the mix so far times 255.
    values: Vec<(u8, i32)>,
}

impl Fade {
    pub fn new(bounds: PixelRect, channels: usize) -> Self {
        Work::Shapes.spend(bounds.area(), 2 * channels);
        Self { bounds, channels, values: vec![(0, 0); bounds.area() as usize * channels] }
    }

    /// Adds the picture with all the parts of at least this opacity, which is less than the last. Outside `area`, whose rows it
    /// is given back to back, it is the same as the last.
    pub fn add(&mut self, opacity: u8, area: PixelRect, rows: &[u8]) {
        for (row, y) in rows.chunks(area.width() as usize * self.channels).zip(area.top..) {
            let values = &mut self.values[self.bounds.index(area.left, y) * self.channels..];
            for ((latest, sum), &new) in values.iter_mut().zip(row) {
                *sum += i32::from(opacity) * (i32::from(new) - i32::from(std::mem::replace(latest, new)));
            }
        }
    }

    /// The rows of the mix, back to back.
    pub fn finish(self) -> Vec<u8> {
        self.values.into_iter().map(|(_, sum)| ((sum + 127) / 255) as u8).collect()
    }
}
