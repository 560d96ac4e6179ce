//! Damage, healing, hit shapes, projectiles and hit-stop.

use affray_core::DefId;

use super::Arena;
use crate::error::{is_amount, require};
use crate::game::Game;
use crate::{Amounts, DamageKind, DamagePayload, DamageRule, Error, ErrorKind, FighterId, Hit, Nanos, Outcome};
use crate::{Projectile, ProjectileId, ReactionPolicy, Result, Shape, Tag};

impl From<&DamagePayload> for Amounts {
    fn from(payload: &DamagePayload) -> Self {
        Self { health: payload.amount, poise: payload.poise_amount, knockback: payload.knockback }
    }
}

impl Projectile {
    pub(crate) fn check(&self) -> Result<()> {
        let can_fly = self.position.is_finite() && self.velocity.is_finite() && is_amount(self.radius);
        require(can_fly, "projectile", "a projectile must be finite, and its radius not negative")?;
        require(self.lifetime >= Nanos::ZERO, "lifetime", "a lifetime cannot be negative")?;
        let reach = self.position.length() + (self.velocity * self.lifetime.seconds()).length() + self.radius;
        require(is_amount(reach * 2.0), "projectile", "the projectile would fly beyond all numbers")?;
        self.amounts.check()
    }
}

impl Arena {
    /// Checks a tag such as `Damage.Fire`, and gives the handle that hits carry. The type has no effect of its own.
    #[inline]
    pub fn damage_kind(&mut self, tag: &str) -> Result<DamageKind> {
        self.state.damage_kind(tag)
    }

    /// The tag of a type of damage.
    #[inline]
    pub fn damage_tag(&self, kind: DamageKind) -> Result<&Tag> {
        self.state.roster.kind_tag(kind).ok_or_else(|| Error::invalid("damageType", "the type is of another arena"))
    }

    /// Sets where the lighter reactions start.
    pub fn set_reaction_policy(&mut self, policy: ReactionPolicy) -> Result<()> {
        let is_policy = is_amount(policy.stagger_share) && is_amount(policy.flinch_threshold);
        require(is_policy, "policy", "a policy's figures must be finite and not negative")?;
        self.settings.policy = policy;
        Ok(())
    }

    /// Sets the rule that rewrites every hit's amounts. If it fails, or gives bad amounts, the call changes nothing.
    pub fn set_damage_rule(&mut self, rule: Option<DamageRule>) {
        self.settings.rule = rule;
    }

    /// Deals a hit, whether a shape of the arena's or the game's own physics found it. Death stops neither movement
    /// nor abilities: the game decides that.
    #[inline(always)]
    pub fn apply_damage(&mut self, hit: &Hit) -> Result<Outcome> {
        self.check_hit(hit)?;
        let unheard = Game::new(&self.rules, &mut self.state, &mut self.scratch, &self.settings).damage_unheard(hit);
        unheard.map_or_else(|| self.apply_heard_damage(hit), Ok)
    }

    /// Whether [`Self::apply_damage`] would take a hit. Content may still fail on it.
    #[inline(always)]
    pub fn check_hit(&self, hit: &Hit) -> Result<()> {
        hit.source.map_or(Ok(()), |source| self.check(source, "source"))?;
        self.check(hit.target, "target")?;
        self.damage_tag(hit.kind)?;
        hit.amounts.check()
    }

    #[inline(never)]
    fn apply_heard_damage(&mut self, hit: &Hit) -> Result<Outcome> {
        self.transact(|game| game.damage(hit, true))
    }

    /// Deals the damage that a timeline's mark describes.
    pub fn apply_payload(
        &mut self,
        source: Option<FighterId>,
        target: FighterId,
        payload: &DamagePayload,
    ) -> Result<Outcome> {
        let kind = self.damage_kind(payload.damage_type.as_str())?;
        self.apply_damage(&Hit { source, target, kind, amounts: payload.into() })
    }

    /// Gives a living fighter health, and says how much it gained.
    pub fn heal(&mut self, fighter: FighterId, amount: f64) -> Result<f64> {
        self.check_amount(fighter, amount)?;
        self.transact(|game| game.heal(fighter, None, amount))
    }

    /// Brings a dead fighter back with this much health, and all its poise.
    pub fn revive(&mut self, fighter: FighterId, health: f64) -> Result<()> {
        self.check(fighter, "subject")?;
        require(is_amount(health) && health > 0.0, "health", "health must be finite and above 0")?;
        let vitals = self.state.vitals(fighter);
        if vitals.health > 0.0 || vitals.max_health == 0.0 {
            return Err(Error::new(
                ErrorKind::PreconditionViolation,
                "subject",
                "the fighter is alive, or can have no health",
            ));
        }
        self.transact(|game| game.revive(fighter, None, health).map(drop))
    }

    /// Gives a fighter poise, which never comes back by itself, and says how much it has.
    pub fn recover_poise(&mut self, fighter: FighterId, amount: f64) -> Result<f64> {
        self.check_amount(fighter, amount)?;
        self.transact(|game| Ok(game.recover_poise(fighter, amount)))
    }

    fn check_amount(&self, fighter: FighterId, amount: f64) -> Result<()> {
        self.check(fighter, "subject")?;
        require(is_amount(amount), "amount", "an amount must be finite and not negative")
    }

    /// Freezes a fighter's movement, and its owner's runs, cooldowns and buffered input, for this long from now.
    /// Statuses go on.
    pub fn hit_stop(&mut self, fighter: FighterId, length: Nanos) -> Result<()> {
        self.check(fighter, "subject")?;
        require(length >= Nanos::ZERO, "seconds", "a hit-stop cannot be negative")?;
        self.state.hit_stop(fighter, length);
        self.state.commit();
        Ok(())
    }

    /// The fighters in a shape, living or dead, in the order of their subjects.
    pub fn fighters_in(&mut self, shape: &Shape) -> &[FighterId] {
        self.scratch.space.find(&self.state, shape, &mut self.scratch.found);
        &self.scratch.found
    }

    /// The living enemy that is nearest to a fighter.
    pub fn nearest_enemy(&mut self, fighter: FighterId) -> Result<Option<FighterId>> {
        self.check(fighter, "subject")?;
        Ok(self.scratch.space.nearest_enemy(&self.state, fighter, &mut self.scratch.found))
    }

    /// Launches a projectile, which flies in [`Self::advance`].
    pub fn launch(&mut self, projectile: &Projectile) -> Result<ProjectileId> {
        self.check(projectile.source, "source")?;
        self.damage_tag(projectile.kind)?;
        projectile.check()?;
        self.transact(|game| game.launch(*projectile, DefId::ZONE))
    }

    /// The projectiles in flight, in order of launch.
    pub fn projectiles(&self) -> impl Iterator<Item = (ProjectileId, &Projectile)> {
        self.state.flights.iter().map(|flight| (flight.id, &flight.projectile))
    }
}
