//! Defences, healing, projectiles, and the game's own rules for damage.

use std::sync::Arc;

use affray_arena::{Amounts, DamageKind, Defence, Error, FighterId, Happening, Hit, Nanos, Projectile, Reaction};
use affray_arena::{ReactionPolicy, Vec2};

use crate::fight::{Fight, refused};

fn arrow(source: FighterId, speed: f64) -> Projectile {
    let (velocity, amounts) = (Vec2::new(speed, 0.0), Amounts { health: 10.0, ..Amounts::default() });
    let (position, lifetime, kind) = (Vec2::ZERO, Nanos::SECOND, DamageKind::PHYSICAL);
    Projectile { source, position, velocity, radius: 0.0, lifetime, kind, amounts }
}

#[test]
fn the_strongest_open_window_stops_the_whole_hit() {
    let (mut fight, hero, foe) = Fight::new(
        r#"define ability {
             id 1 as Stance; phases 0.1, 0.4, 0.1;
             window guard, 0.1, 0.5; window parry, 0.2, 0.4; window invulnerable, 0.3, 0.4;
             on guard { :cue("guard"); } on parry { :cue("parry"); } on damaged { :cue("damaged"); }
           }
           define status { id 2; on parried { :cue("parried"); } }"#,
    );
    let stance = fight.learn("ability:Stance");
    fight.give(foe, &[2]).start(stance).unwrap();
    let hits = [99, 1, 100, 100, 100, 100].map(|pause| (fight.wait(pause).hit(foe, hero, 10.0).defence, fight.cues()));
    let [guard, parry, invulnerable] = [Defence::Guard, Defence::Parry, Defence::Invulnerable].map(Some);
    assert_eq!(hits.each_ref().map(|hit| hit.0), [None, guard, parry, invulnerable, guard, None]);
    assert_eq!(hits.map(|hit| hit.1), ["damaged", "guard", "parry parried", "", "guard", "damaged"]);
    assert_eq!(fight.health(hero), 80.0);
}

#[test]
fn only_invulnerability_stops_what_a_status_deals() {
    let (mut fight, hero, _) = Fight::new(
        "define status { id 1; period 1; on tick { :damage(DamageType.Pyro, 1, :self.master); } }
         define status { id 2; tags guard, parry; }
         define status { id 3; tags invulnerable; }",
    );
    assert_eq!(fight.give(hero, &[1, 2]).wait(2000).health(hero), 98.0);
    assert_eq!(fight.give(hero, &[3]).wait(2000).health(hero), 98.0);
}

#[test]
fn healing_stops_at_the_maximum_and_only_revival_helps_the_dead() {
    let (mut fight, hero, foe) = Fight::new(
        r#"define status { id 1; noDefaultDispose; on healed { :cue(`+${:e.value}`); } on revive { :cue("back"); } }"#,
    );
    fight.give(hero, &[1]).hit(foe, hero, 5.0);
    assert_eq!((fight.heal(hero, 8.0), fight.cues()), (Ok(5.0), "+5".into()));
    assert_eq!(refused(fight.revive(hero, 1.0)), "subject");
    let amounts = Amounts { health: 100.0, poise: 20.0, ..Amounts::default() };
    fight.apply_damage(&Hit { amounts, ..Hit::new(foe, hero, 0.0) }).unwrap();
    assert_eq!((fight.heal(hero, 8.0), fight.cues()), (Ok(0.0), String::new()));
    assert_eq!((fight.revive(hero, 500.0), fight.cues()), (Ok(()), "back".into()));
    assert_eq!(fight.state(hero).map(|state| [state.health, state.poise]), Ok([100.0, 50.0]));
}

