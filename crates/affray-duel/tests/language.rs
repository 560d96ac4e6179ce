//! The forms that hand-written content takes, and what they do in a duel.

use std::sync::Arc;

use affray_core::{Answer, Battle, Source};
use affray_duel::{ActionKind, Choice, Deck, Duel, Kind, Pack, Setup, View};

/// A character with one free skill, which each test defines.
const DUMMY: &str = "define character { id 1; tags geo, pole; health 50; energy 2; skills 2 }";

fn pack(files: &[&str]) -> Pack {
    Pack { sources: files.iter().enumerate().map(|(index, text)| Source::new(format!("{index}.gts"), text)).collect() }
}

/// The view after some actions, in which seat 0 uses its skill and seat 1 ends the round.
fn after(actions: usize, packs: &[Pack]) -> View {
    let rules = Arc::new(Duel::compile(packs).unwrap_or_else(|report| panic!("{report}")));
    let deck = Deck { characters: vec![1; 3], cards: Vec::new(), unofficial: true, open: false };
    let mut battle = Battle::start(&rules, &Setup::Stacked([deck.clone(), deck]), 1).unwrap();
    let mut taken = 0;
    loop {
        let question = battle.question().expect("the duel goes on");
        let mut pick = 0..question.min;
        if question.kind == Kind::Action {
            if taken == actions {
                return battle.reveal();
            }
            taken += 1;
            let is_wanted = |choice: &Choice| match choice {
                Choice::Action(action) if question.seat.0 == 0 => matches!(action.kind, ActionKind::Skill(..)),
                Choice::Action(action) => action.kind == ActionKind::End,
                _ => false,
            };
            let index = question.options.iter().position(is_wanted).unwrap();
            pick = index..index + 1;
        }
        battle.apply(question.seat, Answer::new(pick)).unwrap();
    }
}

fn harm(view: &View) -> i32 {
    50 - view.players[1].characters[0].health
}

fn blow(version: &str, amount: u32) -> String {
    format!("define skill {{ id 2 as Blow; {version}; skillType normal; :damage(DamageType.Physical, {amount}) }}")
}

#[test]
fn the_current_definition_wins_wherever_old_ones_stand() {
    let (older, current, old) = (blow("until 'v1.0.0'", 1), blow("since 'v3.0.0'", 2), blow("until 'v2.0.0'", 3));
    assert_eq!(harm(&after(1, &[pack(&[DUMMY, &older, &current, &old])])), 2);
}

#[test]
fn a_later_pack_redefines_an_id() {
    assert_eq!(harm(&after(1, &[pack(&[DUMMY, &blow("", 2)]), pack(&[&blow("", 5)])])), 5);
}

#[test]
fn one_pack_cannot_define_an_id_twice() {
    let report = Duel::compile(&[pack(&[&blow("", 2), &blow("", 5)])]).unwrap_err();
    assert_eq!(report.diagnostics[0].message, "Blow has the id 2 already");
}

#[test]
fn variables_are_read_and_written_as_properties() {
    let text = "
        define skill {
          id 2; skillType normal;
          const ledger = :combatStatus(Ledger) ?? :query($.my.combatStatus.def(Ledger))!;
          ledger.variables.credit! += 4;
        };
        define combatStatus {
          id 3 as Ledger;
          variable credit, 1, { range 9; };
          variable debit, 0;
          on useSkill {
            when :<boolean>( :variables.credit === 5 );
            for (const column of ['credit', 'debit'] as const) :variables[column] += 6;
            :variables.debit--;
          };
        };";
    let view = after(1, &[pack(&[DUMMY, text])]);
    let variables = &view.players[0].combat_statuses[0].vars.0;
    assert_eq!((variables["credit"], variables["debit"]), (9.0, 5.0));
}

