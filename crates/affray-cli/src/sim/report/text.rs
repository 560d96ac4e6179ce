//! The report for a terminal.

use affray::sim::Record;
use affray::simulation::{Matrix, Report, Row, Sort};
use indicatif::HumanCount;

use super::{heading, totals, uses_a_game};
use crate::sim::figures::{interval, percent, table};

/// With more than this, a matrix's columns are numbered, so that it still fits a terminal.
const MOST_NAMED_COLUMNS: usize = 5;

pub fn text(report: &Report<'_>) -> String {
    let mut sections = vec![heading(report)];
    // That of two decks would only repeat their win rates.
    let mut matrix = report.matrix().filter(|matrix| matrix.columns.len() > 2 || matrix.columns[0].sort == Sort::Role);
    for (sort, rows) in report.sections() {
        sections.push(ranking(sort, &rows));
        sections.extend(matrix.take_if(|matrix| matrix.columns[0].sort == sort).map(grid));
    }
    let totals: Vec<_> = totals(report).into_iter().map(|(label, text)| format!("{label:<12}{text}")).collect();
    sections.push(totals.join("\n"));
    sections.join("\n\n")
}

fn ranking(sort: Sort, rows: &[&Row]) -> String {
    let header = [sort.heading(), "Win rate", "95% interval", "Won", "Lost", "Drawn"].into_iter();
    let header = header.chain(rows[0].uses.map(|_| "Uses a game")).map(String::from).collect();
    let rows = rows.iter().enumerate().map(|(place, row)| {
        let (Record { rate, draws }, label) = (row.record, row.entrant.label());
        let name = if sort == Sort::Role { label } else { format!("{}. {label}", place + 1) };
        let counts = [rate.wins, rate.losses, draws].map(|count| HumanCount(count).to_string());
        [name, percent(rate.share()), interval(rate)].into_iter().chain(counts).chain(uses_a_game(row)).collect()
    });
    table(header, rows)
}

fn grid(Matrix { title, columns, rows }: Matrix<'_>) -> String {
    let names = columns.iter().enumerate().map(|(place, column)| match columns.len() {
        ..=MOST_NAMED_COLUMNS => column.label(),
        _ => (place + 1).to_string(),
    });
    let rows = rows.iter().enumerate().map(|(place, (entrant, cells))| {
        let cells = cells.iter().map(|cell| percent(cell.rate.share()));
        [format!("{}. {}", place + 1, entrant.label())].into_iter().chain(cells).collect()
    });
    table([title.to_owned()].into_iter().chain(names).collect(), rows)
}
