//! What holds in every game.

use affray_core::Battle;
use affray_sim::RandomBot;
use affray_table::Setup;

#[test]
fn random_games_end() {
    let rules = crate::standard::rules("");
    for seed in 0..700 {
        let setup = Setup { seats: 2 + seed as usize % 7, ..Setup::default() };
        let mut battle = Battle::start(&rules, &setup, seed).unwrap();
        battle.play(&mut RandomBot::new(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
}
