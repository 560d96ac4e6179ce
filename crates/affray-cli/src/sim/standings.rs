//! The results of a round robin of decks or teams, as tables or as JSON.

use affray::sim::{Record, Tally};
use affray::{Seat, printable};
use serde::Serialize;

use super::figures::{JsonRecord, Played, interval, percent, rank, ranked_name, records, table};
use super::schedule::Schedule;
use crate::console::counted;

/// With more decks than this, the matchup table's columns are numbered, so that it still fits a terminal.
const MOST_NAMED_COLUMNS: usize = 5;

pub struct Standings<'a> {
    pub schedule: &'a Schedule,
    pub played: &'a Played,
}

#[derive(Serialize)]
struct Json<'a> {
    decks: Vec<JsonRecord<'a>>,
    matchups: Vec<JsonMatchup<'a>>,
}

#[derive(Serialize)]
struct JsonMatchup<'a> {
    decks: [usize; 2],
    #[serde(flatten)]
    tally: &'a Tally,
}

impl Standings<'_> {
    pub fn to_json(&self) -> String {
        let decks = self.schedule.decks.iter().enumerate();
        self.played.to_json(Json {
            decks: decks.map(|(deck, name)| JsonRecord::new(None, name, self.record(deck, |_| true))).collect(),
            matchups: self.pairings().map(|(&decks, tally)| JsonMatchup { decks, tally }).collect(),
        })
    }

    pub fn to_text(&self) -> String {
        let (Played { results, terms, .. }, decks) = (self.played, &self.schedule.decks);
        let players = match &decks[..] {
            [] => counted(results.matchups.len() as u64, "setup"),
            [only] => format!("{} against itself", printable(only)),
            _ => format!("{} in both {} orders", counted(decks.len() as u64, terms.deck), terms.seat),
        };
        let mut sections = vec![self.played.heading(&players)];
        if decks.len() > 1 {
            let mut ranking: Vec<_> = (0..decks.len()).collect();
            rank(&mut ranking, |&deck| self.record(deck, |_| true));
            let row = |(place, &deck): (usize, &usize)| (ranked_name(place, &decks[deck]), self.record(deck, |_| true));
            sections.push(records(terms.deck_heading, ranking.iter().enumerate().map(row)));
            if ranking.len() > 2 {
                sections.push(self.head_to_head(&ranking));
            }
        }
        sections.push(format!("{}\n{}", self.first_seat(), self.played.totals()));
        sections.join("\n\n")
    }

    fn head_to_head(&self, ranking: &[usize]) -> String {
        let columns = ranking.iter().enumerate().map(|(place, &deck)| match ranking.len() {
            ..=MOST_NAMED_COLUMNS => printable(&self.schedule.decks[deck]).into_owned(),
            _ => (place + 1).to_string(),
        });
        let rows = ranking.iter().enumerate().map(|(place, &deck)| {
            let cells = ranking.iter().map(|&rival| percent(self.record(deck, |other| other == rival).rate.share()));
            [ranked_name(place, &self.schedule.decks[deck])].into_iter().chain(cells).collect()
        });
        table(["Win rate against".to_owned()].into_iter().chain(columns).collect(), rows)
    }

    fn first_seat(&self) -> String {
        let (first, seat) = (self.played.results.total().rate(Seat(0)), self.played.terms.seat);
        match first.share() {
            Some(_) => format!("First {seat:<6}wins {} (95% interval {})", percent(first.share()), interval(first)),
            None => format!("First {seat:<6}no game had a winner"),
        }
    }

    fn pairings(&self) -> impl Iterator<Item = (&[usize; 2], &Tally)> {
        self.schedule.pairings.iter().zip(&self.played.results.matchups)
    }

    /// How a deck did from either seat against the decks that `is_rival` accepts.
    fn record(&self, deck: usize, is_rival: impl Fn(usize) -> bool) -> Record {
        let mut record = Record::default();
        for (&[first, second], tally) in self.pairings() {
            for (seat, own, other) in [(Seat(0), first, second), (Seat(1), second, first)] {
                if own == deck && is_rival(other) {
                    record = Record { rate: record.rate + tally.rate(seat), draws: record.draws + tally.draws };
                }
            }
        }
        record
    }
}
