//! A duel or a table, for one viewer. All that a page is sent is made from that viewer's view and trace.
//!
//! The timeline counts *moments* and not decisions, because at a table even being asked gives away a card.

mod duel;
mod forecast;
mod pictured;
mod replay;
mod table;
mod thinker;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use affray::any::Engine;
use affray::bots::Opponents;
use affray::save::{Recorded, Recording};
use affray::{Answer, Battle, BattleError, Note, Seat, Trace};
use affray_rpc::{Error, Reply, encode, invalid_params, parse};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::pictured::Deed;
pub use self::pictured::Pictured;
pub use self::replay::Script;
use self::replay::Scripted;
use crate::session::{Done, Kind, Line, Nothing, Notice, Progress};

/// How many of the moments up to the one shown a page gets the log of.
const LOGGED_MOMENTS: usize = 60;
/// How long a moment is shown if something happened in it, and if nothing did.
const LONG_DWELL: Duration = Duration::from_millis(900);
const SHORT_DWELL: Duration = Duration::from_millis(150);
/// A game that is longer is left where it stands.
const MAX_DECISIONS: usize = 20_000;

/// An entry of a trace, as a page gets it.
#[derive(Serialize)]
pub struct Entry {
    depth: usize,
    #[serde(flatten)]
    note: Note,
}

pub fn entries_of(trace: &Trace) -> impl Iterator<Item = Entry> {
    trace.entries().iter().map(|entry| Entry { depth: entry.depth, note: entry.note.clone() })
}

/// What the viewer has learnt since the moment before.
#[derive(Default)]
struct News {
    deed: Option<Deed>,
    entries: Vec<Entry>,
    /// The viewer's pick, if that is all that has happened.
    pick: Option<Value>,
}

struct Moment<R: Pictured> {
    battle: Battle<R>,
    decisions: usize,
    news: News,
}

