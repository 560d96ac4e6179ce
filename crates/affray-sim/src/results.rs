//! What a batch adds up to.

use affray_core::{Outcome, Seat, SplitMix};
use serde::Serialize;

use crate::Rate;

/// Counts over a set of games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// All games, failed ones included.
    pub games: u64,
    /// The answers given, or frames played, in the games that finished.
    pub decisions: u64,
    /// Games won, by seat.
    pub wins: Vec<u64>,
    /// Games that finished with no winner.
    pub draws: u64,
    /// Games that ended in an error.
    pub errors: u64,
}

impl Tally {
    fn new(seats: usize) -> Self {
        Self { games: 0, decisions: 0, wins: vec![0; seats], draws: 0, errors: 0 }
    }

    /// How a seat did against all the others.
    pub fn rate(&self, seat: Seat) -> Rate {
        let wins = self.wins[seat.index()];
        Rate { wins, losses: self.wins.iter().sum::<u64>() - wins }
    }

    fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.decisions += other.decisions;
        self.wins.iter_mut().zip(&other.wins).for_each(|(wins, more)| *wins += more);
        self.draws += other.draws;
        self.errors += other.errors;
    }
}

/// A game that ended in an error, with what it takes to play it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FailedGame {
    /// Its number in the batch, from 0.
    pub game: u64,
    /// The position of its matchup.
    pub matchup: usize,
    /// The seed of its battle and of its bot.
    pub seed: u64,
    /// What went wrong.
    pub message: String,
}

/// How a game ended, when it did.
#[derive(Clone, Copy, Debug)]
pub struct FinishedGame {
    /// Who won.
    pub outcome: Outcome,
    /// How long it was: in answers, or in frames if it ran in real time.
    pub decisions: u64,
    /// A digest of its last position.
    pub checksum: u64,
}

/// The sum of a batch's games. Its size does not depend on how many there were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    seats: usize,
    /// One tally for each matchup, in the batch's order.
    pub matchups: Vec<Tally>,
    /// The failed games with the lowest numbers, at most [`Self::KEPT_FAILURES`].
    pub failures: Vec<FailedGame>,
    /// A digest of every game's number, length and last position. The order of play does not change it.
    pub checksum: u64,
}

impl Results {
    /// How many failed games are described. The rest are only counted.
    pub const KEPT_FAILURES: usize = 5;

    pub(crate) fn new(seats: usize, matchups: usize) -> Self {
        Self { seats, matchups: vec![Tally::new(seats); matchups], failures: Vec::new(), checksum: 0 }
    }

    /// The counts over all matchups.
    pub fn total(&self) -> Tally {
        let mut total = Tally::new(self.seats);
        self.matchups.iter().for_each(|tally| total.absorb(tally));
        total
    }

    pub(crate) fn add_finished(&mut self, game: u64, matchup: usize, finished: &FinishedGame) {
        let tally = &mut self.matchups[matchup];
        tally.games += 1;
        tally.decisions += finished.decisions;
        match finished.outcome.winner {
            Some(seat) => tally.wins[seat.index()] += 1,
            None => tally.draws += 1,
        }
        self.digest(game, SplitMix::stream(finished.checksum, finished.decisions).0);
    }

    /// Games must be added in rising order, so that the failures kept are the first.
    pub(crate) fn add_failed(&mut self, failed: FailedGame) {
        let tally = &mut self.matchups[failed.matchup];
        tally.games += 1;
        tally.errors += 1;
        self.digest(failed.game, 0);
        if self.failures.len() < Self::KEPT_FAILURES {
            self.failures.push(failed);
        }
    }

    fn digest(&mut self, game: u64, ending: u64) {
        self.checksum = self.checksum.wrapping_add(SplitMix::stream(game, ending).0);
    }

    /// Adds the results of other games of the same batch.
    #[cfg(feature = "threads")]
    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.matchups.iter_mut().zip(&other.matchups).for_each(|(tally, more)| tally.absorb(more));
        self.checksum = self.checksum.wrapping_add(other.checksum);
        self.failures.extend(other.failures);
        self.failures.sort_by_key(|failed| failed.game);
        self.failures.truncate(Self::KEPT_FAILURES);
        self
    }
}
