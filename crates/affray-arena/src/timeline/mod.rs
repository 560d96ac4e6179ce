//! The timing of an action: its phases, and the marks that it passes.

mod json;

use crate::{Id, Nanos};

/// What an ability does in time.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// The action's name.
    pub action: Id,
    /// How long it winds up, is active, and recovers.
    pub phases: [Nanos; 3],
    /// How many parts its splits cut it into.
    pub section_count: usize,
    /// Its events, in the order they are reported.
    pub marks: Vec<Mark>,
}

impl Timeline {
    /// How long it takes in all.
    #[inline]
    pub fn duration(&self) -> Nanos {
        self.phases[0] + self.phases[1] + self.phases[2]
    }
}

/// An event at a point of a timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// When, from the action's start.
    pub time: Nanos,
    /// Which sort it is.
    pub kind: MarkKind,
    /// Its track.
    pub track: Id,
    /// Its notify or state.
    pub item: Id,
    /// What the game should make of it.
    pub type_id: Id,
    /// A JSON object, as text.
    pub payload: String,
}

/// The sorts of [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    /// An instant.
    Notify,
    /// The start of a state.
    StateEnter,
    /// The end of a state.
    StateExit,
}
