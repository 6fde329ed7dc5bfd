//! Turns the input method on while text is being edited, and translates what it says.
//!
//! winit gives each keystroke either as a key or through the input method, never as both, and it works out dead keys
//! itself while the input method is off, except on macOS. Nothing needs to be held back here.

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::Ime;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use crate::{Input, NodeId, PixelRect, Ui};

/// Whether dead keys work only through the input method.
const IS_NEEDED_FOR_ACCENTS: bool = cfg!(target_os = "macos");

#[derive(Default)]
pub(super) struct InputMethod {
    /// The node for which it is on.
    target: Option<NodeId>,
    /// The caret that it has been told of.
    caret: Option<PixelRect>,
    composing: bool,
    /// Whether the target holds a password, where it may compose nothing but an accent.
    is_secret: bool,
    /// The password in which it tried to compose more. It stays off while that has the focus.
    barred: Option<NodeId>,
}

impl InputMethod {
    pub fn input(&mut self, event: Ime) -> Option<Input> {
        match event {
            Ime::Enabled => {
                self.caret = None;
                None
            }
            Ime::Preedit(text, _) if self.is_secret && !text.chars().all(is_accent) => {
                self.barred = self.target;
                // A plain letter is the key that was pressed.
                let was_composing = std::mem::take(&mut self.composing);
                Some(if text.is_ascii() && !was_composing {
                    Input::Text(text)
                } else {
                    Input::Compose(String::new(), None)
                })
            }
            Ime::Preedit(text, cursor) if !text.is_empty() => {
                self.composing = true;
                Some(Input::Compose(text, cursor.map(|(from, to)| from.min(to)..from.max(to))))
            }
            Ime::Preedit(..) | Ime::Disabled => {
                std::mem::take(&mut self.composing).then(|| Input::Compose(String::new(), None))
            }
            Ime::Commit(text) if text.is_empty() => None,
            Ime::Commit(text) => {
                self.composing = false;
                Some(Input::Text(text))
            }
        }
    }

    /// Keeps up with the focus and the caret. `lull` is whether the input being handled [is one](is_lull).
    pub fn follow(&mut self, ui: &mut Ui, window: &Window, lull: bool) {
        let wanted = self.wanted(ui, IS_NEEDED_FOR_ACCENTS);
        let (old, new) = (self.target, wanted.map(|(node, _)| node));
        if old != new || self.composing && old.is_some_and(|node| !ui.is_composing_in(node)) {
            // Turning it off drops what it is composing, which the field has kept by now.
            let restart = self.composing || old.is_none() || new.is_none();
            if restart && old.is_some() {
                window.set_ime_allowed(false);
            }
            if restart && new.is_some() {
                window.set_ime_allowed(true);
            }
            *self = Self { target: new, is_secret: self.is_secret, barred: self.barred, ..Self::default() };
        }
        let Some((_, caret)) = wanted else { return };
        // If Xlib is told of the caret while the input method is answering a key, it holds that answer back, and text
        // then comes late and out of order.
        let x11 = window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)));
        let may_tell = !x11 || old != new || lull && !self.composing;
        if may_tell && self.caret.replace(caret) != Some(caret) {
            // X11 takes a point and no size, and puts the candidates right below that.
            let corner = PhysicalPosition::new(caret.left, if x11 { caret.bottom } else { caret.top });
            window.set_ime_cursor_area(corner, PhysicalSize::new(caret.width(), caret.height()));
        }
    }

    /// The node that takes composed text, and its caret. An input method would show a password, and may remember it.
    fn wanted(&mut self, ui: &mut Ui, is_needed_for_accents: bool) -> Option<(NodeId, PixelRect)> {
        self.barred.take_if(|barred| ui.focus() != Some(*barred));
        ui.focus()?;
        let (caret, node) = (ui.text_cursor()?, ui.focus()?);
        self.is_secret = ui[node].semantics().password;
        (!self.is_secret || is_needed_for_accents && self.barred.is_none()).then_some((node, caret))
    }
}

