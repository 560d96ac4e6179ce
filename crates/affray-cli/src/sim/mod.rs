//! `affray sim`: plays a batch of games.

mod schedule;
mod summary;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use affray::sim::{Batch, RandomBot};
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use self::schedule::Schedule;
use self::summary::Summary;
use crate::console::{Failure, counted, print_error, print_report, print_result};
use crate::{RulesetName, read_packs};

const SEATS: usize = 2;
const MAX_THREADS: u64 = 1024;

#[derive(clap::Args)]
pub struct Options {
    /// The rules to play by
    #[arg(long, value_enum, default_value_t)]
    ruleset: RulesetName,
    /// A folder or .gts file; repeat it to lay one pack over another [default: the starter pack]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// A deck file, or the name of a pack's deck; repeat it for a round robin [default: the packs' decks]
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// A JSON list of {seed, setup} to cycle through, in place of decks
    #[arg(long, value_name = "FILE", conflicts_with = "decks")]
    setups: Option<PathBuf>,
    /// How many games to play [default: about 12,000, or one for each setup]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The same seed plays the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The bots, dealt to the seats in turn
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',', default_value = "random")]
    bots: Vec<BotName>,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BotName {
    /// Picks among its options uniformly
    Random,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let RulesetName::Duel = options.ruleset;
    if options.bots.len() > SEATS {
        return Err(Failure::Usage(format!("--bots names {} bots, but a duel has {SEATS} seats", options.bots.len())));
    }
    let packs = read_packs(&options.packs)?;
    let rules = Arc::new(packs.compile()?);
    print_report(rules.warnings());
    let schedule = match &options.setups {
        Some(path) => Schedule::listed(path, &rules)?,
        None => Schedule::round_robin(&options.decks, &packs, &rules)?,
    };

    let games = options.games.unwrap_or(schedule.default_games());
    let batch = Batch { rules: &rules, matchups: &schedule.matchups, seats: SEATS, games, seed: options.seed };
    let threads = options.threads.and_then(NonZeroUsize::new);
    let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    let bar = progress_bar(games);
    let started = Instant::now();
    let results = batch.play_on_threads(threads, RandomBot::new, |done| bar.inc(done));
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();
    let results = results.map_err(|error| Failure::Message(format!("cannot start {threads} threads: {error}")))?;

    let summary = Summary { schedule: &schedule, results: &results, seed: options.seed, seconds };
    print_result(&if options.json { summary.to_json() } else { summary.to_text() })?;
    let errors = results.total().errors;
    if errors == 0 {
        return Ok(());
    }
    for failed in &results.failures {
        let matchup = schedule.describe(failed.matchup);
        print_error(&format!("game {} ({matchup}, seed {}): {}", failed.game, failed.seed, failed.message));
    }
    Err(Failure::Message(format!("{} ended in an error", counted(errors, "game"))))
}

/// A bar on standard error, which draws nothing unless that is a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.expect("the template is valid"))
}
