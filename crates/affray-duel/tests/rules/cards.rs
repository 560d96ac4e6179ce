//! Event cards, equipment, supports, attachments, hands and piles.

use affray_duel::Kind;

use crate::story::{ME, Story, THEM};

#[test]
fn a_card_is_fast_unless_it_is_an_action() {
    let mut story = Story::holding(
        "define card { id 20 as Dart; cost DiceType.Void, 2; :damage(DamageType.Physical, 1); }
         define card { id 21 as Charge; tags action; filter :( :player.dice.length < 8 ); :useSkill(Flare); }",
        "Dart Charge",
    );
    assert!(!story.can("Charge"));
    assert_eq!(story.act("Dart").turn(), ME);
    assert_eq!(story.act("Charge").turn(), THEM);
    assert_eq!((story.health(THEM)[0], story.side(ME).dice.len(), story.hand(ME)), (6, 6, String::new()));
}

#[test]
fn a_card_is_listed_once_for_each_choice_of_targets() {
    let mut story = Story::holding(
        "define card {
           id 20 as Leech; addTarget $.opp.standby; addTarget $.my.active;
           :damage(DamageType.Piercing, 2, :e.targets[0]); :gainEnergy(1, :e.targets[1]);
         }",
        "Leech",
    );
    assert_eq!(story.options()[2..4], ["Leech on Ben on Ada", "Leech on Cy on Ada"]);
    story.act("Leech on Cy on Ada");
    assert_eq!((story.health(THEM), story.energy(ME)), ([10, 10, 8], [1, 0, 0]));
}

#[test]
fn a_character_eats_once_a_round() {
    let mut story = Story::holding("define card { id 20 as Cake; food; :gainEnergy(1, :e.targets[0]); }", "Cake Cake");
    story.act("Cake on Ben");
    assert_eq!((story.can("Cake on Ben"), story.can("Cake on Cy")), (false, true));
    assert_eq!(story.next_round().act("Cake on Ben").energy(ME), [0, 2, 0]);
}

#[test]
fn legends_start_in_hand_and_only_one_is_played() {
    let mut story = Story::holding(
        "define card { id 20 as Pebble; }
         define card { id 21 as Saga; legend; } define card { id 22 as Myth; legend; }",
        "Pebble Pebble Pebble Pebble Pebble Saga Myth",
    );
    // The first legend has taken the cue's place, and the second a pebble's.
    assert_eq!(story.hand(ME), "Saga Myth Pebble Pebble Pebble");
    assert!(!story.act("Myth").next_round().can("Saga") && story.side(ME).legend_used);
}

#[test]
fn equipment_fits_its_character_and_replaces_its_own_kind() {
    let mut story = Story::holding(
        "define card { id 20 as Blade; weapon sword { on increaseSkillDamage { :e.increaseDamage(1); } } }
         define card { id 21 as Sabre; weapon sword { on staged { :say(1); } } }
         define card { id 22 as Ring; artifact {} }",
        "Blade Sabre Ring",
    );
    assert!(!story.can("Blade on Ben") && story.can("Ring on Ben"));
    assert_eq!(story.act("Blade on Ada").act("Ring on Ada").act("Jab").health(THEM)[0], 7);
    story.act("end").act("Sabre on Ada");
    assert_eq!((story.on(ME, 0), story.said()), ("Ring, Sabre".into(), vec![1]));
    assert_eq!(story.run(":query($.my.active).unequipWeapon()").hand(ME), "Sabre");
}

#[test]
fn a_talent_needs_its_character_active_and_ends_the_turn() {
    let mut story =
        Story::holding("define card { id 20 as Knack; talent Ben { on staged { :useSkill(Jab); } } }", "Knack");
    assert!(!story.can("Knack on Ben"));
    story.act("switch Ben").act("switch Cy").act("Knack on Ben");
    assert_eq!((story.on(ME, 1), story.health(THEM), story.turn()), ("Knack".into(), [10, 10, 8], THEM));
}

#[test]
fn a_technique_lends_a_skill_that_gives_no_energy() {
    let mut story = Story::holding(
        "define card {
           id 20 as Goat; technique { skill { id 21 as Butt; usage 1; :damage(DamageType.Physical, 3); } }
         }",
        "Goat",
    );
    story.act("Goat on Ada").act("Butt");
    assert_eq!((story.health(THEM)[0], story.energy(ME)[0], story.on(ME, 0)), (7, 0, String::new()));
}

#[test]
fn supports_do_not_merge_and_a_fifth_replaces_one() {
    let mut story = Story::holding(
        "define card { id 20 as Inn; support place { on endPhase { :say(1); } } }
         define card { id 21 as Cook; support ally {} }",
        "Inn Inn Cook Inn Cook",
    );
    story.act("Inn").act("Inn").act("Cook").act("Inn").next_round();
    assert_eq!((story.said(), story.can("Cook")), (vec![1, 1, 1], false));
    assert_eq!(story.act("Cook on Inn").supports(ME), "Inn, Cook, Inn, Cook");
}

