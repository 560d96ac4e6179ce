//! Lines of content for a page. They come from what has been compiled, so no request leads to a file being read.

use affray::any::{Compiled, Engine};
use affray::{Error, LoadError, Location, Problem, Report};
use serde::Serialize;

/// How many lines are shown on each side of the one that an explanation or a diagnostic names.
const EXPLAINED_MARGIN: usize = 14;
const DIAGNOSED_MARGIN: usize = 1;
const MOST_DIAGNOSTICS: usize = 100;
const LONGEST_LINE: usize = 400;

#[derive(Serialize)]
pub struct Excerpt {
    /// The number of the first line.
    first: usize,
    lines: Vec<String>,
}

#[derive(Serialize)]
pub struct Diagnostic {
    location: Option<Location>,
    severity: &'static str,
    message: String,
    help: Option<String>,
    excerpt: Option<Excerpt>,
}

impl Diagnostic {
    pub fn warning(message: String) -> Self {
        Self { location: None, severity: "warning", message, help: None, excerpt: None }
    }

    fn of(Problem { location, severity, message, help }: Problem, excerpt: Option<Excerpt>) -> Self {
        Self { location: Some(location), severity, message, help, excerpt }
    }
}

fn excerpt(text: &str, line: usize, margin: usize) -> Option<Excerpt> {
    let first = line.saturating_sub(margin).max(1);
    let numbered = (1..=line.saturating_add(margin)).zip(text.lines()).skip(first - 1);
    let lines: Vec<_> = numbered.map(|(_, line)| line.chars().take(LONGEST_LINE).collect()).collect();
    (!lines.is_empty()).then_some(Excerpt { first, lines })
}

fn text_in<'a>(report: &'a Report, path: &str) -> Option<&'a str> {
    report.sources.iter().find(|source| source.path == path).map(|source| &*source.text)
}

/// The lines around one that a trace names.
pub fn around(engine: &Engine, path: &str, line: usize) -> Option<Excerpt> {
    match (text_in(engine.warnings(), path), engine.compiled()) {
        (Some(text), _) => excerpt(text, line, EXPLAINED_MARGIN),
        (None, Compiled::Table(content)) => excerpt(&content.packages()?.text_of(path)?, line, EXPLAINED_MARGIN),
        (None, _) => None,
    }
}

/// The first of a report's problems, errors before warnings.
pub fn diagnostics_in(report: &Report) -> Vec<Diagnostic> {
    let mut first = report.clone();
    first.diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
    first.diagnostics.truncate(MOST_DIAGNOSTICS);
    let quoted = |problem: Problem| {
        let Location { path, line, .. } = &problem.location;
        let excerpt = text_in(report, path).and_then(|text| excerpt(text, *line, DIAGNOSED_MARGIN));
        Diagnostic::of(problem, excerpt)
    };
    Problem::all_of(&first).into_iter().map(quoted).collect()
}

pub fn diagnostics_of(error: &Error) -> Vec<Diagnostic> {
    if let Error::Load(LoadError::Invalid(report)) = error {
        return diagnostics_in(report);
    }
    let placeless = || Diagnostic { severity: "error", ..Diagnostic::warning(error.to_string()) };
    vec![error.problems().pop().map_or_else(placeless, |problem| Diagnostic::of(problem, None))]
}
