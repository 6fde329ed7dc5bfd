//! Takes input, and hands events to nodes.

use std::collections::VecDeque;
use std::time::Duration;

use crate::geometry::PixelPoint;
use crate::input::{Input, Modifiers};
use crate::render::NodeKey;
use crate::ui::callbacks::Callback;
use crate::ui::{CallbackId, Context, Event, NodeId, Ui};

#[derive(Default)]
pub(in crate::ui) struct Dispatch {
    modifiers: Modifiers,
    /// Events that came of a change to the tree, and wait for a time when callbacks may run.
    pending: VecDeque<Pending>,
    last_input: Duration,
    pub quitting: bool,
    witness: Option<Witness>,
}

/// Gets all input first, and passes it on to [`Ui::input_past_witness`].
type Witness = fn(&mut Ui, Input) -> bool;

struct Pending {
    key: NodeKey,
    event: Event,
    /// Whether it ends a press, and so must arrive even if its node is removed first.
    is_owed: bool,
}

impl Dispatch {
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// When the user last did something.
    pub fn last_input(&self) -> Duration {
        self.last_input
    }

    /// Has events delivered at the next time when callbacks may run.
    pub fn post(&mut self, events: impl IntoIterator<Item = (NodeKey, Event)>) {
        self.pending.extend(events.into_iter().map(|(key, event)| Pending { key, event, is_owed: false }));
    }

    /// The same for an event that ends a press.
    pub fn owe(&mut self, key: NodeKey, event: Event) {
        self.pending.push_back(Pending { key, event, is_owed: true });
    }

    /// The nodes that have yet to hear that a press has ended.
    pub fn owed(&self) -> impl Iterator<Item = NodeKey> {
        self.pending.iter().filter(|own| own.is_owed).map(|own| own.key)
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }
}

impl Ui {
    /// Takes something that the user did, and tells whether it was used. A game passes on to its world what was not.
    ///
    /// Input that is given from inside a callback is handled when that callback has returned, and counts as unused.
    ///
    /// ```
    /// use rimlight::{Button, Input, Label, PixelPoint, Pointer, Ui};
    ///
    /// let mut ui = Ui::new();
    /// ui.add(ui.root(), Button::new("Pause"));
    /// ui.add(ui.root(), Label::new("Score").with_position(200.0, 0.0));
    /// assert!(ui.input(Input::Press(Pointer::Touch(0), PixelPoint::new(20.0, 10.0))));
    /// assert!(!ui.input(Input::Press(Pointer::Touch(1), PixelPoint::new(210.0, 10.0))));
    /// ```
    pub fn input(&mut self, input: impl Into<Input>) -> bool {
        self.dispatch.witness.unwrap_or(Self::input_past_witness)(self, input.into())
    }

    pub(crate) fn input_past_witness(&mut self, input: Input) -> bool {
        self.take_from_user(|ui| ui.take_input(input))
    }

    #[cfg(feature = "data")]
    pub(crate) fn set_witness(&mut self, witness: Option<Witness>) {
        self.dispatch.witness = witness;
    }

    pub(in crate::ui) fn take_from_user(&mut self, take: impl FnOnce(&mut Ui) -> bool + 'static) -> bool {
        let used = self.run(|ui| {
            ui.dispatch.last_input = ui.clock.now();
            ui.restart_idle_timers();
            ui.deliver_pending();
            let used = take(ui);
            ui.focus.end_grab_if_released(&ui.pointers);
            ui.deliver_pending();
            used
        });
        used.unwrap_or(false)
    }

    fn take_input(&mut self, input: Input) -> bool {
        match input {
            Input::Move(_, at) | Input::Press(_, at) | Input::Wheel(at, _) if !(at.x + at.y).is_finite() => false,
            Input::Release(pointer, at) if !(at.x + at.y).is_finite() => self.cancel(pointer),
            Input::Key(event) => self.key(&event),
            Input::Text(text) => self.text(text),
            Input::Compose(text, cursor) => self.compose(text, cursor),
            Input::Modifiers(modifiers) => {
                self.dispatch.modifiers = modifiers;
                false
            }
            Input::Move(pointer, at) => self.move_pointer(pointer, at) || self.is_shielded(at),
            Input::Press(pointer, at) => self.is_shielded(at) | self.press(pointer, at),
            Input::Release(pointer, at) => self.is_shielded(at) | self.release(pointer, at),
            Input::Cancel(pointer) => self.cancel(pointer),
            Input::Leave => {
                self.pointers.note_mouse_left();
                false
            }
            Input::FocusLost => {
                self.commit_composition();
                self.cancel_where(|_, _| true);
                self.pointers.forget_clicks();
                self.release_keys();
                self.dispatch.modifiers = Modifiers::NONE;
                false
            }
            Input::Wheel(at, wheel) => self.wheel(at, wheel) || self.is_shielded(at),
            Input::CloseRequested => {
                let used =
                    self.offer(|ui, callback| matches!(callback, Callback::Close(ask) if ask.borrow_mut()(ui, &())));
                self.dispatch.quitting |= !used;
                used
            }
        }
    }

