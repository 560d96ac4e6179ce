//! Who hears an event, in what order, and whether a trigger fires.

use affray_core::effects::{Effects, Listener, Reach};
use affray_core::symbol::USAGE;
use affray_core::{DefId, EntityId, Field, Flow, Seat, Skip, Symbol, Topics, VariableSpec};
use affray_gts::entity::ListenTo;
use affray_gts::{ClassId, FunctionId, run};

use super::dispatch::each_listener;
use super::{Data, Event, EventId, Frame, Game, Slot, Subject, Via};
use crate::dice::Cost;
use crate::element::DamageType;
use crate::rules::{About, Definition, Details, Hook, Sort, Test, Trigger};
use crate::state::{Place, STAGE, Zone};
use crate::{symbol, topic};

/// An event on its way to listeners.
#[derive(Clone, Copy)]
pub(crate) struct Raised {
    pub id: EventId,
    pub is_inline: bool,
}

impl<'r> Effects<'r> for Game<'r, '_> {
    type Details = Details;
    type Hook = Hook;
    type Event = Raised;

    #[inline]
    fn field(&self) -> &Field {
        &self.state().field
    }

    #[inline]
    fn definition(&self, def: DefId) -> &'r Definition {
        self.rules.definition(def)
    }

    #[inline]
    fn listeners(&mut self) -> &mut Vec<Listener> {
        &mut self.step.scratch.listeners
    }

    fn gather(&mut self, _: Raised, topics: Topics, _: Reach) -> bool {
        let (rules, state, listeners) = (self.rules, self.step.world.state(), &mut self.step.scratch.listeners);
        each_listener(rules, state, topics, |listener| listeners.push(listener));
        true
    }

    #[inline(always)]
    fn holds(&mut self, entity: EntityId, trigger: &'r Trigger, raised: Raised) -> Flow<bool> {
        let hook = &trigger.hook;
        if !self.is_for(hook, entity, raised)
            || matches!(self.event(raised.id).data, Data::Action { traits, .. } if !hook.needs.anywhere.meets(traits))
        {
            return Ok(false);
        }
        if hook.conditions.is_empty() { Ok(true) } else { self.conditions_hold(entity, hook, raised.id) }
    }

    #[inline]
    fn note_spent(&mut self, entity: EntityId, Trigger { hook, .. }: &'r Trigger, raised: Raised) {
        if self.step.trace.is_on() && self.is_for(hook, entity, raised) {
            self.note_skip(entity, hook.source.span, Skip::Spent);
        }
    }

    #[inline(never)]
    fn fire(&mut self, entity: EntityId, trigger: &'r Trigger, raised: Raised) -> Flow {
        let frame = self.handler_frame(entity, &trigger.hook, raised.id);
        let (effects, usages) = (&trigger.hook.effects, &trigger.usages);
        if raised.is_inline {
            self.inline(frame, |game| game.apply_effects(effects, usages))
        } else {
            self.perform(frame, effects, usages)
        }
    }

    fn assign(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow {
        // A transformed entity may keep a `usage` that its new definition lacks, which is then left alone.
        if name == USAGE && self.definition_of(entity).variable(name).is_none() {
            return Ok(());
        }
        self.set_variable(entity, name, value)
    }

    fn remove(&mut self, entity: EntityId) -> Flow {
        self.leave(entity, symbol::OTHER)
    }
}

#[inline]
pub(super) fn via(caller: EntityId, hook: &Hook) -> Via {
    Via { caller, def: hook.home.0, slot: Slot::Trigger(hook.home.1), ..Via::default() }
}

/// Whether an event is about those whom a handler listens to.
#[inline(always)]
fn concerns(hook: &Hook, listener: EntityId, place: Place, event: &Event) -> bool {
    let covers = |subject: &Subject| match hook.listen_to {
        _ if subject.entity == EntityId::NONE => false,
        ListenTo::Myself => hook.about != About::SubjectPlace && subject.entity == listener,
        ListenTo::SameArea if place.zone == Zone::Characters => subject.place.holder == place.holder,
        ListenTo::SameArea | ListenTo::SamePlayer => subject.place.seat == place.seat,
        ListenTo::All => true,
    };
    match hook.about {
        About::Anything => true,
        About::Player => hook.listen_to == ListenTo::All || event.who == place.seat,
        About::Subject | About::SubjectPlace => covers(&event.subject),
        About::Source => covers(&event.source),
        About::Either => covers(&event.subject) || covers(&event.source),
        About::Listener => event.subject.entity == listener,
    }
}

impl Game<'_, '_> {
    /// Whether anything may fire on one of these topics.
    #[inline]
    pub(super) fn is_heard(&self, topics: Topics) -> bool {
        (self.field().heard(STAGE) | self.board().awake | self.rules.extensions_hear).meets(topics)
    }

    #[inline]
    pub(super) fn is_heard_by_entities(&self, topics: Topics) -> bool {
        (self.field().heard(STAGE) | self.board().awake).meets(topics)
    }

    /// Whether an event is one that a handler is for, whatever its own conditions say.
    #[inline(always)]
    fn is_for(&self, hook: &Hook, entity: EntityId, raised: Raised) -> bool {
        let (place, event) = (self.place(entity), self.event(raised.id));
        concerns(hook, entity, place, event)
            && self.is_able(hook, place)
            && (matches!(hook.test, Test::Always) || self.passes(hook, entity, place, event))
    }

    /// Whether a handler can fire from a place.
    #[inline]
    pub(super) fn is_able(&self, hook: &Hook, place: Place) -> bool {
        hook.zones & place.zone.bit() != 0
            && (hook.outlives || place.character().is_none_or(|character| self.stats(character).is_alive))
    }

