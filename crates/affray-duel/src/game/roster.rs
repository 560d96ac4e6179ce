//! An index of the triggers in a battle, so that an event goes straight to the few that it may concern.
//!
//! It is a cache in the thread's buffers, and no part of the state. Arrivals and departures on the stage keep it
//! current; after any other change to the world's [arrangement](affray_core::World::arrangement) it is built again.

use affray_core::{DefId, EntityId, Flow, Seat, Topics};
use affray_gts::entity::ListenTo;

use super::{EventId, Game};
use crate::Duel;
use crate::rules::{About, Trigger};
use crate::state::{Board, Place, Root, SEATS, Scope, State, Zone, bits, walk};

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
#[derive(Clone, Copy, Debug)]
pub(super) struct Involved(u64);

impl Involved {
    const HOLDERS: u64 = (1 << 27) - 1;
    /// Every event has it.
    const ANYONE: u64 = 1 << 27;
    const SIDES: u64 = 0b11 << 28;
    const PLAYERS: u64 = 0b11 << 30;
    /// A source's bits are this far above a subject's.
    const SOURCE: u32 = 32;

    #[inline]
    fn new(who: Seat, subject: Place, source: Place) -> Self {
        let at = |place: Place| 1 << place.holder.0.min(26) | 1 << 28 << (place.seat.0 & 1);
        Self(Self::ANYONE | 1 << 30 << (who.0 & 1) | at(subject) | at(source) << Self::SOURCE)
    }

    /// An event in which one place and its player have every part.
    #[inline]
    pub fn only(place: Place) -> Self {
        Self::new(place.seat, place, place)
    }
}

/// What the roster needs of a trigger, worked out once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ear {
    topics: Topics,
    /// The parts of an event of which the listener's place must have one, by whether that is on a character. An event
    /// whose subject is the listener is heard regardless.
    parts: [Involved; 2],
    trigger: u16,
}

impl Ear {
    pub fn new(index: u16, Trigger { topics, hook, .. }: &Trigger) -> Self {
        let parts = [Involved::SIDES, Involved::HOLDERS].map(|area| {
            let subject = if hook.listen_to == ListenTo::SameArea { area } else { Involved::SIDES };
            Involved(match hook.about {
                About::Listener => 0,
                _ if matches!(hook.listen_to, ListenTo::All | ListenTo::Myself) => Involved::ANYONE,
                About::Anything => Involved::ANYONE,
                About::Player => Involved::PLAYERS,
                About::Subject | About::SubjectPlace => subject,
                About::Source => subject << Involved::SOURCE,
                About::Either => subject | subject << Involved::SOURCE,
            })
        });
        Self { topics: *topics, parts, trigger: index }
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
    /// The entries that have died, with their entities.
    dead: Vec<(u32, EntityId)>,
    /// How often it has been built.
    builds: u64,
    /// By entity, where its entries start if it has any.
    starts: Vec<u32>,
}

impl Roster {
    #[inline(never)]
    fn build(&mut self, rules: &Duel, state: &State) {
        self.entries.clear();
        self.pages.clear();
        self.dead.clear();
        (self.topics, self.builds) = (Topics::NONE, self.builds + 1);
        let hears = |entity| state.field.heard(entity) != Topics::NONE;
        for seat in SEATS {
            // Few hands and piles hold a listener, and they are the longest lists.
            let held = [Zone::Hand, Zone::Pile].into_iter().filter(|zone| hears(zone.of(seat)));
            let zones = held.fold(Zone::ON_STAGE, |zones, zone| zones | zone.bit());
            walk(state, Scope { seats: 1 << seat.0, zones }, hears, |entity| {
                if hears(entity) {
                    self.add(rules, state, entity)
                }
            });
        }
    }

