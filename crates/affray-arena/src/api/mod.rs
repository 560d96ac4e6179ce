//! The calls that a game makes. Each checks its arguments, then runs as one transaction.

mod abilities;
mod combat;
mod fighters;
mod movement;
mod replace;
mod sights;
mod statuses;

use std::sync::{Arc, LazyLock};

use affray_core::{EntityId, Flow, Stop, Trace};

use crate::game::{Game, Scratch};
use crate::state::State;
use crate::{DamageRule, Error, ErrorKind, FighterId, Happening, Nanos, ReactionPolicy, Result, Rules};
pub use abilities::{AbilityStep, Activation, Advance, GrantState};
pub use fighters::{FighterSpec, FighterState};
pub use movement::{Frame, MoveEvent, MoveKind, Plan};
pub use sights::{RunState, Sight};
pub use statuses::StatusState;

/// What the game has chosen, which is no part of a snapshot.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub policy: ReactionPolicy,
    pub rule: Option<DamageRule>,
}

/// Fighters, their abilities and their statuses. A clone is a fork.
pub struct Arena {
    rules: Arc<Rules>,
    pub(crate) state: State,
    scratch: Scratch,
    settings: Settings,
}

/// An arena's whole state at one moment. Handles that were good then are good again once it is restored.
#[derive(Clone, Debug)]
pub struct Snapshot {
    rules: Arc<Rules>,
    state: State,
}

impl Default for Arena {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Arena {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            state: self.state.clone(),
            scratch: Scratch::default(),
            settings: self.settings.clone(),
        }
    }
}

impl std::fmt::Debug for Arena {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Arena").field("state", &self.state).finish_non_exhaustive()
    }
}

impl Arena {
    /// An empty arena with the standard abilities, and no content.
    pub fn new() -> Self {
        static NO_CONTENT: LazyLock<Arc<Rules>> =
            LazyLock::new(|| Rules::compile(&[]).expect("no content has no errors").into());
        Self::with_rules(&NO_CONTENT, 0)
    }

    /// An empty arena with content. The seed starts the generator that content draws from.
    pub fn with_rules(rules: &Arc<Rules>, seed: u64) -> Self {
        let state = State::new(rules.catalog.clone(), seed);
        Self { rules: rules.clone(), state, scratch: Scratch::default(), settings: Settings::default() }
    }

    /// The content in play.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// What the last call that deals damage, moves time or runs content has set off, in order.
    pub fn happenings(&self) -> &[Happening] {
        &self.scratch.happenings
    }

    /// Has calls explain themselves from now on, or stop. A clone does not trace.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.scratch.trace.switch(is_on);
    }

    /// Takes what the calls since the last time have explained. It grows until it is taken.
    pub fn take_trace(&mut self) -> Trace {
        let trace = std::mem::take(&mut self.scratch.trace);
        self.set_tracing(trace.is_on());
        self.scratch.sights.clear();
        trace
    }

    /// The time that [`Self::advance_abilities`] has let pass.
    pub fn clock(&self) -> Nanos {
        self.state.board().clock
    }

    /// The state as it stands.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { rules: self.rules.clone(), state: self.state.clone() }
    }

    /// Writes the state over an older snapshot, without allocating.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.rules.clone_from(&self.rules);
        snapshot.state.clone_from(&self.state);
    }

    /// Returns to a snapshot, which must be of an arena with the same [`Rules`].
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        if !Arc::ptr_eq(&self.rules, &snapshot.rules) {
            return Err(Error::new(ErrorKind::Conflict, "snapshot", "the snapshot is of an arena with other content"));
        }
        self.state.clone_from(&snapshot.state);
        self.scratch.space.invalidate();
        self.scratch.happenings.clear();
        Ok(())
    }

    /// A digest of the state that is the same on every platform.
    pub fn checksum(&self) -> u64 {
        crate::checksum::checksum(&self.rules, &self.state)
    }

    /// The bytes that a snapshot copies.
    pub fn bytes(&self) -> usize {
        self.state.bytes()
    }

    /// Runs something whole or not at all, with all that it sets off.
    #[inline]
    fn transact<T>(&mut self, work: impl FnOnce(&mut Game<'_>) -> Flow<T>) -> Result<T> {
        let mut game = Game::new(&self.rules, &mut self.state, &mut self.scratch, &self.settings);
        match work(&mut game).and_then(|result| game.settle().map(|()| result)) {
            Ok(result) => {
                self.state.commit();
                Ok(result)
            }
            Err(stop) => {
                game.abandon();
                Err(self.explain(stop))
            }
        }
    }

    #[cold]
    fn explain(&mut self, mut stop: Stop) -> Error {
        let fault = stop.fault_mut().map(|fault| fault.to_string()).unwrap_or_default();
        self.scratch.error.take().unwrap_or_else(|| Error::new(ErrorKind::CallbackFailure, "content", fault))
    }

    #[inline]
    fn check(&self, fighter: FighterId, path: &'static str) -> Result<()> {
        if self.state.has(fighter) { Ok(()) } else { Err(no_fighter(path)) }
    }

    /// Drops the rows of what is over. It changes nothing that shows, so it runs outside transactions.
    fn sweep(&mut self) {
        let state = &mut self.state;
        let board = *state.board();
        if board.ended_runs as usize > state.runs.len() / 4 {
            state.runs.rewrite(|runs| runs.retain(|run| run.is_live()));
            state.world.board_mut().ended_runs = 0;
        }
        if board.revoked_grants as usize > state.grants.len() / 2 {
            state.grants.rewrite(|grants| grants.retain(|grant| !grant.is_revoked));
            state.world.board_mut().revoked_grants = 0;
        }
        state.world.commit();
    }

    fn sweep_frame(&mut self) {
        let state = &mut self.state;
        state.watchers.rewrite(|watchers| watchers.retain(|&watcher| watcher != EntityId::NONE));
        state.flights.rewrite(|flights| flights.retain(|flight| !flight.is_over));
        state.buffers.rewrite(|owners| {
            owners.retain(|&owner| state.owners[owner as usize].buffered.0 != 0);
            owners.sort_unstable();
            owners.dedup();
        });
    }
}

#[cold]
fn no_fighter(path: &'static str) -> Error {
    Error::new(ErrorKind::NotFound, path, "there is no such fighter")
}

/// A clock after a step.
fn after(clock: Nanos, step: Nanos, path: &'static str) -> Result<Nanos> {
    crate::error::require(step >= Nanos::ZERO, path, "time cannot run backwards")?;
    crate::error::require(clock + step < Nanos::NEVER, path, "the clock cannot pass 292 years")?;
    Ok(clock + step)
}
