//! A game in progress.

mod resample;

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

pub use self::resample::{LateDeal, ResampleError, Secrets};
use crate::stop::Cause;
use crate::{
    Answer, Asker, Decided, Fault, Journaled, Outcome, Picked, Policy, Question, Refusal, Ruleset, Seat, State,
    StateOf, Step, Stop, Trace,
};

/// Why a battle did not start or move on.
#[derive(Debug, thiserror::Error)]
pub enum BattleError<S = std::convert::Infallible> {
    /// The setup cannot be played.
    #[error(transparent)]
    Setup(S),
    /// The answer is not legal.
    #[error(transparent)]
    Refused(Refusal),
    /// Content failed.
    #[error(transparent)]
    Fault(Fault),
}

/// A game in progress. It is a plain value: cloning it forks the game.
#[derive(Debug)]
pub struct Battle<R: Ruleset> {
    rules: Arc<R>,
    /// The state at the last point of rest.
    checkpoint: StateOf<R>,
    /// It never changes, so forks share it.
    waiting: Option<Arc<Waiting<R>>>,
}

#[derive(Debug)]
struct Waiting<R: Ruleset> {
    question: Question<R>,
    /// The answers that the step has had so far.
    answers: Vec<Picked<R>>,
    /// The state at the question, unless that is the checkpoint.
    state: Option<StateOf<R>>,
}

impl<R: Ruleset> Clone for Battle<R> {
    #[inline]
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), checkpoint: self.checkpoint.clone(), waiting: self.waiting.clone() }
    }

    /// Forks into an existing battle, without allocating.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.rules, &source.rules) {
            self.rules = source.rules.clone();
        }
        self.checkpoint.clone_from(&source.checkpoint);
        self.waiting.clone_from(&source.waiting);
    }
}

impl<R: Ruleset> Battle<R> {
    /// Sets a battle up and runs it to its first question.
    pub fn start(rules: &Arc<R>, setup: &R::Setup, seed: u64) -> Result<Self, BattleError<R::SetupError>> {
        with_bench(|bench| Self::start_on(bench, rules, setup, seed))
    }

    /// Like [`Self::start`], and tells what happened.
    pub fn start_traced(
        rules: &Arc<R>,
        setup: &R::Setup,
        seed: u64,
    ) -> Result<(Self, Trace), BattleError<R::SetupError>> {
        let (started, trace) = with_trace(|bench| Self::start_on(bench, rules, setup, seed));
        started.map(|battle| (battle, trace))
    }

    fn start_on(
        bench: &mut Bench<R>,
        rules: &Arc<R>,
        setup: &R::Setup,
        seed: u64,
    ) -> Result<Self, BattleError<R::SetupError>> {
        let mut battle = Self { rules: rules.clone(), checkpoint: State::default(), waiting: None };
        let world = &mut bench.step.world;
        rules.set_up(setup, seed, world).map_err(BattleError::Setup)?;
        world.swap(&mut battle.checkpoint);
        battle.run(bench, Vec::new(), None).map_err(BattleError::widen)?;
        Ok(battle)
    }

    /// The content in play.
    pub fn rules(&self) -> &Arc<R> {
        &self.rules
    }

    /// The open question.
    pub fn question(&self) -> Option<&Question<R>> {
        self.waiting.as_ref().map(|waiting| &waiting.question)
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.rules.outcome(&self.checkpoint)
    }

    /// The whole state as of the open question, secrets included.
    pub fn state(&self) -> &StateOf<R> {
        self.waiting.as_ref().and_then(|waiting| waiting.state.as_ref()).unwrap_or(&self.checkpoint)
    }

    /// What a seat can see.
    pub fn view(&self, seat: Seat) -> R::View {
        self.rules.view(self.state(), Some(seat))
    }

    /// What a referee can see: everything.
    pub fn reveal(&self) -> R::View {
        self.rules.view(self.state(), None)
    }

    /// A digest of the position.
    pub fn checksum(&self) -> u64 {
        self.rules.checksum(self.state())
    }

