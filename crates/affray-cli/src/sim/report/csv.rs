//! The report for a spreadsheet: one table, with a row for each figure.

use affray::printable;
use affray::sim::Record;
use affray::simulation::{Entrant, Report, Sort};

const HEADER: [&str; 11] = ["sort", "key", "name", "context", "wins", "losses", "draws", "rate", "low", "high", "uses"];

pub fn csv(report: &Report<'_>) -> String {
    let mut lines = vec![HEADER.map(String::from)];
    let first_seat = report.ranking(Sort::Seat).into_iter().map(|(_, row)| row);
    for row in report.sections().flat_map(|(_, rows)| rows).chain(first_seat) {
        lines.push(line(&row.entrant.sort.noun(), &row.entrant, "", row.record, row.uses));
    }
    if let Some(matrix) = report.matrix() {
        for (entrant, cells) in &matrix.rows {
            for (column, &cell) in matrix.columns.iter().zip(cells).filter(|(_, cell)| cell.games() > 0) {
                let sort = if column.sort == Sort::Role { "general-role" } else { "matchup" };
                lines.push(line(sort, entrant, &column.name, cell, None));
            }
        }
    }
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    lines.iter().try_for_each(|line| writer.write_record(line)).expect("memory takes any line");
    String::from_utf8(writer.into_inner().expect("memory takes any line")).expect("it was given text")
}

fn line(sort: &str, entrant: &Entrant, context: &str, record: Record, uses: Option<u64>) -> [String; HEADER.len()] {
    let Record { rate, draws } = record;
    let (low, high) = rate.interval().unzip();
    let share = |share: Option<f64>| share.map_or(String::new(), |share| format!("{share:.4}"));
    [
        sort.into(),
        inert(&entrant.key),
        inert(&entrant.name),
        inert(context),
        rate.wins.to_string(),
        rate.losses.to_string(),
        draws.to_string(),
        share(rate.share()),
        share(low),
        share(high),
        uses.map_or(String::new(), |uses| uses.to_string()),
    ]
}

/// Text that a spreadsheet will not take for a formula, nor a terminal for a command.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into_owned() }
}
