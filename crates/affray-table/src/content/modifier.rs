//! Passive modifiers of distance, limits and what may be done.

use affray_core::{Symbol, fail};
use affray_gts::{ClassId, Value, attributes};

use super::script::Part::{Card, Player, Target, Unused};
use super::script::{Form, Part, Yield};
use super::trigger::{GLOBAL, Handler, OF_CARD, OWN};
use super::words::class;
use super::{Attributes, Draft, Subject};
use crate::{Guard, Hook, Topic};

/// A modifier's name, its topic, its arguments and its answer. `Player` is the skill's owner.
pub(super) const MODIFIERS: &[(&str, Topic, &[Part], Yield)] = &[
    ("outgoingDistance", Topic::Distance, &[Player, Target], Yield::Number),
    ("incomingDistance", Topic::Distance, &[Target, Player], Yield::Number),
    ("fixedDistance", Topic::FixedDistance, &[Player, Target], Yield::Number),
    ("attackRange", Topic::AttackRange, &[Player], Yield::Number),
    ("leastAttackRange", Topic::FixedAttackRange, &[Player], Yield::Number),
    ("withinRange", Topic::WithinRange, &[Player, Target], Yield::Truth),
    ("outOfRange", Topic::OutOfRange, &[Player, Target], Yield::Truth),
    ("handLimit", Topic::HandLimit, &[Player], Yield::Number),
    ("fixedHandLimit", Topic::FixedHandLimit, &[Player], Yield::Number),
    ("beyondHandLimit", Topic::BeyondHandLimit, &[Player, Card], Yield::Truth),
    ("cannotTarget", Topic::ProhibitTarget, &[Player, Target, Card], Yield::Truth),
    ("cannotBeTargeted", Topic::ProhibitTarget, &[Target, Player, Card], Yield::Truth),
    ("cannotUse", Topic::ProhibitUse, &[Player, Card], Yield::Truth),
    ("cannotRespond", Topic::ProhibitResponse, &[Player, Card], Yield::Truth),
    ("cannotDiscard", Topic::ProhibitDiscard, &[Player, Card], Yield::Truth),
    ("extraUses", Topic::ExtraUses, &[Player, Unused, Unused, Card, Target], Yield::Number),
    ("unlimitedUses", Topic::UnlimitedUses, &[Player, Unused, Unused, Card, Target], Yield::Truth),
    ("extraReach", Topic::ExtraReach, &[Player, Unused, Card, Target], Yield::Number),
    ("unlimitedReach", Topic::UnlimitedReach, &[Player, Unused, Card, Target], Yield::Truth),
    ("extraTargets", Topic::ExtraTargets, &[Player, Unused, Card], Yield::Number),
    ("countsAs", Topic::Filter, &[Player, Card], Yield::Card),
];

pub(super) const MODIFIER: Attributes<Draft> = attributes! {
    /// Answers one of the rules' questions about the owner. Without a value, the answer is yes.
    "modifier(name: Modifier, answer?: Code | number)" => |reader, draft| {
        reader.event(Some(class::NOTHING));
        let (name, answer) = (reader.value::<Symbol>(), reader.value::<Option<Value>>());
        let (name, answer) = (name?, answer?.unwrap_or(true.into()));
        let Some(&(name, topic, parts, result)) = MODIFIERS.iter().find(|row| row.0 == reader.text(name)) else {
            return fail("there is no such modifier");
        };
        let mut handler = Handler::default();
        let of_card = if parts.contains(&Card) { OF_CARD } else { &[] };
        reader.block(&[of_card, if draft.subject == Subject::Skill { GLOBAL } else { &[] }], &mut handler);
        match (result, answer.as_number()) {
            _ if answer.is(ClassId::CLOSURE) => {}
            (Yield::Truth, None) => {}
            (Yield::Number, Some(_)) => _ = answer.get::<i32>()?,
            (Yield::Number, None) => return fail(format!("`{name}` needs a number, or code that gives one")),
            (Yield::Truth, _) => return fail(format!("`{name}` takes a condition in `:( ... )`, or nothing")),
            _ => return fail(format!("`{name}` needs code that gives a card")),
        }
        let (effect, occasion) = (draft.code(reader, answer, Form::Parts(parts), result)?, handler.occasion);
        let owner_of = OWN.filter(|_| !handler.is_global);
        let guard = Guard { owner_of, is_target: false, is_of_second: parts[0] != Player };
        draft.skill.is_global |= handler.is_global;
        draft.triggers.push(Hook { topic, guard, occasion, effect, ..Hook::default() }.into_trigger());
    };
};
