//! The `duel` ruleset: two sides of three characters, dice, cards and elemental reactions, written in GamingTS.
//!
//! [`Duel::compile`] turns packs into rules, and [`affray_core::Battle`] plays them. Places where these rules keep an
//! odd behaviour of the engine that the content was written for are marked `QUIRK`.

mod choice;
mod content;
mod deck;
mod dice;
mod element;
mod game;
mod hash;
pub mod observation;
mod preview;
mod printed;
mod rules;
mod scene;
mod secrets;
mod setup;
mod state;
mod summary;
mod symbol;
mod topic;
mod version;
mod view;
mod words;

pub use affray_gts::Pack;
pub use choice::{Action, ActionKind, Choice, Kind, Offer, Pending, Position};
pub use deck::{Deck, DeckProblem, Listing};
pub use dice::{Cost, Dice, Die};
pub use game::Scratch;
pub use preview::{Forecast, PreviewError};
pub use printed::Printed;
pub use rules::Duel;
pub use scene::{CharacterScene, EntityScene, Scene, SideScene};
pub use setup::{Setup, SetupError};
pub use state::{Board, Phase};
pub use summary::{CharacterSummary, SideSummary};
pub use version::{GameVersion, NotAVersion};
pub use view::{CardView, CharacterView, EntityView, PlayerView, Variables, View};
