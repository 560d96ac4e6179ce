//! Aims, edits and refusals on small maps.

use affray_arena::navigation::{Grid, Layout, Steering, Topology};
use affray_arena::{ErrorKind, Result, Vec2};

use crate::drawn;
use crate::walk::{SUBJECT, aim, route, traveller};
use crate::workload::{centre, unit_layout};

fn moving(x: f64, z: f64) -> Result<Steering> {
    Ok(Steering::Moving { direction: Vec2::new(x, z), fraction: 1.0 })
}

#[track_caller]
fn assert_invalid<T: std::fmt::Debug>(result: Result<T>, path: &str) {
    let error = result.unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::InvalidArgument, path));
}

#[test]
fn the_aim_is_the_next_centre_and_then_the_goal_itself() {
    let (mut grid, layout) = (drawn(&["..."]), Layout::new(Vec2::new(-20.0, -8.0), 8.0).unwrap());
    let goal = Vec2::new(3.0, -7.0);
    assert_eq!(grid.steer(layout, &traveller(Vec2::new(-12.5, -1.375), goal)), moving(4.5, -2.625));
    assert_eq!(grid.steer(layout, &traveller(Vec2::new(-4.0, -8.0), goal)), moving(7.0, 1.0));
}

#[test]
fn edits_count_on_the_next_step() {
    let mut grid = drawn(&[".....", ".###.", "....."]);
    for (cost, next) in [(1.0, (1, 0)), (0.0, (0, 1)), (1.0, (1, 0)), (4.5, (1, 0)), (5.5, (0, 1))] {
        grid.set_cell_cost(2, 0, cost).unwrap();
        assert_eq!(aim(&mut grid, centre((0, 0)), (4, 0)), Some(next));
        assert_eq!(grid.is_walkable(2, 0), cost > 0.0);
    }
}

#[test]
fn diagonals_never_cut_a_corner() {
    for (top, cells) in [("..", 2), (".#", 3)] {
        let mut grid = drawn(&[top, ".."]);
        grid.set_topology(Topology::Ortho8);
        assert_eq!(route(&mut grid, (0, 0), (1, 1)).unwrap().len(), cells);
    }
}

#[test]
fn a_sealed_blocked_or_outside_goal_is_not_found_unless_within_the_radius() {
    let mut grid = drawn(&[".#."]);
    for goal in [(2, 0), (1, 0), (-1, 0), (0, 1), (65_536, 0)] {
        assert_eq!(aim(&mut grid, centre((0, 0)), goal), None);
    }
    assert_eq!(aim(&mut grid, Vec2::new(1.1, 0.1), (1, 0)), None);
    let mut near = traveller(centre((0, 0)), centre((1, 0)));
    near.goal.radius = 1.0;
    assert_eq!(grid.steer(unit_layout(), &near), Ok(Steering::Arrived));
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    assert_invalid(Grid::new(0, 4), "width");
    assert_invalid(Grid::new(4, 4097), "height");
    for (x, cell_size) in [(0.0, 0.0), (0.0, -1.0), (0.0, f64::INFINITY), (f64::NAN, 1.0)] {
        assert_invalid(Layout::new(Vec2::new(x, 0.0), cell_size), "config");
    }
    let mut grid = drawn(&[".."]);
    assert_invalid(grid.set_blocked(2, 0, true), "x");
    assert_invalid(grid.set_blocked(0, -1, true), "y");
    for cost in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_invalid(grid.set_cell_cost(0, 0, cost), "cost");
    }
    for far in [Vec2::new(2_147_483_648.0, 0.0), Vec2::new(0.0, -2_147_483_648.5), Vec2::new(f64::NAN, 0.0)] {
        assert_invalid(grid.steer(unit_layout(), &traveller(far, Vec2::ZERO)), &SUBJECT.to_string());
        assert_invalid(grid.steer(unit_layout(), &traveller(Vec2::ZERO, far)), &SUBJECT.to_string());
    }
    assert_eq!(grid.checksum(), drawn(&[".."]).checksum());
    assert!(!grid.is_walkable(-1, 0));
}
