//! The attributes of statuses and running abilities, beyond those that every ruleset has.

use affray_core::{Flow, Span, Symbol, Topics, fail};
use affray_gts::entity::{EntityDraft, EntityModel, Options, TriggerDraft, limit_attributes, trigger_attributes};
use affray_gts::{ClassId, Value, attributes};

use super::{Draft, Reader, Table};
use crate::rules::About::{self, *};
use crate::rules::{Effect, Hook, Modifier, Sort, Trigger};
use crate::topic::*;
use crate::words::class::{ABILITY_EVENT, BLOW, CHANGING_BLOW, CUSTOM_EVENT, EVENT, MARK_EVENT};
use crate::words::{Finite, Native, Seconds};
use crate::{Nanos, symbol};

/// An event's name, the class of its `:e`, its topics, and whose it is. Names that a duel has too mean the same.
pub(crate) const EVENTS: &[(&str, ClassId, Topics, About)] = &[
    ("modifySkillDamageType", CHANGING_BLOW, RETYPE, Attacker),
    ("increaseDamage", CHANGING_BLOW, INCREASE, Source),
    ("increaseSkillDamage", CHANGING_BLOW, INCREASE, Attacker),
    ("increaseDamaged", CHANGING_BLOW, INCREASE, Target),
    ("multiplySkillDamage", CHANGING_BLOW, MULTIPLY, Attacker),
    ("multiplyDamaged", CHANGING_BLOW, MULTIPLY, Target),
    ("decreaseDamaged", CHANGING_BLOW, DECREASE, Target),
    ("dealDamage", BLOW, DAMAGE, Source),
    ("skillDamage", BLOW, DAMAGE, Attacker),
    ("damaged", BLOW, DAMAGE, Target),
    ("healed", BLOW, HEAL, Target),
    ("damagedOrHealed", BLOW, Topics(DAMAGE.0 | HEAL.0), Target),
    ("staggered", BLOW, STAGGER, Target),
    ("defeated", BLOW, DEFEAT, Target),
    ("dealDefeat", BLOW, DEFEAT, Source),
    ("guard", BLOW, GUARD, Target),
    ("parry", BLOW, PARRY, Target),
    ("parried", BLOW, PARRY, Source),
    ("revive", EVENT, REVIVE, Target),
    ("arrive", EVENT, ARRIVE, Target),
    ("useAbility", ABILITY_EVENT, USE_ABILITY, Target),
    ("selfEnter", EVENT, ENTER, Target),
    ("selfDispose", EVENT, DISPOSE, Target),
    ("tick", EVENT, TICK, Target),
    ("windup", ABILITY_EVENT, WINDUP, Target),
    ("active", ABILITY_EVENT, ACTIVE, Target),
    ("recover", ABILITY_EVENT, RECOVER, Target),
    ("completed", ABILITY_EVENT, COMPLETE, Target),
    ("cancelled", ABILITY_EVENT, CANCEL, Target),
    ("notify", MARK_EVENT, NOTIFY, Target),
    ("stateEnter", MARK_EVENT, STATE_ENTER, Target),
    ("stateExit", MARK_EVENT, STATE_EXIT, Target),
];

/// The topics that only a running ability hears.
const OF_A_RUN: Topics = Topics(!(WINDUP.0 - 1));
const SHORTEST_PERIOD: Nanos = Nanos::millis(1);

#[derive(Default)]
struct Handler {
    trigger: TriggerDraft,
    mark_type: Option<Value>,
}

impl AsMut<TriggerDraft> for Handler {
    fn as_mut(&mut self) -> &mut TriggerDraft {
        &mut self.trigger
    }
}

const MARK_HANDLER: Table<Handler> = attributes! {
    /// The handler only hears marks of this type.
    "ofType(type: string)" => |_, handler, name: Value| handler.mark_type = Some(name);
};

impl Draft {
    /// Adds a handler that an attribute stands for.
    pub(super) fn imply(&mut self, topics: Topics, effect: Effect, span: Span) {
        self.triggers.push(Trigger {
            topics,
            usages: Default::default(),
            hook: Hook { span, effect, ..Hook::default() },
        });
    }
}

