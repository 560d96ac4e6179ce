//! A batch's figures, gathered once for every form that they are shown in.

mod csv;
mod html;
mod json;
mod text;

use std::collections::BTreeMap;

use affray::sim::{Record, Results, Tally, Used};
use affray::{RulesetName, Seat, TableContent};
use indicatif::HumanCount;

pub use self::csv::csv;
pub use self::html::html;
pub use self::json::json;
pub use self::text::text;
use super::Options;
use super::contest::{Contest, Contested, Entrant, Field, Sort};
use super::figures::{interval, percent};
use crate::console::counted;
use crate::ruleset::Terms;

pub struct Report<'a> {
    options: &'a Options,
    ruleset: RulesetName,
    field: &'a Field,
    results: &'a Results,
    seats: usize,
    seconds: f64,
    pub planned_games: u64,
    pub total: Tally,
    /// Those of the field's entrants, in their order, then the bots, cards and skills.
    rows: Vec<Row>,
}

struct Row {
    entrant: Entrant,
    record: Record,
    /// How often a card or a skill was used.
    uses: Option<u64>,
}

/// Win rates by two things at once.
struct Matrix<'a> {
    title: &'static str,
    columns: Vec<&'a Entrant>,
    rows: Vec<(&'a Entrant, Vec<Record>)>,
}

impl<'a> Report<'a> {
    pub fn new<R: Contested>(
        options: &'a Options,
        contest: &'a Contest<R>,
        results: &'a Results,
        seconds: f64,
    ) -> Self {
        let (field, seats, total) = (&contest.field, contest.seats, results.total());
        let rated = field.entrants.iter().cloned().zip(field.records(results));
        let bots = bot_records(options.plan.bots_by_seat(R::RULESET, seats), contest, results);
        let mut rows: Vec<_> = rated.chain(bots).map(|(entrant, record)| Row { entrant, record, uses: None }).collect();
        rows.extend(results.uses.iter().map(|(used, usage)| {
            let (sort, key) = match used {
                Used::Card(key) => (Sort::Card, key),
                Used::Skill(key) => (Sort::Skill, key),
            };
            let entrant = Entrant::new(sort, key, contest.rules.name_of(used).unwrap_or(key));
            Row { entrant, record: usage.record, uses: Some(usage.times) }
        }));
        let planned_games = contest.batch(&options.plan).games;
        Self { options, ruleset: R::RULESET, field, results, seats, seconds, planned_games, total, rows }
    }

    fn heading(&self) -> String {
        let (plan, games) = (&self.options.plan, counted(self.total.games, "game"));
        format!("{games}: {}, {}, seed {}", self.field.description, plan.describe_bots(self.ruleset), plan.seed)
    }

    /// The rows of a sort that finished a game, the best first. Roles keep their own order.
    fn ranking(&self, sort: Sort) -> Vec<(usize, &Row)> {
        let is_wanted = |(_, row): &(usize, &Row)| row.entrant.sort == sort && row.record.games() > 0;
        let mut rows: Vec<_> = self.rows.iter().enumerate().filter(is_wanted).collect();
        let share = |row: &Row| row.record.rate.share().unwrap_or(-1.0);
        if sort != Sort::Role {
            rows.sort_by(|(_, a), (_, b)| share(b).total_cmp(&share(a)));
        }
        rows
    }

    /// The rankings that say something, which that of a lone bot or deck does not.
    fn sections(&self) -> impl Iterator<Item = (Sort, Vec<&Row>)> {
        use Sort::*;
        let sorts = [Bot, Deck, Team, General, Role, Character, Fighter, Card, Skill].into_iter();
        let wanted = sorts.filter(|sort| self.options.output.is_detailed() || !sort.is_member());
        let sections =
            wanted.map(|sort| (sort, self.ranking(sort).into_iter().map(|(_, row)| row).collect::<Vec<_>>()));
        sections.filter(|(sort, rows)| rows.len() > usize::from(matches!(sort, Bot | Deck | Team)))
    }

