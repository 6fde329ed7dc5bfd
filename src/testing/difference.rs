//! How two pictures differ.

use std::fmt;

use crate::{Bitmap, PixelRect, PixelSize};

/// How much a picture may differ from its golden. By default, not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tolerance {
    levels: u8,
    pixels: usize,
}

impl Tolerance {
    /// Lets each channel of any pixel be off by `levels` of 255, and `pixels` of them by any amount.
    pub const fn new(levels: u8, pixels: usize) -> Self {
        Self { levels, pixels }
    }

    /// The colour of what is wholly transparent does not count, since programs that compress a PNG rewrite it.
    fn rejects(self, a: &[u8; 4], b: &[u8; 4]) -> bool {
        a != b && (a[3], b[3]) != (0, 0) && a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > self.levels)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Difference {
    Size { expected: PixelSize, actual: PixelSize },
    Pixels { count: usize, bounds: PixelRect, most: u8 },
}

fn pairs<'a>(a: &'a Bitmap, b: &'a Bitmap) -> impl Iterator<Item = (&'a [u8; 4], &'a [u8; 4])> {
    a.as_rgba().as_chunks().0.iter().zip(b.as_rgba().as_chunks().0)
}

impl Difference {
    pub fn between(expected: &Bitmap, actual: &Bitmap, tolerance: Tolerance) -> Option<Self> {
        if expected.size() != actual.size() {
            return Some(Self::Size { expected: expected.size(), actual: actual.size() });
        }
        if expected.as_rgba() == actual.as_rgba() {
            return None;
        }
        let (width, mut count, mut bounds, mut most) = (actual.size().width as usize, 0, PixelRect::EMPTY, 0);
        for (index, (a, b)) in pairs(expected, actual).enumerate().filter(|(_, (a, b))| tolerance.rejects(a, b)) {
            count += 1;
            bounds = bounds.union(PixelRect::new((index % width) as i32, (index / width) as i32, 1, 1));
            most = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).fold(most, u8::max);
        }
        (count > tolerance.pixels).then_some(Self::Pixels { count, bounds, most })
    }

    /// The column and the row of each pixel that differs, row by row. Pictures of two sizes have none.
    pub fn places(expected: &Bitmap, actual: &Bitmap, tolerance: Tolerance) -> Vec<[i32; 2]> {
        let width = actual.size().width as usize;
        let pairs = pairs(expected, actual).enumerate().take_while(|_| expected.size() == actual.size());
        let differing = pairs.filter(|(_, (a, b))| tolerance.rejects(a, b));
        differing.map(|(index, _)| [index % width, index / width].map(|place| place as i32)).collect()
    }

    /// The pixels that differ in red, over a pale copy of the rest. What only one of the two has counts as differing.
    pub fn picture(expected: &Bitmap, actual: &Bitmap, tolerance: Tolerance) -> Bitmap {
        let (a, b) = (expected.size(), actual.size());
        let size = PixelSize::new(a.width.max(b.width), a.height.max(b.height));
        let pixel = |x, y| {
            let both = x < a.width.min(b.width) && y < a.height.min(b.height);
            match both.then(|| [expected, actual].map(|image| image.pixel(x, y).to_rgba())) {
                Some([old, new]) if !tolerance.rejects(&old, &new) => {
                    let pale = 255 - (u16::from(255 - old[1]) * u16::from(old[3]) / 1020) as u8;
                    [pale, pale, pale, 255]
                }
                _ => [255, 0, 0, 255],
            }
        };
        Bitmap::from_premultiplied(
            size,
            (0..size.height).flat_map(|y| (0..size.width).map(move |x| pixel(x, y))).collect(),
        )
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size { expected, actual } => {
                write!(f, "the size is {}x{}, not {}x{}", actual.width, actual.height, expected.width, expected.height)
            }
            Self::Pixels { count, bounds, most } => {
                let pixels = if count == 1 { "pixel differs" } else { "pixels differ" };
                let (x, y, width, height) = (bounds.x(), bounds.y(), bounds.width(), bounds.height());
                write!(f, "{count} {pixels}, within {width}x{height} at ({x}, {y}), by up to {most} of 255")
            }
        }
    }
}
