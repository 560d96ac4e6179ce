//! An open duel or table.

use affray::any::{AnyAnswer, AnyBattle, AnyPending, Ending, Engine};
use affray::{Seat, Trace};
use serde::Serialize;
use serde_json::{Value, json};

use crate::events::{Event, events_of};
use crate::{Error, Reply, encode, invalid_params};

pub struct Seated {
    pub battle: AnyBattle,
    /// What the last call set off, if the client wants to know.
    trace: Option<Trace>,
}

/// Where a game stands.
#[derive(Serialize)]
struct Standing<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    pending: &'a [AnyPending],
    outcome: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Event>>,
}

impl Seated {
    pub fn start(engine: &Engine, setup: &Value, seed: u64, with_events: bool) -> Result<Self, Error> {
        let mut trace = with_events.then(Trace::default);
        Ok(Self { battle: engine.start_traced(setup, seed, trace.as_mut())?, trace })
    }

    /// Where the game stands, under its number if that is new to the client.
    pub fn standing(&self, game: Option<u64>) -> Reply {
        let (pending, events) = (self.battle.pending(), self.trace.as_ref().map(events_of));
        encode(&Standing { game, pending: pending.as_slice(), outcome: self.battle.ending(), events })
    }

    pub fn answer(&mut self, seat: Seat, answer: &AnyAnswer) -> Reply {
        self.battle.answer_traced(seat, answer, self.trace.as_mut())?;
        self.standing(None)
    }

    /// What the last call set off, as a seat or a referee may know it.
    pub fn trace(&self, seat: Option<Seat>) -> Reply {
        let trace =
            self.trace.as_ref().ok_or_else(|| invalid_params("only a game with `events: true` keeps a trace"))?;
        let seen = seat.map(|seat| self.battle.check_seat(seat)).transpose()?.map(|seat| trace.seen_by(seat));
        let trace = seen.as_ref().unwrap_or(trace);
        encode(&json!({ "trace": trace, "text": trace.to_string() }))
    }

    /// Another game, which keeps a trace if this one does.
    pub fn sibling(&self, battle: AnyBattle) -> Self {
        Self { battle, trace: self.trace.as_ref().map(|_| Trace::default()) }
    }
}
