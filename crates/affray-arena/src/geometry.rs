//! Vectors on the ground. Only `+ - * /` and the square root are used, which give the same bits on every platform.

use std::ops::{Add, Mul, Sub};

/// A point or a direction on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// East.
    pub x: f64,
    /// North.
    pub z: f64,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A vector.
    #[inline]
    pub const fn new(x: f64, z: f64) -> Self {
        Self { x, z }
    }

    /// Whether both parts are finite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.z.is_finite()
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.z * other.z
    }

    /// The length, even where its square would overflow or vanish.
    #[inline]
    pub fn length(self) -> f64 {
        let square = self.dot(self);
        if is_safe(square) || self == Self::ZERO {
            return square.sqrt();
        }
        let (scaled, scale) = self.scaled();
        scaled.dot(scaled).sqrt() * scale
    }

    /// The direction, with length 1. The zero vector stays zero.
    #[inline]
    pub fn unit(self) -> Self {
        if self == Self::ZERO {
            return Self::ZERO;
        }
        let safe = if is_safe(self.dot(self)) { self } else { self.scaled().0 };
        let length = safe.dot(safe).sqrt();
        Self::new(safe.x / length, safe.z / length)
    }

    #[cold]
    fn scaled(self) -> (Self, f64) {
        let scale = self.x.abs().max(self.z.abs());
        (Self::new(self.x / scale, self.z / scale), scale)
    }
}

#[inline]
fn is_safe(square: f64) -> bool {
    (1e-280..1e280).contains(&square)
}

/// The cosine of an angle from 0 to 180 degrees, by its series.
pub(crate) fn cosine(degrees: f64) -> f64 {
    // As the sine of the complement, it is exact at a right angle.
    let angle = (90.0 - degrees) * (std::f64::consts::PI / 180.0);
    angle * (1..=11).rev().fold(1.0, |rest, term| 1.0 - rest * angle * angle / f64::from(2 * term * (2 * term + 1)))
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.z * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_survive_huge_and_tiny_parts() {
        for scale in [1.0, 2f64.powi(1000), 2f64.powi(-1000)] {
            let vector = Vec2::new(3.0, -4.0) * scale;
            assert_eq!((vector.length(), vector.unit()), (5.0 * scale, Vec2::new(0.6, -0.8)));
        }
    }

    #[test]
    fn the_series_agrees_with_the_library() {
        for degrees in (0..=180).map(f64::from) {
            assert!((cosine(degrees) - degrees.to_radians().cos()).abs() < 1e-15);
        }
    }
}
