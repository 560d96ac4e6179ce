//! Files that list games: `[{"seed": 1, "setup": {...}}, ...]`.

use std::path::Path;

use affray_core::{Diagnostic, Source};
use affray_sim::Matchup;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::file::{read_source, shown};
use crate::toml_reader::{report, span};
use crate::{LoadError, Playable};

/// The largest list of setups that is read: 256 MiB.
pub const MAX_SETUPS_BYTES: u64 = 256 << 20;

/// Programs write these files, so one mistake tends to be in every entry.
const MOST_PROBLEMS: usize = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `seed` and a `setup`")]
struct Entry<S> {
    seed: Option<u64>,
    setup: S,
}

/// Reads a JSON list of `{seed, setup}`, and checks that `rules` can play each entry. `seed` may be left out.
///
/// # Errors
/// If the file is unreadable, larger than [`MAX_SETUPS_BYTES`] or not UTF-8, the list is empty, or entries are
/// wrong, of which the first ten are reported.
pub fn read_setups<R: Playable>(path: impl AsRef<Path>, rules: &R) -> Result<Vec<Matchup<R::Setup>>, LoadError> {
    parse_setups(&read_list(path.as_ref())?, rules)
}

pub(crate) fn read_list(path: &Path) -> Result<Source, LoadError> {
    read_source(path, shown(path), MAX_SETUPS_BYTES)
}

pub(crate) fn parse_setups<R: Playable>(source: &Source, rules: &R) -> Result<Vec<Matchup<R::Setup>>, LoadError> {
    let invalid = |problems| LoadError::Invalid(report(source, problems));
    let shape = r#"the file is a JSON list such as [{"seed": 1, "setup": {...}}]"#;
    let entries: Vec<&RawValue> = serde_json::from_str(&source.text)
        .map_err(|error| invalid(vec![locate(source, &source.text, &error).help(shape)]))?;
    if entries.is_empty() {
        return Err(invalid(vec![Diagnostic::error(span(0..0), "the list holds no setup").help(shape)]));
    }

    let (mut matchups, mut problems) = (Vec::with_capacity(entries.len()), Vec::new());
    for (index, text) in entries.iter().map(|entry| entry.get()).enumerate() {
        match serde_json::from_str::<Entry<R::Setup>>(text) {
            Err(error) => problems.push(locate(source, text, &error)),
            Ok(Entry { seed, setup }) => match rules.check_setup(&setup, seed.unwrap_or(1)) {
                Ok(()) => matchups.push(Matchup { setup, first_seed: seed }),
                Err(error) => {
                    let start = offset(source, text);
                    let message = format!("setup {index} cannot be played: {error}");
                    problems.push(Diagnostic::error(span(start..start + 1), message));
                }
            },
        }
        if problems.len() == MOST_PROBLEMS {
            break;
        }
    }
    if problems.is_empty() { Ok(matchups) } else { Err(invalid(problems)) }
}

/// Where `part`, a slice of the file's text, starts.
fn offset(source: &Source, part: &str) -> usize {
    part.as_ptr().addr() - source.text.as_ptr().addr()
}

/// Turns an error in parsing `part` into one at its place in the whole file.
pub(crate) fn locate(source: &Source, part: &str, error: &serde_json::Error) -> Diagnostic {
    let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = offset(source, part) + line_start + error.column().saturating_sub(1);
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    Diagnostic::error(span(at..at + 1), message.trim_end_matches(&position))
}
