//! Questions, answers, and who gives them.

use serde::Deserialize;
use smallvec::SmallVec;

use crate::{Flow, Ruleset, Seat, SplitMix, StateOf, Step, Stop};

/// A decision that one seat has to make: pick from `min` to `max` of the options.
#[derive(Debug)]
pub struct Question<R: Ruleset> {
    /// Who decides.
    pub seat: Seat,
    /// What about.
    pub kind: R::Kind,
    /// The fewest picks.
    pub min: usize,
    /// The most picks.
    pub max: usize,
    /// What may be picked.
    pub options: Vec<R::Choice>,
}

impl<R: Ruleset> Default for Question<R> {
    fn default() -> Self {
        Self { seat: Seat(0), kind: R::Kind::default(), min: 0, max: 0, options: Vec::new() }
    }
}

impl<R: Ruleset> Question<R> {
    /// Checks an answer, without running it.
    #[inline]
    pub(crate) fn accept(&self, rules: &R, state: &StateOf<R>, answer: Answer<R>) -> Result<Picked<R>, Refusal> {
        let (given, Self { min, max, .. }) = (answer.pick.len(), self);
        if given < *min || given > *max {
            return Err(Refusal::Count { min: *min, max: *max, given });
        }
        for (earlier, &index) in answer.pick.iter().enumerate() {
            if usize::from(index) >= self.options.len() {
                return Err(Refusal::NoSuchOption { index: index.into(), options: self.options.len() });
            }
            if answer.pick[..earlier].contains(&index) {
                return Err(Refusal::Repeated(index.into()));
            }
        }
        let first = answer.pick.first().map(|&index| self.options[usize::from(index)]);
        if let Some(payment) = &answer.pay {
            rules.check_payment(state, first.as_ref(), payment)?;
        }
        Ok(Picked { seat: self.seat, kind: self.kind, answer, first })
    }
}

/// The reply to a [`Question`].
#[derive(Debug)]
pub struct Answer<R: Ruleset> {
    /// Distinct indexes into the options. Their order can matter.
    pub pick: SmallVec<[u16; 16]>,
    /// What to spend, or `None` for the ruleset's default.
    pub pay: Option<R::Payment>,
}

impl<R: Ruleset> Answer<R> {
    /// Picks these options, with the default payment.
    #[inline]
    pub fn new(pick: impl IntoIterator<Item = usize>) -> Self {
        let mut answer = Self { pick: SmallVec::new(), pay: None };
        pick.into_iter().for_each(|index| answer.pick.push(u16::try_from(index).unwrap_or(u16::MAX)));
        answer
    }

    /// Spends this rather than the default.
    #[must_use]
    pub fn paying(self, payment: R::Payment) -> Self {
        Self { pay: Some(payment), ..self }
    }
}

impl<R: Ruleset> Clone for Answer<R> {
    fn clone(&self) -> Self {
        Self { pick: self.pick.clone(), pay: self.pay }
    }
}

impl<'de, R: Ruleset<Payment: Deserialize<'de>>> Deserialize<'de> for Answer<R> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename = "Answer")]
        struct Written<P> {
            pick: Vec<u16>,
            pay: Option<P>,
        }
        let Written { pick, pay } = Written::deserialize(deserializer)?;
        Ok(Self { pick: pick.into(), pay })
    }
}

/// Why an answer was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The battle is over.
    #[error("no question is open")]
    NoQuestion,
    /// Another seat is asked.
    #[error("the question is for {asked}, not for {answered}")]
    WrongSeat {
        /// Whose question it is.
        asked: Seat,
        /// Who answered.
        answered: Seat,
    },
    /// There are too few picks, or too many.
    #[error("{given} options were picked, but the question takes {}", count_range(*min, *max))]
    Count {
        /// The fewest that the question takes.
        min: usize,
        /// The most.
        max: usize,
        /// How many the answer has.
        given: usize,
    },
    /// A pick is past the last option.
    #[error("option {index} was picked, but there are only {options}, counted from 0")]
    NoSuchOption {
        /// The pick.
        index: usize,
        /// How many options there are.
        options: usize,
    },
    /// The option at this index is picked twice.
    #[error("option {0} was picked twice")]
    Repeated(usize),
    /// The payment does not fit, for this reason.
    #[error("{0}")]
    Payment(String),
}

fn count_range(min: usize, max: usize) -> String {
    if min == max { format!("exactly {min}") } else { format!("{min} to {max}") }
}

