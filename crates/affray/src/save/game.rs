//! What recording and replaying need from a game, so that each is written once.

use std::sync::Arc;

use affray_core::{Outcome, Trace, printable};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Input, Position};
use crate::{LoadError, Packs};

/// A game in progress that can be recorded: a duel's or a table's [`Battle`](crate::Battle), or an arena's
/// [`Fight`](crate::arena::Fight).
pub trait Game: Clone {
    /// Its compiled content.
    type Rules;
    /// What it starts from.
    type Setup: Serialize + DeserializeOwned;

    /// Compiles packs for it.
    ///
    /// # Errors
    /// If the content has an error, or is for another ruleset.
    fn compile(packs: &Packs) -> Result<Arc<Self::Rules>, LoadError>;

    /// Runs to the first decision. If there is a `trace`, what happened replaces it.
    ///
    /// # Errors
    /// If the setup is refused, or content fails.
    fn begin(
        rules: &Arc<Self::Rules>,
        setup: &Self::Setup,
        seed: u64,
        trace: Option<&mut Trace>,
    ) -> Result<Self, Mismatch>;

    /// Makes a decision again. If there is a `trace`, what happened replaces it.
    ///
    /// # Errors
    /// If the decision does not fit the game, or content fails. The game is then as it was.
    fn follow(&mut self, input: &Input, trace: Option<&mut Trace>) -> Result<(), Mismatch>;

    /// Where it stands.
    fn position(&self) -> Position;

    /// The result, once there is one. In the arena a team stands in for a seat.
    fn outcome(&self) -> Option<Outcome>;
}

/// How a game departs from its recording.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    /// The setup is refused, for this reason.
    #[error("the game cannot be set up: {}", printable(.0))]
    Setup(String),
    /// The game has ended before its recording does.
    #[error("the game is over already")]
    Over,
    /// This other question is open.
    #[error("the question is now {}", printable(.0))]
    Question(String),
    /// No option or payment has this name.
    #[error("`{}` is not offered", printable(.0))]
    NotOffered(String),
    /// The answer is refused, for this reason.
    #[error("the answer is refused: {}", printable(.0))]
    Refused(String),
    /// Content fails, with this message.
    #[error("content fails: {}", printable(.0))]
    Fault(String),
    /// Content no longer fails where the recording ends.
    #[error("content failed here when the game was recorded, and no longer does")]
    NoFault,
    /// The decision leads to other health.
    #[error("health was {} after it, and is now {}", list(recorded), list(now))]
    Health {
        /// What the recording has.
        recorded: Vec<f64>,
        /// What the game has.
        now: Vec<f64>,
    },
    /// The decision leads to a position that differs in something else.
    #[error("it leads to another position, with the same health all round")]
    Position,
}

fn list(numbers: &[f64]) -> String {
    format!("[{}]", numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(", "))
}
