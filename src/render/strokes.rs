//! Draws text and thin lines in whole inks, on a panel whose dither would break them up.

use super::Inks;
use crate::color::Premultiplied;
use crate::geometry::PixelRect;
use crate::raster::{Mask, Picture, Surface};

/// The alpha of a pixel that has been given an ink, in a picture that is otherwise opaque. Its ground is no longer known, so
/// a pale line that crosses another would come out white on that one's black.
const INKED: u8 = 254;

/// A rectangle to draw strokes in.
pub(super) struct Strokes<'a, 'b> {
    pub surface: &'a mut Surface<'b>,
    pub rect: PixelRect,
    pub inks: &'a Inks,
}

impl Strokes<'_, '_> {
    /// All of it is one stroke.
    pub fn fill(self, color: Premultiplied) {
        self.draw(|_, _| std::iter::repeat((color, true)));
    }

    /// What the mask covers only in part, such as a letter that is fading, is blended as usual.
    pub fn cover(self, mask: &Mask, [left, top]: [i32; 2], color: Premultiplied) {
        self.draw(|x, y| mask.tail(x - left, y - top).iter().map(move |&part| (color.scaled(part), part == 255)));
    }

    /// Blends a picture, of which `strokes` covers the strokes.
    pub fn paste(self, picture: &Picture, strokes: &Mask, [left, top]: [i32; 2]) {
        self.draw(|x, y| {
            let pixels = picture.tail(x - left, y - top).iter().zip(strokes.tail(x - left, y - top));
            pixels.map(|(&pixel, &part)| (Premultiplied(pixel), part == 255))
        });
    }

    /// `row` gives the colours from a column and a row on, and whether each is a stroke's.
    fn draw<Row: Iterator<Item = (Premultiplied, bool)>>(self, row: impl Fn(i32, i32) -> Row) {
        let (Self { surface, rect, inks }, mut last) = (self, None);
        for y in rect.top..rect.bottom {
            let pixels = surface.row_mut(PixelRect { top: y, bottom: y + 1, ..rect }).iter_mut();
            for (pixel, (color, is_stroke)) in pixels.zip(row(rect.left, y)).filter(|(_, own)| own.0.alpha() > 0) {
                let ground = Premultiplied(*pixel);
                *pixel = match last {
                    _ if !is_stroke => color.over(ground).0,
                    Some((inputs, result)) if inputs == (color, ground) => result,
                    _ => last.insert(((color, ground), stroke(inks, color, ground))).1,
                };
            }
        }
    }
}

fn stroke(inks: &Inks, color: Premultiplied, ground: Premultiplied) -> [u8; 4] {
    let inked = |[red, green, blue, _]: [u8; 4]| [red, green, blue, INKED];
    let blended = color.over(ground).0;
    match ground.alpha() {
        _ if inks.has(color.0) => inked(color.0),
        INKED => ground.0,
        _ => inks.for_stroke(blended, ground.0).map_or(blended, inked),
    }
}
