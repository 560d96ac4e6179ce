//! A battle as it is watched: its branches, the point that is shown, and the pace at which it moves on.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use affray::RulesetName;
use affray::any::Engine;
use affray::save::Recording;
use affray_rpc::{Code, Error, Reply, encode, invalid_params, parse};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

const MAX_LINES: usize = 100;
const SPEEDS: std::ops::RangeInclusive<f64> = 0.1..=100.0;
/// A battle that has fallen further behind its pace lets that time go.
const MOST_LAG: Duration = Duration::from_millis(100);
/// How long one tick may catch up before pages are shown something.
const LONGEST_TICK: Duration = Duration::from_millis(25);

/// One course of a battle, from its start, with a cursor. Its points are moves, or in the arena frames.
pub trait Line {
    fn at(&self) -> usize;
    fn last(&self) -> usize;
    /// The content that it was last given.
    fn engine(&self) -> &Engine;
    fn seek(&mut self, to: usize);
    /// Plays on from the last point, where the cursor is.
    fn extend(&mut self) -> Result<Progress, Notice>;
    /// How long the present point is shown, at the usual speed.
    fn dwell(&self) -> Duration;
    /// A copy that ends at the cursor, and whose bots choose afresh.
    fn branch(&self, number: u64) -> Box<dyn Line>;
    fn reload(&mut self, engine: &Engine) -> Notice;
    /// Whether a call adds to the line, which from an earlier point takes a branch.
    fn is_move(&self, method: &str, params: &Value) -> bool;
    /// Runs one of the ruleset's own methods.
    fn call(&mut self, method: &str, params: Value) -> Option<Result<Done, Error>>;
    fn board(&mut self) -> Reply;
    fn recording(&self) -> Result<Recording, affray::Error>;
}

pub enum Progress {
    Moved,
    /// A bot has not answered yet.
    Thinking,
    /// The person is asked.
    Waiting,
    Over,
}

/// What comes of a line's method.
pub enum Done {
    Told(Box<RawValue>),
    Changed,
    /// The battle runs from here, or stops.
    Run(bool),
    Rebuilt(Option<Notice>),
}

/// Something that the person should know about the battle.
#[derive(Serialize)]
pub struct Notice {
    serial: u64,
    kind: Kind,
    at: usize,
    message: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The battle is the same under the new content.
    Replayed,
    /// Every answer is still legal, but from this point the positions are others.
    Differs,
    /// The answer after this point is no longer legal.
    Stopped,
    /// An arena goes on under the new content.
    Swapped,
    /// The battle cannot take the new content.
    Refused,
    /// Content failed after this point.
    Fault,
}

impl Notice {
    pub fn new(kind: Kind, at: usize, message: impl ToString) -> Self {
        Self { serial: serial(), kind, at, message: message.to_string() }
    }

    pub fn is_news(&self) -> bool {
        self.kind != Kind::Replayed
    }
}

/// A number by which a page tells a battle or a notice from earlier ones.
fn serial() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