    /// The bytes that this battle takes up and does not share with its forks.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.checkpoint.field.heap_bytes() + self.checkpoint.store.heap_bytes()
    }

    /// Answers the open question and runs to the next one. After an error the battle is as it was.
    pub fn apply(&mut self, seat: Seat, answer: Answer<R>) -> Result<(), BattleError> {
        let answers = self.accept(seat, answer).map_err(BattleError::Refused)?;
        with_bench(|bench| self.run(bench, answers, None)).map(drop)
    }

    /// Like [`Self::apply`], and tells what happened.
    pub fn apply_traced(&mut self, seat: Seat, answer: Answer<R>) -> Result<Trace, BattleError> {
        let mut trace = Trace::default();
        self.apply_into(seat, answer, &mut trace).map(|()| trace)
    }

    /// Like [`Self::apply_traced`]. What happened replaces `trace`, up to where content failed too.
    pub fn apply_into(&mut self, seat: Seat, answer: Answer<R>, trace: &mut Trace) -> Result<(), BattleError> {
        let answers = self.accept(seat, answer).map_err(BattleError::Refused)?;
        let result;
        (result, *trace) = with_trace(|bench| self.run(bench, answers, None));
        result.map(drop)
    }

    /// Plays to the end with every question answered in place, and says how many there were.
    ///
    /// After an error the battle stands where the failing step began, at its question if it has one.
    pub fn play(&mut self, policy: &mut dyn Policy<R>) -> Result<u64, BattleError> {
        with_bench(|bench| self.play_on(bench, policy))
    }

    /// Like [`Self::play`], with the same game, and tells what was decided at each question, up to an error too.
    pub fn play_noting(&mut self, policy: &mut dyn Policy<R>) -> (Result<u64, BattleError>, Vec<Decided<R>>) {
        with_bench(|bench: &mut Bench<R>| {
            bench.notes = Some(Vec::new());
            (self.play_on(bench, policy), bench.notes.take().unwrap_or_default())
        })
    }

    fn play_on(&mut self, bench: &mut Bench<R>, policy: &mut dyn Policy<R>) -> Result<u64, BattleError> {
        let answers = self.waiting.take().map(|waiting| waiting.answers.clone()).unwrap_or_default();
        self.run(bench, answers, Some(policy)).inspect_err(|_| {
            // A step that fails before it asks fails again here, and the first error says it already.
            let _ = self.run(bench, Vec::new(), None);
        })
    }

    fn accept(&self, seat: Seat, answer: Answer<R>) -> Result<Vec<Picked<R>>, Refusal> {
        let Waiting { question, answers, .. } = self.waiting.as_deref().ok_or(Refusal::NoQuestion)?;
        if seat != question.seat {
            return Err(Refusal::WrongSeat { asked: question.seat, answered: seat });
        }
        let picked = question.accept(&self.rules, self.state(), answer)?;
        Ok(answers.iter().cloned().chain([picked]).collect())
    }

    /// Runs steps until the battle waits or ends. The first step is given `answers`.
    fn run(
        &mut self,
        Bench { step, question, notes }: &mut Bench<R>,
        answers: Vec<Picked<R>>,
        policy: Option<&mut dyn Policy<R>>,
    ) -> Result<u64, BattleError> {
        let commits_each_step = policy.is_some();
        let policy = policy.map(|policy| policy as &mut dyn Policy<R>);
        let mut asker =
            Asker { recorded: &answers, policy, notes: notes.take(), decisions: 0, refusal: None, question };
        step.world.swap(&mut self.checkpoint);
        // Work that is put off numbers entities differently, and a noted choice must fit the game played step by step.
        if commits_each_step && asker.notes.is_none() {
            self.rules.begin_play(step, &mut asker);
        }
        let mut start = step.world.mark();
        let mut rest = start;
        let mut is_first = true;
        let cause = loop {
            if self.rules.outcome(step.world.state()).is_some() {
                break Cause::Over;
            }
            if let Err(cause) = self.rules.step(step, &mut asker).map_err(Stop::into_cause) {
                break cause;
            }
            if commits_each_step {
                step.world.commit();
                start = step.world.mark();
            }
            rest = step.world.mark();
            is_first = false;
        };

        let error = match cause {
            Cause::Fault(fault) => Some(BattleError::Fault(fault)),
            Cause::Asked if asker.refusal.is_some() => asker.refusal.take().map(BattleError::Refused),
            Cause::Asked => {
                let state = (step.world.mark() != rest).then(|| step.world.state().clone());
                step.world.undo(rest);
                let question = Question { options: asker.question.options.clone(), ..*asker.question };
                let answers = if is_first { answers.clone() } else { Vec::new() };
                self.waiting = Some(Arc::new(Waiting { question, answers, state }));
                None
            }
            Cause::Unwound => unreachable!("a ruleset ends the unwinding that it starts"),
            Cause::Over => {
                self.waiting = None;
                None
            }
        };
        if error.is_some() {
            step.world.undo(start);
            if commits_each_step {
                self.rules.interrupt_play(step, &mut asker);
            }
        }
        step.world.swap(&mut self.checkpoint);
        *notes = asker.notes;
        error.map_or(Ok(asker.decisions), Err)
    }
}

impl BattleError {
    /// The same error, as one that starting a battle could have given.
    pub fn widen<S>(self) -> BattleError<S> {
        match self {
            Self::Refused(refusal) => BattleError::Refused(refusal),
            Self::Fault(fault) => BattleError::Fault(fault),
        }
    }
}

/// The buffers that steps run in. They belong to the thread, so that battles stay small and forks start warm.
struct Bench<R: Ruleset> {
    step: Step<R>,
    question: Question<R>,
    /// What a policy has decided, while somebody wants to know.
    notes: Option<Vec<Decided<R>>>,
}

fn with_trace<R: Ruleset, T>(work: impl FnOnce(&mut Bench<R>) -> T) -> (T, Trace) {
    with_bench(|bench: &mut Bench<R>| {
        bench.step.trace.switch(true);
        (work(bench), std::mem::take(&mut bench.step.trace))
    })
}

fn with_bench<R: Ruleset, T>(work: impl FnOnce(&mut Bench<R>) -> T) -> T {
    thread_local! {
        // A stack, because a policy may play forks of its own while a step waits for it.
        static IDLE: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
    }
    let idle = IDLE.with_borrow_mut(|idle| {
        let position = idle.iter().rposition(|bench| bench.is::<Bench<R>>())?;
        idle.remove(position).downcast().ok()
    });
    let mut bench =
        idle.unwrap_or_else(|| Box::new(Bench { step: Step::default(), question: Question::default(), notes: None }));
    let result = work(&mut bench);
    IDLE.with_borrow_mut(|idle| idle.push(bench));
    result
}
