//! Follows each finger and mouse button from press to release, and makes gestures of what they do.

use std::time::Duration;

use super::dispatch::Dispatch;
use crate::geometry::{PixelPoint, Point};
use crate::input::{Cursor, Pointer, Wheel};
use crate::render::NodeKey;
use crate::ui::time::clock::Alarm;
use crate::ui::tree::Tree;
use crate::ui::{Event, Interaction, PointerEvent, Ui};

const LONG_PRESS: Duration = Duration::from_millis(500);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// The design units that one notch of a wheel scrolls.
const NOTCH: f32 = 48.0;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// It has not gone far.
    Tap,
    /// It has gone far, and nothing wanted a drag. It may still click.
    Strayed,
    Drag,
    /// Its long press was used.
    LongPressed,
}

/// A pointer that is down on a node.
#[derive(Clone, Copy)]
struct Contact {
    pointer: Pointer,
    captor: NodeKey,
    phase: Phase,
    start: PixelPoint,
    at: PixelPoint,
    count: u32,
    /// Whether it went down on something disabled. An ancestor may then take its drag, and nothing else comes of it.
    inert: bool,
    /// Whether the UI keeps this pointer's input from a game.
    used: bool,
}

type Keys = smallvec::SmallVec<[NodeKey; 12]>;

#[derive(Default)]
pub(in crate::ui) struct Pointers {
    mouse: Option<PixelPoint>,
    contacts: Vec<Contact>,
    /// The sensitive nodes under the mouse, innermost first.
    hovered: Keys,
    pressed: Keys,
    last_press: Option<(Duration, Contact)>,
}

impl Pointers {
    pub fn is_active(&self) -> bool {
        self.mouse.is_some() || !(self.contacts.is_empty() && self.hovered.is_empty() && self.pressed.is_empty())
    }

    pub fn is_down(&self, pointer: Pointer) -> bool {
        self.contacts.iter().any(|contact| contact.pointer == pointer)
    }

    pub fn note_mouse_left(&mut self) {
        self.mouse = None;
    }

    /// The nodes on which pointers are down.
    pub fn captors(&self) -> impl Iterator<Item = NodeKey> {
        self.contacts.iter().map(|contact| contact.captor)
    }

    fn find(&mut self, pointer: Pointer) -> Option<&mut Contact> {
        self.contacts.iter_mut().find(|contact| contact.pointer == pointer)
    }

    fn take(&mut self, pointer: Pointer) -> Option<Contact> {
        self.contacts.extract_if(.., |contact| contact.pointer == pointer).next()
    }

    /// Cancels the contacts whose nodes have been removed, hidden or disabled.
    fn cancel_lost(&mut self, tree: &Tree, dispatch: &mut Dispatch) {
        let is_lost = |contact: &mut Contact| {
            !tree.is_shown(contact.captor) || !contact.inert && tree.slots[contact.captor].status.disabled
        };
        dispatch.post(self.contacts.extract_if(.., is_lost).map(|lost| (lost.captor, Event::Cancel(lost.pointer))));
    }

    /// Makes these the hovered and the pressed nodes, and tells and repaints those for which that is a change.
    fn set_states(&mut self, hovered: Keys, pressed: Keys, tree: &mut Tree, dispatch: &mut Dispatch) {
        let left = self.hovered.iter().filter(|key| !hovered.contains(key)).map(|&key| (key, Event::Leave));
        let entered = hovered.iter().rev().filter(|key| !self.hovered.contains(key)).map(|&key| (key, Event::Enter));
        dispatch.post(left.chain(entered));
        for &key in [&self.hovered, &self.pressed, &hovered, &pressed].into_iter().flatten() {
            let Some(slot) = tree.slots.get_mut(key) else { continue };
            let [is_hovered, is_pressed] =
                [&hovered, &pressed].map(|list| list.contains(&key) && !slot.status.disabled);
            let point = self.mouse.filter(|_| is_hovered).map(|at| slot.local(at));
            let moved = std::mem::replace(&mut slot.mouse, point) != point && slot.placed.list.follows_mouse;
            if moved || (slot.status.hovered, slot.status.pressed) != (is_hovered, is_pressed) {
                (slot.status.hovered, slot.status.pressed) = (is_hovered, is_pressed);
                tree.repaint(key);
            }
        }
        (self.hovered, self.pressed) = (hovered, pressed);
    }
}

impl Contact {
    fn new(pointer: Pointer, captor: NodeKey, at: PixelPoint) -> Self {
        Self { pointer, captor, phase: Phase::Tap, start: at, at, count: 0, inert: false, used: false }
    }

