//! The arena's methods, and how held keys become commands.

use affray::arena::{Command, Fight, FighterId};
use affray::save::Game;
use affray_rpc::{Error, encode, invalid_params, parse};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Bout;
use crate::session::{Done, Line, Nothing};
use crate::turns::entries_of;

/// For how many frames an ability that cannot be used yet is remembered.
const PATIENCE: u8 = 20;
/// How many entries of a crowded frame's trace are shown on each side of the one that is asked about.
const NEIGHBOURS: usize = 30;

/// What the person is doing with their fighter.
#[derive(Clone, Default)]
pub struct Hands {
    pub hero: Option<usize>,
    heading: [i8; 2],
    /// Whether the fighter has yet to be told that no key is held.
    must_stop: bool,
    /// An ability's slot, and the frames that it will still wait.
    wish: Option<(usize, u8)>,
}

impl Hands {
    /// The commands for the next frame. While an exclusive ability runs, that moves the fighter.
    pub fn commands(&mut self, fight: &Fight, hero: FighterId) -> Vec<Command> {
        let arena = fight.arena();
        let Some(state) = arena.state(hero).ok().filter(|state| state.health > 0.0) else { return Vec::new() };
        let is_ready = |slot| fight.grant_of(hero, slot).is_some_and(|grant| arena.can_activate(grant));
        let cast = self.wish.take_if(|&mut (slot, _)| is_ready(slot)).map(|(slot, _)| Command::Cast(hero, slot));
        self.wish = self.wish.and_then(|(slot, frames)| Some((slot, frames.checked_sub(1)?)));
        let is_free = cast.is_some() || arena.exclusive_run(state.owner).is_none();
        let steers = is_free && (std::mem::take(&mut self.must_stop) || self.heading != [0, 0]);
        steers.then_some(Command::Steer(hero, self.heading)).into_iter().chain(cast).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SteerParams {
    heading: [i8; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CastParams {
    slot: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GoParams {
    cell: [u16; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct WallParams {
    cell: [u16; 2],
    is_up: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SitParams {
    seat: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct InspectParams {
    fighter: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExplainParams {
    at: usize,
    entry: usize,
}

/// Letting go of the keys is no move.
pub fn is_move(method: &str, params: &Value) -> bool {
    matches!(method, "lab.cast" | "lab.go" | "lab.wall") || method == "lab.steer" && params["heading"] != json!([0, 0])
}

impl Bout {
    pub(super) fn control(&mut self, method: &str, params: Value) -> Result<Option<Done>, Error> {
        // The first thing that the person has their fighter do starts the fight.
        let acted = if self.last() == 0 && is_move(method, &params) { Done::Run(true) } else { Done::Changed };
        Ok(Some(match method {
            "lab.steer" => {
                let SteerParams { heading } = parse(params)?;
                self.hero()?;
                (self.hands.heading, self.hands.must_stop) = (heading, true);
                acted
            }
            "lab.cast" => {
                let CastParams { slot } = parse(params)?;
                let missing = || invalid_params(format!("the fighter has no ability {slot}"));
                self.fight.grant_of(self.hero()?, slot).ok_or_else(missing)?;
                self.hands.wish = Some((slot, PATIENCE));
                acted
            }
            "lab.go" => {
                let (GoParams { cell }, hero) = (parse(params)?, self.hero()?);
                if self.fight.arena().state(hero).is_ok_and(|state| state.health <= 0.0) {
                    return Err(invalid_params("the fighter is dead"));
                }
                self.build(cell, Command::Go(hero, cell))?;
                self.hands.must_stop = false;
                acted
            }
            "lab.wall" => {
                let WallParams { cell, is_up } = parse(params)?;
                self.build(cell, if is_up { Command::Block(cell) } else { Command::Open(cell) })?;
                Done::Changed
            }
            "lab.sit" => {
                let SitParams { seat } = parse(params)?;
                let hero = seat.map(|fighter| self.check_fighter(fighter)).transpose()?;
                (self.hands, self.inspected) =
                    (Hands { hero, must_stop: true, ..Hands::default() }, hero.unwrap_or(self.inspected));
                Done::Changed
            }
            "lab.inspect" => {
                self.inspected = self.check_fighter(parse::<InspectParams>(params)?.fighter)?;
                Done::Changed
            }
            "lab.refight" => {
                let Nothing {} = parse(params)?;
                Done::Rebuilt(self.refight()?)
            }
            "lab.explain" => Done::Told(encode(&self.explain(parse(params)?)?)?),
            _ => return Ok(None),
        }))
    }

    fn hero(&self) -> Result<FighterId, Error> {
        self.hands.hero.map(|hero| self.roster.fighters[hero]).ok_or_else(|| invalid_params("you control no fighter"))
    }

    /// Makes an edit at a cell. A recorded fight has no ground until it needs one.
    fn build(&mut self, [x, z]: [u16; 2], command: Command) -> Result<(), Error> {
        let [width, height] = self.ground_size();
        if x >= width || z >= height {
            return Err(invalid_params(format!("cell: the ground is {width} by {height}, counted from 0")));
        }
        if self.fight.ground().is_none() && self.fight.outcome().is_none() {
            self.edit(Command::Fence([width, height]))?;
        }
        Ok(self.edit(command)?)
    }

    fn explain(&self, ExplainParams { at, entry }: ExplainParams) -> Result<Value, Error> {
        let trace = self.history.trace_of(at).filter(|trace| entry < trace.entries().len());
        let trace = trace.ok_or_else(|| invalid_params(format!("frame {at} has no entry {entry}")))?;
        let earlier = &trace.entries()[..=entry.saturating_sub(NEIGHBOURS)];
        let first = earlier.iter().rposition(|each| each.depth == 0).unwrap_or(0);
        let entries: Vec<_> = entries_of(&trace).take(entry + NEIGHBOURS).skip(first).collect();
        Ok(json!({ "entries": entries, "focus": entry - first }))
    }
}
