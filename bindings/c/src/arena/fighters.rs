//! Who is in the arena.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use affray::arena::{FighterId, FighterSpec, FighterState};

use super::{AffrayArena, AffrayFighter, AffraySubject, AffrayVec2, each};
use crate::AffrayStatus;
use crate::pointers::{array, blank_array, give, required, text};
use crate::status::{Failure, call};

/// In place of a team: a fighter's allies are the others of its owner that have none.
pub const AFFRAY_NO_TEAM: i32 = -1;
/// In place of a kind: a fighter that content says nothing about.
pub const AFFRAY_NO_KIND: i64 = -1;

/// What a fighter starts with. `affray_fighter_spec` fills one in.
#[repr(C)]
pub struct AffrayFighterSpec {
    /// The game's name for it. Fighters move, and are reported, in the order of these.
    pub subject: AffraySubject,
    /// Who holds its abilities.
    pub owner: *const c_char,
    /// The id of a `define fighter`, whose abilities, statuses and figures it gets, or `AFFRAY_NO_KIND`.
    pub kind: i64,
    /// From 0 to 255, or `AFFRAY_NO_TEAM`.
    pub team: i32,
    /// Where it stands.
    pub position: AffrayVec2,
    /// Its size, for shapes and projectiles.
    pub radius: f64,
    /// Its most health.
    pub health: f64,
    /// Its most poise.
    pub poise: f64,
    /// Its top speed.
    pub speed: f64,
    /// How fast its velocity can change.
    pub acceleration: f64,
}

/// A fighter as it stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffrayFighterState {
    /// The game's name for it.
    pub subject: AffraySubject,
    /// Where it stands.
    pub position: AffrayVec2,
    /// How it moves, in a second.
    pub velocity: AffrayVec2,
    /// Of length 1.
    pub facing: AffrayVec2,
    /// Its size.
    pub radius: f64,
    /// 0 when it is dead.
    pub health: f64,
    /// Its most health.
    pub max_health: f64,
    /// What poise it has left.
    pub poise: f64,
    /// Its most poise.
    pub max_poise: f64,
    /// Its team, or `AFFRAY_NO_TEAM`.
    pub team: i32,
    /// Whether it has a goal.
    pub is_navigating: bool,
}

impl From<FighterState<'_>> for AffrayFighterState {
    #[inline]
    fn from(state: FighterState<'_>) -> Self {
        Self {
            subject: state.subject.into(),
            position: state.position.into(),
            velocity: state.velocity.into(),
            facing: state.facing.into(),
            radius: state.radius,
            health: state.health,
            max_health: state.max_health,
            poise: state.poise,
            max_poise: state.max_poise,
            team: state.team.map_or(AFFRAY_NO_TEAM, i32::from),
            is_navigating: state.goal.is_some(),
        }
    }
}

/// A fighter of ordinary build at the origin, with no kind and no team.
#[unsafe(no_mangle)]
pub extern "C" fn affray_fighter_spec(subject: AffraySubject, owner: *const c_char) -> AffrayFighterSpec {
    let FighterSpec { position, radius, health, poise, speed, acceleration, .. } = FighterSpec::new(subject.into(), "");
    let (kind, team, position) = (AFFRAY_NO_KIND, AFFRAY_NO_TEAM, position.into());
    AffrayFighterSpec { subject, owner, kind, team, position, radius, health, poise, speed, acceleration }
}

/// A fighter's place in the game's own arrays: 0 for the first, and so on. One that is added later takes the place of
/// one that was removed.
#[unsafe(no_mangle)]
pub extern "C" fn affray_fighter_index(fighter: AffrayFighter) -> usize {
    FighterId::from(fighter).index()
}

/// Adds a fighter that is full, at rest and facing along x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_add_fighter(
    arena: AffrayArena,
    spec: Option<&AffrayFighterSpec>,
    fighter: Option<&mut MaybeUninit<AffrayFighter>>,
) -> AffrayStatus {
    call(|| {
        let given = required(spec, "spec")?;
        let &AffrayFighterSpec { radius, health, poise, speed, acceleration, .. } = given;
        let team = (given.team != AFFRAY_NO_TEAM).then(|| given.team.try_into()).transpose();
        let team = team.map_err(|_| Failure::invalid("team", "must be from 0 to 255, or AFFRAY_NO_TEAM"))?;
        let kind = (given.kind != AFFRAY_NO_KIND).then(|| given.kind.try_into()).transpose();
        let kind = kind.map_err(|_| Failure::invalid("kind", "must be a definition's id, or AFFRAY_NO_KIND"))?;
        // SAFETY: the caller's promise.
        let (owner, subject, position) = (unsafe { text(given.owner, "owner") }?, given.subject, given.position);
        let (subject, position) = (subject.into(), position.into());
        let spec = FighterSpec { subject, owner, team, position, radius, health, poise, speed, acceleration };
        give(fighter, "fighter", || {
            let added = arena.run(|arena| match kind {
                Some(kind) => arena.spawn(kind, &spec),
                None => arena.register(&spec),
            });
            added.map(Into::into)
        })
    })
}

/// Removes a fighter and its statuses. Its owner keeps its grants.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_remove_fighter(arena: AffrayArena, fighter: AffrayFighter) -> AffrayStatus {
    call(|| arena.run(|arena| arena.unregister(fighter.into())))
}

/// Gives the fighter with a subject, such as one that a script call added.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_find_fighter(
    arena: AffrayArena,
    subject: AffraySubject,
    fighter: Option<&mut MaybeUninit<AffrayFighter>>,
) -> AffrayStatus {
    call(|| give(fighter, "fighter", || arena.read(|arena| Ok(arena.fighter(subject.into())?.into()))))
}

/// Writes the state of each of `count` fighters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_read_fighters(
    arena: AffrayArena,
    fighters: *const AffrayFighter,
    count: usize,
    states: *mut AffrayFighterState,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let (fighters, states) =
            unsafe { (array(fighters, count, "fighters")?, blank_array(states, count, "states")?) };
        arena.read(|arena| {
            each(fighters, |&fighter| arena.state(fighter.into()).map(drop))?;
            for (&fighter, state) in fighters.iter().zip(states) {
                state.write(arena.state(fighter.into())?.into());
            }
            Ok(())
        })
    })
}
