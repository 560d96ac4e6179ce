//! The `affray` command.

mod check;
mod console;
mod run;
mod serve;
mod sim;

use std::path::PathBuf;
use std::process::ExitCode;

use affray::{LoadError, Packs};
use clap::Parser;

use crate::console::Failure;

/// A deterministic combat rules engine.
#[derive(Parser)]
#[command(name = "affray", version)]
#[command(after_help = "Exit codes: 0 success, 1 bad content or a game or script that ended in an error, 2 bad usage.")]
enum Command {
    /// Compile packs and their decks, and report every problem
    Check(check::Options),
    /// Play a batch of games and print win rates
    Sim(sim::Options),
    /// Run a Lua script against the arena
    Run(run::Options),
    /// Play games over JSON-RPC 2.0, one message per line of standard input and output
    Serve,
}

/// The rulesets that can be asked for by name.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum RulesetName {
    #[default]
    Duel,
}

/// The packs at these paths, or the starter pack if there are none.
fn read_packs(paths: &[PathBuf]) -> Result<Packs, LoadError> {
    if paths.is_empty() { Ok(Packs::starter()) } else { Packs::read(paths) }
}

fn main() -> ExitCode {
    let command = Command::parse();
    // The main thread's stack is too small for deeply nested handlers.
    let worker = std::thread::Builder::new().stack_size(affray::sim::STACK_BYTES).spawn(move || match command {
        Command::Check(options) => check::run(&options),
        Command::Sim(options) => sim::run(&options),
        Command::Run(options) => run::run(&options),
        Command::Serve => serve::run(),
    });
    let result = match worker {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(Failure::Message(format!("cannot start a thread: {error}"))),
    };
    result.map_or_else(Failure::announce, |()| ExitCode::SUCCESS)
}