/// No parameters, or no result.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SeekParams {
    to: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct RunParams {
    is_running: Option<bool>,
    speed: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LineParams {
    line: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Picture<'a> {
    ruleset: &'static str,
    serial: u64,
    at: usize,
    last: usize,
    is_running: bool,
    speed: f64,
    line: usize,
    lines: usize,
    notice: Option<&'a Notice>,
    board: Box<RawValue>,
}

pub struct Session {
    /// It changes when explanations of the battle no longer hold.
    serial: u64,
    lines: Vec<Box<dyn Line>>,
    current: usize,
    is_running: bool,
    speed: f64,
    /// When it next moves. While it is not running, that is a single step.
    due: Option<Instant>,
    notice: Option<Notice>,
}

impl Session {
    pub fn new(line: Box<dyn Line>, is_running: bool, notice: Option<Notice>) -> Self {
        let mut session =
            Self { serial: serial(), lines: vec![line], current: 0, is_running, speed: 1.0, due: None, notice };
        session.run(is_running);
        session
    }

    fn line(&mut self) -> &mut dyn Line {
        &mut *self.lines[self.current]
    }

    fn run(&mut self, is_running: bool) {
        let dwell = self.line().dwell().div_f64(self.speed);
        (self.is_running, self.due) = (is_running, is_running.then(|| Instant::now() + dwell));
    }

    pub fn reload(&mut self, engine: &Engine) {
        let notice = self.line().reload(engine);
        self.rebuilt(Some(notice));
    }

    /// After an answer that is no longer legal, bots wait, so that undoing the edit brings the rest back.
    fn rebuilt(&mut self, notice: Option<Notice>) {
        self.run(self.is_running && notice.as_ref().is_none_or(|notice| notice.kind != Kind::Stopped));
        (self.serial, self.notice) = (serial(), notice);
    }

    pub fn call(&mut self, engine: &Engine, method: &str, params: Value) -> Reply {
        match method {
            "lab.seek" => {
                let (SeekParams { to }, line) = (parse(params)?, self.line());
                line.seek(to.min(line.last()));
                self.run(false);
            }
            "lab.run" => {
                let RunParams { is_running, speed } = parse(params)?;
                if let Some(speed) = speed.filter(|speed| !SPEEDS.contains(speed)) {
                    return Err(invalid_params(format!("speed: it is {speed}, but must be within {SPEEDS:?}")));
                }
                (self.speed, self.is_running) = (speed.unwrap_or(self.speed), is_running.unwrap_or(self.is_running));
                self.due = self.is_running.then(Instant::now);
            }
            "lab.step" => {
                let Nothing {} = parse(params)?;
                (self.is_running, self.due) = (false, Some(Instant::now()));
                self.tick();
            }
            "lab.branch" => {
                let Nothing {} = parse(params)?;
                let branch = self.branch()?;
                self.adopt(branch);
                self.run(true);
            }
            "lab.line" => {
                let LineParams { line } = parse(params)?;
                self.lines.get(line).ok_or_else(|| invalid_params(format!("there is no line {line}")))?;
                (self.current, self.is_running) = (line, false);
                let notice = (!self.line().engine().is(engine)).then(|| self.line().reload(engine));
                self.rebuilt(notice.filter(Notice::is_news));
            }
            _ => return self.call_line(method, params),
        }
        encode(&Nothing {})
    }

    fn call_line(&mut self, method: &str, params: Value) -> Reply {
        let line = self.line();
        let is_move = line.is_move(method, &params);
        let mut branch = (is_move && line.at() < line.last()).then(|| self.branch()).transpose()?;
        let done = branch.as_deref_mut().unwrap_or(&mut *self.lines[self.current]).call(method, params);
        let unknown = || Error::new(Code::MethodNotFound, format!("this battle has no method `{method}`"));
        let done = done.ok_or_else(unknown)??;
        branch.into_iter().for_each(|branch| self.adopt(branch));
        self.notice.take_if(|notice| is_move && notice.kind != Kind::Swapped);
        match done {
            Done::Told(result) => return Ok(result),
            Done::Changed => {}
            Done::Run(is_running) => self.run(is_running),
            Done::Rebuilt(notice) => self.rebuilt(notice),
        }
        encode(&Nothing {})
    }

    fn branch(&self) -> Result<Box<dyn Line>, Error> {
        match self.lines.len() {
            MAX_LINES => Err(invalid_params(format!("a battle has at most {MAX_LINES} branches"))),
            number => Ok(self.lines[self.current].branch(number as u64)),
        }
    }

    fn adopt(&mut self, branch: Box<dyn Line>) {
        (self.current, self.notice) = (self.lines.len(), None);
        self.lines.push(branch);
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Does what is due, and says whether that shows.
    pub fn tick(&mut self) -> bool {
        let (now, mut has_changed) = (Instant::now(), false);
        while let Some(due) = self.due.filter(|&due| due <= now && now.elapsed() < LONGEST_TICK) {
            let line = self.line();
            let progress = if line.at() < line.last() {
                line.seek(line.at() + 1);
                Ok(Progress::Moved)
            } else {
                line.extend()
            };
            match progress {
                Ok(Progress::Thinking) => break,
                Ok(Progress::Moved) => {
                    let from = if now - due > MOST_LAG { now } else { due };
                    self.due = self.is_running.then(|| from + self.line().dwell().div_f64(self.speed));
                }
                Ok(Progress::Waiting) => self.due = None,
                Ok(Progress::Over) => self.run(false),
                Err(notice) => {
                    self.run(false);
                    self.notice = Some(notice);
                }
            }
            has_changed = true;
        }
        has_changed
    }

    pub fn recording(&self) -> Result<Recording, affray::Error> {
        self.lines[self.current].recording()
    }

    pub fn picture(&mut self, ruleset: RulesetName) -> Reply {
        let (board, at, last) = (self.line().board()?, self.line().at(), self.line().last());
        let Self { serial, is_running, speed, current: line, .. } = *self;
        let (ruleset, lines, notice) = (ruleset.as_str(), self.lines.len(), self.notice.as_ref());
        encode(&Picture { ruleset, serial, at, last, is_running, speed, line, lines, notice, board })
    }
}
