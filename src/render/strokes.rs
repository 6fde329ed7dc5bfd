//! Draws text and thin lines in whole inks, on a panel whose dither would break them up.

use super::Inks;
use super::inks::place_of;
use crate::color::Premultiplied;
use crate::geometry::PixelRect;
use crate::raster::{Mask, Paint, Picture, Surface};

/// In a picture that is otherwise opaque, a pixel that has been given an ink has this alpha, less the number of its ground's ink.
/// Without that, a pale line that crosses another would come out white on that one's black.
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

    /// The same in a gradient.
    pub fn shade(self, paint: &Paint) {
        self.draw(|left, y| {
            (left..).map(move |x| {
                let mut color = [[0; 4]];
                paint.row(x, y, &mut color);
                (Premultiplied(color[0]), true)
            })
        });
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
    let nearest = |pixel| inks.nearest(place_of(pixel));
    let inked = |[red, green, blue, _]: [u8; 4], paper: u8| [red, green, blue, INKED - paper];
    let [red, green, blue, alpha] = ground.0;
    let paper = INKED.checked_sub(alpha).filter(|_| inks.has([red, green, blue, 255]));
    let Some(paper) = paper.and_then(|number| inks.colors().get(usize::from(number))) else {
        let (blended, paper) = (color.over(ground).0, nearest(ground.0).number);
        let ink = if inks.has(color.0) { Some(color.0) } else { inks.for_stroke(blended, ground.0) };
        return ink.map_or(blended, |ink| inked(ink, paper));
    };
    let (own, paper) = (nearest(color.over(paper.premultiplied()).0), nearest(paper.to_rgba()));
    if own == paper && !inks.has(color.0) { ground.0 } else { inked(own.pixel, paper.number) }
}
