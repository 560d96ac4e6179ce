//! The board, and its lines at a width. Widths are counted in terminal cells, so Chinese text lines up.

use affray::printable;
use textwrap::core::display_width;

use super::Item;

const GAP: &str = "  ";
/// No column is narrower, however little room there is.
const NARROWEST: usize = 8;

pub struct Board {
    pub heading: String,
    pub rows: Vec<Row>,
}

/// An entry of the board.
#[derive(Default)]
pub struct Row {
    /// What stands in the margin.
    pub whose: String,
    /// A name and its figures, which line up with those of other rows.
    pub figure: Option<[String; 2]>,
    /// All the rest.
    pub details: String,
    pub tone: Tone,
    /// The rules texts of what it names.
    pub text: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    /// An active character, or the player on turn.
    Active,
    Defeated,
}

impl Row {
    /// A row that lists things, unless there are none.
    pub(super) fn listing(what: &str, items: impl IntoIterator<Item = Item>) -> Option<Self> {
        let Item { label, text } = Item::list(items);
        (!label.is_empty()).then(|| Self { details: format!("{what}: {label}"), text, ..Self::default() })
    }
}

impl Board {
    /// The lines of each row, safe for a terminal.
    pub fn lines(&self, width: usize) -> Vec<Vec<String>> {
        let widest = |cell: fn(&Row) -> Option<&String>| {
            let widths = self.rows.iter().filter_map(cell).map(|text| display_width(&printable(text)));
            widths.max().unwrap_or(0).min(width / 3).max(NARROWEST)
        };
        let margin = widest(|row| Some(&row.whose));
        let widths = [widest(|row| Some(&row.figure.as_ref()?[0])), widest(|row| Some(&row.figure.as_ref()?[1]))];
        let lines_of = |row: &Row| {
            let mut cells = vec![(&row.whose, margin)];
            cells.extend(row.figure.iter().flatten().zip(widths));
            let taken: usize = cells.iter().map(|(_, width)| width + GAP.len()).sum();
            cells.push((&row.details, width.saturating_sub(taken).max(NARROWEST)));
            side_by_side(&cells)
        };
        self.rows.iter().map(lines_of).collect()
    }
}

fn side_by_side(cells: &[(&String, usize)]) -> Vec<String> {
    let texts: Vec<_> = cells.iter().map(|(text, _)| printable(text)).collect();
    let columns: Vec<_> =
        texts.iter().zip(cells).map(|(text, &(_, width))| (textwrap::wrap(text, width), width)).collect();
    let line = |number: usize| {
        let padded = columns.iter().map(|(lines, width)| {
            let part = lines.get(number).map_or("", |part| part);
            format!("{part}{}", " ".repeat(width.saturating_sub(display_width(part))))
        });
        padded.collect::<Vec<_>>().join(GAP).trim_end().to_owned()
    };
    (0..columns.iter().map(|(lines, _)| lines.len()).max().unwrap_or(0)).map(line).collect()
}
