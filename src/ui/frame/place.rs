//! Puts laid-out nodes on screen: finds each one's transform and clip, records its widget, and hands both to the stage.

use std::time::Duration;

use foldhash::{HashMap, HashSet};
use slotmap::Key;

use super::face;
use super::overload::Overload;
use super::pictures::Pictures;
use crate::geometry::{PixelRect, Point, Radius, Rect, Transform};
use crate::paint::{Command, Painter, in_node};
use crate::render::{Drawing, Gallery, NodeKey, Placement, Stage};
use crate::style::{Border, Shown};
use crate::text::Fonts;
use crate::theme::Theme;
use crate::ui::Arrangement;
use crate::ui::layout::docking::Room;
use crate::ui::layout::overlay::zoom;
use crate::ui::tree::overlays::Overlays;
use crate::ui::tree::placed::{Drawn, LeftOut, Rest, Space};
use crate::ui::tree::{Slot, Tree, view};
use crate::viewport::Viewport;
use crate::work::{self, Work};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) enum Purpose {
    Changes,
    /// Nothing has changed, but some nodes that are asleep are asked about.
    Waking,
}

pub(in crate::ui) struct Pass<'a> {
    pub tree: &'a mut Tree,
    pub fonts: &'a mut Fonts,
    pub stage: &'a mut Stage,
    pub gallery: &'a mut Gallery,
    pub viewport: Viewport,
    pub room: Room,
    pub theme: &'a Theme,
    pub now: Duration,
    /// When each list expires that is on screen and depends on the time.
    pub ticking: &'a mut HashMap<NodeKey, Duration>,
    pub pictures: &'a mut Pictures,
    pub overload: &'a mut Overload,
    pub overlays: &'a Overlays,
    /// The nodes that have been placed, if anyone follows that.
    pub touched: Option<&'a mut HashSet<NodeKey>>,
    /// Memory for the next drawing.
    pub spare: &'a mut Drawing,
    /// Whether a pointer is down on a node.
    pub is_held: &'a dyn Fn(NodeKey) -> bool,
    pub root: NodeKey,
    pub purpose: Purpose,
    pub put_to_sleep: usize,
}

