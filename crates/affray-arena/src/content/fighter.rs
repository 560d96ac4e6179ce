//! The attributes of kinds of fighter, and of the attributes that fighters have.

use affray_core::{Flow, Symbol, fail};
use affray_gts::{FromValue, Value, attributes};

use super::{Draft, Table};
use crate::rules::{Attribute, Bound};
use crate::symbol;
use crate::words::{ATTRIBUTE_NOUN, Amount, Finite};

pub(super) struct AttributeDraft(pub Attribute);

impl Default for AttributeDraft {
    fn default() -> Self {
        let (min, max) = (Bound::Number(0.0), Bound::Number(f64::MAX));
        Self(Attribute { name: affray_core::symbol::EMPTY, initial: 0.0, min, max, regen: 0.0 })
    }
}

impl FromValue for Bound {
    fn from_value(value: Value) -> Flow<Self> {
        value.as_text().map_or_else(|| Ok(Self::Number(value.get::<Finite>()?.0)), |name| Ok(Self::Attribute(name)))
    }
}

pub(super) const ATTRIBUTE: Table<Draft> = attributes! {
    /// The word that costs, modifiers and the game know it by.
    "name(name: string)" => |reader, draft, name: Symbol| {
        reader.declare(ATTRIBUTE_NOUN, name);
        draft.attribute.0.name = name;
    };
    /// The base that a fighter starts with, which is 0 unless given.
    "initial(value: number)" => |_, draft, value: Finite| draft.attribute.0.initial = value.0;
    /// Its least value, which is 0 unless given: a number or another attribute.
    "min(bound: number | Attribute)" => |_, draft, bound: Bound| draft.attribute.0.min = bound;
    /// Its greatest value: a number or another attribute.
    "max(bound: number | Attribute)" => |_, draft, bound: Bound| draft.attribute.0.max = bound;
    /// What its base gains in a second, up to its greatest value.
    "regen(amount: number)" => |_, draft, amount: Amount| draft.attribute.0.regen = amount.0;
};

impl Draft {
    fn base(&mut self, attribute: Symbol, value: f64) -> Flow {
        if self.details.kind.base.iter().any(|&(other, _)| other == attribute) {
            return fail("this is given twice");
        }
        if value < 0.0 && symbol::STATS.contains(&attribute) || value == 0.0 && symbol::STATS[..3].contains(&attribute)
        {
            return fail("health, speed and acceleration must be above 0, and poise cannot be below it");
        }
        self.details.kind.base.push((attribute, value));
        Ok(())
    }
}

pub(super) const FIGHTER: Table<Draft> = attributes! {
    /// Its most health.
    "health(most: number)" => |_, draft, most: Amount| draft.base(symbol::MAX_HEALTH, most.0)?;
    /// Its most poise.
    "poise(most: number)" => |_, draft, most: Amount| draft.base(symbol::MAX_POISE, most.0)?;
    /// Its top speed.
    "speed(speed: number)" => |_, draft, speed: Amount| draft.base(symbol::SPEED, speed.0)?;
    /// How fast its velocity can change.
    "acceleration(rate: number)" => |_, draft, rate: Amount| draft.base(symbol::ACCELERATION, rate.0)?;
    /// Its size, for shapes and projectiles.
    "radius(radius: number)" => |_, draft, radius: Amount| draft.details.kind.radius = Some(radius.0);
    /// The base of one of its attributes.
    "base(attribute: Attribute, value: number)" => |_, draft, name: Symbol, value: Finite| draft.base(name, value.0)?;
    /// The abilities that its owner is granted.
    "abilities(...abilities: AbilityId[])" => |reader, draft, ids: Value| {
        draft.details.kind.abilities.extend(reader.items::<u32>(ids)?);
    };
    /// The statuses that it starts with.
    "statuses(...statuses: StatusId[])" => |reader, draft, ids: Value| {
        draft.details.kind.statuses.extend(reader.items::<u32>(ids)?);
    };
};
