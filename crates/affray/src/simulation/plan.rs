//! Which games are played, and by whom.

use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use affray_sim::{BotName, Effort};
use affray_table::data::MAX_SEATS;
use serde::{Deserialize, Serialize};

use crate::{Error, RulesetName};

/// The most threads that a batch takes.
pub const MAX_THREADS: u64 = 1024;
/// The most games that a batch has.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_ITERATIONS: u64 = 100_000_000;
const MAX_THINKING_MILLISECONDS: u64 = 3_600_000;
pub(super) const SIDES: usize = 2;

/// The options of a batch. Those that are left out have the defaults of `affray sim`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// Deck or team files, or the names of the packs', for a round robin. With none, all of the packs' play.
    pub decks: Vec<PathBuf>,
    /// How many sit at a table, or else 8.
    pub seats: Option<usize>,
    /// Generals to deal at every table, in random seats, by key or name.
    pub generals: Vec<String>,
    /// Setups to cycle through, in place of decks, seats and generals.
    pub setups: Option<Setups>,
    /// How many games to play, or else enough for intervals of a few points.
    pub games: Option<u64>,
    /// The same seed plays the same games.
    pub seed: u64,
    /// The bots, dealt to the seats in turn.
    pub bots: Vec<Player>,
    /// The most playouts that `search` makes for each pick.
    pub iterations: Option<u32>,
    /// The most milliseconds that `search` takes for each pick. A seed then no longer repeats its games.
    pub think_ms: Option<u64>,
    /// Whether `search` plays each playout to the end of the game.
    pub full_rollouts: bool,
    /// Whether random bots have every option listed and priced.
    pub list_options: bool,
    /// Whether the report has figures by character, card and skill too.
    pub details: bool,
    /// How many threads play, or else one for each core.
    pub threads: Option<usize>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            decks: Vec::new(),
            seats: None,
            generals: Vec::new(),
            setups: None,
            games: None,
            seed: 1,
            bots: Vec::new(),
            iterations: None,
            think_ms: None,
            full_rollouts: false,
            list_options: false,
            details: false,
            threads: None,
        }
    }
}

/// A list of `{seed, setup}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the path of a JSON file, or a list of {seed, setup}")]
pub enum Setups {
    /// In a JSON file.
    File(PathBuf),
    /// At hand.
    Listed(Vec<serde_json::Value>),
}

/// A bot of any ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// In a duel or at a table, picks among its options uniformly.
    Random,
    /// In a duel or at a table, takes the move that leaves it best off at once.
    Greedy,
    /// In a duel or at a table, searches the games that it cannot tell from the real one.
    Search,
    /// In the arena, closes in on the nearest enemy and uses any ability that is in range.
    Brawler,
}

impl Player {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Random, Self::Greedy, Self::Search, Self::Brawler];

    /// Its name.
    pub fn as_str(self) -> &'static str {
        self.taking_turns().map_or("brawler", BotName::as_str)
    }

    pub(crate) fn taking_turns(self) -> Option<BotName> {
        match self {
            Self::Random => Some(BotName::Random),
            Self::Greedy => Some(BotName::Greedy),
            Self::Search => Some(BotName::Search),
            Self::Brawler => None,
        }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name == Self::Brawler.as_str() {
            return Ok(Self::Brawler);
        }
        name.parse().map(|bot| match bot {
            BotName::Random => Self::Random,
            BotName::Greedy => Self::Greedy,
            BotName::Search => Self::Search,
        })
    }
}

