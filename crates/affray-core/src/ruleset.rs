//! What a game must say about itself to be run by a [`Battle`](crate::Battle).

use std::fmt::Debug;

use crate::{Asker, Flow, Journaled, Outcome, Refusal, Seat, Secrets, State, Trace, World};

/// The state of a ruleset's battles.
pub type StateOf<R> = State<<R as Ruleset>::Board, <R as Ruleset>::Store>;

/// Compiled content together with the rules that play it. It never changes, so threads share it.
pub trait Ruleset: Send + Sync + Sized + 'static {
    /// The fixed-size part of the state.
    type Board: Copy + Default + Debug + Send + Sync;
    /// The part of the state that is neither of fixed size nor entities, or `()`.
    type Store: Journaled;
    /// Buffers that a step works in. Only caches, and work that a [play](Self::begin_play) puts off, outlast a step.
    type Scratch: Default;
    /// What a battle starts from.
    type Setup;
    /// Why a setup cannot be played.
    type SetupError: std::error::Error + Send + Sync;
    /// The sorts of question.
    type Kind: Copy + Default + Debug + PartialEq + Send + Sync;
    /// One option of a question.
    type Choice: Copy + Debug + PartialEq + Send + Sync;
    /// What an answer may spend besides picking.
    type Payment: Copy + Debug + Send + Sync;
    /// What somebody can see of a battle.
    type View;

    /// Writes the state before the first step. `world` holds an earlier state or none.
    fn set_up(
        &self,
        setup: &Self::Setup,
        seed: u64,
        world: &mut World<Self::Board, Self::Store>,
    ) -> Result<(), Self::SetupError>;

    /// Runs from one point of rest to the next.
    ///
    /// It must be a pure function of the state and the answers, because a step that meets an open question is run
    /// again from its start once that is answered.
    fn step(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>) -> Flow;

    /// A policy is about to play to the end. Until then nobody else sees the state, so the ruleset may put work off.
    fn begin_play(&self, _: &mut Step<Self>, _: &mut Asker<'_, Self>) {}

    /// That play has failed, and the state is back at a point of rest: the work that was put off is due.
    fn interrupt_play(&self, _: &mut Step<Self>, _: &mut Asker<'_, Self>) {}

    /// The result, once there is one.
    fn outcome(&self, state: &StateOf<Self>) -> Option<Outcome>;

    /// Checks a payment that came with a pick.
    fn check_payment(
        &self,
        state: &StateOf<Self>,
        choice: Option<&Self::Choice>,
        payment: &Self::Payment,
    ) -> Result<(), Refusal>;

    /// What `seat` can see, or everything for `None`.
    fn view(&self, state: &StateOf<Self>, seat: Option<Seat>) -> Self::View;

    /// A digest of the position that is the same on every platform.
    fn checksum(&self, state: &StateOf<Self>) -> u64;

    /// What it takes to [resample](crate::Battle::resample) this ruleset's battles, if they can be.
    fn secrets(&self) -> Option<&dyn Secrets<Self>> {
        None
    }
}

/// What a step works on.
pub struct Step<R: Ruleset> {
    /// The state, and its journal.
    pub world: World<R::Board, R::Store>,
    /// The ruleset's buffers.
    pub scratch: R::Scratch,
    /// Where the step explains itself.
    pub trace: Trace,
}

impl<R: Ruleset> Default for Step<R> {
    fn default() -> Self {
        Self { world: World::default(), scratch: R::Scratch::default(), trace: Trace::default() }
    }
}
