//! Puts laid-out nodes on screen: finds each one's transform and clip, records its widget, and hands both to the stage.

use std::time::Duration;

use foldhash::{HashMap, HashSet};

use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{PixelRect, Point, Radius, Rect, Transform};
use crate::paint::{Border, Command, Painter};
use crate::render::{Drawing, NodeKey, Placement, Stage};
use crate::text::Fonts;
use crate::theme::{Theme, ThemeColor};
use crate::ui::Arrangement;
use crate::ui::layout::docking::Room;
use crate::ui::layout::overlay::zoom;
use crate::ui::tree::overlays::Overlays;
use crate::ui::tree::placed::Placed;
use crate::ui::tree::{Slot, Tree, view};
use crate::viewport::Viewport;
use crate::work::{self, Work};

const DISABLED_OPACITY: f32 = 0.42;

pub(in crate::ui) struct Pass<'a> {
    pub tree: &'a mut Tree,
    pub fonts: &'a mut Fonts,
    pub stage: &'a mut Stage,
    pub viewport: Viewport,
    pub room: Room,
    pub theme: &'a Theme,
    pub now: Duration,
    /// When each list expires that is on screen and depends on the time.
    pub ticking: &'a mut HashMap<NodeKey, Duration>,
    pub overlays: &'a Overlays,
    /// The nodes that have been placed, if anyone follows that.
    pub touched: Option<&'a mut HashSet<NodeKey>>,
    /// Memory for the next drawing.
    pub spare: &'a mut Drawing,
}

impl Pass<'_> {
    pub fn run(&mut self, changed: &mut Vec<NodeKey>) {
        let was_changed = !changed.is_empty();
        changed.extend(self.ticking.iter().filter(|&(_, &expires)| expires <= self.now).map(|(&key, _)| key));
        // An overlay follows more than its parent's space: whether any ancestor is hidden, and which others are open.
        changed.extend(self.overlays.all().filter(|_| was_changed));
        changed.sort_unstable_by_key(|&key| self.tree.slots[key].depth);
        changed.iter().for_each(|&key| self.tree.slots[key].placed.due = true);
        for key in changed.drain(..) {
            if self.tree.slots[key].placed.due {
                self.place(key);
            }
        }
    }

    fn place(&mut self, key: NodeKey) {
        Work::Layout.spend(1, 400);
        self.follow_zoom(key);
        let (mut space, (opacity, share)) = (self.space_of(key), self.opacity_of(key));
        if !self.tree.slots[key].node().visible() || opacity == 0 {
            space.placement.scissor = PixelRect::EMPTY;
        }
        let parent = self.tree.slots[key].parent.map(|parent| &self.tree.slots[parent].layout.arrangement);
        let is_row = parent == Some(&Arrangement::Rows);
        if let Some(touched) = &mut self.touched {
            touched.insert(key);
        }
        let slot = &mut self.tree.slots[key];
        slot.placed.due = false;
        let (was_ticking, cross_faded) = (slot.placed.list.expires.is_some(), slot.placed.list.cross_fades);
        record(slot, space.placement.transform, self.fonts, self.theme, self.now);
        space.scroll = slot.placed.list.scroll.unwrap_or_default();

        let (drawing, placement, size) = (&mut *self.spare, &mut space.placement, slot.layout.size);
        slot.placed.shown = placement.pixels(size).intersection(placement.scissor);
        drawing.sensitive = if slot.is_sensitive() { slot.placed.shown } else { PixelRect::EMPTY };
        if let Some(scrim) = slot.node().overlay().and_then(|overlay| overlay.scrim) {
            let rect = Rect::at(Point::ZERO, self.viewport.design_size()).inset(-1e3);
            let whole = Placement { transform: self.viewport.transform(), snapped: true, ..*placement };
            whole.lower(
                &Command::Box { rect, radius: Radius::default(), fill: scrim.into(), border: None },
                &mut drawing.background,
            );
        }
        background(slot, self.theme).for_each(|command| placement.lower(&command, &mut drawing.background));
        let (node, list, clip) = (slot.node(), &slot.placed.list, &mut drawing.group.clip);
        if node.clip() || list.clipped {
            let border = slot.skin.border.as_ref().map_or(0.0, Border::width);
            placement.clip_to(Rect::at(Point::ZERO, size), slot.skin.radius, border, clip);
            placement.back(clip, size, slot.skin.background.as_ref(), border > 0.0, &mut drawing.backing);
        }
        if let Some(window) = list.window {
            placement.clip_to(window, Radius::default(), 0.0, clip);
        }
        let (under, over) = list.commands.split_at(list.foreground.unwrap_or(list.commands.len()));
        for (commands, items) in [(under, &mut drawing.content), (over, &mut drawing.foreground)] {
            commands.iter().for_each(|command| placement.lower(command, items));
        }
        let order = match slot.floats {
            true => self.overlays.order(key, slot.sequence),
            false => (node.z(), if is_row { node.row_index() as u64 } else { slot.sequence }),
        };
        (drawing.group.order, drawing.group.opacity) = (order, opacity);
        (drawing.group.cross_fades, drawing.group.share) = (list.cross_fades, share);
        let is_in_sight = || match list.moving_part {
            Some(part) => PixelRect::around(placement.transform.map_bounds(part)).overlaps(placement.scissor),
            None => !(slot.placed.shown.is_empty() && drawing.content.is_empty() && drawing.foreground.is_empty()),
        };
        match list.expires.filter(|_| is_in_sight()) {
            Some(expires) => _ = self.ticking.insert(key, expires),
            None if was_ticking => _ = self.ticking.remove(&key),
            None => {}
        }
        self.stage.replace(key, drawing);

        if slot.placed.space.replace(space) != Some(space) || slot.placed.list.cross_fades != cross_faded {
            (0..slot.children.len()).for_each(|index| self.place(self.tree.slots[key].children[index]));
        }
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
        let (node, parent) = (slot.node(), slot.parent.map(|parent| &self.tree.slots[parent]));
        let dimmed = slot.status.disabled && !parent.is_some_and(|parent| parent.status.disabled);
        let (byte, dimming) = (|part: f32| (part * 255.0 + 0.5) as u8, if dimmed { DISABLED_OPACITY } else { 1.0 });
        match parent.is_some_and(|parent| parent.placed.list.cross_fades) {
            true if slot.layout.sizing.in_flow && byte(node.opacity()) > 0 => (byte(dimming), byte(node.opacity())),
            _ => (byte(node.opacity() * dimming), 0),
        }
    }
}