const PEBBLES: &str = "define card { id 20 as Pebble; } define card { id 21 as Gem; tags item; cost DiceType.Geo, 2; }";

#[test]
fn a_full_hand_destroys_what_is_drawn_and_makes_nothing() {
    let mut story = Story::holding(PEBBLES, &("Pebble ".repeat(9) + "Gem Gem"));
    story.run(":drawCards(6); :createHandCard(Gem)");
    assert_eq!((story.side(ME).hand.len(), story.hand(ME).contains("Gem"), &*story.pile(ME)), (10, false, "Gem"));
}

#[test]
fn cards_are_put_into_a_pile_drawn_by_tag_and_discarded() {
    let mut story = Story::holding(PEBBLES, &"Pebble ".repeat(8));
    story.run(r#":createPileCards(Gem, 1, "spaceAround"); :createPileCards(Gem, 1, "bottom")"#);
    assert_eq!(story.pile(ME), "Pebble Pebble Gem Pebble Pebble Gem");
    assert_eq!(story.run(r#":drawCards(5, { withTag: "item" })"#).hand(ME), "Pebble Pebble Pebble Pebble Gem Gem");
    assert_eq!(story.run(":discardMaxCostHands(2)").hand(ME), "Pebble Pebble Pebble Pebble");
}

#[test]
fn a_card_can_act_when_it_is_discarded_or_drawn() {
    let mut story = Story::holding(
        r#"define card { id 20 as Flask; on selfDiscard, "=play"; :damage(DamageType.Physical, 1); }
           define card {
             id 21 as Snare; on selfHandCardInserted, only { :damage(DamageType.Piercing, 2, $.my.active); }
           }"#,
        "Flask",
    );
    story.run(r#":discard(:query($.hand.def(Flask))); :createHandCard(Snare, "opp")"#);
    assert_eq!((story.health(THEM)[0], story.hand(ME) + &story.hand(THEM)), (7, String::new()));
}

#[test]
fn a_selection_is_asked_after_the_handler_has_ended() {
    let mut story = Story::new(PEBBLES);
    story.run(":selectAndCreateHandCard([Pebble, Gem]); :damage(DamageType.Physical, 1)");
    assert_eq!((story.pending().kind, story.health(THEM)[0]), (Kind::Select, 9));
    assert_eq!(story.options(), ["Pebble", "Gem"]);
    assert_eq!((story.act("Gem").hand(ME), story.health(THEM)[0]), ("Gem".into(), 9));
}

#[test]
fn changes_of_cost_stack_and_cancel_each_other() {
    let mut story = Story::holding(PEBBLES, "Gem");
    story.run(":attachCostIncrease($.hand.def(Gem), 2)");
    assert_eq!([story.hand(ME), story.cost("Gem")], ["Gem[Surcharge(layer 2)]", "geo:4"]);
    story.run(":attachCostReduction($.hand.def(Gem), 3)");
    assert_eq!([story.hand(ME), story.cost("Gem")], ["Gem[Discount(layer 1)]", "geo:1"]);
}

#[test]
fn an_attachment_changes_its_card_while_it_lasts() {
    let mut story = Story::holding(
        "define card { id 20 as Dart; cost DiceType.Geo, 2; :damage(DamageType.Physical, 1); }
         define attachment { id 30 as Rust; oneDuration; makeEffectless; changeCostType DiceType.Void; }",
        "Dart Dart",
    );
    story.run("for (const dart of :queryAll($.hand.def(Dart))) { :attach(Rust, dart); }");
    assert_eq!(story.cost("Dart"), "void:2");
    assert_eq!(story.act("Dart").health(THEM)[0], 10);
    assert_eq!(story.next_round().act("Dart").health(THEM)[0], 9);
}

#[test]
fn an_attachment_s_cost_function_runs_as_that_attachment_and_changes_nothing() {
    let mut story = Story::holding(
        "define card { id 20 as Dart; }
         define attachment {
           id 30 as Toll;
           addCost ((state, toll) => { state.players[0].characters[0].gainEnergy(); return toll.isMine() ? 2 : 5; });
         }
         define attachment { id 31 as Riddle; addCost ((state, riddle) => riddle.master.diceCost()); }",
        "Dart",
    );
    assert_eq!(story.fault(":attach(Riddle, :query($.def(Dart)))").definitions, ["Riddle (31)"]);
    story.run(":attach(Toll, :query($.def(Dart)))");
    assert_eq!((story.cost("Dart"), story.energy(ME)), ("aligned:2".into(), [0, 0, 0]));
}

#[test]
fn what_is_made_while_targets_are_listed_is_no_target() {
    let story = Story::holding(
        "define summon { id 10 as Mirage; } define card { id 20 as Chase; addTarget :( () => :summon(Mirage) ); }",
        "Chase",
    );
    assert_eq!(story.options(), ["Jab", "Flare", "switch Ben", "switch Cy", "end"]);
}
