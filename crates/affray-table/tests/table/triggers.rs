//! Dispatch, as skills in GamingTS meet it.

use affray_core::{Note, Trace};
use affray_table::data::ROOM;
use affray_table::{Area, Counted, Phase, Scope};

use crate::scene::Reply::{No, Play, Word, Yes};
use crate::scene::{at, scene_with};

/// Each cue that a client would show, with its arguments.
fn cues(trace: &Trace) -> Vec<String> {
    let cues = trace.entries().iter().filter_map(|entry| match &entry.note {
        Note::Cue { name, arguments } if name != "mutedSkill" => {
            Some([std::slice::from_ref(name), arguments].concat().join(" "))
        }
        _ => None,
    });
    cues.collect()
}

/// FreeKill's guide seats Zhou Yu, Guo Jia, Sima Yi, another Guo Jia and Guan Yu, who slashes the first Guo Jia.
#[test]
fn the_guides_five_seats_are_visited_from_the_current_player() {
    let skill = |key: &str| {
        format!(
            r#"define skill {key} {{
              mute;
              on damaged {{
                global;
                listenTo all;
                when :{{ :cue(`{key}? ${{:player.seat}}`); return :target === :player && :player.hasSkill("{key}"); }};
                :cue(`{key}! ${{:player.seat}}`);
                :player.draw(2);
              }}
            }}"#
        )
    };
    let trace = scene_with(&(skill("counsel") + &skill("reprisal")), |s| {
        for (seat, key) in [(1, "counsel"), (2, "reprisal"), (3, "counsel")] {
            s.learn(seat, key);
            s.reply(seat, if seat == 1 { &[No, Yes] } else { &[Yes] });
        }
        s.game.set(ROOM.current(), at(4));
        s.play(4, "slash", &[1]);
        assert_eq!([1, 2, 3].map(|seat| s.hand(seat).len()), [2, 0, 0]);
    });
    let at_the_five = cues(&trace).into_iter().filter(|cue| cue.ends_with(['0', '1', '2', '3', '4']));
    let expected = "counsel? 4, reprisal? 4, counsel? 0, reprisal? 0, counsel? 1, reprisal? 1, counsel! 1, reprisal? 1, \
                    counsel? 2, reprisal? 2, counsel? 3, reprisal? 3";
    assert_eq!(at_the_five.collect::<Vec<_>>().join(", "), expected);
}

const ORDERED: &str = r#"
    define skill low { compulsory; mute; on damaged { priority 0.5; :cue("low"); } }
    define skill high { compulsory; mute; on damaged { listenTo all; priority 2; :cue("high"); } }
    define skill left { compulsory; mute; on damaged { :cue("left"); } }
    define skill right { compulsory; mute; on damaged { :cue("right"); return :e.value > 1; } }
    define skill books { on damaged { refresh late; :cue("late"); } on damaged { refresh; :cue("early"); } }
"#;

#[test]
fn refreshes_then_priorities_then_the_owners_choice() {
    for (amount, expected) in [(1, "early high right left low late"), (2, "early high right late")] {
        let trace = scene_with(ORDERED, |s| {
            ["low", "left", "right", "books"].into_iter().for_each(|key| s.learn(1, key));
            s.learn(6, "high");
            s.reply(1, &[Word("right")]);
            s.hit(0, 1, amount);
        });
        assert_eq!(cues(&trace).join(" "), expected);
    }
}

#[test]
fn a_use_is_announced_and_counted_up_to_its_limit() {
    let content = "define skill grit { animation masochism; limit turn, 2; on damaged { :player.draw(1); } }";
    let trace = scene_with(content, |s| {
        s.learn(1, "grit");
        s.reply(1, &[No, Yes, Yes, Yes]);
        s.game.set(at(1).max_hp(), 9);
        s.set_hp(1, 9);
        (0..4).for_each(|_| s.hit(0, 1, 1));
        let key = s.symbol("grit");
        assert_eq!((s.hand(1).len(), s.game.count(at(1), Counted::Skill(key), Scope::GAME)), (2, 2));
    });
    assert_eq!(cues(&trace), ["skill seat 1 grit masochism"; 2]);
}

#[test]
fn a_cost_hands_texts_and_arrays_to_the_action() {
    let content = r#"define skill notes {
      mute;
      on damaged {
        cost :( :keep([`made up ${:e.value}`, [:e.source]]) );
        const [text, [source]] = :kept;
        source.setMark(text, 7);
        :cue(text + :player.kingdom);
      }
    }"#;
    let trace = scene_with(content, |s| {
        s.learn(1, "notes");
        s.set_kingdom(1, " in a land unknown to content");
        s.hit(0, 1, 2);
        assert_eq!(s.mark(0, "made up 2"), 7);
    });
    assert_eq!(cues(&trace), ["made up 2 in a land unknown to content"]);
}

#[test]
fn the_dead_hear_of_their_own_death_only() {
    let content = "define skill curse { compulsory; on death { :e.source.loseHealth(1); } }";
    scene_with(content, |s| {
        s.learn(1, "curse");
        s.hit(3, 1, 4);
        s.hit(4, 2, 4);
        assert_eq!([s.hp(3), s.hp(4)], [3, 4]);
    });
}

#[test]
fn a_turn_can_be_broken_off_through_scripts_again_and_again() {
    let content = "define skill truce { compulsory; on damaged { const unfinished = [1, 2, :endTurn()]; } }";
    scene_with(content, |s| {
        s.learn(1, "truce");
        for _ in 0..20 {
            s.set_hp(1, 4);
            let slash = s.give(0, "slash");
            s.reply(0, &[Play(slash, &[1])]);
            s.turn(0, &[Phase::PLAY, Phase::DRAW]);
            assert_eq!((s.hp(1), s.hand(0).len(), s.area(slash)), (3, 0, Area::DISCARD_PILE));
        }
    });
}

#[test]
fn each_outermost_script_has_a_budget_of_its_own() {
    let content = "define skill toil { compulsory; on hpRecover { for (let i = 0; i < 400000; i++); } }";
    scene_with(content, |s| {
        s.learn(0, "toil");
        for _ in 0..4 {
            s.set_hp(0, 1);
            s.play(0, "peach", &[]);
        }
    });
}

#[test]
fn modifiers_change_limits_and_cards() {
    let content = r#"define skill odd {
      modifier handLimit, :( :player.maxHealth - :player.health );
      modifier attackRange, 2;
      modifier cannotUse { ofCard duel; }
      modifier countsAs, :( :makeCard("slash", :card) ) { ofCard jink; }
    }"#;
    scene_with(content, |s| {
        s.learn(0, "odd");
        s.set_hp(0, 1);
        let jink = s.give(0, "jink");
        assert_eq!((s.game.hand_limit(at(0)).unwrap(), s.targets(0, "slash").len()), (4, 6));
        assert!(!s.can_use(0, "duel") && s.can_use(1, "duel"));
        assert_eq!(s.game.kind(s.card(jink)).name, "Slash");
    });
}
