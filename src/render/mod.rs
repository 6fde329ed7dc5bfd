//! Keeps what is on screen, finds what changed, and repaints just that.
//!
//! Display lists are lowered to [`Item`]s in pixels, which the [`Stage`] keeps for each node. Replacing a node's items
//! damages those that differ. A frame gathers the items that touch the damage, fetches their coverage from caches, and
//! composites them a band at a time. Coverage depends on the shape alone and every kernel works pixel by pixel, so no
//! choice of damage and no state of the caches can change a byte.

mod band;
mod burial;
mod color_glyph;
mod composite;
mod damage;
mod dither;
mod format;
mod gallery;
mod gamut;
mod glyphs;
mod index;
mod inks;
mod letters;
mod lower;
mod marks;
#[cfg(any(feature = "window", all(feature = "kiosk", target_os = "linux")))]
mod mirror;
mod rich;
mod rim;
mod shape;
mod stage;
mod strips;
mod strokes;
mod target;
mod threads;
mod tiles;
mod transfer;
mod video;

use std::collections::VecDeque;
use std::rc::Rc;

pub use format::PixelFormat;
pub use inks::Inks;
use lower::{Backing, Clip};
pub(crate) use lower::{Item, Placement};
pub(crate) use stage::{Drawing, NodeKey, Probe, Stage};
pub use strips::{Strip, Strips};
pub use target::{Frame, Target};

pub(crate) mod public {
    pub use super::{Frame, Inks, PixelFormat, Strip, Strips, Target};
}

use crate::color::Color;
use crate::geometry::{PixelRect, PixelSize, Rotation};
use crate::raster::Picture;
use crate::work::{self, Work};
use composite::Compositor;
pub(crate) use damage::{Damage, Region};
pub(crate) use gallery::Gallery;
use gamut::Gamut;
use tiles::Tiles;
use transfer::Packer;

/// What lies under the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Backdrop {
    pub screen: PixelSize,
    pub viewport: PixelRect,
    pub color: Color,
    pub bar_color: Color,
}

pub(crate) struct Renderer {
    pub stage: Stage,
    backdrop: Backdrop,
    /// What changed in each of the last frames, newest first, as far back as buffers of that kind are still of use.
    history: VecDeque<Region>,
    kind: Option<(PixelFormat, Gamut, Rotation)>,
    inks: Inks,
    /// The colours of the target that has been planned for.
    gamut: Gamut,
    /// What to repaint of a target that cannot be drawn in, in its own pixels, and working space for that.
    strips: Region,
    strip_damage: Damage,
    strip_bytes: Vec<u8>,
    /// A picture over all else, bars included, and where its origin lies.
    sprite: Option<(Rc<Picture>, [i32; 2])>,
    repaint: Damage,
    region: Region,
    compositor: Compositor,
    pub tiles: Tiles,
    pub gallery: Gallery,
    /// What the allowance of work went on, if it has run out. Only the backdrop is drawn meanwhile.
    overload: Option<Work>,
}

impl Renderer {
    /// The oldest buffer that is brought up to date rather than repainted whole.
    const MAX_AGE: usize = 8;

    pub fn new() -> Self {
        let (screen, viewport, color) = (PixelSize::default(), PixelRect::EMPTY, Color::TRANSPARENT);
        Self {
            stage: Stage::default(),
            backdrop: Backdrop { screen, viewport, color, bar_color: color },
            history: VecDeque::new(),
            kind: None,
            inks: Inks::default(),
            gamut: Gamut::Full,
            strips: Region::default(),
            strip_damage: Damage::default(),
            strip_bytes: Vec::new(),
            sprite: None,
            repaint: Damage::default(),
            region: Region::default(),
            compositor: Compositor::default(),
            tiles: Tiles::new(crate::cache::BUDGET),
            gallery: Gallery::default(),
            overload: None,
        }
    }

