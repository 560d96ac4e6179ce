//! Which listeners the room lists, and for whom.
//!
//! A listener is listed once its skill has arrived in the room, for as long as somebody satisfies its guard. So a
//! guarded listener whose skill nobody has costs nothing, global or not.
//!
//! Each topic has two words in the store: its list, and its *audience*. That is the seats which some listener needs the
//! first player to be in, above them those for the second, and above those [`ANYONE`].

use affray_core::{DefId, Flow};
use affray_gts::Value;

use super::Game;
use crate::data::{List, NIL, Player, Record, Store};
use crate::rules::Listener;
use crate::{Table, Topic};

/// Some listener does not care who the players are.
const ANYONE: u64 = 1 << 16;

fn audience_of(Listener { topic, guard, .. }: &Listener, owners: u8) -> u64 {
    let is_choosy = if topic.is_modifier() { guard.owner_of.is_some() } else { guard.is_target };
    if is_choosy { u64::from(owners) << if guard.is_of_second { 8 } else { 0 } } else { ANYONE }
}

/// Adds each topic's words and each skill's standing to a store, as they are when a game begins.
pub(crate) fn list_global_skills(rules: &Table, store: &mut Store) {
    let catalog = rules.catalog();
    for _ in &catalog.topics {
        store.reserve(1, NIL);
        store.reserve(1, Value::from_bits(0));
    }
    // Global skills have arrived already, in the catalog's order.
    for (index, skill) in (0..).zip(&catalog.skills) {
        store.reserve(1, Value::from_bits(if skill.details.is_global { index << 8 } else { 0 }));
    }
    let mut listed = vec![(Vec::new(), 0); catalog.topics.len()];
    for (index, listener) in (0..).zip(&rules.listeners) {
        if rules.skill(listener.skill).is_global && listener.guard.owner_of.is_none() {
            let (listeners, audience) = &mut listed[listener.topic.index()];
            listeners.push(Value::from_bits(index));
            *audience |= audience_of(listener, u8::MAX);
        }
    }
    for (topic, (listeners, audience)) in listed.into_iter().enumerate().filter(|(_, (_, audience))| *audience != 0) {
        let list = store.list(listeners);
        store.write(rules.first_topic + 2 * topic, list.into());
        store.write(rules.first_topic + 2 * topic + 1, Value::from_bits(audience));
    }
}

impl<'r> Game<'r> {
    #[inline]
    fn listed(&self, topic: Topic) -> Value {
        self.word(self.rules.first_topic + 2 * topic.index())
    }

    #[inline]
    fn audience(&self, topic: Topic) -> u64 {
        self.word(self.rules.first_topic + 2 * topic.index() + 1).bits()
    }

    /// Whether anything listens to a topic.
    #[inline]
    pub fn is_heard(&self, topic: Topic) -> bool {
        self.audience(topic) != 0
    }

    /// Whether a listener's guard could pass for a timing's target, or for the first two arguments of a modifier.
    #[inline]
    pub(super) fn may_concern(&self, topic: Topic, first: Option<Player>, second: Option<Player>) -> bool {
        let (audience, seats) = (self.audience(topic), |player: Option<Player>| player.map_or(0, Player::bit));
        audience != 0 && audience & (ANYONE | u64::from(u16::from_le_bytes([seats(first), seats(second)]))) != 0
    }

    #[inline]
    pub(super) fn listeners_of(&self, topic: Topic) -> impl Iterator<Item = (u32, &'r Listener)> {
        let listeners = &self.rules.listeners;
        self.items(self.listed(topic)).iter().map(|index| (index.bits() as u32, &listeners[index.bits() as usize]))
    }

    /// The list may change from one call to the next.
    #[inline]
    pub(super) fn listener_at(&self, topic: Topic, position: usize) -> Option<(u32, &'r Listener)> {
        let index = self.items(self.listed(topic)).get(position)?.bits();
        Some((index as u32, &self.rules.listeners[index as usize]))
    }

    /// A skill's *standing* is its owners' seats in the low byte, and above them its number in the order of arrival.
    #[inline]
    fn standing(&self, skill: DefId) -> u64 {
        self.word(self.rules.first_standing + skill.index()).bits()
    }

    /// The seats that have a skill, in force or not, the dead included.
    #[inline]
    pub fn owners(&self, skill: DefId) -> u8 {
        self.standing(skill) as u8
    }

    /// Whether a skill has come into the room, though nobody may have it now.
    pub fn has_arrived(&self, skill: DefId) -> bool {
        self.standing(skill) >> 8 != 0
    }

    pub(super) fn set_owners(&mut self, skill: DefId, owners: u8) -> Flow {
        let (old, mut arrival) = (self.standing(skill), self.standing(skill) >> 8);
        if arrival == 0 {
            self.board_mut().last_arrival += 1;
            arrival = self.board().last_arrival.into();
        }
        let (rules, standing) = (self.rules, arrival << 8 | u64::from(owners));
        self.write(rules.first_standing + skill.index(), Value::from_bits(standing));
        for &index in &rules.affected[skill.index()] {
            if old >> 8 == 0 || (old as u8 == 0) != (owners == 0) {
                self.relist(index)?;
            }
            let topic = rules.listeners[index as usize].topic;
            let audiences =
                self.listeners_of(topic).map(|(_, listener)| audience_of(listener, self.guarded_seats(listener)));
            let audience = audiences.fold(0, |all, each| all | each);
            self.write(rules.first_topic + 2 * topic.index() + 1, Value::from_bits(audience));
        }
        Ok(())
    }

    fn relist(&mut self, index: u32) -> Flow {
        let (rules, entry) = (self.rules, Value::from_bits(index.into()));
        let rank = |game: &Self, index: u32| (game.standing(rules.listeners[index as usize].skill) >> 8, index);
        let Listener { topic, guard, .. } = rules.listeners[index as usize];
        let is_wanted = rank(self, index).0 != 0 && guard.owner_of.is_none_or(|skill| self.owners(skill) != 0);
        let (address, listed) = (rules.first_topic + 2 * topic.index(), self.listed(topic));
        let found =
            self.items(listed).binary_search_by_key(&rank(self, index), |other| rank(self, other.bits() as u32));
        match (found, List::of(listed)) {
            (Err(_), None) if is_wanted => {
                let list = self.list([entry]);
                self.write(address, list.into());
            }
            (Err(position), Some(list)) if is_wanted => self.insert(list, position, entry)?,
            (Ok(_), Some(list)) if !is_wanted && self.items(list).len() == 1 => self.write(address, NIL),
            (Ok(position), Some(list)) if !is_wanted => _ = self.remove(list, position),
            _ => {}
        }
        Ok(())
    }
}
