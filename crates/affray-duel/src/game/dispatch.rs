//! Takes an event round its listeners: the entity that it disposes of, the extensions, then all others in order.

use affray_core::effects::{Effects, Listener, Reach, can_fire};
use affray_core::{Flow, Mark, Note, Topics};

use super::listeners::Raised;
use super::{EventId, Game};
use crate::state::{SEATS, STAGE, Scope, State, Zone, walk};
use crate::{Duel, topic};

/// Pushes the entities that hear one of these topics.
#[inline(always)]
pub(super) fn gather(rules: &Duel, state: &State, topics: Topics, reach: Reach, listeners: &mut Vec<Listener>) {
    let enters = |node| reach == Reach::All || state.field.heard(node).meets(topics);
    let has_cards = || SEATS.iter().any(|&seat| enters(Zone::Hand.of(seat)) || enters(Zone::Pile.of(seat)));
    let with_cards = reach == Reach::All || state.board.awake.meets(topics) && has_cards();
    let zones = if enters(STAGE) { Zone::ON_STAGE } else { 0 } | if with_cards { Zone::OFF_STAGE } else { 0 };
    if zones != 0 {
        walk(state, Scope { seats: 0b11, zones }, enters, |entity| {
            let def = state.field.def(entity);
            if rules.hears[def.index()].meets(topics) {
                listeners.push(Listener { entity, def });
            }
        });
    }
}

impl Game<'_, '_> {
    /// Offers an event to the listeners of these topics.
    #[inline(never)]
    pub(super) fn offer(&mut self, id: EventId, topics: Topics, is_inline: bool) -> Flow {
        let (raised, subject) = (Raised { id, is_inline }, self.event(id).subject);
        let is_own = topics.meets(topic::DISPOSE) && self.rules.hears_own_disposal[subject.def.index()].meets(topics);
        let has_extensions = self.rules.extensions_hear.meets(topics);
        if !(is_own || self.is_heard_by_entities(topics) || self.is_watched(topics)) {
            return if has_extensions { self.tell_extensions(raised, topics) } else { Ok(()) };
        }
        self.step.trace.open(|| Note::Event { name: topic::label(topics).into() });
        let (start, base, mut stagings) = (self.step.world.mark(), self.listeners().len(), self.stagings);
        self.gather(raised, topics, Reach::Awake);
        if is_own {
            self.hear(Listener { entity: subject.entity, def: subject.def }, raised, topics)?;
        }
        if has_extensions {
            self.tell_extensions(raised, topics)?;
        }
        for next in base.. {
            if std::mem::replace(&mut stagings, self.stagings) != self.stagings {
                self.admit_cards(start, topics, base..next);
            }
            let Some(&listener) = self.listeners().get(next) else { break };
            self.hear(listener, raised, topics)?;
        }
        self.listeners().truncate(base);
        self.step.trace.close();
        Ok(())
    }

    #[inline]
    pub(super) fn hear(&mut self, Listener { entity, def }: Listener, raised: Raised, topics: Topics) -> Flow {
        for trigger in &self.rules.definition(def).triggers {
            if trigger.topics.meets(topics) && can_fire(self, entity, trigger, raised)? {
                self.fire(entity, trigger, raised)?;
            }
        }
        Ok(())
    }

    /// A card that a handler puts in play hears the same event, in the turn that it had at the `start`. That is rare,
    /// so cards are only listed then, after the listeners that are `done`.
    #[cold]
    fn admit_cards(&mut self, start: Mark<usize>, topics: Topics, done: std::ops::Range<usize>) {
        let (past, mut all) = (self.step.world.state_at(start), Vec::new());
        gather(self.rules, &past, topics, Reach::All, &mut all);
        let listeners = self.listeners();
        listeners.truncate(done.end);
        let passed = listeners[done].last().and_then(|last| all.iter().position(|each| each == last));
        listeners.extend_from_slice(&all[passed.map_or(0, |position| position + 1)..]);
    }
}
