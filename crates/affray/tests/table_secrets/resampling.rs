use std::collections::HashSet;

use affray::sim::RandomBot;
use affray::table::Table;
use affray::table::view::View;
use affray::{Battle, Seat};
use proptest::prelude::*;

use crate::positions;

/// The ids of all cards in play, and all roles, without their places.
fn inventory(all: &View) -> (Vec<i32>, Vec<Option<String>>) {
    let held = all
        .players
        .iter()
        .flat_map(|each| [&each.hand, &each.equipment, &each.judgements].into_iter().chain(each.piles.values()));
    let cards = held.chain([&all.discard_pile, &all.processing]).flat_map(|pile| &pile.known);
    let mut ids: Vec<_> =
        cards.chain(all.draw_pile.known.iter().map(|placed| &placed.card)).map(|card| card.id).collect();
    let mut roles: Vec<_> = all.players.iter().map(|player| player.role.clone()).collect();
    ids.sort_unstable();
    roles.sort_unstable();
    (ids, roles)
}

fn asked(battle: &Battle<Table>) -> Option<Seat> {
    battle.question().map(|question| question.seat)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_seat_cannot_tell_a_resample_from_the_game_and_it_plays_on(seats in 2_usize..=8, seed: u64) {
        let (mut tried, mut failed) = (0, 0);
        for (number, battle) in positions(seats, seed).enumerate().take(1500) {
            for seat in asked(&battle).into_iter().chain([Seat((number % seats) as u8)]) {
                tried += 1;
                let Ok(mut other) = battle.resample(seat, number as u64) else {
                    failed += 1;
                    continue;
                };
                prop_assert_eq!((other.view(seat), asked(&other)), (battle.view(seat), asked(&battle)));
                if asked(&battle) == Some(seat) {
                    prop_assert_eq!(Table::pending(&other), Table::pending(&battle));
                }
                prop_assert_eq!(inventory(&other.reveal()), inventory(&battle.reveal()));
                if number % 16 == 0 {
                    other.play(&mut RandomBot::new(seed)).unwrap();
                    prop_assert!(other.outcome().is_some());
                }
            }
        }
        prop_assert!(failed * 50 <= tried, "{failed} of {tried} resamples failed");
    }

    #[test]
    fn hands_roles_and_the_pile_vary_with_the_seed_alone(seed: u64, number in 0_usize..20) {
        let battle = positions(8, seed).nth(number).unwrap();
        let deals: Vec<_> = (0..12).map(|seed| battle.resample(Seat(0), seed).unwrap()).collect();
        let variety = |part: fn(View) -> String| deals.iter().map(|deal| part(deal.reveal())).collect::<HashSet<_>>().len();
        prop_assert_eq!(variety(|all| format!("{:?}", all.draw_pile)), deals.len());
        prop_assert_eq!(variety(|all| all.players.iter().map(|each| format!("{:?}", each.hand)).collect()), deals.len());
        prop_assert!(variety(|all| all.players.iter().flat_map(|each| each.role.clone()).collect()) > 3);
        prop_assert_eq!(battle.resample(Seat(0), 3).unwrap().checksum(), deals[3].checksum());
    }
}

#[test]
fn a_resample_keeps_nothing_of_the_deal_that_it_came_from() {
    for seed in 0..20 {
        let battle = positions(8, seed).next().unwrap();
        let seat = asked(&battle).unwrap();
        let [first, second] = [1, 2].map(|deal| battle.resample(seat, deal).unwrap().resample(seat, 9).unwrap());
        assert_eq!((first.checksum(), first.reveal()), (second.checksum(), second.reveal()));
    }
}

#[test]
fn cards_that_turn_up_after_a_shuffle_in_the_same_step_turn_up_again() {
    let mut shuffles = 0;
    for seed in 0..60 {
        let mut cards_left = usize::MAX;
        for battle in positions(8, seed) {
            let count = battle.reveal().draw_pile.count;
            if let Some(seat) = asked(&battle).filter(|_| count > cards_left.saturating_add(20)) {
                shuffles += 1;
                let [first, second] = [1, 2].map(|deal| battle.resample(seat, deal).unwrap());
                assert_ne!(first.reveal().draw_pile, second.reveal().draw_pile);
            }
            cards_left = count;
        }
    }
    assert!(shuffles > 30, "only {shuffles} shuffles were tried");
}
