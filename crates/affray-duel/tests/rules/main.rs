//! The duel's rules, played through the public API. Most tests are short [stories](story::Story).

mod actions;
mod cards;
mod course;
mod entities;
mod events;
mod invariants;
mod positions;
mod queries;
mod reactions;
mod runaways;
mod setups;
mod story;
