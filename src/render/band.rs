//! Runs a frame's draws over the damage in one band.

use std::ops::Range;
use std::sync::Arc;

use super::rim::{Rim, RimPixels, Step};
use super::strokes::Strokes;
use super::tiles::Tile;
use super::video::Projection;
use super::{Inks, PixelFormat};
use crate::color::Premultiplied;
use crate::geometry::PixelRect;
use crate::raster::{Paint, Surface, Weight, ZoomScratch};

#[derive(Clone)]
pub(super) struct Draw {
    pub rect: PixelRect,
    pub operation: Operation,
}

#[derive(Clone)]
pub(super) enum Operation {
    /// Replaces the pixels, and so hides all before it.
    Set(Premultiplied),
    Fill(Premultiplied),
    /// A tile with masks, its origin, and its colours in the script's list.
    Blend(Arc<Tile>, [i32; 2], Range<u32>),
    /// A thin line, for a panel with few inks.
    Rule(Premultiplied),
    /// The same with a gradient in the script's list.
    ShadedRule(usize),
    /// A tile with strokes for such a panel, its origin, and its colours in the script's list.
    Strokes(Arc<Tile>, [i32; 2], Range<u32>),
    /// A gradient in the script's list, and whether it is opaque.
    Shade(usize, bool),
    /// A tile that is a picture, its origin, and whether it is opaque.
    Paste(Arc<Tile>, [i32; 2], bool),
    /// A stream's frame in the script's list, and whether it is opaque.
    Project(usize, bool),
    /// Draws nothing, but tells that the tiles which follow hide its rectangle between them.
    Cover,
    /// Keeps the pixels for the `Fade` or `Clip` that follows with the same rectangle.
    Save,
    /// Goes back to the pixels that were kept, and keeps those that have been drawn since in their place.
    Swap,
    Fade(u8),
    Clip(Arc<Tile>, [i32; 2]),
    /// A step of the clip at a rim in the script's list.
    Rim(Step, usize),
}

impl Operation {
    /// The work of doing it to 16 pixels.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Cover => 0,
            Self::Set(_) => 2,
            Self::Fill(_) | Self::Save | Self::Swap | Self::Fade(_) => 5,
            Self::Paste(..) | Self::Clip(..) | Self::Rim(..) => 10,
            Self::Blend(_, _, colors) => 4 + 3 * colors.len() as u64,
            Self::Project(..) => 30,
            Self::Shade(..) => 40,
            Self::Rule(_) | Self::Strokes(..) => 100,
            Self::ShadedRule(_) => 300,
        }
    }
}

/// All that a frame draws, from the bottom up.
#[derive(Default)]
pub(super) struct Script {
    pub draws: Vec<Draw>,
    pub colors: Vec<Premultiplied>,
    pub paints: Vec<Paint>,
    pub rims: Vec<Rim>,
    pub projections: Vec<Projection>,
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Scratch {
    /// Where a piece of a strip is painted.
    pub pixels: Vec<[u8; 4]>,
    /// The pixels under the groups that are open.
    saved: Vec<u8>,
    rims: RimPixels,
    zoom: ZoomScratch,
    /// The draws that touch the area that is being painted.
    seen: Vec<u32>,
    /// Solid rectangles with nothing but such under them.
    ground: Vec<(PixelRect, Premultiplied)>,
    /// The other draws, each with its part of the area, and the box around the parts so far.
    loose: Vec<(u32, PixelRect, PixelRect)>,
}

pub(super) struct Band<'a> {
    pub script: &'a Script,
    pub format: PixelFormat,
    pub inks: Option<&'a Inks>,
    pub surface: Surface<'a>,
    pub scratch: &'a mut Scratch,
}

