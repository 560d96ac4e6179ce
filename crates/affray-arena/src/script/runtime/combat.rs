//! Damage, healing, shapes, projectiles and hit-stop.

use super::fighters::state;
use super::{Runtime, fighter, fighter_at, subject_of};
use crate::script::argument::{name, time};
use crate::script::method::methods;
use crate::script::reply::{applied, applied_if, done, nothing, ok};
use crate::script::value::record;
use crate::script::{List, Method, Reply, Value};
use crate::{Amounts, Arena, DamageKind, DamagePayload, Defence, FighterId, Hit, Outcome, Projectile, ReactionPolicy};
use crate::{Result, Shape, Subject, Tag, Vec2};

pub(super) const METHODS: &[Method] = methods! { Runtime(runtime), _ =>
    /// Deals a hit, such as one that the game's own physics found, and gives its Outcome.
    fn applyDamage(
        source: &str, target: &str, damageType: &str, healthDamage: f64, poiseDamage: f64,
        knockbackX: f64, knockbackY: f64, knockbackZ: f64,
    ) {
        let (source, target) = (name(source, "source")?, name(target, "target")?);
        let knockback = [knockbackX, knockbackY, knockbackZ];
        let amounts = Amounts { health: healthDamage, poise: poiseDamage, knockback };
        runtime.change(|arena| strike(arena, source, target, damageType, amounts))
    }

    /// Deals the hit that a timeline event's payload describes, and gives its Outcome.
    fn applyTimelineDamage(source: &str, target: &str, payloadJson: &str) {
        let (source, target) = (name(source, "source")?, name(target, "target")?);
        let payload = DamagePayload::from_json(payloadJson)?;
        runtime.change(|arena| strike(arena, source, target, payload.damage_type.as_str(), Amounts::from(&payload)))
    }

    /// Gives a fighter poise, and gives how much it has now.
    fn recoverPoise(subject: &str, amount: f64) {
        runtime.change_fighter(subject, |arena, fighter| {
            let (before, now) = (arena.state(fighter)?.poise, arena.recover_poise(fighter, amount)?);
            applied_if(now != before, now)
        })
    }

    /// Gives a living fighter health, and gives how much it gained.
    fn heal(subject: &str, amount: f64) {
        runtime.change_fighter(subject, |arena, fighter| {
            let gained = arena.heal(fighter, amount)?;
            applied_if(gained > 0.0 || !arena.happenings().is_empty(), gained)
        })
    }

    /// Brings a dead fighter back with this much health and all its poise, and gives its State.
    fn revive(subject: &str, health: f64) {
        runtime.change_fighter(subject, |arena, fighter| {
            arena.revive(fighter, health)?;
            applied(state(arena, fighter)?)
        })
    }

    /// Freezes a fighter's movement, and its owner's runs, cooldowns and buffered input, for a time.
    fn hitStop(subject: &str, seconds: f64) {
        runtime.change_fighter(subject, |arena, fighter| {
            arena.hit_stop(fighter, time(seconds, "seconds")?)?;
            done()
        })
    }

    /// Sets the share of poise that staggers (0.5) and the least damage that makes a fighter flinch (0).
    fn setReactionPolicy(staggerShare: f64, flinchThreshold: f64) {
        let policy = ReactionPolicy { stagger_share: staggerShare, flinch_threshold: flinchThreshold };
        runtime.change(|arena| arena.set_reaction_policy(policy).and_then(|()| done()))
    }

    /// Lists the subjects of the fighters, living or dead, that a circle touches, in order.
    fn fightersInCircle(x: f64, z: f64, radius: f64) {
        runtime.fighters_in(&Shape::circle(Vec2::new(x, z), radius)?)
    }

    /// Lists those in the part of a circle that lies within half of `degrees` of a direction.
    fn fightersInArc(x: f64, z: f64, radius: f64, directionX: f64, directionZ: f64, degrees: f64) {
        runtime.fighters_in(&Shape::arc(Vec2::new(x, z), radius, Vec2::new(directionX, directionZ), degrees)?)
    }

    /// Gives the subject of a fighter's nearest living enemy, or no value if it has none.
    fn nearestEnemy(subject: &str) {
        let fighter = fighter(&*runtime.read()?, subject)?;
        let enemy = runtime.nearest_enemy(fighter)?;
        subject_of(&*runtime.read()?, enemy).map_or_else(nothing, ok)
    }

    /// Launches a projectile, which flies in `advance` and hits the first enemy that it touches, and gives its id.
    fn launchProjectile(
        source: &str, x: f64, z: f64, velocityX: f64, velocityZ: f64, radius: f64, lifetime: f64,
        damageType: &str, healthDamage: f64, poiseDamage: f64,
        knockbackX: Option<f64>, knockbackY: Option<f64>, knockbackZ: Option<f64>,
    ) {
        let knockback = [knockbackX, knockbackY, knockbackZ].map(Option::unwrap_or_default);
        let amounts = Amounts { health: healthDamage, poise: poiseDamage, knockback };
        let (position, velocity) = (Vec2::new(x, z), Vec2::new(velocityX, velocityZ));
        runtime.change(|arena| {
            let (source, lifetime) = (fighter_at(arena, source, "source")?, time(lifetime, "lifetime")?);
            let kind = DamageKind::PHYSICAL;
            let untyped = Projectile { source, position, velocity, radius, lifetime, kind, amounts };
            let kind = kind_if(arena, damageType, untyped.check())?;
            applied(arena.launch(&Projectile { kind, ..untyped })?.0)
        })
    }

    /// Lists the projectiles in flight, in order of launch.
    fn projectiles() {
        ok(projectiles(&*runtime.read()?))
    }
};

