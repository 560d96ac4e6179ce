//! A trace's cues, as events for a client to show.

use affray::{Note, Trace};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    /// A skill takes effect.
    Skill { seat: Option<u8>, skill: String, animation: String, mute: bool },
    /// Content asked for a sound, a line of the log or the like.
    Cue { name: String, arguments: Vec<String> },
}

pub fn events_of(trace: &Trace) -> Vec<Event> {
    let cues = trace.entries().iter().filter_map(|entry| match &entry.note {
        Note::Cue { name, arguments } => Some(event(name, arguments)),
        _ => None,
    });
    cues.collect()
}

fn event(name: &str, arguments: &[String]) -> Event {
    match (name, arguments) {
        ("skill" | "mutedSkill", [seat, skill, animation]) => Event::Skill {
            seat: seat.strip_prefix("seat ").and_then(|number| number.parse().ok()),
            skill: skill.clone(),
            animation: animation.clone(),
            mute: name != "skill",
        },
        _ => Event::Cue { name: name.into(), arguments: arguments.into() },
    }
}
