//! Skills and statuses as the core's entities. Whatever fires without a question goes through the core's dispatch.
//!
//! A status, or a skill with variables, has an entity under its owner's seat. For any other, the seat stands in.

use affray_core::effects::{self, Effects, Listener, Reach};
use affray_core::{DefId, EntityId, Field, Flow, Note, Seat, Skip, Symbol, Topics};

use super::Game;
use crate::data::{MAX_SEATS, Player, Raising};
use crate::{Definition, Hook, Role, Scope, Skill, Sort, Trigger};

/// Holds what has left until the step is over.
const REMOVED: EntityId = EntityId(MAX_SEATS as u32 + 1);
pub(crate) const ZONES: usize = REMOVED.index() + 1;

pub(crate) fn zone(player: Player) -> EntityId {
    EntityId(u32::from(player.seat().0) + 1)
}

impl<'r> Effects<'r> for Game<'r> {
    type Details = Skill;
    type Hook = Hook;
    type Event = (Raising, Role);

    #[inline]
    fn field(&self) -> &Field {
        &self.step.world.state().field
    }

    #[inline]
    fn definition(&self, def: DefId) -> &'r Definition {
        self.rules.definition(def)
    }

    #[inline]
    fn listeners(&mut self) -> &mut Vec<Listener> {
        &mut self.step.scratch.listeners
    }

    /// By seat from the current player, then by arrival in the room.
    fn gather(&mut self, (raising, role): (Raising, Role), _: Topics, _: Reach) -> bool {
        let (target, mut gathered) = (self.get(raising.target()), std::mem::take(self.listeners()));
        let mut concerned = smallvec::SmallVec::<[(DefId, u8); 16]>::new();
        for (_, listener) in self.listeners_of(self.timing(raising)).filter(|(_, listener)| listener.role == role) {
            match (concerned.last_mut(), self.seats_for(listener, target, self.get(raising.data()))) {
                (_, 0) => {}
                (Some((skill, seats)), more) if *skill == listener.skill => *seats |= more,
                (_, seats) => concerned.push((listener.skill, seats)),
            }
        }
        for player in self.seats_from(self.current()) {
            let own = concerned.iter().filter(|(_, seats)| seats & player.bit() != 0);
            gathered.extend(own.map(|&(def, _)| Listener { entity: self.entity_or_seat(player, def), def }));
        }
        *self.listeners() = gathered;
        true
    }

    #[inline]
    fn holds(&mut self, entity: EntityId, trigger: &'r Trigger, (raising, role): (Raising, Role)) -> Flow<bool> {
        let Some(player) = self.concerned(entity, &trigger.hook, raising, role) else { return Ok(false) };
        let obstacle = self.obstacle(trigger.hook.skill, trigger, raising, player)?;
        obstacle.into_iter().for_each(|reason| self.explain(reason, trigger, player));
        Ok(obstacle.is_none())
    }

    fn note_spent(&mut self, entity: EntityId, trigger: &'r Trigger, (raising, role): (Raising, Role)) {
        if let Some(player) = self.concerned(entity, &trigger.hook, raising, role) {
            self.explain(Skip::Spent, trigger, player);
        }
    }

    fn fire(&mut self, entity: EntityId, trigger: &'r Trigger, (raising, _): (Raising, Role)) -> Flow {
        let Some(player) = self.bearer(entity) else { return Ok(()) };
        // What it sets off is heard at once, so a use is counted first unless that would take the entity away.
        let expires = self.definition(trigger.hook.skill).expires;
        if !expires {
            effects::count_use(self, entity, &trigger.usages)?;
        }
        let listeners = self.listeners().len();
        if self.trace().is_on() {
            self.note_run(Some(player), trigger.hook.skill, self.location_of(trigger.hook.effect));
            // Bookkeeping is announced to nobody, and that it runs may tell of a hand or a role.
            if self.rules.skill(trigger.hook.skill).sort != Sort::Status {
                self.trace().conceal(player.bit(), || Some(Note::Event { name: "refresh".into() }));
            }
        }
        let result = self.call(trigger.hook.effect, trigger.hook.skill, &self.arguments(raising, player));
        self.trace().close();
        self.listeners().truncate(listeners);
        result?;
        if expires { effects::count_use(self, entity, &trigger.usages) } else { Ok(()) }
    }

    fn assign(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow {
        let spec = self.definition(self.field().def(entity)).variable(name);
        self.step.world.set(entity, name, spec.map_or(value, |spec| spec.clamp(value)));
        Ok(())
    }

    fn remove(&mut self, entity: EntityId) -> Flow {
        let skill = self.field().def(entity);
        self.bearer(entity).map_or(Ok(()), |player| self.change_skills(player, &[(skill, false)], true))
    }
}

