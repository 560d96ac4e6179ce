//! A game that is saved and loaded at any point, or forked, goes on as it would have.

use affray::duel::{Die, Kind, Scene, Setup};
use affray::save::{Mismatch, Replay};
use affray::{Answer, Seat};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

fn through_text(recording: &Recording) -> Recording {
    Recording::from_bytes(recording.to_text().as_bytes()).unwrap()
}

fn goes_on_alike<G: Random>(stage: &Stage<G>, cases: u32) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() };
    let result =
        TestRunner::new(config).run(&(1..1_000_000_u64, any::<Index>(), any::<u64>()), |(seed, cut, later)| {
            let mut whole = stage.start(seed);
            let unrecorded = whole.game().clone().finish_bare(seed);
            prop_assert_eq!(G::finish(&mut whole, seed), unrecorded, "recording changes the game");
            let recording = through_text(whole.recording());
            prop_assert_eq!(&recording, whole.recording());

            let mut replay = Replay::<G>::start(&stage.rules, &recording, None).unwrap();
            replay.seek(cut.index(recording.decisions.len() + 1)).unwrap();
            let mut original = replay.clone().resume(&stage.content);
            prop_assert_eq!(replay.finish(), Ok(None));
            prop_assert!(replay.game().outcome().is_some());

            let fork = original.game().clone();
            let mut loaded =
                Recorded::<G>::load(&stage.content, &stage.rules, &through_text(original.recording())).unwrap();
            let mut same = loaded.game().clone();
            for decision in &recording.decisions[loaded.recording().decisions.len()..] {
                same.follow(&decision.input, None).unwrap();
            }
            prop_assert_eq!(same.finish_bare(seed), unrecorded, "the same decisions lead elsewhere after a load");

            let end = G::finish(&mut original, later);
            prop_assert_eq!((G::finish(&mut loaded, later), fork.finish_bare(later)), (end, end));
            prop_assert_eq!(loaded.recording(), original.recording());
            Ok(())
        });
    result.unwrap();
}

#[test]
fn duels_go_on_alike() {
    goes_on_alike(&duels(&[]), 48);
    goes_on_alike(&duels(&[here("packs/duel")]), 48);
}

#[test]
fn fights_go_on_alike() {
    goes_on_alike(&fights(&[]), 12);
}

#[test]
fn tables_go_on_alike() {
    goes_on_alike(&tables(&[], 2, &[]), 16);
    goes_on_alike(&tables(&[], 8, &[]), 6);
}

#[test]
#[cfg(feature = "lua")]
fn tables_with_lua_go_on_alike() {
    goes_on_alike(&lantern_tables(here("packs/lantern")), 12);
}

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
