//! A batch's figures, gathered once for every form that they are shown in.

use std::collections::BTreeMap;

use affray_core::Seat;
use affray_sim::{Record, Results, Tally, Used};

use super::{Entrant, Simulation, Sort};
use crate::{RulesetName, TableContent};

/// The win rates of a batch, or of as much of it as was played.
pub struct Report<'a> {
    /// The batch.
    pub simulation: &'a Simulation,
    /// What its games add up to.
    pub results: &'a Results,
    /// How long they took.
    pub seconds: f64,
    /// The counts over all matchups.
    pub total: Tally,
    /// Those of the field's entrants, in their order, then the bots, cards and skills.
    pub(super) rows: Vec<Row>,
}

/// How one entrant did.
pub struct Row {
    /// Who.
    pub entrant: Entrant,
    /// Its games.
    pub record: Record,
    /// How often a card or a skill was used.
    pub uses: Option<u64>,
}

/// Win rates by two things at once.
pub struct Matrix<'a> {
    /// What a cell says of its row and its column.
    pub title: &'static str,
    /// The rivals, or the roles.
    pub columns: Vec<&'a Entrant>,
    /// Each entrant, with its record by column.
    pub rows: Vec<(&'a Entrant, Vec<Record>)>,
}

impl<'a> Report<'a> {
    pub(super) fn new(simulation: &'a Simulation, results: &'a Results, seconds: f64) -> Self {
        let field = simulation.field();
        let rated = field.entrants.iter().cloned().zip(field.records(results)).chain(bot_records(simulation, results));
        let mut rows: Vec<_> = rated.map(|(entrant, record)| Row { entrant, record, uses: None }).collect();
        rows.extend(results.uses.iter().map(|(used, usage)| {
            let (sort, key) = match used {
                Used::Card(key) => (Sort::Card, key),
                Used::Skill(key) => (Sort::Skill, key),
            };
            let entrant = Entrant::new(sort, key, simulation.contest.matchups.name_of(used).unwrap_or(key));
            Row { entrant, record: usage.record, uses: Some(usage.times) }
        }));
        Self { simulation, results, seconds, total: results.total(), rows }
    }

    /// The rules that were played by.
    pub fn ruleset(&self) -> RulesetName {
        self.simulation.engine.ruleset()
    }

    /// Whether some of the batch's games were not played.
    pub fn is_interrupted(&self) -> bool {
        self.total.games < self.simulation.games
    }

    /// The rows of a sort that finished a game, the best first. Roles keep their own order. Each has its
    /// position among the field's entrants, if it is one.
    pub fn ranking(&self, sort: Sort) -> Vec<(usize, &Row)> {
        let is_wanted = |(_, row): &(usize, &Row)| row.entrant.sort == sort && row.record.games() > 0;
        let mut rows: Vec<_> = self.rows.iter().enumerate().filter(is_wanted).collect();
        let share = |row: &Row| row.record.rate.share().unwrap_or(-1.0);
        if sort != Sort::Role {
            rows.sort_by(|(_, a), (_, b)| share(b).total_cmp(&share(a)));
        }
        rows
    }

    /// The rankings that say something, which that of a lone bot or deck does not.
    pub fn sections(&self) -> impl Iterator<Item = (Sort, Vec<&Row>)> {
        use Sort::*;
        let sorts = [Bot, Deck, Team, General, Role, Character, Fighter, Card, Skill].into_iter();
        let wanted = sorts.filter(|sort| self.simulation.plan.details || !sort.is_member());
        let sections =
            wanted.map(|sort| (sort, self.ranking(sort).into_iter().map(|(_, row)| row).collect::<Vec<_>>()));
        sections.filter(|(sort, rows)| rows.len() > usize::from(matches!(sort, Bot | Deck | Team)))
    }

    /// Decks against each other, or generals by role.
    pub fn matrix(&self) -> Option<Matrix<'_>> {
        let (title, rows, columns) = match self.ruleset() {
            RulesetName::Table if !self.simulation.plan.details => return None,
            RulesetName::Table => ("Win rate as", Sort::General, Sort::Role),
            RulesetName::Duel => ("Win rate against", Sort::Deck, Sort::Deck),
            RulesetName::Arena => ("Win rate against", Sort::Team, Sort::Team),
        };
        let (rows, columns) = (self.ranking(rows), self.ranking(columns));
        let cell = |row: usize, column: usize| match self.ruleset() {
            RulesetName::Table => self.in_role(row, &self.rows[column].entrant.key),
            _ => self.head_to_head(row, column),
        };
        let cells = |row| columns.iter().map(|&(column, _)| cell(row, column)).collect();
        (columns.len() > 1).then(|| Matrix {
            title,
            columns: columns.iter().map(|(_, column)| &column.entrant).collect(),
            rows: rows.iter().map(|&(position, row)| (&row.entrant, cells(position))).collect(),
        })
    }

    pub(super) fn in_role(&self, general: usize, role: &str) -> Record {
        let role = TableContent::ROLES.iter().position(|&known| known == role);
        self.results.groups.get(TableContent::group_of(general, role)).copied().unwrap_or_default()
    }

    /// How a deck did against another, from either seat.
    fn head_to_head(&self, deck: usize, rival: usize) -> Record {
        let mut record = Record::default();
        for (pairing, tally) in self.simulation.field().schedule.pairings.iter().zip(&self.results.matchups) {
            if *pairing == [deck, rival] || *pairing == [rival, deck] {
                record += tally.record(Seat((pairing[0] != deck).into()));
            }
        }
        record
    }

    /// The results' checksum as text, because many JSON readers round numbers to 53 bits.
    pub fn checksum(&self) -> String {
        format!("{:016x}", self.results.checksum)
    }
}

/// Each bot's record over the seats that it had.
fn bot_records(simulation: &Simulation, results: &Results) -> Vec<(Entrant, Record)> {
    let by_seat = simulation.plan.bots_by_seat(simulation.engine.ruleset(), simulation.seats());
    let mut records = BTreeMap::<_, Record>::new();
    for (matchup, tally) in results.matchups.iter().enumerate() {
        for (seat, &bot) in (0..).map(Seat).zip(&by_seat[..simulation.contest.matchups.seats(matchup)]) {
            *records.entry(bot).or_default() += tally.record(seat);
        }
    }
    records.into_iter().map(|(bot, record)| (Entrant::new(Sort::Bot, bot, bot), record)).collect()
}
