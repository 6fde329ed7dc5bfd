//! Follows each finger and mouse button from press to release, and makes gestures of what they do.
//!
//! A contact has one captor at a time. Whatever takes a contact out of the list sends that node its `Release` or its
//! `Cancel`, so each gets exactly one.

use std::time::Duration;

use super::dispatch::Dispatch;
use super::wheel::WheelRun;
use crate::geometry::{PixelPoint, Point};
use crate::input::{Cursor, Pointer};
use crate::render::NodeKey;
use crate::ui::time::clock::Alarm;
use crate::ui::tree::Tree;
use crate::ui::{Event, Interaction, PointerEvent, Ui};

const LONG_PRESS: Duration = Duration::from_millis(500);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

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
    on_disabled: bool,
    /// Where it went down in its captor, unless the user has since scrolled that away.
    spot: Option<Point>,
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
    pub(super) wheel_run: Option<WheelRun>,
}

impl Pointers {
    /// Has the next press count as a first click.
    pub(super) fn forget_clicks(&mut self) {
        self.last_press = None;
    }

    pub fn is_active(&self) -> bool {
        self.mouse.is_some() || !(self.contacts.is_empty() && self.hovered.is_empty() && self.pressed.is_empty())
    }

    pub fn is_down(&self, pointer: Pointer) -> bool {
        self.contacts.iter().any(|contact| contact.pointer == pointer)
    }

    pub fn has_captured(&self, key: NodeKey) -> bool {
        self.contacts.iter().any(|contact| contact.captor == key)
    }

    pub fn note_mouse_left(&mut self) {
        self.mouse = None;
    }

    pub fn note_mouse_at(&mut self, at: PixelPoint) {
        self.mouse = Some(at);
    }

    /// Notes that the user scrolls a node. A finger that rests inside it does not follow what slides away.
    pub fn note_scrolling(&mut self, view: NodeKey, tree: &Tree) {
        for contact in &mut self.contacts {
            contact.spot.take_if(|_| tree.chain(contact.captor).any(|above| above == view));
        }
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
            let moved = slot.ties.mouse != point
                && std::mem::replace(&mut slot.ties.edit().mouse, point) != point
                && slot.placed.list.follows_mouse;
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
        Self {
            pointer,
            captor,
            phase: Phase::Tap,
            start: at,
            at,
            count: 0,
            on_disabled: false,
            spot: None,
            used: false,
        }
    }

    fn event(&self, ui: &Ui, key: NodeKey) -> PointerEvent {
        let [position, start] =
            [self.at, self.start].map(|at| ui.tree.slots.get(key).map_or(Point::ZERO, |slot| slot.local(at)));
        PointerEvent { pointer: self.pointer, position, start, count: self.count, modifiers: ui.dispatch.modifiers() }
    }
}

