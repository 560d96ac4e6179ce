//! The one error of the [types that serve every ruleset](crate::any), which other languages and protocols project.

use std::fmt::Display;

use affray_core::{BattleError, Fault, Location, Refusal, Report, ResampleError, Severity, printable};
use serde::Serialize;

use crate::LoadError;
use crate::save::{Difference, FormatError, SaveError};

/// Why a call failed. It has changed nothing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An option does not fit the others, or the ruleset.
    #[error("`{name}` {}", printable(cause))]
    Option {
        /// The option, as a field or a parameter is called.
        name: &'static str,
        /// The rest of a sentence that begins with it.
        cause: String,
    },
    /// Anything else that was asked for is impossible, such as a setup that cannot be played.
    #[error("{}", printable(.0))]
    Usage(String),
    /// Files cannot be read, or have mistakes.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The answer is not legal.
    #[error(transparent)]
    Refused(Refusal),
    /// Content failed while it ran.
    #[error(transparent)]
    Fault(Fault),
    /// No resample led to what the seat has seen.
    #[error(transparent)]
    Resample(#[from] ResampleError),
    /// A save cannot be read or written, or no longer plays as it did.
    #[error("{0}")]
    Save(String),
    /// The system refused a thread or a temporary file.
    #[error("{0}")]
    System(String),
}

/// A diagnostic as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// Where it starts.
    pub location: Location,
    /// `error` or `warning`.
    pub severity: &'static str,
    /// What is wrong.
    pub message: String,
    /// A likely fix.
    pub help: Option<String>,
}

impl Problem {
    /// Those of a report.
    pub fn all_of(report: &Report) -> Vec<Self> {
        let problems = report.diagnostics.iter().map(|problem| Self {
            location: report.locate(problem.span),
            severity: if problem.severity == Severity::Error { "error" } else { "warning" },
            message: problem.message.clone(),
            help: problem.help.as_deref().map(String::from),
        });
        problems.collect()
    }
}

impl Error {
    pub(crate) fn option(name: &'static str, cause: impl Into<String>) -> Self {
        Self::Option { name, cause: cause.into() }
    }

    /// The mistakes in files that have a place.
    pub fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Load(LoadError::Invalid(report)) => Problem::all_of(report),
            Self::Load(LoadError::Table { location: Some(location), message }) => {
                vec![Problem { location: location.clone(), severity: "error", message: message.clone(), help: None }]
            }
            _ => Vec::new(),
        }
    }
}

impl<S: Display> From<BattleError<S>> for Error {
    fn from(error: BattleError<S>) -> Self {
        match error {
            BattleError::Setup(error) => Self::Usage(error.to_string()),
            BattleError::Refused(refusal) => Self::Refused(refusal),
            BattleError::Fault(fault) => Self::Fault(fault),
        }
    }
}

impl From<Report> for Error {
    fn from(report: Report) -> Self {
        Self::Load(report.into())
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        Self::Save(error.to_string())
    }
}

impl From<FormatError> for Error {
    fn from(error: FormatError) -> Self {
        Self::Save(format!("cannot load the save: {error}"))
    }
}

impl From<Difference> for Error {
    fn from(difference: Difference) -> Self {
        Self::Save(format!("the save plays differently with this content: {difference}"))
    }
}
