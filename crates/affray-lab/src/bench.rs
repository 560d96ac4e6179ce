//! One ruleset's content, with the battle and the batch that run on it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use affray::any::{Compiled, Engine};
use affray::save::Recording;
use affray::{Packs, RulesetName};
use affray_rpc::{Reply, encode, invalid_params, parse};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::batch::Batch;
use crate::session::{Nothing, Session};
use crate::setup;
use crate::sources::{self, Diagnostic};

/// What a page is sent a picture of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Content,
    Battle,
    Batch,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Content, Self::Battle, Self::Batch];

    pub fn name(self) -> &'static str {
        ["content", "battle", "batch"][self as usize]
    }
}

pub struct Bench {
    pub ruleset: RulesetName,
    /// The parts whose pictures are out of date.
    pub stale: BTreeSet<Part>,
    paths: Vec<PathBuf>,
    /// The last content that compiled, and how many have.
    engine: Option<Engine>,
    version: u64,
    /// Whether the files, as they are now, do not compile.
    is_broken: bool,
    diagnostics: Vec<Diagnostic>,
    session: Option<Session>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SourceParams {
    path: String,
    line: usize,
}

/// Compiles packs, and checks their decks or teams as `affray check` does.
pub fn compile(packs: Packs, ruleset: RulesetName, paths: &[PathBuf]) -> Result<Engine, affray::Error> {
    let engine = Engine::compile(packs, ruleset, paths)?;
    for file in engine.side_files() {
        match engine.compiled() {
            Compiled::Duel(rules) => drop(file.resolve(rules)?),
            Compiled::Arena(rules) => drop(file.resolve_team(rules)?),
            Compiled::Table(_) => {}
        }
    }
    Ok(engine)
}

impl Bench {
    pub fn new(packs: Packs, ruleset: RulesetName, paths: &[PathBuf]) -> Self {
        let (stale, engine, version, is_broken, diagnostics, session, batch) = Default::default();
        let mut bench =
            Self { ruleset, stale, paths: paths.into(), engine, version, is_broken, diagnostics, session, batch };
        bench.load(compile(packs, ruleset, paths));
        bench
    }

    /// The rulesets that the lab can show.
    pub fn rulesets(&self) -> Vec<RulesetName> {
        let all = [RulesetName::Duel, RulesetName::Table, RulesetName::Arena];
        all.into_iter().filter(|&each| self.paths.is_empty() || each == self.ruleset).collect()
    }

    pub fn pack_names(&self) -> Vec<String> {
        self.paths.iter().map(|path| path.display().to_string()).collect()
    }

    pub fn load(&mut self, content: Result<Engine, affray::Error>) {
        self.stale.insert(Part::Content);
        self.is_broken = content.is_err();
        let engine = match content {
            Ok(engine) => engine,
            Err(error) => return self.diagnostics = sources::diagnostics_of(&error),
        };
        self.diagnostics = sources::diagnostics_in(engine.warnings());
        match &mut self.session {
            Some(session) => session.reload(&engine),
            None => match setup::start(&engine, Default::default()) {
                Ok(session) => self.session = Some(session),
                Err(error) => self.diagnostics.push(Diagnostic::warning(format!("no battle can start: {error}"))),
            },
        }
        (self.engine, self.version) = (Some(engine), self.version + 1);
        self.stale.extend(Part::ALL);
    }

    fn engine(&self) -> Result<Engine, affray::Error> {
        self.engine.clone().ok_or_else(|| affray::Error::Usage("the packs do not compile yet".into()))
    }

    pub fn open(&mut self, recording: &Recording) -> Result<(), affray::Error> {
        self.session = Some(setup::open(&self.engine()?, recording)?);
        Ok(())
    }

    pub fn call(&mut self, method: &str, params: Value) -> Reply {
        let engine = &self.engine()?;
        let no_batch = || invalid_params("no batch has been run");
        let mut changed = Part::Battle;
        match method {
            "lab.new" => self.session = Some(setup::start(engine, parse(params)?)?),
            "lab.source" => {
                let SourceParams { path, line } = parse(params)?;
                let missing = || invalid_params(format!("the packs have no line {line} of `{path}`"));
                return encode(&sources::around(engine, &path, line).ok_or_else(missing)?);
            }
            "lab.simulate" => {
                (self.batch, changed) = (Some(Batch::start(engine, self.version, parse(params)?)?), Part::Batch)
            }
            "lab.cancel" => {
                let Nothing {} = parse(params)?;
                self.batch.as_ref().ok_or_else(no_batch)?.cancel();
                changed = Part::Batch;
            }
            "lab.sample" => {
                let recording = self.batch.as_mut().ok_or_else(no_batch)?.sample(&parse(params)?)?;
                self.open(&recording)?;
            }
            _ => {
                let session = self.session.as_mut().ok_or_else(|| invalid_params("there is no battle"))?;
                if !["lab.preview", "lab.explain"].contains(&method) {
                    self.stale.insert(Part::Battle);
                }
                return session.call(engine, method, params);
            }
        }
        self.stale.insert(changed);
        encode(&Nothing {})
    }

    pub fn recording(&self) -> Result<Recording, affray::Error> {
        self.session.as_ref().ok_or_else(|| affray::Error::Usage("there is no battle".into()))?.recording()
    }

    /// When there is next something to do.
    pub fn due(&self, is_watched: bool) -> Option<Instant> {
        let battle = self.session.as_ref().filter(|_| is_watched).and_then(Session::due);
        battle.into_iter().chain(self.batch.as_ref().and_then(Batch::due)).min()
    }

    pub fn tick(&mut self, is_watched: bool) {
        if is_watched && self.session.as_mut().is_some_and(Session::tick) {
            self.stale.insert(Part::Battle);
        }
        if self.batch.as_mut().is_some_and(Batch::tick) {
            self.stale.insert(Part::Batch);
        }
    }

    pub fn picture(&mut self, part: Part) -> Reply {
        match (part, &mut self.session, &self.batch) {
            (Part::Battle, Some(session), _) => session.picture(self.ruleset),
            (Part::Batch, _, Some(batch)) => encode(&batch.picture()),
            (Part::Battle | Part::Batch, ..) => encode(&()),
            (Part::Content, ..) => encode(&json!({
                "ruleset": self.ruleset.as_str(),
                "rulesets": self.rulesets().into_iter().map(RulesetName::as_str).collect::<Vec<_>>(),
                "packs": self.pack_names(),
                "version": self.version,
                "isBroken": self.is_broken,
                "diagnostics": self.diagnostics,
                "choices": self.engine.as_ref().map(setup::choices).unwrap_or_default(),
            })),
        }
    }
}
