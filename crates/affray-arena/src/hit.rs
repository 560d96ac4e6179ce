//! Hits, what comes of them, and what else a call can set off.

use std::sync::Arc;

use crate::{ActivationId, DamageKind, FighterId, GrantId, Nanos, ProjectileId, Result, Vec2};

/// Damage to deal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Who deals it, if a fighter does.
    pub source: Option<FighterId>,
    /// Who takes it.
    pub target: FighterId,
    /// Its type.
    pub kind: DamageKind,
    /// How hard it is.
    pub amounts: Amounts,
}

impl Hit {
    /// Physical damage to health alone.
    pub fn new(source: impl Into<Option<FighterId>>, target: FighterId, health: f64) -> Self {
        let amounts = Amounts { health, ..Amounts::default() };
        Self { source: source.into(), target, kind: DamageKind::PHYSICAL, amounts }
    }
}

/// How hard a hit is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amounts {
    /// The damage to health.
    pub health: f64,
    /// The damage to poise.
    pub poise: f64,
    /// The push, as x, y and z. It is only reported: the game moves the fighter.
    pub knockback: [f64; 3],
}

impl Amounts {
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        use crate::error::{is_amount, require};
        require(is_amount(self.health), "healthDamage", "damage to health must be finite and not negative")?;
        require(is_amount(self.poise), "poiseDamage", "damage to poise must be finite and not negative")?;
        require(self.knockback.iter().all(|part| part.is_finite()), "knockback", "knockback must be finite")
    }
}

/// The game's own rule for a hit's amounts. It runs before any handler of content, and must be a pure function.
pub type DamageRule = Arc<dyn Fn(&Hit) -> Result<Amounts> + Send + Sync>;

/// How a fighter takes a hit, from the lightest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reaction {
    /// Not at all.
    None,
    /// It lost health.
    Flinch,
    /// It lost much of its poise at once.
    Stagger,
    /// It lost the last of its poise.
    Knockdown,
    /// It lost the last of its health.
    Death,
}

impl Reaction {
    /// The word that scripts and content know it by.
    pub fn name(self) -> &'static str {
        ["none", "flinch", "stagger", "knockdown", "death"][self as usize]
    }
}

/// Where the lighter reactions start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReactionPolicy {
    /// The share of its most poise that a fighter must lose in one hit to stagger.
    pub stagger_share: f64,
    /// The least damage to health that makes it flinch.
    pub flinch_threshold: f64,
}

impl Default for ReactionPolicy {
    fn default() -> Self {
        Self { stagger_share: 0.5, flinch_threshold: 0.0 }
    }
}

/// What stops a whole hit, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Defence {
    /// The hit is blocked.
    Guard,
    /// The hit is turned aside.
    Parry,
    /// The hit passes through.
    Invulnerable,
}

impl Defence {
    /// The word that scripts and content know it by.
    pub fn name(self) -> &'static str {
        ["guard", "parry", "invulnerable"][self as usize]
    }
}

/// What a hit did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// Who dealt it, if a fighter did.
    pub source: Option<FighterId>,
    /// Who took it.
    pub target: FighterId,
    /// Its type, after handlers.
    pub kind: DamageKind,
    /// The target's health just after it.
    pub health: f64,
    /// The target's poise just after it.
    pub poise: f64,
    /// What the target lost, and the push.
    pub applied: Amounts,
    /// How the target took it.
    pub reaction: Reaction,
    /// What stopped it, if anything did.
    pub defence: Option<Defence>,
}

/// Something that flies straight, and hits the first living enemy of its source that it touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    /// Who launches it.
    pub source: FighterId,
    /// Where it is.
    pub position: Vec2,
    /// How it moves, in a second.
    pub velocity: Vec2,
    /// Its size.
    pub radius: f64,
    /// How much longer it flies.
    pub lifetime: Nanos,
    /// The type of its damage.
    pub kind: DamageKind,
    /// Its damage.
    pub amounts: Amounts,
}

/// Something that a call set off, for the game to show. Statuses are named by the ids of their definitions.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// A fighter was hit.
    Hit(Outcome),
    /// A fighter gained health.
    Healed {
        /// Who.
        fighter: FighterId,
        /// How much.
        amount: f64,
    },
    /// A dead fighter came back.
    Revived {
        /// Who.
        fighter: FighterId,
    },
    /// A fighter got a status, or got it again.
    StatusAdded {
        /// Who.
        fighter: FighterId,
        /// The id of its definition.
        status: u32,
    },
    /// A fighter lost a status.
    StatusRemoved {
        /// Who.
        fighter: FighterId,
        /// The id of its definition.
        status: u32,
    },
    /// A run started.
    Activated {
        /// The grant that was used.
        grant: GrantId,
        /// The new run.
        activation: ActivationId,
    },
    /// A run was cancelled or replaced.
    Cancelled {
        /// The run.
        activation: ActivationId,
    },
    /// A projectile was launched.
    Launched {
        /// The new projectile.
        projectile: ProjectileId,
    },
    /// A projectile hit a fighter, or else ran out of time.
    Landed {
        /// The projectile, which is gone.
        projectile: ProjectileId,
        /// Where it ended.
        position: Vec2,
        /// Whom it hit.
        target: Option<FighterId>,
    },
    /// Content asks for something to be shown or played. It has no effect on the fight.
    Cue {
        /// At whom.
        fighter: FighterId,
        /// Content's name for it.
        name: Arc<str>,
    },
}
