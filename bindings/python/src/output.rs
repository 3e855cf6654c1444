//! The library's results and errors, as Python's.

use std::error::Error as _;
use std::io;

use make24::{Error, ErrorKind, Remedy};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

pub fn json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("every result has a JSON form")
}

/// Going through JSON makes a result equal the tool's, and lets all threads write it without the lock.
pub fn load<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json,))
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for make24::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

fn exception(error: Error) -> PyErr {
    let message = match error.remedy() {
        Some(Remedy::Solve { .. }) => format!("{error}. make24.solve answers any hand"),
        Some(Remedy::Generate { .. }) => format!("{error} (make24.generate)"),
        Some(Remedy::Force) => format!("{error} (force=True)"),
        Some(Remedy::Solutions { solutions, .. }) => format!("{error} (solutions=\"{solutions}\")"),
        Some(Remedy::Target) => format!("{error} (target=952)"),
        _ => error.to_string(),
    };
    match (error.kind(), error.source().and_then(|cause| cause.downcast_ref::<io::Error>())) {
        (ErrorKind::Invalid | ErrorKind::NotInTable, _) => PyValueError::new_err(message),
        // PyO3 picks the subclass, such as `PermissionError`.
        (_, Some(cause)) => io::Error::new(cause.kind(), message).into(),
        (_, None) => PyOSError::new_err(message),
    }
}
