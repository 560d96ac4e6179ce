//! The library's errors, as the protocol gives them.

use affray::{LoadError, Problem, ResampleError};
use serde_json::json;

use crate::{Code, Error};

/// The error for parameters that ask for something impossible.
pub fn invalid_params(reason: impl ToString) -> Error {
    Error::new(Code::InvalidParams, reason)
}

impl From<affray::Error> for Error {
    fn from(error: affray::Error) -> Self {
        use affray::Error::*;
        match &error {
            Option { .. } | Usage(_) | Save(_) | Resample(ResampleError::Unsupported) => invalid_params(error),
            Load(cause) => content_error(cause, &error.problems()),
            Refused(_) => Self::new(Code::Refused, error),
            Fault(fault) => Self::new(Code::Fault, fault)
                .with_data(json!({ "location": fault.location, "definitions": fault.definitions })),
            Resample(_) => Self::new(Code::NoResample, error),
            System(_) => Self::new(Code::InternalError, error),
        }
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        affray::Error::from(error).into()
    }
}

/// The first error as the message, and every problem as data.
fn content_error(cause: &LoadError, problems: &[Problem]) -> Error {
    let errors: Vec<_> = problems.iter().filter(|problem| problem.severity == "error").collect();
    let message = match (cause, &errors[..]) {
        (LoadError::Invalid(_), [Problem { location, message, .. }, rest @ ..]) => {
            let (count, plural) = (errors.len(), if rest.is_empty() { "" } else { "s" });
            format!("the packs have {count} error{plural}, starting at {location}: {message}")
        }
        _ => cause.to_string(),
    };
    let error = Error::new(Code::BadContent, message);
    if problems.is_empty() { error } else { error.with_data(json!({ "diagnostics": problems })) }
}
