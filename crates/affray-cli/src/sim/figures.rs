//! Figures as people read them.

use affray::sim::Rate;
use comfy_table::{CellAlignment, Table, presets};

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
