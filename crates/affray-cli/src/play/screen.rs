//! Drawing a page. Widths are counted in terminal cells, so Chinese text lines up.

use affray::printable;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length, Percentage};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Borders, List, ListState, Paragraph, Row, Table, TableState};

use super::app::{Focus, Page};
use super::show::{Board, Tone};

const SMALLEST: Size = Size::new(60, 18);
/// From this width on, the text and the log stand beside the board.
const WIDE: u16 = 120;
const GAP: u16 = 2;
const CURSOR: &str = "> ";

pub fn draw(frame: &mut Frame<'_>, page: &mut Page, log: &[String]) {
    let area = frame.area();
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        let advice = format!("Enlarge the terminal to {} by {}, or press q.", SMALLEST.width, SMALLEST.height);
        return frame.render_widget(Text::from(wrap(&advice, area.width)), area);
    }
    let footer = footer(page, area.width);
    let [body, bottom] = Layout::vertical([Fill(1), Length(footer.height().min(4) as u16)]).areas(area);
    let columns = |area, left| Layout::horizontal([Percentage(left), Fill(1)]).spacing(GAP).areas::<2>(area);
    let is_wide = area.width >= WIDE;
    let [main, margin] = columns(body, 64);
    let main = if is_wide { main } else { body };

    let (table, height) = board_table(&page.board, main.width);
    let [board, below] = Layout::vertical([Length((height + 1).min(main.height * 3 / 5)), Fill(1)]).areas(main);
    let [options, side] = if is_wide { [below, margin] } else { columns(below, 50) };
    // Where room is short, the pane that is being read takes the other's.
    let shares = match page.focus {
        Focus::Board if !is_wide => [1, 0],
        Focus::Log => [0, 1],
        _ => [2, 3],
    };
    let [text, log_area] =
        Layout::vertical(shares.map(|share| Length(side.height * share / (shares[0] + shares[1])))).areas(side);

    let has_board = page.focus == Focus::Board;
    // The player's own rows come last, and are the ones to keep in sight.
    let last = page.board.rows.len().saturating_sub(1);
    let mut state = TableState::new().with_selected(if has_board { page.row.min(last) } else { last });
    let table = table.row_highlight_style(if has_board { Style::new().reversed() } else { Style::new() });
    frame.render_stateful_widget(table.block(pane(&page.board.heading, has_board)), board, &mut state);
    draw_options(frame, page, options);
    draw_text(frame, page, text);
    draw_log(frame, page, log, log_area);
    frame.render_widget(footer, bottom);
}

/// Every text of content's passes through here or through [`pane`], which make it safe for a terminal.
fn wrap(text: &str, width: u16) -> Vec<Line<'static>> {
    let wrap_line = |line| {
        let safe = printable(line);
        let indent = if safe.starts_with("  ") { "    " } else { "  " };
        let options = textwrap::Options::new(width.max(8).into()).subsequent_indent(indent);
        textwrap::wrap(&safe, options).into_iter().map(|part| Line::from(part.into_owned())).collect::<Vec<_>>()
    };
    text.lines().flat_map(wrap_line).collect()
}

fn pane(title: &str, has_focus: bool) -> Block<'static> {
    let title = Line::from(format!(" {} ", printable(title)));
    Block::new().borders(Borders::TOP).title(if has_focus { title.bold().reversed() } else { title.bold() })
}

/// The board as a table of this width, and its height.
fn board_table(board: &Board, width: u16) -> (Table<'static>, u16) {
    let widest = |column: usize| -> u16 {
        let widths = board.rows.iter().map(|row| Line::raw(printable(&row.cells[column])).width());
        widths.max().unwrap_or(0).min(usize::from(width) / 4) as u16
    };
    let [whose, what, figures] = [0, 1, 2].map(widest);
    let widths = [whose, what, figures, width.saturating_sub(whose + what + figures + 3 * GAP)];
    let mut total = 0_u16;
    let rows = board.rows.iter().map(|row| {
        let cells: Vec<_> = row.cells.iter().zip(widths).map(|(cell, width)| Text::from(wrap(cell, width))).collect();
        let height = cells.iter().map(Text::height).max().unwrap_or(0).clamp(1, 8) as u16;
        total = total.saturating_add(height);
        Row::new(cells).height(height).style(match row.tone {
            Tone::Plain => Style::new(),
            Tone::Active => Style::new().bold(),
            Tone::Defeated => Style::new().dim(),
        })
    });
    (Table::new(rows.collect::<Vec<_>>(), widths).column_spacing(GAP), total)
}

fn draw_options(frame: &mut Frame<'_>, page: &Page, area: Rect) {
    let has_focus = page.focus == Focus::Options;
    let Some(prompt) = &page.prompt else {
        return frame
            .render_widget(Paragraph::new(wrap(&page.status, area.width)).block(pane("Game", has_focus)), area);
    };
    let items = prompt.options.iter().enumerate().map(|(index, option)| {
        let mark = match page.marked.contains(&index) {
            true => "[x] ",
            false if page.takes_several() => "[ ] ",
            false => "",
        };
        Text::from(wrap(&format!("{mark}{}", option.label), area.width.saturating_sub(CURSOR.len() as u16)))
    });
    let title = match prompt.options.len() {
        count if count < usize::from(area.height) => prompt.title.clone(),
        count => format!("{} ({}/{count})", prompt.title, page.option + 1),
    };
    let highlight = if has_focus { Style::new().reversed() } else { Style::new() };
    let list = List::new(items).highlight_symbol(CURSOR).highlight_style(highlight).block(pane(&title, has_focus));
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(Some(page.option)));
}

fn draw_text(frame: &mut Frame<'_>, page: &mut Page, area: Rect) {
    let mut lines = wrap(page.text(), area.width);
    let hidden = lines.len().saturating_sub(area.height.saturating_sub(1).into());
    page.text_scroll = page.text_scroll.min(hidden);
    lines.drain(..page.text_scroll);
    let title = if page.text_scroll < hidden { "Text (PgDn for more)" } else { "Text" };
    frame.render_widget(Paragraph::new(lines).block(pane(title, false)), area);
}

fn draw_log(frame: &mut Frame<'_>, page: &mut Page, log: &[String], area: Rect) {
    let height = usize::from(area.height.saturating_sub(1));
    let newest_first = log.iter().rev().flat_map(|entry| wrap(entry, area.width).into_iter().rev());
    let mut lines: Vec<_> = newest_first.take(page.log_scroll.saturating_add(height)).collect();
    page.log_scroll = page.log_scroll.min(lines.len().saturating_sub(height));
    lines.drain(..page.log_scroll);
    lines.reverse();
    frame.render_widget(Paragraph::new(lines).block(pane("Log", page.focus == Focus::Log)), area);
}

fn footer(page: &Page, width: u16) -> Text<'static> {
    if !page.message.is_empty() {
        return Text::from(wrap(&page.message, width)).bold();
    }
    let answering = match (&page.prompt, page.takes_several()) {
        (None, _) => "",
        (Some(_), true) => "Space mark  Enter confirm  ",
        (Some(_), false) => "Enter choose  ",
    };
    Text::from(format!("{answering}Tab board/log  u undo  s save  q quit")).dim()
}
