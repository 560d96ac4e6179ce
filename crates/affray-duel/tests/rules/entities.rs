//! Statuses, combat statuses and summons, and their attributes.

use crate::story::{ME, Story, THEM};

#[test]
fn a_status_stays_with_its_character_and_a_combat_status_with_the_side() {
    let mut story = Story::new(
        "define status { id 10 as Grit; on increaseSkillDamage { :e.increaseDamage(1); } }
         define combatStatus { id 11 as Drums; on increaseSkillDamage { :e.increaseDamage(2); } }",
    );
    story.run(":characterStatus(Grit, $.my.active); :combatStatus(Drums)").act("Jab").act("end");
    assert_eq!(story.health(THEM), [5, 10, 10]);
    story.act("switch Ben").act("Jab");
    assert_eq!(story.health(THEM), [1, 10, 10]);
    assert_eq!([story.on(ME, 0), story.on(ME, 1), story.combat(ME)], ["Grit", "", "Drums"]);
}

#[test]
fn a_summon_acts_each_end_phase_until_its_usage_is_spent() {
    let mut story = Story::new(
        "define summon {
           id 10 as Wasp; hint DamageType.Physical, 1; on endPhase { usage 2; :damage(DamageType.Physical, 1); }
         }",
    );
    assert_eq!(story.run(":summon(Wasp)").next_round().summons(ME), "Wasp(hintIcon 0, usage 1)");
    assert_eq!(story.next_round().summons(ME), "");
    assert_eq!(story.next_round().health(THEM), [8, 10, 10]);
}

#[test]
fn a_fifth_summon_is_not_made() {
    let content: String = (10..15).map(|id| format!("define summon {{ id {id} as S{id}; }}\n")).collect();
    let mut story = Story::new(&content);
    story.run("for (const id of [S10, S11, S12, S13, S14]) { :say(:summon(id) === null ? 0 : 1); }");
    assert_eq!((story.said(), story.summons(ME)), (vec![1, 1, 1, 1, 0], "S10, S11, S12, S13".into()));
}

#[test]
fn a_swirled_hint_takes_the_first_element_that_its_side_swirls() {
    let mut story = Story::new(
        r#"define summon { id 10 as Kite; hint swirled, 2; on endPhase { :damage(:getVariable("hintIcon"), 2); } }"#,
    );
    assert_eq!(story.run(":summon(Kite)").summons(ME), "Kite(hintIcon 5, swirledUsage 1)");
    story.run(":apply(DamageType.Hydro, $.opp.active)").next_round();
    assert_eq!(story.summons(ME), "Kite(hintIcon 2, swirledUsage 0)");
    assert_eq!(story.next_round().auras(THEM), "[Hydro][Hydro][Hydro]");
}

#[test]
fn duration_drops_at_the_end_of_each_round() {
    let mut story = Story::new(
        "define combatStatus { id 10 as Dusk; duration 2; on endPhase { :say(:roundNumber); } }
         define combatStatus { id 11 as Blink; oneDuration; }",
    );
    assert_eq!(
        story.run(":combatStatus(Dusk); :combatStatus(Blink)").combat(ME),
        "Dusk(duration 2), Blink(duration 1)"
    );
    assert_eq!(story.next_round().combat(ME), "Dusk(duration 1)");
    assert_eq!(story.next_round().combat(ME), "");
    assert_eq!(story.next_round().said(), [1, 2]);
}

#[test]
fn disable_skill_leaves_the_other_actions() {
    let mut story = Story::new("define status { id 10 as Daze; tags disableSkill; }");
    assert_eq!(story.run(":characterStatus(Daze, $.my.active)").options(), ["switch Ben", "switch Cy", "end"]);
    assert_eq!(story.run(":useSkill(Jab)").health(THEM), [10, 10, 10]);
}

#[test]
fn immune_control_stops_stuns_and_forced_switches_but_not_chosen_ones() {
    let mut story = Story::new(
        "define status { id 10 as Daze; tags disableSkill; }
         define status { id 11 as Anchor; tags immuneControl; }",
    );
    story.run(":characterStatus(Anchor, $.my.active); :characterStatus(Daze, $.my.active); :switchActive($.my.next)");
    assert_eq!((story.on(ME, 0), story.side(ME).active), ("Anchor".into(), Some(0)));
    assert_eq!(story.act("switch Cy").side(ME).active, Some(2));
}

