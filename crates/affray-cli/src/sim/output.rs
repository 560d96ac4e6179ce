//! The forms that a report is asked for in, and where each goes.

use std::path::{Path, PathBuf};

use affray::simulation::Report;

use super::report;
use crate::console::{Failure, print_result};

#[derive(clap::Args)]
pub struct Output {
    /// Add figures by character or fighter, by card and by skill, and each general's by role
    #[arg(long)]
    details: bool,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
    /// Write the detailed figures to a CSV file, or print them in place of the tables
    #[arg(long, value_name = "FILE")]
    csv: Option<Option<PathBuf>>,
    /// Write the detailed figures, with charts, to one HTML page, or print it in place of the tables
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
}

type Render = fn(&Report<'_>) -> String;

impl Output {
    pub fn is_detailed(&self) -> bool {
        self.details || self.csv.is_some() || self.html.is_some()
    }

    /// Finds what can be found before the batch is played.
    pub fn check(&self) -> Result<(), Failure> {
        if self.forms().filter(|(file, _)| file.is_none()).count() > 1 {
            return Err(Failure::Usage(
                "only one of --json, --csv and --html can be printed; name a file for the others".into(),
            ));
        }
        let files: Vec<_> = self.forms().filter_map(|(file, _)| file).collect();
        if matches!(files[..], [first, second] if first == second) {
            return Err(Failure::Usage("--csv and --html name the same file".into()));
        }
        for file in files {
            let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
            if file.is_dir() {
                return Err(unwritable(file, "it is a folder"));
            } else if folder.is_some_and(|folder| !folder.is_dir()) {
                return Err(unwritable(file, "its folder does not exist"));
            }
        }
        Ok(())
    }

    /// Prints first, so that a file that cannot be written does not lose the batch.
    pub fn deliver(&self, report: &Report<'_>) -> Result<(), Failure> {
        let printed = self.forms().find(|(file, _)| file.is_none());
        print_result(printed.map_or(report::text as Render, |(_, render)| render)(report).trim_end())?;
        self.forms().try_for_each(|(file, render)| match file {
            Some(file) => std::fs::write(file, render(report)).map_err(|error| unwritable(file, error)),
            None => Ok(()),
        })
    }

    /// Each form that is asked for, with its file unless it is printed.
    fn forms(&self) -> impl Iterator<Item = (Option<&Path>, Render)> {
        let forms = [
            (self.json.then_some(None), (|report| report.to_json().to_string()) as Render),
            (self.csv.as_ref().map(Option::as_deref), report::csv),
            (self.html.as_ref().map(Option::as_deref), report::html),
        ];
        forms.into_iter().filter_map(|(file, render)| Some((file?, render)))
    }
}

fn unwritable(file: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Message(format!("cannot write {}: {cause}", file.display()))
}
