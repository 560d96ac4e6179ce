//! The little that bots need to be told about a game.

use affray_core::{Answer, Battle, Question, Ruleset, Seat};

/// An answer that is worth a thought.
#[derive(Debug)]
pub struct Move<R: Ruleset> {
    /// The answer.
    pub answer: Answer<R>,
    /// The same for the same move in any resample, and different for the other moves of its question.
    pub key: u64,
    /// How often it is played, against the other moves, by somebody who does not stop to think. At least 1.
    pub weight: u32,
    /// Whether it only ends the seat's turn, so that what follows it is not its doing.
    pub ends_turn: bool,
}

/// A ruleset's common sense. The battles that it is shown are resamples, never the real one.
pub trait Tactics<R: Ruleset>: Sync {
    /// Adds the moves of a question, at least one and the likeliest first if they cannot be told apart by their results.
    ///
    /// The question comes up in `start` or later in a playout from it. So `start` says what an option stands for, but
    /// may lack what has been made since.
    fn list_moves(&self, start: &Battle<R>, question: &Question<R>, moves: &mut Vec<Move<R>>);

    /// How well a seat stands in a game that may have ended, from 0 to 1, without regard to who has won.
    fn standing(&self, battle: &Battle<R>, seat: Seat) -> f64;

    /// Whether the question is the next pick of an answer that has been begun.
    fn continues_answer(&self, question: &Question<R>) -> bool;

    /// Whether the last action has had all its effects when this is asked.
    fn is_at_rest(&self, question: &Question<R>) -> bool;

    /// Whether a playout for `seat` has seen enough when this is asked, after these picks. It must be a question that
    /// starts a step, because a playout that stops is put back to where its last step began.
    fn is_horizon(&self, question: &Question<R>, seat: Seat, picks: &[R::Choice]) -> bool;
}
