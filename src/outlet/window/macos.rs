//! Stands in for winit's menu on macOS, whose Quit would end the process without asking any window.

#[cfg(target_os = "macos")]
use winit::event_loop::{ActiveEventLoop, EventLoopBuilder};
#[cfg(target_os = "macos")]
use winit::platform::macos::{ActiveEventLoopExtMacOS, EventLoopBuilderExtMacOS};

use crate::{KeyEvent, KeyState, Modifiers};

#[derive(Debug, PartialEq)]
enum Command {
    Quit,
    Hide,
    HideOthers,
}

fn command(key: &KeyEvent) -> Option<Command> {
    let with = |modifiers| key.state() == KeyState::Pressed && key.modifiers() == modifiers;
    match key.key() {
        "q" | "Q" if with(Modifiers::META) => Some(Command::Quit),
        "h" | "H" if with(Modifiers::META) => Some(Command::Hide),
        "h" | "H" if with(Modifiers::META | Modifiers::ALT) => Some(Command::HideOthers),
        _ => None,
    }
}

/// Its keys then come to the window as any others do.
#[cfg(target_os = "macos")]
pub(super) fn leave_out_menu(builder: &mut EventLoopBuilder<()>) {
    builder.with_default_menu(false);
}

/// Takes a key that the `Ui` did not use.
#[cfg(target_os = "macos")]
pub(super) fn run_command<'a>(
    key: &KeyEvent,
    events: &ActiveEventLoop,
    windows: impl Iterator<Item = &'a mut super::shown::Shown>,
) {
    match command(key) {
        Some(Command::Quit) => {
            for window in windows {
                window.input(crate::Input::CloseRequested);
            }
        }
        Some(Command::Hide) => events.hide_application(),
        Some(Command::HideOthers) => events.hide_other_applications(),
        None => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fresh_press_with_exactly_its_modifiers_is_a_command() {
        let of = |key, state, modifiers| command(&KeyEvent::new(key, state).with_modifiers(modifiers));
        assert_eq!(of("q", KeyState::Pressed, Modifiers::META), Some(Command::Quit));
        assert_eq!(of("h", KeyState::Pressed, Modifiers::META), Some(Command::Hide));
        assert_eq!(of("h", KeyState::Pressed, Modifiers::META | Modifiers::ALT), Some(Command::HideOthers));
        assert_eq!(of("q", KeyState::Repeated, Modifiers::META), None);
        assert_eq!(of("q", KeyState::Released, Modifiers::META), None);
        assert_eq!(of("q", KeyState::Pressed, Modifiers::META | Modifiers::SHIFT), None);
        assert_eq!(of("q", KeyState::Pressed, Modifiers::CONTROL), None);
    }
}