impl Ui {
    /// Whether a pointer has moved from `start` by more than a hand shakes.
    pub(super) fn is_far(&self, pointer: Pointer, start: PixelPoint, at: PixelPoint) -> bool {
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

    /// Where a tap that rests would be if it had moved with its captor, if that has moved, as when data changes.
    fn carried(&self, contact: Contact) -> Option<Contact> {
        let spot = contact.spot.filter(|_| matches!(contact.phase, Phase::Tap | Phase::LongPressed))?;
        let [x, y] = self.tree.slots.get(contact.captor)?.placed.space?.placement.transform.map(spot);
        let [x, y] = [x as f32 - contact.start.x, y as f32 - contact.start.y];
        let [start, at] = [contact.start, contact.at].map(|at| PixelPoint::new(at.x + x, at.y + y));
        (x.abs().max(y.abs()) > 0.5).then_some(Contact { start, at, ..contact })
    }

    fn is_on_captor(&mut self, contact @ Contact { captor, .. }: Contact) -> bool {
        let Some(Contact { at, .. }) = self.carried(contact) else { return self.is_over(captor, contact.at) };
        let slot = &self.tree.slots[captor];
        let is_out_of_sight = !slot.placed.shown.contains(at.x.floor() as i32, at.y.floor() as i32);
        is_out_of_sight && slot.whole().contains(slot.local(at))
            || self.is_over(captor, at)
            || self.is_over(captor, contact.at)
    }

    /// Whether the node is shown, and neither inert nor under a modal overlay.
    fn is_in_reach(&self, key: NodeKey) -> bool {
        self.tree.is_shown(key)
            && self.tree.chain(key).all(|key| !self.tree.slots[key].node().inert())
            && self.overlays.lets_pointers_reach(&self.tree, key)
    }

    /// Whether it is also enabled.
    pub(super) fn takes_pointers(&self, key: NodeKey) -> bool {
        self.is_in_reach(key) && !self.tree.slots[key].status.disabled
    }

    /// Makes `captor` the owner of a contact, in place of any that has it.
    fn capture(&mut self, contact: Contact, captor: NodeKey) {
        let spot = self.tree.slots.get(captor).map(|slot| slot.local(contact.start));
        self.pointers.take(contact.pointer);
        self.pointers.contacts.push(Contact { captor, spot, ..contact });
    }

    pub(super) fn press(&mut self, pointer: Pointer, at: PixelPoint) -> bool {
        self.cancel(pointer);
        (self.pointers.mouse, self.pointers.wheel_run) = ((!pointer.is_touch()).then_some(at), None);
        let target = self.node_at(at).map(|node| node.0);
        self.commit_composition();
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
        // What heard of the focus may have opened a dialog.
        self.settle();
        let Some(target) = target.filter(|&key| self.is_in_reach(key)) else { return false };

        let repeated = self.pointers.last_press.filter(|(time, last)| {
            let same_device = last.pointer == pointer || last.pointer.is_touch() && pointer.is_touch();
            same_device && self.clock.now() - *time <= DOUBLE_CLICK && !self.is_far(pointer, last.start, at)
        });
        let count = repeated.map_or(1, |(_, last)| last.count.saturating_add(1));
        let (on_disabled, used) = (self.tree.slots[target].status.disabled, self.blocks(target));
        let contact = Contact { count, on_disabled, used, ..Contact::new(pointer, target, at) };
        self.pointers.last_press = Some((self.clock.now(), contact));
        if on_disabled {
            self.capture(contact, target);
            return used;
        }
        if pointer.is_primary() {
            self.clock.set(Alarm::LongPress(pointer), LONG_PRESS);
        }
        // Each node has the contact while it is asked, so one that its own callback removes or covers is told.
        let mut is_cancelled = false;
        let user = self.bubble_by(target, |ui, key| {
            if is_cancelled && !ui.takes_pointers(key) {
                return false;
            }
            ui.capture(Contact { used: true, ..contact }, key);
            let is_used = ui.deliver(key, &Event::Press(contact.event(ui, key)));
            is_cancelled |= !ui.pointers.is_down(pointer);
            is_used
        });
        match user {
            Some(_) => {}
            None if is_cancelled => _ = self.pointers.take(pointer),
            None => self.capture(contact, target),
        }
        used || user.is_some()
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
        let own = self.pointers.find(pointer)?;
        let (has_moved, before) = (std::mem::replace(&mut own.at, at) != at, *own);
        if !has_moved {
            return Some(before.used);
        }
        if before.phase == Phase::Tap && pointer.is_primary() && self.is_far(pointer, before.start, at) {
            self.start_drag(Contact { phase: Phase::Strayed, ..before });
        }
        let Some(&mut contact) = self.pointers.find(pointer) else { return Some(true) };
        let event = Event::Move(contact.event(self, contact.captor));
        Some(!contact.on_disabled && self.deliver(contact.captor, &event) || contact.used)
    }

    /// Offers a contact that has gone far to its captor and each ancestor.
    fn start_drag(&mut self, contact @ Contact { pointer, captor, .. }: Contact) {
        self.clock.cancel(Alarm::LongPress(pointer));
        self.capture(contact, captor);
        let offer = |event: fn(_) -> _| self.bubble(captor, |ui, key| event(contact.event(ui, key)));
        let Some(taker) = [Event::DragStart, Event::DragUnclaimed].into_iter().find_map(offer) else { return };
        if taker != captor {
            self.cancel(pointer);
            self.undo_grab(pointer);
            self.pointers.note_scrolling(taker, &self.tree);
        } else if !self.pointers.is_down(pointer) {
            return;
        }
        self.capture(Contact { phase: Phase::Drag, on_disabled: false, used: true, ..contact }, taker);
    }

    pub(super) fn release(&mut self, pointer: Pointer, at: PixelPoint) -> bool {
        if !pointer.is_touch() {
            self.pointers.mouse = Some(at);
        }
        let was_used = self.drag(pointer, at) == Some(true);
        self.clock.cancel(Alarm::LongPress(pointer));
        if self.pointers.is_down(pointer) {
            // The last move may have led to a change that cancels it.
            self.settle();
        }
        let Some(contact @ Contact { captor, .. }) = self.pointers.take(pointer) else { return was_used };
        if contact.on_disabled {
            return contact.used;
        }
        let clicks =
            pointer.is_primary() && matches!(contact.phase, Phase::Tap | Phase::Strayed) && self.is_on_captor(contact);
        let contact = self.carried(contact).unwrap_or(contact);
        let released = self.deliver_end(captor, &Event::Release(contact.event(self, captor)));
        let clicked = clicks && self.bubble(captor, |ui, key| Event::Click(contact.event(ui, key))).is_some();
        contact.used || released || clicked
    }

    pub(super) fn cancel(&mut self, pointer: Pointer) -> bool {
        self.clock.cancel(Alarm::LongPress(pointer));
        let Some(contact) = self.pointers.take(pointer) else { return false };
        if !contact.on_disabled {
            self.deliver_end(contact.captor, &Event::Cancel(pointer));
        }
        contact.used
    }

    /// Ends the contacts with these captors, which are told when callbacks may next run.
    pub(super) fn cancel_where(&mut self, is_lost: impl Fn(&Ui, NodeKey) -> bool) {
        self.cancel_contacts(|ui, contact| is_lost(ui, contact.captor));
    }

    fn cancel_contacts(&mut self, is_lost: impl Fn(&Ui, &Contact) -> bool) {
        let mut index = 0;
        while let Some(kept) = self.pointers.contacts[index..].iter().position(|contact| is_lost(self, contact)) {
            index += kept;
            let Contact { pointer, captor, on_disabled, .. } = self.pointers.contacts.remove(index);
            self.clock.cancel(Alarm::LongPress(pointer));
            if !on_disabled {
                self.dispatch.owe(captor, Event::Cancel(pointer));
            }
        }
    }

    pub(in crate::ui) fn long_press(&mut self, pointer: Pointer) {
        let Some(&mut contact) = self.pointers.find(pointer) else { return };
        if self.bubble(contact.captor, |ui, key| Event::LongPress(contact.event(ui, key))).is_some()
            && let Some(contact) = self.pointers.find(pointer)
        {
            (contact.phase, contact.used) = (Phase::LongPressed, true);
        }
    }

    /// Ends the contacts whose captors have been hidden, disabled, made inert or covered.
    pub(in crate::ui) fn cancel_lost_contacts(&mut self) {
        self.cancel_contacts(|ui, own| match own.on_disabled {
            true => !ui.is_in_reach(own.captor),
            false => !ui.takes_pointers(own.captor),
        });
    }

    /// Works out which nodes are hovered and pressed, now that the tree has been placed.
    pub(in crate::ui) fn follow_pointers(&mut self) {
        let mut pressed = Keys::from_iter(self.focus.pressed_by_space());
        for index in 0..self.pointers.contacts.len() {
            let contact @ Contact { pointer, captor, phase, on_disabled, .. } = self.pointers.contacts[index];
            if pointer.is_primary() && !on_disabled && (phase == Phase::Drag || self.is_on_captor(contact)) {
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
        let mut lineage = self.tree.lineage(key).map(|key| &self.tree.slots[key]);
        let set = lineage.find_map(|slot| slot.look().map_or(slot.node().cursor(), |look| look.cursor));
        set.unwrap_or(match slot.node().interaction() {
            _ if slot.status.disabled => Cursor::Default,
            Interaction::Button => Cursor::Pointer,
            Interaction::Text => Cursor::Text,
            Interaction::None | Interaction::Pointer | Interaction::Focus | Interaction::Keyboard => Cursor::Default,
        })
    }
}
