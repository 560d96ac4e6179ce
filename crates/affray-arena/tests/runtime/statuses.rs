//! Statuses: their time, their limits, and what they hear.

use affray_arena::{DamageKind, FighterSpec, Happening, Hit, Nanos, Subject};
use affray_core::SplitMix;

use crate::fight::{Fight, compile};

#[test]
fn a_status_lasts_its_duration_and_giving_it_again_renews_that() {
    let (mut fight, hero, _) = Fight::new("define status { id 1 as Glow; duration 2; }");
    assert_eq!(fight.give(hero, &[1]).wait(1500).on(hero), "Glow(duration 0.5)");
    assert_eq!(fight.give(hero, &[1]).wait(1999).statuses(hero).unwrap()[0].remaining, Some(Nanos::millis(1)));
    assert_eq!(fight.wait(1).happenings(), [Happening::StatusRemoved { fighter: hero, status: 1 }]);
}

#[test]
fn a_status_that_lasts_three_periods_ticks_three_times_in_the_name_of_its_giver() {
    let (mut fight, hero, foe) = Fight::new(
        r#"define status {
             id 1 as Burn; duration 3; period 1; variable stacks, 1 { append 2; };
             on tick { :damage(DamageType.Pyro, 4 * :getVariable("stacks"), :self.master); }
           }"#,
    );
    (0..3).for_each(|_| assert!(fight.add_status(foe, 1, Some(hero)).unwrap()));
    assert_eq!((fight.on(foe), fight.wait(999).health(foe)), ("Burn(duration 3, stacks 2)".into(), 100.0));
    assert!(matches!(fight.wait(1).happenings(), [Happening::Hit(outcome)] if outcome.source == Some(hero)));
    fight.unregister(hero).unwrap();
    assert_eq!((fight.wait(60_000).health(foe), fight.on(foe)), (76.0, String::new()));
}

#[test]
fn usage_runs_out_for_good_and_a_limit_per_round_refills_each_second() {
    let (mut fight, hero, foe) = Fight::new(
        "define status { id 1 as Edge; on increaseDamage { usage 2; :e.increaseDamage(1); } }
         define status { id 2 as Knack; on increaseDamage { usage perRound, 1; :e.increaseDamage(10); } }",
    );
    fight.give(hero, &[1, 2]);
    let dealt = [0, 0, 999, 1, 0].map(|pause| fight.wait(pause).hit(hero, foe, 1.0).applied.health);
    assert_eq!(dealt, [12.0, 2.0, 1.0, 11.0, 1.0]);
    assert!(!fight.remove_status(hero, 1).unwrap() && fight.remove_status(hero, 2).unwrap());
}

#[test]
fn a_shield_stacks_to_its_limit_and_absorbs_all_but_piercing_damage() {
    let (mut fight, hero, foe) = Fight::new("define status { id 1 as Ward; shield 4, 10; }");
    fight.give(hero, &[1, 1, 1]).hit(foe, hero, 2.5);
    fight.apply_damage(&Hit { kind: DamageKind::PIERCING, ..Hit::new(foe, hero, 1.0) }).unwrap();
    assert_eq!((fight.health(hero), fight.on(hero)), (99.0, "Ward(shield 7.5)".into()));
    assert_eq!((fight.hit(foe, hero, 9.0).health, fight.on(hero)), (97.5, String::new()));
}

#[test]
fn a_status_drives_out_those_that_it_conflicts_with() {
    let (mut fight, hero, foe) = Fight::new(
        "define status { id 1 as Wet; conflictWith Dry; }
         define status { id 2 as Dry; }
         define status { id 3 as Banner; conflictWith crossCharacter; }",
    );
    let squire = fight.join(3, "hero", 0.0);
    fight.give(foe, &[2, 3]).give(squire, &[2, 3]).give(hero, &[2, 1, 3]);
    assert_eq!([hero, squire, foe].map(|fighter| fight.on(fighter)), ["Wet, Banner", "Dry", "Dry, Banner"]);
}

#[test]
fn tags_let_a_status_on_or_keep_it_off() {
    let (mut fight, hero, _) = Fight::new(
        "define status { id 1 as Oiled; tags oily; }
         define status { id 2 as Soaked; tags wet, immuneControl; }
         define status { id 3 as Ablaze; requires oily; blockedBy wet; }
         define status { id 4 as Stunned; tags disableSkill; }",
    );
    let admits = |fight: &Fight| [3, 4].map(|status| fight.clone().add_status(hero, status, None).unwrap());
    assert_eq!(admits(&fight), [false, true]);
    assert_eq!(admits(fight.give(hero, &[1])), [true, true]);
    assert_eq!(admits(fight.give(hero, &[2])), [false, false]);
    assert_eq!(["wet", "barrier", "unheard"].map(|tag| fight.has_tag(hero, tag).unwrap()), [true, false, false]);
}

#[test]
fn death_ends_statuses_unless_they_say_otherwise_or_the_fighter_is_brought_back() {
    let (mut fight, hero, foe) = Fight::new(
        "define status { id 1 as Phoenix; once defeated { :revive(30, :self.master); } }
         define status { id 2 as Glow; }
         define status { id 3 as Scar; noDefaultDispose; }",
    );
    fight.give(hero, &[1, 2, 3]).hit(foe, hero, 500.0);
    assert_eq!((fight.health(hero), fight.on(hero)), (30.0, "Glow, Scar".into()));
    fight.hit(foe, hero, 500.0);
    assert_eq!((fight.add_status(hero, 2, None), fight.on(hero)), (Ok(false), "Scar".into()));
}

