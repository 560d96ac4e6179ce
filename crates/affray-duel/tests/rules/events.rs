//! The order of listeners and events, damage, healing and defeat.

use affray_core::{Outcome, Seat};
use affray_duel::Kind;

use crate::story::{ME, Story, THEM};

#[test]
fn listeners_run_from_the_active_character_outwards_and_the_turn_player_first() {
    let hears = "on Ping { listenTo all; :say(:self.definition.id + 100 * :self.who); }";
    let mut story = Story::new(&format!(
        "const Ping = customEvent();
         define status {{ id 10 as Front; {hears} }}
         define combatStatus {{ id 11 as Side; {hears} }}
         define status {{ id 12 as Bench; {hears} }}
         define summon {{ id 13 as Pet; {hears} }}
         define card {{ id 14 as Inn; support place {{ {hears} }} }}"
    ));
    story.run(
        r#":createEntity("support", Inn); :summon(Pet); :characterStatus(Bench, $.my.next); :combatStatus(Side);
           :characterStatus(Front, $.active); :emitCustomEvent(Ping)"#,
    );
    assert_eq!(story.said(), [10, 11, 12, 13, 14, 110]);
    assert_eq!(story.act("end").run(":emitCustomEvent(Ping)").said(), [110, 10, 11, 12, 13, 14]);
}

#[test]
fn events_wait_for_their_handler_and_are_heard_depth_first() {
    let mut story = Story::new(
        "const Outer = customEvent(), Inner = customEvent();
         define combatStatus { id 10 as First; on Outer { :emitCustomEvent(Inner); :say(2); } on Inner { :say(3); } }
         define combatStatus { id 11 as Second; on Outer { :say(4); } }",
    );
    story.run(":combatStatus(First); :combatStatus(Second); :emitCustomEvent(Outer); :say(1)");
    assert_eq!(story.said(), [1, 2, 3, 4]);
}

#[test]
fn what_arrives_during_an_event_does_not_hear_it() {
    let mut story = Story::new(
        "define combatStatus { id 10 as Hen; once endPhase { :summon(Chick); } }
         define summon { id 11 as Chick; on endPhase { :say(:roundNumber); } }",
    );
    assert_eq!(story.run(":combatStatus(Hen)").next_round().next_round().said(), [2]);
}

const WATCH: &str = "
    define card { id 20 as Pebble; }
    define combatStatus {
      id 10 as Watch;
      on dealDamage { :say(:e.value); }
      on healed { :say(-1); }
      on handCardInserted { :say(-2); }
    }";

#[test]
fn damage_to_one_target_is_heard_as_one_until_a_boundary() {
    let mut story = Story::new(WATCH);
    story.run(
        ":combatStatus(Watch); :damage(DamageType.Physical, 1); :damage(DamageType.Physical, 5, $.opp.next);
         :damage(DamageType.Piercing, 2); :eventBoundary(); :damage(DamageType.Physical, 4)",
    );
    assert_eq!((story.said(), story.health(THEM)), (vec![3, 5, 4], [3, 5, 10]));
}

#[test]
fn other_events_come_first_then_cards_then_damage_then_lethal_damage() {
    let mut story = Story::new(WATCH);
    story.run(
        ":combatStatus(Watch); :damage(DamageType.Physical, 10, $.opp.next); :damage(DamageType.Physical, 1);
         :createHandCard(Pebble); :heal(1, $.my.active)",
    );
    assert_eq!(story.said(), [-1, -2, 1, 10]);
}

#[test]
fn damage_is_retyped_increased_multiplied_and_decreased_in_that_order() {
    let mut story = Story::new(
        "define combatStatus {
           id 10 as Lens;
           on decreaseDamaged { listenTo all; :e.decreaseDamage(1); }
           on multiplyDamaged { listenTo all; :e.divideDamage(2); }
           on multiplySkillDamage { :e.multiplyDamage(3); }
           on increaseSkillDamage { :say(:e.value); :e.increaseDamage(1); }
           on modifySkillDamageType { :e.changeDamageType(DamageType.Pyro); }
         }",
    );
    story.run(":combatStatus(Lens); :apply(DamageType.Cryo, $.opp.active); :damage(DamageType.Piercing, 1)").act("Jab");
    // 1 piercing, then ceil((2 + 2 for melting + 1) * 3 / 2) - 1.
    assert_eq!((story.said(), story.health(THEM)[0]), (vec![4], 10 - 1 - 7));
}

