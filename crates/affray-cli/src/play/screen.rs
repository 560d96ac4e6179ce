//! Drawing a page.

use affray::printable;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length, Percentage};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Borders, List, ListState, Paragraph};

use super::app::{Focus, Page};
use super::show::Tone;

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

    let rows = page.board.lines(main.width.into());
    let height = rows.iter().map(Vec::len).sum::<usize>().min(main.height.into()) as u16;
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

    draw_board(frame, page, rows, board);
    draw_options(frame, page, options);
    draw_text(frame, page, text);
    draw_log(frame, page, log, log_area);
    frame.render_widget(footer, bottom);
}

/// Lines that are safe for a terminal.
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

fn draw_board(frame: &mut Frame<'_>, page: &Page, lines: Vec<Vec<String>>, area: Rect) {
    let (has_focus, room) = (page.focus == Focus::Board, usize::from(area.height.saturating_sub(1)));
    let more = if lines.iter().map(Vec::len).sum::<usize>() > room { " (Tab for more)" } else { "" };
    // A row that is taller than the pane would not be drawn at all.
    let rows = lines.into_iter().zip(&page.board.rows).map(|(lines, row)| {
        Text::from_iter(lines.into_iter().take(room)).style(match row.tone {
            Tone::Plain => Style::new(),
            Tone::Active => Style::new().bold(),
            Tone::Defeated => Style::new().dim(),
        })
    });
    let list = List::new(rows).block(pane(&format!("{}{more}", page.board.heading), has_focus));
    // The player's own rows come last, and are the ones to keep in sight.
    let mut state = ListState::default().with_selected(Some(if has_focus { page.row } else { usize::MAX }));
    frame.render_stateful_widget(list.highlight_style(highlight(has_focus)), area, &mut state);
}

fn highlight(has_focus: bool) -> Style {
    if has_focus { Style::new().reversed() } else { Style::new() }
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
        let lines = wrap(&format!("{mark}{}", option.label), area.width.saturating_sub(CURSOR.len() as u16));
        Text::from_iter(lines.into_iter().take(area.height.saturating_sub(1).into()))
    });
    let title = match prompt.options.len() {
        count if count < usize::from(area.height) => prompt.title.clone(),
        count => format!("{} ({}/{count})", prompt.title, page.option + 1),
    };
    let list =
        List::new(items).highlight_symbol(CURSOR).highlight_style(highlight(has_focus)).block(pane(&title, has_focus));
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
        (Some(_), true) if page.paying_for.is_some() => "Space mark  Enter pay  Esc back  ",
        (Some(_), false) if page.can_pay => "Enter choose  p pay by hand  ",
        (Some(_), true) => "Space mark  Enter confirm  ",
        (Some(_), false) => "Enter choose  ",
    };
    Text::from(format!("{answering}Tab board/log  u undo  s save  q quit")).dim()
}
