//! What the seats of a table may know, in random games of the starter pack.

mod resampling;
mod views;

use std::sync::{Arc, LazyLock};

use affray::sim::RandomBot;
use affray::table::{Setup, Table};
use affray::{Battle, Packs, RulesetName};

static TABLE: LazyLock<Arc<Table>> =
    LazyLock::new(|| Packs::starter_of(RulesetName::Table).compile_table().unwrap().table().clone());

/// A random game at each of its questions, and at its end.
fn positions(seats: usize, seed: u64) -> impl Iterator<Item = Battle<Table>> {
    let (setup, mut bot) = (Setup { seats, ..Setup::default() }, RandomBot::new(seed));
    std::iter::successors(Some(Battle::start(&TABLE, &setup, seed).unwrap()), move |battle| {
        let (question, mut next) = (battle.question()?, battle.clone());
        next.apply(question.seat, bot.pick(question)).unwrap();
        Some(next)
    })
}