impl Pass<'_> {
    /// Tells how many nodes it has put to sleep.
    pub fn run(&mut self, changed: &mut Vec<NodeKey>) -> usize {
        let was_changed = !changed.is_empty() && self.purpose == Purpose::Changes;
        self.overload.note_changes(self.tree, changed, self.now);
        changed.extend(self.ticking.iter().filter(|&(_, &expires)| expires <= self.now).map(|(&key, _)| key));
        changed.extend(self.pictures.take_outdated());
        // An overlay follows more than its parent's space: whether any ancestor is hidden, and which others are open.
        changed.extend(self.overlays.all().filter(|_| was_changed));
        self.wake_above(changed);
        changed.sort_unstable_by_key(|&key| self.tree.slots[key].depth);
        changed.iter().for_each(|&key| self.tree.slots[key].placed.due = true);
        for key in changed.drain(..) {
            if self.tree.slots[key].placed.due {
                self.place(key);
            }
        }
        self.put_to_sleep
    }

    pub(super) fn place(&mut self, key: NodeKey) {
        let _billing = work::bill(key.data(), work::Pass::Drawing);
        Work::Layout.spend(1, 400);
        self.follow_zoom(key);
        self.tree.slots[key].layout.offset = self.tree.offset_of(key);
        let slot = &self.tree.slots[key];
        let (space, is_unplaced, parent) = (self.space_of(key, slot.pose()), slot.placed.space.is_none(), slot.parent);
        if self.sleeps_on(key, &space) {
            self.tree.slots[key].placed.due = false;
            return;
        }
        if is_unplaced {
            self.stage.insert(key, if slot.floats { Some(self.root) } else { parent });
        }
        let placed = &mut self.tree.slots[key].placed;
        placed.rest = if placed.rest == Rest::Stirred { Rest::Stirred } else { Rest::Calm };
        self.place_in(key, space);
        self.try_to_sleep(key);
        if is_unplaced
            && self.tree.slots[key].placed.space.is_some()
            && let Some(ledger) = parent.and_then(|parent| self.tree.slots[parent].layout.ledger.as_mut())
        {
            ledger.awake.push(key);
        }
    }

    fn place_in(&mut self, key: NodeKey, mut space: Space) {
        let (slot, (opacity, share)) = (&self.tree.slots[key], self.opacity_of(key));
        // One that only a hover or a press makes clear is still hit, or it would come back and go again for ever.
        let shows_at_rest = slot.styled.as_ref().is_some_and(|styled| byte(styled.resting_opacity) > 0);
        let above = slot.parent.and_then(|parent| self.tree.slots[parent].placed.space);
        space.is_upcoming = match slot.node().visible() {
            true => above.is_some_and(|above| above.is_upcoming),
            false => slot.placed.is_upcoming && !space.placement.scissor.is_empty(),
        };
        let left_out = slot.placed.left_out;
        if left_out.is_some()
            && slot
                .placed
                .space
                .is_some_and(|old| old.placement.transform.linear() != space.placement.transform.linear())
        {
            self.overload.note_changes(self.tree, &[key], self.now);
        }
        if !slot.node().visible() || opacity == 0 && !shows_at_rest || left_out == Some(LeftOut::Whole) {
            space.placement.scissor = PixelRect::EMPTY;
        }
        if let Some(touched) = &mut self.touched {
            touched.insert(key);
        }
        if self.slide(key, space, (opacity, share)) {
            return;
        }
        let slot = &self.tree.slots[key];
        let resting_pose = slot.styled.as_ref().and_then(|styled| styled.resting_pose);
        let resting = resting_pose.map(|pose| self.space_of(key, pose).placement);
        let parent = slot.parent.map(|parent| &self.tree.slots[parent].layout.arrangement);
        let is_row = parent == Some(&Arrangement::Rows);
        let is_left_out = left_out.is_some() || self.overload.is_below_left_out(self.tree, key);
        let slot = &mut self.tree.slots[key];
        slot.placed.due = false;
        let (was_ticking, cross_faded) = (slot.placed.is_ticking, slot.placed.list.cross_fades);
        match is_left_out {
            true => leave_out(slot.placed.drawn.edit()),
            false => record(slot, space.placement.transform, self.fonts, self.theme, self.now),
        }
        space.scroll = slot.placed.list.scroll.unwrap_or_default();

        let (drawing, placement, size) = (&mut *self.spare, &mut space.placement, slot.layout.size);
        let (pixels, scissor) = (placement.pixels(size), placement.scissor);
        slot.placed.drawn.edit().shown = pixels.intersection(scissor);
        drawing.sensitive = if slot.is_sensitive() && !is_left_out { slot.placed.shown } else { PixelRect::EMPTY };
        if let Some(styled) = &mut slot.styled {
            styled.resting_place = resting.map(|resting| resting.transform).filter(|own| own.is_drawable());
        }
        if let Some(resting) = resting.filter(|_| slot.is_sensitive() && !is_left_out) {
            drawing.sensitive = drawing.sensitive.union(resting.pixels(size).intersection(placement.scissor));
        }
        let (slot, theme, palette) = (&self.tree.slots[key], self.theme, &self.theme.palette);
        let is_plain = !(slot.floats || slot.status.ringed || resting.is_some() || placement.scissor.is_empty());
        let clips = slot.node().clip() || slot.placed.list.clipped || slot.placed.list.window.is_some();
        // One that may slide later is cut afterwards, to learn whether anything is lost.
        let may_slide = is_plain && !clips && placement.snapped && !pixels.is_empty() && scissor.covers(pixels);
        if may_slide {
            placement.scissor = PixelRect::EVERYWHERE;
        }
        if slot.floats {
            let whole = Placement { transform: self.viewport.transform(), snapped: true, ..*placement };
            face::backdrop(slot, theme, self.viewport, &mut |own| whole.lower(&own, palette, &mut drawing.background));
        }
        let (mut box_expires, mut coming) = (None, Vec::new());
        let in_view = Placement { scissor: self.viewport.pixels(), ..*placement };
        if !is_left_out {
            face::own_box(slot, theme, &mut |mut command| {
                if let Command::Image(image) = &mut command {
                    box_expires = image.finish(&view!(slot, theme), self.fonts, self.now);
                    if space.is_upcoming {
                        in_view.lower(&command, palette, &mut coming);
                    }
                }
                placement.lower(&command, palette, &mut drawing.background);
            });
        }
        let has_ring_on_top = slot.status.ringed && face::has_ring_on_top(slot, theme);
        if slot.status.ringed && !has_ring_on_top {
            face::ring(self.tree, key, theme, &mut |own| placement.lower(&own, palette, &mut drawing.background));
        }
        let (node, list, clip) = (slot.node(), &slot.placed.list, &mut drawing.group.clip);
        if node.clip() || list.clipped {
            let border = slot.skin.border.as_ref().map_or(0.0, Border::width);
            placement.clip_to(Rect::at(Point::ZERO, size), slot.skin.radius, border, clip);
            placement.back(clip, size, slot.skin.background.as_ref(), border > 0.0, &mut drawing.backing);
        }
        if let Some(window) = list.window {
            placement.clip_to(window, Radius::default(), 0.0, clip);
        }
        let (over, end) = (list.foreground.unwrap_or(list.commands.len()), list.commands.len());
        for (range, items) in [(0..over, &mut drawing.content), (over..end, &mut drawing.foreground)] {
            placement.lower_list(&list.commands, range, palette, items);
        }
        if has_ring_on_top {
            face::ring(self.tree, key, theme, &mut |own| placement.lower(&own, palette, &mut drawing.foreground));
        }
        if space.is_upcoming {
            let commands = list.commands.iter().zip(in_view.of_each(&list.commands));
            for (command, placement) in commands.filter(|(command, _)| matches!(command, Command::Image(_))) {
                placement.lower(command, palette, &mut coming);
            }
        }
        let can_slide = may_slide && drawing.cut_to(scissor);
        if may_slide {
            placement.scissor = scissor;
        }
        let order = match slot.floats {
            true => self.overlays.order(key, slot.sequence),
            false => (node.z(), if is_row { node.row_index() as u64 } else { slot.sequence }),
        };
        (drawing.group.order, drawing.group.opacity) = (order, opacity);
        (drawing.group.cross_fades, drawing.group.share) = (list.cross_fades, share);
        let is_in_sight = || match list.moving_part.filter(|_| !list.is_blending) {
            Some(part) => PixelRect::around(placement.transform.map_bounds(part)).overlaps(placement.scissor),
            None => !(slot.placed.shown.is_empty() && drawing.content.is_empty() && drawing.foreground.is_empty()),
        };
        let may_come_in_sight = || {
            let mut extents = list.mapped().filter_map(|(command, scope)| Some(in_node(command.extent()?, scope)));
            extents.any(|own| {
                PixelRect::around(placement.transform.map_bounds(own)).grown([2; 2]).overlaps(placement.scissor)
            })
        };
        let is_blending = slot.styled.as_ref().is_some_and(|styled| styled.is_blending());
        let next_frame = is_blending.then(|| self.now.saturating_add(Duration::from_nanos(1)));
        let expires =
            next_frame.or(list.expires.filter(|_| is_in_sight() || list.has_moving_letters && may_come_in_sight()));
        let expires = expires.into_iter().chain(box_expires.filter(|_| !slot.placed.shown.is_empty())).min();
        self.pictures.follow(key, drawing, &coming, self.gallery, self.viewport.screen_size());
        match expires {
            Some(expires) => _ = self.ticking.insert(key, expires),
            None if was_ticking => _ = self.ticking.remove(&key),
            None => {}
        }
        self.stage.replace(key, drawing);

        let Slot { placed, layout, .. } = &mut *self.tree.slots[key];
        let drawn = placed.drawn.edit();
        drawn.is_ticking = expires.is_some();
        drawn.can_slide = can_slide && expires.is_none() && drawn.list.expires.is_none();
        let (old, have_moved) = (drawn.space.replace(space), layout.ledger.as_ref().is_some_and(|own| own.has_moved));
        // What sleeps was painted for its scale, and has no share in a cross-fade.
        let is_rescaled = old.is_some_and(|old| old.placement.transform.linear() != space.placement.transform.linear());
        let wakes_all = is_rescaled || drawn.list.cross_fades != cross_faded;
        if old != Some(space) || have_moved || wakes_all {
            self.place_children(key, wakes_all);
        }
    }

    fn place_children(&mut self, key: NodeKey, wakes_all: bool) {
        if let Some(ledger) = &mut self.tree.slots[key].layout.ledger {
            ledger.has_moved = false;
            if !wakes_all && self.place_from_ledger(key) {
                return;
            }
        }
        for index in 0..self.tree.slots[key].children.len() {
            let child = self.tree.slots[key].children[index];
            if wakes_all {
                self.tree.slots[child].placed.stir();
            }
            self.place(child);
        }
        if let Some(mut ledger) = self.tree.slots[key].layout.ledger.take() {
            ledger.awake.clear();
            ledger
                .awake
                .extend(self.tree.slots[key].children.iter().filter(|&&own| !self.tree.slots[own].placed.is_asleep()));
            self.tree.slots[key].layout.ledger = Some(ledger);
        }
    }

    /// Moves a node that has only been carried along by whole pixels, as in scrolling. Tells whether it could.
    fn slide(&mut self, key: NodeKey, space: Space, opacity_and_share: (u8, u8)) -> bool {
        let Slot { placed, layout, .. } = &mut *self.tree.slots[key];
        let Some(placed) = Some(placed).filter(|own| !own.due).and_then(|own| own.drawn.get_mut()) else {
            return false;
        };
        let is_same = |(size, content, _)| (size, content) == (layout.size, space.content);
        let Some(old) = placed.space.as_mut().filter(|_| placed.can_slide && placed.recorded.is_some_and(is_same))
        else {
            return false;
        };
        let (scissor, space) = (space.placement.scissor, Space { scroll: old.scroll, ..space });
        let Some(by) = space.placement.slid_from(&old.placement) else { return false };
        if !(scissor.covers(placed.shown.moved(by)) && self.stage.slide(key, by, scissor, opacity_and_share)) {
            return false;
        }
        placed.shown = placed.shown.moved(by);
        if std::mem::replace(old, space) != space {
            self.place_children(key, false);
        }
        true
    }

    /// Has an overlay laid out again if what it is attached to has changed its scale, which layout does not follow.
    fn follow_zoom(&mut self, key: NodeKey) {
        let slot = &self.tree.slots[key];
        if slot.floats && slot.layout.zoom != zoom(self.tree, key) {
            self.tree.forget(key);
        }
    }

    /// Out of 255, a node's opacity and its share of its parent's cross-fade.
    fn opacity_of(&self, key: NodeKey) -> (u8, u8) {
        let slot = &self.tree.slots[key];
        let (opacity, parent) = (slot.opacity(), slot.parent.map(|parent| &self.tree.slots[parent]));
        let fade = match slot.styled.as_ref().and_then(|styled| styled.shown.as_ref()) {
            Some(shown) => shown.fade,
            None if parent.is_some_and(|parent| parent.status.disabled) => 1.0,
            None => Shown::usual_fade(slot.status.states),
        };
        match parent.is_some_and(|parent| parent.placed.list.cross_fades) {
            true if slot.layout.sizing.in_flow && byte(opacity) > 0 => (byte(fade), byte(opacity)),
            _ => (byte(opacity * fade), 0),
        }
    }
}

