//! What an entity is an instance of.

use std::ops::{BitOr, BitOrAssign};

use smallvec::SmallVec;

use crate::{Span, Symbol};

/// A set of kinds of event, numbered by the ruleset. Listeners are indexed by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topics(pub u64);

impl Topics {
    /// No topic.
    pub const NONE: Self = Self(0);

    /// Whether the sets have a topic in common.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// These topics if `wanted`, and otherwise none.
    #[inline]
    #[must_use]
    pub const fn when(self, wanted: bool) -> Self {
        if wanted { self } else { Self::NONE }
    }
}

/// Declares a constant of [`Topics`] for each name, one bit each, from the lowest.
#[macro_export]
macro_rules! topics {
    ($($name:ident),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $(
            #[doc = concat!("The topic `", stringify!($name), "`.")]
            pub const $name: $crate::Topics = $crate::Topics(1 << Bit::$name as u32);
        )*
    };
}

impl BitOr for Topics {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Topics {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A definition's tags. Those that a ruleset declares first are tested with one bit.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    first: u64,
    all: SmallVec<[Symbol; 4]>,
}

impl Tags {
    /// Adds a tag.
    pub fn insert(&mut self, tag: Symbol) {
        self.first |= 1u64.checked_shl(tag.0).unwrap_or(0);
        self.all.push(tag);
    }

    /// Whether the tag is present.
    #[inline]
    pub fn has(&self, tag: Symbol) -> bool {
        if tag.0 < u64::BITS { self.first >> tag.0 & 1 != 0 } else { self.all.contains(&tag) }
    }

    /// The tags in the order they were added.
    pub fn iter(&self) -> impl Iterator<Item = Symbol> + '_ {
        self.all.iter().copied()
    }
}

/// What happens to a variable when its entity is created where it already is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recreate {
    /// It keeps the larger of the old and the new value.
    TakeMax,
    /// It takes the new value.
    Overwrite,
    /// It stacks.
    Append {
        /// What is added, unless the creator gives an amount.
        amount: f64,
        /// Stacking stops here.
        limit: f64,
    },
}

/// A variable that every instance of a definition has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VariableSpec {
    /// Its name.
    pub name: Symbol,
    /// Its first value.
    pub initial: f64,
    /// The smallest and the largest value it takes.
    pub range: (f64, f64),
    /// How it stacks.
    pub recreate: Recreate,
    /// Whether upkeep sets it back to its first value.
    pub per_round: bool,
}

impl VariableSpec {
    /// A variable with the range of a 32-bit integer that does not stack.
    pub fn new(name: Symbol, initial: f64) -> Self {
        Self { name, initial, range: (i32::MIN.into(), i32::MAX.into()), recreate: Recreate::TakeMax, per_round: false }
    }

    /// `value`, moved into range.
    #[inline]
    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.range.0, self.range.1)
    }

    /// The value in a new entity, whose creator may have `given` one.
    #[inline]
    pub fn created(&self, given: Option<f64>) -> f64 {
        self.clamp(given.unwrap_or(self.initial))
    }

    /// The value in an entity that held `old` and is created again.
    pub fn recreated(&self, old: f64, given: Option<f64>) -> f64 {
        let new = given.unwrap_or(self.initial);
        self.clamp(match self.recreate {
            Recreate::TakeMax => new.max(old),
            Recreate::Overwrite => new,
            Recreate::Append { limit, .. } if old > limit => old,
            Recreate::Append { amount, limit } => (old + given.unwrap_or(amount)).min(limit),
        })
    }
}

/// A variable that limits how often a trigger fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// The trigger fires only while this is above 0.
    pub variable: Symbol,
    /// Whether each use lowers it.
    pub counted: bool,
}

/// Condition, use, count. `H` holds the ruleset's part: which events, what condition, what body.
#[derive(Clone, Debug)]
pub struct Trigger<H> {
    /// The events that it may fire on.
    pub topics: Topics,
    /// Its limits, in the order they are counted.
    pub usages: SmallVec<[Usage; 2]>,
    /// The ruleset's part.
    pub hook: H,
}

/// The fixed part of an entity. `D` and `H` are the ruleset's parts of it and of its triggers.
#[derive(Clone, Debug, Default)]
pub struct Definition<D, H> {
    /// The id that authors write.
    pub id: u32,
    /// The name to show.
    pub name: String,
    /// Where it is defined.
    pub span: Span,
    /// Its tags.
    pub tags: Tags,
    /// Its variables.
    pub variables: Vec<VariableSpec>,
    /// Its triggers, in the order they run.
    pub triggers: Vec<Trigger<H>>,
    /// Whether an instance goes when its `usage` reaches 0.
    pub expires: bool,
    /// The ruleset's part.
    pub details: D,
}

impl<D, H> Definition<D, H> {
    /// The variable of this name.
    #[inline]
    pub fn variable(&self, name: Symbol) -> Option<&VariableSpec> {
        self.variables.iter().find(|variable| variable.name == name)
    }

    /// Every topic that one of its triggers hears.
    pub fn topics(&self) -> Topics {
        self.triggers.iter().fold(Topics::NONE, |all, trigger| all | trigger.topics)
    }

    /// The name and the id, for messages.
    pub fn label(&self) -> String {
        format!("{} ({})", self.name, self.id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recreating_follows_the_variables_rule() {
        let plain = VariableSpec::new(Symbol(1), 2.0);
        let stacking = VariableSpec { recreate: Recreate::Append { amount: 2.0, limit: 5.0 }, ..plain };
        let replaced = VariableSpec { recreate: Recreate::Overwrite, range: (0.0, 3.0), ..plain };
        assert_eq!([plain.recreated(1.0, None), plain.recreated(4.0, None)], [2.0, 4.0]);
        assert_eq!([1.0, 4.0, 9.0].map(|old| stacking.recreated(old, None)), [3.0, 5.0, 9.0]);
        assert_eq!([replaced.recreated(3.0, None), replaced.recreated(0.0, Some(8.0))], [2.0, 3.0]);
    }

    #[test]
    fn tags_beyond_the_mask_are_found_too() {
        let mut tags = Tags::default();
        tags.insert(Symbol(3));
        tags.insert(Symbol(67));
        assert_eq!([3, 67, 4, 131].map(|tag| tags.has(Symbol(tag))), [true, true, false, false]);
    }
}
