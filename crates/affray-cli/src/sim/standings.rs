//! A batch's results, as tables or as JSON.

use affray::sim::{FailedGame, Rate, Results, Tally};
use affray::{Seat, printable};
use comfy_table::{CellAlignment, Table, presets};
use indicatif::HumanCount;
use serde::Serialize;

use super::schedule::Schedule;
use crate::console::counted;
use crate::ruleset::Terms;

/// With more decks than this, the matchup table's columns are numbered, so that it still fits a terminal.
const MOST_NAMED_COLUMNS: usize = 5;

pub struct Summary<'a> {
    pub schedule: &'a Schedule,
    pub results: &'a Results,
    pub terms: Terms,
    pub bot: &'a str,
    pub seed: u64,
    pub seconds: f64,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    total: Tally,
    /// Text, because many JSON readers round numbers to 53 bits.
    checksum: String,
    seed: u64,
    seconds: f64,
    decks: Vec<JsonDeck<'a>>,
    matchups: Vec<JsonMatchup<'a>>,
    failures: &'a [FailedGame],
}

#[derive(Serialize)]
struct JsonDeck<'a> {
    name: &'a str,
    wins: u64,
    losses: u64,
    draws: u64,
    rate: Option<f64>,
    interval: Option<(f64, f64)>,
}

#[derive(Serialize)]
struct JsonMatchup<'a> {
    decks: [usize; 2],
    #[serde(flatten)]
    tally: &'a Tally,
}

impl Summary<'_> {
    pub fn to_json(&self) -> String {
        let decks = self.schedule.decks.iter().enumerate().map(|(deck, name)| {
            let (rate, draws) = self.record(deck, |_| true);
            let Rate { wins, losses } = rate;
            JsonDeck { name, wins, losses, draws, rate: rate.share(), interval: rate.interval() }
        });
        let json = Json {
            total: self.results.total(),
            checksum: self.checksum(),
            seed: self.seed,
            seconds: self.seconds,
            decks: decks.collect(),
            matchups: self.pairings().map(|(&decks, tally)| JsonMatchup { decks, tally }).collect(),
            failures: &self.results.failures,
        };
        serde_json::to_string(&json).expect("numbers and text are valid JSON")
    }

    pub fn to_text(&self) -> String {
        let total = self.results.total();
        let players = match &self.schedule.decks[..] {
            [] => counted(self.results.matchups.len() as u64, "setup"),
            [only] => format!("{} against itself", printable(only)),
            decks => format!("{} in both {} orders", counted(decks.len() as u64, self.terms.deck), self.terms.seat),
        };
        let mut sections =
            vec![format!("{}: {players}, {} bots, seed {}", counted(total.games, "game"), self.bot, self.seed)];
        if self.schedule.decks.len() > 1 {
            let mut ranking: Vec<_> = (0..self.schedule.decks.len()).collect();
            let share = |deck| self.record(deck, |_| true).0.share().unwrap_or(-1.0);
            ranking.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
            sections.push(self.standings(&ranking));
            if ranking.len() > 2 {
                sections.push(self.head_to_head(&ranking));
            }
        }
        sections.push(self.totals(&total));
        sections.join("\n\n")
    }

    fn standings(&self, ranking: &[usize]) -> String {
        let header = [self.terms.deck_heading, "Win rate", "95% interval", "Won", "Lost", "Drawn"].map(String::from);
        let rows = ranking.iter().enumerate().map(|(place, &deck)| {
            let (rate, draws) = self.record(deck, |_| true);
            let counts = [rate.wins, rate.losses, draws].map(|count| HumanCount(count).to_string());
            [self.ranked_name(place, deck), percent(rate.share()), interval(rate)].into_iter().chain(counts).collect()
        });
        table(header.into(), rows)
    }

    fn head_to_head(&self, ranking: &[usize]) -> String {
        let columns = ranking.iter().enumerate().map(|(place, &deck)| match ranking.len() {
            ..=MOST_NAMED_COLUMNS => printable(&self.schedule.decks[deck]).into_owned(),
            _ => (place + 1).to_string(),
        });
        let rows = ranking.iter().enumerate().map(|(place, &deck)| {
            let cells = ranking.iter().map(|&rival| percent(self.record(deck, |other| other == rival).0.share()));
            [self.ranked_name(place, deck)].into_iter().chain(cells).collect()
        });
        table(["Win rate against".to_owned()].into_iter().chain(columns).collect(), rows)
    }

    fn totals(&self, total: &Tally) -> String {
        let (first, Terms { seat, decision, .. }) = (total.rate(Seat(0)), self.terms);
        let first_seat = match first.share() {
            Some(_) => format!("wins {} (95% interval {})", percent(first.share()), interval(first)),
            None => "no game had a winner".to_owned(),
        };
        let of_all = |count| format!("{} ({})", HumanCount(count), percent(Some(count as f64 / total.games as f64)));
        let per_second = |count| HumanCount((count as f64 / self.seconds) as u64);
        let (games, decisions) = (per_second(total.games), per_second(total.decisions));
        let length = total.decisions as f64 / (total.games - total.errors).max(1) as f64;
        let lines = [
            Some(format!("First {seat:<6}{first_seat}")),
            Some(format!("Draws       {}, left out of win rates", of_all(total.draws))),
            (total.errors > 0).then(|| format!("Errors      {}", of_all(total.errors))),
            Some(format!("Length      {length:.0} {decision}s a game")),
            Some(format!(
                "Speed       {games} games and {decisions} {decision}s a second, {:.2} s in all",
                self.seconds
            )),
            Some(format!("Checksum    {}", self.checksum())),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn checksum(&self) -> String {
        format!("{:016x}", self.results.checksum)
    }

    fn ranked_name(&self, place: usize, deck: usize) -> String {
        format!("{}. {}", place + 1, printable(&self.schedule.decks[deck]))
    }

    fn pairings(&self) -> impl Iterator<Item = (&[usize; 2], &Tally)> {
        self.schedule.pairings.iter().zip(&self.results.matchups)
    }

    /// How a deck did from either seat against the decks that `is_rival` accepts, and how often it drew.
    fn record(&self, deck: usize, is_rival: impl Fn(usize) -> bool) -> (Rate, u64) {
        let (mut rate, mut draws) = (Rate::default(), 0);
        for (&[first, second], tally) in self.pairings() {
            for (seat, own, other) in [(Seat(0), first, second), (Seat(1), second, first)] {
                if own == deck && is_rival(other) {
                    rate = rate + tally.rate(seat);
                    draws += tally.draws;
                }
            }
        }
        (rate, draws)
    }
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

fn interval(rate: Rate) -> String {
    rate.interval().map_or("-".to_owned(), |(low, high)| format!("{} to {}", percent(Some(low)), percent(Some(high))))
}

/// A table with names in its first column and figures in the rest.
fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 3 }, 0));
        column.set_cell_alignment(if index == 0 { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}
