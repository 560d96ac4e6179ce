//! Abilities that content defines.

use affray_arena::{Ability, Happening, Nanos, Phase, Vec2};

use crate::fight::{Fight, refused};

const THRUST: &str = r#"define ability {
  id 1 as Thrust;
  timeline `{"schema": "eve.action.timeline", "schemaVersion": 1, "actionId": "move:thrust",
    "durationNs": 600000000, "animationUri": "", "metadata": {},
    "tracks": [{"id": "lane:hits", "label": "", "kind": "gameplay", "muted": false, "locked": false,
      "states": [{"id": "win:blade", "type": "game:window", "startNs": 200000000, "endNs": 350000000, "payload": {}}],
      "notifies": [{"id": "hit:tip", "type": "game:damage", "timeNs": 250000000,
        "payload": {"damageType": "Damage.Pierce", "amount": 11, "poiseAmount": 4}}]}]}`;
  on stateEnter { :cue("open"); }
  on notify { ofType "game:damage"; :timelineDamage(:e, :enemiesInArc(2, 90)); }
  on stateExit { :cue("close"); }
}"#;

const TOLD: &str = r#"define ability {
  id 1 as Told; phases 0.1, 0.1, 0.1; cooldown 0.05; window guard, 0.1, 0.3;
  notify "beat:late", 0.3; notify "beat:early", 0.1;
  on windup { :cue("windup"); }
  on active { :cue("active"); }
  on recover { :cue("recover"); }
  on notify { :cue(:e.type); }
  on notify { ofType "beat:late"; :cue("only"); }
  on completed { :cue("completed"); }
  on cancelled { :cue("cancelled"); }
}"#;

#[test]
fn handlers_hear_each_phase_and_mark_in_order_even_in_one_step() {
    let (mut fight, ..) = Fight::new(TOLD);
    let told = fight.learn("ability:Told");
    fight.start(told).unwrap();
    assert_eq!((fight.cues(), fight.wait(99).cues()), ("windup".into(), String::new()));
    assert_eq!(fight.wait(5000).cues(), "active beat:early recover beat:late only completed");
}

#[test]
fn a_run_hears_that_it_is_replaced_or_cancelled() {
    let (mut fight, ..) = Fight::new(TOLD);
    let told = fight.learn("ability:Told");
    fight.start(told).unwrap();
    let second = fight.wait(50).start(told).unwrap();
    assert_eq!(fight.cues(), "cancelled windup");
    fight.cancel(second).unwrap();
    assert_eq!((fight.cues(), fight.wait(5000).cues()), ("cancelled".into(), String::new()));
}

#[test]
fn a_dash_writes_an_intent_when_it_turns_active() {
    let (mut fight, hero, _) = Fight::new(
        r#"define ability {
             id 1; key "combat-ability:dash"; modifier speed { multiply 2; } modifier acceleration { override 1000; }
             on active { :moveForward(); }
             on recover { :stop(); }
           }"#,
    );
    let dash = fight.learn("combat-ability:dash");
    fight.start(dash).unwrap();
    let velocities = [39, 1, 240].map(|pause| fight.wait(pause).frame(100).state(hero).unwrap().velocity);
    assert_eq!(velocities, [Vec2::ZERO, Vec2::new(10.0, 0.0), Vec2::ZERO]);
    assert_eq!(fight.wait(100).attribute(hero, "speed"), Ok(5.0));
}

#[test]
fn a_notify_deals_its_payload_to_the_enemies_in_an_arc() {
    let (mut fight, _, foe) = Fight::new(THRUST);
    let (behind, ally, thrust) =
        (fight.join(3, "foe", -1.0), fight.join(4, "hero", 1.0), fight.learn("ability:Thrust"));
    fight.start(thrust).unwrap();
    assert_eq!(fight.wait(600).cues(), "open close");
    assert_eq!([foe, behind, ally].map(|fighter| fight.health(fighter)), [89.0, 100.0, 100.0]);
    assert_eq!(fight.state(foe).unwrap().poise, 46.0);
}

#[test]
fn a_replaced_ability_keeps_its_handlers_and_a_run_keeps_its_timing() {
    let (mut fight, hero, foe) = Fight::new(TOLD);
    let told = fight.learn("ability:Told");
    fight.start(told).unwrap();
    let mut timeline = fight.grant_state(told).unwrap().ability.timeline.clone();
    (timeline.phases, timeline.marks) = ([10, 100, 40].map(Nanos::millis), Vec::new());
    fight.replace_ability(Ability::new("ability:Told".parse().unwrap(), timeline)).unwrap();
    assert_eq!([99, 1].map(|pause| fight.wait(pause).cues()), ["", "active beat:early"]);
    fight.wait(200).start(told).unwrap();
    assert_eq!([10, 100].map(|pause| fight.wait(pause).cues()), ["active", "recover"]);
    assert!(fight.hit(foe, hero, 1.0).defence.is_some(), "the part of the window that fits is kept");
}

