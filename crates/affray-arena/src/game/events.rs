//! Who hears an event, in what order, and whether a trigger fires.

use affray_core::effects::{self, Effects, Listener, Reach, absorb, count_use, dispose};
use affray_core::{Damage, DefId, EntityId, Field, Flow, Note, Skip, Symbol, Topics, fail};
use affray_gts::entity::ListenTo;
use affray_gts::{Host, Value, run};

use super::explain::event_name;
use super::{Frame, Game};
use crate::rules::{About, Definition, Details, Effect, Hook, Trigger};
use crate::state::REMOVED;
use crate::{DamageKind, FighterId, Reaction, topic};

/// How deep handlers may set each other off.
const MAX_DEPTH: u32 = 100;
/// The work that a handler or an event counts as.
const EVENT_WORK: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub topics: Topics,
    pub target: FighterId,
    pub source: Option<FighterId>,
    /// The entity that it is about, if only that hears it.
    pub entity: EntityId,
    pub data: Data,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Data {
    Plain,
    Blow(Blow),
    /// The version of an ability, and one of its marks.
    Mark(u32, u32),
    /// The version of an ability.
    Ability(u32),
    Custom {
        name: Value,
        argument: Value,
    },
}

/// Damage or healing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    /// `None` for healing.
    pub kind: Option<DamageKind>,
    pub amount: Damage,
    pub poise: f64,
    pub reaction: Reaction,
    /// Whether the game, an ability or a projectile deals it, and not a status.
    pub is_attack: bool,
}

impl Blow {
    /// Nothing is rounded in the arena.
    #[inline]
    pub fn value(&self) -> f64 {
        self.amount.value(|exact| exact)
    }
}

impl Event {
    #[inline]
    pub fn new(topics: Topics, target: FighterId, source: Option<FighterId>, data: Data) -> Self {
        Self { topics, target, source, entity: EntityId::NONE, data }
    }
}

impl<'r> Effects<'r> for Game<'r> {
    type Details = Details;
    type Hook = Hook;
    /// The event's position, and whether its handlers run inline.
    type Event = (u32, bool);

    #[inline]
    fn field(&self) -> &Field {
        self.state.field()
    }

    #[inline]
    fn definition(&self, def: DefId) -> &'r Definition {
        self.rules.definition(def)
    }

    #[inline]
    fn listeners(&mut self) -> &mut Vec<Listener> {
        &mut self.scratch.listeners
    }

    /// By the subject of their fighter, then by arrival.
    fn gather(&mut self, (id, _): (u32, bool), topics: Topics, _: Reach) -> bool {
        let (state, &Event { target, source, entity, .. }) = (&*self.state, &self.scratch.events[id as usize]);
        let (field, listeners) = (state.field(), &mut self.scratch.listeners);
        let listener = |entity| Listener { entity, def: field.def(entity) };
        if entity != EntityId::NONE {
            listeners.push(listener(entity));
            return true;
        }
        let (first, hears) = (listeners.len(), |entity: &EntityId| field.heard(*entity).meets(topics));
        listeners.extend(state.entities(target).filter(hears).map(listener));
        let near = listeners.len();
        if let Some(source) = source.filter(|&source| source != target) {
            listeners.extend(state.entities(source).filter(hears).map(listener));
        }
        if state.board().watched.meets(topics) {
            let is_far =
                |entity: &EntityId| ![Some(target), source].contains(&Some(state.tenures[entity.index()].fighter));
            listeners.extend(state.watchers.iter().copied().filter(hears).filter(is_far).map(listener));
        }
        if listeners.len() > near && listeners.len() > first + 1 {
            listeners[first..].sort_unstable_by_key(|listener| {
                let tenure = &state.tenures[listener.entity.index()];
                (state.profile(tenure.fighter).subject, tenure.arrival)
            });
        }
        true
    }

    fn holds(&mut self, entity: EntityId, trigger: &'r Trigger, (id, _): (u32, bool)) -> Flow<bool> {
        let hook = &trigger.hook;
        if !self.concerns(entity, trigger, id) {
            return Ok(false);
        }
        if hook.conditions.is_empty() {
            return Ok(true);
        }
        let was_tracing = self.scratch.trace.switch(false);
        let (scratch, mark) = (&*self.scratch, self.state.mark());
        let (pending, happenings) = (scratch.pending.len(), scratch.happenings.len());
        let first_false = |game: &mut Self| {
            for &condition in &hook.conditions {
                if !run(game, condition)?.is_truthy() {
                    return Ok(Some(condition));
                }
            }
            Ok(None)
        };
        let failed = self.within(Frame { me: entity, event: id }, hook, first_false);
        self.scratch.trace.switch(was_tracing);
        let failed = failed?;
        // A draw stays made. Otherwise a condition would get the same one each time.
        let rng = self.state.board().rng;
        self.state.undo(mark);
        self.board_mut().rng = rng;
        self.scratch.pending.truncate(pending);
        self.scratch.happenings.truncate(happenings);
        if let Some(condition) = failed.filter(|_| was_tracing) {
            self.note_skip(entity, self.rules.program.span_of(condition), Skip::Condition);
        }
        Ok(failed.is_none())
    }

    #[inline]
    fn note_spent(&mut self, entity: EntityId, trigger: &'r Trigger, (id, _): (u32, bool)) {
        if self.is_tracing() && self.concerns(entity, trigger, id) {
            self.note_skip(entity, trigger.hook.span, Skip::Spent);
        }
    }

    fn fire(&mut self, entity: EntityId, trigger: &'r Trigger, (id, is_inline): (u32, bool)) -> Flow {
        if self.is_tracing() {
            self.note_run(entity, trigger.hook.span);
        }
        self.within(Frame { me: entity, event: id }, &trigger.hook, |game| {
            let first = game.scratch.pending.len();
            game.apply(&trigger.hook.effect)?;
            count_use(game, entity, &trigger.usages)?;
            if is_inline { Ok(()) } else { game.hear_from(first) }
        })?;
        self.scratch.trace.close();
        Ok(())
    }

    fn assign(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow {
        self.set_variable(entity, name, value)
    }

    fn remove(&mut self, entity: EntityId) -> Flow {
        self.leave(entity)
    }
}

