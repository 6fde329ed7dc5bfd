//! Translates winit's mouse and touches, and shows the cursor.

use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::window::{CursorIcon, Window};

use crate::{Cursor, Input, PixelPoint, Pointer, Wheel};

#[derive(Default)]
pub(super) struct Mouse {
    /// winit gives the place with moves alone.
    at: Option<PixelPoint>,
    cursor: Cursor,
}

fn point(position: PhysicalPosition<f64>) -> PixelPoint {
    PixelPoint::new(position.x as f32, position.y as f32)
}

impl Mouse {
    pub fn input(&mut self, event: &WindowEvent) -> Option<Input> {
        Some(match *event {
            WindowEvent::CursorMoved { position, .. } => Input::Move(Pointer::Mouse, *self.at.insert(point(position))),
            WindowEvent::CursorLeft { .. } => Input::Leave,
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Pointer::Mouse,
                    MouseButton::Right => Pointer::RightButton,
                    MouseButton::Middle => Pointer::MiddleButton,
                    _ => return None,
                };
                if state.is_pressed() { Input::Press(button, self.at?) } else { Input::Release(button, self.at?) }
            }
            // winit tells which way the content moves.
            WindowEvent::MouseWheel { delta, .. } => Input::Wheel(
                self.at?,
                match delta {
                    MouseScrollDelta::LineDelta(x, y) => Wheel::Notches(-x, -y),
                    MouseScrollDelta::PixelDelta(by) => Wheel::Pixels(-by.x as f32, -by.y as f32),
                },
            ),
            WindowEvent::Touch(Touch { phase, location, id, .. }) => match phase {
                TouchPhase::Started => Input::Press(Pointer::Touch(id), point(location)),
                TouchPhase::Moved => Input::Move(Pointer::Touch(id), point(location)),
                TouchPhase::Ended => Input::Release(Pointer::Touch(id), point(location)),
                TouchPhase::Cancelled => Input::Cancel(Pointer::Touch(id)),
            },
            _ => return None,
        })
    }

    pub fn show(&mut self, cursor: Cursor, window: &Window) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window.set_cursor_visible(cursor != Cursor::None);
            window.set_cursor(match cursor {
                Cursor::Default | Cursor::None => CursorIcon::Default,
                Cursor::Pointer => CursorIcon::Pointer,
                Cursor::Text => CursorIcon::Text,
                Cursor::Crosshair => CursorIcon::Crosshair,
                Cursor::Move => CursorIcon::Move,
                Cursor::Grab => CursorIcon::Grab,
                Cursor::Grabbing => CursorIcon::Grabbing,
                Cursor::NotAllowed => CursorIcon::NotAllowed,
                Cursor::Wait => CursorIcon::Wait,
                Cursor::EwResize => CursorIcon::EwResize,
                Cursor::NsResize => CursorIcon::NsResize,
            });
        }
    }
}
