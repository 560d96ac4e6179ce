//! A duel or a table.

use std::fmt;
use std::num::NonZeroU16;

use affray_core::{Battle, Outcome, Seat, Trace};
use affray_duel::{Duel, Forecast, PreviewError};
use affray_sim::{BotName, Effort};
use affray_table::Table;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::kept::{Kept, Sequel};
use super::{AnyAnswer, AnyPending, AnyView, Asked, Compiled, Ending, Engine};
use crate::bots::TurnBased;
use crate::save::Recording;
use crate::{Error, RulesetName};

/// The most resamples that a preview is played on.
pub const MAX_PREVIEW_SAMPLES: u16 = 1000;

/// A duel or a table in progress, which can be saved at any question. A clone is a fork.
#[derive(Clone)]
pub struct AnyBattle(Either);

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a box would cost every fork an allocation")]
enum Either {
    Duel(Kept<Duel>),
    Table(Kept<Table>),
}

macro_rules! with_kept {
    ($either:expr, $kept:ident => $work:expr) => {
        match $either {
            Either::Duel($kept) => $work,
            Either::Table($kept) => $work,
        }
    };
}

/// What [`AnyBattle::freeze`] writes.
#[derive(Serialize, Deserialize)]
struct Frozen {
    save: String,
    sequels: Vec<Sequel>,
}

impl Engine {
    /// Starts a duel or a table from a setup, as a list of setups writes it.
    ///
    /// # Errors
    /// If the setup or the seed cannot be played, content fails before the first question, or this is an arena.
    pub fn start(&self, setup: &Value, seed: u64) -> Result<AnyBattle, Error> {
        self.start_traced(setup, seed, None)
    }

    /// Like [`Self::start`]. If there is a `trace`, what happened replaces it.
    ///
    /// # Errors
    /// The same.
    pub fn start_traced(&self, setup: &Value, seed: u64, trace: Option<&mut Trace>) -> Result<AnyBattle, Error> {
        Ok(AnyBattle(match self.compiled() {
            Compiled::Duel(rules) => Either::Duel(Kept::start(self, rules, read_setup(setup)?, seed, trace)?),
            Compiled::Table(content) => {
                let setup = content.prefer_own_generals(read_setup(setup)?);
                Either::Table(Kept::start(self, content.table(), setup, seed, trace)?)
            }
            Compiled::Arena(_) => return Err(no_battles()),
        }))
    }
}

fn read_setup<S: DeserializeOwned>(setup: &Value) -> Result<S, Error> {
    serde_path_to_error::deserialize(setup).map_err(|error| match error.path().iter().next() {
        Some(_) => Error::Usage(format!("setup.{error}")),
        None => Error::Usage(format!("setup: {error}")),
    })
}

fn no_battles() -> Error {
    Error::Usage("an arena has no seats and asks no questions; it is driven by calls".into())
}

impl AnyBattle {
    /// Goes on from the end of a recording. The content may have changed, as long as the game so far has not.
    ///
    /// # Errors
    /// If it is of another ruleset, or with the first decision that differs.
    pub fn load(engine: &Engine, recording: &Recording) -> Result<Self, Error> {
        engine.with_room(|| Self::load_with(engine, recording, &[]))
    }

    fn load_with(engine: &Engine, recording: &Recording, sequels: &[Sequel]) -> Result<Self, Error> {
        let (saved, loaded) = (&recording.content.ruleset, &engine.content().ruleset);
        if saved != loaded {
            return Err(Error::Save(format!("the save is a game of `{saved}`, but the packs are for `{loaded}`")));
        }
        Ok(Self(match engine.compiled() {
            Compiled::Duel(rules) => Either::Duel(Kept::load(engine, rules, recording, sequels)?),
            Compiled::Table(content) => Either::Table(Kept::load(engine, content.table(), recording, sequels)?),
            Compiled::Arena(_) => return Err(no_battles()),
        }))
    }

