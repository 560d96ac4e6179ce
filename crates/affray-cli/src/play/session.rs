//! One person's game against bots: the battle, what that person has been told of it, and the way back.

use std::sync::Arc;

use affray::bots::Opponents;
use affray::save::{Content, Difference, Recorded, Recording, Replay};
use affray::{Answer, Battle, BattleError, Seat, Trace};

use super::show::{Move, Shown};

pub struct Session<R: Shown> {
    pub seat: Seat,
    game: Recorded<Battle<R>>,
    opponents: Opponents,
    log: Vec<String>,
    /// The game before each of the player's answers.
    history: Vec<Bookmark<R>>,
}

struct Bookmark<R: Shown> {
    battle: Battle<R>,
    decisions: usize,
    log_lines: usize,
}

impl<R: Shown> Session<R> {
    /// Sits down after the first `decisions` of a recording, with the log and the undo that they would have left.
    pub fn resume(
        content: &Content,
        rules: &Arc<R>,
        recording: &Recording,
        decisions: usize,
        seat: Seat,
        opponents: Opponents,
    ) -> Result<Self, Difference> {
        let (mut trace, mut history) = (Trace::default(), Vec::new());
        let mut replay = Replay::<Battle<R>>::start(rules, recording, Some(&mut trace))?;
        let mut log = R::narrate(None, replay.game(), &trace, seat);
        for (done, decision) in recording.decisions.iter().take(decisions).enumerate() {
            let before = replay.game().clone();
            replay.step(Some(&mut trace))?;
            let (asked, answer) = decision.input.answer_in(&before).expect("the replay has just given this answer");
            let log_lines = log.len();
            log.extend(R::narrate(Some(Move { before: &before, answer: &answer }), replay.game(), &trace, seat));
            history.extend((asked == seat).then_some(Bookmark { battle: before, decisions: done, log_lines }));
        }
        let mut game = replay.resume(content);
        game.label("seat", seat.0);
        game.label("bots", &opponents);
        Ok(Self { seat, game, opponents, log, history })
    }

    pub fn battle(&self) -> &Battle<R> {
        self.game.game()
    }

    pub fn recording(&self) -> &Recording {
        self.game.recording()
    }

    pub fn log(&self) -> &[String] {
        &self.log
    }

    pub fn is_players_turn(&self) -> bool {
        self.battle().question().is_some_and(|question| question.seat == self.seat)
    }

    /// What the player could spend on one of their options.
    pub fn purse(&self, option: usize) -> Option<Vec<String>> {
        self.is_players_turn().then(|| R::purse(self.battle(), option)).flatten()
    }

    /// Gives the player's answer.
    pub fn answer(&mut self, answer: Answer<R>) -> Result<(), BattleError> {
        let decisions = self.recording().decisions.len();
        let bookmark = Bookmark { battle: self.battle().clone(), decisions, log_lines: self.log.len() };
        self.apply(self.seat, answer)?;
        self.history.push(bookmark);
        Ok(())
    }

    /// Has a bot answer the open question.
    pub fn move_bot(&mut self) -> Result<(), BattleError> {
        match self.opponents.answer(self.battle(), self.recording().decisions.len()) {
            Some((seat, answer)) => self.apply(seat, answer),
            None => Ok(()),
        }
    }

    /// Takes back the player's last answer and all that followed, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(Bookmark { battle, decisions, log_lines }) = self.history.pop() else { return false };
        self.game.rewind(decisions, battle).expect("a bookmark is of this game");
        self.log.truncate(log_lines);
        true
    }

    fn apply(&mut self, seat: Seat, answer: Answer<R>) -> Result<(), BattleError> {
        let before = self.battle().clone();
        let trace = self.game.apply_traced(seat, answer.clone())?;
        let made = Move { before: &before, answer: &answer };
        self.log.extend(R::narrate(Some(made), self.game.game(), &trace, self.seat));
        Ok(())
    }
}
