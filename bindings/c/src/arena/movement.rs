//! Intents, poses and frames.

use std::mem::MaybeUninit;

use affray::arena::{Frame, MoveKind, Nanos};

use super::{AffrayArena, AffrayFighter, AffrayFound, AffrayVec2, Lent, Open, each};
use crate::pointers::{array, blank_array};
use crate::status::{Failure, Result, call};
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
        let intent_of = |it: &AffrayIntent| (it.fighter.into(), it.direction.into(), it.fraction);
        arena.edit(|arena| {
            arena.set_intents(intents, intent_of).map_err(|(index, error)| Failure::from(error).at(index))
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

impl Open {
    #[inline]
    fn advance(&self, tick: u64, nanoseconds: i64, read: impl FnOnce(Frame<'_>, &mut Lent)) -> Result {
        // A provider runs on the host's own stack, which some runtimes insist on.
        let plan = self.runtime.plan_frame(tick, Nanos(nanoseconds))?;
        let arena = &mut *self.runtime.write()?;
        read(stack::with_room(move || arena.advance_planned(plan))?, &mut self.lent.borrow_mut());
        Ok(())
    }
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
    let list = |advanced: Frame<'_>, Lent { moves, .. }: &mut Lent| {
        let Some(frame) = frame else { return };
        moves.clear();
        moves.extend(advanced.events().map(|event| AffrayMove {
            fighter: event.fighter.into(),
            position: event.position.into(),
            is_arrival: event.kind == MoveKind::Arrived,
        }));
        frame.write(AffrayFrame { moves: moves.as_ptr(), count: moves.len() });
    };
    call(|| arena.with(|open| open.advance(tick, nanoseconds, list)))
}

/// The same, but faster: it writes where each fighter that moved now stands into the game's own array, at its
/// `affray_fighter_index`. `count` is at least the most fighters that the arena has held at once.
///
/// `arrivals`, which may be null, gets those that reached their goals, until this arena's next such call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_advance_into(
    arena: AffrayArena,
    tick: u64,
    nanoseconds: i64,
    positions: *mut AffrayVec2,
    count: usize,
    arrivals: Option<&mut MaybeUninit<AffrayFound>>,
) -> AffrayStatus {
    let write = |advanced: Frame<'_>, Lent { arrived, .. }: &mut Lent| {
        arrived.clear();
        advanced.events().for_each(|event| match event.kind {
            // SAFETY: the index is below `count`. No slice is held, as a provider may read the array.
            MoveKind::Moved => unsafe { positions.add(event.fighter.index()).write(event.position.into()) },
            MoveKind::Arrived => arrived.push(event.fighter.into()),
        });
        if let Some(arrivals) = arrivals {
            arrivals.write(AffrayFound { fighters: arrived.as_ptr(), count: arrived.len() });
        }
    };
    let advance = |open: &Open| {
        // SAFETY: the caller's promise.
        let (room, needed) =
            (unsafe { blank_array(positions, count, "positions") }?.len(), open.runtime.read()?.fighter_slots());
        if room < needed {
            return Err(Failure::invalid("count", format!("is {count}, but the arena has held {needed} fighters")));
        }
        open.advance(tick, nanoseconds, write)
    };
    call(|| arena.with(advance))
}