impl<'r> Game<'r> {
    #[inline]
    fn concerns(&self, listener: EntityId, Trigger { topics, hook, .. }: &Trigger, id: u32) -> bool {
        let event = &self.scratch.events[id as usize];
        let has_left = self.state.field().parent(listener) == REMOVED;
        let is_wanted = match (hook.only, event.data) {
            (Some(wanted), Data::Custom { name, .. }) => wanted == name,
            (Some(wanted), Data::Mark(version, mark)) => wanted
                .as_text()
                .is_some_and(|wanted| self.rules.text(wanted) == self.mark(version, mark).type_id.as_str()),
            (_, Data::Blow(blow)) => {
                (hook.about != About::Attacker || blow.is_attack) && (*topics != topic::DECREASE || blow.value() > 0.0)
            }
            _ => true,
        };
        if event.entity != EntityId::NONE {
            return is_wanted && (!has_left || topics.meets(topic::DISPOSE | topic::CANCEL | topic::COMPLETE));
        }
        let about = if hook.about == About::Target {
            Some(event.target)
        } else {
            event.source.filter(|&it| it != event.target)
        };
        let master = self.master(listener);
        let is_near = about.is_some_and(|about| match hook.listen_to {
            ListenTo::Myself | ListenTo::SameArea => about == master,
            ListenTo::SamePlayer => self.state.side(about) == self.state.side(master),
            ListenTo::All => true,
        });
        is_wanted && is_near && !has_left
    }

    /// Runs a handler's code. Each that no other has set off gets a fresh budget.
    #[inline]
    fn within<T>(&mut self, frame: Frame, hook: &Hook, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        // An event that waits may hold a value of the handler that raised it.
        if self.depth == 0 {
            let keeps_values =
                self.scratch.pending.iter().any(|&id| self.scratch.events[id as usize].topics == topic::CUSTOM);
            if !keeps_values {
                self.heap().reset();
            }
        }
        let (outer, definition) = (std::mem::replace(&mut self.frame, frame), self.definition_of(frame.me));
        self.depth += 1;
        let result = if self.depth > MAX_DEPTH {
            fail(format!("handlers set each other off more than {MAX_DEPTH} deep, so they may never end"))
        } else {
            self.heap().spend(EVENT_WORK).and_then(|()| work(self))
        };
        (self.frame, self.depth) = (outer, self.depth - 1);
        result.map_err(|stop| stop.at(|| self.rules.program.locate(hook.span)).within(|| definition.label()))
    }

