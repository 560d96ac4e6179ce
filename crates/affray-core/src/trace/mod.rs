//! A record of what happened in a step, and why.

mod note;

use std::fmt;

pub use note::{Note, Skip};
use serde::{Serialize, Serializer};

use crate::{DamageStage, Location, Seat, printable};

/// A [`Note`] and its depth in the tree of causes.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceEntry {
    /// How many open entries enclose this one.
    pub depth: usize,
    /// What happened.
    pub note: Note,
    secret: Option<Box<Secret>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Secret {
    seats: u8,
    cover: Option<Note>,
}

/// The tree of events and triggers, in order. It names hidden cards, so a player gets it [as seen by their
/// seat](Self::seen_by). It serialises as a list of notes, each with its `children`.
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

    /// [Opens](Self::open) the entry of a definition whose code runs.
    #[cold]
    pub fn open_run(&mut self, definition: String, location: Location) {
        self.open(|| Note::Ran { definition, location });
    }

    /// Says why a definition's trigger does not fire.
    #[cold]
    pub fn note_skip(&mut self, definition: String, location: Option<Location>, reason: Skip) {
        self.note(|| Note::Skipped { definition, location, reason });
    }

    /// Notes a damage's figure after a stage, unless that is the `last` one noted.
    #[inline]
    pub fn note_figure(&mut self, stage: DamageStage, value: f64, last: &mut Option<f64>) {
        if self.on && last.replace(value) != Some(value) {
            self.push(|| Note::Stage { stage, value });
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

    /// Keeps the newest note from all but some seats, given as bits. The others get the `cover` in its place, or with
    /// none, neither the note nor what it encloses.
    #[inline]
    pub fn conceal(&mut self, seats: u8, cover: impl FnOnce() -> Option<Note>) {
        if let Some(newest) = self.entries.last_mut().filter(|_| self.on) {
            newest.secret = Some(Box::new(Secret { seats, cover: cover() }));
        }
    }

    /// Ends an [event](Note::Event), and takes it back if nothing came of it.
    #[inline]
    pub fn close_event(&mut self) {
        self.close();
        if self.on {
            self.entries.pop_if(|last| last.depth == self.depth && matches!(last.note, Note::Event { .. }));
        }
    }

    /// Ends every open entry, after work that failed.
    pub fn close_all(&mut self) {
        self.depth = 0;
    }

    /// The trace without what a seat cannot see.
    #[must_use]
    pub fn seen_by(&self, seat: Seat) -> Self {
        let (mut seen, mut hidden_below) = (Vec::<TraceEntry>::new(), usize::MAX);
        // Rules only note an event if something listens, which may be a hidden card.
        let drop_unheard = |seen: &mut Vec<TraceEntry>, depth| {
            while seen.pop_if(|last| last.depth >= depth && matches!(last.note, Note::Event { .. })).is_some() {}
        };
        for &TraceEntry { depth, ref note, ref secret } in &self.entries {
            if depth > hidden_below {
                continue;
            }
            let is_kept_from_seat = |secret: &&Secret| secret.seats.checked_shr(seat.0.into()).unwrap_or(0) & 1 == 0;
            let shown = secret.as_deref().filter(is_kept_from_seat).map_or(Some(note), |secret| secret.cover.as_ref());
            hidden_below = if shown.is_some() { usize::MAX } else { depth };
            drop_unheard(&mut seen, depth);
            seen.extend(shown.map(|note| TraceEntry { depth, note: note.clone(), secret: None }));
        }
        drop_unheard(&mut seen, 0);
        Self { entries: seen, ..Self::default() }
    }

    #[cold]
    fn push(&mut self, note: impl FnOnce() -> Note) {
        self.entries.push(TraceEntry { depth: self.depth, note: note(), secret: None });
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.iter().try_for_each(|TraceEntry { depth, note, .. }| {
            writeln!(f, "{:2$}{}", "", printable(&note.to_string()), 2 * depth)
        })
    }
}

/// Entries of one depth, each followed by those that it encloses.
struct Forest<'a>(&'a [TraceEntry]);

#[derive(Serialize)]
struct Tree<'a> {
    #[serde(flatten)]
    note: &'a Note,
    #[serde(skip_serializing_if = "Forest::is_empty")]
    children: Forest<'a>,
}

impl Forest<'_> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Forest<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rest = self.0;
        serializer.collect_seq(std::iter::from_fn(|| {
            let (root, later) = rest.split_first()?;
            let children;
            (children, rest) = later.split_at(later.iter().take_while(|entry| entry.depth > root.depth).count());
            Some(Tree { note: &root.note, children: Forest(children) })
        }))
    }
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Forest(&self.entries).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(text: &str) -> impl FnOnce() -> Note {
        move || Note::Effect(text.into())
    }

    #[test]
    fn a_seat_gets_covers_and_no_event_that_only_a_secret_heard() {
        let mut trace = Trace::default();
        trace.switch(true);
        for (name, cover) in [("draw", Some(said("a card")())), ("upkeep", None)] {
            trace.open(|| Note::Event { name: name.into() });
            trace.open(said("an ace"));
            trace.conceal(0b10, || cover);
            trace.note(said("a gain"));
            trace.close();
            trace.close();
        }
        assert_eq!(trace.seen_by(Seat(1)).to_string(), trace.to_string());
        for seat in [0, 200] {
            assert_eq!(trace.seen_by(Seat(seat)).to_string(), "on draw\n  a card\n    a gain\n");
        }
    }
}