fn byte(part: f32) -> u8 {
    (part * 255.0 + 0.5) as u8
}

/// Empties a list, but for what its children go by.
fn leave_out(placed: &mut Drawn) {
    placed.list.commands.clear();
    (placed.recorded, placed.list.expires, placed.list.foreground) = (None, None, None);
}

fn record(slot: &mut Slot, transform: Transform, fonts: &mut Fonts, theme: &Theme, now: Duration) {
    let reach @ [across, down] = transform.reach().map(|pixels| pixels.min(1e6) as f32);
    let (size, content, scale) = (slot.layout.size, slot.layout.content(), across.max(down));
    let Drawn { list, recorded, .. } = slot.placed.drawn.edit();
    if recorded.replace((size, content, reach)) != Some((size, content, reach))
        || list.expires.is_some_and(|at| at <= now)
    {
        list.clear();
        if !work::is_spent() {
            let (node, view) = (slot.node.node(), view!(slot, theme));
            let caption = view.shown.and_then(|_| node.caption());
            node.paint(&mut Painter {
                list,
                fonts,
                view,
                scale,
                reach,
                now,
                mouse: slot.ties.mouse,
                caption,
                part: None,
                transform: None,
            });
            list.finish_pictures(&view!(slot, theme), fonts, now);
            Work::Shapes.spend(size_of_val(&*list.commands), work::BYTE);
        }
    }
}
