//! The priority queue of a flood.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use super::cell::Cell;

/// A sum that carries its rounding error, so that small costs still count beside a huge one.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) struct Total {
    pub rounded: f64,
    error: f64,
}

impl Total {
    #[inline]
    pub fn plus(self, cost: f64) -> Self {
        let sum = self.rounded + cost;
        let added = sum - self.rounded;
        let error = (self.rounded - (sum - added)) + (cost - added) + self.error;
        let rounded = sum + error;
        Self { rounded, error: error - (rounded - sum) }
    }
}

/// What it costs to reach the goal through a cell, from its straight or its diagonal neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Offer {
    pub total: Total,
    x: u16,
    y: u16,
    /// Twice the number of earlier offers, and one more if it is diagonal.
    serial: u32,
}

impl Offer {
    #[inline]
    pub fn cell(self) -> Cell {
        Cell { x: self.x.into(), y: self.y.into() }
    }

    #[inline]
    pub fn is_diagonal(self) -> bool {
        self.serial % 2 == 1
    }
}

impl Eq for Offer {}

/// The cheapest is the greatest, and then the earliest: the order of two offers never depends on any other.
impl Ord for Offer {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match other.total.partial_cmp(&self.total) {
            Some(Ordering::Equal) | None => other.serial.cmp(&self.serial),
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
pub(super) struct Offers {
    /// The straight and the diagonal offers of plain cells are each made in order of cost, and need no heap.
    plain: [VecDeque<Offer>; 2],
    weighted: BinaryHeap<Offer>,
    made: u32,
}

impl Offers {
    #[inline]
    pub fn add(&mut self, cell: Cell, total: Total, is_diagonal: bool, is_plain: bool) {
        let offer = Offer { total, x: cell.x as u16, y: cell.y as u16, serial: 2 * self.made + u32::from(is_diagonal) };
        self.made += 1;
        if is_plain { self.plain[usize::from(is_diagonal)].push_back(offer) } else { self.weighted.push(offer) }
    }

    #[inline]
    pub fn take_cheapest(&mut self) -> Option<Offer> {
        let is_diagonal_first = self.plain[1].front() > self.plain[0].front();
        let queue = &mut self.plain[usize::from(is_diagonal_first)];
        if self.weighted.peek() > queue.front() { self.weighted.pop() } else { queue.pop_front() }
    }

    pub fn heap_bytes(&self) -> usize {
        (self.plain[0].capacity() + self.plain[1].capacity() + self.weighted.capacity()) * size_of::<Offer>()
    }
}
