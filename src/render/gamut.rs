//! The colours that a panel can show, and what it makes of a pixel or a picture.

use super::dither::{is_white, luma, to_565, to_gray4, widen};
use super::inks::{Place, place_of};
use super::{Inks, PixelFormat};
use crate::color::{Color, Premultiplied};
use crate::image::Bitmap;
use crate::raster::Picture;
use crate::work::Work;

#[derive(Clone, Default, PartialEq)]
pub(super) enum Gamut {
    #[default]
    Full,
    Rgb565,
    Gray8,
    Gray4,
    Mono,
    Inks(Inks),
}

fn gray(gray: u8) -> [u8; 4] {
    [gray, gray, gray, 255]
}

impl Gamut {
    /// Inks for which the format has no number are left out.
    pub fn new(format: PixelFormat, inks: &Inks) -> Self {
        use PixelFormat::{Bgr565, Bgr888, Bgra8888, Bgrx8888, Rgb565, Rgb565Be, Rgb888, Rgba8888, Rgbx8888};
        match format {
            Rgba8888 | Bgra8888 | Rgbx8888 | Bgrx8888 | Rgb888 | Bgr888 => Self::Full,
            Rgb565 | Rgb565Be | Bgr565 => Self::Rgb565,
            PixelFormat::Gray8 => Self::Gray8,
            PixelFormat::Gray4 => Self::Gray4,
            PixelFormat::Mono1 => Self::Mono,
            PixelFormat::Inks2 | PixelFormat::Inks2Planes | PixelFormat::Inks4 => {
                Self::Inks(inks.first(format.most_inks().unwrap_or(Inks::MOST)))
            }
        }
    }

    /// Its colours, if they are too few to smooth an edge with.
    pub fn inks(&self) -> Option<&Inks> {
        match self {
            Self::Mono => Some(Inks::black_and_white()),
            Self::Inks(inks) => Some(inks),
            Self::Full | Self::Rgb565 | Self::Gray8 | Self::Gray4 => None,
        }
    }

    pub fn is_dithered(&self) -> bool {
        !matches!(self, Self::Full | Self::Gray8)
    }

    /// The most work that dithering a pixel takes, beyond that of painting it.
    pub fn cost(&self) -> usize {
        if let Self::Inks(inks) = self { inks.cost() } else { 0 }
    }

    /// Gives what is shown of an opaque pixel in a column and a row.
    pub fn viewer(&self) -> impl FnMut([u8; 4], usize, usize) -> [u8; 4] {
        let mut mixer = None;
        move |pixel, x, y| match self {
            Self::Full => pixel,
            Self::Rgb565 => {
                let packed = to_565(pixel, x, y);
                [widen((packed >> 11) as u8, 5), widen((packed >> 5 & 63) as u8, 6), widen((packed & 31) as u8, 5), 255]
            }
            Self::Gray8 => gray(luma(pixel)),
            Self::Gray4 => gray(widen(to_gray4(pixel, x, y), 4)),
            Self::Mono => gray(if is_white(pixel, x, y) { 255 } else { 0 }),
            Self::Inks(inks) => mixer.get_or_insert_with(|| inks.mixer())(pixel, x, y).pixel,
        }
    }

    /// Where a pixel lies, on the axes along which errors are measured.
    fn place_of(&self, pixel: [u8; 4]) -> Place {
        match self {
            Self::Full | Self::Rgb565 => [pixel[0], pixel[1], pixel[2]].map(i32::from),
            Self::Gray8 | Self::Gray4 | Self::Mono => [luma(pixel).into(), 0, 0],
            Self::Inks(_) => place_of(pixel),
        }
    }

