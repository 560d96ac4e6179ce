//! Shares, and how far to trust them.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// 95% of a normal distribution lies within this many standard deviations of its mean.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// Wins against losses. Draws are left out, so that evenly matched sides stand at one half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    /// Games won.
    pub wins: u64,
    /// Games that somebody else won.
    pub losses: u64,
}

impl Rate {
    /// The share of wins, from 0 to 1, or `None` if no game was decided.
    pub fn share(self) -> Option<f64> {
        let decided = self.wins + self.losses;
        (decided > 0).then(|| self.wins as f64 / decided as f64)
    }

    /// The ends of Wilson's 95% score interval, which stays sound for few games and for shares near 0 or 1.
    pub fn interval(self) -> Option<(f64, f64)> {
        let share = self.share()?;
        let games = (self.wins + self.losses) as f64;
        let weight = Z * Z / games;
        let centre = (share + weight / 2.0) / (1.0 + weight);
        let margin = Z * ((share * (1.0 - share) + weight / 4.0) / games).sqrt() / (1.0 + weight);
        Some(((centre - margin).clamp(0.0, share), (centre + margin).clamp(share, 1.0)))
    }
}

impl Add for Rate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, losses: self.losses + other.losses }
    }
}

impl Sum for Rate {
    fn sum<I: Iterator<Item = Self>>(rates: I) -> Self {
        rates.fold(Self::default(), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interval(wins: u64, losses: u64) -> String {
        let (low, high) = Rate { wins, losses }.interval().unwrap();
        format!("{low:.4} {high:.4}")
    }

    #[test]
    fn intervals_follow_wilsons_formula() {
        assert_eq!(interval(50, 50), "0.4038 0.5962");
        assert_eq!(interval(81, 182), "0.2553 0.3662");
        assert_eq!(interval(0, 20), "0.0000 0.1611");
        assert_eq!(interval(20, 0), "0.8389 1.0000");
    }

    #[test]
    fn no_decided_game_gives_no_figure() {
        assert_eq!((Rate::default().share(), Rate::default().interval()), (None, None));
    }
}