    /// Whether a modal overlay keeps a pointer at this point from all that lies under the UI.
    fn is_shielded(&mut self, at: PixelPoint) -> bool {
        self.modal().is_some() && self.viewport().contains(at)
    }

    /// Has the window close, and `Window::run` return, once the running callback has.
    pub fn quit(&mut self) {
        self.dispatch.quitting = true;
    }

    /// Whether [`quit`](Self::quit) has been called, or a request to close went unused. A loop of your own should end.
    pub fn has_quit(&self) -> bool {
        self.dispatch.quitting
    }

    /// Brings hover and focus up to date, and tells the nodes. What that leads to in turn waits for the next time, so
    /// that a node which moves away when the mouse enters it cannot hold up the frame.
    pub(in crate::ui) fn deliver_pending(&mut self) {
        if self.pointers.is_active() || self.focus.node().is_some() {
            self.settle();
        }
        for _ in 0..self.dispatch.pending.len() {
            let Some(Pending { key, event, is_owed }) = self.dispatch.pending.pop_front() else { break };
            if event == Event::Blur && self.composition.is_open_in(key) {
                self.commit_composition();
            }
            if is_owed {
                self.deliver_end(key, &event);
            } else {
                self.deliver(key, &event);
            }
        }
    }

    /// Gives an event to a node's callbacks, and then to its widget, until one uses it. Once a node is disabled, it hears
    /// only of what has ended, or would close it.
    pub(in crate::ui) fn deliver(&mut self, key: NodeKey, event: &Event) -> bool {
        let ending = matches!(event, Event::Leave | Event::Blur | Event::Wake | Event::PressOutside)
            || matches!(event, Event::Key(own) if own.key() == "Escape" && self.overlays.top_modal() == Some(key));
        if self.tree.slots.get(key).is_none_or(|slot| slot.status.disabled && !ending) {
            return false;
        }
        let is_taken =
            self.event_listeners(key).into_iter().any(|id| self.tree.contains(key) && self.tell_listener(id, event));
        is_taken || self.tell_widget(key, event)
    }

    pub(super) fn event_listeners(&self, key: NodeKey) -> Vec<CallbackId> {
        let slot = &self.tree.slots[key];
        if slot.event_listeners > 0 { slot.ties.listeners.clone() } else { Vec::new() }
    }

    pub(super) fn tell_listener(&mut self, id: CallbackId, event: &Event) -> bool {
        matches!(self.callbacks.get(id), Some(Callback::Event(_, tell)) if tell.borrow_mut()(self, event))
    }

    /// Gives an event to a node's widget alone.
    pub(in crate::ui) fn tell_widget(&mut self, key: NodeKey, event: &Event) -> bool {
        let Some(slot) = self.tree.slots.get_mut(key) else { return false };
        let (fonts, clock, callbacks) = (&mut self.fonts, &mut self.clock, &mut self.callbacks);
        let view = crate::ui::tree::view!(slot, &self.settings.theme);
        let (clipboard, listeners) = (&mut self.clipboard, &slot.ties.listeners);
        let mut context = Context { node: NodeId(key), view, fonts, clock, callbacks, clipboard, listeners };
        let used = slot.node.node_mut().event(event, &mut context);
        self.tree.mark(key);
        used
    }

    /// Gives a node, and then each of its ancestors, the event that `event` makes for it. Returns the one that used it.
    pub(super) fn bubble(&mut self, from: NodeKey, event: impl Fn(&Ui, NodeKey) -> Event) -> Option<NodeKey> {
        self.bubble_by(from, |ui, key| ui.deliver(key, &event(ui, key)))
    }

    /// The first of a node and its ancestors for which `ask` holds.
    pub(super) fn bubble_by(
        &mut self,
        from: NodeKey,
        mut ask: impl FnMut(&mut Ui, NodeKey) -> bool,
    ) -> Option<NodeKey> {
        let lineage: smallvec::SmallVec<[NodeKey; 16]> = self.tree.chain(from).collect();
        lineage.into_iter().find(|&key| self.tree.slots.contains_key(key) && ask(self, key))
    }
}
