//! Content that would never end, or would grow without end. The harness checks that each fault changes nothing.

use affray_core::{Answer, BattleError, Fault};

use crate::story::{ME, Stage, Story, THEM};

/// Runs `code` to its fault on a thread with the smallest stack that callers commonly have.
fn fault(content: &'static str, code: &'static str) -> Fault {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    let test = move || {
        let mut story = Story::new(content);
        let fault = story.fault(&format!(":damage(DamageType.Piercing, 1, $.my.next); {code}"));
        assert_eq!(story.act("switch Ben").health(ME), [10, 10, 10], "the battle goes on");
        fault
    };
    thread.spawn(test).unwrap().join().unwrap()
}

#[track_caller]
fn assert_names(fault: &Fault, reason: &str, definitions: &[&str]) {
    let names = |name: &&str| fault.definitions.iter().any(|definition| definition.starts_with(name));
    assert!(fault.message.contains(reason) && definitions.iter().all(names) && fault.location.is_some(), "{fault}");
}

const TOO_MUCH_WORK: &str = "never end";

#[test]
fn an_endless_loop_is_cut_short_wherever_it_runs() {
    for content in [
        "define combatStatus { id 10 as Spin; on selfEnter { for (;;) {} } }",
        "define combatStatus { id 10 as Spin; on selfEnter { when :{ for (;;) {} }; } }",
        "define combatStatus { id 10 as Spin; on addDice { for (;;) {} } }",
        "define combatStatus { id 10 as Spin; on selfEnter { const all = [1]; for (;;) { all.push(...all); } } }",
    ] {
        assert_names(&fault(content, ":combatStatus(Spin)"), TOO_MUCH_WORK, &["Spin"]);
    }
}

#[test]
fn endless_recursion_is_cut_short() {
    for content in [
        "const dig = (depth) => dig(depth + 1) + 1; define summon { id 10 as Mole; on selfEnter { :say(dig(0)); } }",
        "define summon { id 10 as Mole; on selfEnter { const dig = () => :query($.my.var(dig)); dig(); } }",
    ] {
        assert_names(&fault(content, ":summon(Mole)"), "deep", &["Mole"]);
    }
}

#[test]
fn handlers_that_set_each_other_off_are_both_named() {
    let content = "
        define combatStatus { id 10 as Nurse; on damaged { :heal(1, :e.target); } }
        define combatStatus { id 11 as Leech; on healed { :damage(DamageType.Piercing, 1, :e.target); } }";
    assert_names(&fault(content, ":combatStatus(Nurse); :combatStatus(Leech)"), "each other off", &["Nurse", "Leech"]);
}

#[test]
fn a_modifier_or_a_request_that_sets_itself_off_is_cut_short() {
    for content in [
        "define combatStatus { id 10 as Echo; on increaseDamage { :damage(DamageType.Physical, 0); } }",
        "define combatStatus { id 10 as Echo; on beforeSkill { :useSkill(Jab); } }",
        "define combatStatus { id 10 as Echo; on increaseDamage { when :{ :damage(DamageType.Physical, 0); }; } }",
    ] {
        assert_names(&fault(content, ":combatStatus(Echo); :useSkill(Jab)"), "deep", &["Echo"]);
    }
}

#[test]
fn an_explosion_of_events_is_cut_short_though_it_is_shallow() {
    let content = "
        const Split = customEvent();
        define summon {
          id 10 as Hydra;
          on Split { when :( :e.arg < 40 ); :emitCustomEvent(Split, :e.arg + 1); :emitCustomEvent(Split, :e.arg + 1); }
        }";
    assert_names(&fault(content, ":summon(Hydra); :emitCustomEvent(Split, 0)"), TOO_MUCH_WORK, &["Hydra"]);
}

#[test]
fn a_word_that_goes_through_a_long_list_counts_as_that_much_work() {
    let content = "const Ping = customEvent(); define card { id 20 as Pebble; }";
    for code in [
        r#":createPileCards(Pebble, 200, "top"); for (let i = 0; i < 20000; i++) { :query($.attachment); }"#,
        "for (let i = 0; i < 2000; i++) { :emitCustomEvent(Ping); }
         for (let i = 0; i < 2000; i++) { :damage(DamageType.Piercing, 0); }",
    ] {
        assert_names(&fault(content, code), TOO_MUCH_WORK, &["Cue"]);
    }
}

#[test]
fn entities_without_end_are_cut_short() {
    let fault = fault("define summon { id 10 as Mayfly; }", "for (;;) { :summon(Mayfly).dispose(); }");
    assert_names(&fault, "at most 4000 entities", &["Cue"]);
}

#[test]
fn an_extension_s_state_cannot_grow_without_end_or_hold_itself() {
    let content = "
        define extension { idHint 1 as Hoard; initialState ({ items: [0] }); }
        define summon {
          id 10 as Magpie; associateExtension Hoard;
          on selfEnter { for (;;) { :setExtensionState((hoard) => { hoard.items.push(...hoard.items); }); } }
        }
        define summon {
          id 11 as Snake; associateExtension Hoard;
          on selfEnter { :setExtensionState((hoard) => { hoard.items.push(hoard); }); }
        }";
    assert_names(&fault(content, ":summon(Magpie)"), "can hold 10000 values", &["Magpie"]);
    assert_names(&fault(content, ":summon(Snake)"), "deep", &["Snake"]);
}

#[test]
fn a_skill_that_prepares_itself_for_ever_is_cut_short() {
    let content = "
        define status { id 10 as Trance; prepare Hum; }
        define skill { id 11 as Hum; skillType elemental; prepared; :characterStatus(Trance); }";
    let mut story = Stage { content: content.into(), ada: "skills Hum;", ..Stage::default() }.begin();
    story.act("Jab").run(":characterStatus(Trance, $.opp.active)");
    let Err(BattleError::Fault(fault)) = story.answer(Answer::new([story.index_of("end")])) else { panic!() };
    assert_names(&fault, "turns in a row", &["Trance"]);
    assert_eq!(story.turn(), THEM);
}
