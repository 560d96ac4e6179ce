//! What is kept of a game.

use std::collections::BTreeMap;
use std::fmt;

use affray_core::{Seat, printable};
use serde::{Deserialize, Serialize};

use super::Content;
use crate::RulesetName;

/// A game from its start, to its end or to the question at which it was saved.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording<N = RulesetName> {
    /// What it was played with.
    pub content: Content<N>,
    /// Its setup, as a list of setups writes it.
    pub setup: serde_json::Value,
    /// Its seed.
    pub seed: u64,
    /// What the program that wrote it wants to remember, such as who sat where. No rule reads it.
    pub labels: BTreeMap<String, String>,
    /// The position before the first decision.
    pub start: Position,
    /// The answers, or in the arena the frames.
    pub decisions: Vec<Decision>,
    /// One more, at which content failed.
    pub failed: Option<Input>,
}

/// What was decided, and where that led.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// What was decided.
    pub input: Input,
    /// The position at the next question.
    pub after: Position,
}

/// An answer, or the orders of a frame, in words that do not depend on how the engine lists or numbers things.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    /// Who was asked. A frame has no seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// The sort of question.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub asked: String,
    /// What was picked. Where options share a name, ` #2` after it means the second of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<String>,
    /// What was spent, unless that was the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pay: Option<Vec<String>>,
}

/// Enough of a position to tell it from another.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// A digest of what a referee sees.
    pub digest: String,
    /// The health of every character, player or fighter, which is what most changes of content come down to.
    pub health: Vec<f64>,
}

impl<N> Recording<N> {
    /// The position at which it stops.
    pub fn last_position(&self) -> &Position {
        self.decisions.last().map_or(&self.start, |decision| &decision.after)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(seat) = self.seat {
            write!(f, "{seat}, {}: ", printable(&self.asked))?;
        }
        let list = |words: &[String]| if words.is_empty() { "nothing".into() } else { words.join(", ") };
        f.write_str(&printable(&list(&self.picks)))?;
        self.pay.as_ref().map_or(Ok(()), |pay| write!(f, ", paying {}", printable(&list(pay))))
    }
}
