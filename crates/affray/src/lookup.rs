//! Finding a definition by what a person calls it: its id, its binding or its display name.

use affray_core::{Diagnostic, Span};
use toml::de::DeValue;

use crate::toml_reader::natural;

/// The definitions of one sort.
pub(crate) struct Index<'a> {
    /// What one of them is called in messages.
    pub noun: &'static str,
    pub entries: Vec<Entry<'a>>,
}

pub(crate) struct Entry<'a> {
    pub id: u32,
    pub name: &'a str,
    pub binding: &'a str,
}

impl<'a> Entry<'a> {
    fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        [self.name, self.binding].into_iter().filter(|name| !name.is_empty())
    }
}

impl<'a> Index<'a> {
    /// The definitions that `name` fits, in any letter case.
    pub fn matches(&self, name: &str) -> Vec<&Entry<'a>> {
        let (id, folded) = (name.parse::<u32>().ok(), name.to_lowercase());
        let is_named = |entry: &&Entry<'_>| match id {
            Some(id) => entry.id == id,
            None => entry.names().any(|name| name.to_lowercase() == folded),
        };
        self.entries.iter().filter(is_named).collect()
    }

    /// The id of the one definition that `name` fits.
    pub fn find(&self, name: &str, place: Span) -> Result<u32, Diagnostic> {
        let noun = self.noun;
        match &self.matches(name)[..] {
            [only] => Ok(only.id),
            [] if name.parse::<u32>().is_ok() => Err(Diagnostic::error(place, format!("no {noun} has the id {name}"))),
            [] => {
                let known = self.entries.iter().flat_map(Entry::names);
                Err(Diagnostic::error(place, format!("unknown {noun} `{name}`")).suggest(name, known))
            }
            several => {
                let ids: Vec<_> = several.iter().map(|entry| format!("{} ({})", entry.id, entry.binding)).collect();
                Err(Diagnostic::error(place, format!("`{name}` is the name of {} {noun}s", several.len()))
                    .help(format!("use one of the ids {}", ids.join(", "))))
            }
        }
    }
}

/// A name in quotes, or an id, as the text to look up.
pub(crate) fn name_or_id(value: &DeValue<'_>) -> Option<String> {
    value.as_str().map(|name| name.trim().to_owned()).or(natural(value).map(|id| id.to_string()))
}