#[test]
fn a_charged_attack_is_known_during_and_after_the_skill() {
    let text = "
        define skill {
          id 2; skillType normal; cost DiceType.Void, 1;
          :combatStatus(Poise); :damage(DamageType.Physical, 1)
        }
        define combatStatus {
          id 3 as Poise;
          on increaseSkillDamage { when :( :isUsingChargedSkill(:e.via) ); :e.increaseDamage(2) }
          on useSkill { when :( :isUsedChargedSkill(:e.skill) ); :damage(DamageType.Piercing, 10) }
        }";
    let packs = [pack(&[DUMMY, text])];
    // The second attack starts from an odd number of dice.
    assert_eq!([1, 3].map(|actions| harm(&after(actions, &packs))), [13, 14]);
}

#[test]
fn a_prepared_skill_repeats_as_often_as_its_usage() {
    for (options, expected) in [("", 3), ("{ usage 1 }", 3), ("{ usage 2 }", 6)] {
        let text = format!(
            "define character {{ id 1; tags geo; health 50; energy 2; skills 2, Swing }}
             define skill {{ id 2; skillType normal; :characterStatus(WindUp) }}
             define skill {{ id 3 as Swing; skillType elemental; prepared; :damage(DamageType.Physical, 3) }}
             define status {{ id 4 as WindUp; prepare Swing {options} }}"
        );
        let view = after(2, &[pack(&[&text])]);
        assert_eq!((harm(&view), view.players[0].characters[0].entities.len()), (expected, 0), "{options}");
    }
}

#[test]
fn handlers_of_one_event_run_in_order_and_share_snippets() {
    let text = "
        define skill { id 2; skillType normal; :summon(Abacus) }
        define summon {
          id 3 as Abacus
          variable beads, 0
          on useSkill { :callSnippet.slide(1) }
          on useSkill { :callSnippet(2) }
          defineSnippet slide { :variables.beads = :variables.beads * 10 + :e }
          defineSnippet type('number') { :callSnippet.slide(:e) }
        }";
    assert_eq!(after(1, &[pack(&[DUMMY, text])]).players[0].summons[0].vars.0["beads"], 12.0);
}

#[test]
fn every_entity_attribute_compiles_without_imports_or_closing_semicolons() {
    let text = "
        define status {
          id 10 as Drowsy;
          oneDuration;
          tags disableSkill, barrier, immuneControl, bondOfLife, ofOurOwn;
          conflictWith Awake;
          on damaged {
            when :( [DamageType.Geo, DamageType.Anemo].includes(:e.type) && :e.target.isActive() );
            :characterStatus(Awake, :self.master);
          }
        }
        define status { id 11 as Awake; duration 3; shield 2, 5;    // 护盾
        }
        define combatStatus {
          id 12 as Rota;
          on endPhase {
            usage 3 { append };
            if (:query($.opp.character.var('health', '<', 4).tag('ofOurOwn'))) {
              :heal(2, $.macros.myMostInjured);
            } else {
              :heal(1, $.my.standby);
            }
          }
        }
        define summon { id 13; hint swirled, 2; on roundEnd { usage 1 { append 3 }; :combatStatus(Rota); } }
        define summon { id 14; hint DamageType.Heal, 3; }";
    let rules = Duel::compile(&[pack(&[text])]).unwrap_or_else(|report| panic!("{report}"));
    assert_eq!((rules.definition_count(), rules.warnings().diagnostics.len()), (5, 0));
}

#[test]
fn a_display_name_comes_from_the_comment_or_else_the_binding() {
    let text = "/**\r\n * @id 5\r\n * @name 茶 Tea\r\n * @cost\r\n */\r\ndefine card { id 5 as Tea }
        /**\n * @name \n * @description\n * Hot.\n */ define card { id 6 as Soup }
        define card { id 7 }";
    let rules = Duel::compile(&[pack(&[text])]).unwrap_or_else(|report| panic!("{report}"));
    let names: Vec<_> = rules.catalog().filter(|card| card.id < 8).map(|card| card.name).collect();
    assert_eq!(names, ["茶 Tea", "Soup", "7"]);
}
