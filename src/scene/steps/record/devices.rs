//! The steps that give an input again.

use crate::limits::COORDINATE;
use crate::scene::apply::raw_input::{INPUT, MODIFIERS, REPORTS, Report};
use crate::scene::apply::verbs::BUTTONS;
use crate::{Data, Input, KeyEvent, KeyState, Modifiers, PixelPoint, Pointer, Wheel};

type Field = (&'static str, Data);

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
        let fields = match *input {
            Input::Move(pointer, at) => self.pointing(("move", place(at)?), pointer, false),
            Input::Press(pointer, at) => self.pointing(("press", place(at)?), pointer, false),
            Input::Release(pointer, at) => {
                self.pointing(place(at).map_or(report(Report::Cancel), |at| ("release", at)), pointer, true)
            }
            Input::Cancel(pointer) => self.pointing(report(Report::Cancel), pointer, true),
            Input::Wheel(at, Wheel::Pixels(x, y)) => vec![("wheel", place(at)?), ("by", pair(x, y)?)],
            Input::Wheel(at, Wheel::Notches(x, y)) => {
                vec![report(Report::Notches), ("at", place(at)?), ("by", pair(x, y)?)]
            }
            Input::Key(ref key) => self.key(key)?,
            Input::Modifiers(modifiers) => {
                (self.modifiers, self.untold) = (modifiers, None);
                [report(Report::Modifiers)].into_iter().chain(held(modifiers)).collect()
            }
            Input::Text(ref text) => vec![report(Report::Text), ("text", text.as_str().into())],
            Input::Compose(ref text, ref cursor) => {
                let cursor = cursor.as_ref().map(|own| ("cursor", [own.start, own.end].into()));
                [report(Report::Compose), ("text", text.as_str().into())].into_iter().chain(cursor).collect()
            }
            Input::Leave => std::mem::take(&mut self.has_mouse).then(|| vec![report(Report::Leave)])?,
            Input::FocusLost => {
                (self.modifiers, self.untold, self.keys) = Default::default();
                vec![report(Report::FocusLost)]
            }
            Input::CloseRequested => vec![report(Report::Close)],
        };
        self.has_mouse |= matches!(input, Input::Wheel(..));
        Some(Data::table(fields))
    }

    fn pointing(&mut self, verb: Field, pointer: Pointer, lifts: bool) -> Vec<Field> {
        let Pointer::Touch(finger) = pointer else {
            self.has_mouse = true;
            let button = BUTTONS.iter().find(|own| own.1 == pointer && pointer != Pointer::Mouse);
            return [verb].into_iter().chain(button.map(|own| ("button", own.0.into()))).collect();
        };
        let find = |wanted| self.fingers.iter().position(|&own| own == wanted);
        let number = find(Some(finger)).or_else(|| find(None)).unwrap_or(self.fingers.len());
        self.fingers.resize(self.fingers.len().max(number + 1), None);
        self.fingers[number] = (!lifts).then_some(finger);
        vec![verb, ("touch", number.into())]
    }

    /// A key whose press has not been written stays out altogether, wherever the focus has gone since.
    fn key(&mut self, key: &KeyEvent) -> Option<Vec<Field>> {
        let name = key.key().to_lowercase();
        let was_down = self.keys.extract_if(.., |own| *own == name).count() > 0;
        if !was_down && key.state() != KeyState::Pressed {
            return None;
        }
        self.keys.extend(key.is_down().then_some(name));
        let plain = KeyEvent::new(key.key(), key.state()).with_modifiers(key.modifiers());
        let text = (key.text() != plain.text()).then(|| ("text", key.text().unwrap_or_default().into()));
        let fields = [report(Report::Key(key.state())), ("name", key.key().into())];
        Some(fields.into_iter().chain(held(key.modifiers())).chain(text).collect())
    }
}

/// Stands for a press on an on-screen keyboard, and does not tell where.
pub(super) fn screen_key() -> Data {
    Data::table([report(Report::ScreenKey)])
}

fn report(report: Report) -> Field {
    (INPUT, REPORTS.iter().find(|own| own.1 == report).map(|own| own.0).into())
}

fn held(modifiers: Modifiers) -> Option<Field> {
    let names = MODIFIERS.iter().filter(|own| modifiers.contains(own.1)).map(|own| own.0);
    (modifiers != Modifiers::NONE).then(|| ("held", names.collect()))
}

fn place(at: PixelPoint) -> Option<Data> {
    pair(at.x, at.y)
}

fn pair(x: f32, y: f32) -> Option<Data> {
    (x + y).is_finite().then(|| [x, y].map(|own| COORDINATE.clamp(own)).into())
}
