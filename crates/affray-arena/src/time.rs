//! Time, which is always injected and always a whole number.

use std::ops::{Add, Sub};

/// A length of time, or a point on one of the arena's clocks, in nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nanos(pub i64);

impl Nanos {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(1_000_000_000);
    /// Later than any clock gets.
    pub const NEVER: Self = Self(i64::MAX);

    /// This many milliseconds.
    pub const fn millis(count: i64) -> Self {
        Self(count.saturating_mul(1_000_000))
    }

    /// The nearest whole nanosecond, with halves away from zero. There is none if that is not a finite `i64`.
    pub fn from_seconds(seconds: f64) -> Option<Self> {
        let nanos = (seconds * 1e9).round();
        (nanos.abs() < i64::MAX as f64).then_some(Self(nanos as i64))
    }

    /// In seconds.
    #[inline]
    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e9
    }
}

/// A sum past the end of time is [`Nanos::NEVER`].
impl Add for Nanos {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Nanos {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
