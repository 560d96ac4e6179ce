//! The options that say which games are played and by whom, which `sim` and `compare` share.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use affray::RulesetName;
use affray::bots::{BotName, Effort};
use affray::duel::GameVersion;
use affray::table::data::MAX_SEATS;
use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;

use crate::console::Failure;
use crate::ruleset::{self, Terms};

pub const SIDES: usize = 2;
const MAX_THREADS: u64 = 1024;
const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_ITERATIONS: i64 = 100_000_000;
const MAX_THINKING_MILLISECONDS: u64 = 3_600_000;

#[derive(Clone, clap::Args)]
pub struct Plan {
    /// The rules to play by [default: what the packs' affray.toml says, table for Lua, or else duel]
    #[arg(long, value_parser = ruleset::parser())]
    pub ruleset: Option<RulesetName>,
    /// In a duel, the definitions and rules of an earlier version of the game, such as v4.7.0 [default: the current]
    #[arg(long, value_name = "VERSION")]
    pub game_version: Option<GameVersion>,
    /// A deck or team file, or the name of a pack's; repeat it for a round robin [default: all of the packs']
    #[arg(long = "deck", value_name = "DECK")]
    pub decks: Vec<PathBuf>,
    /// How many sit at a table [default: 8]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_SEATS as u64))]
    pub seats: Option<usize>,
    /// A general to deal at every table, in a random seat, by key or name; repeatable [default: the packs' own]
    #[arg(long = "general", value_name = "NAME")]
    pub generals: Vec<String>,
    /// A JSON list of {seed, setup} to cycle through, in place of decks, seats and generals
    #[arg(long, value_name = "FILE", conflicts_with_all = ["decks", "seats", "generals"])]
    pub setups: Option<PathBuf>,
    /// How many games to play [default: about 12,000 duels, 2,400 fights, 10,000 tables or 1,000 with Lua; a tenth
    /// with greedy and a hundredth with search; or one for each setup]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    pub games: Option<u64>,
    /// The same seed plays the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The bots, dealt to the seats in turn [default: random, or brawler in the arena]
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',')]
    bots: Vec<Player>,
    /// The most playouts that `search` makes for each pick [default: 1000, or no limit with --think-ms]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_ITERATIONS))]
    iterations: Option<u32>,
    /// The most milliseconds that `search` takes for each pick; a seed then no longer repeats its games
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MAX_THINKING_MILLISECONDS))]
    think_ms: Option<u64>,
    /// Have `search` play each playout to the end of the game, at random
    #[arg(long)]
    full_rollouts: bool,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Player {
    /// In a duel or at a table, picks among its options uniformly
    Random,
    /// In a duel or at a table, takes the move that leaves it best off at once
    Greedy,
    /// In a duel or at a table, searches the games that it cannot tell from the real one
    Search,
    /// In the arena, closes in on the nearest enemy and uses any ability that is in range
    Brawler,
}

impl Player {
    fn taking_turns(self) -> Option<BotName> {
        match self {
            Self::Random => Some(BotName::Random),
            Self::Greedy => Some(BotName::Greedy),
            Self::Search => Some(BotName::Search),
            Self::Brawler => None,
        }
    }

    fn word(self) -> &'static str {
        self.taking_turns().map_or("brawler", BotName::as_str)
    }
}

impl Plan {
    /// Refuses what does not fit the ruleset or the bots.
    pub fn check(&self, ruleset: RulesetName) -> Result<(), Failure> {
        let (is_table, is_arena) = (ruleset == RulesetName::Table, ruleset == RulesetName::Arena);
        let (seats, seat) = (if is_table { self.seats.unwrap_or(MAX_SEATS) } else { SIDES }, Terms::of(ruleset).seat);
        let of_search = [
            ("--iterations", self.iterations.is_some()),
            ("--think-ms", self.think_ms.is_some()),
            ("--full-rollouts", self.full_rollouts),
        ];
        let idle = of_search.into_iter().find(|&(_, is_given)| is_given && !self.bots.contains(&Player::Search));
        let misfit = if is_table && !self.decks.is_empty() {
            "a table has no --deck; name generals with --general".into()
        } else if !is_table && !self.generals.is_empty() {
            format!("--general is for `table`, and the ruleset is `{ruleset}`")
        } else if self.seats.is_some_and(|wanted| wanted != seats) {
            format!("a game of `{ruleset}` has {SIDES} {seat}s; other --seats are for `table`")
        } else if self.bots.len() > seats {
            format!("--bots names {} bots, but a game has {seats} {seat}s", self.bots.len())
        } else if let Some(other) = self.bots.iter().find(|&&bot| (bot == Player::Brawler) != is_arena) {
            let fitting = if is_arena { "`brawler`" } else { "`random`, `greedy` or `search`" };
            format!("the bot `{}` cannot play `{ruleset}`; use {fitting}", other.word())
        } else if let Some((option, _)) = idle {
            format!("{option} is for the bot `search`, which --bots does not name")
        } else {
            return Ok(());
        };
        Err(Failure::Usage(misfit))
    }

    /// The bots that take turns, if any are named.
    pub fn bots(&self) -> Vec<BotName> {
        self.bots.iter().filter_map(|bot| bot.taking_turns()).collect()
    }

    /// The name of each seat's bot.
    pub fn bots_by_seat(&self, ruleset: RulesetName, seats: usize) -> Vec<&'static str> {
        let usual = if ruleset == RulesetName::Arena { Player::Brawler } else { Player::Random };
        let named = self.bots.iter().copied().cycle().chain(std::iter::repeat(usual));
        named.take(seats).map(Player::word).collect()
    }

    /// `random bots`, or `search and random bots`.
    pub fn describe_bots(&self, ruleset: RulesetName) -> String {
        let mut names = self.bots_by_seat(ruleset, self.bots.len().max(1));
        let mut seen = Vec::new();
        names.retain(|&name| {
            !seen.contains(&name) && {
                seen.push(name);
                true
            }
        });
        format!("{} bots", names.join(" and "))
    }

    /// The options that bring the same bots again.
    pub fn bot_options(&self) -> Vec<String> {
        let names: Vec<_> = self.bots.iter().map(|bot| bot.word()).collect();
        let options = [
            (!names.is_empty()).then(|| format!("--bots {}", names.join(","))),
            self.iterations.map(|iterations| format!("--iterations {iterations}")),
            self.think_ms.map(|time| format!("--think-ms {time}")),
            self.full_rollouts.then(|| "--full-rollouts".into()),
        ];
        options.into_iter().flatten().collect()
    }

    pub fn effort(&self) -> Effort {
        let usual = if self.think_ms.is_some() { NonZeroU32::MAX } else { Effort::default().iterations };
        Effort {
            iterations: self.iterations.and_then(NonZeroU32::new).unwrap_or(usual),
            time: self.think_ms.map(Duration::from_millis),
            has_full_rollouts: self.full_rollouts,
        }
    }

    /// `usual` is for the ruleset's own bot. By default, every matchup is played equally often.
    pub fn games(&self, usual: u64, matchups: usize) -> u64 {
        let slowness = |bot: &Player| match bot {
            Player::Random | Player::Brawler => 1,
            Player::Greedy => 10,
            Player::Search => 100,
        };
        let least = if self.setups.is_some() { 1 } else { usual / self.bots.iter().map(slowness).max().unwrap_or(1) };
        self.games.unwrap_or(least.next_multiple_of(matchups as u64))
    }

    pub fn threads(&self) -> NonZeroUsize {
        let threads = self.threads.and_then(NonZeroUsize::new);
        threads.unwrap_or_else(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}
