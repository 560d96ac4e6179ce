//! How a win rate changes between two versions that played the same seeds.

use std::f64::consts::SQRT_2;
use std::ops::AddAssign;

use crate::Rate;
use crate::rate::Z;

/// How often a comparison of equal versions may still find a change.
const FALSE_ALARMS: f64 = 0.05;
/// Agresti and Min's count, added to each way in which a pair can be decided. It keeps few games from looking certain.
const PSEUDO_PAIRS: f64 = 0.5;

const WON: usize = 0;
const LOST: usize = 1;
const UNDECIDED: usize = 2;

/// One entrant's pairs of games, counted by its old result and its new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairedRate([[u64; 3]; 3]);

/// The new win rate less the old one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// From -1 to 1.
    pub estimate: f64,
    /// Its 95% confidence interval.
    pub interval: (f64, f64),
    /// The chance of a change this large, up or down, if there were really none.
    pub p_value: f64,
}

impl PairedRate {
    /// Adds a pair of games, by whether the entrant won each. `None` is a draw, or a game that it had no part in.
    pub fn add(&mut self, old: Option<bool>, new: Option<bool>) {
        let [old, new] = [old, new].map(|result| result.map_or(UNDECIDED, |has_won| if has_won { WON } else { LOST }));
        self.0[old][new] += 1;
    }

    /// The old and the new win rate.
    pub fn rates(&self) -> [Rate; 2] {
        let old = |result: usize| self.0[result].iter().sum();
        let new = |result: usize| self.0.iter().map(|row| row[result]).sum();
        [Rate { wins: old(WON), losses: old(LOST) }, Rate { wins: new(WON), losses: new(LOST) }]
    }

    /// The change, if both versions have a win rate.
    ///
    /// A pair that ends alike adds next to no variance, which is what pairing is for. Draws make each rate a ratio of
    /// two counts, so the variance is the delta method's.
    pub fn change(&self) -> Option<Change> {
        let [old, new] = self.rates();
        let estimate = new.share()? - old.share()?;
        let [(old_share, old_games), (new_share, new_games)] = [old, new].map(|Rate { wins, losses }| {
            let games = (wins + losses) as f64 + 4.0 * PSEUDO_PAIRS;
            ((wins as f64 + 2.0 * PSEUDO_PAIRS) / games, games)
        });
        let influences = |share: f64, games: f64| [(1.0 - share) / games, -share / games, 0.0];
        let mut variance = 0.0;
        for (old, on_old) in influences(old_share, old_games).into_iter().enumerate() {
            for (new, on_new) in influences(new_share, new_games).into_iter().enumerate() {
                let added = if old == UNDECIDED || new == UNDECIDED { 0.0 } else { PSEUDO_PAIRS };
                variance += (self.0[old][new] as f64 + added) * (on_new - on_old).powi(2);
            }
        }
        let (centre, error) = (new_share - old_share, variance.sqrt());
        let interval = ((centre - Z * error).clamp(-1.0, estimate), (centre + Z * error).clamp(estimate, 1.0));
        Some(Change { estimate, interval, p_value: libm::erfc(centre.abs() / error / SQRT_2) })
    }
}

impl AddAssign for PairedRate {
    fn add_assign(&mut self, more: Self) {
        self.0.as_flattened_mut().iter_mut().zip(more.0.as_flattened()).for_each(|(count, more)| *count += more);
    }
}

impl Change {
    /// Whether it is more than chance, as one of `among` changes that were looked at together.
    ///
    /// One in twenty intervals misses by chance, so of 25 generals one would usually seem to have changed. Bonferroni's
    /// correction keeps that to one comparison in twenty.
    pub fn is_significant(&self, among: usize) -> bool {
        self.p_value * (among.max(1) as f64) < FALSE_ALARMS
    }
}

#[cfg(test)]
mod tests {
    use affray_core::SplitMix;

    use super::*;

    #[test]
    fn without_draws_the_interval_is_agresti_and_mins() {
        // With a half added to each cell: (16.5 - 4.5) / 102 ± 1.96 √(21 - 12² / 102) / 102.
        let change = PairedRate([[40, 4, 0], [16, 40, 0], [0; 3]]).change().unwrap();
        let margin = Z * (21.0_f64 - 144.0 / 102.0).sqrt() / 102.0;
        assert!((change.estimate - 0.12).abs() < 1e-12);
        assert!((change.interval.0 - (12.0 / 102.0 - margin)).abs() < 1e-12, "{change:?}");
        assert!(change.is_significant(1) && !change.is_significant(25));
    }

    #[test]
    fn equal_games_show_no_change_and_two_games_prove_nothing() {
        let same = PairedRate([[500, 0, 0], [0, 400, 0], [0, 0, 100]]).change().unwrap();
        assert_eq!((same.estimate, same.p_value), (0.0, 1.0));
        assert!(!PairedRate([[0; 3], [2, 0, 0], [0; 3]]).change().unwrap().is_significant(1));
        assert_eq!(PairedRate([[0, 0, 5], [0; 3], [0; 3]]).change(), None);
    }

    #[test]
    fn about_95_in_100_intervals_hold_the_true_change_when_there_are_draws() {
        let mut rng = SplitMix(1);
        let holds_truth = |_: &u32| {
            let mut pairs = PairedRate::default();
            for _ in 0..400 {
                let old_luck = rng.below(100);
                let new_luck = if rng.below(3) == 0 { rng.below(100) } else { old_luck };
                pairs.add((rng.below(10) > 0).then_some(old_luck < 40), (rng.below(5) > 0).then_some(new_luck < 50));
            }
            let (low, high) = pairs.change().unwrap().interval;
            (low..high).contains(&0.1)
        };
        let held = (0..1000).filter(holds_truth).count();
        assert!((930..=970).contains(&held), "{held}");
    }
}
