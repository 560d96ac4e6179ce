//! The options that say which games are played and by whom, which `sim` and `compare` share.

use std::path::PathBuf;

use affray::any::Engine;
use affray::simulation::{Plan, Player, Setups};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::console::{Failure, print_report};
use crate::ruleset;

#[derive(Clone, clap::Args)]
pub struct PlanOptions {
    #[command(flatten)]
    rules: ruleset::Choice,
    /// A deck or team file, or the name of a pack's; repeat it for a round robin [default: all of the packs']
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// How many sit at a table [default: 8]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// A general to deal at every table, in a random seat, by key or name; repeatable [default: the packs' own]
    #[arg(long = "general", value_name = "NAME")]
    generals: Vec<String>,
    /// A JSON list of {seed, setup} to cycle through, in place of decks, seats and generals
    #[arg(long, value_name = "FILE")]
    setups: Option<PathBuf>,
    /// How many games to play [default: about 12,000 duels, 2,400 fights, 10,000 tables or 1,000 with Lua; a tenth
    /// with greedy and a hundredth with search; or one for each setup]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The same seed plays the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The bots, dealt to the seats in turn [default: random, or brawler in the arena]
    #[arg(long, value_name = "A,B", value_parser = bot_parser(), value_delimiter = ',')]
    bots: Vec<Player>,
    /// The most playouts that `search` makes for each pick [default: 1000, or no limit with --think-ms]
    #[arg(long, value_name = "N")]
    iterations: Option<u32>,
    /// The most milliseconds that `search` takes for each pick; a seed then no longer repeats its games
    #[arg(long, value_name = "MS")]
    think_ms: Option<u64>,
    /// Have `search` play each playout to the end of the game, at random
    #[arg(long)]
    full_rollouts: bool,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

fn bot_parser() -> impl TypedValueParser<Value = Player> {
    let described = Player::ALL.map(|bot| {
        PossibleValue::new(bot.as_str()).help(match bot {
            Player::Random => "In a duel or at a table, picks among its options uniformly",
            Player::Greedy => "In a duel or at a table, takes the move that leaves it best off at once",
            Player::Search => "In a duel or at a table, searches the games that it cannot tell from the real one",
            Player::Brawler => "In the arena, closes in on the nearest enemy and uses any ability that is in range",
        })
    });
    PossibleValuesParser::new(described).try_map(|name| name.parse::<Player>())
}

impl PlanOptions {
    /// Compiles packs, and prints their warnings.
    pub fn load(&self, paths: &[PathBuf]) -> Result<Engine, Failure> {
        let engine = Engine::load(paths, self.rules.ruleset, self.rules.game_version)?;
        print_report(engine.warnings());
        Ok(engine)
    }

    pub fn plan(&self) -> Plan {
        let Self {
            decks,
            seats,
            generals,
            setups,
            games,
            seed,
            bots,
            iterations,
            think_ms,
            full_rollouts,
            threads,
            ..
        } = self.clone();
        let setups = setups.map(Setups::File);
        let rest = Plan::default();
        Plan { decks, seats, generals, setups, games, seed, bots, iterations, think_ms, full_rollouts, threads, ..rest }
    }
}
