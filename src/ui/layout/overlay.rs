//! Nodes that float over the rest: where they go, and which of them holds the input.

use crate::color::Color;
use crate::geometry::{Insets, Point, Rect, Size};
use crate::render::NodeKey;
use crate::ui::{NodeId, Ui};
use crate::work::Task;

/// How a [`Widget`](crate::Widget) floats over the rest of the tree.
///
/// An overlay inherits from its parent, and is hidden and removed with it, but no ancestor clips, fades or turns it, and
/// no event bubbles out of it. It is kept within the visible part of the design, by its margin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Overlay {
    place: Place,
    pub(in crate::ui) modal: bool,
    pub(in crate::ui) scrim: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Center,
    Below,
    Above,
    At(Point),
    Docked,
}

impl Overlay {
    const fn new(place: Place) -> Self {
        Self { place, modal: false, scrim: None }
    }

    /// In the middle of the screen.
    pub const fn centered() -> Self {
        Self::new(Place::Center)
    }

    /// Under its parent and flush with its start, or over it if only there it fits.
    pub const fn below() -> Self {
        Self::new(Place::Below)
    }

    /// Centred over its parent, or under it if only there it fits.
    pub const fn above() -> Self {
        Self::new(Place::Above)
    }

    /// With a corner at this point of its parent.
    pub const fn at(point: Point) -> Self {
        Self::new(Place::At(point))
    }

    /// Along the bottom of the visible part, as an on-screen keyboard is. Where its size is `auto`, it is as wide as
    /// that, and at most half as high.
    ///
    /// Other overlays keep above it, and the page scrolls or moves up to keep the focus in view. It takes input over a
    /// modal overlay too. Its widget is [updated](crate::Widget::update) whenever the [focus](Ui::settled_focus) moves
    /// or the focused node changes.
    pub const fn docked() -> Self {
        Self::new(Place::Docked)
    }

    /// The same overlay, modal or not. While a modal one is shown, nothing under it takes input. It takes the focus,
    /// and gives it back when it goes. One with no scrim is hidden as soon as it cannot take input.
    pub const fn with_modal(self, modal: bool) -> Self {
        Self { modal, ..self }
    }

    /// The same overlay, with this colour laid over all that is under it.
    pub const fn with_scrim(self, color: Color) -> Self {
        Self { scrim: Some(color), ..self }
    }

    pub(in crate::ui) fn is_docked(self) -> bool {
        self.place == Place::Docked
    }

    pub(in crate::ui) fn follows_parent(self) -> bool {
        !self.modal && matches!(self.place, Place::Below | Place::Above)
    }

    /// Its corner. `locate` gives the box, in design units from the root, around a part of its parent.
    pub(in crate::ui) fn corner(
        self,
        size: Size,
        (margin, mirrored): (Insets, bool),
        parent: Size,
        locate: impl Fn(Rect) -> Rect,
        visible: Rect,
    ) -> Point {
        let room = visible.inset(margin);
        let anchor = locate(match self.place {
            Place::At(point) => Rect::at(crate::paint::clamped(Rect::at(point, Size::ZERO)).origin(), Size::ZERO),
            _ => Rect::at(Point::ZERO, parent),
        });
        let (under, over) = (anchor.bottom() + margin.top, anchor.y - margin.bottom - size.height);
        let (fits_under, fits_over) = (under + size.height <= room.bottom(), over >= room.y);
        let centered = |on: Rect| on.center() - Point::new(size.width / 2.0, size.height / 2.0);
        let Point { x, y } = match self.place {
            Place::Center => centered(room),
            Place::Docked => Point::new(centered(room).x, room.bottom() - size.height),
            Place::Above => Point::new(centered(anchor).x, if fits_over || !fits_under { over } else { under }),
            Place::Below | Place::At(_) => Point::new(
                if mirrored { anchor.right() - size.width } else { anchor.x },
                if fits_under || !fits_over { under } else { over },
            ),
        };
        Point::new(x.min(room.right() - size.width).max(room.x), y.min(room.bottom() - size.height).max(room.y))
    }
}

#[derive(Default)]
pub(in crate::ui) struct Overlays {
    all: Vec<NodeKey>,
    /// The modal ones that are shown, from the bottom up, each with the node that had the focus before it.
    modal: Vec<(NodeKey, Option<NodeKey>)>,
    /// What the last to open gave the focus to, until it has been placed.
    first_stop: Option<NodeKey>,
}

impl Overlays {
    pub fn all(&self) -> impl Iterator<Item = NodeKey> {
        self.all.iter().copied()
    }

