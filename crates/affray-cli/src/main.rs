//! The `affray` command.

mod check;
mod console;
mod deck;
mod ruleset;
mod run;
mod serve;
mod sim;
mod test;

use std::process::ExitCode;

use clap::Parser;

use crate::console::Failure;

/// A deterministic combat rules engine.
#[derive(Parser)]
#[command(name = "affray", version)]
#[command(
    after_help = "Exit codes: 0 success, 1 bad content, a failed test, or a game or script that ended in an error, 2 bad usage."
)]
enum Command {
    /// Compile packs and their decks or teams, or load FreeKill packages, and report every problem
    Check(check::Options),
    /// Play a batch of games and print win rates
    Sim(sim::Options),
    /// Turn a duel deck's share code into a deck file, or a deck file into its code
    Deck(deck::Options),
    /// Run the tests of FreeKill packages
    Test(test::Options),
    /// Run a Lua script against the arena
    Run(run::Options),
    /// Play games over JSON-RPC 2.0, one message per line of standard input and output
    Serve,
}

fn main() -> ExitCode {
    let command = Command::parse();
    // The main thread's stack is too small for deeply nested handlers.
    let worker = std::thread::Builder::new().stack_size(affray::sim::STACK_BYTES).spawn(move || match command {
        Command::Check(options) => check::run(&options),
        Command::Sim(options) => sim::run(&options),
        Command::Deck(options) => deck::run(&options),
        Command::Test(options) => test::run(&options),
        Command::Run(options) => run::run(&options),
        Command::Serve => serve::run(),
    });
    let result = match worker {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(Failure::Message(format!("cannot start a thread: {error}"))),
    };
    result.map_or_else(Failure::announce, |()| ExitCode::SUCCESS)
}
