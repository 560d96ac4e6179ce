//! Saves and recordings, which are one thing: a game's setup, its seed and its decisions so far.
//!
//! A [`Recorded`] game writes down each decision as it is made. Its [`Recording`] goes to a file at any question, in
//! the middle of a skill too, and a [`Replay`] plays it again:
//!
//! ```
//! use std::sync::Arc;
//!
//! use affray::duel::{Duel, Setup};
//! use affray::save::{Content, Recorded, Recording};
//! use affray::sim::RandomBot;
//! use affray::{Battle, Packs, RulesetName};
//!
//! let packs = Packs::starter();
//! let rules = Arc::new(packs.compile()?);
//! let deck = packs.decks()[0].resolve(&rules)?;
//! let content = Content::of(RulesetName::Duel, &packs, &[])?;
//! let mut game = Recorded::<Battle<Duel>>::start(&content, &rules, &Setup::Shuffled([deck.clone(), deck]), 7)?;
//! game.play(&mut RandomBot::new(7))?;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.affray");
//! game.recording().write(&path)?;
//!
//! let loaded = Recorded::<Battle<Duel>>::load(&content, &rules, &Recording::read(&path)?)?;
//! assert_eq!(loaded.game().reveal(), game.game().reveal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! These types take the name of their ruleset as `N`: a [`RulesetName`](crate::RulesetName), or for a
//! [game of your own](crate::kit) a `String`.
//!
//! A file holds nothing of the engine's layout. Picks are named in the words of the rules, and the digest of a
//! position reads a fixed list of what a referee sees. Both lists are part of the format: to change either is to make
//! a new [`FORMAT`], and to keep reading the old one.

mod arena;
mod content;
mod digest;
mod duel;
mod file;
mod format;
mod game;
mod kit;
mod recorded;
mod recording;
mod replay;
mod seated;
mod table;

pub use content::Content;
pub use file::{EXTENSION, MAX_SAVE_BYTES, SaveError};
pub use format::{FORMAT, FormatError};
pub use game::{Game, Mismatch};
pub(crate) use kit::checksum_of_own;
pub use recorded::Recorded;
pub use recording::{Decision, Input, Position, Recording};
pub use replay::{Difference, Replay};
pub use seated::Seated;
pub(crate) use seated::answer_with;
