//! Taking over the terminal, and giving it back.

use std::io::{self, IsTerminal};
use std::time::Duration;

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::app::App;
use super::screen;
use super::show::Shown;
use crate::console::Failure;

pub fn require() -> Result<(), Failure> {
    let missing = match (io::stdin().is_terminal(), io::stdout().is_terminal()) {
        (false, _) => "standard input is not one",
        (_, false) => "standard output is not one",
        _ if std::env::var_os("TERM").is_some_and(|name| name == "dumb") => "TERM says that this one cannot draw",
        _ => return Ok(()),
    };
    Err(Failure::Usage(format!("`affray play` needs a terminal, and {missing}; programs play through `affray serve`")))
}

/// Plays until the player quits. The terminal is restored after an error or a panic too.
pub fn run<R: Shown>(app: &mut App<R>) -> Result<(), Failure> {
    let played = ratatui::try_init().and_then(|mut terminal| play(&mut terminal, app));
    let restored = ratatui::try_restore();
    played.and(restored).map_err(|error| Failure::Message(format!("cannot use the terminal: {error}")))
}

fn play<R: Shown>(terminal: &mut DefaultTerminal, app: &mut App<R>) -> io::Result<()> {
    loop {
        terminal.draw(|frame| screen::draw(frame, &mut app.page, app.session.log()))?;
        // Keys are heard between bots' answers, so a player who is out of the game can still leave it.
        if app.is_bots_turn() && !event::poll(Duration::ZERO)? {
            app.move_bot();
        } else if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
            && !app.press(key)
        {
            return Ok(());
        }
    }
}