/// An answer that has been accepted.
#[derive(Debug)]
pub struct Picked<R: Ruleset> {
    /// Who was asked.
    pub seat: Seat,
    /// What about.
    pub kind: R::Kind,
    /// The answer.
    pub answer: Answer<R>,
    /// The first option picked, so that a step that runs again need not list the options again.
    pub first: Option<R::Choice>,
}

impl<R: Ruleset> Clone for Picked<R> {
    fn clone(&self) -> Self {
        Self { answer: self.answer.clone(), ..*self }
    }
}

/// What a [`Policy`] decided at one question, as [`Battle::play_noting`](crate::Battle::play_noting) notes it.
#[derive(Debug)]
pub enum Decided<R: Ruleset> {
    /// It was asked, and gave this answer.
    Answered(Answer<R>),
    /// It picks [uniformly](Policy::uniform), and the ruleset drew these options for it.
    Drawn(Vec<R::Choice>),
}

/// A battle as the seat that is asked may know it.
pub struct Seen<'a, R: Ruleset> {
    rules: &'a R,
    state: &'a StateOf<R>,
    seat: Seat,
}

impl<R: Ruleset> Seen<'_, R> {
    /// The content in play.
    pub fn rules(&self) -> &R {
        self.rules
    }

    /// What the seat can see.
    pub fn view(&self) -> R::View {
        self.rules.view(self.state, Some(self.seat))
    }
}

/// Answers questions in place, so that a step never has to stop.
pub trait Policy<R: Ruleset> {
    /// Answers one question.
    fn answer(&mut self, question: &Question<R>, seen: &Seen<'_, R>) -> Answer<R>;

    /// The generator of a seat that picks uniformly at random. The ruleset may then draw an option itself rather
    /// than work all of them out.
    fn uniform(&mut self, _seat: Seat) -> Option<&mut SplitMix> {
        None
    }
}

/// Where a step gets its answers: first those recorded for it, then the policy, if there is one.
pub struct Asker<'a, R: Ruleset> {
    pub(crate) recorded: &'a [Picked<R>],
    pub(crate) policy: Option<&'a mut dyn Policy<R>>,
    pub(crate) notes: Option<Vec<Decided<R>>>,
    pub(crate) decisions: u64,
    pub(crate) refusal: Option<Refusal>,
    /// The question to [`ask`](Self::ask) next.
    pub question: &'a mut Question<R>,
}

impl<'a, R: Ruleset> Asker<'a, R> {
    /// One with no answers, for running content that only reads the state.
    pub fn unanswered(question: &'a mut Question<R>) -> Self {
        Self { recorded: &[], policy: None, notes: None, decisions: 0, refusal: None, question }
    }

    /// The answer to the next question, if it was given before this run of the step. Call it before listing options.
    #[inline]
    pub fn recall(&mut self, step: &mut Step<R>) -> Option<Picked<R>> {
        let (picked, later) = self.recorded.split_first()?;
        self.recorded = later;
        step.trace.forget();
        Some(picked.clone())
    }

    /// The generator with which to draw `seat`'s pick, if it picks uniformly. That counts as its decision.
    #[inline]
    pub fn begin_uniform(&mut self, seat: Seat) -> Option<SplitMix> {
        if !self.recorded.is_empty() {
            return None;
        }
        let drawn = SplitMix(self.policy.as_mut()?.uniform(seat)?.draw());
        self.decisions += 1;
        Some(drawn)
    }

    /// Says what was drawn with the generator from [`Self::begin_uniform`], so that the game can be recorded.
    #[inline]
    pub fn end_uniform(&mut self, drawn: impl FnOnce() -> Vec<R::Choice>) {
        if let Some(notes) = &mut self.notes {
            notes.push(Decided::Drawn(drawn()));
        }
    }

    /// Whether a policy answers in place, so that the step cannot stop at a question.
    #[inline]
    pub fn has_policy(&self) -> bool {
        self.policy.is_some()
    }

    /// Makes the pick that [`Self::ask`] just gave part of the decision before it.
    #[inline]
    pub fn continue_decision(&mut self) {
        self.decisions -= 1;
    }

    /// Puts [`Self::question`] to the policy. Without one, the step unwinds and the battle waits.
    pub fn ask(&mut self, rules: &R, step: &Step<R>) -> Flow<Picked<R>> {
        let policy = self.policy.as_mut().ok_or_else(Stop::asked)?;
        let state = step.world.state();
        let answer = policy.answer(self.question, &Seen { rules, state, seat: self.question.seat });
        self.decisions += 1;
        if let Some(notes) = &mut self.notes {
            notes.push(Decided::Answered(answer.clone()));
        }
        self.question.accept(rules, state, answer).map_err(|refusal| {
            self.refusal = Some(refusal);
            Stop::asked()
        })
    }
}
