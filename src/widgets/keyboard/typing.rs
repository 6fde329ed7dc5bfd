//! Turns what is done to keys into the input of a real keyboard.

use std::iter::successors;
use std::time::Duration;

use super::Keyboard;
use super::casing::Casing;
use super::notation::Function;
use crate::{CallbackId, Handle, Input, Interaction, KeyEvent, KeyState, Modifiers, NodeId, Point, Pointer, Ui};

const REPEAT_DELAY: Duration = Duration::from_millis(450);
const REPEAT_PERIOD: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Shift {
    #[default]
    Off,
    /// For the next key, or for as long as it is held.
    On,
    Locked,
}

impl Shift {
    /// What a key types. As on a real keyboard, Caps Lock leaves digits and signs alone.
    pub fn pick(self, plain: &str, shifted: Option<&str>, casing: Casing) -> String {
        let shifted = shifted.map_or_else(|| casing.capital(plain), str::to_owned);
        let is_letter = plain.starts_with(char::is_alphabetic) && shifted.starts_with(char::is_alphabetic);
        if self == Self::On || self == Self::Locked && is_letter { shifted } else { plain.to_owned() }
    }

    fn modifiers(self) -> Modifiers {
        if self == Self::On { Modifiers::SHIFT } else { Modifiers::NONE }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    /// `again` is the second of a double tap.
    Press {
        again: bool,
    },
    /// A long press, which went down at this point.
    Hold(Pointer, Point),
    Slide(Pointer, Point),
    /// One pointer came up at this point, or was cancelled.
    Lift(Pointer, Option<Point>),
    /// The last has.
    Release,
}

/// What the user has made of a keyboard.
#[derive(Clone, Debug, Default)]
pub(super) struct Typing {
    pub page: usize,
    pub shift: Shift,
    /// While Shift is held, whether anything has been typed with it.
    chord: Option<bool>,
    /// The field that it last typed into.
    field: Option<NodeId>,
}

/// A key that is down, and repeats.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    key: NodeId,
    name: &'static str,
    timer: CallbackId,
}

pub(super) fn takes_text(ui: &Ui, node: NodeId) -> bool {
    ui.get(node).is_some_and(|node| node.interaction() == Interaction::Text && !node.semantics().read_only)
}

pub(super) fn strike(ui: &mut Ui, name: &str, modifiers: Modifiers) {
    for state in [KeyState::Pressed, KeyState::Released] {
        ui.input(KeyEvent::new(name, state).with_modifiers(modifiers));
    }
}

/// Gives the focus to the first field at or below `node` that takes it.
fn focus_field_in(ui: &mut Ui, node: NodeId, searched: Option<NodeId>) -> bool {
    let children: Vec<_> = ui.get(node).into_iter().flat_map(|_| ui.children(node)).collect();
    takes_text(ui, node) && ui.set_focus(node)
        || children.into_iter().any(|child| Some(child) != searched && focus_field_in(ui, child, None))
}

impl Keyboard {
    pub(super) fn hear(ui: &mut Ui, own: Handle<Self>, key: NodeId, function: &Function, gesture: Gesture) {
        if ui.get(own).is_none() {
            return;
        }
        match (function, gesture) {
            (Function::Shift, _) => ui[own].typing.work_shift(gesture),
            (_, Gesture::Press { .. }) => Self::press(ui, own, key, function),
            (_, Gesture::Hold(pointer, start)) => Self::open_picker(ui, own, key, pointer, start),
            (_, Gesture::Slide(pointer, at)) => _ = Self::slide(ui, own, key, pointer, at),
            (_, Gesture::Lift(pointer, at)) => Self::lift(ui, own, key, pointer, at),
            (_, Gesture::Release) if ui[own].repeat.as_ref().is_some_and(|repeat| repeat.key == key) => {
                Self::stop_repeating(ui, own);
            }
            _ => {}
        }
    }

    fn press(ui: &mut Ui, own: Handle<Self>, key: NodeId, function: &Function) {
        Self::stop_repeating(ui, own);
        Self::let_go(ui, own);
        let shift = ui[own].typing.shift;
        let name = match function {
            Function::Type { plain, shifted } => return Self::type_text(ui, own, key, plain, shifted.as_deref()),
            Function::Space => " ",
            Function::Enter => "Enter",
            Function::Tab => "Tab",
            Function::Backspace => return Self::start_repeating(ui, own, key, "Backspace"),
            Function::Left => return Self::start_repeating(ui, own, key, "ArrowLeft"),
            Function::Right => return Self::start_repeating(ui, own, key, "ArrowRight"),
            Function::Page(name) => return ui[own].turn_to(name),
            Function::CapsLock => {
                return ui[own].typing.shift = if shift == Shift::Locked { Shift::Off } else { Shift::Locked };
            }
            Function::Hide => return ui.clear_focus(),
            Function::Shift | Function::Gap => return,
        };
        Self::find_field(ui, own);
        if let Some(own) = ui.get_mut(own) {
            own.typing.use_shift();
        }
        strike(ui, name, if *function == Function::Tab { shift.modifiers() } else { Modifiers::NONE });
    }

