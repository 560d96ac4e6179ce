//! The methods, and the open games that they work on.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use affray::duel::{Duel, Setup};
use affray::{Answer, Battle, BattleError, LoadError, Location, Packs, Report, Seat, Severity};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rpc::{Code, Error, Outcome};
use crate::console::{counted, print_report};
use crate::{RulesetName, read_packs};

/// How many compilations are kept for later games. An open game keeps its own rules alive in any case.
const CACHED_RULES: usize = 8;

const METHODS: &str = "game.new, game.answer, game.state, game.view, game.fork and game.close";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewParams {
    #[serde(default)]
    ruleset: RulesetName,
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

#[derive(Default)]
pub struct Games {
    open: HashMap<u64, Battle<Duel>>,
    /// Numbers are never used again, so a stale one cannot reach another game.
    last_number: u64,
    /// The most recently used is last.
    compiled: Vec<(Packs, Arc<Duel>)>,
}

impl Games {
    /// Runs a method. One that fails changes no game.
    pub fn call(&mut self, method: &str, params: Value) -> Outcome {
        match method {
            "game.new" => {
                let NewParams { ruleset: RulesetName::Duel, packs, seed, setup } = parse(params)?;
                let battle = Battle::start(&self.rules(&packs)?, &setup, seed).map_err(battle_error)?;
                self.add(battle)
            }
            "game.answer" => {
                let AnswerParams { game, seat, answer } = parse(params)?;
                let battle = self.battle(game)?;
                battle.apply(seat, answer).map_err(battle_error)?;
                standing(None, battle)
            }
            "game.state" => encode(&self.battle(parse::<GameParams>(params)?.game)?.reveal()),
            "game.view" => match parse(params)? {
                ViewParams { game, seat: seat @ Seat(0 | 1) } => encode(&self.battle(game)?.view(seat)),
                ViewParams { seat, .. } => Err(Error::new(Code::InvalidParams, format!("a duel has no {seat}"))),
            },
            "game.fork" => {
                let fork = self.battle(parse::<GameParams>(params)?.game)?.clone();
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

    fn battle(&mut self, game: u64) -> Result<&mut Battle<Duel>, Error> {
        self.open.get_mut(&game).ok_or_else(|| not_open(game))
    }

    fn add(&mut self, battle: Battle<Duel>) -> Outcome {
        self.last_number += 1;
        let result = standing(Some(self.last_number), &battle)?;
        self.open.insert(self.last_number, battle);
        Ok(result)
    }

    /// The files are read every time, so that edits are seen, and compiled only when they differ.
    fn rules(&mut self, paths: &[PathBuf]) -> Result<Arc<Duel>, Error> {
        let packs = read_packs(paths).map_err(|error| match error {
            LoadError::Invalid(report) => content_error(&report),
            other => Error::new(Code::BadContent, other),
        })?;
        let rules = match self.compiled.iter().position(|(known, _)| *known == packs) {
            Some(position) => self.compiled.remove(position).1,
            None => {
                let rules = packs.compile().map_err(|report| content_error(&report))?;
                print_report(rules.warnings());
                Arc::new(rules)
            }
        };
        if self.compiled.len() == CACHED_RULES {
            self.compiled.remove(0);
        }
        self.compiled.push((packs, rules.clone()));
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
