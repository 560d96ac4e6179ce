//! `affray check`: compiles packs and their decks or teams, or loads packages, and reports every problem.

use std::path::PathBuf;

use affray::duel::{Duel, GameVersion};
use affray::scenario::Suite;
use affray::{LoadError, Packs, Playable, Report, RulesetName, Severity, TableContent, Terms, TwoSided, arena};

use crate::console::{Failure, counted, print_error, print_report, print_result};
use crate::ruleset;

#[derive(clap::Args)]
pub struct Options {
    /// Folders or .gts files, compiled together; a later one may redefine ids [default: the starter packs]
    #[arg(value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// The rules that the content is for [default: what the packs' affray.toml says, table for Lua, or else duel]
    #[arg(long, value_parser = ruleset::parser())]
    ruleset: Option<RulesetName>,
    /// In a duel, the definitions and rules of an earlier version of the game, such as v4.7.0 [default: the current]
    #[arg(long, value_name = "VERSION")]
    game_version: Option<GameVersion>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    if options.packs.is_empty() && options.ruleset.is_none() && options.game_version.is_none() {
        let check_starter = |ruleset| check(&Packs::starter_of(ruleset), ruleset);
        return RulesetName::ALL.into_iter().try_for_each(check_starter);
    }
    let (packs, ruleset) = Packs::choose(&options.packs, options.ruleset, options.game_version)?;
    check(&packs, ruleset)
}

fn check(packs: &Packs, ruleset: RulesetName) -> Result<(), Failure> {
    let mut problems = Problems::default();
    let checked = match ruleset {
        RulesetName::Duel => check_sides::<Duel>(packs, ruleset.terms(), &mut problems),
        RulesetName::Arena => check_sides::<arena::Rules>(packs, ruleset.terms(), &mut problems),
        RulesetName::Table => check_table(packs, &mut problems),
    };
    if problems.errors == 0 && !packs.test_files().is_empty() {
        match Suite::compile(packs, ruleset) {
            Ok(_) => {}
            Err(LoadError::Invalid(report)) => problems.show_report(&report),
            Err(other) => problems.show_error(&other),
        }
    }
    let Problems { errors, warnings } = problems;
    print_result(&format!("{checked}: {}, {}", counted(errors, "error"), counted(warnings, "warning")))?;
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Prints problems, and counts them.
#[derive(Default)]
struct Problems {
    errors: u64,
    warnings: u64,
}

impl Problems {
    fn show_report(&mut self, report: &Report) {
        print_report(report);
        self.errors += report.count(Severity::Error) as u64;
        self.warnings += report.count(Severity::Warning) as u64;
    }

    fn show_error(&mut self, error: &impl ToString) {
        print_error(&error.to_string());
        self.errors += 1;
    }

    fn compile<R: Playable>(&mut self, packs: &Packs) -> Option<R> {
        let compiled = R::from_packs(packs);
        match &compiled {
            Ok(rules) => self.show_report(rules.warnings()),
            Err(LoadError::Invalid(report)) => self.show_report(report),
            Err(other) => self.show_error(other),
        }
        compiled.ok()
    }
}

/// Says what was checked.
fn check_sides<R: TwoSided>(packs: &Packs, terms: Terms, problems: &mut Problems) -> String {
    let files = R::side_files(packs);
    let decks = counted(files.len() as u64, terms.deck);
    let Some(rules) = problems.compile::<R>(packs) else {
        let unchecked = if files.is_empty() { String::new() } else { format!(" ({decks} not checked)") };
        return format!("The content does not compile{unchecked}");
    };
    files.iter().filter_map(|file| rules.side(file).err()).for_each(|report| problems.show_report(&report));
    format!("Checked {} and {decks}", counted(rules.definition_count() as u64, "definition"))
}

/// Says what was checked.
fn check_table(packs: &Packs, problems: &mut Problems) -> String {
    let Some(content) = problems.compile::<TableContent>(packs) else { return "The content does not load".into() };
    let unknown = content.packages().map(|packages| packages.unknown_members()).unwrap_or_default();
    unknown.iter().for_each(|member| problems.show_error(member));
    let catalog = content.table().catalog();
    let (generals, cards) =
        (counted(catalog.generals.len() as u64, "general"), counted(catalog.deck.len() as u64, "card"));
    match content.own_generals().len() {
        0 => format!("Checked {generals} and {cards}"),
        own => format!("Checked {generals} ({own} from the packs) and {cards}"),
    }
}