fn record(slot: &mut Slot, transform: Transform, fonts: &mut Fonts, theme: &Theme, now: Duration) {
    let [across, down] = transform.reach();
    let (size, content, scale) = (slot.layout.size, slot.layout.content(), across.max(down).min(1e6) as f32);
    let Placed { list, recorded, .. } = &mut slot.placed;
    if recorded.replace((size, content, scale)) != Some((size, content, scale))
        || list.expires.is_some_and(|at| at <= now)
    {
        list.clear();
        if !work::is_spent() {
            let mut painter = Painter { list, fonts, view: view!(slot, theme), scale, now, mouse: slot.mouse };
            slot.node.node().paint(&mut painter);
            Work::Shapes.spend(size_of_val(&*list.commands), work::BYTE);
        }
    }
}

/// The commands for a node's shadows, background, border and focus ring.
pub(in crate::ui) fn background(slot: &Slot, theme: &Theme) -> impl Iterator<Item = Command> {
    let (skin, rect, radius) = (&slot.skin, slot.whole(), slot.skin.radius);
    let covered = skin.background.as_ref().is_some_and(Brush::is_opaque);
    let shadows = slot.node().box_shadows().iter().rev();
    let shadows = shadows.map(move |shadow| Command::BoxShadow { rect, radius, shadow: shadow.clone(), covered });
    let clear = || Brush::from(Color::TRANSPARENT);
    let own = (skin.background.is_some() || skin.border.is_some()).then(|| Command::Box {
        rect,
        radius,
        fill: skin.background.clone().unwrap_or_else(clear),
        border: skin.border.clone(),
    });
    let ring = slot.status.ringed.then(|| {
        let rect = slot.placed.list.ring.unwrap_or(rect);
        let width = (slot.style.used_size() / 8.0).max(2.0);
        let radius = radius.fitted(rect.size()).map(|radius| radius + 2.0 * width).into();
        let border = Some(Border::new(width, theme.color(ThemeColor::Accent)));
        Command::Box { rect: rect.inset(-2.0 * width), radius, fill: clear(), border }
    });
    shadows.chain(own).chain(ring)
}
