//! Goals, and the providers that steer fighters to them.

use std::ffi::{CStr, c_char, c_void};

use affray::arena::navigation::{Goal, Grid, Layout, Steering, Topology, Traveller};
use affray::arena::{Error, ErrorKind, Subject};

use super::{AffrayArena, AffrayFighter, AffraySubject, AffrayVec2};
use crate::AffrayStatus;
use crate::pointers::{array, required};
use crate::status::{Failure, call};

/// A fighter that asks the way.
#[repr(C)]
pub struct AffrayTraveller {
    /// Who it is.
    pub subject: AffraySubject,
    /// Where it stands.
    pub position: AffrayVec2,
    /// Where it is going.
    pub goal: AffrayVec2,
    /// How near counts as there.
    pub radius: f64,
    /// The tick of the frame.
    pub tick: u64,
}

/// What a fighter should do in this frame.
#[repr(C)]
pub struct AffraySteering {
    /// Whether to stop where it is, and drop its goal. It starts false.
    pub has_arrived: bool,
    /// Of any finite length. It starts at zero.
    pub direction: AffrayVec2,
    /// The share of its top speed, from 0 to 1. It starts at 1.
    pub fraction: f64,
}

/// Fills in `steering` and returns null, or fails the whole frame by returning the reason, which is copied.
///
/// It is called by the thread that advances, once a frame for each fighter with a goal, in the order of subjects. It
/// may read its arena, as that was before the frame, but changing it is a conflict. It must not throw or `longjmp`.
pub type AffraySteer = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        traveller: &AffrayTraveller,
        steering: &mut AffraySteering,
    ) -> *const c_char,
>;

/// A map of square cells.
#[repr(C)]
pub struct AffrayGrid {
    /// Its cells along x, from 1 to 4,096.
    pub width: u32,
    /// Its cells along z.
    pub height: u32,
    /// The cost of entering each cell, row by row. Zero or less blocks it. They are copied.
    pub costs: *const f64,
    /// `width * height`, or 0 for a cost of 1 everywhere.
    pub cost_count: usize,
    /// Whether there are diagonal moves.
    pub has_diagonals: bool,
    /// The outer corner of cell (0, 0).
    pub origin: AffrayVec2,
    /// The side of a cell.
    pub cell_size: f64,
}

/// Gives a fighter a goal, to which each frame steers it until it is within `radius`.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_navigate_to(
    arena: AffrayArena,
    fighter: AffrayFighter,
    goal: AffrayVec2,
    radius: f64,
) -> AffrayStatus {
    call(|| arena.edit(|arena| Ok(arena.navigate_to(fighter.into(), Goal { position: goal.into(), radius })?)))
}

/// Has fighters head straight for their goals, as they do at first.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_steer_directly(arena: AffrayArena) -> AffrayStatus {
    call(|| arena.with(|open| Ok(open.runtime.steer_directly()?)))
}

/// Has a function steer them. `context` is passed to it, and must last until it is replaced or the arena is closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_steer_by(
    arena: AffrayArena,
    steer: AffraySteer,
    context: *mut c_void,
) -> AffrayStatus {
    call(|| {
        let steer = required(steer, "steer")?;
        let ask = move |&Traveller { subject, position, goal, tick }: &Traveller| {
            let traveller = AffrayTraveller {
                subject: subject.into(),
                position: position.into(),
                goal: goal.position.into(),
                radius: goal.radius,
                tick,
            };
            let mut steering = AffraySteering { has_arrived: false, direction: AffrayVec2::default(), fraction: 1.0 };
            // SAFETY: the caller's promise, of the function and of what it returns.
            if let Some(reason) = unsafe { steer(context, &traveller, &mut steering).as_ref() } {
                return Err(gave_up(subject, unsafe { CStr::from_ptr(reason) }));
            }
            let AffraySteering { has_arrived, direction, fraction } = steering;
            Ok(if has_arrived { Steering::Arrived } else { Steering::Moving { direction: direction.into(), fraction } })
        };
        arena.with(|open| Ok(open.runtime.steer_by(ask)?))
    })
}

#[cold]
fn gave_up(subject: Subject, reason: &CStr) -> Error {
    let message = format!("the navigation provider failed: {}", reason.to_string_lossy());
    Error::new(ErrorKind::Failed, subject.to_string(), message)
}

/// Has them follow the cheapest routes of a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_steer_over(arena: AffrayArena, grid: Option<&AffrayGrid>) -> AffrayStatus {
    call(|| {
        let &AffrayGrid { width, height, costs, cost_count, has_diagonals, origin, cell_size } =
            required(grid, "grid")?;
        let (layout, mut grid) = (Layout::new(origin.into(), cell_size)?, Grid::new(width, height)?);
        let width = width as usize;
        if ![0, width * height as usize].contains(&cost_count) {
            return Err(Failure::invalid(
                "cost_count",
                format!("is {cost_count}, but the grid is {width} by {height}"),
            ));
        }
        grid.set_topology(if has_diagonals { Topology::Ortho8 } else { Topology::Ortho4 });
        // SAFETY: the caller's promise.
        for (index, &cost) in unsafe { array(costs, cost_count, "costs") }?.iter().enumerate() {
            let set = grid.set_cell_cost((index % width) as i32, (index / width) as i32, cost);
            set.map_err(|error| Failure::from(error).at(index))?;
        }
        arena.with(|open| Ok(open.runtime.steer_over(grid, layout)?))
    })
}

/// Sets the cost of entering a cell of the grid that steers. It counts from the next frame.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_set_cell_cost(arena: AffrayArena, x: i32, y: i32, cost: f64) -> AffrayStatus {
    call(|| arena.with(|open| Ok(open.runtime.edit_grid(|grid| grid.set_cell_cost(x, y, cost))?)))
}
