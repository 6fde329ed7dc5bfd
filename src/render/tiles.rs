//! Rasterises shapes in fixed tiles of their own pixel grid, and caches the tiles.

mod finish;

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::gallery::Held;
use super::gamut::Gamut;
use super::glyphs::GlyphCaches;
use super::letters::Sheet;
use super::rich;
use super::shape::{Geometry, Shape};
use crate::cache::Cache;
use crate::geometry::{FillRule, Path, PixelRect, Transform};
use crate::image::WeakArt;
use crate::raster::{Coverage, Mask, Mosaic, Paint, Picture};
use crate::work::{self, BYTE, Work};
pub(super) use finish::Finish;

/// A shape, what is done to it, and the part of it.
type Key = (Shape, Finish, PixelRect);

pub(super) enum Tile {
    /// Nothing is covered.
    Empty,
    /// The area with this index covers everything.
    Solid(usize),
    /// A mask for each area, less the areas inside it.
    Masks(Vec<Mask>),
    /// Finished colours, and whether they are all opaque.
    Picture(Arc<Picture>, bool),
    /// As `Masks`, of which the last is strokes that a panel shows in whole inks.
    Strokes(Vec<Mask>),
    /// Finished colours, and which of them are such strokes.
    PaintedStrokes(Box<(Picture, Mask)>),
}

impl Tile {
    /// Takes from each mask of nested areas, innermost first, those inside it.
    fn nested(mut masks: Vec<Mask>) -> Vec<Mask> {
        for inner in (1..masks.len()).rev() {
            let [inner, outer] = masks.get_disjoint_mut([inner - 1, inner]).expect("the indices differ");
            inner.limit_to(outer);
            outer.subtract(inner);
        }
        masks
    }

    /// From masks of nested areas, innermost first.
    fn new(masks: Vec<Mask>) -> Self {
        let masks = Self::nested(masks);
        if let Some(area) = masks.iter().position(|mask| mask.uniform() == Some(255)) {
            Self::Solid(area)
        } else if masks.iter().all(|mask| mask.uniform() == Some(0)) {
            Self::Empty
        } else {
            Self::Masks(masks)
        }
    }

    pub fn masks(&self) -> &[Mask] {
        match self {
            Self::Masks(masks) | Self::Strokes(masks) => masks,
            Self::Empty | Self::Solid(_) | Self::Picture(..) | Self::PaintedStrokes(_) => &[],
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Picture(picture, _) => picture.bytes(),
            Self::PaintedStrokes(painted) => painted.0.bytes() + painted.1.bytes(),
            Self::Empty | Self::Solid(_) | Self::Masks(_) | Self::Strokes(_) => {
                self.masks().iter().map(Mask::bytes).sum()
            }
        }
    }
}

/// Finds a tile again with no look-up, for as long as the cache keeps it. That does not count as a use, so a
/// full cache may drop a tile that is still shown, which is then made again. It plays no part in comparisons.
///
/// For a picture that is decoded on demand, it also holds the pixels.
#[derive(Default)]
pub(super) struct Bookmark {
    tile: Cell<Weak<Tile>>,
    held: Cell<Option<Rc<RefCell<Held>>>>,
}

impl Bookmark {
    pub fn get(&self) -> Option<Arc<Tile>> {
        let weak = self.tile.take();
        let tile = weak.upgrade();
        self.tile.set(weak);
        tile
    }

    pub fn set(&self, tile: &Arc<Tile>) {
        self.tile.set(Arc::downgrade(tile));
    }

    pub fn held(&self, make: impl FnOnce() -> Rc<RefCell<Held>>) -> Rc<RefCell<Held>> {
        let held = self.held.take().unwrap_or_else(make);
        self.held.set(Some(held.clone()));
        held
    }

    pub fn let_go(&self) {
        self.held.take();
    }

    /// Takes over from the bookmark of the shape whose place this one's takes.
    pub fn take_from(&self, other: &Self, is_same_shape: bool) {
        self.held.swap(&other.held);
        if is_same_shape {
            self.tile.swap(&other.tile);
        }
    }
}

