//! What belongs to the whole interpreter: its log, and its end.

use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;
use std::{mem, ptr};

use log::{Level, LevelFilter, Log, Metadata, Record};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::turns::lock;

/// How long the end of the program waits for callbacks on other threads.
const PATIENCE: Duration = Duration::from_secs(2);

/// The name of a logger, Python's number for a level, and a message. They wait until no `Ui` is held, since a handler may use one.
static RECORDS: Mutex<Vec<(String, u8, String)>> = Mutex::new(Vec::new());

/// How many callbacks are under way, and the thread that is ending the interpreter, once one is.
static CALLBACKS: Mutex<(usize, Option<ThreadId>)> = Mutex::new((0, None));
static CALLBACK_ENDED: Condvar = Condvar::new();

struct Keeper;

impl Log for Keeper {
    fn enabled(&self, about: &Metadata<'_>) -> bool {
        about.target().starts_with("rimlight")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let level = if record.level() <= Level::Warn { 30 } else { 20 };
            lock(&RECORDS).push((record.target().replace("::", "."), level, record.args().to_string()));
            crate::calls::wake_the_loop();
        }
    }

    fn flush(&self) {}
}

/// This waits for the first tree, since the command has a logger of its own.
pub fn keep_the_log() {
    if log::set_logger(&Keeper).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

pub fn has_log() -> bool {
    !lock(&RECORDS).is_empty()
}

pub fn pass_on_the_log(py: Python<'_>) -> PyResult<()> {
    let records = mem::take(&mut *lock(&RECORDS));
    if records.is_empty() {
        return Ok(());
    }
    let log = |(name, level, message): (String, u8, String)| {
        let logger = call(&py.import("logging")?.getattr("getLogger")?, &(name,).into_pyobject(py)?)?;
        call(&logger.getattr("log")?, &(level, "%s", message).into_pyobject(py)?).map(drop)
    };
    Callback::begin().map_or(Ok(()), |_callback| records.into_iter().try_for_each(log))
}

/// While one lives, Python's code runs below Rust's. CPython ends such a daemon thread by unwinding it, which Rust cannot bear.
struct Callback;

impl Callback {
    fn begin() -> Option<Self> {
        let (count, ender) = &mut *lock(&CALLBACKS);
        ender.is_none_or(|ender| ender == thread::current().id()).then(|| {
            *count += 1;
            Self
        })
    }
}

impl Drop for Callback {
    fn drop(&mut self) {
        lock(&CALLBACKS).0 -= 1;
        CALLBACK_ENDED.notify_all();
    }
}

/// Calls code that may outlast the interpreter. A thread that is ended in it sleeps instead, before it can free an object or give
/// back a GIL that it does not hold.
#[expect(unsafe_code, reason = "PyO3 declares that a call never unwinds, so an optimised build would drop the guard")]
pub fn call<'py>(function: &Bound<'py, PyAny>, arguments: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    type Object = *mut ffi::PyObject;
    type Declared = unsafe extern "C" fn(Object, Object, Object) -> Object;
    type Unwinding = unsafe extern "C-unwind" fn(Object, Object, Object) -> Object;
    struct Sleeper;
    impl Drop for Sleeper {
        fn drop(&mut self) {
            loop {
                thread::park();
            }
        }
    }
    // SAFETY: The two types differ only in whether the function may unwind. The volatile read hides which one it is from the optimiser.
    let call = unsafe { mem::transmute::<Declared, Unwinding>(ptr::read_volatile(&(ffi::PyObject_Call as Declared))) };
    let sleeper = Sleeper;
    // SAFETY: The GIL is held, both objects are alive, the second is a tuple, and null stands for no keywords.
    let outcome = unsafe { call(function.as_ptr(), arguments.as_ptr(), ptr::null_mut()) };
    mem::forget(sleeper);
    // SAFETY: The call gives a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(function.py(), outcome) }
}

/// Runs a callback, unless another thread is ending the interpreter.
pub fn attach<T>(callback: impl FnOnce(Python<'_>) -> T) -> Option<T> {
    Callback::begin().map(|_callback| Python::attach(callback))
}

/// Has other threads begin no more callbacks, and waits for those that they have.
pub fn finish() {
    let mut callbacks = lock(&CALLBACKS);
    callbacks.1 = Some(thread::current().id());
    drop(CALLBACK_ENDED.wait_timeout_while(callbacks, PATIENCE, |(count, _)| *count > 0));
}
