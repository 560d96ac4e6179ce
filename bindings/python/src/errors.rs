//! The library's errors, as the exceptions of `affray.errors`.

use affray::{Error, arena};
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};
use pythonize::pythonize;
use serde::Serialize;

import_exception!(affray.errors, ArenaError);
import_exception!(affray.errors, ContentError);
import_exception!(affray.errors, ContentFault);
import_exception!(affray.errors, RefusedError);
import_exception!(affray.errors, ResampleError);
import_exception!(affray.errors, SaveError);
import_exception!(affray.errors, UsageError);

/// An error on its way to Python.
pub struct Raised(PyErr);

pub type Outcome<T> = Result<T, Raised>;

pub fn usage(message: impl ToString) -> Raised {
    Raised(UsageError::new_err(message.to_string()))
}

/// An exception whose arguments are a message and its details.
fn detailed<E: PyTypeInfo>(arguments: impl Serialize) -> PyErr {
    Python::attach(|py| {
        let made = || py.get_type::<E>().call1(pythonize(py, &arguments)?.cast_into::<pyo3::types::PyTuple>()?);
        made().map_or_else(|failure| failure, PyErr::from_value)
    })
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match &error {
            Error::Option { .. } | Error::Usage(_) => UsageError::new_err(message),
            Error::Load(_) => detailed::<ContentError>((message, error.problems())),
            Error::Refused(_) => RefusedError::new_err(message),
            Error::Fault(fault) => detailed::<ContentFault>((message, &fault.location, &fault.definitions)),
            Error::Resample(_) => ResampleError::new_err(message),
            Error::Save(_) => SaveError::new_err(message),
            Error::System(_) => pyo3::exceptions::PyOSError::new_err(message),
        })
    }
}

impl From<arena::Error> for Raised {
    fn from(error: arena::Error) -> Self {
        arena_error(error.message(), error.kind().code(), error.path())
    }
}

pub fn arena_error(message: &str, code: &str, path: &str) -> Raised {
    Raised(detailed::<ArenaError>((message, code, path)))
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}
