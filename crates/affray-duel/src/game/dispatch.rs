//! Takes an event round its listeners: the entity that it disposes of, the extensions, then all others in order.

use affray_core::effects::{Effects, Listener, can_fire};
use affray_core::{Flow, Mark, Note, Topics};

use super::listeners::Raised;
use super::roster::Turn;
use super::{EventId, Game, Subject};
use crate::state::{Scope, State, walk};
use crate::{Duel, topic};

/// Visits every entity that hears one of these topics from anywhere, whether or not it can where it is.
pub(super) fn each_listener(rules: &Duel, state: &State, topics: Topics, mut visit: impl FnMut(Listener)) {
    walk(
        state,
        Scope::ALL,
        |_| true,
        |entity| {
            let def = state.field.def(entity);
            if rules.hears[def.index()].meets(topics) {
                visit(Listener { entity, def });
            }
        },
    );
}

/// A listener's triggers on these topics.
fn turns(rules: &Duel, Listener { entity, def }: Listener, topics: Topics) -> impl Iterator<Item = Turn> {
    let numbered = (0..).zip(&rules.definition(def).triggers);
    numbered.filter(move |(_, each)| each.topics.meets(topics)).map(move |(trigger, _)| Turn { entity, def, trigger })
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
        let base = self.step.scratch.turns.len();
        self.push_turns(raised.id, topics);
        let (is_own, is_watched) = (self.is_own_disposal(raised.id, topics), self.is_watched(topics));
        if self.step.scratch.turns.len() == base && !is_own && !is_watched {
            return self.remember(raised.id, topics);
        }
        self.step.trace.open(|| Note::Event { name: topic::label(topics).into() });
        let (start, mut stagings) = (self.step.world.mark(), self.stagings);
        if is_own {
            let Subject { entity, def, .. } = self.event(raised.id).subject;
            self.hear(Listener { entity, def }, raised, topics)?;
        }
        if is_watched {
            self.tell_extensions(raised, topics)?;
        } else {
            self.remember(raised.id, topics)?;
        }
        for next in base.. {
            if std::mem::replace(&mut stagings, self.stagings) != self.stagings {
                self.admit_cards(start, topics, base..next);
            }
            let Some(&(turn, _)) = self.step.scratch.turns.get(next) else { break };
            self.take_turn(turn, raised)?;
        }
        self.step.scratch.turns.truncate(base);
        self.step.trace.close_event();
        Ok(())
    }

    #[inline(never)]
    pub(super) fn hear(&mut self, listener: Listener, raised: Raised, topics: Topics) -> Flow {
        turns(self.rules, listener, topics).try_for_each(|turn| self.take_turn(turn, raised))
    }

    #[inline(always)]
    fn take_turn(&mut self, turn: Turn, raised: Raised) -> Flow {
        let trigger = turn.trigger(self.rules);
        if can_fire(self, turn.entity, trigger, raised)? { self.fire(turn.entity, trigger, raised) } else { Ok(()) }
    }

    /// A card that a handler puts in play hears the same event, in the turn that it had at the `start`. That is rare,
    /// so cards are only listed then, after the listeners that are `done`.
    #[cold]
    fn admit_cards(&mut self, start: Mark, topics: Topics, done: std::ops::Range<usize>) {
        let (past, mut all) = (self.step.world.state_at(start), Vec::new());
        each_listener(self.rules, &past, topics, |listener| all.extend(turns(self.rules, listener, topics)));
        let turns = &mut self.step.scratch.turns;
        turns.truncate(done.end);
        let passed = turns[done].last().and_then(|(last, _)| all.iter().position(|each| each == last));
        turns.extend(all[passed.map_or(0, |position| position + 1)..].iter().map(|&turn| (turn, 0)));
    }
}
