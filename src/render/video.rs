//! Draws the latest frame of a stream straight onto the screen, with no tile in between.

use std::sync::Arc;

use super::PixelFormat;
use super::shape::Sprite;
use crate::color::Premultiplied;
use crate::geometry::{PixelRect, Transform};
use crate::image::{Art, Bell, Still};
use crate::raster::{Cuts, Paint, Surface, Zoom, ZoomScratch};

#[derive(Clone)]
pub(super) struct Video {
    pub art: Arc<Art>,
    /// While this holds it, its buffer is not written again.
    pub still: Option<Arc<Still>>,
    pub sprite: Sprite,
    /// From the sprite's units to the screen.
    pub transform: Transform,
    /// On the screen's own grid.
    pub tint: Option<Paint>,
}

impl PartialEq for Video {
    fn eq(&self, other: &Self) -> bool {
        self.still.as_ref().map(Arc::as_ptr) == other.still.as_ref().map(Arc::as_ptr)
            && (&self.sprite, self.transform, &self.tint) == (&other.sprite, other.transform, &other.tint)
    }
}

impl Video {
    /// Has `bell` rung when there is a later frame.
    pub fn watch(&self, bell: &Arc<Bell>) {
        self.art.stream().inspect(|stream| stream.watch(self.still.as_ref(), bell));
    }

    /// Gets the frame ready to be drawn, if there is one.
    pub fn projection(&self) -> Option<Projection> {
        let (view, cuts) = (self.sprite.view(), self.sprite.cuts());
        let (upright, back) = self.art.upright(cuts, self.transform);
        // Two pixels each way are read, so a picture that shrinks much starts from a halved copy.
        let shrinks = upright.map(|Cuts { from, to }| (from[3] - from[0]) / (to[3] - to[0]).max(1.0));
        let is_smooth = !view.is_nearest && upright.iter().all(|cuts| cuts.is_even());
        let level = if is_smooth { ((shrinks[0].min(shrinks[1]) / 0.75) as u32).max(1).ilog2() as usize } else { 0 };
        let still = self.still.clone()?;
        still.halve(level);
        let (levels, whole) = (still.read(), self.art.size());
        let (size, is_opaque) = (levels.all[level].0, levels.is_opaque);
        drop(levels);
        let cuts = [(0, size.width), (1, size.height)].map(|(axis, side)| {
            let Cuts { from, to } = upright[axis];
            let from @ [start, .., end] = from.map(|at| at * f64::from(side) / whole[axis]);
            // A halved pixel on the edge of a region has some of what lies beside that.
            let inner = [start.ceil(), end.floor()];
            let is_cut = view.is_part && level > 0 && inner[0] < inner[1];
            if is_cut { Cuts::even(inner, [to[0], to[3]]) } else { Cuts { from, to } }
        });
        let (alpha, tint, art) = (self.sprite.alpha(), self.tint.clone(), self.art.clone());
        let is_opaque = is_opaque && alpha == 255 && tint.is_none();
        Some(Projection { art, still, level, cuts, back, is_nearest: view.is_nearest, alpha, tint, is_opaque })
    }
}

/// A frame of a stream, and how it lies on screen.
pub(super) struct Projection {
    art: Arc<Art>,
    still: Arc<Still>,
    /// How often the frame is halved.
    level: usize,
    cuts: [Cuts; 2],
    /// From the screen to the cuts, unless they are the screen's.
    back: Option<Transform>,
    is_nearest: bool,
    alpha: u8,
    tint: Option<Paint>,
    pub is_opaque: bool,
}

impl Projection {
    pub fn paint(&self, surface: &mut Surface<'_>, rect: PixelRect, format: PixelFormat, scratch: &mut ZoomScratch) {
        let (levels, Some(stream)) = (self.still.read(), self.art.stream()) else { return };
        let (size, pixels) = &levels.all[self.level];
        let zoom = Zoom {
            pixels,
            size: *size,
            is_opaque: levels.is_opaque,
            is_nearest: self.is_nearest,
            swaps_red_and_blue: format.swaps_red_and_blue(),
            cuts: self.cuts,
        };
        if self.back.is_none() && self.alpha == 255 && self.tint.is_none() {
            return (stream.kernels.zoom)(surface, rect, &zoom, scratch);
        }
        let faded = |pixel: [u8; 4], by: u8| Premultiplied(pixel).scaled(by).0;
        surface.shade(rect, self.is_opaque, |x, y, row| {
            (stream.kernels.sample_row)(&zoom, self.back.unwrap_or(Transform::IDENTITY), x, y, row);
            if let Some(tint) = &self.tint {
                let mut colors = [[0; 4]; 64];
                for (run, x) in row.chunks_mut(64).zip((x..).step_by(64)) {
                    tint.row(x, y, &mut colors);
                    run.iter_mut().zip(colors).for_each(|(pixel, color)| *pixel = faded(color, pixel[3]));
                }
                format.arrange_all(row);
            }
            if self.alpha < 255 {
                row.iter_mut().for_each(|pixel| *pixel = faded(*pixel, self.alpha));
            }
        });
    }
}
