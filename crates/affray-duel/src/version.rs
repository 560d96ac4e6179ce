//! Versions of the game, and the rules that changed between them.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// A version of the game, such as `v4.7.0`. The `v`, a last `.0` and a label such as `-beta` are optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct GameVersion([u16; 3]);

/// Some text that is no [`GameVersion`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a game version such as v4.7.0")]
pub struct NotAVersion(String);

impl GameVersion {
    /// Whether an entity that is created again takes its first values, even where it has larger ones.
    pub(crate) fn overwrites_variables(self) -> bool {
        self.0 < [3, 5, 0]
    }

    pub(crate) fn feeds_only_the_injured(self) -> bool {
        self.0 < [6, 1, 0]
    }

    pub(crate) fn reads_printed_costs(self) -> bool {
        self.0 < [6, 4, 0]
    }
}

impl FromStr for GameVersion {
    type Err = NotAVersion;

    fn from_str(text: &str) -> Result<Self, NotAVersion> {
        let unlabelled = text.split_once('-').map_or(text, |(numbers, _)| numbers);
        let numbers = unlabelled.strip_prefix('v').unwrap_or(unlabelled).split('.').map(str::parse);
        match numbers.collect::<Result<Vec<u16>, _>>().as_deref() {
            Ok(&[major, minor]) => Ok(Self([major, minor, 0])),
            Ok(&[major, minor, patch]) => Ok(Self([major, minor, patch])),
            _ => Err(NotAVersion(text.into())),
        }
    }
}

impl TryFrom<String> for GameVersion {
    type Error = NotAVersion;

    fn try_from(text: String) -> Result<Self, NotAVersion> {
        text.parse()
    }
}

impl fmt::Display for GameVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.0;
        write!(f, "v{major}.{minor}.{patch}")
    }
}

/// Ends a message about something that a version of the game lacks.
pub(crate) fn in_version(version: Option<GameVersion>) -> String {
    version.map(|version| format!(" in {version}")).unwrap_or_default()
}
