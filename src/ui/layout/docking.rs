//! Makes room for docked overlays, and keeps the focus in view above them.
//!
//! Other overlays keep to the room that is left. On the page, what scrolls can scroll further by as much of it as is
//! covered, and the whole page is lifted by what scrolling cannot do.

use crate::geometry::{Point, Rect, snap};
use crate::render::NodeKey;
use crate::ui::tree::{Slot, Tree};
use crate::ui::{Action, Event, NodeId, Overlay, Ui};
use crate::viewport::Viewport;

/// The room that is kept around the focused node, in its ems.
const CLEARANCE: f64 = 0.375;

/// What docked overlays do to the place of all other nodes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::ui) struct Room {
    /// The design units that they take from the bottom of the visible part.
    pub taken: f32,
    /// The whole pixels by which the root's children are moved up.
    pub lift: f64,
}

impl Room {
    /// What an overlay must stay within.
    pub fn bounds(self, overlay: Overlay, viewport: Viewport) -> Rect {
        viewport.visible().inset([0.0, 0.0, if overlay.keeps_above_docks() { self.taken } else { 0.0 }, 0.0])
    }
}

#[derive(Default)]
pub(in crate::ui) struct Docking {
    room: Room,
    /// Whether any node has been placed since room was last made.
    stale: bool,
    /// The focus as docked overlays know it.
    focus: Option<NodeKey>,
    /// What was last brought into view, and above which row of pixels.
    shown: Option<(Option<NodeKey>, f64, Viewport)>,
    /// The nodes that scroll and are partly covered.
    covered: Vec<NodeKey>,
    detours: Vec<Detour>,
}

impl Docking {
    pub fn room(&self) -> Room {
        self.room
    }

    /// Has room made again, since nodes have been placed.
    pub fn note_placing(&mut self) {
        self.stale = true;
    }

    /// Notes that `scroller` has moved from `from`, to show `key`.
    pub fn note_detour(&mut self, tree: &Tree, key: NodeKey, scroller: NodeKey, from: f64) {
        let Some(to) = tree.slots.get(scroller).map(|slot| slot.scrolled_down()) else { return };
        if self.shown.is_some() && self.focus == Some(key) && to != from {
            let earlier = self.detours.extract_if(.., |detour| detour.key == scroller).next();
            let from = earlier.filter(|earlier| earlier.to == from).map_or(from, |earlier| earlier.from);
            self.detours.push(Detour { key: scroller, from, to });
        }
    }
}

/// Scrolling that was done to keep the focus in view, and is undone if nothing else has scrolled the node since.
struct Detour {
    key: NodeKey,
    from: f64,
    to: f64,
}

impl Slot {
    /// The top and the bottom of a part of it, in whole pixels of the screen.
    fn rows(&self, part: Rect) -> [f64; 2] {
        let [_, top, _, bottom] = self.placed.space.map_or([0.0; 4], |own| own.placement.transform.map_bounds(part));
        [top, bottom].map(snap)
    }

    /// Its caret, if the whole of it is higher than this many pixels.
    fn part_that_fits(&self, room: f64) -> Rect {
        let [top, bottom] = self.rows(self.whole());
        self.placed.list.text_cursor.filter(|_| bottom - top > room).unwrap_or(self.whole())
    }
}

impl Ui {
    /// The focus as of the last layout, for the [`update`](crate::Widget::update) of a [docked](Overlay::docked) overlay.
    /// When a press moves the focus, this follows at the release, so that nothing moves under the pointer.
    pub fn settled_focus(&self) -> Option<NodeId> {
        self.docking.focus.filter(|&key| self.tree.slots.contains_key(key)).map(NodeId)
    }

    /// Adds the docked overlays to the nodes that are to be updated, if the focus has moved or its node is among those.
    pub(in crate::ui) fn tell_docks(&mut self, outdated: &mut Vec<NodeKey>) {
        let focus = if self.focus.is_grabbed() { self.docking.focus } else { self.focus.node() };
        let moved = std::mem::replace(&mut self.docking.focus, focus) != focus;
        self.docking.stale |= moved;
        if self.overlays.docks(&self.tree).next().is_some()
            && (moved || focus.is_some_and(|key| outdated.contains(&key)))
        {
            outdated.extend(self.overlays.docks(&self.tree));
        }
    }

    /// The tree must have been placed, and is placed again if anything has to move.
    pub(in crate::ui) fn make_room(&mut self) {
        if !std::mem::take(&mut self.docking.stale) {
            return;
        }
        let shown = self
            .overlays
            .docks(&self.tree)
            .map(|key| self.tree.slots[key].placed.shown)
            .filter(|shown| !shown.is_empty());
        match shown.map(|shown| shown.top).min() {
            Some(floor) => self.clear_down_to(floor.into()),
            None => self.give_room_back(),
        }
    }

