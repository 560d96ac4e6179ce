//! Who is rated in a batch.

use affray_core::{Seat, printable};
use affray_sim::{FinishedGame, Record, Results};

use super::Schedule;

/// Who plays.
pub struct Field {
    /// The decks or teams, and who meets whom.
    pub schedule: Schedule,
    /// All that has a win rate. Decks, teams or generals come first.
    pub entrants: Vec<Entrant>,
    /// For each matchup, the entrants that it seats, by position.
    pub(super) seating: Vec<Vec<(usize, Seat)>>,
    /// The entrant of each [group](FinishedGame::groups) that is one.
    pub(super) groups: Vec<Option<usize>>,
}

/// Something that has a win rate.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What it is.
    pub sort: Sort,
    /// What tells it from the others of its sort, also in another version of the pack.
    pub key: String,
    /// What players call it. These are an author's words, so escape them.
    pub name: String,
}

/// The sorts of [`Entrant`], in the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// A bot.
    Bot,
    /// A duel's deck.
    Deck,
    /// An arena's team.
    Team,
    /// A general at a table.
    General,
    /// A role at a table.
    Role,
    /// A character of a deck.
    Character,
    /// A fighter of a team.
    Fighter,
    /// A card that was used.
    Card,
    /// A skill or an ability that was used.
    Skill,
    /// The first seat.
    Seat,
}

impl Sort {
    /// Its name, with a capital.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Bot => "Bot",
            Self::Deck => "Deck",
            Self::Team => "Team",
            Self::General => "General",
            Self::Role => "Role",
            Self::Character => "Character",
            Self::Fighter => "Fighter",
            Self::Card => "Card",
            Self::Skill => "Skill",
            Self::Seat => "Seat",
        }
    }

    /// Its name.
    pub fn noun(self) -> String {
        self.heading().to_lowercase()
    }

    /// Whether it is a part of a deck or a team.
    pub fn is_member(self) -> bool {
        matches!(self, Self::Character | Self::Fighter)
    }
}

impl Entrant {
    pub(super) fn new(sort: Sort, key: impl ToString, name: &str) -> Self {
        Self { sort, key: key.to_string(), name: name.into() }
    }

    /// Its name, with its key where namesakes are common. A general's is also what a plan takes.
    pub fn label(&self) -> String {
        let has_namesakes = !matches!(self.sort, Sort::Deck | Sort::Team | Sort::Seat) && self.key != self.name;
        printable(&if has_namesakes { format!("{} ({})", self.name, self.key) } else { self.name.clone() }).into_owned()
    }
}

impl Field {
    /// Each entrant's record.
    pub fn records(&self, results: &Results) -> Vec<Record> {
        let mut records = vec![Record::default(); self.entrants.len()];
        for (seated, tally) in self.seating.iter().zip(&results.matchups) {
            seated.iter().for_each(|&(entrant, seat)| records[entrant] += tally.record(seat));
        }
        for (entrant, &record) in self.groups.iter().zip(&results.groups) {
            entrant.iter().for_each(|&entrant| records[entrant] += record);
        }
        records
    }

    /// The entrants of one game, and whether each won.
    pub fn entrants_of(&self, matchup: usize, game: &FinishedGame) -> impl Iterator<Item = (usize, bool)> {
        let seated = self.seating.get(matchup).into_iter().flatten();
        let dealt = game.groups.iter().filter_map(|&(group, has_won)| Some(((*self.groups.get(group)?)?, has_won)));
        seated.map(|&(entrant, seat)| (entrant, game.outcome.has_won(seat))).chain(dealt)
    }
}
