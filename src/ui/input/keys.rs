//! Decides where each key goes.

use std::cmp::Ordering;

use crate::input::{KeyEvent, KeyState, Modifiers, Pointer};
use crate::order::sort_by_number;
use crate::render::NodeKey;
use crate::ui::callbacks::Callback;
use crate::ui::tree::Slot;
use crate::ui::{Arrangement, Event, Interaction, NodeId, PointerEvent, Role, Ui, Value};

/// The names of the keys that are down, oldest first.
#[derive(Default)]
pub(in crate::ui) struct HeldKeys(Vec<String>);

impl HeldKeys {
    /// A program may send presses and no releases.
    const MOST: usize = 32;

    fn note(&mut self, event: &KeyEvent) {
        // Shift may have gone down or come up meanwhile.
        self.0.retain(|name| !name.eq_ignore_ascii_case(event.key()));
        if event.is_down() {
            self.0.drain(..self.0.len().saturating_sub(Self::MOST - 1));
            self.0.push(event.key().to_owned());
        }
    }
}

impl Ui {
    /// Moves the focus to the next node that takes it, or the one before, going round at the ends. With no focus, it
    /// goes on from where that was lost.
    fn tab(&mut self, backwards: bool) -> bool {
        let mut stops: Vec<_> = self.focus_stops().collect();
        if backwards {
            stops.reverse();
        }
        let onwards = if backwards { Ordering::Less } else { Ordering::Greater };
        let after_loss = || {
            let lost = self.focus.last_place()?;
            Some(stops.partition_point(|&key| self.tree.place_of(key).cmp(lost) != onwards))
        };
        let here = stops.iter().position(|&key| Some(key) == self.focus.node());
        let next = here.map(|index| index + 1).or_else(after_loss).unwrap_or(0);
        stops.get(next).or(stops.first()).is_some_and(|&key| self.set_focus(NodeId(key)))
    }

    /// Has each key that is down come up, with no click, since its real release will go elsewhere.
    pub(super) fn release_keys(&mut self) {
        self.focus.release_space();
        // The button that Space held must hear of it before another key's callbacks can remove it.
        sort_by_number(&mut self.held_keys.0, |name| (name != " ").into());
        for name in std::mem::take(&mut self.held_keys.0) {
            self.key(&KeyEvent::new(name, KeyState::Released));
        }
    }

    /// Clicks a node without a pointer.
    pub(in crate::ui) fn activate(&mut self, key: NodeKey) -> bool {
        self.bubble(key, |ui, key| {
            let position = ui.tree.slots[key].whole().center();
            let modifiers = ui.dispatch.modifiers();
            Event::Click(PointerEvent { pointer: Pointer::Mouse, position, start: position, count: 1, modifiers })
        })
        .is_some()
    }

    /// A key goes to the focused node and its ancestors, to nodes' shortcuts, to the app, and last of all to Tab.
    pub(super) fn key(&mut self, event: &KeyEvent) -> bool {
        self.settle();
        self.held_keys.note(event);
        if event.is_down() {
            self.composition.note_key();
        }
        let is_on_screen = self.pointers.captors().any(|key| self.is_keyboard(key));
        if event.is_down() && !is_on_screen && !["Shift", "Control", "Alt", "Meta"].contains(&event.key()) {
            self.focus.note_keyboard();
            self.check_focus();
        }
        let from = self.focus.node().or(self.overlays.top_modal()).unwrap_or(self.root);
        let backwards = event.modifiers() == Modifiers::SHIFT;
        let tabs = event.is_down() && event.key() == "Tab" && (backwards || event.modifiers() == Modifiers::NONE);
        self.deliver_key(from, event)
            || self.click_by_key(from, event)
            || event.text().is_some_and(|text| self.text(text.to_owned()))
            || { self.tree.chain(from).nth(1) }
                .is_some_and(|parent| self.bubble(parent, |_, _| Event::Key(event.clone())).is_some())
            || self.click_by_shortcut(event)
            || self.offer(|ui, callback| matches!(callback, Callback::Key(tell) if tell.borrow_mut()(ui, event)))
            || tabs && self.tab(backwards)
    }

    fn is_button(&self, key: NodeKey) -> bool {
        self.tree.slots.get(key).is_some_and(|slot| slot.node().interaction() == Interaction::Button)
    }

    /// Space coming up ends the press of a button, whoever uses that.
    fn deliver_key(&mut self, key: NodeKey, event: &KeyEvent) -> bool {
        if event.key() != " " || event.is_down() || !self.is_button(key) {
            return self.deliver(key, &Event::Key(event.clone()));
        }
        let used = self.deliver_end(key, &Event::Key(event.clone()));
        if used {
            self.focus.release_space();
        }
        used
    }

    /// Enter clicks a button as it goes down, and Space as it comes up.
    fn click_by_key(&mut self, key: NodeKey, event: &KeyEvent) -> bool {
        if event.key() == " " && !event.is_down() {
            return self.focus.release_space().map(|button| self.activate(button)).is_some();
        }
        match (event.key(), event.state()) {
            _ if !self.is_button(key) || ![Modifiers::NONE, Modifiers::SHIFT].contains(&event.modifiers()) => {
                return false;
            }
            ("Enter", KeyState::Pressed) => _ = self.activate(key),
            (" ", KeyState::Pressed) if self.focus.node() == Some(key) => self.focus.press_space(key),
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
        let focused = Vec::from_iter(self.focus.node().into_iter().flat_map(|key| self.tree.lineage(key)));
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
        let from = self.overlays.scope(&self.tree).unwrap_or(self.root);
        let found = event.is_down().then(|| self.tree.walk(from, usable).find(matches)).flatten();
        if let Some(key) = found.filter(|_| event.state() == KeyState::Pressed) {
            self.activate(key);
        }
        found.is_some()
    }
}
