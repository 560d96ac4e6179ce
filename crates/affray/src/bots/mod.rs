//! Bots for duels, tables and [games of your own](crate::kit), by name.
//!
//! ```
//! use std::sync::Arc;
//!
//! use affray::bots::{Effort, TurnBased};
//! use affray::duel::{Duel, Setup};
//! use affray::{Battle, Packs};
//!
//! let packs = Packs::starter();
//! let rules = Arc::new(packs.compile()?);
//! let deck = packs.decks()[0].resolve(&rules)?;
//! let mut battle = Battle::start(&rules, &Setup::Shuffled([deck.clone(), deck]), 7)?;
//!
//! let mut bots = ["greedy".parse()?, "random".parse()?].map(|name| Duel::bot(name, Effort::default(), 7));
//! while let Some(seat) = battle.question().map(|question| question.seat) {
//!     let answer = bots[seat.index()].choose(&battle).expect("a question is open");
//!     battle.apply(seat, answer)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod duel;
mod kit;
mod opponents;
mod table;

use affray_core::{Ruleset, SplitMix};
pub use affray_sim::{Bot, BotName, Effort, Move, Tactics};
pub use opponents::Opponents;

/// A ruleset that every [`BotName`] can play.
pub trait TurnBased: Ruleset {
    /// What bots are told about it.
    const TACTICS: &'static dyn Tactics<Self>;

    /// A bot for the game with this seed.
    fn bot(name: BotName, effort: Effort, seed: u64) -> Bot<Self> {
        Bot::new(name, effort, seed, Self::TACTICS)
    }
}

/// Squeezes a lead into 0 to 1, with one half for none and three quarters for `scale`. It takes no exponential, which
/// platforms round differently.
fn standing_of_lead(lead: f64, scale: f64) -> f64 {
    0.5 + 0.5 * lead / (scale + lead.abs())
}

/// A [key](Move::key) for a sort of move and what it is made with.
fn key(sort: u8, subject: u64) -> u64 {
    SplitMix(subject ^ u64::from(sort) << 56).draw()
}

/// Adds a move, unless one with its key is there: of two copies of a card, one is enough to think about.
fn offer<R: Ruleset>(moves: &mut Vec<Move<R>>, new: Move<R>) {
    if moves.iter().all(|earlier| earlier.key != new.key) {
        moves.push(new);
    }
}
