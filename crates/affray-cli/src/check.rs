//! `affray check`: compiles packs and their decks, and reports every problem.

use std::path::PathBuf;

use affray::{Report, Severity};

use crate::console::{Failure, counted, print_report, print_result};
use crate::read_packs;

#[derive(clap::Args)]
pub struct Options {
    /// Folders or .gts files, compiled together; a later one may redefine ids [default: the starter pack]
    #[arg(value_name = "PACK")]
    packs: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let packs = read_packs(&options.packs)?;
    let (mut errors, mut warnings) = (0, 0);
    let mut show = |report: &Report| {
        print_report(report);
        errors += report.count(Severity::Error) as u64;
        warnings += report.count(Severity::Warning) as u64;
    };
    let decks = counted(packs.decks().len() as u64, "deck");
    let checked = match packs.compile() {
        Ok(rules) => {
            show(rules.warnings());
            packs.decks().iter().filter_map(|deck| deck.resolve(&rules).err()).for_each(|report| show(&report));
            format!("Checked {} and {decks}", counted(rules.definition_count() as u64, "definition"))
        }
        Err(report) => {
            show(&report);
            let unchecked = if packs.decks().is_empty() { String::new() } else { format!(" ({decks} not checked)") };
            format!("The content does not compile{unchecked}")
        }
    };
    print_result(&format!("{checked}: {}, {}", counted(errors, "error"), counted(warnings, "warning")))?;
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}
