//! Content and battles of whichever ruleset, behind one type each. The protocol and the bindings are projections of
//! these.
//!
//! ```
//! use affray::any::{AnyAnswer, AnyBattle, Engine};
//! use affray::{RulesetName, Seat};
//!
//! let engine = Engine::load(&[], Some(RulesetName::Table), None)?; // the starter pack
//! let mut battle = engine.start(&serde_json::json!({ "seats": 5 }), 7)?;
//! let seat = battle.asked().expect("the game has only begun").seat;
//! battle.answer(seat, &AnyAnswer::pick([0]))?;
//!
//! let mut loaded = AnyBattle::load(&engine, &battle.recording()?)?;
//! assert_eq!(loaded.view(Some(Seat(1)))?, battle.view(Some(Seat(1)))?);
//! loaded.play_out(7)?;
//! assert!(loaded.outcome().is_some());
//! # Ok::<(), affray::Error>(())
//! ```

mod battle;
mod bundle;
mod engine;
mod history;
mod kept;
mod shapes;

pub use battle::{AnyBattle, MAX_PREVIEW_SAMPLES};
pub use bundle::Bundle;
pub(crate) use bundle::{Text, source_of, text_of};
pub use engine::{Compiled, Engine};
pub use shapes::{AnyAnswer, AnyPending, AnyView, Asked, Ending};
