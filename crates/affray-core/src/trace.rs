//! A record of what happened in a step, and why.

use std::borrow::Cow;
use std::fmt;

use crate::{DamageStage, Location, printable};

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// An event reached listeners.
    Event {
        /// The event's name.
        name: Cow<'static, str>,
    },
    /// A trigger, skill or card ran.
    Ran {
        /// Its definition.
        definition: String,
        /// Its code.
        location: Location,
    },
    /// A stage of listeners changed a damage figure.
    Stage {
        /// The stage.
        stage: DamageStage,
        /// The figure after it.
        value: f64,
    },
    /// Something for a client to show or play. No rule depends on it.
    Cue {
        /// What sort of thing.
        name: String,
        /// Its particulars.
        arguments: Vec<String>,
    },
    /// The state changed, in the ruleset's words.
    Effect(String),
}

/// A [`Note`] and its depth in the tree of causes.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceEntry {
    /// How many open entries enclose this one.
    pub depth: usize,
    /// What happened.
    pub note: Note,
}

/// The tree of events and triggers, in order. It names hidden cards, so it is for referees and authors.
///
/// A trace that is off builds no note: each site costs one branch that is never taken.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    on: bool,
    depth: usize,
    entries: Vec<TraceEntry>,
}

impl Trace {
    /// Everything recorded.
    pub fn entries(&self) -> &[TraceEntry] {
        &self.entries
    }

    /// Whether anything is being recorded.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.on
    }

    /// Turns recording on or off, and says whether it was on.
    #[inline]
    pub fn switch(&mut self, on: bool) -> bool {
        std::mem::replace(&mut self.on, on)
    }

    /// Records a leaf.
    #[inline]
    pub fn note(&mut self, note: impl FnOnce() -> Note) {
        if self.on {
            self.push(note);
        }
    }

    /// Records an entry that encloses everything up to the matching [`Trace::close`].
    #[inline]
    pub fn open(&mut self, note: impl FnOnce() -> Note) {
        if self.on {
            self.push(note);
            self.depth += 1;
        }
    }

    /// Ends the innermost open entry.
    #[inline]
    pub fn close(&mut self) {
        if self.on {
            self.depth -= 1;
        }
    }

    /// Drops what a step that is being run again has already reported.
    pub(crate) fn forget(&mut self) {
        self.entries.clear();
    }

    #[cold]
    fn push(&mut self, note: impl FnOnce() -> Note) {
        self.entries.push(TraceEntry { depth: self.depth, note: note() });
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for TraceEntry { depth, note } in &self.entries {
            write!(f, "{:1$}", "", 2 * depth)?;
            match note {
                Note::Event { name } => writeln!(f, "on {name}"),
                Note::Ran { definition, location } => writeln!(f, "{} at {location}", printable(definition)),
                Note::Stage { stage, value } => writeln!(f, "damage is {value} after {stage}"),
                Note::Cue { name, arguments } => {
                    writeln!(f, "{}", printable(&format!("cue {name}({})", arguments.join(", "))))
                }
                Note::Effect(text) => writeln!(f, "{}", printable(text)),
            }?;
        }
        Ok(())
    }
}
