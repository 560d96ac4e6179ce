//! The routes to one goal on a grid with weights or diagonals: Dijkstra's search, outward from the goal.
//!
//! A move costs what the cell it enters costs, so a reached cell makes one offer to all its straight neighbours, and
//! one to all its diagonal ones. Offers are taken cheapest first, so a cell's first offer is its best, and the cell
//! needs to keep only a step. A step leads to a cell that was reached earlier: no rounding can make a loop. The order
//! depends on nothing but the terrain and the goal, so it does not matter where the search pauses.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};
use std::f64::consts::SQRT_2;

use super::cell::{Area, Cell, Step};
use super::terrain::{PLAIN, Terrain, Topology};

/// Marks are kept in square blocks of this side, which are made when the search first enters them.
const BLOCK_SIDE: usize = 64;
const UNSEEN: u8 = 0;
const CLOSED: u8 = 1;
/// This bit is set in the mark of a reached cell, and the lower ones are its step.
const REACHED: u8 = 8;

const TWO_TO_THE_64: f64 = 18_446_744_073_709_551_616.0;

/// A sum that carries its rounding error, so that small costs still count beside a huge one.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Total {
    rounded: f64,
    error: f64,
}

impl Total {
    #[inline]
    fn plus(self, cost: f64) -> Self {
        let sum = self.rounded + cost;
        let added = sum - self.rounded;
        let error = (self.rounded - (sum - added)) + (cost - added) + self.error;
        let rounded = sum + error;
        Self { rounded, error: error - (rounded - sum) }
    }
}

/// What it costs to reach the goal through a cell, from its straight or its diagonal neighbours.
#[derive(Clone, Copy, PartialEq)]
struct Offer {
    total: Total,
    x: u16,
    y: u16,
    is_diagonal: bool,
}

impl Eq for Offer {}

/// The cheapest is the greatest. No two are equal, so the heap's own handling of ties never shows.
impl Ord for Offer {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match other.total.partial_cmp(&self.total) {
            Some(Ordering::Equal) | None => {
                (other.is_diagonal, other.y, other.x).cmp(&(self.is_diagonal, self.y, self.x))
            }
            Some(order) => order,
        }
    }
}

impl PartialOrd for Offer {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The offers not yet taken.
#[derive(Default)]
struct Offers {
    /// The straight and the diagonal offers of plain cells are each made in order, and need no heap.
    plain: [VecDeque<Offer>; 2],
    weighted: BinaryHeap<Offer>,
}

impl Offers {
    #[inline]
    fn take_cheapest(&mut self) -> Option<Offer> {
        let queue = &mut self.plain;
        let queue = &mut queue[usize::from(queue[1].front() > queue[0].front())];
        if self.weighted.peek() > queue.front() { self.weighted.pop() } else { queue.pop_front() }
    }
}

pub(super) struct Flood {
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
    /// Starts at an open cell.
    pub fn new(terrain: &Terrain, goal: Cell) -> Self {
        let bounds = terrain.bounds();
        let [blocks_across, blocks_down] = [bounds.max.x, bounds.max.y].map(|last| last as usize / BLOCK_SIDE + 1);
        let mut flood = Self {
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
        while self.mark(from) == UNSEEN {
            let offer = self.offers.take_cheapest()?;
            self.take(terrain, offer);
        }
        self.known_step(from)
    }

    /// Whether an edit of this cell spoils the flood.
    pub fn depends_on(&self, cell: Cell) -> bool {
        self.mark(cell) != UNSEEN
    }

    pub fn heap_bytes(&self) -> usize {
        let Offers { plain: [straight, diagonal], weighted } = &self.offers;
        let offers = straight.capacity() + diagonal.capacity() + weighted.capacity();
        size_of_val(&*self.directory) + self.blocks.capacity() * BLOCK_SIDE * BLOCK_SIDE + offers * size_of::<Offer>()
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

    #[inline]
    fn take(&mut self, terrain: &Terrain, Offer { total, x, y, is_diagonal }: Offer) {
        let cell = Cell { x: x.into(), y: y.into() };
        if is_diagonal {
            for (step, sides) in Step::DIAGONAL {
                if self.can_use_diagonal(cell, step, sides) {
                    self.visit(terrain, cell.after(step), step.reversed(), total);
                }
            }
            return;
        }
        for step in Step::STRAIGHT {
            if self.mark(cell.after(step)) == UNSEEN {
                self.visit(terrain, cell.after(step), step.reversed(), total);
            }
        }
        if terrain.topology == Topology::Ortho8
            && Step::DIAGONAL.into_iter().any(|(step, sides)| self.can_use_diagonal(cell, step, sides))
        {
            self.offer(cell, terrain.cost(cell), total, true);
        }
    }

    /// Holds only after the cell's straight offer, which marks both sides.
    #[inline]
    fn can_use_diagonal(&self, cell: Cell, step: Step, sides: [Step; 2]) -> bool {
        self.mark(cell.after(step)) == UNSEEN && sides.into_iter().all(|side| self.mark(cell.after(side)) != CLOSED)
    }

    /// Marks an unseen cell, whose route starts with `step` and costs `total`.
    #[inline]
    fn visit(&mut self, terrain: &Terrain, cell: Cell, step: Step, total: Total) {
        let (block, place) = self.locate(cell);
        if self.directory[block] == 0 {
            self.add_block(block);
        }
        let cost = terrain.cost(cell);
        self.blocks[usize::from(self.directory[block]) - 1][place] = if cost > 0.0 { REACHED | step.0 } else { CLOSED };
        if cost > 0.0 {
            self.offer(cell, cost, total, false);
        }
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
        let offer = Offer { total, x: cell.x as u16, y: cell.y as u16, is_diagonal };
        if cost == PLAIN {
            self.offers.plain[usize::from(is_diagonal)].push_back(offer);
        } else {
            self.offers.weighted.push(offer);
        }
    }
}