    fn type_text(ui: &mut Ui, own: Handle<Self>, key: NodeId, plain: &str, shifted: Option<&str>) {
        let shift = ui[own].typing.shift;
        Self::find_field(ui, own);
        let Some(keyboard) = ui.get_mut(own) else { return };
        keyboard.typing.use_shift();
        let casing = Self::casing(ui, own);
        let text = shift.pick(plain, shifted, casing);
        Self::hold(ui, own, key, [plain, &text], shift, casing);
        // Such text as `.com` is no key's name.
        if text.chars().nth(1).is_some() {
            ui.input(Input::Text(text));
        } else {
            strike(ui, &text, shift.modifiers());
        }
    }

    pub(super) fn casing(ui: &Ui, own: Handle<Self>) -> Casing {
        let last = ui[own].typing.field.filter(|&field| ui.get(field).is_some());
        Casing::of(ui, own.into(), ui.focus().filter(|&node| takes_text(ui, node)).or(last))
    }

    fn turn_to(&mut self, name: &str) {
        let page = self.shown_layout().pages().iter().position(|page| page.name == name).unwrap_or(0);
        let shift = if self.typing.shift == Shift::Locked { Shift::Locked } else { Shift::Off };
        self.typing = Typing { page, shift, chord: None, ..self.typing };
    }

    /// A pad in the flow must not go dead when a stray touch drops the focus. It returns that to the field that it last
    /// typed into, or else to the nearest.
    fn find_field(ui: &mut Ui, own: Handle<Self>) {
        let has_field = |ui: &Ui| ui.focus().filter(|&node| takes_text(ui, node));
        if has_field(ui).is_none() && !ui[own].docked && !ui[own].typing.field.is_some_and(|last| ui.set_focus(last)) {
            let lineage: Vec<_> =
                successors(Some(own.into()), |&node| ui.get(node).and_then(|_| ui.parent(node))).collect();
            _ = lineage.windows(2).any(|pair| focus_field_in(ui, pair[1], Some(pair[0])));
        }
        let field = has_field(ui);
        if let Some(own) = ui.get_mut(own) {
            own.typing.field = field;
        }
    }

    fn start_repeating(ui: &mut Ui, own: Handle<Self>, key: NodeId, name: &'static str) {
        Self::find_field(ui, own);
        Self::send_and_repeat(ui, own, key, name, KeyState::Pressed);
    }

    fn send_and_repeat(ui: &mut Ui, own: Handle<Self>, key: NodeId, name: &'static str, state: KeyState) {
        ui.input(KeyEvent::new(name, state));
        let delay = if state == KeyState::Pressed { REPEAT_DELAY } else { REPEAT_PERIOD };
        let timer = ui.after(delay, move |ui| match ui.get(own) {
            None => _ = ui.input(KeyEvent::new(name, KeyState::Released)),
            // A key that has been removed hears of no release.
            Some(_) if ui.get(key).is_none() || !ui.view(key).is_pressed() => Self::stop_repeating(ui, own),
            Some(_) => Self::send_and_repeat(ui, own, key, name, KeyState::Repeated),
        });
        if let Some(own) = ui.get_mut(own) {
            own.repeat = Some(Repeat { key, name, timer });
        }
    }

    fn stop_repeating(ui: &mut Ui, own: Handle<Self>) {
        if let Some(Repeat { name, timer, .. }) = ui[own].repeat.take() {
            ui.remove_callback(timer);
            ui.input(KeyEvent::new(name, KeyState::Released));
        }
    }
}

impl Typing {
    fn work_shift(&mut self, gesture: Gesture) {
        self.shift = match (gesture, self.shift, self.chord) {
            (Gesture::Press { .. }, Shift::Off, _) => Shift::On,
            (Gesture::Press { again: true }, Shift::On, _) | (Gesture::Hold(..), Shift::On, Some(false)) => {
                Shift::Locked
            }
            (Gesture::Press { .. }, ..) | (Gesture::Release, _, Some(true)) => Shift::Off,
            (_, shift, _) => shift,
        };
        match gesture {
            Gesture::Press { .. } => self.chord = Some(false),
            Gesture::Release => self.chord = None,
            Gesture::Hold(..) | Gesture::Slide(..) | Gesture::Lift(..) => {}
        }
    }

    fn use_shift(&mut self) {
        match &mut self.chord {
            Some(typed) => *typed = true,
            None if self.shift == Shift::On => self.shift = Shift::Off,
            None => {}
        }
    }
}
