//! The `affray` command, as a function that the binary and the Python package both call.

mod check;
mod compare;
mod console;
mod deck;
mod lab;
mod lsp;
mod new;
mod play;
mod replay;
mod ruleset;
mod run;
mod serve;
mod sim;
mod test;

use std::ffi::OsString;

use clap::Parser;

use crate::console::Failure;

/// A deterministic combat rules engine.
#[derive(Parser)]
#[command(name = "affray", version)]
#[command(
    after_help = "Exit codes: 0 success, 1 bad content, a failed test, or a game or script that ended in an error, 2 bad usage."
)]
enum Command {
    /// Make a small working pack, with a test
    New(new::Options),
    /// Compile packs and their decks or teams, or load FreeKill packages, and report every problem
    Check(check::Options),
    /// Play a batch of games and print win rates
    Sim(sim::Options),
    /// Play two versions of a pack on the same seeds, and print how the win rates change
    Compare(compare::Options),
    /// Verify a recording or a save, explain it, or resume it from a decision
    Replay(replay::Options),
    /// Play a duel or a table against bots, in the terminal
    Play(play::Options),
    /// Open a workbench in the browser: play, ask why, reload on save, and weigh the balance
    Lab(lab::Options),
    /// Turn a duel deck's share code into a deck file, or a deck file into its code
    Deck(deck::Options),
    /// Run the tests of packs and of FreeKill packages
    Test(test::Options),
    /// Run a Lua script against the arena
    Run(run::Options),
    /// Play games over JSON-RPC 2.0, one message per line of standard input and output
    Serve,
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp(lsp::Options),
}

/// Runs a command line, whose first word is the program's name, and gives its exit code.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let command = Command::parse_from(words);
    // The main thread's stack is too small for deeply nested handlers.
    let worker = std::thread::Builder::new().stack_size(affray::sim::STACK_BYTES).spawn(move || match command {
        Command::New(options) => new::run(&options),
        Command::Check(options) => check::run(&options),
        Command::Sim(options) => sim::run(&options),
        Command::Compare(options) => compare::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Play(options) => play::run(&options),
        Command::Lab(options) => lab::run(options),
        Command::Deck(options) => deck::run(&options),
        Command::Test(options) => test::run(&options),
        Command::Run(options) => run::run(&options),
        Command::Serve => serve::run(),
        Command::Lsp(options) => lsp::run(&options),
    });
    let result = match worker {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(Failure::Message(format!("cannot start a thread: {error}"))),
    };
    result.map_or_else(Failure::announce, |()| 0)
}