    pub fn set_backdrop(&mut self, new: Backdrop) {
        let (old, damage) = (std::mem::replace(&mut self.backdrop, new), &mut self.stage.damage);
        if old.screen != new.screen {
            self.history.clear();
            damage.reset(new.screen);
        }
        if (old.screen, old.viewport) != (new.screen, new.viewport) {
            damage.add(new.screen.rect());
        }
        if old.color != new.color {
            damage.add(new.viewport);
        }
        if old.bar_color != new.bar_color {
            new.screen.rect().without(new.viewport).into_iter().for_each(|bar| damage.add(bar));
        }
    }

    /// Shows a picture, such as a mouse cursor, over all else. Snapshots leave it out.
    #[cfg(all(feature = "kiosk", target_os = "linux"))]
    pub fn set_sprite(&mut self, new: Option<(Rc<Picture>, [i32; 2])>) {
        let [old_key, new_key] =
            [&self.sprite, &new].map(|own| own.as_ref().map(|(picture, at)| (Rc::as_ptr(picture), *at)));
        if old_key != new_key {
            self.sprite.iter().chain(&new).for_each(|(picture, at)| self.stage.damage.add(picture.bounds().moved(*at)));
            self.sprite = new;
        }
    }

    pub fn inks(&self) -> &Inks {
        &self.inks
    }

    pub fn set_inks(&mut self, inks: Inks) {
        if std::mem::replace(&mut self.inks, inks) != self.inks && matches!(self.kind, Some((_, Gamut::Inks(_), _))) {
            self.stage.damage.add(self.backdrop.screen.rect());
        }
    }

    /// Lets the cache know of the shapes that have left the stage.
    pub fn retire_shapes(&mut self) {
        self.stage.replaced.drain(..).for_each(|(shape, area)| self.tiles.retire(shape, area));
    }

    pub fn overload(&self) -> Option<Work> {
        self.overload
    }

    /// Stops or resumes drawing the stage. Shapes that were cut short are dropped, with the memory that they took.
    pub fn set_overload(&mut self, overload: Option<Work>) {
        if std::mem::replace(&mut self.overload, overload).is_some() != overload.is_some() {
            self.tiles.start_over();
            self.abandon();
        }
    }

    pub fn has_damage(&self) -> bool {
        !self.stage.damage.is_empty()
    }

    /// Damages what stands in for pictures that have been decoded since.
    pub fn collect_pictures(&mut self) {
        self.gallery.collect(&mut self.stage.damage);
    }

    /// Gets all ready to [draw](Self::draw) the next frame into a target of the backdrop's size. One that is drawn `aside` has all
    /// of the picture, and does not count as a frame.
    pub fn plan(&mut self, target: &Target<'_>, aside: bool) {
        self.gamut = Gamut::new(target.panel(), &self.inks);
        self.tiles.set_gamut(&self.gamut);
        if aside {
            self.find_region(None, false);
            return self.gather(target);
        }
        let kind = Some((target.format, self.gamut.clone(), target.rotation));
        if std::mem::replace(&mut self.kind, kind) != self.kind {
            self.history.clear();
            match target.check_inks(&self.inks) {
                Err(error) if self.inks.are_alike() => warn!("{error}"),
                Err(error) => warn!("{error}; the rest are not used"),
                Ok(()) => {}
            }
        }
        let known_frames = self.history.len();
        let spare = if known_frames == Self::MAX_AGE { self.history.pop_back() } else { None };
        let mut changed = spare.unwrap_or_default();
        self.stage.damage.drain_into(&mut changed);
        self.history.push_front(changed);

        self.find_region(Some(target.age).filter(|age| (1..=known_frames).contains(age)), target.over);
        self.gather(target);
    }

    /// Drops the plan, so that the frame can be planned again.
    pub fn abandon(&mut self) {
        self.compositor = Compositor::default();
        self.stage.damage.add(self.backdrop.screen.rect());
    }

