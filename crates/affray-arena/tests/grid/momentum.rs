//! Fighters that are carried into walls, or off the grid.

use affray_arena::Vec2;
use affray_arena::navigation::Topology;

use crate::crowd::Walkers;
use crate::drawn;
use crate::walk::{aim, route};
use crate::workload::{Crowd, centre};

#[test]
fn a_fighter_leaves_a_thin_wall_by_the_nearer_side() {
    let mut grid = drawn(&[".#.", ".#.", "..."]);
    assert_eq!(aim(&mut grid, Vec2::new(1.2, 0.5), (2, 0)), Some((0, 0)));
    assert_eq!(aim(&mut grid, Vec2::new(1.8, 0.5), (2, 0)), Some((2, 0)));
}

#[test]
fn a_fighter_passes_over_an_exit_that_leads_nowhere() {
    assert_eq!(aim(&mut drawn(&[".#.."]), Vec2::new(1.1, 0.5), (3, 0)), Some((2, 0)));
    assert_eq!(route(&mut drawn(&[".##."]), (1, 0), (3, 0)), Some(vec![(1, 0), (2, 0), (3, 0)]));
}

#[test]
fn a_fighter_comes_back_from_deep_in_a_wall_or_off_the_edge() {
    let mut grid = drawn(&["..####", "######"]);
    for (start, moves) in [((5, 1), 6), ((-3, 0), 3), ((1, -20), 21), ((-1, -1), 2)] {
        assert_eq!(route(&mut grid, start, (0, 0)).map(|route| route.len() - 1), Some(moves));
    }
}

#[test]
fn a_wall_is_no_way_to_a_sealed_goal() {
    assert_eq!(aim(&mut drawn(&["#.#."]), centre((0, 0)), (3, 0)), None);
    assert_eq!(aim(&mut drawn(&[".####."]), centre((1, 0)), (5, 0)), None);
    assert_eq!(aim(&mut drawn(&[".##"]), centre((1, 0)), (2, 0)), None);
}

#[test]
fn a_fighter_far_from_the_grid_is_lost() {
    for start in [(-65, 0), (i32::MAX, i32::MIN)] {
        assert_eq!(aim(&mut drawn(&["."]), centre(start), (0, 0)), None);
    }
}

#[test]
fn a_crowd_that_brakes_slowly_hits_walls_and_still_arrives() {
    for (topology, fighters) in [(Topology::Ortho4, 1000), (Topology::Ortho8, 100)] {
        let mut crowd = Crowd::standard(fighters);
        crowd.map.topology = topology;
        let mut walkers = Walkers::new(&crowd, 18.0);
        let mut steps_in_walls = 0;
        for _ in 0..4000 {
            walkers.advance().unwrap();
            let is_in_wall = |at: &Vec2| crowd.map.cost((at.x.floor() as i32, at.z.floor() as i32)) == 0;
            steps_in_walls += walkers.under_way().filter(is_in_wall).count();
        }
        assert_eq!(walkers.under_way().count(), 0);
        assert!(steps_in_walls > 0);
    }
}
