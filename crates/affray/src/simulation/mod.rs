//! Batches of games in whichever ruleset, and their figures: what `affray sim` does.
//!
//! ```
//! use affray::any::Engine;
//! use affray::simulation::{Plan, Simulation, Watch};
//!
//! let engine = Engine::load(&[], None, None)?; // the duel's starter pack
//! let simulation = Simulation::new(&engine, Plan { games: Some(60), seed: 7, ..Plan::default() })?;
//!
//! // Any parts of a batch can be played apart, and add up to the same.
//! let first = simulation.play(0..25, Watch::default())?;
//! let results = first.merge(simulation.play(25..60, Watch::default())?);
//! assert_eq!(simulation.report(&results, 0.0).to_json()["checksum"], simulation.run()?["checksum"]);
//! # Ok::<(), affray::Error>(())
//! ```

mod contest;
mod field;
mod json;
mod parcel;
mod plan;
mod report;
mod reproduce;
mod schedule;
mod table;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use affray_sim::{BotName, Fixture, Results, STACK_BYTES};
use serde_json::Value;

use self::contest::{Contest, Inputs};
pub use self::field::{Entrant, Field, Sort};
pub use self::parcel::Parcel;
pub use self::plan::{MAX_GAMES, MAX_THREADS, Plan, Player, Setups};
pub use self::report::{Matrix, Report, Row};
pub use self::schedule::{Schedule, find_deck};
pub use self::table::find_general;
use crate::Error;
use crate::any::Engine;
use crate::batch::{Manner, Played};

/// A batch that is ready to be played. Each game depends only on the batch and on its own number, counted from 0.
pub struct Simulation {
    engine: Engine,
    plan: Plan,
    inputs: Inputs,
    bots: Vec<BotName>,
    contest: Contest,
    games: u64,
}

/// Whoever waits for a batch.
#[derive(Clone, Copy, Default)]
pub struct Watch<'a> {
    /// Once this is set, no game is begun, and bots that think give theirs up.
    pub stop: Option<&'a AtomicBool>,
    /// Is told from time to time how many more games are done.
    pub progress: Option<&'a (dyn Fn(u64) + Sync)>,
}

impl Simulation {
    /// Checks a plan, and reads the files that it names.
    ///
    /// # Errors
    /// If an option does not fit, or a deck or a setup cannot be played.
    pub fn new(engine: &Engine, plan: Plan) -> Result<Self, Error> {
        plan.check(engine.ruleset())?;
        let inputs = Inputs::read(engine, &plan)?;
        Self::from_inputs(engine, plan, inputs)
    }

    fn from_inputs(engine: &Engine, plan: Plan, inputs: Inputs) -> Result<Self, Error> {
        let contest = Contest::new(engine, &plan, &inputs)?;
        let games = plan.game_count(contest.usual_games, contest.matchups.len());
        let bots = plan.bots.iter().filter_map(|bot| bot.taking_turns()).collect();
        Ok(Self { engine: engine.clone(), plan, inputs, bots, contest, games })
    }

    /// The content in play.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// What was asked for.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Who plays.
    pub fn field(&self) -> &Field {
        &self.contest.field
    }

    /// How many games the batch has.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many seats its largest game has.
    pub fn seats(&self) -> usize {
        self.contest.seats
    }

    /// How many seats its smallest game has.
    pub(crate) fn fewest_seats(&self) -> usize {
        (0..self.matchups()).map(|matchup| self.contest.matchups.seats(matchup)).fold(self.seats(), usize::min)
    }

    /// How many setups it cycles through.
    pub fn matchups(&self) -> usize {
        self.contest.matchups.len()
    }

    /// The matchup and the seed of a game.
    pub fn fixture(&self, game: u64) -> Fixture<'static, ()> {
        self.contest.matchups.fixture(self.plan.seed, game)
    }

    /// The setup of a game, for [`Engine::start`].
    pub fn setup(&self, game: u64) -> Value {
        self.contest.matchups.setup(self.fixture(game).matchup)
    }

    /// The results of none of its games.
    pub fn no_results(&self) -> Results {
        Results::new(self.seats(), self.matchups())
    }

    /// Plays one game, and records it if asked to. It gives `None` if it was stopped.
    pub fn play_game(&self, game: u64, is_recorded: bool, stop: Option<&AtomicBool>) -> Option<Played> {
        let manner = Manner {
            bots: &self.bots,
            effort: self.plan.effort(),
            lists_options: self.plan.list_options,
            counts_uses: self.plan.details,
            record: is_recorded.then(|| self.engine.content()),
            stop,
        };
        let mut played = self.contest.matchups.play(&self.fixture(game), &manner)?;
        if let Some(recording) = &mut played.recording {
            let bots = self.plan.bots_by_seat(self.engine.ruleset(), self.seats());
            recording.labels.insert("bots".into(), bots.join(","));
        }
        Some(played)
    }

    /// Plays the games with these numbers, on the plan's threads. One that fails is counted, and the batch goes on.
    ///
    /// # Errors
    /// If the system refuses to start the threads.
    pub fn play(&self, games: Range<u64>, watch: Watch<'_>) -> Result<Results, Error> {
        let add = |results: &mut Results, game| {
            if let Some(played) = self.play_game(game, false, watch.stop) {
                results.add(&self.fixture(game), &played.result);
            }
        };
        self.fold(games, watch, || self.no_results(), add, Results::merge)
    }

    /// Has each of these numbers added once to one thread's sum, in rising order, and merges the sums. With one thread,
    /// that is the caller's.
    ///
    /// # Errors
    /// If the system refuses to start the threads.
    #[cfg_attr(not(feature = "threads"), allow(unused_variables))]
    pub fn fold<T: Send>(
        &self,
        games: Range<u64>,
        watch: Watch<'_>,
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64) + Sync,
        merge: impl Fn(T, T) -> T,
    ) -> Result<T, Error> {
        let never = AtomicBool::new(false);
        let (stop, progress) = (watch.stop.unwrap_or(&never), watch.progress.unwrap_or(&|_| {}));
        #[cfg(feature = "threads")]
        if let Some(threads) = Some(self.plan.thread_count()).filter(|threads| threads.get() > 1) {
            let (crew, count) = (affray_sim::Crew { threads, stop, progress }, games.end.saturating_sub(games.start));
            let sum = crew.fold(count, empty, |sum, offset| add(sum, games.start + offset), merge);
            return sum.map_err(|error| Error::System(format!("cannot start {threads} threads: {error}")));
        }
        let mut sum = empty();
        stacker::grow(STACK_BYTES, || {
            for game in games.take_while(|_| !stop.load(Ordering::Relaxed)) {
                add(&mut sum, game);
                progress(1);
            }
        });
        Ok(sum)
    }

    /// The figures of some results, which took `seconds`.
    pub fn report<'a>(&'a self, results: &'a Results, seconds: f64) -> Report<'a> {
        Report::new(self, results, seconds)
    }

    /// Plays the whole batch, and gives its [report](Report::to_json). It reads the clock.
    ///
    /// # Errors
    /// If the system refuses to start the threads.
    pub fn run(&self) -> Result<Value, Error> {
        let started = Instant::now();
        let results = self.play(0..self.games, Watch::default())?;
        Ok(self.report(&results, started.elapsed().as_secs_f64()).to_json())
    }
}
