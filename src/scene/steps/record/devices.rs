//! The steps that give an input again.

use crate::limits::COORDINATE;
use crate::scene::apply::pointing::BUTTONS;
use crate::scene::apply::raw_input::{INPUT, KEY_STATES, SCREEN_KEY, WORDS};
use crate::{Data, Input, KeyEvent, KeyState, Modifiers, PixelPoint, Pointer, Wheel};

/// What a replay knows of the devices.
#[derive(Default)]
pub(super) struct Devices {
    /// The fingers that are down, at the small numbers that the steps give them.
    fingers: Vec<Option<u64>>,
    /// The keys that are down, in small letters.
    keys: Vec<String>,
    modifiers: Modifiers,
    /// Those that are really held, if the replay has yet to be told.
    untold: Option<Modifiers>,
    has_mouse: bool,
}

impl Devices {
    pub fn steps_for(&mut self, input: &Input) -> Vec<Data> {
        let is_pointing = matches!(input, Input::Move(..) | Input::Press(..) | Input::Release(..) | Input::Wheel(..));
        let untold = self.untold.take_if(|_| is_pointing).filter(|&held| held != self.modifiers);
        let first = untold.and_then(|held| self.step_for(&Input::Modifiers(held)));
        first.into_iter().chain(self.step_for(input)).collect()
    }

    /// Takes in an input that is not written.
    pub fn pass_over(&mut self, input: &Input) {
        if let Input::Modifiers(held) = input {
            self.untold = Some(*held);
        }
    }

    fn step_for(&mut self, input: &Input) -> Option<Data> {
        let word = || WORDS.iter().find(|own| own.1.as_ref() == Some(input)).map(|own| Data::from(own.0));
        let report = match *input {
            Input::Move(pointer, at) => return Some(self.pointing("move", place(at)?, pointer)),
            Input::Press(pointer, at) => return Some(self.pointing("press", place(at)?, pointer)),
            Input::Release(pointer, at) if place(at).is_some() => {
                return Some(self.pointing("release", place(at)?, pointer));
            }
            Input::Release(pointer, _) | Input::Cancel(pointer) => Data::table([("cancel", self.name(pointer, true))]),
            Input::Wheel(at, wheel) => {
                self.has_mouse = true;
                match wheel {
                    Wheel::Pixels(x, y) => return Some(Data::table([("wheel", place(at)?), ("by", pair(x, y)?)])),
                    Wheel::Notches(x, y) => Data::table([("notches", pair(x, y)?), ("at", place(at)?)]),
                }
            }
            Input::Key(ref key) => self.key(key)?,
            Input::Modifiers(modifiers) => {
                (self.modifiers, self.untold) = (modifiers, None);
                Data::table([("modifiers", names(modifiers))])
            }
            Input::Text(ref text) => Data::table([("text", text.as_str())]),
            Input::Compose(ref text, ref cursor) => {
                let cursor = cursor.as_ref().map(|own| ("cursor", Data::from([own.start, own.end])));
                Data::table([("compose", text.as_str().into())].into_iter().chain(cursor))
            }
            Input::Leave => word().filter(|_| std::mem::take(&mut self.has_mouse))?,
            Input::FocusLost => {
                (self.modifiers, self.untold, self.keys) = Default::default();
                word()?
            }
            Input::CloseRequested => word()?,
        };
        Some(Data::table([(INPUT, report)]))
    }

    fn pointing(&mut self, verb: &str, place: Data, pointer: Pointer) -> Data {
        let own = (if pointer.is_touch() { "touch" } else { "button" }, self.name(pointer, verb == "release"));
        Data::table([(verb, place)].into_iter().chain((pointer != Pointer::Mouse).then_some(own)))
    }

    /// The name of a button, or the number of a finger.
    fn name(&mut self, pointer: Pointer, lifts: bool) -> Data {
        let Pointer::Touch(finger) = pointer else {
            self.has_mouse = true;
            return BUTTONS.iter().find(|own| own.1 == pointer).map(|own| own.0).into();
        };
        let find = |wanted| self.fingers.iter().position(|&own| own == wanted);
        let number = find(Some(finger)).or_else(|| find(None)).unwrap_or(self.fingers.len());
        self.fingers.resize(self.fingers.len().max(number + 1), None);
        self.fingers[number] = (!lifts).then_some(finger);
        number.into()
    }

    /// A key whose press has not been written stays out altogether, wherever the focus has gone since.
    fn key(&mut self, key: &KeyEvent) -> Option<Data> {
        let name = key.key().to_lowercase();
        let was_down = self.keys.extract_if(.., |own| *own == name).count() > 0;
        if !was_down && key.state() != KeyState::Pressed {
            return None;
        }
        self.keys.extend(key.is_down().then_some(name));
        let plain = KeyEvent::new(key.key(), key.state()).with_modifiers(key.modifiers());
        let text = (key.text() != plain.text()).then(|| ("text", key.text().unwrap_or_default().into()));
        let held = (key.modifiers() != Modifiers::NONE).then(|| ("held", names(key.modifiers())));
        let (verb, _) = KEY_STATES.into_iter().find(|own| own.1 == key.state())?;
        Some(Data::table([(verb, key.key().into())].into_iter().chain(held).chain(text)))
    }
}

/// Stands for a press on an on-screen keyboard, and does not tell where.
pub(super) fn screen_key() -> Data {
    Data::table([(INPUT, SCREEN_KEY)])
}

fn names(modifiers: Modifiers) -> Data {
    Modifiers::NAMED.iter().filter(|own| modifiers.contains(own.1)).map(|own| own.0).collect()
}

fn place(at: PixelPoint) -> Option<Data> {
    pair(at.x, at.y)
}

fn pair(x: f32, y: f32) -> Option<Data> {
    (x + y).is_finite().then(|| [x, y].map(|own| COORDINATE.clamp(own)).into())
}
