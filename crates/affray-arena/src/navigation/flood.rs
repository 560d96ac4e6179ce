//! The routes to one goal on a grid with weights or diagonals: Dijkstra's search, outward from the goal.
//!
//! A move costs what the cell it enters costs, so a reached cell makes one offer to all its straight neighbours, and
//! one to all its diagonal ones. Offers are taken cheapest first, so a cell's first offer is its best, and the cell
//! needs to keep only a step. A step leads to a cell that was reached earlier: no rounding can make a loop. The order
//! depends on nothing but the terrain and the goal, so it does not matter where the search pauses.
//!
//! A flood first leaves out the cells that are too far off one fighter's way. All cheapest routes from a cell in focus
//! stay in focus, so its step is the same as without one.

use std::f64::consts::SQRT_2;

use super::cell::{Area, Cell, Step, ones};
use super::offers::{Offer, Offers, Total};
use super::terrain::{BLOCKED, PLAIN, Terrain, Topology};

/// Marks are kept in square blocks of this side, which are made when the search first enters them.
const BLOCK_SIDE: usize = 64;
const UNSEEN: u8 = 0;
const CLOSED: u8 = 1;
const OUT_OF_FOCUS: u8 = 2;
/// This bit is set in the mark of a reached cell, and the lower ones are its step.
const REACHED: u8 = 8;

const TWO_TO_THE_64: f64 = 18_446_744_073_709_551_616.0;

/// How many times the estimate of its trip a first focus allows a route to cost, and a last one.
const FIRST_STRETCH: f64 = 1.25;
const LAST_STRETCH: f64 = 2.0;

/// Confines a flood to the cells that could lie on a route from one fighter within some cost.
#[derive(Clone, Copy)]
struct Focus {
    from: Cell,
    stretch: f64,
    limit: f64,
}

impl Focus {
    /// There is none where cells cost less than the estimate assumes.
    fn new(terrain: &Terrain, from: Cell, goal: Cell, stretch: f64) -> Option<Self> {
        const ROOM_TO_TURN: f64 = 4.0;
        let limit = estimate(terrain.topology, from, goal) * stretch + ROOM_TO_TURN;
        (!terrain.profile().has_cheap_cells).then_some(Self { from, stretch, limit })
    }
}

/// A little less than a trip costs at least, so that rounding cannot cut a route to a cell that is itself in focus.
#[inline]
fn estimate(topology: Topology, from: Cell, to: Cell) -> f64 {
    let (across, down) = ((from.x - to.x).abs(), (from.y - to.y).abs());
    let corner = if topology == Topology::Ortho8 { SQRT_2 - 1.0 } else { 1.0 };
    (f64::from(across.max(down)) + f64::from(across.min(down)) * corner) * 0.999
}

pub(super) struct Flood {
    goal: Cell,
    focus: Option<Focus>,
    bounds: Area,
    blocks_across: usize,
    /// For each block of the grid, 0 or its place in `blocks`, counted from 1.
    directory: Vec<u16>,
    blocks: Vec<[u8; BLOCK_SIDE * BLOCK_SIDE]>,
    offers: Offers,
    /// A power of two that keeps totals clear of overflow, or else of the coarse numbers next to zero.
    scale: f64,
}

impl Flood {
    /// Starts with a focus on a fighter at `from`. Both cells are open.
    pub fn new(terrain: &Terrain, from: Cell, goal: Cell) -> Self {
        Self::focused(terrain, goal, Focus::new(terrain, from, goal, FIRST_STRETCH))
    }

    fn focused(terrain: &Terrain, goal: Cell, focus: Option<Focus>) -> Self {
        let bounds = terrain.bounds();
        let [blocks_across, blocks_down] = [bounds.max.x, bounds.max.y].map(|last| last as usize / BLOCK_SIDE + 1);
        let mut flood = Self {
            goal,
            focus,
            bounds,
            blocks_across,
            directory: vec![0; blocks_across * blocks_down],
            blocks: Vec::new(),
            offers: Offers::default(),
            scale: if terrain.profile().has_huge_costs { 1.0 / TWO_TO_THE_64 } else { TWO_TO_THE_64 },
        };
        flood.visit(terrain, goal, Step::WEST, Total::default());
        flood
    }

    /// The first step from a cell, if it has been found already.
    #[inline]
    pub fn known_step(&self, from: Cell) -> Option<Step> {
        let mark = self.mark(from);
        (mark & REACHED != 0).then_some(Step(mark & !REACHED))
    }

    /// Searches on until a cell has its first step, or cannot have one.
    pub fn find_step(&mut self, terrain: &Terrain, from: Cell) -> Option<Step> {
        loop {
            while self.mark(from) == UNSEEN
                && let Some(offer) = self.offers.take_cheapest()
            {
                self.take(terrain, offer);
            }
            let (None, Some(focus)) = (self.known_step(from), self.focus) else { return self.known_step(from) };
            // A second asker suggests a shared goal, which one whole flood serves best.
            let may_widen = focus.from == from && focus.stretch < LAST_STRETCH;
            let wider = Focus::new(terrain, from, self.goal, LAST_STRETCH).filter(|_| may_widen);
            *self = Self::focused(terrain, self.goal, wider);
        }
    }