/// A copy starts afresh.
impl Clone for Bookmark {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Bookmark {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The tiles of such a path each count a share of it, or a cache would hold only a few. They all go when it leaves the stage.
fn is_long_path(shape: &Shape) -> bool {
    matches!(&shape.geometry, Geometry::Path(path, _) if path.bytes() > 1 << 18)
}

pub(crate) struct Tiles {
    budget: usize,
    cache: Cache<Key, Arc<Tile>>,
    /// The tiles of shapes that have left the stage. They have little room, so that a counter or an animation does not
    /// push out the tiles that stay. One that comes back is drawn from here, since moving it again would allocate.
    retired: Cache<Key, Arc<Tile>>,
    /// The room that they have, within an eighth of the budget. It starts small enough to stay in the processor's cache,
    /// and doubles whenever a tile has to be made a second time.
    retired_room: usize,
    /// Some of the hashes of the tiles that have been made.
    made: Box<[u32; 1024]>,
    /// The pictures that may have tiles, and whether any has come or gone since those that were dropped were looked for.
    pictures: HashSet<WeakArt>,
    pictures_changed: bool,
    /// That of the last panel that needed tiles of its own.
    gamut: Gamut,
    glyphs: GlyphCaches,
    coverage: Coverage,
}

impl Tiles {
    pub fn new(budget: usize) -> Self {
        let mut tiles = Self {
            budget,
            cache: Cache::new(0),
            retired: Cache::new(0),
            retired_room: 256 << 10,
            made: Box::new([0; _]),
            pictures: HashSet::default(),
            pictures_changed: false,
            gamut: Gamut::Full,
            glyphs: GlyphCaches::new(),
            coverage: Coverage::default(),
        };
        tiles.set_budget(budget);
        tiles
    }

    /// Drops all but the tiles, none of which was cut short.
    pub(super) fn start_over(&mut self) {
        (self.glyphs, self.coverage) = (GlyphCaches::new(), Coverage::default());
        self.set_budget(self.budget);
    }

    /// Gets ready for a panel, and drops what was made for another.
    pub(super) fn set_gamut(&mut self, gamut: &Gamut) {
        if gamut.is_dithered() && self.gamut != *gamut {
            self.gamut = gamut.clone();
            self.cache.retain(|(_, finish, _)| matches!(finish, Finish::Smooth | Finish::Crisp));
        }
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        self.cache.set_budget(bytes - bytes / 3 - bytes / 8);
        self.retired.set_budget(self.retired_room.min(bytes / 8));
        self.glyphs.set_budget(bytes / 3);
    }

    pub fn bytes(&self) -> usize {
        self.cache.bytes() + self.retired.bytes() + self.glyphs.bytes()
    }

    /// The tiles of `shape` that overlap `area`, all in the shape's own pixels.
    pub(super) fn grid(shape: &Shape, finish: Finish, area: PixelRect) -> impl Iterator<Item = PixelRect> + use<> {
        let (bounds, [width, height]) = (shape.bounds(), finish.tile());
        let area = area.intersection(bounds);
        let starts = |from: i32, to: i32, anchor: i32, side: i32| {
            (if from < to { from - (from - anchor) % side } else { to }..to).step_by(side as usize)
        };
        starts(area.top, area.bottom, bounds.top, height).flat_map(move |y| {
            let tile = move |x| PixelRect::from_edges(x, y, x + width, y + height).intersection(bounds);
            starts(area.left, area.right, bounds.left, width).map(tile)
        })
    }

    /// One of the tiles that [`grid`](Self::grid) gives.
    pub(super) fn get(&mut self, shape: &Shape, finish: Finish, tile: PixelRect) -> Arc<Tile> {
        let key = (shape.clone(), finish, tile);
        self.cache.get(&key).or_else(|| self.retired.get(&key)).unwrap_or_else(|| {
            let hash = FixedState::default().hash_one(&key);
            let (slot, tag) = (hash as usize % self.made.len(), (hash >> 32) as u32);
            if std::mem::replace(&mut self.made[slot], tag) == tag {
                self.retired_room = self.retired_room.saturating_mul(2);
                self.set_budget(self.budget);
            }
            if let Geometry::Sprite(sprite) = &shape.geometry {
                self.pictures_changed |= self.pictures.insert(sprite.weak_art().clone());
            }
            let tile = self.make(shape, finish, tile);
            Work::Shapes.spend(tile.bytes() + 100, BYTE);
            let sharers =
                if is_long_path(shape) { Self::grid(shape, finish, shape.bounds()).take(32).count().max(1) } else { 1 };
            let bytes = tile.bytes() + shape.bytes() / sharers;
            // It may have been cut short, or made of glyphs that were.
            if work::spent_on().is_some() { Arc::new(tile) } else { self.cache.insert(key, Arc::new(tile), bytes) }
        })
    }

