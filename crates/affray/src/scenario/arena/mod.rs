//! Tests of the arena. They make the calls that a game would, and time passes only when they wait.

mod position;
mod words;

use std::sync::Arc;

use affray_arena::navigation::Direct;
use affray_arena::{AbilityId, Arena, ErrorKind, FighterId, FighterSpec, GrantId, Nanos, Rules, Subject, Vec2};
use affray_core::{Flow, Stop, Trace, fail};
use affray_gts::{Value, Vocabulary};

use self::position::Entrant;
use self::words::Fighter;
use super::datum::Thing;
use super::log::Log;
use super::names::Names;
use super::run::game_failed;
use super::stage::{Attributes, Native, Stage, Test};

/// The length of the frames in which a test waits.
const FRAME: Nanos = Nanos::millis(10);
/// How far apart fighters stand that are not told where to.
const SPACING: f64 = 1.5;

pub(super) struct ArenaStage {
    arena: Arena,
    /// Each one's name is also its owner's.
    fighters: Vec<(String, FighterId)>,
    tick: u64,
    names: Names,
}

/// A refusal of the arena's, or a failure of content.
fn stop(error: affray_arena::Error) -> Stop {
    match error.kind() {
        ErrorKind::CallbackFailure => game_failed(error.message()),
        _ => Stop::fault(error.message()),
    }
}

impl Stage for ArenaStage {
    type Rules = Rules;
    type Position = Vec<Entrant>;

    const POSITION: Attributes<Self, Test<Self>> = position::TEST;

    fn declare(vocabulary: &mut Vocabulary<Native<Self>>) {
        words::declare(vocabulary);
    }

    fn open(rules: &Arc<Rules>, names: &Names, entrants: &Vec<Entrant>, seed: u64) -> Flow<Self> {
        let arena = Arena::with_rules(rules, seed);
        let mut stage = Self { arena, fighters: Vec::new(), tick: 0, names: names.clone() };
        let place = |index: usize| entrants[index].position.unwrap_or(Vec2::new(index as f64 * SPACING, 0.0));
        for (index, entrant) in entrants.iter().enumerate() {
            let facing = Some(place(0) - place(index)).filter(|&way| way != Vec2::ZERO).unwrap_or(Vec2::new(1.0, 0.0));
            let entered = stage.enter(entrant, place(index), entrant.facing.unwrap_or(facing));
            entered.map_err(|error| Stop::fault(format!("fighter {}: {error}", entrant.name)))?;
        }
        stage.arena.set_tracing(true);
        Ok(stage)
    }

    fn describe(&self, handle: Value) -> Flow<Thing> {
        Ok(Thing::labelled(self.name(handle.get()?), handle))
    }

    fn holdings(&self, holder: Value) -> Flow<Vec<Thing>> {
        let statuses = self.arena.statuses(self.id(holder.get()?)).map_err(stop)?.into_iter().map(|status| {
            let variables = status.variables.into_iter().map(|(name, value)| (name.into(), value)).collect();
            Thing { variables, ..self.names.thing(&["status"], status.id) }
        });
        Ok(statuses.collect())
    }
}

impl ArenaStage {
    fn enter(&mut self, entrant: &Entrant, position: Vec2, facing: Vec2) -> affray_arena::Result<()> {
        let (arena, subject) = (&mut self.arena, Subject(1 + self.fighters.len() as u128));
        let spec = FighterSpec { team: entrant.team, position, ..FighterSpec::new(subject, &entrant.name) };
        let spec = FighterSpec { health: entrant.health.unwrap_or(spec.health), ..spec };
        let fighter = match entrant.kind {
            Some(kind) => arena.spawn(kind, &spec),
            None => arena.register(&spec),
        }?;
        self.fighters.push((entrant.name.clone(), fighter));
        arena.set_pose(fighter, position, Vec2::ZERO, facing)?;
        if let Some(health) = entrant.health {
            arena.set_base_attribute(fighter, "maxHealth", health)?;
            arena.heal(fighter, health)?;
        }
        for (attribute, value) in &entrant.base {
            arena.set_base_attribute(fighter, attribute, *value).map_err(|error| error.at(attribute.clone()))?;
        }
        for ability in entrant.abilities.iter().filter_map(|&id| arena.rules().ability(id)).collect::<Vec<_>>() {
            arena.grant(&entrant.name, ability)?;
        }
        entrant.statuses.iter().try_for_each(|&status| arena.add_status(fighter, status, None).map(drop))
    }

    fn id(&self, Fighter(index): Fighter) -> FighterId {
        self.fighters[index].1
    }

    fn name(&self, Fighter(index): Fighter) -> &str {
        &self.fighters[index].0
    }

    fn state(&self, fighter: Fighter) -> Flow<affray_arena::FighterState<'_>> {
        self.arena.state(self.id(fighter)).map_err(stop)
    }

    /// A fighter's grant of an ability that content defines.
    fn grant(&self, fighter: Fighter, ability: &Thing) -> Flow<GrantId> {
        let key = |ability: AbilityId| self.arena.ability(ability).ok().map(|ability| &ability.id);
        let wanted = ability.id.and_then(|id| self.arena.rules().ability(id)).and_then(key);
        let is_wanted = |&grant: &_| self.arena.grant_state(grant).is_ok_and(|state| Some(&state.ability.id) == wanted);
        let found = self.arena.grants(self.name(fighter)).into_iter().find(is_wanted);
        found
            .map_or_else(|| fail(format!("{} does not have {ability}; list it in `abilities`", self.name(fighter))), Ok)
    }

    /// Does something as one action of the log's, which also gets what came before a failure.
    fn logged(&mut self, title: String, log: &mut Log, work: impl FnOnce(&mut Arena) -> Flow) -> Flow {
        let result = work(&mut self.arena);
        log.record(title, self.arena.take_trace());
        result
    }

    /// Each frame in which something happens gets an entry of its own, with its time.
    fn wait(&mut self, mut left: Nanos, log: &mut Log) -> Flow {
        log.record(format!("wait {} s", left.seconds()), Trace::default());
        while left > Nanos::ZERO {
            self.tick += 1;
            let (arena, tick, frame) = (&mut self.arena, self.tick, left.min(FRAME));
            let end = arena.clock() + frame;
            let moved = arena.advance(tick, frame, &mut Direct).map(drop);
            let result = moved.and_then(|()| arena.advance_abilities(tick, frame).map(drop));
            let trace = arena.take_trace();
            if !trace.entries().is_empty() {
                log.record(format!("at {} s", end.seconds()), trace);
            }
            result.map_err(stop)?;
            left = left - frame;
        }
        Ok(())
    }
}