    fn nearest(&self, place: Place) -> [u8; 4] {
        let level = |axis: usize, bits: u32| {
            let level = (place[axis].clamp(0, 255) * ((1 << bits) - 1) + 127) / 255;
            if bits == 8 { level as u8 } else { widen(level as u8, bits) }
        };
        match self {
            Self::Full => [level(0, 8), level(1, 8), level(2, 8), 255],
            Self::Rgb565 => [level(0, 5), level(1, 6), level(2, 5), 255],
            Self::Gray8 => gray(level(0, 8)),
            Self::Gray4 => gray(level(0, 4)),
            Self::Mono => gray(if place[0] > 127 { 255 } else { 0 }),
            Self::Inks(inks) => inks.nearest(place).pixel,
        }
    }

    /// Gives the opaque pixels of a picture its own colours, by Floyd and Steinberg's error diffusion. The ordered dither leaves
    /// those as they are.
    pub fn diffuse(&self, picture: &mut Picture) {
        /// A colour that no mixture comes near would otherwise run up an error that stains all around it.
        const MOST_ERROR: i32 = 192;
        let width = picture.bounds().width() as usize;
        if width == 0 || !Work::Shapes.spend(picture.bounds().area(), 30 + self.cost() / 32) {
            return;
        }
        // In sixteenths, with a spare column at either end.
        let [mut errors, mut below] = [0; 2].map(|_| vec![[0_i32; 3]; width + 2]);
        for (y, row) in picture.pixels_mut().chunks_mut(width).enumerate() {
            for step in 0..width {
                // Going to and fro keeps the dots from forming slanted lines.
                let x = if y % 2 == 0 { step } else { width - 1 - step };
                let [behind, ahead] = if y % 2 == 0 { [x, x + 2] } else { [x + 2, x] };
                if row[x][3] < 255 {
                    continue;
                }
                let own = self.place_of(row[x]);
                let wanted = std::array::from_fn(|axis| own[axis] + (errors[x + 1][axis] + 8).div_euclid(16));
                row[x] = self.nearest(wanted);
                for (axis, shown) in self.place_of(row[x]).into_iter().enumerate() {
                    let error = (wanted[axis] - shown).clamp(-MOST_ERROR, MOST_ERROR);
                    errors[ahead][axis] += 7 * error;
                    below[behind][axis] += 3 * error;
                    below[x + 1][axis] += 5 * error;
                    below[ahead][axis] += error;
                }
            }
            std::mem::swap(&mut errors, &mut below);
            below.fill([0; 3]);
        }
    }

    /// Gives each pixel of a picture the nearest of its own colours. With inks, a pixel is also either opaque or clear.
    pub fn flatten(&self, picture: &mut Picture) {
        if !Work::Shapes.spend(picture.bounds().area(), 20 + self.cost() / 32) {
            return;
        }
        let alpha = picture.alpha();
        let alpha = if self.inks().is_some() { alpha.crisp(alpha.bounds()) } else { alpha };
        for (pixel, &alpha) in picture.pixels_mut().iter_mut().zip(alpha.coverage()) {
            let nearest = self.nearest(self.place_of(Premultiplied(*pixel).straight().to_rgba()));
            *pixel = Premultiplied(nearest).scaled(alpha).0;
        }
    }
}

impl Bitmap {
    /// The picture as a panel of this format would show it, with the default [`Inks`].
    ///
    /// All of it is dithered, text too. [`Offscreen::with_format`](crate::Offscreen::with_format) shows a tree as a panel does.
    #[must_use]
    pub fn preview(&self, format: PixelFormat) -> Self {
        if format.has_alpha() {
            return self.clone();
        }
        let (gamut, size, width) = (Gamut::new(format, &Inks::default()), self.size(), self.size().width as usize);
        let mut show = gamut.viewer();
        let pixels = self.as_rgba().as_chunks().0.iter().enumerate().map(|(index, &[red, green, blue, alpha])| {
            let opaque = PixelFormat::Rgbx8888.base(Color::rgba(red, green, blue, alpha).premultiplied());
            show(opaque.0, index % width, index / width)
        });
        Self::from_premultiplied(size, pixels.collect())
    }
}