    /// Decks against each other, or generals by role.
    fn matrix(&self) -> Option<Matrix<'_>> {
        let (title, rows, columns) = match self.ruleset {
            RulesetName::Table if !self.options.output.is_detailed() => return None,
            RulesetName::Table => ("Win rate as", Sort::General, Sort::Role),
            RulesetName::Duel => ("Win rate against", Sort::Deck, Sort::Deck),
            RulesetName::Arena => ("Win rate against", Sort::Team, Sort::Team),
        };
        let (rows, columns) = (self.ranking(rows), self.ranking(columns));
        let cell = |row: usize, column: usize| match self.ruleset {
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

    fn in_role(&self, general: usize, role: &str) -> Record {
        let role = TableContent::ROLES.iter().position(|&known| known == role);
        self.results.groups.get(TableContent::group_of(general, role)).copied().unwrap_or_default()
    }

    /// How a deck did against another, from either seat.
    fn head_to_head(&self, deck: usize, rival: usize) -> Record {
        let mut record = Record::default();
        for (pairing, tally) in self.field.schedule.pairings.iter().zip(&self.results.matchups) {
            if *pairing == [deck, rival] || *pairing == [rival, deck] {
                record += tally.record(Seat((pairing[0] != deck).into()));
            }
        }
        record
    }

    /// The closing lines, each with its label.
    fn totals(&self) -> Vec<(String, String)> {
        let (total, Terms { seat, decision, .. }) = (&self.total, Terms::of(self.ruleset));
        let share = |count| (total.games > 0).then(|| count as f64 / total.games as f64);
        let of_all = |count| format!("{} ({})", HumanCount(count), percent(share(count)));
        let per_second = |count| HumanCount((count as f64 / self.seconds) as u64);
        let (games, decisions, imagined) = (total.games, total.decisions, self.results.imagined_decisions);
        let first = total.rate(Seat(0));
        let first = match first.share() {
            Some(_) => format!("wins {} (95% interval {})", percent(first.share()), interval(first)),
            None => "no game had a winner".into(),
        };
        let length = decisions as f64 / (games - total.errors).max(1) as f64;
        let speed = format!("{} games and {} {decision}s a second", per_second(games), per_second(decisions));
        let lines = [
            (self.ruleset != RulesetName::Table).then(|| (format!("First {seat}"), first)),
            Some(("Draws".into(), format!("{}, left out of win rates", of_all(total.draws)))),
            (total.errors > 0).then(|| ("Errors".into(), of_all(total.errors))),
            Some(("Length".into(), format!("{length:.0} {decision}s a game"))),
            Some(("Speed".into(), format!("{speed}, {:.2} s in all", self.seconds))),
            (imagined > 0).then(|| ("Thought".into(), format!("{} imagined decisions a second", per_second(imagined)))),
            Some(("Checksum".into(), self.checksum())),
        ];
        lines.into_iter().flatten().collect()
    }

    /// Text, because many JSON readers round numbers to 53 bits.
    fn checksum(&self) -> String {
        format!("{:016x}", self.results.checksum)
    }
}

/// Each bot's record over the seats that it had.
fn bot_records<R: Contested>(by_seat: Vec<&str>, contest: &Contest<R>, results: &Results) -> Vec<(Entrant, Record)> {
    let mut records = BTreeMap::<_, Record>::new();
    for (matchup, tally) in contest.matchups.iter().zip(&results.matchups) {
        for (seat, &bot) in (0..).map(Seat).zip(&by_seat[..R::seats(&matchup.setup)]) {
            *records.entry(bot).or_default() += tally.record(seat);
        }
    }
    records.into_iter().map(|(bot, record)| (Entrant::new(Sort::Bot, bot, bot), record)).collect()
}

impl Row {
    /// How often a seat that used it did so in a game.
    fn uses_a_game(&self) -> Option<String> {
        self.uses.map(|uses| format!("{:.1}", uses as f64 / self.record.games() as f64))
    }
}
