//! Takes an event round its listeners: the entity that it disposes of, the extensions, then all others in order.

use affray_core::effects::{Effects, Listener, Reach, can_fire};
use affray_core::{Flow, Mark, Note, Topics};

use super::listeners::Raised;
use super::{EventId, Game, Subject};
use crate::state::{Roots, Scope, State, Zone, walk};
use crate::{Duel, topic};

/// Pushes the entities that hear one of these topics.
#[inline(always)]
pub(super) fn gather(rules: &Duel, state: &State, topics: Topics, reach: Reach, listeners: &mut Vec<Listener>) {
    let (field, hears) = (&state.field, &rules.hears[..]);
    let roots = match reach {
        Reach::Awake => Roots::hearing(field, topics, state.board.awake.meets(topics)),
        Reach::All => Scope { seats: 0b11, zones: Zone::ON_STAGE | Zone::OFF_STAGE }.into(),
    };
    walk(
        state,
        roots,
        |entity| reach == Reach::All || field.heard(entity).meets(topics),
        #[inline(always)]
        |entity| {
            let def = field.def(entity);
            if hears[def.index()].meets(topics) {
                listeners.push(Listener { entity, def });
            }
        },
    );
}

impl Game<'_, '_> {
    /// Offers an event to the listeners of these topics.
    #[inline]
    pub(super) fn offer(&mut self, id: EventId, topics: Topics, is_inline: bool) -> Flow {
        let raised = Raised { id, is_inline };
        if self.is_heard_by_entities(topics) || self.is_watched(topics) || self.is_own_disposal(id, topics) {
            self.go_round(raised, topics)
        } else {
            self.remember(id, topics)
        }
    }

    #[inline]
    fn is_own_disposal(&self, id: EventId, topics: Topics) -> bool {
        topics.meets(topic::DISPOSE) && self.rules.hears_own_disposal[self.event(id).subject.def.index()].meets(topics)
    }

    #[inline(never)]
    fn go_round(&mut self, raised: Raised, topics: Topics) -> Flow {
        self.step.trace.open(|| Note::Event { name: topic::label(topics).into() });
        let (start, base, mut stagings) = (self.step.world.mark(), self.listeners().len(), self.stagings);
        self.gather(raised, topics, Reach::Awake);
        if self.is_own_disposal(raised.id, topics) {
            let Subject { entity, def, .. } = self.event(raised.id).subject;
            self.hear_apart(Listener { entity, def }, raised, topics)?;
        }
        if self.is_watched(topics) {
            self.tell_extensions(raised, topics)?;
        } else {
            self.remember(raised.id, topics)?;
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

    /// [`Self::hear`] for the rarer callers, which need no copy of it.
    #[inline(never)]
    pub(super) fn hear_apart(&mut self, listener: Listener, raised: Raised, topics: Topics) -> Flow {
        self.hear(listener, raised, topics)
    }

    #[inline(always)]
    fn hear(&mut self, Listener { entity, def }: Listener, raised: Raised, topics: Topics) -> Flow {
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
