//! What a grid remembers never shows. Evictions are tested beside the planner, which can be given a small budget.

use affray_arena::navigation::{Grid, Topology};
use affray_core::SplitMix;

use crate::walk::{aim, route};
use crate::workload::{Map, centre};
use crate::{any_cell, any_map};

fn edit_both(map: &mut Map, grid: &mut Grid, max_cost: usize, rng: &mut SplitMix) {
    for _ in 0..[0, 1, 1, 3, 80][rng.below(5)] {
        let (cell, cost) = (any_cell(map, rng), rng.below(max_cost + 1) as u64);
        map.set_cost(cell, cost);
        grid.set_cell_cost(cell.0, cell.1, cost as f64).unwrap();
    }
    if rng.below(12) == 0 {
        map.topology = [Topology::Ortho4, Topology::Ortho8][rng.below(2)];
        grid.set_topology(map.topology);
    }
}

#[test]
fn a_warm_grid_steers_like_a_new_one_across_edits_and_rollbacks() {
    for seed in 0..60 {
        let rng = &mut SplitMix(seed);
        let max_cost = [1, 1, 5][rng.below(3)];
        let mut map = any_map(rng, max_cost);
        let mut warm = map.grid(1.0);
        let mut snapshots = Vec::new();
        let goals = [any_cell(&map, rng), any_cell(&map, rng)];
        let starts = [(); 6].map(|()| any_cell(&map, rng));
        for frame in 0..12 {
            snapshots.push((map.clone(), warm.clone()));
            if rng.below(4) == 0 {
                (map, warm) = snapshots[rng.below(snapshots.len())].clone();
            }
            edit_both(&mut map, &mut warm, max_cost, rng);
            let unused = map.grid(1.0);
            assert_eq!(warm.checksum(), unused.checksum());
            // The clones stay alive, so that none inherits the searches of another.
            let mut cold_grids = starts.map(|_| unused.clone());
            for (trip, cold) in cold_grids.iter_mut().enumerate() {
                let (start, goal) = (starts[trip], goals[trip % 2]);
                assert_eq!(route(&mut warm, start, goal), route(cold, start, goal), "seed {seed}, frame {frame}");
            }
        }
    }
}

#[test]
fn ties_do_not_depend_on_who_asked_first() {
    for seed in 0..36 {
        let rng = &mut SplitMix(seed);
        let (width, height) = if seed < 12 { (330, 200) } else { (80, 60) };
        let mut map = Map::cluttered(width, height, [0.05, 0.2, 0.35][rng.below(3)], rng);
        if seed >= 12 {
            map.topology = [Topology::Ortho4, Topology::Ortho8][rng.below(2)];
            let weighted_share = rng.below(3);
            map.costs.iter_mut().for_each(|cost| *cost *= 1 + u64::from(rng.below(8) < weighted_share));
        }
        let (mut warm, goal) = (map.grid(1.0), any_cell(&map, rng));
        let mut cold_grids = vec![map.grid(1.0); 150];
        for cold in &mut cold_grids {
            let position = centre(any_cell(&map, rng));
            assert_eq!(aim(&mut warm, position, goal), aim(cold, position, goal), "seed {seed}");
        }
    }
}

#[test]
fn the_checksum_tells_maps_apart_and_forgets_undone_edits() {
    let edits: [fn(&mut Grid); 6] = [
        |_| (),
        |grid| *grid = Grid::new(2, 3).unwrap(),
        |grid| grid.set_topology(Topology::Ortho8),
        |grid| grid.set_blocked(0, 1, true).unwrap(),
        |grid| grid.set_blocked(1, 0, true).unwrap(),
        |grid| grid.set_cell_cost(1, 0, 2.0).unwrap(),
    ];
    let mut grid = Grid::new(3, 2).unwrap();
    let checksums = edits.map(|edit| {
        let mut copy = grid.clone();
        edit(&mut copy);
        copy.checksum()
    });
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), edits.len());
    grid.set_cell_cost(1, 0, -3.0).unwrap();
    assert_eq!(grid.checksum(), checksums[4]);
    grid.set_blocked(1, 0, false).unwrap();
    assert_eq!(grid.checksum(), checksums[0]);
}

#[test]
fn a_grid_steers_on_another_thread() {
    let mut grid = Grid::new(2, 1).unwrap();
    assert_eq!(std::thread::spawn(move || aim(&mut grid, centre((0, 0)), (1, 0))).join().unwrap(), Some((1, 0)));
}
