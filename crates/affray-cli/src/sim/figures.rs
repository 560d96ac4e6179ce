//! The parts of a batch's results that every ruleset prints alike.

use affray::printable;
use affray::sim::{FailedGame, Rate, Record, Results, Tally};
use comfy_table::{CellAlignment, Table, presets};
use indicatif::HumanCount;
use serde::Serialize;

use crate::console::counted;
use crate::ruleset::Terms;

/// A batch that has been played.
pub struct Played {
    pub results: Results,
    pub terms: Terms,
    pub bot: String,
    pub seed: u64,
    pub seconds: f64,
}

#[derive(Serialize)]
struct Json<'a, M> {
    #[serde(flatten)]
    total: Tally,
    /// Text, because many JSON readers round numbers to 53 bits.
    checksum: String,
    seed: u64,
    seconds: f64,
    #[serde(flatten)]
    more: M,
    failures: &'a [FailedGame],
}

/// A [`Record`] in JSON.
#[derive(Serialize)]
pub struct JsonRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'a str>,
    name: &'a str,
    wins: u64,
    losses: u64,
    draws: u64,
    rate: Option<f64>,
    interval: Option<(f64, f64)>,
}

impl<'a> JsonRecord<'a> {
    pub fn new(key: Option<&'a str>, name: &'a str, Record { rate, draws }: Record) -> Self {
        Self { key, name, wins: rate.wins, losses: rate.losses, draws, rate: rate.share(), interval: rate.interval() }
    }
}

impl Played {
    /// The keys that every ruleset has, and `more`.
    pub fn to_json(&self, more: impl Serialize) -> String {
        let Self { results, seed, seconds, .. } = self;
        let (total, failures) = (results.total(), &results.failures);
        let json = Json { total, checksum: self.checksum(), seed: *seed, seconds: *seconds, more, failures };
        serde_json::to_string(&json).expect("numbers and text are valid JSON")
    }

    /// The first line, which says who the `players` were.
    pub fn heading(&self, players: &str) -> String {
        format!("{}: {players}, {} bots, seed {}", counted(self.results.total().games, "game"), self.bot, self.seed)
    }

    /// The last lines.
    pub fn totals(&self) -> String {
        let (total, decision) = (self.results.total(), self.terms.decision);
        let of_all = |count| format!("{} ({})", HumanCount(count), percent(Some(count as f64 / total.games as f64)));
        let per_second = |count| HumanCount((count as f64 / self.seconds) as u64);
        let (games, decisions) = (per_second(total.games), per_second(total.decisions));
        let length = total.decisions as f64 / (total.games - total.errors).max(1) as f64;
        let lines = [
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
}

/// Puts the best win rate first.
pub fn rank<T>(entrants: &mut [T], record: impl Fn(&T) -> Record) {
    let share = |entrant: &T| record(entrant).rate.share().unwrap_or(-1.0);
    entrants.sort_by(|a, b| share(b).total_cmp(&share(a)));
}

pub fn ranked_name(place: usize, name: &str) -> String {
    format!("{}. {}", place + 1, printable(name))
}

/// A table of win rates, whose first column has this heading.
pub fn records(heading: &str, rows: impl Iterator<Item = (String, Record)>) -> String {
    let header = [heading, "Win rate", "95% interval", "Won", "Lost", "Drawn"].map(String::from);
    let rows = rows.map(|(name, Record { rate, draws })| {
        let counts = [rate.wins, rate.losses, draws].map(|count| HumanCount(count).to_string());
        [name, percent(rate.share()), interval(rate)].into_iter().chain(counts).collect()
    });
    table(header.into(), rows)
}

pub fn percent(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

pub fn interval(rate: Rate) -> String {
    rate.interval().map_or("-".to_owned(), |(low, high)| format!("{} to {}", percent(Some(low)), percent(Some(high))))
}

/// A table with names in its first column and figures in the rest.
pub fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 3 }, 0));
        column.set_cell_alignment(if index == 0 { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}
