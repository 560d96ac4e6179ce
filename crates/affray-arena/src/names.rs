//! The three kinds of name. Each is checked once, when it is parsed.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use uuid::Uuid;

use crate::{Error, Result};

/// The game's own name for a fighter: a UUID. Fighters move, and are reported, in the order of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subject(pub u128);

impl FromStr for Subject {
    type Err = Error;

    /// Reads the hyphenated form, in either letter case.
    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        let uuid = Uuid::try_parse(text).ok().filter(|_| text.len() == uuid::fmt::Hyphenated::LENGTH);
        uuid.map(|uuid| Self(uuid.as_u128())).ok_or_else(|| Error::invalid("subject", "a subject is a hyphenated UUID"))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Uuid::from_u128(self.0).hyphenated().fmt(f)
    }
}

macro_rules! text_name {
    ($(#[$doc:meta])* $name:ident, $path:literal, $form:literal, $is_valid:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Arc<str>);

        impl $name {
            /// The text.
            pub fn as_str(&self) -> &str {
                &self.0
            }

            /// Checks a text without keeping it.
            pub fn check(text: &str) -> Result<()> {
                crate::error::require($is_valid(text), $path, $form)
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                Self::check(text).map(|()| Self(text.into()))
            }
        }

        impl std::borrow::Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

text_name! {
    /// The name of an ability, an action or a part of a timeline, such as `combat-ability:dash`.
    Id, "definitionId", "an id is a lower-case namespace, a colon and a name, such as `game:slash`", is_id
}

text_name! {
    /// A label in a hierarchy, such as `Damage.Fire`.
    Tag, "tag", "a tag is words of letters, digits, `_` and `-`, joined by dots", is_tag
}

fn is_id(text: &str) -> bool {
    let is_part = |part: &str, starts: fn(&u8) -> bool| {
        part.as_bytes().first().is_some_and(starts) && part.bytes().all(|c| starts(&c) || b"0123456789_.-".contains(&c))
    };
    text.split_once(':')
        .is_some_and(|(space, name)| is_part(space, u8::is_ascii_lowercase) && is_part(name, u8::is_ascii_alphanumeric))
}

fn is_tag(text: &str) -> bool {
    text.split('.')
        .all(|word| !word.is_empty() && word.bytes().all(|c| c.is_ascii_alphanumeric() || b"_-".contains(&c)))
}

impl Tag {
    /// Whether `other` is this tag or lies below it: `A.B` covers `A.B.C`, but not `A.BC`.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.strip_prefix(&*self.0).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}
