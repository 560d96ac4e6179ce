//! Who hears an event, in what order, and whether a trigger fires.

use affray_core::effects::{Effects, Listener, Reach, absorb, count_use, dispatch, dispose};
use affray_core::{DefId, EntityId, Field, Flow, Note, Seat, Skip, Span, Stop, Symbol, Topics, fail};
use affray_gts::entity::ListenTo;
use affray_gts::{Args, Heap, Host, Program, Value, run};

use super::content::{Definition, Details, Effect, Hook, Trigger};
use super::event::{self, About, Raising};
use super::rules::{held_by, lost_by};
use super::{Game, Native, Play};

/// How deep handlers may set each other off.
const MAX_DEPTH: u32 = 100;
/// The work that a handler or an event counts as.
const EVENT_WORK: usize = 20;

/// A handler that is running.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub me: EntityId,
    pub event: usize,
    depth: u32,
}

/// A game as the shared rules drive it. It keeps their hooks out of what a game's author can call.
pub(super) struct Rulebook<'b, 'p, G: Game>(pub &'b mut Play<'p, G>);

impl<'p, G: Game> Host<'p> for Play<'p, G> {
    type Native = Native<G>;

    fn program(&self) -> &'p Program<Native<G>> {
        &self.rules.program
    }

    fn heap(&mut self) -> &mut Heap {
        &mut self.step.scratch.heap
    }

    fn native(&mut self, native: Native<G>, args: &Args) -> Flow<Value> {
        native(self, args)
    }
}

impl<'p, G: Game> Effects<'p> for Rulebook<'_, 'p, G> {
    type Details = Details<G>;
    type Hook = Hook;
    /// The event's position, and whether what its handlers raise waits until it has taken effect.
    type Event = (usize, bool);

    fn field(&self) -> &Field {
        self.0.field()
    }

