//! Runs the passes of a frame in order.

mod face;
mod overload;
mod pictures;
mod place;
pub(super) mod query;
mod sleep;
mod space;

use std::time::Duration;

use foldhash::{HashMap, HashSet};

use crate::color::Color;
use crate::error::Result;
use crate::geometry::{PixelSize, Rotation};
use crate::image::Bitmap;
use crate::palette::ThemeColor;
use crate::render::{Backdrop, Drawing, Frame, Inks, NodeKey, PixelFormat, Strip, Strips, Target};
use crate::ui::layout::agenda::Agenda;
use crate::ui::tree::Tree;
use crate::ui::tree::placed::{LeftOut, Rest};
use crate::ui::{Ui, layout};
use crate::viewport::Viewport;
use crate::work::{self, Allowance, Work};

/// How often widgets may go on changing the tree for one frame.
const MOST_UPDATES: usize = 8;
const MANY_ASLEEP: usize = 1000;

/// What the passes keep from one frame to the next.
#[derive(Default)]
pub(super) struct Passes {
    agenda: Agenda,
    /// How many passes of layout there have been.
    layouts: u32,
    changed: Vec<NodeKey>,
    /// The nodes whose widgets are yet to be updated, and whether that is going on.
    outdated: Vec<NodeKey>,
    updating: bool,
    /// The nodes that have been placed since they were last taken, if anyone follows that.
    pub touched: Option<HashSet<NodeKey>>,
    spare: Drawing,
    /// When each display list expires that is on screen and depends on the time.
    ticking: HashMap<NodeKey, Duration>,
    /// The viewport and the fonts for which the tree was last laid out.
    settled_for: Option<(Viewport, u64)>,
    /// Whether it is on a live screen, as the last frame was.
    is_live: bool,
    has_drawn: bool,
    pictures: pictures::Pictures,
    overload: overload::Overload,
}

impl Passes {
    /// Notes that a node is about to be removed from `parent`, with all below it.
    pub fn note_removal(&mut self, tree: &mut Tree, key: NodeKey, parent: NodeKey) {
        self.agenda.add_removal(tree, key, parent);
        self.overload.note_change_below(tree, parent);
    }

    #[cfg(feature = "data")]
    pub fn note_reordering(&mut self, tree: &mut Tree, parent: NodeKey) {
        self.agenda.reflow(tree, parent);
    }

    /// Stops following the display list of a node that has been removed.
    pub fn forget(&mut self, key: NodeKey) {
        self.ticking.remove(&key);
        self.pictures.forget(key);
        self.overload.forget(key);
    }

    /// When the first display list expires, or a node that is left out is to be tried again.
    pub fn next_expiry(&self) -> Option<Duration> {
        self.ticking.values().copied().chain(self.overload.next_trial()).min()
    }
}

impl Ui {
    /// Runs what other threads have sent, and tells whether the next frame would differ from the last.
    ///
    /// A loop of your own can skip drawing while this is false, and sleep until the [deadline](Self::deadline), or until the
    /// [waker](Self::set_waker) is called.
    pub fn update(&mut self) -> bool {
        self.receive();
        let looks_different = self.looks_different();
        if !looks_different && !self.awaits_pictures() {
            self.note_shown();
        }
        looks_different
    }

    /// Brings the boxes that [`view`](Self::view) tells of up to date. It is meant for a [`Widget::update`](crate::Widget::update)
    /// that must know the size of a child which it has just made.
    pub fn update_layout(&mut self) {
        if self.passes.updating { self.lay_out() } else { self.settle() }
    }

    pub(crate) fn looks_different(&mut self) -> bool {
        self.settle();
        self.renderer.has_damage() || self.passes.overload.next_trial().is_some_and(|at| at <= self.clock.now())
    }

