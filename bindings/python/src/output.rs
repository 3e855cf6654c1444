//! The library's results and errors, as Python's.

use std::error::Error as _;
use std::io;

use make24::{Choice, Error, ErrorKind, Lang, Remedy};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

/// Going through JSON makes a result equal the tool's, and lets all threads write it without the lock.
pub fn json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("every result has a JSON form")
}

pub trait OrRaise<T>: Sized {
    fn or_raise_in(self, lang: Lang) -> PyResult<T>;

    fn or_raise(self) -> PyResult<T> {
        self.or_raise_in(Lang::En)
    }
}

impl<T> OrRaise<T> for make24::Result<T> {
    fn or_raise_in(self, lang: Lang) -> PyResult<T> {
        self.map_err(|error| exception(error, lang))
    }
}

fn exception(error: Error, lang: Lang) -> PyErr {
    let way_out = match error.remedy() {
        Some(Remedy::Solve(..)) if lang == Lang::Zh => "。make24.solve 能算任何一手牌",
        Some(Remedy::Solve(..)) => ". make24.solve answers any hand",
        Some(Remedy::Generate(..)) => " (make24.generate)",
        Some(Remedy::Choose(choice)) => &format!(" ({})", as_keyword(choice)),
        _ => "",
    };
    let message = [error.message(lang), way_out].concat();
    match (error.kind(), error.source().and_then(|cause| cause.downcast_ref::<io::Error>())) {
        (ErrorKind::Invalid | ErrorKind::NotInTable, _) => PyValueError::new_err(message),
        // PyO3 picks the subclass, such as `PermissionError`.
        (_, Some(cause)) => io::Error::new(cause.kind(), message).into(),
        (_, None) => PyOSError::new_err(message),
    }
}

fn as_keyword(Choice { name, value }: &Choice) -> String {
    match value.as_str() {
        "true" => format!("{name}=True"),
        number if number.parse::<f64>().is_ok() => format!("{name}={number}"),
        text => format!("{name}={text:?}"),
    }
}
