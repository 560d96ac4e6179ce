//! What scripts pass in, and the check of its type.

use std::borrow::Cow;
use std::str::FromStr;

use super::Object;
use crate::{Error, Nanos, Result};

/// A script's value, as its host presents it.
pub enum Argument<'a> {
    /// No value.
    Nothing,
    /// True or false.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// A number.
    Number(f64),
    /// A string.
    Text(Cow<'a, str>),
    /// Named fields.
    Record(Box<dyn Fields + 'a>),
    /// An object that an earlier call made.
    Object(Object),
    /// A function. The [`Host`](super::Host) knows which.
    Function,
    /// Something that no method takes, by a name such as "a coroutine".
    Other(&'static str),
}

/// The fields of a script's record.
pub trait Fields {
    /// A field, or [`Argument::Nothing`].
    fn field(&self, key: &str) -> Argument<'_>;
}

impl Argument<'_> {
    /// What it is, for messages.
    pub(super) fn description(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Boolean(_) => "a boolean",
            Self::Integer(_) => "an integer",
            Self::Number(_) => "a number",
            Self::Text(_) => "a string",
            Self::Record(_) => "a table",
            Self::Object(object) => object.class().description,
            Self::Function => "a function",
            Self::Other(description) => description,
        }
    }

    /// The argument as a `T`, or an error at `name`.
    #[inline]
    pub(super) fn read<'a, T: FromArgument<'a>>(&'a self, name: &'static str) -> Result<T> {
        T::from_argument(self).ok_or_else(|| {
            Error::invalid(
                name,
                format!("`{name}` must be {}, but it is {}", T::KIND.description(), self.description()),
            )
        })
    }
}

/// What a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// True or false.
    Boolean,
    /// A whole number, which may be written as a float.
    Integer,
    /// Any number.
    Number,
    /// A string.
    Text,
    /// Named fields.
    Record,
    /// A grid.
    Pathfinder,
    /// A navigation object, or a function that steers.
    Provider,
    /// A runtime's saved state.
    Snapshot,
}

impl Kind {
    /// Its name in a sentence.
    pub fn description(self) -> &'static str {
        match self {
            Self::Boolean => "a boolean",
            Self::Integer => "an integer",
            Self::Number => "a number",
            Self::Text => "a string",
            Self::Record => "a table",
            Self::Pathfinder => "a pathfinder",
            Self::Provider => "a navigation provider or a function",
            Self::Snapshot => "a snapshot",
        }
    }
}

/// A type that a parameter can have.
pub(super) trait FromArgument<'a>: Sized {
    const KIND: Kind;
    const IS_OPTIONAL: bool = false;

    fn from_argument(argument: &'a Argument) -> Option<Self>;
}

/// Makes types into parameters' types, each with the arguments that it takes.
macro_rules! parameter_types {
    ($life:lifetime; $($type:ty: $kind:ident { $($pattern:pat $(if $guard:expr)? => $value:expr),+ $(,)? })*) => {
        $(impl<$life> $crate::script::argument::FromArgument<$life> for $type {
            const KIND: $crate::script::Kind = $crate::script::Kind::$kind;

            #[inline]
            fn from_argument(argument: &$life $crate::script::Argument) -> Option<Self> {
                match argument {
                    $($pattern $(if $guard)? => Some($value),)+
                    _ => None,
                }
            }
        })*
    };
}
pub(super) use parameter_types;

parameter_types! { 'a;
    bool: Boolean { Argument::Boolean(value) => *value }
    i64: Integer {
        Argument::Integer(value) => *value,
        Argument::Number(value) if value.fract() == 0.0 && value.abs() < i64::MAX as f64 => *value as i64,
    }
    f64: Number { Argument::Number(value) => *value, Argument::Integer(value) => *value as f64 }
    &'a str: Text { Argument::Text(text) => &**text }
    &'a dyn Fields: Record { Argument::Record(fields) => &**fields }
}

impl<'a, T: FromArgument<'a>> FromArgument<'a> for Option<T> {
    const KIND: Kind = T::KIND;
    const IS_OPTIONAL: bool = true;

    fn from_argument(argument: &'a Argument) -> Option<Self> {
        if matches!(argument, Argument::Nothing) { Some(None) } else { T::from_argument(argument).map(Some) }
    }
}

/// A subject, an id or a tag, with its error at `path`.
#[inline]
pub(super) fn name<N: FromStr<Err = Error>>(text: &str, path: &'static str) -> Result<N> {
    text.parse().map_err(|error: Error| error.at(path))
}

/// Seconds as nanoseconds. Whether they may be negative is for the arena to say.
pub(super) fn time(seconds: f64, path: &'static str) -> Result<Nanos> {
    Nanos::from_seconds(seconds).ok_or_else(|| Error::invalid(path, "seconds must be finite, and within 292 years"))
}

/// An integer that counts from 0, such as a tick.
pub(super) fn natural<N: TryFrom<i64>>(number: i64, path: &'static str) -> Result<N> {
    let problem = if number < 0 { "must not be negative" } else { "is too large" };
    N::try_from(number).map_err(|_| Error::invalid(path, format!("`{path}` {problem}")))
}

/// The value that a word stands for.
pub(super) fn choice<T: Copy>(word: &str, path: &'static str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(known, _)| *known == word).map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|&(known, _)| known).collect();
        Error::invalid(path, format!("`{path}` must be one of {}", words.join(", ")))
    })
}
