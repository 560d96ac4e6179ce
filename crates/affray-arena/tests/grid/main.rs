//! Grid navigation, through the public interface.

mod caches;
mod crowd;
mod momentum;
mod routes;
mod rules;
mod walk;
mod workload;

use affray_arena::navigation::Grid;
use affray_core::SplitMix;
use workload::{Cell, Map};

/// The first row is y = 0, and `#` is blocked.
fn drawn(rows: &[&str]) -> Grid {
    let mut grid = Grid::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(row.chars()) {
            grid.set_blocked(x, y, mark == '#').unwrap();
        }
    }
    grid
}

fn any_cell(map: &Map, rng: &mut SplitMix) -> Cell {
    (rng.below(map.width as usize) as i32, rng.below(map.height as usize) as i32)
}

/// From open ground to a maze of pockets, with some long walls, and up to four words wide.
fn any_map(rng: &mut SplitMix, max_cost: usize) -> Map {
    let (width, height) = ([1, 7, 63, 64, 65, 128, 200][rng.below(7)], [1, 9, 40, 90][rng.below(4)]);
    let mut map = Map::cluttered(width, height, [0.0, 0.1, 0.25, 0.38][rng.below(4)], rng);
    for _ in 0..rng.below(5) {
        let ((x, y), length, is_upright) = (any_cell(&map, rng), rng.below(90) as i32, rng.below(2) == 0);
        for along in 0..length {
            map.set_cost(if is_upright { (x, (y + along) % height) } else { ((x + along) % width, y) }, 0);
        }
    }
    for cost in &mut map.costs {
        *cost *= [1, 1 + rng.below(max_cost) as u64][rng.below(2)];
    }
    map
}