/// Whether this input shows that the input method is not in the middle of a keystroke.
pub(super) fn is_lull(input: &Input) -> bool {
    match input {
        Input::Key(key) => !key.is_down(),
        _ => matches!(input, Input::Release(..) | Input::Wheel(..)),
    }
}

/// Whether a dead key may show as this. Unicode counts some accents as modifier letters.
fn is_accent(character: char) -> bool {
    !character.is_alphanumeric() || ('\u{2b0}'..='\u{2ff}').contains(&character)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Interaction, Node, Painter, Rect, Role, Semantics, Widget};

    fn inputs(events: impl IntoIterator<Item = Ime>) -> Vec<Input> {
        let mut method = InputMethod::default();
        events.into_iter().filter_map(|event| method.input(event)).collect()
    }

    #[test]
    fn a_composition_ends_once_and_then_its_text_comes() {
        let end = || Ime::Preedit(String::new(), None);
        let events = [Ime::Enabled, end(), Ime::Preedit("にほ".into(), Some((6, 3))), end(), end()];
        assert_eq!(
            inputs(events.into_iter().chain([Ime::Commit("日本".into()), Ime::Disabled])),
            [
                Input::Compose("にほ".into(), Some(3..6)),
                Input::Compose(String::new(), None),
                Input::Text("日本".into())
            ]
        );
    }

    #[test]
    fn an_input_method_that_goes_away_leaves_no_composition_behind() {
        assert_eq!(
            inputs([Ime::Preedit("k".into(), None), Ime::Disabled]),
            [Input::Compose("k".into(), None), Input::Compose(String::new(), None)]
        );
    }

    struct Field {
        password: bool,
    }

    impl Widget for Field {
        fn paint(&self, painter: &mut Painter<'_>) {
            painter.set_text_cursor(Rect::new(4.0, 2.0, 1.0, 10.0));
        }

        fn interaction(&self) -> Interaction {
            Interaction::Text
        }

        fn semantics(&self) -> Semantics {
            Semantics { password: self.password, ..Semantics::new(Role::TextField) }
        }
    }

    #[test]
    fn it_is_on_for_a_focused_field_unless_that_holds_a_password() {
        let (mut ui, target) = (Ui::new(), |ui: &mut Ui| InputMethod::default().wanted(ui, false));
        let field = ui.add(ui.root(), Node::new(Field { password: false }).with_position(10.0, 20.0));
        assert_eq!(target(&mut ui), None);
        ui.set_focus(field);
        assert_eq!(target(&mut ui), Some((field.into(), PixelRect::new(14, 22, 1, 10))));
        ui[field].password = true;
        assert_eq!(target(&mut ui), None);
    }

    #[test]
    fn where_dead_keys_need_it_a_password_has_it_until_it_composes_more_than_an_accent() {
        let (mut ui, mut method) = (Ui::new(), InputMethod::default());
        let [pin, other] = [true; 2].map(|password| ui.add(ui.root(), Node::new(Field { password })));
        let mut hear = |ui: &mut Ui, event| {
            method.target = method.wanted(ui, true).map(|(node, _)| node);
            (method.input(event).unwrap(), method.wanted(ui, true).is_some())
        };
        let (preedit, compose) =
            (|text: &str| Ime::Preedit(text.into(), None), |text: &str| Input::Compose(text.into(), None));
        ui.set_focus(pin);
        for accent in ["^", "ˆ", "´", "¨"] {
            assert_eq!(hear(&mut ui, preedit(accent)), (compose(accent), true));
            assert_eq!(hear(&mut ui, Ime::Commit("ê".into())), (Input::Text("ê".into()), true));
        }
        assert_eq!(hear(&mut ui, preedit("n")), (Input::Text("n".into()), false));
        ui.set_focus(other);
        assert_eq!(hear(&mut ui, preedit("あ")), (compose(""), false));
    }
}
