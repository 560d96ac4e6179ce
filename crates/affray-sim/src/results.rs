//! What a batch adds up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::AddAssign;

use affray_core::{Battle, Outcome, Ruleset, Seat, SplitMix};
use serde::{Deserialize, Serialize};

use crate::{Fixture, Rate};

/// Counts over a set of games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// All games, failed ones included.
    pub games: u64,
    /// The answers given, or frames played, in the games that finished.
    pub decisions: u64,
    /// Games won, by seat. A game may have several winners.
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
        Rate { wins, losses: self.games - self.draws - self.errors - wins }
    }

    /// The same, with the draws.
    pub fn record(&self, seat: Seat) -> Record {
        Record { rate: self.rate(seat), draws: self.draws }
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// The games that ended with one message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DistinctError {
    /// The one with the lowest number.
    pub first: FailedGame,
    /// How many there were.
    pub games: u64,
}

/// How one [group](FinishedGame::groups) did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Its wins and losses.
    pub rate: Rate,
    /// Its games that had no winner.
    pub draws: u64,
}

impl Record {
    /// That of one game.
    pub fn of_game(has_won: bool, is_draw: bool) -> Self {
        Self { rate: Rate { wins: has_won.into(), losses: (!has_won && !is_draw).into() }, draws: is_draw.into() }
    }

    /// How many games it covers.
    pub fn games(self) -> u64 {
        self.rate.wins + self.rate.losses + self.draws
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, more: Self) {
        *self = Self { rate: self.rate + more.rate, draws: self.draws + more.draws };
    }
}

/// Something that a seat can use, by its id or its key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Used {
    /// A card.
    Card(String),
    /// A skill or an ability.
    Skill(String),
}

/// How a card or a skill did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// The games of the seats that used it, each counted once.
    pub record: Record,
    /// How often it was used.
    pub times: u64,
}

/// How a game ended, when it did.
#[derive(Clone, Debug)]
pub struct FinishedGame {
    /// Who won.
    pub outcome: Outcome,
    /// How long it was: in answers, or in frames if it ran in real time.
    pub decisions: u64,
    /// A digest of its last position.
    pub checksum: u64,
    /// Whatever took part that chance dealt, such as a role, by a small number of the caller's; and whether it won.
    pub groups: Vec<(usize, bool)>,
    /// How often each seat used each card and skill, if that was counted.
    pub uses: BTreeMap<(Seat, Used), u64>,
    /// The decisions that its bots played in thought.
    pub imagined_decisions: u64,
}

impl FinishedGame {
    /// A game of which nothing more is known.
    pub fn new(outcome: Outcome, decisions: u64, checksum: u64) -> Self {
        Self { outcome, decisions, checksum, groups: Vec::new(), uses: BTreeMap::new(), imagined_decisions: 0 }
    }

    /// The end of a battle that took this many decisions.
    ///
    /// # Panics
    /// If the battle is not over.
    pub fn of<R: Ruleset>(battle: &Battle<R>, decisions: u64) -> Self {
        let outcome = battle.outcome().expect("a battle that was played to its end has an outcome");
        Self::new(outcome, decisions, battle.checksum())
    }
}

/// The sum of a batch's games. Its size does not depend on how many there were.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    seats: usize,
    /// One tally for each matchup, in the batch's order.
    pub matchups: Vec<Tally>,
    /// Each group's record, by its number, up to the highest that took part.
    pub groups: Vec<Record>,
    /// The cards and skills that were used, if that was counted.
    pub uses: BTreeMap<Used, Usage>,
    /// The decisions that bots played in thought, in the games that finished.
    pub imagined_decisions: u64,
    errors: BTreeMap<String, DistinctError>,
    /// The failed games with the lowest numbers, at most [`Self::KEPT_FAILURES`].
    pub failures: Vec<FailedGame>,
    /// A digest of every game's number, length and last position. The order of play does not change it.
    pub checksum: u64,
}

impl Results {
    /// How many failed games are described. The rest are only counted.
    pub const KEPT_FAILURES: usize = 5;
    /// How many distinct messages are kept. Those that sort first stay, whatever the order of play.
    pub const KEPT_ERRORS: usize = 1000;

