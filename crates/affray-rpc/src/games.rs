//! The methods, and the open games that they work on.

use std::collections::HashMap;
use std::path::PathBuf;

use affray::any::{AnyAnswer, Compiled};
use affray::arena::script::Module;
use affray::arena::script::json::Session;
use affray::duel::Forecast;
use affray::{Packs, Report, RulesetName, Seat};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::cache::Cache;
use crate::seated::Seated;
use crate::{Code, Error, Reply, encode, invalid_params, parse};

const METHODS: &str = "game.new, game.answer, game.call, game.release, game.state, game.view, game.fork, game.resample, game.preview, \
     game.hash, game.trace and game.close";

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
struct SeatedParams {
    #[serde(default)]
    packs: Vec<PathBuf>,
    seed: u64,
    setup: Value,
    #[serde(default)]
    events: bool,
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
struct ViewParams {
    game: u64,
    seat: Seat,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ViewerParams {
    game: u64,
    seat: Option<Seat>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ResampleParams {
    game: u64,
    seat: Seat,
    seed: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameParams {
    game: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnswerParams {
    game: u64,
    seat: Seat,
    answer: AnyAnswer,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PreviewParams {
    game: u64,
    seat: Seat,
    answer: AnyAnswer,
    samples: Option<u64>,
}

#[derive(Serialize)]
struct Preview {
    forecasts: Vec<Forecast>,
}

enum Game {
    Seated(Box<Seated>),
    Arena(Session),
}

/// The open games of one client.
pub struct Games {
    open: HashMap<u64, Game>,
    /// Numbers are never used again, so a stale one cannot reach another game.
    last_number: u64,
    engines: Cache,
}

impl Games {
    /// No games. `warn` is given the warnings of content whenever some is compiled.
    pub fn new(warn: fn(&Report)) -> Self {
        Self { open: HashMap::new(), last_number: 0, engines: Cache::new(warn) }
    }

    /// Runs a method. One that fails changes no game.
    pub fn call(&mut self, method: &str, params: Value) -> Reply {
        match method {
            "game.new" => {
                let game = self.start(params)?;
                self.add(game)
            }
            "game.answer" => {
                let AnswerParams { game, seat, answer } = parse(params)?;
                self.seated(game)?.answer(seat, &answer)
            }
            "game.preview" => {
                let PreviewParams { game, seat, answer, samples } = parse(params)?;
                encode(&Preview { forecasts: self.seated(game)?.battle.preview(seat, &answer, samples)? })
            }
            "game.hash" => {
                let ViewerParams { game, seat } = parse(params)?;
                // As text, because a JSON number loses bits in many languages.
                encode(&json!({ "hash": format!("{:016x}", self.seated(game)?.battle.hash(seat)?) }))
            }
            "game.trace" => {
                let ViewerParams { game, seat } = parse(params)?;
                self.seated(game)?.trace(seat)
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
                Game::Seated(game) => encode(&game.battle.view(None)?),
                Game::Arena(session) => encode(&session.state()),
            },
            "game.view" => {
                let ViewParams { game, seat } = parse(params)?;
                encode(&self.seated(game)?.battle.view(Some(seat))?)
            }
            "game.fork" => {
                let fork = match self.game(parse::<GameParams>(params)?.game)? {
                    Game::Seated(game) => Game::Seated(game.sibling(game.battle.clone()).into()),
                    Game::Arena(session) => Game::Arena(session.fork()),
                };
                self.add(fork)
            }
            "game.resample" => {
                let ResampleParams { game, seat, seed } = parse(params)?;
                let game = self.seated(game)?;
                let resampled = game.sibling(game.battle.resample(seat, seed)?);
                self.add(Game::Seated(resampled.into()))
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
        let ruleset: RulesetName = take(&mut params, "ruleset")?.unwrap_or_default();
        if ruleset == RulesetName::Arena {
            let ArenaParams { packs, seed } = parse(params)?;
            let engine = self.engines.engine(Packs::read(&packs)?, ruleset, &packs)?;
            let Compiled::Arena(rules) = engine.compiled() else { unreachable!("it was compiled for an arena") };
            return Ok(Game::Arena(Session::new(Module::new(rules.clone()), seed)));
        }
        let version = if ruleset == RulesetName::Duel { take(&mut params, "gameVersion")? } else { None };
        let SeatedParams { packs: paths, seed, setup, events } = parse(params)?;
        let packs = if paths.is_empty() { Packs::starter_of(ruleset) } else { Packs::read(&paths)? };
        let engine = self.engines.engine(packs.as_of(version), ruleset, &paths)?;
        Ok(Game::Seated(Seated::start(&engine, &setup, seed, events)?.into()))
    }

    fn game(&mut self, game: u64) -> Result<&mut Game, Error> {
        self.open.get_mut(&game).ok_or_else(|| not_open(game))
    }

    fn seated(&mut self, game: u64) -> Result<&mut Seated, Error> {
        match self.game(game)? {
            Game::Seated(seated) => Ok(seated),
            Game::Arena(_) => {
                Err(invalid_params(format!("game {game} is an arena, which has no seats; use game.call")))
            }
        }
    }

    fn session(&mut self, game: u64) -> Result<&mut Session, Error> {
        match self.game(game)? {
            Game::Arena(session) => Ok(session),
            Game::Seated(seated) => Err(invalid_params(format!(
                "game {game} is a {}, which has no calls; use game.answer",
                seated.battle.ruleset()
            ))),
        }
    }

    fn add(&mut self, game: Game) -> Reply {
        self.last_number += 1;
        let result = match &game {
            Game::Seated(seated) => seated.standing(Some(self.last_number)),
            Game::Arena(_) => encode(&json!({ "game": self.last_number })),
        }?;
        self.open.insert(self.last_number, game);
        Ok(result)
    }
}

/// Takes out a parameter that not every ruleset has, or that says what the others are.
fn take<T: DeserializeOwned>(params: &mut Value, key: &str) -> Result<Option<T>, Error> {
    let value = params.as_object_mut().and_then(|params| params.remove(key)).unwrap_or_default();
    Option::deserialize(value).map_err(|error| invalid_params(format!("{key}: {error}")))
}

fn not_open(game: u64) -> Error {
    invalid_params(format!("game {game} is not open"))
}