#[test]
fn barrier_and_bond_of_life_are_labels_for_what_handlers_do() {
    let mut story = Story::new(
        r#"define status { id 10 as Veil; tags barrier; once decreaseDamaged { :e.decreaseDamage(1); } }
           define status {
             id 11 as Debt; tags bondOfLife;
             on decreaseHealed {
               usage 3 { autoDecrease false };
               const paid = Math.min(:getVariable("usage"), :e.expectedValue);
               :e.decreaseHeal(paid);
               :consumeUsage(paid);
             }
           }"#,
    );
    story.run(":characterStatus(Veil, $.my.active); :characterStatus(Debt, $.my.active)");
    assert_eq!([story.finds(r#"$.tag("barrier")"#), story.finds(r#"$.tag("bondOfLife")"#)], ["Veil", "Debt"]);
    story.run(":damage(DamageType.Physical, 6, $.my.active); :heal(2, $.my.active)");
    assert_eq!((story.health(ME)[0], story.on(ME, 0)), (5, "Debt(usage 1)".into()));
    story.run(":heal(3, $.my.active)");
    assert_eq!((story.health(ME)[0], story.on(ME, 0)), (7, String::new()));
}

#[test]
fn a_shield_stacks_to_its_limit_and_goes_when_it_breaks() {
    let mut story = Story::new("define status { id 10 as Ward; shield 2, 3; }");
    story.run("for (const _ of [1, 2]) { :characterStatus(Ward, $.opp.active); }");
    assert_eq!(story.run(":damage(DamageType.Piercing, 1)").on(THEM, 0), "Ward(shield 3)");
    assert_eq!(story.run(":damage(DamageType.Physical, 2)").on(THEM, 0), "Ward(shield 1)");
    assert_eq!(story.run(":damage(DamageType.Physical, 3)").on(THEM, 0), "");
    assert_eq!(story.health(THEM), [7, 10, 10]);
}

#[test]
fn a_side_s_shield_covers_only_the_active_character() {
    let mut story = Story::new("define combatStatus { id 10 as Wall; shield 5; }");
    story.run(r#":combatStatus(Wall, "opp"); :damage(DamageType.Physical, 2, $.opp.character)"#);
    assert_eq!((story.health(THEM), story.combat(THEM)), ([10, 8, 8], "Wall(shield 3)".into()));
}

#[test]
fn conflict_with_replaces_a_rival_in_the_same_place_or_across_characters() {
    let mut story = Story::new(
        "define status { id 10 as Calm; }
         define status { id 11 as Rage; conflictWith Calm; }
         define status { id 12 as Crown; conflictWith crossCharacter; }",
    );
    story.run(":characterStatus(Calm, $.my.character); :characterStatus(Crown, $.my.active)");
    story.run(":characterStatus(Rage, $.my.active); :characterStatus(Crown, $.my.prev)");
    assert_eq!([0, 1, 2].map(|position| story.on(ME, position)), ["Rage", "Calm", "Calm, Crown"]);
}

#[test]
fn once_waits_for_its_condition_and_a_condition_changes_nothing() {
    let mut story = Story::new(
        "define combatStatus {
           id 10 as Trap;
           once damaged { when :{ :heal(9, :e.target); return :e.value > 2; }; :say(:e.value); }
         }",
    );
    story.run(":combatStatus(Trap); :damage(DamageType.Physical, 1, $.my.active)");
    assert_eq!(story.combat(ME), "Trap(usage 1)");
    story.run(":damage(DamageType.Physical, 3, $.my.active)");
    assert_eq!((story.said(), story.combat(ME), story.health(ME)), (vec![3], String::new(), [6, 10, 10]));
}

#[test]
fn listen_to_widens_from_the_character_to_the_side_to_everyone() {
    let mut story = Story::new(
        "define status {
           id 10 as Ear;
           on damaged { :say(1); }
           on damaged { listenTo samePlayer; :say(2); }
           on damaged { listenTo all; :say(3); }
         }",
    );
    story.run(":characterStatus(Ear, $.my.active)");
    for (target, heard) in [("my.active", &[1, 2, 3][..]), ("my.next", &[2, 3]), ("opp.active", &[3])] {
        assert_eq!(story.run(&format!(":damage(DamageType.Physical, 1, $.{target})")).said(), heard);
    }
}

#[test]
fn creating_again_keeps_the_place_and_takes_the_larger_the_sum_or_the_new_value() {
    let mut story = Story::new(
        "define combatStatus {
           id 10 as Pot;
           variable kept, 1;
           variable reset, 1 { forceOverwrite };
           on endPhase { usage 2 { append 5 }; }
           on selfEnter { :say(:variables.usage); }
         }
         define combatStatus { id 11 as Lid; }",
    );
    story.run("const pot = :combatStatus(Pot); :combatStatus(Lid); pot.variables.kept = 4; pot.variables.reset = 4");
    story.run(":combatStatus(Pot)").run(":combatStatus(Pot)");
    assert_eq!((story.said(), story.combat(ME)), (vec![2, 4, 5], "Pot(kept 4, reset 1, usage 5), Lid".into()));
}

#[test]
fn usage_per_round_refills_and_never_disposes() {
    let mut story = Story::new("define combatStatus { id 10 as Echo; on useSkill { usage perRound, 1; :say(1); } }");
    story.run(":combatStatus(Echo)").act("Jab").act("end").act("Jab");
    assert_eq!((story.said(), story.combat(ME)), (vec![1], "Echo(usagePerRound 0)".into()));
    assert_eq!(story.next_round().act("end").act("Jab").said(), [1]);
}

#[test]
fn handlers_of_one_event_run_in_source_order_and_stop_once_their_entity_is_gone() {
    let mut story = Story::new(
        "define summon {
           id 10 as Choir;
           on endPhase { :say(1); }
           on endPhase { usage 2; :say(2); }
           on endPhase { :say(3); }
           on selfDispose { :say(4); }
         }",
    );
    assert_eq!(story.run(":summon(Choir)").next_round().said(), [1, 2, 3]);
    assert_eq!(story.next_round().said(), [1, 2, 4]);
}

