//! The members of `:e`.

use affray_core::{Flow, Symbol};
use affray_gts::{ClassId, Value, Vocabulary, natives};

use super::{Native, class, host};
use crate::choice::Action;
use crate::game::{Data, Event, Game, Hit, Slot, Subject, Via};
use crate::state::Character;

/// Reads or changes the fields of one kind of [`Data`].
macro_rules! data {
    ($game:ident, $event:ident, $pattern:pat => $result:expr) => {{
        let id = $game.event_id($event)?;
        match &mut $game.event_mut(id).data {
            $pattern => $result,
            _ => return Err($event.mismatch("another kind of event")),
        }
    }};
}

// After the macro, which they use.
mod action;
mod damage;
mod entity;

impl Game<'_, '_> {
    #[inline]
    fn at(&self, event: Value) -> Flow<&Event> {
        Ok(self.event(self.event_id(event)?))
    }

    #[inline]
    fn shown(&self, subject: Subject) -> Value {
        match subject.entity.some() {
            None => Value::NULL,
            Some(entity) if self.frame.is_past => class::past_entity(entity, subject.def),
            Some(entity) => class::entity(entity),
        }
    }

    #[inline]
    fn subject_of(&self, event: Value) -> Flow<Value> {
        Ok(self.shown(self.at(event)?.subject))
    }

    #[inline]
    fn source_of(&self, event: Value) -> Flow<Value> {
        Ok(self.shown(self.at(event)?.source))
    }

    #[inline]
    fn hit(&self, event: Value) -> Flow<&Hit> {
        self.at(event)?.hit().ok_or_else(|| event.mismatch("damage or healing"))
    }

    #[inline]
    fn action(&self, event: Value) -> Flow<&Action> {
        if let Data::Action { action, .. } = &self.at(event)?.data {
            Ok(action)
        } else {
            Err(event.mismatch("an action"))
        }
    }

    #[inline(always)]
    fn via_has(&self, event: Value, test: impl FnOnce(Via) -> bool) -> Flow<bool> {
        Ok(self.at(event)?.via().is_some_and(test))
    }

    #[inline]
    fn is_skill_type(&self, event: Value, kind: Symbol) -> Flow<bool> {
        self.via_has(event, |via| self.source(via).kind == Some(kind))
    }

    #[inline(always)]
    fn played_has(&self, event: Value, tags: &[Value]) -> Flow<bool> {
        let has = |via: Via| {
            tags.iter().filter_map(|tag| tag.as_text()).any(|tag| self.rules.definition(via.def).tags.has(tag))
        };
        self.via_has(event, |via| via.slot == Slot::Play && has(via))
    }

    fn viewed_as(&self, event: Value, class: ClassId) -> Flow<Value> {
        Ok(Value::object(class, self.event_id(event)?.0.into()))
    }
}

fn is_character_skill(via: Via) -> bool {
    matches!(via.slot, Slot::Skill(_)) && Character::of(via.caller).is_some()
}

fn or_null(value: Option<impl Into<Value>>) -> Value {
    value.map_or(Value::NULL, Into::into)
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Targets",
        natives! { host;
            /// The targets that the player chose.
            "targets: Entity[]" => |game| game.entity_list(game.frame.targets.iter())?;
        },
    );
    vocabulary.members(
        "AnyEvent",
        natives! { host;
            /// What is kept of the state at the event: only what never changes.
            "onTimeState: PastState" => |_| Value::object(class::PAST_STATE, 0);
            /// The entity that hears the event.
            "caller: Entity" => |game| class::entity(game.me());
        },
    );
    vocabulary.members(
        "PlayerEvent",
        natives! { host;
            /// The seat that it happens to.
            "who: number" => |game, event: Value| game.at(event)?.who.0;
        },
    );
    for class in ["SwitchInfo", "DieEvent", "DamageEvent", "ReactionEvent", "DisposeEvent"] {
        vocabulary.members(
            class,
            natives! { host;
                /// The skill, card or handler that caused it, or `null`.
                "via: SkillInfo" => |game, event: Value| game.run_value(game.at(event)?.via())?;
            },
        );
    }
    action::actions(vocabulary);
    action::prices(vocabulary);
    damage::damage(vocabulary);
    entity::entities(vocabulary);
}
