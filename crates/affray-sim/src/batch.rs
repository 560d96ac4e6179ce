//! Playing many games.

use std::fmt::Display;
use std::sync::Arc;

use affray_core::{Battle, BattleError, Lehmer, Policy, Ruleset, SplitMix};

use crate::{FinishedGame, Results};

/// The stack that a thread needs to run battles, whose handlers may nest about a hundred deep.
pub const STACK_BYTES: usize = 32 << 20;

/// A setup that a batch plays again and again.
#[derive(Clone, Debug)]
pub struct Matchup<S> {
    /// What its games start from.
    pub setup: S,
    /// The seed of its first game. Other games get seeds derived from the batch's.
    pub first_seed: Option<u64>,
}

/// Games to play. Game `n`, counted from 0, plays matchup `n % matchups.len()`.
pub struct Batch<'a, S> {
    /// The setups to cycle through. With none, no game is played.
    pub matchups: &'a [Matchup<S>],
    /// How many seats a game has, at most.
    pub seats: usize,
    /// How many games to play.
    pub games: u64,
    /// What the games' seeds are derived from.
    pub seed: u64,
}

impl<'a, S> Batch<'a, S> {
    /// Plays every game on this thread, which should have a stack of [`STACK_BYTES`].
    ///
    /// `play_one` plays a setup with a seed, as [`play_battle`] does. `progress` is told from time to time how many
    /// more games are done. A game that fails is counted, and the batch goes on.
    ///
    /// # Panics
    /// If a winner's seat is not below [`Self::seats`].
    pub fn play<E: Display>(
        &self,
        play_one: impl Fn(&S, u64) -> Result<FinishedGame, E>,
        progress: impl Fn(u64),
    ) -> Results {
        let mut results = self.no_results();
        for fixture in (0..self.playable_games()).map(|game| self.fixture(game)) {
            results.add(&fixture, &play_one(fixture.setup, fixture.seed));
            progress(1);
        }
        results
    }

    /// Like [`Self::play`], with the same results, on up to `threads` new threads.
    ///
    /// # Errors
    /// If the system refuses to start the threads.
    #[cfg(feature = "threads")]
    pub fn play_on_threads<E: Display>(
        &self,
        threads: std::num::NonZeroUsize,
        play_one: impl Fn(&S, u64) -> Result<FinishedGame, E> + Sync,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Results, rayon::ThreadPoolBuildError>
    where
        S: Sync,
    {
        let crew = crate::Crew { threads, stop: &std::sync::atomic::AtomicBool::new(false), progress: &progress };
        let play = |results: &mut Results, game| {
            let fixture = self.fixture(game);
            results.add(&fixture, &play_one(fixture.setup, fixture.seed));
        };
        crew.fold(self.playable_games(), || self.no_results(), play, Results::merge)
    }

    /// The seed of a game's battle and bot. A derived one is from 1 to [`Lehmer::MAX_SEED`].
    pub fn seed_of(&self, game: u64) -> u64 {
        let listed = usize::try_from(game).ok().and_then(|game| self.matchups.get(game)?.first_seed);
        listed.unwrap_or_else(|| 1 + SplitMix::stream(self.seed, game).draw() % Lehmer::MAX_SEED)
    }

    /// The game with this number.
    ///
    /// # Panics
    /// If there is no matchup.
    pub fn fixture(&self, game: u64) -> Fixture<'a, S> {
        let matchup = (game % self.matchups.len() as u64) as usize;
        Fixture { game, matchup, seed: self.seed_of(game), setup: &self.matchups[matchup].setup }
    }

    /// The results of none of its games.
    pub fn no_results(&self) -> Results {
        Results::new(self.seats, self.matchups.len())
    }

    fn playable_games(&self) -> u64 {
        if self.matchups.is_empty() { 0 } else { self.games }
    }
}

/// One game of a batch.
#[derive(Debug)]
pub struct Fixture<'a, S> {
    /// Its number, from 0.
    pub game: u64,
    /// The position of its matchup.
    pub matchup: usize,
    /// The seed of its battle and of its bots.
    pub seed: u64,
    /// What it starts from.
    pub setup: &'a S,
}

/// Plays one battle to its end, with `bot` at every seat.
///
/// # Errors
/// If the setup or one of the bot's answers is refused, or content fails.
pub fn play_battle<R: Ruleset>(
    rules: &Arc<R>,
    setup: &R::Setup,
    seed: u64,
    bot: &mut dyn Policy<R>,
) -> Result<FinishedGame, BattleError<R::SetupError>> {
    let mut battle = Battle::start(rules, setup, seed)?;
    let decisions = battle.play(bot).map_err(BattleError::widen)?;
    Ok(FinishedGame::of(&battle, decisions))
}
