//! What commands print, and how they fail. Results go to standard output, and problems to standard error.

use std::io::{self, ErrorKind, Write};

use affray::{Error, LoadError, Report, printable};
use clap::builder::styling::{AnsiColor, Style};

/// The exit code after Ctrl-C, as shells give it.
pub const INTERRUPTED: u8 = 130;

const ERROR_STYLE: Style = AnsiColor::BrightRed.on_default().bold();

/// Why a command did not succeed.
pub enum Failure {
    /// The command line asks for something impossible.
    Usage(String),
    /// Something went wrong that has no place in a file.
    Message(String),
    /// Files have errors.
    Content(Report),
    /// The problems have been printed already.
    Reported,
    /// Ctrl-C ended a batch after this many of its games, whose results have been printed.
    Interrupted { played: u64, games: u64 },
}

impl Failure {
    /// Prints the failure, and gives the exit code for it.
    pub fn announce(self) -> u8 {
        match &self {
            Self::Usage(message) | Self::Message(message) => print_error(message),
            Self::Content(report) => print_report(report),
            Self::Reported => {}
            Self::Interrupted { played, games } => {
                let (played, games) = (indicatif::HumanCount(*played), counted(*games, "game"));
                print_problem(&format!("interrupted: these are the results of {played} of {games}\n"));
                return INTERRUPTED;
            }
        }
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Invalid(report) => Self::Content(report),
            other => Self::Message(other.to_string()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Option { name, cause } => {
                // A flag that is repeated is in the singular.
                let flag = if matches!(name, "decks" | "generals") { name.trim_end_matches('s') } else { name };
                Self::Usage(format!("--{} {cause}", flag.replace('_', "-")))
            }
            Error::Usage(message) => Self::Usage(message),
            Error::Load(error) => error.into(),
            other => Self::Message(other.to_string()),
        }
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Content(report)
    }
}

/// Prints a command's result.
pub fn print_result(text: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{text}").or_else(forgive_closed_pipe)
}

/// A reader that has seen enough, such as `head`, is no failure. Any other trouble in writing is.
pub fn forgive_closed_pipe(error: io::Error) -> Result<(), Failure> {
    match error.kind() {
        ErrorKind::BrokenPipe => Ok(()),
        _ => Err(Failure::Message(format!("cannot write to standard output: {error}"))),
    }
}

/// Prints an error of one line.
pub fn print_error(message: &str) {
    print_problem(&format!("{ERROR_STYLE}error{ERROR_STYLE:#}: {}\n", printable(message)));
}

/// Prints a line that goes with the error before it.
pub fn print_hint(hint: &str) {
    print_problem(&format!("  {}\n", printable(hint)));
}

/// Prints diagnostics with their source lines.
pub fn print_report(report: &Report) {
    print_problem(&report.render(true));
}

fn print_problem(styled: &str) {
    // If standard error cannot be written, there is nowhere left to say so.
    let _ = anstream::stderr().write_all(styled.as_bytes());
}

/// `12,000 games`, or `1 game`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
