//! `affray test`: runs the tests of FreeKill packages.

use std::path::PathBuf;

use affray::{Packs, Playable, closest, printable};

use crate::console::{Failure, counted, print_report, print_result};

#[derive(clap::Args)]
pub struct Options {
    /// FreeKill packages, loaded together, and any GamingTS packs that they need
    #[arg(value_name = "PACKAGE", required = true)]
    packs: Vec<PathBuf>,
    /// Run only the tests whose names hold this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Print the tests' names, and run none
    #[arg(long)]
    list: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let packs = Packs::read(&options.packs)?;
    let no_tests = |why: &str| {
        let paths: Vec<_> = options.packs.iter().map(|path| path.to_string_lossy()).collect();
        Failure::Message(format!("there is no test to run in {}: {why}", paths.join(", ")))
    };
    let not_a_package = || no_tests("only FreeKill packages, which are folders of Lua files, have tests");
    packs.packages().next().ok_or_else(not_a_package)?;
    let content = packs.compile_table_with_tests()?;
    print_report(content.warnings());
    let packages = content.packages().ok_or_else(not_a_package)?;
    let names: Vec<&str> = packages.test_names().iter().map(|name| &**name).collect();
    if names.is_empty() {
        return Err(no_tests("add one with a skill's `addTest`, or as a table `Test*` in test/test_*.lua"));
    }
    let chosen = choose(&names, options.filter.as_deref().unwrap_or_default())?;
    if options.list {
        return chosen.iter().try_for_each(|&index| print_result(&printable(names[index])));
    }

    let mut failed = 0;
    for &index in &chosen {
        if let Err(cause) = packages.run_test(index) {
            failed += 1;
            let lines: String =
                cause.lines().map(|line| format!("  {}\n", printable(&line.replace('\t', "  ")))).collect();
            print_result(&format!("FAILED {}\n{lines}", printable(names[index])))?;
        }
    }
    print_result(&format!("{} passed, {failed} failed", chosen.len() - failed))?;
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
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
