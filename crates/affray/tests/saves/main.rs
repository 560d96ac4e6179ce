//! Saves and recordings of every ruleset.

mod changes;
mod commands;
mod continuing;
mod files;
#[allow(dead_code, reason = "the invariants use the rest")]
mod stage;
mod stored;

use std::path::PathBuf;

use affray::duel::Duel;
use affray::save::{Game, Recorded, Recording, Seated};
use affray::sim::RandomBot;
use affray::{Battle, RulesetName};

use self::stage::*;