    /// Lets modifiers change an event before it takes effect.
    #[inline]
    pub(super) fn modify(&mut self, id: EventId, topics: Topics) -> Flow {
        self.offer(id, topics, true)
    }

    /// Raises an event of the rules themselves, which is heard at once. It is only made if something listens.
    #[inline]
    pub(super) fn announce(&mut self, topics: Topics, event: impl FnOnce(&Self) -> Event) -> Flow {
        if !self.is_heard(topics) {
            return Ok(());
        }
        let id = self.record(event(self));
        self.offer(id, topics, false)
    }

    /// Announces an event that carries nothing but a seat.
    #[inline]
    pub(super) fn announce_plain(&mut self, class: ClassId, topics: Topics, who: Seat) -> Flow {
        self.announce(topics, |_| Event::new(class, topics, who, Data::Plain))
    }

    #[inline(always)]
    pub(super) fn handler_frame(&self, entity: EntityId, hook: &Hook, id: EventId) -> Frame {
        Frame { via: via(entity, hook), event: self.event_value(id), ..Frame::default() }
    }

    #[inline(never)]
    fn conditions_hold(&mut self, entity: EntityId, hook: &Hook, id: EventId) -> Flow<bool> {
        let failed = self.first_false(self.handler_frame(entity, hook, id), &hook.conditions)?;
        if let Some(condition) = failed.filter(|_| self.step.trace.is_on()) {
            self.note_skip(entity, self.rules.program.span_of(condition), Skip::Condition);
        }
        Ok(failed.is_none())
    }

    #[inline(always)]
    pub(super) fn first_false(&mut self, frame: Frame, conditions: &[FunctionId]) -> Flow<Option<FunctionId>> {
        self.trial(|game| {
            game.frame = Frame { unsettled: game.step.scratch.pending.len() as u32, ..frame };
            for &condition in conditions {
                if !run(game, condition)?.is_truthy() {
                    return Ok(Some(condition));
                }
            }
            Ok(None)
        })
        .map_err(|stop| self.blame(stop, frame.via))
    }

    #[inline(never)]
    fn passes(&self, hook: &Hook, listener: EntityId, place: Place, event: &Event) -> bool {
        let sort = |def: DefId| self.rules.definition(def).details.sort;
        let is_active = |subject: &Subject| subject.place.character().is_some_and(|each| self.is_active(each));
        match (hook.test, &event.data) {
            (Test::Always, _) => true,
            (Test::HasDiceCost, Data::Action { action, .. }) => action.cost.dice() > 0,
            (Test::HasVoidCost, Data::Action { action, .. }) => action.cost.get(Cost::VOID) > 0,
            (Test::IsSlow, Data::Action { action, .. }) => !action.is_fast,
            (Test::ByCharacter, Data::Hit(hit)) => {
                sort(event.source.def) == Sort::Character && hit.from_reaction.is_none()
            }
            (Test::ByTechnique, Data::Hit(hit)) => self.source(hit.via).kind == Some(symbol::TECHNIQUE),
            (Test::HitsOpponent, _) => event.source.place.seat != event.subject.place.seat,
            (Test::HasValue, Data::Hit(hit)) => hit.value() > 0.0,
            (Test::Shields, Data::Hit(hit)) => {
                hit.value() > 0.0
                    && (sort(self.field().def(listener)) != Sort::CombatStatus || is_active(&event.subject))
            }
            (Test::IsOpen, Data::Hit(hit)) => !hit.is_averted && hit.is_modifiable(),
            (Test::IsOpen, Data::Variable { is_cancelled, .. }) => !is_cancelled,
            (Test::IsSwirl, Data::Hit(hit)) => {
                matches!(sort(event.source.def), Sort::Character | Sort::Summon)
                    && hit.reaction().is_some_and(|reaction| reaction.swirled().is_some())
            }
            (Test::IsSwirlable, Data::Hit(hit)) => {
                matches!(hit.kind, DamageType::Cryo | DamageType::Hydro | DamageType::Pyro | DamageType::Electro)
            }
            (Test::CanUseSkills, _) => self.can_use_skills(self.active(event.who)),
            (Test::WasDrawn, &Data::HandCard { reason, overflowed }) => {
                matches!(reason, symbol::DRAW | symbol::SWITCH)
                    && (overflowed || self.place(event.subject.entity).zone == Zone::Hand)
            }
            (Test::StaysInHand, Data::HandCard { overflowed, .. }) => {
                !overflowed && self.place(event.subject.entity).seat == event.who
            }
            (Test::IsNotInPile, _) => place.zone != Zone::Pile,
            (Test::IsNotDiscard, _) => !event.topics.meets(topic::DISCARD | topic::TUNE),
            (Test::IsCustom(wanted), Data::Custom { name, .. }) => wanted == *name,
            (Test::MasterLeft, _) => event.source.entity == place.holder,
            (Test::NightsoulIsSpent, _) => self.variable(listener, symbol::NIGHTSOUL).is_some_and(|left| left <= 0.0),
            (Test::HasSpentUses, _) => {
                let is_spent =
                    |spec: &VariableSpec| spec.per_round && self.field().get(listener, spec.name) != Some(spec.initial);
                self.field().def(listener) != hook.home.0 || self.definition_of(listener).variables.iter().any(is_spent)
            }
            (Test::IsBlessed([first, second]), _) => {
                let elements = self.board().team(place.seat).map(|character| self.element(character).bit());
                first != second && elements[0] | elements[1] | elements[2] == first.bit() | second.bit()
            }
            _ => false,
        }
    }
}
