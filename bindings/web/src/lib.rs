//! What JavaScript needs beside the C ABI, which the module exports too.
#![expect(unsafe_code, reason = "this is the boundary with JavaScript")]

// As a dependency, it would be linked as C's libraries too, and that would keep this one from being optimised whole.
#[path = "../../c/src/lib.rs"]
mod abi;

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use rimlight::{Data, Error, PixelFormat, Ui};

use abi::boundary::{RimlightStatus, call, given, json, text};
use abi::scene::{RimlightUi, with_handle, with_tree};

thread_local! {
    /// What a function here last gave a pointer to.
    static HANDED_OUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

unsafe fn hand_out(bytes: Vec<u8>, output: *mut [usize; 2]) -> rimlight::Result<()> {
    // SAFETY: the caller vouches for the pointers, here and in each function below.
    unsafe { given("output", output)?.write([bytes.as_ptr().expose_provenance(), bytes.len()]) };
    HANDED_OUT.set(bytes);
    Ok(())
}

/// Memory for JavaScript to fill, in words of eight bytes.
#[unsafe(no_mangle)]
extern "C" fn web_allocate(words: usize) -> *mut u64 {
    Box::into_raw(vec![0_u64; words].into_boxed_slice()).cast()
}

/// Frees that.
#[unsafe(no_mangle)]
unsafe extern "C" fn web_release(start: *mut u64, words: usize) {
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, words)) });
}

/// Gives the start and the length of a JSON object that has the `schema` of scenes, as text, and the names of the pixel `formats`.
#[unsafe(no_mangle)]
unsafe extern "C" fn web_describe(output: *mut [usize; 2]) -> RimlightStatus {
    call(|| {
        let formats = PixelFormat::ALL.iter().map(|format| format.name()).collect();
        let about = Data::table([("schema", Data::from(Ui::scene_schema())), ("formats", formats)]);
        unsafe { hand_out(CString::into_bytes(json(&about)), output) }
    })
}

/// The same for a JSON list of all that is wrong with a scene, as `error` events.
#[unsafe(no_mangle)]
unsafe extern "C" fn web_check(ui: *mut RimlightUi, path: *const c_char, output: *mut [usize; 2]) -> RimlightStatus {
    unsafe {
        with_handle(ui, |own| {
            let errors = own.loader().check(text("path", path)?);
            hand_out(json(&errors.iter().map(Error::to_event).collect()).into_bytes(), output)
        })
    }
}

/// The same for a PNG of the screen, as a panel of this format would show it.
#[unsafe(no_mangle)]
unsafe extern "C" fn web_png(ui: *mut RimlightUi, format: *const c_char, output: *mut [usize; 2]) -> RimlightStatus {
    unsafe { with_tree(ui, |ui, _| hand_out(ui.snapshot_as(text("format", format)?.parse()?)?.to_png(), output)) }
}
