//! Keeps what is on screen, finds what changed, and repaints just that.
//!
//! Display lists are lowered to [`Item`]s in pixels, which the [`Stage`] keeps for each node. Replacing a node's items
//! damages those that differ. A frame gathers the items that touch the damage, fetches their coverage from caches, and
//! composites them a band at a time. Coverage depends on the shape alone and every kernel works pixel by pixel, so no
//! choice of damage and no state of the caches can change a byte.

mod color_glyph;
mod composite;
mod damage;
mod glyphs;
mod index;
mod lower;
mod marks;
mod rich;
mod shape;
mod stage;
mod target;
mod tiles;

use std::collections::VecDeque;

pub(crate) use lower::{Clip, Item, Placement};
pub(crate) use stage::{Drawing, Group, Key, Probe, Stage};
pub use target::{Frame, PixelFormat, Target};

use crate::color::Color;
use crate::geometry::{PixelRect, PixelSize};
use composite::Compositor;
use damage::{Damage, Region};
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
    /// What changed in each of the last frames, newest first, as far back as buffers of that format are still of use.
    history: VecDeque<Region>,
    format: Option<PixelFormat>,
    repaint: Damage,
    region: Region,
    compositor: Compositor,
    pub tiles: Tiles,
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
            format: None,
            repaint: Damage::default(),
            region: Region::default(),
            compositor: Compositor::default(),
            tiles: Tiles::new(48 << 20),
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

    pub fn has_damage(&self) -> bool {
        !self.stage.damage.is_empty()
    }

    /// Draws the next frame into a target of the backdrop's size.
    pub fn draw(&mut self, target: Target<'_>) -> Frame<'_> {
        if self.format.replace(target.format) != Some(target.format) {
            self.history.clear();
        }
        let known_frames = self.history.len();
        let spare = if known_frames == Self::MAX_AGE { self.history.pop_back() } else { None };
        let mut changed = spare.unwrap_or_default();
        self.stage.damage.drain_into(&mut changed);
        self.history.push_front(changed);

        self.repaint.reset(self.backdrop.screen);
        if target.over {
            self.stage.add_all_to(&mut self.repaint);
        } else if (1..=known_frames).contains(&target.age) {
            self.history.iter().take(target.age).flat_map(Region::rects).for_each(|&rect| self.repaint.add(rect));
        } else {
            self.repaint.add(self.backdrop.screen.rect());
        }
        self.paint(target);
        Frame { damage: self.region.merged() }
    }

    /// Draws everything, without counting as a frame.
    pub fn draw_aside(&mut self, target: Target<'_>) {
        self.repaint.reset(self.backdrop.screen);
        self.repaint.add(self.backdrop.screen.rect());
        self.paint(target);
    }

    fn paint(&mut self, target: Target<'_>) {
        self.repaint.drain_into(&mut self.region);
        if !self.region.rects().is_empty() {
            let backdrop = (!target.over).then_some(self.backdrop);
            let mut plan = self.compositor.plan(&self.region, &mut self.tiles, target.format, backdrop);
            self.stage.gather(&mut plan);
            self.compositor.run(&self.region, target.format, target.surface());
        }
    }
}
