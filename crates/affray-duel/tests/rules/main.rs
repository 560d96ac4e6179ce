//! The duel's rules, played through the public API. Most tests are short [stories](story::Story).

mod actions;
mod cards;
mod course;
mod entities;
mod events;
mod explanations;
mod invariants;
mod mods;
mod positions;
mod printed;
mod queries;
mod reactions;
mod runaways;
mod search;
mod secrets;
mod setups;
mod shortcuts;
mod story;
mod versions;
