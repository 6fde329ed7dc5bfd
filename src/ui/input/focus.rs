//! Keeps the keyboard focus, and decides where each key goes.

use crate::geometry::{Point, Rect};
use crate::input::{KeyEvent, KeyState, Modifiers, Pointer};
use crate::render::NodeKey;
use crate::ui::callbacks::Callback;
use crate::ui::tree::Slot;
use crate::ui::{Arrangement, Event, Interaction, NodeId, PointerEvent, Role, Ui, Value};

#[derive(Default)]
pub(in crate::ui) struct Focus {
    pub node: Option<NodeKey>,
    /// Whether a pointer was used more lately than the keyboard, which hides the ring.
    pub by_pointer: bool,
    /// The button that Space holds down.
    pub held: Option<NodeKey>,
    pub grab: Option<Grab>,
}

/// A pointer that moved the focus as it went down, and has yet to come up.
pub(in crate::ui) struct Grab {
    pub pointer: Pointer,
    /// The node that had the focus before.
    from: Option<NodeKey>,
}

impl Ui {
    /// The node that keys go to. It loses the focus when it is removed, hidden or disabled.
    pub fn focus(&self) -> Option<NodeId> {
        self.dispatch.focus.node.filter(|&key| self.can_focus(key)).map(NodeId)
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
    }

    pub(crate) fn is_usable(&self, key: NodeKey) -> bool {
        let is_docked = || self.tree.chain(key).last().is_some_and(|top| self.tree.slots[top].is_docked());
        self.tree.is_active(key) && (self.is_reachable(key) || is_docked())
    }

    pub(crate) fn can_focus(&self, key: NodeKey) -> bool {
        self.tree.is_active(key) && self.is_reachable(key) && {
            let node = self.tree.slots[key].node();
            node.focusable().unwrap_or(node.interaction().takes_focus())
        }
    }

    pub(in crate::ui) fn move_focus(&mut self, new: Option<NodeKey>) {
        let focus = &mut self.dispatch.focus;
        let (old, ring) = (std::mem::replace(&mut focus.node, new), !focus.by_pointer);
        if old != new {
            focus.held = None;
            self.dispatch.pending.extend(old.map(|key| (key, Event::Blur)));
            self.dispatch.pending.extend(new.map(|key| (key, Event::Focus)));
        }
        for key in old.into_iter().chain(new) {
            let focused = Some(key) == new;
            if let Some(slot) = self.tree.slots.get_mut(key)
                && (slot.status.focused, slot.status.ringed) != (focused, focused && ring)
            {
                (slot.status.focused, slot.status.ringed) = (focused, focused && ring);
                self.tree.repaint(key);
            }
        }
    }

    /// Lets go of the button that Space holds, without a click, as when the window loses the keyboard.
    #[cfg(any(feature = "window", all(feature = "kiosk", target_os = "linux")))]
    pub(crate) fn let_go(&mut self) {
        self.dispatch.focus.held = None;
    }

    /// Moves the focus in and out of modal overlays, and drops it if its node can no longer have it.
    pub(in crate::ui) fn check_focus(&mut self) {
        self.follow_overlays();
        self.move_focus(self.focus().map(|node| node.0));
    }

    /// A press on nothing drops the focus. One on a control that cannot take it, such as a key of an on-screen keyboard,
    /// leaves it where it is.
    pub(in crate::ui) fn focus_by_pointer(&mut self, pointer: Pointer, target: Option<NodeKey>) {
        let chain = target.into_iter().flat_map(|target| self.tree.chain(target));
        let taker = chain.take_while(|&key| !self.is_keyboard(key)).find(|&key| self.can_focus(key));
        let from = self.dispatch.focus.node;
        self.move_focus(taker.or(target.and(from)));
        if self.dispatch.focus.node != from {
            self.dispatch.focus.grab = Some(Grab { pointer, from });
        }
    }

    /// Gives the focus back from a control on which a press has turned into scrolling, so that scrolling a form neither
    /// brings up a docked keyboard nor sends it away.
    pub(in crate::ui) fn undo_grab(&mut self, pointer: Pointer) {
        if self.docks().next().is_some()
            && let Some(Grab { from, .. }) = self.dispatch.focus.grab.take_if(|grab| grab.pointer == pointer)
        {
            self.move_focus(from.filter(|&key| self.can_focus(key)));
        }
    }

    fn is_keyboard(&self, key: NodeKey) -> bool {
        self.tree.slots.get(key).is_some_and(|slot| slot.node().interaction() == Interaction::Keyboard)
    }

    /// The nodes that take the focus, in the order that they are read.
    pub(in crate::ui) fn focus_stops(&self) -> impl Iterator<Item = NodeKey> {
        let shown = self.tree.walk(self.overlays.top_modal().unwrap_or(self.root), |_, slot| slot.node().visible());
        shown.filter(|&key| self.can_focus(key))
    }

