//! The report as one page, which has no script and fetches nothing.

use affray::RulesetName;
use affray::sim::{Rate, Record};
use affray::simulation::{Matrix, Report, Row, Sort};
use indicatif::HumanCount;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{heading, totals, uses_a_game};
use crate::sim::figures::{interval, percent};

const STYLE: &str = include_str!("report.css");
/// A cell this far from even has the fullest colour.
const STRONGEST_SHADE: f64 = 0.3;

pub fn html(report: &Report<'_>) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Balance: " (heading(report)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { "Balance report" }
                p { (heading(report)) }
                @if report.is_interrupted() {
                    p.warning { "Interrupted before all " (HumanCount(report.simulation.games())) " games were played." }
                }
                dl { @for (label, text) in totals(report) { dt { (label) } dd { (text) } } }
                @let matrix = report.matrix();
                @for (sort, rows) in report.sections() {
                    (ranking(sort, &rows, even_share(report, sort, &rows)))
                    @if let Some(matrix) = matrix.as_ref().filter(|matrix| matrix.columns[0].sort == sort) {
                        (heat_map(matrix))
                    }
                }
                (errors(report))
            }
        }
    };
    page.into_string() + "\n"
}

/// What a row is held against. Winners live longer and so use more cards, and at a table most seats lose.
fn even_share(report: &Report<'_>, sort: Sort, rows: &[&Row]) -> f64 {
    let is_pooled = report.ruleset() == RulesetName::Table || matches!(sort, Sort::Card | Sort::Skill);
    rows.iter().map(|row| row.record.rate).sum::<Rate>().share().filter(|_| is_pooled).unwrap_or(0.5)
}

fn ranking(sort: Sort, rows: &[&Row], even: f64) -> Markup {
    let (has_uses, axis) = (rows[0].uses.is_some(), Axis::around(rows, even));
    html! {
        h2 { (sort.heading()) "s" }
        p.note {
            @if has_uses { "The games of those who used each at least once. That is a correlation, and no proof of strength. " }
            "Bars are 95% intervals, and are coloured where they clear the line at " (percent(Some(even))) "."
        }
        .scroll { table {
            thead { tr {
                th { (sort.heading()) }
                th { "Win rate" }
                th.chart { span { (percent(Some(axis.low))) } span { (percent(Some(axis.high))) } }
                th { "95% interval" } th { "Won" } th { "Lost" } th { "Drawn" }
                @if has_uses { th { "Uses a game" } }
            } }
            tbody { @for row in rows {
                @let Record { rate, draws } = row.record;
                tr {
                    th { (row.entrant.label()) }
                    td { (percent(rate.share())) }
                    td { (axis.plot(rate, even)) }
                    td { (interval(rate)) }
                    @for count in [rate.wins, rate.losses, draws] { td { (HumanCount(count)) } }
                    @if let Some(uses) = uses_a_game(row) { td { (uses) } }
                }
            } }
        } }
    }
}

/// The win rates that a chart spans.
struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    /// Whole tenths that hold every interval.
    fn around(rows: &[&Row], even: f64) -> Self {
        let intervals = rows.iter().filter_map(|row| row.record.rate.interval());
        let (low, high) = intervals.fold((even - 0.01, even + 0.01), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        Self { low: ((low * 10.0).floor() / 10.0).max(0.0), high: ((high * 10.0).ceil() / 10.0).min(1.0) }
    }

    fn plot(&self, rate: Rate, even: f64) -> Markup {
        let x = |share: f64| format!("{:.1}%", 100.0 * (share - self.low) / (self.high - self.low));
        html! {
            svg role="img" aria-label=(interval(rate)) {
                line.even x1=(x(even)) x2=(x(even)) y1="0" y2="100%" {}
                @if let Some((share, (low, high))) = rate.share().zip(rate.interval()) {
                    g.above[low > even].below[high < even] {
                        line x1=(x(low)) x2=(x(high)) y1="50%" y2="50%" {}
                        circle cx=(x(share)) cy="50%" r="4" {}
                    }
                }
            }
        }
    }
}

fn heat_map(Matrix { title, columns, rows }: &Matrix<'_>) -> Markup {
    let is_by_role = columns[0].sort == Sort::Role;
    let of_role = |column: usize| rows.iter().map(|(_, cells)| cells[column].rate).sum::<Rate>().share();
    let evens: Vec<_> =
        (0..columns.len()).map(|column| of_role(column).filter(|_| is_by_role).unwrap_or(0.5)).collect();
    html! {
        h2 { @if is_by_role { "Generals by role" } @else { "Matchups" } }
        p.note {
            "Each row's win rate: blue above " @if is_by_role { "the role's own" } @else { "50%" }
            ", and orange below. Point at a cell for its interval."
        }
        .scroll { table.matrix {
            thead { tr { th { (title) } @for column in columns { th { (column.label()) } } } }
            tbody { @for (entrant, cells) in rows {
                tr {
                    th { (entrant.label()) }
                    @for (cell, &even) in cells.iter().zip(&evens) {
                        @let lead = cell.rate.share().unwrap_or(even) - even;
                        td.above[lead > 0.0].below[lead < 0.0]
                            style={ "--shade:" (format!("{:.0}%", 60.0 * (lead.abs() / STRONGEST_SHADE).min(1.0))) }
                            title={ (interval(cell.rate)) " in " (HumanCount(cell.games())) " games" }
                            { (percent(cell.rate.share())) }
                    }
                }
            } }
        } }
    }
}

fn errors(report: &Report<'_>) -> Markup {
    let errors = report.results.errors();
    html! {
        @if !errors.is_empty() {
            h2 { "Errors" }
            ul { @for error in errors {
                li { code { (error.first.message) } " in " (error.games) " games, first with seed " (error.first.seed) }
            } }
        }
    }
}