    fn definition(&self, def: DefId) -> &'p Definition<G> {
        self.0.rules.definition(def)
    }

    fn listeners(&mut self) -> &mut Vec<Listener> {
        &mut self.0.step.scratch.listeners
    }

    /// By seat, going round from the event's, and then by arrival.
    fn gather(&mut self, (id, _): (usize, bool), topics: Topics, _: Reach) -> bool {
        let (state, scratch) = (self.0.step.world.state(), &mut self.0.step.scratch);
        let (field, seats, Raising { target, entity, .. }) = (&state.field, state.board.seats, scratch.events[id]);
        let listener = |entity| Listener { entity, def: field.def(entity) };
        if entity != EntityId::NONE {
            scratch.listeners.push(listener(entity));
            return true;
        }
        let hears = |node: &EntityId| field.heard(*node).meets(topics);
        let zones = (0..seats).map(|places| held_by(Seat((target.0 + places) % seats))).filter(hears);
        scratch.listeners.extend(zones.flat_map(|zone| field.children(zone)).filter(hears).map(listener));
        true
    }

    fn holds(&mut self, entity: EntityId, trigger: &'p Trigger, (id, _): (usize, bool)) -> Flow<bool> {
        let play = &mut *self.0;
        play.heap().spend(1)?;
        if !play.concerns(entity, trigger, id) {
            return Ok(false);
        }
        for &condition in &trigger.hook.conditions {
            let (was_tracing, mark) = (play.step.trace.switch(false), play.step.world.mark());
            let (event, pending) = (play.step.scratch.events[id], play.step.scratch.pending.len());
            let result = play.within(entity, id, &trigger.hook, |play| run(play, condition));
            play.step.trace.switch(was_tracing);
            let is_true = result?.is_truthy();
            // A draw stays made. Otherwise a condition would get the same one each time.
            let rng = play.board().rng;
            play.step.world.undo(mark);
            play.step.world.board_mut().rng = rng;
            play.step.scratch.events[id] = event;
            play.step.scratch.pending.truncate(pending);
            if !is_true {
                play.note_skip(entity, play.rules.program.span_of(condition), Skip::Condition);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn note_spent(&mut self, entity: EntityId, trigger: &'p Trigger, (id, _): (usize, bool)) {
        if self.0.concerns(entity, trigger, id) {
            self.0.note_skip(entity, trigger.hook.span, Skip::Spent);
        }
    }

    fn fire(&mut self, entity: EntityId, trigger: &'p Trigger, (id, is_modifier): (usize, bool)) -> Flow {
        self.0.fire(entity, trigger, id, is_modifier)
    }

    fn assign(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow {
        let definition = self.0.definition_of(entity);
        let Some(spec) = definition.variable(name).filter(|_| !value.is_nan()) else {
            let name = self.0.heap().symbols.text(name);
            return fail(format!("{} has no variable `{name}` that can be {value}", definition.label()));
        };
        self.0.step.world.set(entity, name, spec.clamp(value));
        Ok(())
    }

    fn remove(&mut self, entity: EntityId) -> Flow {
        let play = &mut *self.0;
        if play.has_left(entity) {
            return Ok(());
        }
        let (seat, definition) = (play.master(entity), play.definition_of(entity));
        play.step.world.insert(entity, lost_by(seat), 0, &play.rules.hears);
        play.tell(seat, || format!("loses {}", definition.name));
        play.tell_entity(entity, event::DISPOSE)
    }
}

impl<'p, G: Game> Play<'p, G> {
    pub(super) fn field(&self) -> &Field {
        &self.step.world.state().field
    }

    pub(super) fn definition_of(&self, entity: EntityId) -> &'p Definition<G> {
        self.rules.definition(self.field().def(entity))
    }

    pub(super) fn running(&self) -> Flow<Frame> {
        self.frame.ok_or_else(|| Stop::fault("no status or skill is running"))
    }

    fn has_left(&self, entity: EntityId) -> bool {
        self.field().parent(entity) == lost_by(self.master(entity))
    }

    fn concerns(&self, listener: EntityId, Trigger { topics, hook, .. }: &Trigger, id: usize) -> bool {
        let event = &self.step.scratch.events[id];
        if event.entity != EntityId::NONE {
            return !self.has_left(listener) || *topics == event::DISPOSE;
        }
        let about = match hook.about {
            About::Target => Some(event.target),
            About::Attacker if !event.blow.is_some_and(|blow| blow.is_attack) => None,
            About::Source | About::Attacker => event.source.filter(|&source| source != event.target),
        };
        let is_near = about.is_some_and(|about| hook.listen_to == ListenTo::All || about == self.master(listener));
        is_near && !self.has_left(listener) && (*topics != event::DECREASE || event.value > 0.0)
    }

    pub(super) fn fire(&mut self, entity: EntityId, trigger: &'p Trigger, id: usize, is_modifier: bool) -> Flow {
        if self.step.trace.is_on() {
            self.step.trace.open_run(self.title_of(entity), self.rules.program.locate(trigger.hook.span));
        }
        self.within(entity, id, &trigger.hook, |play| {
            let first = play.step.scratch.pending.len();
            play.apply(entity, id, &trigger.hook.effect)?;
            count_use(&mut Rulebook(play), entity, &trigger.usages)?;
            if is_modifier { Ok(()) } else { play.hear_from(first) }
        })?;
        self.step.trace.close();
        Ok(())
    }

    fn apply(&mut self, me: EntityId, id: usize, effect: &Effect) -> Flow {
        match effect {
            Effect::Nothing => Ok(()),
            Effect::Code(function) => run(self, *function).map(drop),
            Effect::Shield => {
                let incoming = self.step.scratch.events[id].value;
                let taken = absorb(&mut Rulebook(self), me, incoming)?;
                self.change_blow(id, |blow| blow.amount.decrease(taken))
            }
            Effect::Conflict(ids) => {
                let mut rivals = self.entities(self.master(me));
                rivals.retain(|&other| other != me && ids.contains(&self.definition_of(other).id));
                rivals.into_iter().try_for_each(|rival| dispose(&mut Rulebook(self), rival))
            }
        }
    }

    fn within<T>(
        &mut self,
        me: EntityId,
        event: usize,
        hook: &Hook,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let (depth, definition) = (self.frame.map_or(1, |outer| outer.depth + 1), self.definition_of(me));
        let outer = self.frame.replace(Frame { me, event, depth });
        let result = if depth > MAX_DEPTH {
            fail(format!("handlers set each other off more than {MAX_DEPTH} deep, so they may never end"))
        } else {
            self.heap().spend(EVENT_WORK).and_then(|()| work(self))
        };
        self.frame = outer;
        result.map_err(|stop| stop.at(|| self.rules.program.locate(hook.span)).within(|| definition.label()))
    }

    pub(super) fn record(&mut self, event: Raising) -> Flow<usize> {
        self.heap().spend(EVENT_WORK)?;
        self.step.scratch.events.push(event);
        Ok(self.step.scratch.events.len() - 1)
    }

    /// Records an event that only one entity hears.
    pub(super) fn record_for(&mut self, entity: EntityId, topics: Topics) -> Flow<usize> {
        self.record(Raising { entity, ..Raising::new(topics, self.master(entity), 0.0) })
    }

    /// Raises an event that is heard once the handler that is running has ended.
    pub(super) fn emit(&mut self, event: Raising) -> Flow {
        self.record(event).map(|id| self.step.scratch.pending.push(id))
    }

    /// The same, for one entity.
    pub(super) fn tell_entity(&mut self, entity: EntityId, topics: Topics) -> Flow {
        self.record_for(entity, topics).map(|id| self.step.scratch.pending.push(id))
    }

    pub(super) fn offer(&mut self, id: usize, topics: Topics, is_modifier: bool) -> Flow {
        let name = || event::words::<G>().find(|word| word.topics.meets(topics)).map_or("", |word| word.event.name);
        self.step.trace.open(|| Note::Event { name: name().into() });
        dispatch(&mut Rulebook(self), (id, is_modifier), topics)?;
        self.step.trace.close_event();
        Ok(())
    }

    pub(super) fn hear_from(&mut self, first: usize) -> Flow {
        for index in first..self.step.scratch.pending.len() {
            let id = self.step.scratch.pending[index];
            self.offer(id, self.step.scratch.events[id].topics, false)?;
        }
        self.step.scratch.pending.truncate(first);
        Ok(())
    }

    fn title_of(&self, entity: EntityId) -> String {
        format!("{} of {}", self.definition_of(entity).label(), self.name_of(self.master(entity)))
    }

    fn note_skip(&mut self, entity: EntityId, span: Span, reason: Skip) {
        if self.step.trace.is_on() {
            self.step.trace.note_skip(self.title_of(entity), Some(self.rules.program.locate(span)), reason);
        }
    }
}
