//! `affray play`: a game against bots, in the terminal.

mod app;
pub mod opponents;
mod screen;
mod session;
mod setup;
pub mod show;
mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use affray::duel::{Duel, GameVersion};
use affray::save::{Content, EXTENSION, Game, Recorded, Recording, Replay};
use affray::table::Table;
use affray::table::data::MAX_SEATS;
use affray::{Battle, Packs, RulesetName, printable};
use clap::builder::RangedU64ValueParser;

use self::app::App;
use self::opponents::BotOptions;
use self::session::Session;
use self::show::Shown;
use crate::console::{Failure, print_result};
use crate::replay::open::{self, Opened};
use crate::ruleset;

/// The largest seed that every ruleset takes.
const MAX_SEED: u64 = (1 << 31) - 2;

#[derive(clap::Args)]
pub struct Options {
    /// The rules to play by: duel or table [default: what the packs' affray.toml says, table for Lua, or else duel]
    #[arg(long, value_parser = ruleset::parser())]
    ruleset: Option<RulesetName>,
    /// In a duel, the definitions and rules of an earlier version of the game, such as v4.7.0 [default: the current]
    #[arg(long, value_name = "VERSION")]
    game_version: Option<GameVersion>,
    /// A folder, .gts file or FreeKill package; repeatable [default: those of the save, or else the starter pack]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// Your deck, as a file or the name of a pack's; repeat it for the bot's [default: drawn from the packs']
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// How many sit at a table [default: 5]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_SEATS as u64))]
    seats: Option<usize>,
    /// Your general, by key or name; repeat it for the seats after yours [default: dealt, the packs' own first]
    #[arg(long = "general", value_name = "NAME")]
    generals: Vec<String>,
    /// Where you sit, counted from 0; seat 0 moves first, and is a table's lord [default: that of the save, or else 0]
    #[arg(long, value_name = "N")]
    seat: Option<u8>,
    /// The same seed deals the same game [default: a new one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_SEED))]
    seed: Option<u64>,
    #[command(flatten)]
    bots: BotOptions,
    /// A save or a recording to go on with
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ruleset", "game_version", "decks", "seats", "generals", "seed"])]
    load: Option<PathBuf>,
    /// The first decision of the loaded game to make afresh, counted from 1
    #[arg(long, value_name = "N", requires = "load")]
    from: Option<NonZeroUsize>,
    /// Where `s` saves [default: the save that was loaded, or else a new game-N.affray]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    terminal::require()?;
    match &options.load {
        Some(path) => {
            let recording = Recording::read(path)?;
            let Opened { packs, content } = open::content_of(&recording, path, &options.packs)?;
            match content.ruleset {
                RulesetName::Duel => go_on::<Duel>(options, &packs, &content, &recording),
                RulesetName::Table => go_on::<Table>(options, &packs, &content, &recording),
                RulesetName::Arena => Err(no_arena()),
            }
        }
        None => {
            let (packs, ruleset) = Packs::choose(&options.packs, options.ruleset, options.game_version)?;
            let content = Content::of(ruleset, &packs, &options.packs)?;
            let seed = options.seed.unwrap_or_else(|| 1 + RandomState::new().hash_one(()) % MAX_SEED);
            match ruleset {
                RulesetName::Duel => begin(options, &content, setup::duel(options, &packs, seed)?, seed),
                RulesetName::Table => begin(options, &content, setup::table(options, &packs)?, seed),
                RulesetName::Arena => Err(no_arena()),
            }
        }
    }
}

fn no_arena() -> Failure {
    Failure::Usage("`affray play` plays `duel` and `table`, and the ruleset is `arena`, which runs in real time".into())
}

fn begin<R: Shown>(
    options: &Options,
    content: &Content,
    (rules, setup): (Arc<R>, R::Setup),
    seed: u64,
) -> Result<(), Failure> {
    let game = Recorded::<Battle<R>>::start(content, &rules, &setup, seed);
    sit_down(options, content, &rules, game.map_err(|error| Failure::Message(error.to_string()))?.recording())
}

fn go_on<R: Shown>(options: &Options, packs: &Packs, content: &Content, recording: &Recording) -> Result<(), Failure> {
    sit_down(options, content, &Battle::<R>::compile(packs)?, recording)
}

fn sit_down<R: Shown>(
    options: &Options,
    content: &Content,
    rules: &Arc<R>,
    recording: &Recording,
) -> Result<(), Failure> {
    let differs = |difference| open::differs(options.load.as_deref(), recording, content, &difference, "--from");
    let kept = open::decisions_before(options.from, recording, "--from")?;
    let seats = R::seats(Replay::<Battle<R>>::start(rules, recording, None).map_err(differs)?.game());
    let saved_seat = recording.labels.get("seat").and_then(|seat| seat.parse().ok());
    let seat = open::check_seat(options.seat.or(saved_seat).unwrap_or(0), seats)?;
    let bots = options.bots.seat(seats, Some(seat), recording.labels.get("bots"), recording.seed)?;
    let session = Session::resume(content, rules, recording, kept, seat, bots).map_err(differs)?;

    // Only a person's own game is saved over. A recording, or a game that is cut short, stays as it is.
    let own = options.load.clone().filter(|_| saved_seat == Some(seat.0) && options.from.is_none());
    let save_path = options.save.clone().or(own).unwrap_or_else(free_name);
    Recording::check_destination(&save_path)?;
    let has_changed = content.hash != recording.content.hash;
    let greeting =
        if has_changed { "The content has changed since this was saved; the game so far is the same." } else { "" };
    let mut app = App::new(session, save_path.clone(), greeting.into());
    terminal::run(&mut app)?;

    if app.session.battle().outcome().is_some() {
        print_result(&app.page.status)?;
    }
    if app.has_saved {
        print_result(&printable(&format!("Saved; go on with `affray play --load {}`", save_path.display())))?;
    }
    app.fault.map_or(Ok(()), |fault| Err(Failure::Message(fault)))
}

fn free_name() -> PathBuf {
    let mut names = (1_u64..).map(|number| PathBuf::from(format!("game-{number}.{EXTENSION}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the names never run out")
}