#[test]
fn healing_stops_at_full_health_and_can_be_cancelled() {
    let mut story = Story::new("define status { id 10 as Curse; on cancelHealed { :e.cancel(); } }");
    story.run(":damage(DamageType.Piercing, 2, $.my.character); :characterStatus(Curse, $.my.next)");
    assert_eq!(story.run(":heal(5, $.my.character)").health(ME), [10, 8, 10]);
}

#[test]
fn a_defeated_character_loses_everything_and_is_replaced_for_free() {
    let mut story = Story::new("define status { id 10 as Mark; } define status { id 11 as Ghost; noDefaultDispose; }");
    story.run(
        ":characterStatus(Mark, $.opp.active); :characterStatus(Ghost, $.opp.active); :gainEnergy(1, $.opp.active);
         :damage(DamageType.Cryo, 9)",
    );
    assert_eq!(story.act("Jab").options(), ["Ben", "Cy"]);
    assert_eq!((story.turn(), story.pending().kind), (THEM, Kind::Active));
    assert_eq!((story.energy(THEM)[0], &*story.auras(THEM), &*story.on(THEM, 0)), (0, "[][][]", "Ghost"));
    let side = story.act("Cy").side(THEM);
    assert_eq!((story.turn(), side.active, side.dice.len(), side.characters[0].alive), (THEM, Some(2), 8, false));
    assert!(!story.can("switch Ada"));
}

#[test]
fn when_both_active_characters_fall_both_choose_before_either_switches() {
    let mut story = Story::new("");
    story.run(":damage(DamageType.Piercing, 10, $.active)").act("Ben");
    assert_eq!((story.turn(), story.side(ME).active), (THEM, Some(0)));
    story.act("Cy");
    assert_eq!([ME, THEM].map(|seat| story.side(seat).active), [Some(1), Some(2)]);
}

#[test]
fn before_defeated_can_save_a_character_and_only_a_revival_brings_one_back() {
    let mut story = Story::new("define status { id 10 as Charm; once beforeDefeated { :immune(3); } }");
    story.run(":characterStatus(Charm, $.my.active); :damage(DamageType.Physical, 99, $.my.character)");
    assert_eq!(story.run(":heal(2, $.my.character.includesDefeated)").health(ME), [5, 0, 0]);
    assert_eq!(story.run(r#":heal(2, $.my.character.onlyDefeated, { kind: "revive" })"#).health(ME), [5, 2, 2]);
    assert!(story.can("switch Ben"));
}

#[test]
fn a_side_that_is_wiped_out_loses_before_anything_hears_it() {
    for (targets, winner) in [("$.opp", Some(Seat(0))), ("$.my", Some(Seat(1))), ("$", None)] {
        let mut story = Story::new(WATCH);
        story.run(&format!(":combatStatus(Watch); :damage(DamageType.Piercing, 10, {targets}.character)"));
        assert_eq!((story.battle.outcome(), story.said()), (Some(Outcome::won_by(winner)), vec![]));
        assert!(story.battle.question().is_none());
    }
}

#[test]
fn the_trace_shows_what_caused_what() {
    let mut story = Story::new(
        "define status { id 10 as Thorns; shield 1; }
         define combatStatus { id 11 as Spite; on damaged { :damage(DamageType.Piercing, 1); } }",
    );
    story.run(
        r#":characterStatus(Thorns, $.opp.active); :combatStatus(Spite, "opp"); :apply(DamageType.Cryo, $.opp.active)"#,
    );
    insta::assert_snapshot!(story.act("Flare").trace);
}
