//! Many games of an environment, stepped together.

use std::collections::BTreeMap;

use affray_core::Seat;
#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::{ACTIONS, Environment, Episode, seed_of};
use crate::Error;
use crate::simulation::Plan;

/// The most games that a batch holds.
pub const MAX_BATCH: usize = 1 << 20;
/// So many games in a row that fail, or end before the learner acts, mean that all will.
const MOST_FALSE_STARTS: usize = 100;
/// How many games a thread takes at a time.
const SHARE: usize = 32;

/// Games that each start again as soon as they end. They are the same on any number of threads.
pub struct Batch {
    environment: Environment,
    lanes: Vec<Lane>,
    seed: u64,
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

/// The place of one game. Of `size` lanes, lane `n` plays the games `n`, `n + size` and so on.
struct Lane {
    episode: Episode,
    game: u64,
    /// Those of its games that have ended.
    decisions: u64,
    faults: Faults,
}

/// The messages of failed games, each with the seed of one.
type Faults = BTreeMap<String, u64>;

/// Where a batch writes. Each slice has one row for each game.
pub struct Buffers<'a> {
    /// What the seat that acts sees, in rows of the [environment's size](Environment::observation_size).
    pub observations: &'a mut [i16],
    /// Its legal actions, in rows of [`ACTIONS`].
    pub masks: &'a mut [bool],
    /// Which seat that is.
    pub seats: &'a mut [u8],
    /// If a game has just ended, each seat's [reward](Episode::reward); otherwise zeros.
    pub rewards: &'a mut [f32],
    /// Whether a game has just come to its end. The rest is then of the next game.
    pub terminated: &'a mut [bool],
    /// The same, for a game that was cut short or in which content failed.
    pub truncated: &'a mut [bool],
}

impl<'a> Buffers<'a> {
    fn lengths(&self) -> [usize; 6] {
        let Self { observations, masks, seats, rewards, terminated, truncated } = self;
        [observations.len(), masks.len(), seats.len(), rewards.len(), terminated.len(), truncated.len()]
    }

    /// Takes off the rows of the first games.
    fn take(&mut self, games: usize, environment: &Environment) -> Self {
        fn first<'a, T>(all: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            all.split_off_mut(..count).expect("the lengths have been checked")
        }
        Self {
            observations: first(&mut self.observations, games * environment.observation_size()),
            masks: first(&mut self.masks, games * ACTIONS),
            seats: first(&mut self.seats, games),
            rewards: first(&mut self.rewards, games * environment.seats()),
            terminated: first(&mut self.terminated, games),
            truncated: first(&mut self.truncated, games),
        }
    }
}

impl Batch {
    /// Starts `size` games, to be played on `threads` threads, or else on one for each core.
    ///
    /// # Errors
    /// If a number is out of range, the system refuses the threads, or no game gets as far as the learner's first action.
    pub fn new(environment: &Environment, size: usize, seed: u64, threads: Option<usize>) -> Result<Self, Error> {
        if !(1..=MAX_BATCH).contains(&size) {
            return Err(Error::option("size", format!("is {size}, but must be from 1 to {MAX_BATCH}")));
        }
        let plan = Plan { threads, ..Plan::default() };
        plan.check(environment.0.engine.ruleset())?;
        let mut batch = Self {
            environment: environment.clone(),
            lanes: Vec::new(),
            seed,
            #[cfg(feature = "threads")]
            pool: pool(plan.thread_count().get().min(size.div_ceil(SHARE)))?,
        };
        batch.lanes = batch.first_lanes(size, seed)?;
        Ok(batch)
    }

    fn first_lanes(&self, size: usize, seed: u64) -> Result<Vec<Lane>, Error> {
        let lane = |mut game| {
            let mut faults = Faults::new();
            let episode = next_episode(&self.environment, seed, &mut game, size, &mut faults)?;
            Ok(Lane { episode, game, decisions: 0, faults })
        };
        self.each((0..size as u64).collect(), lane)
    }

    /// Starts all over, with the games of a seed.
    ///
    /// # Errors
    /// If no game gets as far as the learner's first action.
    pub fn reset(&mut self, seed: u64) -> Result<(), Error> {
        (self.lanes, self.seed) = (self.first_lanes(self.size(), seed)?, seed);
        Ok(())
    }

    /// How many games it holds.
    pub fn size(&self) -> usize {
        self.lanes.len()
    }

    /// One of them.
    pub fn episode(&self, index: usize) -> Option<&Episode> {
        self.lanes.get(index).map(|lane| &lane.episode)
    }

    /// How many whole answers the learner has given since the last reset.
    pub fn decisions(&self) -> u64 {
        self.lanes.iter().map(|lane| lane.decisions + lane.episode.decisions()).sum()
    }

    /// Takes the messages of the games in which content has failed, each with the seed of one.
    pub fn take_faults(&mut self) -> BTreeMap<String, u64> {
        self.lanes.iter_mut().flat_map(|lane| std::mem::take(&mut lane.faults)).collect()
    }

