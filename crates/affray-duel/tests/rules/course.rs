//! The course of a game: the mulligan, dice, turns and rounds.

use affray_core::Outcome;
use affray_duel::{Kind, Phase};

use crate::story::{ME, Stage, Story, THEM};

fn dealt(pile: &str) -> Stage {
    let content = "define card { id 20 as Ash; } define card { id 21 as Birch; } define card { id 22 as Cedar; }";
    Stage { content: content.into(), piles: [pile.into(), pile.into()], ..Stage::default() }
}

#[test]
fn a_game_opens_with_mulligans_active_characters_and_rerolls() {
    let mut story = Stage::default().open();
    for (phase, round, kind, pick) in [
        (Phase::Mulligan, 0, Kind::Mulligan, &[][..]),
        (Phase::Deploy, 0, Kind::Active, &[1]),
        (Phase::Roll, 1, Kind::Reroll, &[]),
    ] {
        for seat in [ME, THEM] {
            let view = story.battle.reveal();
            assert_eq!((view.phase, view.round, story.pending().kind, story.turn()), (phase, round, kind, seat));
            story.pick(pick);
        }
    }
    assert_eq!((story.battle.reveal().phase, story.turn(), story.side(THEM).active), (Phase::Action, ME, Some(1)));
}

#[test]
fn a_mulligan_avoids_what_was_put_back_while_it_can() {
    let mut story = dealt("Ash Ash Birch Birch Ash Ash Cedar").open();
    assert_eq!(story.pick(&[1]).hand(ME), "Ash Birch Birch Cedar");
    assert_eq!(story.pick(&[1, 2]).hand(THEM), "Birch Birch Cedar Ash");
    assert_eq!([story.pile(ME), story.pile(THEM)], ["Ash Ash Ash", "Ash Ash Ash"]);
}

#[test]
fn dice_lie_omni_first_then_the_team_s_elements_then_larger_groups() {
    let mut story = Story::new("");
    story.run(
        r#":absorbDice("seq", 7);
           for (const face of [5, 7, 4, 6, 6, 3, 1, 2, 2]) { :generateDice(face, 1); }"#,
    );
    assert_eq!(story.dice(ME), "Omni Hydro Hydro Cryo Pyro Geo Geo Electro Dendro Anemo");
    assert_eq!(story.run(":generateDice(DiceType.Omni, 99)").side(ME).dice.len(), 16);
}

#[test]
fn a_reroll_changes_only_the_picked_dice_and_picking_none_gives_up_the_rest() {
    let habit = "on roll { :e.fixDice(DiceType.Pyro, 8); :e.addRerollCount(1); }";
    let mut story = Stage { habit, ..Stage::default() }.open();
    story.pick(&[]).pick(&[]).pick(&[0]).pick(&[0]).pick(&[0, 1, 2]);
    assert!((5..8).contains(&story.dice(ME).matches("Pyro").count()), "{}", story.dice(ME));
    assert_eq!((story.turn(), story.pending().kind, story.pending().max), (ME, Kind::Reroll, 8));
    assert_eq!((story.pick(&[0]).turn(), story.pending().kind), (THEM, Kind::Reroll));
    assert_eq!(story.pick(&[]).pending().kind, Kind::Action);
}

#[test]
fn content_can_ask_for_a_reroll_or_an_exchange_in_the_middle_of_a_turn() {
    let mut story = dealt("Ash Ash Ash Ash Cedar").begin();
    assert_eq!(story.run(":rerollDice(1); :switchCards()").pending().kind, Kind::Reroll);
    assert_eq!(story.pick(&[]).pending().kind, Kind::Mulligan);
    assert_eq!((story.pick(&[1]).hand(ME), story.turn()), ("Ash Ash Ash Cedar".into(), ME));
}

#[test]
fn whoever_ends_first_starts_the_next_round_with_two_more_cards_and_new_dice() {
    let mut story = dealt("Ash Ash Ash Ash Birch Cedar Ash").begin();
    assert_eq!(story.act("Jab").act("end").act("Jab").turn(), ME, "a player who has ended is passed over");
    story.next_round();
    assert_eq!((story.turn(), story.battle.reveal().round, story.side(ME).dice.len()), (THEM, 2, 8));
    assert_eq!(story.hand(ME), "Ash Ash Ash Ash Birch Cedar");
}

#[test]
fn the_events_of_a_round_come_in_order() {
    let habit = "
        on battleBegin { :say(1); } on roundBegin { :say(2); } on roll { :say(3); } on actionPhase { :say(4); }
        on beforeAction { :say(5); } on beforeSkill { :say(6); } on dealDamage { :say(7); } on useSkill { :say(8); }
        on action { :say(9); } on declareEnd { :say(10); } on endPhase { :say(11); } on roundEnd { :say(12); }";
    let mut story = Stage { habit, ..Stage::default() }.begin();
    assert_eq!(story.said(), [1, 1, 2, 2, 3, 3, 4, 4, 5]);
    assert_eq!(story.act("Jab").said(), [6, 7, 8, 9, 5]);
    assert_eq!(story.act("end").act("end").said(), [10, 9, 5, 10, 9, 11, 11, 12, 12, 2, 2, 3, 3]);
}

#[test]
fn a_player_can_be_given_the_next_turn_too() {
    let mut story = Story::new("");
    assert_eq!(story.run(":continueNextTurn()").act("Jab").turn(), ME);
    assert_eq!(story.act("Jab").turn(), THEM);
}

#[test]
fn the_game_is_drawn_after_fourteen_rounds() {
    let mut story = Story::new("");
    for _ in 0..13 {
        assert_eq!(story.next_round().battle.outcome(), None);
    }
    assert_eq!(story.next_round().battle.outcome(), Some(Outcome::DRAW));
    assert_eq!((story.battle.reveal().round, story.battle.reveal().phase), (15, Phase::Over));
}
