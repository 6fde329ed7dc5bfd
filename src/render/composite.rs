//! Turns the items that touch the damage into a flat list of draws, and hands each band of the damage its share.

use std::ops::Range;
use std::sync::Arc;

use super::band::{Band, Draw, Operation, Scratch, Script};
use super::damage::{CELL, Region, bands};
use super::gallery::Gallery;
use super::gamut::Gamut;
use super::lower::{Ink, Positioned};
use super::rim::{Rim, Step};
use super::shape::Geometry;
use super::threads::share_out;
use super::tiles::{Finish, Tile, Tiles};
use super::video::Video;
use super::{Backdrop, Backing, Clip, Inks, Item, NodeKey, PixelFormat};
use crate::color::Premultiplied;
use crate::geometry::PixelRect;
use crate::image::Art;
use crate::raster::{Picture, Surface};
use crate::work::{self, BYTE, Work};

/// The lists of one frame. They are kept, empty, so that the next frame need not allocate.
#[derive(Default)]
pub(super) struct Compositor {
    script: Script,
    /// For each band, the draws that touch it.
    bins: Vec<Vec<u32>>,
    /// The draws that will end the groups that are open.
    endings: Vec<Draw>,
    /// The parts of the clips that are open, each as the draw that ends it.
    cuts: Vec<Draw>,
    /// The groups of the clips that are open among one node's items.
    clips: Vec<Open>,
    scratches: Vec<Scratch>,
}

/// A frame's list of draws while it is being made.
pub(super) struct Plan<'a> {
    lists: &'a mut Compositor,
    region: &'a Region,
    /// The pixels of the region.
    area: u64,
    tiles: &'a mut Tiles,
    gallery: &'a mut Gallery,
    format: PixelFormat,
    gamut: &'a Gamut,
}

/// A frame's finished list of draws, and what they are painted with.
#[derive(Clone, Copy)]
pub(super) struct Brushwork<'a> {
    script: &'a Script,
    bins: &'a [Vec<u32>],
    format: PixelFormat,
    inks: Option<&'a Inks>,
    /// A picture over all else, and where its origin lies.
    sprite: Option<(&'a Picture, [i32; 2])>,
}

/// An open group, for [`Plan::end`].
#[must_use]
pub(super) struct Open(usize);

/// Where the parts of a clip start in the list, from [`Plan::find_cuts`] until [`Plan::end_clip`].
#[must_use]
pub(super) struct Cuts(usize);

impl Compositor {
    pub fn plan<'a>(
        &'a mut self,
        region: &'a Region,
        (tiles, gallery): (&'a mut Tiles, &'a mut Gallery),
        (format, gamut): (PixelFormat, &'a Gamut),
        backdrop: Option<Backdrop>,
    ) -> Plan<'a> {
        self.bins.resize_with(self.bins.len().max(bands(region.bounds()).end), Vec::new);
        let mut plan = Plan { lists: self, region, area: region.area(), tiles, gallery, format, gamut };
        if let Some(Backdrop { screen, viewport, color, bar_color }) = backdrop {
            let bars = screen.rect().without(viewport).map(|bar| (bar, bar_color));
            for (rect, color) in bars.into_iter().chain([(viewport, color)]) {
                plan.push(rect, Operation::Set(format.base(color.premultiplied())));
            }
        }
        plan
    }

    /// Counts the work of going through each band's draws for each of the `areas` that are painted in it.
    pub fn count_search(&self, areas: impl Iterator<Item = PixelRect>) {
        Work::Pixels.spend(areas.flat_map(bands).map(|band| self.bins[band].len() as u64).sum::<u64>(), 6);
    }

    /// What has been planned, and working space for each thread that paints it.
    pub fn brushwork<'a>(
        &'a mut self,
        format: PixelFormat,
        inks: Option<&'a Inks>,
        sprite: Option<(&'a Picture, [i32; 2])>,
    ) -> (Brushwork<'a>, &'a mut Vec<Scratch>) {
        (Brushwork { script: &self.script, bins: &self.bins, format, inks, sprite }, &mut self.scratches)
    }

    /// Empties the lists that were made for this region.
    pub fn clear(&mut self, region: &Region) {
        let Self { script, bins, .. } = self;
        bins[bands(region.bounds())].iter_mut().for_each(Vec::clear);
        script.draws.clear();
        script.colors.clear();
        script.paints.clear();
        script.rims.clear();
        script.projections.clear();
    }
}

