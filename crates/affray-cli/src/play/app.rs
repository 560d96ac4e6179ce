//! What each key does.

use std::path::PathBuf;

use affray::{Answer, BattleError};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::session::Session;
use super::show::{self, Board, Item, Prompt, Shown};

/// How many lines Page Up and Page Down move by.
const PAGE: isize = 4;

/// The pane that the arrow keys move in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Options,
    Board,
    Log,
}

/// All that the screen is drawn from. It holds no battle, so the screen cannot show a secret.
pub struct Page {
    pub board: Board,
    /// The player's question, if one is open.
    pub prompt: Option<Prompt>,
    /// What stands in its place otherwise.
    pub status: String,
    /// What the last key did.
    pub message: String,
    pub focus: Focus,
    pub option: usize,
    /// The options that are marked, where several may be picked.
    pub marked: Vec<usize>,
    /// Whether the selected option can be paid for in more than the default way.
    pub can_pay: bool,
    /// The option that is being paid for, while the prompt lists what can be spent.
    pub paying_for: Option<usize>,
    pub row: usize,
    /// How far the text has been scrolled down, and the log up. Drawing keeps them within their ends.
    pub text_scroll: usize,
    pub log_scroll: usize,
}

pub struct App<R: Shown> {
    pub session: Session<R>,
    pub page: Page,
    save_path: PathBuf,
    is_unsaved: bool,
    is_asked_to_quit: bool,
    /// Content failed on a bot's answer, and would again.
    is_stuck: bool,
    /// What to print when the screen is gone.
    pub has_saved: bool,
    pub fault: Option<String>,
}

impl Page {
    fn of<R: Shown>(session: &Session<R>) -> Self {
        let (battle, seat) = (session.battle(), session.seat);
        let status = match battle.outcome() {
            Some(outcome) if outcome.is_draw() => "The game is a draw".into(),
            Some(outcome) => {
                let verdict = if outcome.has_won(seat) { "You win" } else { "You lose" };
                format!("{verdict}: {}", show::result(outcome, "seat"))
            }
            None => "The others are playing".into(),
        };
        Self {
            board: battle.rules().board(&battle.view(seat), Some(seat)),
            prompt: session.is_players_turn().then(|| R::prompt(battle)).flatten(),
            can_pay: session.purse(0).is_some(),
            paying_for: None,
            status,
            message: String::new(),
            focus: Focus::Options,
            option: 0,
            marked: Vec::new(),
            row: 0,
            text_scroll: 0,
            log_scroll: 0,
        }
    }

    pub fn takes_several(&self) -> bool {
        self.prompt.as_ref().is_some_and(|prompt| (prompt.min, prompt.max) != (1, 1))
    }

    /// The rules text of what is selected.
    pub fn text(&self) -> &str {
        let option = self.prompt.as_ref().and_then(|prompt| prompt.options.get(self.option));
        match self.focus {
            Focus::Board => self.board.rows.get(self.row).map_or("", |row| &row.text),
            _ => option.map_or("", |option| &option.text),
        }
    }

    fn options(&self) -> usize {
        self.prompt.as_ref().map_or(0, |prompt| prompt.options.len())
    }

    fn step(&mut self, lines: isize) {
        let within = |index: usize, count: usize| index.saturating_add_signed(lines).min(count.saturating_sub(1));
        match self.focus {
            Focus::Options => self.option = within(self.option, self.options()),
            Focus::Board => self.row = within(self.row, self.board.rows.len()),
            Focus::Log => self.log_scroll = self.log_scroll.saturating_add_signed(-lines),
        }
        self.text_scroll = 0;
    }

    fn turn_page(&mut self, lines: isize) {
        match self.focus {
            Focus::Log => self.step(lines),
            _ => self.text_scroll = self.text_scroll.saturating_add_signed(lines),
        }
    }

    fn toggle_mark(&mut self) {
        match self.marked.iter().position(|&marked| marked == self.option) {
            Some(found) => drop(self.marked.remove(found)),
            None if self.takes_several() && self.option < self.options() => self.marked.push(self.option),
            None => {}
        }
    }
}

impl<R: Shown> App<R> {
    pub fn new(session: Session<R>, save_path: PathBuf, message: String) -> Self {
        let page = Page { message, ..Page::of(&session) };
        let (is_unsaved, is_asked_to_quit, is_stuck, has_saved) = Default::default();
        Self { session, page, save_path, is_unsaved, is_asked_to_quit, is_stuck, has_saved, fault: None }
    }

    pub fn is_bots_turn(&self) -> bool {
        !self.is_stuck && self.session.battle().question().is_some() && !self.session.is_players_turn()
    }

