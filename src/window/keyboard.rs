//! Translates winit's keys.

use winit::keyboard::{Key, ModifiersState, NamedKey};

use crate::{KeyEvent, KeyState, Modifiers};

pub(super) fn event(event: &winit::event::KeyEvent) -> KeyEvent {
    let state = match (event.state.is_pressed(), event.repeat) {
        (false, _) => KeyState::Released,
        (true, false) => KeyState::Pressed,
        (true, true) => KeyState::Repeated,
    };
    KeyEvent::new(name(&event.logical_key), state).with_text(event.text.as_deref().unwrap_or_default())
}

/// winit's named keys are spelled as the W3C's, but for two.
fn name(key: &Key) -> String {
    match key {
        Key::Character(text) => text.to_string(),
        Key::Named(NamedKey::Space) => " ".into(),
        Key::Named(NamedKey::Super) => "Meta".into(),
        Key::Named(named) => format!("{named:?}"),
        Key::Dead(_) => "Dead".into(),
        Key::Unidentified(_) => "Unidentified".into(),
    }
}

pub(super) fn modifiers(state: ModifiersState) -> Modifiers {
    let keys = [
        (state.shift_key(), Modifiers::SHIFT),
        (state.control_key(), Modifiers::CONTROL),
        (state.alt_key(), Modifiers::ALT),
        (state.super_key(), Modifiers::META),
    ];
    keys.into_iter().filter(|&(held, _)| held).fold(Modifiers::NONE, |all, (_, key)| all | key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_their_w3c_names() {
        let keys = [NamedKey::ArrowLeft, NamedKey::Enter, NamedKey::F5, NamedKey::Space, NamedKey::Super];
        assert_eq!(keys.map(|key| name(&Key::Named(key))), ["ArrowLeft", "Enter", "F5", " ", "Meta"]);
    }
}
