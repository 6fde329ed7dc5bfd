//! Checks what C passes in, and turns errors and panics into a status and a message.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::sync::Once;

use rimlight::{Data, Error, ErrorKind, Result};

/// What came of a call: `RIMLIGHT_OK`, or else the sort of thing that went wrong.
pub type RimlightStatus = i32;
/// It is done.
pub const RIMLIGHT_OK: RimlightStatus = 0;
/// An argument, a scene, a step, a font or a picture is not valid.
pub const RIMLIGHT_INVALID: RimlightStatus = 1;
/// A file could not be read.
pub const RIMLIGHT_IO: RimlightStatus = 2;
/// A scene, a step or a frame is past the limit of work.
pub const RIMLIGHT_OVERLOADED: RimlightStatus = 3;
/// The library has a fault. The scene is lost, and calls fail so until another is loaded.
pub const RIMLIGHT_FAULT: RimlightStatus = 4;

thread_local! {
    /// The last failure, as a message and as an event.
    static FAILURE: RefCell<[CString; 2]> = RefCell::default();
    /// While a call is under way: what its last panic said, if it has had one.
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Why the last call on this thread that failed did so, on one line that starts with `file:line:column` if it has a place. It is never
/// null, and lasts until the next failure there.
#[unsafe(no_mangle)]
pub extern "C" fn rimlight_error() -> *const c_char {
    FAILURE.try_with(|failure| failure.borrow()[0].as_ptr()).unwrap_or(c"".as_ptr())
}

/// The same as the JSON of the event `error`, with `message`, and with `file`, `line` and `column` if it has a place.
#[unsafe(no_mangle)]
pub extern "C" fn rimlight_error_event() -> *const c_char {
    FAILURE.try_with(|failure| failure.borrow()[1].as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn fail(status: RimlightStatus, error: &Error) -> RimlightStatus {
    let failure = [c_text(error.to_string()), json(&error.to_event())];
    _ = FAILURE.try_with(|last| last.replace(failure));
    status
}

fn fault(cause: &str) -> RimlightStatus {
    fail(RIMLIGHT_FAULT, &invalid(format!("stopped by an unexpected fault, which a damaged font can cause: {cause}")))
}

/// Runs the body of a function. No panic leaves it, and none is printed.
pub fn call(body: impl FnOnce() -> Result<()>) -> RimlightStatus {
    static SET_UP: Once = Once::new();
    SET_UP.call_once(|| {
        super::events::catch_warnings();
        let other = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // A browser does not unwind, so there this is the only chance to leave a message.
            if cfg!(panic = "abort") {
                fault(&panic.to_string());
            }
            if PANIC.try_with(|said| said.borrow_mut().as_mut().map(|said| *said = panic.to_string())) == Ok(None) {
                other(panic);
            }
        }));
    });
    _ = PANIC.try_with(|said| said.replace(Some(String::new())));
    let outcome = catch_unwind(AssertUnwindSafe(body));
    let said = PANIC.try_with(RefCell::take).ok().flatten().unwrap_or_default();
    match outcome {
        Ok(Ok(())) => RIMLIGHT_OK,
        Ok(Err(error)) => match error.kind() {
            ErrorKind::Io => fail(RIMLIGHT_IO, &error),
            ErrorKind::Overloaded => fail(RIMLIGHT_OVERLOADED, &error),
            ErrorKind::Closed => fail(RIMLIGHT_FAULT, &error),
            _ => fail(RIMLIGHT_INVALID, &error),
        },
        Err(_) => fault(&said),
    }
}

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

/// An argument that may not be null.
pub fn given<T>(name: &str, pointer: *const T) -> Result<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| invalid(format!("`{name}` is null")))
}

/// An argument that is text.
pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    // SAFETY: the caller vouches for a pointer that is not null.
    let bytes = unsafe { CStr::from_ptr(given(name, pointer)?.as_ptr()) };
    bytes.to_str().map_err(|cause| invalid(format!("`{name}` is not UTF-8, from byte {} on", cause.valid_up_to())))
}

pub unsafe fn optional_text<'a>(name: &str, pointer: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: as for `text`.
    (!pointer.is_null()).then(|| unsafe { text(name, pointer) }).transpose()
}

/// An argument that is `length` bytes, and may be null if there are none.
pub fn bytes(name: &str, pointer: *const u8, length: usize) -> Result<NonNull<[u8]>> {
    if isize::try_from(length).is_err() {
        return Err(invalid(format!("`{name}` cannot have {length} bytes")));
    }
    let start = if length == 0 { NonNull::dangling() } else { given(name, pointer)? };
    Ok(NonNull::slice_from_raw_parts(start, length))
}

/// Writes an output that the caller need not want.
pub unsafe fn offer<T>(output: *mut T, value: T) {
    if let Some(output) = NonNull::new(output) {
        // SAFETY: the caller vouches for a pointer that is not null.
        unsafe { output.write(value) }
    }
}

pub fn finite<const N: usize>(names: &str, numbers: [f32; N]) -> Result<[f32; N]> {
    numbers
        .iter()
        .all(|own| own.is_finite())
        .then_some(numbers)
        .ok_or_else(|| invalid(format!("{names} must be finite")))
}

pub fn c_text(text: String) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// A value as JSON.
pub fn json(value: &Data) -> CString {
    c_text(serde_json::to_string(value).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(call(|| panic!("a planted\0fault")), RIMLIGHT_FAULT);
        // SAFETY: it is never null, and lasts until the next failure.
        let message = unsafe { CStr::from_ptr(rimlight_error()) }.to_str().unwrap();
        assert!(message.starts_with("stopped by an unexpected fault") && message.contains("a planted"), "{message}");
        assert_eq!(call(|| Ok(())), RIMLIGHT_OK);
    }
}