impl EntityModel<Native> for Draft {
    fn entity(&mut self) -> &mut EntityDraft {
        &mut self.entity
    }

    fn on(&mut self, reader: &mut Reader, trigger: TriggerDraft) -> Flow {
        let event = reader.value::<Value>().ok();
        let word = event.and_then(|event| match event.as_text() {
            Some(name) => EVENTS.iter().find(|word| word.0 == reader.text(name)).copied(),
            None => Some(("", CUSTOM_EVENT, CUSTOM, Target)),
        });
        reader.event(word.map(|word| word.1));
        let mut handler = Handler { trigger, mark_type: None };
        let of_marks = if word.is_none_or(|word| word.1 == MARK_EVENT) { MARK_HANDLER } else { &[] };
        reader.block(&[trigger_attributes(), limit_attributes(), of_marks], &mut handler);
        let usages = self.entity.limits(reader, &handler.trigger);
        let Some((name, _, topics, about)) = word else { return Ok(()) };
        if topics.meets(OF_A_RUN) && self.details.sort != Sort::Ability {
            return fail(format!("only an ability hears `{name}`"));
        }
        let TriggerDraft { conditions, body, listen_to, .. } = handler.trigger;
        let only = if topics == CUSTOM { event } else { handler.mark_type };
        let effect = body.map_or(Effect::Nothing, Effect::Code);
        let hook = Hook { span: reader.span(), about, listen_to, only, conditions: conditions.into(), effect };
        self.triggers.push(Trigger { topics, usages, hook });
        Ok(())
    }

    fn shield(&mut self, span: Span) {
        self.imply(DECREASE, Effect::Shield, span);
    }

    fn conflict(&mut self, others: Vec<u32>, anywhere: bool, span: Span) {
        let ids = others.into_iter().chain(self.id).collect();
        self.imply(ENTER, Effect::Conflict { ids, anywhere }, span);
    }
}

const MODIFIER: Table<Modifier> = attributes! {
    /// Adds to the attribute, before any multiplier.
    "add(amount: number)" => |_, modifier, amount: Finite| modifier.add = amount.0;
    /// Multiplies the attribute.
    "multiply(factor: number)" => |_, modifier, factor: Finite| modifier.multiply = factor.0;
    /// The attribute is this, whatever else modifies it. The newest override wins.
    "override(value: number)" => |_, modifier, value: Finite| modifier.set = Some(value.0);
    /// The modifier counts once for each unit of this variable.
    "per(variable: OwnVariable)" => |_, modifier, name: Symbol| modifier.per = Some(name);
};

pub(super) const ENTITY: Table<Draft> = attributes! {
    /// `on tick` runs each time this many seconds have passed.
    "period(seconds: number)" => |_, draft, period: Seconds| {
        if period.0 < SHORTEST_PERIOD {
            return fail("a period must be at least a millisecond");
        }
        draft.details.period = Some(period.0);
    };
    /// Changes an attribute of the fighter, for as long as the entity is there.
    "modifier(attribute: Attribute)" => |reader, draft, attribute: Symbol| {
        let mut modifier = Modifier { attribute, add: 0.0, multiply: 1.0, set: None, per: None };
        reader.block(&[MODIFIER], &mut modifier);
        if modifier.per == Some(affray_core::symbol::DURATION) {
            return fail("a modifier cannot follow `duration`: count in a variable of your own, `on tick`");
        }
        draft.details.modifiers.push(modifier);
    };
    /// The fighter must have all of these tags.
    "requires(...tags: Tag[])" => |reader, draft, tags: Value| {
        draft.details.requires.extend(reader.items::<Symbol>(tags)?);
    };
    /// The fighter must have none of these tags.
    "blockedBy(...tags: Tag[])" => |reader, draft, tags: Value| {
        draft.details.blocked_by.extend(reader.items::<Symbol>(tags)?);
    };
    /// The icon and the figure that show what the entity does. The icon is also the variable `hintIcon`.
    "hint(icon: number, figure?: any)" => |reader, draft, icon: f64, _figure: Value| {
        draft.entity.variable(reader, symbol::HINT_ICON, icon, Options::default())?;
    };
    /// The status stays when its fighter dies.
    "noDefaultDispose()" => |_, draft| draft.outlives_master = true;
};
