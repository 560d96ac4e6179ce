//! Who is in the runtime.

use crate::navigation::Goal;
use crate::script::argument::{name, natural};
use crate::script::method::methods;
use crate::script::reply::{done, ok};
use crate::script::value::{record, shown_as};
use crate::script::{List, Method, Value};
use crate::{Arena, FighterId, FighterSpec, FighterState, Result, Vec2};

pub(super) const METHODS: &[Method] = methods! { Runtime(runtime), _ =>
    /// Adds a fighter that is full, at rest and facing along x, and gives its State.
    fn registerFighter(
        subject: &str, ownerId: &str, x: f64, z: f64, health: f64, poise: f64, maxSpeed: f64, acceleration: f64,
        team: Option<i64>, radius: Option<f64>,
    ) {
        let base = placed(subject, ownerId, Vec2::new(x, z), team)?;
        let radius = radius.unwrap_or(base.radius);
        let spec = FighterSpec { health, poise, speed: maxSpeed, acceleration, radius, ..base };
        runtime.change(|arena| arena.register(&spec).and_then(|fighter| ok(state(arena, fighter)?)))
    }

    /// Adds a fighter of a kind that content defines, with its abilities and statuses, and gives its State.
    fn spawnFighter(subject: &str, ownerId: &str, x: f64, z: f64, kindId: i64, team: Option<i64>) {
        let (spec, kind) = (placed(subject, ownerId, Vec2::new(x, z), team)?, natural(kindId, "kindId")?);
        runtime.change(|arena| arena.spawn(kind, &spec).and_then(|fighter| ok(state(arena, fighter)?)))
    }

    /// Removes a fighter and its statuses. Its owner keeps its grants.
    fn unregisterFighter(subject: &str) {
        runtime.change_fighter(subject, |arena, fighter| arena.unregister(fighter).and_then(|()| done()))
    }

    /// Gives a fighter's State.
    fn state(subject: &str) {
        runtime.read_fighter(subject, |arena, fighter| ok(state(arena, fighter)?))
    }

    /// Lists every fighter's State, in the order of subjects.
    fn fighters() {
        ok(list(&*runtime.read()?))
    }

    /// Moves a fighter to a team from 0 to 255, or out of all teams, and gives its State.
    fn setTeam(subject: &str, team: Option<i64>) {
        runtime.change_fighter(subject, |arena, fighter| {
            arena.set_team(fighter, read_team(team)?)?;
            ok(state(arena, fighter)?)
        })
    }
};

fn placed<'a>(subject: &str, owner: &'a str, position: Vec2, team: Option<i64>) -> Result<FighterSpec<'a>> {
    let spec = FighterSpec::new(name(subject, "subject")?, owner);
    Ok(FighterSpec { position, team: read_team(team)?, ..spec })
}

fn read_team(team: Option<i64>) -> Result<Option<u8>> {
    team.map(|team| natural(team, "team")).transpose()
}

pub(super) fn state(arena: &Arena, fighter: FighterId) -> Result<impl Value + use<>> {
    let FighterState {
        subject,
        owner,
        team,
        position,
        velocity,
        facing,
        radius,
        health,
        max_health,
        poise,
        max_poise,
        goal,
    } = arena.state(fighter)?;
    let owner = owner.to_owned();
    Ok(record! {
        subject: subject,
        ownerId: owner,
        position: position,
        velocity: velocity,
        facing: facing,
        health: health,
        maxHealth: max_health,
        poise: poise,
        maxPoise: max_poise,
        navigating: goal.is_some(),
        goal: goal,
        team: team.map(u32::from),
        radius: radius,
    })
}

pub(super) fn list(arena: &Arena) -> List {
    arena.fighters().into_iter().filter_map(|fighter| state(arena, fighter).ok()).collect()
}

shown_as! {
    Goal => |goal| record! { position: goal.position, acceptanceRadius: goal.radius };
}
