//! Roles, rewards and the ends of a game.

use affray_core::{Battle, BattleError, Seat};
use affray_table::{Area, Nature, Setup, SetupError};

use crate::scene::{STANDARD, at, scene};

/// The seats that have won after these deaths. Seat 0 is the lord, 1 and 2 are loyal, and 7 is the renegade.
fn winners_after(deaths: &[u8]) -> Option<u8> {
    let (winners, _) = STANDARD.rehearse(false, |game| {
        // The last death ends the step.
        let _ = deaths.iter().try_for_each(|&seat| {
            let damage = game.new_damage(None, at(seat), 4, Nature::NORMAL, None);
            game.deal(damage).map(drop)
        });
        Ok(game.board().winners)
    });
    winners.unwrap()
}

#[test]
fn each_side_wins_in_its_own_way() {
    assert_eq!(winners_after(&[3, 4, 5, 6, 1]), None);
    assert_eq!(winners_after(&[1, 3, 4, 5, 6, 7]), Some(0b0000_0111));
    assert_eq!(winners_after(&[3, 0]), Some(0b0111_1000));
    assert_eq!(winners_after(&[3, 4, 5, 6, 1, 0]), Some(0b0111_1000));
    assert_eq!(winners_after(&[3, 4, 5, 6, 1, 2, 0]), Some(0b1000_0000));
}

#[test]
fn a_rebel_is_worth_three_cards_and_leaves_the_circle() {
    scene(|s| {
        let left = s.equip(3, "dilu");
        s.hit(7, 3, 4);
        assert_eq!((s.hand(7).len(), s.area(left), s.distance(2, 4)), (3, Area::DISCARD_PILE, 1));
    });
}

#[test]
fn a_lord_who_kills_a_loyalist_loses_everything() {
    scene(|s| {
        let lost = [s.give(0, "peach"), s.equip(0, "axe")];
        s.hit(0, 1, 4);
        assert_eq!(lost.map(|id| s.area(id)), [Area::DISCARD_PILE; 2]);
    });
}

#[test]
fn roles_and_the_lords_bonus_follow_the_number_of_seats() {
    let expected = [[0, 1, 0], [0, 1, 1], [1, 1, 1], [1, 2, 1], [1, 3, 1], [2, 3, 1], [2, 4, 1]];
    for (seats, counts) in (2..).zip(expected) {
        let battle =
            Battle::start(&STANDARD, &Setup { seats, generals: vec![Some("caocao".into())], ..Setup::default() }, 1)
                .unwrap();
        let store = &battle.state().store;
        let role = |seat| STANDARD.text(store, store.get(at(seat).role()));
        let count = |wanted| (0..seats as u8).filter(|&seat| role(seat) == wanted).count();
        assert_eq!((role(0), ["loyalist", "rebel", "renegade"].map(count)), ("lord", counts));
        assert_eq!(store.get(at(0).max_hp()), if seats >= 5 { 5 } else { 4 });
        assert_eq!(battle.question().unwrap().seat, Seat(0));
    }
}

#[test]
fn only_the_lord_gets_a_lords_skill() {
    let battle =
        Battle::start(&STANDARD, &Setup { seats: 2, generals: vec![Some("caocao".into()); 2], ..Setup::default() }, 1)
            .unwrap();
    assert_eq!([0, 1].map(|seat| battle.state().store.items_in(at(seat).skills()).len()), [2, 1]);
}

#[test]
fn a_bad_setup_is_refused() {
    let problem = |setup| match Battle::start(&STANDARD, &setup, 1) {
        Err(BattleError::Setup(problem)) => problem,
        _ => panic!("the setup was accepted"),
    };
    assert_eq!(problem(Setup { seats: 9, ..Setup::default() }), SetupError::Seats(9));
    let misspelt = problem(Setup { seats: 2, generals: vec![Some("caocoa".into())], ..Setup::default() });
    assert_eq!(misspelt.to_string(), "there is no general `caocoa`; did you mean `caocao`?");
}
