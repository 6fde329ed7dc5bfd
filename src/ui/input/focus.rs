//! Keeps the keyboard focus, and moves it as pointers press and modal overlays come and go.

use super::dispatch::Dispatch;
use super::pointer::Pointers;
use crate::input::Pointer;
use crate::render::NodeKey;
use crate::ui::tree::overlays::Bookmark;
use crate::ui::tree::{Place, Tree};
use crate::ui::{Event, Interaction, NodeId, Ui};
use crate::work::Work;

#[derive(Default)]
pub(in crate::ui) struct Focus {
    node: Option<NodeKey>,
    /// Where that node is, or was when it lost the focus by no wish of the user's or the app's.
    place: Option<Place>,
    /// Whether a pointer was used more lately than the keyboard, which hides the ring.
    by_pointer: bool,
    pressed_by_space: Option<NodeKey>,
    grab: Option<Grab>,
    /// What the last modal overlay to open gave the focus to, until it has been placed.
    first_stop: Option<NodeKey>,
}

/// A pointer that moved the focus as it went down, and has yet to come up.
struct Grab {
    pointer: Pointer,
    /// The node that had the focus before.
    from: Option<NodeKey>,
}

impl Focus {
    /// The node that was last given the focus, which may no longer be able to have it.
    pub fn node(&self) -> Option<NodeKey> {
        self.node
    }

    /// Where Tab goes on from.
    pub fn last_place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// Has the ring hidden from the next check of the focus on.
    pub fn note_pointer(&mut self) {
        self.by_pointer = true;
    }

    /// Has the ring shown from the next check of the focus on.
    pub fn note_keyboard(&mut self) {
        self.by_pointer = false;
    }

    /// The button that Space holds down.
    pub fn pressed_by_space(&self) -> Option<NodeKey> {
        self.pressed_by_space
    }

    pub fn press_space(&mut self, button: NodeKey) {
        self.pressed_by_space = Some(button);
    }

    /// Lets go of the button that Space holds down, and returns it.
    pub fn release_space(&mut self) -> Option<NodeKey> {
        self.pressed_by_space.take()
    }

    /// Whether the pointer that last moved the focus is still down.
    pub fn is_grabbed(&self) -> bool {
        self.grab.is_some()
    }

    pub fn end_grab_if_released(&mut self, pointers: &Pointers) {
        self.grab.take_if(|grab| !pointers.is_down(grab.pointer));
    }

    fn move_to(&mut self, new: Option<NodeKey>, tree: &mut Tree, dispatch: &mut Dispatch) {
        let (old, ring) = (std::mem::replace(&mut self.node, new), !self.by_pointer);
        if let Some(key) = new.filter(|&key| tree.slots.contains_key(key)) {
            self.place = Some(tree.place_of(key));
        }
        if old != new {
            match self.pressed_by_space.take() {
                Some(button) => dispatch.owe(button, Event::Blur),
                None => dispatch.post(old.map(|key| (key, Event::Blur))),
            }
            dispatch.post(new.map(|key| (key, Event::Focus)));
        }
        for key in old.into_iter().chain(new) {
            let focused = Some(key) == new;
            if let Some(slot) = tree.slots.get_mut(key)
                && (slot.status.focused, slot.status.ringed) != (focused, focused && ring)
            {
                (slot.status.focused, slot.status.ringed) = (focused, focused && ring);
                tree.repaint(key);
            }
        }
    }
}

impl Ui {
    /// The node that keys go to. It loses the focus when it is removed, hidden or disabled.
    pub fn focus(&self) -> Option<NodeId> {
        self.focus.node.filter(|&key| self.can_focus(key)).map(NodeId)
    }

    /// Gives a node the focus and scrolls it into view, and tells whether it took it. It does not if it is gone, hidden,
    /// disabled, under a dialog or not focusable.
    pub fn set_focus(&mut self, node: impl Into<NodeId>) -> bool {
        let key = node.into().0;
        // A page that has just been asked for is shown only once its parent is updated.
        self.settle();
        let takes = self.set_focus_in_place(NodeId(key));
        if takes {
            self.reveal_part(key, None);
        }
        takes
    }

    /// The same, but nothing is laid out or scrolled, as for a node that is built in place of the one that had the focus.
    pub fn set_focus_in_place(&mut self, node: impl Into<NodeId>) -> bool {
        let key = node.into().0;
        let takes = self.can_focus(key);
        if takes {
            self.move_focus(Some(key));
        }
        takes
    }

    /// Takes the focus from whichever node has it.
    pub fn clear_focus(&mut self) {
        self.move_focus(None);
        self.focus.place = None;
    }

