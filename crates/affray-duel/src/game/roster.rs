//! An index of the triggers in a battle, so that an event goes straight to the few that it may concern.
//!
//! It is a cache in the thread's buffers, and no part of the state. Arrivals and departures on the stage keep it
//! current; after any other change to the world's [arrangement](affray_core::World::arrangement) it is built again.

use affray_core::{DefId, EntityId, Seat, Topics};
use affray_gts::entity::ListenTo;

use super::{Event, Game, Subject};
use crate::Duel;
use crate::rules::{About, Hook, Trigger};
use crate::state::{Place, Root, Scope, State, Zone, bits, walk};

/// One of an entity's triggers, as the entity was defined when an event started.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Turn {
    pub entity: EntityId,
    pub def: DefId,
    pub trigger: u16,
}

impl Turn {
    #[inline]
    pub fn trigger(self, rules: &Duel) -> &Trigger {
        &rules.definition(self.def).triggers[usize::from(self.trigger)]
    }
}

/// A set of those whom an event involves: its player, and the side and the character of its subject and its source.
#[derive(Clone, Copy, Default)]
pub(super) struct Involved(u64);

impl Involved {
    const ANYONE: u64 = u64::MAX;
    /// A source's bits are this far above a subject's.
    const SOURCE: u32 = 32;

    #[inline]
    fn holder(place: Place) -> u64 {
        1 << place.holder.0.min(27)
    }

    #[inline]
    fn side(seat: Seat) -> u64 {
        1 << 28 << (seat.0 & 1)
    }

    #[inline]
    fn player(seat: Seat) -> u64 {
        1 << 30 << (seat.0 & 1)
    }

    #[inline]
    fn in_event(event: &Event) -> Self {
        let at = |Subject { place, .. }: Subject| Self::holder(place) | Self::side(place.seat);
        Self(Self::player(event.who) | at(event.subject) | at(event.source) << Self::SOURCE)
    }

    /// All that any action of a player can involve, whose active character is at a place.
    #[inline]
    pub fn in_actions(active: Place) -> Self {
        Self(Self::player(active.seat) | Self::holder(active) | Self::side(active.seat))
    }

    /// Those of whom an event must involve one for a handler to hear it, unless its subject is the listener.
    #[inline]
    fn heard_by(hook: &Hook, place: Place) -> Self {
        let subject = match hook.listen_to {
            ListenTo::All | ListenTo::Myself => Self::ANYONE,
            ListenTo::SameArea if place.zone == Zone::Characters => Self::holder(place),
            ListenTo::SameArea | ListenTo::SamePlayer => Self::side(place.seat),
        };
        Self(match hook.about {
            About::Listener => 0,
            // A card can change hands during an event.
            _ if subject == Self::ANYONE || place.zone.bit() & Zone::ON_STAGE == 0 => Self::ANYONE,
            About::Anything => Self::ANYONE,
            About::Player => Self::player(place.seat),
            About::Subject | About::SubjectPlace => subject,
            About::Source => subject << Self::SOURCE,
            About::Either => subject | subject << Self::SOURCE,
        })
    }
}

#[derive(Clone, Copy)]
struct Entry {
    involved: Involved,
    turn: Turn,
    root: Root,
}

/// Up to 64 entries, with sets of them.
struct Page {
    live: u64,
    by_topic: [u64; 64],
}

/// The entries of one [`Root`] are in the order that they fire in.
#[derive(Default)]
pub(super) struct Roster {
    /// The arrangement that it stands for.
    arrangement: Option<u64>,
    entries: Vec<Entry>,
    pages: Vec<Page>,
    /// The topics of the entries, live or not.
    topics: Topics,
    dead: usize,
}

impl Roster {
    #[inline(never)]
    fn build(&mut self, rules: &Duel, state: &State) {
        self.entries.clear();
        self.pages.clear();
        (self.topics, self.dead) = (Topics::NONE, 0);
        let hears = |entity| state.field.heard(entity) != Topics::NONE;
        walk(state, Scope::ALL, hears, |entity| self.add(rules, state, entity));
    }

