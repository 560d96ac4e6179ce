//! `affray test`: runs the scenario tests of packs, and the tests of FreeKill packages.

mod watch;

use std::path::PathBuf;

use affray::scenario::Suite;
use affray::{Packs, Playable, RulesetName, TableContent, closest, printable};

use crate::console::{Failure, counted, print_report, print_result};
use crate::ruleset;

#[derive(clap::Args)]
pub struct Options {
    /// Packs or FreeKill packages, loaded together; a .test.gts file stands for its pack, without its other tests
    #[arg(value_name = "PACK", required = true)]
    packs: Vec<PathBuf>,
    /// The rules that the content is for [default: what the packs' affray.toml says, table for Lua, or else duel]
    #[arg(long, value_parser = ruleset::parser())]
    ruleset: Option<RulesetName>,
    /// Run only the tests whose names hold this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Print the tests' names, and run none
    #[arg(long)]
    list: bool,
    /// Run again whenever a file of the packs changes, until Ctrl-C
    #[arg(long, conflicts_with = "list")]
    watch: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    if options.watch { watch::repeat(&options.packs, || run_once(options)) } else { run_once(options) }
}

fn run_once(options: &Options) -> Result<(), Failure> {
    let (packs, ruleset) = Packs::choose(&options.packs, options.ruleset, None)?;
    let tests = Tests::compile(&packs, ruleset)?;
    let names = tests.names();
    if names.is_empty() {
        let paths: Vec<_> = options.packs.iter().map(|path| path.to_string_lossy()).collect();
        let way = match tests.packages {
            Some(_) => "a skill's `addTest`, as a table `Test*` in test/test_*.lua, or in a .test.gts file",
            None => "`define test \"title\" { ... }` in a file whose name ends in .test.gts",
        };
        return Err(Failure::Message(format!("there is no test to run in {}: add one with {way}", paths.join(", "))));
    }
    let chosen = choose(&names, options.filter.as_deref().unwrap_or_default())?;
    if options.list {
        return chosen.iter().try_for_each(|&index| print_result(&printable(names[index])));
    }

    let mut failed = 0;
    for &index in &chosen {
        if let Err(cause) = tests.run(index) {
            failed += 1;
            let lines: String =
                cause.lines().map(|line| format!("  {}\n", printable(&line.replace('\t', "  ")))).collect();
            print_result(&format!("FAILED {}\n{lines}", printable(names[index])))?;
        }
    }
    print_result(&format!("{} passed, {failed} failed", chosen.len() - failed))?;
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// The tests of both sorts, numbered in one row: the scenarios come first.
struct Tests {
    scenarios: Option<Suite>,
    packages: Option<TableContent>,
}

impl Tests {
    fn compile(packs: &Packs, ruleset: RulesetName) -> Result<Self, Failure> {
        let scenarios = (!packs.test_files().is_empty()).then(|| Suite::compile(packs, ruleset)).transpose()?;
        let packages = packs.packages().next().map(|_| packs.compile_table_with_tests()).transpose()?;
        let warnings = scenarios.as_ref().map(Suite::warnings).or(packages.as_ref().map(Playable::warnings));
        warnings.into_iter().for_each(print_report);
        Ok(Self { scenarios, packages })
    }

    fn scenario_names(&self) -> &[String] {
        self.scenarios.as_ref().map_or(&[], Suite::names)
    }

    fn names(&self) -> Vec<&str> {
        let packages = self.packages.iter().filter_map(TableContent::packages);
        let of_packages = packages.flat_map(|packages| packages.test_names()).map(|name| &**name);
        self.scenario_names().iter().map(String::as_str).chain(of_packages).collect()
    }

    fn run(&self, index: usize) -> Result<(), String> {
        let packages = self.packages.as_ref().and_then(TableContent::packages);
        match (index.checked_sub(self.scenario_names().len()), &self.scenarios, packages) {
            (None, Some(scenarios), _) => scenarios.run(index).map_err(|failure| failure.to_string()),
            (Some(index), _, Some(packages)) => packages.run_test(index),
            _ => unreachable!("every name is that of a test"),
        }
    }
}

/// The positions of the names that hold `filter`.
fn choose(names: &[&str], filter: &str) -> Result<Vec<usize>, Failure> {
    let folded = filter.to_lowercase();
    let chosen: Vec<_> = (0..names.len()).filter(|&index| names[index].to_lowercase().contains(&folded)).collect();
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    let advice = match closest(filter, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("--list prints the names of the {}", counted(names.len() as u64, "test")),
    };
    Err(Failure::Usage(format!("no test's name holds `{filter}`; {advice}")))
}