    pub(crate) fn is_usable(&self, key: NodeKey) -> bool {
        let is_docked = || self.tree.chain(key).last().is_some_and(|top| self.tree.slots[top].is_docked());
        self.tree.is_active(key) && (self.overlays.lets_keys_reach(&self.tree, key) || is_docked())
    }

    pub(crate) fn can_focus(&self, key: NodeKey) -> bool {
        self.tree.is_active(key) && self.overlays.lets_keys_reach(&self.tree, key) && {
            let node = self.tree.slots[key].node();
            node.focusable().unwrap_or(node.interaction().takes_focus())
        }
    }

    pub(super) fn move_focus(&mut self, new: Option<NodeKey>) {
        self.focus.move_to(new, &mut self.tree, &mut self.dispatch);
    }

    /// Moves the focus in and out of modal overlays, and drops it if its node can no longer have it.
    pub(in crate::ui) fn check_focus(&mut self) {
        self.follow_modals();
        self.move_focus(self.focus().map(|node| node.0));
    }

    /// A press on nothing drops the focus. One on a control that cannot take it, such as a key of an on-screen keyboard,
    /// leaves it where it is.
    pub(super) fn focus_by_pointer(&mut self, pointer: Pointer, target: Option<NodeKey>) {
        let chain = target.into_iter().flat_map(|target| self.tree.chain(target));
        let taker = chain.take_while(|&key| !self.is_keyboard(key)).find(|&key| self.can_focus(key));
        let from = self.focus.node;
        match taker.or(target.and(from)) {
            Some(key) => self.move_focus(Some(key)),
            None => self.clear_focus(),
        }
        if self.focus.node != from {
            self.focus.grab = Some(Grab { pointer, from });
        }
    }

    /// Gives the focus back from a control on which a press has turned into scrolling, so that scrolling a form neither
    /// brings up a docked keyboard nor sends it away.
    pub(super) fn undo_grab(&mut self, pointer: Pointer) {
        if self.overlays.docks(&self.tree).next().is_some()
            && let Some(Grab { from, .. }) = self.focus.grab.take_if(|grab| grab.pointer == pointer)
        {
            self.move_focus(from.filter(|&key| self.can_focus(key)));
        }
    }

    pub(super) fn is_keyboard(&self, key: NodeKey) -> bool {
        self.tree.slots.get(key).is_some_and(|slot| slot.node().interaction() == Interaction::Keyboard)
    }

    /// The nodes that take the focus, in the order that they are read.
    pub(super) fn focus_stops(&self) -> impl Iterator<Item = NodeKey> {
        let shown = self.tree.walk(self.overlays.top_modal().unwrap_or(self.root), |_, slot| slot.node().visible());
        shown.filter(|&key| self.can_focus(key))
    }

    /// The modal overlay that holds the input, if one is shown.
    pub fn modal(&mut self) -> Option<NodeId> {
        self.follow_modals();
        self.overlays.top_modal().map(NodeId)
    }

    /// Notes which modal overlays have been shown and hidden, and moves the focus in and out of them.
    fn follow_modals(&mut self) {
        let count = self.overlays.all().len();
        Work::Layout.spend(count, 60);
        for index in 0..count {
            let key = self.overlays.get(index);
            let node = self.tree.slots[key].node();
            let is_pop_up = node.visible() && node.overlay().is_some_and(|own| own.modal && own.scrim.is_none());
            if is_pop_up && !self.tree.is_active(key) {
                self[NodeId(key)].set_visible(false);
            }
        }
        self.overlays.close_hidden(&mut self.tree, |tree, before| {
            self.focus.place = before.place;
            self.focus.move_to(before.node, tree, &mut self.dispatch);
        });
        for index in 0..count {
            let before = || Bookmark { node: self.focus.node, place: self.focus.place.take() };
            if self.overlays.open_if_shown(&self.tree, self.overlays.get(index), before) {
                let first = self.focus_stops().next();
                self.move_focus(first);
                self.focus.first_stop = first;
            }
        }
    }

    /// Takes the focus back from a first stop that is scrolled out of sight, where Enter would click it unseen.
    pub(in crate::ui) fn check_first_stop(&mut self) {
        // A frame that was cut short does not tell what is in sight.
        if self.renderer.overload().is_some() {
            return;
        }
        let stop = self.focus.first_stop.take().filter(|&key| self.focus.node == Some(key));
        if stop.and_then(|key| self.tree.slots.get(key)).is_some_and(|slot| slot.placed.shown.is_empty()) {
            self.clear_focus();
        }
    }
}
