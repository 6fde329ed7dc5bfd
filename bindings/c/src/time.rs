//! Moves the clock, and tells a loop what to do next.

use std::ffi::c_char;
use std::time::Duration;

use rimlight::{InputMode, Moment};

use super::boundary::{RimlightStatus, c_text, given, invalid};
use super::drawing::RimlightRect;
use super::scene::{RimlightUi, with_tree};

/// As for a time in a scene.
const MOST_SECONDS: f64 = 10_000_000.0;
/// From the year 0 to 9999, in seconds since 1970.
const YEARS: std::ops::Range<f64> = -62_167_219_200.0..253_402_300_800.0;
/// How soon a loop is to look again while another thread decodes a picture, since nothing can wake it.
const PICTURE_POLL: Duration = Duration::from_millis(20);

/// What the scene wants of the program's loop.
#[derive(Debug)]
#[repr(C)]
pub struct RimlightState {
    /// The seconds until it changes by itself, or -1 if it never does. Until then, only input or a step needs the loop.
    pub deadline: f64,
    /// The screen's width in pixels: that of the last frame, or at first the scene's own.
    pub width: u32,
    /// The screen's height.
    pub height: u32,
    /// Where the caret is, for an input method. It is empty unless the focus is in something that takes text.
    pub caret: RimlightRect,
    /// What the mouse should look like, by its name in CSS.
    pub cursor: *const c_char,
    /// What the caret's field takes, for a keyboard on the screen: `text`, `number`, `pin`, `password` or `none`.
    pub input_mode: *const c_char,
    /// Whether the next frame would differ from the last.
    pub needs_frame: bool,
    /// Whether a step, or the user, has asked to end.
    pub has_quit: bool,
}

/// Moves the scene's clock on, by up to 10,000,000 seconds. It reads no clock itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_advance(ui: *mut RimlightUi, seconds: f64) -> RimlightStatus {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds <= MOST_SECONDS);
    let time = time.ok_or_else(|| invalid(format!("`seconds` must be from 0 to {MOST_SECONDS}, and is {seconds}")));
    // SAFETY: the caller vouches for the pointers, here and in each function below.
    unsafe { with_tree(ui, |ui, _| time.map(|time| ui.advance(time))) }
}

/// Sets the date and the time of day: the seconds since 1970, and how many the local time is ahead of UTC. They then run with the clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_set_now(ui: *mut RimlightUi, unix_seconds: f64, offset: i32) -> RimlightStatus {
    let now =
        (YEARS.contains(&unix_seconds) && offset.unsigned_abs() < 86_400).then(|| Moment::new(unix_seconds, offset));
    let now = now.ok_or_else(|| invalid("`unix_seconds` must be in the years 0 to 9999, and `offset` less than a day"));
    unsafe { with_tree(ui, |ui, _| now.map(|now| ui.set_now(now))) }
}

/// Brings the scene up to date without drawing it, and tells how it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_update(ui: *mut RimlightUi, state: *mut RimlightState) -> RimlightStatus {
    unsafe {
        with_tree(ui, |ui, handed_out| {
            let (output, needs_frame) = (given("state", state)?, ui.update());
            handed_out.cursor = c_text(ui.cursor().name().to_owned());
            let caret = ui.text_cursor();
            let field = ui.focus().filter(|_| caret.is_some()).map(|node| ui.semantics(node));
            let input_mode = field.map_or(c"none", |field| match field.input_mode {
                InputMode::None => c"none",
                InputMode::Pin => c"pin",
                _ if field.password => c"password",
                InputMode::Number => c"number",
                _ => c"text",
            });
            let for_pictures = ui.awaits_pictures().then_some(PICTURE_POLL);
            output.write(RimlightState {
                deadline: ui
                    .deadline()
                    .into_iter()
                    .chain(for_pictures)
                    .min()
                    .map_or(-1.0, |deadline| deadline.as_secs_f64()),
                width: ui.screen_size().width,
                height: ui.screen_size().height,
                caret: caret.map(Into::into).unwrap_or_default(),
                cursor: handed_out.cursor.as_ptr(),
                input_mode: input_mode.as_ptr(),
                needs_frame,
                has_quit: ui.has_quit(),
            });
            Ok(())
        })
    }
}