    /// Adds an entity that is the last in its place.
    #[inline(never)]
    fn add(&mut self, rules: &Duel, State { field, .. }: &State, entity: EntityId) {
        let (def, place) = (field.def(entity), Place::of(field, entity));
        let is_on_stage = place.zone.bit() & Zone::ON_STAGE != 0;
        let heard = if is_on_stage { &rules.hears } else { &rules.hears_off_stage }[def.index()];
        let (root, here) = (Root::of(place), Involved::only(place));
        if self.starts.len() < field.extent() {
            self.starts.resize(2 * field.extent(), 0);
        }
        self.starts[entity.index()] = self.entries.len() as u32;
        for ear in rules.ears(def).iter().filter(|ear| ear.topics.meets(heard)) {
            let (page, bit) = (self.entries.len() / 64, 1 << (self.entries.len() % 64));
            if page == self.pages.len() {
                self.add_page();
            }
            let page = &mut self.pages[page];
            page.live |= bit;
            bits(ear.topics.0).for_each(|topic| page.by_topic[topic % 64] |= bit);
            self.topics |= ear.topics;
            let parts = ear.parts[usize::from(place.zone == Zone::Characters)].0;
            // A card can change hands during an event.
            let involved = if is_on_stage || parts == 0 { parts & here.0 } else { Involved::ANYONE };
            self.entries.push(Entry {
                involved: Involved(involved),
                turn: Turn { entity, def, trigger: ear.trigger },
                root,
            });
        }
    }

    #[cold]
    fn add_page(&mut self) {
        self.pages.push(Page { live: 0, by_topic: [0; 64] });
    }

    #[inline]
    fn remove(&mut self, entity: EntityId) {
        let start = self.starts.get(entity.index()).map_or(0, |&start| start as usize);
        for (index, entry) in self.entries.iter_mut().enumerate().skip(start) {
            if entry.turn.entity != entity {
                break;
            }
            entry.turn.entity = EntityId::NONE;
            self.pages[index / 64].live &= !(1 << (index % 64));
            self.dead.push((index as u32, entity));
        }
    }

    /// Takes back the departures since there were this many.
    fn revive(&mut self, kept: usize) {
        for (index, entity) in self.dead.drain(kept..).rev() {
            self.entries[index as usize].turn.entity = entity;
            self.pages[index as usize / 64].live |= 1 << (index % 64);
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
        if holds_others || zone.bit() & Zone::OFF_STAGE != 0 || roster.dead.len() > MAX_DEAD {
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

    /// A [trial](Self::trial) in which entities may well use themselves up, which need not cost a new roster.
    #[inline(always)]
    pub(super) fn trial_with_departures<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let shape = |game: &Self| {
            let roster = &game.step.scratch.roster;
            (roster.arrangement == Some(game.step.world.arrangement())).then_some((roster.builds, roster.entries.len()))
        };
        let (before, dead, mut after) = (shape(self), self.step.scratch.roster.dead.len(), None);
        let result = self.trial(|game| {
            let result = work(game);
            after = shape(game);
            result
        });
        if before.is_some() && before == after && shape(self).is_none() {
            self.step.scratch.roster.revive(dead);
            self.step.scratch.roster.arrangement = Some(self.step.world.arrangement());
        }
        result
    }

    /// Pushes, in order, the triggers that may hear an event.
    #[inline(always)]
    pub(super) fn push_turns(&mut self, id: EventId, topics: Topics) {
        self.refresh_roster();
        let (board, scratch) = (&self.step.world.state().board, &mut self.step.scratch);
        let (event, base, turns) = (&scratch.events[id.0 as usize], scratch.turns.len(), &mut scratch.turns);
        scratch.roster.select(
            topics,
            Involved::new(event.who, event.subject.place, event.source.place),
            event.subject.entity,
            |entry| turns.push((entry.turn, entry.root.0)),
        );
        if turns.len() > base + 1 {
            put_in_order(board, &mut turns[base..]);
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

#[inline(never)]
fn put_in_order(board: &Board, turns: &mut [(Turn, u8)]) {
    turns.iter_mut().for_each(|(_, key)| *key = Root(*key).rank(board));
    turns.sort_by_key(|&(_, rank)| rank);
}
