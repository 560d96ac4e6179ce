//! Bots that take turns, in any ruleset that can be [resampled](Battle::resample).

mod greedy;
mod knowledge;
mod playout;
mod search;
mod tactics;

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use affray_core::{Answer, Battle, Ruleset, SplitMix};

use self::knowledge::Knowledge;
pub use self::tactics::{Move, Tactics};
use crate::RandomBot;

/// Keeps a thinking bot's stream apart from those of the ruleset and of [`RandomBot`].
const THINKING_STREAM: u64 = 2 << 32;

/// After this many picks a bot plays at random, so that an action that is free and always looks good cannot hold up a
/// game for ever.
const MOST_CONSIDERED_PICKS: u32 = 2_000;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotName {
    /// Picks uniformly.
    Random,
    /// Takes the move that leaves it best off at once.
    Greedy,
    /// Searches with information-set Monte Carlo tree search.
    Search,
}

impl BotName {
    /// Every bot, the weakest first.
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::Search];

    /// Its name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
        }
    }
}

impl FromStr for BotName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let unknown = || format!("there is no bot `{name}`; the bots are {}", Self::ALL.map(Self::as_str).join(", "));
        Self::ALL.into_iter().find(|bot| bot.as_str() == name).ok_or_else(unknown)
    }
}

impl fmt::Display for BotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// How hard [`BotName::Search`] thinks about each pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// The most playouts.
    pub iterations: NonZeroU32,
    /// The most time. With one, the same seed no longer gives the same game.
    pub time: Option<Duration>,
    /// Whether playouts go on at random to the end of the game, where they would stop at the [horizon](Tactics).
    pub has_full_rollouts: bool,
}

impl Default for Effort {
    fn default() -> Self {
        Self { iterations: const { NonZeroU32::new(1_000).unwrap() }, time: None, has_full_rollouts: false }
    }
}

/// A player for one game. It answers for whichever seat is asked, from what that seat knows and nothing else.
pub struct Bot<R: Ruleset> {
    name: BotName,
    effort: Effort,
    tactics: &'static dyn Tactics<R>,
    random: RandomBot,
    rng: SplitMix,
    picks: u32,
    imagined: u64,
}

impl<R: Ruleset> Bot<R> {
    /// The bot for the game with this seed.
    pub fn new(name: BotName, effort: Effort, seed: u64, tactics: &'static dyn Tactics<R>) -> Self {
        let (random, rng) = (RandomBot::new(seed), SplitMix::stream(seed, THINKING_STREAM));
        Self { name, effort, tactics, random, rng, picks: 0, imagined: 0 }
    }

    /// A legal answer to the open question, or `None` if the battle is over.
    pub fn choose(&mut self, battle: &Battle<R>) -> Option<Answer<R>> {
        let known = Knowledge::of_asked_seat(battle)?;
        let considered = self.consider(&known);
        Some(considered.unwrap_or_else(|| self.random.pick(known.question())))
    }

    /// How many decisions it has played in thought.
    pub fn imagined_decisions(&self) -> u64 {
        self.imagined
    }

    /// `None` leaves the pick to chance: there is no real choice, or no resample fits what the seat has seen.
    fn consider(&mut self, known: &Knowledge<'_, R>) -> Option<Answer<R>> {
        let question = known.question();
        if question.options.len() <= question.min || self.picks == MOST_CONSIDERED_PICKS {
            return None;
        }
        self.picks += 1;
        let rng = SplitMix::stream(self.rng.draw(), question.seat.0.into());
        let mut mind = playout::Imagination::new(self.tactics, rng);
        let answer = match self.name {
            BotName::Random => None,
            BotName::Greedy => greedy::choose(known, &mut mind),
            BotName::Search => search::choose(known, &mut mind, self.effort),
        };
        self.imagined += mind.decisions;
        answer
    }
}