impl Game<'_> {
    /// The player of an entity, if a raising is an occasion for one of its handlers.
    #[inline]
    fn concerned(&self, entity: EntityId, hook: &Hook, raising: Raising, role: Role) -> Option<Player> {
        self.bearer(entity).filter(|&player| {
            hook.role == role
                && hook.topic == self.timing(raising)
                && (!hook.guard.is_target || self.get(raising.target()) == Some(player))
                && self.seats_on(&hook.occasion, self.get(raising.data())) & player.bit() != 0
        })
    }

    /// The entity of a player's status, or of a skill that has variables.
    #[inline]
    pub fn entity(&self, player: Player, skill: DefId) -> Option<EntityId> {
        self.field().find(zone(player), skill)
    }

    #[inline]
    pub(super) fn entity_or_seat(&self, player: Player, skill: DefId) -> EntityId {
        self.entity(player, skill).unwrap_or(zone(player))
    }

    /// A player's entities, oldest first.
    pub fn entities(&self, player: Player) -> impl Iterator<Item = EntityId> {
        self.field().children(zone(player))
    }

    /// The player whom an entity is on, unless it has left.
    #[inline]
    pub fn bearer(&self, entity: EntityId) -> Option<Player> {
        let zone = if entity.index() < ZONES { entity } else { self.field().parent(entity) };
        (1..REMOVED.0).contains(&zone.0).then(|| Player::at_seat(Seat(zone.0 as u8 - 1)))
    }

    /// Gives a living player a status, or stacks the one that is there. `given` holds values for its variables.
    pub fn add_status(&mut self, player: Player, status: DefId, given: &[(Symbol, f64)]) -> Flow {
        let variables = &self.rules.definition(status).variables;
        match self.entity(player, status) {
            _ if self.get(player.dead()) => {}
            Some(entity) => effects::restack(&mut self.step.world, entity, variables.iter(), given),
            None => {
                self.create_entity(player, status, given);
                self.change_skills(player, &[(status, true)], true)?;
            }
        }
        Ok(())
    }

    pub(super) fn create_entity(&mut self, player: Player, skill: DefId, given: &[(Symbol, f64)]) {
        let (rules, definition) = (self.rules, self.rules.definition(skill));
        if (definition.details.sort == Sort::Status || !definition.variables.is_empty())
            && self.entity(player, skill).is_none()
        {
            let world = &mut self.step.world;
            let entity = world.create(skill, &rules.hears);
            effects::initialise(world, entity, &definition.variables, given);
            world.insert(entity, zone(player), usize::MAX, &rules.hears);
            self.board_mut().timed_marks |= 1 << definition.details.clock.index();
        }
    }

    pub(super) fn drop_entity(&mut self, player: Player, skill: DefId) {
        if let Some(entity) = self.entity(player, skill) {
            self.step.world.insert(entity, REMOVED, 0, &self.rules.hears);
        }
    }

    /// Lets a scope pass for the entities that count in it.
    pub(super) fn age_entities(&mut self, scope: Scope) -> Flow {
        let clock = |game: &Self, entity| game.rules.skill(game.field().def(entity)).clock;
        let all = self.seats_from(self.current()).flat_map(|player| self.entities(player));
        for entity in all.filter(|&entity| clock(self, entity) == scope).collect::<Vec<_>>() {
            self.board_mut().timed_marks |= 1 << scope.index();
            if self.bearer(entity).is_some() {
                let variables = &self.rules.definition(self.field().def(entity)).variables;
                effects::upkeep(self, entity, variables)?;
            }
        }
        Ok(())
    }

    pub(super) fn drop_statuses(&mut self, player: Player) -> Flow {
        let all = self.entities(player).map(|entity| self.field().def(entity));
        let statuses: Vec<_> =
            all.filter(|&def| self.rules.skill(def).sort == Sort::Status).map(|def| (def, false)).collect();
        self.change_skills(player, &statuses, true)
    }

    pub(super) fn free_removed_entities(&mut self) {
        if self.field().first(REMOVED).is_some() {
            self.step.world.clear(REMOVED);
        }
    }
}
