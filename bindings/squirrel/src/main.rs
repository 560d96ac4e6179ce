//! `affray-squirrel`: a Squirrel script against the arena.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use affray::arena::script::Module;
use affray::{Packs, printable};
use affray_squirrel::{Error, Machine};
use clap::Parser;

/// Runs a Squirrel script with `eve.Combat()`
#[derive(Parser)]
#[command(version)]
struct Options {
    /// The script
    #[arg(value_name = "FILE.nut")]
    script: PathBuf,
    /// A pack of arena content for the script's runtimes; repeat it to lay one over another [default: no content]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run(options: &Options) -> Result<(), Box<dyn std::error::Error>> {
    let script = affray::read_script(&options.script)?;
    let rules = Packs::read(&options.packs)?.compile_arena()?;
    eprint!("{}", rules.warnings().render(false));
    match Machine::new(Module::new(Arc::new(rules)), io::stdout())?.run(&script.path, &script.text) {
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result.map_err(|error| printable(&error.to_string()).to_string())?),
    }
}
