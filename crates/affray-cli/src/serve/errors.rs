//! The library's errors, as the protocol gives them.

use std::fmt::Display;

use affray::{BattleError, LoadError, Location, Report, Severity};
use serde_json::{Value, json};

use super::rpc::{Code, Error};
use crate::console::counted;

pub fn invalid_params(reason: impl ToString) -> Error {
    Error::new(Code::InvalidParams, reason)
}

pub fn load_error(error: LoadError) -> Error {
    match &error {
        LoadError::Invalid(report) => content_error(report),
        LoadError::Table { location: Some(location), message } => {
            let problem = json!({ "location": place(location), "severity": "error", "message": message, "help": null });
            Error::new(Code::BadContent, &error).with_data(json!({ "diagnostics": [problem] }))
        }
        _ => Error::new(Code::BadContent, error),
    }
}

pub fn battle_error(error: BattleError<impl Display>) -> Error {
    match error {
        BattleError::Setup(error) => Error::new(Code::InvalidParams, error),
        BattleError::Refused(refusal) => Error::new(Code::Refused, refusal),
        BattleError::Fault(fault) => Error::new(Code::Fault, &fault)
            .with_data(json!({ "location": fault.location.as_ref().map(place), "definitions": fault.definitions })),
    }
}

/// The first error as the message, and every problem as data.
fn content_error(report: &Report) -> Error {
    let first = report.diagnostics.iter().find(|problem| problem.severity == Severity::Error);
    let first = first.map(|error| format!(", starting at {}: {}", report.locate(error.span), error.message));
    let errors = counted(report.count(Severity::Error) as u64, "error");
    let problems = report.diagnostics.iter().map(|problem| {
        json!({
            "location": place(&report.locate(problem.span)),
            "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
            "message": problem.message,
            "help": problem.help,
        })
    });
    Error::new(Code::BadContent, format!("the packs have {errors}{}", first.unwrap_or_default()))
        .with_data(json!({ "diagnostics": problems.collect::<Vec<_>>() }))
}

fn place(Location { path, line, column }: &Location) -> Value {
    json!({ "path": path, "line": line, "column": column })
}
