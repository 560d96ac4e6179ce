//! A crowd on a cluttered map, and a plain copy of a map for `pathfinding` to search. The benchmark uses both too.

use affray_arena::navigation::{Grid, GridNavigation, Layout, Topology};
use affray_arena::{Subject, Vec2};
use affray_core::SplitMix;
use pathfinding::prelude::bfs_reach;

pub type Cell = (i32, i32);

/// `pathfinding` needs whole costs. This is a straight move's share of a cell's cost, and a diagonal one's.
const STRAIGHT: u128 = 1 << 40;
const DIAGONAL: u128 = (STRAIGHT as f64 * std::f64::consts::SQRT_2) as u128;

pub fn centre((x, y): Cell) -> Vec2 {
    Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

pub fn unit_layout() -> Layout {
    Layout::new(Vec2::ZERO, 1.0).unwrap()
}

#[derive(Clone)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    pub topology: Topology,
    /// Row by row. Zero is blocked.
    pub costs: Vec<u64>,
}

impl Map {
    pub fn cluttered(width: i32, height: i32, blocked_share: f64, rng: &mut SplitMix) -> Self {
        let mut is_open = || (rng.draw() >> 11) as f64 / (1u64 << 53) as f64 >= blocked_share;
        let costs = (0..width * height).map(|_| u64::from(is_open())).collect();
        Self { width, height, topology: Topology::Ortho4, costs }
    }

    pub fn cost(&self, (x, y): Cell) -> u64 {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.costs[(y * self.width + x) as usize] } else { 0 }
    }

    pub fn set_cost(&mut self, (x, y): Cell, cost: u64) {
        self.costs[(y * self.width + x) as usize] = cost;
    }

    /// The same map, with every cost multiplied by `scale`.
    pub fn grid(&self, scale: f64) -> Grid {
        let mut grid = Grid::new(self.width as u32, self.height as u32).unwrap();
        grid.set_topology(self.topology);
        for (index, &cost) in (0..).zip(&self.costs) {
            grid.set_cell_cost(index % self.width, index / self.width, cost as f64 * scale).unwrap();
        }
        grid
    }

    pub fn navigation(&self) -> GridNavigation {
        GridNavigation { grid: self.grid(1.0), layout: unit_layout() }
    }

    /// The allowed moves from a cell, and their costs.
    pub fn moves(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u128)> {
        const OFFSETS: [Cell; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let count = if self.topology == Topology::Ortho8 { 8 } else { 4 };
        OFFSETS[..count].iter().filter_map(move |&(dx, dy)| {
            let (to, is_straight) = ((x + dx, y + dy), dx * dy == 0);
            let cost = u128::from(self.cost(to));
            let is_allowed = cost > 0 && (is_straight || self.cost((to.0, y)) > 0 && self.cost((x, to.1)) > 0);
            is_allowed.then_some((to, cost * if is_straight { STRAIGHT } else { DIAGONAL }))
        })
    }

    /// What a trip would cost on plain, open ground.
    pub fn estimate(&self, from: Cell, goal: Cell) -> u128 {
        let corner = if self.topology == Topology::Ortho8 { DIAGONAL - STRAIGHT } else { STRAIGHT };
        let (across, down) = (u128::from(from.0.abs_diff(goal.0)), u128::from(from.1.abs_diff(goal.1)));
        across.max(down) * STRAIGHT + across.min(down) * corner
    }

    /// The cells connected to one, row by row.
    pub fn region(&self, cell: Cell) -> Vec<Cell> {
        let mut region: Vec<Cell> = bfs_reach(cell, |&cell| self.moves(cell).map(|(to, _)| to)).collect();
        region.sort_by_key(|&(x, y)| (y, x));
        region
    }
}

#[derive(Clone, Copy)]
pub struct Trip {
    pub subject: Subject,
    pub start: Cell,
    pub goal: Cell,
}

/// A square map with a fifth of its cells blocked, and trips between cells that are connected to its middle.
#[derive(Clone)]
pub struct Crowd {
    pub map: Map,
    pub trips: Vec<Trip>,
}

impl Crowd {
    pub fn new(seed: u64, side: i32, fighters: usize) -> Self {
        let mut rng = SplitMix(seed);
        let mut map = Map::cluttered(side, side, 0.2, &mut rng);
        map.set_cost((side / 2, side / 2), 1);
        let region = map.region((side / 2, side / 2));
        let trip = |_| {
            let subject = Subject(u128::from(rng.draw()) << 64 | u128::from(rng.draw()));
            let [start, goal] = [(); 2].map(|()| region[(rng.draw() % region.len() as u64) as usize]);
            Trip { subject, start, goal }
        };
        Self { trips: (0..fighters).map(trip).collect(), map }
    }

    /// The crowd that the published figures are measured on.
    pub fn standard(fighters: usize) -> Self {
        Self::new(2, 128, fighters)
    }
}
