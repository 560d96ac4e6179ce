//! Skills, switching, tuning, costs and payments.

use affray_core::{Answer, BattleError, Refusal, Seat};
use affray_duel::Die::{self, *};

use crate::story::{ME, Stage, Story, THEM};

/// Gives the seat whose turn it is just these dice.
fn with_dice(mut story: Story, dice: &[Die]) -> Story {
    let dice: String = dice.iter().map(|die| format!(":generateDice(DiceType.{die:?}, 1);")).collect();
    story.run(&format!(r#":absorbDice("seq", 16); {dice}"#));
    story
}

fn pay(story: &mut Story, option: &str, dice: &[Die]) -> Result<(), String> {
    let answer = Answer::new([story.index_of(option)]).paying(dice.iter().copied().collect());
    story.answer(answer).map_err(|error| error.to_string())
}

#[test]
fn a_skill_costs_dice_gives_energy_and_passes_the_turn() {
    let mut story = Story::new("");
    assert_eq!(story.options(), ["Jab", "Flare", "switch Ben", "switch Cy", "end"]);
    story.act("Flare");
    assert_eq!((story.side(ME).dice.len(), story.energy(ME), story.turn()), (5, [1, 0, 0], THEM));
    assert_eq!((story.health(THEM), &*story.auras(THEM)), ([7, 10, 10], "[Pyro][][]"));
}

#[test]
fn a_burst_spends_energy_which_stops_at_its_most() {
    let mut story = Story::new("");
    assert!(!story.act("Jab").act("end").can("Finale"));
    assert_eq!(story.act("Jab").act("Jab").energy(ME), [2, 0, 0]);
    assert_eq!(story.cost("Finale"), "energy:2");
    story.run(":heal(9, $.opp.active)");
    assert_eq!(story.act("Finale").energy(ME), [0, 0, 0]);
}

#[test]
fn an_attack_is_charged_on_even_dice_and_plunging_after_a_switch() {
    let mut story = Story::new(
        "define combatStatus {
           id 10 as Judge;
           on useSkill { :say((:e.isChargedAttack() ? 1 : 0) + (:e.isPlungingAttack() ? 10 : 0)); }
         }",
    );
    story.run(":combatStatus(Judge)").next_round().act("Jab").act("end").act("Jab").act("switch Ben").act("Jab");
    assert_eq!(story.said(), [1, 0, 10]);
}

#[test]
fn a_switch_costs_a_die_and_the_turn_unless_something_says_otherwise() {
    let mut story = Story::new(
        "define combatStatus { id 10 as Oil; once deductOmniDiceSwitch { :e.deductOmniCost(1); } }
         define combatStatus { id 11 as Haste; once beforeFastSwitch { :e.setFastAction(); } }",
    );
    story.run(":combatStatus(Oil); :combatStatus(Haste)").act("switch Cy");
    assert_eq!((story.turn(), story.side(ME).dice.len(), story.combat(ME)), (ME, 8, String::new()));
    story.act("switch Ben");
    assert_eq!((story.turn(), story.side(ME).dice.len(), story.side(ME).active), (THEM, 7, Some(1)));
}

#[test]
fn tuning_trades_a_card_and_a_die_for_the_active_element() {
    let content = "define card { id 20 as Pebble; } define card { id 21 as Heirloom; disableTuning; }";
    let story = Story::holding(content, "Pebble Heirloom");
    assert!(!story.can("tune Pebble"), "omni cannot be tuned");
    let mut story = with_dice(story, &[Omni, Pyro, Geo]);
    assert!(!story.can("tune Heirloom"));
    for die in [Omni, Pyro] {
        let reason = "tuning cannot be paid with omni, or with the face that it gives";
        assert_eq!(pay(&mut story, "tune Pebble", &[die]), Err(reason.into()));
    }
    story.act("tune Pebble");
    assert_eq!((story.turn(), &*story.dice(ME), &*story.hand(ME)), (ME, "Omni Pyro Pyro", "Heirloom"));
}

#[test]
fn only_what_the_dice_can_pay_is_listed() {
    let content = "define card { id 20 as Pair; cost DiceType.Aligned, 2; }";
    for (dice, flare, pair) in [
        (&[Pyro, Omni, Geo][..], true, true),
        (&[Pyro, Hydro, Geo], false, false),
        (&[Geo, Geo, Pyro], false, true),
        (&[Pyro, Pyro], false, true),
    ] {
        let story = with_dice(Story::holding(content, "Pair"), dice);
        assert_eq!((story.can("Flare"), story.can("Pair")), (flare, pair), "{dice:?}");
    }
}

#[test]
fn a_payment_must_be_held_and_must_match() {
    let mut story = with_dice(Story::new(""), &[Omni, Pyro, Pyro, Hydro, Geo]);
    let mismatch = "those dice do not match the cost, which is 1 void and 2 pyro";
    for (option, dice, reason) in [
        ("Flare", &[Pyro, Pyro, Pyro][..], "the player does not hold those dice"),
        ("Flare", &[Pyro, Hydro, Geo], mismatch),
        ("Flare", &[Pyro, Pyro], mismatch),
        ("Flare", &[Pyro, Pyro, Geo, Omni], mismatch),
        ("end", &[Geo], "those dice do not match the cost, which is no dice"),
    ] {
        assert_eq!(pay(&mut story, option, dice), Err(reason.into()));
    }
    assert_eq!(story.clone().act("Flare").dice(ME), "Omni Hydro", "by default omni and useful faces are spared");
    assert_eq!(pay(&mut story, "Flare", &[Omni, Pyro, Hydro]), Ok(()));
    assert_eq!(story.dice(ME), "Pyro Geo");
}

#[test]
fn an_illegal_answer_is_refused_with_its_reason() {
    let refusal = |story: &mut Story, seat, answer| match story.battle.apply(Seat(seat), answer) {
        Err(BattleError::Refused(refusal)) => refusal,
        other => panic!("{other:?}"),
    };
    let mut story = Stage::default().open();
    assert_eq!(refusal(&mut story, 1, Answer::new([])), Refusal::WrongSeat { asked: Seat(0), answered: Seat(1) });
    let paid = Answer::new([]).paying([Omni].into_iter().collect());
    assert_eq!(refusal(&mut story, 0, paid), Refusal::Payment("only an action is paid for".into()));
    story.pick(&[]).pick(&[]);
    assert_eq!(refusal(&mut story, 0, Answer::new([])), Refusal::Count { min: 1, max: 1, given: 0 });
    assert_eq!(refusal(&mut story, 0, Answer::new([3])), Refusal::NoSuchOption { index: 3, options: 3 });
    story.pick(&[0]).pick(&[0]);
    assert_eq!(refusal(&mut story, 0, Answer::new([2, 2])), Refusal::Repeated(2));
    story.keep_dice().run(":damage(DamageType.Piercing, 10, $.opp.character)");
    assert_eq!(refusal(&mut story, 0, Answer::new([0])), Refusal::NoQuestion);
}

#[test]
fn each_kind_of_discount_takes_its_own_dice() {
    for (handler, cost) in [
        ("addDice { when :( :e.isUseSkill() ); :e.addCost(DiceType.Void, 1); }", "void:2,pyro:2"),
        ("deductVoidDiceSkill { :e.deductVoidCost(2); }", "pyro:2"),
        ("deductElementDiceSkill { :e.deductCost(DiceType.Pyro, 1); }", "void:1,pyro:1"),
        ("deductElementDiceSkill { :e.deductCost(DiceType.Geo, 2); }", "pyro:2"),
        ("deductOmniDiceSkill { :e.deductOmniCost(2); }", "void:1"),
        ("deductOmniDiceCard { :e.deductOmniCost(2); }", "void:1,pyro:2"),
    ] {
        let mut story = Story::new(&format!("define combatStatus {{ id 10 as Deal; on {handler} }}"));
        assert_eq!(story.run(":combatStatus(Deal)").cost("Flare"), cost, "{handler}");
    }
}

#[test]
fn a_discount_is_spent_only_by_the_action_that_needs_it() {
    let mut story = Story::new(
        "define combatStatus { id 10 as Coupon; once deductOmniDiceSkill { :e.deductOmniCost(1); } }
         define combatStatus { id 11 as Voucher; once deductElementDiceSkill { :e.deductCost(DiceType.Pyro, 1); } }",
    );
    story.run(":combatStatus(Coupon); :combatStatus(Voucher)");
    assert_eq!([story.cost("Jab"), story.cost("Flare")], ["", "void:1"]);
    assert_eq!(story.act("Jab").combat(ME), "Coupon(usage 1)");
}

fn winding_up() -> Story {
    let content = "
        define status { id 10 as WindUp; prepare Slam; }
        define skill { id 11 as Slam; skillType elemental; prepared; :damage(DamageType.Physical, 5); }
        define combatStatus { id 12 as Judge; on useSkill { :say(1); } }";
    let mut story = Stage { content: content.into(), ada: "skills Slam;", ..Stage::default() }.begin();
    assert!(!story.can("Slam"));
    story.run(":combatStatus(Judge)").act("end").run(":characterStatus(WindUp, $.opp.active)");
    story
}

#[test]
fn a_prepared_skill_takes_the_next_turn_with_no_question_energy_or_skill_event() {
    let mut story = winding_up();
    story.next_round();
    assert_eq!((story.turn(), story.health(THEM)[0], story.energy(ME)[0]), (THEM, 5, 0));
    assert_eq!((story.on(ME, 0), story.said()), (String::new(), vec![]));
}

#[test]
fn a_switch_breaks_a_preparation() {
    let mut story = winding_up();
    story.run(":switchActive($.opp.next)").next_round();
    assert_eq!((story.turn(), story.health(THEM)[0], story.on(ME, 0)), (ME, 10, String::new()));
}
