//! Resampling: dealing again whatever one seat does not know.
//!
//! A battle that waits in the middle of a step runs that step again when it is answered. The part that has been seen
//! must come out the same, so the new deal waits on the field and is made when the step gets to the question.

mod deal;
mod guess;
pub(crate) mod knowledge;

use affray_core::{Battle, Field, Flow, LateDeal, Lehmer, Seat, Secrets, SplitMix, Step, World};
use smallvec::SmallVec;

use crate::state::{Board, LATER_DEALS, State};
use crate::{Choice, Duel, Kind};

/// How many generators are tried in search of other offers for the other seat's selection.
const NEW_OFFERS: u64 = 64;

/// Whether a deal waits for a question.
#[inline]
pub(crate) fn has_later_deals(field: &Field) -> bool {
    field.words(LATER_DEALS).next().is_some()
}

/// Makes the deals that waited for this question. One is three words: the questions that come before its own, the
/// seat and the seed.
pub(crate) fn make_due_deals(rules: &Duel, world: &mut World<Board>) {
    let words: SmallVec<[u64; 6]> = world.state().field.words(LATER_DEALS).collect();
    let mut later = SmallVec::<[u64; 6]>::new();
    for &[questions, seat, seed] in words.as_chunks().0 {
        match questions.checked_sub(1) {
            Some(left) => later.extend([left, seat, seed]),
            None => deal::deal(rules, world, Seat(seat as u8), &mut SplitMix(seed)),
        }
    }
    world.set_words(LATER_DEALS, &later);
}

fn new_generator(rng: &mut SplitMix) -> Lehmer {
    Lehmer::new(1 + rng.below(Lehmer::MAX_SEED as usize) as u64).expect("that is the range of seeds")
}

impl Secrets<Self> for Duel {
    fn deal_again(&self, step: &mut Step<Self>, _: &State, seat: Seat, rng: &mut SplitMix) -> Flow {
        deal::deal(self, &mut step.world, seat, rng);
        Ok(())
    }

    fn deal_at_question(&self, step: &mut Step<Self>, deal: LateDeal<Self>) -> bool {
        let rng = &mut SplitMix::stream(deal.seed, deal.attempt);
        let seed = rng.draw();
        // Offers are drawn before their question, and only their seat sees them.
        if deal.question.seat != deal.seat && deal.question.kind == Kind::Select && deal.attempt < NEW_OFFERS {
            step.world.board_mut().rng = new_generator(rng);
        }
        let mut words: SmallVec<[u64; 6]> = step.world.state().field.words(LATER_DEALS).collect();
        words.extend([deal.answered as u64, deal.seat.0.into(), seed]);
        step.world.set_words(LATER_DEALS, &words);
        true
    }

    fn look_alike(&self, first: &Battle<Self>, second: &Battle<Self>, seat: Seat) -> bool {
        let asked = |battle: &Battle<Self>| battle.question().map(|question| (question.seat, question.kind));
        let is_own = asked(first).is_some_and(|(asked, _)| asked == seat);
        asked(first) == asked(second)
            && (!is_own || Self::pending(first) == Self::pending(second))
            && first.view(seat) == second.view(seat)
    }

    fn is_pass(&self, _: &Choice) -> bool {
        false
    }

    fn are_interchangeable(&self, first: &Choice, second: &Choice) -> bool {
        matches!((first, second), (Choice::Definition(_), Choice::Definition(_)))
    }
}