    /// Keeps the focus above the row of pixels at which the docked overlays begin.
    fn clear_down_to(&mut self, floor: f64) {
        let (viewport, focus) = (self.viewport(), self.settled_focus().map(|node| node.0));
        let (screen, scale) = (viewport.pixels(), f64::from(viewport.scale()[1]));
        let (ceiling, height) = (f64::from(screen.top), f64::from(screen.bottom) - floor);
        let lift = focus.map_or(0.0, |key| self.lift_for(key, ceiling, floor, scale).min(height).max(0.0));
        self.set_room(Room { taken: (height / scale) as f32, lift });
        self.cover_scrollers(Some(floor));

        let now = Some((focus, floor, viewport));
        if std::mem::replace(&mut self.docking.shown, now) != now
            && let Some((key, slot)) = focus.and_then(|key| Some((key, self.tree.slots.get(key)?)))
        {
            self.reveal_part(key, Some(slot.part_that_fits(floor - ceiling)));
        }
    }

    fn give_room_back(&mut self) {
        let Some((last, ..)) = self.docking.shown.take() else { return };
        let mut returned = false;
        for Detour { key, from, to } in std::mem::take(&mut self.docking.detours) {
            if let Some(slot) = self.tree.slots.get(key).filter(|slot| slot.scrolled_down() == to) {
                let heights = (from - to) as f32 / slot.layout.size.height.max(f32::EPSILON);
                returned |= self.tell_widget(key, &Event::Action(Action::Scroll(Point::new(0.0, heights))));
            }
        }
        self.set_room(Room::default());
        self.cover_scrollers(None);
        // The way back from the far end of a long form must not lose the place where the user was.
        if let Some(key) = self.focus.node().or(last).filter(|&key| returned && self.tree.is_shown(key)) {
            self.reveal_part(key, None);
        }
    }

    /// How far the page must move up for a node to lie above `floor`, once all around it has scrolled as far as helps.
    fn lift_for(&self, key: NodeKey, ceiling: f64, floor: f64, scale: f64) -> f64 {
        if !self.tree.is_on_page(key) {
            return 0.0;
        }
        let slot = &self.tree.slots[key];
        let clearance = snap(CLEARANCE * f64::from(slot.style.used_size()) * scale);
        let [mut top, mut bottom] = slot.rows(slot.part_that_fits(floor - ceiling));
        bottom += clearance;
        let around = self.tree.chain(key).skip(1).map(|above| &self.tree.slots[above]);
        if let Some(scroller) = around.filter(|above| above.layout.arrangement.scrolls_down()).last() {
            let [start, end] = scroller.rows(scroller.whole());
            (top, bottom) = (start, end.min(start + clearance + bottom - top));
        }
        self.docking.room.lift + (bottom - floor).min(top - ceiling)
    }

    fn set_room(&mut self, room: Room) {
        let old = std::mem::replace(&mut self.docking.room, room);
        if old.taken != room.taken {
            self.overlays.all().for_each(|key| self.tree.forget(key));
        }
        if old.lift != room.lift {
            for key in self.tree.in_order(self.root) {
                self.tree.mark(key);
            }
        }
        self.catch_up();
    }

    /// Tells the outermost nodes of the page that scroll how much of them lies below `floor`.
    fn cover_scrollers(&mut self, floor: Option<f64>) {
        let slots = &self.tree.slots;
        let scrolls = |key: NodeKey| slots[key].layout.arrangement.scrolls_down();
        let leads_to_one = |_, slot: &Slot| {
            slot.layout.scrollers > 0 && slot.node().visible() && !slot.floats && !slot.parent.is_some_and(scrolls)
        };
        let cover = |key: NodeKey| {
            let [top, bottom] = slots[key].rows(slots[key].whole());
            let part = (bottom - floor?.max(top)) / (bottom - top);
            (part > 0.0 && bottom > top).then(|| (key, part as f32 * slots[key].layout.size.height))
        };
        let covers: Vec<_> =
            self.tree.walk(self.root, leads_to_one).filter(|&key| scrolls(key)).filter_map(cover).collect();
        let mut freed = std::mem::replace(&mut self.docking.covered, covers.iter().map(|&(key, _)| key).collect());
        freed.retain(|key| !self.docking.covered.contains(key));
        for (key, covered) in freed.into_iter().map(|key| (key, 0.0)).chain(covers) {
            if let Some(slot) = self.tree.slots.get_mut(key)
                && std::mem::replace(&mut slot.layout.covered, covered) != covered
            {
                self.tree.repaint(key);
            }
        }
        self.catch_up();
    }
}
