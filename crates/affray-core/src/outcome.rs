//! How a battle ended.

use std::fmt;

use crate::Seat;

/// The seats that won a battle: one, a team, or in a draw none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outcome(u64);

impl Outcome {
    /// Nobody won.
    pub const DRAW: Self = Self(0);

    /// These seats won.
    ///
    /// # Panics
    /// If a seat is not below 64.
    pub fn won_by(seats: impl IntoIterator<Item = Seat>) -> Self {
        let bit = |seat: Seat| 1_u64.checked_shl(seat.0.into()).expect("a battle has at most 64 seats");
        Self(seats.into_iter().fold(0, |winners, seat| winners | bit(seat)))
    }

    /// The winners, in the order of their seats.
    pub fn winners(self) -> impl Iterator<Item = Seat> {
        (0..(u64::BITS - self.0.leading_zeros()) as u8).map(Seat).filter(move |&seat| self.has_won(seat))
    }

    /// Whether a seat is among the winners.
    pub fn has_won(self, seat: Seat) -> bool {
        self.0.checked_shr(seat.0.into()).is_some_and(|rest| rest & 1 != 0)
    }

    /// Whether nobody won.
    pub fn is_draw(self) -> bool {
        self == Self::DRAW
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome").field("winners", &self.winners().collect::<Vec<_>>()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn winners_come_back_in_seat_order() {
        let outcome = Outcome::won_by([63, 0, 5, 0].map(Seat));
        assert_eq!(outcome.winners().collect::<Vec<_>>(), [0, 5, 63].map(Seat));
        assert!(outcome.has_won(Seat(5)) && !outcome.has_won(Seat(1)) && !outcome.has_won(Seat(200)));
        assert!(!outcome.is_draw() && Outcome::won_by(None).is_draw());
    }
}
