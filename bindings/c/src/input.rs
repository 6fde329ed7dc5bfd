//! Passes on what the user does.

use std::ffi::c_char;

use rimlight::{Input, KeyEvent, KeyState, Modifiers, PixelPoint, Pointer, Result, Wheel};

use super::boundary::{self, RimlightStatus, c_text, finite, given, invalid, offer, optional_text};
use super::scene::{RimlightUi, with_tree};

/// A pointer or a key goes down.
pub const RIMLIGHT_PRESS: u32 = 1;
/// A pointer or a key comes up.
pub const RIMLIGHT_RELEASE: u32 = 2;
/// A pointer moves.
pub const RIMLIGHT_MOVE: u32 = 3;
/// A pointer's press ends with no release, and so with no click.
pub const RIMLIGHT_CANCEL: u32 = 4;
/// A key that is held repeats.
pub const RIMLIGHT_REPEAT: u32 = 5;

/// The mouse, and its main button. A finger is a number from 0 up.
pub const RIMLIGHT_MOUSE: i32 = -1;
/// The mouse's right button.
pub const RIMLIGHT_RIGHT_BUTTON: i32 = -2;
/// The mouse's middle button.
pub const RIMLIGHT_MIDDLE_BUTTON: i32 = -3;

/// Shift is held.
pub const RIMLIGHT_SHIFT: u32 = 1;
/// Control is held.
pub const RIMLIGHT_CONTROL: u32 = 2;
/// Alt is held.
pub const RIMLIGHT_ALT: u32 = 4;
/// Command, or the Windows key, is held.
pub const RIMLIGHT_META: u32 = 8;

unsafe fn give(ui: *mut RimlightUi, used: *mut bool, input: impl FnOnce() -> Result<Input>) -> RimlightStatus {
    // SAFETY: the caller vouches for the pointers, here and in each function below.
    unsafe { with_tree(ui, |ui, _| input().map(|input| offer(used, ui.input(input)))) }
}

/// Presses, releases, moves or cancels a pointer, at a point in the upright screen's pixels. `used`, unless it is null, is told whether the
/// scene took the input, so that a game can pass the rest to its world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_pointer(
    ui: *mut RimlightUi,
    action: u32,
    pointer: i32,
    x: f32,
    y: f32,
    used: *mut bool,
) -> RimlightStatus {
    let input = || {
        let [x, y] = finite("`x` and `y`", [x, y])?;
        let pointer = match pointer {
            RIMLIGHT_MOUSE => Pointer::Mouse,
            RIMLIGHT_RIGHT_BUTTON => Pointer::RightButton,
            RIMLIGHT_MIDDLE_BUTTON => Pointer::MiddleButton,
            finger => Pointer::Touch(finger.try_into().map_err(|_| invalid(format!("{finger} is no `pointer`")))?),
        };
        match action {
            RIMLIGHT_PRESS => Ok(Input::Press(pointer, PixelPoint::new(x, y))),
            RIMLIGHT_RELEASE => Ok(Input::Release(pointer, PixelPoint::new(x, y))),
            RIMLIGHT_MOVE => Ok(Input::Move(pointer, PixelPoint::new(x, y))),
            RIMLIGHT_CANCEL => Ok(Input::Cancel(pointer)),
            _ => Err(invalid(format!("{action} is no `action` of a pointer"))),
        }
    };
    unsafe { give(ui, used, input) }
}

/// Scrolls by so many pixels, rightwards and downwards, with the mouse at `x` and `y`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_wheel(
    ui: *mut RimlightUi,
    x: f32,
    y: f32,
    by_x: f32,
    by_y: f32,
    used: *mut bool,
) -> RimlightStatus {
    let numbers = finite("`x`, `y`, `by_x` and `by_y`", [x, y, by_x, by_y]);
    let input = || numbers.map(|[x, y, by_x, by_y]| Input::Wheel(PixelPoint::new(x, y), Wheel::Pixels(by_x, by_y)));
    unsafe { give(ui, used, input) }
}

/// Presses, repeats or releases the key with this W3C name, such as `a`, `Enter` or `ArrowLeft`. `modifiers` is the sum of those that are
/// held. `text` is what it types: null for its name if that is one character, and empty for nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_key(
    ui: *mut RimlightUi,
    action: u32,
    name: *const c_char,
    modifiers: u32,
    text: *const c_char,
    used: *mut bool,
) -> RimlightStatus {
    let input = || {
        let state = match action {
            RIMLIGHT_PRESS => KeyState::Pressed,
            RIMLIGHT_REPEAT => KeyState::Repeated,
            RIMLIGHT_RELEASE => KeyState::Released,
            _ => return Err(invalid(format!("{action} is no `action` of a key"))),
        };
        let (name, text) = unsafe { (boundary::text("name", name)?, optional_text("text", text)?) };
        if name.is_empty() {
            return Err(invalid("`name` is empty"));
        }
        let key = KeyEvent::new(name, state).with_modifiers(held(modifiers)?);
        Ok(text.into_iter().fold(key, KeyEvent::with_text).into())
    };
    unsafe { give(ui, used, input) }
}

fn held(modifiers: u32) -> Result<Modifiers> {
    let keys = [
        (RIMLIGHT_SHIFT, Modifiers::SHIFT),
        (RIMLIGHT_CONTROL, Modifiers::CONTROL),
        (RIMLIGHT_ALT, Modifiers::ALT),
        (RIMLIGHT_META, Modifiers::META),
    ];
    if modifiers > keys.iter().map(|&(bit, _)| bit).sum() {
        return Err(invalid(format!("{modifiers} is no sum of `modifiers`")));
    }
    Ok(keys.into_iter().filter(|&(bit, _)| modifiers & bit != 0).fold(Modifiers::NONE, |all, (_, key)| all | key))
}

/// Types text that came with no key, as from an input method.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_type(ui: *mut RimlightUi, text: *const c_char, used: *mut bool) -> RimlightStatus {
    unsafe { give(ui, used, || Ok(Input::Text(boundary::text("text", text)?.to_owned()))) }
}

/// Gives the text on the scene's clipboard, as after the user has copied. The step `clipboard` puts text there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_clipboard(ui: *mut RimlightUi, text: *mut *const c_char) -> RimlightStatus {
    unsafe {
        with_tree(ui, |ui, handed_out| {
            let output = given("text", text)?;
            handed_out.clipboard = c_text(ui.clipboard().text().unwrap_or_default());
            output.write(handed_out.clipboard.as_ptr());
            Ok(())
        })
    }
}