    pub fn move_bot(&mut self) {
        match self.session.move_bot() {
            Ok(()) => {
                let Page { focus, row, log_scroll, .. } = self.page;
                let message = std::mem::take(&mut self.page.message);
                self.page = Page { message, focus, row, log_scroll, ..Page::of(&self.session) };
            }
            Err(error) => {
                self.is_stuck = true;
                self.page.status = "The game cannot go on; undo, or save it for `affray replay`".into();
                self.report(&error);
            }
        }
    }

    /// Says whether the game goes on.
    pub fn press(&mut self, key: KeyEvent) -> bool {
        let was_asked_to_quit = std::mem::take(&mut self.is_asked_to_quit);
        self.page.message.clear();
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return key.code != KeyCode::Char('c');
        }
        let page = &mut self.page;
        match key.code {
            KeyCode::Char('q')
                if self.is_unsaved && !was_asked_to_quit && self.session.battle().outcome().is_none() =>
            {
                self.is_asked_to_quit = true;
                page.message = "The game is not saved. Press q again to quit, or s to save.".into();
            }
            KeyCode::Char('q') => return false,
            KeyCode::Char('s') => self.save(),
            KeyCode::Char('u') => self.undo(),
            KeyCode::Up | KeyCode::Char('k') => page.step(-1),
            KeyCode::Down | KeyCode::Char('j') => page.step(1),
            KeyCode::Home => page.step(-isize::MAX),
            KeyCode::End => page.step(isize::MAX),
            KeyCode::PageUp => page.turn_page(-PAGE),
            KeyCode::PageDown => page.turn_page(PAGE),
            KeyCode::Tab => {
                page.text_scroll = 0;
                page.focus = match page.focus {
                    Focus::Options => Focus::Board,
                    Focus::Board => Focus::Log,
                    Focus::Log => Focus::Options,
                }
            }
            KeyCode::Char('p') if page.can_pay => self.ask_for_payment(),
            KeyCode::Esc if page.focus == Focus::Options => {
                *page = Page { option: page.paying_for.unwrap_or(page.option), ..Page::of(&self.session) };
            }
            KeyCode::Esc => page.focus = Focus::Options,
            KeyCode::Enter if page.focus != Focus::Options => page.focus = Focus::Options,
            KeyCode::Char(' ') if page.focus == Focus::Options => page.toggle_mark(),
            KeyCode::Enter => self.answer(),
            _ => {}
        }
        self.page.can_pay = self.page.paying_for.is_none() && self.session.purse(self.page.option).is_some();
        true
    }

    fn ask_for_payment(&mut self) {
        let (page, option) = (&self.page, self.page.option);
        let Some((prompt, purse)) = page.prompt.as_ref().zip(self.session.purse(option)) else { return };
        let Item { label, .. } = &prompt.options[option];
        let options: Vec<_> = purse.into_iter().map(|name| Item { text: label.clone(), ..Item::plain(name) }).collect();
        let prompt = Prompt { title: "Mark what to pay with".into(), min: 0, max: options.len(), options };
        self.page = Page { prompt: Some(prompt), paying_for: Some(option), ..Page::of(&self.session) };
    }

    fn answer(&mut self) {
        let Page { prompt: Some(prompt), option, marked, paying_for, .. } = &self.page else { return };
        let answer = match *paying_for {
            Some(paid) => {
                let spent: Vec<_> = marked.iter().map(|&index| prompt.options[index].label.clone()).collect();
                Answer { pay: R::find_payment(&spent), ..Answer::new([paid]) }
            }
            None if self.page.takes_several() => Answer::new(marked.iter().copied()),
            None => Answer::new([*option]),
        };
        match self.session.answer(answer) {
            Ok(()) => (self.page, self.is_unsaved) = (Page::of(&self.session), true),
            Err(error) => self.report(&error),
        }
    }

    fn undo(&mut self) {
        if self.session.undo() {
            (self.page, self.is_unsaved, self.is_stuck) = (Page::of(&self.session), true, false);
            self.page.message = "Your last answer is taken back.".into();
        } else {
            self.page.message = "There is nothing to undo.".into();
        }
    }

    fn save(&mut self) {
        self.page.message = match self.session.recording().write(&self.save_path) {
            Ok(()) => {
                (self.is_unsaved, self.has_saved) = (false, true);
                format!("Saved to {}.", self.save_path.display())
            }
            Err(error) => format!("Not saved: {error}"),
        };
    }

    fn report(&mut self, error: &BattleError) {
        self.page.message = format!("error: {error}");
        if let BattleError::Fault(fault) = error {
            self.fault = Some(fault.to_string());
        }
    }
}
