//! Previews and hashes.

use std::num::NonZeroU16;

use affray_core::{Answer, BattleError, Refusal, Seat};
use affray_duel::{Duel, Forecast, Kind, PreviewError};

use crate::invariants::at_every_question;
use crate::story::{ME, Story, THEM};

const SAMPLES: NonZeroU16 = NonZeroU16::new(40).unwrap();

const CARDS: &str = "
define card { id 20 as Study; :drawCards(1); }
define card { id 21 as Gamble; :damage(DamageType.Physical, :random([1, 1, 1, 5])); }
define card { id 22 as Trap; for (;;) {} }
define card { id 23 as Left; :combatStatus(Mark); :query($.def(Mark)).addVariable(\"count\", 1); }
define card { id 24 as Right; :combatStatus(Mark); :query($.def(Mark)).addVariable(\"count\", 2); }
define combatStatus { id 25 as Mark; variable count, 0; }";

fn preview(story: &Story, option: &str) -> Result<Vec<Forecast>, PreviewError> {
    Duel::preview(&story.battle, story.pending().seat, &Answer::new([story.index_of(option)]), SAMPLES)
}

#[test]
fn the_preview_of_a_certain_action_is_the_view_after_it() {
    let mut story = Story::new("");
    let forecasts = preview(&story, "Flare").unwrap();
    let view = story.act("Flare").battle.view(Seat(0));
    assert_eq!(forecasts, [Forecast { samples: 40, seat: Some(Seat(1)), kind: Some(Kind::Action), view }]);
}

#[test]
fn a_preview_gives_each_result_of_chance_with_its_count() {
    let forecasts = preview(&Story::holding(CARDS, "Gamble"), "Gamble").unwrap();
    let health: Vec<_> = forecasts.iter().map(|each| each.view.players[THEM].characters[0].health).collect();
    assert_eq!((health, forecasts[0].samples + forecasts[1].samples), (vec![9, 5], 40));
}

#[test]
fn a_preview_hides_drawn_cards_and_new_dice() {
    let mut story = Story::holding(CARDS, "Study Left Left Left Right Gamble");
    let [forecast] = &preview(&story, "Study").unwrap()[..] else { panic!("every draw looks the same") };
    let shown: Vec<_> = forecast.view.players[ME].hand.iter().map(Option::is_some).collect();
    assert_eq!(shown, [true, true, true, true, false]);
    let [forecast] = &preview(story.act("end"), "end").unwrap()[..] else { panic!("every roll looks the same") };
    assert_eq!((forecast.view.round, &forecast.view.players[THEM].dice[..]), (2, &[None; 8][..]));
}

#[test]
fn a_preview_fails_as_the_answer_would() {
    let story = Story::holding(CARDS, "Trap");
    assert!(matches!(preview(&story, "Trap"), Err(PreviewError::Battle(BattleError::Fault(_)))));
    let refusal = |seat, index| match Duel::preview(&story.battle, Seat(seat), &Answer::new([index]), SAMPLES) {
        Err(PreviewError::Battle(BattleError::Refused(refusal))) => refusal,
        other => panic!("{other:?}"),
    };
    assert!(matches!([refusal(1, 0), refusal(9, 0)], [Refusal::WrongSeat { .. }, Refusal::WrongSeat { .. }]));
    assert!(matches!(refusal(0, 99), Refusal::NoSuchOption { .. }));
}

#[test]
fn two_ways_to_one_position_have_one_hash() {
    let story = Story::holding(CARDS, "Left Right");
    let hash = |options: &[&str]| {
        let mut fork = story.clone();
        for option in options {
            fork.act(option);
        }
        Duel::hash(&fork.battle, None)
    };
    assert_eq!(hash(&["Left", "Right"]), hash(&["Right", "Left"]));
    assert_ne!(hash(&["Left"]), hash(&["Right"]));
}

#[test]
fn a_hash_sees_what_no_view_shows() {
    let tally = "define extension { idHint 1 as Tally; initialState ({ blows: 0 });
        mutateWhen onDamageOrHeal, ((state) => { state.blows++; }); }";
    let [calm, struck] = ["", ":damage(DamageType.Piercing, 0)"].map(|code| Story::new(tally).run(code).battle.clone());
    assert_eq!(calm.reveal(), struck.reveal());
    assert_ne!(Duel::hash(&calm, None), Duel::hash(&struck, None));
}

#[test]
fn different_positions_have_different_hashes() {
    let mut seen = std::collections::HashMap::new();
    at_every_question(16, |battle, _| {
        let position = (battle.reveal(), Duel::pending(battle));
        assert_eq!(*seen.entry(Duel::hash(battle, None)).or_insert(position.clone()), position);
    });
}
