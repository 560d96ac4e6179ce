//! The methods, and the open games that they work on.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use affray::arena::Rules;
use affray::arena::script::Module;
use affray::arena::script::json::Session;
use affray::duel::{Duel, Setup};
use affray::{Answer, Battle, BattleError, LoadError, Location, Packs, Report, Seat, Severity};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rpc::{Code, Error, Outcome};
use crate::console::{counted, print_report};
use crate::read_packs;

/// How many compilations are kept for later games. An open game keeps its own rules alive in any case.
const CACHED_RULES: usize = 8;

const METHODS: &str = "game.new, game.answer, game.call, game.release, game.state, game.view, game.fork and game.close";

/// The parameter of `game.new` that says what the others are.
#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ruleset {
    #[default]
    Duel,
    Arena,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArenaParams {
    #[serde(default)]
    packs: Vec<PathBuf>,
    #[serde(default)]
    seed: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CallParams {
    game: u64,
    object: Option<u64>,
    method: String,
    #[serde(default)]
    args: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReleaseParams {
    game: u64,
    object: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DuelParams {
    #[serde(default)]
    packs: Vec<PathBuf>,
    seed: u64,
    setup: Setup,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnswerParams {
    game: u64,
    seat: Seat,
    answer: Answer<Duel>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ViewParams {
    game: u64,
    seat: Seat,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameParams {
    game: u64,
}

/// Where a game stands.
#[derive(Serialize)]
struct Standing<P> {
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    pending: P,
    outcome: Option<affray::Outcome>,
}

enum Game {
    Duel(Box<Battle<Duel>>),
    Arena(Session),
}

#[derive(Default)]
pub struct Games {
    open: HashMap<u64, Game>,
    /// Numbers are never used again, so a stale one cannot reach another game.
    last_number: u64,
    duel_rules: Cache<Duel>,
    arena_rules: Cache<Rules>,
}

impl Games {
    /// Runs a method. One that fails changes no game.
    pub fn call(&mut self, method: &str, params: Value) -> Outcome {
        match method {
            "game.new" => {
                let game = self.start(params)?;
                self.add(game)
            }
            "game.answer" => {
                let AnswerParams { game, seat, answer } = parse(params)?;
                let battle = self.battle(game)?;
                battle.apply(seat, answer).map_err(battle_error)?;
                standing(None, battle)
            }
            "game.call" => {
                let CallParams { game, object, method, args } = parse(params)?;
                encode(&self.session(game)?.call(object, &method, &args).map_err(invalid_params)?)
            }
            "game.release" => {
                let ReleaseParams { game, object } = parse(params)?;
                self.session(game)?.release(object).map_err(invalid_params)?;
                encode(&json!({}))
            }
            "game.state" => match self.game(parse::<GameParams>(params)?.game)? {
                Game::Duel(battle) => encode(&battle.reveal()),
                Game::Arena(session) => encode(&session.state()),
            },
            "game.view" => match parse(params)? {
                ViewParams { game, seat: seat @ Seat(0 | 1) } => encode(&self.battle(game)?.view(seat)),
                ViewParams { seat, .. } => Err(Error::new(Code::InvalidParams, format!("a duel has no {seat}"))),
            },
            "game.fork" => {
                let fork = match self.game(parse::<GameParams>(params)?.game)? {
                    Game::Duel(battle) => Game::Duel(battle.clone()),
                    Game::Arena(session) => Game::Arena(session.fork()),
                };
                self.add(fork)
            }
            "game.close" => {
                let GameParams { game } = parse(params)?;
                self.open.remove(&game).ok_or_else(|| not_open(game))?;
                encode(&json!({}))
            }
            _ => Err(Error::new(Code::MethodNotFound, format!("unknown method `{method}`; there are {METHODS}"))),
        }
    }

    fn start(&mut self, mut params: Value) -> Result<Game, Error> {
        let ruleset = params.as_object_mut().and_then(|params| params.remove("ruleset")).map(Ruleset::deserialize);
        match ruleset.transpose().map_err(|error| invalid_params(format!("ruleset: {error}")))?.unwrap_or_default() {
            Ruleset::Duel => {
                let DuelParams { packs, seed, setup } = parse(params)?;
                Ok(Game::Duel(Box::new(Battle::start(&self.rules(&packs)?, &setup, seed).map_err(battle_error)?)))
            }
            Ruleset::Arena => {
                let ArenaParams { packs, seed } = parse(params)?;
                let rules = self.arena_rules.rules(Packs::read(&packs), Packs::compile_arena, Rules::warnings)?;
                Ok(Game::Arena(Session::new(Module::new(rules), seed)))
            }
        }
    }

    fn game(&mut self, game: u64) -> Result<&mut Game, Error> {
        self.open.get_mut(&game).ok_or_else(|| not_open(game))
    }

    fn battle(&mut self, game: u64) -> Result<&mut Battle<Duel>, Error> {
        match self.game(game)? {
            Game::Duel(battle) => Ok(battle),
            Game::Arena(_) => {
                Err(invalid_params(format!("game {game} is an arena, which has no seats; use game.call")))
            }
        }
    }

    fn session(&mut self, game: u64) -> Result<&mut Session, Error> {
        match self.game(game)? {
            Game::Arena(session) => Ok(session),
            Game::Duel(_) => Err(invalid_params(format!("game {game} is a duel, which has no calls; use game.answer"))),
        }
    }

    fn add(&mut self, game: Game) -> Outcome {
        self.last_number += 1;
        let result = match &game {
            Game::Duel(battle) => standing(Some(self.last_number), battle),
            Game::Arena(_) => encode(&json!({ "game": self.last_number })),
        }?;
        self.open.insert(self.last_number, game);
        Ok(result)
    }

    fn rules(&mut self, paths: &[PathBuf]) -> Result<Arc<Duel>, Error> {
        self.duel_rules.rules(read_packs(paths), Packs::compile, Duel::warnings)
    }
}

/// The last few compilations of one ruleset, with the most recently used last.
struct Cache<R>(Vec<(Packs, Arc<R>)>);

impl<R> Default for Cache<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R> Cache<R> {
    /// The files are read every time, so that edits are seen, and compiled only when they differ.
    fn rules(
        &mut self,
        packs: Result<Packs, LoadError>,
        compile: fn(&Packs) -> Result<R, Report>,
        warnings: fn(&R) -> &Report,
    ) -> Result<Arc<R>, Error> {
        let packs = packs.map_err(|error| match error {
            LoadError::Invalid(report) => content_error(&report),
            other => Error::new(Code::BadContent, other),
        })?;
        let rules = match self.0.iter().position(|(known, _)| *known == packs) {
            Some(position) => self.0.remove(position).1,
            None => {
                let rules = compile(&packs).map_err(|report| content_error(&report))?;
                print_report(warnings(&rules));
                Arc::new(rules)
            }
        };
        if self.0.len() == CACHED_RULES {
            self.0.remove(0);
        }
        self.0.push((packs, rules.clone()));
        Ok(rules)
    }
}

fn parse<P: DeserializeOwned>(params: Value) -> Result<P, Error> {
    if !params.is_object() {
        return Err(Error::new(Code::InvalidParams, "give `params` by name, as an object"));
    }
    serde_path_to_error::deserialize(params).map_err(|error| Error::new(Code::InvalidParams, error))
}

fn encode(result: &impl Serialize) -> Outcome {
    serde_json::value::to_raw_value(result).map_err(|error| Error::new(Code::InternalError, error))
}

fn standing(game: Option<u64>, battle: &Battle<Duel>) -> Outcome {
    encode(&Standing { game, pending: Duel::pending(battle).as_slice(), outcome: battle.outcome() })
}

fn invalid_params(reason: impl ToString) -> Error {
    Error::new(Code::InvalidParams, reason)
}

fn not_open(game: u64) -> Error {
    Error::new(Code::InvalidParams, format!("game {game} is not open"))
}

fn battle_error(error: BattleError<impl Display>) -> Error {
    match error {
        BattleError::Setup(error) => Error::new(Code::InvalidParams, error),
        BattleError::Refused(refusal) => Error::new(Code::Refused, refusal),
        BattleError::Fault(fault) => Error::new(Code::Fault, &fault)
            .with_data(json!({ "location": fault.location.as_ref().map(place), "definitions": fault.definitions })),
    }
}

/// The first error as the message, and every problem as data.
fn content_error(report: &Report) -> Error {
    let first = report.diagnostics.iter().find(|problem| problem.severity == Severity::Error);
    let first = first.map(|error| format!(", starting at {}: {}", report.locate(error.span), error.message));
    let errors = counted(report.count(Severity::Error) as u64, "error");
    let problems = report.diagnostics.iter().map(|problem| {
        json!({
            "location": place(&report.locate(problem.span)),
            "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
            "message": problem.message,
            "help": problem.help,
        })
    });
    Error::new(Code::BadContent, format!("the packs have {errors}{}", first.unwrap_or_default()))
        .with_data(json!({ "diagnostics": problems.collect::<Vec<_>>() }))
}

fn place(Location { path, line, column }: &Location) -> Value {
    json!({ "path": path, "line": line, "column": column })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_is_compiled_again_only_when_it_changes() {
        let folder = tempfile::tempdir().unwrap();
        let mut games = Games::default();
        let mut rules_for = |id: usize| {
            std::fs::write(folder.path().join("a.gts"), format!("define status {{ id {id} as Mark; }}")).unwrap();
            games.rules(&[folder.path().to_owned()]).ok().unwrap()
        };
        let first = rules_for(9000);
        assert!(!Arc::ptr_eq(&first, &rules_for(9001)));
        assert!(Arc::ptr_eq(&first, &rules_for(9000)));
        (1..=CACHED_RULES).for_each(|edit| drop(rules_for(9000 + edit)));
        assert!(!Arc::ptr_eq(&first, &rules_for(9000)), "the cache is bounded");
    }
}
