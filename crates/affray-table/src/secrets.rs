//! What the core needs to know of a table to resample it.

use affray_core::{Battle, Flow, Seat, Secrets, SplitMix, Step};

use crate::{Choice, Game, State, Table};

impl Secrets<Self> for Table {
    fn deal_again(&self, step: &mut Step<Self>, now: &State, seat: Seat, rng: &mut SplitMix) -> Flow {
        Game::run(self, step, None, |game| game.deal_again(&now.store, seat, rng))
    }

    fn look_alike(&self, first: &Battle<Self>, second: &Battle<Self>, seat: Seat) -> bool {
        let own_question = |battle| Self::pending(battle).filter(|pending| pending.seat == seat);
        own_question(first) == own_question(second) && first.view(seat) == second.view(seat)
    }

    fn is_pass(&self, choice: &Choice) -> bool {
        *choice == Choice::Pass
    }

    fn are_interchangeable(&self, first: &Choice, second: &Choice) -> bool {
        match (first, second) {
            (Choice::Card(_), Choice::Card(_)) => true,
            (Choice::CardFor(_, first), Choice::CardFor(_, second)) => first == second,
            _ => false,
        }
    }
}
