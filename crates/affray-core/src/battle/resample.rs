//! Drawing afresh whatever one seat does not know.
//!
//! A battle that waits in the middle of a step is its checkpoint and the answers since. So the checkpoint is dealt
//! again, with all that the seat has seen since left in place, and the answers are given again. Other seats now hold
//! other things, so they may be asked more or less, and may have to pick differently. Any deal that does not lead to
//! what the seat sees is thrown away.

use super::{Battle, Bench, Waiting, with_bench};
use crate::{Answer, Flow, Picked, Question, Ruleset, Seat, SplitMix, StateOf, Step};

/// Enough to repeat, nearly always, a few rare chances that fell in one step.
const MOST_DEALS: u64 = 4096;
/// How many questions that were not asked before one deal may raise.
const MOST_NEW_QUESTIONS: usize = 256;

/// What a ruleset hides from its seats, as [`Battle::resample`] needs to know it.
pub trait Secrets<R: Ruleset> {
    /// Deals again, at the point of rest in `step`, whatever `seat` knows neither there nor `now`, at the open
    /// question. The generator is among that.
    fn deal_again(&self, step: &mut Step<R>, now: &StateOf<R>, seat: Seat, rng: &mut SplitMix) -> Flow;

    /// In the middle of a step, arranges for the deal to be made when the step gets to the open question, and says
    /// so. That takes the place of [`Self::deal_again`], and needs no luck to repeat what has been seen.
    fn deal_at_question(&self, _step: &mut Step<R>, _deal: LateDeal<R>) -> bool {
        false
    }

    /// Whether `seat` sees the same in both battles, its own question included.
    fn look_alike(&self, first: &Battle<R>, second: &Battle<R>, seat: Seat) -> bool;

    /// Whether a pick does nothing, so that others cannot tell it from not having been asked.
    fn is_pass(&self, choice: &R::Choice) -> bool;

    /// Whether others could take one pick for the other, as with two cards that they cannot see.
    fn are_interchangeable(&self, first: &R::Choice, second: &R::Choice) -> bool;
}

/// What [`Secrets::deal_at_question`] is asked for.
pub struct LateDeal<'a, R: Ruleset> {
    /// Whose knowledge stays.
    pub seat: Seat,
    /// The open question.
    pub question: &'a Question<R>,
    /// How many questions the step asked before it.
    pub answered: usize,
    /// What the deal is drawn from.
    pub seed: u64,
    /// How many deals have been thrown away.
    pub attempt: u64,
}

/// Why a battle was not resampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResampleError {
    /// The ruleset has no [`Secrets`].
    #[error("this ruleset cannot resample its games")]
    Unsupported,
    /// The step under way has shown this seat something too unlikely to come again.
    #[error("none of {MOST_DEALS} new deals led to what {0} has seen in this step; try again at a later question")]
    NoMatch(Seat),
}

impl<R: Ruleset> Battle<R> {
    /// A battle that `seat` cannot tell from this one, in which what it does not know is drawn from `seed`.
    ///
    /// The same seat is asked the same kind of question. If that is another seat, its options may differ.
    ///
    /// # Errors
    /// If the ruleset has no [`Secrets`], or the step under way showed the seat something too unlikely to come again.
    pub fn resample(&self, seat: Seat, seed: u64) -> Result<Self, ResampleError> {
        let secrets = self.rules.secrets().ok_or(ResampleError::Unsupported)?;
        let attempt = |deal| {
            let rng = &mut SplitMix::stream(seed, deal);
            let mut trial = self.dealt_again(|step| {
                let waiting =
                    self.waiting.as_deref().filter(|waiting| waiting.state.is_some() || !waiting.answers.is_empty());
                let is_late = waiting.is_some_and(|Waiting { question, answers, .. }| {
                    secrets.deal_at_question(
                        step,
                        LateDeal { seat, question, answered: answers.len(), seed, attempt: deal },
                    )
                });
                if is_late { Ok(()) } else { secrets.deal_again(step, self.state(), seat, rng) }
            })?;
            self.lead_to_question(&mut trial, secrets, seat, rng)?;
            secrets.look_alike(self, &trial, seat).then_some(trial)
        };
        (0..MOST_DEALS).find_map(attempt).ok_or(ResampleError::NoMatch(seat))
    }

    /// A new deal, at its first question. Content that fails on it only rules that deal out.
    fn dealt_again(&self, deal: impl FnOnce(&mut Step<R>) -> Flow) -> Option<Self> {
        let mut trial = Self { rules: self.rules.clone(), checkpoint: self.checkpoint.clone(), waiting: None };
        with_bench(|bench: &mut Bench<R>| {
            bench.step.world.swap(&mut trial.checkpoint);
            let dealt = deal(&mut bench.step);
            bench.step.world.swap(&mut trial.checkpoint);
            dealt.ok()?;
            trial.run(bench, Vec::new(), None).ok()
        })?;
        Some(trial)
    }

    /// Gives `trial` this step's answers, until it stands at the open question.
    fn lead_to_question(
        &self,
        trial: &mut Self,
        secrets: &dyn Secrets<R>,
        seat: Seat,
        rng: &mut SplitMix,
    ) -> Option<()> {
        let Some(waiting) = self.waiting.as_deref() else { return Some(()) };
        let mut left = &waiting.answers[..];
        let is_unnoticed =
            |picked: &&Picked<R>| picked.seat != seat && picked.first.is_some_and(|choice| secrets.is_pass(&choice));
        for _ in 0..left.len() + MOST_NEW_QUESTIONS {
            let question = trial.question()?;
            let is_asked = |asked, kind| (question.seat, question.kind) == (asked, kind);
            let passes = left.iter().take_while(is_unnoticed).count();
            let answer = match left.iter().take(passes + 1).position(|picked| is_asked(picked.seat, picked.kind)) {
                Some(position) => {
                    let picked = &left[position];
                    left = &left[position + 1..];
                    let is_secret = picked.seat != seat;
                    same_answer(question, picked)
                        .or_else(|| is_secret.then(|| similar_answer(question, picked, secrets, rng))?)?
                }
                None if passes == left.len() && is_asked(waiting.question.seat, waiting.question.kind) => {
                    return Some(());
                }
                None if question.seat == seat => return None,
                None => Answer::new([question.options.iter().position(|choice| secrets.is_pass(choice))?]),
            };
            trial.apply(question.seat, answer).ok()?;
        }
        None
    }
}

/// A single pick is found again by what it was. Several keep their positions.
fn same_answer<R: Ruleset>(question: &Question<R>, picked: &Picked<R>) -> Option<Answer<R>> {
    match picked.answer.pick[..] {
        [index] if question.options.get(usize::from(index)) != picked.first.as_ref() => {
            let index = question.options.iter().position(|&choice| Some(choice) == picked.first)?;
            Some(Answer { pay: picked.answer.pay, ..Answer::new([index]) })
        }
        _ => Some(picked.answer.clone()),
    }
}

fn similar_answer<R: Ruleset>(
    question: &Question<R>,
    picked: &Picked<R>,
    secrets: &dyn Secrets<R>,
    rng: &mut SplitMix,
) -> Option<Answer<R>> {
    let (first, options) = (picked.first?, &question.options);
    let mut similar = (0..options.len()).filter(|&index| secrets.are_interchangeable(&first, &options[index]));
    let count = similar.clone().count();
    Some(Answer::new([similar.nth(rng.below(count))?]))
}
