//! The events that dormant extensions have yet to hear.

use std::sync::Arc;

use affray_core::Journaled;

use crate::game::Event;

/// A chunk stops growing here, so that events are not moved again and again.
const CHUNK_EVENTS: usize = 128;

/// A list of events that only grows. Forks share what they have in common, so it adds nothing to a fork's size.
#[derive(Clone, Debug, Default)]
pub struct History {
    last: Option<Arc<Chunk>>,
    /// Any events from here on have been undone, or belong to another fork.
    len: usize,
}

#[derive(Debug)]
struct Chunk {
    earlier: Option<Arc<Chunk>>,
    /// The position of its first event in the whole.
    start: usize,
    events: Vec<Event>,
}

impl History {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn push(&mut self, event: &Event) {
        match self.last.as_mut().and_then(Arc::get_mut) {
            Some(chunk) if self.len - chunk.start < CHUNK_EVENTS => {
                chunk.events.truncate(self.len - chunk.start);
                chunk.events.push(*event);
            }
            owned => {
                // A fork may be one of very many that each add a few events.
                let mut events = Vec::with_capacity(if owned.is_some() { CHUNK_EVENTS } else { 4 });
                events.push(*event);
                self.last = Some(Arc::new(Chunk { earlier: self.last.take(), start: self.len, events }));
            }
        }
        self.len += 1;
    }

    /// The events, oldest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Event> {
        let mut end = self.len;
        let chunks = std::iter::successors(self.last.as_deref(), |chunk| chunk.earlier.as_deref());
        let parts: Vec<_> =
            chunks.map(|chunk| &chunk.events[..std::mem::replace(&mut end, chunk.start) - chunk.start]).collect();
        parts.into_iter().rev().flatten()
    }
}

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Journaled for History {
    type Mark = usize;

    #[inline]
    fn mark(&mut self) -> usize {
        self.len
    }

    #[inline]
    fn undo(&mut self, len: usize) {
        self.len = len;
        while let Some(chunk) = self.last.take_if(|chunk| chunk.start > len) {
            self.last.clone_from(&chunk.earlier);
        }
    }

    #[inline]
    fn commit(&mut self) {}

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A long chain would overflow the stack if each chunk dropped the one before.
impl Drop for Chunk {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use affray_core::{Seat, SplitMix, Topics};

    use super::*;
    use crate::game::Data;
    use crate::words::class;

    #[test]
    fn forks_and_undoing_behave_as_with_plain_lists() {
        let (mut rng, mut forks) = (SplitMix(1), vec![(History::default(), Vec::new())]);
        for number in 0..20_000 {
            let index = rng.below(forks.len());
            let (history, plain) = &mut forks[index];
            match rng.below(1000) {
                0 => forks.push(forks[index].clone()),
                1..20 => {
                    plain.truncate(plain.len().saturating_sub(rng.below(20)));
                    history.undo(plain.len());
                }
                _ => {
                    history.push(&Event::new(class::EVENT, Topics(number), Seat(0), Data::Plain));
                    plain.push(number);
                }
            }
        }
        for (history, plain) in forks {
            assert!(history.iter().map(|event| event.topics.0).eq(plain));
        }
    }
}
