//! What holds in random games at 2 to 8 seats, besides what holds in every ruleset.

use affray_core::Battle;
use affray_sim::RandomBot;
use affray_table::data::ROOM;
use affray_table::{Area, Place, Setup, Table};

use crate::scene::{STANDARD, at};

fn start(seed: u64) -> Battle<Table> {
    Battle::start(&STANDARD, &Setup { seats: 2 + seed as usize % 7, ..Setup::default() }, seed).unwrap()
}

/// Answers up to `count` questions, one at a time, and looks at the battle before each.
fn step(battle: &mut Battle<Table>, bot: &mut RandomBot, count: usize, mut look: impl FnMut(&Battle<Table>)) {
    for _ in 0..count {
        let Some(question) = battle.question() else { return };
        let (seat, answer) = (question.seat, bot.pick(question));
        look(battle);
        battle.apply(seat, answer).unwrap();
    }
}

fn check_cards(battle: &Battle<Table>) {
    let (store, seats) = (&battle.state().store, battle.state().board.seats);
    let own = (0..seats).map(at).flat_map(|player| [player.hand(), player.equips(), player.judges()]);
    let piles = own.chain([ROOM.draw_pile(), ROOM.discard_pile(), ROOM.processing()]);
    let mut ids: Vec<_> = piles.flat_map(|pile| store.items_in(pile)).map(|id| id.get::<i32>().unwrap()).collect();
    ids.sort_unstable();
    assert!(ids.into_iter().eq(1..=160));
    for player in (0..seats).map(at) {
        assert!(store.get(player.hp()) <= store.get(player.max_hp()) && store.items_in(player.equips()).len() <= 4);
    }
}

#[test]
fn games_end_with_every_card_and_stay_small() {
    for seed in 0..700 {
        let mut battle = start(seed);
        battle.play(&mut RandomBot::new(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        check_cards(&battle);
        assert!(battle.outcome().is_some() && battle.bytes() < 256 << 10, "seed {seed}: {} bytes", battle.bytes());
    }
}

#[test]
fn answering_in_place_and_by_running_again_give_one_game() {
    for seed in 0..70 {
        let (mut in_place, mut run_again) = (start(seed), start(seed));
        in_place.play(&mut RandomBot::new(seed)).unwrap();
        step(&mut run_again, &mut RandomBot::new(seed), usize::MAX, check_cards);
        assert_eq!((in_place.checksum(), in_place.reveal()), (run_again.checksum(), run_again.reveal()), "seed {seed}");
    }
}

#[test]
fn a_drawn_card_is_known_to_its_holder_alone() {
    crate::scene::scene(|s| {
        let id = s.game.draw(at(2), 1, Default::default()).unwrap()[0];
        assert_eq!(s.game.place(id), Place { area: Area::HAND, owner: Some(at(2)), known: at(2).bit() });
    });
}
