//! What a comparison found, as tables or as JSON.

use affray::RulesetName;
use affray::sim::{Change, Rate, Results};
use affray::simulation::{Entrant, Simulation};
use indicatif::HumanCount;
use serde_json::{Value, json};

use super::pairs::{Pairs, Roll};
use crate::console::counted;
use crate::sim::figures::{describe, percent, table};

/// The last line names this many changes, the surest first.
const MOST_NAMED: usize = 5;

pub struct Verdict<'a> {
    /// That of the new version.
    simulation: &'a Simulation,
    roll: &'a Roll<'a>,
    pairs: &'a Pairs,
    planned_games: u64,
    seconds: f64,
    /// By sort, and the largest gain first.
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    entrant: &'a Entrant,
    rates: [Rate; 2],
    /// There is none for an entrant that only one version has.
    change: Option<Change>,
    is_significant: bool,
}

impl<'a> Verdict<'a> {
    pub fn new(
        simulation: &'a Simulation,
        roll: &'a Roll<'a>,
        pairs: &'a Pairs,
        planned_games: u64,
        seconds: f64,
    ) -> Self {
        let among = pairs.rates.iter().filter_map(|rate| rate.change()).count();
        let rated = roll.entrants.iter().zip(&pairs.rates).filter(|(_, rate)| rate.rates() != [Rate::default(); 2]);
        let mut rows: Vec<_> = rated
            .map(|(entrant, rate)| {
                let change = rate.change();
                let is_significant = change.is_some_and(|change| change.is_significant(among));
                Row { entrant, rates: rate.rates(), change, is_significant }
            })
            .collect();
        rows.sort_by(|a, b| a.entrant.sort.cmp(&b.entrant.sort).then(b.estimate().total_cmp(&a.estimate())));
        Self { simulation, roll, pairs, planned_games, seconds, rows }
    }

    pub fn to_json(&self) -> String {
        let version = |results: &Results| {
            let mut json = json!(results.total());
            (json["checksum"], json["failures"]) =
                (json!(format!("{:016x}", results.checksum)), json!(results.failures));
            json
        };
        let Pairs { results: [old, new], diverged, overturned, .. } = self.pairs;
        let json = json!({
            "games": self.pairs.played(), "seed": self.simulation.plan().seed, "seconds": self.seconds,
            "interrupted": self.pairs.played() < self.planned_games,
            "old": version(old), "new": version(new), "diverged": diverged, "overturned": overturned,
            "changed": self.rows.iter().any(|row| row.is_significant),
            "changes": self.rows.iter().map(Row::to_json).collect::<Value>(),
        });
        json.to_string()
    }

    pub fn to_text(&self) -> String {
        let games = counted(self.pairs.played(), "game");
        let mut sections = vec![format!("{games} with each version: {}", describe(self.simulation))];
        for rows in self.rows.chunk_by(|a, b| a.entrant.sort == b.entrant.sort) {
            let header = [rows[0].entrant.sort.heading(), "Old", "New", "Change", "95% interval", ""];
            sections.push(table(header.map(String::from).into(), rows.iter().map(Row::cells)));
        }
        sections.extend([self.totals(), self.conclusion()]);
        sections.join("\n\n")
    }

    fn totals(&self) -> String {
        let ([old, new], played) = (self.pairs.results.each_ref().map(Results::total), self.pairs.played());
        let of_all =
            |count| format!("{} ({})", HumanCount(count), percent((played > 0).then(|| count as f64 / played as f64)));
        let [before, after] =
            [&old, &new].map(|total| total.decisions as f64 / (total.games - total.errors).max(1) as f64);
        let (diverged, overturned) = (of_all(self.pairs.diverged), of_all(self.pairs.overturned));
        let lines = [
            Some(format!("Games       {diverged} went differently, and {overturned} had another result")),
            Some(format!("Draws       {} before, {} now", of_all(old.draws), of_all(new.draws))),
            (old.errors + new.errors > 0)
                .then(|| format!("Errors      {} before, {} now", of_all(old.errors), of_all(new.errors))),
            Some(format!(
                "Length      {before:.1} {}s a game before, {after:.1} now",
                self.simulation.engine().ruleset().terms().decision
            )),
            Some(format!("Time        {:.2} s", self.seconds)),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn conclusion(&self) -> String {
        let mut found: Vec<_> = self.rows.iter().filter(|row| row.is_significant).collect();
        let doubt = |row: &Row<'_>| row.change.map_or(1.0, |change| change.p_value);
        found.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        let named =
            found.iter().take(MOST_NAMED).map(|row| format!("{} {}", row.entrant.label(), points(row.estimate())));
        let rest = (found.len() > MOST_NAMED).then(|| format!("and {} more", found.len() - MOST_NAMED));
        let (plan, ruleset) = (self.simulation.plan(), self.simulation.engine().ruleset());
        let deck = ruleset.terms().deck;
        if !found.is_empty() {
            format!("Changed: {} (in points of win rate).", named.chain(rest).collect::<Vec<_>>().join(", "))
        } else if self.pairs.results.iter().map(Results::total).any(|total| total.games == total.errors) {
            "No result: no pair of games was finished.".into()
        } else if self.pairs.diverged == 0 {
            "No change: every game ended alike in both versions.".into()
        } else if self.roll.fields[0].schedule.decks.len() == 1 {
            format!("No clear change: a {deck} that plays itself gains nothing. Give it a rival with --deck.")
        } else if ruleset == RulesetName::Table && plan.generals.is_empty() && plan.setups.is_none() {
            "No clear change: no win rate moved by more than chance explains. To look closer at one general, give \
             --general and fewer --seats."
                .into()
        } else {
            "No clear change: no win rate moved by more than chance explains. More --games would show a smaller one."
                .into()
        }
    }
}

impl Row<'_> {
    fn estimate(&self) -> f64 {
        self.change.map_or(0.0, |change| change.estimate)
    }

    fn cells(&self) -> Vec<String> {
        let [old, new] = self.rates.map(|rate| percent(rate.share()));
        let (change, interval) =
            self.change.map_or(("-".into(), "-".into()), |Change { estimate, interval: (low, high), .. }| {
                (points(estimate), format!("{} to {}", points(low), points(high)))
            });
        let direction = if self.estimate() > 0.0 { "stronger" } else { "weaker" };
        vec![self.entrant.label(), old, new, change, interval, if self.is_significant { direction } else { "" }.into()]
    }

    fn to_json(&self) -> Value {
        let [old, new] =
            self.rates.map(|rate| json!({ "wins": rate.wins, "losses": rate.losses, "rate": rate.share() }));
        json!({
            "sort": self.entrant.sort.noun(), "key": self.entrant.key, "name": self.entrant.name, "old": old, "new": new,
            "change": self.change.map(|change| change.estimate), "interval": self.change.map(|change| change.interval),
            "p": self.change.map(|change| change.p_value), "significant": self.is_significant,
        })
    }
}

/// A change of a share, in points. One that rounds to nothing has no sign.
fn points(change: f64) -> String {
    if change.abs() < 0.0005 { "0.0".into() } else { format!("{:+.1}", 100.0 * change) }
}
