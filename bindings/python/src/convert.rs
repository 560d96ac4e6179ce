//! Plain data, to and from Python's.

use affray::Seat;
use pyo3::prelude::*;
use pythonize::{Depythonizer, pythonize};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::{Outcome, usage};

pub fn to_python<'py>(py: Python<'py>, data: &impl Serialize) -> Outcome<Bound<'py, PyAny>> {
    Ok(pythonize(py, data).map_err(PyErr::from)?)
}

/// Reads the argument called `name`, or with `""` a dictionary of keyword arguments.
pub fn from_python<T: DeserializeOwned>(name: &str, value: &Bound<'_, PyAny>) -> Outcome<T> {
    serde_path_to_error::deserialize(&mut Depythonizer::from_object(value))
        .map_err(|error| if name.is_empty() { usage(error) } else { usage(format!("{name}: {error}")) })
}

pub fn seat(number: i64) -> Outcome<Seat> {
    u8::try_from(number).map(Seat).map_err(|_| usage(format!("there is no seat {number}")))
}
