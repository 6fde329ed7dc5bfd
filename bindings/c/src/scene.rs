//! Makes a `RimlightUi`, loads scenes into it, and changes and reads them.

use std::ffi::{CString, c_char};
use std::ptr;

use rimlight::{Data, Error, ErrorKind, Loader, Result, Step, Ui};

use super::boundary::{self, RimlightStatus, call, given, json, optional_text, text};
use super::drawing::RimlightRect;
use super::events::Events;
use super::files::Files;

/// A scene, with its files and the events that have not been polled.
pub struct RimlightUi {
    /// There is none after a panic.
    ui: Option<Ui>,
    files: Option<Files>,
    events: Events,
    pub handed_out: HandedOut,
}

/// What each function last gave a pointer to.
#[derive(Default)]
pub struct HandedOut {
    value: CString,
    event: Option<CString>,
    pub clipboard: CString,
    pub cursor: CString,
    pub damage: Vec<RimlightRect>,
}

impl RimlightUi {
    /// What loads its scenes.
    pub fn loader(&self) -> Loader {
        self.files.clone().into_iter().fold(Loader::new(), Loader::with_assets)
    }

    fn replace(&mut self, mut ui: Ui) {
        self.events.follow(&mut ui);
        self.ui = Some(ui);
    }
}

/// Runs the body of a function that takes a `RimlightUi`.
pub unsafe fn with_handle(ui: *mut RimlightUi, body: impl FnOnce(&mut RimlightUi) -> Result<()>) -> RimlightStatus {
    call(|| {
        // SAFETY: the caller vouches for a pointer that is not null, and uses it from one thread at a time. It may have moved between
        // threads: it holds no callback or value that is tied to one, and `Ui` says that the library ties nothing.
        let own = unsafe { given("ui", ui)?.as_mut() };
        let _hearing = own.events.hear_warnings();
        body(own)
    })
}

/// The same for one that works on the tree. A panic takes the tree with it.
pub unsafe fn with_tree(
    ui: *mut RimlightUi,
    body: impl FnOnce(&mut Ui, &mut HandedOut) -> Result<()>,
) -> RimlightStatus {
    let lend = |own: &mut RimlightUi| {
        let lost = || Error::new(ErrorKind::Closed, "the scene was lost in an earlier fault; load it again");
        let mut tree = own.ui.take().ok_or_else(lost)?;
        let outcome = body(&mut tree, &mut own.handed_out);
        own.ui = Some(tree);
        outcome
    };
    // SAFETY: the caller vouches for `ui`.
    unsafe { with_handle(ui, lend) }
}

/// The library's version, such as `1.2.0`.
#[unsafe(no_mangle)]
pub extern "C" fn rimlight_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Makes one with an empty scene, for `rimlight_free` to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_new(ui: *mut *mut RimlightUi) -> RimlightStatus {
    call(|| {
        let output = given("ui", ui)?;
        let mut own = RimlightUi { ui: None, files: None, events: Events::default(), handed_out: HandedOut::default() };
        own.replace(Ui::new());
        // SAFETY: the caller vouches for the output.
        unsafe { output.write(Box::into_raw(Box::new(own))) };
        Ok(())
    })
}

/// Frees it, with all that it has handed out. Null is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_free(ui: *mut RimlightUi) {
    call(|| {
        // SAFETY: it came from `rimlight_new`, and the caller uses it no more.
        drop((!ui.is_null()).then(|| unsafe { Box::from_raw(ui) }));
        Ok(())
    });
}

/// Copies a file into its memory, in place of any at that path. From the first such call on, a scene that is loaded reads these files
/// and never the disk, as do its steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_add_file(
    ui: *mut RimlightUi,
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> RimlightStatus {
    // SAFETY: the caller vouches for the pointers, here and in each function below.
    unsafe {
        with_handle(ui, |own| {
            let (path, bytes) = (text("path", path)?, boundary::bytes("bytes", bytes, length)?.as_ref());
            own.files.get_or_insert_default().add(path, bytes.to_vec());
            Ok(())
        })
    }
}

unsafe fn load(
    ui: *mut RimlightUi,
    (name, argument): (&str, *const c_char),
    read: fn(&Loader, &str) -> Result<Ui>,
) -> RimlightStatus {
    unsafe { with_handle(ui, |own| read(&own.loader(), text(name, argument)?).map(|ui| own.replace(ui))) }
}

/// Loads a `.toml` or `.json` scene in place of the last, with a clock and a screen of its own. Paths in it are relative to the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_load(ui: *mut RimlightUi, path: *const c_char) -> RimlightStatus {
    unsafe { load(ui, ("path", path), |loader, path| loader.load(path)) }
}

/// The same from TOML text. Paths in it are relative to the current directory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_load_toml(ui: *mut RimlightUi, scene: *const c_char) -> RimlightStatus {
    unsafe { load(ui, ("scene", scene), Loader::from_toml) }
}

/// The same from JSON text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_load_json(ui: *mut RimlightUi, scene: *const c_char) -> RimlightStatus {
    unsafe { load(ui, ("scene", scene), Loader::from_json) }
}