impl Plan {
    /// Refuses what is out of range, or does not fit the ruleset or the bots.
    ///
    /// # Errors
    /// With the first such option.
    pub fn check(&self, ruleset: RulesetName) -> Result<(), Error> {
        self.check_ranges()?;
        let (is_table, is_arena) = (ruleset == RulesetName::Table, ruleset == RulesetName::Arena);
        let (seats, seat) = (if is_table { self.seats.unwrap_or(MAX_SEATS) } else { SIDES }, ruleset.terms().seat);
        let of_search = [
            ("iterations", self.iterations.is_some()),
            ("think_ms", self.think_ms.is_some()),
            ("full_rollouts", self.full_rollouts),
        ];
        let idle = of_search.into_iter().find(|&(_, is_given)| is_given && !self.bots.contains(&Player::Search));
        let has_lineup = !self.decks.is_empty() || self.seats.is_some() || !self.generals.is_empty();
        let (name, cause) = if self.setups.is_some() && has_lineup {
            ("setups", "cannot be used with decks, seats or generals".into())
        } else if is_table && !self.decks.is_empty() {
            ("decks", "is not for a table, which deals generals".into())
        } else if !is_table && !self.generals.is_empty() {
            ("generals", format!("is for `table`, and the ruleset is `{ruleset}`"))
        } else if self.seats.is_some_and(|wanted| wanted != seats) {
            ("seats", format!("is for `table`; a game of `{ruleset}` has {SIDES} {seat}s"))
        } else if self.bots.len() > seats {
            ("bots", format!("names {} bots, but a game has {seats} {seat}s", self.bots.len()))
        } else if let Some(other) = self.bots.iter().find(|&&bot| (bot == Player::Brawler) != is_arena) {
            let fitting = if is_arena { "`brawler`" } else { "`random`, `greedy` or `search`" };
            return Err(Error::Usage(format!("the bot `{}` cannot play `{ruleset}`; use {fitting}", other.as_str())));
        } else if let Some((name, _)) = idle {
            (name, "is for the bot `search`, which is not among the bots".into())
        } else {
            return Ok(());
        };
        Err(Error::option(name, cause))
    }

    fn check_ranges(&self) -> Result<(), Error> {
        let ranges: [(_, Option<u64>, RangeInclusive<u64>); 5] = [
            ("seats", self.seats.map(|seats| seats as u64), 2..=MAX_SEATS as u64),
            ("games", self.games, 1..=MAX_GAMES),
            ("iterations", self.iterations.map(u64::from), 1..=MAX_ITERATIONS),
            ("think_ms", self.think_ms, 1..=MAX_THINKING_MILLISECONDS),
            ("threads", self.threads.map(|threads| threads as u64), 1..=MAX_THREADS),
        ];
        ranges.into_iter().try_for_each(|(name, value, range)| match value.filter(|value| !range.contains(value)) {
            Some(value) => {
                Err(Error::option(name, format!("is {value}, but must be from {} to {}", range.start(), range.end())))
            }
            None => Ok(()),
        })
    }

    /// The name of each seat's bot.
    pub fn bots_by_seat(&self, ruleset: RulesetName, seats: usize) -> Vec<&'static str> {
        let usual = if ruleset == RulesetName::Arena { Player::Brawler } else { Player::Random };
        let named = self.bots.iter().copied().cycle().chain(std::iter::repeat(usual));
        named.take(seats).map(Player::as_str).collect()
    }

    /// How many threads play.
    pub fn thread_count(&self) -> NonZeroUsize {
        let threads = self.threads.and_then(NonZeroUsize::new);
        threads.unwrap_or_else(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }

    pub(super) fn effort(&self) -> Effort {
        let usual = if self.think_ms.is_some() { NonZeroU32::MAX } else { Effort::default().iterations };
        Effort {
            iterations: self.iterations.and_then(NonZeroU32::new).unwrap_or(usual),
            time: self.think_ms.map(Duration::from_millis),
            has_full_rollouts: self.full_rollouts,
        }
    }

    /// `usual` is for the ruleset's own bot. By default, every matchup is played equally often.
    pub(super) fn game_count(&self, usual: u64, matchups: usize) -> u64 {
        let slowness = |bot: &Player| match bot {
            Player::Random | Player::Brawler => 1,
            Player::Greedy => 10,
            Player::Search => 100,
        };
        let least = if self.setups.is_some() { 1 } else { usual / self.bots.iter().map(slowness).max().unwrap_or(1) };
        self.games.unwrap_or(least.next_multiple_of(matchups as u64))
    }
}