    /// Adds an entity that is the last in its place.
    #[inline(never)]
    fn add(&mut self, rules: &Duel, State { field, .. }: &State, entity: EntityId) {
        let (def, place) = (field.def(entity), Place::of(field, entity));
        let hears = if place.zone.bit() & Zone::ON_STAGE != 0 { &rules.hears } else { &rules.hears_off_stage };
        let (heard, root) = (hears[def.index()], Root::of(place));
        if heard == Topics::NONE {
            return;
        }
        for (index, trigger) in (0..).zip(&rules.definition(def).triggers) {
            if !trigger.topics.meets(heard) {
                continue;
            }
            let (page, bit) = (self.entries.len() / 64, 1 << (self.entries.len() % 64));
            if page == self.pages.len() {
                self.pages.push(Page { live: 0, by_topic: [0; 64] });
            }
            let page = &mut self.pages[page];
            page.live |= bit;
            bits(trigger.topics.0).for_each(|topic| page.by_topic[topic % 64] |= bit);
            self.topics |= trigger.topics;
            let turn = Turn { entity, def, trigger: index };
            self.entries.push(Entry { involved: Involved::heard_by(&trigger.hook, place), turn, root });
        }
    }

    fn remove(&mut self, entity: EntityId) {
        // What leaves soonest came last.
        let Some(last) = self.entries.iter().rposition(|entry| entry.turn.entity == entity) else { return };
        for index in (0..=last).rev() {
            if self.entries[index].turn.entity != entity {
                break;
            }
            self.entries[index].turn.entity = EntityId::NONE;
            self.pages[index / 64].live &= !(1 << (index % 64));
            self.dead += 1;
        }
    }

    /// Visits the triggers that may hear these topics, in an event about a subject that involves these.
    #[inline(always)]
    fn select(&self, topics: Topics, involved: Involved, subject: EntityId, mut visit: impl FnMut(&Entry)) {
        let (mut first, topics) = (0, topics.0 & self.topics.0);
        for page in &self.pages {
            let mut hearing = 0;
            for topic in bits(topics) {
                hearing |= page.by_topic[topic % 64];
            }
            for index in bits(hearing & page.live) {
                let entry = &self.entries[first + index];
                if (entry.involved.0 & involved.0 != 0) | (entry.turn.entity == subject) {
                    visit(entry);
                }
            }
            first += 64;
        }
    }
}

/// More dead entries than this, and the roster is built again.
const MAX_DEAD: usize = 48;

impl Game<'_, '_> {
    #[inline(always)]
    fn refresh_roster(&mut self) {
        let (world, roster) = (&self.step.world, &mut self.step.scratch.roster);
        if roster.arrangement != Some(world.arrangement()) {
            roster.build(self.rules, world.state());
            roster.arrangement = Some(world.arrangement());
        }
    }

    /// Makes a change that puts an entity at the end of a place on the stage, takes it out of play or puts it
    /// anywhere else, and keeps the roster current where that is cheap.
    #[inline(always)]
    pub(super) fn rearrange(&mut self, entity: EntityId, change: impl FnOnce(&mut Self)) {
        let (before, was_placed) = (self.step.world.arrangement(), self.field().parent(entity) != EntityId::NONE);
        change(self);
        if self.step.world.arrangement() != before && self.step.scratch.roster.arrangement == Some(before) {
            self.follow(entity, was_placed);
        }
    }

    #[inline(never)]
    fn follow(&mut self, entity: EntityId, was_placed: bool) {
        let (zone, holds_others) = (self.place(entity).zone, self.field().first(entity).is_some());
        let (world, roster) = (&self.step.world, &mut self.step.scratch.roster);
        if holds_others || zone.bit() & Zone::OFF_STAGE != 0 || roster.dead > MAX_DEAD {
            return;
        }
        if was_placed {
            roster.remove(entity);
        }
        if zone != Zone::Removed {
            roster.add(self.rules, world.state(), entity);
        }
        roster.arrangement = Some(world.arrangement());
    }

    /// Pushes, in order, the triggers that may hear an event.
    #[inline(always)]
    pub(super) fn push_turns(&mut self, id: super::EventId, topics: Topics) {
        self.refresh_roster();
        let (board, scratch) = (&self.step.world.state().board, &mut self.step.scratch);
        let (event, base, turns) = (&scratch.events[id.0 as usize], scratch.turns.len(), &mut scratch.turns);
        scratch.roster.select(topics, Involved::in_event(event), event.subject.entity, |entry| {
            turns.push((entry.turn, entry.root.rank(board)))
        });
        if turns.len() > base + 1 {
            turns[base..].sort_by_key(|&(_, rank)| rank);
        }
    }

    /// The triggers that may hear these topics in an event that involves these, with where they are.
    #[inline(always)]
    pub(super) fn each_hearer(&mut self, topics: Topics, involved: Involved, mut visit: impl FnMut(&Self, Turn, Root)) {
        self.refresh_roster();
        self.step.scratch.roster.select(topics, involved, self.active(self.board().turn).entity(), |entry| {
            visit(self, entry.turn, entry.root)
        });
    }
}
