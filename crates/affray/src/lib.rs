//! A deterministic combat rules engine.
//!
//! Read [`Packs`] of content, compile them once, and play any number of [`Battle`]s with the result:
//!
//! ```
//! use std::sync::Arc;
//!
//! use affray::duel::Setup;
//! use affray::sim::RandomBot;
//! use affray::{Battle, Packs};
//!
//! let packs = Packs::starter(); // or Packs::read(&["my-pack"])?
//! let rules = Arc::new(packs.compile()?);
//! let decks = packs.decks();
//! let setup = Setup::Shuffled([decks[0].resolve(&rules)?, decks[1].resolve(&rules)?]);
//!
//! let mut battle = Battle::start(&rules, &setup, 7)?;
//! let mut fork = battle.clone();
//!
//! // Answer one question at a time. A refused answer changes nothing.
//! let mut bot = RandomBot::new(7);
//! while let Some(question) = battle.question() {
//!     battle.apply(question.seat, bot.pick(question))?;
//! }
//! assert!(battle.outcome().is_some() && fork.outcome().is_none());
//!
//! // Or let a bot answer in place, which is faster.
//! let decisions = fork.play(&mut bot)?;
//! println!("{:?} after {decisions} decisions", fork.outcome());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`any`] has content and battles of whichever ruleset behind one type each, and [`simulation`] plays batches of
//! games and reports on them. [`env`](mod@env) is for reinforcement learning. [`kit`] makes a game of your own, and
//! [`core`] is what every ruleset stands on.
//!
//! The `threads` feature, which is on by default, lets batches use several cores.
//! The `lua` feature, also on by default, adds the module `lua`, which runs scripts against an [`arena`] and
//! FreeKill packages at a [`table`].

pub mod any;
pub mod batch;
pub mod bots;
mod deck;
pub mod env;
mod error;
mod file;
pub mod kit;
mod lookup;
mod manifest;
mod package;
mod packs;
mod playable;
mod ruleset;
pub mod save;
pub mod scenario;
mod setups;
mod share;
pub mod show;
pub mod simulation;
mod table_content;
mod team;
mod toml_reader;
#[cfg(feature = "watch")]
pub mod watch;

pub use affray_arena as arena;
pub use affray_core as core;
pub use affray_core::{
    Answer, Battle, BattleError, Diagnostic, Fault, Location, Note, Outcome, Policy, Question, Refusal, Report,
    ResampleError, Ruleset, Seat, Seen, Severity, Source, Span, SplitMix, Trace, TraceEntry, closest, printable,
};
pub use affray_duel as duel;
pub use affray_gts as gts;
#[cfg(feature = "lua")]
pub use affray_lua as lua;
pub use affray_sim as sim;
pub use affray_table as table;
pub use deck::DeckFile;
pub use error::{Error, Problem};
pub use file::{LoadError, MAX_FILE_BYTES, read_script};
pub use packs::Packs;
pub use playable::{Playable, TwoSided};
pub use ruleset::{RulesetName, Terms};
pub use setups::{MAX_SETUPS_BYTES, read_setups};
pub use share::{ShareError, ShareIds};
pub use table_content::TableContent;
