//! The state of a table game: players, cards, piles, marks, events and their data.
//!
//! Skills in Lua hang whatever they like on any of these, so all of it is one kind of thing: *objects* in a [`Store`].
//! An object is a [`List`], which is also a map in the order of insertion, or a *record*, whose declared fields sit at
//! fixed places for the rules to read, with a map beside them for what content adds.

mod collect;
mod record;
mod records;
mod store;
mod texts;

use affray_core::DefId;
use affray_gts::ClassId;
pub use affray_gts::Value;
pub(crate) use record::make;
pub use record::{FieldType, Layout, Record, Slot, Stored};
pub use records::*;
pub use store::{List, MAX_WORDS, Store};
pub(crate) use texts::{RuleMark, TextTraits, Texts};

/// No value.
pub const NIL: Value = Value::UNDEFINED;

/// The classes of the values that are no objects, and of lists.
pub mod class {
    use affray_gts::ClassId;

    /// A skill or status, by its [`DefId`](affray_core::DefId).
    pub const SKILL: ClassId = ClassId::provided(0);
    /// Something that a host made while it loaded, by a number that is the same on every thread.
    pub const LOADED: ClassId = ClassId::provided(1);
    /// Something of a host's that is gone when the step ends, such as a closure.
    pub const FLEETING: ClassId = ClassId::provided(2);
    /// The first of 29 classes that GamingTS keeps for values that are never stored.
    pub const FIRST_OF_SCRIPTS: u8 = 3;
    pub(super) const FIRST_OBJECT: u8 = 32;
    /// A [`List`](super::List). The classes of records follow it.
    pub const LIST: ClassId = ClassId::provided(FIRST_OBJECT);
}

/// The position in [`LAYOUTS`] of a record's class.
#[inline]
pub fn layout_index(value: Value) -> Option<usize> {
    let first = Value::object(class::LIST, 0).bits() >> 40;
    (value.bits() >> 40).checked_sub(first + 1).map(|index| index as usize).filter(|&index| index < LAYOUTS.len())
}

/// Whether a value is a list or a record.
#[inline]
pub fn is_object(value: Value) -> bool {
    value.bits() >= Value::object(class::LIST, 0).bits()
}

/// Whether a value is neither nothing nor false. Unlike in GamingTS, 0 and empty text count as true.
#[inline]
pub fn is_set(value: Value) -> bool {
    value != NIL && value != false.into()
}

/// A skill as a value.
#[inline]
pub fn skill_value(skill: DefId) -> Value {
    Value::object(class::SKILL, skill.0.into())
}

/// The skill that a value is.
#[inline]
pub fn as_skill(value: Value) -> Option<DefId> {
    value.is(class::SKILL).then(|| DefId(value.payload() as u16))
}

const fn record_class(index: usize) -> ClassId {
    ClassId::provided(class::FIRST_OBJECT + 1 + index as u8)
}
