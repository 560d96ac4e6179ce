//! What events carry.

use affray_core::{Damage, DefId, EntityId, Flow, Seat, Symbol, Topics};
use affray_gts::{ClassId, Value};

use super::{Game, Traits};
use crate::choice::{Action, TargetList};
use crate::dice::{Cost, Dice, Die};
use crate::element::{Aura, DamageType, Reaction};
use crate::state::Place;
use crate::symbol;
use crate::words::class;

/// An event's position among those of the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EventId(pub u32);

/// One run of a skill, a card, a handler or a reaction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Via {
    pub caller: EntityId,
    /// The definition that holds what runs.
    pub def: DefId,
    pub slot: Slot,
    pub is_charged: bool,
    pub is_plunging: bool,
    pub is_prepared: bool,
    /// The run that asked for this one, counted from 1 among those that the step holds on to.
    pub requested_by: u32,
}

/// Where in its definition the thing that runs is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Slot {
    #[default]
    Play,
    Skill(u8),
    Trigger(u16),
    Reaction(Reaction),
}

impl Via {
    pub fn reaction(self) -> Option<Reaction> {
        if let Slot::Reaction(reaction) = self.slot { Some(reaction) } else { None }
    }
}

/// An entity as it was when an event was raised.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Subject {
    pub entity: EntityId,
    pub def: DefId,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Event {
    /// The class of `:e`.
    pub class: ClassId,
    pub topics: Topics,
    pub who: Seat,
    /// Whom it happens to.
    pub subject: Subject,
    /// Who causes it, or whom a switch leaves.
    pub source: Subject,
    pub data: Data,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Data {
    Plain,
    Roll { fixed: Dice, rerolls: u8 },
    Action { action: Action, original: Cost, via: Via, traits: Traits },
    Skill(Via),
    Switch { via: Option<Via>, is_fast: Option<bool> },
    HandCard { reason: Symbol, overflowed: bool },
    Hit(Hit),
    Reaction { reaction: Reaction, via: Via, damage: Option<EventId>, is_cancelled: bool },
    Variable { name: Symbol, old: f64, new: f64, is_cancelled: bool },
    Enter { overridden: Value },
    Dispose { reason: Symbol, via: Option<Via> },
    Transform(DefId),
    Die(Die, Via),
    Custom { name: Value, argument: Value },
    Request(Request, u32),
}

/// Damage or healing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub kind: DamageType,
    pub amount: Damage,
    pub via: Via,
    /// The target's aura and health before it, and how much health it lacked.
    pub aura: Aura,
    pub health: i32,
    pub room: i32,
    /// The lunar reactions that can happen to the target.
    pub lunar: u32,
    pub heal_kind: Symbol,
    pub from_reaction: Option<Reaction>,
    pub is_main: bool,
    pub is_lethal: bool,
    /// Whether a handler has cancelled the healing, or kept the target alive.
    pub is_averted: bool,
    /// Whether this is the record of one blow, and not a sum of several.
    pub is_logged: bool,
}

impl Hit {
    /// The figure, before healing is limited to what the target lacks.
    #[inline]
    pub fn expected(&self) -> f64 {
        self.amount.value(f64::ceil)
    }

    #[inline]
    pub fn value(&self) -> f64 {
        if self.kind == DamageType::Heal { self.expected().min(self.room.into()) } else { self.expected() }
    }

    #[inline]
    pub fn reaction(&self) -> Option<Reaction> {
        self.aura.react(self.kind).1.map(|reaction| reaction.under(self.lunar))
    }

    pub fn is_modifiable(&self) -> bool {
        !matches!(self.heal_kind, symbol::REVIVE | symbol::IMMUNE_DEFEATED)
    }
}

/// Something that a handler asks for, which happens in its turn among the handler's events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Request {
    Reroll(u8),
    Mulligan,
    /// Lets the player choose among an array of ids.
    Select(Value, Selection),
    UseSkill {
        id: u32,
        is_prepared: bool,
    },
    PlayCard(EntityId, Aim),
    Adventure,
    EndPhase(EntityId, DefId),
}

/// What becomes of a definition that is selected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Selection {
    Summon,
    HandCard,
    Play(Aim),
}

/// How a card that content plays gets its targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    These(TargetList),
    /// It is played only if it needs none.
    None,
    First,
    Random,
}

impl Event {
    #[inline]
    pub fn new(class: ClassId, topics: Topics, who: Seat, data: Data) -> Self {
        Self { class, topics, who, subject: Subject::default(), source: Subject::default(), data }
    }

    #[inline]
    pub fn about(class: ClassId, topics: Topics, subject: Subject, data: Data) -> Self {
        Self { subject, ..Self::new(class, topics, subject.place.seat, data) }
    }

    #[inline]
    pub fn hit(&self) -> Option<&Hit> {
        if let Data::Hit(hit) = &self.data { Some(hit) } else { None }
    }

    /// The run that it is part of.
    #[inline(always)]
    pub fn via(&self) -> Option<Via> {
        match self.data {
            Data::Action { via, .. } => via.caller.some().map(|_| via),
            Data::Skill(via) | Data::Hit(Hit { via, .. }) | Data::Reaction { via, .. } | Data::Die(_, via) => Some(via),
            Data::Switch { via, .. } | Data::Dispose { via, .. } => via,
            _ => None,
        }
    }
}

impl Game<'_, '_> {
    #[inline]
    pub(super) fn subject(&self, entity: EntityId) -> Subject {
        Subject { entity, def: self.field().def(entity), place: self.place(entity) }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, event: Event) -> EventId {
        let events = &mut self.step.scratch.events;
        events.push(event);
        EventId(events.len() as u32 - 1)
    }

    #[inline]
    pub fn event(&self, id: EventId) -> &Event {
        &self.step.scratch.events[id.0 as usize]
    }

    #[inline]
    pub fn event_mut(&mut self, id: EventId) -> &mut Event {
        &mut self.step.scratch.events[id.0 as usize]
    }

    #[inline]
    pub fn event_value(&self, id: EventId) -> Value {
        Value::object(self.event(id).class, id.0.into())
    }

    /// The event that a value of content's stands for.
    #[inline]
    pub fn event_id(&self, value: Value) -> Flow<EventId> {
        let is_event = class::is_event(value.class()) && (value.payload() as usize) < self.step.scratch.events.len();
        if is_event { Ok(EventId(value.payload() as u32)) } else { Err(value.mismatch("an event")) }
    }

    /// The events of this step so far. A step lasts as long as the logs of damage and reactions do.
    pub fn event_ids(&self) -> impl Iterator<Item = EventId> + use<> {
        (0..self.step.scratch.events.len() as u32).map(EventId)
    }

    /// Holds on to a run, and gives its number.
    pub fn keep(&mut self, via: Via) -> u32 {
        self.step.scratch.vias.push(via);
        self.step.scratch.vias.len() as u32
    }

    pub fn kept(&self, number: u64) -> Option<Via> {
        self.step
            .scratch
            .vias
            .get(number as usize - 1)
            .copied()
            .filter(|via| self.frame.is_past || self.exists(via.caller))
    }
}
