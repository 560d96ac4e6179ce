//! Grid navigation, in fighter-steps a second with planning included, beside a search in every step by `pathfinding`.
#![allow(missing_docs, reason = "`criterion_group!` writes a public function")]

#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/grid/crowd.rs"]
mod crowd;
#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/grid/walk.rs"]
mod walk;
#[path = "../tests/grid/workload.rs"]
mod workload;

use std::hint::black_box;
use std::time::Duration;

use affray_arena::navigation::{Grid, Topology};
use affray_core::SplitMix;
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use crowd::Walkers;
use pathfinding::prelude::astar;
use workload::{Cell, Crowd, Map};

const STEPS: u64 = 60;
const ACCELERATION: f64 = 1000.0;

fn run(walkers: &mut Walkers, mut before_step: impl FnMut(&mut Grid)) {
    for _ in 0..STEPS {
        before_step(&mut walkers.navigation.grid);
        black_box(walkers.advance().unwrap());
    }
}

fn measure(
    criterion: &mut Criterion,
    name: &str,
    crowd: &Crowd,
    prepare: fn(&mut Walkers),
    mut edit: impl FnMut(&mut Grid),
) {
    let setup = || {
        let mut walkers = Walkers::new(crowd, ACCELERATION);
        prepare(&mut walkers);
        walkers
    };
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(STEPS * crowd.trips.len() as u64));
    group.bench_function(crowd.trips.len().to_string(), |bencher| {
        bencher.iter_batched_ref(setup, |walkers| run(walkers, &mut edit), BatchSize::PerIteration);
    });
}

fn measure_from_cold(criterion: &mut Criterion, name: &str, crowd: &Crowd) {
    measure(criterion, name, crowd, |_| (), |_| ());
}

/// One step of every fighter, with narrow costs so that the exact sums of the tests do not slow the peer down.
fn measure_peer(criterion: &mut Criterion, name: &str, Crowd { map, trips }: &Crowd) {
    let narrow = |cost: u128| (cost >> 30) as u32;
    let search = |start: Cell, goal: Cell| {
        let moves = |&cell: &Cell| map.moves(cell).map(|(to, cost)| (to, narrow(cost)));
        astar(&start, moves, |&cell| narrow(map.estimate(cell, goal)), |&cell| cell == goal)
    };
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(trips.len() as u64));
    group.bench_function("pathfinding", |bencher| {
        bencher.iter(|| trips.iter().map(|trip| search(trip.start, trip.goal).unwrap().0.len()).sum::<usize>());
    });
}

/// Opens a wall somewhere, and closes the one that it opened before. No route is ever cut.
fn move_a_door(map: &Map) -> impl FnMut(&mut Grid) {
    let cells = (0..map.width).flat_map(|x| (0..map.height).map(move |y| (x, y)));
    let walls: Vec<Cell> = cells.filter(|&cell| map.cost(cell) == 0).collect();
    let (mut rng, mut door) = (SplitMix(1), walls[0]);
    move |grid| {
        grid.set_blocked(door.0, door.1, true).unwrap();
        door = walls[rng.below(walls.len())];
        grid.set_blocked(door.0, door.1, false).unwrap();
    }
}

fn standard_crowds(criterion: &mut Criterion) {
    for (fighters, known_moves) in [(100, 8669), (1000, 89_696)] {
        let mut crowd = Crowd::standard(fighters);
        assert_eq!(crowd.map.costs.iter().filter(|&&cost| cost == 0).count(), 3332);
        assert_eq!(crowd.map.region((64, 64)).len(), 13_020);
        let mut grid = crowd.map.grid(1.0);
        let moves = crowd.trips.iter().map(|trip| walk::route(&mut grid, trip.start, trip.goal).unwrap().len() - 1);
        assert_eq!(moves.sum::<usize>(), known_moves);

        measure_from_cold(criterion, "own goals", &crowd);
        measure(criterion, "once planned", &crowd, |walkers| assert!(walkers.advance().is_ok()), |_| ());
        crowd.trips.iter_mut().for_each(|trip| trip.goal = (64, 64));
        measure_from_cold(criterion, "shared goal", &crowd);
        if fighters == 100 {
            measure_peer(criterion, "shared goal", &crowd);
        }
    }
    let crowd = Crowd::standard(100);
    measure_peer(criterion, "own goals", &crowd);
    measure(criterion, "own goals, edited every frame", &crowd, |_| (), move_a_door(&crowd.map));
    measure(criterion, "own goals, restored every frame", &crowd, |_| (), |grid| *grid = grid.clone());
}

fn other_maps(criterion: &mut Criterion) {
    let (mut diagonal, mut weighted, mut rng) = (Crowd::standard(100), Crowd::standard(100), SplitMix(1));
    diagonal.map.topology = Topology::Ortho8;
    weighted.map.costs.iter_mut().for_each(|cost| *cost *= 1 + rng.below(4) as u64);
    for (name, crowd) in [("ortho8", diagonal), ("weighted", weighted)] {
        measure_from_cold(criterion, name, &crowd);
        measure(criterion, &format!("{name}, edited every frame"), &crowd, |_| (), move_a_door(&crowd.map));
        measure_peer(criterion, name, &crowd);
    }
    let large = Crowd::new(2, 1024, 100);
    measure_from_cold(criterion, "1024 by 1024", &large);
    measure_peer(criterion, "1024 by 1024", &large);

    let mut largest = Crowd::standard(100);
    let mut costs = vec![1; 4096 * 4096];
    for (row, corner_row) in costs.chunks_mut(4096).zip(largest.map.costs.chunks(128)) {
        row[..128].copy_from_slice(corner_row);
    }
    largest.map = Map { width: 4096, height: 4096, costs, ..largest.map };
    measure_from_cold(criterion, "own goals in a corner of 4096 by 4096", &largest);
    let grid = largest.map.grid(1.0);
    criterion.bench_function("snapshot of 4096 by 4096", |bencher| bencher.iter(|| black_box(&grid).clone()));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = standard_crowds, other_maps
}
criterion_main!(benches);
