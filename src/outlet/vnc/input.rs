//! Turns a viewer's pointer and keys into input.

use xkeysym::{Keysym, key};

use crate::{Input, KeyEvent, KeyState, Modifiers, PixelPoint, Pointer, Wheel};

/// By their bits, from the lowest.
const BUTTONS: [Pointer; 3] = [Pointer::Mouse, Pointer::MiddleButton, Pointer::RightButton];
const NOTCHES: [[f32; 2]; 4] = [[0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]];
/// A viewer may send presses and no releases.
const MOST_KEYS: usize = 32;

/// What one viewer holds down.
#[derive(Default)]
pub(super) struct ViewerInput {
    at: Option<[u16; 2]>,
    buttons: u8,
    keys: Vec<(u32, String)>,
}

impl ViewerInput {
    pub fn point(&mut self, at: [u16; 2], buttons: u8) -> Vec<Input> {
        let point = PixelPoint::new(f32::from(at[0]) + 0.5, f32::from(at[1]) + 0.5);
        let mut inputs =
            Vec::from_iter((self.at.replace(at) != Some(at)).then_some(Input::Move(Pointer::Mouse, point)));
        let changed = std::mem::replace(&mut self.buttons, buttons) ^ buttons;
        for bit in (0..7).filter(|bit| changed >> bit & 1 == 1) {
            inputs.extend(match (BUTTONS.get(bit), buttons >> bit & 1 == 1) {
                (Some(&button), true) => Some(Input::Press(button, point)),
                (Some(&button), false) => Some(Input::Release(button, point)),
                (None, is_down) => {
                    is_down.then(|| NOTCHES[bit - 3]).map(|[x, y]| Input::Wheel(point, Wheel::Notches(x, y)))
                }
            });
        }
        inputs
    }

    pub fn key(&mut self, symbol: u32, is_down: bool) -> Vec<Input> {
        let Some(name) = name(symbol) else { return Vec::new() };
        // Shift may have gone down or come up meanwhile.
        let is_same = |(held, known): &mut (u32, String)| {
            *held == symbol || name.chars().count() == 1 && known.to_lowercase() == name.to_lowercase()
        };
        let before = self.modifiers();
        let state = match (is_down, self.keys.extract_if(.., is_same).count() > 0) {
            (true, false) if self.keys.len() < MOST_KEYS => KeyState::Pressed,
            (true, true) => KeyState::Repeated,
            (false, true) => KeyState::Released,
            _ => return Vec::new(),
        };
        self.keys.extend(is_down.then(|| (symbol, name.clone())));
        let held = self.modifiers();
        let key = KeyEvent::new(name, state).with_modifiers(held);
        (held != before).then_some(Input::Modifiers(held)).into_iter().chain([key.into()]).collect()
    }

    fn modifiers(&self) -> Modifiers {
        self.keys.iter().filter_map(|(_, name)| Modifiers::of_key(name)).fold(Modifiers::NONE, |all, own| all | own)
    }

    /// Lets go of it all, and clicks nothing.
    pub fn withdraw(self) -> Vec<Input> {
        let pressed = BUTTONS.into_iter().enumerate().filter(|(bit, _)| self.buttons >> bit & 1 == 1);
        let cancels = pressed.map(|(_, button)| Input::Cancel(button));
        cancels
            .chain(self.at.map(|_| Input::Leave))
            .chain((!self.keys.is_empty()).then_some(Input::FocusLost))
            .collect()
    }
}

/// The W3C name of one of X11's key symbols.
fn name(symbol: u32) -> Option<String> {
    let name = match symbol {
        key::Return | key::KP_Enter => "Enter",
        key::Tab | key::ISO_Left_Tab | key::KP_Tab => "Tab",
        key::BackSpace => "Backspace",
        key::Escape => "Escape",
        key::Delete | key::KP_Delete => "Delete",
        key::Insert | key::KP_Insert => "Insert",
        key::Home | key::KP_Home => "Home",
        key::End | key::KP_End => "End",
        key::Page_Up | key::KP_Page_Up => "PageUp",
        key::Page_Down | key::KP_Page_Down => "PageDown",
        key::Left | key::KP_Left => "ArrowLeft",
        key::Right | key::KP_Right => "ArrowRight",
        key::Up | key::KP_Up => "ArrowUp",
        key::Down | key::KP_Down => "ArrowDown",
        key::Shift_L | key::Shift_R => "Shift",
        key::Control_L | key::Control_R => "Control",
        key::Alt_L | key::Alt_R => "Alt",
        key::Meta_L | key::Meta_R | key::Super_L | key::Super_R => "Meta",
        key::ISO_Level3_Shift => "AltGraph",
        key::Caps_Lock => "CapsLock",
        key::Menu => "ContextMenu",
        key::F1..=key::F35 => return Some(format!("F{}", symbol - key::F1 + 1)),
        _ => return Keysym::new(symbol).key_char().filter(|own| !own.is_control()).map(String::from),
    };
    Some(name.to_owned())
}
