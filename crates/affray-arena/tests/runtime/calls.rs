//! Makes any public call from a seed, with arguments that are mostly good.

use std::fmt::{Debug, Write};
use std::sync::{Arc, LazyLock};

use affray_arena::navigation::{Direct, Goal, Navigation, NoNavigation, Steering, Traveller};
use affray_arena::{Ability, ActivationId, Amounts, Arena, DamageKind, DamagePayload, Error, ErrorKind, FighterId};
use affray_arena::{FighterSpec, GrantId, Hit, Instancing, Nanos, Projectile, ReactionPolicy, Result, Rules, Shape};
use affray_arena::{Snapshot, Subject, Vec2};
use affray_core::SplitMix;

use crate::fight::compile;

/// Each handler changes much before it fails.
const FAULTY: &str = r#"
const Echo = customEvent("echo");
define status {
  id 40 as Cursed; duration 0.6; period 0.2; modifier speed { add 1; }
  on tick { :characterStatus(Ward); :launch(0, 1); :move(1, 1); if (:chance(0.2)) { :heal(-1, :self.master); } }
  on damaged { :hitStop(0.1, :self.master); :interrupt(:self.master); if (:chance(0.5)) { :move(NaN, 0); } }
  on arrive { :face(:nearestEnemy() ?? :self.master); :dispose(); :hitStop(-1, :self.master); }
  on selfDispose { if (:chance(0.2)) { :move(NaN, 0); } }
}
define status { id 41 as Endless; duration 0.3; on healed { :characterStatus(Burn); while (true) { :cue("x"); } } }
define status {
  id 42 as Echoing; duration 0.5;
  on useAbility { :emitCustomEvent(Echo, []); }
  on revive { listenTo all; :emitCustomEvent(Echo, []); }
  on Echo { :self.master.addAttribute("stamina", -1); :emitCustomEvent(Echo, [:e.arg]); }
}
define status { id 43 as Stillborn; on selfEnter { :damage(0, 5); :move(NaN, 0); } }
define ability {
  id 44 as Fumble; phases 0.05, 0.05, 0.05; cost stamina, 1;
  on active { :damage(0, 3); if (:chance(0.3)) { :move(NaN, 0); } }
  on cancelled { if (:chance(0.5)) { :move(NaN, 0); } }
}
define fighter { id 45 as Doomed; base stamina, 3; abilities Slash; statuses Ward, Stillborn; }
"#;
static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| compile(&[include_str!("brawl.gts"), FAULTY].concat()));

const OWNERS: [&str; 6] = ["a", "b", "c", "d", "e", ""];
const ATTRIBUTES: [&str; 7] = ["speed", "acceleration", "maxHealth", "maxPoise", "stamina", "maxStamina", "luck"];
const STATUSES: [u32; 14] = [10, 11, 12, 13, 14, 15, 16, 40, 40, 41, 42, 43, 20, 999];
const ABILITIES: [&str; 10] = [
    "ability:Slash",
    "ability:Bolt",
    "ability:Riposte",
    "ability:Fumble",
    "combat-ability:dash",
    "combat-ability:block",
    "combat-ability:jump",
    "game:late",
    "game:unknown",
    "not an id",
];
/// Damage to health that the game's rule refuses, and that it spoils.
const REFUSED: f64 = 13.0;
const SPOILED: f64 = 17.0;

struct Dice(SplitMix);

impl Dice {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.below(items.len())]
    }

    fn is_odd(&mut self) -> bool {
        self.0.below(30) == 0
    }

    fn number(&mut self, most: usize) -> f64 {
        let odd = self.pick(&[f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0, 0.0, f64::MAX, 5e-324]);
        if self.is_odd() { odd } else { (1 + self.0.below(most * 2)) as f64 / 2.0 }
    }

    fn vector(&mut self) -> Vec2 {
        Vec2::new(self.number(4) - 2.0, self.number(4) - 2.0)
    }

    fn time(&mut self) -> Nanos {
        let odd = self.pick(&[Nanos(-1), Nanos::ZERO, Nanos::NEVER, Nanos(i64::MIN)]);
        if self.is_odd() { odd } else { Nanos::millis(self.0.below(300) as i64) }
    }

    fn amounts(&mut self) -> Amounts {
        Amounts { health: self.number(30), poise: self.number(30), knockback: [self.number(2), 0.0, 0.0] }
    }
}

/// Steers the fighters before one subject, and gives this for the rest.
struct Unreliable(Subject, Result<Steering>);

impl Navigation for Unreliable {
    fn steer(&mut self, traveller: &Traveller) -> Result<Steering> {
        if traveller.subject < self.0 { Direct.steer(traveller) } else { self.1.clone() }
    }
}

