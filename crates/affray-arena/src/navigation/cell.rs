//! Cells, the steps between them, and rectangles of them.

/// The longest side of a grid. A row of a sweep has one bit for each of its words, so 64 words of 64 cells is the most.
pub(super) const MAX_SIDE: u32 = 4096;

/// A square of a grid, or of the plane around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    #[inline]
    pub fn after(self, step: Step) -> Self {
        let (x, y) = step.offset();
        Self { x: self.x.wrapping_add(x), y: self.y.wrapping_add(y) }
    }

    /// A number of its own, for a cell of a grid.
    #[inline]
    pub fn key(self) -> u32 {
        (self.y as u32) << 16 | self.x as u32
    }
}

/// A move to one of the eight neighbours, from 0 to 7. Opposite moves differ in the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step(pub u8);

impl Step {
    pub const WEST: Self = Self(0);
    pub const EAST: Self = Self(1);
    pub const SOUTH: Self = Self(2);
    pub const NORTH: Self = Self(3);
    pub const STRAIGHT: [Self; 4] = [Self::WEST, Self::EAST, Self::SOUTH, Self::NORTH];
    /// Each diagonal move, with the two straight ones that it passes between.
    pub const DIAGONAL: [(Self, [Self; 2]); 4] = [
        (Self(4), [Self::WEST, Self::SOUTH]),
        (Self(5), [Self::EAST, Self::NORTH]),
        (Self(6), [Self::WEST, Self::NORTH]),
        (Self(7), [Self::EAST, Self::SOUTH]),
    ];

    #[inline]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];
        OFFSETS[usize::from(self.0 & 7)]
    }
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub min: Cell,
    pub max: Cell,
}

impl Area {
    pub const EMPTY: Self = Self { min: Cell { x: i32::MAX, y: i32::MAX }, max: Cell { x: i32::MIN, y: i32::MIN } };

    /// The cells within `margin` of one cell, along both axes.
    pub fn around(Cell { x, y }: Cell, margin: i32) -> Self {
        Self { min: Cell { x: x - margin, y: y - margin }, max: Cell { x: x + margin, y: y + margin } }
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x <= cell.x) & (cell.x <= self.max.x) & (self.min.y <= cell.y) & (cell.y <= self.max.y)
    }

    /// The smallest area that holds both.
    pub fn joined(self, other: Self) -> Self {
        Self {
            min: Cell { x: self.min.x.min(other.min.x), y: self.min.y.min(other.min.y) },
            max: Cell { x: self.max.x.max(other.max.x), y: self.max.y.max(other.max.y) },
        }
    }

    /// The part that lies within `bounds`.
    pub fn clipped(self, bounds: Self) -> Self {
        Self {
            min: Cell { x: self.min.x.max(bounds.min.x), y: self.min.y.max(bounds.min.y) },
            max: Cell { x: self.max.x.min(bounds.max.x), y: self.max.y.min(bounds.max.y) },
        }
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
