//! A game can be saved at any question. The invariants check that it then goes on as it would have.

use affray::duel::{Die, Kind, Scene, Setup};
use affray::save::Mismatch;
use affray::{Answer, Seat};

use super::*;

/// Saves a live game at each question, loads that with rules compiled anew, and counts the questions `asked`.
fn loads_at_every_question<R: Seated<View: PartialEq>>(stage: impl Fn() -> Stage<Battle<R>>, asked: &str) -> usize {
    let (first, second) = (stage(), stage());
    let (mut game, mut bot) = (first.start(3), RandomBot::new(3));
    while let Some(question) = game.game().question().filter(|_| game.recording().decisions.len() < 120) {
        let loaded =
            Recorded::<Battle<R>>::load(&second.content, &second.rules, &through_text(game.recording())).unwrap();
        assert!(loaded.game().reveal() == game.game().reveal());
        assert!(loaded.game().view(question.seat) == game.game().view(question.seat));
        assert_eq!(R::name_question(loaded.game()), R::name_question(game.game()));
        game.apply(question.seat, bot.pick(question)).unwrap();
    }
    game.recording().decisions.iter().filter(|decision| decision.input.asked == asked).count()
}

#[test]
fn a_duel_saves_in_the_middle_of_a_skill() {
    assert!(loads_at_every_question(|| duels(&[here("packs/duel")]), "select") > 0);
}

#[test]
#[cfg(feature = "lua")]
fn a_table_saves_in_the_middle_of_a_lua_skill() {
    assert!(loads_at_every_question(|| lantern_tables(here("packs/lantern")), "option") > 0);
}

#[test]
fn a_position_and_a_chosen_payment_are_kept() {
    let side = serde_json::json!({
        "characters": [{ "id": 7100 }, { "id": 7101 }, { "id": 7102 }],
        "dice": ["omni", "omni", "geo", "anemo"],
    });
    let scene: Scene = serde_json::from_value(serde_json::json!({ "players": [side, side] })).unwrap();
    let stage = Stage { setup: Setup::Position(scene.into()), ..duels(&[here("packs/duel")]) };
    let mut game = stage.start(1);
    assert_eq!(game.game().question().unwrap().kind, Kind::Action);
    let jab = Duel::pending(game.game()).unwrap().options.iter().position(|offer| offer.id == Some(7110));
    game.apply(Seat(0), Answer::new(jab).paying(vec![Die::Omni; 2].into())).unwrap();

    let loaded = Recorded::<Battle<Duel>>::load(&stage.content, &stage.rules, &through_text(game.recording())).unwrap();
    assert!(!loaded.game().reveal().players[0].dice.contains(&Some(Die::Omni)));
    assert_eq!(loaded.recording().decisions[0].input.to_string(), "seat 0, action: skill 7110, paying omni, omni");
}

#[test]
fn a_refused_answer_and_a_stranger_to_rewind_to_change_nothing() {
    let stage = duels(&[]);
    let mut game = stage.start(1);
    let (start, before) = (game.game().clone(), game.recording().clone());
    assert!(game.apply(Seat(0), Answer::new([99])).is_err() && game.apply(Seat(1), Answer::new([])).is_err());
    assert_eq!(game.recording(), &before);

    Random::finish(&mut game, 1);
    assert_eq!(game.rewind(0, stage.start(2).game().clone()), Err(Mismatch::Position));
    assert!(game.game().outcome().is_some());
    game.rewind(0, start).unwrap();
    assert_eq!(game.recording(), &before);
}
