//! Hits and shapes.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use affray::arena::{Amounts, DamageKind, Defence, Hit, Outcome, Reaction, Shape};

use super::{AffrayArena, AffrayFighter, AffrayVec2, Lent, Open};
use crate::AffrayStatus;
use crate::pointers::{give, required, text};
use crate::status::call;

/// Damage to deal. Zeros stand for no source, physical damage and no push.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AffrayHit {
    /// Who deals it, if a fighter does.
    pub source: AffrayFighter,
    /// Who takes it.
    pub target: AffrayFighter,
    /// From `affray_arena_damage_type`.
    pub damage_type: u16,
    /// The damage to health.
    pub health: f64,
    /// The damage to poise.
    pub poise: f64,
    /// The push, as x, y and z. It is only reported: the game moves the fighter.
    pub knockback: [f64; 3],
}

/// How a fighter takes a hit.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum AffrayReaction {
    /// Not at all.
    #[default]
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

/// What stops a whole hit.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum AffrayDefence {
    /// Nothing.
    #[default]
    None,
    /// The hit is blocked.
    Guard,
    /// The hit is turned aside.
    Parry,
    /// The hit passes through.
    Invulnerable,
}

/// What a hit did.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AffrayOutcome {
    /// The hit as it landed: its type after handlers, and what the target lost.
    pub applied: AffrayHit,
    /// The target's health just after it.
    pub health: f64,
    /// The target's poise just after it.
    pub poise: f64,
    /// How the target took it.
    pub reaction: AffrayReaction,
    /// What stopped it.
    pub defence: AffrayDefence,
}

impl From<Outcome> for AffrayOutcome {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        let (Amounts { health, poise, knockback }, damage_type) = (outcome.applied, outcome.kind.0);
        let (source, target) = (outcome.source.into(), outcome.target.into());
        Self {
            applied: AffrayHit { source, target, damage_type, health, poise, knockback },
            health: outcome.health,
            poise: outcome.poise,
            reaction: match outcome.reaction {
                Reaction::None => AffrayReaction::None,
                Reaction::Flinch => AffrayReaction::Flinch,
                Reaction::Stagger => AffrayReaction::Stagger,
                Reaction::Knockdown => AffrayReaction::Knockdown,
                Reaction::Death => AffrayReaction::Death,
            },
            defence: match outcome.defence {
                None => AffrayDefence::None,
                Some(Defence::Guard) => AffrayDefence::Guard,
                Some(Defence::Parry) => AffrayDefence::Parry,
                Some(Defence::Invulnerable) => AffrayDefence::Invulnerable,
            },
        }
    }
}

/// Some fighters, in the order of subjects. They are lent until the same function next succeeds on this arena.
#[repr(C)]
pub struct AffrayFound {
    /// The first of them.
    pub fighters: *const AffrayFighter,
    /// How many there are.
    pub count: usize,
}

/// Gives the number that hits carry for a tag such as "Damage.Fire". It is part of the state, so a snapshot from before
/// it was first asked for does not have it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_damage_type(
    arena: AffrayArena,
    tag: *const c_char,
    damage_type: Option<&mut MaybeUninit<u16>>,
) -> AffrayStatus {
    // SAFETY: the caller's promise.
    call(|| {
        give(damage_type, "damage_type", || arena.edit(|arena| Ok(arena.damage_kind(unsafe { text(tag, "tag") }?)?.0)))
    })
}

/// Deals a hit. `outcome` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_apply_damage(
    arena: AffrayArena,
    hit: Option<&AffrayHit>,
    outcome: Option<&mut MaybeUninit<AffrayOutcome>>,
) -> AffrayStatus {
    call(|| {
        let &AffrayHit { source, target, damage_type, health, poise, knockback } = required(hit, "hit")?;
        let (source, amounts) = ((source.id != 0).then(|| source.into()), Amounts { health, poise, knockback });
        let hit = Hit { source, target: target.into(), kind: DamageKind(damage_type), amounts };
        let dealt = arena.run(|arena| arena.apply_damage(&hit))?;
        outcome.map(|out| out.write(dealt.into()));
        Ok(())
    })
}

/// Finds the fighters, living or dead, in the part of a circle that lies within half of `degrees` of a direction. 360
/// degrees is the whole circle.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_fighters_in_arc(
    arena: AffrayArena,
    centre: AffrayVec2,
    radius: f64,
    direction: AffrayVec2,
    degrees: f64,
    found: Option<&mut MaybeUninit<AffrayFound>>,
) -> AffrayStatus {
    let find = |open: &Open| {
        let Lent { found, in_shape, .. } = &mut *open.lent.borrow_mut();
        open.runtime.find(&Shape::arc(centre.into(), radius, direction.into(), degrees)?, found)?;
        in_shape.clear();
        in_shape.extend(found.iter().map(|&fighter| AffrayFighter::from(fighter)));
        Ok(AffrayFound { fighters: in_shape.as_ptr(), count: in_shape.len() })
    };
    call(|| give(found, "found", || arena.with(find)))
}
