//! Plain data, to and from Python's.

use std::fmt::Display;

use affray::Seat;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pythonize::pythonize;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::errors::{Outcome, usage};

pub fn to_python<'py>(py: Python<'py>, data: &impl Serialize) -> Outcome<Bound<'py, PyAny>> {
    Ok(pythonize(py, data).map_err(PyErr::from)?)
}

/// Reads the argument called `name`, or with `""` a dictionary of keyword arguments.
pub fn from_python<T: DeserializeOwned>(name: &str, value: &Bound<'_, PyAny>) -> Outcome<T> {
    static ENCODE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let refuse = |cause: &dyn Display| if name.is_empty() { usage(cause) } else { usage(format!("{name}: {cause}")) };
    let text = ENCODE.import(value.py(), "affray._plain", "encode")?.call1((value,));
    let text: String = text.map_err(|error| refuse(&error.value(value.py())))?.extract()?;
    // By way of a value, so that messages name no line of a text that the caller never saw.
    let data: Value = serde_json::from_str(&text).map_err(|error| refuse(&error))?;
    serde_path_to_error::deserialize(data).map_err(|error| refuse(&error))
}

pub fn seat(number: i64) -> Outcome<Seat> {
    u8::try_from(number).map(Seat).map_err(|_| usage(format!("there is no seat {number}")))
}

/// What `__reduce__` gives: a function of `affray._pickles`, and its arguments.
pub type Reduced<'py, A> = (Bound<'py, PyAny>, A);

pub fn reduce<'py, A>(py: Python<'py>, function: &str, arguments: A) -> Outcome<Reduced<'py, A>> {
    Ok((py.import("affray._pickles")?.getattr(function)?, arguments))
}