    /// Carries out the plan for this target, and returns what it repainted. If there is a `taker`, that gets the strips instead.
    pub fn draw(&mut self, target: Target<'_>, taker: Option<&mut dyn FnMut(Strip<'_>)>, aside: bool) -> &[PixelRect] {
        self.gallery.end(&mut self.stage.damage);
        self.tiles.sweep();
        let is_direct = target.is_direct();
        if !self.region.rects().is_empty() {
            let sprite = self.sprite.as_ref().filter(|_| !aside).map(|(picture, at)| (&**picture, *at));
            let (brushwork, scratches) = self.compositor.brushwork(target.working_format(), self.gamut.inks(), sprite);
            let job = strips::Job { strips: &self.strips, brushwork, packer: target.packer(&self.gamut) };
            match taker {
                Some(take) => job.hand_to(take, &mut self.strip_bytes, scratches),
                None if is_direct => brushwork.paint_region(&self.region, target.surface(), scratches),
                None => job.write_to(target, scratches),
            }
            self.compositor.clear(&self.region);
        }
        if is_direct { self.region.merged() } else { self.strips.merged() }
    }

    /// Finds what to repaint in a buffer of this age, or in one that is drawn `over`.
    fn find_region(&mut self, age: Option<usize>, over: bool) {
        self.repaint.reset(self.backdrop.screen);
        match age {
            _ if over => self.stage.add_all_to(&mut self.repaint),
            Some(1) => return self.region.copy(&self.history[0]),
            Some(age) => self.history.iter().take(age).flat_map(Region::rects).for_each(|&rect| self.repaint.add(rect)),
            None => self.repaint.add(self.backdrop.screen.rect()),
        }
        self.repaint.drain_into(&mut self.region);
    }

    /// Cuts the region into strips of whole bytes of the target, and widens it to all that those show.
    fn find_strips(&mut self, target: &Target<'_>) {
        let (packer, per_byte) = (target.packer(&self.gamut), (8 / target.format.bits()).max(1) as i32);
        if (target.rotation, per_byte) == (Rotation::None, 1) {
            return self.strips.copy(&self.region);
        }
        self.strip_damage.reset(target.size);
        for rect in self.region.rects().iter().map(|&rect| packer.turned(rect)) {
            let [left, right] = [rect.left, rect.right + per_byte - 1].map(|edge| edge - edge % per_byte);
            self.strip_damage.add(PixelRect { left, right, ..rect });
        }
        self.strip_damage.drain_into(&mut self.strips);
        self.strips.rects().iter().for_each(|&strip| self.repaint.add(packer.upright(strip)));
        self.repaint.drain_into(&mut self.region);
    }

    fn gather(&mut self, target: &Target<'_>) {
        if !target.is_direct() {
            self.find_strips(target);
        }
        if self.region.rects().is_empty() {
            return;
        }
        let (packer, backdrop) = (target.packer(&self.gamut), (!target.over).then_some(self.backdrop));
        let colors = (packer.working, packer.gamut);
        if self.overload.is_none() {
            work::begin_pass();
            let caches = (&mut self.tiles, &mut self.gallery);
            self.stage.gather(&mut self.compositor.plan(&self.region, caches, colors, backdrop));
            match target.is_direct() {
                true => self.compositor.count_search(self.region.rects().iter().copied()),
                false => self.count_strips(packer),
            }
            self.set_overload(work::spent_on());
        }
        if self.overload.is_some() {
            let colors = (target.working_format(), &self.gamut);
            self.compositor.plan(&self.region, (&mut self.tiles, &mut self.gallery), colors, backdrop);
        }
    }

    fn count_strips(&self, packer: Packer<'_>) {
        self.compositor.count_search(self.strips.rects().iter().map(|&strip| packer.upright(strip)));
        Work::Pixels.spend(self.strips.area(), self.gamut.cost());
    }
}
