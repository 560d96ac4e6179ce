//! A battle that remembers how it came about, so that it can be saved at any time.

use std::collections::BTreeMap;
use std::sync::Arc;

use affray_core::{Answer, Battle, Seat, Trace};
use affray_sim::RandomBot;
use serde::{Deserialize, Serialize};

use super::Engine;
use super::history::{Deed, History};
use crate::Error;
use crate::save::{Game, Input, Mismatch, Recorded, Recording, Replay, Seated};

pub(super) struct Kept<R: Seated> {
    pub battle: Battle<R>,
    origin: Arc<Origin<R>>,
    history: History<R>,
}

struct Origin<R: Seated> {
    engine: Engine,
    setup: R::Setup,
    seed: u64,
    labels: BTreeMap<String, String>,
}

/// What was done from a battle's first resample on, for which a recording has no words.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Sequel {
    Resample(Seat, u64),
    Answer(Input),
    PlayOut(u64),
}

impl<R: Seated> Clone for Kept<R> {
    fn clone(&self) -> Self {
        Self { battle: self.battle.clone(), origin: self.origin.clone(), history: self.history.clone() }
    }
}

impl<R: Seated> Kept<R> {
    pub fn start(
        engine: &Engine,
        rules: &Arc<R>,
        setup: R::Setup,
        seed: u64,
        trace: Option<&mut Trace>,
    ) -> Result<Self, Error> {
        let battle = engine.with_room(|| match trace {
            Some(trace) => Battle::start_traced(rules, &setup, seed).map(|(battle, told)| {
                *trace = told;
                battle
            }),
            None => Battle::start(rules, &setup, seed),
        })?;
        let origin = Arc::new(Origin { engine: engine.clone(), setup, seed, labels: BTreeMap::new() });
        Ok(Self { battle, origin, history: History::new() })
    }

    pub fn load(engine: &Engine, rules: &Arc<R>, recording: &Recording, sequels: &[Sequel]) -> Result<Self, Error> {
        let (mut replay, mut history) = (Replay::<Battle<R>>::start(rules, recording, None)?, History::new());
        while let Some(decision) = replay.upcoming() {
            let answered = decision.input.answer_in(replay.game());
            replay.step(None)?;
            let (seat, answer) = answered.map_err(departure)?;
            history.push(Deed::Answered(seat, answer));
        }
        let setup = R::Setup::deserialize(&recording.setup).map_err(|error| Error::Save(error.to_string()))?;
        let origin = Origin { engine: engine.clone(), setup, seed: recording.seed, labels: recording.labels.clone() };
        let mut kept = Self { battle: replay.game().clone(), origin: Arc::new(origin), history };
        for sequel in sequels {
            match *sequel {
                Sequel::Resample(seat, seed) => kept = kept.resample(seat, seed)?,
                Sequel::Answer(ref input) => {
                    let (seat, answer) = input.answer_in(&kept.battle).map_err(departure)?;
                    kept.answer(seat, answer, None)?;
                }
                Sequel::PlayOut(seed) => drop(kept.play_out(seed)?),
            }
        }
        Ok(kept)
    }

    pub fn engine(&self) -> &Engine {
        &self.origin.engine
    }

    pub fn answer(&mut self, seat: Seat, answer: Answer<R>, trace: Option<&mut Trace>) -> Result<(), Error> {
        self.origin.engine.with_room(|| match trace {
            Some(trace) => self.battle.apply_traced(seat, answer.clone()).map(|told| *trace = told),
            None => self.battle.apply(seat, answer.clone()),
        })?;
        self.history.push(Deed::Answered(seat, answer));
        Ok(())
    }

    pub fn play_out(&mut self, seed: u64) -> Result<u64, Error> {
        // A play that fails stops where it had got to.
        let mut fork = self.battle.clone();
        let decisions = self.engine().with_room(|| fork.play(&mut RandomBot::new(seed)))?;
        self.battle = fork;
        self.history.push(Deed::PlayedOut(seed));
        Ok(decisions)
    }

    pub fn resample(&self, seat: Seat, seed: u64) -> Result<Self, Error> {
        let (battle, mut history) =
            (self.engine().with_room(|| self.battle.resample(seat, seed))?, self.history.clone());
        history.push(Deed::Resampled(seat, seed));
        Ok(Self { battle, origin: self.origin.clone(), history })
    }

    /// Plays the battle again, and writes it down.
    pub fn retell(&self) -> Result<(Recording, Vec<Sequel>), Error> {
        let (Origin { engine, setup, seed, labels }, deeds) = (&*self.origin, self.history.deeds());
        let mut recorded =
            Recorded::<Battle<R>>::start(engine.content(), self.battle.rules(), setup, *seed).map_err(departure)?;
        // The game as it goes on from a resample.
        let (mut imagined, mut sequels) = (None::<Battle<R>>, Vec::new());
        for deed in deeds {
            match (deed, &mut imagined) {
                (Deed::Answered(seat, answer), None) => recorded.apply(*seat, answer.clone())?,
                (Deed::PlayedOut(seed), None) => drop(recorded.play(&mut RandomBot::new(*seed))?),
                (Deed::Answered(seat, answer), Some(battle)) => {
                    sequels.push(Sequel::Answer(Input::of(battle, *seat, answer)));
                    battle.apply(*seat, answer.clone())?;
                }
                (Deed::PlayedOut(seed), Some(battle)) => {
                    sequels.push(Sequel::PlayOut(*seed));
                    battle.play(&mut RandomBot::new(*seed))?;
                }
                (Deed::Resampled(seat, seed), _) => {
                    sequels.push(Sequel::Resample(*seat, *seed));
                    imagined = Some(imagined.as_ref().unwrap_or(recorded.game()).resample(*seat, *seed)?);
                }
            }
        }
        if imagined.as_ref().unwrap_or(recorded.game()).position() != self.battle.position() {
            return Err(departure(Mismatch::Position));
        }
        Ok((Recording { labels: labels.clone(), ..recorded.recording().clone() }, sequels))
    }
}

fn departure(mismatch: Mismatch) -> Error {
    Error::Save(format!("the game goes differently when it is played again: {mismatch}"))
}
