//! Puts laid-out nodes on screen: finds each one's transform and clip, records its widget, and hands both to the stage.

use std::time::Duration;

use foldhash::{HashMap, HashSet};

use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{Length, PixelPoint, PixelRect, Point, Radius, Rect, Size, Transform, snap};
use crate::paint::{Border, Command, Painter};
use crate::render::{Drawing, NodeKey, Placement, Stage};
use crate::text::Fonts;
use crate::theme::{Theme, ThemeColor};
use crate::ui::animation::lengths;
use crate::ui::layout::docking::Room;
use crate::ui::layout::overlay::{zoom, zoomed};
use crate::ui::tree::overlays::Overlays;
use crate::ui::tree::placed::{Placed, Space};
use crate::ui::tree::{Slot, Tree, view};
use crate::ui::{Arrangement, Overlay};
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
        let (mut space, opacity, share) = self.space_of(key);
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

    /// A node's space before its own clip, and out of 255 its opacity and its share of its parent's cross-fade.
    fn space_of(&self, key: NodeKey) -> (Space, u8, u8) {
        let slot = &self.tree.slots[key];
        let (node, size, pivot) = (slot.node(), slot.layout.size, slot.pivot());
        let resolve = |[x, y]: [Length; 2], whole: Size| Point::new(x.resolve(whole.width), y.resolve(whole.height));
        let parent = slot.parent.map(|parent| &self.tree.slots[parent]);
        // The corner decides how the subtree snaps to pixels, and the shift then moves it by whole ones.
        let mut shift = resolve(node.offset(), size);
        let lifted = Point::new(0.0, -self.room.lift as f32 / self.viewport.scale()[1]);
        let (mut placement, corner, mut origin) = match parent.and_then(|parent| parent.placed.space) {
            None => {
                let (transform, scissor) = (self.viewport.transform(), self.viewport.pixels());
                (Placement { transform, snapped: true, scissor }, Point::ZERO, shift)
            }
            Some(Space { placement: anchor, .. }) if slot.floats => {
                let transform = self.viewport.transform();
                let locate = |part| {
                    let [left, top, right, bottom] =
                        transform.inverse().after(anchor.transform).map_bounds(part).map(|at| at as f32);
                    Rect::new(left, top, right - left, bottom - top)
                };
                let (sizing, owner) = (slot.layout.sizing, parent.map_or(Size::ZERO, |parent| parent.layout.size));
                let overlay = node.overlay().unwrap_or(Overlay::centered());
                let bounds = self.room.bounds(overlay, self.viewport);
                let zoom @ [x, y] = zoom(self.tree, key);
                let (size, margin) = (Size::new(size.width * x, size.height * y), zoomed(sizing.margin, zoom));
                let corner = overlay.corner(size, (margin, sizing.mirrored), owner, locate, bounds);
                // A hint goes with what it is about, when that is scrolled away.
                let shown = parent.map_or(PixelRect::EMPTY, |parent| parent.placed.shown);
                let [from, to] = [(shown.left, shown.top), (shown.right, shown.bottom)]
                    .map(|(x, y)| self.viewport.to_design(PixelPoint::new(x as f32, y as f32)));
                let in_sight = [Rect::new(from.x, from.y, to.x - from.x, to.y - from.y), bounds];
                let stranded =
                    overlay.follows_parent() && (shown.is_empty() || !overlay.is_target_in(in_sight, locate));
                let scissor =
                    if self.tree.is_shown(key) && !stranded { self.viewport.pixels() } else { PixelRect::EMPTY };
                let transform = transform.at(corner).after(Transform::scale(x.into(), y.into()));
                (Placement { transform, snapped: true, scissor }, Point::ZERO, corner + shift)
            }
            Some(Space { placement, origin, .. }) if slot.layout.arrangement == Arrangement::SafeArea => {
                let is_in_lifted = slot.depth > 1 && self.tree.is_on_page(key);
                let corner = self.viewport.visible().origin() + if is_in_lifted { lifted } else { Point::ZERO };
                (placement, corner - origin + self.viewport.visible_shift(), corner + shift)
            }
            Some(Space { mut placement, origin, content, scroll }) => {
                let is_row = parent.is_some_and(|parent| parent.layout.arrangement == Arrangement::Rows);
                let down = if is_row { node.row_index() as f64 * f64::from(size.height) } else { 0.0 };
                if scroll != [0.0; 2] || is_row {
                    placement.transform = scrolled(placement, scroll, down);
                }
                let origin = origin + Point::new(-scroll[0] as f32, (down - scroll[1]) as f32);
                let place = |position| content.origin() + resolve(position, content.size()) - pivot;
                let here = node.position().map_or(slot.layout.offset, place);
                let (origin, mut corner) = (origin + here + shift, here);
                if let Some(destination) = slot.destination {
                    corner = place(lengths(destination, content.size()));
                    shift = shift + (here - corner);
                }
                (placement, corner, origin)
            }
        };
        placement.transform = placement.transform.at(corner);
        if self.room.lift != 0.0 && slot.depth == 1 && !slot.floats {
            let Transform { dx, dy, .. } = placement.transform;
            (placement.transform, origin) =
                (placement.transform.with_offset([dx, dy - self.room.lift]), origin + lifted);
        }
        if shift != Point::ZERO {
            let Placement { transform, snapped, .. } = placement;
            let [x, y] = transform.linear().map(shift).map(|pixels| if snapped { snap(pixels) } else { pixels });
            placement.transform = transform.with_offset([transform.dx + x, transform.dy + y]);
        }
        let [x, y] = node.scale().map(f64::from);
        let own = Transform::rotation(node.rotation()).after(Transform::scale(x, y));
        if own != Transform::IDENTITY {
            placement.transform = placement.transform.at(pivot).after(own).at(Point::ZERO - pivot);
            placement.snapped = false;
        }
        let dimmed = slot.status.disabled && !parent.is_some_and(|parent| parent.status.disabled);
        let (byte, dimming) = (|part: f32| (part * 255.0 + 0.5) as u8, if dimmed { DISABLED_OPACITY } else { 1.0 });
        let (opacity, share) = match parent.is_some_and(|parent| parent.placed.list.cross_fades) {
            true if slot.layout.sizing.in_flow && byte(node.opacity()) > 0 => (byte(dimming), byte(node.opacity())),
            _ => (byte(node.opacity() * dimming), 0),
        };
        if !node.visible() || opacity == 0 {
            placement.scissor = PixelRect::EMPTY;
        }
        (Space { placement, origin, content: slot.layout.content(), scroll: [0.0; 2] }, opacity, share)
    }
}

/// The transform for a point `down` from the top of what is scrolled. Only the scrolling is rounded, so every row moves by
/// the same pixels.
fn scrolled(Placement { transform, snapped, .. }: Placement, scroll: [f64; 2], down: f64) -> Transform {
    let [x, y] = transform.linear().apply(scroll).map(|pixels| if snapped { snap(pixels) } else { pixels });
    let [row_x, row_y] = transform.linear().apply([0.0, down]);
    transform.with_offset([transform.dx + (row_x - x), transform.dy + (row_y - y)])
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
