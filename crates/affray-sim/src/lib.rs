//! Bots, batches and statistics for any ruleset.
//!
//! A [`Batch`] plays games of one or more [`Matchup`]s, such as [battles](play_battle) with a [`RandomBot`], and adds
//! them up in [`Results`]. Each game depends only on the batch and on its own number, so the results are the same on
//! any number of threads. A [`Rate`] puts a confidence interval on a share of wins.
//!
//! The `threads` feature adds `Batch::play_on_threads`. Nothing else here uses a file, clock or thread.

mod batch;
mod random;
mod rate;
mod results;

pub use batch::{Batch, Matchup, STACK_BYTES, play_battle};
pub use random::RandomBot;
pub use rate::Rate;
pub use results::{DistinctError, FailedGame, FinishedGame, Record, Results, Tally};