    fn event(&self, ui: &Ui, key: NodeKey) -> PointerEvent {
        let [position, start] =
            [self.at, self.start].map(|at| ui.tree.slots.get(key).map_or(Point::ZERO, |slot| slot.local(at)));
        PointerEvent { pointer: self.pointer, position, start, count: self.count, modifiers: ui.dispatch.modifiers() }
    }
}

impl Ui {
    /// Whether a pointer has moved from `start` by more than a hand shakes.
    fn is_far(&self, pointer: Pointer, start: PixelPoint, at: PixelPoint) -> bool {
        let slop = self.scale_factor() * if pointer.is_touch() { 10.0 } else { 4.0 };
        (at.x - start.x).abs().max((at.y - start.y).abs()) > slop
    }

    /// Whether a widget, as opposed to a callback that may only watch, takes pointers at this node or above it.
    fn blocks(&self, key: NodeKey) -> bool {
        self.tree.lineage(key).any(|key| self.tree.slots[key].node().interaction() != Interaction::None)
    }

    fn is_over(&mut self, key: NodeKey, at: PixelPoint) -> bool {
        self.hit(at).is_some_and(|hit| self.tree.chain(hit).any(|above| above == key))
    }

    pub(super) fn press(&mut self, pointer: Pointer, at: PixelPoint) -> bool {
        self.cancel(pointer);
        self.pointers.mouse = (!pointer.is_touch()).then_some(at);
        let target = self.node_at(at).map(|node| node.0);
        if let (None, Some(modal)) = (target, self.overlays.top_modal()) {
            return self.viewport().contains(at) && self.deliver(modal, &Event::PressOutside);
        }
        if self.viewport().contains(at) {
            self.focus.note_pointer();
            if pointer.is_primary() {
                self.focus_by_pointer(pointer, target);
            }
        }
        self.deliver_pending();
        let Some(target) = target.filter(|&key| self.tree.slots.contains_key(key)) else { return false };

        let repeated = self.pointers.last_press.filter(|(time, last)| {
            let same_device = last.pointer == pointer || last.pointer.is_touch() && pointer.is_touch();
            same_device && self.clock.now() - *time <= DOUBLE_CLICK && !self.is_far(pointer, last.start, at)
        });
        let count = repeated.map_or(1, |(_, last)| last.count.saturating_add(1));
        let (contact, blocks) = (Contact { count, ..Contact::new(pointer, target, at) }, self.blocks(target));
        let inert = self.tree.slots[target].status.disabled;
        let user = if inert { None } else { self.bubble(target, |ui, key| Event::Press(contact.event(ui, key))) };
        let contact = Contact { inert, captor: user.unwrap_or(target), used: blocks || user.is_some(), ..contact };
        self.pointers.last_press = Some((self.clock.now(), contact));
        self.pointers.contacts.push(contact);
        if pointer.is_primary() && !inert {
            self.clock.set(Alarm::LongPress(pointer), LONG_PRESS);
        }
        contact.used
    }

    pub(super) fn move_pointer(&mut self, pointer: Pointer, at: PixelPoint) -> bool {
        if pointer.is_touch() {
            return self.drag(pointer, at) == Some(true);
        }
        self.pointers.mouse = Some(at);
        let drags = [Pointer::Mouse, Pointer::RightButton, Pointer::MiddleButton].map(|button| self.drag(button, at));
        if drags != [None; 3] {
            return drags.contains(&Some(true));
        }
        self.deliver_pending();
        let Some(&target) = self.pointers.hovered.first() else { return false };
        let (contact, blocks) = (Contact::new(Pointer::Mouse, target, at), self.blocks(target));
        self.bubble(target, |ui, key| Event::Hover(contact.event(ui, key))).is_some() || blocks
    }

    /// Moves a pointer if it is down, and tells whether it is in use.
    fn drag(&mut self, pointer: Pointer, at: PixelPoint) -> Option<bool> {
        let mut contact = *self.pointers.find(pointer)?;
        if std::mem::replace(&mut contact.at, at) == at {
            return Some(contact.used);
        }
        if contact.phase == Phase::Tap && pointer.is_primary() && self.is_far(pointer, contact.start, at) {
            self.clock.cancel(Alarm::LongPress(pointer));
            contact.phase = Phase::Strayed;
            let offer = |event: fn(_) -> _| self.bubble(contact.captor, |ui, key| event(contact.event(ui, key)));
            if let Some(taker) = [Event::DragStart, Event::DragUnclaimed].into_iter().find_map(offer) {
                if taker != contact.captor {
                    self.deliver(contact.captor, &Event::Cancel(pointer));
                    self.undo_grab(pointer);
                }
                contact = Contact { captor: taker, phase: Phase::Drag, inert: false, used: true, ..contact };
            }
        }
        *self.pointers.find(pointer)? = contact;
        Some(
            !contact.inert && self.deliver(contact.captor, &Event::Move(contact.event(self, contact.captor)))
                || contact.used,
        )
    }

