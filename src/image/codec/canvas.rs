//! Lays the frames of an animation over each other.

use std::ops::Range;
use std::time::Duration;

use super::Bitmap;
use super::samples::Pixels;
use crate::geometry::PixelSize;

pub(super) struct Frame {
    pub left: u32,
    pub top: u32,
    pub size: PixelSize,
    /// As the file gives it.
    pub delay: Duration,
    /// Whether the canvas shows through its clear pixels. If not, they replace the canvas's.
    pub blends: bool,
    pub disposal: Disposal,
    /// Where it is in the file.
    #[cfg_attr(not(any(feature = "apng", feature = "gif", feature = "webp")), expect(dead_code))]
    pub data: Range<usize>,
}

/// What becomes of a frame's rectangle when its time is up.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(any(feature = "apng", feature = "gif", feature = "webp")), expect(dead_code))]
pub(super) enum Disposal {
    Keep,
    /// To transparent. Browsers ignore a file's background colour.
    Clear,
    /// To what was there before the frame.
    Restore,
}

impl Frame {
    /// The only frame of a still.
    pub fn still(size: PixelSize, data: Range<usize>) -> Self {
        Self { left: 0, top: 0, size, delay: Duration::ZERO, blends: false, disposal: Disposal::Keep, data }
    }

    /// Browsers slow down the shortest delays, and files are made to look right in browsers.
    pub fn shown_for(&self) -> Duration {
        if self.delay <= Duration::from_millis(10) { Duration::from_millis(100) } else { self.delay }
    }
}

pub(super) struct Canvas {
    size: PixelSize,
    /// Empty until the first frame, whose own buffer will often do.
    pixels: Pixels,
    /// The rows that the last frame is to be taken out of.
    disposed: Vec<Range<usize>>,
    /// What goes back in those rows. If this is empty, they are cleared.
    saved: Pixels,
}

impl Canvas {
    pub fn new(size: PixelSize) -> Self {
        Self { size, pixels: Vec::new(), disposed: Vec::new(), saved: Vec::new() }
    }

    pub fn draw(&mut self, frame: &Frame, pixels: Pixels) {
        self.dispose();
        let (rows, is_first) = (self.rows_under(frame), self.pixels.is_empty());
        if frame.disposal == Disposal::Restore && !is_first {
            self.saved = rows.iter().map(|row| &self.pixels[row.clone()]).collect::<Vec<_>>().concat();
        }
        let blends = frame.blends && !is_first;
        if !blends && (frame.left, frame.top, frame.size) == (0, 0, self.size) {
            self.pixels = pixels;
        } else {
            if is_first {
                self.pixels = vec![[0; 4]; self.size.area()];
            }
            for (row, source) in rows.iter().zip(pixels.chunks(frame.size.width.max(1) as usize)) {
                let target = &mut self.pixels[row.clone()];
                if blends {
                    for (under, &pixel) in target.iter_mut().zip(source) {
                        *under = over(pixel, *under);
                    }
                } else {
                    target.copy_from_slice(&source[..row.len()]);
                }
            }
        }
        if frame.disposal != Disposal::Keep {
            self.disposed = rows;
        }
    }

    fn dispose(&mut self) {
        let saved = std::mem::take(&mut self.saved);
        for (index, row) in self.disposed.drain(..).enumerate() {
            let target = &mut self.pixels[row];
            if saved.is_empty() {
                target.fill([0; 4]);
            } else {
                target.copy_from_slice(&saved[index * target.len()..][..target.len()]);
            }
        }
    }

    /// The indices of the pixels that a frame covers, row by row.
    fn rows_under(&self, frame: &Frame) -> Vec<Range<usize>> {
        let clip = |start: u32, length: u32, side: u32| {
            start.min(side) as usize..start.saturating_add(length).min(side) as usize
        };
        let (columns, width) = (clip(frame.left, frame.size.width, self.size.width), self.size.width as usize);
        let rows = clip(frame.top, frame.size.height, self.size.height);
        rows.map(|y| y * width + columns.start..y * width + columns.end).collect()
    }

    pub fn to_bitmap(&self) -> Bitmap {
        Self { pixels: self.pixels.clone(), ..Self::new(self.size) }.into_bitmap()
    }

    pub fn into_bitmap(mut self) -> Bitmap {
        self.pixels.resize(self.size.area(), [0; 4]);
        Bitmap { size: self.size, pixels: self.pixels }
    }
}

/// One straight-alpha pixel over another.
fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    match top[3] {
        0 => under,
        255 => top,
        alpha => {
            let (top_share, under_share) = (u32::from(alpha) * 255, u32::from(under[3]) * u32::from(255 - alpha));
            let total = top_share + under_share;
            let mix =
                |i: usize| (u32::from(top[i]) * top_share + u32::from(under[i]) * under_share + total / 2) / total;
            [mix(0) as u8, mix(1) as u8, mix(2) as u8, ((total + 127) / 255) as u8]
        }
    }
}