/// Copies a font into the scene that is loaded, as if from a file called `name`. Text can name it by that or by its family, and falls
/// back on it for characters that its own fonts lack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_load_font(
    ui: *mut RimlightUi,
    name: *const c_char,
    bytes: *const u8,
    length: usize,
) -> RimlightStatus {
    unsafe {
        with_tree(ui, |ui, _| {
            ui.load_font_bytes(text("name", name)?, boundary::bytes("bytes", bytes, length)?.as_ref().to_vec())
        })
    }
}

/// Allows or forbids installed fonts for the scene that is loaded. Without them, it looks the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_set_system_fonts(ui: *mut RimlightUi, allowed: bool) -> RimlightStatus {
    unsafe {
        with_tree(ui, |ui, _| {
            ui.set_system_fonts(allowed);
            Ok(())
        })
    }
}

/// Plays a step in JSON, such as `{"set": "price", "text": "4.20"}`, or an array of steps, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_step(ui: *mut RimlightUi, step: *const c_char) -> RimlightStatus {
    unsafe { with_tree(ui, |ui, _| ui.apply(&text("step", step)?.parse::<Step>()?)) }
}

unsafe fn set(
    ui: *mut RimlightUi,
    id: *const c_char,
    key: *const c_char,
    value: Result<impl Into<Data>>,
) -> RimlightStatus {
    unsafe { with_tree(ui, |ui, _| ui.set_property(ui.require_node(text("id", id)?)?, text("key", key)?, value?)) }
}

fn number(value: f64) -> Result<f64> {
    Some(value).filter(|value| value.is_finite()).ok_or_else(|| boundary::invalid("`value` must be finite"))
}

/// Sets a key of a node to a text, which needs no quoting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_set_text(
    ui: *mut RimlightUi,
    id: *const c_char,
    key: *const c_char,
    value: *const c_char,
) -> RimlightStatus {
    unsafe { set(ui, id, key, text("value", value)) }
}

/// Sets a key of a node to a number, whatever the C locale would print for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_set_number(
    ui: *mut RimlightUi,
    id: *const c_char,
    key: *const c_char,
    value: f64,
) -> RimlightStatus {
    unsafe { set(ui, id, key, number(value)) }
}

/// Sets a key of a node to true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_set_bool(
    ui: *mut RimlightUi,
    id: *const c_char,
    key: *const c_char,
    value: bool,
) -> RimlightStatus {
    unsafe { set(ui, id, key, Ok(value)) }
}

/// Sets the scene's data at a path, such as `basket[0].name`, to a text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_set_data_text(
    ui: *mut RimlightUi,
    path: *const c_char,
    value: *const c_char,
) -> RimlightStatus {
    unsafe { with_tree(ui, |ui, _| ui.set_data(text("path", path)?, text("value", value)?)) }
}

/// The same for a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_set_data_number(
    ui: *mut RimlightUi,
    path: *const c_char,
    value: f64,
) -> RimlightStatus {
    unsafe { with_tree(ui, |ui, _| ui.set_data(text("path", path)?, Data::from(number(value)?))) }
}

/// Gives the JSON of a key of a node, or if `key` is null, an object of all its keys. The key `data` of `root` is the scene's data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_get(
    ui: *mut RimlightUi,
    id: *const c_char,
    key: *const c_char,
    value: *mut *const c_char,
) -> RimlightStatus {
    unsafe {
        with_tree(ui, |ui, handed_out| {
            let (output, node) = (given("value", value)?, ui.require_node(text("id", id)?)?);
            let found =
                optional_text("key", key)?.map_or_else(|| Ok(ui.properties(node)), |key| ui.property(node, key));
            handed_out.value = json(&found?);
            output.write(handed_out.value.as_ptr());
            Ok(())
        })
    }
}

/// Gives the JSON of the oldest event that has not been polled, such as `{"event":"clicked","id":"buy"}`, or null if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_poll_event(ui: *mut RimlightUi, event: *mut *const c_char) -> RimlightStatus {
    unsafe {
        with_handle(ui, |own| {
            let output = given("event", event)?;
            own.handed_out.event = own.events.0.borrow_mut().poll();
            output.write(own.handed_out.event.as_deref().map_or(ptr::null(), |event| event.as_ptr()));
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::boundary::{RIMLIGHT_FAULT, RIMLIGHT_OK};
    use super::*;

    #[test]
    fn after_a_panic_calls_fail_until_a_scene_is_loaded() {
        let (mut ui, step) = (ptr::null_mut(), cr#"{"wait": 1}"#.as_ptr());
        unsafe {
            assert_eq!(rimlight_new(&mut ui), RIMLIGHT_OK);
            assert_eq!([with_tree(ui, |_, _| panic!()), rimlight_step(ui, step)], [RIMLIGHT_FAULT; 2]);
            assert_eq!([rimlight_load_toml(ui, c"".as_ptr()), rimlight_step(ui, step)], [RIMLIGHT_OK; 2]);
            rimlight_free(ui);
        }
    }
}
