//! Duels and tables for reinforcement learning: a fixed set of actions with a mask, and observations that are rows of
//! small integers. An [`Episode`] is one game, and a [`Batch`] steps many at once.
//!
//! ```
//! use affray::any::Engine;
//! use affray::env::{ACTIONS, Environment, Options};
//!
//! let environment = Environment::new(&Engine::load(&[], None, None)?, Options::default())?;
//! let mut episode = environment.begin(7, 0)?;
//! let (mut observation, mut mask) = (vec![0; environment.observation_size()], [false; ACTIONS]);
//! while let Some(seat) = episode.seat() {
//!     episode.observe(seat, &mut observation, &mut mask);
//!     episode.step(mask.iter().position(|&is_legal| is_legal).expect("some action is legal"))?;
//! }
//! assert!(episode.battle().outcome().is_some());
//! # Ok::<(), affray::Error>(())
//! ```

mod batch;
mod episode;
mod menu;
mod observed;

use std::path::PathBuf;
use std::sync::Arc;

use affray_sim::BotName;
use serde::Deserialize;
use serde_json::Value;

pub use self::batch::{Batch, Buffers, MAX_BATCH};
pub use self::episode::Episode;
pub use self::menu::ACTIONS;
use self::menu::{EARLIER_PICKS, QUESTION_COLUMNS};
use self::observed::Observed;
use crate::Error;
use crate::any::{Compiled, Engine};
use crate::simulation::{Plan, Player, Setups, Simulation};

/// Which games are played.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// As in a [`Plan`]. Each game is one of its matchups, drawn at random.
    pub decks: Vec<PathBuf>,
    /// As in a [`Plan`].
    pub seats: Option<usize>,
    /// As in a [`Plan`].
    pub generals: Vec<String>,
    /// As in a [`Plan`], but their seeds are not used.
    pub setups: Option<Setups>,
    /// Who plays the seats, in turn: a bot, or with `None` the learner. With none, the learner plays all.
    pub bots: Vec<Option<Player>>,
    /// A game is cut short after this many of the learner's actions.
    pub max_steps: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { decks: Vec::new(), seats: None, generals: Vec::new(), setups: None, bots: Vec::new(), max_steps: 10_000 }
    }
}

/// One stretch of an observation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What it is called.
    pub name: &'static str,
    /// The position of its first number.
    pub start: usize,
    /// How many rows it has.
    pub rows: usize,
    /// What each row holds.
    pub columns: Vec<&'static str>,
}

/// Content, and the games to play with it. A clone shares them.
#[derive(Clone)]
pub struct Environment(Arc<Shared>);

struct Shared {
    engine: Engine,
    setups: Vec<Value>,
    /// By seat.
    bots: Vec<Option<BotName>>,
    max_steps: u32,
    parts: Vec<Part>,
    observation_size: usize,
    names: Vec<String>,
}

impl Environment {
    /// Checks the options, and reads the files that they name.
    ///
    /// # Errors
    /// If the engine is an arena's, an option does not fit, or a deck or a setup cannot be played.
    pub fn new(engine: &Engine, options: Options) -> Result<Self, Error> {
        let (parts, names) = match engine.compiled() {
            Compiled::Duel(rules) => describe(&**rules),
            Compiled::Table(content) => describe(&**content.table()),
            Compiled::Arena(_) => return Err(Error::option("ruleset", "is `arena`, which has no turns to learn")),
        };
        if names.len() > i16::MAX as usize {
            return Err(Error::Usage(format!("an observation names at most {} definitions", i16::MAX)));
        }
        let Options { decks, seats, generals, setups, bots, max_steps } = options;
        // The plan checks the bots too, with a stand-in for the learner.
        let players = bots.iter().map(|bot| bot.unwrap_or(Player::Random)).collect();
        let lineup =
            Simulation::new(engine, Plan { decks, seats, generals, setups, bots: players, ..Plan::default() })?;
        let in_turn = bots.iter().cycle().map(|bot| bot.and_then(Player::taking_turns)).chain(std::iter::repeat(None));
        let bots: Vec<_> = in_turn.take(lineup.seats()).collect();
        if !bots[..lineup.fewest_seats()].contains(&None) {
            return Err(Error::option("bots", "leaves no seat to the learner"));
        } else if max_steps == 0 {
            return Err(Error::option("max_steps", "must be at least 1"));
        }
        let setups = (0..lineup.matchups() as u64).map(|matchup| lineup.setup(matchup)).collect();
        let observation_size = parts.iter().map(|part| part.rows * part.columns.len()).sum();
        Ok(Self(Arc::new(Shared { engine: engine.clone(), setups, bots, max_steps, parts, observation_size, names })))
    }

    /// How many seats its largest game has.
    pub fn seats(&self) -> usize {
        self.0.bots.len()
    }

    /// Whether the learner plays a seat.
    pub fn is_learners(&self, seat: usize) -> bool {
        self.0.bots.get(seat) == Some(&None)
    }

    /// How many numbers an observation has.
    pub fn observation_size(&self) -> usize {
        self.0.observation_size
    }

    /// What they are.
    pub fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    /// What the numbers that name a definition stand for, from 1.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// Starts the game with this number among those of a seed, and has the bots play up to the learner's first action.
    /// It may be over by then.
    ///
    /// # Errors
    /// If content fails.
    pub fn begin(&self, seed: u64, game: u64) -> Result<Episode, Error> {
        let seed = seed_of(seed, game);
        let setup = &self.0.setups[(seed % self.0.setups.len() as u64) as usize];
        Episode::begin(self, self.0.engine.start(setup, seed)?, seed)
    }
}

/// The seed of a game's battle.
fn seed_of(seed: u64, game: u64) -> u64 {
    affray_sim::Batch::<()> { matchups: &[], seats: 0, games: 0, seed }.seed_of(game)
}

fn describe<R: Observed>(rules: &R) -> (Vec<Part>, Vec<String>) {
    let of_option: Vec<_> = R::OPTION_COLUMNS.into_iter().chain(["copies"]).collect();
    let own = [
        ("question", 1, QUESTION_COLUMNS.to_vec()),
        ("earlier", EARLIER_PICKS, of_option.clone()),
        ("actions", ACTIONS, of_option),
    ];
    let mut end = 0;
    let place = |(name, rows, columns): (_, _, Vec<_>)| {
        let start = end;
        end += rows * columns.len();
        Part { name, start, rows, columns }
    };
    let of_state = R::PARTS.iter().map(|&(name, rows, columns)| (name, rows, columns.to_vec()));
    (of_state.chain(own).map(place).collect(), rules.names())
}