    /// Moves the focus to the next node that takes it, or the one before, going round at the ends.
    fn tab(&mut self, backwards: bool) -> bool {
        let mut stops: Vec<_> = self.focus_stops().collect();
        if backwards {
            stops.reverse();
        }
        let next = stops.iter().position(|&key| Some(key) == self.dispatch.focus.node).map_or(0, |index| index + 1);
        stops.get(next).or(stops.first()).is_some_and(|&key| self.set_focus(NodeId(key)))
    }

    /// Clicks a node without a pointer.
    pub(in crate::ui) fn activate(&mut self, key: NodeKey) -> bool {
        self.bubble(key, |ui, key| {
            let position = Rect::at(Point::ZERO, ui.tree.slots[key].layout.size).center();
            let modifiers = ui.dispatch.modifiers;
            Event::Click(PointerEvent { pointer: Pointer::Mouse, position, start: position, count: 1, modifiers })
        })
        .is_some()
    }

    pub(in crate::ui) fn text(&mut self, text: String) -> bool {
        let focus = self.dispatch.focus.node;
        focus.is_some_and(|key| self.bubble(key, |_, _| Event::Text(text.clone())).is_some())
    }

    /// A key goes to the focused node and its ancestors, to nodes' shortcuts, to the app, and last of all to Tab.
    pub(in crate::ui) fn key(&mut self, event: &KeyEvent) -> bool {
        self.settle();
        let is_on_screen = self.dispatch.pointers.captors().any(|key| self.is_keyboard(key));
        if event.is_down() && !is_on_screen && !["Shift", "Control", "Alt", "Meta"].contains(&event.key()) {
            self.dispatch.focus.by_pointer = false;
            self.check_focus();
        }
        let from = self.dispatch.focus.node.or(self.overlays.top_modal()).unwrap_or(self.root);
        let backwards = event.modifiers() == Modifiers::SHIFT;
        let tabs = event.is_down() && event.key() == "Tab" && (backwards || event.modifiers() == Modifiers::NONE);
        self.deliver(from, &Event::Key(event.clone()))
            || self.click_by_key(from, event)
            || event.text().is_some_and(|text| self.text(text.to_owned()))
            || { self.tree.chain(from).nth(1) }
                .is_some_and(|parent| self.bubble(parent, |_, _| Event::Key(event.clone())).is_some())
            || self.click_by_shortcut(event)
            || self.offer(|ui, callback| matches!(callback, Callback::Key(tell) if tell.borrow_mut()(ui, event)))
            || tabs && self.tab(backwards)
    }

    /// Enter clicks a button as it goes down, and Space as it comes up.
    fn click_by_key(&mut self, key: NodeKey, event: &KeyEvent) -> bool {
        if event.key() == " " && !event.is_down() {
            return self.dispatch.focus.held.take().map(|held| self.activate(held)).is_some();
        }
        let is_button = self.tree.slots.get(key).is_some_and(|slot| slot.node().interaction() == Interaction::Button);
        match (event.key(), event.state()) {
            _ if !is_button || ![Modifiers::NONE, Modifiers::SHIFT].contains(&event.modifiers()) => return false,
            ("Enter", KeyState::Pressed) => _ = self.activate(key),
            (" ", KeyState::Pressed) => self.dispatch.focus.held = Some(key),
            ("Enter" | " ", _) => {}
            _ => return false,
        }
        true
    }

    fn click_by_shortcut(&mut self, event: &KeyEvent) -> bool {
        let matches = |&key: &NodeKey| self.tree.slots[key].node().shortcut().is_some_and(|keys| keys.matches(event));
        // The shortcuts of a menu's items work while it is closed.
        let is_menu = |slot: &Slot| slot.floats && slot.node().semantics().role == Role::Menu;
        // Every row of a list has the same shortcuts. Those of the row with the focus count, or else the selected one's.
        let focused = Vec::from_iter(self.dispatch.focus.node.into_iter().flat_map(|key| self.tree.lineage(key)));
        let is_other_row = |key: NodeKey, slot: &Slot| {
            let list = slot
                .parent
                .filter(|&list| !slot.floats && self.tree.slots[list].layout.arrangement == Arrangement::Rows);
            list.is_some_and(|list| match focused.iter().position(|&above| above == list) {
                Some(depth @ 1..) => focused[depth - 1] != key,
                _ => slot.node().semantics().value != Some(Value::Bool(true)),
            })
        };
        let usable = |key, slot: &Slot| {
            let node = slot.node();
            node.enabled() && !node.inert() && (node.visible() || is_menu(slot)) && !is_other_row(key, slot)
        };
        let from = self.overlays.top_modal().unwrap_or(self.root);
        let found = event.is_down().then(|| self.tree.walk(from, usable).find(matches)).flatten();
        if let Some(key) = found.filter(|_| event.state() == KeyState::Pressed) {
            self.activate(key);
        }
        found.is_some()
    }
}
