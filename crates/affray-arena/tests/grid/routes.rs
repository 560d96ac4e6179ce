//! Routes cost what `pathfinding` finds.

use affray_arena::navigation::{Grid, Topology};
use affray_core::SplitMix;
use pathfinding::prelude::astar;

use crate::walk::route;
use crate::workload::{Cell, Crowd, Map};
use crate::{any_cell, any_map};

/// Panics at a move that the map does not allow.
fn cost_of(map: &Map, route: &[Cell]) -> u128 {
    route.windows(2).map(|pair| map.moves(pair[0]).find(|&(to, _)| to == pair[1]).unwrap().1).sum()
}

fn cheapest(map: &Map, start: Cell, goal: Cell) -> Option<u128> {
    astar(&start, |&cell| map.moves(cell), |&cell| map.estimate(cell, goal), |&cell| cell == goal).map(|(_, cost)| cost)
}

fn assert_cheapest(topology: Topology, seeds: u64, scale: f64, make_map: impl Fn(&mut SplitMix) -> Map) {
    let mut routes_found = 0;
    for seed in 0..seeds {
        let rng = &mut SplitMix(seed);
        let map = Map { topology, ..make_map(rng) };
        let (mut grid, goals) = (map.grid(scale), [any_cell(&map, rng), any_cell(&map, rng)]);
        for trip in 0..8 {
            let (start, goal) = (any_cell(&map, rng), goals[trip % 2]);
            if map.cost(start) > 0 {
                let cost = route(&mut grid, start, goal).map(|route| cost_of(&map, &route));
                assert_eq!(cost, cheapest(&map, start, goal), "seed {seed}, trip {trip}");
                routes_found += u64::from(cost.is_some());
            }
        }
    }
    assert!(routes_found > seeds);
}

#[test]
fn routes_without_weights_are_shortest() {
    assert_cheapest(Topology::Ortho4, 400, 1.0, |rng| any_map(rng, 1));
    assert_cheapest(Topology::Ortho8, 60, 1.0, |rng| any_map(rng, 1));
}

#[test]
fn weighted_routes_are_cheapest_at_any_scale() {
    for scale in [1.0, 0.125, f64::from_bits(1), 2f64.powi(1019)] {
        assert_cheapest(Topology::Ortho4, 30, scale, |rng| any_map(rng, 16));
        assert_cheapest(Topology::Ortho8, 30, scale, |rng| any_map(rng, 16));
    }
}

#[test]
fn small_costs_still_count_beside_huge_ones() {
    assert_cheapest(Topology::Ortho4, 40, 1.0, |rng| {
        let mut map = any_map(rng, 4);
        for y in 0..map.height {
            map.set_cost((map.width / 2, y), 1 << 62);
        }
        map
    });
}

#[test]
fn a_mix_of_extreme_costs_never_loops() {
    let costs = [f64::from_bits(1), 1e-300, 0.1, 1.0, 1e17, 1e300, f64::MAX];
    for seed in 0..40 {
        let (mut rng, mut grid) = (SplitMix(seed), Grid::new(24, 24).unwrap());
        grid.set_topology([Topology::Ortho4, Topology::Ortho8][rng.below(2)]);
        for index in 0..24 * 24 {
            grid.set_cell_cost(index % 24, index / 24, costs[rng.below(costs.len())]).unwrap();
        }
        assert!(route(&mut grid, (0, 0), (23, 23)).is_some());
    }
}

#[test]
fn a_detour_across_the_largest_grid_is_found() {
    let mut grid = Grid::new(4096, 4096).unwrap();
    for x in 1..4096 {
        grid.set_blocked(x, 4094, true).unwrap();
    }
    assert_eq!(route(&mut grid, (4095, 4093), (4095, 4095)).unwrap().len(), 2 * 4095 + 3);
}

#[test]
fn the_standard_crowd_has_its_known_map_and_routes() {
    let Crowd { map, trips } = Crowd::standard(1000);
    assert_eq!((map.costs.iter().filter(|&&cost| cost == 0).count(), map.region((64, 64)).len()), (3332, 13_020));
    let mut grid = map.grid(1.0);
    let moves: Vec<_> = trips.iter().map(|trip| route(&mut grid, trip.start, trip.goal).unwrap().len() - 1).collect();
    assert_eq!((moves[..100].iter().sum(), moves.iter().sum()), (8669usize, 89_696usize));
}
