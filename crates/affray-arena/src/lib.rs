//! The `arena` ruleset: real-time combat with damage, poise, abilities, movement and statuses.
//!
//! The game keeps its own entities, animation and input, and injects all time. An [`Arena`] is plain data: every call
//! either takes effect whole or is refused and changes nothing, and a [`Snapshot`] brings it back bit for bit.
//!
//! ```
//! use affray_arena::navigation::Direct;
//! use affray_arena::{Arena, FighterSpec, Hit, Nanos, Reaction, Subject, Vec2};
//!
//! let mut arena = Arena::new();
//! let hero = arena.register(&FighterSpec::new(Subject(1), "hero"))?;
//! let slime = arena.register(&FighterSpec { health: 20.0, ..FighterSpec::new(Subject(2), "slime") })?;
//! let attack = arena.grant("hero", arena.find_ability("combat-ability:light-attack")?)?;
//!
//! arena.set_intent(hero, Vec2::new(1.0, 0.0), 1.0)?;
//! arena.activate(attack, 0)?;
//! for tick in 1..=10 {
//!     arena.advance(tick, Nanos::millis(16), &mut Direct)?;
//!     arena.advance_abilities(tick, Nanos::millis(16))?;
//! }
//! let outcome = arena.apply_damage(&Hit::new(hero, slime, 25.0))?;
//! assert_eq!(outcome.reaction, Reaction::Death);
//! # Ok::<(), affray_arena::Error>(())
//! ```

mod ability;
mod api;
pub mod attributes;
mod catalog;
mod checksum;
mod content;
mod document;
mod error;
mod game;
mod geometry;
mod handle;
mod hit;
mod names;
pub mod navigation;
mod payload;
mod roster;
mod rules;
pub mod script;
mod skirmish;
mod space;
mod state;
mod symbol;
mod time;
pub mod timeline;
mod topic;
mod words;

pub use ability::{Ability, Group, Instancing, Phase, Trigger, Window, WindowKind, standard_abilities};
pub use affray_core::{Report, Source};
pub use affray_gts::Pack;
pub use api::{
    AbilityStep, Activation, Advance, Arena, FighterSpec, FighterState, Frame, GrantState, MoveEvent, MoveKind, Plan,
    RunState, Sight, Snapshot, StatusState,
};
pub use error::{Error, ErrorKind, Result};
pub use geometry::Vec2;
pub use handle::{AbilityId, ActivationId, DamageKind, FighterId, GrantId, ProjectileId};
pub use hit::{Amounts, DamageRule, Defence, Happening, Hit, Outcome, Projectile, Reaction, ReactionPolicy};
pub use names::{Id, Subject, Tag};
pub use payload::DamagePayload;
pub use rules::{Listing, Rules};
pub use skirmish::{Brawlers, Command, Deed, Fight, Ground, Order, Skirmish, SkirmishResult};
pub use space::Shape;
pub use time::Nanos;
