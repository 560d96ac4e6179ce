//! The forms of a batch's report that people read.

mod csv;
mod html;
mod text;

use affray::simulation::{Report, Row};
use affray::{RulesetName, Seat, Terms};
use indicatif::HumanCount;

pub use self::csv::csv;
pub use self::html::html;
pub use self::text::text;
use super::figures::{describe, interval, percent};
use crate::console::counted;

fn heading(report: &Report<'_>) -> String {
    format!("{}: {}", counted(report.total.games, "game"), describe(report.simulation))
}

/// The closing lines, each with its label.
fn totals(report: &Report<'_>) -> Vec<(String, String)> {
    let (total, Terms { seat, decision, .. }) = (&report.total, report.ruleset().terms());
    let share = |count| (total.games > 0).then(|| count as f64 / total.games as f64);
    let of_all = |count| format!("{} ({})", HumanCount(count), percent(share(count)));
    let per_second = |count| HumanCount((count as f64 / report.seconds) as u64);
    let (games, decisions, imagined) = (total.games, total.decisions, report.results.imagined_decisions);
    let first = total.rate(Seat(0));
    let first = match first.share() {
        Some(_) => format!("wins {} (95% interval {})", percent(first.share()), interval(first)),
        None => "no game had a winner".into(),
    };
    let length = decisions as f64 / (games - total.errors).max(1) as f64;
    let speed = format!("{} games and {} {decision}s a second", per_second(games), per_second(decisions));
    let lines = [
        (report.ruleset() != RulesetName::Table).then(|| (format!("First {seat}"), first)),
        Some(("Draws".into(), format!("{}, left out of win rates", of_all(total.draws)))),
        (total.errors > 0).then(|| ("Errors".into(), of_all(total.errors))),
        Some(("Length".into(), format!("{length:.0} {decision}s a game"))),
        Some(("Speed".into(), format!("{speed}, {:.2} s in all", report.seconds))),
        (imagined > 0).then(|| ("Thought".into(), format!("{} imagined decisions a second", per_second(imagined)))),
        Some(("Checksum".into(), report.checksum())),
    ];
    lines.into_iter().flatten().collect()
}

/// How often a seat that used a card or a skill did so in a game.
fn uses_a_game(row: &Row) -> Option<String> {
    row.uses.map(|uses| format!("{:.1}", uses as f64 / row.record.games() as f64))
}
