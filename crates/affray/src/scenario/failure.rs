//! Why a test failed.

use std::fmt;

use affray_core::{Location, printable};

use super::Action;

/// How many of a trace's last lines are shown.
const SHOWN_LINES: usize = 300;
/// How much of a value or a line of source is shown.
const SHOWN_CHARACTERS: usize = 2000;

/// What a test expected, and what it found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// What it expected.
    pub expected: String,
    /// What it found.
    pub actual: String,
}

/// Why a test failed. It displays as some lines, with control characters escaped.
#[derive(Clone, Debug)]
pub struct TestFailure {
    /// What went wrong.
    pub message: String,
    /// Where in the test.
    pub location: Location,
    /// The text of that line.
    pub line: String,
    /// The values, if an expectation was not met.
    pub mismatch: Option<Mismatch>,
    /// All that the test had done.
    pub actions: Vec<Action>,
}

impl fmt::Display for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.location, printable(&self.message))?;
        write!(f, "  {} | {}", self.location.line, shortened(self.line.replace('\t', " ").trim()))?;
        if let Some(Mismatch { expected, actual }) = &self.mismatch {
            write!(f, "\nexpected: {}\n  actual: {}", shortened(expected), shortened(actual))?;
        }
        let mut lines = Vec::new();
        for Action { title, trace } in &self.actions {
            lines.push(format!("> {}", printable(title)));
            lines.extend(trace.to_string().lines().map(|line| format!("  {line}")));
        }
        match lines.len() {
            0 => return Ok(()),
            all if all > SHOWN_LINES => write!(f, "\ntrace, the last {SHOWN_LINES} of {all} lines:"),
            _ => write!(f, "\ntrace:"),
        }?;
        lines[lines.len().saturating_sub(SHOWN_LINES)..].iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl std::error::Error for TestFailure {}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into(),
    }
}