    fn apply(&mut self, effect: &'r Effect) -> Flow {
        let Frame { me, event } = self.frame;
        match effect {
            Effect::Nothing => Ok(()),
            Effect::Code(function) => run(self, *function).map(drop),
            Effect::DisposeIfDead if self.state.is_alive(self.master(me)) => Ok(()),
            Effect::DisposeIfDead => dispose(self, me),
            Effect::Shield => {
                let Data::Blow(mut blow) = self.scratch.events[event as usize].data else { return Ok(()) };
                blow.amount.decrease(absorb(self, me, blow.value())?);
                self.scratch.events[event as usize].data = Data::Blow(blow);
                Ok(())
            }
            Effect::Conflict { ids, anywhere } => {
                let (state, master) = (&*self.state, self.master(me));
                let team = if *anywhere { &state.ranks[..] } else { &state.ranks[state.rank(master)..][..1] };
                let team =
                    team.iter().map(|ranked| ranked.fighter).filter(|&ally| state.side(ally) == state.side(master));
                let rivals = team.flat_map(|ally| state.entities(ally)).filter(|&other| other != me);
                let mut rivals: Vec<_> = rivals.filter(|&other| ids.contains(&self.definition_of(other).id)).collect();
                rivals.sort_by_key(|rival| state.tenures[rival.index()].arrival);
                rivals.into_iter().try_for_each(|rival| dispose(self, rival))
            }
        }
    }

    /// The topics that a fighter's entities, or those that watch everyone, may hear.
    #[inline]
    pub(super) fn heard_around(&self, target: FighterId, source: Option<FighterId>) -> Topics {
        let heard = |fighter| self.state.field().heard(self.state.vitals(fighter).node);
        self.state.board().watched | heard(target) | source.map_or(Topics::NONE, heard)
    }

    #[inline]
    pub(super) fn record(&mut self, event: Event) -> Flow<u32> {
        if self.depth > 0 {
            self.heap().spend(EVENT_WORK)?;
        }
        self.scratch.events.push(event);
        Ok(self.scratch.events.len() as u32 - 1)
    }

    /// Raises an event about fighters, which is heard once the handler that is running has ended. Outside a handler
    /// nothing can start to listen before then, so an event that nobody hears is not even made.
    #[inline]
    pub fn emit(
        &mut self,
        topics: Topics,
        target: FighterId,
        source: Option<FighterId>,
        data: impl FnOnce() -> Data,
    ) -> Flow {
        if self.depth > 0 || !self.scratch.pending.is_empty() || self.heard_around(target, source).meets(topics) {
            let id = self.record(Event::new(topics, target, source, data()))?;
            self.scratch.pending.push(id);
        }
        Ok(())
    }

    /// Raises an event that only one entity hears.
    #[inline]
    pub(super) fn tell(&mut self, entity: EntityId, topics: Topics, data: Data) -> Flow {
        if entity != EntityId::NONE && self.definition_of(entity).details.topics.meets(topics) {
            let source = self.state.tenures[entity.index()].source.filter(|&source| self.state.has(source));
            let id = self.record(Event { entity, ..Event::new(topics, self.master(entity), source, data) })?;
            self.scratch.pending.push(id);
        }
        Ok(())
    }

    /// Lets modifiers change an event before it takes effect.
    pub(super) fn modify(&mut self, id: u32, topics: Topics) -> Flow {
        self.offer(id, topics, true)
    }

    #[inline]
    fn offer(&mut self, id: u32, topics: Topics, is_inline: bool) -> Flow {
        self.scratch.trace.open(|| Note::Event { name: event_name(topics).into() });
        effects::dispatch(self, (id, is_inline), topics)?;
        self.scratch.trace.close_event();
        Ok(())
    }

    fn hear_from(&mut self, first: usize) -> Flow {
        for index in first..self.scratch.pending.len() {
            let id = self.scratch.pending[index];
            self.offer(id, self.scratch.events[id as usize].topics, false)?;
        }
        self.scratch.pending.truncate(first);
        Ok(())
    }

    /// Lets the events so far be heard, and frees what has left. It is for outside any handler.
    #[inline]
    pub fn settle(&mut self) -> Flow {
        if !self.scratch.events.is_empty() {
            self.hear_from(0)?;
            self.scratch.events.clear();
        }
        if self.state.field().first(REMOVED).is_some() {
            self.state.world.clear(REMOVED);
        }
        Ok(())
    }
}
