//! A frame as a page draws it. Whatever there are hundreds of is a row of rounded numbers.

use affray::arena::{Ability, Arena, FighterId, Phase, RunState, Vec2};
use affray::save::Game;
use affray::show::Words;
use affray::{Seat, arena};
use affray_rpc::{Reply, encode, invalid_params};
use serde::Serialize;
use serde_json::{Value, json};

use super::Bout;
use super::history::{Figure, Shape};

/// How many frames back shapes and figures are sent from, and how many at most.
const SHAPE_FRAMES: usize = 18;
const FIGURE_FRAMES: usize = 1800;
const MOST_SHAPES: usize = 200;
const MOST_FIGURES: usize = 60;
/// In a larger fight, only the routes of the hero and of the inspected fighter are drawn.
const MOST_ROUTES: usize = 40;

/// Its position, facing and radius; its shares of health and poise; its team and kind; its phase, from 1, and its share
/// of that; and its statuses.
type Fighter = (f32, f32, f32, f32, f32, f32, u8, usize, u8, f32, Vec<u32>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Picture<'a> {
    size: [u16; 2],
    walls: Vec<[u16; 2]>,
    kinds: Vec<String>,
    first_of_second_team: usize,
    fighters: Vec<Fighter>,
    projectiles: Vec<(f32, f32, f32, f32, u8)>,
    routes: Vec<(usize, Vec<[f32; 2]>)>,
    shapes: Vec<&'a Shape>,
    figures: Vec<&'a Figure>,
    hero: Option<Value>,
    inspected: Value,
    winners: Option<Vec<Seat>>,
    is_recordable: bool,
}

pub fn rounded(number: f64) -> f32 {
    ((number * 100.0).round() / 100.0) as f32
}

/// Rounded up, so that the living show as such.
fn share(part: f64, whole: f64) -> f32 {
    if whole > 0.0 { rounded((part / whole * 100.0).ceil() / 100.0) } else { 0.0 }
}

fn angle(direction: Vec2) -> f32 {
    rounded(direction.z.atan2(direction.x))
}

fn phase_of(RunState { ability, phase, elapsed }: RunState<'_>) -> (u8, f32) {
    let (lengths, index) = (ability.timeline.phases.map(|each| each.seconds()), phase.min(Phase::Recover) as usize);
    (index as u8 + 1, share(elapsed.seconds() - lengths[..index].iter().sum::<f64>(), lengths[index]))
}

fn ability_words(arena: &Arena, ability: &Ability) -> Words {
    let (rules, key) = (arena.rules(), ability.id.as_str());
    let name = rules.ability_name(key);
    Words::of(rules.glossary().iter().find(|each| each.kind == "ability" && Some(&*each.name) == name), key)
}

impl Bout {
    pub(super) fn picture(&mut self) -> Reply {
        let count = self.roster.fighters.len();
        let is_routed =
            |&index: &usize| count <= MOST_ROUTES || index == self.inspected || Some(index) == self.hands.hero;
        let routed: Vec<_> = (0..count).filter(is_routed).collect();
        let route = |index: usize| {
            let corners = self.fight.route(self.roster.fighters[index]);
            (!corners.is_empty()).then(|| (index, corners.iter().map(|it| [it.x, it.z].map(rounded)).collect()))
        };
        let routes = routed.into_iter().filter_map(route).collect();
        encode(&self.draw(routes).map_err(|error| invalid_params(error.message()))?)
    }