    /// Runs what other threads have sent, and draws a frame. The target's size becomes the screen's. An empty target is
    /// left alone, and does not count as a frame.
    ///
    /// # Errors
    /// If the target's buffer or stride is too small for its size, or it is larger than a screen may be. Unless it is
    /// [live](Target::with_live), also if the frame is past the [limit of work](Self::set_work_limited), a picture cannot be decoded,
    /// or there are more [inks](Self::set_inks) than its format has numbers for.
    pub fn draw(&mut self, target: Target<'_>) -> Result<Frame<'_>> {
        target.check()?;
        self.receive();
        self.draw_checked(target)
    }

    /// Does as [`draw`](Self::draw) with no buffer: `take` is given each strip that is repainted, to send to the panel.
    ///
    /// The strips do not overlap, and have the bytes that a buffer would. Those of a whole frame are as wide as the panel, and
    /// come from its top down. If one cannot be sent, give the next frame an age of 0.
    ///
    /// ```
    /// use rimlight::{PixelFormat, Strips, Ui};
    ///
    /// let mut sent = 0;
    /// Ui::new().draw_strips(Strips::new(320, 240, PixelFormat::Rgb565Be), |strip| sent += strip.bytes().len())?;
    /// assert_eq!(sent, 320 * 240 * 2);
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`draw`](Self::draw).
    pub fn draw_strips(&mut self, Strips(target): Strips, mut take: impl FnMut(Strip<'_>)) -> Result<Frame<'_>> {
        target.check_size()?;
        self.receive();
        self.draw_frame(target, Some(&mut take))
    }

    /// The colours of a panel with a format such as [`Inks2`](PixelFormat::Inks2).
    pub fn inks(&self) -> &Inks {
        self.renderer.inks()
    }

    /// Sets the colours of a panel with a format such as [`Inks2`](PixelFormat::Inks2). Other formats take no notice of them.
    pub fn set_inks(&mut self, inks: Inks) {
        self.renderer.set_inks(inks);
    }

    /// Draws into a target that is known to be sound, and runs nothing that other threads have sent.
    pub(crate) fn draw_checked(&mut self, target: Target<'_>) -> Result<Frame<'_>> {
        self.draw_frame(target, None)
    }

    fn draw_frame(&mut self, target: Target<'_>, taker: Option<&mut dyn FnMut(Strip<'_>)>) -> Result<Frame<'_>> {
        if target.size.is_empty() {
            return Ok(Frame { damage: &[] });
        }
        if !target.live {
            target.check_inks(self.inks())?;
        }
        self.set_screen_size(target.screen_size().width, target.screen_size().height);
        self.set_live(target.live);
        let planned = self.plan(&target, false);
        let damage = self.renderer.draw(target, taker, false);
        planned.map(|()| Frame { damage })
    }

    pub(crate) fn set_live(&mut self, live: bool) {
        if std::mem::replace(&mut self.passes.is_live, live) != live {
            self.forgive_all();
            self.follow_liveness();
        }
    }

    /// Gets a frame ready to be drawn, if need be without the nodes that cost too much and the pictures that fail.
    fn plan(&mut self, target: &Target<'_>, aside: bool) -> Result<()> {
        let _allowance = self.allowance();
        self.begin_trials();
        let mut failed = Vec::new();
        loop {
            self.settle();
            let bell = (self.passes.is_live && !aside).then(|| self.bell());
            self.renderer.gallery.begin(bell.as_ref(), self.screen_size());
            self.renderer.plan(target, aside);
            self.note_overload();
            if !(self.leave_out_the_costliest() || self.fall_back(&mut failed)) {
                break;
            }
            self.renderer.abandon();
            self.count_again();
        }
        if !aside && !self.awaits_pictures() {
            self.note_shown();
        }
        self.passes.has_drawn = true;
        self.end_trials().and(self.report_pictures(failed))
    }

    /// Runs what other threads have sent, and takes a picture of the tree at the screen's size. It does not count as a
    /// frame, so the age of no buffer changes.
    ///
    /// # Errors
    /// If it is past the [limit of work](Self::set_work_limited), or a picture cannot be decoded. The picture of a live screen lacks
    /// such nodes instead, as the screen does.
    pub fn snapshot(&mut self) -> Result<Bitmap> {
        self.snapshot_as(PixelFormat::Rgba8888)
    }

    /// A [snapshot](Self::snapshot) that shows what a panel of this format would.
    ///
    /// # Errors
    /// As for that, and if there are more [inks](Self::set_inks) than the format has numbers for.
    pub fn snapshot_as(&mut self, format: PixelFormat) -> Result<Bitmap> {
        self.receive();
        self.draw_aside(format)
    }

    /// A [snapshot](Self::snapshot) as the bytes that a panel of this format takes, with the picture turned in them.
    ///
    /// # Errors
    /// As for [`snapshot_as`](Self::snapshot_as).
    pub fn snapshot_bytes(&mut self, format: PixelFormat, rotation: Rotation) -> Result<Vec<u8>> {
        self.receive();
        let PixelSize { width, height } = rotation.turn(self.screen_size());
        let mut bytes = vec![0; format.frame_bytes(width, height)];
        self.draw_aside_into(Target::new(&mut bytes, width, height, format).with_rotation(rotation))?;
        Ok(bytes)
    }

    pub(crate) fn draw_aside(&mut self, format: PixelFormat) -> Result<Bitmap> {
        let size = self.screen_size();
        let mut pixels = vec![[0; 4]; size.area()];
        self.draw_aside_into(Target::showing(&mut pixels, size, format))?;
        Ok(Bitmap::from_premultiplied(size, pixels))
    }

    fn draw_aside_into(&mut self, target: Target<'_>) -> Result<()> {
        target.check_inks(self.inks())?;
        let planned = self.plan(&target, true);
        self.renderer.draw(target, None, true);
        planned
    }

    pub(crate) fn allowance(&self) -> Allowance {
        self.meter.open(self.work_limited())
    }

    /// Brings styles, layout, display lists, hover and focus up to date, and adds what that changes to the damage.
    pub(super) fn settle(&mut self) {
        let _allowance = self.allowance();
        self.check_focus();
        self.run_passes();
        self.check_first_stop();
        if !self.passes.updating {
            self.report_language();
            #[cfg(feature = "data")]
            self.let_follower_catch_up();
            self.make_room();
        }
        self.cancel_lost_contacts();
        self.follow_rows_in_use();
        // Hover follows from layout and changes only paint, so once more is enough.
        if self.pointers.is_active() || self.focus.pressed_by_space().is_some() {
            self.follow_pointers();
        }
        self.catch_up();
    }

    /// Runs the passes again, if anything has changed since they ran.
    pub(super) fn catch_up(&mut self) {
        if self.tree.has_changes() {
            self.run_passes();
        }
    }

    /// Brings styles alone up to date.
    pub(super) fn restyle(&mut self) {
        let now = self.clock.now();
        if self.tree.has_blended {
            for (&key, _) in self.passes.ticking.iter().filter(|&(_, &expires)| expires <= now) {
                if self.tree.slots[key].styled.as_ref().is_some_and(|styled| styled.is_blending()) {
                    self.tree.mark(key);
                }
            }
        }
        self.apply_outdated_styles();
        self.overlays.refloat(&mut self.tree, &mut self.renderer.stage, self.root);
        self.tree.take_changed(&self.settings.theme, now, &mut self.passes.changed);
    }

    /// A live screen does without the nodes that cannot be laid out or painted at once, so that input finds the rest in place.
    fn run_passes(&mut self) {
        let _allowance = self.allowance();
        if self.passes.updating || self.passes.overload.is_planning || !self.passes.is_live {
            return self.run_passes_once();
        }
        // What a step has done before is no node's fault.
        self.meter.take_bills();
        self.run_passes_once();
        while self.leave_out_the_costliest() {
            self.count_again();
            self.run_passes_once();
        }
        self.report_left_out();
    }

    fn run_passes_once(&mut self) {
        let (viewport, page) = (self.viewport(), self.theme().color(ThemeColor::Background));
        let is_new = self.passes.settled_for != Some((viewport, self.fonts.epoch()));
        if self.renderer.overload().is_some() && (is_new || self.tree.has_changes()) && !work::is_spent() {
            self.start_over();
        }
        let color = if self[self.root()].background().is_some() { Color::TRANSPARENT } else { page };
        let (screen, bar_color) = (viewport.screen_size(), self.bar_color());
        self.renderer.set_backdrop(Backdrop { screen, viewport: viewport.pixels(), color, bar_color });
        if self.passes.settled_for.replace((viewport, self.fonts.epoch())) != Some((viewport, self.fonts.epoch())) {
            self.tree.forget_all();
            // Once there are frames, a new size may be the first of many, as while a window's edge is dragged.
            if !self.passes.has_drawn {
                self.tree.slots.values_mut().for_each(|slot| slot.placed.rest = Rest::New);
            }
        }
        self.take_in_pictures();
        self.lay_out();
        // A widget that asks where something is, as it updates, comes through here again.
        if !std::mem::replace(&mut self.passes.updating, true) {
            for _ in 0..MOST_UPDATES {
                self.update_widgets();
                self.check_focus();
                if !self.tree.has_changes() && self.passes.outdated.is_empty() {
                    break;
                }
                self.lay_out();
            }
            self.passes.updating = false;
        }
        self.place(place::Purpose::Changes);
    }

    fn place(&mut self, purpose: place::Purpose) {
        if !self.passes.changed.is_empty() && purpose == place::Purpose::Changes {
            self.docking.note_placing();
        }
        let (viewport, room) = (self.viewport(), self.docking.room());
        let Self { tree, fonts, renderer, overlays, passes, pointers, .. } = self;
        let Passes { changed, spare, ticking, touched, pictures, overload, .. } = passes;
        let (theme, now, touched) = (&self.settings.theme, self.clock.now(), touched.as_mut());
        let (stage, gallery) = (&mut renderer.stage, &mut renderer.gallery);
        work::begin_pass();
        let put_to_sleep = place::Pass {
            tree,
            fonts,
            stage,
            gallery,
            viewport,
            room,
            theme,
            now,
            ticking,
            pictures,
            overload,
            overlays,
            touched,
            spare,
            is_held: &|key| pointers.has_captured(key),
            root: self.root,
            purpose,
            put_to_sleep: 0,
        }
        .run(changed);
        // The lists that a great many new nodes have passed through would outweigh those nodes.
        if put_to_sleep > MANY_ASLEEP {
            passes.changed.shrink_to_fit();
            passes.outdated.shrink_to_fit();
            passes.agenda.shrink();
            tree.shrink();
        }
        renderer.retire_shapes();
        if let Some(task) = work::spent_on() {
            renderer.set_overload(Some(task));
            self.note_overload();
        }
    }

    fn lay_out(&mut self) {
        self.passes.changed.retain(|&key| self.tree.slots.contains_key(key));
        // Those from an earlier round have had their update.
        let first = if self.passes.updating { self.passes.changed.len() } else { 0 };
        self.restyle();
        let (viewport, room) = (self.viewport(), self.docking.room());
        let has_left_out = self.passes.overload.has_left_out();
        let Self { tree, fonts, passes: Passes { agenda, layouts, changed, outdated, .. }, .. } = self;
        *layouts = layouts.wrapping_add(1);
        let (theme, number) = (&self.settings.theme, *layouts);
        agenda.run(&mut layout::Pass { tree, fonts, theme, viewport, room, number, has_left_out, changed });
        outdated.extend(&changed[first..]);
        #[cfg(feature = "data")]
        if let Some(follower) = &mut self.follower {
            follower.note_changed(&changed[first..]);
        }
        if changed.len() > first {
            outdated.extend(self.overlays.watching_parents(tree));
        }
    }

    fn update_widgets(&mut self) {
        let mut keys = std::mem::take(&mut self.passes.outdated);
        self.tell_docks(&mut keys);
        for key in keys.drain(..).take_while(|_| Work::Layout.spend(1, 100)) {
            if let Some(slot) = self.tree.slots.get(key).filter(|slot| slot.placed.left_out != Some(LeftOut::Whole)) {
                let _billing = layout::bill(key);
                slot.node.updater()(self, key);
            }
        }
        keys.append(&mut self.passes.outdated);
        self.passes.outdated = keys;
    }
}
