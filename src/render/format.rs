//! The ways in which a buffer holds pixels, and the dither for those with few levels.

use std::fmt;
use std::str::FromStr;

use crate::color::Premultiplied;
use crate::error::{Error, ErrorKind, unknown};
use crate::image::Bitmap;

/// The bytes of one pixel, in the order that they lie in memory. In a format with no alpha, what is transparent shows black.
///
/// It displays as, and parses from, its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Red, green, blue and alpha, premultiplied.
    Rgba8888,
    /// Blue, green, red and alpha, premultiplied.
    Bgra8888,
    /// Red, green, blue and 255: DRM's `XBGR8888`.
    Rgbx8888,
    /// Blue, green, red and 255: a little-endian `0xFFRRGGBB`, as windows take, and DRM's `XRGB8888`.
    Bgrx8888,
    /// Five bits of red, six of green and five of blue, dithered, with the low byte first.
    Rgb565,
    /// The same with the high byte first, as most SPI panels take.
    Rgb565Be,
    /// A byte of grey.
    Gray8,
    /// A bit, dithered, which is 1 for white. The leftmost pixel of a byte is its highest bit.
    Mono1,
    /// Red, green and blue: DRM's `BGR888`.
    Rgb888,
    /// Blue, green and red: DRM's `RGB888`.
    Bgr888,
    /// As [`Rgb565`](Self::Rgb565), with blue in the highest bits.
    Bgr565,
}

/// An ordered dither's threshold, from 1 to 253. It depends on the place alone, so a partial repaint stays exact.
fn threshold(x: usize, y: usize) -> u8 {
    let bits = |bit: usize| ((x ^ y) >> bit & 1) << 1 | y >> bit & 1;
    ((bits(0) << 5 | bits(1) << 3 | bits(2) << 1 | 1) * 255 / 128) as u8
}

/// A level of `bits` as a panel shows it, from 0 to 255.
const fn widen(level: u8, bits: u32) -> u8 {
    level << (8 - bits) | level >> (2 * bits - 8)
}

/// For each value, the level at or below it, and how far it is towards the next, of 255.
const fn levels(bits: u32) -> [[u8; 2]; 256] {
    let (mut table, mut value, mut level) = ([[(1 << bits) - 1, 0]; 256], 0, 0);
    while value < 255 {
        if widen(level + 1, bits) as usize == value {
            level += 1;
        }
        let (below, above) = (widen(level, bits) as usize, widen(level + 1, bits) as usize);
        table[value] = [level, ((value - below) * 255 / (above - below)) as u8];
        value += 1;
    }
    table
}

static FIVE_BITS: [[u8; 2]; 256] = levels(5);
static SIX_BITS: [[u8; 2]; 256] = levels(6);

#[inline]
pub(super) fn swapped([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [blue, green, red, alpha]
}

#[inline]
pub(super) fn to_565([red, green, blue, _]: [u8; 4], x: usize, y: usize) -> u16 {
    let pick = |[level, beyond]: [u8; 2]| u16::from(level) + u16::from(beyond > threshold(x, y));
    pick(FIVE_BITS[usize::from(red)]) << 11
        | pick(SIX_BITS[usize::from(green)]) << 5
        | pick(FIVE_BITS[usize::from(blue)])
}

/// The luma of BT.709.
#[inline]
pub(super) fn to_gray([red, green, blue, _]: [u8; 4]) -> u8 {
    ((54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue) + 128) >> 8) as u8
}

#[inline]
pub(super) fn is_white(pixel: [u8; 4], x: usize, y: usize) -> bool {
    to_gray(pixel) > threshold(x, y)
}