    fn draw(&self, routes: Vec<(usize, Vec<[f32; 2]>)>) -> arena::Result<Picture<'_>> {
        let (arena, mut kinds) = (self.fight.arena(), Vec::new());
        let row = |(&fighter, kind): (&FighterId, &u32)| {
            let (state, statuses) = (arena.state(fighter)?, arena.statuses(fighter)?);
            let kind = kinds.iter().position(|known| known == kind).unwrap_or_else(|| {
                kinds.push(*kind);
                kinds.len() - 1
            });
            let (phase, progress) = arena.run_state(state.owner).map(phase_of).unwrap_or_default();
            let [x, z, radius] = [state.position.x, state.position.z, state.radius].map(rounded);
            let (health, poise) = (share(state.health, state.max_health), share(state.poise, state.max_poise));
            let (team, statuses) = (state.team.unwrap_or(0), statuses.iter().map(|status| status.id).collect());
            Ok((x, z, angle(state.facing), radius, health, poise, team, kind, phase, progress, statuses))
        };
        let fighters = self.roster.fighters.iter().zip(self.setup.teams.iter().flatten()).map(row);
        let fighters = fighters.collect::<arena::Result<_>>()?;
        let projectiles = arena.projectiles().map(|(_, each)| {
            let [x, z, radius] = [each.position.x, each.position.z, each.radius].map(rounded);
            (x, z, angle(each.velocity), radius, self.roster.team_of(each.source))
        });
        let recent = |frames: usize| self.history.frames[..=self.at].iter().rev().take(frames);
        let figures = recent(FIGURE_FRAMES).flat_map(|frame| frame.figures.iter().rev());
        let mut figures: Vec<_> = figures.take(MOST_FIGURES).collect();
        figures.reverse();
        Ok(Picture {
            size: self.ground_size(),
            walls: self.fight.ground().iter().flat_map(|ground| ground.walls()).collect(),
            kinds: kinds.into_iter().map(|kind| self.kind_words(kind).name).collect(),
            first_of_second_team: self.setup.teams[0].len(),
            fighters,
            projectiles: projectiles.collect(),
            routes,
            shapes: recent(SHAPE_FRAMES).flat_map(|frame| &frame.shapes).take(MOST_SHAPES).collect(),
            figures,
            hero: self.hands.hero.map(|hero| self.sheet(hero)).transpose()?,
            inspected: self.sheet(self.inspected)?,
            winners: self.fight.outcome().map(|outcome| outcome.winners().collect()),
            is_recordable: self.history.has_one_content(),
        })
    }

    fn kind_words(&self, kind: u32) -> Words {
        Words::of(self.fight.arena().rules().glossary().by_kind_and_id("fighter", kind), kind)
    }

    /// All about one fighter.
    fn sheet(&self, index: usize) -> arena::Result<Value> {
        let (arena, fighter) = (self.fight.arena(), self.roster.fighters[index]);
        let state = arena.state(fighter)?;
        let vitals = [("health", state.health, state.max_health), ("poise", state.poise, state.max_poise)];
        let gauges = vitals.into_iter().chain(arena.gauges(fighter)?);
        let gauges = gauges.map(
            |(name, value, most)| json!({ "name": name, "value": value, "most": (most < f64::MAX).then_some(most) }),
        );
        let statuses = arena.statuses(fighter)?.into_iter().map(|status| {
            let Words { name, text } =
                Words::of(arena.rules().glossary().by_kind_and_id("status", status.id), status.name);
            let remaining = status.remaining.map(|time| time.seconds());
            json!({ "id": status.id, "name": name, "text": text, "remaining": remaining, "vars": status.variables })
        });
        let abilities =
            arena.grants(state.owner).into_iter().filter_map(|grant| arena.grant_state(grant).ok()).map(|grant| {
                let Words { name, text } = ability_words(arena, grant.ability);
                json!({
                    "name": name, "text": text, "isReady": state.health > 0.0 && arena.can_activate(grant.id),
                    "cooldown": grant.cooldown.seconds(), "fullCooldown": grant.ability.cooldown.seconds(),
                })
            });
        let run = arena.run_state(state.owner).map(|RunState { ability, phase, elapsed }| {
            json!({
                "name": ability_words(arena, ability).name, "phase": phase.name(), "elapsed": elapsed.seconds(),
                "phases": ability.timeline.phases.map(|length| length.seconds()),
            })
        });
        let kind = self.setup.teams.iter().flatten().nth(index);
        Ok(json!({
            "fighter": index, "text": kind.map(|&kind| self.kind_words(kind).text), "run": run,
            "gauges": gauges.collect::<Value>(), "statuses": statuses.collect::<Value>(), "abilities": abilities.collect::<Value>(),
        }))
    }
}
