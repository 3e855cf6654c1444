//! Arguments, as the library's values. `_values.py` has already made them of plain built-in types.

use std::path::PathBuf;

use make24::Database;
use make24::options::Options;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde_json::{Value, json};

use crate::output::{self, OrRaise};

pub type Any<'py> = Bound<'py, PyAny>;
pub type Keywords<'py> = Bound<'py, PyDict>;

/// The base of `make24.Database`.
#[pyclass(frozen, subclass)]
pub struct Table(pub Database);

#[pymethods]
impl Table {
    #[new]
    fn open(path: PathBuf) -> PyResult<Self> {
        Database::open(path).map(Self).or_raise()
    }

    fn _rules(&self) -> String {
        output::json(self.0.rules())
    }

    fn _totals(&self) -> String {
        output::json(&self.0.totals())
    }
}

/// Stands for a value that nothing takes, and holds how it prints, for the error.
#[pyclass(frozen)]
pub struct Unreadable(String);

#[pymethods]
impl Unreadable {
    #[new]
    fn new(shown: &Bound<PyString>) -> Self {
        Self(shown.to_string_lossy().into_owned())
    }
}

/// Whether a value needs no conversion: None, a bool, an int or text, or a list or tuple of those.
/// Nearly every hand is one, and asking here takes a fraction of the time that it does in Python.
#[pyfunction]
pub fn is_plain(value: &Any) -> bool {
    let is_single = |item: &Any| {
        item.is_exact_instance_of::<PyInt>()
            || item.is_exact_instance_of::<PyString>()
            || item.is_exact_instance_of::<PyBool>()
            || item.is_none()
    };
    if let Ok(list) = value.cast_exact::<PyList>() {
        list.iter().all(|item| is_single(&item))
    } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
        tuple.iter().all(|item| is_single(&item))
    } else {
        is_single(value)
    }
}

pub fn to_json(value: &Any) -> Value {
    if let Ok(whole) = value.cast_exact::<PyInt>() {
        let number = whole.extract::<u64>().map(Value::from).or_else(|_| whole.extract::<i64>().map(Value::from));
        number.unwrap_or_else(|_| unreadable("so large a number"))
    } else if let Ok(items) = value.cast::<PyList>() {
        items.iter().map(|item| to_json(&item)).collect()
    } else if let Ok(items) = value.cast::<PyTuple>() {
        items.iter().map(|item| to_json(&item)).collect()
    } else if let Ok(text) = value.cast::<PyString>() {
        // A lone surrogate becomes U+FFFD, which is no part of any hand or name.
        text.to_string_lossy().into()
    } else if let Ok(flag) = value.cast::<PyBool>() {
        flag.is_true().into()
    } else if let Ok(float) = value.cast::<PyFloat>() {
        float.value().into()
    } else if let Ok(record) = value.cast_exact::<PyDict>() {
        to_object(record)
    } else if value.is_none() {
        Value::Null
    } else {
        unreadable(value.cast::<Unreadable>().map_or("this value", |other| &other.get().0))
    }
}

fn unreadable(shown: &str) -> Value {
    json!({ "unreadable": shown })
}

fn to_object(keywords: &Keywords) -> Value {
    keywords.iter().map(|(name, value)| (name.to_string(), to_json(&value))).collect()
}

pub fn options(keywords: &Keywords) -> PyResult<Options> {
    Options::new(to_object(keywords)).or_raise()
}

/// Reads all the keywords of a call.
pub fn read<T>(keywords: &Keywords, reader: impl FnOnce(&mut Options) -> make24::Result<T>) -> PyResult<T> {
    let mut options = options(keywords)?;
    let all = reader(&mut options).or_raise()?;
    finish(&options).map(|()| all)
}

/// Takes `db` out of the keywords: a `Database`, or its folder.
pub fn take_database(keywords: &Keywords) -> PyResult<Option<Database>> {
    let Some(db) = keywords.get_item("db")? else { return Ok(None) };
    keywords.del_item("db")?;
    match db.cast::<Table>() {
        Ok(table) => Ok(Some(table.get().0.clone())),
        Err(_) => db.extract::<Option<PathBuf>>()?.map(Database::open).transpose().or_raise(),
    }
}

/// Refuses a keyword that was not read, as Python itself would.
pub fn finish(options: &Options) -> PyResult<()> {
    options.finish().map_err(|error| PyTypeError::new_err(error.to_string()))
}
