//! Figures as people read them.

use affray::sim::Rate;
use affray::simulation::Simulation;
use affray::{Terms, printable};
use comfy_table::{CellAlignment, Table, presets};

use crate::console::counted;

/// Such as `8 seats, search and random bots, seed 1`.
pub fn describe(simulation: &Simulation) -> String {
    let (plan, ruleset) = (simulation.plan(), simulation.engine().ruleset());
    let Terms { deck, seat, .. } = ruleset.terms();
    let players = match &simulation.field().schedule.decks[..] {
        [] if plan.setups.is_some() => counted(simulation.matchups() as u64, "setup"),
        [] => counted(simulation.seats() as u64, "seat"),
        [only] => format!("{} against itself", printable(only)),
        decks => format!("{} in both {seat} orders", counted(decks.len() as u64, deck)),
    };
    let named = plan.bots_by_seat(ruleset, plan.bots.len().max(1));
    let distinct = named.iter().enumerate().filter(|&(place, name)| !named[..place].contains(name));
    let bots: Vec<_> = distinct.map(|(_, &name)| name).collect();
    format!("{players}, {} bots, seed {}", bots.join(" and "), plan.seed)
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
