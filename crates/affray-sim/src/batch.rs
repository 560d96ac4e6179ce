//! Playing many games.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use affray_core::{Battle, BattleError, Lehmer, Policy, Ruleset, SplitMix};

use crate::{FailedGame, FinishedGame, Results};

/// The stack that a thread needs to run battles, whose handlers may nest about a hundred deep.
pub const STACK_BYTES: usize = 32 << 20;

/// Games that a thread takes at a time: enough to hide the shared counter, few enough that threads finish together.
const GAMES_PER_SHARE: u64 = 32;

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

impl<S> Batch<'_, S> {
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
        self.play_shares(&AtomicU64::new(0), &play_one, &progress)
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
        let threads = self.games.div_ceil(GAMES_PER_SHARE).clamp(1, threads.get() as u64) as usize;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
        let next_share = AtomicU64::new(0);
        // One tally for each thread, where a parallel fold would make one for each piece of work.
        let parts = pool.broadcast(|_| self.play_shares(&next_share, &play_one, &progress));
        Ok(parts.into_iter().reduce(Results::merge).expect("a pool has a thread"))
    }

    /// The seed of a game's battle and bot. A derived one is from 1 to [`Lehmer::MAX_SEED`].
    pub fn seed_of(&self, game: u64) -> u64 {
        let listed = usize::try_from(game).ok().and_then(|game| self.matchups.get(game)?.first_seed);
        listed.unwrap_or_else(|| 1 + SplitMix::stream(self.seed, game).draw() % Lehmer::MAX_SEED)
    }

    fn play_shares<E: Display>(
        &self,
        next_share: &AtomicU64,
        play_one: &impl Fn(&S, u64) -> Result<FinishedGame, E>,
        progress: &impl Fn(u64),
    ) -> Results {
        let mut results = Results::new(self.seats, self.matchups.len());
        loop {
            let first = next_share.fetch_add(1, Ordering::Relaxed).saturating_mul(GAMES_PER_SHARE);
            if first >= self.games || self.matchups.is_empty() {
                return results;
            }
            let count = GAMES_PER_SHARE.min(self.games - first);
            for game in first..first + count {
                let matchup = (game % self.matchups.len() as u64) as usize;
                let seed = self.seed_of(game);
                match play_one(&self.matchups[matchup].setup, seed) {
                    Ok(finished) => results.add_finished(game, matchup, &finished),
                    Err(error) => results.add_failed(FailedGame { game, matchup, seed, message: error.to_string() }),
                }
            }
            progress(count);
        }
    }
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
