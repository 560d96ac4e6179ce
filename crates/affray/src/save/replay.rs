//! Playing a recording again, and checking it on the way.

use std::fmt;
use std::sync::Arc;

use affray_core::Trace;
use serde::Deserialize;

use super::{Content, Decision, Game, Input, Mismatch, Position, Recorded, Recording};
use crate::RulesetName;

/// The first place at which a game departs from its recording.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Difference {
    /// The decision, counted from 1, or 0 for the start.
    pub decision: usize,
    /// What the recording decided there.
    pub input: Option<Box<Input>>,
    /// What is different.
    pub mismatch: Mismatch,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.input {
            Some(input) => write!(f, "decision {} differs ({input}): {}", self.decision, self.mismatch),
            None => write!(f, "the start differs: {}", self.mismatch),
        }
    }
}

/// A game that is some decisions into a recording.
#[derive(Clone, Debug)]
pub struct Replay<'a, G, N = RulesetName> {
    recording: &'a Recording<N>,
    game: G,
    done: usize,
}

impl<'a, G: Game, N: Clone> Replay<'a, G, N> {
    /// Stands before the first decision. If there is a `trace`, what happened replaces it.
    ///
    /// # Errors
    /// If the game does not start as it did.
    pub fn start(
        rules: &Arc<G::Rules>,
        recording: &'a Recording<N>,
        trace: Option<&mut Trace>,
    ) -> Result<Self, Difference> {
        let begin = || {
            let setup = G::Setup::deserialize(&recording.setup).map_err(|error| Mismatch::Setup(error.to_string()))?;
            let game = G::begin(rules, &setup, recording.seed, trace)?;
            compare(&recording.start, game.position())?;
            Ok(Self { recording, game, done: 0 })
        };
        begin().map_err(|mismatch| Difference { decision: 0, input: None, mismatch })
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// How many decisions have been made.
    pub fn done(&self) -> usize {
        self.done
    }

    /// The decision that comes next, unless all have been made.
    pub fn upcoming(&self) -> Option<&'a Decision> {
        self.recording.decisions.get(self.done)
    }

    /// Makes the next decision, if there is one. If there is a `trace`, what happened replaces it, even where that
    /// differs from the recording.
    ///
    /// # Errors
    /// If it differs. The replay then still stands before it.
    pub fn step(&mut self, trace: Option<&mut Trace>) -> Result<(), Difference> {
        let Some(Decision { input, after }) = self.upcoming() else { return Ok(()) };
        let mut next = self.game.clone();
        let followed = next.follow(input, trace).and_then(|()| compare(after, next.position()));
        followed.map_err(|mismatch| self.difference(input, mismatch))?;
        (self.game, self.done) = (next, self.done + 1);
        Ok(())
    }

    /// Goes on until this many decisions have been made, or all of them.
    ///
    /// # Errors
    /// With the first decision that differs.
    pub fn seek(&mut self, decisions: usize) -> Result<(), Difference> {
        (self.done..decisions.min(self.recording.decisions.len())).try_for_each(|_| self.step(None))
    }

    /// Checks all that is left. If the recording ends where content failed, that must fail again, and its message is
    /// given.
    ///
    /// # Errors
    /// With the first decision that differs.
    pub fn finish(&mut self) -> Result<Option<String>, Difference> {
        self.seek(usize::MAX)?;
        let Some(input) = &self.recording.failed else { return Ok(None) };
        match self.game.clone().follow(input, None) {
            Err(Mismatch::Fault(message)) => Ok(Some(message)),
            other => Err(self.difference(input, other.err().unwrap_or(Mismatch::NoFault))),
        }
    }

    /// Leaves the recording here, to play on with the rules that `content` describes.
    pub fn resume(self, content: &Content<N>) -> Recorded<G, N> {
        let mut recording = Recording { content: content.clone(), failed: None, ..self.recording.clone() };
        recording.decisions.truncate(self.done);
        Recorded { game: self.game, recording }
    }

    fn difference(&self, input: &Input, mismatch: Mismatch) -> Difference {
        Difference { decision: self.done + 1, input: Some(Box::new(input.clone())), mismatch }
    }
}

fn compare(recorded: &Position, now: Position) -> Result<(), Mismatch> {
    if recorded.health != now.health {
        return Err(Mismatch::Health { recorded: recorded.health.clone(), now: now.health });
    }
    if recorded.digest == now.digest { Ok(()) } else { Err(Mismatch::Position) }
}
