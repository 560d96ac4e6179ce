//! The rulesets' names.

use std::fmt;

/// A ruleset, as a manifest or a command line names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RulesetName {
    /// Turn by turn, with dice and cards. It is meant wherever none is named.
    #[default]
    Duel,
    /// In real time.
    Arena,
}

impl RulesetName {
    /// Every ruleset.
    pub const ALL: [Self; 2] = [Self::Duel, Self::Arena];

    /// The ruleset with this name.
    pub fn find(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|ruleset| ruleset.as_str() == name)
    }

    /// Its name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Duel => "duel",
            Self::Arena => "arena",
        }
    }
}

impl fmt::Display for RulesetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
