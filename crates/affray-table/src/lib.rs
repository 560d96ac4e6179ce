//! The `table` ruleset: a card game of hidden roles for two to eight seats, with FreeKill's trigger skills.
//!
//! Content goes into a [`Catalog`], from GamingTS or from a [`SkillHost`], and is linked into a [`Table`], which a
//! [`Battle`](affray_core::Battle) plays. Skills act through a [`Game`], on the objects of [`data`].

mod catalog;
mod checksum;
mod choice;
mod content;
pub mod data;
mod game;
mod pattern;
mod rules;
mod secrets;
mod setup;
mod skill;
pub mod symbol;
mod terms;
mod topic;
pub mod view;

pub use affray_gts::Caption;
pub use catalog::{CardKind, Catalog, General, Printing};
pub use choice::{About, Choice, Kind};
pub use game::{Asking, Attempt, Counted, Ending, Game, Ids, Picker, Place, Players, Staging, Transfer};
pub use pattern::Pattern;
pub use rules::{Board, State, Table};
pub use setup::{Setup, SetupError};
pub use skill::{Callback, Code, Definition, Guard, Hook, Occasion, Reach, Role, Skill, SkillHost, Sort, Trigger};
pub use terms::{Area, CardType, Color, EventKind, Gender, Nature, Phase, Reason, Scope, Subtype, Suit};
pub use topic::Topic;
pub use view::View;
