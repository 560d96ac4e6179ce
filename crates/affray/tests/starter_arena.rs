//! The arena's starter pack does what its descriptions say.

use std::sync::{Arc, LazyLock};

use affray::arena::navigation::Direct;
use affray::arena::{Arena, Defence, FighterId, FighterSpec, Hit, Listing, Nanos, Outcome, Rules, Subject, Vec2};
use affray::{Packs, RulesetName};

static RULES: LazyLock<Arc<Rules>> =
    LazyLock::new(|| Packs::starter_of(RulesetName::Arena).compile_arena().unwrap().into());

const STEP_MILLIS: i64 = 10;

fn id<'a>(mut listings: impl Iterator<Item = Listing<'a>>, binding: &str) -> u32 {
    listings.find(|listing| listing.binding == binding).unwrap().id
}

/// A fighter of the pack's, facing a dummy with 100 health.
struct Bout {
    arena: Arena,
    hero: FighterId,
    dummy: FighterId,
    tick: u64,
}

impl Bout {
    fn new(kind: &str, distance: f64) -> Self {
        let mut arena = Arena::with_rules(&RULES, 1);
        let hero = arena.spawn(id(RULES.fighter_kinds(), kind), &FighterSpec::new(Subject(1), "hero")).unwrap();
        let dummy = FighterSpec { position: Vec2::new(distance, 0.0), ..FighterSpec::new(Subject(2), "dummy") };
        Self { hero, dummy: arena.register(&dummy).unwrap(), arena, tick: 0 }
    }

    fn start(&mut self, key: &str) -> bool {
        let has_key = |&grant: &_| self.arena.grant_state(grant).unwrap().ability.id.as_str().ends_with(key);
        let grant = self.arena.grants("hero").into_iter().find(has_key).unwrap();
        self.arena.activate(grant, self.tick).is_ok()
    }

    fn wait(&mut self, millis: i64) {
        for _ in 0..millis / STEP_MILLIS {
            self.tick += 1;
            self.arena.advance(self.tick, Nanos::millis(STEP_MILLIS), &mut Direct).unwrap();
            self.arena.advance_abilities(self.tick, Nanos::millis(STEP_MILLIS)).unwrap();
        }
    }

    #[track_caller]
    fn act(&mut self, key: &str, millis: i64) {
        assert!(self.start(key));
        self.wait(millis);
    }

    fn hit_hero(&mut self, amount: f64) -> Outcome {
        self.arena.apply_damage(&Hit::new(self.dummy, self.hero, amount)).unwrap()
    }

    fn lost(&self, fighter: FighterId) -> f64 {
        self.arena.state(fighter).map(|state| state.max_health - state.health).unwrap()
    }

    fn statuses(&self, fighter: FighterId) -> Vec<&str> {
        self.arena.statuses(fighter).unwrap().iter().map(|status| status.name).collect()
    }
}

#[test]
fn a_slash_steals_life_and_yields_only_after_its_hit_stop() {
    let mut bout = Bout::new("Reaver", 1.5);
    bout.hit_hero(20.0);
    bout.act("light-attack", 250);
    assert_eq!([bout.lost(bout.dummy), bout.lost(bout.hero)], [10.0, 17.5]);
    assert!(!bout.start("heavy-attack"));
    bout.wait(10);
    assert!(bout.start("heavy-attack"));
}

#[test]
fn only_a_dodge_cuts_a_cleave_short_and_nothing_hurts_it() {
    let mut bout = Bout::new("Dancer", 2.0);
    bout.act("heavy-attack", 700);
    assert!(bout.lost(bout.dummy) == 20.0 && !bout.start("light-attack"));
    bout.act("dodge", 200);
    assert_eq!(bout.hit_hero(5.0).defence, Some(Defence::Invulnerable));
    bout.wait(200);
    assert!(bout.hit_hero(5.0).defence.is_none() && bout.arena.state(bout.hero).unwrap().position.x < -2.0);
}

#[test]
fn a_dash_moves_once_it_is_active_and_then_stops() {
    let mut bout = Bout::new("Reaver", 9.0);
    bout.act("dash", 40);
    assert_eq!(bout.arena.state(bout.hero).unwrap().position, Vec2::ZERO);
    bout.wait(500);
    let hero = bout.arena.state(bout.hero).unwrap();
    assert!(hero.position.x > 2.5 && hero.velocity == Vec2::ZERO, "{hero:?}");
}

#[test]
fn a_guard_drops_with_the_stamina_and_thorns_prick_twice_a_second() {
    let mut bout = Bout::new("Warden", 1.5);
    bout.act("block", 100);
    let blocked = (0..14).filter(|_| bout.hit_hero(1.0).defence == Some(Defence::Guard)).count();
    assert_eq!((blocked, bout.lost(bout.dummy)), (10, 4.0));
    bout.wait(1000);
    bout.hit_hero(1.0);
    assert_eq!((bout.lost(bout.dummy), bout.arena.attribute(bout.hero, "stamina")), (6.0, Ok(14.0)));
}

#[test]
fn a_parry_stuns_only_an_attacker_at_arms_length() {
    for (distance, statuses, speed) in [(2.0, &["Stun"][..], 0.0), (6.0, &[], 5.0)] {
        let mut bout = Bout::new("Dancer", distance);
        bout.act("parry", 100);
        assert_eq!(bout.hit_hero(5.0).defence, Some(Defence::Parry));
        assert_eq!((&bout.statuses(bout.dummy)[..], bout.arena.attribute(bout.dummy, "speed")), (statuses, Ok(speed)));
    }
}

#[test]
fn a_second_bolt_stacks_the_burn_and_refreshes_it() {
    let mut bout = Bout::new("Keeper", 6.0);
    bout.act("EmberBolt", 1500);
    bout.act("EmberBolt", 6000);
    // One tick of one stack, then four of two.
    assert_eq!((bout.lost(bout.dummy), bout.statuses(bout.dummy).len()), (7.0 + 7.0 + 1.0 + 4.0 * 2.0, 0));
}

#[test]
fn a_slow_lowers_speed_and_the_bound_on_stamina_while_it_lasts() {
    let mut bout = Bout::new("Cutter", 6.0);
    let read = |bout: &Bout| ["speed", "stamina"].map(|name| bout.arena.attribute(bout.dummy, name).unwrap());
    bout.act("ColdSnap", 600);
    assert_eq!((bout.lost(bout.dummy), read(&bout)), (9.0, [3.0, 70.0]));
    bout.wait(3000);
    assert_eq!(read(&bout), [5.0, 100.0]);
}

#[test]
fn mending_heals_and_shields() {
    let mut bout = Bout::new("Bonesetter", 6.0);
    bout.hit_hero(30.0);
    bout.act("heal", 600);
    assert_eq!((bout.lost(bout.hero), bout.hit_hero(10.0).applied.health), (8.0, 2.0));
}