/// An arena, and what its game remembers. That only changes when a call succeeds.
#[derive(Clone)]
pub struct Caller {
    pub arena: Arena,
    /// The latest handles, stale ones among them.
    fighters: Vec<FighterId>,
    last_run: u64,
    tick: u64,
    policy: ReactionPolicy,
}

/// A failed `spawn` uses up a handle, and nothing can be told from a handle but which fighter it names.
fn shown(value: impl Debug) -> String {
    let text = format!("{value:?}");
    text.split("generation: ").map(|part| part.trim_start_matches(|letter: char| letter.is_ascii_digit())).collect()
}

impl Caller {
    pub fn new(seed: u64) -> Self {
        let mut arena = Arena::with_rules(&RULES, seed);
        arena.damage_kind("Damage.Arcane").unwrap();
        arena.set_damage_rule(Some(Arc::new(|hit: &Hit| match hit.amounts.health {
            REFUSED => Err(Error::new(ErrorKind::Failed, "rule", "the rule gives up")),
            SPOILED => Ok(Amounts { poise: f64::NAN, ..hit.amounts }),
            _ => Ok(hit.amounts),
        })));
        let spawn = |(subject, owner)| arena.spawn(30, &FighterSpec::new(Subject(subject), owner)).unwrap();
        let fighters = [(7, "a"), (3, "b"), (5, "c")].map(spawn).into();
        Self { arena, fighters, last_run: 0, tick: 1, policy: ReactionPolicy::default() }
    }

    /// Goes back to where another caller was when it took a snapshot.
    pub fn rewind(&mut self, then: &Self, snapshot: &Snapshot) {
        self.arena.restore(snapshot).unwrap();
        self.arena.set_reaction_policy(then.policy).unwrap();
        (self.last_run, self.tick, self.policy) = (then.last_run, then.tick, then.policy);
        self.fighters.clone_from(&then.fighters);
    }

    /// All that can be read from the arena.
    pub fn view(&self) -> String {
        let arena = &self.arena;
        let mut view = format!("{:?}", (arena.checksum(), arena.clock(), arena.projectiles().collect::<Vec<_>>()));
        for fighter in arena.fighters() {
            let values =
                ATTRIBUTES.map(|name| [Arena::attribute, Arena::base_attribute].map(|f| f(arena, fighter, name).ok()));
            writeln!(view, "{:?}", (arena.state(fighter), arena.statuses(fighter), values)).unwrap();
        }
        for owner in OWNERS {
            let grants = arena.grants(owner).into_iter();
            let grants = grants.map(|id| (id, arena.grant_state(id).unwrap().cooldown, arena.can_activate(id)));
            writeln!(view, "{:?}", (arena.exclusive_run(owner), grants.collect::<Vec<_>>())).unwrap();
        }
        shown(format_args!("{view}"))
    }

    /// Makes the call that a seed stands for, and gives what it returned.
    pub fn call(&mut self, seed: u64) -> Result<String> {
        let dice = &mut Dice(SplitMix(seed));
        let present = [self.arena.fighters(), vec![dice.pick(&self.fighters)]].concat();
        let fighter = if dice.is_odd() { FighterId::default() } else { dice.pick(&present) };
        let other = dice.pick(&present);
        match dice.0.below(5) {
            0 => self.change_fighter(dice, fighter),
            1 => self.fight(dice, fighter, other),
            2 => self.use_ability(dice),
            3 => self.steer(dice, fighter),
            _ => self.pass_time(dice),
        }
    }

    /// What a call that reports happenings has returned and set off.
    fn reported(&self, value: impl Debug) -> String {
        shown((value, self.arena.happenings()))
    }

    fn change_fighter(&mut self, dice: &mut Dice, fighter: FighterId) -> Result<String> {
        let (arena, name) = (&mut self.arena, FighterSpec::new(Subject(dice.0.below(10) as u128), dice.pick(&OWNERS)));
        let (position, health, radius) = (dice.vector(), dice.number(90), dice.number(1));
        let spec = FighterSpec { position, health, radius, speed: dice.number(6), ..name };
        let joined = match dice.0.below(14) {
            0 => arena.register(&spec)?,
            1 | 2 => arena.spawn(dice.pick(&[30, 31, 45, 10]), &spec)?,
            3 => return arena.unregister(fighter).map(shown),
            4 => return arena.set_team(fighter, dice.pick(&[None, Some(0), Some(1)])).map(shown),
            5 => return arena.set_base_attribute(fighter, dice.pick(&ATTRIBUTES), dice.number(60)).map(shown),
            6..9 => return arena.remove_status(fighter, dice.pick(&STATUSES)).map(|was| self.reported(was)),
            _ => return arena.add_status(fighter, dice.pick(&STATUSES), Some(fighter)).map(|is| self.reported(is)),
        };
        self.fighters.push(joined);
        Ok(shown(joined))
    }

