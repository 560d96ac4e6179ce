//! All that a bot is given of a battle.

use affray_core::{Battle, Question, Ruleset, SplitMix};

/// What the seat that is asked knows. The battle is private to this module, so no bot can read a secret.
pub(super) struct Knowledge<'a, R: Ruleset> {
    battle: &'a Battle<R>,
    question: &'a Question<R>,
}

impl<'a, R: Ruleset> Knowledge<'a, R> {
    pub fn of_asked_seat(battle: &'a Battle<R>) -> Option<Self> {
        Some(Self { battle, question: battle.question()? })
    }

    pub fn question(&self) -> &'a Question<R> {
        self.question
    }

    /// Battles that the seat cannot tell from the real one. A failure is slow and tends to repeat, so it ends them.
    pub fn samples(&self, rng: &mut SplitMix) -> impl Iterator<Item = Battle<R>> + use<'a, R> {
        let (battle, seat, mut seeds) = (self.battle, self.question.seat, SplitMix(rng.draw()));
        std::iter::from_fn(move || battle.resample(seat, seeds.draw()).ok()).fuse()
    }
}
