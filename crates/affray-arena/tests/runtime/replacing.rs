//! Going on under other content.

use affray_arena::{ErrorKind, Nanos, Phase, Sight};

use crate::fight::{Fight, compile};

/// Definitions and names that come first, so that all the others are numbered anew.
const NEWCOMERS: &str = "define attribute { id 90 as Luck; name luck; initial 7; }
    define status { id 91 as Other; variable depth, 1; }
    define ability { id 92 as Idle; phases 1, 1, 1; }";

fn burn(damage: u8) -> String {
    format!(
        "define status {{ id 1 as Burn; duration 3; period 1; variable stacks, 1 {{ append 5; }};
           on tick {{ :damage(DamageType.Pyro, {damage} * :variables.stacks, :self.master); }} }}"
    )
}

fn strike(windup: u8, damage: u8, more: &str) -> String {
    format!(
        "define attribute {{ id 3 as Mana; name mana; initial 10; }}
         define ability {{ id 2 as Strike; phases {windup}, 1, 1; cooldown 5; cost mana, 4; {more}
           on active {{ :damage(DamageType.Physical, {damage}, :enemiesInCircle(3)); }} }}"
    )
}

#[test]
fn statuses_keep_their_variables_and_time_and_take_their_new_handlers() {
    let stout = "define status { id 2 as Stout; modifier maxHealth { add 50; } }";
    let (mut fight, hero, _) = Fight::new(&format!("{} {stout} define status {{ id 3 as Gone; }}", burn(1)));
    fight.give(hero, &[1, 1, 3, 2]).heal(hero, 50.0).unwrap();
    assert_eq!(fight.wait(1500).health(hero), 148.0);

    fight.replace_rules(&compile(&format!("{NEWCOMERS} {stout} {}", burn(10)))).unwrap();
    assert_eq!((fight.on(hero), fight.health(hero)), ("Burn(duration 1.5, stacks 2), Stout".into(), 148.0));
    assert_eq!((fight.wait(499).health(hero), fight.wait(1).health(hero)), (148.0, 128.0));
    assert_eq!(fight.wait(1000).on(hero), "Stout");
}

#[test]
fn a_run_keeps_its_timing_and_its_grant_its_cooldown() {
    let (mut fight, hero, foe) = Fight::new(&strike(1, 5, ""));
    let grant = fight.learn("ability:Strike");
    fight.start(grant).unwrap();
    fight.wait(500).replace_rules(&compile(&format!("{NEWCOMERS} {}", strike(4, 30, "")))).unwrap();
    assert_eq!(fight.grant_state(grant).unwrap().cooldown, Nanos::millis(4500));
    assert_eq!(
        fight.gauges(hero).unwrap().iter().map(|it| (it.0, it.1)).collect::<Vec<_>>(),
        [("luck", 7.0), ("mana", 6.0)]
    );
    assert_eq!(fight.wait(500).health(foe), 70.0);

    fight.wait(4000).start(grant).unwrap();
    let run = fight.wait(3999).run_state("hero").unwrap();
    assert_eq!((run.phase, run.elapsed), (Phase::Windup, Nanos::millis(3999)));
    fight.set_tracing(true);
    let sights = fight.wait(1).take_sights();
    let [Sight::Shape(by, shape), Sight::Figure(_, entry)] = sights[..] else { panic!("{sights:?}") };
    assert_eq!((by, shape.radius()), (hero, 3.0));
    assert!(fight.take_trace().entries()[entry].note.to_string().starts_with("foe takes 30 damage"));
}

#[test]
fn a_change_of_instancing_is_refused_and_changes_nothing() {
    let (mut fight, ..) = Fight::new(&strike(1, 5, ""));
    fight.learn("ability:Strike");
    let before = fight.checksum();
    let refusal = fight.replace_rules(&compile(&strike(1, 5, "instancing perOwner;"))).unwrap_err();
    assert_eq!((refusal.kind(), fight.checksum()), (ErrorKind::Conflict, before));
}
