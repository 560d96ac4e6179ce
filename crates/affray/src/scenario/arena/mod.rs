//! Tests of the arena. They make the calls that a game would, and time passes only when they wait.

mod position;
mod words;

use std::sync::Arc;

use affray_arena::navigation::Direct;
use affray_arena::{
    AbilityId, Arena, ErrorKind, FighterId, FighterSpec, GrantId, Happening, Nanos, Rules, Subject, Vec2,
};
use affray_core::{Flow, Note, Stop, Trace, fail};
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
    /// What the action under way has set off so far.
    trace: Trace,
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
        let mut stage = Self { arena, fighters: Vec::new(), tick: 0, names: names.clone(), trace: Trace::default() };
        let place = |index: usize| entrants[index].position.unwrap_or(Vec2::new(index as f64 * SPACING, 0.0));
        for (index, entrant) in entrants.iter().enumerate() {
            let facing = Some(place(0) - place(index)).filter(|&way| way != Vec2::ZERO).unwrap_or(Vec2::new(1.0, 0.0));
            let entered = stage.enter(entrant, place(index), entrant.facing.unwrap_or(facing));
            entered.map_err(|error| Stop::fault(format!("fighter {}: {error}", entrant.name)))?;
        }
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
    fn logged(&mut self, title: String, log: &mut Log, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.trace.switch(true);
        let result = work(self);
        log.record(title, std::mem::take(&mut self.trace));
        result
    }

    /// Makes one call that lists its happenings.
    fn call<T>(&mut self, call: impl FnOnce(&mut Arena) -> affray_arena::Result<T>) -> Flow<T> {
        let result = call(&mut self.arena).map_err(stop)?;
        for line in self.arena.happenings().iter().filter_map(|happening| self.tell(happening)).collect::<Vec<_>>() {
            self.trace.note(|| Note::Effect(format!("{:.2} s: {line}", self.arena.clock().seconds())));
        }
        Ok(result)
    }

    fn wait(&mut self, mut left: Nanos) -> Flow {
        while left > Nanos::ZERO {
            self.tick += 1;
            let (tick, frame) = (self.tick, left.min(FRAME));
            self.call(|arena| arena.advance(tick, frame, &mut Direct).map(drop))?;
            self.call(|arena| arena.advance_abilities(tick, frame).map(drop))?;
            left = left - frame;
        }
        Ok(())
    }

    fn tell(&self, happening: &Happening) -> Option<String> {
        let name = |id: FighterId| self.fighters.iter().find(|(_, other)| *other == id).map_or("", |(name, _)| name);
        let status = |id| self.names.thing(&["status"], id).name;
        Some(match *happening {
            Happening::Hit(hit) => match hit.defence {
                Some(defence) => format!("{} stops a hit: {}", name(hit.target), defence.name()),
                None => {
                    let kind = self.arena.damage_tag(hit.kind).ok()?.as_str().trim_start_matches("Damage.");
                    format!("{} takes {} {kind} damage: {}", name(hit.target), hit.applied.health, hit.reaction.name())
                }
            },
            Happening::Healed { fighter, amount } => format!("{} heals {amount}", name(fighter)),
            Happening::Revived { fighter } => format!("{} is revived", name(fighter)),
            Happening::StatusAdded { fighter, status: id } => format!("{} gets {}", name(fighter), status(id)),
            Happening::StatusRemoved { fighter, status: id } => format!("{} loses {}", name(fighter), status(id)),
            Happening::Activated { grant, .. } => {
                let grant = self.arena.grant_state(grant).ok()?;
                format!("{} starts {}", grant.owner, self.ability_name(grant.ability.id.as_str()))
            }
            Happening::Cancelled { .. } => "an ability is cancelled".into(),
            Happening::Launched { .. } => "a projectile is launched".into(),
            Happening::Landed { target, .. } => format!("a projectile hits {}", target.map_or("nobody", name)),
            Happening::Cue { fighter, name: ref cue } => format!("cue {cue}({})", name(fighter)),
        })
    }

    /// The name that players see for the ability with a key.
    fn ability_name<'a>(&'a self, key: &'a str) -> &'a str {
        let (rules, ability) = (self.arena.rules(), self.arena.find_ability(key).ok());
        let defines_it = |caption: &&affray_gts::Caption| caption.id.and_then(|id| rules.ability(id)) == ability;
        rules.glossary().iter().find(defines_it).map_or(key, |caption| &caption.name)
    }
}
