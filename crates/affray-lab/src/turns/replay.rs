//! Playing a game's inputs again, under other content or for another viewer.

use affray::any::Engine;
use affray::bots::Opponents;
use affray::save::{Game, Input, Mismatch, Position, Recorded, Recording};
use affray::{Battle, BattleError, Error, Seat, Trace};
use serde::Deserialize;
use serde_json::Value;

use super::{MAX_DECISIONS, Pictured, Turns};
use crate::session::{Kind, Line, Notice};

/// An input, and the position that it once led to, if it did.
pub type Scripted = (Input, Option<Position>);

/// A game without its content.
pub struct Script {
    pub setup: Value,
    pub seed: u64,
    pub start: Option<Position>,
    pub inputs: Vec<Scripted>,
}

impl Script {
    pub fn of(recording: &Recording) -> Self {
        let made = recording.decisions.iter().map(|each| (each.input.clone(), Some(each.after.clone())));
        let inputs = made.chain(recording.failed.clone().map(|input| (input, None))).collect();
        Self { setup: recording.setup.clone(), seed: recording.seed, start: Some(recording.start.clone()), inputs }
    }
}

impl<R: Pictured> Turns<R> {
    /// Follows a script for as long as its inputs are legal, wherever they now lead.
    pub fn replay(
        engine: &Engine,
        script: Script,
        viewer: Option<Seat>,
        bots: Opponents,
    ) -> Result<(Self, Notice), Error> {
        let Script { setup, seed, start, inputs } = script;
        if inputs.len() > MAX_DECISIONS {
            return Err(Error::Save(format!("the lab shows games of at most {MAX_DECISIONS} decisions")));
        }
        let mut turns =
            Self::begin(engine, &setup, seed, viewer, bots).map_err(|cause| Error::Usage(cause.to_string()))?;
        let mut differs = start.filter(|start| *start != turns.game.recording().start).map(|_| 0);
        for (index, (input, after)) in inputs.iter().enumerate() {
            let moment = turns.last() + 1;
            if let Err(message) = turns.follow(input) {
                turns.close_moment();
                turns.stranded = inputs[index..].to_vec();
                let notice = Notice::new(Kind::Stopped, turns.last(), message);
                return Ok((turns, notice));
            }
            if after.as_ref() != Some(turns.game.recording().last_position()) {
                differs.get_or_insert(moment);
            }
        }
        let notice = match differs {
            Some(moment) => Notice::new(Kind::Differs, moment.min(turns.last()), ""),
            None => Notice::new(Kind::Replayed, turns.last(), ""),
        };
        Ok((turns, notice))
    }

    fn begin(
        engine: &Engine,
        setup: &Value,
        seed: u64,
        viewer: Option<Seat>,
        bots: Opponents,
    ) -> Result<Self, Mismatch> {
        let (rules, mut trace) = (R::rules_in(engine), Trace::default());
        let setup = R::Setup::deserialize(setup).map_err(|error| Mismatch::Setup(error.to_string()))?;
        let seats = R::seats(&Battle::begin(rules, &setup, seed, Some(&mut trace))?);
        if let Some(seat) = viewer.filter(|seat| seat.0 >= seats) {
            return Err(Mismatch::Setup(format!("it has no {seat}, but {seats} counted from 0")));
        }
        let mut game = Recorded::start(engine.content(), rules, &setup, seed)?;
        // With these `affray play --load` takes the game up.
        game.label("bots", &bots);
        viewer.into_iter().for_each(|seat| game.label("seat", seat.0));
        let (engine, (moments, at, news, stranded, thinking)) = (engine.clone(), Default::default());
        let mut turns = Self { engine, game, viewer, bots, moments, at, news, stranded, thinking };
        turns.learn(&trace);
        turns.close_moment();
        Ok(turns)
    }

    /// Why another seat's answer is refused may name its cards, so a seat is only told that it is.
    fn follow(&mut self, input: &Input) -> Result<(), String> {
        let asked = self.game.game().question().map(|question| question.seat);
        let is_known = self.viewer.is_none() || (self.viewer == input.seat && self.viewer == asked);
        let refused = |cause: String| match is_known {
            true => format!("{input}: {cause}"),
            false => "the answer that came next is no longer legal".into(),
        };
        let (seat, answer) = input.answer_in(self.game.game()).map_err(|cause| match cause {
            Mismatch::Over => cause.to_string(),
            _ => refused(cause.to_string()),
        })?;
        self.apply(seat, answer).map_err(|error| match error {
            BattleError::Fault(fault) => fault.to_string(),
            _ => refused(error.to_string()),
        })
    }

    /// Plays the game again, and puts the cursor where it was. It changes nothing if the game cannot be set up.
    pub(super) fn rebuild(&mut self, engine: &Engine, viewer: Option<Seat>) -> Result<Notice, Error> {
        let mut script = Script::of(self.game.recording());
        script.inputs.truncate(self.decisions());
        script.inputs.extend(self.stranded.iter().cloned());
        let shown = if self.at == self.last() { usize::MAX } else { self.moments[self.at].decisions };
        let (mut turns, notice) = Self::replay(engine, script, viewer, self.bots.clone())?;
        turns.at = turns.moments.partition_point(|moment| moment.decisions <= shown) - 1;
        *self = turns;
        Ok(notice)
    }
}