#[test]
fn variables_are_writable_within_their_range() {
    let mut story = Story::new(
        r#"define combatStatus {
             id 10 as Gauge;
             variable heat, 1 { range 5 };
             on endPhase { :variables.heat += 3; :variables["heat"]--; :say(:getVariable("heat")); }
           }"#,
    );
    assert_eq!(story.run(":combatStatus(Gauge)").next_round().next_round().said(), [3, 4]);
    assert_eq!(story.run(":query($.combatStatus).variables.heat = -2").combat(ME), "Gauge(heat 0)");
}

#[test]
fn a_transformed_entity_keeps_its_variables_and_takes_the_new_handlers() {
    let mut story = Story::new(
        "define summon { id 10 as Grub; on endPhase { usage 2; :say(1); } }
         define summon { id 11 as Moth; on endPhase { usage 9; :say(2); } }",
    );
    story.run(":transformDefinition(:summon(Grub), Moth)").next_round();
    assert_eq!((story.said(), story.summons(ME)), (vec![2], "Moth(usage 1)".into()));
}

#[test]
fn an_extension_hears_first_and_keeps_its_state_across_rounds() {
    let mut story = Story::new(
        "define extension {
           idHint 1 as Tally;
           initialState ({ taken: [0, 0] });
           mutateWhen onDamageOrHeal, ((tally, e) => { tally.taken[e.targetWho] += e.value; });
         }
         define combatStatus {
           id 10 as Scribe; associateExtension Tally;
           on dealDamage { :say(:getExtensionState().taken[1]); }
           on declareEnd { :setExtensionState((tally) => { tally.taken[1] *= 10; }); }
         }",
    );
    assert_eq!(story.run(":combatStatus(Scribe)").act("Jab").next_round().act("end").act("Jab").said(), [2, 22]);
}
