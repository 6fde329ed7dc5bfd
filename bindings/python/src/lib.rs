//! The native half of the Python package, `rimlight._core`. Values cross as JSON, and callbacks stay on Python's side.

mod calls;
#[path = "../../../src/bin/rimlight/main.rs"]
#[expect(dead_code, reason = "its `main` is the other program's")]
mod command;
mod interpreter;
mod outlet;
mod pictures;
mod tree;
mod turns;

use pyo3::prelude::*;
use rimlight::ErrorKind;

pyo3::import_exception!(rimlight._error, Error);

/// The library's error, on its way to being Python's.
struct Failure(PyErr);

type Outcome<T> = Result<T, Failure>;

impl From<rimlight::Error> for Failure {
    fn from(error: rimlight::Error) -> Self {
        let place = error.location().map(|at| (at.file.clone(), at.line, at.column));
        Self(Error::new_err((error.message(), place)))
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(error): Failure) -> Self {
        error
    }
}

fn invalid(message: impl Into<String>) -> rimlight::Error {
    rimlight::Error::new(ErrorKind::Invalid, message)
}

#[pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::pictures::Pixels;
    #[pymodule_export]
    use super::tree::{Registration, Tree};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Gets ready for the end of the interpreter.
    #[pyfunction]
    fn finish(py: Python<'_>) {
        py.detach(super::interpreter::finish);
    }

    /// Runs the `rimlight` command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| super::command::execute(words))
    }
}
