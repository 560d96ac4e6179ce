//! The GamingTS compiler and its machine. Neither knows a game: a *provider* supplies the words.
//!
//! ```text
//! .gts ─ scan ─ find `define` blocks ─ oxc ─ resolve, infer and lower ─ Program
//!                                             ▲ the provider's Vocabulary and Attribute tables
//! ```
//!
//! A provider declares its members with [`natives!`] and its attributes with [`attributes!`], calls [`compile`], and
//! runs the resulting [`Program`] through a [`Host`]. [`entity`] holds the attributes that every ruleset shares.

mod compile;
mod editor;
pub mod entity;
mod glossary;
mod machine;
mod syntax;
mod vocabulary;

pub use compile::{Attribute, Compiled, Pack, Provider, Reader, compile};
pub use editor::{Dialect, Inspection, Intent, Item, ItemKind};
pub use glossary::{Caption, Glossary};
pub use machine::{
    Args, Argument, ClassId, FromValue, FunctionId, Heap, Host, Premise, Program, Value, Verdict, call, run,
};
pub use vocabulary::{Entry, Native, Vocabulary};

/// Texts that the compiler knows before any content is loaded.
pub mod symbol {
    affray_core::symbols! {
        after affray_core::symbol::END;
        LENGTH = "length", PER_ROUND = "perRound", INDEX = "[]", SET_INDEX = "[]=",
    }
}
