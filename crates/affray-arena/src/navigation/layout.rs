//! Where a grid lies in the world.

use super::cell::{Cell, MAX_SIDE};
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
    pub(super) fn cell_at(self, point: Vec2) -> Option<Cell> {
        let floor = |number: f64| i32::try_from(number.floor() as i64).ok().filter(|_| !number.is_nan());
        let [x, y] = self.in_cells(point);
        Some(Cell { x: floor(x)?, y: floor(y)? })
    }

    /// A quicker [`Self::cell_at`], for a point that the largest grid would hold. It gives up on any other.
    #[inline]
    pub(super) fn near_cell_at(self, point: Vec2) -> Option<Cell> {
        let [x, y] = self.in_cells(point);
        // Read as whole numbers, the bits of negative numbers and of NaN are greater than those of the limit.
        let is_near = x.to_bits().max(y.to_bits()) < f64::from(MAX_SIDE).to_bits();
        is_near.then(|| Cell { x: small_floor(x), y: small_floor(y) })
    }

    #[inline]
    fn in_cells(self, point: Vec2) -> [f64; 2] {
        let offset = point - self.origin;
        [offset.x / self.cell_size, offset.z / self.cell_size]
    }

    #[inline]
    pub(super) fn centre(self, cell: Cell) -> Vec2 {
        self.origin + Vec2::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5) * self.cell_size
    }
}

/// The floor of a number from 0 to 2³¹, without the library call of `floor` or the range checks of `as`.
#[inline]
fn small_floor(number: f64) -> i32 {
    // From here on doubles are whole, so the sum's low bits are the number, rounded to nearest.
    const TWO_TO_THE_52: f64 = (1u64 << 52) as f64;
    let shifted = number + TWO_TO_THE_52;
    shifted.to_bits() as i32 - i32::from(shifted - TWO_TO_THE_52 > number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_projection_agrees_beside_every_edge_and_centre() {
        let layout = Layout::new(Vec2::ZERO, 1.0).unwrap();
        for half in (0..=2 * MAX_SIDE).map(|halves| f64::from(halves) / 2.0) {
            for x in [half.next_down(), half, half.next_up()] {
                let (point, is_near) = (Vec2::new(x, 7.5), (0.0..f64::from(MAX_SIDE)).contains(&x));
                assert_eq!(layout.near_cell_at(point), layout.cell_at(point).filter(|_| is_near));
            }
        }
    }
}