impl Runtime {
    fn fighters_in(&self, shape: &Shape) -> Result<Reply> {
        let mut found = Vec::new();
        self.find(shape, &mut found)?;
        let arena = self.read()?;
        ok(found.into_iter().filter_map(|fighter| subject_of(&arena, fighter)).collect::<List>())
    }

    fn nearest_enemy(&self, fighter: FighterId) -> Result<Option<FighterId>> {
        match self.write() {
            Ok(mut arena) => arena.nearest_enemy(fighter),
            Err(_) => Ok(self.borrowed_space.borrow_mut().nearest_enemy(&self.read()?.state, fighter, &mut Vec::new())),
        }
    }
}

/// A type of damage. The arena remembers every type, so it learns one only if the `rest` of the call is in order.
#[inline]
fn kind_if(arena: &mut Arena, tag: &str, rest: Result<()>) -> Result<DamageKind> {
    match rest {
        Ok(()) => arena.damage_kind(tag),
        Err(later) => Err(Tag::check(tag).map_or_else(|error| error.at("damageType"), |()| later)),
    }
}

/// The source need not be a fighter.
fn strike(arena: &mut Arena, source: Subject, target: Subject, tag: &str, amounts: Amounts) -> Result<Reply> {
    let target = arena.fighter(target).map_err(|error| error.at("target"))?;
    let kind = kind_if(arena, tag, amounts.check())?;
    let dealt = arena.apply_damage(&Hit {
        source: arena.state.roster.fighters.get(&source).copied(),
        target,
        kind,
        amounts,
    })?;
    applied(outcome(arena, Some(source), &dealt, None))
}

/// An Outcome. As a happening, it has a `kind` too.
pub(super) fn outcome(
    arena: &Arena,
    source: Option<Subject>,
    dealt: &Outcome,
    kind: Option<&'static str>,
) -> impl Value + use<> {
    let &Outcome { health, poise, applied, reaction, defence, .. } = dealt;
    let (target, damage_type) = (subject_of(arena, dealt.target), arena.damage_tag(dealt.kind).ok().cloned());
    record! {
        kind: kind,
        source: source,
        target: target,
        damageType: damage_type,
        health: health,
        poise: poise,
        appliedHealthDamage: applied.health,
        appliedPoiseDamage: applied.poise,
        reaction: reaction.name(),
        defence: defence.map(Defence::name),
        knockback: applied.knockback,
    }
}

pub(super) fn projectiles(arena: &Arena) -> List {
    let flights = arena.projectiles().map(|(id, &flight)| {
        let (source, damage_type) = (subject_of(arena, flight.source), arena.damage_tag(flight.kind).ok().cloned());
        record! {
            projectileId: id.0,
            source: source,
            position: flight.position,
            velocity: flight.velocity,
            radius: flight.radius,
            remainingSeconds: flight.lifetime,
            damageType: damage_type,
            healthDamage: flight.amounts.health,
            poiseDamage: flight.amounts.poise,
            knockback: flight.amounts.knockback,
        }
    });
    flights.collect()
}