    /// Whether an edit of this cell spoils the flood.
    pub fn depends_on(&self, cell: Cell) -> bool {
        self.mark(cell) != UNSEEN
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.directory) + self.blocks.capacity() * BLOCK_SIDE * BLOCK_SIDE + self.offers.heap_bytes()
    }

    /// A cell's block in the directory, and its place in the block.
    #[inline]
    fn locate(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (y / BLOCK_SIDE * self.blocks_across + x / BLOCK_SIDE, y % BLOCK_SIDE * BLOCK_SIDE + x % BLOCK_SIDE)
    }

    #[inline]
    fn mark(&self, cell: Cell) -> u8 {
        if !self.bounds.contains(cell) {
            return CLOSED;
        }
        let (block, place) = self.locate(cell);
        usize::from(self.directory[block]).checked_sub(1).map_or(UNSEEN, |block| self.blocks[block][place])
    }

    /// The marks of a cell's neighbours, by step.
    #[inline]
    fn marks_around(&self, cell: Cell) -> [u8; 8] {
        let is_inner = |at: i32, last: i32| at < last && (1..BLOCK_SIDE - 1).contains(&(at as usize % BLOCK_SIDE));
        let neighbour = |step: usize| cell.after(Step(step as u8));
        if !(is_inner(cell.x, self.bounds.max.x) && is_inner(cell.y, self.bounds.max.y)) {
            return std::array::from_fn(|step| self.mark(neighbour(step)));
        }
        let block = &self.blocks[usize::from(self.directory[self.locate(cell).0]) - 1];
        std::array::from_fn(|step| block[self.locate(neighbour(step)).1])
    }

    #[inline]
    fn take(&mut self, terrain: &Terrain, offer: Offer) {
        let (cell, total, is_diagonal) = (offer.cell(), offer.total, offer.is_diagonal());
        let mut marks = self.marks_around(cell);
        let steps = if is_diagonal { usable_diagonals(marks) } else { unseen_sides(marks) };
        for index in ones(steps) {
            let step = Step(index as u8);
            marks[index] = self.visit(terrain, cell.after(step), step.reversed(), total);
        }
        if !is_diagonal && terrain.topology == Topology::Ortho8 && usable_diagonals(marks) != 0 {
            self.offer(cell, terrain.cost(cell), total, true);
        }
    }

    /// Marks an unseen cell, whose route starts with `step` and costs `total`, and returns the mark.
    #[inline]
    fn visit(&mut self, terrain: &Terrain, cell: Cell, step: Step, total: Total) -> u8 {
        let is_beyond =
            |focus: Focus| total.rounded > (focus.limit - estimate(terrain.topology, focus.from, cell)) * self.scale;
        let cost = terrain.cost(cell);
        let mark = if cost == BLOCKED {
            CLOSED
        } else if self.focus.is_some_and(is_beyond) {
            OUT_OF_FOCUS
        } else {
            self.offer(cell, cost, total, false);
            REACHED | step.0
        };
        let (block, place) = self.locate(cell);
        if self.directory[block] == 0 {
            self.add_block(block);
        }
        self.blocks[usize::from(self.directory[block]) - 1][place] = mark;
        mark
    }

    #[cold]
    fn add_block(&mut self, block: usize) {
        self.blocks.push([UNSEEN; BLOCK_SIDE * BLOCK_SIDE]);
        self.directory[block] = self.blocks.len() as u16;
    }

    /// A diagonal offer builds on the total of the straight one.
    #[inline]
    fn offer(&mut self, cell: Cell, cost: f64, total: Total, is_diagonal: bool) {
        let total = total.plus(cost * self.scale * if is_diagonal { SQRT_2 - 1.0 } else { 1.0 });
        self.offers.add(cell, total, is_diagonal, cost == PLAIN);
    }
}

/// A bit for each straight step to an unseen cell.
#[inline]
fn unseen_sides(marks: [u8; 8]) -> u64 {
    Step::STRAIGHT.into_iter().map(|step| u64::from(marks[usize::from(step.0)] == UNSEEN) << step.0).sum()
}

/// A bit for each diagonal step to an unseen cell that cuts no corner. The straight neighbours are marked already.
#[inline]
fn usable_diagonals(marks: [u8; 8]) -> u64 {
    let mark = |step: Step| marks[usize::from(step.0)];
    let bit = |(step, [a, b]): (Step, [Step; 2])| {
        u64::from((mark(step) == UNSEEN) & (mark(a) != CLOSED) & (mark(b) != CLOSED)) << step.0
    };
    Step::DIAGONAL.into_iter().map(bit).sum()
}
