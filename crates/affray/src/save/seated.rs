//! Recording the games of seats and questions.

use std::sync::Arc;

use affray_core::{Answer, Battle, BattleError, Decided, Outcome, Policy, Ruleset, Seat, Trace};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Game, Input, Mismatch, Position, Recorded};
use crate::{LoadError, Packs};

/// The words in which a ruleset's battles are recorded. They are part of the format, and never change.
pub trait Seated: Ruleset<Setup: Serialize + DeserializeOwned> {
    /// Compiles packs for it.
    ///
    /// # Errors
    /// If the content has an error, or is for another ruleset.
    fn compile_packs(packs: &Packs) -> Result<Arc<Self>, LoadError>;

    /// The sort of the open question, and a name for each option. Options that play differently have different names.
    fn name_question(battle: &Battle<Self>) -> Option<(&'static str, Vec<String>)>;

    /// The names of what a payment spends.
    fn name_payment(payment: &Self::Payment) -> Vec<String>;

    /// The payment with these names.
    fn find_payment(names: &[String]) -> Option<Self::Payment>;

    /// Where a battle stands.
    fn position(battle: &Battle<Self>) -> Position;
}

impl<R: Seated> Game for Battle<R> {
    type Rules = R;
    type Setup = R::Setup;

    fn compile(packs: &Packs) -> Result<Arc<R>, LoadError> {
        R::compile_packs(packs)
    }

    fn begin(rules: &Arc<R>, setup: &R::Setup, seed: u64, trace: Option<&mut Trace>) -> Result<Self, Mismatch> {
        let Some(trace) = trace else { return Self::start(rules, setup, seed).map_err(mismatch) };
        let battle;
        (battle, *trace) = Self::start_traced(rules, setup, seed).map_err(mismatch)?;
        Ok(battle)
    }

    fn follow(&mut self, input: &Input, trace: Option<&mut Trace>) -> Result<(), Mismatch> {
        let (seat, answer) = input.answer_in(self)?;
        match trace {
            Some(trace) => self.apply_into(seat, answer, trace),
            None => self.apply(seat, answer),
        }
        .map_err(mismatch)
    }

    fn position(&self) -> Position {
        R::position(self)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }
}

fn mismatch<S: std::fmt::Display>(error: BattleError<S>) -> Mismatch {
    match error {
        BattleError::Setup(error) => Mismatch::Setup(error.to_string()),
        BattleError::Refused(refusal) => Mismatch::Refused(refusal.to_string()),
        BattleError::Fault(fault) => Mismatch::Fault(fault.to_string()),
    }
}

/// The name of an option, made its own by counting its namesakes.
fn pick_name(names: &[String], index: usize) -> String {
    match names[..index].iter().filter(|&name| *name == names[index]).count() {
        0 => names[index].clone(),
        earlier => format!("{} #{}", names[index], earlier + 1),
    }
}

fn find_pick(names: &[String], pick: &str) -> Option<usize> {
    (0..names.len()).find(|&index| pick.starts_with(&names[index]) && pick_name(names, index) == pick)
}

impl Input {
    /// Who answers a battle's open question with this, and how.
    ///
    /// # Errors
    /// If another question is open, or a pick is not among the options.
    pub fn answer_in<R: Seated>(&self, battle: &Battle<R>) -> Result<(Seat, Answer<R>), Mismatch> {
        let (question, (asked, names)) = battle.question().zip(R::name_question(battle)).ok_or(Mismatch::Over)?;
        if (self.seat, &*self.asked) != (Some(question.seat), asked) {
            return Err(Mismatch::Question(format!("`{asked}`, for {}", question.seat)));
        }
        let find = |pick: &String| find_pick(&names, pick).ok_or_else(|| Mismatch::NotOffered(pick.clone()));
        let mut answer = Answer::new(self.picks.iter().map(find).collect::<Result<Vec<_>, _>>()?);
        if let Some(pay) = &self.pay {
            answer.pay = Some(R::find_payment(pay).ok_or_else(|| Mismatch::NotOffered(pay.join(", ")))?);
        }
        Ok((question.seat, answer))
    }

    /// An answer that the battle will refuse gives nonsense, which is never kept.
    pub(crate) fn of<R: Seated>(battle: &Battle<R>, seat: Seat, answer: &Answer<R>) -> Self {
        let (asked, names) = R::name_question(battle).unwrap_or_default();
        let indexes = answer.pick.iter().map(|&index| usize::from(index)).filter(|&index| index < names.len());
        let picks = indexes.map(|index| pick_name(&names, index)).collect();
        Self { seat: Some(seat), asked: asked.into(), picks, pay: answer.pay.as_ref().map(R::name_payment) }
    }
}

impl<R: Seated, N: Clone> Recorded<Battle<R>, N> {
    /// [`Battle::apply`], written down.
    ///
    /// # Errors
    /// If the answer is refused, or content fails. The recording keeps a failure until an answer succeeds.
    pub fn apply(&mut self, seat: Seat, answer: Answer<R>) -> Result<(), BattleError> {
        self.answer(seat, answer, Battle::apply)
    }

    /// [`Battle::apply_traced`], written down.
    ///
    /// # Errors
    /// As for [`Self::apply`].
    pub fn apply_traced(&mut self, seat: Seat, answer: Answer<R>) -> Result<Trace, BattleError> {
        self.answer(seat, answer, Battle::apply_traced)
    }

    /// [`Battle::play`], written down. It plays the same game as that does.
    ///
    /// # Errors
    /// If the policy's answer is refused, or content fails. The recording has all that came before.
    pub fn play(&mut self, policy: &mut dyn Policy<R>) -> Result<u64, BattleError> {
        let (played, notes) = self.game.clone().play_noting(policy);
        for decided in notes {
            let Some(question) = self.game.question() else { break };
            let answer = match decided {
                Decided::Answered(answer) => answer,
                Decided::Drawn(choices) => answer_with(&question.options, &choices),
            };
            self.apply(question.seat, answer)?;
        }
        played
    }

    fn answer<T>(
        &mut self,
        seat: Seat,
        answer: Answer<R>,
        apply: impl FnOnce(&mut Battle<R>, Seat, Answer<R>) -> Result<T, BattleError>,
    ) -> Result<T, BattleError> {
        let input = Input::of(&self.game, seat, &answer);
        let result = apply(&mut self.game, seat, answer);
        match &result {
            Ok(_) => self.note(input),
            Err(BattleError::Fault(_)) => self.recording.failed = Some(input),
            Err(_) => {}
        }
        result
    }
}

/// A choice that is no option becomes a pick that is refused.
pub(crate) fn answer_with<R: Ruleset>(options: &[R::Choice], choices: &[R::Choice]) -> Answer<R> {
    let mut picks = Vec::new();
    for choice in choices {
        let free = (0..options.len()).find(|index| options[*index] == *choice && !picks.contains(index));
        picks.push(free.unwrap_or(options.len()));
    }
    Answer::new(picks)
}
