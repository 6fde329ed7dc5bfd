//! Colours, as users give them and as the compositor needs them.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, quote};
use crate::limits;

/// An sRGB colour with straight alpha. It parses from any CSS colour, displays as `#rrggbb` or `#rrggbbaa`, and is
/// transparent by default.
///
/// ```
/// use rimlight::Color;
///
/// assert_eq!("rgb(255 0 0 / 50%)".parse::<Color>()?, Color::RED.faded(0.5));
/// assert_eq!("#203040".parse::<Color>()?, Color::rgb(0x20, 0x30, 0x40));
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// `#ffffff`
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// `#ff0000`
    pub const RED: Self = Self::rgb(255, 0, 0);
    /// `#008000`, as in CSS.
    pub const GREEN: Self = Self::rgb(0, 128, 0);
    /// `#0000ff`
    pub const BLUE: Self = Self::rgb(0, 0, 255);
    /// `#ffff00`
    pub const YELLOW: Self = Self::rgb(255, 255, 0);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// A colour whose `alpha` runs from 0, invisible, to 255, opaque.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self([red, green, blue, alpha])
    }

    /// Red, green, blue and alpha.
    pub const fn to_rgba(self) -> [u8; 4] {
        self.0
    }

    /// The same colour with its alpha multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * limits::OPACITY.clamp(opacity) + 0.5) as u8])
    }

    /// The colour `part` of the way to `other`, from 0 to 1. Mixing is premultiplied, as in gradients.
    #[must_use]
    pub fn mix(self, other: Self, part: f32) -> Self {
        let ([from, to], part) = ([self, other].map(|color| color.0.map(f32::from)), limits::OPACITY.clamp(part));
        let shares = [from[3] * (1.0 - part), to[3] * part];
        let alpha = shares[0] + shares[1];
        let [red, green, blue] = [0, 1, 2].map(|i| ((from[i] * shares[0] + to[i] * shares[1]) / alpha + 0.5) as u8);
        Self([red, green, blue, (alpha + 0.5) as u8])
    }

    /// Black or white, whichever reads better on this colour.
    #[must_use]
    pub fn contrast(self) -> Self {
        // Squaring is near enough to sRGB's curve, and exact everywhere.
        let [red, green, blue, _] = self.0.map(|channel| u32::from(channel) * u32::from(channel));
        if 21 * red + 72 * green + 7 * blue > 30 * 255 * 255 { Self::BLACK } else { Self::WHITE }
    }

    pub(crate) fn premultiplied(self) -> Premultiplied {
        let [red, green, blue, alpha] = self.0;
        Premultiplied([red, green, blue, 255].map(|channel| scale(channel, alpha)))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("#{:08x}", u32::from_be_bytes(self.0));
        f.pad(digits.strip_suffix("ff").unwrap_or(&digits))
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // The parser takes hexadecimal digits without a `#`, which would turn a typo such as "bad" into a colour.
        let bare_digits = text.trim().bytes().all(|byte| byte.is_ascii_hexdigit());
        if text.contains("var(") {
            let message = "a theme's colour cannot stand here; write it out";
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        csscolorparser::parse(text).ok().filter(|_| !bare_digits).map(|color| Self(color.to_rgba8())).ok_or_else(|| {
            let advice = r##"write a CSS colour such as "red", "#ff8800" or "rgb(255 136 0 / 50%)""##;
            Error::new(ErrorKind::Invalid, format!("{} is not a colour; {advice}", quote(text)))
        })
    }
}

/// Three channels, each already multiplied by the alpha that follows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Premultiplied(pub [u8; 4]);

impl Premultiplied {
    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    pub fn over(self, below: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + scale(below.0[i], 255 - self.alpha())))
    }

    /// This much of it, out of 255.
    pub fn scaled(self, by: u8) -> Self {
        Self(self.0.map(|channel| scale(channel, by)))
    }

    pub fn straight(self) -> Color {
        let [red, green, blue, alpha] = self.0;
        if alpha == 0 || alpha == 255 {
            return Color(self.0);
        }
        let undo = |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha)) as u8;
        Color([undo(red), undo(green), undo(blue), alpha])
    }
}

/// `value * by / 255`, rounded to the nearest.
fn scale(value: u8, by: u8) -> u8 {
    ((u32::from(value) * u32::from(by) + 127) / 255) as u8
}