impl PixelFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Bgrx8888,
        Self::Rgbx8888,
        Self::Bgra8888,
        Self::Rgba8888,
        Self::Bgr888,
        Self::Rgb888,
        Self::Rgb565,
        Self::Rgb565Be,
        Self::Bgr565,
        Self::Gray8,
        Self::Mono1,
    ];

    /// What `--format` calls it. That is DRM's name where there is one, which lists the channels from the last byte to the first.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rgba8888 => "abgr8888",
            Self::Bgra8888 => "argb8888",
            Self::Rgbx8888 => "xbgr8888",
            Self::Bgrx8888 => "xrgb8888",
            Self::Rgb888 => "bgr888",
            Self::Bgr888 => "rgb888",
            Self::Rgb565 => "rgb565",
            Self::Rgb565Be => "rgb565-be",
            Self::Bgr565 => "bgr565",
            Self::Gray8 => "gray8",
            Self::Mono1 => "mono1",
        }
    }

    /// The bytes that a row of this many pixels takes, without padding.
    pub const fn row_bytes(self, width: u32) -> usize {
        let bits = match self {
            Self::Rgb888 | Self::Bgr888 => 24,
            Self::Rgb565 | Self::Rgb565Be | Self::Bgr565 => 16,
            Self::Gray8 => 8,
            Self::Mono1 => 1,
            Self::Rgba8888 | Self::Bgra8888 | Self::Rgbx8888 | Self::Bgrx8888 => 32,
        };
        let bytes = (width as u64 * bits).div_ceil(8);
        if bytes > usize::MAX as u64 { usize::MAX } else { bytes as usize }
    }

    /// Whether the kernels can draw in it.
    pub(super) fn is_direct(self) -> bool {
        self.row_bytes(1) == 4
    }

    pub(super) fn arrange(self, mut color: Premultiplied) -> Premultiplied {
        self.arrange_all(std::slice::from_mut(&mut color.0));
        color
    }

    pub(super) fn swaps_red_and_blue(self) -> bool {
        matches!(self, Self::Bgra8888 | Self::Bgrx8888)
    }

    pub(super) fn arrange_all(self, colors: &mut [[u8; 4]]) {
        if self.swaps_red_and_blue() {
            for color in colors {
                let word = u32::from_le_bytes(*color);
                *color = (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
            }
        }
    }

    pub(crate) fn has_alpha(self) -> bool {
        matches!(self, Self::Rgba8888 | Self::Bgra8888)
    }

    /// The pixel for a colour with nothing under it.
    pub(super) fn base(self, color: Premultiplied) -> Premultiplied {
        self.arrange(if self.has_alpha() { color } else { color.over(Premultiplied([0, 0, 0, 255])) })
    }

    /// What a panel of this format shows of an opaque pixel.
    pub(super) fn shown(self, pixel: [u8; 4], x: usize, y: usize) -> [u8; 4] {
        let gray = |gray| [gray, gray, gray, 255];
        match self {
            Self::Rgb565 | Self::Rgb565Be | Self::Bgr565 => {
                let packed = to_565(pixel, x, y);
                [widen((packed >> 11) as u8, 5), widen((packed >> 5 & 63) as u8, 6), widen((packed & 31) as u8, 5), 255]
            }
            Self::Gray8 => gray(to_gray(pixel)),
            Self::Mono1 => gray(if is_white(pixel, x, y) { 255 } else { 0 }),
            Self::Rgba8888 | Self::Bgra8888 | Self::Rgbx8888 | Self::Bgrx8888 | Self::Rgb888 | Self::Bgr888 => pixel,
        }
    }
}

impl fmt::Display for PixelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for PixelFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let all = Self::ALL.iter().copied();
        let fault = || Error::new(ErrorKind::Invalid, unknown("pixel format", name, all.clone().map(Self::name)));
        all.clone().find(|format| format.name() == name).ok_or_else(fault)
    }
}

impl Bitmap {
    /// The picture as a panel of this format would show it.
    #[must_use]
    pub fn preview(&self, format: PixelFormat) -> Self {
        if format.has_alpha() {
            return self.clone();
        }
        let (size, width) = (self.size(), self.size().width as usize);
        let pixels = self.as_rgba().as_chunks().0.iter().enumerate().map(|(index, &[red, green, blue, alpha])| {
            let opaque = PixelFormat::Rgbx8888.base(crate::Color::rgba(red, green, blue, alpha).premultiplied());
            format.shown(opaque.0, index % width, index / width)
        });
        Self::from_premultiplied(size, pixels.collect())
    }
}
