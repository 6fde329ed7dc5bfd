//! Follows the keys that are down, and finds what they type: by libxkbcommon where it is installed, and else as in the US.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use evdev::KeyCode;

use super::DeviceId;
use super::key_names::{american, named};
use super::xkb::Xkb;
use crate::{KeyEvent, KeyState, Modifiers};

pub(super) struct Keyboard {
    /// A kiosk with no keyboard never loads a layout.
    xkb: LazyCell<Option<Xkb>>,
    keys_down: BTreeMap<(DeviceId, u16), KeyDown>,
    caps_lock: bool,
}

struct KeyDown {
    key: String,
    is_muted: bool,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { xkb: LazyCell::new(Xkb::from_environment), keys_down: BTreeMap::new(), caps_lock: false }
    }
}

impl Keyboard {
    pub fn modifiers(&self) -> Modifiers {
        self.keys_down
            .values()
            .filter_map(|down| Modifiers::of_key(&down.key))
            .fold(Modifiers::NONE, |all, own| all | own)
    }

    pub fn held_on(&self, device: DeviceId) -> Vec<KeyCode> {
        self.keys_down.keys().filter(|(owner, _)| *owner == device).map(|&(_, code)| KeyCode(code)).collect()
    }

    /// Has a key that is down, and is no modifier, tell nothing until it has come up.
    pub fn mute(&mut self, device: DeviceId, code: KeyCode) {
        if let Some(down) = self.keys_down.get_mut(&(device, code.0)) {
            down.is_muted = !matches!(down.key.as_str(), "Shift" | "Control" | "Alt" | "Meta");
        }
    }

    /// `None` for a key that has no meaning, or whose press was not seen, as that of the Enter that started the program.
    pub fn event(&mut self, device: DeviceId, code: KeyCode, state: KeyState) -> Option<KeyEvent> {
        let (key, text) = match state {
            KeyState::Released => {
                let down = self.keys_down.remove(&(device, code.0))?;
                if let Some(xkb) = self.xkb.as_ref() {
                    xkb.set_down(code, false);
                }
                (Some(down).filter(|down| !down.is_muted)?.key, None)
            }
            KeyState::Repeated => {
                self.keys_down.get(&(device, code.0)).filter(|down| !down.is_muted)?;
                self.meaning(code)?
            }
            KeyState::Pressed => {
                let (key, text) = self.meaning(code)?;
                if let Some(xkb) = self.xkb.as_ref() {
                    xkb.set_down(code, true);
                }
                self.caps_lock ^= code == KeyCode::KEY_CAPSLOCK;
                self.keys_down.insert((device, code.0), KeyDown { key: key.clone(), is_muted: false });
                (key, text)
            }
        };
        let event = KeyEvent::new(key, state).with_modifiers(self.modifiers());
        let latin = american(code, false).filter(char::is_ascii_alphabetic).map(String::from);
        Some(text.into_iter().fold(event, KeyEvent::with_text).or_latin(latin))
    }

    /// A key's name, and what it types if that is something else.
    fn meaning(&self, code: KeyCode) -> Option<(String, Option<String>)> {
        match (&*self.xkb, named(code)) {
            // Buttons lie above the keys.
            (Some(xkb), name) if code.0 < 0x100 => xkb.meaning(code, name),
            (_, Some(name)) => Some((name.into(), None)),
            (_, None) => {
                let locked = self.caps_lock && american(code, false)?.is_ascii_alphabetic();
                Some((american(code, self.modifiers().contains(Modifiers::SHIFT) != locked)?.into(), None))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A negative code is a release.
    fn typed(xkb: fn() -> Option<Xkb>, codes: &[i16]) -> String {
        let mut keyboard = Keyboard { xkb: LazyCell::new(xkb), ..Keyboard::default() };
        let events = codes.iter().filter_map(|&code| {
            let state = if code < 0 { KeyState::Released } else { KeyState::Pressed };
            keyboard.event(DeviceId(1), KeyCode(code.unsigned_abs()), state)
        });
        events.filter_map(|event| event.text().map(String::from)).collect()
    }

    #[test]
    fn without_a_library_it_types_as_a_us_keyboard() {
        assert_eq!(typed(|| None, &[-28, 42, 35, 3, -42, 23, 58, -58, 30, 2, 54, 48, -54, 79, 29, 46]), "H@iA1b1");
    }

    #[test]
    #[ignore = "needs libxkbcommon, and Debian's xkb-data and libx11-data"]
    fn a_german_layout_has_its_letters_its_third_level_and_its_dead_keys() {
        let codes = [21, -21, 39, -39, 100, 16, -16, -100, 13, -13, 42, 18, -18, -42, 79];
        assert_eq!(typed(|| Some(Xkb::new(c"de", c"C.UTF-8").unwrap()), &codes), "zö@É1");
    }
}