    /// The results of no game.
    pub fn new(seats: usize, matchups: usize) -> Self {
        let matchups = vec![Tally::new(seats); matchups];
        Self {
            seats,
            matchups,
            groups: Vec::new(),
            uses: BTreeMap::new(),
            imagined_decisions: 0,
            errors: BTreeMap::new(),
            failures: Vec::new(),
            checksum: 0,
        }
    }

    /// The distinct errors, the most frequent first.
    pub fn errors(&self) -> Vec<&DistinctError> {
        let mut errors: Vec<_> = self.errors.values().collect();
        errors.sort_by_key(|error| (Reverse(error.games), error.first.game));
        errors
    }

    /// The counts over all matchups.
    pub fn total(&self) -> Tally {
        let mut total = Tally::new(self.seats);
        self.matchups.iter().for_each(|tally| total.absorb(tally));
        total
    }

    /// Adds a game. Games must be added in rising order, so that the failures kept are the first.
    ///
    /// # Panics
    /// If its matchup or a winner's seat is beyond those that these results were made for.
    pub fn add<S>(&mut self, fixture: &Fixture<'_, S>, ending: &Result<FinishedGame, impl Display>) {
        let Fixture { game, matchup, seed, .. } = *fixture;
        match ending {
            Ok(finished) => self.add_finished(game, matchup, finished),
            Err(error) => self.add_failed(FailedGame { game, matchup, seed, message: error.to_string() }),
        }
    }

    fn add_finished(&mut self, game: u64, matchup: usize, finished: &FinishedGame) {
        let tally = &mut self.matchups[matchup];
        tally.games += 1;
        tally.decisions += finished.decisions;
        finished.outcome.winners().for_each(|seat| tally.wins[seat.index()] += 1);
        let is_draw = finished.outcome.is_draw();
        tally.draws += u64::from(is_draw);
        for &(group, has_won) in &finished.groups {
            self.add_record(group, Record::of_game(has_won, is_draw));
        }
        for ((seat, used), &times) in &finished.uses {
            let record = Record::of_game(finished.outcome.has_won(*seat), is_draw);
            self.add_usage(used.clone(), Usage { record, times });
        }
        self.imagined_decisions += finished.imagined_decisions;
        self.digest(game, SplitMix::stream(finished.checksum, finished.decisions).0);
    }

    fn add_failed(&mut self, failed: FailedGame) {
        let tally = &mut self.matchups[failed.matchup];
        tally.games += 1;
        tally.errors += 1;
        self.digest(failed.game, 0);
        if self.failures.len() < Self::KEPT_FAILURES {
            self.failures.push(failed.clone());
        }
        self.add_error(DistinctError { first: failed, games: 1 });
    }

    fn add_record(&mut self, group: usize, more: Record) {
        self.groups.resize(self.groups.len().max(group + 1), Record::default());
        self.groups[group] += more;
    }

    fn add_usage(&mut self, used: Used, more: Usage) {
        let usage = self.uses.entry(used).or_default();
        usage.record += more.record;
        usage.times += more.times;
    }

    fn add_error(&mut self, more: DistinctError) {
        let new = || DistinctError { games: 0, ..more.clone() };
        let error = self.errors.entry(more.first.message.clone()).or_insert_with(new);
        error.games += more.games;
        if more.first.game < error.first.game {
            error.first = more.first;
        }
        if self.errors.len() > Self::KEPT_ERRORS {
            self.errors.pop_last();
        }
    }

    fn digest(&mut self, game: u64, ending: u64) {
        self.checksum = self.checksum.wrapping_add(SplitMix::stream(game, ending).0);
    }

    /// Adds the results of other games of the same batch.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.matchups.iter_mut().zip(&other.matchups).for_each(|(tally, more)| tally.absorb(more));
        self.checksum = self.checksum.wrapping_add(other.checksum);
        other.groups.into_iter().enumerate().for_each(|(group, record)| self.add_record(group, record));
        other.uses.into_iter().for_each(|(used, usage)| self.add_usage(used, usage));
        self.imagined_decisions += other.imagined_decisions;
        other.errors.into_values().for_each(|error| self.add_error(error));
        self.failures.extend(other.failures);
        self.failures.sort_by_key(|failed| failed.game);
        self.failures.truncate(Self::KEPT_FAILURES);
        self
    }
}
