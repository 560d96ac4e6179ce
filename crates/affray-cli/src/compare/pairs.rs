//! Adding up pairs of games.

use std::collections::BTreeMap;

use affray::sim::{FinishedGame, Fixture, PairedRate, Results};
use affray::simulation::{Entrant, Field, Sort};

/// The entrants of both versions, matched by their keys.
pub struct Roll<'a> {
    pub fields: [&'a Field; 2],
    /// Under their new names.
    pub entrants: Vec<&'a Entrant>,
    /// For each version, where each of its entrants is among those, if it is compared.
    places: [Vec<Option<usize>>; 2],
}

impl<'a> Roll<'a> {
    pub fn of(fields: [&'a Field; 2]) -> Self {
        // A deck's characters only repeat its figures, and a deck that plays itself stands at 50% whatever changes.
        let decks = fields[0].schedule.decks.len();
        let is_compared = |sort: Sort| match sort {
            Sort::Deck | Sort::Team => decks > 1,
            _ => !sort.is_member() || decks == 0,
        };
        let (mut entrants, mut known) = (Vec::new(), BTreeMap::new());
        let places = fields.map(|field| {
            let place = |(position, entrant): (usize, &'a Entrant)| {
                // Decks play in the same order in both versions, and files in two folders may have one name.
                let deck = (position < decks).then_some(position);
                let place = *known
                    .entry((entrant.sort, deck, deck.is_none().then_some(&entrant.key)))
                    .or_insert(entrants.len());
                entrants.resize(entrants.len().max(place + 1), entrant);
                entrants[place] = entrant;
                is_compared(entrant.sort).then_some(place)
            };
            field.entrants.iter().enumerate().map(place).collect()
        });
        Self { fields, entrants, places }
    }
}

pub struct Pairs {
    /// Each version's games by themselves.
    pub results: [Results; 2],
    /// By the roll's entrants. A pair with a failed game is left out.
    pub rates: Vec<PairedRate>,
    /// The pairs whose games differ in their length or their last position, or of which only one failed.
    pub diverged: u64,
    /// The pairs whose games have other winners.
    pub overturned: u64,
}

impl Pairs {
    pub fn new(roll: &Roll<'_>, results: [Results; 2]) -> Self {
        Self { results, rates: vec![PairedRate::default(); roll.entrants.len()], diverged: 0, overturned: 0 }
    }

    pub fn played(&self) -> u64 {
        self.results[0].total().games
    }

    pub fn add<S>(
        &mut self,
        roll: &Roll<'_>,
        fixtures: &[Fixture<'_, S>; 2],
        endings: &[Result<FinishedGame, String>; 2],
    ) {
        (0..2).for_each(|version| self.results[version].add(&fixtures[version], &endings[version]));
        let [Ok(old), Ok(new)] = endings else {
            self.diverged += u64::from(endings.iter().any(Result::is_ok));
            return;
        };
        self.diverged +=
            u64::from((old.outcome, old.decisions, old.checksum) != (new.outcome, new.decisions, new.checksum));
        self.overturned += u64::from(old.outcome != new.outcome);
        let mut entered = BTreeMap::<usize, [Option<bool>; 2]>::new();
        for (version, game) in [old, new].into_iter().enumerate().filter(|(_, game)| !game.outcome.is_draw()) {
            for (entrant, has_won) in roll.fields[version].entrants_of(fixtures[version].matchup, game) {
                if let Some(place) = roll.places[version][entrant] {
                    entered.entry(place).or_default()[version] = Some(has_won);
                }
            }
        }
        entered.into_iter().for_each(|(place, [old, new])| self.rates[place].add(old, new));
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.rates.iter_mut().zip(other.rates).for_each(|(rate, more)| *rate += more);
        let ([old, new], [more_old, more_new]) = (self.results, other.results);
        Self {
            results: [old.merge(more_old), new.merge(more_new)],
            rates: self.rates,
            diverged: self.diverged + other.diverged,
            overturned: self.overturned + other.overturned,
        }
    }
}
