//! Joins what a rounded clip lets through to the box around it, with no seam.
//!
//! A pixel on the rim is partly inside the clip, where the background lies, and partly border or outside. The box gives it
//! a mix of those, and a clip that only weighed the content against that mix would leave some of the background showing.
//! So the content is drawn on the pixel as it is inside the clip, and the change that this makes, times the coverage, is
//! added to what the box drew. Where the content draws nothing, the box keeps its bytes.

use std::ops::Range;
use std::sync::Arc;

use super::PixelFormat;
use super::tiles::Tile;
use crate::color::Premultiplied;
use crate::geometry::PixelRect;
use crate::raster::{Paint, Surface, Weight};

/// One tile of a clip, and the background inside it.
pub(super) struct Rim {
    pub tile: Arc<Tile>,
    pub origin: [i32; 2],
    pub background: Paint,
}

/// What is done at a rim, in this order.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Comes before anything of the node is drawn.
    Find,
    /// Ends the clip of the children that lie behind the box, if there are any.
    EndBehind,
    /// Begins the clip of the content, after the box.
    Begin,
    End,
}

struct Pixel {
    at: [i32; 2],
    coverage: u8,
    /// Its colour as a whole.
    whole: Premultiplied,
    /// The colour of its part inside the clip: as `whole` has it, and with all that has been drawn there.
    bare: Premultiplied,
    inside: Premultiplied,
}

impl Pixel {
    fn joined(&self) -> Premultiplied {
        let [whole, bare, inside] = [self.whole, self.bare, self.inside].map(|color| color.0.map(i32::from));
        let sum = |i: usize| whole[i] * 255 + (inside[i] - bare[i]) * i32::from(self.coverage);
        let joined: [u8; 4] = std::array::from_fn(|i| ((sum(i) + 127) / 255).clamp(0, 255) as u8);
        // Rounding must not leave a channel above alpha, unless the buffer came with one there.
        Premultiplied(std::array::from_fn(|i| if whole[i] > whole[3] { joined[i] } else { joined[i].min(joined[3]) }))
    }
}

/// The partly covered pixels of the rims that are open.
#[derive(Default)]
pub(super) struct RimPixels {
    pixels: Vec<Pixel>,
    /// The index of each rim, and which of the pixels are its own.
    open: Vec<(usize, Range<usize>)>,
}

impl RimPixels {
    pub fn take_step(
        &mut self,
        step: Step,
        (index, rim): (usize, &Rim),
        rect: PixelRect,
        (surface, format): (&mut Surface<'_>, PixelFormat),
        saved: &mut Vec<u8>,
    ) {
        let (mask, [left, top]) = (&rim.tile.masks()[0], rim.origin);
        let under_background = |[x, y]: [i32; 2], below| {
            let mut color = [[0; 4]];
            rim.background.row(x, y, &mut color);
            format.arrange(Premultiplied(color[0])).over(below)
        };
        let own = self.open.iter().rfind(|(open, _)| *open == index).map_or(0..0, |(_, own)| own.clone());
        match step {
            Step::Find => {
                let first = self.pixels.len();
                mask.for_partial(rect.moved([-left, -top]), |x, y, coverage| {
                    let at = [x + left, y + top];
                    let whole = surface.pixel(at);
                    let bare = under_background(at, whole);
                    self.pixels.push(Pixel { at, coverage, whole, bare, inside: bare });
                });
                self.open.push((index, first..self.pixels.len()));
            }
            Step::EndBehind => {
                let pixels = &mut self.pixels[own];
                pixels.iter_mut().for_each(|pixel| pixel.inside = under_background(pixel.at, surface.pixel(pixel.at)));
                surface.restore(rect, saved, Weight::Mask(mask, rim.origin));
                pixels.iter().for_each(|pixel| surface.set_pixel(pixel.at, pixel.whole));
            }
            Step::Begin => {
                surface.save(rect, saved);
                for pixel in &mut self.pixels[own] {
                    pixel.whole = surface.pixel(pixel.at);
                    surface.set_pixel(pixel.at, pixel.inside);
                }
            }
            Step::End => {
                self.pixels[own.clone()].iter_mut().for_each(|pixel| pixel.inside = surface.pixel(pixel.at));
                surface.restore(rect, saved, Weight::Mask(mask, rim.origin));
                self.pixels.drain(own).for_each(|pixel| surface.set_pixel(pixel.at, pixel.joined()));
                self.open.pop();
            }
        }
    }
}