    /// The game so far, as a save. It is played again to make that.
    ///
    /// # Errors
    /// If the battle comes from a resample, which no seed leads to.
    pub fn recording(&self) -> Result<Recording, Error> {
        match with_kept!(&self.0, kept => kept.engine().with_room(|| kept.retell()))? {
            (recording, sequels) if sequels.is_empty() => Ok(recording),
            _ => Err(Error::Save("a resampled battle cannot be saved, because no seed leads to it".into())),
        }
    }

    /// The battle as text for [`Self::thaw`], to pass to another process. Unlike a save, it may be a resample.
    ///
    /// # Errors
    /// If content is not deterministic.
    pub fn freeze(&self) -> Result<String, Error> {
        let (recording, sequels) = with_kept!(&self.0, kept => kept.engine().with_room(|| kept.retell()))?;
        Ok(serde_json::to_string(&Frozen { save: recording.to_text(), sequels }).expect("it is text and numbers"))
    }

    /// The battle that was [frozen](Self::freeze).
    ///
    /// # Errors
    /// If the text is corrupt, or as for [`Self::load`].
    pub fn thaw(engine: &Engine, frozen: &str) -> Result<Self, Error> {
        let Frozen { save, sequels } =
            serde_json::from_str(frozen).map_err(|error| Error::Save(format!("this is no frozen battle: {error}")))?;
        engine.with_room(|| Self::load_with(engine, &Recording::from_bytes(save.as_bytes())?, &sequels))
    }

    /// The content in play.
    pub fn engine(&self) -> &Engine {
        with_kept!(&self.0, kept => kept.engine())
    }

    /// The ruleset.
    pub fn ruleset(&self) -> RulesetName {
        self.engine().ruleset()
    }

    /// The battle itself, if it is a duel.
    pub fn as_duel(&self) -> Option<&Battle<Duel>> {
        if let Either::Duel(kept) = &self.0 { Some(&kept.battle) } else { None }
    }

    /// The battle itself, if it is a table.
    pub fn as_table(&self) -> Option<&Battle<Table>> {
        if let Either::Table(kept) = &self.0 { Some(&kept.battle) } else { None }
    }

    /// How many seats there are.
    pub fn seats(&self) -> u8 {
        self.as_table().map_or(2, |battle| battle.state().board.seats)
    }

    /// Checks that the game has a seat.
    ///
    /// # Errors
    /// If it has not.
    pub fn check_seat(&self, seat: Seat) -> Result<Seat, Error> {
        let (ruleset, seats) = (self.ruleset(), self.seats());
        let missing = || Error::Usage(format!("a {ruleset} has no {seat}; this one has {seats}, counted from 0"));
        if seat.0 < seats { Ok(seat) } else { Err(missing()) }
    }

    /// Who is asked, and how much there is to pick from. It costs nothing.
    pub fn asked(&self) -> Option<Asked> {
        with_kept!(&self.0, kept => kept.battle.question().map(|question| {
            Asked { seat: question.seat, min: question.min, max: question.max, options: question.options.len() }
        }))
    }

    /// The open question.
    pub fn pending(&self) -> Option<AnyPending> {
        match &self.0 {
            Either::Duel(kept) => Duel::pending(&kept.battle).map(AnyPending::Duel),
            Either::Table(kept) => Table::pending(&kept.battle).map(AnyPending::Table),
        }
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        with_kept!(&self.0, kept => kept.battle.outcome())
    }

    /// The same, in the ruleset's words.
    pub fn ending(&self) -> Option<Ending> {
        self.outcome().map(if self.as_duel().is_some() { Ending::of_duel } else { Ending::of_table })
    }

    /// What a seat sees, or with none a referee.
    ///
    /// # Errors
    /// If there is no such seat.
    pub fn view(&self, seat: Option<Seat>) -> Result<AnyView, Error> {
        seat.map(|seat| self.check_seat(seat)).transpose()?;
        Ok(match &self.0 {
            Either::Duel(Kept { battle, .. }) => {
                AnyView::Duel(seat.map_or_else(|| battle.reveal(), |seat| battle.view(seat)).into())
            }
            Either::Table(Kept { battle, .. }) => {
                AnyView::Table(seat.map_or_else(|| battle.reveal(), |seat| battle.view(seat)).into())
            }
        })
    }