#[test]
fn tags_allow_and_block_abilities_but_a_stunned_fighter_still_flinches() {
    let (mut fight, hero, _) = Fight::new(
        "define status { id 1; tags armed; }
         define status { id 2; tags disableSkill; duration 1; }
         define ability { id 3 as Shoot; phases 0, 1, 0; requires armed; blockedBy busy; }
         define ability { id 4 as Reload; phases 0, 1, 0; tags busy; group independent; }",
    );
    let [shoot, reload, flinch] =
        ["ability:Shoot", "ability:Reload", "combat-ability:hit-reaction"].map(|key| fight.learn(key));
    assert_eq!(refused(fight.start(shoot)), "tags");
    fight.give(hero, &[1]).start(reload).unwrap();
    assert_eq!([999, 1].map(|pause| fight.wait(pause).can_activate(shoot)), [false, true]);
    fight.give(hero, &[2]);
    assert_eq!([shoot, reload, flinch].map(|grant| fight.can_activate(grant)), [false, false, true]);
}

#[test]
fn a_buffered_input_waits_for_a_cancel_window_that_lists_it() {
    let (mut fight, ..) = Fight::new(
        "define ability { id 1 as Opener; phases 0.2, 0.1, 0.5; cancelWindow 0.3, 0.4, Finisher; }
         define ability { id 2 as Finisher; phases 0.1, 0.1, 0.1; }",
    );
    let [opener, finisher, dash] =
        ["ability:Opener", "ability:Finisher", "combat-ability:dash"].map(|key| fight.learn(key));
    let opening = fight.start(opener).unwrap();
    assert_eq!(refused(fight.wait(200).start(finisher)), "activationGroup");
    let comes_out = |grant, patience| {
        let mut fork = fight.clone();
        assert_eq!(fork.buffer(grant, 1, Nanos::millis(patience)), Ok(None));
        fork.wait(50).wait(50).happenings().contains(&Happening::Cancelled { activation: opening })
    };
    assert_eq!([comes_out(finisher, 100), comes_out(finisher, 99), comes_out(dash, 100)], [true, false, false]);
    assert!(!fight.wait(200).can_activate(finisher), "the window has closed");
}

#[test]
fn hit_stop_holds_movement_runs_and_cooldowns_but_not_statuses() {
    let (mut fight, hero, _) = Fight::new("define status { id 1 as Glow; duration 1; }");
    let attack = fight.learn("combat-ability:light-attack");
    let run = fight.give(hero, &[1]).start(attack).unwrap();
    fight.set_intent(hero, Vec2::new(1.0, 0.0), 1.0).unwrap();
    fight.set_pose(hero, Vec2::ZERO, Vec2::new(5.0, 0.0), Vec2::ZERO).unwrap();
    [500, 100].into_iter().for_each(|length| fight.hit_stop(hero, Nanos::millis(length)).unwrap());
    assert_eq!(fight.frame(250).wait(250).state(hero).unwrap().position, Vec2::ZERO);
    assert_eq!(
        (fight.exclusive_run("hero"), fight.on(hero)),
        (Some((run, Phase::Windup)), "Glow(duration 0.75)".into())
    );
    assert_eq!(fight.frame(375).wait(375).state(hero).unwrap().position.x, 0.625);
    assert_eq!(fight.exclusive_run("hero"), Some((run, Phase::Active)));
    assert_eq!(fight.grant_state(attack).unwrap().cooldown, Nanos::millis(125));
}

#[test]
fn a_trigger_takes_descendants_only_if_it_says_so() {
    let (mut fight, ..) = Fight::new(
        r#"define ability { id 1 as Exact; phases 0, 1, 0; trigger "Event.Hit"; }
           define ability { id 2 as Wide; phases 0, 1, 0; trigger "Event.Hit", descendants; }"#,
    );
    let [exact, wide] = ["ability:Exact", "ability:Wide"].map(|key| fight.learn(key));
    let events = ["Event.Hit", "Event.Hit.Head", "Event.Hits", "Event"];
    let matching = events.map(|event| fight.matching("hero", &event.parse().unwrap()));
    assert_eq!(matching, [vec![exact, wide], vec![wide], vec![], vec![]]);
}

#[test]
fn when_an_owners_first_fighter_leaves_its_abilities_act_through_the_next() {
    let (mut fight, hero, _) =
        Fight::new("define ability { id 1 as Shout; phases 0, 1, 0; on windup { :cue(`at${:self.master.x}`); } }");
    let shout = fight.learn("ability:Shout");
    [4, 3].into_iter().for_each(|subject| _ = fight.join(subject, "hero", subject as f64));
    fight.unregister(hero).unwrap();
    fight.start(shout).unwrap();
    assert_eq!(fight.cues(), "at3");
}
