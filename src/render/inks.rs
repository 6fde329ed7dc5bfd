//! The few colours that a panel has, and which of them stands for any other.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::dither::{luma, threshold};
use crate::color::Color;
use crate::error::{Error, ErrorKind, Result};

/// The colours of a panel such as e-paper, in the order of the numbers that it knows them by. The default is black, white and red.
///
/// ```
/// use rimlight::{Color, Inks, PixelFormat, Target, Ui};
///
/// let mut ui = Ui::new();
/// ui.set_inks(Inks::new([Color::BLACK, Color::WHITE, Color::YELLOW, Color::RED])?);
/// let (root, mut bytes) = (ui.root(), [0]);
/// ui[root].set_background(Color::YELLOW);
/// ui.draw(Target::new(&mut bytes, 4, 1, PixelFormat::Inks2))?;
/// assert_eq!(bytes, [0b10_10_10_10]);
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Inks(Arc<Table>);

#[derive(PartialEq, Eq)]
struct Table {
    colors: Vec<Color>,
    /// Lightest first. A colour that is listed twice has its first number.
    pigments: Vec<Pigment>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pigment {
    pub number: u8,
    pub pixel: [u8; 4],
    place: Place,
}

/// A colour's luma, and how much more red and blue it has than that. Here a grey is nearer to black than to red.
pub(super) type Place = [i32; 3];

pub(super) fn place_of(pixel: [u8; 4]) -> Place {
    let luma = i32::from(luma(pixel));
    [luma, i32::from(pixel[0]) - luma, i32::from(pixel[2]) - luma]
}

/// The square of it.
fn distance(a: Place, b: Place) -> i64 {
    let (luma, red, blue) = (i64::from(a[0] - b[0]), i64::from(a[1] - b[1]), i64::from(a[2] - b[2]));
    luma * luma + red * red + blue * blue
}

/// Whether an ink is a grey, or has about the hue of a colour.
fn may_stand_for(ink: Place, color: Place) -> bool {
    /// Less chroma than this is only the tint of a panel's black or white.
    const LEAST_CHROMA: i64 = 40;
    let product = |a: Place, b: Place| i64::from(a[1] * b[1] + a[2] * b[2]);
    let (shared, chroma) = (product(ink, color), product(ink, ink));
    // The hues are within 30°.
    chroma < LEAST_CHROMA * LEAST_CHROMA || shared > 0 && 4 * shared * shared >= 3 * chroma * product(color, color)
}

impl Inks {
    /// The most that there may be.
    pub const MOST: usize = 16;
    /// The dots that a mixture is made up of.
    const DOTS: usize = 32;

    /// Inks with the numbers from 0 up. A number that the panel does not use can repeat an earlier colour.
    ///
    /// # Errors
    /// If there are fewer than two or more than [`MOST`](Self::MOST), or one is not opaque.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Result<Self> {
        let colors = Vec::from_iter(colors.into_iter().take(Self::MOST + 1));
        let fault = match colors.iter().find(|color| color.to_rgba()[3] < 255) {
            _ if !(2..=Self::MOST).contains(&colors.len()) => format!("a panel has from 2 to {} inks", Self::MOST),
            Some(color) => format!("an ink must be opaque, and {color} is not"),
            None => return Ok(Self::of(colors)),
        };
        Err(Error::new(ErrorKind::Invalid, fault))
    }

    fn of(colors: Vec<Color>) -> Self {
        let mut pigments = Vec::<Pigment>::new();
        for (number, pixel) in (0..).zip(colors.iter().map(|color| color.to_rgba())) {
            if pigments.iter().all(|other| other.pixel != pixel) {
                let place = place_of(pixel);
                let lighter = pigments.partition_point(|other| other.place[0] >= place[0]);
                pigments.insert(lighter, Pigment { number, pixel, place });
            }
        }
        Self(Arc::new(Table { colors, pigments }))
    }

    /// The colour of each number.
    pub fn colors(&self) -> &[Color] {
        &self.0.colors
    }