    pub(super) fn release(&mut self, pointer: Pointer, at: PixelPoint) -> bool {
        if !pointer.is_touch() {
            self.pointers.mouse = Some(at);
        }
        self.drag(pointer, at);
        self.clock.cancel(Alarm::LongPress(pointer));
        let Some(contact @ Contact { captor, .. }) = self.pointers.take(pointer) else { return false };
        if contact.inert {
            return contact.used;
        }
        self.settle();
        let clicks = pointer.is_primary()
            && matches!(contact.phase, Phase::Tap | Phase::Strayed)
            && self.is_over(captor, at)
            && !self.tree.slots[captor].status.disabled;
        let released = self.deliver(captor, &Event::Release(contact.event(self, captor)));
        let clicked = clicks && self.bubble(captor, |ui, key| Event::Click(contact.event(ui, key))).is_some();
        contact.used || released || clicked
    }

    pub(super) fn cancel(&mut self, pointer: Pointer) -> bool {
        self.clock.cancel(Alarm::LongPress(pointer));
        let Some(contact) = self.pointers.take(pointer) else { return false };
        self.deliver(contact.captor, &Event::Cancel(pointer));
        contact.used
    }

    pub(in crate::ui) fn long_press(&mut self, pointer: Pointer) {
        let Some(&mut contact) = self.pointers.find(pointer) else { return };
        if self.bubble(contact.captor, |ui, key| Event::LongPress(contact.event(ui, key))).is_some()
            && let Some(contact) = self.pointers.find(pointer)
        {
            (contact.phase, contact.used) = (Phase::LongPressed, true);
        }
    }

    pub(super) fn wheel(&mut self, at: PixelPoint, wheel: Wheel) -> bool {
        self.pointers.mouse = Some(at);
        let Some(target) = self.node_at(at).map(|node| node.0) else { return false };
        let (contact, clamp) = (Contact::new(Pointer::Mouse, target, at), |at| crate::limits::COORDINATE.clamp(at));
        let event = |ui: &Ui, key| {
            let event = contact.event(ui, key);
            let Point { x, y } = match wheel {
                Wheel::Notches(x, y) => Point::new(x * NOTCH, y * NOTCH),
                Wheel::Pixels(x, y) => ui.tree.slots[key].local(PixelPoint::new(at.x + x, at.y + y)) - event.position,
            };
            Event::Wheel(event, Point::new(clamp(x), clamp(y)))
        };
        self.bubble(target, event).is_some()
    }

    /// Works out which nodes are hovered and pressed, now that the tree has been placed.
    pub(in crate::ui) fn follow_pointers(&mut self) {
        self.pointers.cancel_lost(&self.tree, &mut self.dispatch);
        let mut pressed = Keys::from_iter(self.focus.pressed_by_space());
        for index in 0..self.pointers.contacts.len() {
            let Contact { pointer, captor, phase, at, inert, .. } = self.pointers.contacts[index];
            if pointer.is_primary() && !inert && (phase == Phase::Drag || self.is_over(captor, at)) {
                pressed.push(captor);
            }
        }
        let mut under = self.pointers.mouse.and_then(|at| self.hit(at));
        if let Some(contact) = self.pointers.find(Pointer::Mouse) {
            under = Some(contact.captor).filter(|captor| pressed.contains(captor));
        }
        let lineage = under.into_iter().flat_map(|key| self.tree.chain(key));
        let hovered = lineage.filter(|&key| self.tree.slots[key].is_sensitive()).collect();
        self.pointers.set_states(hovered, pressed, &mut self.tree, &mut self.dispatch);
    }

    /// What the mouse should look like where it is. A window shows it.
    pub fn cursor(&mut self) -> Cursor {
        self.settle();
        let key = self.pointers.hovered.first().copied().unwrap_or(self.root);
        let slot = &self.tree.slots[key];
        let set = self.tree.lineage(key).find_map(|key| self.tree.slots[key].node().cursor());
        set.unwrap_or(match slot.node().interaction() {
            _ if slot.status.disabled => Cursor::Default,
            Interaction::Button => Cursor::Pointer,
            Interaction::Text => Cursor::Text,
            Interaction::None | Interaction::Pointer | Interaction::Focus | Interaction::Keyboard => Cursor::Default,
        })
    }
}
