//! Entities on fighters: their arrival, their variables, their time and their end.

use std::cmp::Reverse;

use affray_core::effects::{dispose, initialise, restack, upkeep};
use affray_core::symbol::DURATION;
use affray_core::{DefId, EntityId, Flow, Stop, Symbol, Topics, fail};
use smallvec::SmallVec;

use super::{Data, Game};
use crate::rules::{Definition, Rules, Sort};
use crate::state::{REMOVED, State, Tenure};
use crate::{ActivationId, FighterId, Happening, Nanos, Phase, symbol, topic};

/// How many entities one fighter can have.
const MAX_ENTITIES: usize = 1000;
/// How often in one step time may act on an entity, on average.
const MAX_TURNS: usize = 100_000;

/// `duration` reads as the seconds that are left.
#[inline]
pub(crate) fn variable(state: &State, entity: EntityId, name: Symbol) -> Option<f64> {
    let (stored, expires) = (state.field().get(entity, name)?, state.tenures[entity.index()].expires);
    Some(if name == DURATION && expires != Nanos::NEVER { (expires - state.board().clock).seconds() } else { stored })
}

pub(crate) fn has_tag(rules: &Rules, state: &State, fighter: FighterId, tag: Symbol) -> bool {
    state.entities(fighter).any(|entity| rules.definition(state.field().def(entity)).tags.has(tag))
}

/// The first tag that keeps a fighter from a status or an ability.
pub(super) fn barring_tag(rules: &Rules, state: &State, fighter: FighterId, definition: &Definition) -> Option<Symbol> {
    let has = |tag: &Symbol| has_tag(rules, state, fighter, *tag);
    let details = &definition.details;
    details.blocked_by.iter().copied().find(has).or_else(|| details.requires.iter().copied().find(|tag| !has(tag)))
}

