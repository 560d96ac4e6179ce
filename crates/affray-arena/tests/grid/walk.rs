//! Asks a grid the way, cell by cell.

use affray_arena::navigation::{Goal, Grid, Steering, Traveller};
use affray_arena::{ErrorKind, Subject, Vec2};

use crate::workload::{Cell, centre, unit_layout};

pub const SUBJECT: Subject = Subject(7);

pub fn traveller(position: Vec2, goal: Vec2) -> Traveller {
    Traveller { subject: SUBJECT, position, goal: Goal { position: goal, radius: 0.0 }, tick: 0 }
}

/// The cell that a fighter is aimed at, or none if there is no route.
pub fn aim(grid: &mut Grid, position: Vec2, goal: Cell) -> Option<Cell> {
    match grid.steer(unit_layout(), &traveller(position, centre(goal))) {
        Ok(Steering::Arrived) => Some(goal),
        Ok(Steering::Moving { direction, .. }) => {
            let aim = position + direction;
            Some((aim.x.floor() as i32, aim.z.floor() as i32))
        }
        Err(error) => {
            assert_eq!((error.kind(), error.path()), (ErrorKind::NotFound, &*SUBJECT.to_string()));
            None
        }
    }
}

/// The cells from `start` to `goal`, with both ends.
pub fn route(grid: &mut Grid, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
    let (mut route, mut cell) = (vec![start], start);
    while cell != goal {
        cell = aim(grid, centre(cell), goal)?;
        route.push(cell);
        assert!(route.len() < 100_000, "the route from {start:?} to {goal:?} loops");
    }
    Some(route)
}
