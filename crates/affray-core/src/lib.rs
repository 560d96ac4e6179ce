//! What every Affray ruleset stands on.
//!
//! - A [`Battle`] is plain data. It moves in *steps*, each of which commits or changes nothing, and stops at
//!   [`Question`]s. A [`Ruleset`] says what a step does.
//! - Whatever sits on the [`Field`] is an entity: an instance of a [`Definition`], with variables and [`Trigger`]s.
//!   [`effects`] holds the rules that all entities share.
//! - Bad content gets a [`Diagnostic`], a bad answer a [`Refusal`], and a failing handler a [`Fault`].
//!
//! This crate knows no game, and uses no file, clock or thread.

mod battle;
mod damage;
mod definition;
mod diagnostic;
pub mod effects;
mod field;
mod ids;
mod outcome;
mod question;
mod rng;
pub mod rolls;
mod ruleset;
mod stop;
pub mod symbol;
mod table;
mod trace;
mod world;

pub use battle::{Battle, BattleError, LateDeal, ResampleError, Secrets};
pub use damage::{Damage, DamageStage};
pub use definition::{Definition, Recreate, Tags, Topics, Trigger, Usage, VariableSpec};
pub use diagnostic::{Diagnostic, Location, Report, Severity, Source, Span, closest, printable};
pub use field::Field;
pub use ids::{DefId, EntityId, Seat};
pub use outcome::Outcome;
pub use question::{Answer, Asker, Decided, Picked, Policy, Question, Refusal, Seen};
pub use rng::{Lehmer, SplitMix};
pub use ruleset::{Ruleset, StateOf, Step};
pub use stop::{Fault, Flow, Stop, fail};
pub use symbol::{Symbol, Symbols};
pub use table::{Table, TableMark};
pub use trace::{Note, Skip, Trace, TraceEntry};
pub use world::{Journaled, Mark, State, World};
