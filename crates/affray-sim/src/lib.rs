//! Bots, batches and statistics for any ruleset.
//!
//! A [`Batch`] plays games of one or more [`Matchup`]s, such as [battles](play_battle) with a [`RandomBot`], and adds
//! them up in [`Results`]. Each game depends only on the batch and on its own number, so the results are the same on
//! any number of threads. A [`Rate`] puts a confidence interval on a share of wins.
//!
//! A [`Bot`] plays greedily or searches, given a ruleset's [`Tactics`]. A [`PairedRate`] weighs two versions of the
//! content against each other.
//!
//! The `threads` feature adds `Crew` and `Batch::play_on_threads`. Nothing else here uses a file or a thread, or a clock
//! unless a search has a [time limit](Effort::time).

mod batch;
mod bot;
#[cfg(feature = "threads")]
mod crew;
mod paired;
mod random;
mod rate;
mod results;

pub use batch::{Batch, Fixture, Matchup, STACK_BYTES, play_battle};
pub use bot::{Bot, BotName, Effort, Move, Tactics};
#[cfg(feature = "threads")]
pub use crew::Crew;
pub use paired::{Change, PairedRate};
pub use random::RandomBot;
pub use rate::Rate;
pub use results::{DistinctError, FailedGame, FinishedGame, Record, Results, Tally, Usage, Used};
