//! What bots know of a game of your own: that health counts, and whatever the game says counts besides.

use std::hash::{DefaultHasher, Hash, Hasher};

use affray_core::{Answer, Battle, Question, Seat};

use super::{Move, Tactics, TurnBased, standing_of_lead};
use crate::kit::{Game, Rules};

/// The lead in health that stands for three chances in four.
const CLEAR_LEAD: f64 = 15.0;
/// How many picks a playout looks ahead.
const HORIZON: usize = 16;

struct CommonSense;

impl<G: Game> TurnBased for Rules<G> {
    const TACTICS: &'static dyn Tactics<Self> = &CommonSense;
}

impl<G: Game> Tactics<Rules<G>> for CommonSense {
    fn list_moves(&self, _: &Battle<Rules<G>>, question: &Question<Rules<G>>, moves: &mut Vec<Move<Rules<G>>>) {
        for (position, option) in question.options.iter().enumerate() {
            let mut hasher = DefaultHasher::new();
            option.hash(&mut hasher);
            let answer = Answer::new([position]);
            super::offer(moves, Move { answer, key: hasher.finish(), weight: 1, ends_turn: false });
        }
    }

    fn standing(&self, battle: &Battle<Rules<G>>, seat: Seat) -> f64 {
        let board = &battle.state().board;
        let worth = |seat| f64::from(board.health(seat)) + board.game.edge(seat);
        let best_rival = board.seats().filter(|&other| other != seat).map(worth).reduce(f64::max);
        standing_of_lead(worth(seat) - best_rival.unwrap_or(0.0), CLEAR_LEAD)
    }

    fn continues_answer(&self, _: &Question<Rules<G>>) -> bool {
        false
    }

    fn is_at_rest(&self, _: &Question<Rules<G>>) -> bool {
        true
    }

    fn is_horizon(&self, _: &Question<Rules<G>>, _: Seat, picks: &[G::Move]) -> bool {
        picks.len() >= HORIZON
    }
}
