//! One game of an environment.

use affray_core::{Battle, Seat, SplitMix};
use affray_sim::Effort;

use super::Environment;
use super::menu::{ACTIONS, Draft, EARLIER_PICKS, Entry, Menu, QUESTION_COLUMNS, Row, takes_one};
use super::observed::Observed;
use crate::Error;
use crate::any::{AnyAnswer, AnyBattle};

/// Bots that make this many picks in a row without the learner being asked have no end in sight.
const MOST_BOT_PICKS: u32 = 100_000;

/// A game in which the learner acts, or one that has ended. A clone is a fork.
#[derive(Clone)]
pub struct Episode {
    environment: Environment,
    battle: AnyBattle,
    seed: u64,
    /// Where the bots' seeds come from.
    rng: SplitMix,
    draft: Draft,
    /// The rows of the latest picks of this answer, the newest first.
    earlier: [Row; EARLIER_PICKS],
    /// The menu of the open question, once it has been laid out.
    entries: Option<[Option<Entry>; ACTIONS]>,
    steps: u32,
    decisions: u64,
    is_truncated: bool,
}

macro_rules! with_battle {
    ($any:expr, $battle:ident => $work:expr) => {
        match ($any.as_duel(), $any.as_table()) {
            (Some($battle), _) => $work,
            (_, Some($battle)) => $work,
            _ => unreachable!("a battle is a duel or a table"),
        }
    };
}

impl Episode {
    pub(super) fn begin(environment: &Environment, battle: AnyBattle, seed: u64) -> Result<Self, Error> {
        let mut episode = Self {
            environment: environment.clone(),
            battle,
            seed,
            rng: SplitMix::stream(seed, u64::MAX),
            draft: Draft::default(),
            earlier: Default::default(),
            entries: None,
            steps: 0,
            decisions: 0,
            is_truncated: false,
        };
        episode.let_bots_play()?;
        Ok(episode)
    }

    /// The game, secrets included.
    pub fn battle(&self) -> &AnyBattle {
        &self.battle
    }

    /// The seed of its battle.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The seat that acts next, unless the game is over or was cut short.
    pub fn seat(&self) -> Option<Seat> {
        self.battle.asked().filter(|_| !self.is_truncated).map(|asked| asked.seat)
    }

    /// Whether it was cut short.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// How many whole answers the learner has given, each of which may have taken several actions.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    /// 1 for a seat that has won and -1 for one that has lost; otherwise 0.
    pub fn reward(&self, seat: Seat) -> f32 {
        match self.battle.outcome().filter(|outcome| !outcome.is_draw() && seat.0 < self.battle.seats()) {
            Some(outcome) if outcome.has_won(seat) => 1.0,
            Some(_) => -1.0,
            None => 0.0,
        }
    }

    /// Writes what a seat sees, and which actions it may take. One that does not act sees no question.
    ///
    /// # Panics
    /// If there is no such seat, or `observation` is not of the environment's size.
    pub fn observe(&mut self, seat: Seat, observation: &mut [i16], mask: &mut [bool; ACTIONS]) {
        assert!(seat.0 < self.battle.seats() && observation.len() == self.environment.observation_size());
        observation.fill(0);
        let (rest, rows) = observation.split_at_mut(observation.len() - ACTIONS * 8);
        let (rest, earlier) = rest.split_at_mut(rest.len() - EARLIER_PICKS * 8);
        let (state, asked) = rest.split_at_mut(rest.len() - QUESTION_COLUMNS.len());
        with_battle!(self.battle, battle => Observed::state(&**battle.rules(), battle.state(), seat, state));
        if self.seat() != Some(seat) {
            return mask.fill(false);
        }
        asked.copy_from_slice(&with_battle!(self.battle, battle => question_row(battle, &self.draft)));
        earlier.copy_from_slice(self.earlier.as_flattened());
        let entries = self.lay_out(rows.as_chunks_mut().0.try_into().expect("there is a row for each action"));
        mask.iter_mut().zip(entries).for_each(|(is_legal, entry)| *is_legal = entry.is_some());
    }

    fn lay_out(&mut self, rows: &mut [Row; ACTIONS]) -> &[Option<Entry>; ACTIONS] {
        let (is_open, entries) = (self.seat().is_some(), self.entries.insert([None; ACTIONS]));
        with_battle!(self.battle, battle => if let Some(question) = battle.question().filter(|_| is_open) {
            Menu { entries, rows }.lay_out(battle, question, &self.draft);
        });
        entries
    }