impl Game<'_> {
    pub fn has_tag(&self, fighter: FighterId, tag: Symbol) -> bool {
        has_tag(self.rules, self.state, fighter, tag)
    }

    /// Does something to an entity, and keeps its fighter's attributes in step if it modifies them.
    #[inline]
    fn changing<T>(&mut self, definition: &Definition, fighter: FighterId, change: impl FnOnce(&mut Self) -> T) -> T {
        if definition.details.modifiers.is_empty() { change(self) } else { self.reshaping(fighter, change) }
    }

    /// Gives a living fighter a status, or gives it again, unless a tag stands in the way.
    pub fn add_status(
        &mut self,
        def: DefId,
        fighter: FighterId,
        source: Option<FighterId>,
        given: &[(Symbol, f64)],
    ) -> Flow<Option<EntityId>> {
        let definition = self.rules.definition(def);
        let is_immune = definition.tags.has(symbol::DISABLE_SKILL) && self.has_tag(fighter, symbol::IMMUNE_CONTROL);
        if is_immune
            || !self.state.is_alive(fighter)
            || barring_tag(self.rules, self.state, fighter, definition).is_some()
        {
            return Ok(None);
        }
        self.report(Happening::StatusAdded { fighter, status: definition.id });
        let Some(same) = self.state.field().find(self.state.vitals(fighter).node, def) else {
            return self.enter(def, Tenure { fighter, source, ..Tenure::VACANT }, given).map(Some);
        };
        self.changing(definition, fighter, |game| {
            variable(game.state, same, DURATION)
                .into_iter()
                .for_each(|left| game.state.world.set(same, DURATION, left));
            restack(&mut game.state.world, same, definition.variables.iter(), given);
            game.state.tenures.edit(same.index()).source = source;
            game.start_duration(same);
        });
        self.tell(same, topic::ENTER, Data::Plain).map(|()| Some(same))
    }

    /// Puts a new entity on the fighter of `tenure`.
    pub(super) fn enter(&mut self, def: DefId, tenure: Tenure, given: &[(Symbol, f64)]) -> Flow<EntityId> {
        let entity = self.place(def, tenure, given)?;
        self.tell(entity, topic::ENTER, Data::Plain).map(|()| entity)
    }

    /// The same, with no event.
    #[inline]
    pub(super) fn place(&mut self, def: DefId, mut tenure: Tenure, given: &[(Symbol, f64)]) -> Flow<EntityId> {
        let (rules, definition, node) = (self.rules, self.rules.definition(def), self.node(tenure.fighter));
        if self.state.field().count(node) >= MAX_ENTITIES {
            return fail(format!("a fighter can have at most {MAX_ENTITIES} statuses and running abilities"));
        }
        let board = self.board_mut();
        board.arrivals += 1;
        board.watched |= definition.details.watches;
        tenure.arrival = board.arrivals;
        tenure.next_tick = definition.details.period.map_or(Nanos::NEVER, |period| board.clock + period);
        if definition.variables.iter().any(|variable| variable.per_round) {
            tenure.next_round = board.clock + Nanos::SECOND;
        }
        let entity = self.state.world.create(def, &rules.hears);
        while self.state.tenures.len() <= entity.index() {
            self.state.tenures.push(Tenure::VACANT);
        }
        *self.state.tenures.edit(entity.index()) = tenure;
        if definition.details.watches != Topics::NONE {
            match self.state.watchers.iter().position(|&watcher| watcher == EntityId::NONE) {
                Some(vacant) => *self.state.watchers.edit(vacant) = entity,
                None => _ = self.state.watchers.push(entity),
            }
        }
        initialise(&mut self.state.world, entity, &definition.variables, given);
        self.changing(definition, tenure.fighter, |game| {
            game.state.world.insert(entity, node, usize::MAX, &rules.hears)
        });
        self.start_duration(entity);
        Ok(entity)
    }

    /// Turns the seconds that `duration` holds into a deadline.
    fn start_duration(&mut self, entity: EntityId) {
        if let Some(seconds) = self.state.field().get(entity, DURATION) {
            let length = Nanos::from_seconds(seconds.max(0.0)).unwrap_or(Nanos::NEVER);
            self.state.tenures.edit(entity.index()).expires = self.state.board().clock + length;
        }
        self.schedule(entity);
    }

    /// If time is passing, lets it reach an entity whose deadlines have just been set.
    fn schedule(&mut self, entity: EntityId) {
        let tenure = &self.state.tenures[entity.index()];
        if self.until.is_some_and(|until| tenure.due() <= until) {
            let subject = self.state.profile(tenure.fighter).subject;
            self.scratch.due.push(Reverse((tenure.due(), subject, tenure.arrival, entity)));
        }
    }

    pub fn set_variable(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow {
        let definition = self.definition_of(entity);
        let Some(spec) = definition.variable(name).filter(|_| !value.is_nan()) else {
            let name = affray_gts::Host::heap(self).symbols.text(name).to_owned();
            return fail(format!("{} has no variable `{name}` that can be {value}", definition.label()));
        };
        self.changing(definition, self.master(entity), |game| game.state.world.set(entity, name, spec.clamp(value)));
        if name == DURATION && !self.has_left(entity) {
            self.start_duration(entity);
        }
        Ok(())
    }

    #[inline]
    pub fn has_left(&self, entity: EntityId) -> bool {
        self.state.field().parent(entity) == REMOVED
    }

    /// Takes an entity away. That of a running ability takes the run with it.
    pub fn leave(&mut self, entity: EntityId) -> Flow {
        if self.has_left(entity) {
            return Ok(());
        }
        if let Some(run) = self.state.run_index(self.state.tenures[entity.index()].run) {
            return self.end_run(run, Phase::Cancelled);
        }
        let definition = self.definition_of(entity);
        if definition.details.sort == Sort::Status {
            self.report(Happening::StatusRemoved { fighter: self.master(entity), status: definition.id });
        }
        self.changing(definition, self.master(entity), |game| game.evict(entity));
        self.tell(entity, topic::DISPOSE, Data::Plain)
    }

    /// Takes an entity away with no event.
    fn evict(&mut self, entity: EntityId) {
        self.state.world.insert(entity, REMOVED, 0, &self.rules.hears);
        let tenure = self.state.tenures.edit(entity.index());
        *tenure = Tenure { fighter: tenure.fighter, source: tenure.source, run: ActivationId(0), ..Tenure::VACANT };
        if self.definition_of(entity).details.watches != Topics::NONE {
            let watcher = self.state.watchers.iter().position(|&watcher| watcher == entity);
            watcher.into_iter().for_each(|index| *self.state.watchers.edit(index) = EntityId::NONE);
        }
    }

    /// Frees all that a fighter holds, with no event. Its owner's runs go on without their content.
    pub fn strip(&mut self, fighter: FighterId) {
        let Some(node) = self.state.vitals(fighter).node.some() else { return };
        while let Some(entity) = self.state.field().first(node) {
            if let Some(run) = self.state.run_index(self.state.tenures[entity.index()].run) {
                self.state.runs.edit(run).entity = EntityId::NONE;
            }
            self.evict(entity);
        }
        self.state.world.insert(node, REMOVED, 0, &self.rules.hears);
    }

    /// Moves the clock on. Each tick, refill and expiry happens at its own time, so the length of steps does not matter.
    #[inline]
    pub fn pass_time(&mut self, until: Nanos) -> Flow {
        if !self.state.tenures.is_empty() {
            self.pass_time_for_entities(until)?;
        }
        self.board_mut().clock = until;
        Ok(())
    }

    fn pass_time_for_entities(&mut self, until: Nanos) -> Flow {
        self.until = Some(until);
        for index in 0..self.state.tenures.len() {
            if self.state.tenures[index].due() <= until {
                self.schedule(EntityId(index as u32));
            }
        }
        let mut turns = MAX_TURNS.saturating_mul(self.scratch.due.len()).min(50 * MAX_TURNS);
        while let Some(Reverse((time, _, arrival, entity))) = self.scratch.due.pop() {
            // The entity may have gone since, or have been made by a condition.
            let tenure = self.state.tenures.get(entity.index()).copied().unwrap_or(Tenure::VACANT);
            if (tenure.arrival, tenure.due()) != (arrival, time) {
                continue;
            }
            turns = turns.checked_sub(1).ok_or_else(|| {
                let (definition, stop) =
                    (self.definition_of(entity), Stop::fault("this step has too many ticks: take shorter ones"));
                stop.at(|| self.rules.program.locate(definition.span)).within(|| definition.label())
            })?;
            self.board_mut().clock = time;
            self.take_turn(entity, tenure, time)?;
            self.schedule(entity);
            self.settle()?;
        }
        self.until = None;
        Ok(())
    }

    /// At one instant a tick comes before the end, so a status that lasts three periods ticks three times.
    fn take_turn(&mut self, entity: EntityId, tenure: Tenure, time: Nanos) -> Flow {
        let definition = self.definition_of(entity);
        if tenure.next_round == time {
            self.state.tenures.edit(entity.index()).next_round = time + Nanos::SECOND;
            let limits: SmallVec<[_; 2]> = definition.variables.iter().filter(|spec| spec.per_round).copied().collect();
            upkeep(self, entity, &limits)
        } else if tenure.next_tick == time {
            self.state.tenures.edit(entity.index()).next_tick =
                time + definition.details.period.unwrap_or(Nanos::NEVER);
            self.tell(entity, topic::TICK, Data::Plain)
        } else {
            dispose(self, entity)
        }
    }
}
