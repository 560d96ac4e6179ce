//! `affray sim`: plays a batch of games.

mod schedule;
mod summary;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use affray::duel::Duel;
use affray::sim::Batch;
use affray::{Packs, Playable, RulesetName, arena, read_setups};
use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use self::schedule::Schedule;
use self::summary::Summary;
use crate::console::{Failure, counted, print_error, print_report, print_result};
use crate::ruleset::{self, Terms};

const SEATS: usize = 2;
const MAX_THREADS: u64 = 1024;

#[derive(clap::Args)]
pub struct Options {
    /// The rules to play by [default: what the packs' affray.toml says, or else duel]
    #[arg(long, value_parser = ruleset::parser())]
    ruleset: Option<RulesetName>,
    /// A folder or .gts file; repeat it to lay one pack over another [default: the starter pack]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// A deck or team file, or the name of a pack's; repeat it for a round robin [default: all of the packs']
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// A JSON list of {seed, setup} to cycle through, in place of decks
    #[arg(long, value_name = "FILE", conflicts_with = "decks")]
    setups: Option<PathBuf>,
    /// How many games to play [default: about 12,000 duels or 2,400 fights, or one for each setup]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The same seed plays the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The bots, dealt to the seats in turn [default: the ruleset's own]
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',')]
    bots: Vec<BotName>,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
    /// List and price every option at every decision, as a bot that compares them would
    #[arg(long)]
    list_options: bool,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum BotName {
    /// In a duel, picks among its options uniformly
    Random,
    /// In the arena, closes in on the nearest enemy and uses any ability that is in range
    Brawler,
}

impl BotName {
    fn word(self) -> String {
        self.to_possible_value().expect("no bot is hidden").get_name().to_owned()
    }
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let (packs, ruleset) = ruleset::choose(&options.packs, options.ruleset)?;
    // The usual games are enough for intervals of a few points at most, and few enough to wait for.
    match ruleset {
        RulesetName::Duel => simulate::<Duel>(options, &packs, ruleset, BotName::Random, 12_000),
        RulesetName::Arena => simulate::<arena::Rules>(options, &packs, ruleset, BotName::Brawler, 2_400),
    }
}

fn check_bots(chosen: &[BotName], ruleset: RulesetName, own: BotName) -> Result<(), Failure> {
    if chosen.len() > SEATS {
        let (count, seat) = (chosen.len(), Terms::of(ruleset).seat);
        return Err(Failure::Usage(format!("--bots names {count} bots, but a game has {SEATS} {seat}s")));
    }
    chosen.iter().find(|&&bot| bot != own).map_or(Ok(()), |other| {
        Err(Failure::Usage(format!("the bot `{}` cannot play `{ruleset}`; use `{}`", other.word(), own.word())))
    })
}

fn simulate<R: Playable>(
    options: &Options,
    packs: &Packs,
    ruleset: RulesetName,
    bot: BotName,
    usual_games: u64,
) -> Result<(), Failure> {
    check_bots(&options.bots, ruleset, bot)?;
    let (rules, terms) = (Arc::new(R::from_packs(packs)?), Terms::of(ruleset));
    print_report(rules.warnings());
    let (schedule, matchups) = match &options.setups {
        Some(path) => (Schedule::default(), read_setups(path, &*rules)?),
        None => Schedule::round_robin(&options.decks, packs, &*rules, terms)?,
    };

    // By default, every matchup is played equally often.
    let least_games = if options.setups.is_some() { 1 } else { usual_games };
    let games = options.games.unwrap_or(least_games.next_multiple_of(matchups.len() as u64));
    let batch = Batch { matchups: &matchups, seats: SEATS, games, seed: options.seed };
    let threads = options.threads.and_then(NonZeroUsize::new);
    let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    let bar = progress_bar(games);
    let play_out = if options.list_options { R::play_out_listing } else { R::play_out };
    let started = Instant::now();
    let results = batch.play_on_threads(threads, |setup, seed| play_out(&rules, setup, seed), |done| bar.inc(done));
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();
    let results = results.map_err(|error| Failure::Message(format!("cannot start {threads} threads: {error}")))?;

    let summary =
        Summary { schedule: &schedule, results: &results, terms, bot: &bot.word(), seed: options.seed, seconds };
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