    fn entry(&mut self, action: usize) -> Option<Entry> {
        match &self.entries {
            Some(entries) => *entries.get(action)?,
            None => *self.lay_out(&mut [Row::default(); ACTIONS]).get(action)?,
        }
    }

    /// Whether the mask allows an action.
    pub fn is_legal(&mut self, action: usize) -> bool {
        self.entry(action).is_some()
    }

    /// Takes an action, and has the bots play up to the learner's next.
    ///
    /// # Errors
    /// If the action is masked, or content fails. Nothing then changes.
    pub fn step(&mut self, action: usize) -> Result<(), Error> {
        if self.environment.0.bots.iter().all(Option::is_none) {
            return self.step_or_spoil(action);
        }
        let mut fork = self.clone();
        fork.step_or_spoil(action).map(|()| *self = fork)
    }

    /// The same, but if content fails at a bot's answer, the game stays there.
    pub(super) fn step_or_spoil(&mut self, action: usize) -> Result<(), Error> {
        let entry = self.entry(action).ok_or_else(|| self.masked(action))?;
        let asked = self.battle.asked().expect("an action is legal");
        match entry {
            Entry::NextPage => self.draft.page += 1,
            Entry::Done => self.answer(asked.seat, None)?,
            Entry::Pick(index) if self.draft.picks.len() + 1 >= asked.max.min(asked.options) => {
                self.answer(asked.seat, Some(index))?;
            }
            Entry::Pick(index) => {
                self.remember(with_battle!(self.battle, battle => picked_row(battle, index)));
                self.draft.picks.push(index);
                self.draft.page = 0;
            }
        }
        (self.entries, self.steps) = (None, self.steps + 1);
        self.let_bots_play()?;
        self.is_truncated |= self.steps >= self.environment.0.max_steps && self.battle.asked().is_some();
        Ok(())
    }

    pub(super) fn masked(&self, action: impl std::fmt::Display) -> Error {
        Error::Usage(match self.seat() {
            Some(seat) => format!("action {action} is masked: {seat} cannot take it now"),
            None => "the game has ended; reset it".into(),
        })
    }

    fn answer(&mut self, seat: Seat, last: Option<u16>) -> Result<(), Error> {
        // Only a table's answers go on over several questions.
        let row = self.battle.as_table().zip(last).map(|(battle, index)| picked_row(battle, index));
        let is_continued = self.continues_answer();
        self.battle.answer(seat, &AnyAnswer::pick(self.draft.picks.iter().copied().chain(last)))?;
        self.decisions += u64::from(!is_continued);
        self.draft.picks.clear();
        self.draft.page = 0;
        match row.filter(|_| self.seat() == Some(seat) && self.continues_answer()) {
            Some(row) => self.remember(row),
            None => self.earlier = Default::default(),
        }
        Ok(())
    }

    fn continues_answer(&self) -> bool {
        with_battle!(self.battle, battle => continues_answer(battle))
    }

    fn remember(&mut self, row: Row) {
        self.earlier.rotate_right(1);
        self.earlier[0] = row;
    }

    fn let_bots_play(&mut self) -> Result<(), Error> {
        for _ in 0..MOST_BOT_PICKS {
            let next = self.seat().and_then(|seat| Some((seat, self.environment.0.bots[seat.index()]?)));
            let Some((seat, bot)) = next else { return Ok(()) };
            let answer = self.battle.suggest(bot, Effort::default(), self.rng.draw()).expect("a question is open");
            self.battle.answer(seat, &answer)?;
        }
        self.is_truncated = true;
        Ok(())
    }
}

fn continues_answer<R: Observed>(battle: &Battle<R>) -> bool {
    battle.question().is_some_and(|question| R::TACTICS.continues_answer(question))
}

fn question_row<R: Observed>(battle: &Battle<R>, draft: &Draft) -> [i16; QUESTION_COLUMNS.len()] {
    let question = battle.question().expect("a seat acts");
    let [sort, name] = battle.rules().question(question.kind);
    let picked = if takes_one(question) { R::TACTICS.continues_answer(question).into() } else { draft.picks.len() };
    let [min, max, picked, page] =
        [question.min, question.max, picked, draft.page].map(|count| i16::try_from(count).unwrap_or(i16::MAX));
    [sort, name, min, max, picked, page]
}

fn picked_row<R: Observed>(battle: &Battle<R>, index: u16) -> Row {
    let question = battle.question().expect("a seat acts");
    let (_, columns) = battle.rules().option(battle.state(), question.seat, &question.options[usize::from(index)]);
    std::array::from_fn(|column| columns.get(column).copied().unwrap_or(1))
}
