//! Content that fails, or would never end, stops the step and leaves the battle as it was.

use affray_core::{Answer, Battle, BattleError};
use affray_table::{Choice, Setup};

#[test]
fn a_failing_skill_changes_nothing() {
    let failures = [
        ("while (true);", "", "may never end"),
        (":player.draw(1); again();", "", "calls nest"),
        ("const hoard = []; while (true) hoard.push(:makeCard('slash'));", "", "may never end"),
        ("for (let i = 0; ; i++) :player.setMark(`mark ${i}`, 1);", "", "may never end"),
        ("while (true) :player.setChained(true);", "", "may never end"),
        (":player.turnOver();", "on turnedOver { refresh; :player.turnOver(); }", "deep"),
        (
            ":damage(DamageType.Physical, 1, :player);",
            "on damaged { cost true; :player.heal(1); :damage(1, 1, :player); }",
            "deep",
        ),
        (":player.draw(0.5);", "", "whole number"),
        (":damage(9, 1, :player);", "", "`DamageType`"),
        (":target.draw(1);", "", "expected a player"),
        (":judge(:player, '.|x');", "", "is no number"),
        (":judge(:player, '.|.|spdae');", "", "`spdae` is no card, type or suit"),
        (":player.hand[0].matches('jink;slsh');", "", "`slsh` is no card"),
        (":arrange(:player.hand, []);", "", "only cards in the draw pile"),
        (":keep(1);", "", "only a handler"),
    ];
    for (action, handlers, expected) in failures {
        let rules = crate::standard::rules(&format!(
            "function again() {{ again(); }}
             define general tester {{ skills wild; }}
             define skill wild {{ active {{ :player.draw(1); {action} }} {handlers} }}"
        ));
        let mut battle =
            Battle::start(&rules, &Setup { seats: 2, generals: vec![Some("tester".into())], ..Setup::default() }, 3)
                .unwrap();
        let (before, question) = ((battle.checksum(), battle.reveal()), battle.question().unwrap());
        let (seat, options) = (question.seat, question.options.clone());
        let pick = options.iter().position(|option| matches!(option, Choice::Skill(_)));
        let Err(BattleError::Fault(fault)) = battle.apply(seat, Answer::new(pick)) else { panic!("`{action}` ran") };
        let text = fault.to_string();
        assert!(text.contains(expected) && text.contains("more.gts") && text.contains("wild"), "{text}");
        assert_eq!((battle.checksum(), battle.reveal()), before);
        assert_eq!(battle.question().unwrap().options, options);
        battle.apply(seat, Answer::new([options.len() - 1])).unwrap();
    }
}

#[test]
fn endless_extra_turns_end_in_a_fault() {
    let rules = crate::standard::rules(
        "define general tester { skills greed; }
         define skill greed { on turnStart { refresh; :player.gainTurn(); :e.end(); } }",
    );
    let error =
        Battle::start(&rules, &Setup { seats: 2, generals: vec![Some("tester".into())], ..Setup::default() }, 3)
            .unwrap_err();
    assert!(error.to_string().contains("may never end"), "{error}");
}
