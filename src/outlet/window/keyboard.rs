//! Translates winit's keys.

use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};

use crate::{KeyEvent, KeyState, Modifiers};

pub(super) fn event(event: &winit::event::KeyEvent, modifiers: Modifiers) -> KeyEvent {
    let state = match (event.state.is_pressed(), event.repeat) {
        (false, _) => KeyState::Released,
        (true, false) => KeyState::Pressed,
        (true, true) => KeyState::Repeated,
    };
    let place = if let PhysicalKey::Code(code) = event.physical_key { format!("{code:?}") } else { String::new() };
    let letter = place.strip_prefix("Key").filter(|letter| letter.len() == 1).map(str::to_lowercase);
    let text = event.text.as_deref().unwrap_or_default();
    KeyEvent::new(name(&event.logical_key), state).with_text(text).with_modifiers(modifiers).or_latin(letter)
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
    fn a_command_on_a_layout_with_no_latin_letters_goes_by_the_place_of_its_key() {
        let named =
            |key, modifiers| KeyEvent::new(key, KeyState::Pressed).with_modifiers(modifiers).or_latin(Some("c".into()));
        let keys = [named("ц", Modifiers::CONTROL), named("ц", Modifiers::NONE), named("j", Modifiers::CONTROL)];
        assert_eq!(keys.each_ref().map(KeyEvent::key), ["c", "ц", "j"]);
    }

    #[test]
    fn keys_have_their_w3c_names() {
        let keys = [NamedKey::ArrowLeft, NamedKey::Enter, NamedKey::F5, NamedKey::Space, NamedKey::Super];
        assert_eq!(keys.map(|key| name(&Key::Named(key))), ["ArrowLeft", "Enter", "F5", " ", "Meta"]);
    }
}