    pub fn add(&mut self, key: NodeKey) {
        self.all.push(key);
    }

    pub fn remove(&mut self, key: NodeKey) {
        // Subtrees are removed from their last node back.
        self.all.iter().rposition(|&other| other == key).map(|index| self.all.remove(index));
    }

    pub fn top_modal(&self) -> Option<NodeKey> {
        self.modal.last().map(|&(key, _)| key)
    }

    /// Its order on stage: modal ones lie over all other nodes in the order that they opened, and the rest over those.
    pub fn order(&self, key: NodeKey, sequence: u64) -> (i32, u64) {
        let level = self.modal.iter().take_while(|_| Task::Layout.spend(1, 4)).position(|&(other, _)| other == key);
        (i32::MAX, level.map_or(1 << 63 | sequence, |level| 1 << 62 | level as u64))
    }
}

impl Ui {
    /// Whether no modal overlay lies over the node. Keys and the focus stay inside the topmost.
    pub(in crate::ui) fn is_reachable(&self, key: NodeKey) -> bool {
        self.overlays.top_modal().is_none_or(|top| self.tree.lineage(key).any(|above| above == top))
    }

    /// Pointers also reach an overlay that is not modal, since that lies over all.
    pub(in crate::ui) fn is_exposed(&self, key: NodeKey) -> bool {
        let floats_free = |top: NodeKey| self.tree.slots[top].node().overlay().is_some_and(|overlay| !overlay.modal);
        self.is_reachable(key) || self.tree.chain(key).last().is_some_and(floats_free)
    }

    /// Moves the nodes whose widgets have begun or ceased to float, on stage and in layout.
    pub(in crate::ui) fn refloat(&mut self) {
        for key in self.tree.refloated() {
            let slot = &mut self.tree.slots[key];
            let Some(parent) = slot.parent else { continue };
            slot.floats = !slot.floats;
            if slot.floats {
                self.overlays.add(key)
            } else {
                self.overlays.remove(key)
            }
            self.renderer.stage.reparent(key, if slot.floats { self.root } else { parent });
            self.tree.forget(key);
            self.tree.mark(parent);
        }
    }

    /// Notes which modal overlays have been shown and hidden, and moves the focus in and out of them.
    pub(in crate::ui) fn follow_overlays(&mut self) {
        let is_up = |ui: &Ui, key: NodeKey| {
            ui.tree.is_shown(key) && ui.tree.slots[key].node().overlay().is_some_and(|overlay| overlay.modal)
        };
        Task::Layout.spend(self.overlays.all.len(), 60);
        for index in 0..self.overlays.all.len() {
            let (key, node) = (self.overlays.all[index], self.tree.slots[self.overlays.all[index]].node());
            let is_pop_up = node.visible() && node.overlay().is_some_and(|own| own.modal && own.scrim.is_none());
            if is_pop_up && !self.tree.is_active(key) {
                self[NodeId(key)].set_visible(false);
            }
        }
        for index in (0..self.overlays.modal.len()).rev() {
            if !is_up(self, self.overlays.modal[index].0) {
                let (_, before) = self.overlays.modal.remove(index);
                match self.overlays.modal.get_mut(index) {
                    Some((_, inherited)) => *inherited = before,
                    None => self.move_focus(before),
                }
            }
        }
        for index in 0..self.overlays.all.len() {
            let key = self.overlays.all[index];
            if is_up(self, key)
                && Task::Layout.spend(self.overlays.modal.len(), 4)
                && self.overlays.modal.iter().all(|&(other, _)| other != key)
            {
                self.overlays.modal.push((key, self.dispatch.focus.node));
                let first = self.focus_stops().next();
                self.move_focus(first);
                self.overlays.first_stop = first;
            }
        }
    }

    /// Takes the focus back from a first stop that is scrolled out of sight, where Enter would click it unseen.
    pub(in crate::ui) fn check_first_stop(&mut self) {
        // A frame that was cut short does not tell what is in sight.
        if self.renderer.overload().is_some() {
            return;
        }
        let stop = self.overlays.first_stop.take().filter(|&key| self.dispatch.focus.node == Some(key));
        if stop.and_then(|key| self.tree.slots.get(key)).is_some_and(|slot| slot.placed.shown.is_empty()) {
            self.move_focus(None);
        }
    }

    /// The modal overlay that holds the input, if one is shown.
    pub fn modal(&mut self) -> Option<NodeId> {
        self.follow_overlays();
        self.overlays.top_modal().map(NodeId)
    }
}
