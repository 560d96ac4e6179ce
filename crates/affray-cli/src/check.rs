//! `affray check`: compiles packs and their decks or teams, and reports every problem.

use std::path::PathBuf;

use affray::duel::Duel;
use affray::{Packs, Playable, Report, RulesetName, Severity, arena};

use crate::console::{Failure, counted, print_report, print_result};
use crate::ruleset::{self, Terms};

#[derive(clap::Args)]
pub struct Options {
    /// Folders or .gts files, compiled together; a later one may redefine ids [default: the starter packs]
    #[arg(value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// The rules that the content is for [default: what the packs' affray.toml says, or else duel]
    #[arg(long, value_parser = ruleset::parser())]
    ruleset: Option<RulesetName>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    if options.packs.is_empty() && options.ruleset.is_none() {
        let check_starter = |ruleset| check(&Packs::starter_of(ruleset), ruleset);
        return RulesetName::ALL.into_iter().try_for_each(check_starter);
    }
    let (packs, ruleset) = ruleset::choose(&options.packs, options.ruleset)?;
    check(&packs, ruleset)
}

fn check(packs: &Packs, ruleset: RulesetName) -> Result<(), Failure> {
    match ruleset {
        RulesetName::Duel => check_as::<Duel>(packs, Terms::of(ruleset)),
        RulesetName::Arena => check_as::<arena::Rules>(packs, Terms::of(ruleset)),
    }
}

fn check_as<R: Playable>(packs: &Packs, terms: Terms) -> Result<(), Failure> {
    let (mut errors, mut warnings) = (0, 0);
    let mut show = |report: &Report| {
        print_report(report);
        errors += report.count(Severity::Error) as u64;
        warnings += report.count(Severity::Warning) as u64;
    };
    let files = R::side_files(packs);
    let decks = counted(files.len() as u64, terms.deck);
    let checked = match R::from_packs(packs) {
        Ok(rules) => {
            show(rules.warnings());
            files.iter().filter_map(|file| rules.side(file).err()).for_each(|report| show(&report));
            format!("Checked {} and {decks}", counted(rules.definition_count() as u64, "definition"))
        }
        Err(report) => {
            show(&report);
            let unchecked = if files.is_empty() { String::new() } else { format!(" ({decks} not checked)") };
            format!("The content does not compile{unchecked}")
        }
    };
    print_result(&format!("{checked}: {}, {}", counted(errors, "error"), counted(warnings, "warning")))?;
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}
