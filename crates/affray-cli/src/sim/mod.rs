//! `affray sim`: plays a batch of games.

mod figures;
mod reproduce;
mod schedule;
mod standings;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use affray::duel::{Duel, GameVersion};
use affray::sim::{Batch, Matchup};
use affray::table::data::MAX_SEATS;
use affray::{Packs, Playable, RulesetName, TwoSided, arena, read_setups};
use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use self::figures::Played;
use self::schedule::Schedule;
use self::standings::Standings;
use crate::console::{Failure, counted, print_error, print_report, print_result};
use crate::ruleset::{self, Terms};

const SIDES: usize = 2;
const MAX_THREADS: u64 = 1024;

#[derive(clap::Args)]
pub struct Options {
    /// The rules to play by [default: what the packs' affray.toml says, table for Lua, or else duel]
    #[arg(long, value_parser = ruleset::parser())]
    ruleset: Option<RulesetName>,
    /// In a duel, the definitions and rules of an earlier version of the game, such as v4.7.0 [default: the current]
    #[arg(long, value_name = "VERSION")]
    game_version: Option<GameVersion>,
    /// A folder, .gts file or FreeKill package; repeat it to lay one pack over another [default: the starter pack]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// A deck or team file, or the name of a pack's; repeat it for a round robin [default: all of the packs']
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// How many sit at a table [default: 8]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_SEATS as u64))]
    seats: Option<usize>,
    /// A general to deal at every table, in a random seat, by key or name; repeatable [default: the packs' own]
    #[arg(long = "general", value_name = "NAME")]
    generals: Vec<String>,
    /// A JSON list of {seed, setup} to cycle through, in place of decks, seats and generals
    #[arg(long, value_name = "FILE", conflicts_with_all = ["decks", "seats", "generals"])]
    setups: Option<PathBuf>,
    /// How many games to play [default: about 12,000 duels, 2,400 fights, 10,000 tables or 1,000 with Lua,
    /// or one for each setup]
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
    /// In a duel or at a table, picks among its options uniformly
    Random,
    /// In the arena, closes in on the nearest enemy and uses any ability that is in range
    Brawler,
}

impl BotName {
    fn of(ruleset: RulesetName) -> Self {
        if ruleset == RulesetName::Arena { Self::Brawler } else { Self::Random }
    }

    fn word(self) -> String {
        self.to_possible_value().expect("no bot is hidden").get_name().to_owned()
    }
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let (packs, ruleset) = ruleset::choose(&options.packs, options.ruleset)?;
    let packs = ruleset::date(packs, ruleset, options.game_version)?;
    check_options(options, ruleset)?;
    // The usual games are enough for intervals of a few points at most, and few enough to wait for.
    match ruleset {
        RulesetName::Duel => simulate_sides::<Duel>(options, &packs, ruleset, 12_000),
        RulesetName::Arena => simulate_sides::<arena::Rules>(options, &packs, ruleset, 2_400),
        RulesetName::Table => table::simulate(options, &packs),
    }
}

/// Refuses what does not fit the ruleset.
fn check_options(options: &Options, ruleset: RulesetName) -> Result<(), Failure> {
    let (is_table, seat, own) = (ruleset == RulesetName::Table, Terms::of(ruleset).seat, BotName::of(ruleset));
    let seats = if is_table { options.seats.unwrap_or(MAX_SEATS) } else { SIDES };
    let misfit = if is_table && !options.decks.is_empty() {
        "a table has no --deck; name generals with --general".into()
    } else if !is_table && !options.generals.is_empty() {
        format!("--general is for `table`, and the ruleset is `{ruleset}`")
    } else if options.seats.is_some_and(|wanted| wanted != seats) {
        format!("a game of `{ruleset}` has {SIDES} {seat}s; other --seats are for `table`")
    } else if options.bots.len() > seats {
        format!("--bots names {} bots, but a game has {seats} {seat}s", options.bots.len())
    } else if let Some(other) = options.bots.iter().find(|&&bot| bot != own) {
        format!("the bot `{}` cannot play `{ruleset}`; use `{}`", other.word(), own.word())
    } else {
        return Ok(());
    };
    Err(Failure::Usage(misfit))
}

fn simulate_sides<R: TwoSided>(
    options: &Options,
    packs: &Packs,
    ruleset: RulesetName,
    usual_games: u64,
) -> Result<(), Failure> {
    let rules = compile::<R>(packs)?;
    let (schedule, matchups) = match &options.setups {
        Some(path) => (Schedule::default(), read_setups(path, &*rules)?),
        None => Schedule::round_robin(&options.decks, packs, &*rules, Terms::of(ruleset))?,
    };
    let played = play(options, ruleset, &rules, &matchups, SIDES, usual_games)?;
    let standings = Standings { schedule: &schedule, played: &played };
    print_result(&if options.json { standings.to_json() } else { standings.to_text() })?;
    for failed in &played.results.failures {
        let matchup = schedule.describe(failed.matchup);
        print_error(&format!("game {} ({matchup}, seed {}): {}", failed.game, failed.seed, failed.message));
    }
    conclude(&played)
}

fn compile<R: Playable>(packs: &Packs) -> Result<Arc<R>, Failure> {
    let rules = R::from_packs(packs)?;
    print_report(rules.warnings());
    Ok(Arc::new(rules))
}

fn play<R: Playable>(
    options: &Options,
    ruleset: RulesetName,
    rules: &Arc<R>,
    matchups: &[Matchup<R::Setup>],
    seats: usize,
    usual_games: u64,
) -> Result<Played, Failure> {
    // By default, every matchup is played equally often.
    let least_games = if options.setups.is_some() { 1 } else { usual_games };
    let games = options.games.unwrap_or(least_games.next_multiple_of(matchups.len() as u64));
    let batch = Batch { matchups, seats, games, seed: options.seed };
    let threads = options.threads.and_then(NonZeroUsize::new);
    let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    let bar = progress_bar(games);
    let play_out = if options.list_options { R::play_out_listing } else { R::play_out };
    let started = Instant::now();
    let results = batch.play_on_threads(threads, |setup, seed| play_out(&rules, setup, seed), |done| bar.inc(done));
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();
    let results = results.map_err(|error| Failure::Message(format!("cannot start {threads} threads: {error}")))?;
    Ok(Played { results, terms: Terms::of(ruleset), bot: BotName::of(ruleset).word(), seed: options.seed, seconds })
}

fn conclude(played: &Played) -> Result<(), Failure> {
    match played.results.total().errors {
        0 => Ok(()),
        errors => Err(Failure::Message(format!("{} ended in an error", counted(errors, "game")))),
    }
}

/// A bar on standard error, which draws nothing unless that is a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.expect("the template is valid"))
}
