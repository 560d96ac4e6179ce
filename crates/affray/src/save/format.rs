//! A recording as text: a line of JSON for the header, one for each decision, and a seal over them all.

use std::collections::BTreeMap;
use std::fmt::Display;

use affray_core::printable;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::{Content, Decision, Input, Position, Recording};
use crate::RulesetName;

/// The version of the format that is written. Every earlier one is read too.
pub const FORMAT: u32 = 1;

/// How every version starts, just before its number.
const MAGIC: &str = r#"{"affraySave":"#;
const SEAL: &str = r#"{"seal":""#;

/// Why some bytes are not a recording that can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// There is nothing but white space.
    #[error("it is empty")]
    Empty,
    /// They do not start as a save does.
    #[error("it is not an Affray save")]
    Foreign,
    /// They are in this format, which is above [`FORMAT`].
    #[error("it is in format {0}, from a newer Affray; this one reads formats up to {FORMAT}")]
    Newer(u64),
    /// Their end is missing.
    #[error("it is truncated: it ends in line {line}, before its seal")]
    Truncated {
        /// The last line that is there, from 1.
        line: usize,
    },
    /// A line cannot be read.
    #[error("it is corrupt: line {line}: {}", printable(cause))]
    Corrupt {
        /// Which, from 1.
        line: usize,
        /// Why.
        cause: String,
    },
    /// Every line can be read, but one has been changed.
    #[error("it is corrupt: its text does not match its seal, so it was changed after it was written")]
    Unsealed,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Header {
    affray_save: u32,
    ruleset: String,
    packs: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game_version: Option<String>,
    content_hash: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<String, String>,
    seed: u64,
    setup: serde_json::Value,
    digest: String,
    health: Vec<f64>,
}

/// A line with no digest is the decision at which content failed.
#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    input: Input,
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<String>,
    /// It is left out while it stays the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<Vec<f64>>,
}

impl<N: Display> Recording<N> {
    /// The text of its file.
    pub fn to_text(&self) -> String {
        let Content { ruleset, packs, game_version, hash } = &self.content;
        let mut lines = vec![to_json(&Header {
            affray_save: FORMAT,
            ruleset: ruleset.to_string(),
            packs: packs.clone(),
            game_version: game_version.map(|version| version.to_string()),
            content_hash: hash.clone(),
            labels: self.labels.clone(),
            seed: self.seed,
            setup: self.setup.clone(),
            digest: self.start.digest.clone(),
            health: self.start.health.clone(),
        })];
        let mut before = &self.start;
        for Decision { input, after } in &self.decisions {
            let health = (after.health != before.health).then(|| after.health.clone());
            lines.push(to_json(&Line { input: input.clone(), digest: Some(after.digest.clone()), health }));
            before = after;
        }
        lines.extend(self.failed.clone().map(|input| to_json(&Line { input, digest: None, health: None })));
        lines.push(seal(&lines));
        lines.join("\n") + "\n"
    }
}

impl Recording {
    /// Reads the bytes of a file. It may have gained a byte order mark or CRLF line endings on its way.
    ///
    /// # Errors
    /// If they are truncated, corrupt, of a newer format or no save at all.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::decode(bytes, RulesetName::find)
    }
}

impl Recording<String> {
    /// Like [`Recording::from_bytes`], for a game of any name.
    ///
    /// # Errors
    /// The same.
    pub fn own_from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::decode(bytes, |name| Some(name.into()))
    }
}

impl<N> Recording<N> {
    fn decode(bytes: &[u8], find_ruleset: fn(&str) -> Option<N>) -> Result<Self, FormatError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_end();
        check_version(bytes)?;
        let text = String::from_utf8_lossy(bytes);
        let mut lines: Vec<_> = text.lines().collect();
        let last = lines.pop().unwrap_or_default();
        if !(last.starts_with(SEAL) && last.ends_with('}')) {
            return Err(match lines.iter().position(|line| line.starts_with(SEAL)) {
                Some(index) => corrupt(index + 2, "there is text after the seal"),
                None => FormatError::Truncated { line: lines.len() + 1 },
            });
        }
        // A line that cannot be read says more than a broken seal does.
        let recording = parse(&lines, find_ruleset)?;
        if last == seal(&lines) { Ok(recording) } else { Err(FormatError::Unsealed) }
    }
}

fn check_version(bytes: &[u8]) -> Result<(), FormatError> {
    let Some(rest) = bytes.strip_prefix(MAGIC.as_bytes()) else {
        return Err(match bytes {
            [] => FormatError::Empty,
            _ if MAGIC.as_bytes().starts_with(bytes) => FormatError::Truncated { line: 1 },
            _ => FormatError::Foreign,
        });
    };
    let digits = rest.iter().map_while(|&byte| char::from(byte).to_digit(10));
    let version = digits.fold(0_u64, |number, digit| number.saturating_mul(10).saturating_add(digit.into()));
    if version > FORMAT.into() { Err(FormatError::Newer(version)) } else { Ok(()) }
}

fn parse<N>(lines: &[&str], find_ruleset: fn(&str) -> Option<N>) -> Result<Recording<N>, FormatError> {
    let header: Header = from_json(1, lines.first().unwrap_or(&""))?;
    let unknown_ruleset = || corrupt(1, format!("there is no ruleset `{}`", header.ruleset));
    let ruleset = find_ruleset(&header.ruleset).ok_or_else(unknown_ruleset)?;
    let game_version = header.game_version.map(|text| text.parse()).transpose().map_err(|error| corrupt(1, error))?;
    let mut recording = Recording {
        content: Content { ruleset, packs: header.packs, game_version, hash: header.content_hash },
        setup: header.setup,
        seed: header.seed,
        labels: header.labels,
        start: Position { digest: header.digest, health: header.health },
        decisions: Vec::new(),
        failed: None,
    };
    for (number, text) in (2..).zip(&lines[1..]) {
        let Line { input, digest, health } = from_json(number, text)?;
        match digest {
            Some(digest) => {
                let health = health.unwrap_or_else(|| recording.last_position().health.clone());
                recording.decisions.push(Decision { input, after: Position { digest, health } });
            }
            None if number == lines.len() => recording.failed = Some(input),
            None => return Err(corrupt(number, "the decision has no digest")),
        }
    }
    Ok(recording)
}

fn seal(lines: &[impl AsRef<str>]) -> String {
    let mut digest = Digest::default();
    digest.list(lines, |digest, line| digest.text(line.as_ref()));
    format!("{SEAL}{}\"}}", digest.hex(32))
}

fn to_json(line: &impl Serialize) -> String {
    serde_json::to_string(line).expect("the keys are all text")
}

fn from_json<T: DeserializeOwned>(number: usize, line: &str) -> Result<T, FormatError> {
    serde_json::from_str(line).map_err(|error| corrupt(number, error.to_string().replace(" at line 1 ", " at ")))
}

fn corrupt(line: usize, cause: impl ToString) -> FormatError {
    FormatError::Corrupt { line, cause: cause.to_string() }
}