impl Band<'_> {
    /// `bin` lists the draws that touch the band.
    pub fn paint(&mut self, bin: &[u32], area: PixelRect) {
        /// In a smaller area, painting over what is hidden is quicker than finding it.
        const LARGE: u64 = 8192;
        let mut seen = std::mem::take(&mut self.scratch.seen);
        // Which of them touch the area is hard to foresee, so this has no branch.
        seen.resize(seen.len().max(bin.len()), 0);
        let (draws, places, mut count) = (&self.script.draws[..], &mut seen[..], 0);
        for &index in bin {
            places[count] = index;
            count += usize::from(draws[index as usize].rect.overlaps_on_screen(area));
        }
        let mut rest = &seen[self.topmost_cover(&seen[..count], area)..count];
        while let Some(&index) = rest.split_off_first() {
            let Draw { rect, operation } = &self.script.draws[index as usize];
            match (operation, rect.intersection(area)) {
                (&Operation::Set(color), part) if part == area && area.area() >= LARGE => {
                    self.paint_on_ground(color, area, &mut rest)
                }
                (&Operation::Set(color), part)
                    if rest.first().is_some_and(|&next| self.set_under(next, part, area, color)) =>
                {
                    rest = &rest[1..]
                }
                (_, part) => self.apply(operation, part),
            }
        }
        self.scratch.seen = seen;
    }

    /// Sets the pixels of `part` and does the draw `next` over them in one go, if all that it draws in `area` lies there.
    fn set_under(&mut self, next: u32, part: PixelRect, area: PixelRect, color: Premultiplied) -> bool {
        let Draw { rect, operation: Operation::Blend(tile, origin, own) } = &self.script.draws[next as usize] else {
            return false;
        };
        let (rect, colors) = (rect.intersection(area), &self.script.colors[own.start as usize..own.end as usize]);
        part.covers(rect) && self.surface.blend_on((part, color), rect, tile.masks(), *origin, colors)
    }

    /// The place, among draws that touch `area`, of the last that hides all of it for good.
    fn topmost_cover(&self, seen: &[u32], area: PixelRect) -> usize {
        let mut open_groups = 0;
        let hides = |&index: &u32| {
            let Draw { rect, operation } = &self.script.draws[index as usize];
            match operation {
                Operation::Fade(_) | Operation::Clip(..) | Operation::Rim(Step::EndBehind | Step::End, _) => {
                    open_groups += 1
                }
                Operation::Save | Operation::Rim(Step::Find, _) => open_groups -= 1,
                _ => {}
            }
            let opaque = matches!(
                operation,
                Operation::Set(_)
                    | Operation::Shade(_, true)
                    | Operation::Paste(.., true)
                    | Operation::Project(_, true)
                    | Operation::Cover
            );
            open_groups == 0 && opaque && rect.covers(area)
        };
        seen.iter().rposition(hides).unwrap_or(0)
    }

    /// Paints `color` over the area, and takes draws from `rest` until one covers the area again.
    ///
    /// Solid boxes on a solid ground give the same row again and again. Copying that writes each pixel once, and in the
    /// order of memory.
    fn paint_on_ground(&mut self, color: Premultiplied, area: PixelRect, rest: &mut &[u32]) {
        /// How many draws back an overlap is looked for, before one is assumed.
        const SEARCH: usize = 24;
        let Scratch { ground, loose, .. } = self.scratch;
        ground.clear();
        loose.clear();
        let mut edges = 1_u64 << area.height();
        while let Some((&index, later)) = rest.split_first() {
            let Draw { rect, operation } = &self.script.draws[index as usize];
            let part = rect.intersection(area);
            if part == area {
                break;
            }
            *rest = later;
            let near = loose.iter().rev().take_while(|(.., so_far)| so_far.overlaps(part));
            match *operation {
                Operation::Set(color)
                    if near.enumerate().all(|(back, (_, own, _))| back < SEARCH && !own.overlaps(part)) =>
                {
                    edges |= 1 << (part.top - area.top) | 1 << (part.bottom - area.top);
                    ground.push((part, color));
                }
                _ => loose.push((index, part, loose.last().map_or(part, |(.., so_far)| so_far.union(part)))),
            }
        }

        let mut top = area.top;
        while top < area.bottom {
            let bottom = top + 1 + (edges >> (top + 1 - area.top)).trailing_zeros() as i32;
            let boxes = ground.iter().filter(|(part, _)| (part.top..part.bottom).contains(&top));
            self.surface.set_stripes(PixelRect { top, bottom, ..area }, color, boxes.copied());
            top = bottom;
        }
        for next in 0..self.scratch.loose.len() {
            let (index, part, _) = self.scratch.loose[next];
            self.apply(&self.script.draws[index as usize].operation, part);
        }
    }

    fn apply(&mut self, operation: &Operation, rect: PixelRect) {
        let Self { script, format, inks, surface, scratch: Scratch { saved, rims, zoom, .. } } = self;
        match operation {
            Operation::Set(color) => surface.set(rect, *color),
            Operation::Fill(color) => surface.fill(rect, *color),
            Operation::Blend(tile, origin, own) => {
                surface.blend(rect, tile.masks(), *origin, &script.colors[own.start as usize..own.end as usize])
            }
            Operation::Rule(color) => {
                if let Some(inks) = inks {
                    Strokes { surface, rect, inks }.fill(*color);
                }
            }
            Operation::ShadedRule(paint) => {
                if let Some(inks) = inks {
                    Strokes { surface, rect, inks }.shade(&script.paints[*paint]);
                }
            }
            Operation::Strokes(tile, origin, own) => {
                let (Some(inks), colors) = (inks, &script.colors[own.start as usize..own.end as usize]) else { return };
                if let Tile::PaintedStrokes(painted) = &**tile {
                    Strokes { surface, rect, inks }.paste(&painted.0, &painted.1, *origin);
                } else if let Some((strokes, inside)) = tile.masks().split_last() {
                    if !inside.is_empty() {
                        surface.blend(rect, inside, *origin, colors);
                    }
                    // The lines of a path have the colour of the rest of it.
                    let color = colors[inside.len().min(colors.len() - 1)];
                    Strokes { surface, rect, inks }.cover(strokes, *origin, color);
                }
            }
            Operation::Shade(paint, opaque) => surface.shade(rect, *opaque, |x, y, row| {
                script.paints[*paint].row(x, y, row);
                format.arrange_all(row);
            }),
            Operation::Paste(tile, origin, opaque) => surface.shade(rect, *opaque, |x, y, row| {
                if let Tile::Picture(picture, _) = &**tile {
                    row.copy_from_slice(&picture.tail(x - origin[0], y - origin[1])[..row.len()]);
                    format.arrange_all(row);
                }
            }),
            Operation::Project(index, _) => script.projections[*index].paint(surface, rect, *format, zoom),
            Operation::Cover => {}
            Operation::Save => surface.save(rect, saved),
            Operation::Swap => surface.swap(rect, saved),
            &Operation::Rim(step, index) => {
                rims.take_step(step, (index, &script.rims[index]), rect, (surface, *format), saved)
            }
            Operation::Fade(opacity) => surface.restore(rect, saved, Weight::Uniform(*opacity)),
            Operation::Clip(tile, origin) => surface.restore(rect, saved, Weight::Mask(&tile.masks()[0], *origin)),
        }
    }
}
