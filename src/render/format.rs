//! The ways in which a buffer holds pixels.

use std::fmt;
use std::str::FromStr;

use crate::color::Premultiplied;
use crate::error::{Error, ErrorKind, unknown};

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
    /// A bit, which is 1 for white. The leftmost pixel of a byte is its highest bit. All but text and thin lines is dithered.
    Mono1,
    /// Red, green and blue: DRM's `BGR888`.
    Rgb888,
    /// Blue, green and red: DRM's `RGB888`.
    Bgr888,
    /// As [`Rgb565`](Self::Rgb565), with blue in the highest bits.
    Bgr565,
    /// Four bits of grey, dithered, which are 15 for white. The left pixel of a byte is its high half.
    Gray4,
    /// Two bits, which are the number of one of up to four [inks](crate::Ui::set_inks). The leftmost pixel of a byte is its highest.
    Inks2,
    /// The same as two planes, each laid out as [`Mono1`](Self::Mono1): all the rows of the low bit, and then all of the high one.
    Inks2Planes,
    /// Four bits, which are the number of one of up to sixteen [inks](crate::Ui::set_inks). The left pixel of a byte is its high half.
    Inks4,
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
        Self::Gray4,
        Self::Mono1,
        Self::Inks2,
        Self::Inks2Planes,
        Self::Inks4,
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
            Self::Gray4 => "gray4",
            Self::Mono1 => "mono1",
            Self::Inks2 => "inks2",
            Self::Inks2Planes => "inks2-planes",
            Self::Inks4 => "inks4",
        }
    }

    /// The bytes that a row of this many pixels takes in one plane, without padding.
    pub const fn row_bytes(self, width: u32) -> usize {
        let bytes = (width as u64 * self.bits() as u64).div_ceil(8);
        if bytes > usize::MAX as u64 { usize::MAX } else { bytes as usize }
    }

    /// The bytes that a whole buffer of this size takes, without padding.
    pub const fn frame_bytes(self, width: u32, height: u32) -> usize {
        self.row_bytes(width).saturating_mul(height as usize).saturating_mul(self.planes())
    }

    /// Those of a pixel in one plane.
    pub(super) const fn bits(self) -> u32 {
        match self {
            Self::Rgba8888 | Self::Bgra8888 | Self::Rgbx8888 | Self::Bgrx8888 => 32,
            Self::Rgb888 | Self::Bgr888 => 24,
            Self::Rgb565 | Self::Rgb565Be | Self::Bgr565 => 16,
            Self::Gray8 => 8,
            Self::Gray4 | Self::Inks4 => 4,
            Self::Inks2 => 2,
            Self::Mono1 | Self::Inks2Planes => 1,
        }
    }

    pub(super) const fn planes(self) -> usize {
        if matches!(self, Self::Inks2Planes) { 2 } else { 1 }
    }

    /// How many inks it has numbers for, if it holds the numbers of inks.
    pub(super) fn most_inks(self) -> Option<usize> {
        matches!(self, Self::Inks2 | Self::Inks2Planes | Self::Inks4)
            .then(|| 1 << (self.bits() as usize * self.planes()))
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

    pub(super) fn has_alpha(self) -> bool {
        matches!(self, Self::Rgba8888 | Self::Bgra8888)
    }

    /// The pixel for a colour with nothing under it.
    pub(super) fn base(self, color: Premultiplied) -> Premultiplied {
        self.arrange(if self.has_alpha() { color } else { color.over(Premultiplied([0, 0, 0, 255])) })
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
