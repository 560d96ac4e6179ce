//! Games of seats and questions, served alike whatever their ruleset.

use std::num::NonZeroU16;
use std::sync::Arc;

use affray::duel::{self, Duel, PreviewError};
use affray::table::{self, Table};
use affray::{Answer, Battle, Outcome, ResampleError, Ruleset, RulesetName, Seat, Trace};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::errors::{battle_error, invalid_params};
use super::events::{Event, events_of};
use super::rpc::{Code, Error, Reply, encode, parse};

/// How many resamples a preview is played on, unless the client says, and at most.
const USUAL_SAMPLES: u64 = 8;
const MAX_SAMPLES: u16 = 1000;

/// What the protocol says differently for each ruleset.
pub trait Served: Ruleset<Payment: DeserializeOwned, View: Serialize> {
    const NAME: RulesetName;
    type Pending: Serialize;

    fn pending(battle: &Battle<Self>) -> Option<Self::Pending>;
    fn seats(battle: &Battle<Self>) -> u8;
    fn outcome_as_json(outcome: Outcome) -> Value;

    fn preview(_: &Battle<Self>, _: Seat, _: &Answer<Self>, _samples: NonZeroU16) -> Reply {
        Err(invalid_params(format!("a {} has no previews; answer a game.resample of it", Self::NAME)))
    }

    fn hash(_: &Battle<Self>, _: Option<Seat>) -> Result<u64, Error> {
        Err(invalid_params(format!("a {} has no hash", Self::NAME)))
    }
}

impl Served for Duel {
    const NAME: RulesetName = RulesetName::Duel;
    type Pending = duel::Pending;

    fn pending(battle: &Battle<Self>) -> Option<Self::Pending> {
        Self::pending(battle)
    }

    fn seats(_: &Battle<Self>) -> u8 {
        2
    }

    fn outcome_as_json(outcome: Outcome) -> Value {
        json!({ "winner": outcome.winners().next() })
    }

    fn preview(battle: &Battle<Self>, seat: Seat, answer: &Answer<Self>, samples: NonZeroU16) -> Reply {
        #[derive(Serialize)]
        struct Preview {
            forecasts: Vec<duel::Forecast>,
        }
        let forecasts = Self::preview(battle, seat, answer, samples).map_err(|error| match error {
            PreviewError::Battle(error) => battle_error(error),
            PreviewError::Resample(error) => Error::new(Code::NoResample, error),
        })?;
        encode(&Preview { forecasts })
    }

    fn hash(battle: &Battle<Self>, seat: Option<Seat>) -> Result<u64, Error> {
        Ok(Self::hash(battle, seat))
    }
}

impl Served for Table {
    const NAME: RulesetName = RulesetName::Table;
    type Pending = table::view::Pending;

    fn pending(battle: &Battle<Self>) -> Option<Self::Pending> {
        Self::pending(battle)
    }

    fn seats(battle: &Battle<Self>) -> u8 {
        battle.state().board.seats
    }

    fn outcome_as_json(outcome: Outcome) -> Value {
        json!({ "winners": outcome.winners().collect::<Vec<_>>() })
    }
}

/// An open game of any [`Served`] ruleset.
pub trait Seated {
    fn ruleset(&self) -> RulesetName;
    /// Where the game stands, under its number.
    fn introduce(&self, number: u64) -> Reply;
    /// Takes the parameters of `game.answer`.
    fn answer(&mut self, params: Value) -> Reply;
    /// Takes the parameters of `game.preview`.
    fn preview(&self, params: Value) -> Reply;
    fn hash(&self, seat: Option<Seat>) -> Result<u64, Error>;
    /// What a seat sees, or with none a referee.
    fn view(&self, seat: Option<Seat>) -> Reply;
    /// What the last call set off, as a seat or a referee may know it.
    fn trace(&self, seat: Option<Seat>) -> Reply;
    fn fork(&self) -> Box<dyn Seated>;
    fn resample(&self, seat: Seat, seed: u64) -> Result<Box<dyn Seated>, Error>;
}

pub fn start<R: Served>(
    rules: &Arc<R>,
    setup: &R::Setup,
    seed: u64,
    with_events: bool,
) -> Result<Box<dyn Seated>, Error> {
    let started = match with_events {
        true => Battle::start_traced(rules, setup, seed).map(|(battle, trace)| (battle, Some(trace))),
        false => Battle::start(rules, setup, seed).map(|battle| (battle, None)),
    };
    let (battle, trace) = started.map_err(battle_error)?;
    Ok(Box::new(Open { battle, trace }))
}