#[test]
fn a_condition_chooses_and_leaves_no_trace() {
    let (mut fight, hero, foe) = Fight::new(
        r#"define status {
             id 1;
             on damaged { when :{ :cue("asked"); :heal(50, :self.master); return :e.value > 5; }; :cue("ouch"); }
           }"#,
    );
    fight.give(hero, &[1]);
    let heard = [5.0, 6.0].map(|amount| (fight.hit(foe, hero, amount).health, fight.cues()));
    assert_eq!((heard, fight.health(hero)), ([(95.0, String::new()), (89.0, "ouch".into())], 89.0));
}

#[test]
fn listen_to_widens_from_the_fighter_to_its_side_and_to_all() {
    let (mut fight, hero, foe) = Fight::new(
        r#"define status {
             id 1;
             on damaged { :cue("me"); }
             on damaged { listenTo samePlayer; :cue("us"); }
             on damaged { listenTo all; :cue("all"); }
           }"#,
    );
    let squire = fight.join(3, "hero", 0.0);
    fight.give(hero, &[1]);
    let heard = [hero, squire, foe].map(|target| {
        fight.hit(foe, target, 1.0);
        fight.cues()
    });
    assert_eq!(heard, ["me us all", "us all", "all"]);
}

#[test]
fn listeners_go_by_subject_then_by_arrival_and_a_handlers_events_follow_it() {
    let (mut fight, hero, foe) = Fight::new(
        r#"const Ping = customEvent();
           define status { id 1; on damaged { listenTo all; :cue(`a${:self.master.x}`); } }
           define status {
             id 2;
             on damaged { listenTo all; :emitCustomEvent(Ping, "ping"); :cue(`b${:self.master.x}`); }
             on Ping { :cue(:e.arg); }
           }"#,
    );
    let bystander = fight.join(3, "bystander", 7.0);
    fight.give(bystander, &[1]).give(foe, &[1, 2]).give(hero, &[2, 1]).hit(hero, foe, 1.0);
    assert_eq!(fight.cues(), "b0 ping a0 a2 b2 ping a7");
}

#[test]
fn damage_is_retyped_increased_multiplied_then_decreased_whatever_the_order_of_arrival() {
    let (mut fight, hero, foe) = Fight::new(
        r#"define status { id 1; on decreaseDamaged { :e.decreaseDamage(1); } }
           define status { id 2; on multiplyDamaged { :e.multiplyDamage(1.5); } }
           define status { id 3; on increaseDamaged { when :( :e.type === "Damage.Void" ); :e.increaseDamage(2); } }
           define status { id 4; on modifySkillDamageType { :e.changeDamageType("Damage.Void"); } }"#,
    );
    let outcome = fight.give(foe, &[1, 2, 3]).give(hero, &[4]).hit(hero, foe, 3.0);
    assert_eq!((outcome.applied.health, fight.damage_tag(outcome.kind).unwrap().as_str()), (6.5, "Damage.Void"));
}

#[test]
fn one_long_step_gives_what_many_short_ones_do() {
    let rules = compile(include_str!("brawl.gts"));
    for seed in 0..40 {
        let ((mut short, hero, foe), mut rng) = (Fight::with_rules(&rules), SplitMix(seed));
        let fighters = [hero, foe, short.spawn(31, &FighterSpec::new(Subject(3), "mage")).unwrap()];
        let (mut long, mut tick) = (short.clone(), 0);
        for _ in 0..8 {
            for _ in 0..6 {
                let (status, [target, source]) = (10 + rng.below(7) as u32, [(); 2].map(|()| fighters[rng.below(3)]));
                for fight in [&mut short, &mut long] {
                    fight.add_status(target, status, Some(source)).unwrap();
                    fight.set_base_attribute(source, "stamina", 1.0).unwrap();
                    fight.hit(source, target, 3.0);
                }
            }
            let (mut length, mut happenings) = (Nanos::ZERO, Vec::new());
            for step in [(); 30].map(|()| Nanos::millis(rng.below(4) as i64 * 50)) {
                (tick, length) = (tick + 1, length + step);
                short.advance_abilities(tick, step).unwrap();
                happenings.extend_from_slice(short.happenings());
            }
            long.advance_abilities(tick, length).unwrap();
            assert_eq!((long.happenings(), long.checksum()), (&happenings[..], short.checksum()), "case {seed}");
        }
    }
}

#[test]
fn a_status_that_renews_itself_within_one_instant_is_a_fault() {
    let (mut fight, hero, _) =
        Fight::new("define status { id 1 as Blink; duration 0; on selfDispose { :characterStatus(Blink); } }");
    let error = fight.give(hero, &[1]).try_wait(1).unwrap_err();
    assert!(error.message().contains("too many ticks") && error.message().contains("Blink"), "{error}");
}

#[test]
fn a_condition_that_draws_gets_a_new_roll_each_time() {
    let (mut fight, hero, foe) = Fight::new(
        "define status { id 1 as Luck; on increaseDamage { when :( :chance(0.5) ); :e.increaseDamage(1); } }",
    );
    fight.give(hero, &[1]);
    let lucky = (0..40).filter(|_| fight.hit(hero, foe, 1.0).applied.health > 1.0).count();
    assert!((10..=30).contains(&lucky), "{lucky}");
}