    fn fight(&mut self, dice: &mut Dice, target: FighterId, source: FighterId) -> Result<String> {
        let (arena, amounts) = (&mut self.arena, dice.amounts());
        let kind = dice.pick(&[DamageKind::PHYSICAL, DamageKind::PIERCING]);
        let value = match dice.0.below(12) {
            0 => shown(arena.heal(target, amounts.health)?),
            1 | 2 => shown(arena.revive(target, amounts.health)?),
            3 => shown(arena.recover_poise(target, amounts.poise)?),
            4 => return arena.hit_stop(target, dice.time()).map(shown),
            5 => {
                let (position, velocity, radius, lifetime) =
                    (dice.vector(), dice.vector(), dice.number(1), dice.time());
                shown(arena.launch(&Projectile { source, position, velocity, radius, lifetime, kind, amounts })?)
            }
            6 => {
                let json = format!(r#"{{"damageType": "Damage.Arcane", "amount": {}}}"#, amounts.health);
                shown(arena.apply_payload(Some(source), target, &DamagePayload::from_json(&json)?)?)
            }
            7 => {
                let policy = ReactionPolicy { stagger_share: dice.number(1), flinch_threshold: dice.number(9) };
                return arena.set_reaction_policy(policy).map(|()| self.policy = policy).map(shown);
            }
            _ => shown(arena.apply_damage(&Hit { source: Some(source), target, kind, amounts })?),
        };
        Ok(self.reported(value))
    }

    fn use_ability(&mut self, dice: &mut Dice) -> Result<String> {
        let (arena, owner, key) = (&mut self.arena, dice.pick(&OWNERS), dice.pick(&ABILITIES));
        let grant = dice.pick(&[arena.grants(owner), vec![GrantId(self.tick % 30)]].concat());
        let mut ability =
            Ability { cooldown: dice.time(), ..arena.ability(arena.find_ability(ABILITIES[0])?)?.clone() };
        ability.timeline.phases[2] = dice.time();
        ability.instancing = dice.pick(&[Instancing::PerExecution, Instancing::PerOwner]);
        ability.windows.clear();
        match dice.0.below(14) {
            0..3 => arena.grant(owner, arena.find_ability(key)?).map(shown),
            3 => arena.revoke(grant).map(shown),
            4 => arena.register_ability(Ability { id: dice.pick(&ABILITIES[6..8]).parse()?, ..ability }).map(shown),
            5 => arena.replace_ability(Ability { id: key.parse()?, ..ability }).map(shown),
            6 | 7 => arena.cancel(ActivationId(self.last_run)).map(|()| self.reported(())),
            8 | 9 => arena.buffer(grant, self.tick, dice.time()).map(shown),
            _ => {
                self.last_run = arena.activate(grant, self.tick + u64::from(dice.is_odd()))?.id.0;
                Ok(self.reported(self.last_run))
            }
        }
    }

    fn steer(&mut self, dice: &mut Dice, fighter: FighterId) -> Result<String> {
        let (arena, vector, size) = (&mut self.arena, dice.vector(), dice.number(1));
        match dice.0.below(8) {
            0 => arena.set_intent(fighter, vector, size).map(shown),
            1 => arena.stop(fighter).map(shown),
            2 => arena.set_pose(fighter, vector, dice.vector(), dice.vector()).map(shown),
            3 => Ok(shown(arena.fighters_in(&Shape::arc(vector, size, dice.vector(), dice.number(360))?))),
            4 => arena.nearest_enemy(fighter).map(shown),
            5 if dice.is_odd() => arena.restore(&Arena::new().snapshot()).map(shown),
            _ => arena.navigate_to(fighter, Goal { position: vector, radius: size }).map(shown),
        }
    }

    fn pass_time(&mut self, dice: &mut Dice) -> Result<String> {
        let tick = self.tick + dice.pick(&[0, 1, 2, 2, 2, 2, 3, 3]) - 1;
        // A step to the end of time would be refused, or else be the last one.
        let (arena, step, subject) =
            (&mut self.arena, dice.time().min(Nanos::SECOND), Subject(dice.0.below(9) as u128));
        let failure = Error::new(ErrorKind::Failed, "provider", "the provider gives up");
        let steering = Steering::Moving { direction: dice.vector(), fraction: dice.number(2) };
        let navigation: &mut dyn Navigation = match dice.0.below(8) {
            0 => &mut NoNavigation,
            1 => &mut Unreliable(subject, Err(failure)),
            2 => &mut Unreliable(subject, Ok(steering)),
            _ => &mut Direct,
        };
        let value = match dice.0.below(2) {
            0 => shown(arena.advance(tick, step, navigation)?.events().collect::<Vec<_>>()),
            _ => shown(arena.advance_abilities(tick, step)?.advances),
        };
        self.tick = tick.max(self.tick);
        Ok(self.reported(value))
    }
}
