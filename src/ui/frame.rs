//! Runs the passes of a frame in order.

use std::time::Duration;

use foldhash::HashMap;

use super::{Ui, layout, place};
use crate::color::Color;
use crate::error::Result;
use crate::image::Image;
use crate::render::{Backdrop, Drawing, Frame, Key, PixelFormat, Target};
use crate::theme::ThemeColor;
use crate::viewport::Viewport;

/// What the passes keep from one frame to the next.
#[derive(Default)]
pub(super) struct Passes {
    pub agenda: layout::Agenda,
    changed: Vec<Key>,
    spare: Drawing,
    pub ticking: HashMap<Key, Duration>,
    /// The viewport and the fonts for which the tree was last laid out.
    settled_for: Option<(Viewport, u64)>,
}

impl Ui {
    /// Runs what other threads have sent, and tells whether the next frame would differ from the last.
    ///
    /// A loop of your own can skip drawing while this is false, and sleep until the [deadline](Self::deadline), or until the
    /// [waker](Self::set_waker) is called.
    pub fn update(&mut self) -> bool {
        self.receive();
        self.looks_different()
    }

    pub(crate) fn looks_different(&mut self) -> bool {
        self.settle();
        self.renderer.has_damage()
    }

    /// Runs what other threads have sent, and draws a frame. The target's size becomes the screen's. An empty target is
    /// left alone, and does not count as a frame.
    ///
    /// # Errors
    /// If the target's buffer or stride is too small for its size, or a side is too long.
    pub fn draw(&mut self, target: Target<'_>) -> Result<Frame<'_>> {
        target.check()?;
        self.receive();
        Ok(if target.size.is_empty() { Frame { damage: &[] } } else { self.draw_checked(target) })
    }

    /// Draws into a target that is known to be sound and not empty, and runs nothing that other threads have sent.
    pub(crate) fn draw_checked(&mut self, target: Target<'_>) -> Frame<'_> {
        self.set_screen_size(target.size.width, target.size.height);
        self.settle();
        self.renderer.draw(target)
    }

    /// A picture of the tree as it is now, at the screen's size. It does not count as a frame, so the age of no buffer
    /// changes.
    pub fn snapshot(&mut self) -> Image {
        self.settle();
        let size = self.screen_size();
        let mut pixels = vec![[0; 4]; size.area()];
        self.renderer.draw_aside(Target::new(
            pixels.as_flattened_mut(),
            size.width,
            size.height,
            PixelFormat::Rgba8888,
        ));
        Image::from_premultiplied(size, pixels)
    }

    /// Brings styles, layout, display lists, hover and focus up to date, and adds what that changes to the damage.
    pub(super) fn settle(&mut self) {
        if self.dispatch.focus.node.is_some() {
            self.check_focus();
        }
        self.run_passes();
        // Hover follows from layout and changes only paint, so once more is enough.
        if self.dispatch.pointers.is_active() || self.dispatch.focus.held.is_some() {
            self.follow_pointers();
            if self.tree.has_changes() {
                self.run_passes();
            }
        }
    }

    /// Brings styles alone up to date.
    pub(super) fn restyle(&mut self) {
        self.tree.take_changed(&self.settings.theme, &mut self.passes.changed);
    }

    fn run_passes(&mut self) {
        let (viewport, page) = (self.viewport(), self.theme().color(ThemeColor::Background));
        let color = if self[self.root()].background().is_some() { Color::TRANSPARENT } else { page };
        let (screen, bar_color) = (viewport.screen_size(), self.bar_color());
        self.renderer.set_backdrop(Backdrop { screen, viewport: viewport.pixels(), color, bar_color });
        if self.passes.settled_for.replace((viewport, self.fonts.epoch())) != Some((viewport, self.fonts.epoch())) {
            self.tree.forget_all();
        }
        self.passes.changed.retain(|&key| self.tree.slots.contains_key(key));
        self.restyle();

        let Self { tree, fonts, renderer, passes: Passes { agenda, changed, spare, ticking, .. }, .. } = self;
        let (theme, now) = (&self.settings.theme, self.clock.now);
        agenda.passes += 1;
        layout::Pass { tree, fonts, theme, viewport, number: agenda.passes, changed }.run(agenda);
        place::Pass { tree, fonts, stage: &mut renderer.stage, viewport, theme, now, ticking, spare }.run(changed);
    }
}
