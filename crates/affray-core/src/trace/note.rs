//! What a trace can say.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use crate::{DamageStage, Location};

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[non_exhaustive]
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
    /// A trigger heard an event that concerned it, but did not fire.
    Skipped {
        /// Its definition.
        definition: String,
        /// The condition that failed, or else the trigger.
        location: Option<Location>,
        /// Why.
        reason: Skip,
    },
    /// A damage figure began, or a stage of listeners changed it.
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
    #[serde(serialize_with = "as_text")]
    Effect(String),
}

/// Why a trigger did not fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Skip {
    /// A condition is false.
    Condition,
    /// It has no use left.
    Spent,
    /// Its player declined it, or did not pay its cost.
    Refused,
    /// Its skill is not in force.
    Void,
}

fn as_text<S: serde::Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("text", text)])
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Event { name } => write!(f, "on {name}"),
            Self::Ran { definition, location } => write!(f, "{definition} at {location}"),
            Self::Skipped { definition, location, reason } => {
                let why = match reason {
                    Skip::Condition => "its condition is false",
                    Skip::Spent => "its uses are spent",
                    Skip::Refused => "its cost was refused",
                    Skip::Void => "it is not in force",
                };
                write!(f, "{definition} does not fire: {why}")?;
                location.iter().try_for_each(|location| write!(f, ", at {location}"))
            }
            Self::Stage { stage: DamageStage::Base, value } => write!(f, "damage starts at {value}"),
            Self::Stage { stage, value } => write!(f, "damage is {value} after {stage}"),
            Self::Cue { name, arguments } => write!(f, "cue {name}({})", arguments.join(", ")),
            Self::Effect(text) => f.write_str(text),
        }
    }
}