pub struct Turns<R: Pictured> {
    engine: Engine,
    game: Recorded<Battle<R>>,
    /// The person's seat. With none they see everything, and bots play every seat.
    viewer: Option<Seat>,
    bots: Opponents,
    moments: Vec<Arc<Moment<R>>>,
    at: usize,
    /// What the game has done beyond its last moment.
    news: News,
    /// The inputs that the content no longer allows. Until the game goes on, each reload tries them again.
    stranded: Vec<Scripted>,
    thinking: Option<Receiver<thinker::Answers<R>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct AnswerParams<R: Pictured> {
    /// The moment that the page was showing, so that a second click does not answer the next question.
    at: usize,
    answer: Answer<R>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SitParams {
    seat: Option<Seat>,
}

impl<R: Pictured> Turns<R> {
    fn decisions(&self) -> usize {
        self.game.recording().decisions.len()
    }

    /// Whether the game has gone beyond its last moment.
    fn is_ahead(&self) -> bool {
        self.moments.last().is_none_or(|last| last.decisions < self.decisions())
    }

    fn learn(&mut self, trace: &Trace) {
        let seen = self.viewer.map(|seat| trace.seen_by(seat));
        self.news.entries.extend(entries_of(seen.as_ref().unwrap_or(trace)));
    }

    fn apply(&mut self, seat: Seat, answer: Answer<R>) -> Result<(), BattleError> {
        let deed = R::deed(self.game.game(), &answer);
        let pick = self.viewer.filter(|&own| own == seat).and_then(|_| R::offer(self.game.game(), &answer));
        let trace = self.game.apply_traced(seat, answer)?;
        self.learn(&trace);
        let is_asked_again = self.game.game().question().is_some_and(|question| question.seat == seat);
        self.news.pick = pick.filter(|_| is_asked_again && self.news.entries.is_empty());
        (self.news.deed, self.stranded) = (deed, Vec::new());
        if self.game.game().question().is_none_or(|question| R::is_moment(question, self.viewer)) {
            self.close_moment();
        }
        Ok(())
    }

    fn close_moment(&mut self) {
        if self.is_ahead() {
            let (battle, news) = (self.game.game().clone(), std::mem::take(&mut self.news));
            self.moments.push(Arc::new(Moment { battle, decisions: self.decisions(), news }));
            self.at = self.moments.len() - 1;
        }
    }

    /// The viewer's seat, if that is asked at the cursor.
    fn asked(&self) -> Option<Seat> {
        let is_answered = self.at == self.last() && self.is_ahead();
        let asked = self.moments[self.at].battle.question().map(|question| question.seat);
        self.viewer.filter(|&seat| !is_answered && asked == Some(seat))
    }

    /// The picks that have led to the cursor with nothing coming of them yet, the latest first.
    fn trail(&self) -> Vec<&Value> {
        self.moments[..=self.at].iter().rev().map_while(|moment| moment.news.pick.as_ref()).collect()
    }

    /// Ends the line at a moment.
    fn cut(&mut self, at: usize) {
        let Moment { battle, decisions, .. } = &*self.moments[at];
        self.game.rewind(*decisions, battle.clone()).expect("a moment is of this game");
        self.moments.truncate(at + 1);
        (self.at, self.news, self.stranded, self.thinking) = (at, News::default(), Vec::new(), None);
    }

    fn read_answer(&self, params: Value) -> Result<(Seat, Answer<R>), Error> {
        let AnswerParams { at, answer } = parse(params)?;
        let seat = self.asked().filter(|_| at == self.at);
        Ok((seat.ok_or_else(|| invalid_params(format!("no question of yours is open at move {at}")))?, answer))
    }

    fn run(&mut self, method: &str, params: Value) -> Result<Option<Done>, Error> {
        Ok(Some(match method {
            "lab.answer" => {
                let (seat, answer) = self.read_answer(params)?;
                self.apply(seat, answer).map_err(affray::Error::from)?;
                Done::Run(true)
            }
            "lab.preview" => {
                let (seat, answer) = self.read_answer(params)?;
                let changes = forecast::changes(&self.moments[self.at].battle, seat, &answer)?;
                Done::Told(encode(&json!({ "changes": changes }))?)
            }
            "lab.retract" => {
                let (Nothing {}, before) = (parse(params)?, self.at - self.trail().len());
                self.asked().ok_or_else(|| invalid_params("no question of yours is open"))?;
                if self.at == self.last() {
                    self.cut(before);
                }
                self.at = before;
                Done::Changed
            }
            "lab.sit" => {
                let SitParams { seat } = parse(params)?;
                self.rebuild(&self.engine.clone(), seat)?;
                Done::Run(false)
            }
            _ => return Ok(None),
        }))
    }
}

impl<R: Pictured> Line for Turns<R> {
    fn at(&self) -> usize {
        self.at
    }

    fn last(&self) -> usize {
        self.moments.len() - 1
    }

    fn engine(&self) -> &Engine {
        &self.engine
    }

    fn seek(&mut self, to: usize) {
        self.at = to;
    }

    fn extend(&mut self) -> Result<Progress, Notice> {
        let Some(question) = self.game.game().question() else { return Ok(Progress::Over) };
        if Some(question.seat) == self.viewer {
            return Ok(Progress::Waiting);
        }
        let (done, last) = (self.decisions(), self.last());
        if done >= MAX_DECISIONS {
            return Err(Notice::new(Kind::Fault, last, format!("the game has not ended in {MAX_DECISIONS} decisions")));
        }
        let think = || thinker::think(self.game.game().clone(), done, self.bots.clone(), self.viewer);
        let answers = match self.thinking.get_or_insert_with(think).try_recv() {
            Err(TryRecvError::Empty) => return Ok(Progress::Thinking),
            thought => thought,
        };
        self.thinking = None;
        let answers = answers.map_err(|_| Notice::new(Kind::Fault, last, "the bots have stopped"))?;
        let played = answers.into_iter().try_for_each(|(seat, answer)| self.apply(seat, answer));
        played.map(|()| Progress::Moved).map_err(|error| Notice::new(Kind::Fault, last, error))
    }

    fn dwell(&self) -> Duration {
        match &self.moments[self.at].news {
            _ if self.at == self.last() && self.is_ahead() => Duration::ZERO,
            News { deed: None, entries, .. } if entries.is_empty() => SHORT_DWELL,
            _ => LONG_DWELL,
        }
    }

    fn branch(&self, number: u64) -> Box<dyn Line> {
        let (engine, game, moments) = (self.engine.clone(), self.game.clone(), self.moments.clone());
        let (bots, (at, news, stranded, thinking)) = (self.bots.clone().reseeded(number), Default::default());
        let mut branch = Self { engine, game, viewer: self.viewer, bots, moments, at, news, stranded, thinking };
        branch.cut(self.at);
        Box::new(branch)
    }

    fn reload(&mut self, engine: &Engine) -> Notice {
        self.rebuild(engine, self.viewer).unwrap_or_else(|error| Notice::new(Kind::Refused, 0, error))
    }

    fn is_move(&self, method: &str, _: &Value) -> bool {
        method == "lab.answer"
    }

    fn call(&mut self, method: &str, params: Value) -> Option<Result<Done, Error>> {
        self.run(method, params).transpose()
    }

    fn board(&mut self) -> Reply {
        let battle = &self.moments[self.at].battle;
        let view = self.viewer.map_or_else(|| battle.reveal(), |seat| battle.view(seat));
        let pending = self.asked().and_then(|_| R::pending(battle));
        let logged = (self.at + 1).saturating_sub(LOGGED_MOMENTS)..=self.at;
        let log = logged.map(|at| (at, &self.moments[at].news));
        let log: Value =
            log.map(|(at, News { deed, entries, .. })| json!({ "at": at, "deed": deed, "entries": entries })).collect();
        encode(&json!({
            "seat": self.viewer, "words": R::words(battle, &view, pending.as_ref()), "view": view, "pending": pending,
            "winners": battle.outcome().map(|outcome| outcome.winners().collect::<Vec<_>>()), "log": log,
            "trail": self.trail(),
        }))
    }

    fn recording(&self) -> Result<Recording, affray::Error> {
        Ok(self.game.recording().clone())
    }
}