    pub(super) fn black_and_white() -> &'static Self {
        static INKS: LazyLock<Inks> = LazyLock::new(|| Inks::of(vec![Color::BLACK, Color::WHITE]));
        &INKS
    }

    pub(super) fn are_alike(&self) -> bool {
        self.0.pigments.len() == 1
    }

    /// Without those past the first `count`.
    pub(super) fn first(&self, count: usize) -> Self {
        if self.colors().len() > count { Self::of(self.colors()[..count].to_vec()) } else { self.clone() }
    }

    fn index_near(&self, place: Place) -> usize {
        let pigments = &self.0.pigments;
        (0..pigments.len()).min_by_key(|&index| distance(pigments[index].place, place)).unwrap_or(0)
    }

    pub(super) fn nearest(&self, place: Place) -> Pigment {
        self.0.pigments[self.index_near(place)]
    }

    pub(super) fn has(&self, pixel: [u8; 4]) -> bool {
        self.find(pixel).is_some()
    }

    fn find(&self, pixel: [u8; 4]) -> Option<Pigment> {
        self.0.pigments.iter().find(|own| own.pixel == pixel).copied()
    }

    /// The ink for a stroke of this colour on that ground, unless the two look the same.
    ///
    /// It is the nearest, if that is not the ground's. Otherwise it is the next one darker or lighter, as the stroke is, so that
    /// a pale rule on white is black. An ink of another hue is the last resort.
    pub(super) fn for_stroke(&self, color: [u8; 4], ground: [u8; 4]) -> Option<[u8; 4]> {
        const LEAST_CONTRAST: i64 = 10;
        let (color, ground) = (place_of(color), place_of(ground));
        let own = self.nearest(color);
        let is_beyond = |other: &&Pigment| match color[0] < ground[0] {
            true => other.place[0] < own.place[0],
            false => other.place[0] > own.place[0],
        };
        let rank = |other: &&Pigment| (!may_stand_for(other.place, color), distance(other.place, color));
        let beyond = self.0.pigments.iter().filter(is_beyond).min_by_key(rank);
        let chosen = beyond.filter(|_| own == self.nearest(ground)).unwrap_or(&own);
        (distance(color, ground) >= LEAST_CONTRAST * LEAST_CONTRAST).then_some(chosen.pixel)
    }

    /// The work of mixing one colour.
    pub(super) fn cost(&self) -> usize {
        2 * Self::DOTS * self.0.pigments.len()
    }

    /// Gives the ink of a pixel in a column and a row, by an ordered dither. It is quick for an ink, and while the colour stays the same.
    pub(super) fn mixer(&self) -> impl FnMut([u8; 4], usize, usize) -> Pigment {
        let (mut mixed, mut counts) = (None, [0; Self::MOST]);
        move |[red, green, blue, _], x, y| {
            let pixel = [red, green, blue, 255];
            if let Some(own) = self.find(pixel) {
                return own;
            }
            if mixed.replace(pixel) != Some(pixel) {
                counts = self.mixture(place_of(pixel));
            }
            let (mut rank, mut index) = (usize::from(threshold(x, y)) * Self::DOTS / 255, 0);
            while rank >= usize::from(counts[index]) {
                (rank, index) = (rank - usize::from(counts[index]), index + 1);
            }
            self.0.pigments[index]
        }
    }

    /// How many dots of each pigment come nearest to a colour together. Each makes up for what those before it lack.
    fn mixture(&self, color: Place) -> [u8; Self::MOST] {
        let (mut counts, mut wanted) = ([0; Self::MOST], color);
        for _ in 0..Self::DOTS {
            let index = self.index_near(wanted);
            counts[index] += 1;
            wanted = std::array::from_fn(|axis| wanted[axis] - self.0.pigments[index].place[axis] + color[axis]);
        }
        counts
    }
}

impl Default for Inks {
    fn default() -> Self {
        static INKS: LazyLock<Inks> = LazyLock::new(|| Inks::of(vec![Color::BLACK, Color::WHITE, Color::RED]));
        INKS.clone()
    }
}

impl fmt::Debug for Inks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Inks").field(&self.colors()).finish()
    }
}
