//! The spatial index against a scan of every fighter.

use affray_arena::navigation::Direct;
use affray_arena::{Arena, FighterId, FighterSpec, Nanos, Shape, Subject, Vec2};
use affray_core::SplitMix;

use crate::fight::Fight;

fn share(rng: &mut SplitMix) -> f64 {
    (rng.draw() >> 11) as f64 / (1u64 << 53) as f64
}

fn point(rng: &mut SplitMix, spread: f64) -> Vec2 {
    Vec2::new(share(rng) - 0.5, share(rng) - 0.5) * spread
}

fn join(arena: &mut Arena, rng: &mut SplitMix, spread: f64) {
    let (position, radius, team) = (point(rng, spread), share(rng).powi(4) * 2.0, Some(u8::from(rng.below(9) == 0)));
    let spec = FighterSpec { position, radius, team, ..FighterSpec::new(Subject(rng.draw().into()), "crowd") };
    let fighter = arena.register(&spec).unwrap();
    arena.set_intent(fighter, point(rng, 1.0), 1.0).unwrap();
}

fn scan(arena: &Arena, centre: Vec2, radius: f64, direction: Vec2, degrees: f64) -> Vec<FighterId> {
    let is_inside = |&fighter: &FighterId| {
        let state = arena.state(fighter).unwrap();
        let offset = state.position - centre;
        let angle = (direction.x * offset.z - direction.z * offset.x).atan2(direction.dot(offset));
        offset.x.hypot(offset.z) <= radius + state.radius && angle.abs().to_degrees() <= degrees / 2.0
    };
    arena.fighters().into_iter().filter(is_inside).collect()
}

fn nearest_by_scan(arena: &Arena, fighter: FighterId) -> Option<FighterId> {
    let own = arena.state(fighter).unwrap();
    let enemies = arena.fighters().into_iter().filter(|&other| arena.state(other).unwrap().team != own.team);
    enemies.min_by_key(|&enemy| (arena.state(enemy).unwrap().position - own.position).length().to_bits())
}

#[test]
fn shapes_hold_the_fighters_that_a_scan_finds() {
    let mut found = 0;
    for (seed, (count, spread)) in (0..).zip([(30, 20.0), (60, 30.0), (300, 8.0), (400, 120.0), (700, 3000.0)]) {
        let (mut arena, rng) = (Arena::new(), &mut SplitMix(seed));
        (0..count).for_each(|_| join(&mut arena, rng, spread));
        for tick in 0..400 {
            let fighters = arena.fighters();
            let fighter = fighters[rng.below(fighters.len())];
            match rng.below(40) {
                0 | 1 => _ = arena.advance(tick, Nanos::millis(300), &mut Direct).unwrap(),
                2 => join(&mut arena, rng, spread),
                3 => arena.unregister(fighter).unwrap(),
                4 => assert_eq!(arena.nearest_enemy(fighter).unwrap(), nearest_by_scan(&arena, fighter)),
                _ => arena.set_pose(fighter, point(rng, spread), Vec2::ZERO, Vec2::ZERO).unwrap(),
            }
            let centre = arena.state(fighter).map_or(Vec2::ZERO, |state| state.position) + point(rng, 3.0);
            let (radius, direction) = (share(rng).powi(3) * spread / 4.0, point(rng, 1.0));
            let (shape, degrees) = match share(rng) * 720.0 {
                360.0.. => (Shape::circle(centre, radius), 360.0),
                degrees => (Shape::arc(centre, radius, direction, degrees), degrees),
            };
            let expected = scan(&arena, centre, radius, direction, degrees);
            assert_eq!(arena.fighters_in(&shape.unwrap()), expected, "case {seed}, tick {tick}");
            found += expected.len();
        }
    }
    assert!(found > 5_000, "the shapes held only {found} fighters");
}

#[test]
fn what_a_handler_can_afford_does_not_depend_on_the_index() {
    let (mut fight, hero, _) = Fight::new(
        r#"define status {
             id 1; variable looks, 0;
             on healed { for (let i = 0; i < :e.value * 1000; i++) { :enemiesInCircle(0.1); } }
           }"#,
    );
    (3..1000).for_each(|subject| _ = fight.join(subject, "crowd", subject as f64));
    fight.give(hero, &[1]).hit(hero, hero, 99.0);
    let affordable = |first_radius| {
        [1.0, 3.0, 9.0, 27.0, 81.0].map(|thousands| {
            let mut fork = fight.clone();
            fork.fighters_in(&Shape::circle(Vec2::ZERO, first_radius).unwrap());
            fork.heal(hero, thousands).is_ok()
        })
    };
    assert_eq!(affordable(0.1), affordable(1e6));
}
