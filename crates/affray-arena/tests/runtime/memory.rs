//! An arena that runs for ever stays the same size.

use affray_arena::{FighterSpec, Nanos, Subject};

use crate::fight::Fight;

/// The most bytes in the later rounds may not pass the most in the first ones.
#[track_caller]
fn assert_flat(mut bytes_after_round: impl FnMut(u128) -> usize) {
    let [early, late] = [0..200, 200..2000].map(|rounds| rounds.map(&mut bytes_after_round).max());
    assert!(late <= early, "{early:?} bytes grew to {late:?}");
}

#[test]
fn fighters_come_and_go_with_their_statuses_grants_and_projectiles() {
    let (mut fight, ..) = Fight::new(include_str!("brawl.gts"));
    assert_flat(|round| {
        let owner = format!("visitor{round}");
        let visitor = fight.spawn(30, &FighterSpec::new(Subject(10 + round), &owner)).unwrap();
        let grants = fight.give(visitor, &[10, 12, 16]).grants(&owner);
        fight.start(grants[1]).unwrap();
        fight.wait(200).unregister(visitor).unwrap();
        fight.frame(1000).wait(200);
        grants.into_iter().for_each(|grant| fight.revoke(grant).unwrap());
        fight.bytes()
    });
}

#[test]
fn listeners_come_and_go_while_no_time_passes() {
    let (mut fight, ..) = Fight::new("define status { id 1; on damaged { listenTo all; } }");
    assert_flat(|round| {
        let visitor = fight.join(10 + round, "visitor", 0.0);
        fight.give(visitor, &[1]).unregister(visitor).unwrap();
        fight.bytes()
    });
}

#[test]
fn one_input_after_another_is_buffered() {
    let (mut fight, ..) = Fight::new("define ability { id 1 as Rare; phases 0, 0, 0; cooldown 9999; }");
    let (rare, jump) = (fight.learn("ability:Rare"), fight.learn("combat-ability:jump"));
    assert_flat(|_| {
        [jump, rare].into_iter().for_each(|grant| _ = fight.buffer(grant, 0, Nanos::SECOND).unwrap());
        fight.wait(300).bytes()
    });
}
