//! Where a grid lies in the world.

use super::cell::Cell;
use crate::error::require;
use crate::{Result, Vec2};

/// Lays a grid on the ground: its x runs along the world's x, and its y along the world's z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    origin: Vec2,
    cell_size: f64,
}

impl Layout {
    /// Square cells, with the low corner of cell (0, 0) at `origin`.
    ///
    /// Refused at `config` unless the numbers are finite and the size is positive.
    pub fn new(origin: Vec2, cell_size: f64) -> Result<Self> {
        let is_valid = origin.is_finite() && cell_size.is_finite() && cell_size > 0.0;
        require(is_valid, "config", "a grid needs a finite origin and a finite, positive cell size")?;
        Ok(Self { origin, cell_size })
    }

    /// The cell that holds a point, unless its coordinates are beyond `i32`.
    #[inline]
    pub(super) fn cell_at(self, point: Vec2) -> Option<Cell> {
        let offset = point - self.origin;
        Some(Cell { x: floor(offset.x / self.cell_size)?, y: floor(offset.z / self.cell_size)? })
    }

    #[inline]
    pub(super) fn centre(self, cell: Cell) -> Vec2 {
        self.origin + Vec2::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5) * self.cell_size
    }
}

/// `f64::floor` is a library call on plain x86-64, so the usual case truncates instead.
#[inline]
fn floor(number: f64) -> Option<i32> {
    const LIMIT: f64 = -(i32::MIN as f64);
    if (0.0..LIMIT).contains(&number) {
        Some(number as i32)
    } else {
        (-LIMIT..0.0).contains(&number).then(|| number.floor() as i32)
    }
}