impl Brushwork<'_> {
    pub fn paint_region(&self, region: &Region, mut surface: Surface<'_>, scratches: &mut Vec<Scratch>) {
        let damaged = bands(region.bounds());
        let jobs = surface.bands(CELL as usize).enumerate().skip(damaged.start).take(damaged.len());
        share_out(jobs, region.area(), scratches, |(index, surface), scratch| {
            self.paint(surface, index, region.band(index), scratch)
        });
    }

    /// Paints areas of the region that lie in the band with this index.
    pub fn paint(&self, surface: Surface<'_>, index: usize, areas: &[PixelRect], scratch: &mut Scratch) {
        let Self { script, bins, format, inks, sprite } = *self;
        let mut band = Band { script, format, inks, surface, scratch };
        areas.iter().for_each(|&area| band.paint(&bins[index], area));
        let Some((picture, at)) = sprite else { return };
        let parts = areas.iter().map(|area| area.intersection(picture.bounds().moved(at)));
        for part in parts.filter(|part| !part.is_empty()) {
            band.surface.shade(part, false, |x, y, row| {
                row.copy_from_slice(&picture.tail(x - at[0], y - at[1])[..row.len()]);
                format.arrange_all(row);
            });
        }
    }
}

impl Plan<'_> {
    pub fn touches(&self, rect: PixelRect) -> bool {
        self.region.touches(rect)
    }

    fn push(&mut self, rect: PixelRect, operation: Operation) {
        let rect = rect.intersection(self.region.bounds());
        let bytes = size_of::<Draw>() + bands(rect).len() * size_of::<u32>();
        Work::Pixels.spend(rect.area().min(self.area) * operation.cost() / 16 + (bytes * BYTE) as u64, 1);
        for bin in &mut self.lists.bins[bands(rect)] {
            bin.push(self.lists.script.draws.len() as u32);
        }
        self.lists.script.draws.push(Draw { rect, operation });
    }

    fn push_solid(&mut self, rect: PixelRect, color: Premultiplied) {
        let color = self.format.arrange(color);
        self.push(rect, if color.alpha() == 255 { Operation::Set(color) } else { Operation::Fill(color) });
    }

    /// Visits each tile of a shape that is needed within `area`, with the part of the screen that it is needed for.
    fn for_tiles(
        &mut self,
        (placed, finish): (&Positioned, Finish),
        area: PixelRect,
        mut visit: impl FnMut(&mut Self, PixelRect, Arc<Tile>),
    ) {
        let Positioned { shape, origin, only_tile } = placed;
        let area = area.intersection(self.region.bounds()).intersection(placed.bounds());
        if !self.touches(area) {
            return;
        }
        if finish == Finish::Smooth
            && let Some(tile) = only_tile.get()
        {
            return visit(self, area, tile);
        }
        for tile in
            Tiles::grid(shape, finish, area.moved(origin.map(|at| -at))).take_while(|_| Work::Shapes.spend(1, 100))
        {
            let rect = tile.moved(*origin).intersection(area);
            if self.touches(rect) {
                let (is_all, tile) = (tile == shape.bounds(), self.tiles.get(shape, finish, tile));
                if is_all && finish == Finish::Smooth {
                    only_tile.set(&tile);
                }
                visit(self, rect, tile);
            }
        }
    }

    /// Draws some of the items of `node`.
    pub fn draw(&mut self, node: NodeKey, items: &[Item]) {
        for Item { bounds, ink } in items.iter().take_while(|_| !work::is_spent()) {
            match ink {
                Ink::Rule(color) if self.gamut.inks().is_some() && self.touches(*bounds) => {
                    self.push(*bounds, Operation::Rule(*color))
                }
                Ink::Solid(color) | Ink::Rule(color) if self.touches(*bounds) => self.push_solid(*bounds, *color),
                Ink::ShadedRule(paint) if self.gamut.inks().is_some() && self.touches(*bounds) => {
                    self.push(*bounds, Operation::ShadedRule(self.lists.script.paints.len()));
                    self.lists.script.paints.push(paint.clone());
                }
                Ink::Shaded(paint) | Ink::ShadedRule(paint) if self.touches(*bounds) => {
                    self.push(*bounds, Operation::Shade(self.lists.script.paints.len(), paint.is_opaque()));
                    self.lists.script.paints.push(paint.clone());
                }
                Ink::Video(video) if self.touches(*bounds) => self.push_video(*bounds, video),
                Ink::Solid(_) | Ink::Rule(_) | Ink::Shaded(_) | Ink::ShadedRule(_) | Ink::Video(_) => {}
                Ink::Shape(placed, colors) => match &placed.shape.geometry {
                    Geometry::Sprite(sprite) => self.push_picture(node, sprite.art(), (*bounds, placed, colors)),
                    _ => self.push_shape(*bounds, placed, colors),
                },
                Ink::BeginClip(placed) => self.begin_item_clip(*bounds, placed),
                Ink::EndClip => {
                    if let Some(open) = self.lists.clips.pop() {
                        self.end(open)
                    }
                }
            }
        }
        // The limit of work may have cut the list short.
        while let Some(open) = self.lists.clips.pop() {
            self.end(open);
        }
    }

    fn push_video(&mut self, bounds: PixelRect, video: &Video) {
        if let Some(projection) = video.projection() {
            self.push(bounds, Operation::Project(self.lists.script.projections.len(), projection.is_opaque));
            self.lists.script.projections.push(projection);
        }
    }

    fn push_picture(&mut self, node: NodeKey, art: Option<Arc<Art>>, item: (PixelRect, &Positioned, &[Premultiplied])) {
        let (bounds, placed, colors) = item;
        let Some(art) = art.filter(|art| art.encoded().is_some()) else {
            placed.only_tile.let_go();
            return self.push_shape(bounds, placed, colors);
        };
        let Some(shown) = self.touches(bounds).then(|| self.gallery.resolve(node, art, item)).flatten() else { return };
        let bounds = bounds.intersection(shown.placed.bounds());
        match shown.whole.filter(|_| Finish::of(&placed.shape, self.gamut) == Finish::Smooth) {
            Some(tile) => {
                let opaque = matches!(*tile, Tile::Picture(_, true));
                self.push(bounds, Operation::Paste(tile, shown.placed.origin, opaque));
            }
            None => self.push_shape(bounds, &shown.placed, &shown.colors),
        }
    }

    fn begin_item_clip(&mut self, bounds: PixelRect, placed: &Positioned) {
        self.lists.clips.push(Open(self.lists.endings.len()));
        self.for_tiles((placed, Finish::Smooth), bounds, |plan, rect, tile| match *tile {
            Tile::Solid(_) | Tile::Picture(..) | Tile::Strokes(_) | Tile::PaintedStrokes(_) => {}
            Tile::Empty => plan.begin(rect, Operation::Fade(0)),
            Tile::Masks(_) => plan.begin(rect, Operation::Clip(tile, placed.origin)),
        });
    }

    fn push_shape(&mut self, bounds: PixelRect, placed: &Positioned, colors: &[Premultiplied]) {
        // Damage is often wider than a tile, so a picture claims to cover as a whole until one of its tiles does not.
        let cover = matches!(placed.shape.geometry, Geometry::Sprite(_)).then_some(self.lists.script.draws.len());
        if cover.is_some() {
            self.push(bounds, Operation::Cover);
        }
        let finish = Finish::of(&placed.shape, self.gamut);
        self.for_tiles((placed, finish), bounds, |plan, rect, tile| {
            if let Some(cover) = cover.filter(|_| !matches!(*tile, Tile::Picture(_, true))) {
                plan.lists.script.draws[cover].rect = PixelRect::EMPTY;
            }
            match *tile {
                Tile::Empty => {}
                Tile::Solid(area) => plan.push_solid(rect, colors[area]),
                Tile::Picture(_, opaque) => plan.push(rect, Operation::Paste(tile, placed.origin, opaque)),
                Tile::Masks(_) => {
                    let colors = plan.list_colors(colors);
                    plan.push(rect, Operation::Blend(tile, placed.origin, colors));
                }
                Tile::Strokes(_) | Tile::PaintedStrokes(_) => {
                    let colors = plan.list_colors(colors);
                    plan.push(rect, Operation::Strokes(tile, placed.origin, colors));
                }
            }
        });
    }

    fn list_colors(&mut self, colors: &[Premultiplied]) -> Range<u32> {
        let first = self.lists.script.colors.len() as u32;
        self.lists.script.colors.extend(colors.iter().map(|&color| self.format.arrange(color)));
        first..first + colors.len() as u32
    }

    fn begin(&mut self, rect: PixelRect, ending: Operation) {
        self.push(rect, Operation::Save);
        self.lists.endings.push(Draw { rect, operation: ending });
    }

    /// Makes all that is drawn within `bounds` until the group ends one picture of this opacity.
    pub fn begin_fade(&mut self, bounds: PixelRect, opacity: u8) -> Open {
        let open = Open(self.lists.endings.len());
        if opacity < 255 && !work::is_spent() {
            self.begin(bounds, Operation::Fade(opacity));
        }
        open
    }

    /// Makes ready to mix `count` pictures within `bounds`, of which the first is drawn next.
    pub fn begin_mix(&mut self, bounds: PixelRect, count: usize) {
        (1..count).for_each(|_| self.push(bounds, Operation::Save));
    }

    /// Begins the next of those pictures, which counts this much, out of 255, against all those before it.
    pub fn mix_in(&mut self, bounds: PixelRect, weight: u8) -> Open {
        let open = Open(self.lists.endings.len());
        self.push(bounds, Operation::Swap);
        self.lists.endings.push(Draw { rect: bounds, operation: Operation::Fade(weight) });
        open
    }

    /// Finds where a clip has anything to cut of what lies within `inked`. Nothing of its node may have been drawn yet.
    pub fn find_cuts(&mut self, clip: &Clip, backing: &Backing, inked: impl FnOnce() -> PixelRect) -> Cuts {
        let (cuts, inked) = (Cuts(self.lists.cuts.len()), std::cell::LazyCell::new(inked));
        for (index, (area, placed)) in clip.0.iter().enumerate() {
            self.for_tiles((placed, Finish::Smooth), area.intersection(*inked), |plan, rect, tile| {
                let operation = match (&*tile, backing.0.get(index)) {
                    (Tile::Solid(_) | Tile::Picture(..) | Tile::Strokes(_) | Tile::PaintedStrokes(_), _) => return,
                    (Tile::Empty, _) => Operation::Fade(0),
                    (Tile::Masks(_), None) => Operation::Clip(tile, placed.origin),
                    (Tile::Masks(_), Some(paint)) => {
                        let rim = plan.lists.script.rims.len();
                        plan.lists.script.rims.push(Rim { tile, origin: placed.origin, background: paint.clone() });
                        plan.push(rect, Operation::Rim(Step::Find, rim));
                        Operation::Rim(Step::End, rim)
                    }
                };
                plan.lists.cuts.push(Draw { rect, operation });
            });
        }
        cuts
    }

    /// Clips the children that lie behind the node's box.
    pub fn begin_clip_behind(&mut self, cuts: &Cuts) -> Open {
        let open = Open(self.lists.endings.len());
        for index in cuts.0..self.lists.cuts.len() {
            match self.lists.cuts[index].clone() {
                Draw { rect, operation: Operation::Rim(_, rim) } => {
                    self.begin(rect, Operation::Rim(Step::EndBehind, rim))
                }
                Draw { rect, operation } => self.begin(rect, operation),
            }
        }
        open
    }

    /// Clips what lies in front of the node's box.
    pub fn begin_clip(&mut self, cuts: &Cuts) {
        for index in cuts.0..self.lists.cuts.len() {
            match self.lists.cuts[index] {
                Draw { rect, operation: Operation::Rim(_, rim) } => self.push(rect, Operation::Rim(Step::Begin, rim)),
                Draw { rect, .. } => self.push(rect, Operation::Save),
            }
        }
    }

    pub fn end_clip(&mut self, cuts: Cuts) {
        while self.lists.cuts.len() > cuts.0
            && let Some(Draw { rect, operation }) = self.lists.cuts.pop()
        {
            self.push(rect, operation);
        }
    }

    pub fn end(&mut self, open: Open) {
        while self.lists.endings.len() > open.0
            && let Some(Draw { rect, operation }) = self.lists.endings.pop()
        {
            self.push(rect, operation);
        }
    }
}
