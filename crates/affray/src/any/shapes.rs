//! What goes into and comes out of a battle of either ruleset. It serialises as the protocol writes it.

use affray_core::{Answer, Outcome, Ruleset, Seat};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;

/// The open question, without what its options mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asked {
    /// Who decides.
    pub seat: Seat,
    /// The fewest picks.
    pub min: usize,
    /// The most picks.
    pub max: usize,
    /// How many options there are.
    pub options: usize,
}

/// The open question. It names the cards of the seat that is asked, so it is for that seat alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum AnyPending {
    /// That of a duel.
    Duel(affray_duel::Pending),
    /// That of a table.
    Table(affray_table::view::Pending),
}

/// What a seat or a referee sees.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum AnyView {
    /// Of a duel.
    Duel(Box<affray_duel::View>),
    /// Of a table.
    Table(Box<affray_table::view::View>),
}

/// An [`Outcome`] in its ruleset's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Ending {
    /// Of a duel.
    Duel {
        /// None in a draw.
        winner: Option<Seat>,
    },
    /// Of a table.
    Table {
        /// Empty in a draw.
        winners: Vec<Seat>,
    },
}

impl Ending {
    pub(super) fn of_duel(outcome: Outcome) -> Self {
        Self::Duel { winner: outcome.winners().next() }
    }

    pub(super) fn of_table(outcome: Outcome) -> Self {
        Self::Table { winners: outcome.winners().collect() }
    }
}

/// The reply to a question.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Answer")]
pub struct AnyAnswer {
    /// Distinct indexes into the options. Their order can matter.
    pub pick: Vec<u16>,
    /// In a duel, the list of dice to spend, or `None` to leave that to the engine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pay: Option<Value>,
}

impl AnyAnswer {
    /// Picks these options, with the default payment.
    pub fn pick(pick: impl IntoIterator<Item = u16>) -> Self {
        Self { pick: pick.into_iter().collect(), pay: None }
    }

    pub(super) fn typed<R: Ruleset<Payment: DeserializeOwned>>(&self) -> Result<Answer<R>, Error> {
        let pay = self.pay.as_ref().map(R::Payment::deserialize).transpose();
        Ok(Answer {
            pick: self.pick[..].into(),
            pay: pay.map_err(|error| Error::Usage(format!("answer.pay: {error}")))?,
        })
    }
}
