//! The stack of events, its history, and breaking events off.

use affray_core::{Flow, Stop, fail};
use affray_gts::Value;

use super::Game;
use crate::EventKind;
use crate::data::{Event, List, ROOM, Record, Slot};

const MAX_EVENTS_IN_A_STEP: i32 = 100_000;
const MAX_EVENTS_IN_A_GAME: i32 = 5_000_000;

pub(super) fn limit_after(last_event: i32) -> i32 {
    (last_event + MAX_EVENTS_IN_A_STEP).min(MAX_EVENTS_IN_A_GAME)
}

impl Game<'_> {
    /// The innermost open event.
    #[inline]
    pub fn event(&self) -> Event {
        self.event
    }

    /// The id of the newest event.
    pub fn last_event_id(&self) -> i32 {
        self.last_event
    }

    /// An event, then those that it is within.
    #[inline]
    pub fn lineage(&self, event: Event) -> impl Iterator<Item = Event> {
        std::iter::successors(Some(event), |event| self.get(event.parent()))
    }

    /// The innermost open event of a kind.
    #[inline]
    pub fn innermost(&self, kind: EventKind) -> Option<Event> {
        self.lineage(self.event).find(|event| self.get(event.kind()) == kind)
    }

    /// The data of the innermost open event of a kind.
    #[inline]
    pub fn innermost_data<R: Record>(&self, kind: EventKind) -> Option<R> {
        R::of(self.get(self.innermost(kind)?.data()))
    }

    /// Every event of a kind so far, oldest first. Only a table with a host keeps them.
    pub fn history(&self, kind: EventKind) -> &[Value] {
        self.items_in(ROOM.history()).get(kind.0 as usize).map_or(&[], |&events| self.items(events))
    }

    /// Runs `main` as an event, and then `clear`, even if the event was broken off. Says what `main` said, or false.
    #[inline]
    pub fn perform(
        &mut self,
        kind: EventKind,
        data: impl Into<Value>,
        main: impl FnOnce(&mut Self, Event) -> Flow<bool>,
        clear: impl FnOnce(&mut Self, Event) -> Flow,
    ) -> Flow<bool> {
        let event = self.open(kind, data.into())?;
        let result = main(self, event);
        let succeeded = self.catch(event, result)?;
        let result = clear(self, event);
        self.catch(event, result)?;
        self.close(event).map(|()| succeeded)
    }

    #[inline]
    pub(super) fn open(&mut self, kind: EventKind, data: Value) -> Flow<Event> {
        if self.last_event >= self.event_limit {
            return fail(format!(
                "the game may never end: a step may have {MAX_EVENTS_IN_A_STEP} events, and a game {MAX_EVENTS_IN_A_GAME}"
            ));
        }
        self.last_event += 1;
        let event: Event = self.create();
        self.set(event.kind(), kind);
        self.set(event.data(), data);
        self.set(event.parent(), self.event);
        self.set(event.id(), self.last_event);
        self.set(event.end_id(), -1);
        self.event = event;
        if self.rules.host.is_some() {
            self.remember(kind, event)?;
        }
        Ok(event)
    }

    fn remember(&mut self, kind: EventKind, event: Event) -> Flow {
        self.check_size()?;
        let Ok(index) = u8::try_from(kind.0).map(usize::from) else { return fail("there are too many kinds of event") };
        let history = self.list_in(ROOM.history());
        while self.items(history).len() <= index {
            let events: List = self.create();
            self.push(history, events)?;
        }
        let events = List::of(self.items(history)[index]).expect("history holds lists");
        self.push(events, event)
    }

    /// Ends unwinding at this event, for now.
    #[inline]
    pub(super) fn catch<T: Default>(&mut self, event: Event, result: Flow<T>) -> Flow<T> {
        result.or_else(|stop| {
            if !stop.is_unwinding() {
                return Err(stop);
            }
            self.event = event;
            self.set(event.interrupted(), true);
            Ok(T::default())
        })
    }

    /// Pops an event. If it was broken off along with its parent, unwinding goes on.
    #[inline]
    pub(super) fn close(&mut self, event: Event) -> Flow {
        self.run_closures(event, event.cleaners())?;
        self.set(event.end_id(), self.last_event);
        self.event = self.get(event.parent()).unwrap_or(event);
        self.run_closures(event, event.exits())?;
        if self.get(event.killed()) && self.get(self.event.killed()) { Err(Stop::unwound()) } else { Ok(()) }
    }

    #[inline]
    fn run_closures(&mut self, event: Event, slot: Slot<Option<List>>) -> Flow {
        let (Some(closures), Some(host)) = (self.get(slot), &self.rules.host) else { return Ok(()) };
        let current = self.event;
        while let Some(closure) = self.remove(closures, 0) {
            self.open_closures -= 1;
            match host.call_function(self, closure, &[event.into()]) {
                Err(stop) if stop.is_unwinding() => self.event = current,
                other => _ = other?,
            }
        }
        Ok(())
    }

    /// Has the host call a function with an event as that ends, or with `is_late`, once it has left the stack. An
    /// event that has ended never calls it.
    pub fn add_cleaner(&mut self, event: Event, function: Value, is_late: bool) -> Flow {
        if self.get(event.end_id()) != -1 || self.get(event.kind()) == EventKind::GAME {
            return Ok(());
        }
        self.open_closures += 1;
        self.push_in(if is_late { event.exits() } else { event.cleaners() }, function)
    }

    /// Breaks off an open event and all within it. Their clean-up still runs, but only refreshes hear of it.
    pub fn shut_down(&mut self, event: Event) -> Flow {
        if self.get(event.kind()) == EventKind::GAME {
            return fail("the game itself cannot be broken off");
        }
        let Some(depth) = self.lineage(self.event).position(|open| open == event) else { return Ok(()) };
        let doomed: Vec<_> = self.lineage(self.event).take(depth + 1).collect();
        doomed.into_iter().for_each(|open| self.set(open.killed(), true));
        Err(Stop::unwound())
    }
}
