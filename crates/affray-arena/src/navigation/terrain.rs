//! What a grid's cells cost. Copies share every row that neither has edited.

use std::sync::Arc;

use affray_core::SplitMix;

use super::cell::{Area, Cell};

/// The cost of a cell that nobody can enter.
pub(super) const BLOCKED: f64 = 0.0;
/// The cost that every cell starts with.
pub(super) const PLAIN: f64 = 1.0;
/// Above this cost, a route's sum could overflow unless it is scaled down.
const HUGE: f64 = 1e250;

/// Which moves a grid allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    /// To the four cells that share a side.
    #[default]
    Ortho4,
    /// Diagonally too, at √2 times the cost, where both cells beside the move are open.
    Ortho8,
}

/// Everything about a terrain as a whole that a search depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Profile {
    pub topology: Topology,
    pub has_weights: bool,
    pub has_cheap_cells: bool,
    pub has_huge_costs: bool,
}

#[derive(Clone)]
struct Row {
    /// A bit for each cell.
    open: Vec<u64>,
    /// Empty until one of the row's cells is given a weight.
    costs: Vec<f64>,
}

impl Row {
    #[inline]
    fn is_open(&self, x: usize) -> bool {
        self.open[x / 64] >> (x % 64) & 1 == 1
    }

    #[inline]
    fn cost(&self, x: usize) -> f64 {
        if self.is_open(x) { self.costs.get(x).copied().unwrap_or(PLAIN) } else { BLOCKED }
    }
}

#[derive(Clone)]
pub(super) struct Terrain {
    pub topology: Topology,
    bounds: Area,
    rows: Arc<[Arc<Row>]>,
    weighted_cells: u32,
    /// Those that cost less than a plain one.
    cheap_cells: u32,
    huge_cells: u32,
    /// A sum over the cells, so that an edit updates it at once and the order of edits does not show.
    digest: u64,
}

impl Terrain {
    /// Plain cells. Both sides are at least 1.
    pub fn new(width: u32, height: u32) -> Self {
        let open = (0..width).step_by(64).map(|x| u64::MAX >> (x + 64).saturating_sub(width)).collect();
        Self {
            topology: Topology::default(),
            bounds: Area { min: Cell { x: 0, y: 0 }, max: Cell { x: width as i32 - 1, y: height as i32 - 1 } },
            rows: std::iter::repeat_n(Arc::new(Row { open, costs: Vec::new() }), height as usize).collect(),
            weighted_cells: 0,
            cheap_cells: 0,
            huge_cells: 0,
            digest: 0,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// At most what the rows take: a bit for each cell, and a cost for each cell of a row with weights.
    pub fn heap_bytes(&self) -> usize {
        let (width, height) = (self.bounds.max.x as usize + 1, self.rows.len());
        height * (size_of::<Row>() + width.div_ceil(8))
            + height.min(self.weighted_cells as usize) * width * size_of::<f64>()
    }

    pub fn profile(&self) -> Profile {
        Profile {
            topology: self.topology,
            has_weights: self.weighted_cells > 0,
            has_cheap_cells: self.cheap_cells > 0,
            has_huge_costs: self.huge_cells > 0,
        }
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && self.rows[cell.y as usize].is_open(cell.x as usize)
    }

    /// A row's open cells, 64 to a word.
    pub fn open_words(&self, y: i32) -> &[u64] {
        &self.rows[y as usize].open
    }

    /// The cost of entering a cell within the bounds.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.rows[cell.y as usize].cost(cell.x as usize)
    }

    /// Gives a cell within the bounds a positive cost or [`BLOCKED`], and says whether that changed it.
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> bool {
        let old = self.cost(cell);
        if old == cost {
            return false;
        }
        let is_weight = |cost| cost != BLOCKED && cost != PLAIN;
        let recount = |count: &mut u32, counts: fn(f64) -> bool| {
            *count = *count + u32::from(counts(cost)) - u32::from(counts(old));
        };
        recount(&mut self.weighted_cells, is_weight);
        recount(&mut self.cheap_cells, |cost| cost != BLOCKED && cost < PLAIN);
        recount(&mut self.huge_cells, |cost| cost > HUGE);
        let share = |cost: f64| mix(cell.key().into(), cost.to_bits());
        self.digest = self.digest.wrapping_add(share(cost)).wrapping_sub(share(old));

        let x = cell.x as usize;
        let row = Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[cell.y as usize]);
        row.open[x / 64] = row.open[x / 64] & !(1 << (x % 64)) | u64::from(cost != BLOCKED) << (x % 64);
        if is_weight(cost) || !row.costs.is_empty() {
            row.costs.resize(self.bounds.max.x as usize + 1, PLAIN);
            row.costs[x] = cost;
        }
        true
    }

    /// The cells that cost something else in another terrain of the same size.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Cell> {
        let rows = if Arc::ptr_eq(&self.rows, &other.rows) { &[] } else { &*self.rows };
        (0..)
            .zip(rows.iter().zip(&*other.rows))
            .filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs))
            .flat_map(|(y, _)| (0..=self.bounds.max.x).map(move |x| Cell { x, y }))
            .filter(|&cell| self.cost(cell) != other.cost(cell))
    }

    pub fn checksum(&self) -> u64 {
        mix(mix(self.bounds.max.key().into(), self.topology as u64), self.digest)
    }
}

fn mix(first: u64, second: u64) -> u64 {
    SplitMix::stream(first, second).0
}