    /// Writes where every game stands.
    ///
    /// # Errors
    /// If a buffer has the wrong length.
    pub fn observe(&mut self, out: Buffers<'_>) -> Result<(), Error> {
        self.run(None, out)
    }

    /// Takes one action in each game, and writes where that leads.
    ///
    /// # Errors
    /// If a length is wrong or an action is masked, in which case nothing changes; or if no new game can be started.
    pub fn step(&mut self, actions: &[i64], out: Buffers<'_>) -> Result<(), Error> {
        if actions.len() != self.size() {
            return Err(Error::option("actions", format!("has {} for {} games", actions.len(), self.size())));
        }
        for (index, (Lane { episode, .. }, &action)) in self.lanes.iter_mut().zip(actions).enumerate() {
            if !usize::try_from(action).is_ok_and(|action| episode.is_legal(action)) {
                return Err(Error::Usage(format!("in game {index}, {}", episode.masked(action))));
            }
        }
        self.run(Some(actions), out)
    }

    fn run(&mut self, actions: Option<&[i64]>, mut out: Buffers<'_>) -> Result<(), Error> {
        let (size, environment, seed) = (self.size(), &self.environment, self.seed);
        let wanted = [environment.observation_size(), ACTIONS, 1, environment.seats(), 1, 1].map(|row| row * size);
        if out.lengths() != wanted {
            return Err(Error::Usage(format!("the buffers have the lengths {:?}, and need {wanted:?}", out.lengths())));
        }
        let mut lanes = std::mem::take(&mut self.lanes);
        let shares = lanes.chunks_mut(SHARE).zip((0..).step_by(SHARE));
        let shares = shares.map(|(lanes, first)| (out.take(lanes.len(), environment), lanes, first)).collect();
        let done = self.each(shares, |(mut out, lanes, first): (Buffers<'_>, &mut [Lane], usize)| {
            lanes.iter_mut().zip(first..).try_for_each(|(lane, index)| {
                let action = actions.map(|actions| actions[index] as usize);
                lane.advance(environment, seed, size, action, out.take(1, environment))
            })
        });
        self.lanes = lanes;
        done.map(drop)
    }

    fn each<T: Send, U: Send>(
        &self,
        all: Vec<T>,
        work: impl Fn(T) -> Result<U, Error> + Sync,
    ) -> Result<Vec<U>, Error> {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.install(|| all.into_par_iter().map(&work).collect());
        }
        self.environment.0.engine.with_room(|| all.into_iter().map(work).collect())
    }
}

impl Lane {
    fn advance(
        &mut self,
        environment: &Environment,
        seed: u64,
        size: usize,
        action: Option<usize>,
        out: Buffers<'_>,
    ) -> Result<(), Error> {
        let fault = action.and_then(|action| self.episode.step_or_spoil(action).err());
        out.rewards.fill(0.0);
        out.truncated[0] = fault.is_some() || self.episode.is_truncated();
        out.terminated[0] = !out.truncated[0] && self.episode.seat().is_none();
        if out.terminated[0] || out.truncated[0] {
            (0..).map(Seat).zip(out.rewards).for_each(|(seat, reward)| *reward = self.episode.reward(seat));
            self.faults.extend(fault.map(|fault| (fault.to_string(), self.episode.seed())));
            self.game += size as u64;
            let next = next_episode(environment, seed, &mut self.game, size, &mut self.faults)?;
            self.decisions += std::mem::replace(&mut self.episode, next).decisions();
        }
        let seat = self.episode.seat().expect("the learner acts");
        out.seats[0] = seat.0;
        self.episode.observe(seat, out.observations, out.masks.try_into().expect("it is one game's"));
        Ok(())
    }
}

/// The first of a lane's games, from `game` on, in which the learner gets to act.
fn next_episode(
    environment: &Environment,
    seed: u64,
    game: &mut u64,
    size: usize,
    faults: &mut Faults,
) -> Result<Episode, Error> {
    let mut failure = None;
    for _ in 0..MOST_FALSE_STARTS {
        match environment.begin(seed, *game) {
            Ok(episode) if episode.seat().is_some() => return Ok(episode),
            Ok(_) => {}
            Err(error) => {
                faults.insert(error.to_string(), seed_of(seed, *game));
                failure = Some(error);
            }
        }
        *game += size as u64;
    }
    Err(failure.unwrap_or_else(|| Error::Usage("the games end before the learner is asked anything".into())))
}

#[cfg(feature = "threads")]
fn pool(threads: usize) -> Result<Option<rayon::ThreadPool>, Error> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(affray_sim::STACK_BYTES);
    let built = (threads > 1).then(|| builder.build()).transpose();
    built.map_err(|error| Error::System(format!("cannot start {threads} threads: {error}")))
}
