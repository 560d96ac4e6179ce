//! Intents, poses and frames.

use std::mem::MaybeUninit;

use affray::arena::{MoveKind, Nanos};

use super::{AffrayArena, AffrayFighter, AffrayVec2, Open, each};
use crate::pointers::array;
use crate::status::call;
use crate::{AffrayStatus, stack};

/// Where a fighter is told to head, until it is told otherwise.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffrayIntent {
    /// Who.
    pub fighter: AffrayFighter,
    /// Of any finite length. With zero, it brakes.
    pub direction: AffrayVec2,
    /// The share of its top speed, from 0 to 1.
    pub fraction: f64,
}

/// Where the game's own physics has a fighter.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffrayPose {
    /// Who.
    pub fighter: AffrayFighter,
    /// Where it stands.
    pub position: AffrayVec2,
    /// How it moves, in a second.
    pub velocity: AffrayVec2,
    /// With zero, it faces as before.
    pub facing: AffrayVec2,
}

/// What a fighter did in a frame. One that moves to its goal has two of these.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffrayMove {
    /// Who.
    pub fighter: AffrayFighter,
    /// Where it stands now.
    pub position: AffrayVec2,
    /// Whether this says that it has reached its goal, and not that its position changed.
    pub is_arrival: bool,
}

/// A frame's moves, in the order of subjects. They are lent until this arena's next `affray_arena_advance`.
#[repr(C)]
pub struct AffrayFrame {
    /// The first of them.
    pub moves: *const AffrayMove,
    /// How many there are.
    pub count: usize,
}

/// Sets `count` intents, or none if one is refused. Each drops its fighter's goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_set_intents(
    arena: AffrayArena,
    intents: *const AffrayIntent,
    count: usize,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let intents = unsafe { array(intents, count, "intents") }?;
        arena.edit(|arena| {
            each(intents, |it| arena.check_intent(it.fighter.into(), it.direction.into(), it.fraction))?;
            each(intents, |it| arena.set_intent(it.fighter.into(), it.direction.into(), it.fraction))
        })
    })
}

/// Sets `count` poses, or none if one is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_set_poses(
    arena: AffrayArena,
    poses: *const AffrayPose,
    count: usize,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let poses = unsafe { array(poses, count, "poses") }?;
        arena.edit(|arena| {
            each(poses, |it| {
                arena.check_pose(it.fighter.into(), it.position.into(), it.velocity.into(), it.facing.into())
            })?;
            each(poses, |it| {
                arena.set_pose(it.fighter.into(), it.position.into(), it.velocity.into(), it.facing.into())
            })
        })
    })
}

/// Moves every fighter and projectile, or on any failure none. Ticks may repeat or skip, but not go back. `frame` may
/// be null, which spares listing the moves.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_advance(
    arena: AffrayArena,
    tick: u64,
    nanoseconds: i64,
    frame: Option<&mut MaybeUninit<AffrayFrame>>,
) -> AffrayStatus {
    let advance = |open: &Open| {
        // A provider runs on the host's own stack, which some runtimes insist on.
        let plan = open.runtime.plan_frame(tick, Nanos(nanoseconds))?;
        let mut arena = open.runtime.write()?;
        let arena = &mut *arena;
        let advanced = stack::for_arena(move || arena.advance_planned(plan))?;
        if let Some(frame) = frame {
            let moves = &mut open.lent.borrow_mut().moves;
            moves.clear();
            moves.extend(advanced.events().map(|event| AffrayMove {
                fighter: event.fighter.into(),
                position: event.position.into(),
                is_arrival: event.kind == MoveKind::Arrived,
            }));
            frame.write(AffrayFrame { moves: moves.as_ptr(), count: moves.len() });
        }
        Ok(())
    };
    call(|| arena.with(advance))
}