    /// Tells that a shape, of which `area` was shown, has left the stage.
    pub(super) fn retire(&mut self, shape: Shape, area: PixelRect) {
        // A photo is slow to scale, and too large for the little room.
        if matches!(shape.geometry, Geometry::Sprite(_)) {
            self.pictures_changed = true;
            return;
        }
        // Moving letters hardly ever stand just so again.
        let is_fleeting =
            matches!(&shape.geometry, Geometry::Text(text) if text.tableau.as_ref().is_some_and(|own| !own.is_still));
        let is_long = is_long_path(&shape);
        let own = Some(Finish::of(&shape, &self.gamut)).filter(|&finish| finish != Finish::Smooth);
        let mut key = (shape, Finish::Smooth, area);
        for finish in own.into_iter().chain([Finish::Smooth]) {
            for tile in Self::grid(&key.0, finish, area) {
                (key.1, key.2) = (finish, tile);
                self.cache.move_to(&key, Some(&mut self.retired).filter(|_| !is_fleeting && !is_long));
            }
        }
    }

    /// Drops the tiles of the pictures that have been dropped, which can never be drawn again.
    pub(super) fn sweep(&mut self) {
        if std::mem::take(&mut self.pictures_changed) && self.pictures.iter().any(WeakArt::is_gone) {
            self.pictures.retain(|art| !art.is_gone());
            self.cache
                .retain(|(shape, ..)| !matches!(&shape.geometry, Geometry::Sprite(own) if own.weak_art().is_gone()));
        }
    }

    fn picture(&mut self, shape: &Shape, paints: &[Paint], area: PixelRect) -> Picture {
        if let Geometry::Text(text) = &shape.geometry {
            return rich::picture(&mut self.glyphs, text, paints, shape.transform, area);
        }
        if let (Geometry::Sprite(sprite), []) = (&shape.geometry, paints) {
            return sprite.picture(shape.transform, area, &mut self.coverage);
        }
        let mut mosaic = Mosaic::new(area);
        self.masks(shape, area).iter().zip(paints).for_each(|(union, paint)| mosaic.claim(union, paint, |_, _| true));
        mosaic.finish()
    }

    /// The coverage of each of the shape's areas, innermost first.
    fn masks(&mut self, shape: &Shape, area: PixelRect) -> Vec<Mask> {
        let mut masks = match shape.blur {
            Some(blur) => {
                let sharp = |to_cells, cells| self.sharp_masks(shape, to_cells, cells).swap_remove(0);
                vec![blur.apply(shape.sharp_bounds, area, sharp)]
            }
            None => self.sharp_masks(shape, Transform::IDENTITY, area),
        };
        if let Geometry::Shadow(_, Some(hole)) = &shape.geometry {
            masks[0].multiply(&self.coverage.fill(&hole.path(), FillRule::NonZero, shape.transform, area), true);
        }
        masks
    }

    /// The same before any blur, on a grid of cells that are whole pixels across.
    fn sharp_masks(&mut self, shape: &Shape, to_cells: Transform, area: PixelRect) -> Vec<Mask> {
        let transform = to_cells.after(shape.transform);
        let mut fill = |path: &Path, rule| self.coverage.fill(path, rule, transform, area);
        match &shape.geometry {
            Geometry::Box(outer, inner) => {
                inner.iter().chain([outer]).map(|b| fill(&b.path(), FillRule::NonZero)).collect()
            }
            Geometry::Overlap(boxes) => {
                let [mut first, second] = boxes.map(|own| fill(&own.path(), FillRule::NonZero));
                first.limit_to(&second);
                vec![first]
            }
            Geometry::Shadow(cast, _) => vec![fill(&cast.path(), FillRule::NonZero)],
            Geometry::Path(path, rule) => vec![fill(path, *rule)],
            Geometry::Graph(graph) => vec![graph.mask(transform, area, &mut self.coverage)],
            Geometry::Sprite(sprite) => vec![sprite.picture(transform, area, &mut self.coverage).alpha()],
            Geometry::Text(text) => {
                let marks = &self.glyphs.marks(text, shape.transform, to_cells, area);
                Sheet { text, marks, transform, least: 1 }.masks(&mut self.glyphs, area)
            }
        }
    }
}