struct Open<R: Served> {
    battle: Battle<R>,
    /// What the last call set off, if the client wants to know.
    trace: Option<Trace>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct AnswerParams<R: Served> {
    #[serde(rename = "game")]
    _game: u64,
    seat: Seat,
    answer: Answer<R>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct PreviewParams<R: Served> {
    #[serde(rename = "game")]
    _game: u64,
    seat: Seat,
    answer: Answer<R>,
    samples: Option<u64>,
}

/// Where a game stands.
#[derive(Serialize)]
struct Standing<'a, P> {
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    pending: &'a [P],
    outcome: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<&'a [Event]>,
}

impl<R: Served> Open<R> {
    fn standing(&self, game: Option<u64>) -> Reply {
        let (pending, outcome) = (R::pending(&self.battle), self.battle.outcome().map(R::outcome_as_json));
        let events = self.trace.as_ref().map(events_of);
        encode(&Standing { game, pending: pending.as_slice(), outcome, events: events.as_deref() })
    }

    fn check_seat(&self, seat: Seat) -> Result<Seat, Error> {
        match R::seats(&self.battle) {
            seats if seat.0 < seats => Ok(seat),
            seats => Err(invalid_params(format!("a {} has no {seat}; this one has {seats}, counted from 0", R::NAME))),
        }
    }

    fn sibling(&self, battle: Battle<R>) -> Box<dyn Seated> {
        Box::new(Self { battle, trace: self.trace.as_ref().map(|_| Trace::default()) })
    }
}

impl<R: Served> Seated for Open<R> {
    fn ruleset(&self) -> RulesetName {
        R::NAME
    }

    fn introduce(&self, number: u64) -> Reply {
        self.standing(Some(number))
    }

    fn answer(&mut self, params: Value) -> Reply {
        let AnswerParams::<R> { seat, answer, .. } = parse(params)?;
        match &mut self.trace {
            Some(trace) => *trace = self.battle.apply_traced(seat, answer).map_err(battle_error)?,
            None => self.battle.apply(seat, answer).map_err(battle_error)?,
        }
        self.standing(None)
    }

    fn preview(&self, params: Value) -> Reply {
        let PreviewParams::<R> { seat, answer, samples, .. } = parse(params)?;
        let samples = samples.unwrap_or(USUAL_SAMPLES);
        match u16::try_from(samples).ok().filter(|&samples| samples <= MAX_SAMPLES).and_then(NonZeroU16::new) {
            Some(samples) => R::preview(&self.battle, seat, &answer, samples),
            None => Err(invalid_params(format!("samples: it is {samples}, but must be from 1 to {MAX_SAMPLES}"))),
        }
    }

    fn hash(&self, seat: Option<Seat>) -> Result<u64, Error> {
        R::hash(&self.battle, seat.map(|seat| self.check_seat(seat)).transpose()?)
    }

    fn view(&self, seat: Option<Seat>) -> Reply {
        match seat {
            Some(seat) => encode(&self.battle.view(self.check_seat(seat)?)),
            None => encode(&self.battle.reveal()),
        }
    }

    fn trace(&self, seat: Option<Seat>) -> Reply {
        let trace =
            self.trace.as_ref().ok_or_else(|| invalid_params("only a game with `events: true` keeps a trace"))?;
        let seen = seat.map(|seat| self.check_seat(seat)).transpose()?.map(|seat| trace.seen_by(seat));
        let trace = seen.as_ref().unwrap_or(trace);
        encode(&json!({ "trace": trace, "text": trace.to_string() }))
    }

    fn fork(&self) -> Box<dyn Seated> {
        self.sibling(self.battle.clone())
    }

    fn resample(&self, seat: Seat, seed: u64) -> Result<Box<dyn Seated>, Error> {
        match self.battle.resample(self.check_seat(seat)?, seed) {
            Ok(battle) => Ok(self.sibling(battle)),
            Err(ResampleError::Unsupported) => Err(invalid_params(format!("a {} cannot be resampled", R::NAME))),
            Err(error) => Err(Error::new(Code::NoResample, error)),
        }
    }
}
