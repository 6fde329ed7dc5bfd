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
mod format;
mod gallery;
mod glyphs;
mod index;
mod letters;
mod lower;
mod marks;
#[cfg(any(feature = "window", all(feature = "kiosk", target_os = "linux")))]
mod mirror;
mod rich;
mod rim;
mod shape;
mod stage;
mod target;
mod threads;
mod tiles;
mod transfer;
mod video;

use std::collections::VecDeque;
use std::rc::Rc;

pub use format::PixelFormat;
use lower::{Backing, Clip};
pub(crate) use lower::{Item, Placement};
pub(crate) use stage::{Drawing, NodeKey, Probe, Stage};
pub use target::{Frame, Target};

pub(crate) mod public {
    pub use super::{Frame, PixelFormat, Target};
}

use crate::color::Color;
use crate::geometry::{PixelRect, PixelSize, Rotation};
use crate::raster::Picture;
use crate::work::{self, Work};
use composite::Compositor;
pub(crate) use damage::{Damage, Region};
pub(crate) use gallery::Gallery;
use tiles::Tiles;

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
    kind: Option<(PixelFormat, Option<PixelFormat>, Rotation)>,
    /// The last frame, if its target could not be drawn in.
    shadow: Vec<[u8; 4]>,
    turned_damage: Vec<PixelRect>,
    /// A picture over all else, bars included, and where its origin lies.
    sprite: Option<(Rc<Picture>, [i32; 2])>,
    repaint: Damage,
    region: Region,
    compositor: Compositor,
    pub tiles: Tiles,
    pub gallery: Gallery,
    /// The age of the buffer that has been planned for, unless all of it is to be repainted.
    age: Option<usize>,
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
            shadow: Vec::new(),
            turned_damage: Vec::new(),
            sprite: None,
            repaint: Damage::default(),
            region: Region::default(),
            compositor: Compositor::default(),
            tiles: Tiles::new(48 << 20),
            gallery: Gallery::default(),
            age: None,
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
        if aside {
            self.find_region(None, false);
            return self.gather(target.format, false);
        }
        let kind = (target.format, target.preview, target.rotation);
        if self.kind.replace(kind) != Some(kind) {
            self.history.clear();
        }
        let known_frames = self.history.len();
        let spare = if known_frames == Self::MAX_AGE { self.history.pop_back() } else { None };
        let mut changed = spare.unwrap_or_default();
        self.stage.damage.drain_into(&mut changed);
        self.history.push_front(changed);

        self.age = Some(target.age).filter(|age| (1..=known_frames).contains(age));
        if target.is_direct() {
            self.shadow = Vec::new();
            self.find_region(self.age, target.over);
            self.gather(target.format, target.over);
        } else {
            self.find_region((known_frames > 0 && !self.shadow.is_empty()).then_some(1), false);
            self.gather(target.working_format(), false);
        }
    }

    /// Drops the plan, so that the frame can be planned again.
    pub fn abandon(&mut self) {
        self.compositor = Compositor::default();
        self.stage.damage.add(self.backdrop.screen.rect());
    }

    /// Carries out the plan for this target, and returns what it repainted.
    pub fn draw(&mut self, mut target: Target<'_>, aside: bool) -> &[PixelRect] {
        if target.is_direct() {
            self.paint(target, !aside);
            return self.region.merged();
        }
        let (screen, mut shadow) = (self.backdrop.screen, std::mem::take(&mut self.shadow));
        shadow.resize(screen.area(), [0; 4]);
        self.paint(Target::new(shadow.as_flattened_mut(), screen.width, screen.height, target.working_format()), true);
        self.find_region(self.age, false);
        self.region.rects().iter().for_each(|&rect| target.transfer(&shadow, rect));
        self.shadow = shadow;
        self.turned_damage.clear();
        self.turned_damage.extend(self.region.merged().iter().map(|&rect| target.rotation.to_buffer(rect, screen)));
        &self.turned_damage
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

    fn gather(&mut self, format: PixelFormat, over: bool) {
        if self.region.rects().is_empty() {
            return;
        }
        let backdrop = (!over).then_some(self.backdrop);
        if self.overload.is_none() {
            work::begin_pass();
            self.stage.gather(&mut self.compositor.plan(
                &self.region,
                (&mut self.tiles, &mut self.gallery),
                format,
                backdrop,
            ));
            self.compositor.count_search(&self.region);
            self.set_overload(work::spent_on());
        }
        if self.overload.is_some() {
            self.compositor.plan(&self.region, (&mut self.tiles, &mut self.gallery), format, backdrop);
        }
    }

    fn paint(&mut self, target: Target<'_>, with_sprite: bool) {
        self.gallery.end(&mut self.stage.damage);
        self.tiles.sweep();
        if self.region.rects().is_empty() {
            return;
        }
        let format = target.format;
        let mut surface = target.surface();
        self.compositor.run(&self.region, format, &mut surface);
        let Some((picture, at)) = self.sprite.as_ref().filter(|_| with_sprite) else { return };
        let parts = self.region.rects().iter().map(|rect| rect.intersection(picture.bounds().moved(*at)));
        for part in parts.filter(|part| !part.is_empty()) {
            surface.shade(part, false, |x, y, row| {
                row.copy_from_slice(&picture.tail(x - at[0], y - at[1])[..row.len()]);
                format.arrange_all(row);
            });
        }
    }
}
