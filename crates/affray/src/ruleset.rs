//! The rulesets' names.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error};

/// A ruleset, as a manifest or a command line names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RulesetName {
    /// Turn by turn, with dice and cards. It is meant wherever none is named.
    #[default]
    Duel,
    /// In real time.
    Arena,
    /// Two to eight seats, with hidden roles and trigger skills.
    Table,
}

/// What a ruleset calls the things that every ruleset has.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// What one side brings.
    pub deck: &'static str,
    /// Where a side stands.
    pub seat: &'static str,
    /// What the length of a game is counted in.
    pub decision: &'static str,
}

impl RulesetName {
    /// Every ruleset.
    pub const ALL: [Self; 3] = [Self::Duel, Self::Arena, Self::Table];

    /// The ruleset with this name.
    pub fn find(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|ruleset| ruleset.as_str() == name)
    }

    /// Its words.
    pub fn terms(self) -> Terms {
        match self {
            Self::Duel => Terms { deck: "deck", seat: "seat", decision: "decision" },
            Self::Arena => Terms { deck: "team", seat: "side", decision: "frame" },
            Self::Table => Terms { deck: "general", seat: "seat", decision: "decision" },
        }
    }

    /// Its name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Duel => "duel",
            Self::Arena => "arena",
            Self::Table => "table",
        }
    }
}

impl<'de> Deserialize<'de> for RulesetName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (name, known) = (String::deserialize(deserializer)?, Self::ALL.map(Self::as_str).join("`, `"));
        Self::find(&name)
            .ok_or_else(|| D::Error::custom(format!("unknown ruleset `{name}`; the rulesets are `{known}`")))
    }
}

impl fmt::Display for RulesetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