#[test]
fn a_fast_projectile_hits_the_first_living_enemy_on_its_path() {
    let (mut fight, hero, foe) = Fight::new("");
    let (far, near, ally) = (fight.join(3, "foe", 900.0), fight.join(4, "foe", 500.0), fight.join(5, "hero", 9.0));
    fight.hit(hero, foe, 100.0);
    let projectile = fight.launch(&arrow(hero, 65_536.0)).unwrap();
    let landed = Happening::Landed { projectile, position: Vec2::new(499.5, 0.0), target: Some(near) };
    assert_eq!(fight.frame(16).happenings()[0], landed);
    assert_eq!([near, far, ally].map(|fighter| fight.health(fighter)), [90.0, 100.0, 100.0]);
    assert_eq!(fight.projectiles().count(), 0);
}

#[test]
fn a_projectile_flies_no_longer_than_its_lifetime() {
    let (mut fight, hero, _) = Fight::new("");
    let projectile = fight.launch(&arrow(hero, 1.0)).unwrap();
    assert_eq!(fight.frame(500).projectiles().next().unwrap().1.position.x, 0.5);
    let landed = Happening::Landed { projectile, position: Vec2::new(1.0, 0.0), target: None };
    assert_eq!(fight.frame(9000).happenings(), [landed]);
}

#[test]
fn a_projectile_that_would_fly_beyond_all_numbers_is_refused_before_it_can_fail_every_frame() {
    let (mut fight, hero, _) = Fight::new("");
    let endless = |speed| Projectile { lifetime: Nanos::NEVER, ..arrow(hero, speed) };
    assert_eq!(refused(fight.launch(&endless(-1e308))), "projectile");
    fight.launch(&endless(-1e6)).unwrap();
    assert_eq!(fight.frame(9000).projectiles().count(), 1);
}

#[test]
fn a_projectile_of_contents_gives_its_status_and_outlives_its_source() {
    let (mut fight, hero, foe) = Fight::new(
        "define status { id 1 as Marked; }
         define status { id 2; on selfEnter { :launch(DamageType.Cryo, 7, { speed: 1, status: Marked }); } }",
    );
    fight.give(hero, &[2]).unregister(hero).unwrap();
    assert_eq!([1000, 1000].map(|step| fight.frame(step).health(foe)), [100.0, 93.0]);
    assert_eq!(fight.on(foe), "Marked");
}

#[test]
fn the_games_rule_runs_before_content_and_its_failure_takes_back_the_whole_call() {
    let (mut fight, hero, foe) = Fight::new(
        "define status { id 1; shield 3; }
         define status { id 2; on damaged { :damage(DamageType.Piercing, 1); } }",
    );
    fight.set_damage_rule(Some(Arc::new(|hit: &Hit| match hit.kind {
        DamageKind::PIERCING => Err(Error::invalid("rule", "nothing pierces here")),
        _ => Ok(Amounts { health: hit.amounts.health * 2.0, ..hit.amounts }),
    })));
    assert_eq!(fight.give(foe, &[1]).hit(hero, foe, 5.0).health, 93.0);
    assert_eq!(refused(fight.give(foe, &[1, 2]).apply_damage(&Hit::new(hero, foe, 5.0))), "rule");
    assert_eq!((fight.health(foe), fight.on(foe)), (93.0, "1(shield 3), 2".into()));
}

#[test]
fn the_policy_says_where_flinching_and_staggering_start() {
    let (mut fight, hero, foe) = Fight::new("");
    fight.set_reaction_policy(ReactionPolicy { stagger_share: 0.25, flinch_threshold: 5.0 }).unwrap();
    let reactions = [(4.5, 0.0), (5.0, 12.0), (0.0, 12.5), (0.0, 99.0), (99.0, 0.0)].map(|(health, poise)| {
        let amounts = Amounts { health, poise, ..Amounts::default() };
        fight.apply_damage(&Hit { amounts, ..Hit::new(hero, foe, 0.0) }).unwrap().reaction
    });
    assert_eq!(reactions, [Reaction::None, Reaction::Flinch, Reaction::Stagger, Reaction::Knockdown, Reaction::Death]);
}
