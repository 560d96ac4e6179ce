//! What a test has done and what came of it, and the order of its events.

use affray_core::{Note, Trace};

/// One thing that a test did.
#[derive(Clone, Debug)]
pub struct Action {
    /// What it was.
    pub title: String,
    /// What it set off.
    pub trace: Trace,
}

#[derive(Default)]
pub(super) struct Log {
    pub actions: Vec<Action>,
    /// The lines of the traces that say that something happened.
    events: Vec<String>,
    /// How many events earlier expectations have passed.
    passed: usize,
}

impl Log {
    pub fn record(&mut self, title: String, trace: Trace) {
        self.events.extend(trace.entries().iter().filter_map(|entry| event(&entry.note)));
        self.actions.push(Action { title, trace });
    }

    /// The events that no expectation has passed.
    pub fn recent(&self) -> &[String] {
        &self.events[self.passed..]
    }

    /// The first recent event that holds some words, and its position among the recent.
    pub fn find(&self, words: &str) -> Option<(usize, &String)> {
        self.recent().iter().enumerate().find(|(_, event)| holds(event, words))
    }

    /// Moves on past the first recent event that holds some words, and says whether there is one.
    pub fn pass(&mut self, words: &str) -> bool {
        self.find(words).map(|(position, _)| position).map(|position| self.passed += position + 1).is_some()
    }
}

/// Notes that only explain, such as why a trigger did not fire, are no events. Nor is a path a part of one.
fn event(note: &Note) -> Option<String> {
    match note {
        Note::Ran { definition, .. } => Some(definition.clone()),
        Note::Event { .. } | Note::Cue { .. } | Note::Effect(_) => Some(note.to_string()),
        _ => None,
    }
}

/// Whether a line holds whole words, so that "takes 1" is in neither "takes 10" nor "takes 1.5".
pub(super) fn holds(line: &str, words: &str) -> bool {
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '.';
    line.char_indices().any(|(start, _)| {
        let (before, rest) = line.split_at(start);
        rest.strip_prefix(words).is_some_and(|after| {
            !(before.ends_with(is_part) && words.starts_with(is_part)
                || after.starts_with(is_part) && words.ends_with(is_part))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::holds;

    #[test]
    fn only_whole_words_and_numbers_are_held() {
        assert!(holds("Odo takes 1 Cryo damage", "takes 1") && holds("cue clang()", "cue clang("));
        assert!(!holds("Odo takes 10", "takes 1") && !holds("Odo takes 1.5", "takes 1") && !holds("Warden", "Ward"));
    }
}
