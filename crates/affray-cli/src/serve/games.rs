//! The methods, and the open games that they work on.

use std::collections::HashMap;
use std::path::PathBuf;

use affray::arena::script::Module;
use affray::arena::script::json::Session;
use affray::duel::Duel;
use affray::{Packs, RulesetName, Seat, TableContent, arena, duel, table};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::cache::Cache;
use super::errors::{invalid_params, load_error};
use super::rpc::{Code, Error, Reply, encode, parse};
use super::seated::{self, Seated};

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
struct SeatedParams<S> {
    #[serde(default)]
    packs: Vec<PathBuf>,
    seed: u64,
    setup: S,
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

/// The parameter that says what the others are.
#[derive(Deserialize)]
struct WhichGame {
    game: u64,
}

enum Game {
    Seated(Box<dyn Seated>),
    Arena(Session),
}

#[derive(Default)]
pub struct Games {
    open: HashMap<u64, Game>,
    /// Numbers are never used again, so a stale one cannot reach another game.
    last_number: u64,
    duel_rules: Cache<Duel>,
    arena_rules: Cache<arena::Rules>,
    table_rules: Cache<TableContent>,
}

impl Games {
    /// Runs a method. One that fails changes no game.
    pub fn call(&mut self, method: &str, params: Value) -> Reply {
        match method {
            "game.new" => {
                let game = self.start(params)?;
                self.add(game)
            }
            "game.answer" => self.seated(which_game(&params)?)?.answer(params),
            "game.preview" => self.seated(which_game(&params)?)?.preview(params),
            "game.hash" => {
                let ViewerParams { game, seat } = parse(params)?;
                // As text, because a JSON number loses bits in many languages.
                encode(&json!({ "hash": format!("{:016x}", self.seated(game)?.hash(seat)?) }))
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
                Game::Seated(game) => game.view(None),
                Game::Arena(session) => encode(&session.state()),
            },
            "game.view" => {
                let ViewParams { game, seat } = parse(params)?;
                self.seated(game)?.view(Some(seat))
            }
            "game.fork" => {
                let fork = match self.game(parse::<GameParams>(params)?.game)? {
                    Game::Seated(game) => Game::Seated(game.fork()),
                    Game::Arena(session) => Game::Arena(session.fork()),
                };
                self.add(fork)
            }
            "game.resample" => {
                let ResampleParams { game, seat, seed } = parse(params)?;
                let resampled = self.seated(game)?.resample(seat, seed)?;
                self.add(Game::Seated(resampled))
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
        let read = |paths: &[PathBuf]| match paths {
            [] if ruleset != RulesetName::Arena => Ok(Packs::starter_of(ruleset)),
            _ => Packs::read(paths).map_err(load_error),
        };
        Ok(match ruleset {
            RulesetName::Duel => {
                let version = take(&mut params, "gameVersion")?;
                let SeatedParams::<duel::Setup> { packs, seed, setup, events } = parse(params)?;
                Game::Seated(seated::start(
                    &self.duel_rules.rules(read(&packs)?.as_of(version))?,
                    &setup,
                    seed,
                    events,
                )?)
            }
            RulesetName::Table => {
                let SeatedParams::<table::Setup> { packs, seed, setup, events } = parse(params)?;
                let content = self.table_rules.rules(read(&packs)?)?;
                Game::Seated(seated::start(content.table(), &content.prefer_own_generals(setup), seed, events)?)
            }
            RulesetName::Arena => {
                let ArenaParams { packs, seed } = parse(params)?;
                Game::Arena(Session::new(Module::new(self.arena_rules.rules(read(&packs)?)?), seed))
            }
        })
    }

    fn game(&mut self, game: u64) -> Result<&mut Game, Error> {
        self.open.get_mut(&game).ok_or_else(|| not_open(game))
    }

    fn seated(&mut self, game: u64) -> Result<&mut dyn Seated, Error> {
        match self.game(game)? {
            Game::Seated(seated) => Ok(&mut **seated),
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
                seated.ruleset()
            ))),
        }
    }

    fn add(&mut self, game: Game) -> Reply {
        self.last_number += 1;
        let result = match &game {
            Game::Seated(seated) => seated.introduce(self.last_number),
            Game::Arena(_) => encode(&json!({ "game": self.last_number })),
        }?;
        self.open.insert(self.last_number, game);
        Ok(result)
    }
}

fn which_game(params: &Value) -> Result<u64, Error> {
    params["game"].as_u64().map_or_else(|| parse(params.clone()).map(|WhichGame { game }| game), Ok)
}

/// Takes out a parameter that not every ruleset has, or that says what the others are.
fn take<T: DeserializeOwned>(params: &mut Value, key: &str) -> Result<Option<T>, Error> {
    let value = params.as_object_mut().and_then(|params| params.remove(key)).unwrap_or_default();
    Option::deserialize(value).map_err(|error| invalid_params(format!("{key}: {error}")))
}

fn not_open(game: u64) -> Error {
    invalid_params(format!("game {game} is not open"))
}