    /// A digest of the position, secrets included, that is the same on every platform.
    pub fn checksum(&self) -> u64 {
        with_kept!(&self.0, kept => kept.battle.checksum())
    }

    /// In a duel, a [hash](Duel::hash) of what a seat or a referee knows.
    ///
    /// # Errors
    /// If there is no such seat, or this is a table.
    pub fn hash(&self, seat: Option<Seat>) -> Result<u64, Error> {
        seat.map(|seat| self.check_seat(seat)).transpose()?;
        Ok(Duel::hash(self.as_duel().ok_or_else(|| Error::Usage("a table has no hash".into()))?, seat))
    }

    /// Answers the open question and runs to the next one.
    ///
    /// # Errors
    /// If the answer is refused, or content fails.
    pub fn answer(&mut self, seat: Seat, answer: &AnyAnswer) -> Result<(), Error> {
        self.answer_traced(seat, answer, None)
    }

    /// Like [`Self::answer`]. If there is a `trace` and the answer succeeds, what happened replaces it.
    ///
    /// # Errors
    /// The same.
    pub fn answer_traced(&mut self, seat: Seat, answer: &AnyAnswer, trace: Option<&mut Trace>) -> Result<(), Error> {
        with_kept!(&mut self.0, kept => kept.answer(seat, answer.typed()?, trace))
    }

    /// What a bot would answer, from what the asked seat knows, or `None` if the battle is over.
    pub fn suggest(&self, bot: BotName, effort: Effort, seed: u64) -> Option<AnyAnswer> {
        let pick = self.engine().with_room(|| match &self.0 {
            Either::Duel(kept) => Duel::bot(bot, effort, seed).choose(&kept.battle).map(|answer| answer.pick),
            Either::Table(kept) => Table::bot(bot, effort, seed).choose(&kept.battle).map(|answer| answer.pick),
        })?;
        Some(AnyAnswer::pick(pick))
    }

    /// Plays to the end at random, at the speed of a batch, and says how many decisions that took.
    ///
    /// # Errors
    /// If content fails.
    pub fn play_out(&mut self, seed: u64) -> Result<u64, Error> {
        with_kept!(&mut self.0, kept => kept.play_out(seed))
    }

    /// A battle that `seat` cannot tell from this one, in which all else is drawn from `seed`.
    ///
    /// # Errors
    /// If there is no such seat, or no deal leads to what it has seen.
    pub fn resample(&self, seat: Seat, seed: u64) -> Result<Self, Error> {
        self.check_seat(seat)?;
        Ok(Self(match &self.0 {
            Either::Duel(kept) => Either::Duel(kept.resample(seat, seed)?),
            Either::Table(kept) => Either::Table(kept.resample(seat, seed)?),
        }))
    }

    /// In a duel, [what an answer may lead to](Duel::preview), over `samples` resamples, or else 8.
    ///
    /// # Errors
    /// If the answer is refused, content fails, or this is a table.
    pub fn preview(&self, seat: Seat, answer: &AnyAnswer, samples: Option<u64>) -> Result<Vec<Forecast>, Error> {
        let samples = samples.unwrap_or(8);
        let allowed = u16::try_from(samples).ok().filter(|&samples| samples <= MAX_PREVIEW_SAMPLES);
        let samples = allowed.and_then(NonZeroU16::new).ok_or_else(|| {
            Error::Usage(format!("samples: it is {samples}, but must be from 1 to {MAX_PREVIEW_SAMPLES}"))
        })?;
        let battle =
            self.as_duel().ok_or_else(|| Error::Usage("a table has no previews; answer a resample of it".into()))?;
        let answer = answer.typed()?;
        self.engine().with_room(|| Duel::preview(battle, seat, &answer, samples)).map_err(|error| match error {
            PreviewError::Battle(error) => error.into(),
            PreviewError::Resample(error) => error.into(),
        })
    }
}

impl fmt::Debug for AnyBattle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyBattle").field("engine", self.engine()).field("asked", &self.asked()).finish_non_exhaustive()
    }
}
